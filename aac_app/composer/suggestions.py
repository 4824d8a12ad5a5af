"""The words and sentences on offer, kept in step with what the page wants to know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from aac_app.composer.services import Predictions
from aac_app.composer.slots import Slots
from predictors.initials import comparable, fold
from predictors.options import PredictorOptions
from predictors.requests import (
    Background,
    DictateRequest,
    ExpandRequest,
    GlanceRequest,
    Lesson,
    Reading,
    ReplaceRequest,
    Request,
    Turn,
    WordsRequest,
)

SLOTS = 5
READINGS = 40
"""Sentences asked for. Those not shown cost nothing more, and tell Fix what else a word may be."""
WORDS_PATIENCE_S, SENTENCES_PATIENCE_S = 0.3, 2.5
"""How long a row waits for its final answer. Then rough options take half of its slots, and keep them.

Rough sentences are seldom right, and putting one right takes far longer than this wait.
"""
LONGEST_WAIT_S = 4.0
"""After this, rough options take the other slots too."""
DOUBTFUL = 0.25
"""If the sentences on offer have less chance than this between them, reading them is seldom worth the time."""
SentencesRequest = ExpandRequest | GlanceRequest | DictateRequest


@dataclass(frozen=True)
class Question:
    words: WordsRequest | ReplaceRequest | None = None
    sentences: SentencesRequest | None = None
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
    is_being_heard: bool = False
    """The sentences cannot be asked for until a recording has been heard."""


def total_chance(options: Sequence[str]) -> float | None:
    """None if any is unknown, as a shortcut's or a plug-in's is."""
    chances = [option.chance if isinstance(option, Reading) else None for option in options]
    return None if None in chances else sum(filter(None, chances))


def _typed_part(request: Request | None) -> Request | None:
    """The request without what can change while the user does nothing."""
    if isinstance(request, SentencesRequest):
        request = replace(request, rejected=())
    return request and replace(request, context=(), background=Background())


class _Wait(Struct):
    """For the final answer to one request."""

    rough: Sequence[str] = ()
    seconds: float = 0


def _has_input(request: Request | None) -> bool:
    return bool(request.keys) if isinstance(request, ExpandRequest) else isinstance(request, SentencesRequest)


class _Refusal(Struct, frozen=True):
    """Sentences that the user does not want after `stem`, and what was on offer until they said so."""

    stem: str
    sentences: tuple[str, ...]
    asked: object = None
    shown: Sequence[str] = ()
    readings: Sequence[str] = ()


class Suggestions:
    """The user gets what they read: nothing shows that a later answer to the same keys would replace."""

    def __init__(self, predictions: Predictions, count: int = SLOTS) -> None:
        self.count = count
        self._predictions = predictions
        self.clear()

    def clear(self) -> None:
        """What is showing may no longer be offered, even until the next answer comes."""
        self.words, self.sentences = Slots(self.count), Slots(self.count)
        self.readings: Sequence[str] = ()
        """All of the latest answer's sentences."""
        self.replies: Sequence[str] = ()
        """To the partner's last turn, while nothing is typed."""
        self._refusals: list[_Refusal] = []
        self._message_length = 0
        self._question = Question()
        self._words_wait: _Wait | None = None
        self._sentences_wait: _Wait | None = None
        self._ticket: int | None = None

    @property
    def busy(self) -> bool:
        return self._predictions.busy

    @property
    def awaits_sentences(self) -> bool:
        return self._question.is_being_heard or (self._sentences_wait is not None and self.busy)

    @property
    def are_dictated(self) -> bool:
        return isinstance(self._question.sentences, DictateRequest)

    @property
    def has_others(self) -> bool:
        return any(self.sentences.shown) and bool(self._wanted(self.readings, but=self.sentences.shown))

    @property
    def chance(self) -> float | None:
        """That the user's sentence is among those on offer, if the predictors say."""
        return total_chance(shown) if (shown := list(filter(None, self.sentences.shown))) else None

    @property
    def is_doubtful(self) -> bool:
        """The model thinks little of all the sentences on offer."""
        return self.chance is not None and self.chance < DOUBTFUL

    @property
    def can_go_back(self) -> bool:
        """The user's last step was `pass_over`."""
        return bool(self._refusals) and self._refusals[-1].asked == _sentences_for(self._question)

    def pass_over(self) -> None:
        """None of these sentences is right. The next ones are in hand, so they show at once."""
        shown = self.sentences.shown
        asked = _sentences_for(self._question)
        self._refusals.append(_Refusal(self._stem, tuple(filter(None, shown)), asked, shown, self.readings))
        self._start_sentences(self._wanted(self.readings))

    def go_back(self) -> None:
        refusal = self._refusals.pop()
        self.readings = refusal.readings
        self._start_sentences(refusal.shown)

    def reject(self, sentences: Sequence[str]) -> None:
        """The user marked these wrong, so they are not offered again for this place in this message."""
        self._refusals.append(_Refusal(self._stem, tuple(sentences)))

    def follow_message(self, text: str) -> None:
        """Refusals last as long as the message. Deleting it letter by letter, to try again, does not end it."""
        if not text and self._message_length > 1:
            self._refusals = []
        self._message_length = len(text)

    def configure(self, options: PredictorOptions) -> None:
        self._predictions.configure(options)
        self._ticket = None  # so the next `ask` goes out even if it is the same

    def learn(self, lesson: Lesson) -> None:
        self._predictions.learn([lesson])

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._predictions.relearn(lessons)
        self._ticket = None

    def ask(self, question: Question, context: tuple[Turn, ...], background: Background, *, in_view: bool) -> None:
        """While options are `in_view`, a new context or model only fills the empty slots."""
        question = self._completed(question, context, background)
        if question == self._question and self._ticket is not None:
            return
        earlier, self._question = self._question, question
        if not (earlier.sentences and earlier.sentences.context == context and _wants_replies(question)):
            self.replies = ()
        if not in_view or _words_for(question) != _words_for(earlier):
            prefix = fold(question.typed)
            self.words.keep(lambda word: bool(question.words and prefix) and fold(word).startswith(prefix))
            self._words_wait = _Wait() if question.words else None
        if not in_view or _sentences_for(question) != _sentences_for(earlier):
            self.readings = ()
            self.sentences = Slots(self.count)  # sentences are read from the top, so new ones start best first
            self._sentences_wait = _Wait() if _has_input(question.sentences) else None
            if question.kept_words is None:
                self.sentences.offer([self._own_sentence()])
        self._ticket = self._predictions.ask(*filter(None, (question.words, question.sentences)))

    def collect(self) -> None:
        """Take in the answers that have arrived."""
        for answer in self._predictions.poll():
            if answer.ticket != self._ticket:
                continue
            for_sentences = isinstance(answer.request, SentencesRequest)
            if not answer.final:
                if wait := self._sentences_wait if for_sentences else self._words_wait:
                    wait.rough = answer.options
            elif not for_sentences:
                self._words_wait = None
                self._offer_words(answer.options)
            elif _has_input(answer.request):
                self._sentences_wait = None
                self._offer_sentences(answer.options)
            elif _wants_replies(self._question):
                self.replies = self.replies or answer.options

    def pass_time(self, seconds: float) -> bool:
        """Make do with rough options if the model is slow. Returns whether that changed what shows."""
        before = self.words.shown, self.sentences.shown
        # A correction has only one ending, which a better answer could not join, so it waits longest.
        # So do glances, whose first reading goes into the message.
        is_patient = self._question.kept_words is not None or isinstance(self._question.sentences, GlanceRequest)
        for_sentences = LONGEST_WAIT_S if is_patient else SENTENCES_PATIENCE_S
        for wait, patience, offer in (
            (self._words_wait, WORDS_PATIENCE_S, self._offer_words),
            (self._sentences_wait, for_sentences, self._offer_sentences),
        ):
            if wait:
                wait.seconds += seconds
                if wait.seconds >= patience:
                    offer(wait.rough, self.count if wait.seconds >= LONGEST_WAIT_S else (self.count + 1) // 2)
        return before != (self.words.shown, self.sentences.shown)

    def _completed(self, question: Question, context: tuple[Turn, ...], background: Background) -> Question:
        if words := question.words:
            count = self.count + (isinstance(words, WordsRequest) and words.fresh)  # one may be the wrong word
            words = replace(words, context=context, background=background, n=count)
        if sentences := question.sentences:
            rejected = (*sentences.rejected, *self._refused(sentences.text))
            count = max(READINGS, self.count) if _has_input(sentences) else self.count
            sentences = replace(sentences, context=context, background=background, n=count, rejected=rejected)
        return replace(question, words=words, sentences=sentences)

    def _offer_words(self, options: Sequence[str], most: int | None = None) -> None:
        wrong = comparable(self._question.wrong_word)
        self.words.offer([word for word in (*self._question.own_words, *options) if comparable(word) != wrong], most)

    def _offer_sentences(self, options: Sequence[str], most: int | None = None) -> None:
        self.readings = options = self._wanted(options)  # a plug-in may ignore `rejected`
        self.sentences.offer([self._reworked(options), self._own_sentence(), *options], most)

    def _own_sentence(self) -> str:
        own = self._question.own_sentence
        return own if not self.can_go_back or self._wanted([own]) else ""

    def _start_sentences(self, options: Sequence[str]) -> None:
        self.sentences = Slots(self.count)
        self.sentences.offer(options)

    @property
    def _stem(self) -> str:
        return self._question.sentences.text if self._question.sentences else ""

    def _refused(self, stem: str) -> list[str]:
        return [str(text) for refusal in self._refusals if refusal.stem == stem for text in refusal.sentences]

    def _wanted(self, options: Sequence[str], but: Sequence[str] = ()) -> list[str]:
        unwanted = set(map(comparable, [*self._refused(self._stem), *but]))
        return [option for option in options if comparable(option) not in unwanted]

    def _reworked(self, options: Sequence[str]) -> str:
        """The corrected sentence's kept words, with the best ending that leaves its digits alone."""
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


def _wants_replies(question: Question) -> bool:
    return bool(question.sentences and not question.sentences.text and not _has_input(question.sentences))


def _words_for(question: Question) -> object:
    """What the row of words must follow at once. Vocabulary is among it: whoever adds a name looks to see it come."""
    vocabulary = question.words and question.words.background.vocabulary
    return _typed_part(question.words), vocabulary, question.own_words, question.wrong_word


def _sentences_for(question: Question) -> object:
    """What the sentences must follow at once."""
    return _typed_part(question.sentences), question.own_sentence, question.kept_words
