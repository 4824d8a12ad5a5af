"""Everything that the window needs from gaze, behind one object."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from aac_app.gaze.clicks import Clicks
from aac_app.gaze.correction import Corrections, Fit
from aac_app.gaze.feed import POINTER, GazeFeed
from aac_app.gaze.fixations import Fixations, Glances
from aac_app.gaze.pace import DwellTimes
from aac_app.gaze.samples import Sample
from aac_app.gaze.selecting import Selector
from aac_app.gaze.sources import Calibratable, HeadPosition, SourceContext, SourceStatus
from aac_app.gaze.targets import Selection
from aac_app.settings.schema import GazeSettings
from assets.translation import later
from keyboards.geometry import Point, Rect
from keyboards.targets import Target

if TYPE_CHECKING:  # the first screen needs neither
    from aac_app.gaze.procedures import Outcome, Procedure
    from aac_app.gaze.sources.recordings import GazeRecorder

_TABLET_WIDTH_MM = 266  # assumed where the system does not know the screen's size
_SILENCE_S = 0.25
_SIGHT_CHECK_S = 0.1
_KEY_MARGIN = 2  # keeps a point on a key's edge off the window next to it


class GazeInput:
    """Nothing here blocks. `screen` is the monitor that the window is on; `folder` is the profile's.

    `visible` says whether the user can see the window at a point. It is asked only while a key is being selected.
    """

    def __init__(
        self,
        settings: GazeSettings,
        pointer: Callable[[], Point],
        screen: Rect,
        folder: Path | None = None,
        visible: Callable[[Point], bool] = lambda _: True,
    ) -> None:
        self.private = False
        """While true, no gaze is recorded."""
        self.procedure: Procedure | None = None
        """The check or calibration that is running. Keep targets, such as Call, well away from its dots."""
        self.outcome: Outcome | None = None
        """How the last one ended."""
        self._context = SourceContext(settings, pointer, screen, folder / "gaze" if folder else None)
        self._feed = GazeFeed(self._context)
        self._corrections = Corrections(self._context.folder)
        self._selector = Selector(settings)
        self._glances = Glances()
        self._clicks = Clicks(self._selector)
        self._visible, self._sight_checked_at = visible, float("-inf")
        self._recorder: GazeRecorder | None = None
        self._latest = Sample(0, None)
        self._width_mm = 0.0
        self._set_recording(settings.record)

    @property
    def screen(self) -> Rect:
        return self._context.screen

    def set_monitor(self, screen: Rect, width_mm: float, pixel_ratio: float) -> None:
        """Call when the window moves to another monitor, or the scaling changes. A width of 0 is unknown."""
        self._context.screen, self._context.pixel_ratio, self._width_mm = screen, pixel_ratio, width_mm

    @property
    def status(self) -> SourceStatus:
        status = self._feed.status
        if self._recorder and self._recorder.problem:
            return replace(status, message=f"{status.message} {self._recorder.problem}".strip())
        return status

    @property
    def source_in_use(self) -> str:
        """The pointer stands in for a tracker that is not sending."""
        return self._feed.in_use

    @property
    def point(self) -> Point | None:
        """The smoothed, corrected gaze, as last seen."""
        return self._selector.dwell.point

    @property
    def fixations(self) -> Fixations:
        """Where the corrected gaze rests, on a key or not, in the targets' coordinates."""
        return self._glances if self._context.settings.method == "glance" else self._selector.dwell.fixations

    @property
    def times(self) -> DwellTimes:
        return self._selector.dwell.times

    @property
    def progress(self) -> dict[str, float]:
        """From 0 to 1, by id, for each key with a running dwell."""
        return self._selector.dwell.progress

    @property
    def highlighted(self) -> frozenset[str]:
        """The ids that a press of the switch or a long blink would choose."""
        return self._selector.highlighted

    @property
    def held(self) -> frozenset[str]:
        """The ids that the user is about to select. A refresh must leave what they stand for as it is."""
        return self._selector.held

    @property
    def blink_ready(self) -> bool:
        """True from the moment that a blink is long enough. Sound it, as the eyes are shut."""
        return self._selector.blink.ready

    @property
    def can_calibrate(self) -> bool:
        return self._calibratable() is not None

    @property
    def head(self) -> HeadPosition | None:
        tracker = self._calibratable()
        return tracker.head if tracker else None

    def seen_at(self, now: float) -> Point | None:
        """The corrected gaze, unsmoothed; None while the eyes are lost or the source is silent."""
        return self._latest.point if now - self._latest.t <= _SILENCE_S else None

    def configure(self, settings: GazeSettings) -> None:
        before, self._context.settings = self._context.settings, settings
        self._selector.configure(settings)
        if not settings.drift_correction:
            self._corrections.reset_drift()
        if settings.record != before.record:
            self._set_recording(settings.record)
        if not settings.same_source(before):
            self.cancel_procedure()
            self._feed.close()
            self._feed = GazeFeed(self._context)
            self._selector.interrupt()

    def set_targets(self, targets: Iterable[Target], *, new_page: bool = False) -> None:
        """Call whenever anything on the screen changes; see `DwellSelector.set_targets`."""
        self._selector.set_targets(targets, new_page=new_page)
        self._glances.key_size = self._selector.dwell.targets.key_size

    def interrupt(self) -> None:
        """Call after a touch, so that the pointer left on the key does not select it again."""
        # A touch moves the pointer and clicks before any poll has seen it there.
        self._selector.interrupt(self._corrected_pointer() if self._feed.pointer else None)
        if self._feed.pointer:
            self._feed.pointer.note_aimed_click()

    def click(self, target_id: str, now: float) -> list[Selection]:
        """A key was clicked, or pressed through accessibility. Poll first, as the pointer may have only just moved."""
        key = self._selector.dwell.targets.by_id.get(target_id)
        if key is None:
            return []
        source, position = self._feed.pointer, self._context.pointer()
        pointed = key.rect.outside_by(position) <= _KEY_MARGIN
        if not self._in_sight(key, position if pointed else None):
            return []
        live_eyes = source.follows_eyes if source else self._feed.drifts and self.seen_at(now) is not None
        if live_eyes and self._clicks.is_looked_at(key, self._corrected_pointer() if source and pointed else None):
            return self._accept([self._clicks.of_the_look(now)])
        selection = self._clicks.aimed(key, now, by_software=pointed and not (source and source.by_hand))
        if selection:
            self.interrupt()
        return [selection] if selection else []

    def poll(self, now: float) -> list[Selection]:
        """Call about 60 times a second."""
        source = self._feed.in_use
        samples = self._feed.read(now)
        if source != self._feed.in_use:
            self.cancel_procedure(later("The tracker was lost or changed, so nothing was measured."))
            self._selector.interrupt()
        self._selector.advance(now)
        placed = list(map(self._place, samples))
        if placed:
            self._latest = Sample(now, placed[-1].point)
        if self.fixations is self._glances:
            for sample in placed:
                self._glances.feed(sample)
        selections = self._accept(map(self._selector.feed, placed))
        self._clicks.expect(selections)
        self._drop_unseen_look(now)
        if self.procedure:
            self._advance(self.procedure, now, samples)
        return selections

    def press(self, now: float) -> list[Selection]:
        """The switch was pressed. It selects the key under the gaze or, when there is no gaze, scans."""
        if self.procedure:
            self.cancel_procedure()
            return []
        return self._accept([self._selector.press(now)])

    def start_check(self) -> None:
        """Start the nine-point check. If it succeeds, its correction is applied and saved."""
        from aac_app.gaze.accuracy import View
        from aac_app.gaze.procedures import NinePointCheck

        width = self._width_mm or _TABLET_WIDTH_MM
        height = width * self.screen.height / self.screen.width
        self._start(NinePointCheck(View.of(width, height, 10 * self._context.settings.viewing_distance_cm)))

    def start_calibration(self) -> None:
        from aac_app.gaze.procedures import Outcome, TrackerCalibration

        if tracker := self._calibratable():
            self._start(TrackerCalibration(tracker))
        else:
            self.outcome = Outcome(False, later("Calibrate this tracker in its own software."))

    def cancel_procedure(self, why: str = later("Stopped. Nothing was changed.")) -> None:
        if self.procedure:
            self.outcome, self.procedure = self.procedure.cancel(why), None

    def reset_drift(self) -> None:
        self._corrections.reset_drift()

    def reset_correction(self) -> None:
        """Forget the nine-point check's correction for the source in use, and the drift."""
        self._corrections.set_fit(self._feed.in_use, Fit())

    def close(self) -> None:
        self.cancel_procedure()
        self._feed.close()
        self._set_recording(False)

    def _calibratable(self) -> Calibratable | None:
        tracker = self._feed.tracker
        return tracker if self._feed.in_use == self._feed.name and isinstance(tracker, Calibratable) else None

    def _place(self, sample: Sample) -> Sample:
        """Correct a sample, record it, and put it in the targets' coordinates."""
        fraction = sample.point and self._corrections.apply(self._feed.in_use, sample.point)
        if self._recorder and not self.private:
            self._recorder.write(Sample(sample.t, fraction))
        return sample._replace(point=fraction and self.screen.at(fraction))

    def _corrected_pointer(self) -> Point:
        return self.screen.at(self._corrections.apply(POINTER, self.screen.fraction(self._context.pointer())))

    def _accept(self, candidates: Iterable[Selection | None]) -> list[Selection]:
        """Those of keys that the user can see. Drift is learned from them."""
        selections = [each for each in candidates if each and self._in_sight(each.target, each.point)]
        if self._context.settings.drift_correction and self._feed.drifts and not self.procedure:
            for selection in selections:
                self._corrections.drift(self._feed.in_use).note(selection, self.screen)
        return selections

    def _in_sight(self, key: Target, point: Point | None) -> bool:
        return self._visible(key.rect.nearest(point, _KEY_MARGIN) if point else key.rect.centre)

    def _drop_unseen_look(self, now: float) -> None:
        """A look at what covers a key earns nothing, so the key does not fire as it comes back into view."""
        key = self._selector.dwell.focus
        if key and key.id in self.held and self.seen_at(now) and now - self._sight_checked_at >= _SIGHT_CHECK_S:
            self._sight_checked_at = now
            if not self._in_sight(key, self.point):
                self._selector.interrupt()

    def _start(self, procedure: "Procedure") -> None:
        self.cancel_procedure()
        self.procedure, self.outcome = procedure, None

    def _advance(self, procedure: "Procedure", now: float, samples: list[Sample]) -> None:
        procedure.advance(now, samples)
        if outcome := procedure.outcome:
            self.procedure, self.outcome = None, outcome
            if outcome.succeeded:
                self._corrections.set_fit(self._feed.in_use, outcome.accuracy.fit if outcome.accuracy else Fit())

    def _set_recording(self, on: bool) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None
        if on and (folder := self._context.folder):
            from aac_app.gaze.sources.recordings import GazeRecorder

            self._recorder = GazeRecorder(folder / "recordings")
