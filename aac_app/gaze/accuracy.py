"""The maths of the nine-point check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist, radians, sqrt, tan
from statistics import fmean, linear_regression, median
from typing import Literal

from aac_app.gaze.correction import AxisFit, Fit
from keyboards.geometry import Point

FEWEST_DOTS = 6
_FULL_KEYBOARD = (11, 6)  # columns and rows of the main screen
_STRAY_DOT_DEG = 3.0  # an error this unlike the others means that the user looked elsewhere
_LARGEST_OFFSET, _LARGEST_SLOPE = 0.25, 0.4  # fractions of the screen
_WORTHWHILE = 0.9  # a richer correction must leave no more than this share of the error


@dataclass(frozen=True)
class View:
    """The screen's size in degrees, at the scale of its middle."""

    width: float
    height: float

    @classmethod
    def of(cls, width_mm: float, height_mm: float, distance_mm: float) -> "View":
        degree = distance_mm * tan(radians(1))
        return cls(width_mm / degree, height_mm / degree)

    def degrees(self, a: Point, b: Point) -> float:
        return dist((a.x * self.width, a.y * self.height), (b.x * self.width, b.y * self.height))


@dataclass(frozen=True)
class Accuracy:
    accuracy_deg: float
    """The mean distance from a dot to the gaze, uncorrected."""
    corrected_deg: float
    """The same after correction, each dot judged by a fit to the others."""
    precision_deg: float
    """The scatter round the gaze at a dot (root mean square); the median dot's."""
    layout: Literal["full", "two-step"]
    fit: Fit


def measure(looks: Mapping[Point, Sequence[Point]], view: View) -> Accuracy | None:
    """From the samples at each dot, in screen fractions. None unless enough dots were really looked at."""
    rests = {dot: _median_point(points) for dot, points in looks.items() if points}
    if len(rests) < FEWEST_DOTS:
        return None
    errors = {dot: Point(rest.x - dot.x, rest.y - dot.y) for dot, rest in rests.items()}
    usual = _median_point(list(errors.values()))
    rests = {dot: rest for dot, rest in rests.items() if view.degrees(errors[dot], usual) <= _STRAY_DOT_DEG}
    if len(rests) < FEWEST_DOTS or max(map(abs, usual)) > _LARGEST_OFFSET:
        return None
    accuracy = fmean(view.degrees(dot, rest) for dot, rest in rests.items())
    fit, corrected = Fit(), accuracy
    for sloped in (False, True):
        error = fmean(view.degrees(dot, _fit(rests, sloped, without=dot).apply(rests[dot])) for dot in rests)
        if error < _WORTHWHILE * corrected:
            fit, corrected = _fit(rests, sloped), error
    precision = median(sqrt(fmean(view.degrees(p, rest) ** 2 for p in looks[dot])) for dot, rest in rests.items())
    half_key = min(view.width / _FULL_KEYBOARD[0], view.height / _FULL_KEYBOARD[1]) / 2
    layout: Literal["full", "two-step"] = "full" if corrected + precision <= half_key else "two-step"
    return Accuracy(accuracy, corrected, precision, layout, fit)


def _median_point(points: Sequence[Point]) -> Point:
    return Point(median(p.x for p in points), median(p.y for p in points))


def _fit(rests: Mapping[Point, Point], sloped: bool, without: Point | None = None) -> Fit:
    def line(axis: int) -> AxisFit:
        places = [dot[axis] - 0.5 for dot in rests if dot != without]
        errors = [rest[axis] - dot[axis] for dot, rest in rests.items() if dot != without]
        slope = _clamp(linear_regression(places, errors).slope, _LARGEST_SLOPE) if sloped else 0
        return AxisFit(offset=_clamp(fmean(errors) - slope * fmean(places), _LARGEST_OFFSET), slope=slope)

    return Fit(x=line(0), y=line(1))


def _clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
