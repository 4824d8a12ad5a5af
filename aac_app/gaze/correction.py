"""Taking a tracker's error out of its samples. Everything here is in fractions of the screen."""

import logging
from collections import deque
from math import hypot
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, json

from aac_app.gaze.targets import Selection
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target

DRIFT_LIMIT = 0.06  # of the screen's width: 1.5 degrees on a 12-inch screen at 60 cm
_FIRST_GAIN, _GAIN = 0.4, 0.08  # the first selections say most: the tracker may have been moved since the last run
_CONFIRMED_AFTER = 2  # selections that follow it without taking it back
_TEACHERS = (Kind.LETTER, Kind.BACKSPACE, Kind.SENTENCE)  # with nothing to read on them, eyes rest on their centres
_LARGEST_TEACHER = 0.2  # of the screen; on a bigger key the eyes need not be on its centre

log = logging.getLogger(__name__)


class AxisFit(Struct, frozen=True):
    """The error along one axis: `offset` at the middle of the screen, growing by `slope` across it."""

    offset: Annotated[float, Meta(ge=-0.5, le=0.5)] = 0
    slope: Annotated[float, Meta(ge=-0.5, le=0.5)] = 0

    def remove(self, seen: float) -> float:
        return 0.5 + (seen - 0.5 - self.offset) / (1 + self.slope)


class Fit(Struct, frozen=True):
    """What the nine-point check found."""

    x: AxisFit = AxisFit()
    y: AxisFit = AxisFit()

    def apply(self, seen: Point) -> Point:
        return Point(self.x.remove(seen.x), self.y.remove(seen.y))


class Drift:
    """Learns an offset from where the gaze rested on keys that the user did not take back."""

    def __init__(self) -> None:
        self.offset = Point(0, 0)
        self._unconfirmed: deque[Point | None] = deque()
        self._recent: deque[Target] = deque(maxlen=2)
        self._lessons = 0

    def note(self, selection: Selection, screen: Rect) -> None:
        target = selection.target
        # A key that comes again at once may be the user reaching for its neighbour, so it confirms nothing.
        doubtful = target.corrects or target.repeats or any(key.id == target.id for key in self._recent)
        self._recent.append(target)
        if doubtful:
            self._unconfirmed.clear()
        else:
            self._unconfirmed.append(self._error(selection, screen))
        if len(self._unconfirmed) > _CONFIRMED_AFTER and (error := self._unconfirmed.popleft()):
            self._learn(error, screen)

    def _error(self, selection: Selection, screen: Rect) -> Point | None:
        rect = selection.target.rect
        if selection.point is None or selection.target.kind not in _TEACHERS or selection.target.long_look:
            return None
        if max(rect.width / screen.width, rect.height / screen.height) > _LARGEST_TEACHER:
            return None
        rested, centre = screen.fraction(selection.point), screen.fraction(rect.centre)
        return Point(self.offset.x + rested.x - centre.x, self.offset.y + rested.y - centre.y)

    def _learn(self, error: Point, screen: Rect) -> None:
        gain = max(_GAIN, 1 / (1 / _FIRST_GAIN + self._lessons))
        self._lessons += 1
        x, y = (old + gain * (new - old) for old, new in zip(self.offset, error, strict=True))
        excess = max(1, hypot(x, y * screen.height / screen.width) / DRIFT_LIMIT)
        self.offset = Point(x / excess, y / excess)


class Corrections:
    """Each source's fit, which is saved, and its drift, which lasts for this run."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder / "corrections.json" if folder else None
        self._fits: dict[str, Fit] = {}
        self._drifts: dict[str, Drift] = {}
        try:
            if self._file and self._file.exists():
                self._fits = json.decode(self._file.read_bytes(), type=dict[str, Fit])
        except (OSError, ValueError):
            log.warning("The saved gaze correction cannot be read; run the nine-point check again")

    def drift(self, source: str) -> Drift:
        if source not in self._drifts:
            self._drifts[source] = Drift()
        return self._drifts[source]

    def apply(self, source: str, seen: Point) -> Point:
        x, y = self._fits[source].apply(seen) if source in self._fits else seen
        offset = self.drift(source).offset
        return Point(x - offset.x, y - offset.y)

    def reset_drift(self) -> None:
        self._drifts.clear()

    def set_fit(self, source: str, fit: Fit) -> None:
        self._fits[source] = fit
        self.reset_drift()
        if self._file is None:
            return
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            draft = self._file.with_suffix(".new")
            draft.write_bytes(json.encode(self._fits))
            draft.replace(self._file)
        except OSError as error:
            log.warning("The gaze correction lasts only for this run: %s", error.strerror)
