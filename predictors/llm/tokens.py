"""The language model as a tree of tokens. Each node keeps its own keys and values, so the prompt is read once."""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from predictors.arrays import Floats
from predictors.llm.network import Network, Pass
from predictors.llm.prompt import EXAMPLES, MAX_MESSAGE_CHARACTERS, chunks, tail
from predictors.requests import Request
from predictors.search.tree import Node, TokenTable
from predictors.words.text import tidy

_ANCHOR = "\n"


class TokenTexts:
    """A tokenizer that treats text as the middle of a document, never as its start or as special tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self.opening: list[int] = tokenizer.encode("").ids[:1]
        tokenizer.encode_special_tokens = True
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # SentencePiece adds a space at the start of a text and drops one when decoding; an anchor absorbs both.
        anchor = tokenizer.encode(_ANCHOR, add_special_tokens=False).ids
        self._anchor, self._skip = (_ANCHOR, len(anchor)) if len(anchor) > 1 else ("", 0)
        cut = len(tokenizer.decode(anchor))
        pairs = [[*anchor, token] for token in range(tokenizer.get_vocab_size())]
        self.texts: list[str] = [text[cut:] for text in tokenizer.decode_batch(pairs)]

    def encode(self, text: str) -> list[int]:
        return self.encode_all([text])[0]

    def encode_all(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch_fast([self._anchor + text for text in texts], add_special_tokens=False)
        return [encoding.ids[self._skip :] for encoding in encodings]


_MAX_CHUNK_TOKENS = 256


class LanguageTokens:
    underrates = 6.5  # it was tuned on small talk, and spells a word such as "baclofen" from several tokens

    def __init__(self, network: Network, vocabulary: TokenTexts, frequencies: Floats, is_adapted: bool) -> None:
        self._network, self._vocabulary = network, vocabulary
        self._preamble = [] if is_adapted else [EXAMPLES]
        self.table = TokenTable(vocabulary.texts, frequencies)
        self._chunks: list[tuple[str, Node]] = []
        self._message: list[Node] = []
        layers, width = network.memory_shape
        self._past = np.zeros((layers, 256, width), np.float32)
        self._in_past: list[Node] = []

    def encode(self, text: str) -> Sequence[int]:
        return self._vocabulary.encode(text)

    def read(self, request: Request) -> Node:
        """Always in the same passes, since other passes would round differently and could reorder options."""
        message = _message(request.text)
        return self._read_chunks([*self._context(request), *filter(None, [message])])

    def read_on(self, request: Request, text: str, guesses: Sequence[int]) -> tuple[Node, list[Node]]:
        """Like `read`, but reading only the tokens that are new, and evaluating guesses at the next in that pass."""
        path, tokens = [self._read_chunks(self._context(request))], self.encode(_message(text))
        for node, token in zip(self._message, tokens, strict=False):
            if node.token != token or node.parent is not path[-1]:
                break
            path.append(node)
        if path[-1].log_probs is None and len(path) > len(tokens):
            path.pop()
        new = _chain(path[-1], tokens[len(path) - 1 :])
        path += new
        children = [Node(token, path[-1]) for token in guesses]
        if new or children:
            self._run([*new, *children], len(children) + bool(new))
        self._message = path[1:]
        for node in self._message[:-1]:
            node.log_probs = None
        return path[-1], children

    def evaluate(self, nodes: Sequence[Node]) -> None:
        self._run(nodes, len(nodes))

    def _context(self, request: Request) -> list[str]:
        return [*self._preamble, *chunks(request.context, request.background.notes)]

    def _read_chunks(self, texts: Sequence[str]) -> Node:
        for at, text in enumerate(texts):
            if at == len(self._chunks) or self._chunks[at][0] != text:
                del self._chunks[at:]
                tokens = [*([] if at else self._vocabulary.opening), *self.encode(text)[-_MAX_CHUNK_TOKENS:]]
                nodes = _chain(self._chunks[-1][1] if at else None, tokens)
                self._run(nodes, 1)
                self._chunks.append((text, nodes[-1]))
        return self._chunks[len(texts) - 1][1]

    def _run(self, nodes: Sequence[Node], wanted: int) -> None:
        """One pass over `nodes`, attending only to their ancestors. The last `wanted` get predictions."""
        columns: dict[Node, int] = {}
        for node in nodes:
            unseen, ancestor = [], node.parent
            while ancestor and ancestor not in columns:
                unseen.append(ancestor)
                ancestor = ancestor.parent
            for ancestor in reversed(unseen):
                if ancestor.memory is not None:
                    columns[ancestor] = len(columns)
        past = list(columns)
        columns |= {node: len(past) + row for row, node in enumerate(nodes)}
        visible = np.eye(len(columns), dtype=bool)
        for node, column in columns.items():
            if node.parent:
                visible[column] |= visible[columns[node.parent]]
        visible = visible[len(past) :]
        positions = visible.sum(axis=1, dtype=np.int64) - 1
        tokens = np.array([node.token for node in nodes], np.int64)
        rows = np.arange(len(nodes) - wanted, len(nodes), dtype=np.int64)
        log_probs, memory = self._network.run(Pass(tokens, positions, self._gather(past), visible, rows))
        for row, node in enumerate(nodes):
            node.memory = memory[:, row].copy()
        for node, predictions in zip(nodes[len(nodes) - wanted :], log_probs, strict=True):
            node.log_probs = predictions.copy()

    def _gather(self, past: list[Node]) -> Floats:
        """Lay out the nodes' keys and values, copying only those that were not there for the last pass."""
        if len(past) > self._past.shape[1]:
            self._past = np.zeros((self._past.shape[0], len(past) + 128, self._past.shape[2]), np.float32)
            self._in_past = []
        for column, node in enumerate(past):
            if column >= len(self._in_past) or self._in_past[column] is not node:
                self._past[:, column] = node.memory
        self._in_past = past
        return self._past[:, : len(past)]


def _message(text: str) -> str:
    return f" {tail(tidy(text), MAX_MESSAGE_CHARACTERS)}".rstrip()


def _chain(parent: Node | None, tokens: Sequence[int]) -> list[Node]:
    nodes: list[Node] = []
    for token in tokens:
        nodes.append(Node(token, nodes[-1] if nodes else parent))
    return nodes
