import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from aac_app.workers.prediction import PredictionService
from assets.downloads import store
from assets.libraries import ModelError
from predictors.llm.catalog import language_model
from predictors.options import PredictorOptions
from predictors.requests import WordsRequest
from tests.support.waiting import wait_until

NAME, WEIGHTS = "owner/model", "model.safetensors"


def contents(folder, hub):
    return {name: (folder / name).read_bytes() for name in hub.files}


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def zeroed(path):
    path.write_bytes(bytes(path.stat().st_size))


def test_a_model_downloads_once_with_progress_and_then_needs_no_network(hub, models, start, cache):
    shares = []
    folder = store.fetch(language_model(NAME), shares.append)
    assert shares == sorted(shares) and len(shares) > 3 and shares[-1] == 1
    assert contents(folder, hub) == hub.files and not (folder / "unwanted.txt").exists()
    hub.requests.clear()
    assert models("download", NAME) == {NAME: "is ready."}
    (converted,) = cache.glob("onnx/*/*/weights.bin")
    made = converted.stat().st_mtime_ns
    assert start() == folder and converted.stat().st_mtime_ns == made and not hub.requests


def test_the_list_has_every_kind_and_whatever_else_is_here(models):
    models("download", NAME)
    listed = models()
    assert listed[NAME] == "language 2 MB yes mit owner/model"
    assert listed["default"] == "language 727 MB no Apache-2.0 HuggingFaceTB/SmolLM2-360M"
    assert listed["whisper-base"].startswith("listening 295 MB no")
    assert listed["en_GB-cori-high"].startswith("voice 114 MB no") and models("list") == listed


def test_a_killed_download_is_not_taken_for_a_model_and_carries_on(hub, models, start, cache):
    hub.spoil = lambda body: body[:1_000_000]
    hub.may_close.clear()
    with subprocess.Popen([sys.executable, "-m", "aac_app", "models", "download", NAME]) as process:
        wait_until(lambda: any(part.stat().st_size > 900_000 for part in cache.glob(f"models/*/{WEIGHTS}.part")))
        with pytest.raises(ModelError, match="is downloading"):
            models("remove", NAME)
        process.kill()
    assert "in part" in models()[NAME]
    hub.spoil, hub.weights_sent = (lambda body: body), 0
    hub.may_close.set()
    assert contents(start(), hub) == hub.files and not list(cache.rglob("*.part"))
    assert hub.weights_sent < len(hub.files[WEIGHTS]) - 900_000


def test_a_connection_that_keeps_dropping_still_brings_the_model(hub, start):
    hub.spoil = lambda body: body[:300_000]
    assert contents(start(), hub) == hub.files and hub.weights_sent == len(hub.files[WEIGHTS])


def test_a_hub_that_cannot_resume_sends_it_all_again(hub, start):
    hub.knows_ranges, hub.spoil = False, lambda body: body[:300_000]
    with pytest.raises(ModelError, match="cannot be reached"):
        start()
    hub.spoil = lambda body: body
    assert contents(start(), hub) == hub.files


def test_wrong_bytes_are_refused_whether_they_came_now_or_earlier(hub, start, cache):
    hub.spoil = lambda body: body[:-1] + b"?"
    with pytest.raises(ModelError, match=f"{WEIGHTS} did not arrive as it should"):
        start()
    hub.spoil = lambda body: body
    (cache / "models" / "owner--model" / f"{WEIGHTS}.part").write_bytes(b"left by a power cut")
    assert contents(start(), hub) == hub.files


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_disk_that_fills_up_is_named_and_given_its_room_back(hub, start, cache):
    (cache / "models" / "owner--model").mkdir(parents=True)
    (cache / "models" / "owner--model" / f"{WEIGHTS}.part").symlink_to("/dev/full")
    with pytest.raises(ModelError, match="disk is full"):
        start()
    assert not list(cache.rglob("*.part")) and contents(start(), hub) == hub.files


def test_nothing_is_begun_that_would_fill_the_disk(hub, start, monkeypatch):
    usage = shutil.disk_usage(".")
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda path: usage._replace(free=50_000_000))
        with pytest.raises(ModelError, match=r"too full for owner/model\. Free 52 MB"):
            start()
        assert not hub.weights_sent
    store.fetch(language_model(NAME))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=50_000_000))
    with pytest.raises(ModelError, match="too full to prepare"):
        start()


@pytest.mark.parametrize("damage", [cut_short, zeroed, Path.unlink])
@pytest.mark.parametrize("name", [WEIGHTS, "tokenizer.json", "config.json", "sayso-model.json"])
def test_a_damaged_file_is_mended_and_no_other_is_downloaded(hub, start, name, damage):
    damage(start() / name)
    hub.weights_sent = 0
    assert contents(start(), hub) == hub.files and bool(hub.weights_sent) == (name == WEIGHTS)


@pytest.mark.parametrize("damage", [cut_short, Path.unlink])
@pytest.mark.parametrize("name", ["weights.bin", "model.onnx"])
def test_a_damaged_conversion_is_made_again_with_no_network(hub, start, cache, name, damage):
    start()
    (path,) = cache.glob(f"onnx/*/*/{name}")
    whole, hub.down = path.read_bytes(), True
    damage(path)
    start()
    assert path.read_bytes() == whole


def test_a_half_done_conversion_is_replaced(start, cache):
    start()
    (conversion,) = cache.glob("onnx/*/*")
    (conversion / "model.onnx").unlink()
    conversion.rename(conversion.with_name("unfinished"))
    start()
    assert list(cache.glob("onnx/*/*")) == [conversion]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("huge", "no model called huge"),
        ("owner/nothing", "no such model"),
        (".", "is a folder"),
        ("a/../b", "no model"),
    ],
)
def test_a_wrong_name_is_explained_and_leaves_nothing(models, cache, name, cause):
    with pytest.raises(ModelError, match=cause):
        models("download", name)
    assert not list(cache.glob("models/*"))


def test_with_no_internet_words_still_come_and_the_model_arrives_later(qapp, hub):
    hub.down = True
    with closing(PredictionService()) as service:
        service.configure(PredictorOptions(model=NAME, runtime="onnx"))
        wait_until(lambda: service.status.state == "failed")
        assert service.status.message.endswith("127.0.0.1 cannot be reached. Check the internet connection.")
        service.ask(WordsRequest(text="Thank "))
        assert "you" in wait_until(service.poll)[0].options
        hub.down = False
        wait_until(lambda: service.status.state == "ready")
