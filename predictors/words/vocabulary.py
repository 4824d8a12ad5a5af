"""How much of the favour for the user's vocabulary each entry gets."""

from predictors.arrays import Floats
from predictors.requests import Background
from predictors.words.lexicon import Lexicon
from predictors.words.text import UNKNOWN_ID

_OWN_LIST = 50
"""A family's own list may have so many ordinary words. Many more are another device's stock."""


def weights(background: Background, lexicon: Lexicon, frequencies: Floats) -> dict[str, float]:
    """1 for a name, a chosen word, or one that the model lacks. Other words get less, the more there are of them."""

    def is_ordinary(entry: str) -> bool:
        index = lexicon.id_of(entry) if entry.islower() else UNKNOWN_ID
        return bool(UNKNOWN_ID < index < len(frequencies) and frequencies[index] > 0)

    stock = set(filter(is_ordinary, background.vocabulary)) - background.chosen
    weight = (_OWN_LIST / max(len(stock), _OWN_LIST)) ** 5
    return {entry: weight if entry in stock else 1.0 for entry in background.vocabulary}
