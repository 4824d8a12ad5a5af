"""The microphone, as the composer sees it."""

from typing import Protocol

from aac_app.composer.notices import Notice
from aac_app.listening.messages import State


class Ears(Protocol):
    notice: str
    progress: float | None

    @property
    def state(self) -> State: ...
    @property
    def awaits_turn(self) -> bool: ...
    def listen_once(self, wanted: bool = True) -> None: ...


def microphone_is_open(ears: Ears | None) -> bool:
    return ears is not None and ears.state in ("listening", "hearing")


def listening_notice(ears: Ears | None) -> Notice | None:
    if ears is None:
        return None
    if microphone_is_open(ears):
        return Notice("Hearing speech" if ears.state == "hearing" else "Microphone on", leading=True)
    if ears.state == "failed":
        return Notice("Not listening", ears.notice, problem=True)
    if ears.progress is not None:
        detail = f"Downloading the model for listening, once only: {ears.progress:.0%}."
        return Notice("Getting listener", detail, progress=ears.progress)
    return Notice("Microphone starting") if ears.state == "loading" else None
