import subprocess
import sys

FOLLOWING = """
import sys
from aac_app.settings.schema import GazeSettings
from aac_app.gaze.gaze_input import GazeInput
from keyboards.geometry import Point, Rect

GazeInput(GazeSettings(), lambda: Point(0, 0), Rect(0, 0, 9, 9)).poll(0)
print(*sys.modules)
"""


def test_following_the_pointer_loads_no_tracker_check_or_recording():
    loaded = subprocess.check_output([sys.executable, "-c", FOLLOWING], text=True).split()
    names = {name.rpartition(".")[2] for name in loaded if name.startswith("aac_app.gaze.")}
    assert "pointer" in names
    assert not names & {"accuracy", "procedures", "recorder", "recordings", "gazepoint", "replay", "tobii"}
