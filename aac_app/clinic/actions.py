"""What the Clinic window and `sayso clinic` both do, each with the line that tells the clinician."""

from collections.abc import Sequence

from aac_app.caregiver import Confirmation, for_good
from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.live import Task
from aac_app.clinic.live.records import Records, Session
from aac_app.clinic.phrases import Phrase
from aac_app.profile.store import Profile


def start(
    profile: Profile, task: Task, conditions: Sequence[Condition], phrases: Sequence[Phrase], trials: int, practice: int
) -> str:
    plan = Records(profile).request(task, conditions, phrases, trials, practice)
    return f"{plan.describe()} The keyboard asks the client to agree: at once if it is open, or when you open it."


def stop(profile: Profile) -> str:
    Records(profile).stop()
    return "The session is stopped. Its finished trials are kept."


def erasure(profile: Profile, sessions: Sequence[int]) -> Confirmation:
    def erase() -> None:
        for session in sessions:
            Records(profile).delete(session)

    what = f"session{'s' * (len(sessions) > 1)} {', '.join(map(str, sorted(sessions)))}"
    return Confirmation(f"Erase {what}? {for_good(profile)}", "Erase", erase, f"Erased {what}.")


def to_report(sessions: Sequence[Session], chosen: Sequence[int]) -> list[Session]:
    """All of them, if none is chosen."""
    if unknown := set(chosen) - {session.id for session in sessions}:
        raise ClinicError(f"There is no session {min(unknown)}.")
    return [session for session in sessions if not chosen or session.id in chosen]
