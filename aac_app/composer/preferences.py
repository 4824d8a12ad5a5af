"""The settings in use, which are the profile's with this run's overrides on top."""

from collections.abc import Callable, Mapping
from functools import partial

from aac_app.profile.settings import Settings
from aac_app.profile.store import Profile

Changes = Mapping[str, Mapping[str, object]]


class Preferences:
    """Only changes pass between the two, so that the overrides are neither saved nor lost."""

    def __init__(self, profile: Profile, overrides: Changes, on_change: Callable[[Settings], None]) -> None:
        """`on_change` is given the earlier settings."""
        self._profile, self._on_change = profile, on_change
        self._saved = profile.settings()
        self.in_use = self._saved.changed(**overrides)

    def change(self, settings: Settings) -> None:
        """They apply even if saving them raises ProfileError, and are saved once that is possible."""
        changes = settings.changes_from(self.in_use)
        self._use(settings)
        self._profile.keep(partial(self._save, changes))

    def _save(self, changes: Changes) -> None:
        self._profile.save_settings(self._profile.settings().changed(**changes))
        self._saved = self._saved.changed(**changes)

    def take_saved(self) -> None:
        """Apply what was changed in the profile from outside. Raises ProfileError."""
        earlier, self._saved = self._saved, self._profile.settings()
        if any((changes := self._saved.changes_from(earlier)).values()):
            self._use(self.in_use.changed(**changes))

    def _use(self, settings: Settings) -> None:
        earlier, self.in_use = self.in_use, settings
        self._on_change(earlier)
