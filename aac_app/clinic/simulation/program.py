"""Any program that speaks the line protocol of `sayso suggest`, as a predictor."""

import json
import os
import queue
import shlex
import subprocess
import threading
from contextlib import suppress

from aac_app.clinic import ClinicError
from predictors.requests import ExpandRequest, GlanceRequest, ReplaceRequest, Request

PATIENCE_S = 600
"""The first answer may wait for a model to download."""
_LONGEST_LINE = 1_000_000


class Program:
    def __init__(self, command: str) -> None:
        self._command = command
        try:
            if not command.strip():
                raise ValueError("the command is empty")
            arguments = command if os.name == "nt" else shlex.split(command)
            self._process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise ClinicError(f"The predictor “{command}” could not be started: {reason}.") from error
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=1)
        threading.Thread(target=self._read, daemon=True).start()

    def answer(self, request: Request) -> list[str]:
        assert self._process.stdin
        with suppress(OSError):  # it has ended, which the reader reports
            self._process.stdin.write(json.dumps(_fields(request)).encode() + b"\n")
            self._process.stdin.flush()
        try:
            line = self._lines.get(timeout=PATIENCE_S)
        except queue.Empty:
            raise ClinicError(f"The predictor “{self._command}” gave no answer in {PATIENCE_S} s.") from None
        if not line:
            raise ClinicError(f"The predictor “{self._command}” ended without answering.")
        try:
            options = json.loads(line).get("options", [])  # an error is an answer with no options
            return [option.strip() for option in options[: request.n]]
        except (ValueError, AttributeError, TypeError, KeyError):
            shown = line[:60].decode(errors="replace").strip()
            raise ClinicError(
                f'The predictor “{self._command}” must answer {{"options": [...]}}, not: {shown}'
            ) from None

    def close(self) -> None:
        assert self._process.stdin
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(2)
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                self._lines.put(line)
        self._lines.put(b"")


def _fields(request: Request) -> dict[str, object]:
    """The simplest form of each field, which the most programs read. A corpus's turns always alternate."""
    fields: dict[str, object] = {"op": "words", "context": [turn.text for turn in request.context]}
    fields |= {"text": request.text, "n": request.n}
    fields |= {
        name: values for name in ("vocabulary", "phrases", "notes") if (values := getattr(request.background, name))
    }
    if isinstance(request, ReplaceRequest):
        fields |= {"op": "replace", "word": request.word}
    elif isinstance(request, ExpandRequest):
        is_exact = all(len(key) == 1 for key in request.keys)
        keys = "".join(next(iter(key)) for key in request.keys) if is_exact else list(map(dict, request.keys))
        fields |= {"op": "expand", "keys": keys, "spelled": dict(request.spelled)}
    elif isinstance(request, GlanceRequest):
        fields |= {"op": "glance", "centres": dict(request.centres), "looks": request.looks}
        fields |= {"one_word": True} if request.one_word else {}
    if isinstance(request, ExpandRequest | GlanceRequest) and request.rejected:
        fields["rejected"] = request.rejected
    return fields
