"""The box in which ALSFRS-R scores are entered."""

from datetime import date
from functools import partial

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDateEdit, QDialog

from aac_app.clinic import ClinicError
from aac_app.clinic.diary import erasing
from aac_app.clinic.diary.scores import BEST, ITEMS, Scores, read_scores, save_scores
from aac_app.clinic.wording import day_in_words
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import Menu, button, column, form, labelled, named, note, row

CHOICES: dict[int | None, str] = {score: "–" if score is None else str(score) for score in (None, *range(BEST, -1, -1))}


class ScoresDialog(QDialog):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self.setWindowTitle("ALSFRS-R scores")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tab = tab
        self._day = named(QDateEdit(QDate.currentDate()), "Day")
        self._day.setDisplayFormat("d MMM yyyy")
        self._menus = {item: Menu(item) for item in ITEMS}
        for menu in self._menus.values():
            menu.setMinimumWidth(64)
        self._earlier: TableView[Scores] = TableView(
            "Saved scores", ("Day", "Saved scores"), lambda each: (day_in_words(each.day), each.in_words()), wide=1
        )
        self._earlier.setColumnWidth(0, 120)
        self._earlier.hint = "No scores yet."
        self._earlier.picked.connect(self._show_chosen)
        self._problem = note("", "problem")
        menus = list(self._menus.values())
        fields = row(*(form(*menus[at : at + 3]) for at in range(0, len(ITEMS), 3)))
        erase = self._earlier.button("Erase selected", self._erase)
        buttons = row(
            button("Save", self._save, primary=True), erase, self._problem, None, button("Cancel", self.reject)
        )
        advice = note("Score with your own copy of the scale: 4 is normal. Leave out what was not asked.")
        top = row(labelled(self._day), advice)
        top.setStretchFactor(advice, 1)
        self.setLayout(column(top, fields, self._earlier, buttons))
        self.resize(860, min(380, tab.window().height() - 60))
        self._show({})
        self._refresh()
        self._day.dateChanged.connect(self._show_day)

    def _refresh(self) -> None:
        self._earlier.show_items(read_scores(self._tab.profile)[::-1])
        self._show_day()

    def _date(self) -> date:
        return date.fromisoformat(self._day.date().toString(Qt.DateFormat.ISODate))

    def _show_day(self) -> None:
        """A day's saved scores are shown, so that saving never replaces them unseen."""
        if saved := next((each for each in self._earlier.items if each.day == self._date()), None):
            self._show(dict(saved.items))

    def _show_chosen(self) -> None:
        for scores in self._earlier.chosen()[:1]:
            self._day.setDate(QDate(scores.day.year, scores.day.month, scores.day.day))
            self._show_day()

    def _show(self, items: dict[str, int]) -> None:
        for item, menu in self._menus.items():
            menu.show_options(CHOICES, items.get(item))

    def _save(self) -> None:
        chosen = {item: menu.value_at(menu.currentIndex()) for item, menu in self._menus.items()}
        scores = Scores(self._date(), {item: score for item, score in chosen.items() if score is not None})

        def save() -> str:
            try:
                return save_scores(self._tab.profile, scores)
            except ClinicError as error:  # this box may cover the window's own line
                self._problem.setText(str(error))
                raise

        if self._tab.session.attempt(save):
            self.accept()

    def _erase(self) -> None:
        self._tab.confirm(partial(erasing.of_scores, self._tab.profile, self._earlier.chosen()[0]))
        self.accept()
