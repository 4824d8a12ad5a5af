"""The README's animation: `python -m tests.support.animation` remakes docs/images/demo.gif. Linux only.

It is the whole app with a new profile and default settings. Simulated eyes select by dwell, and the sentences are the
language model's own. Only the gaze dot and the captions are drawn on top. The clock is simulated, and it stands still
while the model works, so the animation does not show that wait.
"""

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from aac_app.ui.theme import THEMES, font
from aac_app.ui.window import make_application
from benchmarks.app_common import desktop
from keyboards.geometry import Point, Rect
from tests.support.gazing import AppGazer
from tests.support.pictures import GUIDE, to_pillow
from tests.support.waiting import wait_until

QUESTION, ANSWER, INITIALS = "Can I get you anything?", "I would like some water.", "iwlsw"
FRAME_S, MOVE_FRAMES = 0.05, 4
CAPTION_HEIGHT, WIDTH = 64, 960
GAZE_DOT = QColor(255, 196, 80, 190)
PATIENCE_S = 600


class Film:
    def __init__(self, eyes):
        self.eyes, self.frames, self.caption = eyes, [], ""
        self._gaze = eyes.at(5, 1.5)

    def move_to(self, place):
        start = self._gaze
        for step in range(1, MOVE_FRAMES + 1):
            self._gaze = Point(*(old + (new - old) * step / MOVE_FRAMES for old, new in zip(start, place, strict=True)))
            self._frame()

    def look(self, place, seconds):
        self.move_to(place)
        for _ in range(round(seconds / FRAME_S)):
            self._frame()

    def select(self, target_id):
        eyes, count = self.eyes, len(self.eyes.selected)
        self.move_to(eyes.centre(target_id))
        while len(eyes.selected) == count:
            self._frame()
        assert eyes.selected[count:] == [target_id]
        self._frame()
        self.settle()

    def settle(self):
        """Until the model has answered and the key's flash is over."""
        eyes = self.eyes
        wait_until(lambda: not (eyes.composer.busy or eyes.window._feedback.flashing), PATIENCE_S)

    def _frame(self):
        eyes, theme = self.eyes, THEMES["dark"]
        eyes.look(self._gaze, FRAME_S, tremor=4)
        window = eyes.window.grab()
        frame = QImage(window.width(), window.height() + CAPTION_HEIGHT, QImage.Format.Format_RGB32)
        frame.fill(QColor(theme.text))
        with QPainter(frame) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawPixmap(0, 0, window)
            painter.setFont(font(30, bold=True))
            painter.setPen(QColor(theme.background))
            under = QRectF(0, window.height(), window.width(), CAPTION_HEIGHT)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, self.caption)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(GAZE_DOT)
            painter.drawEllipse(QPointF(*eyes.pointer) - eyes.window.on_desktop(Rect(0, 0)).topLeft(), 10, 10)
        self.frames.append(to_pillow(frame.scaledToWidth(WIDTH, Qt.TransformationMode.SmoothTransformation)))


def play(film):
    eyes, composer = film.eyes, film.eyes.composer
    wait_until(lambda: eyes.app.predictions.status.state == "ready", PATIENCE_S)
    composer.hear(QUESTION)
    film.settle()
    film.caption = f"Someone asks: “{QUESTION}”"
    film.look(eyes.at(4.7, 0.2), 2)
    film.caption = f"To say “{ANSWER}” look at its first letters: {' '.join(INITIALS)}"
    for letter in INITIALS:
        film.select(f"key:{letter}")
    film.caption = "Read Sayso’s guesses"
    film.look(eyes.at(3.2, 0.95), 0.6)
    film.look(eyes.at(5.4, 0.95), 1)
    film.caption = "The first is right, so look at Say 1"
    film.select("say:0")
    assert composer.conversation.last_said == ANSWER, "the model now guesses otherwise: choose another example"
    film.caption = f"Sayso says: “{ANSWER}”"
    film.look(eyes.at(5.6, 0.6), 2.6)


def save(frames):
    """One palette for all the frames, so that each stores only what changed."""
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, number * sample.height))
    palette = strip.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(GUIDE / "demo.gif", save_all=True, append_images=others, duration=FRAME_S * 1000, loop=0)


if __name__ == "__main__":
    with desktop() as (scratch, _):
        application = make_application()
        film = Film(AppGazer(scratch / "profile"))
        try:
            play(film)
        finally:
            film.eyes.close()
        save(film.frames)
        application.shutdown()  # Qt aborts if its display goes first
