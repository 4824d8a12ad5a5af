"""What the client sees between messages: the request for consent, what comes next, rests, and the end."""

from collections.abc import Sequence

from aac_app.clinic.conditions import Condition
from aac_app.clinic.live import Task
from aac_app.clinic.live.plan import Plan
from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import Screen, TextPanel
from keyboards.geometry import Rect
from keyboards.targets import Entry

# Half a row lies between them, so that a gaze that reads low cannot agree by accident.
TEXT, ANSWERS = Rect(0.5, 2.05, 10, 2.3), Rect(0, 4.85, 11, 1.15)
HOW = {
    Condition.LETTERS: "Spell every word. There are no suggestions.",
    Condition.WORDS: "Start a word, and pick it when it appears above the letters.",
    Condition.INITIALS: "Type the first letter of each word, then pick the sentence by its number. Or choose Fix.",
    Condition.BOTH: "Type initials and pick the sentence, or start a word and pick it: whichever suits you.",
}
HOW_TO_STOP = "You can stop at any time: choose More, then Stop session."


class SessionPage(BasePage):
    """Text to read, and large answers under it. Keyboard leads away, to say something with nothing recorded."""

    def __init__(self, composer: Composer, heading: str, text: str, answers: Sequence[Entry]) -> None:
        super().__init__(composer)
        self._title, _, self._hint = heading.partition("\n")
        self._text, self._answers = text, answers

    def screen(self) -> Screen:
        composer = self.composer
        answers = (entry.at(rect) for entry, rect in zip(self._answers, ANSWERS.cells(len(self._answers)), strict=True))
        return Screen(
            (*parts.standing_keys(composer), parts.keyboard_key(composer), *answers),
            (
                *parts.reading_area(composer, sentences=False, title=self._title, hint=self._hint),
                TextPanel(TEXT, self._text, 0.28),
            ),
        )


def consent_text(plan: Plan, done: int) -> str:
    count = len(plan.steps) - done
    if plan.task is Task.COPY:
        asked = f"copy {count}{' more' * bool(done)} phrase{'s' * (count != 1)}"
    else:
        asked = f"talk as usual for {count}{' more' * bool(done)} message{'s' * (count != 1)}"
    return (
        f"Your clinician asks you to {asked}, to see which settings suit you.\n"
        "Sayso would record your speed, your corrections and how well it follows your eyes. That stays on this "
        "computer until it is put in a report, in which the clinician can choose to show what you typed.\n"
        f"{HOW_TO_STOP}\nDo you agree?"
    )


def place_in(plan: Plan, number: int) -> str:
    step = plan.steps[number]
    alike = [
        at
        for at, other in enumerate(plan.steps)
        if (other.condition, other.practice) == (step.condition, step.practice)
    ]
    kind = "practice" if step.practice else "phrase" if step.phrase else "message"
    return f"{step.condition.label}: {kind} {alike.index(number) + 1} of {len(alike)}"
