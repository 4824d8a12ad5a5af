"""What each kind of study takes from a row: named groups of numbers."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aac_app.audio.sound import AudioError, Sound
from aac_app.profile.formats.manifests import Listed
from aac_app.speech.measures import quality
from aac_app.speech.measures.alignment import Alignment
from aac_app.speech.measures.clarity import clarity_features
from aac_app.speech.measures.letters import LetterModel
from aac_app.speech.measures.measurer import Measurer, signal_of
from aac_app.speech.measures.pitch import pitch_track
from aac_app.speech.measures.signal import FRAMES_PER_SECOND, PAUSE_FRAMES, Floats
from aac_app.speech.study import KindName, acoustics, movement
from aac_app.speech.study.text_encoder import TextEncoder
from assets.downloads.model import OnProgress

Features = dict[str, Floats]
PAUSE_MARKS = {",": 0.05, ".": 0.5, "...": 2.0}
"""Each with its shortest pause, in seconds, after Yuan et al. (2020)."""
FEWEST_VOICED_FRAMES = 30


class Extractor:
    """Loads each model when a kind first needs it."""

    def __init__(self, read_sound: Callable[[Path], Sound], on_progress: OnProgress | None = None) -> None:
        self._read_sound, self._on_progress, self._measurer = read_sound, on_progress, Measurer(on_progress)

    @cached_property
    def _letters(self) -> LetterModel:
        return LetterModel(self._on_progress)

    @cached_property
    def _encoder(self) -> TextEncoder:
        return TextEncoder(self._on_progress)

    def intelligibility(self, row: Listed) -> Features:
        sound = self._sound(row)
        alignment = self._measurer.align(sound, row.text)
        clarity = clarity_features(alignment)
        return {
            "states": alignment.states[1::2].ravel(),
            "reading": np.array([*clarity.values(), *_timing(alignment)]),
            "error rate": np.array([clarity["error_rate"]]),
            "duration": np.array([sound.seconds]),
        }

    def voice(self, row: Listed) -> Features:
        signal = signal_of(self._sound(row))
        track = pitch_track(signal)
        if np.count_nonzero(track) < FEWEST_VOICED_FRAMES:
            raise AudioError("Too little voice was heard.")
        return {
            "tremor": acoustics.tremor(signal, track),
            "unsteadiness": acoustics.unsteadiness(signal, track),
            "states": self._letters.hear(signal.condensed()[0]).states[1],
            "duration": np.array([signal.seconds]),
        }

    def pauses(self, row: Listed) -> Features:
        sound = self._sound(row)
        alignment = self._measurer.align(sound, row.text)
        marked = marked_transcript(alignment)
        words = [part for part in marked if part not in PAUSE_MARKS]
        counts = np.array([marked.count(mark) for mark in PAUSE_MARKS])
        waited = sum(_gaps(alignment)) / FRAMES_PER_SECOND
        return {
            "marked text": self._encoder.encode(" ".join(marked)),
            "marks": np.sqrt([*counts, *counts / len(words), counts.sum() / len(words), waited, waited / len(words)]),
            "plain text": self._encoder.encode(" ".join(words)),
            "length": np.log([len(words)]),
            "duration": np.array([sound.seconds]),
        }

    def movement(self, row: Listed) -> Features:
        return movement.features(movement.read_limbs(row.path))

    def _sound(self, row: Listed) -> Sound:
        sound = self._read_sound(row.path)
        if quality.is_silent(signal_of(sound)):
            raise AudioError("The recording is silent.")
        return sound


class Kind(NamedTuple):
    extract: Callable[[Extractor, Listed], Features]
    columns: tuple[str, ...]
    """Needed beside the path."""
    groups: tuple[str, ...]
    baselines: Mapping[str, tuple[str, ...]]


_DURATION = {"duration": ("duration",)}
KINDS: Mapping[KindName, Kind] = {
    "intelligibility": Kind(
        Extractor.intelligibility, ("text",), ("states", "reading"), _DURATION | {"error rate": ("error rate",)}
    ),
    "voice": Kind(Extractor.voice, (), ("tremor", "unsteadiness", "states"), _DURATION),
    "pauses": Kind(
        Extractor.pauses,
        ("text",),
        ("marked text", "marks", "length"),
        {"without pauses": ("plain text", "length")} | _DURATION,
    ),
    "movement": Kind(
        Extractor.movement, (), ("spectrum", "magnitude", "axes"), _DURATION | {"activity": ("activity",)}
    ),
}


def marked_transcript(alignment: Alignment) -> list[str]:
    """The words without their punctuation, and a mark for each pause."""
    gaps = dict(zip(map(id, alignment.said), _gaps(alignment), strict=False))
    parts = []
    for word in alignment.words:
        seconds = gaps.get(id(word), 0) / FRAMES_PER_SECOND
        parts.append(word.token.text.lower().strip('.,;:!?…"“”()'))
        parts += [mark for mark, shortest in PAUSE_MARKS.items() if seconds >= shortest][-1:]
    return parts


def _gaps(alignment: Alignment) -> list[int]:
    return [end - start for start, end in alignment.gaps]


def _timing(alignment: Alignment) -> list[float]:
    said, count = alignment.said, len(alignment.words)
    speaking = max(1, sum(word.span[1] - word.span[0] for word in said))
    pauses = [gap for gap in _gaps(alignment) if gap >= PAUSE_FRAMES]
    return [
        np.log(speaking / max(1, sum(len(word.token.sounds[0]) for word in said))),
        np.log(speaking + sum(_gaps(alignment))),
        np.log(count),
        sum(pauses) / (speaking + sum(pauses)),
        len(pauses) / count,
        len(alignment.added) / count,
        len(said) / count,
    ]
