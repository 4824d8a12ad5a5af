"""The settings in use. Whatever depends on one follows it here, wherever the change was made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol, TypeVar

from aac_app.settings.schema import Settings

T = TypeVar("T")
Changes = Mapping[str, Mapping[str, object]]
"""New values by name, for each section."""


class SettingsStore(Protocol):
    def settings(self) -> Settings: ...

    def save_settings(self, settings: Settings) -> None: ...

    def keep(self, write: Callable[[], object]) -> None:
        """Do it now or, if that raises, as soon as it is possible."""


class LiveSettings:
    """The saved settings, with this run's overrides on top. Only changes are saved, so the overrides never are."""

    def __init__(self, store: SettingsStore, saved: Settings, overrides: Changes | None = None) -> None:
        self._store, self._saved = store, saved
        self.current = self._chosen = self._saved.changed(**overrides or {})
        self._on_trial: Changes = {}
        self._followers: list[Callable[[Settings], None]] = []

    def follow(self, part: Callable[[Settings], T], apply: Callable[[T], object]) -> None:
        """From now on, call `apply` whenever this part of the settings changes."""

        def compare(earlier: Settings) -> None:
            if part(self.current) != part(earlier):
                apply(part(self.current))

        self._followers.append(compare)

    def change(self, changes: Changes) -> None:
        """They apply even if the store then fails to save them. Raises ValueError if they are not valid."""
        self._use(self._chosen.changed(**changes))
        self._store.keep(partial(self._save, changes))

    def try_out(self, changes: Changes) -> None:
        """Use these without saving them, in place of any that were tried before."""
        self._on_trial = changes
        self._use(self._chosen)

    def reload(self) -> None:
        """Apply what another window or a command has changed in the store."""
        earlier, self._saved = self._saved, self._store.settings()
        self._use(self._chosen.changed(**self._saved.changes_from(earlier)))

    def _save(self, changes: Changes) -> None:
        self._store.save_settings(self._store.settings().changed(**changes))
        self._saved = self._saved.changed(**changes)

    def _use(self, chosen: Settings) -> None:
        earlier, self._chosen, self.current = self.current, chosen, chosen.changed(**self._on_trial)
        for follower in self._followers:
            follower(earlier)
