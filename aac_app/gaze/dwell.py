"""Selecting by looking."""

from collections.abc import Iterable
from math import dist

from msgspec import Struct, structs

from aac_app.gaze.fixations import Fixations
from aac_app.gaze.pace import DwellTimes
from aac_app.gaze.samples import Presumed, Sample
from aac_app.gaze.targets import Selection, TargetMap
from aac_app.settings.schema import GazeSettings
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target

REARM_S = 0.15  # seen elsewhere for this long, a key that fired can fire again
GLANCE_S = 0.35  # a look elsewhere keeps progress for this long
BLINK_S = 0.8  # and lost eyes for this long
_WAITING_S = 4.0  # eyes that have been on one spot for longer are resting, not waiting for a sentence's key
_LONGEST_STEP_S = 0.1  # a stalled source or window earns no more than this
_ROUNDING_S = 1e-3
# Shares of the key size.
_FIXATION_RADIUS = 0.5
_SPOT_RADIUS = 0.35
_HYSTERESIS = 0.08
_RIM, _CORE = 0.15, 0.3  # depths within a key: progress is at its slowest on the rim, and at full speed in the core
_RIM_SPEED = 0.55
# A tracker that reads low puts the last lines of a text on the keys under it.
_BELOW_TEXT = 0.36  # a gaze that comes from the text is still reading until it is this far below
_NEXT_WORD = 0.3  # and under the text, a sideways step this long is reading too


class _Dwell(Struct):
    target: Target
    point: Point
    last_seen: float
    seconds: float = 0.0
    progress: float = 0.0
    presumed: float = 0.0
    """The part of `progress` that no real sample has confirmed yet."""
    away: float = 0.0

    def extend(self, t: float, point: Point, step: float, share: float) -> None:
        self.seconds += step
        weight = step / self.seconds if self.seconds else 1
        self.point = Point(*(old + weight * (new - old) for old, new in zip(self.point, point, strict=True)))
        self.progress += share
        self.last_seen, self.away = t, max(0, self.away - step / 2)


class _Lock(Struct):
    """Where the gaze was when a key fired or the page changed. Nothing fires there until it has left."""

    spot: Point
    target: Target | None
    repeating: bool = False
    away: float = 0.0


class DwellSelector:
    """Give it targets, feed it samples, and draw `progress`."""

    def __init__(self, settings: GazeSettings) -> None:
        self.fixations = Fixations()
        self.times = DwellTimes(settings)
        self.targets = TargetMap()
        self.focus: Target | None = None
        """The key that the gaze is on, or was on when the eyes were lost."""
        self._dwells: dict[str, _Dwell] = {}
        self._lock: _Lock | None = None
        self._t: float | None = None
        self._reading = False
        self._may_be_reading = False
        """The gaze came from the text, and has gone no further than the keys under it."""

    @property
    def point(self) -> Point | None:
        """The smoothed gaze, as last seen."""
        return self.fixations.point

    @property
    def locked(self) -> frozenset[str]:
        """The id of the key that has just fired or appeared under the gaze, if the gaze has not left it."""
        return frozenset([self._lock.target.id] if self._lock and self._lock.target else [])

    @property
    def progress(self) -> dict[str, float]:
        """From 0 to 1, by id, for each key with a running dwell."""
        return {name: min(max(dwell.progress, 0), 1) for name, dwell in self._dwells.items()}

    @property
    def held(self) -> frozenset[str]:
        """The ids under a running dwell. A refresh must leave what they stand for as it is."""
        return frozenset(self._dwells)

    def configure(self, settings: GazeSettings) -> None:
        self.times.settings = settings

    def set_targets(self, targets: Iterable[Target], *, new_page: bool = False) -> None:
        """Call whenever anything changes. A key that appears under the gaze waits until the gaze has left it.

        `new_page` treats every key as new, even those with the id and place of an old one.
        """
        old, self.targets = self.targets, TargetMap(targets)
        self.fixations.radius = _FIXATION_RADIUS * self.targets.key_size
        for name, dwell in list(self._dwells.items()):
            target = self.targets.by_id.get(name)
            if target and target.looks_like(dwell.target):
                dwell.target = target
            else:
                del self._dwells[name]
        self.focus = self.targets.by_id.get(self.focus.id) if self.focus else None
        if point := self.point:
            was, now = old.at(point), self.targets.at(point)
            if new_page or (_place(was) != _place(now) and not self._was_awaited(was, now, point)):
                self.interrupt()

    def interrupt(self, at: Point | None = None) -> None:
        """Drop all progress and wait for the gaze to move on: from `at`, if it is known to have jumped there."""
        self._dwells.clear()
        if at:
            self.fixations.jump_to(at, self._t or 0)
            self.focus = None
        if self.point:
            self._lock = _Lock(self.point, self.targets.at(self.point))

    def feed(self, sample: Sample) -> Selection | None:
        t, raw = sample
        step = 0.0 if self._t is None else min(max(t - self._t, 0), _LONGEST_STEP_S)
        self._t = t
        self._dwells = {name: d for name, d in self._dwells.items() if t - d.last_seen <= BLINK_S}
        self._settle_presumed(sample)
        self.fixations.feed(sample)
        point = self.point
        if raw is None or point is None:
            return None
        is_under_text = self._follow_reading(point)
        self.focus = self._key_at(point) if self.fixations.steady and not self._reading else None
        self._release_lock(raw, point, step)
        key = self.focus if self._dwells_on(self.focus) and not self._locked(point) else None
        self._age_dwells(key, step)
        if key is None:
            return None
        dwell = self._dwells.setdefault(key.id, _Dwell(key, point, t))
        if is_under_text and abs(point.x - dwell.point.x) > _NEXT_WORD * self.targets.key_size:
            dwell = self._dwells[key.id] = _Dwell(key, point, t)
        seconds = self.times.unhurried_seconds(key) if self._may_be_reading else self.times.seconds(key)
        share = step * self._certainty(key, point) / seconds
        dwell.extend(t, point, step, share)
        if isinstance(sample, Presumed):
            dwell.presumed += share
            return None
        if dwell.progress < 1 or not self.fixations.is_near(raw):
            return None
        for other in self._dwells.values():
            self.times.passed_over(other.target, other.progress, other.last_seen)
        self.times.selected(key, t)
        return self._fire(key, point, t, dwell.point)

    def finish(self, now: float) -> Selection | None:
        """End the look early, as a tracker's click asks, unless it is reading, resting or has selected already."""
        key, point = self.focus, self.point
        if key is None or point is None or _needs_one_look(key):
            return None
        clicks_repeat = key.repeats and not self._dwells_on(key)
        if self._lock and self._in_lock(self._lock, point) and not (clicks_repeat and self._lock.repeating):
            return None
        dwell = self._dwells.get(key.id)
        selection = self._fire(key, point, now, dwell.point if dwell else point)
        if dwell and key.repeats:  # it repeats no sooner than it would with no click
            self._dwells[key.id] = structs.replace(dwell, progress=dwell.progress - 1, presumed=0)
        return selection

    def _follow_reading(self, point: Point) -> bool:
        """Returns whether the gaze is no further down than the row of keys under a text."""
        below_text = self.targets.below_text(point)
        self._reading = below_text is not None and below_text <= (_BELOW_TEXT if self._reading else 0)
        is_under_text = below_text is not None and below_text < 1
        self._may_be_reading = self._reading or (self._may_be_reading and is_under_text)
        return is_under_text

    def _was_awaited(self, was: Target | None, now: Target | None, point: Point) -> bool:
        """Quick eyes get to a sentence's key before the sentence does. That key never says what was not read."""
        fixation, has_stayed = self.fixations.current, self._lock and self._in_lock(self._lock, point)
        has_just_come = fixation is not None and fixation.length < _WAITING_S and not has_stayed
        return has_just_come and not (was and was.is_key) and now is not None and now.kind in (Kind.SAY, Kind.SENTENCE)

    def _fire(self, key: Target, spot: Point, t: float, rested_at: Point) -> Selection:
        self._dwells.clear()
        self._lock = _Lock(spot, key, repeating=key.repeats)
        return Selection(key, t, rested_at)

    def _settle_presumed(self, sample: Sample) -> None:
        if not isinstance(sample, Presumed):
            for dwell in self._dwells.values():
                dwell.progress -= 0 if sample.point else dwell.presumed
                dwell.presumed = 0

    def _certainty(self, key: Target, point: Point) -> float:
        """Near its edge a key fills slowly, which gives the user time to see that it is the wrong one."""
        depth = -key.rect.outside_by(point) / self.targets.key_size
        return _RIM_SPEED + (1 - _RIM_SPEED) * min(max((depth - _RIM) / (_CORE - _RIM), 0), 1)

    def _dwells_on(self, key: Target | None) -> bool:
        # Waking is by dwell under every method: dozing eyes blink slowly.
        return key is not None and (self.times.settings.method == "dwell" or key.long_look)

    def _key_at(self, point: Point) -> Target | None:
        target = self.focus
        if target is None or target.rect.outside_by(point) > _HYSTERESIS * self.targets.key_size:
            target = self.targets.at(point)
        return None if target is None or not target.is_key else target

    def _in_lock(self, lock: _Lock, point: Point) -> bool:
        if dist(point, lock.spot) <= _SPOT_RADIUS * self.targets.key_size:
            return True
        return lock.target is not None and _place(self._key_at(point)) == _place(lock.target)

    def _locked(self, point: Point) -> bool:
        lock = self._lock
        if lock is None or (lock.repeating and _place(self.focus) == _place(lock.target)):
            return False
        return self._in_lock(lock, point)

    def _release_lock(self, raw: Point, point: Point, step: float) -> None:
        # Timed on raw samples, which leave before the filter does; those that come back count double against it.
        if lock := self._lock:
            lock.away = max(0, lock.away - 2 * step) if self._in_lock(lock, raw) else lock.away + step
            if lock.away >= REARM_S - _ROUNDING_S and not self._in_lock(lock, point):
                self._lock = None

    def _age_dwells(self, key: Target | None, step: float) -> None:
        for name, dwell in list(self._dwells.items()):
            if key is None or name != key.id:
                dwell.away += step
                if dwell.away > GLANCE_S or _needs_one_look(dwell.target):
                    self.times.passed_over(dwell.target, dwell.progress, dwell.last_seen)
                    del self._dwells[name]


def _needs_one_look(key: Target) -> bool:
    return key.long_look or bool(key.glanced_s)


def _place(target: Target | None) -> tuple[str, Rect, bool] | None:
    return None if target is None else (target.id, target.rect, not target.is_key)
