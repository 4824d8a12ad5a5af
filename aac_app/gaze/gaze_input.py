"""Everything that the window needs from gaze, behind one object."""

from collections.abc import Callable, Iterable
from pathlib import Path

from aac_app.gaze.dwell import DwellSelector
from aac_app.gaze.samples import Point, Rect
from aac_app.gaze.settings import GazeSettings
from aac_app.gaze.sources import SourceState, SourceStatus
from aac_app.gaze.sources.pointer import PointerWatch
from aac_app.gaze.targets import Selection, Target


class GazeInput:
    """Nothing here blocks. `screen` is the monitor that the window is on; `folder` is the profile's."""

    def __init__(
        self, settings: GazeSettings, pointer: Callable[[], Point], screen: Rect, folder: Path | None = None
    ) -> None:
        self.screen = screen
        self.status = SourceStatus("pointer", SourceState.SEARCHING)
        self._pointer = PointerWatch(pointer, settings)
        self._selector = DwellSelector(settings)

    @property
    def progress(self) -> dict[str, float]:
        """From 0 to 1, by id, for each key with a running dwell."""
        return self._selector.progress

    @property
    def held(self) -> frozenset[str]:
        """The ids under a running dwell. A refresh must leave what they stand for as it is."""
        return self._selector.held

    def configure(self, settings: GazeSettings) -> None:
        self._pointer.settings = settings
        self._selector.configure(settings)

    def set_targets(self, targets: Iterable[Target], *, new_page: bool = False) -> None:
        self._selector.set_targets(targets, new_page=new_page)

    def interrupt(self) -> None:
        """Call after a click or a touch, so that the pointer left on the key does not select it again."""
        self._selector.interrupt()

    def poll(self, now: float) -> list[Selection]:
        samples = self._pointer.read(now)
        if samples and self._pointer.has_moved:
            self.status = SourceStatus("pointer", SourceState.TRACKING if samples[-1].point else SourceState.EYES_LOST)
        return [selection for sample in samples if (selection := self._selector.feed(sample))]

    def close(self) -> None:
        """Release the tracker."""
