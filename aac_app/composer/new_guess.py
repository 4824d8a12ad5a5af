"""Keeps a guess from being spoken before the user has read it."""

from dataclasses import replace

from msgspec import Struct

from aac_app.composer.screen import Screen, SentencesPanel
from keyboards.geometry import Point

NOTICE_S = 0.4
"""A guess has to be up this long before a look or a press can be an answer to it."""
READING_S = 0.2
"""The eyes have to be on the sentences this long: more than passing over them takes."""
SETTLED_S = 2.0
"""After this, a line has not just changed."""
TRACKER_ERROR = 0.25
"""Rows above and below the sentences that count as on them."""


class NewGuess:
    """Time comes with the polls of the gaze. Where there are none, as in a simulation, a guess is seen at once."""

    def __init__(self) -> None:
        self._guess = ""
        self._age = NOTICE_S
        self._is_polled = self._on_speak = False
        self._seen = True

    @property
    def is_fresh(self) -> bool:
        return self._age < NOTICE_S

    def show(self, guess: str) -> None:
        if guess != self._guess:
            self._guess, self._seen = guess, not (guess and self._is_polled)
            self._age = NOTICE_S if self._seen else 0

    def pass_time(self, seconds: float, *, on_speak: bool | None) -> None:
        """`on_speak` is None while the eyes are lost: a blink is no look elsewhere."""
        self._is_polled, self._age = True, self._age + seconds
        if on_speak is not None:
            self._on_speak = on_speak
        self._seen |= not (self.is_fresh or self._on_speak)

    def ask(self) -> None:
        """The user selected Speak and was shown the guess, so selecting it again answers that."""
        self._seen = True

    def may_speak(self) -> bool:
        """If the eyes have been on Speak since the guess came, this selection only draws them to it."""
        allowed = self._seen and not self.is_fresh
        self.ask()
        return allowed


class _Line(Struct):
    age: float = 0
    looked_at: float = 0


class LinesRead:
    """Which of the numbered lines the user has had in view. As in `NewGuess`, with no polls all of them."""

    def __init__(self) -> None:
        self.selecting_by_gaze = False
        """A mouse, a finger or scanning says nothing of where the eyes have been, so there only time counts."""
        self._lines: dict[str, _Line] = {}
        self._latest: dict[tuple[int, str], _Line] = {}
        self._panels: list[SentencesPanel] = []
        self._is_polled = False

    def show(self, screen: Screen) -> None:
        self._panels = [panel for panel in screen.panels if isinstance(panel, SentencesPanel)]
        numbered = (enumerate(panel.options, panel.first_slot) for panel in self._panels)
        shown = [(slot, text) for lines in numbered for slot, text in lines if text]
        # A stray look at the letters hides the lines for a moment. One that comes back in its place is still read.
        self._lines = {text: self._lines.get(text) or self._latest.get((slot, text), _Line()) for slot, text in shown}
        self._latest = {(slot, text): self._lines[text] for slot, text in shown} or self._latest

    def forget_hidden(self) -> None:
        """The message has gone. If the next one brings back the same lines, they have to be read again."""
        self._latest = {}

    def pass_time(self, seconds: float, gaze: Point | None) -> bool:
        """Returns whether a line has now `settled`."""
        earlier, self._is_polled = self._settled_lines(), True
        areas = (
            replace(panel.rect, y=panel.rect.y - TRACKER_ERROR, height=panel.rect.height + 2 * TRACKER_ERROR)
            for panel in self._panels
        )
        is_reading = gaze is not None and any(area.contains(gaze) for area in areas)
        for line in self._lines.values():
            line.age += seconds
            line.looked_at += seconds * is_reading
        return earlier != self._settled_lines()

    def has_read(self, text: str) -> bool:
        line = self._lines.get(text, _Line())
        has_looked = line.looked_at >= READING_S or not self.selecting_by_gaze
        return not self._is_polled or (line.age >= NOTICE_S and has_looked)

    def settled(self, text: str) -> bool:
        """It is being read, or has been up for a while."""
        line = self._lines.get(text, _Line())
        return not self._is_polled or line.looked_at >= READING_S or line.age >= SETTLED_S

    def _settled_lines(self) -> list[str]:
        return list(filter(self.settled, self._lines))
