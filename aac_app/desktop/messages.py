"""What the app and the process that presses and catches keys say to each other."""

from enum import Enum, auto

from msgspec import Struct


class Write(Struct, frozen=True):
    text: str


class Chord(Struct, frozen=True):
    """Keys held down together, as on Windows: pynput's names for them, or a character."""

    keys: tuple[str, ...]


class TakeBack(Struct, frozen=True):
    """Delete what was last written, if the cursor can be trusted to be still behind it."""


class Launch(Struct, frozen=True):
    """Start a program. `opens` is a file or web address for it to open, if any."""

    program: str
    opens: str = ""


Keystrokes = Write | Chord | TakeBack | Launch


class KeysSent(Struct, frozen=True):
    """The answer to any Keystrokes."""

    trouble: str = ""


class Switch(Enum):
    F8 = auto()
    SPACE = auto()
    RIGHT_BUTTON = auto()


class Catch(Struct, frozen=True):
    """From now on, catch these switches and no others, wherever the focus is."""

    switches: frozenset[Switch] = frozenset()


class Pressed(Struct, frozen=True):
    """A switch that is being caught was pressed."""


class NotCaught(Struct, frozen=True):
    """The answer to a Catch that failed."""

    trouble: str
