"""Choosing one setting's value by gaze, from a line of `profile.choices.CHOICES`."""

from dataclasses import replace
from functools import partial
from math import ceil

from aac_app.composer.composer import Composer
from aac_app.composer.pages.listing import AnswersPage, Entry, ListPage
from aac_app.composer.screen import Screen
from aac_app.gaze.settings import GazeSettings
from aac_app.profile.choices import CHOICES, Choice

TRIAL_S = 30
TRIAL_SCAN_STEPS = 20
HOW_TO_KEEP = {
    "dwell": "look at Keep",
    "switch": "look at Keep and press your switch",
    "blink": "look at Keep, then shut your eyes for a second",
    "scan": "press your switch to start, and again when Keep lights up",
}


def choice_entries(composer: Composer, page: str) -> list[Entry]:
    return [
        Entry(
            f"setting:{choice.section}.{choice.name}",
            choice.title,
            partial(composer.open, ChoicePage(composer, choice)),
            hint=choice.label(composer.settings),
        )
        for choice in CHOICES
        if choice.page == page
    ]


class ChoicePage(ListPage):
    def __init__(self, composer: Composer, choice: Choice) -> None:
        super().__init__(composer)
        self._choice = choice
        self.title, self.hint = choice.title, choice.help

    def entries(self) -> list[Entry]:
        current = self._choice.value(self.composer.settings)
        return [
            Entry(f"choice:{value}", label, partial(self._choose, value), active=value == current)
            for value, label in self._choice.labels.items()
        ]

    def _choose(self, value: object) -> None:
        composer, choice = self.composer, self._choice
        composer.back()
        if choice.needs_trial and value != choice.value(composer.settings):
            composer.open(TrialPage(composer, choice, value))
        else:
            composer.change_settings(choice.applied(composer.settings, value))


class TrialPage(AnswersPage):
    """A way of selecting that does not work could never be undone, so it lasts only if it can select Keep."""

    columns = 5

    def __init__(self, composer: Composer, choice: Choice, value: object) -> None:
        super().__init__(composer)
        self._choice, self._value = choice, value
        self._gaze = choice.applied(composer.settings, value).gaze
        scanning = TRIAL_SCAN_STEPS * self._gaze.scan_step_ms / 1000 if self._gaze.method == "scan" else 0
        self._left = ceil(TRIAL_S + scanning)
        self.title = choice.title
        self._takes_dwell_away = composer.settings.gaze.method == "dwell" and self._gaze.method != "dwell"
        if self._takes_dwell_away:
            self.hint = "A long look still selects Call or Back."
        self._deadline: float | None = None
        self._describe()

    def gaze_settings(self) -> GazeSettings:
        return self._gaze

    def screen(self) -> Screen:
        screen = super().screen()
        if not self._takes_dwell_away:
            return screen
        keys = (replace(key, long_look=key.id in ("call", "back")) for key in screen.targets)
        return replace(screen, targets=tuple(keys))

    def entries(self) -> list[Entry]:
        return [Entry("keep", "Keep", self._keep, "check")]

    def advance(self, now: float) -> None:
        self._deadline = self._deadline or now + self._left
        left = ceil(self._deadline - now)
        if left <= 0:
            self.composer.back()
        elif left < self._left:
            with self.composer.updating():
                self._left = left
                self._describe()

    def _describe(self) -> None:
        self.text = (
            f"To keep “{self._choice.labels[self._value]}”, {HOW_TO_KEEP[self._gaze.method]}.\n"
            f"Otherwise things go back as they were in {self._left} s."
        )

    def _keep(self) -> None:
        self.composer.change_settings(self._choice.applied(self.composer.settings, self._value))
        self.composer.back()
