"""The settings that are changed by gaze, and the values offered for each. To offer another, add its line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from aac_app.gaze.feed import source_names
from aac_app.profile.settings import Settings, schemas_in


@dataclass(frozen=True)
class Choice:
    section: str
    name: str
    title: str
    labels: Mapping[Any, str]
    page: Literal["settings", "eyes", "more", "program"] = "settings"
    needs_trial: bool = False
    """A wrong value could leave the user unable to select, so it is tried before it is kept."""

    @property
    def help(self) -> str:
        return str(schemas_in(self.section)[self.name]["description"])

    def value(self, settings: Settings) -> object:
        return getattr(getattr(settings, self.section), self.name)

    def label(self, settings: Settings) -> str:
        return self.labels.get(self.value(settings), str(self.value(settings)))

    def applied(self, settings: Settings, value: object) -> Settings:
        return settings.changed(**{self.section: {self.name: value}})


ON_OFF = {True: "On", False: "Off"}
LAYOUTS = {"auto": "Automatic", "qwerty": "QWERTY", "abc": "ABC", "spanish": "Spanish"}
METHODS = {"dwell": "Dwell", "switch": "Look and press", "blink": "Long blink", "scan": "Scanning"}


def _times(*milliseconds: int) -> dict[int, str]:
    return {ms: f"{ms / 1000:g} s" for ms in milliseconds}


def _multiples(*factors: float) -> dict[float, str]:
    return {factor: f"{factor:g} × a letter" for factor in factors}


CHOICES = (
    Choice("gaze", "dwell_ms", "Dwell time", _times(300, 400, 500, 600, 700, 800, 1000, 1200, 1500, 2000)),
    Choice("voice", "volume", "Volume", {level: f"{level:.0%}" for level in (0.2, 0.4, 0.6, 0.8, 1.0)}),
    Choice(
        "voice", "rate", "Speech speed", {rate: f"{rate:.0%}" for rate in (0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5)}
    ),
    Choice("voice", "call_volume", "Call volume", {level: f"{level:.0%}" for level in (0.4, 0.6, 0.8, 1.0)}),
    Choice("voice", "click_volume", "Click sound", {0.0: "Off", 0.3: "Quiet", 0.6: "Loud"}),
    Choice("voice", "echo", "Speak as I type", {"off": "Off", "word": "Each word", "sentence": "Each sentence"}),
    Choice("display", "large_keys", "Large keys", ON_OFF),
    Choice("display", "theme", "Theme", {"dark": "Dark", "light": "Light", "contrast": "High contrast"}),
    Choice("display", "layout", "Letter order", LAYOUTS),
    Choice("prediction", "words", "Words", ON_OFF),
    Choice("prediction", "sentences", "Sentences", ON_OFF),
    Choice(
        "prediction",
        "model",
        "Language model",
        {"off": "None", "small": "Small", "default": "Standard", "large": "Large"},
    ),
    Choice("prediction", "language", "Language", {"en": "English", "es": "Spanish", "en+es": "English and Spanish"}),
    Choice("display", "keep_awake", "Keep awake", ON_OFF),
    Choice("display", "stay_on_top", "Stay on top", ON_OFF),
    Choice("sharing", "partner_screen", "Second screen", {"off": "Off", "spoken": "Once spoken", "live": "As I type"}),
    Choice("listening", "mode", "Listening", {"off": "Off", "always": "Always", "one_turn": "One turn"}, "more"),
    Choice("sharing", "dock_edge", "Dock at", {"bottom": "Bottom", "top": "Top"}, "program"),
    Choice("sharing", "dock_height", "Dock height", {part: f"{part:.0%}" for part in (0.5, 0.6, 0.7, 0.8)}, "program"),
    Choice("sharing", "learn", "Learn sent text", ON_OFF, "program"),
    Choice("gaze", "method", "Select by", METHODS, "eyes", needs_trial=True),
    Choice(
        "gaze", "source", "Gaze from", {name: name.capitalize() for name in source_names()}, "eyes", needs_trial=True
    ),
    Choice("gaze", "eye", "Eye", {"both": "Both", "left": "Left", "right": "Right"}, "eyes", needs_trial=True),
    Choice("gaze", "adaptive_dwell", "Adaptive dwell", ON_OFF, "eyes"),
    Choice("gaze", "drift_correction", "Follow drift", ON_OFF, "eyes"),
    Choice("gaze", "suggestion_factor", "Word dwell", _multiples(1, 1.25, 1.5, 2), "eyes"),
    Choice("gaze", "command_factor", "Command dwell", _multiples(1, 1.25, 1.5, 2), "eyes"),
    Choice("gaze", "destructive_factor", "Clear dwell", _multiples(1.25, 1.5, 1.75, 2, 3), "eyes"),
    Choice("gaze", "wake_ms", "Wake time", _times(1500, 2000, 3000, 4000), "eyes"),
    Choice("gaze", "long_blink_ms", "Blink time", _times(500, 700, 1000), "eyes"),
    Choice("gaze", "scan_step_ms", "Scan time", _times(600, 900, 1200, 1600, 2000, 3000), "eyes"),
    Choice("gaze", "record", "Record gaze", ON_OFF, "eyes"),
)
