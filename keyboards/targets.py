"""A key, as a page offers it, the window draws it and the gaze selects it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from assets.translation import tr
from keyboards.geometry import Rect


class Kind(Enum):
    """Decides a target's look and its dwell time."""

    LETTER = auto()
    BACKSPACE = auto()
    WORD = auto()
    SENTENCE = auto()
    COMMAND = auto()
    ENTRY = auto()
    """A large key on a page of choices, whose label has to be read."""
    GROUP = auto()
    """Opens the keys that its label lists, one to a line."""
    DESTRUCTIVE = auto()
    SPEAK = auto()
    SAY = auto()
    """Picks a sentence and speaks the message."""
    PHRASE = auto()
    """Speaks with nothing typed before it, so an idle gaze must not reach it."""
    CALL = auto()
    BLANK = auto()
    """No key: it never fires, and keeps nearby keys from claiming a gaze that is on it."""
    TEXT = auto()
    """As BLANK, and read line by line, right down to the keys under it."""


@dataclass(frozen=True)
class Press:
    """The action of a key that types."""

    character: str


Action = Press | Callable[[], object]


@dataclass(frozen=True)
class Target:
    id: str
    label: str
    kind: Kind
    rect: Rect
    action: Action | None = None
    """With none, the key keeps its place but is not shown. On a page of choices it is greyed instead."""
    icon: str = ""
    """The name of a file in assets/icons."""
    hint: str = ""
    """A smaller second line."""
    slot: int | None = None
    """Which suggestion this key picks, from 0. A sentence's key shows its number, not its label."""
    active: bool = False
    """Drawn as switched on."""
    underlined: bool = False
    """A word of a sentence, which can be chosen to fix it. It is drawn as text, not as a key."""
    awaited: bool = False
    """Its suggestion is on the way. It stays drawn meanwhile, or it would blink at every letter."""
    long_look: bool = False
    """One long look selects it, whatever the way of selecting."""
    likelihood: float = 0.0
    """The chance, 0 to 1, that this key is next. Only adaptive dwell uses it."""
    glanced_s: float = 0.0
    """If set, the eyes pass over this key to type by glancing, and only an unbroken look this long selects it."""
    in_menu: bool = False
    """Its label is Sayso's own, so it gives no private message away."""

    @property
    def is_key(self) -> bool:
        return self.kind not in (Kind.BLANK, Kind.TEXT)

    @property
    def is_shown(self) -> bool:
        return bool(self.action) or self.awaited or self.kind is Kind.ENTRY

    @property
    def is_numbered(self) -> bool:
        """It shows a number, and its label is read beside that number elsewhere."""
        return self.slot is not None and self.kind is not Kind.WORD

    @property
    def caption(self) -> str:
        """What it is called where there is no room for a sentence."""
        if not self.is_numbered:
            return self.label
        return f"{tr('Pick') if self.kind is Kind.SENTENCE else tr('Say')} {(self.slot or 0) + 1}"

    @property
    def repeats(self) -> bool:
        """It fires again and again under a stare."""
        return self.kind is Kind.BACKSPACE

    @property
    def corrects(self) -> bool:
        """It takes back the selection before it."""
        return self.id in ("backspace", "undo", "delete-word")

    def looks_like(self, other: "Target") -> bool:
        return (self.label, self.rect, self.kind, self.long_look) == (
            other.label,
            other.rect,
            other.kind,
            other.long_look,
        )


@dataclass(frozen=True)
class Button:
    """A key that has no place yet. The fields are those of Target."""

    id: str
    label: str
    action: Callable[[], object] | None
    icon: str = ""
    hint: str = ""
    active: bool = False
    kind: Kind = Kind.ENTRY

    def at(self, rect: Rect) -> Target:
        return Target(self.id, self.label, self.kind, rect, self.action, self.icon, self.hint, active=self.active)
