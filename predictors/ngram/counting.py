"""The next word by counting: general n-grams, the topic, the user's own text and the conversation so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from assets import ASSETS
from predictors.arrays import Floats, Ids
from predictors.ngram.dual import DualLanguage
from predictors.ngram.language import Language
from predictors.ngram.model import NgramModel
from predictors.ngram.personal import Personal
from predictors.ngram.switches import Switches
from predictors.ngram.topics import conversation_cache
from predictors.options import PredictorOptions
from predictors.requests import Background, Lesson, Request, Turn
from predictors.words.lexicon import Lexicon
from predictors.words.ranking import Forecast
from predictors.words.text import SENTENCE_MARKS, SPECIAL, START_ID, tokenise
from predictors.words.vocabulary import weights

_SHIPPED = ASSETS / "words"
_MAX_TURNS = 40
_MAX_CHARACTERS = 2000
_REPEATED_WORDS = 400
_UNLISTED, _CLEARLY_ENGLISH = 1e-7, 7.0  # a frequency, and a lead in nats
_REPEAT_SHARE = 0.04
_REPEAT_PAIR_SHARE = 0.06
_VOCABULARY_SHARE = 0.02
_PAUSES = {SPECIAL.index(","): [SPECIAL.index(",")], START_ID: list(map(SPECIAL.index, SENTENCE_MARKS))}
_UNTYPED_MARK, _SELDOM = 0.5, 0.01
_RARE, _COMMON = 2e-6, 3e-4


@dataclass(frozen=True)
class _Conversation:
    tokens: list[int]
    spellings: dict[int, str]


class CountingModel:
    def __init__(self, options: PredictorOptions) -> None:
        self.lexicon, self._code = Lexicon(), options.language
        codes = options.language.split("+")
        folders = _folders([*codes, options.language], options.ngram_folder)
        languages = [Language(folders[code], self.lexicon) for code in codes]
        size = len(self.lexicon)
        self.general: Floats = np.mean([each.in_lexicon(each.model.unigrams, size) for each in languages], axis=0)
        self.language: Language | DualLanguage = languages[0]
        if languages[1:]:
            generated = Switches.load(folders[options.language], self.lexicon)
            self.language = DualLanguage(languages[0], languages[1], size, generated)
            self._prefer_forms_of(languages[1].model)
        self._personal, self._phrases = Personal(self.lexicon, self.general), Personal(self.lexicon, self.general)
        self._background = Background()
        self._vocabulary: dict[int, str] = {}
        self._vocabulary_ids: Ids = np.zeros(0, np.intp)
        self._vocabulary_shares = np.zeros(0)
        self._context: tuple[Turn, ...] | None = None
        self.version = 0
        """Changes whenever the same text could get another forecast."""

    def learn(self, lessons: Sequence[Lesson]) -> None:
        tokens = self._personal.learn(lessons)
        if isinstance(self.language, DualLanguage):
            self.language.learn(tokens)
        self._context = None

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._personal.forget()
        if isinstance(self.language, DualLanguage):
            self.language.forget()
        self.learn(lessons)

    def attend(self, request: Request) -> None:
        """Take in the request's conversation and background. Call this before the methods below."""
        if request.background is not self._background and request.background != self._background:
            self._index(request.background)
            self._context = None
        if request.context == self._context:
            return
        texts = [*self._background.notes, *(turn.text for turn in request.context[-_MAX_TURNS:])]
        self._conversation = self._read(texts)
        recent = self._conversation.tokens[-_REPEATED_WORDS:]
        self._repeatable = self._without_english_words(recent) if self._code == "es" else recent
        weighted = conversation_cache(self._conversation.tokens)
        heard = [turn.text for turn in request.context[-1:] if turn.speaker == "partner"]
        self.language.steer(weighted, self._read(heard).tokens)
        self._personal.steer(weighted)
        self._phrases.steer(weighted)
        self._own_words = dict.fromkeys(map(abs, self._vocabulary), 0) | self._personal.new_words
        self._spellings = self._conversation.spellings | self._phrases.spellings | self._personal.spellings
        self._spellings |= self._vocabulary
        self._context = request.context
        self.version += 1

    def history(self, text: str) -> list[int]:
        return self._read([text]).tokens

    def forecast(self, text: str) -> Forecast:
        message = self._read([text])
        spellings = message.spellings | self._spellings if message.spellings else self._spellings
        probabilities = self.distribution(message.tokens)
        if self._code != "en" and message.tokens[-1] >= len(SPECIAL):
            self._allow_for_missing_marks(probabilities, message.tokens)
        return Forecast(probabilities, self._own_words, spellings)

    def prepare(self, histories: Sequence[Sequence[int]]) -> None:
        """The distributions after these are about to be asked for."""
        self.language.prepare(histories)

    def english_share(self, text: str) -> float:
        """The chance that the word after `text` is English."""
        if isinstance(self.language, DualLanguage):
            return self.language.share_of_first([*self._conversation.tokens, *self.history(text)])
        return float(self._code == "en")

    def is_spanish(self, text: str) -> bool:
        """With both languages, the first word that is clearly of one decides."""
        if not isinstance(self.language, DualLanguage):
            return self._code == "es"
        sides = self.language.sides
        known = (sides[word] for word in self.history(text) if len(SPECIAL) <= word < len(sides))
        return next((side for side in known if side >= 0), 0) == 1

    def distribution(self, history: Sequence[int]) -> Floats:
        """The chance of each word in the lexicon after `history`, which starts with START_ID."""
        said = [*self._conversation.tokens, *history]
        is_dual = isinstance(self.language, DualLanguage)
        probabilities = self.language.distribution(said if is_dual else history, len(self.lexicon))
        self._phrases.adapt(probabilities, history)
        self._personal.adapt(probabilities, history)
        probabilities[self._vocabulary_ids] += self._vocabulary_shares
        _add_repeats(probabilities, [*self._repeatable, *history][-_REPEATED_WORDS:], self.general)
        return probabilities

    def _without_english_words(self, tokens: Sequence[int]) -> list[int]:
        """For Spanish alone. Of a line in English, only the names and marks are likely to be said again."""
        kept = []
        for _, group in groupby(tokens, START_ID.__eq__):
            line = list(group)
            is_english = self._is_english(line)
            kept += [word for word in line if not (is_english and self.lexicon.words[word].islower())]
        return kept

    def _is_english(self, line: Sequence[int]) -> bool:
        words = [word for word in line if word >= len(SPECIAL)]
        english = [_english_frequencies().get(self.lexicon.words[word].lower(), 0) for word in words]
        spanish = [self.general[word] if word < len(self.general) else 0 for word in words]
        return bool(np.log(np.add(english, _UNLISTED) / np.add(spanish, _UNLISTED)).sum() > _CLEARLY_ENGLISH)

    def _prefer_forms_of(self, model: NgramModel) -> None:
        """For the words that are commoner there. In English text, "Amor" is only a name."""
        for word, frequency in zip(model.words, model.unigrams.tolist(), strict=True):
            if self.lexicon.words[index := self.lexicon.id_of(word)] != word and frequency > self.general[index]:
                self.lexicon.words[index] = word

    def _allow_for_missing_marks(self, probabilities: Floats, history: Sequence[int]) -> None:
        """Few people spend a key on a comma, and the Spanish text, which is written prose, has them all."""
        for mark, alike in _PAUSES.items():
            if (chance := _UNTYPED_MARK * float(probabilities[alike].sum())) > _SELDOM:
                probabilities += chance * self.distribution([*history, mark])

    def _index(self, background: Background) -> None:
        known = set(self._background.phrases)
        if not known.issubset(background.phrases):
            self._phrases.forget()
            known.clear()
        self._phrases.learn([Lesson(phrase) for phrase in dict.fromkeys(background.phrases) if phrase not in known])
        if (background.vocabulary, background.chosen) != (self._background.vocabulary, self._background.chosen):
            self._index_vocabulary(background)
        self._background = background

    def _index_vocabulary(self, background: Background) -> None:
        self._vocabulary, favoured = {}, dict[int, float]()
        for entry, weight in weights(background, self.lexicon, self.general).items():
            written = tokenise(entry)
            for index, word in zip(self.lexicon.add(written), written, strict=True):
                listed, frequency = self.lexicon.words[index], self.general[index] if index < len(self.general) else 0
                if index < len(SPECIAL) or (frequency > _COMMON and (word == listed or len(written) > 1)):
                    continue  # the "The" of "The Hague"
                if word.istitle() and listed.islower() and frequency > _RARE:
                    self._vocabulary[-index] = word
                else:
                    self._vocabulary[index] = listed if frequency and word.islower() else word
                    favoured[index] = max(weight, favoured.get(index, 0))
        self._vocabulary_ids = np.array(list(favoured), np.intp)
        self._vocabulary_shares = np.array(list(favoured.values())) * _VOCABULARY_SHARE / (sum(favoured.values()) + 20)

    def _read(self, texts: Sequence[str]) -> _Conversation:
        tokens: list[int] = []
        spellings: dict[int, str] = {}
        for line in (line for text in texts for line in text[-_MAX_CHARACTERS:].split("\n")):
            written = tokenise(line)
            ids = self.lexicon.add(written)
            tokens += [START_ID, *ids]
            spellings |= {index: word for index, word in zip(ids, written, strict=True) if index >= len(self.general)}
        return _Conversation(tokens, spellings)


def _folders(names: Sequence[str], own_folder: str | None) -> dict[str, Path]:
    """The user's folder is the first language's model, or holds folders that stand in for the shipped ones."""
    folders = {name: _SHIPPED / name for name in names}
    if not own_folder:
        return folders
    own = Path(own_folder)
    holds_languages = any((own / shipped.name).is_dir() for shipped in _SHIPPED.iterdir())
    if (own / "words.npy").exists() or not holds_languages:
        folders[names[0]] = own
    return folders | {name: own / name for name in names if (own / name).is_dir()}


@cache
def _english_frequencies() -> dict[str, float]:
    model = NgramModel.load(_SHIPPED / "en")
    return dict(zip(map(str.lower, model.words), model.unigrams.tolist(), strict=True))


def _add_repeats(probabilities: Floats, said: Sequence[int], general: Floats) -> None:
    """People reuse the words, and pairs of words, that were just said."""
    tokens = np.array(said)
    is_word = tokens >= len(SPECIAL)
    words = tokens[is_word]
    # The n-grams already expect common words; it is the others whose return is news.
    news = 1 / (1 + 500 * general[np.minimum(words, len(general) - 1)] * (words < len(general)))
    np.add.at(probabilities, words, news * (_REPEAT_SHARE / (5 + news.sum())))
    if said[-1] >= len(SPECIAL):
        followers = tokens[1:][(tokens[:-1] == said[-1]) & is_word[1:]]
        np.add.at(probabilities, followers, _REPEAT_PAIR_SHARE / max(1, len(followers)) ** 0.5)
