"""Puts sentences such as "I can't breathe." first for their initials, whatever a model makes of them."""

import math
import tomllib
from collections.abc import Sequence

from assets import ASSETS
from predictors.initials import comparable
from predictors.requests import ExpandRequest, Key, pressed
from predictors.search.phrases import Phrases

_NEAR_MISS = math.log(0.1)
"""An urgent sentence takes second place if its keys are at least this likely, beside those that were hit."""
_KEYS_FOR_A_NEAR_MISS = 4  # fewer keys are a near miss of too much else


class Urgent:
    def __init__(self, language: str) -> None:
        data = tomllib.loads((ASSETS / "urgent.toml").read_text(encoding="utf-8"))
        starters = tomllib.loads((ASSETS / "phrases" / "en.toml").read_text(encoding="utf-8"))
        sentences = data["urgent"] | {"en": [*starters["Urgent"], *data["urgent"]["en"]]}
        self._everyday = set(map(comparable, data["everyday"]))
        self._phrases = Phrases()
        self._phrases.update([sentence for code in language.split("+") for sentence in sentences[code]])

    def promote(self, request: ExpandRequest, options: Sequence[str]) -> list[str]:
        """`options` with the urgent sentences that fit put in ahead. One may then be there twice."""
        keys = [key for key, _ in request.presses]
        exact = [rest for rest, _ in self._matching(request, [{pressed(key): 1.0} for key in keys])]
        is_reply = bool(request.context) and request.context[-1].speaker == "partner"
        if exact and not (is_reply and options and comparable(options[0]) in self._everyday):
            return [*exact, *options]
        return [*options[:1], *(exact or self._near_miss(request, keys)), *options[1:]]

    def _near_miss(self, request: ExpandRequest, keys: Sequence[Key]) -> list[str]:
        if len(keys) < _KEYS_FOR_A_NEAR_MISS:
            return []
        as_hit = sum(math.log(max(key.values()) / sum(key.values())) for key in keys)
        return [rest for rest, fit in self._matching(request, keys)[:1] if fit - as_hit >= _NEAR_MISS]

    def _matching(self, request: ExpandRequest, keys: Sequence[Key]) -> list[tuple[str, float]]:
        spelled = {at: letters for at, (_, letters) in enumerate(request.presses) if letters}
        matches = self._phrases.matching(request.text, keys, spelled) if keys else []
        return [(rest.strip().removesuffix(".") + (request.typed_final_mark or "."), fit) for rest, fit in matches]
