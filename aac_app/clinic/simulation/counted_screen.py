"""The real composer and screen, with a tally of all that a typist selects and reads there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from aac_app.clinic.time_model import LOOK_COVERS, Effort
from aac_app.composer.composer import Composer
from aac_app.composer.pages.keyboard import OWN_PAGES, KeyboardPage
from aac_app.composer.pages.meaning import MeaningPage
from aac_app.composer.services import Services, Transcript
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from aac_app.settings.schema import Settings
from keyboards.layout import load_layout
from predictors.options import PredictorOptions
from predictors.protocols import Answer, ModelStatus
from predictors.requests import ExpandRequest, Lesson, Request, Turn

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
            if isinstance(request, ExpandRequest) == sentences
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
        self._composer.select(target_id)
        self.effort.selections += route + 1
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
            self.select("more")
            self.select("numbers" if any(character in row for row in load_layout("symbols").rows) else "accents")
        self.select(key)

    def to_keyboard(self) -> None:
        if not isinstance(self._composer.page, KeyboardPage):
            self.select("keyboard")

    def scan_words(self) -> dict[str, str]:
        """Each word on offer, by the id of its key."""
        self.effort.word_scans += self._look
        self._settle(sentences=False)
        return {f"word:{slot}": word for slot, word in enumerate(self._composer.suggestions.words.shown) if word}

    def read_sentences(self) -> dict[str, str]:
        self.effort.sentence_reads += self._look
        self._settle(sentences=True)
        return {
            f"sentence:{slot}": text for slot, text in enumerate(self._composer.suggestions.sentences.shown) if text
        }

    def find_fix_row(self) -> bool:
        """Whether the row of words holds the best sentence's. Looking there in vain costs a scan."""
        self._settle(sentences=False)
        found = any(key.id.startswith("fix:") for key in self._composer.screen.targets)
        self.effort.word_scans += not found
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
