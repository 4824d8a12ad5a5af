"""The sdist, the wheel built from it, and that wheel installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from tests.support.desktop import running_sayso

PACKAGES = ("aac_app/", "assets/", "keyboards/", "predictors/")


def build(target, source, output):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", target, "-d", output], cwd=source, check=True)
    (built,) = output.iterdir()
    return built


def place(kind, environment):
    return Path(sysconfig.get_path(kind, "venv", {"base": environment, "platbase": environment}))


@pytest.fixture(scope="module")
def unpacked_sdist(root, tmp_path_factory):
    with tarfile.open(build("sdist", root, tmp_path_factory.mktemp("sdist"))) as sdist:
        sdist.extractall(folder := tmp_path_factory.mktemp("unpacked"), filter="data")
    (source,) = folder.iterdir()
    return source


@pytest.fixture(scope="module")
def wheel(unpacked_sdist, tmp_path_factory):
    return build("wheel", unpacked_sdist, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """An environment that borrows this one's libraries. Their .pth files, which name the checkout, are not read."""
    venv.create(environment := tmp_path_factory.mktemp("installed"), symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", environment]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel], check=True)
    (place("purelib", environment) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return environment


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return tmp_path


def test_the_sdist_and_the_wheel_hold_every_tracked_file(root, unpacked_sdist, wheel):
    if not (root / ".git").exists():
        pytest.skip("needs a git checkout")
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, encoding="utf-8").split("\0")
    tracked = [name for name in listed if (root / name).is_file()]
    assert [name for name in tracked if not (unpacked_sdist / name).is_file()] == []

    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    wanted = {name for name in tracked if name.startswith(PACKAGES)}
    assert {Path(name).suffix for name in wanted} >= {".html", ".npy", ".safetensors", ".svg", ".toml", ".ttf"}
    assert wanted - held == set()
    assert [name for name in held if not name.startswith(PACKAGES)] == []


def test_the_installed_command_expands_initials(installed, elsewhere):
    scripts = place("scripts", installed)
    program = "import aac_app, assets, keyboards, predictors as p; print(aac_app, assets, keyboards, p)"
    assert subprocess.check_output([scripts / "python", "-c", program], text=True).count(installed.name) == 4
    assert {"sayso", "sayso-window"} <= {file.stem for file in scripts.iterdir()}

    options = subprocess.check_output([scripts / "sayso", "expand", "hay", "--predictor", "ngram"], text=True)
    assert "How are you" in options


def test_the_installed_window_expands_initials(installed, elsewhere, display, pulse):
    with closing(Profile.open(elsewhere / "profile")) as profile:
        profile.save_settings(Settings().changed(prediction={"model": "off"}))
    command = [place("scripts", installed) / "sayso"]
    with running_sayso(elsewhere / "profile", elsewhere / "events.jsonl", command=command) as sayso:
        for key in "hay":
            sayso.dwell(f"key:{key}")
        assert sayso.offered("sentence", "How are you?")

        children = psutil.Process(sayso.process.pid).children(recursive=True)
        models = {area.path for child in children for area in child.memory_maps() if area.path.endswith(".npy")}
        assert models and all(Path(model).is_relative_to(installed) for model in models)
