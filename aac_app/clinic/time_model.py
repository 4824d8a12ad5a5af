"""What each thing that a typist does costs in time."""

from dataclasses import dataclass, field

from msgspec import Struct

from aac_app.gaze.pace import DwellTimes, Timing

LOOK_COVERS = 5
"""A look takes in this many suggestions; more take longer in proportion."""
SLIP_PERCENT, WAIT_MS = 2.0, 200
LONG_LOOK = "long look"


@dataclass
class Effort:
    selections: int = 0
    word_scans: float = 0
    sentence_reads: float = 0
    glance_s: float = 0
    """Looks at letters, the long ones that type included."""
    by_timing: dict[str, int] = field(default_factory=dict)
    """The selections of each `Timing`, and `LONG_LOOK`."""

    def count(self, timing: str, selections: int = 1) -> None:
        self.selections += selections
        if selections:
            self.by_timing[timing] = self.by_timing.get(timing, 0) + selections


class TimeModel(Struct, frozen=True):
    """The defaults are those of results that were saved without a field. `of` gives a person's times."""

    dwell_ms: int = 600
    move_ms: int = 250
    scan_ms: int = 700
    read_ms: int = 2000
    fitted: bool = False
    """Whether any of it comes from the client's typing sessions."""
    key_ms: dict[str, int] = {}
    """The dwell for each `Timing`, where that is not `dwell_ms`."""
    slip_percent: float = 0
    wait_ms: int = 0
    """Before each look at suggestions."""

    @classmethod
    def of(cls, times: DwellTimes) -> "TimeModel":
        key_ms = {timing.value: round(1000 * times.usual_seconds(timing)) for timing in Timing}
        return cls(key_ms.pop(Timing.LETTER), key_ms=key_ms, slip_percent=SLIP_PERCENT, wait_ms=WAIT_MS)

    def seconds(self, effort: Effort) -> float:
        return sum(self.shares(effort).values())

    def shares(self, effort: Effort) -> dict[str, float]:
        """Where the seconds go."""
        dwelling = sum(self._dwell(name) * count for name, count in effort.by_timing.items())
        moving = effort.selections * self.move_ms
        # A slip is a selection made in vain, a look that finds it, and Delete. The next try may slip too.
        slips = self.slip_percent / (100 - self.slip_percent)
        mending = effort.selections * (self.scan_ms + self.move_ms + self._dwell(Timing.DELETE))
        milliseconds = {
            "dwelling": dwelling,
            "moving": moving,
            "glancing": 1000 * effort.glance_s,
            "scanning": effort.word_scans * self.scan_ms,
            "reading": effort.sentence_reads * self.read_ms,
            "waiting": (effort.word_scans + effort.sentence_reads) * self.wait_ms,
            "slips": slips * (dwelling + moving + mending),
        }
        return {name: ms / 1000 for name, ms in milliseconds.items()}

    def _dwell(self, timing: str) -> int:
        return 0 if timing == LONG_LOOK else self.key_ms.get(timing, self.dwell_ms)

    def __str__(self) -> str:
        dwell = f"{self.dwell_ms} ms dwell"
        if self.key_ms:
            word, speak = self._dwell(Timing.WORD), self._dwell(Timing.SPEAK)
            dwell += f" for a letter, {word} ms for a word and {speak} ms for Speak"
        times = [dwell, f"{self.move_ms} ms to move"]
        usual = TimeModel()
        looks = ("scan words", self.scan_ms, usual.scan_ms), ("read sentences", self.read_ms, usual.read_ms)
        for look, ms, usual_ms in looks:
            is_assumed = self.fitted and ms == usual_ms
            times.append(f"{ms} ms to {look}{' (assumed)' if is_assumed else ''}")
        parts = [", ".join(times)]
        if self.fitted:
            parts[0] = f"from the client’s latest session, {parts[0]}"
        if self.wait_ms:
            parts.append(f"{self.wait_ms} ms to wait for suggestions")
        if self.slip_percent:
            parts.append(f"slips assumed in {self.slip_percent:g}% of selections")
        return "; ".join(parts)
