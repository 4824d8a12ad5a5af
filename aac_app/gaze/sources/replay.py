"""A recorded CSV file, played at its own pace."""

from collections.abc import Generator
from pathlib import Path

from aac_app.gaze.samples import Sample
from aac_app.gaze.sources import STALE_S, SourceContext, SourceError, typed_path
from aac_app.gaze.sources.recordings import read_recording
from aac_app.settings.schema import GazeSettings

_MOST_AT_ONCE = 2000  # samples; a file whose clock stands still must not hold up the window
_LOOP_GAP_S = 0.01


class ReplaySource:
    drifts = False

    def __init__(self, context: SourceContext) -> None:
        if not context.settings.replay_file:
            raise SourceError("Set replay_file to the recording to play.", retry=False)
        self._samples = _play(context.settings)
        self._next: Sample | None = next(self._samples, None)
        self._start: float | None = None

    def read(self, now: float) -> list[Sample]:
        if self._next is None:
            raise SourceError("The recording has ended.", retry=False)
        if self._start is None:
            self._start = now
        due: list[Sample] = []
        while self._next and self._start + self._next.t <= now and len(due) < _MOST_AT_ONCE:
            due.append(Sample(self._start + self._next.t, self._next.point))
            self._next = next(self._samples, None)
        if not due and self._next and self._start + self._next.t - now > STALE_S:
            return [Sample(now, None)]  # a gap in the recording is not a stalled source
        return [sample for sample in due if now - sample.t <= STALE_S]

    def close(self) -> None:
        self._samples.close()


def _play(settings: GazeSettings) -> Generator[Sample, None, None]:
    path, start = Path(typed_path(settings.replay_file)), 0.0
    while True:
        sample = None
        for sample in read_recording(path, (settings.replay_width, settings.replay_height)):
            yield Sample(start + sample.t, sample.point)
        if sample is None or not settings.replay_loop:
            return
        start += sample.t + _LOOP_GAP_S
