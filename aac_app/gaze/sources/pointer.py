"""The system pointer as gaze. It has no validity flag, so lost eyes have to be told from how it moves."""

from collections import deque

from aac_app.gaze.samples import Point, Sample
from aac_app.gaze.sources import SourceContext

_FROZEN_S = 0.15
_TREMBLE_TURNS, _TREMBLE_S = 5, 1.0  # a gaze doubles back this often; a hand does not
_GLIDE_STEPS = 6


class PointerSource:
    """Turns pointer positions into samples.

    A pointer that trembles is driven by eyes, and when it freezes they are lost. One that glides or jumps and then
    stops is a mouse, and its stillness is a dwell.
    """

    def __init__(self, context: SourceContext) -> None:
        self.has_moved = False
        self._context = context
        self._last: Point | None = None
        self._step = Point(0, 0)
        self._moved_at = 0.0
        self._turns: deque[float] = deque(maxlen=_TREMBLE_TURNS)
        self._trembles = False
        self._steps_since_pause = self._turns_since_pause = 0

    @property
    def drifts(self) -> bool:
        """Whether eyes, rather than a hand, are moving it."""
        mode = self._context.settings.still_pointer
        return mode == "lost" or (mode == "auto" and self._trembles)

    def close(self) -> None:
        """There is nothing to release."""

    def read(self, now: float) -> list[Sample]:
        point, last = self._context.pointer(), self._last
        self._last, fraction = point, self._context.screen.fraction(point)
        if last is not None and point != last:
            self._note_move(now, Point(point.x - last.x, point.y - last.y))
            return [Sample(now, fraction)]
        still = now - self._moved_at
        if still >= _FROZEN_S:
            self._note_pause()
        if self.has_moved and self.drifts:
            # Too soon to tell a slow tracker from a blink, so this time counts for nothing yet.
            return [] if still < _FROZEN_S else [Sample(now, None)]
        return [Sample(now, fraction if self.has_moved and still < self._parked_after() else None)]

    def _parked_after(self) -> float:
        """Long enough for the slowest key; after that a forgotten mouse must not go on repeating Backspace."""
        s = self._context.settings
        slowest = max(s.dwell_ms * max(s.suggestion_factor, s.command_factor, s.destructive_factor), s.wake_ms)
        return 2 * slowest / 1000

    def _note_move(self, now: float, step: Point) -> None:
        self._steps_since_pause += 1
        if step.x * self._step.x + step.y * self._step.y < 0:
            self._turns_since_pause += 1
            self._turns.append(now)
            if len(self._turns) == _TREMBLE_TURNS and now - self._turns[0] <= _TREMBLE_S:
                self._trembles = True
        self.has_moved, self._moved_at, self._step = True, now, step

    def _note_pause(self) -> None:
        if self._steps_since_pause >= _GLIDE_STEPS and not self._turns_since_pause:
            self._trembles = False
        self._steps_since_pause = self._turns_since_pause = 0
        self._step = Point(0, 0)
