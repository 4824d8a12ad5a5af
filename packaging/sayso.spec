"""PyInstaller's recipe. bundle.py runs it, and passes the icon and any folder of models."""

import sys
from importlib.metadata import version

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE

import contents
import licences

icon, *models = sys.argv[1:]
found = Analysis(
    ["launch.py"],
    pathex=[str(contents.ROOT)],
    binaries=contents.binaries(),
    datas=contents.data_files(),
    hiddenimports=contents.hidden_imports(),
    excludes=contents.EXCLUDED_MODULES,
    runtime_hooks=["without_qt_conf.py"],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
)
files = contents.wanted(found.binaries + found.datas)
files += licences.entries([source for _, source, _ in files + found.pure])
for folder in models:
    files += Tree(folder, prefix="assets/models")

modules = PYZ(found.pure)
# Whether each has a console. On Windows, commands and children need one, and the Start menu must not show one.
programs = {"sayso": sys.platform != "darwin"} | ({"sayso-window": False} if sys.platform == "win32" else {})
executables = [
    EXE(
        modules,
        contents.wanted(found.scripts),
        [("X utf8", None, "OPTION")],  # a bundle ignores PYTHONUTF8
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        exclude_binaries=True,
    )
    for name, console in programs.items()
]
folder = COLLECT(*executables, files, name="sayso")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Sayso.app",
        icon=icon,
        bundle_identifier="org.sayso.Sayso",
        version=version("sayso-aac"),
        info_plist={
            "CFBundleDisplayName": "Sayso",
            "LSMinimumSystemVersion": "14.0",
            "NSMicrophoneUsageDescription": "Sayso records messages in your voice and, if you turn listening on, hears "
            "what your partner says. No sound leaves this computer.",
        },
    )
