"""Row-column scanning with one switch."""

from aac_app.gaze.targets import TargetMap
from keyboards.targets import Target

_FIRST_STEP = 1.5  # the first row or key comes without warning, so it stays longer
_ROW_ROUNDS, _KEY_ROUNDS = 3, 2


class Scanner:
    """A press starts it, the next picks the lit row, and the next the lit key.

    Left alone, it goes back from a row to all the rows, and then stops.
    """

    def __init__(self) -> None:
        self._rows: list[list[Target]] = []
        self._row: int | None = None
        self._steps = 0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None and bool(self._rows)

    @property
    def lit(self) -> list[Target]:
        if not self.running:
            return []
        choices = self._choices()
        return choices[self._steps % len(choices)]

    @property
    def chosen_row(self) -> list[Target]:
        return [] if self._row is None else self._rows[self._row]

    def set_targets(self, targets: TargetMap) -> None:
        rows: list[list[Target]] = []
        for key in sorted(targets.keys, key=lambda key: key.rect.y):
            if not rows or key.rect.y - rows[-1][0].rect.y > targets.key_size / 2:
                rows.append([])
            rows[-1].append(key)
        rows = [sorted(row, key=lambda key: key.rect.x) for row in rows]
        before, self._rows = self._rows, rows
        if self._row is not None and _ids(before[self._row : self._row + 1]) != _ids(rows[self._row : self._row + 1]):
            self._row, self._steps = None, 0

    def stop(self) -> None:
        self._restart(None, None)

    def advance(self, now: float, step_s: float) -> None:
        if self._since is None or now - self._since < step_s * (1 if self._steps else _FIRST_STEP):
            return
        self._steps, self._since = self._steps + 1, now
        if self._row is None and self._steps >= _ROW_ROUNDS * len(self._rows):
            self.stop()
        elif self._row is not None and self._steps >= _KEY_ROUNDS * len(self.chosen_row):
            self._restart(None, now)

    def press(self, now: float) -> Target | None:
        lit = self.lit
        self._restart(self._steps % len(self._rows) if len(lit) > 1 else None, now)
        return lit[0] if len(lit) == 1 else None

    def _choices(self) -> list[list[Target]]:
        return self._rows if self._row is None else [[key] for key in self.chosen_row]

    def _restart(self, row: int | None, now: float | None) -> None:
        self._row, self._steps, self._since = row, 0, now


def _ids(rows: list[list[Target]]) -> list[str]:
    return [key.id for row in rows for key in row]
