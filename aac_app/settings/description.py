"""One description of a setting, for every place that shows or checks it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, get_args

T = TypeVar("T")
Labels = Mapping[Any, str]
"""The values on offer, each with its label."""
GAZE_PAGES = {
    **dict.fromkeys(("selecting", "speaking", "reading"), "Settings"),
    **dict.fromkeys(("accuracy", "method", "tracker"), "Settings, Eyes and switch"),
    "times": "Settings, Eyes and switch, Times",
    "sound": "Settings, Sound",
    "screen": "Settings, Screen",
    "suggestions": "Settings, Suggestions",
    "tools": "Tools",
    "program": "Tools, Other program, Program",
    "dictation": "Tools, Dictation, Options",
    "diary": "Tools, Speech diary",
}
"""Where a setting's key can be, and the way there from More. The first six are rows, which hold four keys in all."""


def setting(default: T, title: str, help: str, menu: Labels | Callable[[], Labels] | None = None, **more: Any) -> T:
    """A field of a `Section`. The arguments are those of `Setting`; a menu that is slow to make is a function."""
    return field(default=default, metadata={"title": title, "help": help, "menu": menu, **more})


@dataclass(frozen=True, slots=True)
class Section:
    """Subclasses need slots too, or msgspec leaves out the fields that have their default."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value, limits = getattr(self, each.name), each.metadata.get("limits")
            is_outside = limits and value != each.default and not limits[0] <= value <= limits[1]
            if is_outside or (each.metadata.get("required") and not value):
                raise ValueError(f"{each.name} cannot be {value!r}")


@dataclass(frozen=True)
class Setting:
    section: str
    name: str
    kind: Any
    default: Any
    title: str
    help: str
    menu: Labels
    limits: tuple[float, float] | None = None
    required: bool = False
    """It cannot be empty."""
    key: tuple[str, int] | None = None
    """Which of `GAZE_PAGES` has a key for it, and its place there: so no key moves when a setting is added."""
    needs_trial: bool = False
    """A wrong value could leave the user unable to select, so it is tried before it is kept."""

    def value(self, settings: object) -> Any:
        return getattr(getattr(settings, self.section), self.name)

    def label(self, settings: object) -> str:
        value = self.value(settings)
        return self.menu.get(value, f"{value / 1000:g} s" if self.name.endswith("_ms") else str(value))

    def set_to(self, value: object) -> dict[str, dict[str, object]]:
        """The change, in the form that `Settings.changed` takes."""
        return {self.section: {self.name: value}}


def described(name: str, section: type[Section]) -> Iterator[Setting]:
    for each in fields(section):
        menu = each.metadata["menu"]
        usual = (
            {True: "On", False: "Off"}
            if each.type is bool
            else {word: word.capitalize() for word in get_args(each.type) if not menu}
        )
        details = {**each.metadata, "menu": menu() if callable(menu) else menu or usual}
        yield Setting(name, each.name, each.type, each.default, **details)
