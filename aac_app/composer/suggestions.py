"""The words and sentences on offer, kept in step with what the page wants to know."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from aac_app.composer.notices import Notice
from aac_app.composer.services import Predictions
from aac_app.settings.schema import PredictionSettings
from predictors.initials import comparable, fold
from predictors.options import PredictorOptions
from predictors.protocols import ModelStatus
from predictors.requests import Background, ExpandRequest, Lesson, ReplaceRequest, Request, Turn, WordsRequest


class Slots:
    """A row of suggestions in which an option, once shown, stays where it is until the user's next key."""

    def __init__(self, count: int) -> None:
        self.shown = [""] * count
        """An empty string is an empty slot."""
        self.answered = False
        """Until the question has an answer, what shows is left over from the last one."""
        self.held: frozenset[int] = frozenset()
        """A dwell is running on these slots, so even a leftover stays."""
        self._last_places = [""] * count

    @property
    def first(self) -> str:
        return next(filter(None, self.shown), "")

    def offer(self, options: Sequence[str], most: int | None = None) -> None:
        """Fill empty slots from these, best first, until `most` are full. A word that was just up gets its old slot."""
        waiting: dict[str, str] = {}
        for option in filter(None, options):
            waiting.setdefault(comparable(option), option)
        slots = [option if self.answered or slot in self.held else "" for slot, option in enumerate(self.shown)]
        staying = {comparable(option) for option in slots if option}
        room = max(0, min(most or len(slots), len(slots)) - len(staying))
        waiting = dict([entry for entry in waiting.items() if entry[0] not in staying][:room])
        slots = [option or waiting.pop(place, "") for option, place in zip(slots, self._last_places, strict=True)]
        newcomers = iter(waiting.values())
        self.shown = [option or next(newcomers, "") for option in slots]
        self._last_places = [comparable(option) for option in self.shown]
        self.answered = True

    def keep(self, still_fits: Callable[[str], bool]) -> None:
        """The question changed: until its answer comes, show only what answers it too."""
        self.held, self.answered = frozenset(), False
        self.shown = [option if option and still_fits(option) else "" for option in self.shown]


SLOTS = 5
READINGS = 40
"""Sentences asked for. Those not shown cost nothing more, and tell Fix what else a word may be."""
WORDS_PATIENCE_S, SENTENCES_PATIENCE_S = 0.3, 1.0
"""How long a row waits for its final answer. Then rough options take half of its slots, and keep them."""
LONGEST_WAIT_S = 3.0
"""After this, rough options take the other slots too."""


@dataclass(frozen=True)
class Question:
    words: WordsRequest | ReplaceRequest | None = None
    sentences: ExpandRequest | None = None
    typed: str = ""
    """The letters so far of the word: a word that starts with them stays up until the answer comes."""
    own_sentence: str = ""
    """Offered first, whatever the predictors say."""
    kept_words: int | None = None
    """If set, only this many words of `own_sentence` are sure: the answer's best ending for them comes first."""
    own_words: tuple[str, ...] = ()
    """Offered first."""
    wrong_word: str = ""
    """Never offered."""


def _typing(request: Request | None) -> Request | None:
    return request and replace(request, context=(), background=Background())


@dataclass
class _Wait:
    """For the final answer to one request."""

    rough: Sequence[str] = ()
    seconds: float = 0


class Suggestions:
    """The user gets what they read: nothing shows that a later answer to the same keys would replace."""

    def __init__(self, predictions: Predictions, count: int = SLOTS) -> None:
        self.count = count
        self._predictions = predictions
        self.clear()

    @property
    def busy(self) -> bool:
        return self._predictions.busy

    @property
    def awaits_sentences(self) -> bool:
        return self._sentences_wait is not None and self.busy

    def configure(self, options: PredictorOptions) -> None:
        self._predictions.configure(options)
        self._ticket: int | None = None  # so the next `ask` goes out even if it is the same

    def learn(self, lesson: Lesson) -> None:
        self._predictions.learn([lesson])

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._predictions.relearn(lessons)
        self._ticket = None

    def clear(self) -> None:
        """What is showing may no longer be offered, even until the next answer comes."""
        self.words, self.sentences = Slots(self.count), Slots(self.count)
        self.readings: Sequence[str] = ()
        """All of the latest answer's sentences."""
        self._question = Question()
        self._words_wait: _Wait | None = None
        self._sentences_wait: _Wait | None = None
        self._ticket = None

    def ask(self, question: Question, context: tuple[Turn, ...], background: Background, *, in_view: bool) -> None:
        """While options are `in_view`, a new context or model only fills the empty slots."""
        if words := question.words:
            count = self.count + (isinstance(words, WordsRequest) and words.fresh)  # one may be the wrong word
            question = replace(question, words=replace(words, context=context, background=background, n=count))
        if sentences := question.sentences:
            count = max(READINGS, self.count)
            question = replace(question, sentences=replace(sentences, context=context, background=background, n=count))
        if question == self._question and self._ticket is not None:
            return
        earlier, self._question = self._question, question
        if not in_view or _words_for(question) != _words_for(earlier):
            prefix = fold(question.typed)
            self.words.keep(lambda word: bool(question.words and prefix) and fold(word).startswith(prefix))
            self._words_wait = _Wait() if question.words else None
        if not in_view or _sentences_for(question) != _sentences_for(earlier):
            self.readings = ()
            self.sentences = Slots(self.count)  # sentences are read from the top, so new ones start best first
            self._sentences_wait = _Wait() if question.sentences and question.sentences.keys else None
            if question.kept_words is None:
                self.sentences.offer([question.own_sentence])
        self._ticket = self._predictions.ask(*filter(None, (question.words, question.sentences)))

    def collect(self) -> None:
        """Take in the answers that have arrived."""
        for answer in self._predictions.poll():
            if answer.ticket != self._ticket:
                continue
            for_sentences = isinstance(answer.request, ExpandRequest)
            if not answer.final:
                if wait := self._sentences_wait if for_sentences else self._words_wait:
                    wait.rough = answer.options
            elif not isinstance(answer.request, ExpandRequest):
                self._words_wait = None
                self._offer_words(answer.options)
            elif answer.request.keys:
                self._sentences_wait = None
                self._offer_sentences(answer.options)

    def pass_time(self, seconds: float) -> bool:
        """Make do with rough options if the model is slow. Returns whether that changed what shows."""
        before = self.words.shown, self.sentences.shown
        # A correction has only one ending, which a better answer could not join, so it waits longest.
        for_sentences = SENTENCES_PATIENCE_S if self._question.kept_words is None else LONGEST_WAIT_S
        for wait, patience, offer in (
            (self._words_wait, WORDS_PATIENCE_S, self._offer_words),
            (self._sentences_wait, for_sentences, self._offer_sentences),
        ):
            if wait:
                wait.seconds += seconds
                if wait.seconds >= patience:
                    offer(wait.rough, self.count if wait.seconds >= LONGEST_WAIT_S else (self.count + 1) // 2)
        return before != (self.words.shown, self.sentences.shown)

    def _offer_words(self, options: Sequence[str], most: int | None = None) -> None:
        wrong = comparable(self._question.wrong_word)
        self.words.offer([word for word in (*self._question.own_words, *options) if comparable(word) != wrong], most)

    def _offer_sentences(self, options: Sequence[str], most: int | None = None) -> None:
        self.readings = options
        self.sentences.offer([self._reworked(options), self._question.own_sentence, *options], most)

    def _reworked(self, options: Sequence[str]) -> str:
        count, sentence = self._question.kept_words, self._question.own_sentence
        if count is None:
            return ""
        kept = sentence.split()[:count]
        for words in map(str.split, options):
            if len(words) > count and comparable(" ".join(words[:count])) == comparable(" ".join(kept)):
                reworked = " ".join([*kept, *words[count:]])
                if re.findall(r"\d", reworked) == re.findall(r"\d", sentence):
                    return reworked
        return ""


def _words_for(question: Question) -> object:
    """What the row of words must follow at once. Vocabulary is among it: whoever adds a name looks to see it come."""
    vocabulary = question.words and question.words.background.vocabulary
    return _typing(question.words), vocabulary, question.own_words, question.wrong_word


def _sentences_for(question: Question) -> object:
    return _typing(question.sentences), question.own_sentence, question.kept_words


def model_notice(status: ModelStatus, settings: PredictionSettings) -> Notice | None:
    meanwhile = "You can type meanwhile, with simpler suggestions."
    match status.state:
        case "downloading":
            done = "" if status.progress is None else f" {status.progress:.0%}"
            detail = f"The language model downloads only once. {meanwhile}"
            return Notice(f"Downloading{done}", detail, progress=status.progress)
        case "loading":
            return Notice("Model loading", f"The language model is loading. {meanwhile}")
        case "failed":
            return Notice("No language model", f"{status.message} Sayso keeps trying. {meanwhile}", problem=True)
        case "ready" if status.message:
            return Notice("Plug-in set aside", status.message, problem=True)
        case "ready" if settings.language != "en" and settings.sentences:
            return Notice("Sentences in English", "The language model's sentences are English only.")
    return None
