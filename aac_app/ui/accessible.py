"""The screen as UI Automation and AT-SPI see it, for trackers' software that finds buttons and presses them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6 import QtGui, QtWidgets  # a class is made when it is first named, which the start need not wait for
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from aac_app.composer.screen import MessagePanel, NoticesPanel, Panel, Screen, SentencesPanel, TextPanel
from aac_app.ui.canvas import to_pixels
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target

UNWATCHED_DELAY_MS = 100
"""While no program is asking, the work waits until after the paint. It is still done, for the first one that asks."""
WORDLESS = (Kind.LETTER, Kind.BACKSPACE, Kind.COMMAND, Kind.DESTRUCTIVE, Kind.SPEAK, Kind.CALL)
"""The keys that never show the user's words."""
SLOT_NAMES = {
    Kind.SENTENCE: later("Sentence"),
    Kind.SAY: later("Say"),
    Kind.PHRASE: later("Say"),
    Kind.WORD: later("Word"),
}


class Element(NamedTuple):
    id: str
    rect: Rect
    name: str
    description: str = ""
    is_key: bool = False
    enabled: bool = True


def elements(screen: Screen) -> Iterator[Element]:
    keys = (key for key in screen.targets if key.is_shown)
    if screen.private:  # any program may ask, so it gets the keys and none of the user's words
        for key in keys:
            yield _button(key if key.in_menu or key.kind in WORDLESS else replace(key, label="", hint=""))
        return
    for number, panel in enumerate(screen.panels):
        yield from (text for text in _texts(panel, f"panel:{number}") if text.name)
    yield from map(_button, keys)


def _button(key: Target) -> Element:
    slot = f"{tr(SLOT_NAMES[key.kind])} {key.slot + 1}" if key.slot is not None else ""
    name = ", ".join(key.label.splitlines()) or slot or key.id
    description = ", ".join(filter(None, (slot, key.hint, tr("On") if key.active else "")))
    return Element(key.id, key.rect, name, description, is_key=True, enabled=key.action is not None)


def _texts(panel: Panel, panel_id: str) -> Iterator[Element]:
    match panel:
        case MessagePanel():
            header, body = panel.rect.cells(1, 2)
            yield Element("panel:partner", header, panel.partner, tr("The partner's words"))
            yield Element("panel:message", body, panel.before + panel.pending + panel.after, tr("Message"))
        case SentencesPanel():
            lines = panel.rect.cells(1, len(panel.options))
            for slot, (option, line) in enumerate(zip(panel.options, lines, strict=True), panel.first_slot):
                yield Element(f"panel:sentence:{slot}", line, option, tr("Sentence {number}", number=slot + 1))
        case NoticesPanel():
            yield Element(panel_id, panel.rect, "\n".join(f"{each.title}. {each.detail}" for each in panel.notices))
        case TextPanel():
            yield Element(panel_id, panel.rect, f"{panel.title}\n{panel.text}".strip())
        case _:
            yield Element(panel_id, panel.rect, getattr(panel, "text", ""))


class AccessibleScreen(QObject):
    """Keeps an unpainted button over each key and a label over each text. Qt tells the system about those."""

    def __init__(self, window: QWidget, press: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._press = window, press
        self._screen = Screen(())
        self._widgets: dict[str, QWidget] = {}
        self._described: dict[str, Element] = {}
        self._later = QTimer(self, singleShot=True, interval=UNWATCHED_DELAY_MS)
        self._later.timeout.connect(self._catch_up)

    def follow(self, screen: Screen) -> None:
        """Call when the screen's look or the window's size changes."""
        self._screen = screen
        if self._widgets and QtGui.QAccessible.isActive():
            self._catch_up()
        elif not self._later.isActive():
            self._later.start()

    def _catch_up(self) -> None:
        earlier, self._described = self._described, {element.id: element for element in elements(self._screen)}
        for gone in earlier.keys() - self._described.keys():
            widget = self._widgets.pop(gone)
            widget.setEnabled(False)
            widget.hide()
            widget.deleteLater()  # it may be the button that is being pressed
        for element in self._described.values():
            widget = self._widgets.get(element.id) or self._add(element)
            widget.setGeometry(to_pixels(element.rect, self._screen, self._window.size()).toRect())
            if element != earlier.get(element.id):
                widget.setAccessibleName(element.name)
                widget.setAccessibleDescription(element.description)
                widget.setEnabled(element.enabled)
                widget.show()

    def _add(self, element: Element) -> QWidget:
        widget: QWidget
        if element.is_key:
            # A QPushButton would wait, and merge two quick presses.
            widget = button = QtWidgets.QToolButton(self._window)
            button.clicked.connect(lambda: self._press(element.id))
        else:
            widget = QtWidgets.QLabel(self._window)
        widget.setAccessibleIdentifier(element.id)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        widget.setMask(QtGui.QRegion(-1, -1, 1, 1))  # nothing of it is painted; an empty region would mean no mask
        self._widgets[element.id] = widget
        return widget
