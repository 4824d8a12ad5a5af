"""How much slower suggestions come in the whole app while dictation learns.

    python -m benchmarks.dictation.while_learning MANIFEST.csv     rows have path and text; the first 50 are learned

Initials are typed at 0.8 s a key. The rest before each sentence is long enough for learning to have gone on.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication

from aac_app.audio.sound_files import read_whole
from aac_app.audio.turns import RATE
from aac_app.composer.draft import Draft
from aac_app.profile.formats.manifests import read_manifest
from aac_app.profile.store import Profile
from aac_app.shell.app import App
from keyboards.geometry import Point
from tests.support.waiting import wait_until

SENTENCES = ("iwlsw", "cymmp", "wtiit", "potw", "hwyd")
KEY_S, REST_S, LOAD_S = 0.8, 3, 1500


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    wait_until(lambda: time.monotonic() >= end)


def waits_ms(app: App, greeting: str, sentences: tuple[str, ...] = SENTENCES) -> list[float]:
    """A different greeting keeps the model from reusing earlier work."""
    composer, waits = app.composer, []
    for keys in sentences:
        composer.conversation.start_afresh()
        composer.replace_message(Draft())
        composer.hear(f"{greeting}. Is there anything you need?")
        pause(REST_S)
        for key in keys:
            start = time.perf_counter()
            composer.select(f"key:{key}")
            wait_until(lambda: not composer.suggestions.busy, LOAD_S)
            waits.append(1000 * (time.perf_counter() - start))
            pause(KEY_S - waits[-1] / 1000)
    return waits


def main(manifest: Path, folder: Path) -> None:
    with closing(Profile.open(folder)) as profile:
        for row in read_manifest(manifest)[:50]:
            profile.utterances.add(row.text, read_whole(row.path, RATE, 120).encode(), "file")
    with closing(App(folder, pointer=lambda: Point(0, 0))) as app:
        app.open(full_screen=False)
        speech = app.own_speech()
        speech.learning.stop()
        app.composer.change_settings(dictation={"on": True})
        wait_until(lambda: app.predictions.status.state == "ready" and speech.hearing.is_ready, LOAD_S)
        waits_ms(app, "Hey", SENTENCES[:1])  # warms it up
        alone = waits_ms(app, "Hello")
        speech.learning.start()
        wait_until(lambda: speech.learning.progress != 0, LOAD_S)
        before, together, after = speech.learning.progress, waits_ms(app, "Hi"), speech.learning.progress
        assert before and after, f"learning did not last: {speech.learning.problem}"
    print(f"{len(alone)} keys; learning went from {before:.0%} to {after:.0%}")
    for name, figure in ("median", statistics.median), ("mean", statistics.fmean):
        one, other = figure(alone), figure(together)
        print(f"{name} wait: {one:.0f} ms alone, {other:.0f} ms while learning ({other / one:.2f}x)")


if __name__ == "__main__":
    application = QApplication(["benchmark", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
