"""What every page whose letters are glanced has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from aac_app.composer.composer import Composer
from aac_app.composer.looks import Habit, Look, Trail, letter_centres
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from keyboards.targets import Target
from predictors.requests import GlanceRequest

MOST_LOOKS = 400
"""Several times the longest sentence. Eyes that wander for minutes must not fill the memory."""


class LooksPage(BasePage):
    """A page whose letters are glanced. While the eyes are on them, it shows nothing that would draw them away."""

    def __init__(self, composer: Composer, habit: Habit) -> None:
        super().__init__(composer)
        self.trail = Trail(habit, letter_centres(composer.settings.layout_name, parts.LETTERS))
        self.eyes_down = False

    def take(self, looks: Sequence[Look]) -> None:
        self.trail.add(looks[: MOST_LOOKS - len(self.trail.looks)])
        self.eyes_down = True

    def follow(self) -> None:
        """Called after every change, such as an answer."""

    @property
    @abstractmethod
    def has_looks(self) -> bool:
        """Whether a single further look carries on from them."""

    def request(self, text: str) -> GlanceRequest:
        trail = self.trail
        return GlanceRequest(text=text, centres=trail.centres, looks=trail.looks, habit=trail.habit.known)

    def picks(self) -> list[Target]:
        keys = parts.sentence_keys(self.composer)
        return [replace(key, label="", action=None, awaited=False) for key in keys] if self.eyes_down else keys
