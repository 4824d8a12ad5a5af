"""Words, phrases and shortcuts."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from aac_app.profile import pages
from aac_app.profile.pages import URGENT, Page, Placing, now_called, page_key
from aac_app.profile.recorded_words import is_still_said, phrase_key
from aac_app.profile.recordings import OWN_VOICE, move_takes
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import hidden
from aac_app.profile.storage.database import Database
from assets import ASSETS
from assets.translation import ENGLISH, languages, later, translated
from predictors.initials import fold
from predictors.punctuation import FINAL_MARKS

EntryKind = Literal["word", "phrase", "shortcut"]
MY_PHRASES = later("My phrases", context="page of phrases")
LONGEST_TEXT, LONGEST_NAME = 2000, 200
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
_COLUMNS = "kind, text, category, pronunciation, shortcut"
IN_PAGE_ORDER = "WHERE kind = 'phrase' AND category = ? ORDER BY place NULLS LAST, id"
_WITH_PAGES = "entries LEFT JOIN pages ON kind = 'phrase' AND name = category"


class Entry(NamedTuple):
    kind: EntryKind
    text: str
    category: str = ""
    """A phrase's page."""
    pronunciation: str = ""
    shortcut: str = ""

    @property
    def identity(self) -> str:
        """The same for two entries of which a profile holds only one."""
        parts = {"word": (self.text,), "phrase": (self.category, self.text), "shortcut": (fold(self.shortcut),)}
        return "\t".join((self.kind, *parts[self.kind]))


def tidy(text: str, limit: int = LONGEST_TEXT) -> str:
    """One line, with composed accents."""
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub(" ", text)).split())
    if len(text) > limit:
        raise ProfileError(f"“{text[:30]}…” is too long: the limit is {limit:,} characters.")
    return text


def make_entry(
    text: str, kind: EntryKind | None = None, category: str = "", pronunciation: str = "", shortcut: str = ""
) -> Entry:
    """A checked entry. With no `kind`, a single word is a word, and anything else a phrase."""
    text, category, shortcut = tidy(text), tidy(category, LONGEST_NAME), tidy(shortcut, LONGEST_NAME)
    kind = kind or ("phrase" if " " in text or text.endswith(tuple(FINAL_MARKS)) else "word")
    if not text:
        raise ProfileError(f"The {kind} has no text.")
    if kind == "shortcut" and not shortcut.isalnum():
        raise ProfileError(f"The shortcut for “{text[:30]}” must be letters or digits, with no spaces or marks.")
    if kind == "phrase":
        category = category or MY_PHRASES
    return Entry(kind, text, category, tidy(pronunciation), shortcut if kind == "shortcut" else "")


def insert(database: sqlite3.Connection, entry: Entry, *, starter: bool = False) -> int:
    if not starter:
        hidden.show_words_of(database, entry.text)
    sql = f"INSERT INTO entries (identity, starter, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return database.execute(sql, (entry.identity, starter, *entry)).lastrowid or 0


def update(database: sqlite3.Connection, old: Entry, new: Entry) -> list[int]:
    """Returns the takes that followed a reworded phrase."""
    takes = following_takes(database, old, new)
    sql = (
        f"UPDATE entries SET (identity, {_COLUMNS}) = (?1, ?2, ?3, ?4, ?5, ?6), starter = starter AND text = ?3, "
        "place = iif(category = ?4, place, NULL) WHERE identity = ?7"
    )
    if not database.execute(sql, (new.identity, *new, old.identity)).rowcount:
        insert(database, new)
    hidden.show_words_of(database, new.text)
    move_takes(database, takes, new.text)
    return takes


def following_takes(database: sqlite3.Connection, old: Entry, new: Entry) -> list[int]:
    """None follow to words that they do not say, or from a phrase that another page still has."""
    key = phrase_key(old.text)
    takes = [take for (take,) in database.execute("SELECT id FROM takes WHERE key = ?", (key,))]
    if not takes or old.text == new.text or not old.kind == new.kind == "phrase":
        return []
    is_label = old.category == now_called(OWN_VOICE, pages.listed(database))
    others = database.execute("SELECT text FROM entries WHERE kind = 'phrase' AND identity != ?", (old.identity,))
    is_shared = key in {phrase_key(text) for (text,) in others}
    return takes if is_still_said(old.text, new.text, is_label=is_label) and (is_label or not is_shared) else []


def starter_pages() -> dict[str, list[str]]:
    import tomllib

    return tomllib.loads((ASSETS / "phrases" / "en.toml").read_text(encoding="utf-8"))


def add_starter_phrases(database: sqlite3.Connection) -> None:
    for category, phrases in starter_pages().items():
        for phrase in phrases:
            insert(database, Entry("phrase", phrase, category), starter=True)


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, kind: EntryKind | None = None, language: str = ENGLISH) -> list[Entry]:
        """Oldest first. Starter phrases are kept in English, and given in `language` until someone edits them."""
        sql = f"SELECT starter, {_COLUMNS} FROM entries WHERE kind = coalesce(?, kind) ORDER BY id"
        return _in_language(self._database.run(sql, kind), language)

    def each(self) -> Iterator[Entry]:
        """One in memory at a time: the phrases as the user sees them, page by page, and then the rest."""
        oldest_on_page = "iif(kind = 'phrase', min(id) OVER (PARTITION BY kind, category), NULL)"
        order = f"pages.place NULLS LAST, {oldest_on_page} NULLS LAST, entries.place NULLS LAST, id"
        with self._database.transaction() as database:
            yield from map(Entry._make, database.execute(f"SELECT {_COLUMNS} FROM {_WITH_PAGES} ORDER BY {order}"))

    def placings(self) -> dict[str, Placing]:
        """Of the phrases that have been arranged, by identity."""
        sql = f"SELECT identity, pages.place, entries.place, hidden FROM {_WITH_PAGES} "
        rows = self._database.run(sql + "WHERE pages.place OR entries.place OR hidden")
        return {identity: Placing(page, place, bool(is_hidden)) for identity, page, place, is_hidden in rows}

    def pages(self) -> list[Page]:
        with self._database.transaction() as database:
            return pages.listed(database)

    def categories(self) -> list[str]:
        return [page.name for page in self.pages()]

    def phrases(self, category: str, language: str = ENGLISH) -> list[Entry]:
        sql = f"SELECT starter, {_COLUMNS} FROM entries {IN_PAGE_ORDER}"
        return _in_language(self._database.run(sql, category), language)

    def own(self, kind: EntryKind, limit: int = -1) -> list[str]:
        """The texts that did not come with Sayso, newest first."""
        sql = "SELECT text FROM entries WHERE kind = ? AND NOT starter ORDER BY id DESC LIMIT ?"
        return self._database.column(sql, kind, limit)

    def not_imported(self, kind: EntryKind) -> list[str]:
        """The texts that were saved one by one."""
        imported = "SELECT 1 FROM import_changes WHERE entry = entries.id AND old IS NULL"
        return self._database.column(f"SELECT text FROM entries WHERE kind = ? AND NOT EXISTS ({imported})", kind)

    def pronunciations(self) -> dict[str, str]:
        return dict(self._database.run("SELECT text, pronunciation FROM entries WHERE pronunciation != ''"))

    def shortcuts(self) -> dict[str, str]:
        """By their letters in lower case, without accents."""
        return dict(self._database.run("SELECT fold(shortcut), text FROM entries WHERE kind = 'shortcut'"))

    def add(self, entry: Entry) -> bool:
        """False if it is there already."""
        entry = self.on_known_page(entry)
        with self._database.transaction() as database:
            if _holds(database, entry):
                hidden.show_words_of(database, entry.text)
                return False
            return bool(insert(database, entry))

    def replace(self, old: Entry, new: Entry) -> bool:
        """A changed entry keeps its place. False if it would be the double of another."""
        new = self.on_known_page(new, old)
        with self._database.transaction() as database:
            kept = as_kept(database, old)
            if new.text == old.text:  # a starter phrase that is only moved stays one
                old, new = kept, new._replace(text=kept.text)
            if new.identity not in (old.identity, kept.identity) and _holds(database, new):
                return False
            if kept != old:  # so that the translation's recordings follow the new wording, and the English ones stay
                sql = "UPDATE entries SET identity = ?, text = ? WHERE identity = ?"
                database.execute(sql, (old.identity, old.text, kept.identity))
            update(database, old, new)
            return True

    def on_known_page(self, entry: Entry, old: Entry | None = None) -> Entry:
        """With its page spelled as it is already, unless that page holds nothing but `old`."""
        if entry.kind != "phrase":
            return entry
        sql = "SELECT DISTINCT category FROM entries WHERE kind = 'phrase' AND identity != ?"
        if entry.category in (names := self._database.column(sql, old.identity if old else "")):
            return entry
        known = {page_key(name): name for name in reversed(names)}
        for own in URGENT, MY_PHRASES, OWN_VOICE:  # Sayso's own pages are followed when they are renamed or merged
            if page_key(own) == page_key(entry.category) and (heir := now_called(own, self.pages())) != own:
                known.setdefault(page_key(own), heir)
        return entry._replace(category=known.get(page_key(entry.category), entry.category))

    def remove(self, entries: Iterable[Entry]) -> None:
        self._database.erase({"entry": self.names_of(entries)})

    def names_of(self, entries: Iterable[Entry]) -> list[str]:
        """For an erasure. In a copy, the uid finds it from before an edit, and a former page from before a merge."""
        listed = {page.name: page.former for page in self.pages()}
        with self._database.transaction() as database:
            kept = [as_kept(database, entry) for entry in entries]
        merged = [
            entry._replace(category=page)
            for entry in kept
            for page in listed.get(entry.category, ())
            if page not in listed
        ]
        sql = "SELECT uid FROM entries WHERE identity = ?"
        uids = [uid for entry in kept for uid in self._database.column(sql, entry.identity)]
        return [entry.identity for entry in (*kept, *merged)] + uids


def _in_language(rows: Iterable[Sequence[Any]], language: str) -> list[Entry]:
    entries = ((starter, Entry(*fields)) for starter, *fields in rows)
    return [
        entry._replace(text=translated(entry.text, language, "spoken")) if starter else entry
        for starter, entry in entries
    ]


def as_kept(database: sqlite3.Connection, entry: Entry) -> Entry:
    """The starter phrase of which this is a translation, if it is one."""
    if entry.kind == "phrase" and not _holds(database, entry):
        for (text,) in database.execute("SELECT text FROM entries WHERE starter AND category = ?", (entry.category,)):
            if any(translated(text, language, "spoken") == entry.text for language in languages()):
                return entry._replace(text=text)
    return entry


def _holds(database: sqlite3.Connection, entry: Entry) -> bool:
    return bool(database.execute("SELECT 1 FROM entries WHERE identity = ?", (entry.identity,)).fetchone())
