"""The operating system's voices, through pyttsx3. They only make samples; the app plays them."""

import ctypes
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from aac_app.voice.messages import SYSTEM, Voice
from aac_app.voice.sound import AudioError, Sound

WORDS_PER_MINUTE = 170
USES_ESPEAK = sys.platform not in ("win32", "darwin")

Synthesis = Callable[[str, float], Sound]


def voices() -> list[Voice]:
    if USES_ESPEAK:
        names = [voice.name.decode().strip() for voice in _espeak()[0].ListVoices(None)]
        return [Voice(SYSTEM + name, name) for name in names]
    engine = _engine()
    if sys.platform == "win32":
        # pyttsx3's own list raises if any one voice is badly installed.
        found = []
        for token in engine.proxy._driver._tts.GetVoices():
            with suppress(Exception):
                found.append(Voice(SYSTEM + token.Id, token.GetDescription()))
        return found
    return [Voice(SYSTEM + voice.id, voice.name) for voice in engine.getProperty("voices")]


def load(name: str) -> Synthesis:
    """An empty name means the default voice."""
    if name and SYSTEM + name not in [voice.id for voice in voices()]:
        raise AudioError(f"The voice “{name.split(chr(92))[-1]}” is not installed.")
    if USES_ESPEAK:
        _espeak()[0].SetVoiceByName((name or "en-us").encode())
        return _synthesise_with_espeak
    _engine()
    return lambda text, rate: _synthesise_with_engine(name, text, rate)


@cache
def _espeak() -> tuple[Any, int]:
    """The library and its sample rate. pyttsx3's driver above it needs ffmpeg and returns before it has finished."""
    with suppress(Exception):
        from pyttsx3.drivers import _espeak as library

        dont_exit = 0x8000
        if (rate := library.Initialize(library.AUDIO_OUTPUT_SYNCHRONOUS, 1000, None, dont_exit)) > 0:
            return library, rate
    raise AudioError("No voice is installed. Install the package espeak-ng.")


def _synthesise_with_espeak(text: str, rate: float) -> Sound:
    library, sample_rate = _espeak()
    chunks = []

    def collect(samples: Any, count: int, _events: object) -> int:
        if count > 0:
            chunks.append(ctypes.string_at(samples, 2 * count))
        return 0

    library.SetSynthCallback(collect)
    library.SetParameter(library.RATE, round(WORDS_PER_MINUTE * rate), 0)
    library.Synth(text.encode(), flags=library.CHARS_UTF8 | library.ENDPAUSE)
    return Sound(b"".join(chunks), sample_rate)


def _engine() -> Any:
    import pyttsx3

    # Not init(), whose cached engine falls silent after its first sentence on some systems.
    return pyttsx3.Engine()


def _synthesise_with_engine(name: str, text: str, rate: float) -> Sound:
    engine = _engine()
    errors: list[Exception] = []
    engine.connect("error", lambda exception, **_: errors.append(exception))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "speech.wav")
        if name:
            engine.setProperty("voice", name)
        engine.setProperty("rate", round(WORDS_PER_MINUTE * rate))
        engine.save_to_file(text, str(file))
        engine.runAndWait()
        if errors:
            raise errors[0]
        return Sound.decode(file.read_bytes())
