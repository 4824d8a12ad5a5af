"""Ways of selecting that a therapist compares, how each felt, and what a trial really ran with."""

from typing import Literal, cast

from msgspec import Struct, structs

from aac_app.clinic import BY_LOOKING
from aac_app.clinic.wording import in_seconds
from aac_app.settings.schema import Settings
from assets.translation import later

Method = Literal["", "dwell", "glance", "switch", "blink", "scan"]
METHODS: dict[Method, str] = {
    "dwell": "Dwell",
    "blink": "Long blink",
    "switch": "Look and press",
    "scan": "Scanning",
    "glance": "Glance",
}
DWELL_TIMES = (300, 400, 500, 600, 700, 800, 1000, 1200, 1500, 2000)


class Access(Struct, frozen=True, omit_defaults=True):
    """One change from the client's usual settings. With none, it stands for those settings."""

    method: Method = ""
    dwell_ms: int = 0
    large_keys: bool | None = None
    dictation: bool = False

    @property
    def label(self) -> str:
        if self.dwell_ms:
            return f"Dwell {in_seconds(self.dwell_ms)}"
        if self.large_keys is not None:
            return "Large keys" if self.large_keys else later("Standard keys")
        if self.dictation:
            return later("Dictation")
        return METHODS.get(self.method, later("Usual settings"))

    def changes(self, usual: Settings) -> dict[str, dict[str, object]]:
        gaze: dict[str, object] = {"method": self.method} if self.method else {}
        if self.dwell_ms:
            gaze["dwell_ms"] = self.dwell_ms
            if usual.gaze.adaptive_dwell:
                gaze["adaptive_dwell"] = False
            if usual.gaze.method not in BY_LOOKING:
                gaze["method"] = "dwell"
        large_keys = False if self.method == "glance" else self.large_keys
        return {
            "gaze": gaze,
            "display": {} if large_keys is None else {"large_keys": large_keys},
            "dictation": {"on": True} if self.dictation else {},
        }


EFFORTS = (later("Very easy"), later("Easy"), later("Some effort"), later("Hard"), later("Very hard"))
COMFORTS = (later("Very good"), later("Good"), later("Fair"), later("Poor"), later("Very poor"))
TOO_MUCH = 3
"""The place of Hard, and of Poor."""
FAIR = 2
"""The strain that is assumed where the client gave no answer."""


class Rating(Struct, frozen=True):
    """Places in `EFFORTS` and `COMFORTS`, so lower is better. None where the client gave no answer."""

    effort: int | None = None
    comfort: int | None = None

    @property
    def is_given(self) -> bool:
        return (self.effort, self.comfort) != (None, None)

    @property
    def strain(self) -> int:
        return max((answer for answer in (self.effort, self.comfort) if answer is not None), default=FAIR)

    @property
    def is_too_much(self) -> bool:
        return self.strain >= TOO_MUCH

    @property
    def answers(self) -> tuple[str, str]:
        effort = "No answer" if self.effort is None else EFFORTS[self.effort]
        return effort, "No answer" if self.comfort is None else COMFORTS[self.comfort]

    def __str__(self) -> str:
        return "effort “{}” and comfort “{}”".format(*(answer.lower() for answer in self.answers))


class Circumstances(Struct, frozen=True):
    """Read from the running keyboard, so it includes this run's overrides and a tracker that has dropped out."""

    method: str
    time_ms: int
    """A letter's dwell, the shortest blink or the scan's step. 0 with a switch."""
    adapts: bool
    keys: str
    tracker: str
    model: str
    version: str
    dictation: bool = False
    """Talk was on offer."""
    changed: bool = False
    """Some of this changed in the middle of the trial."""

    @property
    def chosen(self) -> "Circumstances":
        """Without what is meant to drift."""
        return structs.replace(self, time_ms=0) if self.adapts else self

    @property
    def selecting(self) -> "Circumstances":
        """What is chosen, without the language model, which bears only on suggestions."""
        return structs.replace(self.chosen, model="")

    def describe(self, time: str = "") -> str:
        """`time` stands in for its own, for a range of them."""
        time = time or in_seconds(self.time_ms)
        dwell = f"{'adapting ' * self.adapts}dwell of {time}"
        method = {
            "dwell": dwell,
            "glance": f"glance with {dwell}",
            "blink": f"blink of {time}",
            "scan": f"scanning at {time} a step",
            "switch": "look and press",
        }.get(self.method, self.method)
        parts = [
            method,
            "dictation" if self.dictation else "",
            f"{self.keys} keys",
            f"tracker: {self.tracker}",
            f"language model: {self.model}",
            f"Sayso {self.version}",
            "changed during a message" if self.changed else "",
        ]
        return ", ".join(filter(None, parts))

    @property
    def way_of_selecting(self) -> str:
        """Without a time, which may have been adapting."""
        method = METHODS.get(cast(Method, self.method), self.method).lower()
        return f"{method}{' and dictation' if self.dictation else ''}, with {self.keys} keys"
