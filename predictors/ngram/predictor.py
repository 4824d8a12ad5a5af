"""The `ngram` predictor: everything that works without the language model."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from predictors.ngram.counting import CountingModel
from predictors.ngram.tokens import NgramTokens
from predictors.protocols import Host
from predictors.requests import DictateRequest, ExpandRequest, GlanceRequest, Lesson, Reading, Request, WordsRequest
from predictors.search.tree import TokenModel
from predictors.words.ranking import Forecast, best_words
from predictors.words.text import split_last_word

if TYPE_CHECKING:
    from predictors.glance.search import GlanceSearch
    from predictors.search.sentences import SentenceSearch

_BEAMS = {"en": 32, "es": 96, "en+es": 48}
"""In English this search only stands in for the language model's. In Spanish it is the one that counts."""
_MOSTLY = 0.45  # under a half, so that English is assumed until something is said
_DOUBT = 0.5  # in nats a key: its best guess is right less often than its scores say


class NgramPredictor:
    """The code for anything but words is imported when it is first needed, so that the first words come soon."""

    _model: TokenModel | None = None
    """A language model, if a subclass has one."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._counts = CountingModel(host.options)
        self._forecast_for: tuple[int, str] | None = None

    def words(self, request: WordsRequest) -> Mapping[str, float]:
        before, typed = split_last_word(request.text)
        self._counts.attend(request)
        if self._forecast_for != (self._counts.version, before):
            self._last_forecast = self._forecast(request, before)
            self._forecast_for = self._counts.version, before
        return best_words(self._counts.lexicon, self._last_forecast, typed, request)

    def expand(self, request: ExpandRequest) -> Sequence[str]:
        readings = self._search.expand(request)
        if not request.presses and self._is_in_spanish(request):
            return []  # its model knows sentences but not conversations, so its own replies would miss the point
        return self._opened(readings, request)

    def glance(self, request: GlanceRequest) -> Sequence[str]:
        return self._opened(self._glances.glance(request), request)

    def dictate(self, request: DictateRequest) -> Sequence[str]:
        from predictors.search.dictation import weighed

        return weighed(request, self._counts.lexicon, self._counted_tokens, self._model)

    def rate(self, request: WordsRequest, words: Sequence[str], following: str) -> Sequence[float]:
        return (self._counted_search if self._is_in_spanish(request) else self._search).rate(request, words, following)

    def learn(self, lessons: Sequence[Lesson]) -> None:
        self._counts.learn(lessons)

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._counts.relearn(lessons)

    def _forecast(self, request: WordsRequest, before: str) -> Forecast:
        return self._counts.forecast(before)

    def _is_in_spanish(self, request: Request) -> bool:
        if self._host.options.language == "en":
            return False
        self._counts.attend(request)
        return self._counts.english_share(request.text) < _MOSTLY

    def _opened(self, readings: list[Reading], request: Request) -> list[Reading]:
        """The user's own phrases stay as they wrote them."""
        if self._host.options.language == "en":
            return readings
        from predictors.inverted_marks import opened

        own, is_spanish = request.background.phrases, self._counts.is_spanish
        return [each if each in own else opened(each, request.text, is_spanish) for each in readings]

    @cached_property
    def _glances(self) -> "GlanceSearch":
        from predictors.glance.search import GlanceSearch

        return GlanceSearch(self._counts, self._host.superseded, self._model, self._host.options.language == "en")

    @cached_property
    def _counted_tokens(self) -> NgramTokens:
        return NgramTokens(self._counts)

    @cached_property
    def _search(self) -> "SentenceSearch":
        return self._counted_search

    @cached_property
    def _counted_search(self) -> "SentenceSearch":
        from predictors.search.sentences import SentenceSearch

        counts, width = self._counts, _BEAMS[self._host.options.language]
        return SentenceSearch(self._counted_tokens, counts.lexicon, counts.general, width, self._host, _DOUBT)
