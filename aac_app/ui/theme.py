"""Colours and the typeface."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from assets import ASSETS


@dataclass(frozen=True)
class Theme:
    background: str
    panel: str
    letter: str
    command: str
    """These two are the faces of keys."""
    outline: str
    text: str
    muted: str
    accent: str
    speak: str
    alarm: str
    warning: str
    options: tuple[str, ...]
    """One for each sentence option. They differ in number as well, so colour is never the only cue."""

    @property
    def frame(self) -> QColor:
        """Around text that is only to be read: fainter than a key, so that it is not taken for one."""
        return blend(self.panel, self.text, 0.25)

    def option(self, slot: int) -> str:
        return self.options[slot % len(self.options)]


THEMES = {
    "dark": Theme(
        background="#101419",
        panel="#171c23",
        letter="#2a323d",
        command="#191f27",
        outline="#00000000",
        text="#eef1f5",
        muted="#a3aebc",
        accent="#7fbcf5",
        speak="#7fd3a8",
        alarm="#ff9a8f",
        warning="#f2c46d",
        options=("#7fbcf5", "#f0c070", "#6fd6cd", "#eba3cb", "#bdb0fa"),
    ),
    "light": Theme(
        background="#d9dee5",
        panel="#fbfcfd",
        letter="#ffffff",
        command="#e6eaef",
        outline="#bcc4cf",
        text="#171d25",
        muted="#505b69",
        accent="#145fa8",
        speak="#14683f",
        alarm="#ad2a1e",
        warning="#845400",
        options=("#145fa8", "#8a5300", "#086861", "#a02c6c", "#5b46bb"),
    ),
    "contrast": Theme(
        background="#000000",
        panel="#000000",
        letter="#000000",
        command="#000000",
        outline="#ffffff",
        text="#ffffff",
        muted="#dddddd",
        accent="#ffe600",
        speak="#5cff9d",
        alarm="#ff9a8f",
        warning="#ffe600",
        options=("#6fd0ff", "#ffe600", "#5cffe8", "#ffa6e4", "#d0c2ff"),
    ),
}


def blend(base: str | QColor, over: str | QColor, share: float) -> QColor:
    low, high = QColor(base), QColor(over)
    channels = zip((low.red(), low.green(), low.blue()), (high.red(), high.green(), high.blue()), strict=True)
    red, green, blue = (round(a + share * (b - a)) for a, b in channels)
    return QColor(red, green, blue)


@cache
def _family() -> str:
    fonts = [QFontDatabase.addApplicationFont(str(file)) for file in sorted((ASSETS / "fonts").glob("*.ttf"))]
    return QFontDatabase.applicationFontFamilies(fonts[0])[0]


def font(pixels: float, *, bold: bool = False) -> QFont:
    result = QFont(_family())
    result.setPixelSize(max(1, round(pixels)))
    result.setBold(bold)
    return result
