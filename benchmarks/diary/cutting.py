"""Cutting a long recording that is made of one speaker's clips. Every tenth is left out, and every tenth said twice.

python -m benchmarks.diary.cutting FOLDER SPEAKER [COUNT]
"""

import sys

import numpy as np

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.speech.measures.cutting import cut
from aac_app.speech.measures.measurer import Measurer
from aac_app.speech.measures.signal import FRAMES_PER_SECOND, Signal
from benchmarks.recordings import rows_of, share, sound_of

GAP_SECONDS, SLACK_SECONDS = 0.5, 0.1


def main(folder, speaker, count=40):
    rows = [row for row in rows_of(folder) if row["speaker"] == speaker][: int(count)]
    parts, takes, now = [], [[] for _ in rows], 0
    for number, row in enumerate(rows):
        signal = Signal(sound_of(row).samples())
        loud = np.flatnonzero(signal.levels > signal.peak - 20) / FRAMES_PER_SECOND
        for _ in range({3: 0, 7: 2}.get(number % 10, 1)):
            parts += [signal.samples, np.zeros(int(GAP_SECONDS * RATE))]
            takes[number].append((now - GAP_SECONDS, now + loud[0], now + loud[-1], now + signal.seconds + GAP_SECONDS))
            now += len(signal.samples) / RATE + GAP_SECONDS
    sound = Sound.from_samples(np.concatenate(parts), RATE)
    pieces = cut(Measurer(), sound, [row["text"] for row in rows])

    def is_right(piece, own):
        """It holds all of one take, and nothing of another clip."""
        start, end = piece.span or (-9, -9)
        return any(a <= start <= b + SLACK_SECONDS and c - SLACK_SECONDS <= end <= d for a, b, c, d in own)

    pairs = list(zip(pieces, takes, strict=True))
    print("read, and cut rightly:", share([is_right(piece, own) for piece, own in pairs if own]))
    print("read, and ticked:", share([not piece.doubt for piece, own in pairs if own]))
    print("ticked wrongly:", sum(not piece.doubt and not is_right(piece, own) for piece, own in pairs))


if __name__ == "__main__":
    main(*sys.argv[1:])
