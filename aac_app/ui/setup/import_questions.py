"""What an import cannot tell by itself: which sender is the user, and which alphabet a file is in."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aac_app.caregiver.preview import Preview
from aac_app.profile.formats.senders import senders_of
from aac_app.profile.importing.items import Item
from aac_app.ui.forms.widgets import Menu, button, note, row, without_margins

_MOST_SENDERS = 200


class Questions(QWidget):
    answered = Signal()
    alphabet_chosen = Signal(str, str)
    """A file's name, and its code page."""

    def __init__(self) -> None:
        super().__init__()
        self._shown, self._asked = Preview(), list[Item]()
        self._who, self._senders = note(role="doubt", wraps=False), Menu("Which sender is the user?")
        self._senders.activated.connect(self._choose_me)
        self._again = button("Choose again", self._forget_me)
        self._which, self._alphabets = note("Which is spelled right?", "", wraps=False), Menu("Alphabet")
        self._alphabets.activated.connect(lambda at: self.alphabet_chosen.emit(*self._alphabets.value_at(at)))
        for menu in self._senders, self._alphabets:
            menu.setFixedWidth(300)
        layout = row(self._who, self._senders, self._again, None, self._which, self._alphabets)
        self.setLayout(without_margins(layout))

    def ask_about(self, shown: Preview) -> None:
        self._shown = shown
        self._ask_for_sender(shown)
        self._ask_for_alphabet(shown)

    def _ask_for_sender(self, shown: Preview) -> None:
        unsettled = shown.unsettled()
        chosen = [item.conversation.me[0] for item in shown.items if item.conversation and item.conversation.me]
        if unsettled:
            where = f" in {unsettled[0].source[:40]}" if chosen or len(unsettled) == 1 else ""
            self._who.setText(f"Which sender is the user{where}?")
            self._asked = unsettled[:1] if where else unsettled
            senders = senders_of(self._asked)[:_MOST_SENDERS]
            self._senders.show_options(
                {"": "Choose…", **{sender: sender for sender in senders}, None: "None of these: leave it out"}, ""
            )
        else:
            self._who.setText(f"The user is {', and '.join(dict.fromkeys(chosen))[:80]}." if chosen else "")
        self._who.setVisible(bool(unsettled or chosen))
        self._senders.setVisible(bool(unsettled))
        self._again.setVisible(bool(chosen) and not unsettled)

    def _ask_for_alphabet(self, shown: Preview) -> None:
        several = len(shown.readings) > 1
        options = {
            (name, reading.encoding): f"{name}: {reading}" if several else str(reading)
            for name, readings in shown.readings.items()
            for reading in readings
        }
        if options:
            self._alphabets.show_options(options, next(iter(options)))
        for part in self._which, self._alphabets:
            part.setVisible(bool(options))

    def _choose_me(self, at: int) -> None:
        if sender := self._senders.value_at(at):
            self._shown.choose_me(sender)
        elif sender is None:
            for item in self._asked:
                item.wanted = False
        self.answered.emit()

    def _forget_me(self) -> None:
        self._shown.forget_me()
        self.answered.emit()
