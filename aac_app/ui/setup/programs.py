"""The Programs tab."""

from pathlib import Path

from aac_app.desktop.launching import command_for
from aac_app.desktop.messages import Launch
from aac_app.profile.entries import tidy
from aac_app.profile.programs import Program, listed_programs, save_programs
from aac_app.profile.schema import ProfileError
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, form, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace

LONGEST_LABEL = 40


class ProgramsTab(Tab):
    title = "Programs"
    introduction = "The user can open these by gaze, under More, Tools, Other program, Program, Open."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._name, self._file = text_box("Name on its key", "e.g. Email"), text_box("Program", "e.g. notepad")
        self._opens = text_box("Opens", "optional: a document or web address")
        self._table: TableView[Program] = TableView(
            "Programs", ("Key", "Program", "Opens"), lambda each: (each.name, each.file, each.opens), wide=1
        )
        self._table.hint = "No programs yet."
        add = button("Add", lambda: session.attempt(self._add), primary=True)
        find = button("Find the program…", lambda: self.ask_for_file("Choose a program", (), self._show_file))
        remove = self._table.button("Remove", lambda: session.attempt(self._remove))
        for box in self._name, self._file, self._opens:
            box.returnPressed.connect(add.click)
        left = column(form(self._name, self._file, self._opens), row(add, find, None, remove), None)
        self.body.addLayout(side_by_side(left, column(self._table)), 1)

    def refresh(self) -> None:
        self._table.show_items(listed_programs(self.profile))

    def unfinished(self) -> str:
        return "This program is not saved yet. Choose Add to keep it." if self._file.text().strip() else ""

    def _show_file(self, file: Path) -> None:
        self._file.setText(str(file))

    def _add(self) -> str:
        """It takes the place of a program with the same name."""
        # Explorer copies a path with quotes.
        file, opens = (box.text().strip().strip('"') for box in (self._file, self._opens))
        if not file:
            raise ProfileError("Type the program's name, or choose Find the program.")
        try:
            command_for(Launch(file, opens))
        except ValueError as error:
            raise ProfileError(str(error)) from error
        new = Program(tidy(self._name.text(), LONGEST_LABEL) or Path(file).stem[:LONGEST_LABEL], file, opens)
        programs = {program.name: program for program in (*listed_programs(self.profile), new)}
        save_programs(self.profile, list(programs.values()))
        for box in self._name, self._file, self._opens:
            box.clear()
        return f"The user can now open {new.name}."

    def _remove(self) -> str:
        chosen = self._table.chosen()
        save_programs(self.profile, [program for program in listed_programs(self.profile) if program not in chosen])
        return f"Removed from the list: {', '.join(program.name for program in chosen)}."
