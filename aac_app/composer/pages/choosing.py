"""Choosing one setting's value by gaze."""

from dataclasses import replace
from functools import partial
from math import ceil

from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.pages.listing import AnswersPage, ListPage
from aac_app.composer.screen import Screen
from aac_app.gaze.pace import Timing
from aac_app.settings.description import Setting
from aac_app.settings.schema import all_settings
from assets.translation import later, tr
from keyboards.targets import Button

TRIAL_S = 30
TRIAL_SCAN_STEPS = 20
HOW_TO_KEEP = {
    "dwell": later("look at Keep"),
    "glance": later("look at Keep"),
    "switch": later("look at Keep and press your switch"),
    "blink": later("look at Keep, then shut your eyes for a second"),
    "scan": later("press your switch to start, and again when Keep lights up"),
}
APPLIES = later("A change applies at once, and is kept.")
BY_DWELL = ("dwell", "glance")
ABOUT_GLANCING = later("Glance over a sentence’s letters without stopping, then look up. The lesson takes two minutes.")
NO_GLANCING = later("Glancing needs the full keyboard. While Large keys is on, letters take a dwell.")


def lesson_key(composer: Composer, label: str) -> Button:
    """Unless glancing is in use already, the lesson ends in its trial."""

    def finish(outcome: str) -> None:
        if composer.settings.gaze.method == "glance":
            composer.home()
            composer.notices.announce(Notice(tr("Lesson done"), outcome))
        else:
            composer.open(TrialPage(composer, all_settings()["gaze.method"], "glance", outcome))

    def start() -> None:
        from aac_app.composer.pages.glance_lesson import LessonPage  # those who never glance need not load it

        if isinstance(composer.page, TrialPage):
            composer.back()
        LessonPage(composer, finish).start()

    return Button("lesson", label, None if composer.settings.display.large_keys else start, "book-open")


def choice_entries(composer: Composer, page: str) -> list[Button]:
    here = sorted((each.key, name, each) for name, each in all_settings().items() if each.key and each.key[0] == page)
    return [
        Button(
            f"setting:{name}",
            tr(each.title),
            partial(composer.open, ChoicePage(composer, each)),
            hint=_in_use(composer, each),
        )
        for _, name, each in here
    ]


def _in_use(composer: Composer, setting: Setting) -> str:
    """The chosen value and, for a dwell time that adapts, what it has come to."""
    label, gaze, chosen = tr(setting.label(composer.settings)), composer.services.gaze, setting.value(composer.settings)
    if not gaze or setting.name != "dwell_ms" or (chosen and not composer.settings.gaze.adapts):
        return label
    now = f"{round(gaze.times.usual_seconds(Timing.LETTER), 2):g} s"
    return tr("{chosen}, now {time}", chosen=label, time=now) if chosen else tr("Auto, {time}", time=now)


def settings_page_key(composer: Composer, page: str, title: str, icon: str) -> Button:
    return Button(page, tr(title), lambda: composer.open(FurtherSettingsPage(composer, page, title)), icon)


class FurtherSettingsPage(ListPage):
    hint = APPLIES

    def __init__(self, composer: Composer, page: str, title: str) -> None:
        super().__init__(composer)
        self._page, self.title = page, title

    def entries(self) -> list[Button]:
        return choice_entries(self.composer, self._page)


class ChoicePage(ListPage):
    def __init__(self, composer: Composer, setting: Setting) -> None:
        super().__init__(composer)
        self._setting = setting
        self.title, self.hint = setting.title, setting.help

    def entries(self) -> list[Button]:
        current = self._setting.value(self.composer.settings)
        return [
            Button(f"choice:{value}", tr(label), partial(self._choose, value), active=value == current)
            for value, label in self._setting.menu.items()
        ]

    def _choose(self, value: object) -> None:
        composer, setting = self.composer, self._setting
        composer.back()
        if setting.needs_trial and value != setting.value(composer.settings):
            composer.open(TrialPage(composer, setting, value))
        else:
            composer.change_settings(**setting.set_to(value))


class TrialPage(AnswersPage):
    """A way of selecting that does not work could never be undone, so it lasts only if it can select Keep."""

    columns = 5

    def __init__(self, composer: Composer, setting: Setting, value: object, outcome: str = "") -> None:
        """`outcome` says how a lesson in it went."""
        super().__init__(composer)
        self._setting, self._value, self._outcome = setting, value, outcome
        selected_by_dwell = composer.settings.gaze.method in BY_DWELL
        composer.live_settings.try_out(setting.set_to(value))
        self._gaze, self._is_over = composer.settings.gaze, False
        scanning = TRIAL_SCAN_STEPS * self._gaze.scan_step_ms / 1000 if self._gaze.method == "scan" else 0
        self._left = ceil(TRIAL_S + scanning)
        self.title = setting.title
        self._takes_dwell_away = selected_by_dwell and self._gaze.method not in BY_DWELL
        if self._takes_dwell_away:
            self.hint = tr("A long look still selects Call or Back.")
        elif value == "glance":
            self.hint = NO_GLANCING if composer.settings.display.large_keys else outcome or ABOUT_GLANCING
        self._deadline: float | None = None
        self._describe()

    def leave(self) -> None:
        self._is_over = True
        self.composer.live_settings.try_out({})

    def is_outdated(self) -> bool:
        return self._is_over

    def screen(self) -> Screen:
        screen = super().screen()
        if not self._takes_dwell_away:
            return screen
        keys = (replace(key, long_look=key.id in ("call", "back")) for key in screen.targets)
        return replace(screen, targets=tuple(keys))

    def entries(self) -> list[Button]:
        keep = Button("keep", tr("Keep", context="a setting"), self._keep, "check")
        if self._value != "glance":
            return [keep]
        return [lesson_key(self.composer, tr("Lesson again") if self._outcome else tr("Lesson first")), keep]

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
        self.text = tr(
            "To keep “{choice}”, {how}.\nOtherwise things go back as they were in {seconds} s.",
            choice=tr(self._setting.menu[self._value]),
            how=tr(HOW_TO_KEEP[self._gaze.method]),
            seconds=self._left,
        )

    def _keep(self) -> None:
        self.composer.change_settings(**self._setting.set_to(self._value))
        self.composer.back()
