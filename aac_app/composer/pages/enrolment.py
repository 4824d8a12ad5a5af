"""Dictation's own page: turning it on, teaching it in rounds, how well it understands, and going back."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.own_speech import OwnSpeech
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import AnswersPage, ErasePage, ListPage
from aac_app.composer.pages.reading_aloud import IN_PRIVATE, ReadingPage, Step
from aac_app.profile.dictation import PersonalModel, Source, Utterance
from aac_app.speech.choosing import Attempt, choose
from aac_app.speech.own import learning
from aac_app.speech.own.jobs import CheckSentence, KeepUtterance, Speech, TakeBackUtterance
from aac_app.speech.own.learning import ROUND, ROUNDS
from aac_app.speech.phones import Language
from assets.translation import later, retold, tr
from keyboards.targets import Button, Kind

LONGEST_SENTENCE_S = 60
OTHER_RECORDINGS = 100
"""The latest of those that were not read here, which also show what is misheard."""
ABOUT = later(
    "Say a sentence, and Sayso offers it, to be repeated in a clear voice. "
    "It can learn your own way of speaking. Its model downloads once, and your speech stays on this computer."
)


class _Progress:
    """What the profile says about dictation, read again only after it changes."""

    def __init__(self, composer: Composer) -> None:
        self._profile, self._revision = composer.profile, -1
        self.read, self.understood = 0, ""
        self.sources: set[Source] = set()
        """Of the recordings that there are to learn from."""
        self.models: list[PersonalModel] = []
        self.in_use: PersonalModel | None = None

    def now(self) -> "_Progress":
        if self._revision != self._profile.revision:
            self._revision = self._profile.revision
            self._profile.read(self._load, None)
        return self

    def _load(self) -> None:
        stored = self._profile.stored
        self.read = learning.sentences_read(stored)
        self.sources = {each.source for each in stored.utterances.with_banked()}
        self.models, self.in_use = stored.personal_models.finished(), stored.personal_models.in_use()
        self.understood = learning.understood(stored)


class _DictationPage(AnswersPage):
    title = later("Dictation")

    def __init__(self, composer: Composer, speech: OwnSpeech) -> None:
        super().__init__(composer)
        self.speech, self._progress = speech, _Progress(composer)

    def _standing(self) -> str:
        """How well the user is understood, and what learning is doing."""
        progress, trainer = self._progress.now(), self.speech.learning
        if trainer.progress is not None:
            now = tr("Learning: {share}. You can type meanwhile.", share=f"{trainer.progress:.0%}")
        elif trainer.problem:
            now = f"{tr('Learning stopped.')} {retold(trainer.problem)}"
        else:
            now = ""
        return f"{progress.understood}\n{now}".strip()

    def _round_key(self, read: int, attempts: list[Attempt] | None = None) -> Button:
        profile, number = self.composer.profile, read // ROUND + 1

        def start() -> None:
            if attempts is not None:  # the rest between rounds is not a page to come back to
                self.composer.back()
            self.composer.open(RoundPage(self.composer, self.speech, read, attempts or _attempts(self.composer)))

        hint = tr("Round {number} of {rounds}", number=number, rounds=ROUNDS) if number <= ROUNDS else tr("Extra round")
        return Button("round", tr("Read aloud"), None if profile.private else start, "book-open", hint)


class DictationPage(_DictationPage):
    def entries(self) -> list[Button]:
        composer, progress, trainer = self.composer, self._progress.now(), self.speech.learning
        if not composer.settings.dictation.on:
            self.text, self.hint = tr(ABOUT), ""
            on = Button("turn-on", tr("Turn on"), partial(composer.change_settings, dictation={"on": True}), "check")
            return [on, _erase_key(composer)] if progress.sources - {"banked"} or progress.models else [on]
        self.text = self._standing()
        usual = later("Talk is on the keyboard. Reading aloud teaches it: those recordings are kept in your profile.")
        self.hint = IN_PRIVATE if composer.profile.private else usual
        if trainer.progress is None:
            can_learn = progress.sources and not composer.profile.private
            learn = Button("learn", tr("Learn now"), trainer.start if can_learn else None, "repeat")
        else:
            learn = Button("learn", tr("Stop learning"), trainer.stop, "square", active=True)
        versions = partial(composer.open, VersionsPage(composer, progress)) if progress.models else None
        return [
            self._round_key(progress.read),
            learn,
            Button("versions", tr("Versions"), versions, "history"),
            Button("options", tr("Options"), partial(composer.open, OptionsPage(composer)), "settings"),
        ]


class OptionsPage(ListPage):
    title, columns = later("Dictation options"), 4

    def entries(self) -> list[Button]:
        return [*choice_entries(self.composer, "dictation"), _erase_key(self.composer)]


class VersionsPage(ListPage):
    title, hint, columns = later("Versions"), later("If Sayso understood you better before, choose that version."), 4

    def __init__(self, composer: Composer, progress: _Progress) -> None:
        super().__init__(composer)
        self._progress = progress

    def entries(self) -> list[Button]:
        progress = self._progress.now()
        return [self._key(at, model) for at, model in enumerate([None, *progress.models])]

    def _key(self, at: int, model: PersonalModel | None) -> Button:
        profile = self.composer.profile
        use = partial(profile.change, partial(profile.stored.personal_models.use, model), later("Version changed"), "")
        label, hint = tr("Untaught"), ""
        if model and model.role == "seed":
            label, hint = tr("The clinic’s"), learning.made_when(model)
        elif model:
            label, hint = (
                tr("Understood {share}", share=f"{model.figures.get('after', 0):.0%}"),
                learning.made_when(model),
            )
        return Button(f"version:{at}", label, use, hint=hint, active=model == self._progress.in_use)


class RoundPage(ReadingPage):
    """The rest of a round: one that was left goes on where it stopped."""

    def __init__(self, composer: Composer, speech: OwnSpeech, read: int, attempts: list[Attempt]) -> None:
        super().__init__(composer, speech, speech.hearing, [])
        self._earlier, self._attempts, self._skipped = read, attempts, list[str]()
        self.steps = self._choose(ROUND - read % ROUND)

    def heading(self) -> str:
        done = self._earlier % ROUND + min(self.at, len(self.steps) - 1)
        round_number = self._earlier // ROUND + 1
        return tr("Round {round}, sentence {number} of {count}", round=round_number, number=done + 1, count=ROUND)

    def check(self, step: Step, speech: Speech) -> object:
        return CheckSentence(speech)

    def describe(self, result: str) -> str:
        return tr("Sayso heard: “{text}”", text=result)

    def keep(self, step: Step, speech: Speech, result: str) -> None:
        self._attempts.append(Attempt(step.text, result))
        self.jobs.keep(KeepUtterance(speech.sound, step.text, "read", result))

    def take_back(self, step: Step) -> None:
        self._attempts.pop()
        self.jobs.keep(TakeBackUtterance(step.text))

    def skip(self) -> None:
        """Another sentence takes its place."""
        self._skipped.append(self.steps.pop(self.at).text)
        self.steps += self._choose(1)

    def finish(self) -> None:
        self.speech.learning.allow()
        self.composer.open(BetweenRoundsPage(self.composer, self.speech, self._earlier + self.at, self._attempts))

    def _choose(self, count: int) -> list[Step]:
        settings = self.composer.settings
        language: Language = "es" if settings.prediction.language == "es" else "en"
        unwanted = [*self._skipped, *(step.text for step in self.steps)]
        instruction = later("Then read the sentence in your everyday voice.")
        return [
            Step("sentence", instruction, text, LONGEST_SENTENCE_S, settings.dictation.wait_s)
            for text in choose(self._attempts, count, language, unwanted)
        ]


class BetweenRoundsPage(_DictationPage):
    title, hint = later("Round done"), later("Rest as long as you like. The next round can wait for another day.")

    def __init__(self, composer: Composer, speech: OwnSpeech, read: int, attempts: list[Attempt]) -> None:
        super().__init__(composer, speech)
        self._read, self._attempts = read, attempts

    def entries(self) -> list[Button]:
        self.text = self._standing()
        stop = Button("enough", tr("Enough for now"), self.composer.home, "keyboard")
        return [self._round_key(self._read, self._attempts), stop]


def _erase_key(composer: Composer) -> Button:
    erase = partial(composer.profile.erase, composer.profile.stored.utterances.erase_all, later("Erased"), "")
    question = tr("Erase dictation’s recordings, and all that it has learned? Banked phrases stay.")
    ask = partial(composer.open, ErasePage(composer, question, tr("Erase"), erase))
    return Button("erase-dictation", tr("Erase my speech"), ask, "trash-2", kind=Kind.DESTRUCTIVE)


def _attempts(composer: Composer) -> list[Attempt]:
    utterances: list[Utterance] = composer.profile.read(composer.profile.stored.utterances.with_banked, [])
    others = [each for each in utterances if each.source != "read"][-OTHER_RECORDINGS:]
    return [Attempt(each.text, each.heard) for each in (*others, *(u for u in utterances if u.source == "read"))]
