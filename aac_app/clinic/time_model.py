"""What each thing that a typist does costs in time."""

from dataclasses import dataclass

from msgspec import Struct

LOOK_COVERS = 5
"""A look takes in this many suggestions; more take longer in proportion."""


@dataclass
class Effort:
    selections: int = 0
    word_scans: float = 0
    sentence_reads: float = 0


class TimeModel(Struct, frozen=True):
    dwell_ms: int = 600
    move_ms: int = 250
    scan_ms: int = 700
    read_ms: int = 2000
    fitted: bool = False
    """Whether any of it comes from the client's live sessions."""

    def seconds(self, effort: Effort) -> float:
        selecting = effort.selections * (self.dwell_ms + self.move_ms)
        return (selecting + effort.word_scans * self.scan_ms + effort.sentence_reads * self.read_ms) / 1000

    def __str__(self) -> str:
        usual = TimeModel()
        scan, read = (
            " by default" if self.fitted and is_usual else ""
            for is_usual in (self.scan_ms == usual.scan_ms, self.read_ms == usual.read_ms)
        )
        source = f" ({'the rest ' if scan or read else ''}fitted from live sessions)" if self.fitted else ""
        return (
            f"{self.dwell_ms} ms dwell, {self.move_ms} ms to move, {self.scan_ms} ms to scan words{scan}, "
            f"{self.read_ms} ms to read sentences{read}{source}"
        )
