"""Saying and saving phrases."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.listing import CardsPage, ErasePage, ListPage, quoted
from aac_app.composer.partner_view import speaking_language
from aac_app.profile import entries as saved
from aac_app.profile.arranging import Arranger, Before
from aac_app.profile.pages import URGENT, Page, now_called
from assets.translation import language_name, later, tr, translated
from keyboards.targets import Button, Kind, Target


def _all_pages(composer: Composer, source: saved.Entries | None = None) -> list[Page]:
    return composer.profile.read((source or composer.profile.stored.entries).pages, [])


def _name(category: str) -> str:
    return tr(category, context="page of phrases")


def _shown(pages: Iterable[Page]) -> list[str]:
    """A family's own Urgente is one page with Urgent, while both have that name."""
    by_name: dict[str, str] = {}
    for page in pages:
        if not page.hidden:
            by_name.setdefault(_name(page.name), page.name)
    return list(by_name.values())


class PhrasesPage(ListPage):
    title, hint = later("Phrases"), later("Choose a page. Save puts your message on one.")
    when_empty = later("There are no phrases.\nWrite one as your message, then come back and choose Save.")

    def __init__(self, composer: Composer, source: saved.Entries | None = None) -> None:
        """Set-up gives a `source`, to picture a profile that is not the composer's."""
        super().__init__(composer)
        self.categories = _shown(_all_pages(composer, source))

    def entries(self) -> list[Button]:
        return [Button(f"page:{name}", _name(name), partial(self._open, name)) for name in self.categories]

    def top_keys(self) -> list[Target]:
        composer = self.composer
        text = composer.profile.keepable(composer.draft.finished() or composer.conversation.last_said)
        save = composer.once_meant(tr("Save"), lambda: composer.open(SavePhrasePage(composer, text))) if text else None
        return [*super().top_keys(), Target("save-phrase", tr("Save"), Kind.COMMAND, parts.PICKS[1], save, "save")]

    def _open(self, category: str) -> None:
        self.composer.open(CategoryPage(self.composer, category))


class CategoryPage(CardsPage):
    """It stays open after a phrase is said, since one often leads to the next."""

    when_empty = later("This page has no phrases.")

    def __init__(self, composer: Composer, category: str, source: saved.Entries | None = None) -> None:
        super().__init__(composer)
        self._source = source or composer.profile.stored.entries
        self._is_urgent = category == now_called(URGENT, _all_pages(composer, source))
        self._earlier_orders: list[Before] = []
        self.title, self.hint = _name(category), tr("Choose a phrase to say.")
        first = speaking_language(composer)
        self._languages = sorted(composer.settings.phrase_languages, key=lambda language: language != first)
        if len(self._languages) > 1 and not self._is_urgent:
            self.reading, self.tool_places = parts.BESIDE_SIDE, (parts.PICKS[1], parts.SIDE_BOTTOM, parts.PICKS[2])

    def load(self) -> list[Button]:
        texts = [phrase.text for phrase in self.phrases()]
        if self._is_urgent:  # whoever is near must understand, so it is said in each language
            wordings = zip(*map(self._urgent_texts, self._languages), strict=False)
            texts = [" ".join(dict.fromkeys(alike)) for alike in wordings]
        return [
            Button(f"phrase:{n}", text, partial(self.composer.tell, text), "volume-2", tr("Say"))
            for n, text in enumerate(texts)
        ]

    def tools(self) -> list[Button]:
        remove = ChoosePhrasePage(self, tr("Choose a phrase to remove."), tr("Remove"), "trash-2", self._ask)
        hint = tr("Choose a phrase to put first.")
        first = ChoosePhrasePage(self, hint, tr("Put first"), "chevron-first", self._put_first)
        tools = [
            parts.command("remove", tr("Remove"), partial(self.composer.open, remove), "eraser"),
            parts.command("put-first", tr("Put first"), partial(self.composer.open, first), "chevron-first"),
        ]
        if len(self._languages) > 1 and not self._is_urgent:
            other = language_name(self._languages[1])
            tools.append(parts.command("other-language", other, self._switch_language, "languages"))
        return tools

    def standing_keys(self) -> list[Target]:
        keys = super().standing_keys()
        return [
            replace(key, action=self._put_back) if key.id == "undo" and self._earlier_orders else key for key in keys
        ]

    def phrases(self, language: str = "") -> list[saved.Entry]:
        categories = (page.name for page in _all_pages(self.composer, self._source) if _name(page.name) == self.title)
        language = language or self._languages[0]
        return [phrase for category in categories for phrase in self._source.phrases(category, language)]

    def _urgent_texts(self, language: str) -> list[str]:
        """Sayso's own, if none are saved or they cannot be read."""
        own: list[str] = self.composer.profile.read(lambda: [phrase.text for phrase in self.phrases(language)], [])
        return own or [translated(text, language, "spoken") for text in saved.starter_pages()[URGENT]]

    def _switch_language(self) -> None:
        self._languages.reverse()
        self._loaded = None

    def _put_first(self, phrase: saved.Entry) -> None:
        def move() -> None:
            """To the first of the pages that share this one's name."""
            arranger, first = Arranger(profile.stored), self.phrases()[0]
            self._earlier_orders.append(arranger.move_phrases([phrase], first.category, 0))

        profile, self._sheet = self.composer.profile, 0
        self.composer.back()
        if profile.change(move, tr("Put first"), done := tr("It is first on this page. Undo puts it back.")):
            self.hint = done

    def _put_back(self) -> None:
        put_back = partial(Arranger(self.composer.profile.stored).put_back, self._earlier_orders.pop())
        self.composer.profile.change(put_back, tr("Put back"), tr("The phrase is back where it was."))
        self.hint = tr("Choose a phrase to say.")

    def _ask(self, phrase: saved.Entry) -> None:
        composer = self.composer
        remove = partial(composer.profile.stored.entries.remove, [phrase])
        change = partial(
            composer.profile.erase, remove, tr("Removed"), tr("The phrase is no longer in {page}.", page=self.title)
        )
        composer.open(ErasePage(composer, tr("Remove {text}?", text=quoted(phrase.text)), tr("Remove it"), change))


class UrgentPage(CategoryPage):
    """What the Urgent key opens. It works even if the page has been hidden, renamed, merged or emptied."""

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer, now_called(URGENT, _all_pages(composer)))

    def top_keys(self) -> list[Target]:
        return []

    def standing_keys(self) -> list[Target]:
        """Large keys are few, so nearly all of them go to the phrases."""
        spared = ("undo", "speak") if self.composer.settings.display.large_keys else ()
        return [key for key in super().standing_keys() if key.id not in spared]


class ChoosePhrasePage(CardsPage):
    """A page's phrases, each beside a key that does something to it."""

    when_empty = CategoryPage.when_empty

    def __init__(self, page: CategoryPage, hint: str, verb: str, icon: str, act: Callable[[saved.Entry], None]) -> None:
        super().__init__(page.composer)
        self._page, self._verb, self._icon, self._act = page, verb, icon, act
        self.title, self.hint, self._sheet = page.title, hint, page._sheet

    def load(self) -> list[Button]:
        return [
            Button(f"phrase:{n}", phrase.text, partial(self._act, phrase), self._icon, self._verb)
            for n, phrase in enumerate(self._page.phrases())
        ]


class SavePhrasePage(ListPage):
    def __init__(self, composer: Composer, text: str) -> None:
        super().__init__(composer)
        pages = _all_pages(composer)
        mine = now_called(saved.MY_PHRASES, pages)
        first = next((page for page in pages if page.name == mine), Page(mine, 0))
        self._text, self._categories = text, _shown([first, *pages]) or [mine]
        self.title, self.hint = tr("Save on which page?"), quoted(text)

    def entries(self) -> list[Button]:
        return [Button(f"page:{name}", _name(name), partial(self._save, name)) for name in self._categories]

    def _save(self, category: str) -> None:
        composer = self.composer
        composer.home()
        composer.profile.change(
            lambda: composer.profile.stored.entries.add(saved.make_entry(self._text, "phrase", category)),
            tr("Saved"),
            tr("Saved in {page}. Its initials bring it back too.", page=_name(category)),
        )
