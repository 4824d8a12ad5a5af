"""The box in which the therapist ticks the ways of selecting to compare."""

from PySide6.QtWidgets import QCheckBox, QWidget

from aac_app.clinic import actions
from aac_app.clinic.access import DWELL_TIMES, METHODS, Access
from aac_app.clinic.estimates import FEWEST
from aac_app.clinic.live import MOST_TRIALS
from aac_app.clinic.live.plan import MOST_OPTIONS
from aac_app.clinic.phrases import read_phrases
from aac_app.clinic.wording import in_seconds
from aac_app.ui.clinic.widgets import AskingTab, CountBox, SourceBox, in_columns
from aac_app.ui.forms.asking import Question
from aac_app.ui.forms.widgets import column, form, named, note

WAYS = (Access(), Access(large_keys=True), Access(large_keys=False), *map(Access, METHODS), Access(dictation=True))
TRIALS = FEWEST + 1


def ask_what_to_compare(tab: AskingTab) -> None:
    ways = {way: QCheckBox(way.label) for way in WAYS}
    ways[Access()].setChecked(True)
    dwells = (Access(dwell_ms=ms) for ms in DWELL_TIMES)
    times = {way: named(QCheckBox(in_seconds(way.dwell_ms)), way.label) for way in dwells}
    source = SourceBox(tab, "Phrases", (".csv", ".txt"), first="short")
    trials = CountBox(tab, "Phrases with each", TRIALS, 1, MOST_TRIALS)
    spelling = QCheckBox("Spell, with no suggestions")

    def start() -> str:
        ticked = [way for way, box in (ways | times).items() if box.isChecked()]
        phrases = read_phrases(source.currentData())
        return actions.compare_access(tab.profile, ticked, phrases, trials.count, letters_only=spelling.isChecked())

    layout = column(
        in_columns(3, ways.values()),
        note("You can also tick particular dwell times."),
        in_columns(5, times.values()),
        form(source, trials),
        spelling,
    )
    layout.setContentsMargins(0, 0, 0, 0)
    choices = QWidget()
    choices.setLayout(layout)
    question = Question(tab, f"Tick from 2 to {MOST_OPTIONS} things to compare.", "Start comparing", start, choices)
    question.accepted.connect(tab.asked)
    question.open()
