"""What the benchmarks of speech share: a data set's recordings, word errors, and how figures are printed."""

import json
import re
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from aac_app.audio.sound import Sound
from aac_app.profile.formats.manifests import read_manifest


def rows_of(folder):
    """Of the folder's manifest.csv, each by its headings."""
    return [row.cells | {"path": row.path.resolve()} for row in read_manifest(Path(folder, "manifest.csv"), ())]


def sound_of(row):
    return Sound.decode(row["path"].read_bytes())


def reference_times(folder):
    """Each sentence's words with their starts and ends, if the set has them."""
    file = Path(folder, "alignments.jsonl")
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return {row["prompt"]: row["words"] for row in map(json.loads, lines)}


def words(text):
    """Case and marks are ignored, and a number in figures is no word."""
    return re.findall(r"[a-z']+", text.lower())


def word_errors(said, heard):
    return Levenshtein.distance(words(said), words(heard))


def shown(score, form=".3f"):
    return f"{score.value:{form}} ({score.low:{form}} to {score.high:{form}})"


def share(hits):
    return f"{100 * np.mean(hits):.1f}% ({np.count_nonzero(hits)} of {len(hits)})"
