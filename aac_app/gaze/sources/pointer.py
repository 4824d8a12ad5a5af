"""The system pointer as gaze. It has no validity flag, so lost eyes have to be told from how it moves."""

from collections import deque
from math import hypot
from statistics import median

from aac_app.gaze.samples import Presumed, Sample
from aac_app.gaze.sources import SourceContext
from keyboards.geometry import Point

_FROZEN_S = 0.15
_GONE_S = 1.0  # after lost eyes for this long, the next move may be a helper's
_TREMBLE_TURNS, _TREMBLE_S = 5, 0.7  # a gaze doubles back this often; a hand does not
_FLICKER_TURNS, _FLICKER_S = 4, 2.5  # smoothed, it does so more slowly, and by a pixel or two
_FINE_PX, _CREEP_PX = 2.5, 1.5
_TWITCHES = 30
_PATIENCE = 3  # times the pauses that this pointer makes within a look
_LONGEST_PATIENCE_S = 2.0
_DEAD_ZONE_PAUSE_S = 0.25
_GLIDE_STEPS, _SUDDEN = 6, 5
# Shares of the screen's width.
_TWITCH, _SHORT_BY = 0.02, 0.025


class _Glide:
    """Steps in one direction."""

    def __init__(self, size: float, *, from_rest: bool) -> None:
        self.from_rest = from_rest
        self._first = self._peak = self._last = self._length = size
        self._steps, self._last_s = 1, 0.0
        self._quickest_s = float("inf")

    def extend(self, size: float, seconds: float) -> None:
        self._steps, self._length = self._steps + 1, self._length + size
        self._first = max(self._first, size) if self._steps == 2 else self._first
        # A late poll takes two steps for one, so a peak has to last.
        self._peak, self._last = max(self._peak, min(size, self._last)), size
        self._last_s, self._quickest_s = seconds, min(self._quickest_s, seconds)

    @property
    def long(self) -> bool:
        return self._steps >= _GLIDE_STEPS and self._peak > _FINE_PX

    @property
    def smoothed(self) -> bool:
        """A filter that follows a jump of the eyes starts at full speed and slows down. A hand gathers speed."""
        return self.long and self._first >= 0.85 * self._peak and self._last < 0.85 * self._first

    @property
    def still_to_go(self) -> float:
        """How much further a smoothed glide would go, as its speed falls in step with the distance left."""
        speed = self._last * self._quickest_s / self._last_s if self._last_s else 0
        return speed * (self._length - self._first) / (self._first - speed)


class PointerSource:
    """Turns pointer positions into samples.

    A pointer that trembles is driven by eyes, and when it freezes they are lost. Smoothing leaves only a twitch now
    and then, so a pause is presumed to be a look until it is too long for this pointer. Where no tremor is left, as
    with a mouse or a dead zone, stillness is a dwell.
    """

    def __init__(self, context: SourceContext) -> None:
        self.has_moved = False
        self.follows_eyes = False
        """Whether it was eyes, rather than a hand or a click, that brought it to where it is."""
        self.by_hand = False
        self._context = context
        self._last: Point | None = None
        self._step = Point(0, 0)
        self._moved_at = 0.0
        self._glide = _Glide(0, from_rest=True)
        self._turns: deque[float] = deque(maxlen=_TREMBLE_TURNS)
        self._flickers: deque[float] = deque(maxlen=_FLICKER_TURNS)
        self._twitches: deque[tuple[float, float]] = deque(maxlen=_TWITCHES)
        """The pause before each small move, and its size."""
        self._usual_pause = self._usual_twitch = 0.0
        self._trembles = False

    @property
    def drifts(self) -> bool:
        """Whether eyes, rather than a hand, are moving it."""
        mode = self._context.settings.still_pointer
        return mode == "lost" or (mode == "auto" and self._trembles)

    def close(self) -> None:
        """There is nothing to release."""

    def note_aimed_click(self) -> None:
        """The click put the pointer there itself, and taps that land a little apart are no tremor."""
        self._turns.clear()
        self._flickers.clear()
        self.follows_eyes = False

    def read(self, now: float) -> list[Sample]:
        point, last = self._context.pointer(), self._last
        self._last, fraction = point, self._context.screen.fraction(point)
        still = now - self._moved_at
        if last is not None and point != last:
            step = Point(point.x - last.x, point.y - last.y)
            # Only a twitch shows that the eyes were on this spot all through the pause.
            unproven = still >= _FROZEN_S and self._tremor_expected() and hypot(*step) > 2.5 * self._usual_twitch
            self._note_move(now, step)
            passing = self._on_its_way() or (self._glide.long and hypot(*step) > _CREEP_PX)
            sample = Presumed(now, fraction) if passing else Sample(now, fraction)
            return [Sample(now, None), sample] if unproven else [sample]
        if not self.has_moved or still >= self._parked_after():
            return [Sample(now, None)]
        if still >= _FROZEN_S:
            self._note_pause()
        if self._tremor_expected():
            if still >= self._patience():
                return [Sample(now, None)]
            # Too soon to tell a slow tracker from a blink, so for a lively pointer this time counts for nothing yet.
            return [Presumed(now, fraction)] if self._patience() > _FROZEN_S else []
        if self._on_its_way():
            return [Sample(now, None)] if still >= _FROZEN_S else [Presumed(now, fraction)]
        return [Sample(now, fraction)]

    def _tremor_expected(self) -> bool:
        dead_zone = self._usual_pause >= _DEAD_ZONE_PAUSE_S and self._usual_twitch > _FINE_PX
        return self.drifts and not (dead_zone and self._context.settings.still_pointer == "auto")

    def _on_its_way(self) -> bool:
        """Whether it has yet to reach where the eyes went. If it stops now, they were lost."""
        glide, far = self._glide, _SHORT_BY * self._context.screen.width
        return self._context.settings.still_pointer == "auto" and glide.smoothed and glide.still_to_go > far

    def _patience(self) -> float:
        least = _GONE_S if 0 < self._usual_twitch <= _FINE_PX else _FROZEN_S
        return min(max(_PATIENCE * self._usual_pause, least), _LONGEST_PATIENCE_S)

    def _parked_after(self) -> float:
        """Long enough for the slowest key; after that a forgotten mouse must not go on repeating Backspace."""
        settings = self._context.settings
        factor = max(settings.suggestion_factor, settings.command_factor, settings.destructive_factor)
        return 2 * max(settings.letter_ms * factor, settings.wake_ms) / 1000

    def _note_move(self, now: float, step: Point) -> None:
        size, before, pause = hypot(*step), hypot(*self._step), now - self._moved_at
        turned = step.x * self._step.x + step.y * self._step.y < 0
        if pause > max(_GONE_S, self._patience()) and self._tremor_expected():
            self.follows_eyes = False
        # Where stillness is a dwell, the wait before a saccade shows how still a look can be.
        within_a_look = size <= _TWITCH * self._context.screen.width or (
            pause >= _DEAD_ZONE_PAUSE_S and not self._tremor_expected()
        )
        if turned or pause >= _FROZEN_S or size > max(_SUDDEN * before, _FINE_PX):
            from_rest = pause >= self._patience() or (self._glide.from_rest and not turned and pause < _FROZEN_S)
            self._glide, self.by_hand = _Glide(size, from_rest=from_rest), self.by_hand and size <= _FINE_PX
        else:
            self._glide.extend(size, pause)
        if self._glide.smoothed:
            self.follows_eyes = True
        elif self.has_moved and within_a_look and not self._glide.long:
            self._note_twitch(pause, size)
        if size > _FINE_PX:
            self._flickers.clear()
        if turned:
            self._turns.append(now)
            self._flickers.append(now)
            if _came_within(self._turns, _TREMBLE_S) or _came_within(self._flickers, _FLICKER_S):
                self._trembles, self.follows_eyes, self.by_hand = True, True, False
        self.has_moved, self._moved_at, self._step = True, now, step

    def _note_twitch(self, pause: float, size: float) -> None:
        self._twitches.append((pause, size))
        pauses, sizes = zip(*self._twitches, strict=True)
        self._usual_pause = sorted([0, *pauses])[-2]  # the longest may have been a blink
        self._usual_twitch = median(sizes)

    def _note_pause(self) -> None:
        glide = self._glide
        # Some filters glide evenly, as a hand may, but they set off from their tremor.
        if glide.long and not glide.smoothed and (glide.from_rest or not self._trembles):
            self._trembles, self.follows_eyes, self.by_hand = False, False, True


def _came_within(times: deque[float], seconds: float) -> bool:
    return len(times) == times.maxlen and times[-1] - times[0] <= seconds
