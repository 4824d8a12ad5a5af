"""The one way in which anything is removed: from the database, from every copy of it, and from the audio files.

An erasure is noted in the database by the same transaction that makes it there. The note stays until every other file
is clean, so `finish` completes an erasure that a kill or a full disk interrupted. Things are named by what they are or
by their uid, never by their row, which another thing may have in another copy.
"""

import json
import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import structs

from aac_app.profile.schema import DamagedError
from aac_app.profile.storage import copies, damaged, migration, unsaved
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.files import connect, empty_log, failing_as
from predictors.initials import comparable
from predictors.requests import word_digest

Erasable = Literal[
    "message", "history", "history with", "word", "entry", "take", "audio", "partner", "document", "text", "session",
    "utterance", "dictation", "outdated", "check", "scores", "diary", "everyday use", "funding notes",
]  # fmt: skip
GAP = "[…]"
"""Stands where a word was forgotten."""

# Starter phrases are not learned from, and a banked recording of the user's own voice cannot be made again: both stay.
# So does whatever was read aloud from Sayso's own sentences.
PLACES_OF_A_WORD = {
    "saved word": "entries WHERE kind = 'word' AND mentions(text)",
    "saved phrase": "entries WHERE kind != 'word' AND NOT starter AND mentions(text)",
    "past message": "messages WHERE mentions(text)",
    "document": "documents WHERE mentions(name) OR mentions(text)",
    "long text": "texts WHERE mentions(title) OR mentions(text)",
    "note": "partners WHERE mentions(notes)",
    "topic": "state WHERE name = 'topic' AND mentions(value)",
    "dictation recording": "utterances WHERE source != 'read' AND mentions(text)",
}
DROP_UNUSED_PAGES = (
    "DELETE FROM pages WHERE name NOT IN (SELECT category FROM entries WHERE kind = 'phrase' UNION "
    "SELECT coalesce(json_extract(old, '$.category'), '') FROM import_changes WHERE old NOT NULL)"
)
"""A page keeps its place while undoing an import could bring it back."""
_UNNAME_EMPTY_IMPORTS = f"UPDATE imports SET source = '{GAP}' WHERE id NOT IN (SELECT import FROM import_changes)"
"""A file's name, such as "WhatsApp Chat with Ana.txt", goes with the last thing that came from it."""
_HOUSEKEEPING = ("audio", "outdated")
"""The user did not ask for these."""
_SPEECH_FILES = (
    "SELECT sound FROM utterances UNION SELECT weights FROM personal_models "
    "UNION SELECT sound FROM diary_takes WHERE sound != ''"
)
_NAMED = "(SELECT value FROM json_each(:names))"
_PARTNERS = f"(SELECT id FROM partners WHERE uid IN {_NAMED})"
_NAMED_TAKE = f"(original || ' ' || key IN {_NAMED} OR original IN {_NAMED})"


def _unlearned(recordings: str, staying: str = "takes WHERE false") -> list[str]:
    """A model could give back what it has learned, so it goes with any of its recordings."""
    sounds = f"SELECT sound FROM {recordings} EXCEPT SELECT sound FROM {staying}"
    learned = f"SELECT 1 FROM json_each(learned) WHERE value IN ({sounds})"
    return [f"DELETE FROM personal_models WHERE EXISTS ({learned})", f"DELETE FROM {recordings}"]


def _unlearned_long_ago(which: str) -> str:
    """Only the latest dictations are kept. If any of these messages is older, a model may have learned it too.

    So may the later models, which started from that one but list only the recordings that were left.
    """
    oldest_kept = "(SELECT coalesce(min(recorded_at), 1e99) FROM utterances WHERE source = 'said')"
    learned_too_old = "SELECT 1 FROM json_each(learned) WHERE value NOT IN (SELECT name FROM audio_files)"
    is_too_old = f"SELECT 1 FROM messages WHERE {which} AND spoken_at < {oldest_kept}"
    first = f"(SELECT min(id) FROM personal_models WHERE EXISTS ({learned_too_old}))"
    return f"DELETE FROM personal_models WHERE id >= {first} AND role != 'seed' AND EXISTS ({is_too_old})"


_RULES: dict[Erasable, Sequence[str]] = {
    "message": [
        _unlearned_long_ago(f"comparable(text) IN {_NAMED}"),
        f"DELETE FROM messages WHERE comparable(text) IN {_NAMED}",
        "UPDATE documents SET text = without_lines(text) WHERE is_messages",
        *_unlearned(f"utterances WHERE source = 'said' AND comparable(text) IN {_NAMED}"),
    ],
    "history": [
        _unlearned_long_ago("true"),
        "DELETE FROM messages",
        "DELETE FROM documents WHERE is_messages",
        *_unlearned("utterances WHERE source = 'said'"),
    ],
    "history with": [
        _unlearned_long_ago(f"partner IN {_PARTNERS}"),
        f"DELETE FROM documents WHERE is_messages AND partner IN {_PARTNERS}",
        f"DELETE FROM messages WHERE partner IN {_PARTNERS}",
        *_unlearned(f"utterances WHERE partner IN {_PARTNERS}"),
    ],
    "partner": [
        _unlearned_long_ago(f"partner IN {_PARTNERS}"),
        f"DELETE FROM documents WHERE partner IN {_PARTNERS}",
        *_unlearned(f"utterances WHERE partner IN {_PARTNERS}"),
        f"DELETE FROM messages WHERE partner IN {_PARTNERS}",
        f"DELETE FROM state WHERE name = 'partner' AND CAST(value AS INTEGER) IN {_PARTNERS}",
        f"DELETE FROM partners WHERE uid IN {_NAMED}",
        _UNNAME_EMPTY_IMPORTS,
    ],
    "entry": [
        f"DELETE FROM entries WHERE identity IN {_NAMED} OR uid IN {_NAMED}",
        f"DELETE FROM import_changes WHERE json_extract(old, '$.identity') IN {_NAMED}",
        DROP_UNUSED_PAGES,
    ],
    "take": _unlearned(f"takes WHERE {_NAMED_TAKE}", staying=f"takes WHERE NOT {_NAMED_TAKE}"),
    "audio": [],
    "document": [f"DELETE FROM documents WHERE uid IN {_NAMED}", _UNNAME_EMPTY_IMPORTS],
    "text": [f"DELETE FROM texts WHERE uid IN {_NAMED}"],
    "session": [f"DELETE FROM clinic_sessions WHERE id || ' ' || started_at IN {_NAMED}"],
    "utterance": _unlearned(f"utterances WHERE sound IN {_NAMED}"),
    "dictation": ["DELETE FROM utterances", "DELETE FROM personal_models"],
    "outdated": [
        f"DELETE FROM utterances WHERE sound IN {_NAMED}",
        f"DELETE FROM personal_models WHERE weights IN {_NAMED}",
    ],
    "check": [f"DELETE FROM diary_takes WHERE uid IN {_NAMED} OR sitting IN {_NAMED}"],
    "scores": [f"DELETE FROM diary_scores WHERE day IN {_NAMED}"],
    "diary": ["DELETE FROM diary_takes", "DELETE FROM diary_scores"],
    "everyday use": ["DELETE FROM everyday_use"],
    "funding notes": ["DELETE FROM state WHERE name = 'funding report'"],
    "word": [
        _unlearned_long_ago("mentions(text)"),
        *_unlearned(PLACES_OF_A_WORD["dictation recording"]),
        "UPDATE utterances SET heard = NULL WHERE mentions(coalesce(heard, ''))",
        *(f"DELETE FROM {PLACES_OF_A_WORD[place]}" for place in ("saved word", "saved phrase", "topic")),
        "DELETE FROM imported WHERE mentions(coalesce(old_text, ''))",  # format 3's, which nothing reads any more
        "DELETE FROM import_changes WHERE (SELECT 1 FROM json_tree(old) WHERE type = 'text' AND mentions(value))",
        DROP_UNUSED_PAGES,
        "UPDATE pages SET former = (SELECT json_group_array(value) FROM json_each(former) "
        "WHERE value = 'Urgent' OR NOT mentions(value)) WHERE mentions(former)",
        f"UPDATE messages SET text = scrubbed(text, '{GAP}') WHERE mentions(text)",
        f"DELETE FROM messages WHERE rtrim(text, '.?! ') = '{GAP}'",
        "UPDATE documents SET text = scrubbed(text, char(10)) WHERE mentions(text)",
        f"UPDATE documents SET name = scrubbed(name, '{GAP}') || ' (' || id || ')' WHERE mentions(name)",
        f"UPDATE imports SET source = scrubbed(source, '{GAP}') WHERE mentions(source)",
        f"UPDATE texts SET title = scrubbed(title, '{GAP}'), text = scrubbed(text, '{GAP}') "
        "WHERE mentions(title) OR mentions(text)",
        "UPDATE partners SET notes = scrubbed(notes, '') WHERE mentions(notes)",
        f"INSERT OR IGNORE INTO hidden SELECT word_digest(value) FROM {_NAMED}",
    ],
}


def word_pattern(word: str) -> re.Pattern[str]:
    """The word in any case, with or without 's. Digits beside it do not hide it, since predictors split them off."""
    letters = "['’]".join(map(re.escape, re.split("['’]", word)))
    return re.compile(rf"(?<![^\W\d_]){letters}(?:['’]s)?(?!['’]?[^\W\d_])", re.IGNORECASE)


def define_word(database: sqlite3.Connection, word: str) -> None:
    pattern = word_pattern(word)
    database.create_function("mentions", 1, lambda text: bool(pattern.search(text)))
    database.create_function("scrubbed", 2, lambda text, gap: pattern.sub(gap, text))
    database.create_function("word_digest", 1, word_digest)


def begin(database: sqlite3.Connection, kind: Erasable, names: Iterable[str]) -> None:
    """Call it inside a transaction."""
    listed = json.dumps(list(names))
    freed = _apply(database, kind, listed)
    database.execute("INSERT INTO erasures (kind, names) VALUES (?, ?)", (kind, listed))
    _note_freed(database, freed)


@contextmanager
def adding_audio(folder: Path, database: sqlite3.Connection, new: AudioStore) -> Iterator[None]:
    """Move in the files of `new`, and open the transaction that adds their rows. Call it while `copies.locked`.

    They count as erased until that succeeds, so that a kill leaves no audio which the user cannot see and remove.
    """
    last_note = "SELECT coalesce(max(id), 0) FROM main.erasures"
    with database:
        database.execute("DELETE FROM main.erasures WHERE false")  # takes the write lock of this database alone
        (earlier,) = database.execute(last_note).fetchone()
        notes = ((json.dumps([name]),) for name in new.names())
        database.executemany("INSERT INTO main.erasures (kind, names) VALUES ('audio', ?)", notes)
        (latest,) = database.execute(last_note).fetchone()
    AudioStore(folder).absorb(new)
    with database:
        yield
        database.execute("DELETE FROM main.erasures WHERE id > ? AND id <= ?", (earlier, latest))


def resume(database: sqlite3.Connection) -> None:
    """Make the noted erasures in a database that has only just been given the notes."""
    with database:
        for kind, names in database.execute("SELECT kind, names FROM erasures ORDER BY id").fetchall():
            _note_freed(database, _apply(database, kind, names))


def finish(folder: Path, database: sqlite3.Connection) -> None:
    """Call it while `copies.locked`. If it raises, the erasures stay noted and no sound copy has been deleted."""
    while notes := database.execute("SELECT id, kind, names FROM erasures ORDER BY id").fetchall():
        _finish(folder, database, notes)  # it notes the files that only a copy had, for another round


def _finish(folder: Path, database: sqlite3.Connection, notes: Sequence[tuple[int, Erasable, str]]) -> None:
    audio, erasures = AudioStore(folder), [(kind, names) for _, kind, names in notes]
    erased_keys = {take.partition(" ")[2] for take in _names(erasures, "take")}
    unused = _unused(database, _names(erasures, "audio"))
    unreadable = []
    for file in copies.every_copy(folder):
        try:
            with failing_as(f"{file.name} cannot be changed"), closing(connect(file)) as copy:
                copies.upgrade_copy(copy, file)
                with copy, database:
                    migration.drop_renamed(copy, audio, _names(erasures, "take"))
                    for kind, names in erasures:
                        _note_freed(database, _apply(copy, kind, names).difference(unused))
                unused = _unused(copy, unused)
        except DamagedError:
            unreadable.append(file)
    if unreadable:  # nothing can be erased from them, so they must go; but not before there is a good backup
        copies.make_next_backup_whole(database)
        copies.bring_up_to_date(folder, database)
        for file in unreadable:
            if file != copies.newest_first(folder)[0]:
                copies.delete(file)
    sql = "SELECT 1 FROM takes WHERE key = ?"
    if any(kind not in _HOUSEKEEPING for kind, _ in erasures):  # the user was warned of this
        damaged.discard_all(folder, lambda key: key in erased_keys or bool(database.execute(sql, (key,)).fetchone()))
    for name in unused:
        audio.remove(name)
    with database:
        database.execute("DELETE FROM erasures WHERE id <= ?", (notes[-1][0],))
    if not empty_log(database, folder):
        raise OSError(0, "another program is reading the profile")


def _apply(database: sqlite3.Connection, kind: Erasable, names: str) -> set[str]:
    """Returns the files of dictation and the diary that this database no longer uses."""
    if not _RULES[kind]:
        return set()
    earlier = set(database.execute(_SPEECH_FILES))
    database.create_function("comparable", 1, comparable)
    if kind == "word":
        define_word(database, *json.loads(names))
    elif kind == "message":
        database.create_function("without_lines", 1, partial(_without_lines, set(json.loads(names))))
    elif kind == "take":
        for name, _, key in (take.partition(" ") for take in json.loads(names)):
            migration.drop(database, key, name)
    for statement in _RULES[kind]:
        database.execute(statement, {"names": names})
    return {name for (name,) in earlier.difference(database.execute(_SPEECH_FILES))}


def _without_lines(unwanted: set[str], text: str) -> str:
    return "\n".join(line for line in text.split("\n") if comparable(line) not in unwanted)


def _note_freed(database: sqlite3.Connection, files: set[str]) -> None:
    if files:
        database.execute("INSERT INTO erasures (kind, names) VALUES ('audio', ?)", (json.dumps(sorted(files)),))


def _names(erasures: Sequence[tuple[Erasable, str]], wanted: Erasable) -> list[str]:
    return [name for kind, names in erasures if kind == wanted for name in json.loads(names)]


def _unused(database: sqlite3.Connection, files: Iterable[str]) -> list[str]:
    return [
        name for name in files if not database.execute("SELECT 1 FROM audio_files WHERE name = ?", (name,)).fetchone()
    ]


def clean_draft(folder: Path, words: Iterable[str], messages: Collection[str]) -> None:
    """Call it as the erasure is made. By the time of `finish`, the user may be typing the same thing anew."""
    saved = unsaved.read(folder)
    before, after, remark = saved.before_cursor, saved.after_cursor, saved.remark
    for pattern in map(word_pattern, words):
        before, after, remark = (pattern.sub("", text) for text in (before, after, remark))
    if comparable(remark) in messages:
        remark = ""
    if comparable(before + after) in messages:
        before = after = ""
    if (cleaned := structs.replace(saved, before_cursor=before, after_cursor=after, remark=remark)) != saved:
        unsaved.write(folder, cleaned)
