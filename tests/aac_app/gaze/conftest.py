import pytest

from aac_app.gaze.gaze_input import GazeInput
from aac_app.settings.schema import GazeSettings
from keyboards.geometry import Point
from tests.aac_app.gaze.eyes import SCREEN, keyboard


@pytest.fixture
def open_gaze(tmp_path):
    """Opens a gaze input on the test keyboard, with a pointer that never moves."""
    opened = []

    def open_gaze(screen=SCREEN, **settings):
        gaze = GazeInput(GazeSettings(dwell_ms=200, **settings), lambda: Point(0, 0), screen, tmp_path)
        gaze.set_targets(keyboard(screen))
        opened.append(gaze)
        return gaze

    yield open_gaze
    for gaze in opened:
        gaze.close()
