"""One user's profile: a SQLite database in a folder that only their account can read."""

import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from msgspec import DecodeError, json, structs, to_builtins
from platformdirs import user_data_path

from aac_app.profile.diary import Diary
from aac_app.profile.dictation import PersonalModels, Utterances
from aac_app.profile.entries import Entries, add_starter_phrases
from aac_app.profile.history import History
from aac_app.profile.importing.imports import Imports
from aac_app.profile.partners import PartnerAndTopic, Partners
from aac_app.profile.recordings import Recordings
from aac_app.profile.schema import FIRST_WITH_FILES, STEPS, DamagedError, ProfileError, upgrade, version_of
from aac_app.profile.storage import copies, private, unsaved
from aac_app.profile.storage.database import ERASURE, Database
from aac_app.profile.storage.erasing import PLACES_OF_A_WORD, define_word
from aac_app.profile.storage.files import DATABASE, attach, connect, connect_to_read, failing_as, flush_folder
from aac_app.profile.storage.unsaved import Spoken, Unsaved
from aac_app.profile.texts import Documents, Texts
from aac_app.settings.schema import SECTIONS, Settings
from assets.translation import tr
from predictors.options import PredictorOptions
from predictors.requests import Background, Lesson

# The predictors index these again after each new message, so their number is bounded.
SAVED_PHRASES, PAST_MESSAGES = 5000, 1000


def default_folder() -> Path:
    return user_data_path("Sayso", appauthor=False) / "profile"


class Profile(Database):
    """Every method raises ProfileError when the disk or the file lets it down."""

    def __init__(self, connection: sqlite3.Connection, folder: Path | None = None) -> None:
        super().__init__(connection, folder)
        try:
            if folder and (version := version_of(connection)) < FIRST_WITH_FILES:
                if not version and copies.automatic(folder):  # emptied, not new
                    raise DamagedError(f"The profile in {folder} cannot be opened: it is damaged.")
                private.settle(folder)
                if not (folder / unsaved.FILE).exists():
                    unsaved.write(folder, _draft_in(connection) if version else Unsaved())
            upgrade(connection, add_starter_phrases)
        except Exception:
            connection.close()
            raise
        self.entries, self.imports, self.documents = Entries(self), Imports(self), Documents(self)
        self.partners, self.history, self.recordings = Partners(self), History(self), Recordings(self)
        self.texts, self.diary = Texts(self), Diary(self)
        self.utterances, self.personal_models = Utterances(self), PersonalModels(self)
        self.recordings.renew_keys()
        self.damaged_settings: set[str] = set()
        """The sections that `settings` could not read as they were last saved."""
        self.unsaved_in = folder
        """Where the unfinished message is kept. A stand-in may have such a folder too."""
        self._unsaved = self._unsaved_on_disk = Unsaved()
        self._last_spoken_at = 0.0

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open the profile in `folder`, or make one."""
        with failing_as(f"The profile in {folder} cannot be opened"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / DATABASE).exists():
                (folder / DATABASE).touch(mode=0o600)  # SQLite gives its journal the same mode
            return cls(connect(folder / DATABASE), folder)

    @classmethod
    def temporary(cls) -> Self:
        """A new profile in memory."""
        return cls(connect(None))

    @classmethod
    def snapshot(cls, folder: Path) -> Self:
        """The profile in `folder`, only to read."""
        require_profile(folder)
        with failing_as(f"The profile in {folder} cannot be read"):
            with closing(connect_to_read(folder / DATABASE)) as disk:
                if version_of(disk) < len(STEPS):
                    return cls.copy_of(folder / DATABASE, folder)
            profile = cls(connect_to_read(folder / DATABASE))
        profile.home, profile._unsaved = folder, unsaved.read(folder)
        return profile

    @classmethod
    def copy_of(cls, file: Path, home: Path) -> Self:
        """A copy in memory, without the audio, of one of the databases in the folder `home`."""
        with failing_as(f"The profile in {home} cannot be read"), closing(connect_to_read(file)) as disk:
            version, copy = version_of(disk), connect(None)
            upgrade(copy, to=version)
            copy.execute("PRAGMA foreign_keys = OFF")
            attach(copy, file)
            with copy:
                for table in copies.tables(copy):
                    if table == "recordings":
                        copy.execute("INSERT INTO main.recordings SELECT key, text, x'' FROM source.recordings")
                    else:
                        copies.copy_rows(copy, table)
            copy.execute("DETACH source")
            copy.execute("PRAGMA foreign_keys = ON")
            kept = unsaved.read(home) if (home / unsaved.FILE).exists() or not version else _draft_in(copy)
            profile = cls(copy)
        profile.home, profile.source, profile._unsaved = home, file, kept
        return profile

    def close(self) -> None:
        """The last to close leaves the database as one plain file, which can be read from any disk."""
        with suppress(ProfileError, sqlite3.Error):
            self.retry()
        if self.folder:
            with suppress(sqlite3.Error):
                self.connection.execute("PRAGMA busy_timeout = 0")
                self.connection.execute("PRAGMA journal_mode = DELETE")
        self.connection.close()

    def settings(self) -> Settings:
        """A section that is not valid falls back to its last good copy, and then to the defaults."""
        sections: dict[str, Any] = {}
        self.damaged_settings = set()
        for name, *versions in self.run("SELECT section, json, last_good FROM settings"):
            for copy in versions if name in SECTIONS else ():
                with suppress(DecodeError):
                    sections[name] = json.decode(copy, type=SECTIONS[name], strict=False)
                    break
                self.damaged_settings.add(name)
        return Settings(**sections)

    def save_settings(self, settings: Settings) -> None:
        """Only what the user has ever changed is kept, so that a later version's better defaults reach them."""
        changes = settings.changes_from(Settings())
        with self.transaction() as database:
            sql = "SELECT section, key FROM settings, json_each(iif(json_valid(last_good), last_good, NULL))"
            earlier = set(database.execute(sql))
            for name, section in to_builtins(settings).items():
                chosen = {key: section[key] for key in section if key in changes[name] or (name, key) in earlier}
                database.execute("REPLACE INTO settings VALUES (?1, ?2, ?2)", (name, json.encode(chosen).decode()))

    def draft(self) -> tuple[str, str]:
        """The unfinished message: the text before the cursor, and after it."""
        kept = self.unfinished()
        return kept.before_cursor, kept.after_cursor

    def unfinished(self) -> Unsaved:
        return unsaved.read(self.folder) if self.folder else self._unsaved

    def save_draft(self, before: str, after: str, remark: str = "") -> None:
        """It never waits for the disk."""
        self._unsaved = structs.replace(self._unsaved, before_cursor=before, after_cursor=after, remark=remark)
        self._write_unsaved(always=True)

    def keep_message(self, lesson: Lesson, partner_uid: str = "") -> None:
        """As `keep`. While it waits, it is also in the file of what is unsaved."""
        self._last_spoken_at = max(time.time(), self._last_spoken_at + 1e-6)
        self._queue(Spoken(lesson.text, lesson.topic, partner_uid, self._last_spoken_at))
        self.retry()

    def resume(self) -> None:
        """Take over what an earlier run left unsaved."""
        if self.unsaved_in:
            self._unsaved_on_disk = unsaved.read(self.unsaved_in)
            self._unsaved = structs.replace(self.unfinished(), messages=())
            for message in self._unsaved_on_disk.messages:
                self._queue(message)

    @property
    def is_behind(self) -> bool:
        return super().is_behind or bool(self.unsaved_in and self._unsaved != self._unsaved_on_disk)

    def retry(self) -> None:
        try:
            super().retry()
        finally:
            self._write_unsaved()

    def is_private(self) -> bool:
        return bool(self.home and private.is_on(self.home))

    def set_private(self, on: bool) -> None:
        """A stand-in turns it on for the profile on disk too, but never off."""
        if not self.home or not (on or self.folder):
            return
        with failing_as("Private cannot be saved"):
            private.turn(self.home, on=on)
            self.in_background(partial(flush_folder, self.home))
            if on and (kept := unsaved.read(self.home)) != Unsaved(messages=kept.messages):
                try:
                    unsaved.write(self.home, Unsaved(messages=kept.messages))
                except OSError:
                    (self.home / unsaved.FILE).unlink()

    def _queue(self, message: Spoken) -> None:
        self._unsaved = structs.replace(self._unsaved, messages=(*self._unsaved.messages, message))
        self._waiting.append(partial(self._insert, message))

    def _insert(self, message: Spoken) -> None:
        with self.transaction() as database:
            message.insert(database)
        if self.folder or not self.unsaved_in:  # a stand-in's messages wait for the profile on disk
            left = tuple(other for other in self._unsaved.messages if other != message)
            self._unsaved = structs.replace(self._unsaved, messages=left)

    def _write_unsaved(self, *, always: bool = False) -> None:
        if self.unsaved_in and (always or self._unsaved != self._unsaved_on_disk):
            with failing_as("The message cannot be saved"):
                unsaved.write(self.unsaved_in, self._unsaved)
            self._unsaved_on_disk = self._unsaved

    def lessons(self, company: PartnerAndTopic | None = None) -> list[Lesson]:
        """All that the predictors may learn from in this company, which is by default the one last chosen.

        What was said to another partner is left out: a model that had learned it would rebuild it from its initials.
        """
        partner = (company or self.partners.company()).partner
        return self.documents.lessons(partner) + self.history.lessons(partner)

    def lessons_version(self, company: PartnerAndTopic) -> object:
        """Changes when `lessons` does, other than by a new message, and costs much less to read."""
        audience = {partner.id for partner in self.partners.all() if partner.shared or partner.id == company.partner}
        return self.state(ERASURE), self.documents.all(), audience

    def background(self, company: PartnerAndTopic | None = None) -> Background:
        """What goes with each request in this company."""
        company, partners = company or self.partners.company(), self.partners.all()
        notes = [company.topic]
        for partner in partners:
            if partner.id == company.partner:
                relationship = partner.relationship.lower().removeprefix("my ")
                notes += [f"{partner.name} is my {relationship}." if relationship else partner.name, partner.notes]
        past = self.history.latest(company.partner, PAST_MESSAGES)
        kept = [*self.entries.own("phrase", SAVED_PHRASES), *self.documents.said_before(company.partner)]
        return Background(
            vocabulary=(*self.entries.own("word"), *(partner.name for partner in partners)),
            # Sorted, so that saying a known sentence again leaves the predictors nothing to index.
            phrases=tuple(dict.fromkeys([*kept, *sorted(said.text for said in past)])),
            notes=tuple(filter(None, notes)),
            hidden=frozenset(self.column("SELECT digest FROM hidden")),
            past=tuple(past),
            chosen=frozenset(self.entries.not_imported("word")),
        )


def _draft_in(database: sqlite3.Connection) -> Unsaved:
    """Where format 2 kept it."""
    return Unsaved(*database.execute("SELECT before_cursor, after_cursor FROM draft").fetchone() or ())


def require_profile(folder: Path) -> None:
    if not (folder / DATABASE).is_file():
        raise ProfileError(f"There is no Sayso profile in {folder}.")


def places_of(database: Database, word: str) -> str:
    """Where the word is, as in "1 saved word, 14 past messages". Empty if it is nowhere."""
    define_word(database.connection, word)
    counts = {place: database.column(f"SELECT count(*) FROM {rows}")[0] for place, rows in PLACES_OF_A_WORD.items()}
    return ", ".join(
        f"{count:,} {tr(place if count == 1 else f'{place}s')}" for place, count in counts.items() if count
    )


def forget_word(database: Database, word: str) -> None:
    """Entries with the word are removed. Messages, documents, long texts and notes keep the rest of their text.

    It is not offered again, even if Sayso came with it, until the user says or saves it.
    """
    database.erase({"word": [word]})


def read_knowledge(folder: Path) -> tuple[PredictorOptions, Background, list[Lesson]]:
    """What a profile tells the predictors. Nothing in the folder is changed."""
    with closing(Profile.snapshot(folder)) as profile:
        return profile.settings().prediction.options(), profile.background(), profile.lessons()
