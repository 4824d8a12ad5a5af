"""What a clinician has asked of the user, and the answers: other settings, and keeping figures of everyday use."""

import time
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct, structs, to_builtins

from aac_app.profile.store import Profile
from aac_app.settings.live import Changes
from aac_app.settings.schema import Settings, all_settings
from assets.translation import later

LAPSES_AFTER_S = 4 * 3600
"""By then the clinician has gone, and the user should not be asked."""
MOST_UNDONE = 10
PROPOSED, APPLIED, FIGURES = "proposed settings", "applied settings", "everyday figures"
Values = dict[str, dict[str, Any]]
Answer = Literal["", "waiting", "yes", "no"]


class Request(Struct, frozen=True):
    answer: Answer = ""
    at: float = 0
    """When it was asked, or answered."""
    changes: Values = {}
    reason: str = ""

    @property
    def is_waiting(self) -> bool:
        return self.answer == "waiting" and time.time() - self.at < LAPSES_AFTER_S


class Applied(Struct, frozen=True):
    changes: Values = {}
    before: Values = {}

    def in_effect(self, settings: Settings) -> "Applied":
        """Without the settings that have been changed since, or were never kept."""
        now, changes, before = to_builtins(settings), Values(), Values()
        for section, values in self.changes.items():
            for name, value in values.items():
                if now[section][name] == value != self.before[section][name]:
                    changes.setdefault(section, {})[name] = value
                    before.setdefault(section, {})[name] = self.before[section][name]
        return Applied(changes, before)


class Agreements:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def request(self, name: str) -> Request:
        """`name` is `PROPOSED` or `FIGURES`."""
        return self._profile.read_state(name, Request, Request())

    @property
    def keeps_figures(self) -> bool:
        return self.request(FIGURES).answer == "yes"

    @property
    def applied(self) -> list[Applied]:
        """What is still in effect of each offer that the user agreed to, the latest first."""
        settings = self._profile.settings()
        remaining = (each.in_effect(settings) for each in self._profile.read_state(APPLIED, list[Applied], []))
        return [each for each in remaining if each.changes]

    def ask_for_figures(self) -> None:
        if not self.keeps_figures:
            self._profile.write_state(FIGURES, Request("waiting", time.time()))

    def propose(self, changes: Changes, reason: str) -> bool:
        """False if the user has those settings already."""
        if news := differing(changes, self._profile.settings()):
            self._profile.write_state(PROPOSED, Request("waiting", time.time(), news, reason))
        return bool(news)

    def answer(self, name: str, answer: Answer) -> None:
        self._profile.write_state(name, structs.replace(self.request(name), answer=answer, at=time.time()))

    def note_applied(self, changes: Values, earlier: Settings) -> None:
        old = to_builtins(earlier)
        before = {section: {name: old[section][name] for name in values} for section, values in changes.items()}
        earlier_offers = self._profile.read_state(APPLIED, list[Applied], [])
        self._profile.write_state(APPLIED, [Applied(changes, before), *earlier_offers][:MOST_UNDONE])

    def undoing(self) -> Values:
        """The changes that take back the last ones agreed to. A setting that has been changed since is left alone."""
        return next((each.before for each in self.applied), {})


def differing(changes: Changes, settings: Settings) -> Values:
    """Those of them that would change anything. Raises ValueError if they are not valid."""
    differences = settings.changed(**changes).changes_from(settings)
    return {section: values for section, values in differences.items() if values}


def in_words(changes: Changes, settings: Settings, translate: Callable[[str], str] = str) -> str:
    """As in "Dwell time: 0.5 s (now Automatic)"."""
    after, parts = settings.changed(**changes), []
    for each in (all_settings()[f"{section}.{name}"] for section, values in changes.items() for name in values):
        now = f" ({translate(later('now'))} {translate(each.label(settings))})" if after != settings else ""
        parts.append(f"{translate(each.title)}: {translate(each.label(after))}{now}")
    return "; ".join(parts)
