"""What the keyboard and Sayso's other windows say to each other, over the channel."""

from msgspec import Struct

from aac_app.gaze.sources import SourceStatus


class Knock(Struct, tag=True):
    """From a second copy of Sayso. The keyboard sends it back if it has come forward on that desktop."""

    desktop: str


class Claim(Struct, tag=True):
    """From a helper's window: someone is using it on this screen. It lapses, so a window that hangs holds nothing."""

    screen: str
    seconds: float
    """0 gives the screen up."""


class KeyboardIsOn(Struct, tag=True):
    screen: str
    tracker: SourceStatus | None = None


class CheckAccuracy(Struct, tag=True):
    """From set-up: the keyboard is to take the screen back, and show the nine dots."""


class Dismiss(Struct, tag=True):
    """The user has taken the screen back."""


class ComeForward(Struct, tag=True):
    window: str


class OpenClient(Struct, tag=True):
    """From the Clinic window: the keyboard is to change to the profile in this folder."""

    folder: str


WindowMessage = Knock | Claim | KeyboardIsOn | CheckAccuracy | Dismiss | ComeForward | OpenClient
