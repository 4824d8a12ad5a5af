"""What a file would bring into a profile, as the caregiver sees it and may change it before it comes in."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from aac_app.profile.entries import Entry, EntryKind, make_entry
from aac_app.profile.pages import Placing
from aac_app.profile.recordings import OWN_VOICE

Kind = Literal[EntryKind, "person", "recording", "writing", "removal"]


@dataclass(slots=True)
class Clip:
    """A recording on its way in."""

    file: Path
    recorded_at: float | None = None
    is_loose: bool = False
    """Whether it is a file by itself, and not the sound of another program's button."""
    is_named: bool = True
    """Whether its name, or the button that it was on, says what is said."""
    playing: Path | None = None
    """The copy that will play, once it is made."""
    original: str = ""
    """The name that `file` will have among the profile's audio."""
    samples_digest: bytes = b""
    """Only in Sayso's own export, whose WAV files hold the very samples that play."""
    seconds: float = 0
    heard: str = ""


@dataclass(slots=True)
class Conversation:
    """A chat, or mail. Nothing of it is learned until the user is told from the other senders."""

    written: dict[str, list[str]]
    """Each sender's messages."""
    is_chat: bool
    title: str = ""
    """A chat's name for the other person or the group."""
    me: list[str] = field(default_factory=list)
    addressed: dict[str, str] = field(default_factory=dict)
    """To whom each paragraph of mail was written."""


@dataclass(slots=True, eq=False)
class Item:
    kind: Kind
    text: str
    """The word or phrase, a person's name, what a recording says, or the title of writing."""
    page: str = ""
    pronunciation: str = ""
    shortcut: str = ""
    relationship: str = ""
    notes: str = ""
    names: dict[str, str] = field(default_factory=dict)
    """The words of a person's name, and how each sounds."""
    clip: Clip | None = None
    lines: list[str] = field(default_factory=list)
    """Writing to learn from."""
    is_messages: bool = False
    """Whether its lines are whole messages, which may be said again."""
    partner: str = ""
    """The only person in front of whom writing is offered."""
    conversation: Conversation | None = None
    replaces: Entry | None = None
    """What it was before an export was edited."""
    placing: Placing | None = None
    """Where an export says that it stands."""
    is_exported: bool = False
    """Whether it is a row of Sayso's own export, where an empty cell means what it says."""
    export_mark: str = ""
    """Which export that was, if the file says."""
    keeps_case: bool = False
    """Whether the file says what it is, so that its capitals are meant."""
    is_close: bool = False
    """Whether a contact seems to be family, a friend or a carer."""
    source: str = ""
    wanted: bool = True
    state: Literal["new", "changed", "known", "repeated"] = "new"
    note: str = ""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.kind, entry.text, entry.category, entry.pronunciation, entry.shortcut)

    @property
    def is_unsettled(self) -> bool:
        return bool(self.wanted and self.conversation and not self.conversation.me)

    def entries(self) -> list[Entry]:
        """The words, phrases and shortcuts that it adds."""
        match self.kind:
            case "word" | "person" if self.names:
                return [make_entry(name, "word", pronunciation=sound) for name, sound in self.names.items()]
            case "person":
                return [make_entry(self.text, "word", pronunciation=self.pronunciation)]
            case "recording":
                return [make_entry(self.text, "phrase", self.page or OWN_VOICE, self.pronunciation)]
            case "writing" | "removal":
                return []
            case kind:
                return [make_entry(self.text, kind, self.page, self.pronunciation, self.shortcut)]
