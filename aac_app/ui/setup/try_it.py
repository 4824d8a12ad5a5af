"""The Try it box: what the keyboard would offer for some keys."""

from contextlib import suppress

from PySide6.QtWidgets import QSizePolicy, QWidget

from aac_app.caregiver.preview import SuggestionPreview
from aac_app.profile.schema import ProfileError
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import button, column, labelled, named, note, row, text_box
from aac_app.workers.prediction import PredictionService


class TryIt(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._predictions = PredictionService(self)
        self._preview = SuggestionPreview(session.profile, self._predictions)
        self._keys = text_box("Try it", "A word’s start, or initials")
        self._keys.setFixedWidth(210)
        self._words, self._sentences = named(note(role=""), "Words offered"), named(note(role=""), "Sentences offered")
        for line in self._words, self._sentences:
            line.setWordWrap(False)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._hear = named(button("Hear", lambda: session.say(self._preview.best)), "Hear the first suggestion")
        layout = row(labelled(self._keys), self._hear, lines := column(self._words, self._sentences))
        lines.setSpacing(0)
        layout.setSpacing(8)
        layout.setStretchFactor(lines, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._predictions.changed.connect(self._show)
        self._keys.textChanged.connect(self._ask)
        session.changed.connect(self._ask)
        session.example.connect(self._keys.setText)
        self._show()

    def stop(self) -> None:
        self._predictions.close()

    def _ask(self) -> None:
        with suppress(ProfileError):
            self._preview.ask(self._keys.text())
        self._show()

    def _show(self) -> None:
        preview = self._preview
        preview.collect()
        for line, title, texts in (
            (self._words, "Words", preview.words),
            (self._sentences, "Sentences", preview.sentences),
        ):
            line.setText(f"{title}:  {'   ·   '.join(texts)}" if texts else "")
        self._hear.setEnabled(bool(preview.best))
