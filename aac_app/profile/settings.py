"""The settings: one section for each part of the app, each field declared once with its default and its help."""

from collections.abc import Mapping
from typing import Literal, Self, cast

from pydantic import BaseModel, ConfigDict, Field

from aac_app.gaze.settings import GazeSettings
from aac_app.voice.settings import VoiceSettings
from predictors.options import PredictorOptions


class DisplaySettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    theme: Literal["dark", "light", "contrast"] = Field(default="dark", description="The window's colours.")
    layout: Literal["auto", "qwerty", "abc", "spanish"] = Field(
        default="auto", description="The order of the letters. Automatic is QWERTY for English, and otherwise Spanish."
    )


class PredictionSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    words: bool = Field(default=True, description="Offer words that complete what you typed.")
    sentences: bool = Field(default=True, description="Read what you typed as initials, and offer sentences.")
    model: str = Field(
        default="default",
        min_length=1,
        description="A larger language model guesses better, but is slower and needs more memory. Each downloads "
        "once. With none, suggestions come from word counts and from what you have said.",
    )
    language: Literal["en", "es", "en+es"] = Field(
        default="en", description="The language of word suggestions. The language model's sentences are English only."
    )

    def options(self) -> PredictorOptions:
        if self.model == "off":
            return PredictorOptions(language=self.language, predictors=("ngram",))
        return PredictorOptions(language=self.language, model=self.model)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    display: DisplaySettings = DisplaySettings()
    prediction: PredictionSettings = PredictionSettings()
    gaze: GazeSettings = GazeSettings()
    voice: VoiceSettings = VoiceSettings()

    def changed(self, **sections: Mapping[str, object]) -> Self:
        """A checked copy, as in `settings.changed(display={"theme": "light"})`. Raises ValueError."""
        values = self.model_dump(exclude_unset=True)
        for name, changes in sections.items():
            values[name] = {**values.get(name, {}), **changes}
        return self.model_validate(values, extra="forbid")

    @property
    def layout_name(self) -> str:
        if self.display.layout != "auto":
            return self.display.layout
        return "qwerty" if self.prediction.language == "en" else "spanish"


SECTIONS = {name: cast(type[BaseModel], field.annotation) for name, field in Settings.model_fields.items()}
