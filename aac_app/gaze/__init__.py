"""From gaze to selections: source -> fixations -> dwell -> selection.

The window needs only `GazeInput`; `DwellSelector` alone serves callers that bring their own samples.

    gaze = GazeInput(settings, pointer=system_pointer, screen=Rect(0, 0, 1920, 1080))
    gaze.set_targets([Target("key:a", Rect(0, 540, 175, 180), label="a"), ...])
    for selection in gaze.poll(time.monotonic()):  # about 60 times a second
        ...
    gaze.progress, gaze.held, gaze.status          # what to draw
    gaze.fixations.take_ended()                    # each look's place, start and length

The pointer, the screen and the targets share one coordinate space of the caller's choosing. Times are seconds.
"""

from aac_app.gaze.dwell import DwellSelector
from aac_app.gaze.feed import source_names
from aac_app.gaze.fixations import Fixation
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.samples import Point, Rect, Sample
from aac_app.gaze.settings import GazeSettings
from aac_app.gaze.sources import SourceState, SourceStatus
from aac_app.gaze.targets import KeyKind, Selection, Target

__all__ = [
    "DwellSelector",
    "Fixation",
    "GazeInput",
    "GazeSettings",
    "KeyKind",
    "Point",
    "Rect",
    "Sample",
    "Selection",
    "SourceState",
    "SourceStatus",
    "Target",
    "source_names",
]
