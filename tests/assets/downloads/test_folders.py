"""Models on a stick, in a bundle, or left by the first release; and removing them."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import pytest

from aac_app.voice import piper_voices
from assets.downloads import store
from assets.downloads.model import File, Model
from assets.libraries import ModelError
from predictors.llm import catalog
from tests.support.hub import COMMIT, untrained_llama

NAME, WEIGHTS = "owner/model", "model.safetensors"
VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if not path.is_dir() and path.suffix != ".lock")


@pytest.fixture
def stick(hub, models, tmp_path):
    hub.files |= {VOICE: b"voice", f"{VOICE}.json": b"{}"}
    models("download", NAME, "piper:en_US-john-medium", "--to", tmp_path / "USB stick" / "módels")
    hub.down = True
    return tmp_path / "USB stick"


@pytest.fixture
def pinned(hub, monkeypatch):
    """Makes `small` the hub's model, with git's kind of checksum."""
    blobs = {name: b"blob %d\0%b" % (len(content), content) for name, content in hub.files.items()}
    files = (File(name, len(hub.files[name]), hashlib.sha1(blob).hexdigest()) for name, blob in blobs.items())
    model = Model("small", "language", NAME, catalog.LANGUAGE_MODEL_FILES, "MIT", COMMIT, tuple(files))
    monkeypatch.setitem(catalog.SIZES, "small", model)


@pytest.fixture
def released(hub, cache, tmp_path):
    """What Sayso 0.1 left after downloading the hub's model."""
    repo = tmp_path / "hf" / "models--owner--model"
    snapshot = write(repo / "snapshots" / COMMIT, {"README.md": b"Another program fetched this."})
    for name, content in hub.files.items():
        if sys.platform == "win32":
            write(snapshot, {name: content})
        else:
            write(repo / "blobs", {f"{name}.blob": content})
            (snapshot / name).symlink_to(f"../../blobs/{name}.blob")
    write(cache / "downloads", {"8c69b7b16a026bfb.txt": "\n".join([str(snapshot), *hub.files]).encode()})
    return snapshot


def test_models_on_a_stick_are_copied_so_that_the_stick_can_go(stick, models, start, cache):
    assert not files_in(cache) and not any(path.is_symlink() for path in stick.rglob("*"))
    assert models("add", stick) == {NAME: "is ready.", "en_US-john-medium": "is ready."}
    shutil.rmtree(stick)
    assert start().is_relative_to(cache) and " yes " in models()["en_US-john-medium"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (WEIGHTS, lambda right: right[:1000], "has 1,000 bytes"),
        (WEIGHTS, lambda right: right[::-1], "has the wrong contents"),
        ("sayso-model.json", lambda right: right[:50], "is damaged"),
        ("sayso-model.json", lambda right: right.replace(b'"config.json",\n   "size', b'"../x", "size'), "is damaged"),
        ("sayso-model.json", lambda right: right.replace(b'"name": "owner/model', b'"name": "..'), "is damaged"),
    ],
)
def test_a_wrong_file_on_a_stick_is_refused_by_name_and_the_other_models_are_taken(stick, models, name, content, cause):
    path = stick / "módels" / "owner--model" / name
    path.write_bytes(content(path.read_bytes()))
    with pytest.raises(ModelError, match=f"{name} {cause}"):
        models("add", stick)
    listed = models()
    assert NAME not in listed and " yes " in listed["en_US-john-medium"]


def test_bundled_models_are_used_in_place_and_never_changed(stick, hub, models, start, cache, monkeypatch):
    monkeypatch.setattr("assets.downloads.places.BUNDLED", stick / "módels")
    before = files_in(stick)
    assert start().is_relative_to(stick) and "built in" in models()[NAME]
    with pytest.raises(ModelError, match="installed with Sayso"):
        models("remove", NAME)
    (start() / "tokenizer.json").write_bytes(b"")
    hub.down, hub.weights_sent = False, 0
    assert start().is_relative_to(cache) and not hub.weights_sent and files_in(stick) == before


def test_one_of_the_sizes_copied_by_hand_is_recognised_even_from_git_on_windows(pinned, hub, models, start, tmp_path):
    windows = hub.files | {"config.json": hub.files["config.json"].replace(b"\n", b"\r\n"), "README.md": b"x"}
    folder = write(tmp_path / "Copy of it", windows | {WEIGHTS: untrained_llama(seed=1)[WEIGHTS]})
    with pytest.raises(ModelError, match=f"{WEIGHTS} has the wrong contents"):
        models("add", folder)
    assert models("add", write(folder, windows)) == {"small": "is ready."}
    (start("small") / "sayso-model.json").unlink()
    assert (start("small") / "config.json").read_bytes() == hub.files["config.json"] and not hub.requests


def test_any_other_language_model_is_named_after_its_folder(hub, models, start, cache, tmp_path):
    folder = write(tmp_path / "My model", hub.files)
    assert models("add", folder) == {"My-model": "is ready."}
    newer = untrained_llama(seed=1)
    models("add", write(folder, newer))
    assert (start("My-model") / WEIGHTS).read_bytes() == newer[WEIGHTS]
    (start("My-model") / WEIGHTS).unlink()
    with pytest.raises(ModelError, match="Add it again"):
        start("My-model")
    models("remove", "My-model")
    assert not files_in(cache) and files_in(folder) == sorted(newer) and not hub.requests


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (WEIGHTS, lambda right: right[:-1], f"{WEIGHTS} is cut short"),
        (WEIGHTS, lambda right: b"version https://git-lfs.github.com/spec/v1\n", f"{WEIGHTS} is cut short"),
        (WEIGHTS, None, f"{WEIGHTS} is missing"),
        ("tokenizer.json", None, "tokenizer.json is missing"),
        ("config.json", None, "config.json is missing"),
        ("config.json", lambda right: right[:-1], "config.json is cut short"),
        ("config.json", lambda right: json.dumps({"architectures": ["BertModel"]}).encode(), "not that of a language"),
        ("config.json", lambda right: b"{}", "not that of a language"),
    ],
)
def test_a_folder_copied_by_hand_is_checked(hub, models, cache, tmp_path, name, content, cause):
    right = hub.files.pop(name)
    with pytest.raises(ModelError, match=cause):
        models("add", write(tmp_path / "copy", hub.files | ({name: content(right)} if content else {})))
    assert not files_in(cache)


def test_the_first_releases_download_is_taken_in_with_no_network(released, hub, models, start, cache, tmp_path):
    assert start().is_relative_to(cache) and " yes " in models()[NAME]
    models("download", NAME, "--to", tmp_path / "stick")
    assert (tmp_path / "stick" / "owner--model" / WEIGHTS).read_bytes() == hub.files[WEIGHTS] and not hub.requests


def test_the_first_releases_download_is_mended(released, hub, start):
    (released / WEIGHTS).write_bytes(hub.files[WEIGHTS][:-1])
    assert (start() / WEIGHTS).read_bytes() == hub.files[WEIGHTS]


def test_the_first_releases_voice_is_taken_in_with_no_network(hub, cache, tmp_path):
    voice, files = piper_voices.model("en_US-john-medium"), {VOICE: b"\x08\x08", f"{VOICE}.json": b"{}"}
    snapshot = write(tmp_path / "moved with HF_HOME" / COMMIT, files)
    key = hashlib.sha256(repr((voice.repo, None, sorted(files))).encode()).hexdigest()[:16]
    write(cache / "downloads", {f"{key}.txt": "\n".join([str(snapshot), *files]).encode()})
    assert (store.fetch(voice) / VOICE).read_bytes() == files[VOICE] and not hub.requests


def test_what_another_program_fetched_is_copied_and_never_removed(released, hub, models, cache):
    shutil.rmtree(cache)
    models("download", NAME)
    models("remove", NAME)
    assert not hub.weights_sent and (released / WEIGHTS).read_bytes() == hub.files[WEIGHTS]


def test_removing_frees_the_model_and_its_conversion_and_nothing_else(models, start, cache):
    write(start(), {"my notes.txt": b"Mine"})
    assert models("remove", NAME, "large") == {NAME: "is removed.", "large": "was not here."}
    assert files_in(cache) == ["my notes.txt"]


def test_where_windows_will_not_delete_a_model_in_use_it_stays_usable(hub, models, start, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "In use by another process", str(Path(path, "weights.bin")))

    start()
    with monkeypatch.context() as windows, pytest.raises(ModelError, match="Close Sayso"):
        windows.setattr(shutil, "rmtree", refuse)
        models("remove", NAME)
    hub.down = True
    assert (start() / WEIGHTS).exists()


def test_a_download_to_a_folder_does_not_replace_someones_own_model(hub, models, tmp_path):
    own = write(tmp_path / "mine" / "owner--model", {WEIGHTS: b"trained for a month"})
    with pytest.raises(ModelError, match="did not put there"):
        models("download", NAME, "--to", own.parent)
    assert {file.name: file.read_bytes() for file in own.iterdir()} == {WEIGHTS: b"trained for a month"}
