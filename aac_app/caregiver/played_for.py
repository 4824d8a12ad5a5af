"""Which of the saved phrases and shortcuts play each recording."""

from collections import defaultdict

from aac_app.profile.pages import now_called
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recordings import OWN_VOICE
from aac_app.profile.store import Profile
from aac_app.voice.text import sentences


def played_for(profile: Profile) -> dict[str, str]:
    """By the recording's key. As when speaking, a recording of the whole text wins over those of its sentences."""
    if not (recorded := profile.recordings.texts()):
        return {}
    places, longer = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    own_voice = now_called(OWN_VOICE, profile.entries.pages())
    phrases = (entry for code in profile.settings().phrase_languages for entry in profile.entries.all("phrase", code))
    entries = dict.fromkeys([*phrases, *profile.entries.all("shortcut")])
    for entry in sorted(entries, key=lambda entry: entry.category == own_voice):
        where = f"the shortcut {entry.shortcut}" if entry.shortcut else entry.category
        if (whole := phrase_key(entry.text)) in recorded:
            places[whole].append(where)
        else:
            for key in recorded.keys() & map(phrase_key, sentences(entry.text)):
                longer[key].append(f"part of “{entry.text}” in {where}")
    wholes = {key: [f"“{recorded[key]}” in {', '.join(dict.fromkeys(where))}"] for key, where in places.items()}
    return {key: "; ".join([*wholes.get(key, ()), *longer[key]]) for key in wholes.keys() | longer.keys()}
