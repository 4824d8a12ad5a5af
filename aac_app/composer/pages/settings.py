"""Changing settings by gaze. Both pages are made from `profile.choices.CHOICES`."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.profile.choices import CHOICES, Choice


class SettingsPage(ListPage):
    hint = "Settings\nA change applies at once, and is kept."

    def entries(self) -> list[Entry]:
        return [
            Entry(
                f"setting:{choice.section}.{choice.name}",
                choice.title,
                partial(self.composer.open, ChoicePage(self.composer, choice)),
                hint=choice.label(self.composer.settings),
            )
            for choice in CHOICES
        ]


class ChoicePage(ListPage):
    def __init__(self, composer: Composer, choice: Choice) -> None:
        super().__init__(composer)
        self._choice = choice
        self.hint = f"{choice.title}\n{choice.help}"

    def entries(self) -> list[Entry]:
        current = self._choice.value(self.composer.settings)
        return [
            Entry(f"choice:{value}", label, partial(self._choose, value), active=value == current)
            for value, label in self._choice.labels.items()
        ]

    def _choose(self, value: object) -> None:
        self.composer.change_settings(self._choice.applied(self.composer.settings, value))
        self.composer.back()
