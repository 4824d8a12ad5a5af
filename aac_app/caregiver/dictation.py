"""A helper's side of dictation: its recordings, its versions, and a clinic's seed model."""

from collections.abc import Sequence
from pathlib import Path

from aac_app.caregiver import Confirmation, for_good
from aac_app.profile.dictation import PersonalModel, Source, Utterance
from aac_app.profile.formats.reading import reading
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted
from aac_app.speech.own import learning
from assets.libraries import ModelError

SOURCES: dict[Source, str] = {"read": "Read aloud", "file": "From a file", "said": "Dictated", "banked": "Banked"}


def standing(profile: Profile) -> str:
    rounds = learning.sentences_read(profile) // learning.ROUND
    model = profile.personal_models.in_use()
    if not model:
        state = "Sayso has not learned their speech yet."
    elif "after" in model.figures:
        tests = counted(model.figures["held_out"], "recording")
        state = f"It understood {model.figures['after']:.0%} of the words in {tests} that it had not learned from."
    else:
        state = "It starts from a clinic’s seed model."
    return f"The user has read {rounds} of {learning.ROUNDS} rounds of sentences aloud. {state}"


def version_name(model: PersonalModel) -> str:
    kind = "seed model" if model.role == "seed" else f"understood {model.figures.get('after', 0):.0%}"
    return f"{learning.made_when(model)}, {kind}"


def use_version(profile: Profile, model: PersonalModel | None) -> str:
    profile.personal_models.use(model)
    return "Dictation uses that version from the next sentence."


def read_seed(file: Path) -> bytes:
    from aac_app.speech.adapter import LARGEST_BYTES, Adapter  # it needs numpy

    with reading(file, "a seed model", LARGEST_BYTES):
        content = file.read_bytes()
        try:
            Adapter.from_bytes(content)
        except ModelError as error:
            raise ProfileError(str(error)) from error
    return content


def start_from_seed(profile: Profile, file: Path) -> str:
    profile.personal_models.add(read_seed(file), "seed")
    return "Dictation now starts from this seed model, and learns the user’s own speech on top of it."


def removal(profile: Profile, utterances: Sequence[Utterance]) -> Confirmation:
    what = counted(len(utterances), "recording")
    text = f"Remove {what}? Whatever dictation learned from them goes too, and it learns again from the rest."
    return Confirmation(
        f"{text} {for_good(profile)}", "Remove", lambda: profile.utterances.remove(utterances), f"Removed {what}."
    )


def erasure(profile: Profile) -> Confirmation:
    text = f"Erase dictation’s recordings, and all that it has learned? Banked phrases stay. {for_good(profile)}"
    return Confirmation(text, "Erase", profile.utterances.erase_all, "Dictation’s recordings and models are erased.")
