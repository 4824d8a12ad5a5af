"""One round of learning, or many at once: train on what is new, and keep the result only if it understands more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Levenshtein

from aac_app.audio.sound import AudioError
from aac_app.settings import SpokenLanguage, WhisperSize
from aac_app.speech.adapter import Adapter
from aac_app.speech.dictating import Dictation, speech_in
from aac_app.speech.phones import spoken_words
from aac_app.speech.training.clips import Clip, Split, split
from aac_app.speech.whisper import DICTATION_SIZE, background_threads
from assets.libraries import loading_native_library
from assets.translation import later
from predictors.requests import DictateRequest

if TYPE_CHECKING:
    from aac_app.speech.training.trainer import Plan

TOO_FEW = later("Sayso needs at least two recordings of speech: one to learn from, and one to check itself on.")
_TRAINING_SHARE = 0.9  # of the progress


@dataclass(frozen=True)
class Outcome:
    model: bytes | None
    """None if there was nothing new to learn, or the new model was no better."""
    before: float
    after: float
    """The share of the held-out words that the old model understands, and the new one."""
    held_out: int
    new: int = 0
    """How many recordings were trained on for the first time."""


def teach(
    clips: Sequence[Clip],
    current: bytes | None = None,
    size: WhisperSize = DICTATION_SIZE,
    language: SpokenLanguage = "en",
    resume: bytes | None = None,
    on_progress: Callable[[float], None] = lambda share: None,
    on_checkpoint: Callable[[bytes], None] | None = None,
    stop: Callable[[], bool] = lambda: False,
    plan: "Plan | None" = None,
) -> Outcome | None:
    """None if it was stopped. `clips` are oldest first, and `current` is the personal model or seed in use."""
    start = Adapter.from_bytes(current) if current else None
    size, parts = start.size if start else size, split(list(filter(can_teach, clips)), start)
    if not (parts.held_out and (parts.new or parts.learned)):
        if not parts.learned:
            raise AudioError(TOO_FEW)
        return Outcome(None, 0.0, 0.0, 0)
    model = None
    if parts.new:
        with loading_native_library():
            from aac_app.speech.training.trainer import Controls, Plan, Trainer
        controls = Controls(resume, lambda share: on_progress(_TRAINING_SHARE * share), on_checkpoint, stop)
        if not (trained := Trainer(size, language).train(parts.new, start, plan or Plan(), parts.learned, controls)):
            return None
        model = _with_its_recordings(trained, start, parts).to_bytes()
    dictation, shares = Dictation(size, language, current, threads=background_threads()), []
    for each in [current, model] if model else [current]:
        if stop():
            return None
        dictation.use(each)
        shares.append(understood(dictation, parts.held_out, language))
    on_progress(1.0)
    before, after = shares[0], shares[-1]
    return Outcome(model if after > before else None, before, after, len(parts.held_out), len(parts.new))


def make_seed(
    clips: Sequence[Clip], size: WhisperSize, language: SpokenLanguage, on_progress: Callable[[float], None]
) -> Outcome:
    """From several speakers, mixed so that the held-out are not all one's. The seed does not name its recordings."""
    outcome = teach(sorted(clips, key=lambda clip: clip.digest), None, size, language, on_progress=on_progress)
    assert outcome
    if not outcome.model:
        return outcome
    return replace(outcome, model=replace(Adapter.from_bytes(outcome.model), learned=(), held_out=()).to_bytes())


def can_teach(clip: Clip) -> bool:
    """Not without words, nor if it is over Whisper's 30 s: which words are in which stretch is not known."""
    try:
        return any(map(str.isalnum, clip.text)) and len(speech_in(clip.sound)) == 1
    except AudioError:
        return False


def understood(dictation: Dictation, clips: Sequence[Clip], language: SpokenLanguage) -> float:
    """One less the word error rate, with each option counted by its chance. That is steadier than the first alone."""
    errors = words = 0.0
    for clip in clips:
        said = _words(clip.text, language)
        words += len(said)
        try:
            heard = dictation.hear(clip.sound, DictateRequest()).heard
        except AudioError:
            errors += len(said)
            continue
        wrong = [min(len(said), Levenshtein.distance(said, _words(each.text, language))) for each in heard]
        errors += np.average(wrong, weights=np.exp([each.score - heard[0].score for each in heard]))
    return float(1 - errors / max(1, words))


def _words(text: str, language: SpokenLanguage) -> list[str]:
    return spoken_words(text, "es" if language == "es" else "en")


def _with_its_recordings(trained: Adapter, start: Adapter | None, parts: Split) -> Adapter:
    learned = (*(start.learned if start else ()), *(clip.digest for clip in parts.new))
    return replace(trained, learned=learned, held_out=tuple(clip.digest for clip in parts.held_out))
