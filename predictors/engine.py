"""Answers requests with the chosen predictors. The window, the commands and simulations all come through here."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from assets.libraries import ModelError, in_one_line
from predictors.digits import (
    has_digit,
    is_unit,
    keeps_digits,
    keeps_looked_digits,
    keeps_typed_digits,
    repeats_numbers,
    with_exact_digits,
)
from predictors.initials import comparable, fold
from predictors.options import MODEL, QUICK, PredictorOptions
from predictors.plugins import ANSWER_SECONDS, LOAD_SECONDS, Guard, create
from predictors.protocols import (
    DictationWeigher,
    Expander,
    GlanceReader,
    Host,
    Learner,
    ModelStatus,
    PhraseRater,
    WordPredictor,
)
from predictors.punctuation import starts_sentence
from predictors.questions import answers_to
from predictors.requests import (
    MAX_KEYS,
    MAX_LOOKS,
    DictateRequest,
    ExpandRequest,
    GlanceRequest,
    Lesson,
    PredictorError,
    Reading,
    ReplaceRequest,
    Request,
    WordsRequest,
    exact_keys,
    pressed,
)
from predictors.tact import Judge, Tact
from predictors.urgent import Urgent
from predictors.words.text import capitalised, split_last_word

_REPLACEMENTS_WEIGHED = 14
_FOLLOWING_WORDS = 3
_PLAINLY_SAID, _LETTERS_FOR_A_SAID_WORD = 0.5, 2
_SPARE_WORDS = 12
_SPARE_SENTENCES = 25
"""Asked for beyond `n`, to take the places of options that are withheld."""

T = TypeVar("T")
ForSentences = TypeVar("ForSentences", DictateRequest, ExpandRequest, GlanceRequest)


class Engine:
    def __init__(
        self,
        options: PredictorOptions,
        report: Callable[[ModelStatus], None] = lambda status: None,
        superseded: Callable[[], bool] = lambda: False,
    ) -> None:
        host = Host(options, report, superseded)
        self._tact, self.language = Tact(options.language), options.language
        self._members: list[tuple[Any, Guard | None]] = []
        for name in options.in_use:
            if name in (QUICK, MODEL):
                self._members.append((_load_built_in(name, host), None))
            else:
                guard = Guard(name)
                self._members.append((guard.call(partial(create, name, host), LOAD_SECONDS), guard))

    @property
    def faults(self) -> list[str]:
        """One sentence for each plug-in that has been set aside."""
        return [guard.fault for _, guard in self._members if guard and guard.fault]

    def answer(self, request: Request) -> list[str]:
        """Best first. Each sentence is a `Reading`."""
        if isinstance(request, WordsRequest):
            return list(self._words(request))
        if isinstance(request, ExpandRequest):
            return list(self._expand(request))
        if isinstance(request, GlanceRequest):
            return list(self._glance(request))
        if isinstance(request, DictateRequest):
            return list(self._dictate(request))
        assert isinstance(request, ReplaceRequest)
        return self._replace(request)

    def learn(self, lessons: Sequence[Lesson]) -> None:
        self._tact.learn(lessons)
        list(self._ask(Learner, lambda learner: learner.learn(lessons), LOAD_SECONDS))

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        """Replace all that was learned. This is how a word or sentence is forgotten."""
        self._tact.relearn(lessons)
        list(self._ask(Learner, lambda learner: learner.relearn(lessons), LOAD_SECONDS))

    @cached_property
    def _urgent(self) -> Urgent:
        return Urgent(self.language)

    def _ask(self, role: type, job: Callable[[Any], T], seconds: float = ANSWER_SECONDS) -> Iterator[T]:
        """Answers from the predictors that play `role`, last chosen first."""
        for predictor, guard in reversed(self._members):
            kind: type = type(predictor)
            if _plays(kind, role):
                result = guard.call(partial(job, predictor), seconds) if guard else job(predictor)
                if result is not None:
                    yield result

    def _words(self, request: WordsRequest, after: str = "") -> dict[str, float]:
        before, typed = split_last_word(request.text)
        if before[-1:].isdigit():  # "2nd" and "B12" are typed out
            return {}
        judge = Judge(self._tact, request, before, [typed], after)
        chances = self._mixed_words(request)
        if is_unit(before, typed):
            chances = {typed: 1.0} | chances
        allowed = {word: chance for word, chance in chances.items() if judge.allows(word) and not has_digit(word)}
        if len(allowed) < min(request.n, len(chances)):
            # Only now, since `n` also tells the predictors how many words the user has seen and passed over.
            seen = set(map(str.lower, chances))
            for word, chance in self._mixed_words(replace(request, n=request.n + _SPARE_WORDS)).items():
                if len(allowed) < request.n and word.lower() not in seen and judge.allows(word) and not has_digit(word):
                    allowed[word] = chance
        best = list(allowed.items())[: request.n]
        if len(typed) > 1 and typed.isupper():
            return {word.upper(): chance for word, chance in best}
        if typed[:1].isupper() or starts_sentence(before):
            return {capitalised(word) if word.partition("'")[0].islower() else word: chance for word, chance in best}
        return dict(best)

    def _mixed_words(self, request: WordsRequest) -> dict[str, float]:
        """Every predictor's words, likeliest first."""
        chances: Counter[str] = Counter()
        forms: dict[str, str] = {}
        for words in self._ask(WordPredictor, lambda predictor: _checked_words(predictor, request)):
            for word, chance in words:
                chances[forms.get(word.lower(), word)] += chance  # type: ignore[assignment]
            forms = {word.lower(): word for word, _ in reversed(words)} | forms
        return dict(chances.most_common())

    def _expand(self, request: ExpandRequest) -> list[Reading]:
        if len(request.keys) > MAX_KEYS:
            raise PredictorError(f"There are {len(request.keys)} keys; one sentence can have at most {MAX_KEYS}.")
        for at in request.spelled:
            if not 0 <= at < len(request.keys):
                raise PredictorError(f"spelled names position {at}, but there are {len(request.keys)} keys.")
        request = replace(request, keys=with_exact_digits(request.keys))
        judge = Judge(self._tact, request, request.text, request.spelled.values())
        if not request.presses:
            return self._replies(request, judge)

        def may_show(reading: Reading) -> bool:
            return keeps_digits(reading, request) and _allows(judge, reading, list(map(pressed, request.keys)))

        guesses = self._sentences(_with_spares(request))
        options = _offered(guesses, request, may_show)
        if len(options) < request.n and not all(map(judge.allows, guesses)):
            detour = self._sentences(replace(request, allows=judge.allows))
            options = _offered([*options, *detour], request, may_show)
        return _offered([*_spelled_unit(request), *self._urgent.promote(request, options)], request, may_show)

    def _replies(self, request: ExpandRequest, judge: Judge) -> list[Reading]:
        """The predictors are asked even with nothing to reply to, so that they read the context ahead."""
        guesses = self._sentences(_with_spares(request))
        if not request.awaits_reply:
            return []
        heard = request.context[-1].text
        news = (guess for guess in guesses if not (guess.endswith("?") and comparable(guess) in comparable(heard)))
        replies = [*map(Reading, answers_to(heard, self.language)), *news]
        return _offered(replies, request, lambda reply: repeats_numbers(reply, heard) and judge.allows(reply))

    def _sentences(self, request: ExpandRequest) -> list[Reading]:
        answers = self._ask(Expander, lambda expander: list(map(_reading, expander.expand(request))))
        return next(filter(None, answers), [])

    def _glance(self, request: GlanceRequest) -> list[Reading]:
        if len(request.looks) > MAX_LOOKS:
            raise PredictorError(f"There are {len(request.looks)} looks; one sentence can have at most {MAX_LOOKS}.")
        judge = Judge(self._tact, request, request.text, ())
        keys = cache(lambda: list(map(request.nearest_key, request.looks)))  # seldom needed, and dear for many looks

        def may_show(reading: Reading) -> bool:
            return keeps_looked_digits(reading, request) and (judge.allows(reading) or _allows(judge, reading, keys()))

        answers = self._ask(GlanceReader, lambda reader: list(map(_reading, reader.glance(_with_spares(request)))))
        return _offered(next(filter(None, answers), []), request, may_show)

    def _dictate(self, request: DictateRequest) -> list[Reading]:
        if not request.heard:
            return []
        judge = Judge(self._tact, request, request.text, _plainly_said(request))
        answers = self._ask(DictationWeigher, lambda weigher: list(map(_reading, weigher.dictate(request))))
        options = next(filter(None, answers), [Reading(hearing.text) for hearing in request.heard])
        if 0 < len(request.keys) <= MAX_KEYS:  # an urgent sentence is offered for its initials, below what was heard
            typed = ExpandRequest(context=request.context, text=request.text, keys=exact_keys(request.keys))
            options = [options[0], *(Reading(each, (), each.chance) for each in self._urgent.promote(typed, options))]
        return _offered(options, request, lambda each: keeps_typed_digits(each, request.keys) and judge.allows(each))

    def _replace(self, request: ReplaceRequest) -> list[str]:
        """Words that suit what comes before, reordered by how well the next few words follow them."""
        words = request.text.split()
        if not 0 <= request.word < len(words):
            raise PredictorError(f"There is no word {request.word}: the text has {len(words)}, counted from 0.")
        match = re.fullmatch(r"(\W*)([^\W\d_].*?)(\W*)", words[request.word])
        if not match or has_digit(match[0]):
            return []
        opening, old, closing = match.groups()
        before = " ".join([*words[: request.word], opening])
        asked = WordsRequest(
            context=request.context,
            background=request.background,
            text=before + fold(old)[0],
            n=request.n + _REPLACEMENTS_WEIGHED,
            fresh=True,
        )
        following = " ".join([closing, *words[request.word + 1 :][:_FOLLOWING_WORDS]])
        chances = {
            word: chance
            for word, chance in self._words(asked, following).items()
            if fold(word)[0] == fold(old)[0] and comparable(word) != comparable(old)
        }
        left = replace(asked, text=before)
        fits = next(
            self._ask(PhraseRater, lambda rater: rater.rate(left, list(chances), following)), [0.0] * len(chances)
        )
        scores = {
            word: math.log(chance + 1e-30) + fit for (word, chance), fit in zip(chances.items(), fits, strict=True)
        }
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: request.n]
        return [word.upper() for word in best] if request.text.isupper() and len(request.text) > 2 else best


def _with_spares(request: ForSentences) -> ForSentences:
    return replace(request, n=request.n + _SPARE_SENTENCES + len(request.rejected))


def _spelled_unit(request: ExpandRequest) -> list[Reading]:
    """After "Give me 2.5 ", the keys `ml` are no initials."""
    letters = "".join(pressed(key) for key, _ in request.presses)
    if request.spelled or not is_unit(request.text, letters):
        return []
    return [Reading(letters + (request.typed_final_mark or "."), request.spans_in_keys([(0, len(letters))]))]


def _plainly_said(request: DictateRequest) -> list[str]:
    """A word that the recogniser is sure of is no guess: it counts as having its first letters spelled, but not all."""
    best = request.heard[0]
    sure = (word for word, chance in zip(best.text.split(), best.confidences, strict=False) if chance >= _PLAINLY_SAID)
    return ["".join(filter(str.isalpha, word))[:_LETTERS_FOR_A_SAID_WORD] for word in sure]


def _reading(option: str) -> Reading:
    """A plug-in may give plain text."""
    if isinstance(option, Reading):
        return Reading(option.strip(), option.spans, option.chance)
    return Reading(option.strip())


def _allows(judge: Judge, reading: Reading, keys: Sequence[str]) -> bool:
    """A word that several keys or looks gave has been spelled, as far as they have its letters."""
    given = ("".join(keys[start:end]) for start, end in reading.spans)
    return judge.allows(reading) or judge.given(map(_spelled, reading.split(), given)).allows(reading)


def _spelled(word: str, keys: str) -> str:
    """As much of the start of a word as these keys have in order. One key does for a doubled letter."""
    letters, at = "".join(filter(str.isalpha, fold(word))), 0
    for count, letter in enumerate(letters):
        if (at := fold(keys).find(letter, at)) < 0:
            return letters[:count]
    return letters


def _offered(options: Iterable[Reading], request: ForSentences, may_show: Callable[[Reading], bool]) -> list[Reading]:
    """The first `n` different sentences that may be shown."""
    seen, offered = {"", *map(comparable, request.rejected)}, list[Reading]()
    for option in options:
        if len(offered) < request.n and comparable(option) not in seen and may_show(option):
            seen.add(comparable(option))
            offered.append(option)
    return offered


def _load_built_in(name: str, host: Host) -> Any:
    try:
        return create(name, host)
    except ModelError:
        raise
    except Exception as error:  # a model's files can be wrong in any number of ways
        raise PredictorError(f"The model could not be loaded: {in_one_line(error)}") from error


@cache
def _plays(kind: type, role: type) -> bool:
    return issubclass(kind, role)


def _checked_words(predictor: WordPredictor, request: WordsRequest) -> list[tuple[str, float]]:
    """A plug-in's malformed answer raises here, under its guard."""
    return [(word.strip(), float(chance)) for word, chance in predictor.words(request).items() if word.strip()]
