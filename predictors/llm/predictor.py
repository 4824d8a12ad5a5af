"""The `llm` predictor: the `ngram` predictor's evidence, with a language model's on top."""

from dataclasses import replace

from predictors.llm.catalog import locate
from predictors.llm.loading import beam_width, load
from predictors.llm.tokens import LanguageTokens, TokenTexts
from predictors.llm.words import WordTokens
from predictors.ngram.predictor import NgramPredictor
from predictors.protocols import LOADING, Host, ModelStatus
from predictors.punctuation import starts_sentence
from predictors.requests import WordsRequest
from predictors.search.sentences import SentenceSearch
from predictors.words.ranking import Forecast

MODEL_SHARE = 0.85
_SPANISH_SHARE = 0.3  # it knows little Spanish, but it does follow the conversation


class LanguageModelPredictor(NgramPredictor):
    _model: LanguageTokens

    def __init__(self, host: Host) -> None:
        def report(share: float) -> None:
            host.report(ModelStatus("downloading", "Downloading the language model", share) if share < 1 else LOADING)

        options = host.options
        files = locate(options.model, report)  # first, so that each try with no internet is cheap
        super().__init__(host)
        host.report(LOADING)
        network, tokenizer = load(files, options.runtime, report)
        counts, vocabulary = self._counts, TokenTexts(tokenizer)
        self._word_tokens = WordTokens(vocabulary, counts.lexicon)
        frequencies = self._word_tokens.token_frequencies(counts.general)
        self._model = LanguageTokens(network, vocabulary, frequencies, is_adapted=files.adapter is not None)
        width = options.beams or beam_width(network)
        beside = None if options.language == "en" else self._counted_search
        self._search = SentenceSearch(self._model, counts.lexicon, counts.general, width, host, beside=beside)

    def _forecast(self, request: WordsRequest, before: str) -> Forecast:
        forecast = super()._forecast(request, before)
        expected, spanish = forecast.probabilities, 1 - self._counts.english_share(before)
        share = MODEL_SHARE - spanish * (MODEL_SHARE - _SPANISH_SHARE)
        guesses = self._word_tokens.guesses(expected, starts_sentence(before))
        modelled = self._word_tokens.distribution(*self._model.read_on(request, before, guesses), expected)
        return replace(forecast, probabilities=share * modelled + (1 - share) * expected)
