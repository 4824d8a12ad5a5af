"""A few settings as a form of menus, for a tab that is about one task."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aac_app.settings.description import Labels, Setting
from aac_app.settings.schema import all_settings
from aac_app.ui.forms.widgets import Menu, form, without_margins
from aac_app.ui.forms.workspace import Workspace


class SettingMenus(QWidget):
    """Its tab calls `refresh`. A setting that has no menu of its own is a speaker or a microphone."""

    def __init__(self, session: Workspace, *names: str, labels: dict[str, Labels] | None = None) -> None:
        """`labels` has plainer words for some of a menu's values, by the setting's full name."""
        super().__init__()
        self._session, self._labels, self._follows_devices = session, labels or {}, False
        self._menus = {name: Menu(all_settings()[name].title) for name in names}
        for name, menu in self._menus.items():
            menu.setSizeAdjustPolicy(Menu.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            menu.setToolTip(all_settings()[name].help.replace("`", ""))
            menu.activated.connect(partial(self._change, all_settings()[name], menu))
        self.setLayout(without_margins(form(*self._menus.values())))

    def refresh(self) -> None:
        for name, menu in self._menus.items():
            setting = all_settings()[name]
            usual, plainer = setting.menu or self._devices(setting), self._labels.get(name, {})
            options = {value: plainer.get(value, label) for value, label in usual.items()}
            menu.show_options(options, setting.value(self._session.settings.current))

    def _devices(self, setting: Setting) -> Labels:
        speaker = self._session.speaker
        if not self._follows_devices:  # not before the tab is opened, since the speaker starts processes
            self._follows_devices = True
            speaker.changed.connect(self.refresh)
        devices = speaker.devices.speakers if setting.section == "voice" else speaker.devices.microphones
        return {"": "The computer’s default", **{device: device for device in devices}}

    def _change(self, setting: Setting, menu: Menu, at: int) -> None:
        self._session.change_setting(setting, menu.value_at(at))
