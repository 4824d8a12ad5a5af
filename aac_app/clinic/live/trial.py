"""One message being typed at the real keyboard."""

from functools import cache
from importlib import metadata

from msgspec import structs

from aac_app.clinic.access import Circumstances
from aac_app.clinic.live.measures import Counts
from aac_app.clinic.live.observer import Observer
from aac_app.composer.composer import Composer
from aac_app.composer.pages.fix import FixPage, SpellPage
from aac_app.composer.pages.glance_base import LooksPage
from aac_app.composer.pages.glance_word import GlancedWordPage
from aac_app.gaze.pace import DwellTimes, Timing
from keyboards.geometry import Point
from keyboards.targets import Target


class RunningTrial:
    def __init__(self, composer: Composer, now: float, phrase: str | None = None) -> None:
        self._composer, self._observer, self._was_glancing = composer, Observer(now, phrase), False
        self.ran_with = circumstances(composer)
        self._active_at = 0.0
        self._dictated = False
        """Sentences were offered for what the client said. Choosing Talk alone does not show that it worked."""

    @property
    def counts(self) -> Counts:
        """So far."""
        return self._observer.counts

    @property
    def idle_seconds(self) -> float:
        """Since the last selection or glance. Rest is left out."""
        return self.counts.seconds - self._active_at

    @property
    def assisted(self) -> bool:
        return self._observer.assisted

    def gazed(self, now: float, point: Point | None) -> None:
        self._note_glances()
        self._observer.gazed(now, point, self._composer.screen)

    def selecting(self, target: Target) -> None:
        composer = self._composer
        self._note_glances()
        repairing = isinstance(composer.page, FixPage | SpellPage | GlancedWordPage)
        self._observer.selecting(target, composer.screen, composer.draft, repairing=repairing)
        self._active_at = self.counts.seconds
        self._dictated |= composer.suggestions.are_dictated
        if not (self.ran_with.changed or composer.screen.resting) and self._has_changed():
            self.ran_with = structs.replace(self.ran_with, changed=True)

    def selected(self) -> None:
        self._observer.selected(self._composer.draft.text)

    def finish(self, text: str, *, finished: bool = True) -> Counts:
        counts = self._observer.finish(text)
        return structs.replace(
            counts, finished=finished, dictated=self._dictated, tracked=self.ran_with.method != "scan"
        )

    def _has_changed(self) -> bool:
        now, offering = circumstances(self._composer), self._composer.offering
        is_other_model = now.model != self.ran_with.model and (offering.words or offering.sentences)
        return now.selecting != self.ran_with.selecting or is_other_model

    def _note_glances(self) -> None:
        """Glances write with no selection, and looks that were only passing by are taken back with none."""
        is_glancing = isinstance(self._composer.page, LooksPage)
        if is_glancing or self._was_glancing:
            self._observer.glanced(self._composer.draft.text)
            self._active_at = self.counts.seconds
        self._was_glancing = is_glancing


def circumstances(composer: Composer) -> Circumstances:
    settings, gaze, eyes = composer.settings, composer.settings.gaze, composer.services.gaze
    dwell_ms = round(1000 * (eyes.times if eyes else DwellTimes(gaze)).usual_seconds(Timing.LETTER))
    others = {"blink": gaze.long_blink_ms, "scan": gaze.scan_step_ms, "switch": 0}
    return Circumstances(
        method=gaze.method,
        time_ms=others.get(gaze.method, dwell_ms),
        adapts=gaze.adapts and gaze.method not in others,
        keys="large" if settings.display.large_keys else f"standard {settings.layout_name.upper()}",
        tracker=eyes.source_in_use if eyes else gaze.source,
        model=settings.prediction.model if composer.services.predictions.status.state == "ready" else "not running",
        version=_version(),
        dictation=settings.dictation.on and (not composer.exercise or composer.exercise.dictation),
    )


@cache
def _version() -> str:
    return metadata.version("sayso-aac")
