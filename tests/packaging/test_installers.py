"""The bundle's recipes, on a stand-in for the bundle, which takes minutes to build."""

import os
import plistlib
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from PIL import Image

from aac_app.cli.model_catalog import named
from aac_app.settings.schema import Settings
from aac_app.speech.measures.letters import WAV2VEC2
from aac_app.speech.whisper import DICTATION_SIZE, WHISPERS
from aac_app.workers.pipe import python_command

pytestmark = [pytest.mark.usefixtures("scripts"), pytest.mark.skipif(sys.platform != "linux", reason="Linux's tools")]


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "Ana María's $HOME").mkdir()
    return folder


@pytest.fixture
def download(tmp_path, scripts):
    from bundle import add_linux_installer

    (folder := tmp_path / "sayso").mkdir()
    (folder / "_internal" / "assets").mkdir(parents=True)
    shutil.copy(shutil.which("cat"), folder / "sayso")
    add_linux_installer(folder)
    return folder


def run(script, home, *options):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    return subprocess.run([script, *options], env=environment, capture_output=True, text=True, check=False)


def files_in(folder):
    return {str(file.relative_to(folder)) for file in folder.rglob("*") if not file.is_dir()}


def test_linux_installs_for_one_user_and_uninstalls_all_but_the_profile(download, home):
    (profile := home / ".local/share/Sayso/profile").mkdir(parents=True)
    (profile / "kept").touch()
    login = home / ".config/autostart/sayso.desktop"

    assert run(download / "install.sh", home).returncode == 0
    assert not login.exists()
    subprocess.run(["desktop-file-validate", home / ".local/share/applications/sayso.desktop"], check=True)
    shutil.rmtree(download)
    assert subprocess.check_output([home / ".local/bin/sayso"], input=b"it runs") == b"it runs"

    script = home / ".local/lib/sayso/install.sh"
    assert "starts at login" in run(script, home, "--at-login").stdout
    assert "Exec=" in login.read_text(encoding="utf-8")
    run(script, home, "--not-at-login")
    assert not login.exists()
    run(script, home, "--at-login")
    assert run(script, home, "--uninstall").returncode == 0
    assert files_in(home) == {".local/share/Sayso/profile/kept"}


def test_a_linux_update_waits_for_sayso_to_close_and_keeps_its_models(download, home):
    (models := download / "_internal/assets/models").mkdir()
    (models / "weights").touch()
    (download / "old-library").touch()
    run(download / "install.sh", home, "--at-login")
    shutil.rmtree(models)
    (download / "old-library").unlink()
    installed = home / ".local/lib/sayso"

    with subprocess.Popen([installed / "sayso"], stdin=subprocess.PIPE):
        for options in (), ("--uninstall",):
            refusal = run(download / "install.sh", home, *options)
            assert refusal.returncode == 1 and "Sayso is open" in refusal.stderr
    assert (installed / "old-library").exists()

    assert "starts at login" in run(download / "install.sh", home).stdout
    assert files_in(installed) == files_in(download) | {"_internal/assets/models/weights"}


def test_linux_leaves_a_folder_that_it_did_not_install(download, home):
    (checkout := home / ".local/lib/sayso").mkdir(parents=True)
    (checkout / "pyproject.toml").touch()
    for options in (), ("--uninstall",):
        refusal = run(download / "install.sh", home, *options)
        assert refusal.returncode == 1 and "is not an installed Sayso" in refusal.stderr
    assert files_in(home) == {".local/lib/sayso/pyproject.toml"}


def test_the_windows_installer_compiles_with_its_icon(download, tmp_path):
    from bundle import draw_icon, pack_for_windows

    icon = draw_icon(tmp_path / "sayso.ico")
    with Image.open(icon) as picture:
        assert {(16, 16), (256, 256)} <= picture.info["sizes"]
        assert picture.getpixel((0, 0))[3] == 0 < picture.getpixel((128, 128))[3]
    program = pack_for_windows("test", download, icon).read_bytes()
    assert program.startswith(b"MZ")
    assert b'level="asInvoker"' in program


def test_the_macos_login_item_is_a_property_list(root, home):
    assert run(root / "packaging/macos/start_at_login.sh", home).returncode == 0
    (agent,) = (home / "Library/LaunchAgents").iterdir()
    item = plistlib.loads(agent.read_bytes())
    assert item["RunAtLoad"]
    assert f'bundle_identifier="{item["ProgramArguments"][-1]}"' in (root / "packaging/sayso.spec").read_text()


def test_an_offline_bundle_has_the_models_for_sentences_listening_dictation_and_the_diary():
    from bundle import USUAL_MODELS

    usual = Settings()
    needed = {named(usual.prediction.model), WHISPERS[usual.listening.model], WHISPERS[DICTATION_SIZE], WAV2VEC2}
    assert needed <= set(map(named, USUAL_MODELS))


def test_the_bundles_program_runs_commands_and_children(root):
    launch = [sys.executable, root / "packaging" / "launch.py"]
    assert "Speak by gaze" in subprocess.check_output([*launch, "--help"], text=True)
    child = [*launch, *python_command("json.tool")[1:], "--compact"]
    assert subprocess.check_output(child, input=b"[1, 2]") == b"[1,2]\n"


@pytest.mark.parametrize("users_own", [None, "/opt/tracker"])
def test_other_programs_do_not_inherit_the_bundles_libraries(monkeypatch, users_own):
    from launch import restore_environment

    original = {"LD_LIBRARY_PATH_ORIG": users_own} if users_own else {}
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/bundle/_internal", **original})
    restore_environment()
    assert os.environ.get("LD_LIBRARY_PATH") == users_own


def test_licences_are_gathered_for_what_is_bundled_and_nothing_else():
    import numpy

    from licences import entries

    names = [name.removeprefix("licences/") for name, _, _ in entries([numpy.__file__])]
    assert {"CREDITS.md", "GPL-3.txt", "LGPL-3.txt", "Sayso.txt"} <= set(names)
    assert {name.partition("/")[0] for name in names if "/" in name} == {f"numpy-{version('numpy')}"}
    assert any(name.endswith("LICENSE.txt") for name in names)
