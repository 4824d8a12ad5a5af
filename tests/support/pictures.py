"""Pictures of the screens, painted as the window paints them.

python -m tests.support.pictures          the guide's, with the language model's own sentences, into docs/images
python -m tests.support.pictures FOLDER   every screen, in each theme and at two sizes, with usual and long content
"""

import sys
from functools import cache, partial
from itertools import product
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPen

from aac_app.composer.draft import Draft
from aac_app.composer.pages.glancing import Glancing
from aac_app.composer.screen import Screen
from aac_app.ui.canvas import to_pixels
from aac_app.ui.theme import THEMES
from aac_app.ui.window import Feedback, paint_screen
from predictors.engine import Engine
from predictors.options import PredictorOptions
from tests.support import tour
from tests.support.talker import give_dictation, heard
from tests.support.typist import ImmediatePredictions, Typist

GUIDE = Path(__file__).parents[2] / "docs" / "images"
LETTER = "Dear Sam,\nThank you for the flowers. They are by my window. Come again when you can. "
SMALL, LARGE = (1280, 720), (1920, 1080)


def picture(screen, theme="dark", size=SMALL, progress=None):
    area = QSize(size[0], round(size[1] * (screen.dock.share if screen.dock else 1)))
    if screen.aside:
        area = to_pixels(screen.aside, Screen(()), area).size().toSize()
    image = QImage(area, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_screen(painter, screen, THEMES[theme], area, Feedback(progress or {}), QRectF(image.rect()))
    return image


def to_pillow(image):
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")


def save_small(image, name):
    to_pillow(image).quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1).save(GUIDE / f"{name}.png", optimize=True)


@cache
def _engine():
    return Engine(PredictorOptions())


def new_user():
    _engine().relearn([])
    return Typist(ImmediatePredictions(_engine()))


def save_guide():
    user = new_user()
    composer = user.composer
    tour.equip(composer)

    def save(name, progress=None):
        save_small(picture(composer.screen, progress=progress), name)

    composer.hear("Can I get you anything?")
    user.type("iwlsw")
    save("main", {"say:0": 0.7})
    user.select("more", "settings", "setting:display.large_keys", "choice:True", "keyboard")
    save("large-keys")
    composer.change_settings(display={"large_keys": False})
    user.select("sentence:0", "more")
    save("more")
    user.select("speak", "more", "phrases", "page:Comfort")
    save("phrases")
    user.select("keyboard", "urgent")
    save("urgent")
    user.select("keyboard", "more", "settings")
    save("settings")
    user.select("keyboard")
    composer.hear("Would you like tea, coffee or juice?")
    save("replies")
    composer.hear("Is there anything else you need?")
    user.type("pctw")
    user.select("fix")
    save("fix")
    user.select("fix:3")
    save("spell")
    composer.home()
    composer.edit(lambda _: Draft(LETTER))
    user.select("more", "edit", "place:6")
    save("edit")
    composer.edit(lambda _: Draft("See you on Sunday. "))
    user.select("keyboard", "more", "tools", "dock")
    save("docked")


def save_dictation():
    """The microphone and the recogniser are stand-ins."""
    user = new_user()
    tour.equip(user.composer)
    speech = give_dictation(user.composer)
    user.select("talk")
    speech.voice(0.5, 1, 1)
    speech.hearing.answer(heard("Please open the window.", "Please open a window.", "Please hold the window."))
    save_small(picture(user.composer.screen), "dictation")
    user.select("more", "tools", "dictation", "round", "record")
    speech.voice(1, 0.5)
    user.composer.page.advance(0)
    save_small(picture(user.composer.screen), "read-aloud")


def save_glancing():
    user = new_user()
    composer = user.composer
    tour.equip(composer)
    composer.change_settings(gaze={"method": "glance"})
    glancing = Glancing(composer)
    keys = [composer.screen.target(f"key:{letter}").rect for letter in "openthewindow"]
    for key in keys:
        glancing.look(key.centre, 260)
    glancing.look_up()
    image = picture(composer.screen)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(240, 190, 100, 150), 4))
        painter.drawPolyline([to_pixels(key, composer.screen, image.size()).center() for key in keys])
    save_small(image, "glance")
    user.select("fix:2")
    save_small(picture(composer.screen), "glance-word")


def save_spanish():
    user = Typist(ImmediatePredictions(Engine(PredictorOptions(language="es"))))
    tour.equip(user.composer)
    user.composer.change_settings(prediction={"language": "es"})
    user.type("mdle")
    save_small(picture(user.composer.screen), "spanish")


def save_all(folder):
    for (content_name, content), large_keys in product({"usual": tour.USUAL, "long": tour.LONG}.items(), (False, True)):
        for name, screen in tour.screens(partial(tour.settled_user, content), large_keys=large_keys):
            for theme, size in product(THEMES, (SMALL, LARGE)):
                place = folder / f"{content_name}-{theme}-{size[1]}{'-large-keys' * large_keys}"
                place.mkdir(parents=True, exist_ok=True)
                picture(screen, theme, size).save(str(place / f"{name.replace(':', '-')}.png"))


if __name__ == "__main__":
    application = QGuiApplication(["pictures", "-platform", "offscreen"])
    if sys.argv[1:]:
        save_all(Path(sys.argv[1]))
    else:
        save_guide()
        save_glancing()
        save_spanish()
        save_dictation()
