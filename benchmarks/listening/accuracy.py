"""Word error rate and speed of listening.

    python -m benchmarks.listening.accuracy FOLDER [--limit N] [--model base] [--name Marisol ...]

FOLDER holds manifest.csv, with the columns `path` and `text`.
"""

import argparse
import time
from pathlib import Path

import jiwer
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

from aac_app.audio.sound_files import read_sound_file
from aac_app.audio.turns import RATE, turns_in
from aac_app.speech.whisper import Transcriber
from benchmarks.recordings import rows_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--limit", type=int, help="use only the first clips")
    parser.add_argument("--model", default="base")
    parser.add_argument("--name", action="append", default=[])
    options = parser.parse_args()
    transcriber = Transcriber(options.model, "en")

    def hear(blocks):
        return " ".join(transcriber.transcribe(turn, options.name) for turn in turns_in(blocks)).strip()

    rows = rows_of(options.folder)[: options.limit]
    clips = [list(read_sound_file(row["path"], RATE)) for row in rows]
    seconds = sum(block.seconds for clip in clips for block in clip)
    wall, processor = time.perf_counter(), time.process_time()
    heard = [hear(clip) for clip in clips]
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    normalise = EnglishTextNormalizer({})
    error_rate = jiwer.wer([normalise(row["text"]) for row in rows], [normalise(text) for text in heard])
    print(f"{len(rows)} clips, {seconds:.0f} s: word error rate {error_rate:.1%}")
    print(f"{wall / seconds:.2f} of real time ({processor / seconds:.2f} in processor time)")


if __name__ == "__main__":
    main()
