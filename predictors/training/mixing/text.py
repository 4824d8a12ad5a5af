"""A whole text of mixed sentences, and what the `en+es` word model takes from it."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from predictors.ngram.counting import CountingModel
from predictors.ngram.dual import DualLanguage
from predictors.ngram.switches import Switches
from predictors.options import PredictorOptions
from predictors.punctuation import split_sentences
from predictors.requests import PredictorError
from predictors.training.mixing.amounts import Amounts, Sides
from predictors.training.mixing.generators import Generators
from predictors.training.mixing.pairs import MAX_WORDS, Words, split_words

_TRIES = 4  # for each sentence wanted; some have no word or clause that can be swapped
_TOLERANCE = 0.35
_MIN_MESSAGES = 3
_CODES = {"en": "en", "english": "en", "inglés": "en", "es": "es", "spanish": "es", "español": "es"}


def sentences_of(texts: Iterable[str]) -> list[Words]:
    sentences = (split_words(sentence) for text in texts for sentence in split_sentences(text))
    return [words for words in sentences if 1 < len(words) <= MAX_WORDS]


def stated_amounts(mixing: float, switching: float) -> list[Amounts]:
    """Either language may lead."""
    return [Amounts(mixing, switching), Amounts(1 - mixing, switching)]


def own_amounts(messages: Iterable[Words], sides: Sides) -> list[Amounts]:
    """Those of each mixed sentence, so that the generated text varies as the user's does."""
    found = [amounts for amounts in map(sides.amounts, messages) if amounts.mixing]
    if len(found) < _MIN_MESSAGES:
        raise PredictorError(
            f"Only {len(found)} of those sentences mix the two languages, and {_MIN_MESSAGES} are needed. "
            "Give --mixing and --switching instead."
        )
    return found


def generate(
    generators: Generators,
    ways: Sequence[str],
    amounts: Sequence[Amounts],
    count: int,
    report: Callable[[float], None] = lambda share: None,
) -> list[Words]:
    """Up to `count` different mixed sentences, made in each of the `ways` by turns."""
    if "learned" in ways and not generators.real:
        raise PredictorError('--by learned needs real mixed sentences, in a column headed "mixed".')
    makers = {"lexicon": generators.by_lexicon, "clause": generators.by_clause, "learned": generators.learned}
    rng, made = random.Random(0), dict[Words, None]()
    for attempt in range(_TRIES * count):
        way, wanted = ways[attempt % len(ways)], rng.choice(amounts)
        side = int(wanted.second > 0.5 and way != "learned" and bool(generators.texts[1]))
        words = makers[way](rng.choice(generators.texts[side]), side, wanted)
        if (got := generators.sides.amounts(words)).mixing and got.distance(wanted) <= _TOLERANCE:
            made[words] = None
        report(max(len(made), (attempt + 1) / _TRIES) / count)
        if len(made) == count:
            break
    if not made:
        raise PredictorError("No mixed sentence could be made with those amounts. Give more pairs, or other amounts.")
    return list(made)


def written(words: Words) -> str:
    return re.sub(r" (?=[,.?!](?!\d))", "", " ".join(words))


def is_for_the_keyboard(languages: Iterable[str]) -> bool:
    return {_CODES.get(name) for name in languages} == {"en", "es"}


def save_switches(lines: Iterable[str], folder: Path) -> None:
    """Count where the lines switch, by the shipped word models."""
    counts, switches = CountingModel(PredictorOptions(language="en+es")), Switches()
    assert isinstance(counts.language, DualLanguage)
    switches.count([token for line in lines for token in counts.history(line)], counts.language.sides)
    switches.save(folder, counts.lexicon)
