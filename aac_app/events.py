"""`sayso --events FILE`: one JSON line for each thing that the window shows or does. See docs/events.md."""

import json
import logging
import time
from collections.abc import Callable
from typing import TextIO

from aac_app.composer.composer import Composer
from keyboards.geometry import Rect

log = logging.getLogger(__name__)


class EventLog:
    def __init__(self, file: TextIO, composer: Composer, locate: Callable[[Rect], list[int]]) -> None:
        self._file, self._composer, self._locate = file, composer, locate
        self._start = time.monotonic()
        self._last: dict[str, dict[str, object]] = {}
        composer.changed.connect(self.note_changes)
        composer.selected.connect(lambda target: self._write("selected", id=target.id))

    def note_changes(self) -> None:
        composer = self._composer
        targets = [
            {"id": target.id, "label": target.label, "rect": self._locate(target.rect)}
            for target in composer.screen.targets
            if target.action
        ]
        self._write_if_new("draft", text=composer.draft.text)
        self._write_if_new("screen", targets=targets, busy=composer.busy)

    def note_speech(self, text: str) -> None:
        self._write("spoke", text=text)

    def _write_if_new(self, event: str, **fields: object) -> None:
        if self._last.get(event) != fields:
            self._last[event] = fields
            self._write(event, **fields)

    def _write(self, event: str, **fields: object) -> None:
        line = json.dumps({"event": event, "t": round(time.monotonic() - self._start, 4), **fields})
        try:
            print(line, file=self._file, flush=True)
        except OSError as error:  # a full disk must not stop the typing
            log.warning("An event was not written: %s", error.strerror)
