"""The screen and the recorded noise that the gaze benchmarks share."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from aac_app.composer.pages import parts
from aac_app.composer.screen import COLUMNS, ROWS
from aac_app.gaze.accuracy import View
from aac_app.gaze.samples import Sample
from aac_app.gaze.sources.recordings import read_recording, read_table
from keyboards.geometry import Point, Rect
from keyboards.layout import BACKSPACE, load_layout
from keyboards.targets import Kind, Target

RATE = 60
SCREEN = Rect(0, 0, 1920, 1080)
DEGREE = SCREEN.width / View.of(266, 150, 600).width
"""Pixels in a degree, on a 12-inch screen at 60 cm."""
RECORDED_VIEW, RECORDED_PIXELS = View.of(528, 297, 650), (1920, 1080)


def place(rect: Rect) -> Rect:
    width, height = SCREEN.width / COLUMNS, SCREEN.height / ROWS
    return Rect(rect.x * width, rect.y * height, rect.width * width, rect.height * height)


def main_screen() -> dict[str, Target]:
    """The main screen with every key live, so that every miss can be a wrong selection."""
    commands = {"rest": parts.REST, "undo": parts.UNDO, "more": parts.MENU}
    commands |= {"urgent": parts.CORNER, "fix": parts.FIX, "others": parts.SIDE_BOTTOM}
    speaking = {"call": parts.CALL, "speak": parts.SPEAK, "say:0": parts.SIDE_TOP}
    targets = [
        Target("reading", "", Kind.BLANK, place(parts.BESIDE_SIDE)),
        *(Target(name, "", Kind.COMMAND, place(rect)) for name, rect in commands.items()),
        *(Target(name, "", Kind.SPEAK, place(rect)) for name, rect in speaking.items()),
        *(Target(f"sentence:{n}", "", Kind.SENTENCE, place(rect)) for n, rect in enumerate(parts.PICKS)),
        *(Target(f"word:{n}", "", Kind.WORD, place(rect)) for n, rect in enumerate(parts.WORDS)),
        *(
            Target(name, "", Kind.BACKSPACE if name == BACKSPACE else Kind.LETTER, place(rect))
            for name, rect in load_layout("qwerty").place(parts.LETTERS).items()
        ),
    ]
    return {target.id: target for target in targets}


def as_pointer(x: float, y: float) -> Point:
    return Point(min(max(round(x), 0), SCREEN.width - 1), min(max(round(y), 0), SCREEN.height - 1))


def polled(samples: list[Sample]) -> list[Point | None]:
    """What a program sees that looks RATE times a second. Nothing is averaged."""
    return list({int(sample.t * RATE): sample.point for sample in samples}.values())


def looks_at_dots(path: Path) -> dict[Point, list[Sample]]:
    looks = defaultdict(list)
    width, height = RECORDED_PIXELS
    for (_, row), sample in zip(read_table(path), read_recording(path, RECORDED_PIXELS), strict=True):
        if row["target_id"] != "-1" and sample.point:
            looks[Point(float(row["target_x_px"]) / width, float(row["target_y_px"]) / height)].append(sample)
    return looks


@dataclass
class Tracker:
    """One real tracker's errors, in pixels of the simulated screen."""

    scatter: list[Point]
    local_errors: dict[Point, Point]
    """The offset at each of its dots, less their mean. The dots are stretched over the whole screen."""

    @classmethod
    def read(cls, path: Path) -> "Tracker":
        def pixels(point: Point, origin: Point) -> Point:
            x, y = point.x - origin.x, point.y - origin.y
            return Point(x * RECORDED_VIEW.width * DEGREE, y * RECORDED_VIEW.height * DEGREE)

        scatter, errors = [], {}
        for dot, samples in looks_at_dots(path).items():
            points = [point for point in polled(samples) if point]
            rest = Point(*map(fmean, zip(*points, strict=True)))
            scatter += [pixels(point, rest) for point in points]
            errors[SCREEN.at(Point(2 * dot.x - 0.5, 2 * dot.y - 0.5))] = pixels(rest, dot)
        mean = Point(*map(fmean, zip(*errors.values(), strict=True)))
        return cls(scatter, {dot: Point(x - mean.x, y - mean.y) for dot, (x, y) in errors.items()})


def dropouts(folder: Path) -> list[bool]:
    """Whether the eyes were lost, poll by poll."""
    paths = sorted((folder / "dropouts").glob("*.csv"))
    return [point is None for path in paths for point in polled(list(read_recording(path, RECORDED_PIXELS)))]
