"""The keyboard's themes, for ordinary widgets."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from aac_app.ui.theme import Theme, blend, font
from assets import ASSETS

TEXT_PIXELS = 15
SMALL_SCREEN_HEIGHT = 650
"""In Qt's pixels. A screen has fewer only when the system enlarges everything, so smaller text still reads well."""
_SMALL_SCREEN_STYLE = """
QWidget { font-size: 12px; }
QPushButton { padding: 3px 10px; }
QPushButton:focus { padding: 2px 9px; }
QPushButton[compact="true"] { padding: 3px 4px; }
QPushButton[compact="true"]:focus { padding: 2px 3px; }
QLineEdit, QListWidget::item { padding: 2px; }
QComboBox, QAbstractSpinBox { padding: 1px 6px; min-height: 16px; }
QHeaderView::section { padding: 1px 8px; }
QListWidget#side::item { padding: 3px 6px; }
QTabBar::tab { padding: 4px 10px; }
"""


def is_small_screen(widget: QWidget) -> bool:
    return widget.screen().geometry().height() < SMALL_SCREEN_HEIGHT


def fitted(widget: QWidget, pixels: int) -> int:
    """A width or a height, shrunk as the text is on a small screen."""
    return pixels * 4 // 5 if is_small_screen(widget) else pixels


def apply_theme(window: QWidget, theme: Theme) -> None:
    # The palette is the process's: a style sheet stops a window's own from reaching its widgets.
    QApplication.setPalette(_palette(theme))
    window.setStyleSheet(_style_sheet(theme) + (_SMALL_SCREEN_STYLE if is_small_screen(window) else ""))


def _is_dark(theme: Theme) -> bool:
    return QColor(theme.panel).lightnessF() < QColor(theme.text).lightnessF()


def _shade(theme: Theme, share: float) -> str:
    """From the panel's colour towards the text's."""
    return blend(theme.panel, theme.text, share).name()


def _field(theme: Theme) -> str:
    return _shade(theme, 0.06) if _is_dark(theme) else theme.letter


def _url(asset: str) -> str:
    return f'url("{(ASSETS / asset).as_posix()}")'


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.command))
    for colour, roles in (
        (_field(theme), [role.Base]),
        (blend(_field(theme), theme.text, 0.04), [role.AlternateBase]),
        (theme.accent, [role.Highlight, role.Accent]),
        (theme.panel, [role.HighlightedText]),
        (_shade(theme, 0.62), [role.PlaceholderText]),
        (theme.text, [role.Text, role.WindowText, role.ButtonText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.Text, role.WindowText, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(_shade(theme, 0.45)))
    return palette


def _style_sheet(theme: Theme) -> str:
    edge = theme.outline if QColor(theme.outline).alpha() else _shade(theme, 0.25)
    rule, field = _shade(theme, 0.14), _field(theme)
    pale_accent = blend(theme.letter, theme.accent, 0.2).name()
    ticked = theme.accent if _is_dark(theme) else pale_accent  # the tick itself is black
    return f"""
QWidget {{ font-family: '{font(TEXT_PIXELS).family()}'; font-size: {TEXT_PIXELS}px; }}
QLabel[role="muted"] {{ color: {theme.muted}; }}
QLabel[role="heading"] {{ color: {theme.accent}; font-weight: bold; }}
QLabel[role="problem"] {{ color: {theme.alarm}; }}
*[role="doubt"] {{ color: {theme.warning}; }}
QLabel[role="done"] {{ color: {theme.speak}; }}
QPushButton {{ padding: 6px 16px; border: 1px solid {edge}; border-radius: 6px; background: {theme.letter}; }}
QPushButton[role="primary"] {{ background: {theme.accent}; border-color: {theme.accent}; color: {theme.panel}; }}
QPushButton#close {{ margin-bottom: 4px; }}
QPushButton:hover {{ border-color: {theme.muted}; }}
QPushButton:focus {{ border: 2px solid {theme.text}; padding: 5px 15px; outline: none; }}
QPushButton[compact="true"] {{ padding: 5px 7px; }}
QPushButton[compact="true"]:focus {{ padding: 4px 6px; }}
QPushButton:disabled {{ color: {_shade(theme, 0.45)}; background: transparent; border-color: {rule}; }}
QLineEdit, QPlainTextEdit, QTableView, QListWidget, QComboBox, QAbstractSpinBox {{
    background: {field}; border: 1px solid {edge}; border-radius: 4px; }}
QLineEdit {{ padding: 4px; }}
QTableView QLineEdit {{ padding: 0 2px; }}
QLineEdit:focus, QPlainTextEdit:focus, QTableView:focus, QListWidget:focus, QComboBox:focus, QAbstractSpinBox:focus {{
    border-color: {theme.accent}; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; }}
QComboBox, QAbstractSpinBox {{ padding: 3px 6px; min-height: 20px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{ border: 1px solid {edge}; }}
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 24px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: {_url("setup/down.svg")}; width: 14px; height: 14px; }}
QAbstractSpinBox::up-arrow {{ image: {_url("setup/up.svg")}; width: 14px; height: 14px; }}
QCheckBox::indicator, QAbstractItemView::indicator {{
    width: 16px; height: 16px; border: 1px solid {theme.muted}; border-radius: 3px; background: {field}; }}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {ticked}; image: {_url("icons/check.svg")}; }}
QCheckBox::indicator:focus {{ width: 14px; height: 14px; border: 2px solid {theme.text}; }}
QFileDialog QToolButton {{ background: #dde2e8; border-radius: 4px; padding: 3px; }} /* their arrows are black */
QHeaderView::section {{
    color: {theme.muted}; background: {field}; padding: 4px 8px; border: none; border-bottom: 1px solid {edge}; }}
QTableView::item {{ padding: 0 5px; }}
QListWidget::item {{ padding: 6px; }}
QTableView::item:selected, QListWidget::item:selected {{ background: {theme.accent}; color: {theme.panel}; }}
QListWidget#side {{ background: transparent; border: none; outline: none; }}
QListWidget#side::item {{ padding: 8px 6px; border: 2px solid transparent; border-radius: 6px; }}
QListWidget#side::item:hover:!selected {{ background: {_shade(theme, 0.12)}; }}
QListWidget#side::item:selected {{ background: {_shade(theme, 0.18)}; color: {theme.accent}; }}
QListWidget#side::item:focus {{ border-color: {theme.muted}; }}
QProgressBar {{ background: {field}; border: 1px solid {edge}; border-radius: 4px; text-align: center; }}
QProgressBar::chunk {{ background: {theme.accent}; border-radius: 3px; }}
QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; width: 14px; height: 14px; }}
QScrollBar::handle {{
    background: {_shade(theme, 0.4)}; border-radius: 4px; margin: 3px; min-width: 8px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QTabWidget::pane {{ background: {theme.panel}; border: 1px solid {rule}; border-radius: 6px; }}
QTabBar::tab {{ padding: 9px 10px; background: transparent; border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {theme.accent}; border-color: {theme.accent}; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ background: {_shade(theme, 0.12)}; }}
"""
