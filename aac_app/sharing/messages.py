"""What the app and the process that presses keys say to each other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Write:
    text: str


@dataclass(frozen=True)
class Chord:
    """Keys held down together, by pynput's names for them."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class TakeBack:
    """Delete what was last written, if the cursor can be trusted to be still behind it."""


Keystrokes = Write | Chord | TakeBack


@dataclass(frozen=True)
class Outcome:
    """The answer to any Keystrokes."""

    trouble: str = ""
