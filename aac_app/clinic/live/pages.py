"""What the keyboard shows the client between trials, and when it may interrupt them."""

from collections.abc import Sequence

from aac_app.clinic import Condition
from aac_app.clinic.live import Purpose, Task
from aac_app.clinic.live.plan import Option, Plan
from aac_app.clinic.wording import in_seconds
from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.choosing import TrialPage
from aac_app.composer.screen import Screen, TextPanel
from aac_app.composer.services import microphone_is_open
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button

# Half a row lies between them, so that a gaze that reads low cannot agree by accident.
TEXT, ANSWERS = Rect(0.5, 2.05, 10, 2.3), Rect(0, 4.85, 11, 1.15)
LEAD_SHARE = 0.4
HOW = {
    Condition.LETTERS: later("Spell every word. There are no suggestions."),
    Condition.WORDS: later("Start a word, and pick it when it appears above the letters."),
    Condition.INITIALS: later(
        "Type the first letter of each word, then pick the sentence by its number. Or choose Fix."
    ),
    Condition.BOTH: later("Type initials and pick the sentence, or start a word and pick it: whichever suits you."),
    Condition.GLANCE: later(
        "Glance over each word's letters without stopping. Then look up, and choose your sentence."
    ),
}
HOW_TO_SELECT = {
    "dwell": later("After Start, keep looking at a key to select it."),
    "blink": later("After Start, look at a key and shut your eyes until you hear a click."),
    "switch": later("After Start, look at a key and press your switch."),
    "scan": later("After Start, press your switch to begin, at the key's row, and at the key."),
}
HOW_TO_STOP = later("You can stop at any time: choose More, then Stop session.")
QUIET_S = 3
"""A request waits until the client has done nothing for this long."""


class SessionPage(BasePage):
    """Text to read, and large answers under it. Keyboard leads away, to say something with nothing recorded."""

    def __init__(
        self, composer: Composer, heading: str, text: str, answers: Sequence[Button], phrase: str = ""
    ) -> None:
        super().__init__(composer)
        self._title, _, self._hint = heading.partition("\n")
        self._text, self._answers, self._phrase = text, answers, phrase

    def screen(self) -> Screen:
        composer = self.composer
        answers = (entry.at(rect) for entry, rect in zip(self._answers, ANSWERS.cells(len(self._answers)), strict=True))
        lead = Rect(TEXT.x, TEXT.y, TEXT.width, TEXT.height * (LEAD_SHARE if self._phrase else 1))
        phrase = TextPanel(Rect(TEXT.x, TEXT.y + lead.height, TEXT.width, TEXT.height - lead.height), self._phrase, 0.5)
        return Screen(
            (*parts.standing_keys(composer), parts.keyboard_key(composer), *answers),
            (
                *parts.reading_area(composer, sentences=False, title=self._title, hint=self._hint),
                TextPanel(lead, self._text, 0.28),
                *([phrase] if self._phrase else []),
            ),
        )


class QuietMoment:
    """On any page, once the client is neither selecting nor writing, resting, talking or being checked."""

    def __init__(self, composer: Composer) -> None:
        self._composer, self._text = composer, composer.draft.text
        self._since: float | None = None

    def disturb(self) -> None:
        self._since = None

    def has_come(self, now: float) -> bool:
        composer = self._composer
        if self._since is None or self._is_busy() or composer.draft.text != self._text:
            self._since, self._text = now, composer.draft.text
        return now - self._since >= QUIET_S

    def _is_busy(self) -> bool:
        """Leaving the page would end a trial of another way of selecting, or cut a recording short."""
        composer, screen = self._composer, self._composer.screen
        is_talking = screen.microphone_open and not microphone_is_open(composer.services.listening)
        is_trying = isinstance(composer.page, TrialPage)
        return screen.keeps_layout or composer.services.sounds.speaking or is_talking or is_trying


def _task_in_words(plan: Plan, done: int) -> str:
    if plan.purpose is Purpose.DWELL:
        return tr("spell short phrases for up to ten minutes, with quicker and slower keys")
    count = len(plan.steps) - done
    if plan.task is Task.CONVERSATION:
        if count == 1:
            return tr("talk as usual for 1 more message") if done else tr("talk as usual for 1 message")
        if done:
            return tr("talk as usual for {count} more messages", count=count)
        return tr("talk as usual for {count} messages", count=count)
    if count == 1:
        task = tr("copy 1 more phrase") if done else tr("copy 1 phrase")
    else:
        task = tr("copy {count} more phrases", count=count) if done else tr("copy {count} phrases", count=count)
    return tr("{task}, selecting in different ways", task=task) if plan.purpose is Purpose.ACCESS else task


def consent_text(plan: Plan, done: int) -> str:
    request = tr(
        "Your clinician asks you to {task}, to see which settings suit you.\n"
        "Sayso would record your speed, your corrections and how well it follows your eyes. That stays on this "
        "computer until it is carried to your home or clinic, or put in a report, which can show what you typed.",
        task=_task_in_words(plan, done),
    )
    return "\n".join((request, tr(HOW_TO_STOP), tr("Do you agree?")))


def instructions(option: Option) -> str:
    if option.access and option.access.dictation:
        return tr("After Start, choose Talk and say the phrase. Then pick it by its number, or choose Fix.")
    selecting = HOW_TO_SELECT.get(option.access.method, "") if option.access else ""
    return f"{tr(selecting)} {tr(HOW[option.condition])}".strip()


def name_of(option: Option) -> str:
    if option.access and option.access.dwell_ms:
        return f"{tr('Dwell')} {in_seconds(option.access.dwell_ms)}"
    return tr(option.label)


def place_in(plan: Plan, number: int) -> str:
    step = plan.steps[number]
    kind = tr("practice") if step.practice else tr("phrase") if step.phrase else tr("message")
    if plan.purpose is Purpose.DWELL:
        return f"{name_of(step.option)}: {kind} {number or ''}".rstrip()
    alike = [
        at for at, other in enumerate(plan.steps) if (other.option, other.practice) == (step.option, step.practice)
    ]
    place = tr("{number} of {count}", number=alike.index(number) + 1, count=len(alike))
    return f"{name_of(step.option)}: {kind} {place}"
