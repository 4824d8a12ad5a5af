"""What the user says most, each in a place that it keeps."""

from collections import Counter
from functools import partial
from zlib import crc32

from aac_app.composer.active_profile import ActiveProfile
from aac_app.profile.storage.erasing import GAP
from predictors.initials import comparable

PLACES = 3
LATEST = 1000
LEAST_TIMES, LONGEST = 2, 60
OUSTING = 2
"""A phrase takes another's place only once it has been said more than this many times as often."""
HAVE_THEIR_OWN_KEYS = ("yes", "no", comparable("sí"))


class QuickPhrases:
    """They are read from the history that this partner may see, so erasing reaches them. Only the order is saved."""

    def __init__(self, profile: ActiveProfile) -> None:
        self._profile = profile
        self._read_for: object = None
        self.placed = [""] * PLACES
        """An empty string is an empty place."""

    def catch_up(self) -> None:
        if (now := (self._profile.revision, self._profile.company.partner)) != self._read_for:
            self._read_for = now
            self.placed = self._profile.read(self._place, [""] * PLACES)

    def _place(self) -> list[str]:
        profile, counts = self._profile, self._counts()
        name = f"quick phrases {profile.partner.uid if profile.partner else ''}".strip()
        saved = profile.stored.state(name).split() or ["-"] * PLACES
        by_tag = {_tag(text): text for text, _ in reversed(counts.most_common())}
        placed = [by_tag.pop(tag, "") for tag in (saved + ["-"] * PLACES)[:PLACES]]
        for text, count in counts.most_common(PLACES):
            weakest = min(placed, key=counts.__getitem__)
            if text not in placed and count > OUSTING * counts[weakest]:
                placed[placed.index(weakest)] = text
        if (tags := [_tag(text) if text else "-" for text in placed]) != saved:
            profile.keep(partial(profile.stored.set_state, name, " ".join(tags)))
        return placed

    def _counts(self) -> Counter[str]:
        """Wordings that differ only in case or final mark count together, under the latest."""
        wordings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for text, count in self._profile.stored.history.counts(self._profile.company.partner, LATEST).items():
            if len(text) <= LONGEST and GAP not in text and (alike := comparable(text)) not in HAVE_THEIR_OWN_KEYS:
                counts[wordings.setdefault(alike, text)] += count
        return Counter({text: count for text, count in counts.items() if count >= LEAST_TIMES})


def _tag(text: str) -> str:
    """Enough to find a phrase among the user's own again, and too little to tell what an erased one said."""
    return str(crc32(comparable(text).encode(errors="replace")) % 4096)
