"""`sayso --events FILE`: one JSON line for each thing that the window shows or does. See docs/plugins.md."""

import json
import time
from collections.abc import Callable

from aac_app.composer.composer import Composer
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target

ALWAYS_NAMED = (Kind.COMMAND, Kind.SPEAK, Kind.CALL)
"""The keys from which a private message cannot be pieced together."""


class EventLog:
    def __init__(
        self, write: Callable[[str], object], composer: Composer, locate: Callable[[Rect], list[int]], start: float
    ) -> None:
        self._write_line, self._composer, self._locate = write, composer, locate
        self._start = start
        self._last: dict[str, dict[str, object]] = {}
        composer.changed.connect(self.note_changes)
        composer.selected.connect(lambda target: self._write("selected", id=self._public(target.id, target)))

    def note_changes(self) -> None:
        composer = self._composer
        targets = [
            {"id": target.id, "label": self._public(target.label, target), "rect": self._locate(target.rect)}
            for target in composer.screen.targets
            if target.action
        ]
        self._write_if_new("draft", text=composer.profile.keepable(composer.draft.text))
        self._write_if_new("screen", targets=targets, busy=composer.busy)

    def note_speech(self, text: str) -> None:
        self._write("spoke", text="" if self._composer.conversation.said_privately else text)

    def _public(self, text: str, target: Target) -> str:
        return text if target.in_menu or target.kind in ALWAYS_NAMED else self._composer.profile.keepable(text)

    def _write_if_new(self, event: str, **fields: object) -> None:
        if self._last.get(event) != fields:
            self._last[event] = fields
            self._write(event, **fields)

    def _write(self, event: str, **fields: object) -> None:
        line = json.dumps({"event": event, "t": round(time.monotonic() - self._start, 4), **fields})
        self._write_line(line + "\n")
