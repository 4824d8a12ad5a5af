"""Exact word edges within a short stretch, from pocketsphinx's models of phones."""

from contextlib import chdir
from typing import NamedTuple

import numpy as np
from pocketsphinx import Decoder, get_model_path

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.speech.measures.script import Token
from aac_app.speech.measures.signal import Floats, Span

NO_PRUNING = 1e-200
"""With the usual beams, an odd word loses the only path that reaches the end."""
HISS = 1e-4
"""The models have never met digital silence."""


class Edges(NamedTuple):
    span: Span
    lacks_stop: bool = False
    """It fitted better without its final t or d."""


def load_decoder() -> Decoder:
    beams = dict.fromkeys(("beam", "wbeam", "pbeam"), NO_PRUNING)
    options = {"lm": None, "dict": None, "bestpath": False, "loglevel": "FATAL", **beams}
    if (models := get_model_path("en-us")).isascii():
        return Decoder(**options)
    with chdir(models):  # on Windows, pocketsphinx cannot open a path such as C:/Users/José
        return Decoder(hmm="en-us", **options)


class EdgeFinder:
    def __init__(self) -> None:
        self._decoder = load_decoder()

    def find(self, tokens: list[Token], samples: Floats) -> list[Edges] | None:
        """None if the words cannot be fitted in."""
        ways = [
            (at, at + 1, 1.0, name) for at, token in enumerate(tokens) for name in map(self._name, _variants(token))
        ]
        self._decoder.add_fsg("words", self._decoder.create_fsg("words", 0, len(tokens), ways))
        self._decoder.activate_search("words")
        hiss = np.random.default_rng(0).normal(0, HISS, len(samples))
        self._decoder.reinit_feat()  # or the last recording's noise would be taken out of this one
        self._decoder.start_utt()
        self._decoder.process_raw(
            Sound.from_samples(0.5 * samples / (abs(samples).max() + 1e-9) + hiss, RATE).pcm, full_utt=True
        )
        self._decoder.end_utt()
        found = [segment for segment in self._decoder.seg() or () if segment.word[0].isalpha()]
        if len(found) != len(tokens):
            return None
        return [
            Edges((segment.start_frame, segment.end_frame + 1), tuple(segment.word.split("-")) not in token.sounds)
            for token, segment in zip(tokens, found, strict=True)
        ]

    def _name(self, sounds: tuple[str, ...]) -> str:
        name = "-".join(sounds)
        if not self._decoder.lookup_word(name):
            self._decoder.add_word(name, " ".join(sounds), update=False)
        return name


def _variants(token: Token) -> list[tuple[str, ...]]:
    return list(dict.fromkeys([*token.sounds, *(sounds[:-1] for sounds in token.sounds if token.ends_in_stop)]))
