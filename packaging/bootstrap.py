"""Install Sayso into .venv, then open it, test it or build its installer.

python packaging/bootstrap.py run [arguments for sayso]
python packaging/bootstrap.py test [arguments for pytest]
python packaging/bootstrap.py bundle [--with-model]
"""

from __future__ import annotations  # so that an old Python gets as far as the message about its version

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import urllib.request
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINK = ROOT / ".venv"
LONGEST_VENV = 70  # Windows allows a path 259 characters, and PyTorch's longest takes 186 of them


def environment_folder(usual: Path, home: Path) -> Path:
    """`usual`, unless Windows could not hold PyTorch's files under it."""
    if sys.platform != "win32":
        return usual
    has_fitted = (usual / "installed").exists() and usual.resolve() == usual  # where long paths are turned on
    if has_fitted or len(str(usual)) <= LONGEST_VENV:
        return usual
    return home / ".sayso" / hashlib.sha256(os.fsencode(usual)).hexdigest()[:8]


VENV = environment_folder(LINK, Path.home())
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
STAMPS = VENV / "installed"
LOCK = "packaging/constraints.txt"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"

QT_PACKAGES = """
    fonts-dejavu-core libbrotli1 libdbus-1-3 libdrm2 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2
    libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 libxext6 libxkbcommon-x11-0 libxrandr2
"""
AUDIO_PACKAGES = "libespeak-ng1 libpulse0 libva-drm2 libva2"
COMPILER_PACKAGES = "gcc libc6-dev"  # for the pynput extra
TEST_PACKAGES = """
    at-spi2-core dbus-daemon desktop-file-utils g++ make nsis openbox poppler-utils pulseaudio pulseaudio-utils strace
    x11-utils xauth xdotool xvfb
"""
BUNDLE_PACKAGES = "binutils"
EXTRAS = {"run": "", "test": "dev", "bundle": "bundle"}
# Sayso works without these, so failing to install one stops nothing.
OPTIONAL_EXTRAS = {"run": ["piper", "pynput"], "test": ["piper", "pynput", "kenlm"], "bundle": ["piper", "pynput"]}
EXAMPLE = ["expand", "n,imf", "--context", "Would you like some tea?"]


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    # Standard output is kept for the command that the user asked for.
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output, check=False).returncode == 0
    except OSError:
        return False


def needed_system_packages(command: str) -> list[str]:
    packages = QT_PACKAGES.split() + AUDIO_PACKAGES.split() + COMPILER_PACKAGES.split()
    python = f"python3.{sys.version_info.minor}"
    if not find_spec("ensurepip"):
        packages.append(f"{python}-venv")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        packages.append(f"{python}-dev")
    return packages + {"test": TEST_PACKAGES, "bundle": BUNDLE_PACKAGES}.get(command, "").split()


def missing_system_packages(wanted: list[str]) -> list[str]:
    # Provides counts too: newer releases renamed some libraries, as in libglib2.0-0t64.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    installed = {name for line in lines if line.startswith("installed ") for name in line.replace(",", " ").split()}
    return [name for name in wanted if name not in installed]


def install_system_packages(command: str) -> None:
    if sys.platform != "linux" or not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = missing_system_packages(needed_system_packages(command))
    if not missing:
        return
    tell(f"Installing system packages: {' '.join(missing)}")
    apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    # --no-remove: the tests' PulseAudio must never displace a desktop's own sound server.
    if not succeeds(*apt, "install", "--yes", "--no-install-recommends", "--no-remove", *missing):
        tell(f"Could not install them. If Sayso fails, run as root: apt-get install {' '.join(missing)}")


def pip_install(*arguments: str, quietly: bool = False) -> bool:
    pip = PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--constraint", LOCK
    return succeeds(*pip, *arguments, quietly=quietly)


def compile_everything() -> None:
    """pip would use one core, and leave out the checkout, where Python may be unable to keep what it compiles."""
    folders = VENV, "aac_app", "assets", "keyboards", "predictors"
    succeeds(PYTHON, "-m", "compileall", "-q", "-j", "0", *folders, quietly=True)


def answers_quickly(url: str, seconds: float = 4) -> bool:
    answered = threading.Event()

    def ask() -> None:
        with suppress(Exception), urllib.request.urlopen(urllib.request.Request(url, method="HEAD"), timeout=seconds):
            answered.set()

    # In a thread, because looking up the name has no timeout of its own.
    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(seconds)
    return answered.is_set()


def prefer_cpu_torch(project: str) -> None:
    """PyPI's build for Linux brings several gigabytes of CUDA, for a GPU that tablets do not have."""
    pin = re.search(r'"(torch==[\d.]+)', project)
    if sys.platform != "linux" or not pin:
        return
    if pip_install("--no-deps", "--no-index", pin[1], quietly=True):  # installed, or a wheel that pip has on disk
        return
    if not (
        answers_quickly(f"{TORCH_CPU_INDEX}/torch/")
        and pip_install("--no-deps", "--index-url", TORCH_CPU_INDEX, pin[1])
    ):
        tell("PyTorch's CPU index is out of reach, so pip will take the build that it finds, which may be large.")


def make_environment() -> None:
    tell(f"Making {VENV}")
    shutil.rmtree(STAMPS, ignore_errors=True)
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Could not make {VENV}; the lines above say why.")
    if VENV != LINK:
        link_environment()


def link_environment() -> None:
    """So that .venv works as the manual says. A junction, unlike a symbolic link, needs no administrator."""
    if sys.platform == "win32":
        from _winapi import CreateJunction

        with suppress(OSError):
            LINK.rmdir()  # an earlier junction
        shutil.rmtree(LINK, ignore_errors=True)  # an installation that failed for its long paths
        try:
            CreateJunction(str(VENV), str(LINK))
        except OSError:
            tell(f"This drive cannot link {LINK} to it, so the commands are in {SCRIPTS}.")


def name_missing_runtime() -> None:
    check = "import sys, assets.libraries as c; sys.exit(c.missing_runtime() or 0)"
    if sys.platform == "win32" and not succeeds(PYTHON, "-c", check):
        tell("Sayso opens without it, but cannot measure speech or train a model.")


def install(command: str) -> None:
    """Each step leaves a stamp, and runs again only when the dependencies have changed or the folder has moved."""
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    fingerprint = hashlib.sha256(f"{ROOT}\n{project}".encode() + (ROOT / LOCK).read_bytes()).hexdigest()
    main_step = EXTRAS[command] or "app"

    def is_done(step: str) -> bool:
        return (STAMPS / step).exists() and (STAMPS / step).read_text() == fingerprint

    def mark_done(*steps: str) -> None:
        STAMPS.mkdir(exist_ok=True)
        for step in steps:
            (STAMPS / step).write_text(fingerprint)

    compiling = threading.Thread(target=compile_everything)
    if not PYTHON.exists() or not (is_done(main_step) or succeeds(PYTHON, "-c", "import pip", quietly=True)):
        make_environment()
    if not is_done(main_step):
        tell("Installing Sayso. The first time takes a few minutes.")
        prefer_cpu_torch(project)
        if pip_install("--no-compile", "--editable", f".[{main_step}]" if EXTRAS[command] else "."):
            compiling.start()  # beside the optional parts, which use one core
            mark_done("app", main_step)
            name_missing_runtime()
        elif command == "run" and (STAMPS / "app").exists():
            tell("Could not update Sayso's packages, so it opens with those it has.")
            return
        else:
            sys.exit("Could not install Sayso; pip's lines above say why.")
    for extra in OPTIONAL_EXTRAS[command]:
        if not is_done(extra):
            tell(f"Installing the optional part {extra}.")
            if not pip_install("--quiet", "--editable", f".[{extra}]"):
                tell(f'Going on without {extra}. To try again: {PYTHON} -m pip install -e ".[{extra}]"')
            mark_done(extra)
    if compiling.is_alive():
        tell("Compiling, so that Sayso starts quickly.")
        compiling.join()


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def hand_over(program: Path, arguments: list[str]) -> None:
    if os.name == "nt":  # Windows has no real exec
        sys.exit(subprocess.call([str(program), *arguments]))
    os.execv(program, [str(program), *arguments])


def main() -> None:
    command, *arguments = sys.argv[1:] or [""]
    if command not in EXTRAS:
        tell(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Sayso needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    install_system_packages(command)
    install(command)
    if command == "test":
        os.chdir(ROOT)
        hand_over(PYTHON, ["-m", "pytest", *arguments])
    if command == "bundle":
        hand_over(PYTHON, [str(ROOT / "packaging" / "bundle.py"), *arguments])
    if not arguments and not has_display():
        tell("There is no display, so the window cannot open. Here is what it would offer.")
        tell(f"The partner says “{EXAMPLE[3]}” and the user types “{EXAMPLE[1]}”:")
        arguments = EXAMPLE
    hand_over(SCRIPTS / "sayso", arguments)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
