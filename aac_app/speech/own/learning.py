"""When dictation has enough that is new to learn from, and how well it understands the user."""

from datetime import datetime

import msgspec

from aac_app.profile.dictation import PersonalModel, Utterance
from aac_app.profile.store import Profile
from assets.translation import tr

ROUNDS, ROUND = 10, 5
"""Enrolment is ten rounds of five sentences."""
DICTATIONS_TO_LEARN = 15
LATEST_TRY, STOPPED = "dictation tried", "dictation stopped"
_NAME_LENGTH = 10


class Try(msgspec.Struct, frozen=True):
    """The latest training, which must not be repeated just because it made nothing better."""

    sounds: frozenset[str] = frozenset()
    newest_model: str = ""
    no_better_than: float | None = None
    """If it made nothing better, the share of words that were understood already."""


class StandStill(msgspec.Struct):
    """An order from the window to the process that learns."""

    seconds: float


class Stop(msgspec.Struct):
    pass


def latest_try(profile: Profile) -> Try:
    try:
        return msgspec.json.decode(profile.state(LATEST_TRY), type=Try)
    except msgspec.DecodeError:
        return Try()


def note_try(profile: Profile, utterances: list[Utterance], no_better_than: float | None) -> None:
    tried = Try(frozenset(each.sound[:_NAME_LENGTH] for each in utterances), _newest(profile), no_better_than)
    profile.set_state(LATEST_TRY, msgspec.json.encode(tried).decode())


def is_due(profile: Profile) -> bool:
    """Banked recordings are learned with the rest, but start nothing: what was erased must not come back by itself."""
    if profile.state(STOPPED):
        return False
    if profile.personal_models.latest("unfinished"):
        return True
    tried, models, new = latest_try(profile), profile.personal_models.finished(), profile.utterances.all()
    if models:
        new = [each for each in new if each.sound not in models[-1].learned]
    if tried.newest_model != _newest(profile):  # one was erased or brought in
        return len(new) >= ROUND
    new = [each for each in new if each.sound[:_NAME_LENGTH] not in tried.sounds]
    return len(new) >= DICTATIONS_TO_LEARN or sum(each.source != "said" for each in new) >= ROUND


def sentences_read(profile: Profile) -> int:
    return sum(each.source == "read" for each in profile.utterances.all())


def understood(profile: Profile) -> str:
    model, tried = profile.personal_models.in_use(), latest_try(profile)
    is_latest = tried.newest_model == (model.weights if model else "") and (model or profile.utterances.all())
    if is_latest and tried.no_better_than is not None:
        share = f"{tried.no_better_than:.0%}"
        return tr("Sayso understood {share} of your words in its test. The latest learning did no better.", share=share)
    if not model:
        return tr("Sayso has not learned your speech yet, and hears you as it would anyone.")
    if "after" not in model.figures:
        return tr("Sayso starts from a clinic’s model, and has not yet been tested on your speech.")
    return tr(
        "Sayso understood {after} of your words in its test, and {before} before it last learned.",
        after=f"{model.figures['after']:.0%}",
        before=f"{model.figures['before']:.0%}",
    )


def made_when(model: PersonalModel) -> str:
    return f"{datetime.fromtimestamp(model.made_at):%Y-%m-%d}"


def _newest(profile: Profile) -> str:
    return "".join(model.weights for model in profile.personal_models.finished()[-1:])
