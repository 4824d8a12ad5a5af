"""The time model for one client: from their settings, or fitted to how they typed in a session."""

from collections.abc import Sequence

from msgspec import structs

from aac_app.clinic import BY_LOOKING, ClinicError, Condition
from aac_app.clinic.access import Access
from aac_app.clinic.live.measures import Counts
from aac_app.clinic.live.records import Records
from aac_app.clinic.time_model import SLIP_PERCENT, WAIT_MS, TimeModel
from aac_app.gaze.pace import PACE, DwellTimes, Pace
from aac_app.profile.store import Profile

FEWEST_LOOKS = 5
"""To fit the time of a look."""
PRESS_MS, AIM_MS = 400, 320
SCAN_STEPS = 11
"""To the middle of the letters' rows and then to the middle of that row, with the longer first step of each."""


def client_times(profile: Profile, *, fit: bool, practised: bool = False) -> TimeModel:
    if fit:
        return fitted_times(_usual_trials(profile))
    gaze = profile.settings().gaze
    if gaze.method in BY_LOOKING:
        learned = DwellTimes(gaze, Pace.read(profile.state(PACE)))
        return TimeModel.of(DwellTimes.practised(gaze) if practised else learned)
    assumed_ms = {"switch": PRESS_MS, "blink": AIM_MS + gaze.long_blink_ms, "scan": SCAN_STEPS * gaze.scan_step_ms}
    return TimeModel(assumed_ms[gaze.method], slip_percent=SLIP_PERCENT, wait_ms=WAIT_MS)


def fitted_times(trials: Sequence[Counts]) -> TimeModel:
    """Moving is all the time that is neither dwell nor reading, waits included. A rare look keeps its usual time."""
    if not (selections := sum(trial.selections for trial in trials)):
        raise ClinicError("This client’s times are not known yet. Run a typing session first.")
    dwelling = sum(trial.dwell_seconds for trial in trials)
    scanning = sum(trial.word_seconds for trial in trials)
    reading = sum(trial.sentence_seconds for trial in trials)
    moving = max(0, sum(trial.seconds for trial in trials) - dwelling - scanning - reading)
    seconds = {"dwell_ms": dwelling / selections, "move_ms": moving / selections}
    if (scans := sum(trial.word_looks for trial in trials)) >= FEWEST_LOOKS:
        seconds["scan_ms"] = scanning / scans
    if (reads := sum(trial.sentence_looks for trial in trials)) >= FEWEST_LOOKS:
        seconds["read_ms"] = reading / reads
    milliseconds = {name: round(1000 * value) for name, value in seconds.items()}
    return structs.replace(TimeModel(fitted=True, slip_percent=SLIP_PERCENT), **milliseconds)


def _usual_trials(profile: Profile) -> list[Counts]:
    """The latest session's trials that were typed key by key, with the client's own settings.

    Older ones would hide a decline, and time spent glancing would be taken for moving between keys.
    """
    for session in reversed(Records(profile).sessions()):
        trials = [
            trial.counts
            for trial in session.scored
            if trial.step.access in (None, Access())
            and trial.step.condition is not Condition.GLANCE
            and not trial.counts.dictated
        ]
        if trials:
            return trials
    return []
