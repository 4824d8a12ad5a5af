"""Rest, where the eyes may wander, and the Call key that is on every page."""

from aac_app.composer.composer import Composer
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import NoticesPanel, Screen, TextPanel
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target

LARGE_SIDE = 1.8


def call_key(composer: Composer, rect: Rect) -> Target:
    sounds = composer.services.sounds
    if sounds.calling:
        return Target("call", "Stop call", Kind.CALL, rect, sounds.stop_call, "bell-off", active=True)
    return Target("call", "Call", Kind.CALL, rect, sounds.start_call, "bell")


class RestPage(BasePage):
    def screen(self) -> Screen:
        # Both keys are at the top edge, away from the middle of the screen where a resting gaze settles.
        side = LARGE_SIDE if self.composer.settings.display.large_keys else 1
        wake = Target("wake", "Wake", Kind.COMMAND, Rect(10 - side, 0, side, side), self.composer.home, "sun")
        scanning = self.composer.settings.gaze.method == "scan"
        how = "choose Wake with your switch" if scanning else "take a long look at Wake"
        text = "Calling for help" if self.composer.services.sounds.calling else f"Resting.\nTo go on, {how}."
        problems = tuple(notice for notice in self.composer.notices.all() if notice.problem)
        return Screen(
            (call_key(self.composer, Rect(1, 0, side, side)), wake),
            (
                TextPanel(Rect(2.5, 2.4, 6, 1.2), text, size=0.3),
                NoticesPanel(Rect(2.5, 4, 6, 1.3), problems),
            ),
            resting=True,
        )
