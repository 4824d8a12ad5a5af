"""`sayso enrol`, `sayso train seed`, and the recordings that `sayso suggest` is asked about."""

from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aac_app.audio.sound import AudioError, Sound
from aac_app.cli.models import download_bar
from aac_app.cli.profile import Folder, profile_folder
from aac_app.cli.speech import decoders_silenced
from aac_app.settings import SpokenLanguage, WhisperSize
from assets.libraries import ModelError

if TYPE_CHECKING:
    from aac_app.profile.formats.manifests import Listed
    from aac_app.profile.store import Profile
    from aac_app.speech.dictating import Dictation
    from aac_app.speech.training.clips import Clip
    from aac_app.speech.training.teaching import Outcome
    from predictors.requests import DictateRequest

MOST_RECORDINGS, LONGEST_TEXT = 1000, 1000
_SUSPICIOUSLY_FEW = 0.25
_CONSENTS = {"yes", "y", "true", "1", "x", "sí", "si"}


def enrol(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A .csv file with the columns path and text.")] = None,
    profile: Folder = None,
    seed: Annotated[Path | None, typer.Option(help="Start from this file, made by `sayso train seed`.")] = None,
    back: Annotated[bool, typer.Option("--back", help="Go back to the model before the one in use.")] = False,
) -> None:
    """Teach dictation the user's speech. With no file, it learns from the recordings that the profile has."""
    from aac_app.caregiver.dictation import read_seed
    from aac_app.profile.schema import ProfileError
    from aac_app.profile.storage import backups
    from aac_app.profile.store import Profile, require_profile
    from aac_app.speech.dictating import spoken_language
    from aac_app.speech.whisper import DICTATION_SIZE

    if back and (file or seed):
        raise typer.BadParameter("Give --back by itself.")
    folder = profile_folder(context, profile)
    if not (file or seed):
        require_profile(folder)
    clips, start = _clips(file, _listed(file)) if file else {}, read_seed(seed) if seed else None
    with closing(Profile.open(folder)) as opened:
        heard = []
        if file:
            language = spoken_language(opened.settings().prediction.language)
            dictation = _load(DICTATION_SIZE, language, start or opened.personal_models.weights_in_use())
            heard = _saying_their_text(file, clips, dictation)
            del dictation  # training needs the memory
        if start:
            opened.personal_models.add(start, "seed")
            typer.echo("Dictation now starts from this seed.")
        for clip, guess in heard:
            opened.utterances.add(clip.text, clip.sound.encode(), "file", guess)
        if back:
            _go_back(opened)
        elif opened.utterances.with_banked() or not start:
            _learn(opened)
    with suppress(ProfileError):  # the change itself is saved, and the app tries again
        backups.back_up(folder)


def seed(
    file: Annotated[Path, typer.Argument(help="A .csv file with the columns path, text, speaker and consent.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")],
    model: Annotated[WhisperSize | None, typer.Option(help="Whisper's size, if not dictation's usual one.")] = None,
    language: Annotated[SpokenLanguage, typer.Option(help="The language spoken; auto is English or Spanish.")] = "en",
) -> None:
    """Make a dictation model from several consenting speakers, for new users to start from."""
    from aac_app.speech.training.teaching import make_seed
    from aac_app.speech.whisper import DICTATION_SIZE

    rows = _listed(file, "speaker", "consent")
    if refused := next((row for row in rows if row.cells["consent"].lower() not in _CONSENTS), None):
        raise AudioError(f"{file.name}: Row {refused.line} does not say yes under consent. Take that speaker out.")
    if len({row.cells["speaker"].casefold() for row in rows}) < 2:
        raise AudioError(f"{file.name}: A seed needs at least two speakers. For one, use: sayso enrol")
    if out.exists():
        raise FileExistsError(f"{out} already exists. Choose another name.")
    size, clips = model or DICTATION_SIZE, _clips(file, rows)
    checked = [clip for clip, _ in _saying_their_text(file, clips, _load(size, language, None))]
    out.parent.mkdir(parents=True, exist_ok=True)
    _get_ready(size)
    with download_bar("Learning") as show:
        outcome = make_seed(checked, size, language, show)
    if not outcome.model:
        raise ModelError(f"{_figures(outcome)} That is no better, so no seed was written. Add more recordings.")
    out.write_bytes(outcome.model)
    typer.echo(f"{_figures(outcome)} The seed is in {out}")


class Recordings:
    """Hears the files that requests name. Whisper loads on first use."""

    def __init__(self, profile: Path | None, language: str) -> None:
        self._profile, self._language = profile, language
        self._dictation: Dictation | None = None

    def hear(self, name: str, request: "DictateRequest") -> "DictateRequest":
        sound = _read(Path(name))
        if not self._dictation:
            self._dictation = self._load(sound)
        return self._dictation.hear(sound, request)

    def _load(self, first: Sound) -> "Dictation":
        from aac_app.profile.store import Profile
        from aac_app.speech.dictating import speech_in, spoken_language
        from aac_app.speech.whisper import DICTATION_SIZE

        speech_in(first)  # so that nothing is downloaded for a file with no speech
        personal = None
        if self._profile:
            with closing(Profile.snapshot(self._profile)) as profile:
                personal = profile.personal_models.weights_in_use()
        return _load(DICTATION_SIZE, spoken_language(self._language), personal)


def _load(size: WhisperSize, language: SpokenLanguage, personal: bytes | None) -> "Dictation":
    from aac_app.speech.dictating import Dictation

    with download_bar("Downloading the speech model") as show:
        return Dictation(size, language, personal, show)


def _read(path: Path) -> Sound:
    from aac_app.audio.sound_files import read_whole
    from aac_app.audio.turns import RATE
    from aac_app.speech.dictating import LONGEST_SECONDS

    if not path.is_file():
        raise AudioError(f"There is no file called {path}.")
    with decoders_silenced():
        return read_whole(path, RATE, LONGEST_SECONDS)


def _listed(file: Path, *columns: str) -> "list[Listed]":
    from aac_app.profile.formats.manifests import read_manifest

    if len(rows := read_manifest(file, ("text", *columns))) > MOST_RECORDINGS:
        raise AudioError(f"{file.name}: It lists more than {MOST_RECORDINGS:,} recordings. Keep the newest.")
    return rows


def _clips(file: Path, rows: "list[Listed]") -> "dict[int, Clip]":
    """By row. All of them or none, so that a mistake in the list changes nothing."""
    from aac_app.speech.dictating import speech_in
    from aac_app.speech.training.clips import Clip

    clips = {}
    for row in rows:
        try:
            if len(row.text) > LONGEST_TEXT or not any(map(str.isalnum, row.text)):
                raise AudioError(f"Its text must have words, and at most {LONGEST_TEXT:,} characters.")
            clips[row.line] = Clip(_read(row.path), row.text)
            if len(speech_in(clips[row.line].sound)) > 1:
                raise AudioError("It is too long to learn from: the limit is 28 seconds, not counting long pauses.")
        except AudioError as error:
            raise AudioError(f"{file.name}: Row {row.line} ({row.path.name}): {error} Nothing was changed.") from error
    return clips


def _saying_their_text(file: Path, clips: "dict[int, Clip]", dictation: "Dictation") -> "list[tuple[Clip, str]]":
    """Each with what was heard in it. A list whose rows have slipped is refused, and a lone wrong row is left out."""
    from aac_app.speech.training.checking import misplaced, unrelated

    lines, texts, heard = list(clips), [clip.text for clip in clips.values()], list[str]()
    with download_bar("Checking the recordings") as show:
        for clip in clips.values():
            heard.append(dictation.guess(clip.sound))
            show(len(heard) / len(clips))
    slipped = misplaced(texts, heard)
    if len(slipped) > 1:
        at, other = min(slipped.items())
        raise AudioError(
            f"{file.name}: {len(slipped)} recordings say the text of another row. The first is in row {lines[at]}, "
            f"and says the text of row {lines[other]}. Put each text beside its recording. Nothing was changed."
        )
    wrong = {*slipped, *unrelated(texts, heard)}
    for at in sorted(wrong):
        typer.echo(f"Row {lines[at]} is left out. It does not seem to say its text, but: {heard[at]}", err=True)
    return [pair for at, pair in enumerate(zip(clips.values(), heard, strict=True)) if at not in wrong]


def _get_ready(size: WhisperSize) -> None:
    from aac_app.speech.whisper import WHISPERS
    from aac_app.workers.policy import Priority
    from assets.downloads import store

    with download_bar("Downloading the speech model") as show:
        store.fetch(WHISPERS[size], show)
    Priority.BACKGROUND.adopt()  # the keyboard may be in use


def _learn(profile: "Profile") -> None:
    import signal
    from threading import Event

    from aac_app.speech.adapter import Adapter
    from aac_app.speech.training import enrolment
    from aac_app.speech.whisper import DICTATION_SIZE

    if profile.utterances.with_banked():
        current = profile.personal_models.weights_in_use()
        _get_ready(Adapter.from_bytes(current).size if current else DICTATION_SIZE)
    stopped = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: stopped.set())
    try:
        with download_bar("Learning") as show:
            outcome = enrolment.enrol(profile, show, stopped.is_set)
    finally:
        signal.signal(signal.SIGINT, usual)
    if not outcome:
        typer.echo("Stopped. Give the same command to go on from here.", err=True)
        raise typer.Abort
    if not outcome.new:
        figure = f" Sayso understands {outcome.before:.0%} of the held-out words." if outcome.held_out else ""
        typer.echo(f"There is nothing new to learn from.{figure}")
    elif outcome.model:
        typer.echo(f"{_figures(outcome)} The new model is in use.")
    else:
        typer.echo(f"{_figures(outcome)} That is no better, so the model is unchanged. The recordings are kept.")
    if outcome.held_out and max(outcome.before, outcome.after) < _SUSPICIOUSLY_FEW:
        typer.echo("Very few words were understood. Check that each recording says the text beside it.", err=True)


def _figures(outcome: "Outcome") -> str:
    return (
        f"Recordings learned: {outcome.new}, and held out to check: {outcome.held_out}. "
        f"Of the held-out words, Sayso understood {outcome.before:.1%} before and {outcome.after:.1%} after."
    )


def _go_back(profile: "Profile") -> None:
    models = profile.personal_models
    if not (in_use := models.in_use()):
        raise ModelError("There is no earlier model: dictation is using the general one.")
    finished = models.finished()
    earlier = next(reversed([model for model in finished[: finished.index(in_use)] if not model.passed_over]), None)
    models.use(earlier)
    typer.echo(f"Dictation has gone back to the {'earlier' if earlier else 'general'} model.")
