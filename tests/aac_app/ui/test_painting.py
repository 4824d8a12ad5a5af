import pytest
from PySide6.QtGui import QColor

from aac_app.composer import physical
from aac_app.ui.theme import THEMES
from aac_app.ui.window import Window
from tests.support.typist import Typist


def luminance(colour):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa_contrast(theme):
    for ink in theme.text, theme.muted, theme.accent, theme.speak, theme.alarm, theme.warning, *theme.options:
        for face in theme.background, theme.panel, theme.letter, theme.command:
            dark, light = sorted((luminance(ink), luminance(face)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, face)


@pytest.mark.parametrize("text", ["ty", "👩‍👩‍👧 <b>" + "long " * 1500 + "x" * 300], ids=["initials", "huge"])
def test_every_page_paints_each_of_its_keys(qapp, text):
    user, window = Typist(), Window()
    user.composer.edit(lambda draft: type(draft)(text))
    physical.press(user.composer, physical.Control.TAB)
    physical.press(user.composer, text)
    window.setGeometry(0, 0, 1280, 720)
    for path in user.visit_every_page():
        if len(path) <= 3:
            window.show_screen(user.composer.screen, "contrast")
            image = window.grab().toImage()
            for target in (key for key in user.composer.screen.targets if key.is_shown):
                key = image.copy(window.on_desktop(target.rect).toRect())
                assert len(set(bytes(key.constBits()))) > 2, (path, target.id)
