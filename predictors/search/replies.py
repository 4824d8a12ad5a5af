"""Whole short replies with no keys at all, as the model would write them."""

import heapq
from collections.abc import Callable, Sequence

import numpy as np

from predictors.protocols import Superseded
from predictors.search.hypotheses import Hypothesis, likeliest_tokens
from predictors.search.options import Option, ending, merged
from predictors.search.tree import Node, TokenModel, grow

_WIDTH = 12  # narrow, so that a pass is soon over when a key comes
_MAX_TOKENS = 7
_PER_OPENING = 3  # texts in the beam, and replies, that start with one word
_LENGTH_BONUS = 0.7  # in nats a token, or every reply would be one word


def free_replies(model: TokenModel, root: Node, superseded: Callable[[], bool]) -> list[Option]:
    """Best first, taking the openings in turn."""
    table, beam = model.table, [Hypothesis(root, "", 0.0)]
    allowed = np.concatenate([table.openers, table.halves, table.tails])
    found: list[Option] = []
    for _ in range(_MAX_TOKENS):
        if superseded():
            raise Superseded
        texts = [
            (score, parent, token)
            for parent in beam
            for token, score in likeliest_tokens(parent, allowed if parent.text else table.openers, _WIDTH)
            if table.texts[token].startswith(" ") or parent.text[-1:].isalpha()
        ]
        texts = heapq.nlargest(len(texts), texts, key=lambda text: text[0])
        ranks = _ranks([parent.text + table.texts[token] for _, parent, token in texts])
        best = [text for text, rank in zip(texts, ranks, strict=True) if rank < _PER_OPENING][:_WIDTH]
        ends = grow(model, [(parent.node, [token]) for _, parent, token in best])
        beam = [
            Hypothesis(node, parent.text + table.texts[token], score + _LENGTH_BONUS)
            for (score, parent, token), (node, _) in zip(best, ends, strict=True)
        ]
        for reply in beam:
            mark, log_prob = ending(table, reply.node, reply.text)
            if mark and reply.text[-1].isalpha():
                found.append(Option(reply.text, mark, reply.score + log_prob))
        if not beam:
            break
    replies = merged(found)
    ranks = _ranks([reply.text for reply in replies])
    return [replies[at] for at in sorted(range(len(replies)), key=lambda at: ranks[at] - replies[at].score)]


def _ranks(texts: Sequence[str]) -> list[int]:
    """For each text, how many before it have the same first word."""
    openings = [text.lower().split()[0].rstrip(",") for text in texts]
    return [openings[:at].count(opening) for at, opening in enumerate(openings)]
