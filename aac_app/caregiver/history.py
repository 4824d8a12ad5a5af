"""Erasing what was said."""

from collections.abc import Iterable

from aac_app.caregiver import Confirmation, speech_for_good
from aac_app.profile.history import Message
from aac_app.profile.partners import Partner
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile, forget_word, places_of
from aac_app.profile.wording import counted


def erasure(profile: Profile, messages: Iterable[Message]) -> Confirmation:
    texts = {message.text for message in messages}
    what = counted(len(texts), "message")
    text = f"Erase {what}, each time it was said? {speech_for_good(profile)}"
    return Confirmation(text, "Erase", lambda: profile.history.erase(texts), f"Erased {what}.")


def erasure_of_all(profile: Profile, said_to: Partner | None) -> Confirmation:
    text = f"Erase all that was ever said to {said_to.name if said_to else 'anyone'}? {speech_for_good(profile)}"
    number = said_to.id if said_to else None
    return Confirmation(text, "Erase all", lambda: profile.history.erase_all(number), "The history is erased.")


def forgetting(profile: Profile, word: str) -> Confirmation:
    if not (word := word.strip()):
        raise ProfileError("Type the word in the search box first.")
    places = places_of(profile, word) or "nothing that was saved or said"
    text = f"Forget “{word}”? It is in {places}. It is not offered until it is said or saved again."
    text = f"{text} {speech_for_good(profile)}"
    return Confirmation(text, "Forget", lambda: forget_word(profile, word), "The word is forgotten.")
