"""The one widget: it shows any Screen, and reports clicks, touches and key presses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QIcon,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication

from aac_app.composer.screen import COLUMNS, ROWS, Screen
from aac_app.ui.accessible import AccessibleScreen
from aac_app.ui.canvas import Canvas, to_pixels
from aac_app.ui.keys import paint_highlight, paint_key
from aac_app.ui.panels import extent, paint_panel
from aac_app.ui.placement import PlacedWidget
from aac_app.ui.theme import THEMES, Theme
from assets import ASSETS
from keyboards.geometry import Point, Rect

RESTING_OPACITY = 0.6
RESTING_THEME = replace(THEMES["dark"], muted=THEMES["dark"].text)
"""Dimming is enough: Wake must still be easy to find."""
MICROPHONE_FRAME = 0.06


@dataclass
class Feedback:
    """What is happening to the keys, by their ids."""

    progress: Mapping[str, float] = field(default_factory=dict)
    highlighted: frozenset[str] = frozenset()
    flashing: str = ""


def paint_screen(
    painter: QPainter, screen: Screen, theme: Theme, size: QSize, feedback: Feedback, dirty: QRectF
) -> None:
    """Only what touches `dirty` is painted, so that a dwell's ring costs one key."""
    whole_grid = QSize(round(size.width() * COLUMNS / screen.columns), round(size.height() * ROWS / screen.rows))
    canvas = Canvas(painter, RESTING_THEME if screen.resting else theme, whole_grid)
    painter.fillRect(dirty, QColor("black" if screen.resting else theme.background))
    painter.setOpacity(RESTING_OPACITY if screen.resting and not screen.aside else 1)
    for panel in screen.panels:
        if extent(panel, rect := to_pixels(panel.rect, screen, size)).intersects(dirty):
            paint_panel(canvas, panel, rect)
    canvas.unit *= screen.key_zoom
    for target in screen.targets:
        if target.is_shown and (rect := to_pixels(target.rect, screen, size)).intersects(dirty):
            paint_key(canvas, target, rect, feedback.progress.get(target.id, 0), flash=target.id == feedback.flashing)
            if target.id in feedback.highlighted:
                paint_highlight(canvas, rect)
    if screen.microphone_open:  # on every page, since some have no room for notices
        painter.setPen(QPen(QColor(canvas.theme.alarm), MICROPHONE_FRAME * canvas.unit))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(0, 0, size.width(), size.height())


FLASH_MS = 160


class Window(PlacedWidget):
    clicked = Signal(str)
    """The id of the target under a click or a touch, or that another program pressed through accessibility."""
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
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)  # for dead keys, which make accents
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._screen, self._theme = Screen(()), THEMES["dark"]
        self._feedback = Feedback()
        self._accessible = AccessibleScreen(self, self.clicked.emit)
        self.space_is_switch = False
        self._flash_timer = QTimer(self, singleShot=True, interval=FLASH_MS)
        self._flash_timer.timeout.connect(lambda: self.flash(""))

    def show_screen(self, screen: Screen, theme: str) -> None:
        changed = _look(screen) != _look(self._screen) or THEMES[theme] is not self._theme
        earlier, self._screen, self._theme = self._screen, screen, THEMES[theme]
        self.place_for(screen, earlier)
        if changed:
            self.update()
            self._accessible.follow(screen)

    def show_highlight(self, target_ids: frozenset[str]) -> None:
        changed, self._feedback.highlighted = self._feedback.highlighted ^ target_ids, target_ids
        for target_id in changed:
            self._update_target(target_id)

    def show_progress(self, progress: Mapping[str, float]) -> None:
        earlier, self._feedback.progress = self._feedback.progress, progress
        for target_id in {*earlier, *progress}:
            if earlier.get(target_id) != progress.get(target_id):
                self._update_target(target_id)

    def flash(self, target_id: str) -> None:
        self._update_target(self._feedback.flashing)
        self._feedback.flashing = target_id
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
        return Point((desktop.x() - cell.x()) / cell.width(), (desktop.y() - cell.y()) / cell.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_screen(painter, self._screen, self._theme, self.size(), self._feedback, QRectF(event.rect()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self._screen.target_at(self.on_grid(self.mapToGlobal(event.position())))
        if event.button() == Qt.MouseButton.RightButton:
            self.switched.emit()
        elif target and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(target.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        from aac_app.ui import physical_keys  # naming Qt's keys takes a while, so the start does without

        if physical_keys.is_switch(event, or_space=self.space_is_switch):
            if not event.isAutoRepeat():  # a weak hand may not let go
                self.switched.emit()
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Q and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            self.close()
        elif typed := physical_keys.typed(event):
            self.typed.emit(typed)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self.typed.emit(event.commitString())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False  # Tab is the way to the partner's line

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._accessible.follow(self._screen)
        self.placed.emit()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.placed.emit()

    def _pixels(self, rect: Rect) -> QRectF:
        return to_pixels(rect, self._screen, self.size())

    def _update_target(self, target_id: str) -> None:
        if target := self._screen.target(target_id):
            self.update(self._pixels(target.rect).toAlignedRect())


def _look(screen: Screen) -> object:
    """What shows of a screen: its actions are new objects each time."""
    return replace(screen, targets=()), [(replace(target, action=None), not target.action) for target in screen.targets]


def make_application() -> QApplication:
    application = QApplication(["sayso"])
    application.setWindowIcon(QIcon(str(ASSETS / "icons" / "sayso.svg")))
    application.setDesktopFileName("sayso")
    return application


class PartnerWindow(Window):
    """It never takes the focus, which the user's switch needs."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Sayso for the partner")
        self.setWindowFlags(Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)

    def fill(self, monitor: QScreen) -> None:
        if not self.isVisible() or self.screen() is not monitor:
            self.setScreen(monitor)
            self.setGeometry(monitor.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would ask for the focus
            self.show()
