"""The one way in: a recording and its task, to a `Measurement`."""

from functools import cached_property

from msgspec.structs import replace

from aac_app.audio.sound import AudioError, Sound
from aac_app.audio.turns import RATE
from aac_app.speech.measures import phonation, quality
from aac_app.speech.measures.alignment import Aligner, Alignment
from aac_app.speech.measures.letters import LetterModel
from aac_app.speech.measures.reading import measure_reading
from aac_app.speech.measures.results import LONGEST_SECONDS, READINGS, Measurement, Task, Word
from aac_app.speech.measures.script import checked_tokens
from aac_app.speech.measures.signal import Signal
from assets.downloads.model import OnProgress


class Measurer:
    def __init__(self, on_progress: OnProgress | None = None) -> None:
        """`on_progress` follows the download of wav2vec2, which is loaded at the first reading."""
        self._on_progress = on_progress

    @cached_property
    def _aligner(self) -> Aligner:
        return Aligner(LetterModel(self._on_progress))

    def load(self) -> None:
        """Now, rather than at the first reading."""
        _ = self._aligner

    def align(self, sound: Sound, text: str) -> Alignment:
        return self._aligner.align(signal_of(sound), checked_tokens(text))

    def measure(
        self, task: Task, sound: Sound, text: str = "", *, usual_pitch: float | None = None, confirmed: bool = False
    ) -> Measurement:
        """A bad recording gives problems, not errors. If `confirmed`, a listener vouches for text and speaker."""
        is_reading = task in READINGS
        signal, tokens = signal_of(sound), checked_tokens(text) if is_reading else []
        if quality.is_silent(signal):
            unsaid = tuple(Word(token.text, 0, 0, "skipped", understood=False) for token in tokens)
            return Measurement(task, signal.seconds, problems=(quality.SILENT,), words=unsaid)
        if is_reading:
            result = measure_reading(
                task, signal, self._aligner.align(signal, tokens, confirmed), usual_pitch, confirmed
            )
        else:
            result = phonation.measure_vowel(signal) if task == "vowel" else phonation.measure_syllables(signal)
        if quality.is_clipped(sound, signal):
            return replace(result, figures={}, problems=(quality.CLIPPING,))
        return replace(result, figures={name: round(float(value), 3) for name, value in result.figures.items()})


def signal_of(sound: Sound) -> Signal:
    if sound.seconds > LONGEST_SECONDS:
        raise AudioError(f"The recording is longer than {LONGEST_SECONDS // 60} minutes. Split it into parts.")
    return Signal(sound.samples(RATE))
