"""Small dialogs that ask for a line of text, or for one thing from a list."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, note, row, show_as, text_box
from predictors.initials import fold


class Question(QDialog):
    """It stays open, with the reason, if the work fails."""

    def __init__(self, tab: Tab, question: str, verb: str, work: Callable[[], str], *fields: QWidget) -> None:
        super().__init__(tab)
        self.setWindowTitle(tab.window().windowTitle())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self._problem = note(role="problem")
        self.agree = button(verb, lambda: self.accept() if tab.session.attempt(work) else None, primary=True)
        self.agree.setDefault(True)
        buttons = row(None, self.agree, button("Cancel", self.reject))
        self.setLayout(column(note(question, ""), *fields, self._problem, buttons))
        tab.session.reported.connect(self._show_problem)

    def _show_problem(self, line: str, is_problem: bool) -> None:
        show_as(self._problem, line if is_problem else "", "problem")


def ask_for_text(tab: Tab, question: str, verb: str, work: Callable[[str], str], text: str = "") -> None:
    box = text_box(question)
    box.setText(text)
    box.selectAll()
    Question(tab, question, verb, lambda: work(box.text()), box).open()


def ask_which(
    tab: Tab, question: str, verb: str, work: Callable[[str], str], options: Sequence[str], *, or_new: bool = False
) -> None:
    """Typing narrows the list. With `or_new`, what is typed is an option too."""
    search = text_box("Search the list", "Search, or type a new name" if or_new else "Search")
    table: TableView[str] = TableView(question, [question], lambda option: [option], single=True)
    table.horizontalHeader().hide()
    table.hint = "Nothing matches the search."
    dialog = Question(tab, question, verb, lambda: work(table.chosen()[0]), search, table)

    def narrow() -> None:
        typed = search.text().strip()
        found = [option for option in options if fold(typed) in fold(option)]
        is_new = or_new and typed and fold(typed) not in map(fold, found)
        table.show_items([*found, typed] if is_new else found)
        if len(table.items) == 1:
            table.selectRow(0)
        dialog.agree.setEnabled(bool(table.chosen()))

    search.textChanged.connect(narrow)
    table.picked.connect(lambda: dialog.agree.setEnabled(bool(table.chosen())))
    table.doubleClicked.connect(lambda: dialog.agree.click())
    narrow()
    dialog.resize(520, min(420, tab.window().height() - 40))  # clear of the user's keys above
    dialog.open()
