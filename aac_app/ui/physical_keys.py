"""What a press on a physical keyboard means."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from aac_app.composer.physical import Control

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


def is_switch(event: QKeyEvent, *, or_space: bool) -> bool:
    return event.key() == Qt.Key.Key_F8 or (or_space and event.key() == Qt.Key.Key_Space and not event.modifiers())


def typed(event: QKeyEvent) -> Control | str:
    """Empty if the key does nothing to the message."""
    shortcut = next((control for keys, control in SHORTCUTS.items() if event.matches(keys)), None)
    control = shortcut or CONTROLS.get(event.key())
    if control is Control.ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
        return "\n"
    return control or (event.text() if event.text().isprintable() else "")
