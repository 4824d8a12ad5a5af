"""The Call tab: where the alarm rings, and a test of it."""

from functools import cached_property

from aac_app.audio.alerts import Alerts
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.setting_menus import SettingMenus

RING = "Ring Call now"
STEPS = (
    "1. Warn the user, as it is loud. Then ring it.",
    "2. Go to where you sleep, shut the doors, and listen.",
    "3. Come back and stop it. Ask the user to select Call too.",
)


class CallTab(Tab):
    title = "Call"
    introduction = "Call is the alarm that the user rings for help. Make sure that you can hear it from another room."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._menus = SettingMenus(session, "voice.call_device", "voice.call_volume")
        self._is_ringing = False
        self._button = button(RING, lambda: self._ring(on=not self._is_ringing), primary=True)
        muted = note("Sayso cannot tell that the computer is muted, so try Call before each night.")
        left = column(self._menus, row(self._button, None), None)
        self.body.addLayout(side_by_side(left, column(*(note(step, "") for step in STEPS), muted, None), (1, 1)), 1)

    def refresh(self) -> None:
        self._menus.refresh()

    def hideEvent(self, event: object) -> None:
        """A test that rang on out of sight would be taken for the user's own Call."""
        if self._is_ringing:
            self._ring(on=False)

    @cached_property
    def _alerts(self) -> Alerts:
        session = self.session
        alerts = Alerts(session.settings.current.voice, self)
        session.settings.follow(lambda settings: settings.voice, alerts.configure)
        session.closing.connect(alerts.close)
        alerts.call_sounded.connect(self._report_ringing)
        alerts.call_failed.connect(lambda reason: session.report_problem(f"Call cannot be heard. {reason}"))
        return alerts

    def _report_ringing(self) -> None:
        problem = self._alerts.player.problem(self.session.settings.current.voice.call_device)
        self.session.reported.emit(f"Call is ringing. {problem}".strip(), bool(problem))

    def _ring(self, *, on: bool) -> None:
        self._is_ringing = on
        self._button.setText("Stop ringing" if on else RING)
        if on:
            self._alerts.start_call()
        else:
            self._alerts.stop_call()
            self.session.report("If it was faint, turn up the computer’s own volume too.")
