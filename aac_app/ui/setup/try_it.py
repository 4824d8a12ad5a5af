"""The Try it box: what the keyboard would offer for some keys."""

from contextlib import suppress

from PySide6.QtWidgets import QSizePolicy, QWidget

from aac_app.composer.draft import Draft
from aac_app.composer.services import Predictions
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.ui.forms.widgets import button, column, labelled, named, note, row, text_box, without_margins
from aac_app.ui.forms.workspace import Workspace
from aac_app.workers.prediction import PredictionService
from predictors.initials import comparable, fold
from predictors.options import QUICK, PredictorOptions
from predictors.requests import MAX_KEYS, ExpandRequest, WordsRequest


class SuggestionPreview:
    """It does without the language model, since a second copy would slow the user's own."""

    def __init__(self, profile: Profile, predictions: Predictions) -> None:
        self._profile, self._predictions = profile, predictions
        self._taught: object = None
        self._ticket, self._draft, self._shortcut = 0, Draft(), ""
        self._own: set[str] = set()
        self.words: list[str] = []
        self.sentences: list[str] = []

    @property
    def best(self) -> str:
        """What was most likely just added: one of the user's own sentences, or else a word."""
        words = [word for word in self.words if fold(word).startswith(fold(self._draft.word))]
        own = [sentence for sentence in self.sentences[:1] if comparable(sentence) in self._own]
        return next(iter([*own, *words, *self.sentences]), "")

    def ask(self, keys: str) -> None:
        draft = self._draft = Draft(keys)
        if not keys.strip():
            self._ticket, self.words, self.sentences = 0, [], []
            return
        service, background = self._taught_service(), self._profile.background()
        self._shortcut = self._profile.entries.shortcuts().get(fold(draft.pending), "")
        self._own = {comparable(text) for text in (self._shortcut, *background.phrases)}
        self._ticket = service.ask(
            WordsRequest(text=draft.text, keys=draft.word_keys(), background=background),
            ExpandRequest(text=draft.stem, keys=draft.initial_keys()[:MAX_KEYS], background=background),
        )

    def collect(self) -> None:
        for answer in self._predictions.poll():
            if answer.ticket != self._ticket:
                continue
            if isinstance(answer.request, WordsRequest):
                self.words = list(answer.options)
            else:
                self.sentences = list(filter(None, [self._shortcut, *answer.options]))

    def _taught_service(self) -> Predictions:
        self._predictions.configure(PredictorOptions((QUICK,), self._profile.settings().prediction.language))
        if (version := self._profile.lessons_version(self._profile.partners.company())) != self._taught:
            self._predictions.relearn(self._profile.lessons())
            self._taught = version
        return self._predictions


class TryIt(QWidget):
    def __init__(self, session: Workspace) -> None:
        super().__init__()
        self._predictions = PredictionService(self)
        self._preview = SuggestionPreview(session.profile, self._predictions)
        self._keys = text_box("Try it", "Type as the user would")
        self._keys.setFixedWidth(210)
        self._words = named(note(role="", wraps=False), "Words offered")
        self._sentences = named(note(role="", wraps=False), "Sentences offered")
        for line in self._words, self._sentences:
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._hear = named(button("Hear", lambda: session.say(self._preview.best)), "Hear the first suggestion")
        layout = row(labelled(self._keys), self._hear, lines := column(self._words, self._sentences))
        lines.setSpacing(0)
        layout.setSpacing(8)
        layout.setStretchFactor(lines, 1)
        self.setLayout(without_margins(layout))
        self._predictions.changed.connect(self._show)
        self._keys.textChanged.connect(self._ask)
        session.changed.connect(self._ask)
        session.closing.connect(self._predictions.close)
        session.example.connect(self._keys.setText)
        self._show()

    def _ask(self) -> None:
        with suppress(ProfileError):
            self._preview.ask(self._keys.text())
        self._show()

    def _show(self) -> None:
        preview = self._preview
        preview.collect()
        self._words.setText(_listed("Words", preview.words))
        self._sentences.setText(_listed("Sentences", preview.sentences))
        self._hear.setEnabled(bool(preview.best))


def _listed(title: str, texts: list[str]) -> str:
    return f"{title}:  {'   ·   '.join(texts)}" if texts else ""
