"""The Voice tab: how the user sounds, and how the partner is heard."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QProgressBar

from aac_app.profile.choices import CHOICES
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, column, form, named, note, row, side_by_side
from aac_app.voice.messages import DEFAULT_VOICE, Voice, best_first

MENUS = {
    ("voice", "rate"): "Speech speed",
    ("voice", "volume"): "Volume",
    ("voice", "device"): "Speaker",
    ("voice", "lead_in_ms"): "Pause for Bluetooth",
    ("voice", "call_device"): "Speaker for Call",
    ("listening", "mode"): "Listen to the partner",
    ("listening", "device"): "Microphone",
}
LEAD_INS = {0: "None", 300: "0.3 s", 600: "0.6 s", 1000: "1 s", 2000: "2 s"}


class VoiceTab(Tab):
    title = "Voice"
    introduction = (
        "Choose a voice with the user. A banked voice is in the list once it is installed on this computer. "
        "If a Bluetooth speaker clips the first word, add a pause."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._voices: list[Voice] | None = None
        self._in_use = ""
        self._table: Table[Voice] = Table("Voices", ("Voice", "Status"), self._cells)
        self._table.doubleClicked.connect(lambda: self._preview())
        self._menus = {setting: named(QComboBox(), title) for setting, title in MENUS.items()}
        for setting, menu in self._menus.items():
            menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            menu.activated.connect(partial(self._change, setting))
        self._notice, self._progress = note(), named(QProgressBar(), "Download")
        buttons = row(button("Use this voice", self._use, primary=True), button("Hear it", self._preview), None)
        buttons.addWidget(self._progress)
        menus = form(*self._menus.values())
        menus.setVerticalSpacing(4)  # set-up gets only 440 pixels of a small screen
        left = column(menus, self._notice, None)
        self.body.addLayout(side_by_side(left, column(self._table, buttons)), 1)

    def refresh(self) -> None:
        speaker = self.session.speaker
        if self._voices is None:  # not before the tab is opened, since it starts processes
            self._voices = []
            speaker.voices_listed.connect(self._take_voices)
            speaker.changed.connect(self._show_speaker)
            speaker.finished.connect(self._look_for_downloads)
            speaker.list_voices()
        self._settings = self.profile.settings()
        self._in_use = self._settings.voice.voice
        self._table.show_items([DEFAULT_VOICE, *self._voices])
        self._table.viewport().update()
        speaker.configure(self._settings.voice)

    def _cells(self, voice: Voice) -> tuple[str, str]:
        return voice.name, "In use" if voice.id == self._in_use else "Downloads once" if voice.needs_download else ""

    def _take_voices(self, voices: list[Voice]) -> None:
        chosen, self._voices = self._table.chosen(), best_first(voices, self._settings.prediction.language)
        self._table.show_items([DEFAULT_VOICE, *self._voices])
        for at, voice in enumerate(self._table.items):
            if chosen and voice.id == chosen[0].id:
                self._table.selectRow(at)

    def _look_for_downloads(self) -> None:
        if any(voice.needs_download for voice in self._table.chosen()):
            self.session.speaker.list_voices()

    def _show_speaker(self) -> None:
        speaker = self.session.speaker
        self._notice.setText(speaker.notice)
        self._progress.setVisible(speaker.progress is not None)
        self._progress.setValue(round(100 * (speaker.progress or 0)))
        for (section, name), menu in self._menus.items():
            value, labels = getattr(getattr(self._settings, section), name), self._labels(section, name)
            labels.setdefault(value, str(value))
            if [menu.itemData(at) for at in range(menu.count())] != list(labels):
                with QSignalBlocker(menu):
                    menu.clear()
                    for option, label in labels.items():
                        menu.addItem(label, option)
            menu.setCurrentIndex(list(labels).index(value))

    def _labels(self, section: str, name: str) -> dict[Any, str]:
        if name.endswith("device"):
            devices = self.session.speaker.devices
            names = devices.speakers if section == "voice" else devices.microphones
            return {"": "The computer’s default", **{device: device for device in names}}
        return dict(next((c.labels for c in CHOICES if (c.section, c.name) == (section, name)), LEAD_INS))

    def _change(self, setting: tuple[str, str], at: int) -> None:
        self.session.change_setting(*setting, MENUS[setting], self._menus[setting].itemData(at))

    def _preview(self) -> None:
        self.session.speaker.preview(next((voice.id for voice in self._table.chosen()), self._in_use))

    def _use(self) -> None:
        if chosen := self._table.chosen():
            self.session.change_setting("voice", "voice", "The voice", chosen[0].id)
        else:
            self.session.reported.emit("Click a voice in the list first.", True)
