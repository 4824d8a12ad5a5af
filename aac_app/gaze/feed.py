"""One stream of gaze: the chosen tracker while it works, and the pointer whenever it does not."""

import logging

from aac_app.gaze.samples import Sample
from aac_app.gaze.sources import GazeSource, SourceContext, SourceError, SourceState, SourceStatus
from aac_app.gaze.sources.pointer import PointerSource
from aac_app.settings.schema import GAZE_SOURCES, source_names
from aac_app.workers.policy import Restarts
from assets.translation import later

POINTER = "pointer"
_LOST_S = 0.7  # a blink is not worth announcing
_SILENT_S = 1.0  # then the pointer takes over
_STALLED_S, _SEARCH_S = 5.0, 30.0  # then the source is opened afresh

log = logging.getLogger(__name__)


def open_source(context: SourceContext) -> GazeSource:
    from importlib.metadata import entry_points  # slow to import, and the pointer does without it

    name = context.settings.source
    for plugin in entry_points(group=GAZE_SOURCES, name=name):
        source: GazeSource = plugin.load()(context)
        return source
    sources = ", ".join(source_names())
    problem = later("There is no gaze source called {name}; choose {sources}.", name=repr(name), sources=sources)
    raise SourceError(problem, retry=False)


class GazeFeed:
    def __init__(self, context: SourceContext) -> None:
        self.name = context.settings.source
        self.tracker: GazeSource | None = None
        self.status = SourceStatus(self.name, SourceState.SEARCHING)
        self._context = context
        self._pointer = PointerSource(context)
        self._streaming = False
        self._problem = ""
        self._retry_at = float("inf" if self.name == POINTER else "-inf")
        self._restarts = Restarts(at_once=0, first_wait_s=0.5, longest_wait_s=8)  # the user is waiting for their eyes
        self._give_up_at = 0.0
        self._heard_at = self._seen_at = float("-inf")

    @property
    def in_use(self) -> str:
        """The name of the source that the samples come from just now."""
        return self.name if self._streaming else POINTER

    @property
    def drifts(self) -> bool:
        return self.tracker.drifts if self.tracker and self._streaming else self._pointer.drifts

    @property
    def pointer(self) -> PointerSource | None:
        """None while the tracker is in use."""
        return None if self._streaming else self._pointer

    def read(self, now: float) -> list[Sample]:
        samples = self._read_tracker(now)
        streaming = self.tracker is not None and now - self._heard_at <= _SILENT_S
        if self._streaming and not streaming:
            self._pointer = PointerSource(self._context)  # it has to move before it selects
            self._problem = self._problem or later("The {name} tracker has stopped sending.", name=self.name)
        self._streaming = streaming
        if not streaming:
            samples = self._pointer.read(now)
        if any(sample.point for sample in samples):
            self._seen_at = now
        self.status = self._status(now)
        return samples

    def close(self) -> None:
        tracker, self.tracker = self.tracker, None
        if tracker:
            try:
                tracker.close()
            except Exception:
                log.exception("The gaze source %s did not close", self.name)

    def _read_tracker(self, now: float) -> list[Sample]:
        try:
            if self.tracker is None:
                if now < self._retry_at:
                    return []
                self.tracker, self._give_up_at = open_source(self._context), now + _SEARCH_S
            if samples := self.tracker.read(now):
                self._heard_at, self._give_up_at = now, now + _STALLED_S
                self._problem = ""
                self._restarts.recovered()
            elif now > self._give_up_at and not getattr(self.tracker, "waits", False):
                raise SourceError(later("The {name} tracker sends nothing.", name=self.name))
        except SourceError as error:
            self._fail(now, error)
        except Exception as error:  # a broken plug-in must not take the keyboard with it
            problem = later("The gaze source {name} failed ({kind}).", name=self.name, kind=type(error).__name__)
            self._fail(now, SourceError(problem))
        else:
            return samples
        return []

    def _fail(self, now: float, error: SourceError) -> None:
        if str(error) != self._problem:
            log.warning("%s", error)
        self.close()
        self._problem, self._heard_at = str(error), float("-inf")
        self._retry_at = now + self._restarts.failed() if error.retry else float("inf")

    def _status(self, now: float) -> SourceStatus:
        if self.name != self.in_use:
            state = SourceState.DISCONNECTED if self._problem else SourceState.SEARCHING
            why = self._problem or later("Looking for the {name} tracker.", name=self.name)
            return SourceStatus(self.name, state, f"{why} " + later("Sayso is following the pointer."))
        if self.name == POINTER and not self._pointer.has_moved:
            return SourceStatus(self.name, SourceState.SEARCHING)
        return SourceStatus(
            self.name, SourceState.TRACKING if now - self._seen_at <= _LOST_S else SourceState.EYES_LOST
        )
