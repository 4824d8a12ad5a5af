"""The ways of selecting, side by side: dwell, a switch, a long blink and scanning."""

from collections.abc import Iterable
from dataclasses import replace

from aac_app.gaze.blink import LongBlink
from aac_app.gaze.dwell import BLINK_S, DwellSelector
from aac_app.gaze.samples import Presumed, Sample
from aac_app.gaze.scanning import Scanner
from aac_app.gaze.targets import Selection
from aac_app.settings.schema import GazeSettings
from keyboards.geometry import Point
from keyboards.targets import Target

_BOUNCE_S = 0.25  # a tremor or a worn switch presses twice
_GAZE_FAILED_S = 3.0


def _for_keys(settings: GazeSettings) -> GazeSettings:
    """Someone who glances over the letters selects by dwell."""
    return replace(settings, method="dwell") if settings.method == "glance" else settings


class Selector:
    def __init__(self, settings: GazeSettings) -> None:
        settings = _for_keys(settings)
        self.dwell = DwellSelector(settings)
        self.blink = LongBlink()
        self._scanner = Scanner()
        self._settings = settings
        self._pressed_at = self._steady_at = float("-inf")

    @property
    def highlighted(self) -> frozenset[str]:
        if self._scanner.running or self._settings.method == "scan":
            return frozenset(key.id for key in self._scanner.lit)
        focus = self.dwell.focus
        return frozenset([focus.id] if focus and self._settings.method != "dwell" else [])

    @property
    def held(self) -> frozenset[str]:
        aimed = {key.id for key in self._scanner.chosen_row} if self._scanner.running else self.highlighted
        return self.dwell.held | (aimed - self.dwell.locked)

    def configure(self, settings: GazeSettings) -> None:
        settings = _for_keys(settings)
        if settings.method != self._settings.method:
            self._scanner.stop()
        self._settings = settings
        self.dwell.configure(settings)

    def set_targets(self, targets: Iterable[Target], *, new_page: bool) -> None:
        focus = self.dwell.focus
        self.dwell.set_targets(targets, new_page=new_page)
        self._scanner.set_targets(self.dwell.targets)
        if new_page or (focus and not (self.dwell.focus and focus.looks_like(self.dwell.focus))):
            self.blink.reset()

    def interrupt(self, at: Point | None = None) -> None:
        self.dwell.interrupt(at)
        self.blink.reset()

    def advance(self, now: float) -> None:
        self._scanner.advance(now, self._settings.scan_step_ms / 1000)

    def feed(self, sample: Sample) -> Selection | None:
        method = self._settings.method
        selection = self.dwell.feed(sample)
        if sample.point and self.dwell.fixations.steady:
            self._steady_at = sample.t
        if method == "blink" and not isinstance(sample, Presumed):
            smooth = Sample(sample.t, sample.point and self.dwell.point)
            blinked = self.blink.feed(smooth, self.dwell.focus, self._settings.long_blink_ms / 1000)
            selection = selection or (blinked and self._chosen(blinked))
        if method != "scan" and (selection or (method == "switch" and sample.point and self.dwell.focus)):
            self._scanner.stop()  # gaze works again
        return selection

    def press(self, now: float) -> Selection | None:
        if now - self._pressed_at < _BOUNCE_S:
            return None
        self._pressed_at = now
        unseen = now - self._steady_at
        if self._settings.method == "scan" or self._scanner.running or unseen > _GAZE_FAILED_S:
            key = self._scanner.press(now)
            return self._chosen(Selection(key, now, None)) if key else None
        key = self.dwell.focus
        return self._chosen(Selection(key, now, self.dwell.point)) if key and unseen <= BLINK_S else None

    def _chosen(self, selection: Selection) -> Selection:
        self.dwell.interrupt()
        return selection
