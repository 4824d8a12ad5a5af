"""The Try it box: what the keyboard would offer for some keys."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from aac_app.composer.draft import Draft
from aac_app.profile.schema import ProfileError
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import button, column, form, named, note, row, text_box
from predictors.initials import comparable, fold
from predictors.options import QUICK, PredictorOptions
from predictors.requests import MAX_KEYS, ExpandRequest, Request, WordsRequest
from predictors.service import PredictionService


class TryIt(QWidget):
    """It does without the language model, since a second copy would slow the user's own."""

    _woke = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._profile = session, session.profile
        self._service: PredictionService | None = None
        self._taught: object = None
        self._ticket, self._shortcut, self._best = 0, "", ""
        self._keys = text_box("Try it", "A word’s start, or initials")
        self._keys.setFixedWidth(210)
        self._words, self._sentences = named(note(role=""), "Words offered"), named(note(role=""), "Sentences offered")
        for line in self._words, self._sentences:
            line.setWordWrap(False)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        hear = named(button("Hear", lambda: session.say(self._best)), "Hear the first suggestion")
        layout = row(form(self._keys), hear, lines := column(self._words, self._sentences))
        lines.setSpacing(0)
        layout.setStretchFactor(lines, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._woke.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._keys.textChanged.connect(self._ask)
        session.changed.connect(self._ask)
        session.example.connect(lambda keys: self._keys.setText(keys.lower()))

    def stop(self) -> None:
        if self._service:
            self._service.close()

    def _ask(self) -> None:
        draft = Draft(self._keys.text())
        if not draft.text.strip():
            self._ticket, self._best = 0, ""
            self._words.clear()
            self._sentences.clear()
            return
        with suppress(ProfileError):
            service, background = self._taught_service(), self._profile.background()
            self._shortcut = self._profile.entries.shortcuts().get(fold(draft.pending), "")
            requests: list[Request] = [WordsRequest(text=draft.text, keys=draft.word_keys(), background=background)]
            requests.append(ExpandRequest(text=draft.stem, keys=draft.initial_keys()[:MAX_KEYS], background=background))
            self._ticket = service.ask(*requests)

    def _taught_service(self) -> PredictionService:
        options = PredictorOptions((QUICK,), self._profile.settings().prediction.language)
        self._service = self._service or PredictionService(options, self._wake)
        self._service.configure(options)
        if (version := self._profile.lessons_version(self._profile.partners.company())) != self._taught:
            self._service.relearn(self._profile.lessons())
            self._taught = version
        return self._service

    def _wake(self) -> None:
        with suppress(RuntimeError):  # Qt has already deleted this object
            self._woke.emit()

    def _collect(self) -> None:
        for answer in self._service.poll() if self._service else ():
            if answer.ticket != self._ticket:
                continue
            if isinstance(answer.request, WordsRequest):
                typed = fold(Draft(self._keys.text()).word)
                self._words.setText(f"Words:  {'   ·   '.join(answer.options)}")
                self._best = next((word for word in answer.options if fold(word).startswith(typed)), "")
                continue
            options = list(filter(None, [self._shortcut, *answer.options]))
            self._sentences.setText(f"Sentences:  {'   ·   '.join(options)}")
            own = {comparable(text) for text in (self._shortcut, *answer.request.background.phrases)}
            if options and (not self._best or comparable(options[0]) in own):
                self._best = options[0]
