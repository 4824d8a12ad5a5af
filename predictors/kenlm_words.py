"""The `kenlm` predictor: words from any ARPA or KenLM binary model."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from assets.libraries import how_to_add
from predictors.protocols import Host
from predictors.requests import PredictorError, WordsRequest
from predictors.training.corpus import read_word_list
from predictors.words.lexicon import Lexicon
from predictors.words.ranking import Forecast, best_words
from predictors.words.text import SENTENCE_MARKS, SPECIAL, UNKNOWN_ID, split_last_word, tokenise


class KenlmPredictor:
    def __init__(self, host: Host) -> None:
        path, word_list = host.options.kenlm_model, host.options.kenlm_words
        if not path or not word_list:
            raise PredictorError("it needs a model and a word list, since KenLM cannot list a model's words")
        try:
            import kenlm
        except ImportError as error:
            raise PredictorError(f"KenLM is not installed. {how_to_add('kenlm')}") from error
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        try:
            self._model, self._new_state = kenlm.Model(path, config), kenlm.State
        except OSError as error:
            raise PredictorError(f"{path} is missing, or is not an ARPA or KenLM model") from error
        self._lexicon = Lexicon()
        self._spelled_in_model = dict.fromkeys(range(len(SPECIAL)), "")
        for word in read_word_list(Path(word_list)):
            known = next((form for form in (word, word.lower(), word.upper()) if form in self._model), None)
            if known and (index := self._lexicon.add([word])[0]) != UNKNOWN_ID:
                self._spelled_in_model.setdefault(index, known)
        if len(self._lexicon) == len(SPECIAL):
            raise PredictorError(f"none of the words in {word_list} is in {path}")
        self._before: str | None = None

    def words(self, request: WordsRequest) -> Mapping[str, float]:
        before, typed = split_last_word(request.text)
        if before != self._before:
            self._before, self._last_forecast = before, self._forecast(before)
        return best_words(self._lexicon, self._last_forecast, typed, request)

    def _forecast(self, before: str) -> Forecast:
        state, after = self._new_state(), self._new_state()
        self._model.BeginSentenceWrite(state)
        for token in tokenise(before[-200:]):
            word = self._spelled_in_model[self._lexicon.id_of(token)] or token
            if word in self._model or word not in SPECIAL:
                self._model.BaseScore(state, word, after)
                state, after = after, state
            elif word in SENTENCE_MARKS:  # a model without punctuation starts each sentence afresh
                self._model.BeginSentenceWrite(state)
        scores = [self._model.BaseScore(state, word, after) for word in self._spelled_in_model.values()]
        return Forecast(10 ** np.array(scores, np.float32), {}, {})
