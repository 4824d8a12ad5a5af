"""Turns the language model's next token into a next word, so that one pass serves every letter of the word."""

from collections.abc import Sequence

import numpy as np

from predictors.arrays import Floats
from predictors.llm.tokens import TokenTexts
from predictors.search.tree import Node
from predictors.words.lexicon import Lexicon
from predictors.words.text import SPECIAL, capitalised

_GUESSES = 3
_WORTH_A_GUESS = 0.004


class WordTokens:
    """The first two tokens of every word in the lexicon, as listed and with a capital."""

    def __init__(self, vocabulary: TokenTexts, lexicon: Lexicon) -> None:
        self._vocabulary, self._lexicon = vocabulary, lexicon
        self._nothing = len(vocabulary.texts)
        self._firsts = np.full((2, len(SPECIAL)), self._nothing)
        self._seconds = self._firsts.copy()
        self._is_continuation = np.array([text[:1].isalpha() or text[:1] == "'" for text in vocabulary.texts])

    def token_frequencies(self, word_frequencies: Floats) -> Floats:
        """How often each token starts a word."""
        firsts = self._tokens(len(word_frequencies))[0]
        listed, capital = (np.bincount(row, word_frequencies, self._nothing + 1) for row in firsts)
        return (listed + 0.05 * capital)[:-1].astype(np.float32)

    def guesses(self, expected: Floats, opens_sentence: bool) -> list[int]:
        """First tokens that likely words share, such as "I" and "I'm": one more token tells them apart."""
        firsts, seconds = (tokens[int(opens_sentence)] for tokens in self._tokens(len(expected)))
        likely = np.flatnonzero(expected > _WORTH_A_GUESS)
        longer = likely[seconds[likely] != self._nothing]
        rivals = [
            index for index in longer[np.argsort(-expected[longer])] if (firsts[likely] == firsts[index]).sum() > 1
        ]
        return list(dict.fromkeys(firsts[rivals].tolist()))[:_GUESSES]

    def distribution(self, node: Node, guessed: Sequence[Node], expected: Floats) -> Floats:
        """Words that start with the same token share its probability as they do in `expected`."""
        firsts, seconds = self._tokens(len(expected))
        tokens = np.append(np.exp(node.predictions[: self._nothing]), np.float32(0))
        shares = np.bincount(firsts.ravel(), np.tile(expected, 2), len(tokens)) + 1e-7
        # A name's two forms are one and the same, and each gets half.
        by_form = (tokens / shares).astype(np.float32).take(firsts) * expected
        for child in guessed:
            form, words = np.nonzero(firsts == child.token)
            following = np.exp(child.predictions[: self._nothing])
            following = np.append(following, max(0, 1 - following @ self._is_continuation))
            second = seconds[form, words]
            shares = np.bincount(second, expected[words])[second] + 1e-9
            by_form[form, words] = tokens[child.token] * following[second] * expected[words] / shares
        return by_form[0] + by_form[1]  # type: ignore[no-any-return]

    def _tokens(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        if new := self._lexicon.words[self._firsts.shape[1] : size]:
            encoded = self._vocabulary.encode_all([f" {form}" for form in (*new, *map(capitalised, new))])
            pairs = np.array([[*tokens, self._nothing, self._nothing][:2] for tokens in encoded]).T.reshape(2, 2, -1)
            self._firsts, self._seconds = np.hstack([self._firsts, pairs[0]]), np.hstack([self._seconds, pairs[1]])
        return self._firsts[:, :size], self._seconds[:, :size]
