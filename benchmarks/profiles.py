"""Made-up profiles to time: a new one, and one ten times the size that we expect after a year."""

import random
from contextlib import closing
from pathlib import Path

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.clinic import Condition
from aac_app.clinic.phrases import read_phrases
from aac_app.profile import owner
from aac_app.profile.entries import Entry
from aac_app.profile.importing.items import Item
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from aac_app.speech.own import learning
from assets import ASSETS
from tests.support.clinic import Client
from tests.support.diary import add_check
from tests.support.speech import speech
from tests.support.typist import HeldBackPredictions

WORDS, PHRASES, MESSAGES, SESSIONS = 10_000, 5_000, 100_000, 100
SPEECH_CHECKS, SENTENCES_READ, TIMES_READ = 520, 25, 20
TURNS_IN_A_CONVERSATION = 20
SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]


def sentences() -> list[str]:
    lines = (ASSETS / "corpora" / "care_sentences.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if 4 <= len(line.split()) <= 10 and not line.startswith("#")]


def names(count: int, seed: int) -> list[str]:
    rng, made = random.Random(seed), {}
    while len(made) < count:
        made["".join(rng.choices(SYLLABLES, k=3)).capitalize()] = None
    return list(made)


def make(folder: Path, model: str, *, large: bool) -> None:
    with closing(Profile.open(folder)) as profile:
        # The click would be taken for the start of speech.
        profile.save_settings(Settings().changed(prediction={"model": model}, voice={"click_volume": 0}))
        owner.set_identity(profile, owner.Identity("Tom"))
        if large:
            _fill(profile)
            _fill_with_speech(profile)
    _hold_sessions(folder, SESSIONS if large else 1)


def _fill(profile: Profile) -> None:
    """Every message may be offered again, which is the costliest case."""
    rng, pool, people = random.Random(0), [line.split() for line in sentences()], names(WORDS, 0)

    def spliced() -> str:
        head, tail = rng.sample(pool, 2)
        return " ".join([*head[: len(head) // 2], *rng.choices(people, k=rng.random() < 0.2), *tail[len(tail) // 2 :]])

    phrases = [Entry("phrase", spliced(), f"Page {number % 100}") for number in range(PHRASES)]
    profile.imports.apply(map(Item.of, [*(Entry("word", name) for name in people), *phrases]), "benchmark")
    rows = [(str(number // TURNS_IN_A_CONVERSATION), spliced()) for number in range(MESSAGES)]
    with profile.transaction() as database:
        database.executemany("INSERT INTO messages (conversation, text) VALUES (?, ?)", rows)


def _fill_with_speech(profile: Profile) -> None:
    """Weekly checks, and dictation's recordings in Piper's voice. They are not learned, which is timed elsewhere."""
    for week in range(SPEECH_CHECKS):
        add_check(profile, 7 * week + 1, 120 + week / 20)
    readings = {text: speech(text).samples(RATE) for text in sentences()[:SENTENCES_READ]}
    for number in range(TIMES_READ):
        for text, samples in readings.items():
            quieter = Sound.from_samples(samples * (1 - number / 100), RATE)  # equal sounds would be kept once
            profile.utterances.add(text, quieter.encode(), "read")
    profile.set_state(learning.STOPPED, "yes")


def _hold_sessions(folder: Path, count: int) -> None:
    """One clinic session of five phrases in each condition, and copies of it a week apart."""
    with closing(Client(folder, HeldBackPredictions())) as client:
        client.is_asked(list(Condition), read_phrases("everyday"), trials=5)
        client.select("session:yes")
        for step in client.session.plan.steps:
            for way_on in "session:ready", "session:start":
                if client.composer.screen.target(way_on):
                    client.select(way_on)
            client.type(key for key in step.phrase.text.lower() if key.isalpha() or key == " ")
            client.select("speak")
        first = client.session.id
        with client.clinician.transaction() as database:
            for weeks in range(1, count):
                copy = database.execute(
                    "INSERT INTO clinic_sessions SELECT NULL, started_at + ?, state, plan, next_step, settings, "
                    "ratings FROM clinic_sessions WHERE id = ?",
                    (weeks * 7 * 86_400, first),
                ).lastrowid
                database.execute(
                    "INSERT INTO clinic_trials SELECT ?, step, copied, message, counts, ran_with FROM clinic_trials "
                    "WHERE session = ?",
                    (copy, first),
                )
