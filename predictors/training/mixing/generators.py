"""Three ways to make a sentence mixed (Tarunesh et al., 2021), each steered to wanted amounts."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise

from predictors.training.mixing.alignment import KEPT_TRANSLATIONS, PhraseTable, phrase_table
from predictors.training.mixing.amounts import Amounts, Sides
from predictors.training.mixing.pairs import Pair, Words
from predictors.training.mixing.translator import Fluency, Translator

_TRIES = 24
_SURE = math.log(0.12)  # a word's translation is in the lexicon if its score is above this
_JOINING_WORDS, _MIN_CLAUSE_WORDS = 12, 2
_JOINS = 0.06  # a word that joins clauses follows a comma in at least this share of its uses
_CLAUSES_TRIED = 3
_MARKS = frozenset(",.?!")

Generator = Callable[[Words, int, Amounts], Words]
"""Takes a sentence, its side, and the amounts wanted."""


class Generators:
    """`texts` has more sentences of each language, with no translations."""

    def __init__(self, pairs: Sequence[Pair], texts: Sequence[Sequence[Words]] = ((), ())) -> None:
        self._pairs, self._rng, self.sides = pairs, random.Random(0), Sides(pairs, texts)
        self.texts = [[*(pair.first for pair in pairs), *texts[0]], [*(p.second for p in pairs if p.second), *texts[1]]]
        self.real = [pair.mixed for pair in pairs if pair.mixed]
        self._uses = Counter(word for text in (*self.texts, self.real) for sentence in text for word in sentence)

    def by_lexicon(self, sentence: Words, side: int, wanted: Amounts) -> Words:
        """Swap some words. People borrow a noun sooner than an article, so rarer words go first."""
        lexicon = self._lexicons[side]
        places = [at for at, word in enumerate(sentence) if word in lexicon]
        share = 1 - wanted.second if side else wanted.second
        count = share * sum(self.sides.side(word) is not None for word in sentence)

        def attempt(number: int) -> Words:
            boldness = 3 * number / _TRIES  # later tries stray further from the rarest words
            order = sorted(places, key=lambda at: math.log(self._uses[sentence[at]] + 1) + self._rng.gauss(0, boldness))
            if number % 2:  # a run of words makes few switches
                order.sort(key=lambda at, first=order[:1]: abs(at - first[0]))  # type: ignore[misc]
            chosen = order[: int(count + self._rng.random())]
            return tuple(lexicon[word] if at in chosen else word for at, word in enumerate(sentence))

        return min(map(attempt, range(_TRIES)), key=lambda words: wanted.distance(self.sides.amounts(words)))

    def by_clause(self, sentence: Words, side: int, wanted: Amounts) -> Words:
        """Swap a clause, or several in a row, for the translation."""

        def promise(span: tuple[int, int]) -> float:
            sides = [side ^ (span[0] <= at < span[1]) for at, word in enumerate(sentence) if word not in _MARKS]
            return wanted.distance(Amounts.of(sides))

        spans = sorted(combinations(self._clause_ends(sentence), 2), key=promise)[:_CLAUSES_TRIED]
        translate, whole = self._translators[side].translate, Amounts(1 - side, 0)
        found = ((*sentence[:start], *translate(sentence[start:end], whole), *sentence[end:]) for start, end in spans)
        return min([sentence, *found], key=lambda words: wanted.distance(self.sides.amounts(words)))

    def learned(self, sentence: Words, side: int, wanted: Amounts | None) -> Words:
        """Translate a sentence of the first language into mixed text, as the real mixed sentences were."""
        return self._mixer.translate(sentence, wanted)

    @cached_property
    def _table(self) -> PhraseTable:
        return phrase_table(
            [(pair.first, other) for pair in self._pairs for other in (pair.second, pair.mixed) if other]
        )

    @cached_property
    def _tables(self) -> list[PhraseTable]:
        """From each language wholly into the other."""
        tables: list[PhraseTable] = [{}, {}]
        for source, translations in self._table.items():
            for target, score in translations:
                if all(self.sides.side(word) != 0 for word in target):
                    tables[0].setdefault(source, []).append((target, score))
                    tables[1].setdefault(target, []).append((source, score))
        for translations in tables[1].values():
            translations.sort(key=lambda each: -each[1])
            del translations[KEPT_TRANSLATIONS:]
        return tables

    @cached_property
    def _lexicons(self) -> list[dict[str, str]]:
        return [
            {
                source[0]: target[0]
                for source, translations in table.items()
                for target, score in reversed(translations)
                if len(source) == len(target) == 1 and score > _SURE and self.sides.side(target[0]) == 1 - side
                if source[0][0].isalpha()
            }
            for side, table in enumerate(self._tables)
        ]

    @cached_property
    def _translators(self) -> list[Translator]:
        targets = self.texts[1] or self.real, self.texts[0]
        return [
            Translator(table, Fluency([text]), self.sides) for table, text in zip(self._tables, targets, strict=True)
        ]

    @cached_property
    def _mixer(self) -> Translator:
        return Translator(self._table, Fluency([self.real, *self.texts]), self.sides)

    @cached_property
    def _joining_words(self) -> set[str]:
        """In any language, such words as "but" and "because" are those that often follow a comma."""
        joining: set[str] = set()
        for text in self.texts:
            after = Counter(word for sentence in text for mark, word in pairwise(sentence) if mark == ",")
            often = [word for word, count in after.most_common() if count > _JOINS * self._uses[word]]
            joining.update(often[:_JOINING_WORDS])
        return joining

    def _clause_ends(self, sentence: Words) -> Iterator[int]:
        last = 0
        yield last
        for at in range(1, len(sentence) - 1):
            has_room = min(at - last, len(sentence) - 1 - at) >= _MIN_CLAUSE_WORDS
            if sentence[at - 1] in _MARKS or (has_room and sentence[at] in self._joining_words):
                yield (last := at)
        yield len(sentence)
