"""Past messages. The partner can see the screen, so it shows only those that may be offered in front of them."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.listing import AnswersPage, CardsPage, ErasePage, quoted
from aac_app.composer.pages.phrases import SavePhrasePage
from assets.translation import later, tr
from keyboards.targets import Button, Kind
from predictors.initials import comparable

LATEST = 400


class HistoryPage(CardsPage):
    columns = 2
    reading, tool_places = parts.BESIDE_SIDE, (parts.SIDE_TOP, parts.PICKS[2])  # Erase all is far from Find

    def __init__(self, composer: Composer, containing: str = "") -> None:
        super().__init__(composer)
        self._containing = containing
        self._offered = set(map(comparable, composer.suggestions.sentences.shown))
        self.title, self.hint = tr("History"), tr("To search, type some letters first and choose Find.")
        self.when_empty = tr("Nothing here yet.\nThe messages that you speak will be listed here.")
        if containing:
            self.hint = tr("Messages with {text}", text=quoted(containing, 60))
            self.when_empty = tr("None of your messages has that in it.")

    def load(self) -> list[Button]:
        composer = self.composer
        texts = composer.profile.stored.history.sentences(composer.profile.company.partner, LATEST, self._containing)
        texts.sort(key=lambda text: comparable(text) not in self._offered)  # an unwanted suggestion comes first
        return [
            Button(f"message:{number}", text, partial(self._open, text), "chevron-right", tr("Open"))
            for number, text in enumerate(texts)
        ]

    def tools(self) -> list[Button]:
        composer, wanted = self.composer, self.composer.draft.text.strip()
        if self._containing:
            return []
        find = (lambda: composer.open(HistoryPage(composer, wanted))) if wanted else None
        return [
            parts.command("find", tr("Find"), find, "search"),
            Button("erase-all", tr("Erase all"), self._ask_to_erase, "trash-2", kind=Kind.DESTRUCTIVE),
        ]

    def _open(self, text: str) -> None:
        self.composer.open(MessagePage(self.composer, text))

    def _ask_to_erase(self) -> None:
        composer, partner = self.composer, self.composer.profile.partner
        erase = partial(composer.profile.stored.history.erase_all, partner.id if partner else None)
        question = (
            tr("Erase all that you have ever said to {name}?", name=partner.name)
            if partner
            else tr("Erase all that you have ever said, to everyone?")
        )
        change = partial(composer.profile.erase, erase, tr("Erased"), tr("The history is erased."))
        composer.open(ErasePage(composer, question, tr("Erase it all"), change))


class MessagePage(AnswersPage):
    title = later("You said")

    def __init__(self, composer: Composer, text: str) -> None:
        super().__init__(composer)
        self.text = text

    def entries(self) -> list[Button]:
        composer, text = self.composer, self.text
        erase = partial(
            composer.open, ErasePage(composer, tr("Erase {text}?", text=quoted(text)), tr("Erase it"), self._erase)
        )
        return [
            Button("say", tr("Say it"), self.composer.then_home(partial(composer.tell, text)), "volume-2"),
            Button(
                "change",
                tr("Change it"),
                self.composer.then_home(partial(composer.edit, lambda _: Draft(text))),
                "pencil",
            ),
            Button("save-phrase", tr("Save as phrase"), lambda: composer.open(SavePhrasePage(composer, text)), "save"),
            Button("erase", tr("Erase"), erase, "trash-2", kind=Kind.DESTRUCTIVE),
        ]

    def _erase(self) -> None:
        composer, erase = self.composer, partial(self.composer.profile.stored.history.erase, [self.text])
        erased = composer.profile.erase(erase, tr("Erased"), tr("The message is erased."))
        if erased and comparable(composer.draft.finished()) == comparable(self.text):
            composer.replace_message(Draft())
