"""The questions before something is erased from the diary."""

from collections.abc import Callable, Sequence
from functools import partial

from aac_app.caregiver import Confirmation, for_good
from aac_app.clinic.diary.scores import Scores
from aac_app.clinic.wording import day_in_words
from aac_app.profile.diary import DiaryTake
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted


def of_takes(profile: Profile, takes: Sequence[DiaryTake]) -> Confirmation:
    erase = partial(profile.diary.remove, [take.uid for take in takes])
    return _asking(profile, f"{counted(len(takes), 'recording')} and the figures", erase)


def of_scores(profile: Profile, scores: Scores) -> Confirmation:
    erase = partial(profile.diary.set_scores, scores.day.isoformat(), "")
    return _asking(profile, f"the scores of {day_in_words(scores.day)}", erase)


def of_everything(profile: Profile) -> Confirmation:
    return _asking(profile, "the whole diary, with its recordings and scores", profile.diary.erase_all)


def _asking(profile: Profile, what: str, erase: Callable[[], object]) -> Confirmation:
    return Confirmation(f"Erase {what}? {for_good(profile)}", "Erase", erase, f"Erased {what}.")
