"""Synthetic gaze, and a small keyboard for it to look at."""

import random
import time

from aac_app.gaze.dwell import DwellSelector
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.samples import Sample
from aac_app.settings.schema import GazeSettings
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target
from tests.support.waiting import wait_until

SCREEN = Rect(0, 0, 1200, 600)


def keyboard(screen=SCREEN):
    """Ten columns and five rows: a reading area and four special keys above three rows of letters."""
    side = screen.width / 10

    def cell(column, row, columns=1, rows=1):
        return Rect(screen.x + column * side, screen.y + row * side, columns * side, rows * side)

    rows = enumerate(["qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"], 2)
    return [
        Target("reading", "", Kind.BLANK, cell(0, 0, 8, 2)),
        Target("word", "water", Kind.WORD, cell(8, 0)),
        Target("clear", "", Kind.DESTRUCTIVE, cell(9, 0)),
        Target("speak", "", Kind.COMMAND, cell(8, 1)),
        Target("backspace", "", Kind.BACKSPACE, cell(9, 1)),
        *(Target(key, "", Kind.LETTER, cell(column, row)) for row, keys in rows for column, key in enumerate(keys)),
    ]


def centre(name, screen=SCREEN):
    return next(target.rect.centre for target in keyboard(screen) if target.id == name)


class Eyes:
    """Feeds a dwell selector directly."""

    def __init__(self, seed=0, rate=60, **settings):
        self.rng, self.rate, self.t, self.selections = random.Random(seed), rate, 0.0, []
        self.gaze = self.build(GazeSettings(**{"dwell_ms": 500, **settings}))
        self.gaze.set_targets(keyboard())

    def build(self, settings):
        return DwellSelector(settings)

    def send(self, point):
        return filter(None, [self.gaze.feed(Sample(self.t, point))])

    @property
    def typed(self):
        return [selection.target.id for selection in self.selections]

    def step(self, point):
        self.t += 1 / self.rate
        self.selections.extend(self.send(point))

    def look(self, where, seconds, scatter=6):
        x, y = centre(where) if isinstance(where, str) else where
        for _ in range(round(seconds * self.rate)):
            self.step(Point(self.rng.gauss(x, scatter), self.rng.gauss(y, scatter)))

    def shut(self, seconds):
        for _ in range(round(seconds * self.rate)):
            self.step(None)


class PointerEyes(Eyes):
    """Moves a pointer that the whole gaze input watches. It freezes while the eyes are shut."""

    def __init__(self, folder=None, **settings):
        self.position, self.folder = Point(5, 5), folder
        super().__init__(**settings)

    def build(self, settings):
        return GazeInput(settings, lambda: self.position, SCREEN, self.folder)

    def send(self, point):
        self.position = point or self.position
        return self.gaze.poll(self.t)

    def type(self, text, offset=(0, 0)):
        for name in text:
            count = len(self.selections)
            for _ in range(3 * self.rate):
                self.look(Point(centre(name).x + offset[0], centre(name).y + offset[1]), 1 / self.rate)
                if len(self.selections) > count:
                    break

    def press(self):
        self.selections += self.gaze.press(self.t)


def run_until(gaze, done):
    """Poll on the real clock, for sources with threads; returns what was selected."""
    selections = []
    wait_until(lambda: selections.extend(gaze.poll(time.monotonic())) or done(selections))
    return [selection.target.id for selection in selections]


def reach(gaze, state):
    run_until(gaze, lambda _: gaze.status.state is state)
