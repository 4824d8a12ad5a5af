"""The settings: one section for each part of the app, each field declared once with its default and its help."""

from collections.abc import Mapping
from typing import Literal, Self, cast

from pydantic import BaseModel, ConfigDict, Field

from aac_app.gaze.settings import GazeSettings
from aac_app.listening.settings import ListeningSettings
from aac_app.sharing.settings import SharingSettings
from aac_app.voice.settings import VoiceSettings
from predictors.options import MODEL, QUICK, PredictorOptions


class DisplaySettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    theme: Literal["dark", "light", "contrast"] = Field(default="dark", description="The window's colours.")
    layout: Literal["auto", "qwerty", "abc", "spanish"] = Field(
        default="auto", description="The order of the letters. Automatic is QWERTY for English, and otherwise Spanish."
    )
    large_keys: bool = Field(
        default=False, description="At most twelve large keys on a page, for a poor tracker. A letter takes two steps."
    )
    keep_awake: bool = Field(default=True, description="Keep the computer from sleeping and locking.")
    stay_on_top: bool = Field(
        default=True, description="When another program covers the full-screen keyboard, bring the keyboard back."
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
    runtime: Literal["auto", "onnx", "torch"] = Field(default="auto", description="What runs the language model.")
    beams: int = Field(
        default=0, ge=0, le=256, description="The width of the search for sentences; 0 chooses one for this computer."
    )
    plugins: str = Field(default="", description="More predictors, such as `kenlm`, by name and separated by commas.")
    ngram_folder: str = Field(default="", description="A word model from `sayso train words`, to replace Sayso's own.")
    kenlm_model: str = Field(default="", description="The model file for the `kenlm` predictor.")
    kenlm_words: str = Field(default="", description="The word list for the `kenlm` predictor.")

    def options(self) -> PredictorOptions:
        off = self.model == "off"
        return PredictorOptions(
            predictors=(QUICK, *(() if off else (MODEL,)), *self.plugins.replace(",", " ").split()),
            language=self.language,
            model="default" if off else self.model,
            runtime=self.runtime,
            beams=self.beams or None,
            ngram_folder=self.ngram_folder or None,
            kenlm_model=self.kenlm_model or None,
            kenlm_words=self.kenlm_words or None,
        )


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    display: DisplaySettings = DisplaySettings()
    prediction: PredictionSettings = PredictionSettings()
    gaze: GazeSettings = GazeSettings()
    voice: VoiceSettings = VoiceSettings()
    listening: ListeningSettings = ListeningSettings()
    sharing: SharingSettings = SharingSettings()

    def changed(self, **sections: Mapping[str, object]) -> Self:
        """A checked copy, as in `settings.changed(display={"theme": "light"})`. Raises ValueError."""
        values = self.model_dump(exclude_unset=True)
        for name, changes in sections.items():
            values[name] = {**values.get(name, {}), **changes}
        return self.model_validate(values, extra="forbid")

    def changes_from(self, earlier: "Settings") -> dict[str, dict[str, object]]:
        """What `changed` needs to make `earlier` into these settings."""
        return {
            name: {field: value for field, value in section if value != getattr(getattr(earlier, name), field)}
            for name, section in self
        }

    @property
    def layout_name(self) -> str:
        if self.display.layout != "auto":
            return self.display.layout
        return "qwerty" if self.prediction.language == "en" else "spanish"


SECTIONS = {name: cast(type[BaseModel], field.annotation) for name, field in Settings.model_fields.items()}
