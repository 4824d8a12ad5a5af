"""Puts sentences such as "I can't breathe." first for their initials, whatever a model makes of them."""

import math
import tomllib
from collections.abc import Sequence

from assets import ASSETS
from assets.translation import translated
from predictors.initials import comparable
from predictors.requests import ExpandRequest, Key, Reading, pressed
from predictors.search.phrases import Match, Phrases

_NEAR_MISS = math.log(0.1)
"""An urgent sentence takes second place if its keys are at least this likely, beside those that were hit."""
_KEYS_FOR_A_NEAR_MISS = 4  # fewer keys are a near miss of too much else


class Urgent:
    def __init__(self, language: str) -> None:
        data = tomllib.loads((ASSETS / "urgent.toml").read_text(encoding="utf-8"))
        starters = tomllib.loads((ASSETS / "phrases" / "en.toml").read_text(encoding="utf-8"))
        sentences = (
            sentence
            for code in language.split("+")
            for sentence in (*(translated(text, code, "spoken") for text in starters["Urgent"]), *data["urgent"][code])
        )
        self._everyday = set(map(comparable, data["everyday"]))
        self._phrases = Phrases()
        self._phrases.update(list(dict.fromkeys(sentences)))

    def promote(self, request: ExpandRequest, options: Sequence[Reading]) -> list[Reading]:
        """`options` with the urgent sentences that fit put in ahead. One may then be there twice."""
        keys = [key for key, _ in request.presses]
        as_hit = self._matching(request, [{pressed(key): 1.0} for key in keys])
        exact = [_reading(match, request, options) for match in as_hit if match.is_exact]
        is_reply = bool(request.context) and request.context[-1].speaker == "partner"
        if exact and not (is_reply and options and comparable(options[0]) in self._everyday):
            return [*exact, *options]
        near = [*filter(_lacks_only_a_half, as_hit), *self._near_miss(request, keys)][:1]
        return [*options[:1], *(exact or (_reading(match, request, options) for match in near)), *options[1:]]

    def _near_miss(self, request: ExpandRequest, keys: Sequence[Key]) -> list[Match]:
        if len(keys) < _KEYS_FOR_A_NEAR_MISS:
            return []
        as_hit = sum(math.log(max(key.values()) / sum(key.values())) for key in keys)
        return [match for match in self._matching(request, keys) if match.is_exact and match.fit - as_hit >= _NEAR_MISS]

    def _matching(self, request: ExpandRequest, keys: Sequence[Key]) -> list[Match]:
        matches = self._phrases.matching(request.text, keys, request.spelled_presses)
        return [match for match in matches if match.is_whole]


def _lacks_only_a_half(match: Match) -> bool:
    """Whether a contraction was counted as one word, as in `icb` for "I can't breathe."."""
    text, spans = match.rest()
    is_short = None in match.places[match.begun :]
    return is_short and any(
        "'" in word and end - start == 1 for word, (start, end) in zip(text.split(), spans, strict=True)
    )


def _reading(match: Match, request: ExpandRequest, options: Sequence[Reading]) -> Reading:
    rest, spans = match.rest()
    chance = next((option.chance for option in options if comparable(option) == comparable(rest)), None)
    text = rest.strip().removesuffix(".") + (request.typed_final_mark or ".")
    return Reading(text, request.spans_in_keys(spans), chance)
