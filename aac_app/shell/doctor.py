"""The checks behind `sayso doctor`. They change nothing, make no sound and download nothing."""

import os
import queue
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from aac_app.audio.sound import Sound
from aac_app.audio.turns import NEEDS_AVX2
from aac_app.gaze.feed import POINTER, GazeFeed
from aac_app.gaze.sources import SourceContext, SourceState
from aac_app.profile.schema import DamagedError, ProfileError
from aac_app.profile.storage import copies
from aac_app.profile.storage.files import DATABASE, check_sound, connect_to_read, failing_as
from aac_app.profile.store import Profile
from aac_app.settings.schema import GazeSettings, PredictionSettings, Settings, VoiceSettings
from aac_app.shell.awake import kept_awake
from aac_app.shell.logs import LOG
from aac_app.speech.measures.letters import WAV2VEC2
from aac_app.speech.whisper import DICTATION_SIZE, WHISPERS
from aac_app.voice.casting import cast
from aac_app.voice.messages import LoadVoice, Synthesise, Voice
from aac_app.voice.speaker import Speaker
from aac_app.workers.messages import Trouble
from aac_app.workers.pipe import Child
from aac_app.workers.prediction import PredictionService
from assets.downloads import store
from assets.libraries import lacks_avx2, missing_runtime
from keyboards.geometry import Point, Rect
from predictors.llm.catalog import is_here, suited
from predictors.options import MODEL
from predictors.requests import WordsRequest

TRACKER_S, ANSWER_S, MODEL_S = 8, 30, 600
LOW_DISK = 200_000_000
DOWNLOAD = "Open Sayso once with the internet connected, or bring it on a drive and run: sayso models add FOLDER"


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def examine(folder: Path) -> Iterator[tuple[str, Finding]]:
    finding, settings = _profile(folder)
    yield "Profile", finding
    width, height, pointer_moves = _probe_desktop()
    yield "Screen", _screen(width, height)
    yield "Tracker", _tracker(settings.gaze, folder, pointer_moves=pointer_moves)
    application = QCoreApplication.instance() or QCoreApplication([])
    # With the default voice, since a speaker's warm-up would download the chosen one.
    with closing(Speaker(VoiceSettings(), parent=application)) as speaker:
        yield "Audio", _audio(speaker, settings)
        for language in settings.prediction.language.split("+"):
            wanted = cast(settings.voice, settings.prediction.language)[language]
            yield "Voice" if language == "en" else "Spanish voice", _voice(speaker, wanted)
            speaker.voices.cancel()
    yield "Computer", _computer(settings)
    yield "Model", _model(settings.prediction)
    yield from _speech_models(settings)
    yield "Sleep", _sleep(settings)
    yield "Log", Finding(Verdict.OK, str(folder / LOG))


def _wait(done: Callable[[], object], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        QCoreApplication.processEvents()
        time.sleep(0.02)


def _profile(folder: Path) -> tuple[Finding, Settings]:
    settings = Settings()
    try:
        with failing_as(f"The profile in {folder} cannot be read"):
            if (folder / DATABASE).exists():
                with closing(connect_to_read(folder / DATABASE)) as database:
                    check_sound(database)
                with closing(Profile.snapshot(folder)) as profile:
                    settings = profile.settings()
            return _storage(folder), settings
    except DamagedError:
        remedy = "load its last good backup" if copies.automatic(folder) else "start a new one, as it has no backup"
        text = f"The profile in {folder} is damaged. Open Sayso: it will keep the file aside and {remedy}."
    except ProfileError as error:
        text = str(error)
    return Finding(Verdict.PROBLEM, text), settings


def _storage(folder: Path) -> Finding:
    database = folder.absolute() / DATABASE
    nearest = next((place for place in database.parents if place.exists()), None)
    if nearest is None:
        return Finding(Verdict.PROBLEM, f"The drive {database.drive} is missing, so nothing is kept. Connect it.")
    if not all(os.access(place, os.W_OK) for place in (nearest, database) if place.exists()):
        return Finding(Verdict.PROBLEM, f"{folder} is read-only, so nothing is kept. Let this account write to it.")
    if (free := shutil.disk_usage(nearest).free) < LOW_DISK:
        return Finding(Verdict.PROBLEM, f"The disk has only {free / 1e6:.0f} MB free. Delete some files.")
    if not database.exists():
        return Finding(Verdict.NOTE, f"There is none in {folder} yet. Sayso makes one when it opens.")
    return Finding(Verdict.OK, f"{folder} is sound. Automatic backups: {len(copies.automatic(folder))}.")


def _probe_desktop() -> tuple[int, int, bool]:
    """The screen's size, 0 if there is none, and whether the pointer moves."""
    answers: queue.SimpleQueue[tuple[int, int, bool]] = queue.SimpleQueue()
    probe = Child("aac_app.shell.desktop_probe", answers.put, lambda: answers.put((0, 0, False)))
    try:
        return answers.get(timeout=ANSWER_S)
    except queue.Empty:
        return 0, 0, False
    finally:
        probe.kill()


def _screen(width: int, height: int) -> Finding:
    if width:
        return Finding(Verdict.OK, f"{width} x {height}.")
    if sys.platform != "linux":
        remedy = "install Sayso again"
    elif getattr(sys, "frozen", False):
        remedy = "install the system packages that the installation guide lists"
    else:
        remedy = "run `python packaging/bootstrap.py run`, which installs the libraries that it needs"
    return Finding(Verdict.PROBLEM, f"No window can be opened. Run Sayso on a desktop. If this is one, {remedy}.")


def _tracker(settings: GazeSettings, folder: Path, *, pointer_moves: bool) -> Finding:
    if settings.source == POINTER:
        if pointer_moves:
            return Finding(Verdict.OK, "Sayso follows the pointer, which is moving.")
        advice = "Set the tracker's own software to move it without clicking."
        return Finding(Verdict.NOTE, f"Sayso follows the pointer, which did not move. {advice}")
    with closing(GazeFeed(SourceContext(settings, lambda: Point(0, 0), Rect(0, 0, 1, 1), folder / "gaze"))) as feed:

        def settled() -> bool:
            feed.read(time.monotonic())
            return feed.status.state in (SourceState.TRACKING, SourceState.DISCONNECTED)

        _wait(settled, TRACKER_S)
        status = feed.status
    if status.state is SourceState.TRACKING:
        return Finding(Verdict.OK, f"The {status.source} source sees the eyes.")
    if status.state is SourceState.EYES_LOST:
        return Finding(Verdict.NOTE, f"The {status.source} source is connected, but sees no eyes. Aim it at the face.")
    return Finding(Verdict.PROBLEM, f"{status.message} Check the tracker's cable, its software and Sayso's settings.")


def _audio(speaker: Speaker, settings: Settings) -> Finding:
    player = speaker.player
    _wait(lambda: player.devices is not None, ANSWER_S)
    names = ", ".join(speaker.devices.speakers)
    if not names:
        return Finding(Verdict.PROBLEM, player.problem("") or "The sound system does not answer. Restart the computer.")
    if problem := player.problem(settings.voice.device) or player.problem(settings.voice.call_device):
        return Finding(Verdict.PROBLEM, f"{problem} Plug it in, or choose one of: {names}.")
    return Finding(Verdict.OK, f'Speakers: {names}. To hear one, run: sayso say "Hello"')


def _voice(speaker: Speaker, wanted: LoadVoice) -> Finding:
    chosen = wanted.voice
    lists: list[list[Voice]] = []
    speaker.voices_listed.connect(lists.append)
    speaker.list_voices()
    _wait(lambda: lists, ANSWER_S)
    voices = lists[0] if lists else []
    if any(voice.id == chosen and voice.needs_download for voice in voices):
        return Finding(Verdict.NOTE, f"{chosen} is not downloaded yet. {DOWNLOAD}")
    results: list[Sound | Trouble] = []
    speaker.voices.render_in(wanted, Synthesise("Hello.", 1), results.append)
    _wait(lambda: results, ANSWER_S)
    match results:
        case [Sound() as sound] if any(sound.pcm):
            return Finding(
                Verdict.OK, f"{chosen or 'The default voice'} works. There are {len(voices)} to choose from."
            )
        case [Trouble(reason)]:
            return Finding(Verdict.PROBLEM, f"{reason} For other voices, run: sayso say --list")
    return Finding(Verdict.PROBLEM, "The voice makes no sound. For other voices, run: sayso say --list")


def _computer(settings: Settings) -> Finding:
    listens = settings.listening.mode != "off" or settings.dictation.on
    if listens and lacks_avx2():
        return Finding(Verdict.PROBLEM, NEEDS_AVX2)
    if missing := missing_runtime():
        needs_it = settings.diary.consent or settings.dictation.on
        text = f"The speech diary cannot run, and dictation cannot learn. {missing}"
        return Finding(Verdict.PROBLEM if needs_it else Verdict.NOTE, text)
    if lacks_avx2():
        return Finding(
            Verdict.NOTE, "The processor has no AVX2, so it gets the small model and cannot listen or take dictation."
        )
    return Finding(Verdict.OK, "The processor and the system's libraries suit every part of Sayso.")


def _model(settings: PredictionSettings) -> Finding:
    options = settings.options()
    if MODEL in options.in_use and not is_here(options.model):
        advice = f"Until it is, suggestions are simpler. {DOWNLOAD}"
        return Finding(Verdict.NOTE, f"The language model ({suited(options.model)}) is not downloaded yet. {advice}")
    with closing(PredictionService()) as service:
        service.configure(options)
        service.ask(WordsRequest(text="Thank "))
        words: list[str] = []

        def answered() -> bool:
            for answer in service.poll():
                words[:] = answer.options
            return not service.busy

        _wait(answered, MODEL_S)
        status = service.status
    if status.state == "ready" and status.message:
        return Finding(Verdict.PROBLEM, f"{status.message} Install or mend it, or take it out of Plugins in set-up.")
    if status.message or not words:
        why = status.message or "It suggests nothing."
        return Finding(Verdict.PROBLEM, f"{why} Try a smaller model in Settings, or install Sayso again.")
    if MODEL not in options.in_use:
        return Finding(Verdict.OK, "Word prediction works. The language model is not in use.")
    return Finding(Verdict.OK, f"The language model ({suited(options.model)}) loads and answers.")


def _speech_models(settings: Settings) -> Iterator[tuple[str, Finding]]:
    """Of the features that are on."""
    for feature, is_on, model in (
        ("Listening", settings.listening.mode != "off", WHISPERS[settings.listening.model]),
        ("Dictation", settings.dictation.on, WHISPERS[DICTATION_SIZE]),
        ("Diary", settings.diary.consent, WAV2VEC2),
    ):
        if is_on and store.find(model):
            yield feature, Finding(Verdict.OK, f"Its model ({model.name}) is here.")
        elif is_on:
            advice = f"With the internet connected, run: sayso models download {model.name}"
            yield feature, Finding(Verdict.NOTE, f"Its model is not downloaded yet. {advice}")


def _sleep(settings: Settings) -> Finding:
    if not settings.display.keep_awake:
        return Finding(Verdict.NOTE, "Keep awake is off, so the computer may sleep or lock. Turn it on in Settings.")
    with kept_awake() as agreed:
        if agreed:
            return Finding(Verdict.OK, "Sayso can keep the computer awake.")
    return Finding(Verdict.NOTE, "This desktop cannot be kept awake. Turn off sleep and locking in its own settings.")
