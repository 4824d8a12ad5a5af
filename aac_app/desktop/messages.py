"""What the app and the process that presses and catches keys say to each other."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Write:
    text: str


@dataclass(frozen=True)
class Chord:
    """Keys held down together, as on Windows: pynput's names for them, or a character."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class TakeBack:
    """Delete what was last written, if the cursor can be trusted to be still behind it."""


@dataclass(frozen=True)
class Launch:
    """Start a program. `opens` is a file or web address for it to open, if any."""

    program: str
    opens: str = ""


Keystrokes = Write | Chord | TakeBack | Launch


@dataclass(frozen=True)
class KeysSent:
    """The answer to any Keystrokes."""

    trouble: str = ""


class Switch(Enum):
    F8 = auto()
    SPACE = auto()
    RIGHT_BUTTON = auto()


@dataclass(frozen=True)
class Catch:
    """From now on, catch these switches and no others, wherever the focus is."""

    switches: frozenset[Switch] = frozenset()


@dataclass(frozen=True)
class Pressed:
    """A switch that is being caught was pressed."""


@dataclass(frozen=True)
class NotCaught:
    """The answer to a Catch that failed."""

    trouble: str
