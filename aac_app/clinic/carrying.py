"""The file that takes a client's settings and results between the clinic and their home computer, in either direction.

Bringing it in erases nothing. Its settings are offered to the client at the keyboard, who can refuse or undo them.
"""

import time
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json, structs, to_builtins

from aac_app.caregiver import Confirmation
from aac_app.clinic import ClinicError
from aac_app.clinic.access import COMFORTS, EFFORTS
from aac_app.clinic.clients import Clients, clean_name, require_name
from aac_app.clinic.diary.carried import CarriedDiary
from aac_app.clinic.live.days import Day, add_days, days_lacking, read_days
from aac_app.clinic.live.records import Records, add_session
from aac_app.clinic.live.results import Session, State
from aac_app.clinic.report.figures import describe_visit
from aac_app.clinic.saving import save_file
from aac_app.clinic.wording import listed
from aac_app.profile.agreements import FIGURES, Agreements, Values, differing, in_words
from aac_app.profile.formats.reading import MEGABYTE, read_text, reading
from aac_app.profile.owner import Identity, identity, set_identity
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted
from aac_app.settings.schema import Settings
from assets.translation import later

SUFFIX, FORMAT = ".sayso-clinic", 1
FIRST_YEAR = 1970
LARGEST = 50 * MEGABYTE
PERSONAL = {
    "gaze": (
        *("method", "dwell_ms", "adaptive_dwell", "long_blink_ms", "scan_step_ms"),
        *("suggestion_factor", "command_factor", "destructive_factor"),
    ),
    "display": ("large_keys", "layout"),
    "prediction": ("words", "sentences"),
    "dictation": ("on",),
}
"""The settings that follow the person. The tracker, the voice and the speakers belong to each computer."""


class _Heading(Struct):
    sayso_clinic: int
    """The format's version."""


class Parcel(_Heading):
    name: str
    uid: str
    settings: Values
    sessions: list[Session]
    days: list[Day]
    asks_for_figures: bool
    diary: CarriedDiary = CarriedDiary()


def save(profile: Profile, file: Path) -> str:
    """It holds copied phrases, but no message of the client's own and none of the therapist's notes."""
    name, uid, agreements = require_name(profile), identity(profile).uid, Agreements(profile)
    sessions = [_without_conversation(each) for each in Records(profile).sessions() if each.trials]
    days, settings = read_days(profile), _chosen_settings(profile)
    parcel = Parcel(FORMAT, name, uid, settings, sessions, days, agreements.keeps_figures, CarriedDiary.of(profile))
    saved = save_file(file, json.encode(parcel))
    return f"{saved} On the other computer, open the Clinic window and choose Bring in a file."


def bringing_in(profile: Profile, file: Path, clients: Clients) -> Confirmation:
    parcel, here = _read(file), identity(profile)
    warning = _check_owner(parcel, here, clients)
    news, settings = _News.of(profile, parcel), profile.settings()
    added = news.in_words()
    lines = [f"This file is {parcel.name}’s.{warning}", f"It adds {added}. Nothing here is erased."]
    if news.settings:
        lines.append(f"The keyboard will ask whether they want these settings: {in_words(news.settings, settings)}.")
    if news.asks_for_figures:
        lines.append("The keyboard will ask whether to keep weekly figures here too.")

    def bring_in() -> None:
        news, agreements = _News.of(profile, parcel), Agreements(profile)
        if not here.name:
            set_identity(profile, Identity(parcel.name, parcel.uid))
        with profile.transaction() as database:
            for session in news.sessions:
                add_session(database, session)
            add_days(database, news.days)
            news.diary.add_to(database)
        agreements.propose(news.settings, later("These settings come from your clinic or your other computer."))
        if news.asks_for_figures:
            agreements.ask_for_figures()

    return Confirmation("\n\n".join(lines), "Bring in", bring_in, f"Added {added}.")


class _News(NamedTuple):
    sessions: list[Session]
    days: list[Day]
    diary: CarriedDiary
    settings: Values
    asks_for_figures: bool

    @classmethod
    def of(cls, profile: Profile, parcel: Parcel) -> "_News":
        return cls(
            Records(profile).lacking(parcel.sessions),
            days_lacking(profile, parcel.days),
            parcel.diary.lacking_in(profile),
            differing(parcel.settings, profile.settings()),
            parcel.asks_for_figures and Agreements(profile).request(FIGURES).answer not in ("yes", "no"),
        )

    def in_words(self) -> str:
        parts = []
        if self.sessions:
            parts.append(counted(len(self.sessions), "session"))
        if self.days:
            parts.append(f"{counted(len(self.days), 'day')} of everyday figures")
        if self.diary.takes:
            parts.append(f"new figures for {counted(self.diary.checks, 'speech check')}")
        if self.diary.scores:
            parts.append(f"{counted(len(self.diary.scores), 'day')} of ALSFRS-R scores")
        return listed(parts) if parts else "no new results"


def _check_owner(parcel: Parcel, here: Identity, clients: Clients) -> str:
    """Returns a warning, if only the therapist can tell that it is the same person."""
    theirs = Identity(parcel.name, parcel.uid)
    if here.uid == theirs.uid:
        return ""
    for other in (client.identity for client in clients.all()):
        if other != here and other.may_be(theirs):
            raise ClinicError(f"This file is {other.name}’s. Open that client first.")
    if not here.name:
        return " This profile has no name yet, and will take that one. Go on only if it is theirs."
    if not here.may_be(theirs):
        raise ClinicError(f"This file is {parcel.name}’s, not {here.name}’s. Open that client, or add them first.")
    return " The name matches, but was typed on each computer. Go on only if it is the same person."


def _chosen_settings(profile: Profile) -> Values:
    """A default that nobody chose must not displace what was chosen at home."""
    now, defaults = to_builtins(profile.settings()), to_builtins(Settings())
    offers = [each.changes for each in Agreements(profile).applied]
    return {
        section: {
            name: now[section][name]
            for name in names
            if now[section][name] != defaults[section][name] or any(name in offer.get(section, ()) for offer in offers)
        }
        for section, names in PERSONAL.items()
    }


def _without_conversation(session: Session) -> Session:
    if session.state in (State.WAITING, State.RUNNING):
        raise ClinicError("A session is open. Let it finish, or stop it, first.")
    trials = [trial if trial.step.phrase else structs.replace(trial, text="") for trial in session.trials]
    return structs.replace(session, trials=trials)


def _read(file: Path) -> Parcel:
    with reading(file, "a file that Sayso’s Clinic window saved", LARGEST):
        text = read_text(file)
        if json.decode(text, type=_Heading).sayso_clinic > FORMAT:
            raise ProfileError("It was made by a newer version of Sayso. Update Sayso to open it.")
        parcel = json.decode(text, type=Parcel)
        parcel.name = clean_name(parcel.name)
        parcel.settings = {
            section: {name: value for name, value in parcel.settings.get(section, {}).items() if name in names}
            for section, names in PERSONAL.items()
        }
        Settings().changed(**parcel.settings)
        parcel.diary.validate()
        years = range(FIRST_YEAR, time.localtime().tm_year + 2)
        if not (parcel.uid and all(map(_is_sound, parcel.sessions)) and all(d.day.year in years for d in parcel.days)):
            raise ValueError
    return parcel


def _is_sound(session: Session) -> bool:
    """Once in the profile, a session that cannot be read or reported would block all the others."""
    steps = dict(enumerate(session.plan.steps))
    ratings = session.ratings.values()
    return bool(
        session.state not in (State.WAITING, State.RUNNING)
        and 0 < session.started_at < 2 * time.time()
        and all(steps.get(trial.number) == trial.step for trial in session.trials)
        and session.ratings.keys() <= steps.keys()
        and all(each.effort in (None, *range(len(EFFORTS))) for each in ratings)
        and all(each.comfort in (None, *range(len(COMFORTS))) for each in ratings)
        and describe_visit(session)
    )
