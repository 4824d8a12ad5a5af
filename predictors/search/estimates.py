"""How likely a name or a rare word is after each text, judged before the model has read it."""

import math
from collections.abc import Sequence

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.search.hypotheses import Hypothesis
from predictors.search.pieces import Piece
from predictors.search.tree import TokenTable

_LATER_TOKEN_LOG_PROB = -2.0  # a stand-in for each token after a piece's first, until the model has scored it
MAX_GUESS_LOG_PROB = math.log(0.3)  # a guess must leave room for words that the model has really scored
_MAX_OWN_FIT, _MAX_LONG_OWN_FIT = 4.0, 0.5
"""In nats, for a word of one token and of several. A place that suits "me" does not suit "meanders"."""
_NAME_LOG_FREQUENCY = math.log(0.03)  # about how often a word inside a sentence is a name
_NAME_TOKEN_DOUBT = 1.0  # a name's first token is weaker evidence than a word's: many other names share it
_OPENING_FIT = -1.0  # sentences start with the user's own words less often than they go on with them


def estimates(table: TokenTable, beam: Sequence[Hypothesis], pieces: Sequence[Piece]) -> Floats:
    """Each piece's log probability after each text, from its first token alone. A row is a text.

    A piece whose frequency is known gets that, times how well it fits here. Any other pays for its length.
    """
    firsts = np.array([piece.tokens[0] for piece in pieces])
    first_log_probs = _log_probs(beam, firsts)
    fit = _capped_for_own_words(first_log_probs - table.log_frequencies[firsts], pieces)
    fit = _raised_for_names(fit, table, beam, pieces)
    # Every word has a capital at the start of a sentence, so there tokens say nothing of how a name fits.
    opens = np.array([[hypothesis.opens_sentence] for hypothesis in beam])
    fit = np.where(opens & np.array([piece.is_own for piece in pieces]), _OPENING_FIT, fit)
    usual = np.array([math.nan if piece.log_frequency is None else piece.log_frequency for piece in pieces])
    by_frequency = np.minimum(fit + usual, MAX_GUESS_LOG_PROB)
    by_length = first_log_probs + _LATER_TOKEN_LOG_PROB * np.array([len(piece.tokens) - 1 for piece in pieces])
    return np.where(np.isnan(usual), by_length, by_frequency)  # type: ignore[no-any-return]


def _log_probs(beam: Sequence[Hypothesis], tokens: Ids) -> Floats:
    return np.array([hypothesis.node.predictions.take(tokens) for hypothesis in beam])


def _capped_for_own_words(fit: Floats, pieces: Sequence[Piece]) -> Floats:
    """`fit` is how much likelier than usual a piece's first token is here. The user's words get only part of it."""
    caps = [_MAX_LONG_OWN_FIT if len(piece.tokens) > 1 else _MAX_OWN_FIT for piece in pieces]
    return np.minimum(fit, np.where([piece.is_own for piece in pieces], caps, math.inf))


def _raised_for_names(fit: Floats, table: TokenTable, beam: Sequence[Hypothesis], pieces: Sequence[Piece]) -> Floats:
    """The user's names fit wherever the model expects any name: "Please call" suits Marisol as it suits Mary."""
    is_name = np.array([piece.is_own and piece.text[1].isupper() for piece in pieces])
    if not is_name.any() or not len(table.names):
        return fit
    any_name = np.log(np.exp(_log_probs(beam, table.names)).sum(axis=1, keepdims=True) + 1e-12)
    return np.where(is_name, np.logaddexp(fit - _NAME_TOKEN_DOUBT, any_name - _NAME_LOG_FREQUENCY), fit)
