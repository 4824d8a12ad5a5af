"""What the benchmarks of dictation share: Sayso's own commands, and transformers' Whisper."""

import csv
import json
import subprocess
import sys
from contextlib import contextmanager

import soundfile

SAYSO = [sys.executable, "-m", "aac_app"]


def enrol_command(rows, folder):
    """It makes the profile `folder / "profile"`."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "enrol.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("path", "text"), *((row["path"], row["text"]) for row in rows)])
    return [*SAYSO, "enrol", folder / "enrol.csv", "--profile", folder / "profile"]


@contextmanager
def dictating(profile=None):
    """Yields a function from a recording's row, and any initials, to the options of `sayso suggest`."""
    command = [*SAYSO, "suggest", *(["--profile", profile] if profile else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def options(row, keys=""):
            print(
                json.dumps({"op": "dictate", "audio": str(row["path"]), "keys": keys}), file=process.stdin, flush=True
            )
            return json.loads(process.stdout.readline()).get("options", [])

        yield options


def pipeline(size, dtype="float32", **generation):
    """A function from a recording's row to what transformers' pipeline hears in it."""
    import transformers

    from aac_app.speech.whisper import WHISPERS
    from assets.downloads import store

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    pipe = transformers.pipeline("automatic-speech-recognition", str(store.fetch(WHISPERS[size])), dtype=dtype)
    generation = {"language": "en", "task": "transcribe", **generation}
    return lambda row: pipe(soundfile.read(row["path"], dtype="float32")[0], generate_kwargs=generation)["text"].strip()
