"""The settings that are changed by gaze, and the values offered for each. To offer another, add its line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aac_app.profile.settings import SECTIONS, Settings


@dataclass(frozen=True)
class Choice:
    section: str
    name: str
    title: str
    labels: Mapping[Any, str]

    @property
    def help(self) -> str:
        return SECTIONS[self.section].model_fields[self.name].description or ""

    def value(self, settings: Settings) -> object:
        return getattr(getattr(settings, self.section), self.name)

    def label(self, settings: Settings) -> str:
        return self.labels.get(self.value(settings), str(self.value(settings)))

    def applied(self, settings: Settings, value: object) -> Settings:
        return settings.changed(**{self.section: {self.name: value}})


ON_OFF = {True: "On", False: "Off"}
DWELL_TIMES = {ms: f"{ms / 1000:g} s" for ms in (300, 400, 500, 600, 700, 800, 1000, 1200, 1500, 2000)}

CHOICES = (
    Choice("gaze", "dwell_ms", "Dwell time", DWELL_TIMES),
    Choice("voice", "volume", "Volume", {level: f"{level:.0%}" for level in (0.2, 0.4, 0.6, 0.8, 1.0)}),
    Choice("voice", "click_volume", "Click", {0.0: "Off", 0.3: "Quiet", 0.6: "Loud"}),
    Choice("display", "theme", "Theme", {"dark": "Dark", "light": "Light", "contrast": "High contrast"}),
    Choice(
        "display", "layout", "Keyboard", {"auto": "Automatic", "qwerty": "QWERTY", "abc": "ABC", "spanish": "Spanish"}
    ),
    Choice("prediction", "words", "Words", ON_OFF),
    Choice("prediction", "sentences", "Sentences", ON_OFF),
    Choice(
        "prediction",
        "model",
        "Language model",
        {"off": "None", "small": "Small", "default": "Standard", "large": "Large"},
    ),
    Choice("prediction", "language", "Language", {"en": "English", "es": "Spanish", "en+es": "English and Spanish"}),
)
