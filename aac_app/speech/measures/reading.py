"""The figures of a text that was read aloud."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from aac_app.speech.measures import norms, quality
from aac_app.speech.measures.alignment import Alignment, Placed
from aac_app.speech.measures.clarity import STOP_DOUBT, clarity_features, is_understood, stop_doubt
from aac_app.speech.measures.matching import is_unlike
from aac_app.speech.measures.pitch import pitch_track
from aac_app.speech.measures.results import Figure, Measurement, Problem, ProblemKind, Task, Word
from aac_app.speech.measures.signal import FRAMES_PER_SECOND, PAUSE_FRAMES, Signal, Span
from aac_app.speech.measures.slips import Slip, find_slips, reader_pitch
from assets.translation import later

ABOVE_ROOM_DB = 20
CLEAR_LETTER_ERRORS = 0.35
FEWEST_KEPT = 0.5
MOST_PAUSE_FILLED = 1 / 3

OTHER_TEXT = Problem(
    "other_task",
    later(
        "Too little of the text was recognised. Read it again. If it was read as shown, a clinician can confirm that."
    ),
)


def measure_reading(
    task: Task, signal: Signal, alignment: Alignment, usual_pitch: float | None, confirmed: bool
) -> Measurement:
    track = pitch_track(signal)
    slips = find_slips(alignment, track, confirmed)
    faults = {id(word): slip.kind for slip in slips for word in slip.words}
    kept = [word for word in alignment.words if id(word) not in faults]
    gaps = _own_gaps(alignment.gaps, slips)
    pauses = [(start, end) for start, end in gaps if end - start >= PAUSE_FRAMES]
    pitch = reader_pitch(alignment, track)
    spoiled = _spoiled(signal, alignment, slips, len(kept), confirmed)
    if not spoiled and not confirmed and quality.is_other_voice(pitch, usual_pitch):
        spoiled = quality.OTHER_SPEAKER

    before_pauses = {start for start, _ in pauses} | {word.span[1] for word in alignment.said[-1:]}
    words = [_word(word, faults.get(id(word)), word.span[1] in before_pauses) for word in alignment.words]
    figures: dict[Figure, float] = {}
    if not spoiled:
        timed = [word for word in alignment.words if faults.get(id(word)) in (None, "misread")]
        figures = _timing(timed, gaps, pauses) | _clarity([word for word in words if not word.fault])
        figures["intelligibility"] = norms.intelligibility(replace(alignment, words=kept))
        figures |= {"pitch_hz": pitch} if pitch else {}
    return Measurement(
        task,
        signal.seconds,
        figures,
        (spoiled,) if spoiled else tuple(Problem(slip.kind, slip.message, _seconds(slip.span)) for slip in slips),
        tuple(words),
        tuple(map(_seconds, pauses)),
        " ".join(word.text for word in alignment.heard),
    )


def _spoiled(signal: Signal, alignment: Alignment, slips: list[Slip], kept: int, confirmed: bool) -> Problem | None:
    speaking = np.zeros(len(signal), bool)
    for start, end in [*(word.span for word in alignment.said), *alignment.added]:
        speaking[start:end] = True
    if signal.peak - signal.floor < ABOVE_ROOM_DB:
        return quality.NOISE
    if not kept or (not confirmed and _is_other_text(alignment, kept)):
        return OTHER_TEXT
    if not confirmed and _is_talked_over(alignment, slips, len(signal)):
        return quality.OTHER_VOICE
    margin = quality.above_room(signal, speaking)
    return quality.NOISE if margin is not None and margin < ABOVE_ROOM_DB else None


def _is_other_text(alignment: Alignment, kept: int) -> bool:
    if kept < FEWEST_KEPT * len(alignment.words):
        return True
    if not is_unlike(alignment.heard, [word.token for word in alignment.words]):
        return False
    # Talk before or after it also makes the whole unlike the text, but leaves the words themselves clear.
    return clarity_features(replace(alignment, words=alignment.said))["letter_errors"] > CLEAR_LETTER_ERRORS


def _is_talked_over(alignment: Alignment, slips: list[Slip], frames: int) -> bool:
    """A voice that runs up to the reader's words is probably under them too.

    One at the reader's own pitch cannot be told from a stumble, unless it fills one pause after another.
    """
    edges = np.array([edge for word in alignment.said for edge in word.span])
    added = [slip for slip in slips if not slip.words]
    adjoining = [slip for slip in added if any(abs(edges - edge).min() < PAUSE_FRAMES for edge in slip.span)]
    if any(slip.kind == "other_voice" for slip in adjoining):
        return True
    wordless = frames - _length([word.span for word in alignment.said])
    return len(adjoining) > 1 and _length([slip.span for slip in adjoining]) > MOST_PAUSE_FILLED * wordless


def _length(spans: list[Span]) -> int:
    return sum(end - start for start, end in spans)


def _own_gaps(gaps: list[Span], slips: list[Slip]) -> list[Span]:
    """Between words, except around an interruption."""
    spans = sorted(slip.span for slip in slips if slip.interrupts)
    starts = [start for start, _ in spans]
    touching = [bisect_left(starts, end + 1) - 1 for _, end in gaps]
    return [gap for gap, at in zip(gaps, touching, strict=True) if at < 0 or spans[at][1] < gap[0]]


def _timing(kept: list[Placed], gaps: list[Span], pauses: list[Span]) -> dict[Figure, float]:
    def seconds(spans: list[Span]) -> float:
        return _length(spans) / FRAMES_PER_SECOND

    whole = max(seconds([word.span for word in kept]) + seconds(gaps), 0.01)
    speaking = max(whole - seconds(pauses), 0.01)
    return {
        "words_per_minute": 60 * len(kept) / whole,
        "articulation_rate": sum(word.token.syllables for word in kept) / speaking,
        "pause_count": len(pauses),
        "pause_percent": 100 * seconds(pauses) / whole,
    }


def _clarity(words: list[Word]) -> dict[Figure, float]:
    figures: dict[Figure, float] = {"understood_percent": 100 * sum(word.understood for word in words) / len(words)}
    if stops := [word.dropped for word in words if word.dropped is not None]:
        figures["dropped_percent"] = 100 * sum(stops) / len(stops)
    return figures


def _word(word: Placed, fault: ProblemKind | None, before_pause: bool) -> Word:
    start, end = _seconds(word.span)
    if fault:
        return Word(word.token.text, start, end, fault, understood=False)
    percentile = round(norms.length_percentile(word.token, end - start, before_pause), 1)
    dropped = stop_doubt(word) > STOP_DOUBT if word.token.ends_in_stop else None
    return Word(word.token.text, start, end, None, is_understood(word), percentile, dropped)


def _seconds(span: Span) -> tuple[float, float]:
    return span[0] / FRAMES_PER_SECOND, span[1] / FRAMES_PER_SECOND
