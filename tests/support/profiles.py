"""Looking into a profile's folder, and running the commands that work on it."""

import csv
import io
import subprocess
import sys


def files_holding(folder, text):
    """The names of the files under `folder` with `text` anywhere in their bytes, in any case."""
    files = (file for file in folder.rglob("*") if file.is_file() and not file.name.endswith(("lock", "-shm")))
    return [file.name for file in files if text.lower().encode() in file.read_bytes().lower()]


def sayso(*arguments):
    return subprocess.run([sys.executable, "-m", "aac_app", *map(str, arguments)], capture_output=True)


def csv_rows(content):
    return [tuple(row) for row in csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))]
