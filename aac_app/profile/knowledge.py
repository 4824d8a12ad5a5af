"""What a profile tells the predictors."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from aac_app.profile.store import Profile
from predictors.options import PredictorOptions
from predictors.requests import Background, Lesson


class Knowledge(NamedTuple):
    options: PredictorOptions
    background: Background
    lessons: list[Lesson]


def read_knowledge(folder: Path) -> Knowledge:
    """Read a profile folder, changing nothing in it. Raises ProfileError if it holds no usable profile."""
    with closing(Profile.snapshot(folder)) as profile:
        return Knowledge(profile.settings().prediction.options(), profile.background(), profile.lessons())
