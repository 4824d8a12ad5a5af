"""Text to tokens and back."""

from collections.abc import Sequence

from tokenizers import Tokenizer

_ANCHOR = "\n"


class Vocabulary:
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
