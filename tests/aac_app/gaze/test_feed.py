import pytest

from aac_app.gaze.samples import Sample
from aac_app.gaze.sources import SourceState
from aac_app.settings.schema import GazeSettings, source_names
from tests.aac_app.gaze.eyes import SCREEN, PointerEyes, centre


class Plugin:
    """A tracker that stares at `key`, or hangs for good once that is None."""

    drifts, key = True, None

    def __init__(self, context):
        self.hung = False

    def read(self, now):
        self.hung = self.hung or self.key is None
        return [] if self.hung else [Sample(now, SCREEN.fraction(centre(self.key)))]

    def close(self):
        pass


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    info = tmp_path / "plugins-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugins\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[sayso.gaze_sources]\nmine = {__name__}:Plugin\nbroken = no_driver:Source")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(Plugin, "key", "g")


def test_built_in_sources_are_plug_ins_too():
    assert {"pointer", "tobii", "gazepoint", "replay", "mine"} <= set(source_names())


@pytest.mark.parametrize(("source", "words"), [("broken", "ModuleNotFoundError"), ("typo", "no gaze source called")])
def test_a_source_that_cannot_open_leaves_the_pointer_and_a_lasting_explanation(source, words):
    eyes = PointerEyes(source=source)
    eyes.type("hi")
    assert eyes.typed == ["h", "i"]
    for _ in range(60):
        eyes.shut(0.5)
        assert eyes.gaze.status.state is SourceState.DISCONNECTED
        assert words in eyes.gaze.status.message


def test_a_frozen_tracker_is_opened_afresh_and_the_pointer_serves_meanwhile():
    eyes = PointerEyes(source="mine")
    eyes.look("q", 1)
    assert (eyes.typed, eyes.gaze.status.state) == (["g"], SourceState.TRACKING)
    Plugin.key = None
    eyes.shut(2.5)
    assert (eyes.typed, eyes.gaze.status.state) == (["g"], SourceState.DISCONNECTED)
    Plugin.key = "k"
    eyes.type("w")
    eyes.shut(4)
    assert (eyes.typed, eyes.gaze.status.state) == (["g", "w", "k"], SourceState.TRACKING)


def test_the_source_changes_with_the_settings_and_only_then():
    eyes = PointerEyes()
    eyes.gaze.configure(GazeSettings(source="mine"))
    eyes.shut(0.5)
    eyes.gaze.configure(GazeSettings(source="mine", dwell_ms=400))
    eyes.shut(0.25)
    assert eyes.typed == ["g"]
