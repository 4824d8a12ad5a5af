"""What caregivers and clinicians wait for. A command's time includes its start."""

import shutil
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aac_app.profile.storage import backups
from aac_app.profile.store import Profile
from benchmarks.everyday.subject import Figures, Subject
from benchmarks.family_files import KINDS

OPENINGS = 3


def windows(subject: Subject) -> Figures:
    return {
        f"Start of {name}, ms": median(_ms_to_open(subject, command) for _ in range(OPENINGS))
        for name, command in (("set-up", "setup"), ("the Clinic window", "clinic"))
    }


def _ms_to_open(subject: Subject, command: str) -> float:
    subject.wait_for_screen(painted=False)
    started = time.monotonic()
    with subprocess.Popen([*subject.command, command, "--profile", subject.folder]) as window:
        painted = subject.wait_for_screen(painted=True)
        window.kill()
    return 1000 * (painted - started)


def imports(subject: Subject) -> Figures:
    """Each goes into a copy of the profile, which has made today's backup."""
    figures = {}
    backups.back_up(subject.folder)
    for kind, (make, count) in KINDS.items():
        with TemporaryDirectory() as scratch:
            copy = shutil.copytree(subject.folder, Path(scratch, "profile"))
            with closing(Profile.open(copy)) as profile:
                file = make(Path(scratch), count, profile)
            figures[f"Import of {count:,} {kind}, ms"] = _run(subject, copy, "import", file, "--me", "Tom")
    return figures


def reports(subject: Subject) -> Figures:
    with TemporaryDirectory() as scratch:
        commands = {
            "Typing report as PDF, ms": ("clinic", "report", Path(scratch, "typing.pdf")),
            "Funding report for Word, ms": ("clinic", "funding", Path(scratch, "funding.docx")),
            "Export, ms": ("export", Path(scratch, "export.csv")),
            "Backup, ms": ("backup", Path(scratch, "backup.sayso")),
        }
        return {what: _run(subject, subject.folder, *command) for what, command in commands.items()}


def _run(subject: Subject, folder: Path, *arguments: object) -> float:
    started = time.monotonic()
    subprocess.run([*subject.command, *map(str, arguments), "--profile", folder], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.monotonic() - started)
