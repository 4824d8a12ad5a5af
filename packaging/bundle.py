"""Builds Sayso as a folder that needs no Python, and this system's installer for it, in dist/."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ICON = ROOT / "assets" / "icons" / "sayso.svg"
WORK, DIST = ROOT / "build", ROOT / "dist"
USUAL_MODELS = ["default", "whisper-base", "whisper-small", "wav2vec2", "en_US-ljspeech-medium"]
"""For sentences, listening, dictation, the speech diary and a natural voice."""


def run(*command: str | Path) -> None:
    # sayso.spec imports its neighbours, and must find this copy of Sayso even where another is installed.
    if subprocess.call(command, cwd=HERE, env={**os.environ, "PYTHONPATH": f"{HERE}{os.pathsep}{ROOT}"}):
        sys.exit("Could not build the bundle; the lines above say why.")


def draw_icon(target: Path) -> Path:
    """In the format that `target`'s ending names, at every size that the format holds."""
    from PIL import ImageQt
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    ImageQt.fromqimage(reader.read()).save(target)
    return target


def download_models(names: list[str]) -> Path:
    folder = WORK / "models"
    shutil.rmtree(folder, ignore_errors=True)
    run(sys.executable, "-m", "aac_app", "models", "download", *names, "--to", folder)
    return folder


def add_linux_installer(folder: Path) -> None:
    shutil.copy(HERE / "linux" / "install.sh", folder)
    shutil.copy(ICON, folder)


def pack_for_linux(name: str) -> Path:
    with tarfile.open(target := DIST / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(DIST / "sayso", "sayso")
    return target


def pack_for_windows(name: str, folder: Path, icon: Path) -> Path:
    compiler = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not compiler:
        sys.exit(f"The bundle is in {folder}. Its installer needs NSIS: winget install NSIS.NSIS")
    target = folder.with_name(f"{name}-setup.exe")
    values = {"BUNDLE": folder, "ICON": icon, "OUTPUT": target, "VERSION": version("sayso-aac")}
    run(compiler, "-V2", "-WX", *(f"-D{key}={value}" for key, value in values.items()), HERE / "windows" / "sayso.nsi")
    return target


def pack_for_macos(name: str) -> Path:
    run("sh", HERE / "macos" / "make_dmg.sh", DIST / "Sayso.app", target := DIST / f"{name}.dmg")
    return target


def main() -> None:
    parser = argparse.ArgumentParser("python packaging/bootstrap.py bundle", description=__doc__)
    parser.add_argument(
        "--with-model",
        nargs="*",
        metavar="NAME",
        help=f"put models inside, named as by `sayso models`; with no name: {' '.join(USUAL_MODELS)}",
    )
    parser.add_argument("--no-installer", action="store_true", help="make only the folder")
    options = parser.parse_args()

    WORK.mkdir(exist_ok=True)
    icon = draw_icon(WORK / ("sayso.icns" if sys.platform == "darwin" else "sayso.ico"))
    models = [] if options.with_model is None else [download_models(options.with_model or USUAL_MODELS)]
    places = "--workpath", WORK, "--distpath", DIST
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", *places, "sayso.spec", "--", icon, *models)
    if sys.platform == "linux":
        add_linux_installer(DIST / "sayso")

    name = f"sayso-{version('sayso-aac')}-{platform.system()}-{platform.machine()}{'-offline' if models else ''}"
    name = name.lower().replace("darwin", "macos")
    if options.no_installer:
        print(DIST / ("Sayso.app" if sys.platform == "darwin" else "sayso"))
    elif sys.platform == "win32":
        print(pack_for_windows(name, DIST / "sayso", icon))
    elif sys.platform == "darwin":
        print(pack_for_macos(name))
    else:
        print(pack_for_linux(name))


if __name__ == "__main__":
    main()
