"""The real composer and screen, with a tally of all that a typist selects and reads there."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from aac_app.clinic.time_model import LONG_LOOK, LOOK_COVERS, Effort
from aac_app.composer.composer import Composer
from aac_app.composer.looks import letter_centres
from aac_app.composer.pages import parts
from aac_app.composer.pages.glance import GlancePage
from aac_app.composer.pages.glance_word import GlancedWordPage
from aac_app.composer.pages.glancing import Glancing
from aac_app.composer.pages.keyboard import OWN_PAGES, KeyboardPage
from aac_app.composer.pages.meaning import MeaningPage
from aac_app.composer.services import Services, Transcript
from aac_app.gaze.pace import Timing
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from aac_app.settings.schema import Settings
from keyboards import glances
from keyboards.geometry import Point
from keyboards.layout import load_layout
from keyboards.targets import Press
from predictors.options import PredictorOptions
from predictors.protocols import Answer, ModelStatus
from predictors.requests import ExpandRequest, GlanceRequest, Lesson, Request, Turn

Predict = Callable[[Request], list[str]]


class _WhenLookedAt:
    """Predictions that are worked out only if the typist looks, and that learn nothing."""

    busy = False
    status = ModelStatus("off")

    def __init__(self, ask: Predict, context: tuple[Turn, ...]) -> None:
        self._answer, self._context = ask, context
        self._ticket = 0
        self._asked: tuple[Request, ...] = ()
        self._answers: list[Answer] = []

    def work_out(self, *, sentences: bool) -> None:
        self._answers = [
            Answer(self._ticket, request, self._answer(replace(request, context=self._context)), True)
            for request in self._asked
            if isinstance(request, ExpandRequest | GlanceRequest) == sentences
        ]

    def ask(self, *requests: Request) -> int:
        self._ticket += 1
        self._asked = requests
        return self._ticket

    def poll(self) -> list[Answer]:
        answers, self._answers = self._answers, []
        return answers

    def learn(self, lessons: Sequence[Lesson]) -> None: ...
    def relearn(self, lessons: Sequence[Lesson]) -> None: ...
    def configure(self, options: PredictorOptions) -> None: ...


class CountedScreen:
    """The typist knows where the fixed keys are. Suggestions are known only through a look, which is paid for."""

    def __init__(self, ask: Predict, context: tuple[Turn, ...], settings: Settings, suggestions: int) -> None:
        self.effort = Effort()
        self._look = max(1, suggestions / LOOK_COVERS)
        self._predictions, self._sounds, self._profile = _WhenLookedAt(ask, context), Transcript(), Profile.temporary()
        live, services = LiveSettings(self._profile, settings), Services(self._predictions, self._sounds)
        self._composer = Composer(self._profile, live, services, OWN_PAGES, suggestions)
        self._glancing = Glancing(self._composer)
        if context and context[-1].speaker == "partner":
            self._composer.hear(context[-1].text)

    @property
    def message(self) -> str:
        return self._composer.draft.text

    @property
    def spoken(self) -> str:
        return " ".join(self._sounds.said)

    @property
    def sentence_in_repair(self) -> str:
        """For use once its words have been scanned."""
        return self._composer.suggestions.sentences.first

    def close(self) -> None:
        self._profile.close()

    def select(self, target_id: str) -> None:
        route = self._open_groups(target_id)
        assert route is not None, f"{target_id} is not on the screen"
        target = self._composer.screen.target(target_id)
        assert target
        is_long_look = self._glancing.is_on and isinstance(target.action, Press)
        self.effort.glance_s += self._glancing.exact_s if is_long_look else 0
        self.effort.count(LONG_LOOK if is_long_look else Timing.of(target).value)
        self.effort.count(Timing.WORD.value, route)
        self._composer.select(target_id)
        if isinstance(self._composer.page, MeaningPage):  # a word that was spelled looks like initials
            self.select("as-typed")

    def can_select(self, target_id: str) -> bool:
        route = self._open_groups(target_id)
        if route:
            self._composer.select("group:back")
        return route is not None

    def type(self, character: str) -> None:
        """By way of whichever page has its key."""
        key = "key:space" if character == " " else f"key:{character.lower()}"
        if not self.can_select(key):
            self.to_keyboard()
        if not self.can_select(key):
            is_symbol = any(character in row for row in load_layout("symbols").rows)
            for step in ("numbers",) if is_symbol else ("numbers", "accents"):
                self.select(step)
        self.select(key)

    def to_keyboard(self) -> None:
        if not isinstance(self._composer.page, KeyboardPage | GlancePage):
            self.select("keyboard")

    def scan_words(self) -> dict[str, str]:
        """Each word on offer, by the id of its key."""
        self.effort.word_scans += self._look
        self._settle(sentences=False)
        if isinstance(self._composer.page, GlancedWordPage):  # its words may be readings of looks
            self._settle(sentences=True)
            return self._labels("word:")
        return {f"word:{slot}": word for slot, word in enumerate(self._composer.suggestions.words.shown) if word}

    def read_sentences(self) -> dict[str, str]:
        self.effort.sentence_reads += self._look
        self._settle(sentences=True)
        return {
            f"sentence:{slot}": text for slot, text in enumerate(self._composer.suggestions.sentences.shown) if text
        }

    def fixed_answers(self) -> dict[str, str]:
        """Yes and No, which are always in the same places."""
        return self._labels("yes", "no")

    def read_replies(self) -> dict[str, str]:
        """That there are lines on the empty keyboard can be seen without reading them."""
        self._settle(sentences=True)
        lines = self._labels("say:")
        self.effort.sentence_reads += len(lines) / LOOK_COVERS
        return lines

    def shows_doubt(self) -> bool:
        """The sign comes as they start on the first sentence. Noticing it and turning away costs a scan."""
        self._settle(sentences=True)
        self.effort.word_scans += self._composer.suggestions.is_doubtful
        return self._composer.suggestions.is_doubtful

    def glance(self, text: str, rng: random.Random) -> None:
        """Over its letters, and then up."""
        centres = letter_centres(self._composer.settings.layout_name, parts.LETTERS)
        looks = glances.Glancer().looks(text, centres, rng)
        if len(looks) < 2:  # one look is taken for eyes that are passing by
            looks *= 2
        self.effort.glance_s += glances.seconds(looks)
        for x, y, ms in looks:
            self._glancing.look(Point(x, y), ms)
        self._glancing.look_up()

    def take_back_glances(self, earlier: str) -> None:
        """Until the message is `earlier` again."""
        while isinstance(self._composer.page, GlancePage) or len(self.message.rstrip()) > len(earlier):
            self.select("undo")

    def find_word_key(self, index: int) -> bool:
        """The key for a word of the glanced sentence. Looking for it costs a scan."""
        self.effort.word_scans += 1
        return self.can_select(f"fix:{index}")

    def check_sentence(self) -> None:
        """Look at the corrections in a sentence that has been read."""
        self.effort.word_scans += 1
        self._glancing.look_up()

    def find_fix_row(self) -> bool:
        """Whether the row of words holds the best sentence's. Finding other words there costs a scan."""
        self._settle(sentences=False)
        found = bool(self._labels("fix:"))
        if not found and self._labels("word:"):
            self.effort.word_scans += 1
        return found

    def scan_fix_keys(self, start: int, *, known: bool) -> Iterator[tuple[int, str]]:
        """Fix's words from number `start` on, at a scan for every five, or one in all if they were just read."""
        self._settle(sentences=True)
        for count, word in enumerate(self.sentence_in_repair.split()[start:]):
            self.effort.word_scans += count == 0 or (count % LOOK_COVERS == 0 and not known)
            yield start + count, word

    def _settle(self, *, sentences: bool) -> None:
        self._predictions.work_out(sentences=sentences)
        self._composer.refresh()

    def _labels(self, *prefixes: str) -> dict[str, str]:
        keys = self._composer.screen.targets
        return {key.id: key.label for key in keys if key.id.startswith(prefixes) and key.action}

    def _open_groups(self, target_id: str, opened: tuple[str, ...] = ()) -> int | None:
        """With large keys, open the groups that hold a key. Returns how many that took, or None if it is not here."""
        composer = self._composer
        if target := composer.screen.target(target_id):
            return len(opened) if target.action else None
        groups = [key.id for key in composer.screen.targets if key.id.startswith("group:") and key.action]
        for group in groups:
            if group != "group:back":
                composer.select(group)
                if (route := self._open_groups(target_id, (*opened, group))) is not None:
                    return route
                for step in ("group:back", *opened):
                    composer.select(step)
        return None
