"""The one widget: it paints any Screen, and reports clicks, touches and key presses."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from aac_app.composer.physical import Control
from aac_app.composer.screen import Dock, Screen
from aac_app.ui.canvas import Canvas, to_pixels
from aac_app.ui.keys import paint_highlight, paint_key
from aac_app.ui.panels import paint_panel
from aac_app.ui.theme import THEMES
from keyboards.geometry import Point, Rect

FLASH_MS = 160
RESTING_OPACITY = 0.6
MICROPHONE_FRAME = 0.06
DOCKED = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
CONTROLS: Mapping[int, Control] = {
    Qt.Key.Key_Return: Control.ENTER,
    Qt.Key.Key_Enter: Control.ENTER,
    Qt.Key.Key_Tab: Control.TAB,
    Qt.Key.Key_Escape: Control.ESCAPE,
    Qt.Key.Key_Backspace: Control.BACKSPACE,
    Qt.Key.Key_Delete: Control.DELETE,
    Qt.Key.Key_Left: Control.LEFT,
    Qt.Key.Key_Right: Control.RIGHT,
    Qt.Key.Key_Home: Control.HOME,
    Qt.Key.Key_End: Control.END,
    Qt.Key.Key_F2: Control.SETUP,
}
SHORTCUTS = {
    QKeySequence.StandardKey.Undo: Control.UNDO,
    QKeySequence.StandardKey.DeleteStartOfWord: Control.DELETE_WORD,
}


class Window(QWidget):
    clicked = Signal(str)
    """The id of the target under a click or a touch."""
    typed = Signal(object)
    """Text, or a Control, from a physical keyboard."""
    placed = Signal()
    """The window moved or changed size, and its targets with it."""
    switched = Signal()
    """A switch was pressed: F8, the right mouse button or, if `space_is_switch`, Space."""
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Sayso")
        self.setMinimumSize(660, 360)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)  # for dead keys, which make accents
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._screen, self._theme = Screen(()), THEMES["dark"]
        self._progress: Mapping[str, float] = {}
        self._highlighted: frozenset[str] = frozenset()
        self._windowed_at: QRect | None = None
        self._undocked_at: QRect | None = None
        """None if the window filled the monitor."""
        self.space_is_switch = False
        self._flashing = ""
        self._flash_timer = QTimer(self, singleShot=True, interval=FLASH_MS)
        self._flash_timer.timeout.connect(lambda: self.flash(""))

    def show_screen(self, screen: Screen, theme: str) -> None:
        if _look(screen) != _look(self._screen) or THEMES[theme] is not self._theme:
            self.update()
        earlier, self._screen, self._theme = self._screen, screen, THEMES[theme]
        if self._windowed_at and not screen.whole_monitor:
            place, self._windowed_at = self._windowed_at, None
            self.showNormal()
            self.setGeometry(place)
        if screen.dock and not earlier.dock:
            self._undocked_at = None if self.isFullScreen() else self.geometry()
        if screen.dock != earlier.dock:
            self._dock(screen.dock)
        if screen.whole_monitor and self.isVisible() and not self.isFullScreen():
            self._windowed_at = self.geometry()
            self.fill_monitor()

    def fill_monitor(self) -> None:
        # The geometry is for desktops with no window manager to carry out the request.
        self.setGeometry(self.screen().geometry())
        self.showFullScreen()

    def show_highlight(self, target_ids: frozenset[str]) -> None:
        changed, self._highlighted = self._highlighted ^ target_ids, target_ids
        for target_id in changed:
            self._update_target(target_id)

    def show_progress(self, progress: Mapping[str, float]) -> None:
        earlier, self._progress = self._progress, progress
        for target_id in {*earlier, *progress}:
            if earlier.get(target_id) != progress.get(target_id):
                self._update_target(target_id)

    def flash(self, target_id: str) -> None:
        self._update_target(self._flashing)
        self._flashing = target_id
        self._update_target(target_id)
        if target_id:
            self._flash_timer.start()

    def on_desktop(self, rect: Rect) -> QRectF:
        """A rectangle of the grid in Qt's global coordinates, which are the pointer's."""
        return self._pixels(rect).translated(self.mapToGlobal(QPointF()))

    def in_physical_pixels(self, rect: Rect) -> list[int]:
        """Qt scales each monitor about its own top left corner, which keeps its place."""
        area, corner, scale = self.on_desktop(rect), self.screen().geometry().topLeft(), self.devicePixelRatio()
        left, right = (round(corner.x() + (x - corner.x()) * scale) for x in (area.left(), area.right()))
        top, bottom = (round(corner.y() + (y - corner.y()) * scale) for y in (area.top(), area.bottom()))
        return [left, top, right - left, bottom - top]

    def on_grid(self, desktop: QPointF) -> Point:
        cell = self.on_desktop(Rect(0, 0))
        return (desktop.x() - cell.x()) / cell.width(), (desktop.y() - cell.y()) / cell.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        screen, dirty = self._screen, QRectF(event.rect())
        with QPainter(self) as painter:
            canvas = Canvas(painter, THEMES["dark"] if screen.resting else self._theme, self.size())
            painter.fillRect(event.rect(), QColor("black" if screen.resting else self._theme.background))
            painter.setOpacity(RESTING_OPACITY if screen.resting else 1)
            for panel in screen.panels:
                if (rect := self._pixels(panel.rect)).intersects(dirty):
                    paint_panel(canvas, panel, rect)
            canvas.unit *= screen.key_zoom
            for target in screen.targets:
                if (rect := self._pixels(target.rect)).intersects(dirty):
                    paint_key(canvas, target, rect, self._progress.get(target.id, 0), flash=target.id == self._flashing)
                    if target.id in self._highlighted:
                        paint_highlight(canvas, rect)
            if screen.microphone_open:  # on every page, since some have no room for notices
                painter.setPen(QPen(QColor(canvas.theme.alarm), MICROPHONE_FRAME * canvas.unit))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self._screen.target_at(self.on_grid(self.mapToGlobal(event.position())))
        if event.button() == Qt.MouseButton.RightButton:
            self.switched.emit()
        elif target and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(target.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shortcut = next((control for keys, control in SHORTCUTS.items() if event.matches(keys)), None)
        plain_space = event.key() == Qt.Key.Key_Space and not event.modifiers()
        if event.key() == Qt.Key.Key_F8 or (plain_space and self.space_is_switch):
            if not event.isAutoRepeat():  # a weak hand may not let go
                self.switched.emit()
        elif control := shortcut or CONTROLS.get(event.key()):
            self.typed.emit(control)
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Q and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            self.close()
        elif event.text() and event.text().isprintable():
            self.typed.emit(event.text())

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self.typed.emit(event.commitString())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False  # Tab is the way to the partner's line

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.placed.emit()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.placed.emit()

    def _dock(self, dock: Dock | None) -> None:
        monitor = self.screen()
        self.hide()  # which gives the focus to the program behind
        self.destroy()  # window managers read the flags only from a new window
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setWindowFlags(DOCKED if dock else Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, bool(dock))
        if dock:
            area = monitor.availableGeometry()
            height = max(self.minimumHeight(), round(area.height() * dock.share))
            self.setGeometry(area.x(), area.y() + (0 if dock.at_top else area.height() - height), area.width(), height)
            self.show()
            return
        if self._undocked_at:
            self.setGeometry(self._undocked_at)
            self.show()
        else:
            self.fill_monitor()
        self.activateWindow()

    def _pixels(self, rect: Rect) -> QRectF:
        return to_pixels(rect, self._screen, self.size())

    def _update_target(self, target_id: str) -> None:
        if target := self._screen.target(target_id):
            self.update(self._pixels(target.rect).toAlignedRect())


def _look(screen: Screen) -> object:
    """What shows of a screen: its actions are new objects each time."""
    return replace(screen, targets=()), [(replace(target, action=None), not target.action) for target in screen.targets]
