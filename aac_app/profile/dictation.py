"""What dictation learns from, and the personal models that it has made."""

import json
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies, erasing, speech_files
from aac_app.profile.storage.audio import flac_seconds
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.files import failing_as

Source = Literal["read", "file", "said", "banked"]
"""One of Sayso's sentences read aloud, a file with its text, a confirmed dictation, or a phrase in the voice bank."""
Role = Literal["personal", "seed", "unfinished"]
"""Trained here and kept, brought from a clinic, or saved part of the way through training."""

KEPT_DICTATIONS = 300
"""Speech changes, so recent recordings help and more old ones do not."""
KEPT_MODELS: dict[Role, int] = {"personal": 5, "seed": 1, "unfinished": 1}
WEIGHTS_SUFFIX = ".model"


class Utterance(NamedTuple):
    sound: str
    """The name of its FLAC file, which is the same in every copy of the profile."""
    text: str
    source: Source
    heard: str | None
    """What Sayso made of it before learning from it, if that is known."""
    recorded_at: float
    seconds: float


class PersonalModel(NamedTuple):
    weights: str
    """The name of its file."""
    role: Role
    made_at: float
    learned: frozenset[str]
    """The sounds that it, or a model that it started from, was trained on."""
    figures: dict[str, Any]
    """On held-out recordings: the share of words understood `before` it and `after`, and how many were `held_out`."""
    passed_over: bool
    """The user went back to an earlier one."""


class Utterances:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Utterance]:
        """Oldest first."""
        sql = "SELECT sound, text, source, heard, recorded_at, seconds FROM utterances ORDER BY id"
        return list(map(Utterance._make, self._database.run(sql)))

    def with_banked(self) -> list[Utterance]:
        """All that can be learned from, oldest first."""
        sql = "SELECT sound, text, 'banked', NULL, coalesce(recorded_at, 0), seconds FROM takes WHERE sound != ''"
        found = {each.sound: each for each in (*map(Utterance._make, self._database.run(sql)), *self.all())}
        return sorted(found.values(), key=lambda each: each.recorded_at)

    def flac(self, utterance: Utterance) -> bytes | None:
        return speech_files.read(self._database, utterance.sound)

    def add(self, text: str, flac: bytes, source: Source, heard: str | None = None, partner: int | None = None) -> str:
        """Returns the sound's name. A recording that is here already takes the new text. Private refuses it."""
        sql = (
            "INSERT INTO utterances (sound, text, source, heard, partner, recorded_at, seconds) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (sound) DO UPDATE SET text = excluded.text"
        )
        with speech_files.adding(self._database, flac, ".flac") as (database, sound):
            database.execute(sql, (sound, text, source, heard, partner, time.time(), flac_seconds(flac)))
        sql = "SELECT sound FROM utterances WHERE source = 'said' ORDER BY id DESC LIMIT -1 OFFSET ?"
        _outdate(self._database, self._database.column(sql, KEPT_DICTATIONS))
        return sound

    def remove(self, utterances: Iterable[Utterance]) -> None:
        """With the models that learned from them."""
        self._database.erase({"utterance": [each.sound for each in utterances]})

    def erase_all(self) -> None:
        """With every model. Banked recordings stay."""
        self._database.erase({"dictation": []})


class PersonalModels:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, role: Role | None = None) -> list[PersonalModel]:
        """Oldest first."""
        columns = "weights, role, made_at, learned, figures, passed_over"
        rows = self._database.run(
            f"SELECT {columns} FROM personal_models WHERE role = coalesce(?, role) ORDER BY id", role
        )
        return [
            PersonalModel(weights, role, made_at, frozenset(json.loads(learned)), json.loads(figures), bool(passed))
            for weights, role, made_at, learned, figures, passed in rows
        ]

    def finished(self) -> list[PersonalModel]:
        """Those that can be used, oldest first."""
        return [model for model in self.all() if model.role != "unfinished"]

    def latest(self, role: Role) -> PersonalModel | None:
        return next(reversed(self.all(role)), None)

    def in_use(self) -> PersonalModel | None:
        """The newest that was not passed over. None stands for the general model."""
        return next((model for model in reversed(self.finished()) if not model.passed_over), None)

    def weights_in_use(self) -> bytes | None:
        model = self.in_use()
        return self.read(model) if model else None

    def read(self, model: PersonalModel) -> bytes | None:
        return speech_files.read(self._database, model.weights)

    def add(
        self,
        weights: bytes,
        role: Role = "personal",
        learned: Iterable[str] = (),
        figures: Mapping[str, Any] | None = None,
    ) -> PersonalModel:
        """A finished model goes into use, and ends an unfinished one. Private refuses it."""
        sounds = json.dumps(sorted(learned))
        with speech_files.adding(self._database, weights, WEIGHTS_SUFFIX) as (database, name):
            erased = "SELECT value FROM json_each(?) EXCEPT SELECT name FROM audio_files"
            if database.execute(erased, (sounds,)).fetchone():
                raise ProfileError("A recording was erased while Sayso learned from it, so the result was not kept.")
            sql = "REPLACE INTO personal_models (weights, role, made_at, learned, figures) VALUES (?, ?, ?, ?, ?)"
            database.execute(sql, (name, role, time.time(), sounds, json.dumps(dict(figures or {}))))
        if role != "unfinished":
            self.drop_unfinished()
        _outdate(self._database, [old.weights for old in self.all(role)[: -KEPT_MODELS[role]]])
        return self.all(role)[-1]

    def use(self, model: PersonalModel | None) -> None:
        chosen = "(SELECT coalesce(max(id), 0) FROM personal_models WHERE weights = ?)"
        self._database.run(f"UPDATE personal_models SET passed_over = id > {chosen}", model and model.weights)

    def drop_unfinished(self) -> None:
        _outdate(self._database, [model.weights for model in self.all("unfinished")])


def _outdate(database: Database, files: list[str]) -> None:
    """What cannot be taken out of the copies now goes with the next automatic backup."""
    if files and database.folder:
        with database.transaction() as connection:
            erasing.begin(connection, "outdated", files)
        with suppress(ProfileError), failing_as("It cannot be removed"), copies.locked(database.folder):
            erasing.finish(database.folder, database.connection)
