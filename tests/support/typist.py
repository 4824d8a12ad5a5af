"""A user of the real composer, pages, profile and word model, with no window."""

from functools import cache

from aac_app.composer.composer import Composer
from aac_app.composer.pages.history import MessagePage
from aac_app.composer.pages.keyboard import OWN_PAGES
from aac_app.composer.pages.parts import READING
from aac_app.composer.pages.words import WordPage
from aac_app.composer.services import Services, Transcript
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from predictors.engine import Engine
from predictors.initials import comparable
from predictors.options import PredictorOptions
from predictors.protocols import Answer, ModelStatus

POLL_S = 0.05


@cache
def _engine():
    return Engine(PredictorOptions(predictors=("ngram",)))


def word_model():
    """The shipped n-gram predictor, having learned nothing."""
    _engine().relearn([])
    return ImmediatePredictions(_engine())


class ImmediatePredictions:
    """Has the engine's final answers on screen by the time a selection returns."""

    busy = False
    status = ModelStatus("off")

    def __init__(self, engine):
        self._engine, self._ticket, self._asked = engine, 0, ()
        self.learn, self.relearn = engine.learn, engine.relearn

    def ask(self, *requests):
        self._ticket += 1
        self._asked = requests
        return self._ticket

    def poll(self):
        asked, self._asked = self._asked, ()
        return [Answer(self._ticket, request, self._engine.answer(request), True) for request in asked]

    def configure(self, options):
        """The engine keeps the options that it was made with."""


class HeldBackPredictions:
    """Predictors that answer only when the test does, for the timing of answers."""

    busy = False
    status = ModelStatus("off")

    def __init__(self):
        self.asked, self.learned, self.configured, self._answers = [], [], [], []

    def ask(self, *requests):
        self.asked.append(requests)
        return len(self.asked)

    def latest(self, kind):
        return next(request for request in self.asked[-1] if isinstance(request, kind))

    def answer(self, kind, options, ticket=None, final=True):
        self._answers.append(Answer(ticket or len(self.asked), self.latest(kind), options, final))

    def poll(self):
        answers, self._answers = self._answers, []
        return answers

    def learn(self, lessons):
        self.learned += lessons

    def relearn(self, lessons):
        self.learned = list(lessons)

    def configure(self, options):
        self.configured.append(options)


class Typist:
    def __init__(self, predictions=None, profile=None, **options):
        self.sounds, self._now = Transcript(), 0.0
        self.predictions = predictions or word_model()
        profile = profile or Profile.temporary()
        settings, services = LiveSettings(profile, profile.settings()), Services(self.predictions, self.sounds)
        self.composer = Composer(profile, settings, services, OWN_PAGES, **options)

    @property
    def text(self):
        return self.composer.draft.text

    def select(self, *ids):
        for target_id in ids:
            target = self.composer.screen.target(target_id)
            assert target and target.action, f"{target_id} cannot be selected"
            self.composer.select(target_id)

    def type(self, keys):
        self.select(*(f"key:{'space' if key == ' ' else key}" for key in keys))

    def labels(self, kind):
        return [target.label for target in self.composer.screen.targets if target.id.startswith(f"{kind}:")]

    def pick(self, kind, text):
        offered = [comparable(label) for label in self.labels(kind)]
        self.select(f"{kind}:{offered.index(comparable(text))}")

    def wait(self, seconds, looking_at=None):
        """Time passes as it does in the window, in polls of the gaze. The eyes are on a key, or else reading."""
        for _ in range(round(seconds / POLL_S)):
            self._now += POLL_S
            key = self.composer.screen.target(looking_at)
            self.composer.gazed(self._now, key.rect.centre if key else READING.centre)

    def forget(self, word):
        WordPage(self.composer, word).entries()[-1].action()
        self.select("confirm")

    def erase(self, message):
        MessagePage(self.composer, message).entries()[-1].action()
        self.select("confirm")

    def receive(self, kind, *options, final=True):
        """With HeldBackPredictions: these answers arrive."""
        self.predictions.answer(kind, list(options), final=final)
        self.composer.refresh()

    def visit_every_page(self, path=()):
        """Yield on each page that More leads to, at any depth. Keys that do anything else are left alone."""
        self.composer.home()
        self.select(*path)
        yield path
        targets = [target.id for target in self.composer.screen.targets if target.action]
        for target_id in targets:
            if opens_page(target_id) and target_id not in path and "rest" not in path:
                yield from self.visit_every_page((*path, target_id))


def opens_page(target_id):
    pages = ("more", "rest", "fix", "fix:0", "numbers", "accents", "edit", "settings", "eyes", "voice", "check")
    personal = ("phrases", "page:Urgent", "people", "topic", "history", "erase-all", "my-words", "my-word:0")
    talking = ("texts", "text:0", "change-text", "show", "program", "tools", "be-heard")
    settings = ("sound", "screen", "suggestions", "times")
    return target_id in pages + personal + talking + settings or target_id.startswith("setting:")
