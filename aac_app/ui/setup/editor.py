"""A tab with a form beside a list. It adds what is typed, or changes the row that is selected."""

from typing import Generic

from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import T, TableView
from aac_app.ui.forms.widgets import button
from aac_app.ui.forms.workspace import Workspace


class EditorTab(Tab, Generic[T]):
    def __init__(self, session: Workspace, table: TableView[T]) -> None:
        super().__init__(session)
        self.table = table
        self.editing: T | None = None
        self.save_button = button("Add", lambda: session.attempt(self.save), primary=True)
        self.cancel_button = button("Cancel", self.start_afresh)
        self.cancel_button.hide()
        table.picked.connect(self._follow_selection)

    def fill_form(self) -> None:
        """Show `editing`, or empty the boxes if it is None."""
        raise NotImplementedError

    def has_changes(self) -> bool:
        """Whether anything has been typed since `fill_form`."""
        raise NotImplementedError

    def save(self) -> str:
        raise NotImplementedError

    def unfinished(self) -> str:
        if not self.has_changes():
            return ""
        return f"What you typed is not saved yet. Choose {self.save_button.text()} to keep it."

    def start_afresh(self) -> None:
        self.table.clearSelection()
        self._edit(None)

    def _follow_selection(self) -> None:
        chosen = self.table.chosen()
        if len(chosen) == 1:
            self._edit(chosen[0])
        elif self.editing:
            self._edit(None)

    def _edit(self, item: T | None) -> None:
        self.editing = item
        self.save_button.setText("Save changes" if item else "Add")
        self.cancel_button.setVisible(bool(item))
        self.fill_form()
