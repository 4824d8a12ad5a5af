"""The settings: one section for each part of the app, each field declared once with its default and its help.

They are msgspec's structs, which import quickly: the keyboard waits for them.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from msgspec import Meta, Struct, convert, json, structs, to_builtins

from aac_app.gaze.settings import GazeSettings
from aac_app.listening.settings import ListeningSettings
from aac_app.sharing.settings import SharingSettings
from aac_app.voice.settings import VoiceSettings
from predictors.options import MODEL, QUICK, PredictorOptions


class DisplaySettings(Struct, frozen=True):
    theme: Annotated[Literal["dark", "light", "contrast"], Meta(description="The window's colours.")] = "dark"
    layout: Annotated[
        Literal["auto", "qwerty", "abc", "spanish"],
        Meta(description="The order of the letters. Automatic is QWERTY for English, and otherwise Spanish."),
    ] = "auto"
    large_keys: Annotated[
        bool, Meta(description="At most twelve large keys on a page, for a poor tracker. A letter takes two steps.")
    ] = False
    keep_awake: Annotated[bool, Meta(description="Keep the computer from sleeping and locking.")] = True
    stay_on_top: Annotated[
        bool, Meta(description="When another program covers the full-screen keyboard, bring the keyboard back.")
    ] = True


class PredictionSettings(Struct, frozen=True):
    words: Annotated[bool, Meta(description="Offer words that complete what you typed.")] = True
    sentences: Annotated[bool, Meta(description="Read what you typed as initials, and offer sentences.")] = True
    model: Annotated[
        str,
        Meta(
            min_length=1,
            description="A larger language model guesses better, but is slower and needs more memory. Each downloads "
            "once. With none, suggestions come from word counts and from what you have said.",
        ),
    ] = "default"
    language: Annotated[
        Literal["en", "es", "en+es"],
        Meta(description="The language of word suggestions. The language model's sentences are English only."),
    ] = "en"
    runtime: Annotated[Literal["auto", "onnx", "torch"], Meta(description="What runs the language model.")] = "auto"
    beams: Annotated[
        int, Meta(ge=0, le=256, description="The width of the search for sentences; 0 chooses one for this computer.")
    ] = 0
    plugins: Annotated[str, Meta(description="More predictors, such as `kenlm`, by name and separated by commas.")] = ""
    ngram_folder: Annotated[str, Meta(description="A word model from `sayso train words`, to replace Sayso's own.")] = (
        ""
    )
    kenlm_model: Annotated[str, Meta(description="The model file for the `kenlm` predictor.")] = ""
    kenlm_words: Annotated[str, Meta(description="The word list for the `kenlm` predictor.")] = ""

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


class Settings(Struct, frozen=True):
    display: DisplaySettings = DisplaySettings()
    prediction: PredictionSettings = PredictionSettings()
    gaze: GazeSettings = GazeSettings()
    voice: VoiceSettings = VoiceSettings()
    listening: ListeningSettings = ListeningSettings()
    sharing: SharingSettings = SharingSettings()

    def changed(self, **sections: Mapping[str, object]) -> Self:
        """A checked copy, as in `settings.changed(display={"theme": "light"})`. Raises ValueError."""
        values = to_builtins(self)
        for name, changes in sections.items():
            if name not in values or changes.keys() - values[name].keys():
                raise ValueError(f"Not all of these are settings in {name}: {', '.join(changes)}")
            values[name] |= changes
        return convert(values, type(self), strict=False)

    def changes_from(self, earlier: "Settings") -> dict[str, dict[str, object]]:
        """What `changed` needs to make `earlier` into these settings."""
        old = to_builtins(earlier)
        return {
            name: {field: value for field, value in section.items() if value != old[name][field]}
            for name, section in to_builtins(self).items()
        }

    @property
    def layout_name(self) -> str:
        if self.display.layout != "auto":
            return self.display.layout
        return "qwerty" if self.prediction.language == "en" else "spanish"


SECTIONS: Mapping[str, type[Struct]] = {field.name: field.type for field in structs.fields(Settings)}


@cache
def schemas_in(section: str) -> dict[str, dict[str, Any]]:
    """The JSON schema of each setting, by name."""
    _, definitions = json.schema_components([SECTIONS[section]])
    schemas: dict[str, dict[str, Any]] = definitions[SECTIONS[section].__name__]["properties"]
    for field in structs.fields(SECTIONS[section]):
        if "enum" in schemas[field.name]:  # msgspec sorts them, and menus show them as declared
            schemas[field.name]["enum"] = list(get_args(get_args(field.type)[0]))
    return schemas
