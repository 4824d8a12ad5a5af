"""The Dictation tab."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox

from aac_app.caregiver import dictation
from aac_app.profile.dictation import Utterance
from aac_app.settings.schema import all_settings
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import Menu, button, column, form, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace

TICKS = {
    "dictation.on": "Put the Talk key on the keyboard",
    "dictation.keep": "The user agrees to keep what they dictate",
}


def _cells(utterance: Utterance) -> tuple[str, ...]:
    date = f"{datetime.fromtimestamp(utterance.recorded_at):%d %b %Y}"
    return utterance.text, date, dictation.SOURCES[utterance.source]


class DictationTab(Tab):
    title = "Dictation"
    introduction = (
        "If the user can still speak a little, Sayso can learn to understand them and repeat it in a clear voice."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._ticks = [(all_settings()[name], QCheckBox(label)) for name, label in TICKS.items()]
        for setting, tick in self._ticks:
            tick.setToolTip(setting.help)
            tick.toggled.connect(partial(session.change_setting, setting))
        self._standing, self._versions = named(note(), "How well it understands"), Menu("Version")
        self._versions.activated.connect(self._use_version)
        self._table = TableView("Dictation recordings", ("Sentence", "Date", "From"), _cells, widths={1: 120, 2: 120})
        self._table.hint = "No recordings are kept."
        use_seed = partial(dictation.start_from_seed, self.profile)
        seed = button("Use a seed model…", partial(self.with_file, "Choose the clinic’s seed model", (), use_seed))
        erase = button("Erase all…", partial(self.confirm, partial(dictation.erasure, self.profile)))
        hear, remove = self._table.button("Hear it", self._hear), self._table.button("Remove", self._ask_to_remove)
        seeding = row(seed, note("This is only for a file that a clinic gave you."))
        seeding.setStretch(1, 1)
        self._version_form = form(self._versions)
        left = column(*(tick for _, tick in self._ticks), self._standing, self._version_form, seeding, None)
        self.body.addLayout(side_by_side(left, column(row(hear, None, remove, erase), self._table)), 1)

    def refresh(self) -> None:
        for setting, tick in self._ticks:
            with QSignalBlocker(tick):
                tick.setChecked(setting.value(self.session.settings.current))
        self._standing.setText(dictation.standing(self.profile))
        models, in_use = self.profile.personal_models.finished(), self.profile.personal_models.in_use()
        names = {model.weights: dictation.version_name(model) for model in reversed(models)}
        self._versions.show_options(names | {"": "Untaught"}, in_use.weights if in_use else "")
        self._version_form.setRowVisible(0, bool(models))
        self._table.show_items(self.profile.utterances.all()[::-1])

    def _use_version(self, at: int) -> None:
        def use() -> str:
            models = {model.weights: model for model in self.profile.personal_models.finished()}
            return dictation.use_version(self.profile, models.get(self._versions.value_at(at)))

        self.session.attempt(use)

    def _hear(self) -> None:
        self.session.play_sound(self.profile.utterances.flac(self._table.chosen()[0]))

    def _ask_to_remove(self) -> None:
        self.confirm(partial(dictation.removal, self.profile, self._table.chosen()))
