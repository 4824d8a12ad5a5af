"""How long each key has to be looked at."""

from aac_app.gaze.targets import LIKE_A_LETTER
from aac_app.settings.schema import GazeSettings
from keyboards.targets import Kind, Target

_LIKELY_SAVING = 0.35  # a certain letter takes this much less
_PACE_RANGE = (0.7, 1.5)
# These balance at one correction in ten selections: more than that slows the pace, fewer speeds it up.
_FASTER, _SLOWER = 0.995, 1.05


class DwellTimes:
    def __init__(self, settings: GazeSettings) -> None:
        self.settings = settings
        self._pace = 1.0

    def seconds(self, target: Target) -> float:
        settings = self.settings
        if target.long_look:
            return settings.wake_ms / 1000
        factor = {
            **dict.fromkeys(LIKE_A_LETTER, 1.0),
            **dict.fromkeys((Kind.WORD, Kind.ENTRY, Kind.GROUP), settings.suggestion_factor),
            Kind.DESTRUCTIVE: settings.destructive_factor,
        }.get(target.kind, settings.command_factor)
        if settings.adaptive_dwell:
            factor *= max(self._pace, 1) if target.kind is Kind.DESTRUCTIVE else self._pace
            factor *= 1 - _LIKELY_SAVING * target.likelihood
        return factor * settings.dwell_ms / 1000

    def note(self, *, correction: bool) -> None:
        """Count one selection, or one correction, towards the adaptive pace."""
        if self.settings.adaptive_dwell:
            low, high = _PACE_RANGE
            self._pace = min(max(self._pace * (_SLOWER if correction else _FASTER), low), high)
