"""Every setting, with its default, its help and its place. The gaze pages, set-up and the manual are made from this."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Literal, Self

from msgspec import Struct, convert, structs, to_builtins

from aac_app.settings import SpokenLanguage, WhisperSize
from aac_app.settings.description import Section, Setting, described, setting
from assets.translation import ENGLISH, language_name, languages
from predictors.options import MODEL, QUICK, PredictorOptions

GAZE_SOURCES = "sayso.gaze_sources"
"""The entry-point group."""

FIRST_DWELL_MS = 800

Echo = Literal["off", "word", "sentence"]


def source_names() -> list[str]:
    from importlib.metadata import entry_points  # slow to import, and the first screen does without it

    return sorted({"pointer", *entry_points(group=GAZE_SOURCES).names})


def _sources() -> dict[str, str]:
    return {name: name.capitalize() for name in source_names()}


def _keyboard_languages() -> dict[str, str]:
    return {"auto": "Automatic", **{code: language_name(code) for code in languages()}}


def _times(*milliseconds: int) -> dict[int, str]:
    return {ms: f"{ms / 1000:g} s" for ms in milliseconds}


def _multiples(*factors: float) -> dict[float, str]:
    return {factor: f"{factor:g} × a letter" for factor in factors}


def _shares(*shares: float) -> dict[float, str]:
    return {share: f"{share:.0%}" for share in shares}


@dataclass(frozen=True, slots=True)
class DisplaySettings(Section):
    theme: Literal["dark", "light", "contrast"] = setting(
        "dark",
        "Theme",
        "The window's colours.",
        {"dark": "Dark", "light": "Light", "contrast": "High contrast"},
        key=("reading", 1),
    )
    layout: Literal["auto", "qwerty", "abc", "spanish"] = setting(
        "auto",
        "Letter order",
        "The order of the letters. Automatic is QWERTY for English, and otherwise Spanish.",
        {"auto": "Automatic", "qwerty": "QWERTY", "abc": "ABC", "spanish": "Spanish"},
        key=("screen", 1),
    )
    large_keys: bool = setting(
        False,
        "Large keys",
        "At most twelve large keys on a page, for a poor tracker. A letter takes two steps.",
        key=("selecting", 2),
    )
    keep_awake: bool = setting(True, "Keep awake", "Keep the computer from sleeping and locking.", key=("screen", 4))
    stay_on_top: bool = setting(
        True,
        "Stay on top",
        "When another program covers the full-screen keyboard, bring the keyboard back.",
        key=("screen", 5),
    )
    language: str = setting(
        "auto",
        "Keys' language",
        "The language of the keyboard's own words. Automatic is Spanish if that is your only language, and otherwise "
        "English. The Spanish is a language model's translation.",
        _keyboard_languages,
        key=("screen", 2),
    )


@dataclass(frozen=True, slots=True)
class PredictionSettings(Section):
    words: bool = setting(True, "Words", "Offer words that complete what you typed.", key=("suggestions", 1))
    sentences: bool = setting(
        True, "Sentences", "Read what you typed as initials, and offer sentences.", key=("suggestions", 2)
    )
    model: str = setting(
        "default",
        "Language model",
        "A larger language model guesses better, but is slower and needs more memory. Each downloads once. With "
        "none, suggestions come from word counts and from what you have said.",
        {"off": "None", "small": "Small", "default": "Standard", "large": "Large"},
        key=("suggestions", 3),
        required=True,
    )
    language: Literal["en", "es", "en+es"] = setting(
        "en",
        "Language",
        "The language of the suggested words and sentences, and of the voice.",
        {"en": "English", "es": "Spanish", "en+es": "English and Spanish"},
        key=("reading", 2),
    )
    runtime: Literal["auto", "onnx", "torch"] = setting("auto", "Runtime", "What runs the language model.")
    beams: int = setting(
        0, "Beams", "The width of the search for sentences; 0 chooses one for this computer.", limits=(0, 256)
    )
    plugins: str = setting("", "Plugins", "More predictors, such as `kenlm`, by name and separated by commas.")
    ngram_folder: str = setting(
        "", "Word model folder", "A word model from `sayso train words`, to replace Sayso's own."
    )
    kenlm_model: str = setting("", "KenLM model", "The model file for the `kenlm` predictor.")
    kenlm_words: str = setting("", "KenLM words", "The word list for the `kenlm` predictor.")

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


@dataclass(frozen=True, slots=True)
class GazeSettings(Section):
    dwell_ms: int = setting(
        0,
        "Dwell time",
        "How long to look at a letter. Automatic starts at 0.8 s, gets quicker while you are accurate, and slower "
        "when you slip. A time that you choose stays as it is.",
        {0: "Automatic", **_times(300, 400, 500, 600, 700, 800, 1000, 1200, 1500, 2000)},
        key=("selecting", 1),
        limits=(100, 5000),
    )
    suggestion_factor: float = setting(
        1.25,
        "Word dwell",
        "Dwell time for a suggestion, as a multiple of that for a letter.",
        _multiples(1, 1.25, 1.5, 2),
        key=("times", 1),
        limits=(1, 4),
    )
    command_factor: float = setting(
        1.25,
        "Command dwell",
        "Dwell time for Speak, Call and page changes, as a multiple.",
        _multiples(1, 1.25, 1.5, 2),
        key=("times", 2),
        limits=(1, 4),
    )
    destructive_factor: float = setting(
        1.75,
        "Clear dwell",
        "Dwell time for keys that remove text, such as Clear, as a multiple.",
        _multiples(1.25, 1.5, 1.75, 2, 3),
        key=("times", 3),
        limits=(1, 4),
    )
    wake_ms: int = setting(
        2000,
        "Wake time",
        "How long to look at Wake or Call while resting.",
        _times(1500, 2000, 3000, 4000),
        key=("times", 4),
        limits=(1500, 6000),
    )
    adaptive_dwell: bool | None = setting(
        None,
        "Adaptive dwell",
        "Shorten the dwell for likely letters, and follow how accurate you are. Usually only the Automatic dwell time "
        "does. Always lets a time that you chose vary a little too.",
        {None: "If Automatic", True: "Always", False: "Never"},
        key=("method", 2),
    )
    method: Literal["dwell", "glance", "switch", "blink", "scan"] = setting(
        "dwell",
        "Select by",
        "How to select: keep looking, glance over the letters and keep looking at other keys, look and press a "
        "switch, look and blink slowly, or press a switch as rows and keys light up in turn.",
        {"dwell": "Dwell", "glance": "Glance", "switch": "Look and press", "blink": "Long blink", "scan": "Scanning"},
        key=("method", 1),
        needs_trial=True,
    )
    long_blink_ms: int = setting(
        700,
        "Blink time",
        "The shortest blink that selects.",
        _times(500, 700, 1000),
        key=("times", 5),
        limits=(400, 2000),
    )
    scan_step_ms: int = setting(
        1200,
        "Scan time",
        "How long scanning stays on each row or key.",
        _times(600, 900, 1200, 1600, 2000, 3000),
        key=("times", 6),
        limits=(300, 6000),
    )
    drift_correction: bool = setting(
        True, "Follow drift", "Follow slow drift of the tracker while you type.", key=("accuracy", 1)
    )
    source: str = setting(
        "pointer",
        "Gaze from",
        "Where gaze comes from: pointer, tobii, gazepoint, dasher, replay or a plug-in's name.",
        _sources,
        key=("tracker", 1),
        needs_trial=True,
    )
    still_pointer: Literal["auto", "lost", "dwell"] = setting(
        "auto",
        "Still pointer",
        "What a motionless pointer means: lost eyes, a dwell, or (auto) lost eyes only if it has been trembling as"
        " a gaze does.",
    )
    tobii_python: str = setting("", "Tobii Python", "The Python 3.10 program that has tobii-research installed.")
    tobii_address: str = setting("", "Tobii address", "The Tobii tracker's address; empty takes the first one found.")
    eye: Literal["both", "left", "right"] = setting(
        "both", "Eye", "Which eye a Tobii or Gazepoint tracker follows.", key=("tracker", 2), needs_trial=True
    )
    gazepoint_host: str = setting("127.0.0.1", "Gazepoint host", "The computer that runs Gazepoint Control.")
    gazepoint_port: int = setting(4242, "Gazepoint port", "Gazepoint Control's port.", limits=(1, 65535))
    dasher_port: int = setting(
        5555, "Dasher port", "The UDP port on this computer that a Dasher bridge sends gaze to.", limits=(1, 65535)
    )
    replay_file: str = setting("", "Replay file", "The CSV file that the replay source plays.")
    replay_loop: bool = setting(False, "Replay loop", "Play the recording again and again.")
    replay_width: int = setting(
        1920, "Replay width", "The recorded screen's width, for a file in pixels.", limits=(1, 100_000)
    )
    replay_height: int = setting(
        1080, "Replay height", "The recorded screen's height, for a file in pixels.", limits=(1, 100_000)
    )
    record: bool = setting(
        False,
        "Record gaze",
        "Save gaze to CSV files in the profile. What you typed can be read from them.",
        key=("tracker", 3),
    )
    viewing_distance_cm: float = setting(
        60, "Viewing distance (cm)", "From the eyes to the screen, for reporting accuracy in degrees.", limits=(20, 200)
    )

    @property
    def letter_ms(self) -> int:
        """The dwell time before it has adapted."""
        return self.dwell_ms or FIRST_DWELL_MS

    @property
    def adapts(self) -> bool:
        return not self.dwell_ms if self.adaptive_dwell is None else self.adaptive_dwell

    def same_source(self, other: "GazeSettings") -> bool:
        """Whether a connection made with `other` can stay open."""
        prefixes = ("source", "eye", f"{self.source}_")
        names = (each.name for each in fields(self) if each.name.startswith(prefixes))
        return all(getattr(self, name) == getattr(other, name) for name in names)


@dataclass(frozen=True, slots=True)
class VoiceSettings(Section):
    voice: str = setting("", "Voice", "An id from `sayso say --list`. Empty means the computer's own voice.")
    spanish_voice: str = setting(
        "",
        "Spanish voice",
        "The same, for Spanish. Empty means the voice above if that speaks Spanish, and otherwise the computer's own "
        "Spanish voice.",
    )
    rate: float = setting(
        1.0,
        "Speech speed",
        "Speed of speech.",
        _shares(0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5),
        key=("speaking", 2),
        limits=(0.5, 2.0),
    )
    volume: float = setting(
        0.8, "Volume", "Loudness of speech.", _shares(0.2, 0.4, 0.6, 0.8, 1.0), key=("speaking", 1), limits=(0.1, 1.0)
    )
    device: str = setting("", "Speaker", "Name of the speaker for speech. Empty means the default one.")
    lead_in_ms: int = setting(
        0,
        "Pause for Bluetooth",
        "A pause before speech, for Bluetooth speakers that clip the first word.",
        {0: "None", **_times(300, 600, 1000, 2000)},
        limits=(0, 3000),
    )
    echo: Echo = setting(
        "off",
        "Speak as I type",
        "Say each word or sentence as soon as it is finished, before Speak.",
        {"off": "Off", "word": "Each word", "sentence": "Each sentence"},
        key=("sound", 3),
    )
    numbers_speak: bool = setting(
        False,
        "Numbers speak",
        "A sentence's number says it at once. Otherwise it puts the sentence in your message, and only Say 1 speaks.",
        key=("sound", 4),
    )
    call_volume: float = setting(
        1.0,
        "Call volume",
        "Loudness of the Call alarm.",
        _shares(0.4, 0.6, 0.8, 1.0),
        key=("sound", 1),
        limits=(0.3, 1.0),
    )
    call_device: str = setting("", "Speaker for Call", "Name of the speaker for Call. Empty means the default one.")
    click_volume: float = setting(
        0.3,
        "Click sound",
        "Loudness of the selection click.",
        {0.0: "Off", 0.3: "Quiet", 0.6: "Loud"},
        key=("sound", 2),
        limits=(0.0, 1.0),
    )


@dataclass(frozen=True, slots=True)
class ListeningSettings(Section):
    mode: Literal["off", "always", "one_turn"] = setting(
        "off",
        "Listening",
        "Sayso can hear your partner and offer replies that fit. Nothing heard is stored or leaves this computer. "
        "Where a television is on, listen to one turn at a time.",
        {"off": "Off", "always": "Always", "one_turn": "One turn"},
        key=("tools", 1),
    )
    device: str = setting("", "Microphone", "Name of the microphone. Empty means the default one.")
    model: WhisperSize = setting("base", "Model", "Whisper's size. Larger is more accurate, and slower.")
    language: SpokenLanguage = setting("en", "Language", "The partner's language; auto decides at each turn.")


@dataclass(frozen=True, slots=True)
class DictationSettings(Section):
    on: bool = setting(
        False,
        "Dictation",
        "Say a sentence, and Sayso offers it, to be repeated in a clear voice. Nothing leaves this computer.",
        key=("dictation", 0),
    )
    keep: bool = setting(
        False,
        "Learn as I talk",
        "Keep the recording of each dictated sentence that you go on to speak, so that Sayso follows your speech as "
        "it changes. Otherwise no dictation is kept.",
        key=("dictation", 1),
    )
    wait_s: int = setting(
        8,
        "Longest pause",
        "How long the microphone waits for more after you stop talking. Sentences are offered meanwhile.",
        {seconds: f"{seconds} s" for seconds in (3, 5, 8, 12, 20)},
        key=("dictation", 2),
        limits=(2, 30),
    )


@dataclass(frozen=True, slots=True)
class DiarySettings(Section):
    consent: bool = setting(
        False,
        "Keep checks",
        "The user agrees that the speech diary records their checks and keeps them in the profile, where a helper "
        "or clinician can listen to them.",
        key=("diary", 1),
    )


@dataclass(frozen=True, slots=True)
class SharingSettings(Section):
    partner_screen: Literal["off", "spoken", "live"] = setting(
        "off",
        "Second screen",
        "A second screen shows the message large, once it is spoken or as it is typed, with a sign that you are "
        "typing.",
        {"off": "Off", "spoken": "Once spoken", "live": "As I type"},
        key=("screen", 3),
    )
    dock_edge: Literal["bottom", "top"] = setting(
        "bottom", "Dock at", "Where the keyboard docks, to type into another program.", key=("program", 1)
    )
    dock_height: float = setting(
        0.6,
        "Dock height",
        "The docked keyboard's share of the screen's height.",
        _shares(0.5, 0.6, 0.7, 0.8),
        key=("program", 2),
        limits=(0.4, 0.8),
    )
    learn: bool = setting(
        False,
        "Learn sent text",
        "Keep and learn from text that is copied or typed into another program.",
        key=("program", 3),
    )


class Settings(Struct, frozen=True):
    display: DisplaySettings = DisplaySettings()
    prediction: PredictionSettings = PredictionSettings()
    gaze: GazeSettings = GazeSettings()
    voice: VoiceSettings = VoiceSettings()
    listening: ListeningSettings = ListeningSettings()
    dictation: DictationSettings = DictationSettings()
    diary: DiarySettings = DiarySettings()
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
    def keyboard_language(self) -> str:
        if self.display.language != "auto":
            return self.display.language
        return ENGLISH if "+" in self.prediction.language else self.prediction.language

    @property
    def phrase_languages(self) -> list[str]:
        """Of the starter phrases and quick answers, the keyboard's first. A volunteer's language brings its own."""
        if self.keyboard_language not in ("en", "es"):
            return [self.keyboard_language]
        return sorted(self.prediction.language.split("+"), key=lambda code: code != self.keyboard_language)

    @property
    def layout_name(self) -> str:
        if self.display.layout != "auto":
            return self.display.layout
        return "qwerty" if self.prediction.language == "en" else "spanish"


SECTIONS: Mapping[str, type[Section]] = {field.name: field.type for field in structs.fields(Settings)}


@cache
def all_settings() -> dict[str, Setting]:
    """By their full names, such as "gaze.dwell_ms"."""
    return {f"{each.section}.{each.name}": each for name, kind in SECTIONS.items() for each in described(name, kind)}
