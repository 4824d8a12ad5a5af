"""A `sayso` with its profile, and someone who selects in it with the pointer."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from Xlib import X

from aac_app.profile.store import Profile
from benchmarks import profiles
from benchmarks.app_common import AWAY, HEIGHT, WIDTH, Pointer, Sayso
from tests.support.audio import SoundServer

PATIENCE_S, WARM_UP_S = 120, 8
Figures = dict[str, float]


@dataclass
class Subject:
    command: Sequence[str]
    folder: Path
    pointer: Pointer
    sound: SoundServer

    def open(self, *flags: str) -> Sayso:
        self.pointer.tremble, self.pointer.aim = 0, AWAY
        return Sayso(self.folder, self.pointer, [*self.command, *flags])

    @contextmanager
    def in_use(self, *flags: str) -> Iterator["User"]:
        """Once the history is learned and the first backup made."""
        with closing(self.open(*flags)) as sayso:
            sayso.settle()
            time.sleep(WARM_UP_S)
            sayso.settle()
            yield User(sayso, self.pointer)

    @contextmanager
    def with_settings(self, **sections: dict[str, object]) -> Iterator[None]:
        with closing(Profile.open(self.folder)) as profile:
            usual = profile.settings()
            profile.save_settings(usual.changed(**sections))
        yield
        with closing(Profile.open(self.folder)) as profile:
            profile.save_settings(usual)

    def wait_for_screen(self, *, painted: bool) -> float:
        """A window is up once the pixel in the middle of the screen is painted."""
        root = self.pointer.display.screen().root
        return wait_for(lambda: any(root.get_image(WIDTH // 2, HEIGHT // 2, 1, 1, X.ZPixmap, 0xFFFFFF).data) == painted)


@dataclass
class Selected:
    events: list[dict]
    """From the selection's first event to its final suggestions."""
    cut: int
    """How many of them the selection made at once."""

    @property
    def at_once(self) -> dict:
        return screens(self.events[: self.cut])[-1]

    @property
    def later(self) -> list[dict]:
        return screens(self.events[self.cut :])

    def ms_until(self, event: dict) -> float:
        return 1000 * (event["t"] - self.events[0]["t"])

    @property
    def ms_to_final(self) -> float:
        return self.ms_until(self.events[-1])


@dataclass
class User:
    sayso: Sayso
    pointer: Pointer

    def select(self, target_id: str) -> Selected:
        self.sayso.glance_away()
        self.sayso.settle()
        events = self.sayso.select(target_id, time.monotonic() + PATIENCE_S)
        self.pointer.aim = AWAY
        events += self.sayso.settle()
        return Selected(events, [event.get("id") for event in events].index(target_id) + 1)

    def wait_for(self, wanted: Callable[[dict], object]) -> dict:
        """The next screen that is as wanted."""
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if found := next(filter(wanted, screens(self.sayso.read(0.05))), None):
                return found
        raise TimeoutError(f"The keys are {list(self.sayso.targets)}")

    def say_first_sentence(self) -> None:
        self.select("sentence:0")
        self.select("speak")
        self.wait_for_quiet()

    def wait_for_quiet(self) -> None:
        time.sleep(0.3)
        self.sayso.read()
        if self.sayso.labels.get("speak") == "Stop":
            self.wait_for(lambda screen: labels(screen).get("speak") != "Stop")


def wait_for(condition: Callable[[], object]) -> float:
    """When it came true."""
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.003)
    return time.monotonic()


def messages(count: int, seed: int) -> list[str]:
    """With no digits, which have a page of their own."""
    return random.Random(seed).sample([line for line in profiles.sentences() if not any(map(str.isdigit, line))], count)


def letter_keys(text: str) -> list[str]:
    return ["key:space" if key == " " else f"key:{key}" for key in text.lower() if key == " " or "a" <= key <= "z"]


def screens(events: list[dict]) -> list[dict]:
    return [event for event in events if event["event"] == "screen"]


def labels(screen: dict) -> dict[str, str]:
    return {target["id"]: target["label"] for target in screen["targets"]}


def words(screen: dict) -> set[str]:
    return {label for name, label in labels(screen).items() if name.startswith("word:")}
