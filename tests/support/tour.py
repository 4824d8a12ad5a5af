"""Every screen that a user can come to, found by trying each key of each page."""

from itertools import chain
from types import SimpleNamespace

from aac_app.clinic.live.pages import HOW_TO_STOP, SessionPage
from aac_app.composer.draft import Draft
from aac_app.composer.looks import Habit
from aac_app.composer.notices import Notice
from aac_app.composer.pages.enrolment import BetweenRoundsPage
from aac_app.composer.pages.eyes import DotsPage, HeadPage, OutcomePage
from aac_app.composer.pages.glance import GlancePage
from aac_app.composer.pages.glance_word import GlancedSpelling
from aac_app.composer.pages.meaning import MeaningPage
from aac_app.composer.pages.other_windows import SetupPage
from aac_app.composer.pages.show import UnheardPage
from aac_app.composer.stray_initials import Run
from aac_app.gaze.accuracy import Accuracy
from aac_app.gaze.correction import Fit
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.procedures import Outcome
from aac_app.profile.dictation import PersonalModel
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.store import Profile
from aac_app.profile.texts import Text
from aac_app.speech.own.jobs import Checked
from aac_app.voice.messages import Voice
from assets.translation import tr
from keyboards.geometry import Point, Rect
from keyboards.targets import Button
from predictors.requests import DictateRequest, ExpandRequest, Lesson
from tests.support.talker import HeldBackSpeech, give_dictation, heard
from tests.support.typist import HeldBackPredictions, Typist

USUAL = SimpleNamespace(
    people=[("Maria", "wife"), ("Tom", "son"), ("Dr. Okafor", "neurologist")],
    heard="Would you like anything before lunch?",
    message="Iwlsw",
    words=["Water", "When", "Would", "Wait", "We"],
    sentences=[
        "I would like some water.",
        "I would like some wine.",
        "I would love some water.",
        "I would like something warm.",
        "I will let someone wait.",
    ],
    said=["Good morning.", "I slept better last night.", "Please ask Tom to ring me after work.", "Thank you."],
    text=Text("For the clinic", "My breathing is worse when I lie flat. The new mask leaks. Can we try another?"),
    notices=[],
)
_RAMBLE = (
    "I have been meaning to tell you that the physiotherapist recommended repositioning my shoulders every couple of "
    "hours, particularly overnight, because otherwise the stiffness becomes unbearable by breakfast"
)
LONG = SimpleNamespace(
    people=[(f"Wilhelmina Featherstonehaugh-Cholmondeley {n}", "speech and language therapist") for n in range(24)],
    heard=f"{_RAMBLE}, hasn't it?",
    message=f"{_RAMBLE}. Tprrmseco",
    words=["Gastroenterologist", "Otorhinolaryngologist", "Uncharacteristically", "Telecommunications", "I"],
    sentences=[
        f"The physiotherapist recommended repositioning my shoulders especially carefully {end}."
        for end in ("overnight", "occasionally", "outdoors", "often", "otherwise")
    ],
    said=[f"{_RAMBLE[: 30 + 6 * n]} {n}." for n in range(30)] + [f"{_RAMBLE}. " * 4],
    text=Text(_RAMBLE[:60], f"{_RAMBLE}. {_RAMBLE}, and {_RAMBLE}. Thank you."),
    notices=[
        Notice("No language model", "The download stopped, as the network cannot be reached. It is retried.", True),
        Notice("Sound problem", "The chosen speaker is not plugged in, so the computer's own is in use.", True),
        Notice("Getting listener", "Downloading the model for listening, once only: 40%.", progress=0.4),
    ],
)
NEVER_LEAD_ON = ("key", "word", "sentence", "say", "backspace", "call", "undo", "speak", "keyboard", "back", "previous")


class _Predictions(HeldBackPredictions):
    """The content's own words and sentences, so that the pictures do not change with the models."""

    def __init__(self, content):
        super().__init__()
        self._content = content

    def ask(self, *requests):
        ticket = super().ask(*requests)
        for request in requests:
            expands = isinstance(request, ExpandRequest | DictateRequest)
            self.answer(type(request), self._content.sentences if expands else self._content.words)
        return ticket


def equip(composer):
    """Stand-ins for what only the running app has, so that no key is missing for want of it."""
    composer.services.gaze = GazeInput(composer.settings.gaze, lambda: Point(0, 0), Rect(0, 0, 1280, 720))
    composer.services.desktop = SimpleNamespace(copy=lambda _: None, press=lambda _: None)
    composer.services.open_window = lambda name: None
    composer.services.own_speech = HeldBackSpeech


def settled_user(content, language="en"):
    """Someone with people, a history and a long text, in the middle of a conversation."""
    profile = Profile.temporary()
    partner, *_ = [profile.partners.save(Partner(*person)) for person in content.people]
    profile.partners.save_company(PartnerAndTopic(partner.id))
    profile.texts.save(content.text)
    for text in content.said:
        profile.entries.add(make_entry(text[:300], "phrase", "My phrases"))
        profile.keep_message(Lesson(text, "earlier"), partner.uid)
    profile.save_settings(profile.settings().changed(prediction={"language": language}))
    user = Typist(_Predictions(content), profile)
    composer = user.composer
    with composer.updating():
        equip(composer)
        composer.conversation.last_said = content.said[-1]
        composer.hear(content.heard)
        composer.edit(lambda _: Draft(content.message))
        composer.accept(content.message)  # or Save and Keep would stop to ask about its initials
        user.sounds.voices = [Voice(f"system:{n}", name) for n, (name, _) in enumerate(content.people)]
        for notice in content.notices:
            composer.notices.set(notice, notice)
    return user


def screens(make_user, *, large_keys=False):
    """A name and a Screen for each, and with large keys for each open group too."""
    for name, user in chain(crawl(make_user), unbidden(make_user)):
        composer, settings = user.composer, user.composer.settings
        composer.change_settings(display={"large_keys": large_keys})
        yield name, composer.screen
        groups = [key.id for key in composer.screen.targets if key.id.startswith("group:") and key.action]
        for number, group in enumerate(groups, 1):
            user.select(group)
            yield f"{name} group {number}", composer.screen
            user.select("group:back")
        composer.change_settings(display={"large_keys": settings.display.large_keys})


def crawl(make_user):
    """Yield a name and a user on each screen that selections lead to. The caller may select and move on freely."""
    user, seen, paths = make_user(), set(), [()]
    fresh = _state(user)
    for path in paths:
        if _state(user) != fresh:
            user.composer.profile.stored.close()
            user = make_user()
        user.composer.home()
        user.select(*path)
        keys = {_kind(target.id): target.id for target in user.composer.screen.targets if target.action}
        page = user.composer.page
        identity = type(page), getattr(page, "title", ""), frozenset(keys) - {"speak", "undo"}
        if identity not in seen:
            seen.add(identity)
            paths += [(*path, key) for kind, key in keys.items() if kind not in NEVER_LEAD_ON and key not in path]
            yield " ".join(path) or "keyboard", user


def _kind(target_id):
    """Keys that differ only after the colon lead to pages of one kind, so one stands for them all."""
    return target_id if target_id.startswith("setting:") else target_id.partition(":")[0]


def _state(user):
    composer, memory = user.composer, user.composer.profile
    texts = composer.profile.stored.texts.all()
    modes = composer.other_program.dock, memory.private, composer.in_remark, composer.conversation.loudness
    return composer.draft, composer.settings, modes, memory.revision, texts


def unbidden(make_user):
    """As `crawl`, for the screens that no selection opens."""
    user = make_user()
    composer = user.composer
    figures = "Accuracy 1.2°, and 0.6° after correction. Precision 0.3°. The full keyboard should work."
    dots = DotsPage(composer, composer.services.gaze, composer.services.gaze.start_check)
    answers = [Button("agree", "I agree", print, "check"), Button("decline", "No", print, "x")]
    initials = Run(len(composer.draft.stem), len(user.text), composer.draft.pending)
    for name, page in {
        "no sound": UnheardPage(composer, composer.conversation.last_said, "No speaker is plugged in."),
        "initials left in": MeaningPage(composer, initials, tr("Speak"), print),
        "set-up open": SetupPage(composer),
        "check failed": OutcomePage(composer, Outcome(False, "The eyes were not seen."), dots),
        "check passed": OutcomePage(composer, Outcome(True, figures, Accuracy(1.2, 0.6, 0.3, "full", Fit())), dots),
        "head position": HeadPage(composer, composer.services.gaze),
        "clinic phrase": SessionPage(composer, "Dwell 0.5 s: phrase 2", "Type this:", answers, "Stay for lunch."),
        "clinic session": SessionPage(composer, "Clinic session", f"{HOW_TO_STOP}\nDo you agree?", answers),
    }.items():
        composer.home()
        composer.open(page)
        yield name, user
    habit = Habit(composer.profile)
    composer.home()
    composer.open(GlancePage(composer, habit, composer.page))
    yield "glancing", user
    composer.home()
    user.select("fix", "fix:1")
    composer.open(GlancedSpelling(composer, habit, composer.page))
    yield "glancing a word again", user
    yield from _talking(make_user)


def _talking(make_user):
    user = make_user()
    composer, speech = user.composer, give_dictation(user.composer)
    user.select("talk")
    speech.voice(0.5, 1, 1)
    speech.hearing.answer(heard(*USUAL.sentences, left_out=True))
    yield "dictating", user
    composer.change_settings(diary={"consent": True})
    model = PersonalModel("", "personal", 0, frozenset(), {"before": 0.6, "after": 0.7}, False)
    composer.profile.stored.personal_models.finished = lambda: [model]  # a profile in memory can keep no file
    for path in ("dictation",), ("dictation", "options"), ("dictation", "versions"), ("diary",):
        composer.home()
        user.select("more", "tools", *path)
        yield f"talker {' '.join(path)}", user
    for path, jobs in (("diary", "start-check"), speech.measuring), (("dictation", "round"), speech.hearing):
        composer.home()
        user.select("more", "tools", *path, "record")
        speech.voice(1, 1, 9)
        jobs.answer(Checked("", "Another voice was heard. Record it again while nobody else is talking.", True))
        yield f"talker {' '.join(path)}", user
    composer.home()
    composer.open(BetweenRoundsPage(composer, speech, 5, []))
    yield "between rounds", user
