"""The Listening tab: how the partner is heard."""

from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import column, note, side_by_side
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.level_meter import LevelMeter
from aac_app.ui.setup.setting_menus import SettingMenus

MODES = (
    "Off: the microphone stays closed.",
    "Always: it is open unless the user is resting. While it is open, the keyboard has a red frame.",
    "One turn: it opens when the user selects Listen. Choose this for a room with a television.",
)


class ListeningTab(Tab):
    title = "Listening"
    introduction = (
        "Sayso can hear what others say to the user, and offer replies that fit. Nothing that it hears is saved or "
        "leaves this computer. Ask the user whether they want it."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._menus = SettingMenus(session, "listening.mode", "listening.device")
        first_time = note("The first time, the keyboard downloads what it needs to understand speech.")
        left = column(self._menus, LevelMeter(session), None)
        right = column(*(note(mode, "") for mode in MODES), first_time, None)
        self.body.addLayout(side_by_side(left, right, shares=(1, 1)), 1)

    def refresh(self) -> None:
        self._menus.refresh()
