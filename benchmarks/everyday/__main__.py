"""What users wait for, timed from outside the real command, on a new profile and on a large one. Linux only.

    python -m benchmarks.everyday [--model default] [--only start] [--beside NAME=COMMAND]

--beside adds a column for another `sayso`, such as a bundle's or an earlier version's, on a new profile that it makes
itself. It takes part in `start` and `idle`.
"""

import argparse
import shlex
import shutil
from pathlib import Path

from rich.box import MARKDOWN
from rich.console import Console
from rich.table import Table

from benchmarks import profiles
from benchmarks.app_common import COMMAND, Pointer, desktop
from benchmarks.everyday import helping, idling, starting, talking, writing
from benchmarks.everyday.subject import Figures, Subject

PARTS = {
    "typing": writing.typing,
    "glances": writing.glances,
    "idle": idling.idle,
    "dictation": talking.dictation,
    "diary": talking.diary,
    "windows": helping.windows,
    "imports": helping.imports,
    "reports": helping.reports,
}


def measure(part: str, own: list[Subject], beside: list[Subject], runs: int) -> list[Figures]:
    if part == "start":
        return starting.in_turns([*own, *beside], runs)
    return [PARTS[part](subject) for subject in (*own, *(beside if part == "idle" else ()))]


def show(part: str, names: list[str], columns: list[Figures]) -> None:
    table, (new, large, *_) = Table(part, *names[: len(columns)], "large ÷ new", box=MARKDOWN), columns
    for what in new:
        shown = (f"{column[what]:,.{0 if column[what] >= 20 else 1}f}" for column in columns)
        table.add_row(what, *shown, f"{large[what] / new[what]:.2f}")
    Console(width=140).print(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="default", help='the language model, or "off"')
    parser.add_argument("--runs", type=int, default=7, help="start-ups of each")
    parser.add_argument("--only", choices=["start", *PARTS], action="append")
    parser.add_argument("--beside", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--profiles", type=Path, help="keep the two profiles here, to save making them again")
    options = parser.parse_args()
    others = dict(each.split("=", 1) for each in options.beside)
    with desktop() as (scratch, sound):
        pointer, originals = Pointer(), options.profiles or scratch / "originals"
        for name in "new", "large":
            if not (originals / name).exists():
                profiles.make(originals / name, options.model, large=name == "large")
            shutil.copytree(originals / name, scratch / name)
        own = [Subject(COMMAND, scratch / name, pointer, sound) for name in ("new", "large")]
        beside = [Subject(shlex.split(command), scratch / name, pointer, sound) for name, command in others.items()]
        for part in options.only or ["start", *PARTS]:
            show(part, ["new", "large", *others], measure(part, own, beside, options.runs))


if __name__ == "__main__":
    main()
