"""Tries each feature of an installed Sayso in an empty home, and fails if any process opens a network socket.

    SAYSO_COMMAND=$PWD/dist/sayso/sayso pytest tests/packaging/check_installed.py

It takes several minutes, so it runs only when it is named. It needs Linux.
"""

import json
import os
import shlex
import subprocess
from contextlib import closing, contextmanager

import docx
import numpy as np
import pytest
import soundfile

from aac_app.cli.model_catalog import named
from aac_app.profile.owner import Identity, set_identity
from aac_app.profile.store import Profile
from aac_app.speech.measures.prompts import SENTENCES
from assets.downloads import store
from predictors.initials import comparable
from tests.support import importing
from tests.support.clinic import pdf_pages, word_text
from tests.support.desktop import running_sayso
from tests.support.diary import add_check
from tests.support.speech import MAN, WOMAN, speech_file
from tests.support.tracer import Tracer
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.model, pytest.mark.timeout(1800)]
MODELS = "default", "whisper-base", "whisper-small", "wav2vec2", "minilm", WOMAN
SLOW = 300
MESSAGE, SENTENCE_ROW = (960, 50, 0, 0), (700, 200, 0, 0)
"""Places on the screen that select nothing."""


class Installed:
    def __init__(self, home, log):
        self.tracer = Tracer(log)
        # Nothing may help it: not this checkout, and not a switch that turns a library's reporting off.
        helps = "PYTHONPATH", "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE", "XDG_CACHE_HOME"
        environment = ["env", f"--chdir={home}", *(f"--unset={name}" for name in helps), f"HOME={home}"]
        self.command = [*self.tracer.command, *environment, *shlex.split(os.environ["SAYSO_COMMAND"])]

    def __call__(self, *arguments, **options):
        return subprocess.check_output([*self.command, *arguments], encoding="utf-8", **options)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """It gets its models as a home with no internet does, unless SAYSO_CACHE names a folder that has them."""
    home = tmp_path_factory.mktemp("home")
    if os.environ.get("SAYSO_CACHE"):
        return home
    sayso = Installed(home, tmp_path_factory.mktemp("set-up") / "trace")
    for name in MODELS:
        assert "is ready" in sayso("models", "add", store.fetch(named(name)))
    assert sayso.tracer.network_calls == []
    return home


@pytest.fixture
def sayso(home, tmp_path, display, pulse):
    yield (sayso := Installed(home, tmp_path / "trace"))
    assert sayso.tracer.lines("execve") and sayso.tracer.network_calls == []
    assert not list(home.rglob("*onnxruntime*")), "ONNX Runtime has queued telemetry"


@pytest.fixture
def profile(tmp_path):
    with closing(Profile.open(tmp_path / "Ana Muñoz 山田")) as profile:
        profile.save_settings(profile.settings().changed(voice={"voice": f"piper:{WOMAN}"}))
        yield profile


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    """A list of six sentences in two synthetic voices. Each counts as a speaker, and the label is the voice."""
    folder, rows = tmp_path_factory.mktemp("grabación"), ["path,text,speaker,label"]
    for number, text in enumerate(SENTENCES[:6]):
        speech_file(folder / f"{number}.wav", text, (WOMAN, MAN)[number % 2])
        rows.append(f"{number}.wav,{text},{number},{number % 2}")
    return importing.write(folder, "list.csv", "\n".join(rows))


@contextmanager
def keyboard(sayso, profile, *flags, **settings):
    profile.save_settings(profile.settings().changed(**settings))
    with running_sayso(profile.folder, profile.folder.with_name("events"), *flags, command=sayso.command) as user:
        user.settled_targets(SLOW)
        yield user


def select(user, *ids):
    for target_id in ids:
        wait_until(lambda target_id=target_id: target_id in user.settled_targets(SLOW), SLOW, f"no {target_id}")
        user.look(MESSAGE, 0.3)  # a key that appears under the gaze waits for it to leave
        user.dwell(target_id)


def speak(user, sentence):
    select(user, user.offered("sentence", sentence), "speak")
    assert comparable(wait_until(lambda: user.events("spoke"), SLOW)[0]["text"]) == comparable(sentence)


def say_into_microphone(pulse, file):
    wait_until(lambda: "protocol-native" in pulse.control("list", "short", "source-outputs"), SLOW)
    samples, rate = soundfile.read(file)
    soundfile.write(padded := file.with_name("padded.wav"), np.pad(samples, (2 * rate, rate)), rate)
    pulse.play(padded)


def test_glancing(sayso, profile, recorder):
    with keyboard(sayso, profile, "--glance") as user:
        keys = user.settled_targets()
        for letter in "iwouldlikesomewater":
            user.look(keys[f"key:{letter}"]["rect"], 0.2)
        user.look(SENTENCE_ROW, 1)
        speak(user, "I would like some water")
        wait_until(lambda: recorder.audible_seconds > 0.5)


def test_spanish_keys_and_voice(sayso, profile, recorder):
    assert "veintiún" in sayso("say", "--words", "--language", "es", "21 mg")
    with keyboard(sayso, profile, prediction={"language": "es"}) as user:
        assert user.settled_targets()["call"]["label"] == "Llamar"
        select(user, "key:m", "key:g")
        speak(user, "Muchas gracias")
        wait_until(lambda: recorder.audible_seconds > 0.3)


def test_dictation_and_reading_aloud(sayso, profile, pulse, recordings):
    with (
        pulse.microphone("lapel"),
        keyboard(sayso, profile, listening={"device": "lapel"}, dictation={"on": True}) as user,
    ):
        select(user, "talk")
        say_into_microphone(pulse, recordings.with_name("0.wav"))
        wait_until(lambda: "bed" in user.settled_targets(SLOW).get("sentence:0", {}).get("label", ""), SLOW)
        speak(user, SENTENCES[0])
        select(user, "more", "tools", "dictation", "round", "record")
        say_into_microphone(pulse, recordings.with_name("2.wav"))
        select(user, "record", "skip")
        wait_until(profile.utterances.all, SLOW)


def test_the_diary(sayso, profile, pulse, recordings):
    with pulse.microphone("lapel"), keyboard(sayso, profile, listening={"device": "lapel"}) as user:
        select(user, "more", "tools", "diary", "agree", "start-check", "skip", "record")
        say_into_microphone(pulse, recordings.with_name("0.wav"))
        select(user, "record", "skip")
        assert wait_until(profile.diary.takes, SLOW)[0].text == SENTENCES[0]


def test_enrolment(sayso, profile, recordings):
    assert "Recordings learned: 5" in sayso("enrol", recordings, "--profile", profile.folder)


def test_listening(sayso, recordings):
    assert "blanket" in sayso("listen", recordings.with_name("0.wav"))


def test_measuring_and_studies(sayso, recordings):
    first = json.loads(sayso("measure", recordings, "--json").splitlines()[0])
    assert len(first["words"]) == len(SENTENCES[0].split()) and 100 < first["words_per_minute"] < 300
    for kind in "voice", "pauses":
        assert len(sayso("study", kind, recordings, "--label", "label", "--predict", recordings).split()) == 6


def test_imports_and_backups(sayso, profile, tmp_path):
    folder, option = tmp_path / "memoria USB ñ", ("--profile", profile.folder)
    files = {
        "contacts.vcf": "BEGIN:VCARD\nVERSION:3.0\nFN:Íñigo Núñez\nN:Núñez;Íñigo;;;\nEND:VCARD\n",
        "chat.txt": importing.CHAT,
        "care.phr": importing.phrase_file(["Please turn me over."]),
        "I love you.wav": importing.wav(),
    }
    for name, content in files.items():
        importing.write(folder, name, content)
    importing.workbook(folder / "lists.xlsx", Phrases=[["Open the blinds, please."]])
    importing.page_set(folder / "snap.spb", [("Mask", "My mask is leaking.", 1, 3, 0)])
    letter = docx.Document()
    letter.add_paragraph("Where are my glasses?")
    letter.save(folder / "phrases.docx")

    sayso("import", folder, "--me", "Tom", *option)
    sayso("backup", tmp_path / "copy.sayso", *option)
    sayso("restore", tmp_path / "copy.sayso", "--profile", tmp_path / "restored")
    exported = sayso("export", "--profile", tmp_path / "restored")
    for text in "Íñigo", "turn me over", "I love you", "the blinds", "mask is leaking", "my glasses":
        assert text in exported


def test_clients_and_reports(sayso, profile, tmp_path):
    set_identity(profile, Identity("Ana Muñoz", "1"))
    for days_ago, rate in (40, 170), (1, 140):
        add_check(profile, days_ago, rate)
    assert "Ana Muñoz" in sayso("clinic", "clients", "--profile", profile.folder)
    sayso("clinic", "funding", tmp_path / "f.docx", tmp_path / "f.pdf", "--profile", profile.folder)
    assert "Ana Muñoz" in word_text(tmp_path / "f.docx") and "Ana Muñoz" in pdf_pages(tmp_path / "f.pdf")[0]
    simulated = sayso("simulate", "short", "--limit", "2", "--predictor", "ngram", "--json")
    assert json.loads(simulated)["wpm"]["glance"]


@pytest.mark.parametrize("window", ["setup", "clinic"])
def test_the_helpers_windows_open(sayso, profile, window):
    with keyboard(sayso, profile, prediction={"model": "off"}) as user:
        select(user, "more", "tools", window)
        subprocess.run(["xdotool", "search", "--sync", "--name", "Sayso (set-up|clinic)"], check=True, timeout=SLOW)
