"""A screen as plain data. The window paints it, the gaze selects from it, and a simulated typist can read it."""

from dataclasses import dataclass

from aac_app.composer.notices import Notice
from aac_app.gaze.sources import HeadPosition
from keyboards.geometry import Point, Rect
from keyboards.likelihood import key_likelihoods
from keyboards.targets import Press, Target
from predictors.requests import Key

COLUMNS, ROWS = 11, 6


@dataclass(frozen=True)
class MessagePanel:
    """The partner's line, with the notices' titles beside it, and the message under it."""

    rect: Rect
    partner: str
    editing_partner: bool
    notices: tuple[Notice, ...]
    before: str
    pending: str
    after: str
    """The message: `pending` is marked, and the cursor follows it."""
    placeholder: str = ""
    partner_name: str = ""


@dataclass(frozen=True)
class SentencesPanel:
    """One numbered line for each option; an empty string is an empty line."""

    rect: Rect
    options: tuple[str, ...]
    first_slot: int = 0
    alike: bool = True
    """They are readings of the same keys, so what differs between them is marked."""


@dataclass(frozen=True)
class NoticesPanel:
    rect: Rect
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class TextPanel:
    """Text that shrinks to fit; `size` is its largest height, in rows."""

    rect: Rect
    text: str
    size: float = 0.2
    muted: bool = False
    title: str = ""
    """A page's name, above the text."""


@dataclass(frozen=True)
class CardPanel:
    """Text that belongs to the key on its right."""

    rect: Rect
    text: str


@dataclass(frozen=True)
class SignPanel:
    """A few words that must be noticed from across a room."""

    rect: Rect
    text: str


@dataclass(frozen=True)
class BannerPanel:
    """One line, and a warning that stands out at its end."""

    rect: Rect
    text: str
    warning: str


@dataclass(frozen=True)
class DotPanel:
    """A dot for the eyes to follow, at the middle of `rect`."""

    rect: Rect


@dataclass(frozen=True)
class HeadPanel:
    rect: Rect
    head: HeadPosition | None


Panel = (
    MessagePanel
    | SentencesPanel
    | NoticesPanel
    | TextPanel
    | CardPanel
    | SignPanel
    | BannerPanel
    | DotPanel
    | HeadPanel
)
"""Something to read. Looking at it never selects."""


@dataclass(frozen=True)
class Dock:
    """The window lies along an edge of the monitor, above other programs, and never takes the focus."""

    at_top: bool
    share: float
    """Of the monitor's height."""


@dataclass(frozen=True)
class Screen:
    targets: tuple[Target, ...]
    panels: tuple[Panel, ...] = ()
    columns: float = COLUMNS
    rows: float = ROWS
    resting: bool = False
    """Dimmed, and each key needs one long look."""
    whole_monitor: bool = False
    """The grid must span the monitor, even if Sayso is in a window."""
    pinned: bool = False
    """Another window covers all but its keys."""
    key_zoom: float = 1
    """How much larger than usual the keys' labels are drawn."""
    dock: Dock | None = None
    aside: Rect | None = None
    """The part of the monitor's own grid that the window shrinks to. Only its keys show, above all other programs."""
    microphone_open: bool = False
    private: bool = False
    """Other programs must not be told its text."""

    @property
    def floats(self) -> bool:
        """Whether the window lies above other programs and leaves the focus to them."""
        return bool(self.dock or self.aside)

    @property
    def keeps_layout(self) -> bool:
        """Whether its keys must stay where the page put them, when others are folded into large ones."""
        return self.resting or self.whole_monitor or self.pinned

    def target(self, target_id: str) -> Target | None:
        return next((target for target in self.targets if target.id == target_id), None)

    def likely_keys(self, character: str, gaze: Point | None) -> Key | None:
        """What else a press may have meant. Only letters and the comma are confused: a digit is never guessed."""
        presses = {key.action.character: key.rect for key in self.targets if isinstance(key.action, Press)}
        keys = {key: rect for key, rect in presses.items() if key.isalpha() or key == ","}
        return key_likelihoods(character, gaze, keys) if gaze and character in keys else None

    def target_at(self, point: Point) -> Target | None:
        return next((target for target in self.targets if target.rect.contains(point)), None)
