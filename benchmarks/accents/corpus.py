"""The recordings, who is tested and who is only learned from, and the results that are kept between runs."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from aac_app.audio.sound_files import read_whole
from aac_app.audio.turns import RATE
from aac_app.speech.dictating import LONGEST_SECONDS
from benchmarks.recordings import rows_of

# Two women and two men in each. The first three of each share a first language, in order.
TESTED = ("BWC", "NJS", "TNI", "HQTV")
OTHERS = ("NCC", "EBVS", "ASI", "HJK")


@dataclass(frozen=True)
class Recording:
    path: Path
    speaker: str
    accent: str
    role: str
    text: str

    def sound(self):
        return read_whole(self.path, RATE, LONGEST_SECONDS)

    def samples(self):
        return self.sound().samples()


class Corpus:
    def __init__(self, folder, work, tested):
        self.tested = tested
        rows = sorted(rows_of(folder), key=lambda row: row["prompt"])
        self._all = [Recording(row["path"], row["speaker"], row["l1"], row["role"], row["text"]) for row in rows]
        tests = {each.text for each in self._all if each.role == "eval"}
        if any(each.text in tests for each in self._all if each.role != "eval"):
            raise SystemExit("An eval sentence has another role too, so it would be trained on.")
        self._work = work
        work.mkdir(parents=True, exist_ok=True)

    def of(self, speakers, *roles):
        """A speaker at a time, each with the same sentences in the same order."""
        speakers = [speakers] if isinstance(speakers, str) else speakers
        return [each for speaker in speakers for each in self._all if each.speaker == speaker and each.role in roles]

    def kept(self, name, make):
        """What `make` returns, from the work folder if an earlier run left it there."""
        file = self._work / f"{name}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(make()))
        return pickle.loads(file.read_bytes())
