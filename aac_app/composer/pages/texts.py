"""Long texts: keeping or parking one, speaking it a sentence at a time, changing it, and writing on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import MAX_LENGTH, Draft
from aac_app.composer.notices import Notice
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.listing import CardsPage, ConfirmPage, ErasePage, ListPage, quoted
from aac_app.composer.screen import Screen, TextPanel
from aac_app.profile.texts import Text
from aac_app.voice.text import sentences
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind
from predictors.punctuation import starts_sentence

SENTENCE, FOLLOWING, CONTROLS = Rect(0, 2, 11, 1.9), Rect(0, 3.9, 11, 0.7), Rect(0, 4.6, 11, 1.4)
LEAST_LEFT = 0.5
"""A message with less than this share of its long text's words has become another text, and does not replace it."""
TOO_LONG = Notice(
    later("Too long"),
    later("A message holds {count} characters. Use Change for this text.", count=f"{MAX_LENGTH:,}"),
    problem=True,
)


def _typed(composer: Composer) -> str:
    return composer.profile.keepable(composer.draft.finished())


def _keep(composer: Composer, text: Text) -> None:
    """The message is now part of `text`, so it is emptied once that is saved."""
    composer.home()
    if composer.profile.change(
        partial(composer.profile.stored.texts.save, text), tr("Kept"), tr("Your text is kept under More, Long texts.")
    ):
        composer.edit(lambda _: Draft())


def park(composer: Composer, verb: str = later("Park")) -> Callable[[], None] | None:
    """A key's action that puts the message away as a long text. There is none in Private."""
    return composer.once_meant(tr(verb), partial(_park, composer)) if _typed(composer) else None


def _park(composer: Composer) -> bool:
    """A message that came from a long text goes back in its place. Returns whether it was kept."""
    texts, typed, source = composer.profile.stored.texts, _typed(composer), composer.draft.source
    words = set(source.split())
    replaced = (typed, source) if len(words & set(typed.split())) >= LEAST_LEFT * len(words) else (typed,)

    def save() -> None:
        old = next((text for text in texts.all() if text.text in replaced), Text("", ""))
        title = "" if " ".join(old.text.split()).startswith(old.title) else old.title  # unless someone chose it
        saved = texts.save(old._replace(title=title, text=typed))
        composer.edit(lambda draft: replace(draft, source=saved.text))  # for when Undo brings it back

    composer.home()
    if is_kept := composer.profile.change(save, tr("Put away"), tr("To write on, open it under More, Long texts.")):
        composer.edit(lambda _: Draft())
    return is_kept


def _spliced(text: str, start: int, stop: int, new: str) -> str:
    """The text with `new` in place of sentences `start` to `stop`. Its lines and paragraphs stay as they were."""
    spans, position = [], 0
    for piece in sentences(text):
        begins = text.index(piece, position)
        spans.append((begins, position := begins + len(piece)))
    if start == len(spans):
        return text + (" " if starts_sentence(text + " ") else "\n") + new
    head, tail = text[: spans[start][0]], text[spans[stop - 1][1] if stop > start else spans[start][0] :]
    gap_before, gap_after = head[len(head.rstrip()) :], tail[: len(tail) - len(tail.lstrip())]
    if not new:
        return head.rstrip() + max(gap_before, gap_after, key=lambda gap: gap.count("\n")) + tail.lstrip()
    tail = tail if gap_after or not tail else " " + tail
    opens_next = tail.strip() and starts_sentence(text[: len(text) - len(tail.lstrip())])
    if opens_next and new[-1].isalnum() and "\n" not in gap_after:
        new += "."  # or it would run into the next sentence
    return head + new + tail


class TextsPage(CardsPage):
    columns = 2
    title = later("Long texts")
    hint = later("Keep makes your message a new text.\nOpen one to speak it, or to write on.")
    when_empty = later(
        "Prepare a text ahead, and speak it a sentence at a time.\n"
        "Write its start as your message, then come back and choose Keep."
    )

    def load(self) -> list[Button]:
        return [
            Button(f"text:{number}", text.title, partial(self._open, text), "chevron-right", tr("Open"))
            for number, text in enumerate(self.composer.profile.stored.texts.all())
        ]

    def tools(self) -> list[Button]:
        return [parts.command("keep-text", tr("Keep"), park(self.composer, tr("Keep")), "save")]

    def _open(self, text: Text) -> None:
        profile = self.composer.profile
        saved = profile.read(profile.stored.texts.all, [text])  # its place may have moved since
        self.composer.open(SayTextPage(self.composer, next((each for each in saved if each.id == text.id), text)))


class SayTextPage(BasePage):
    """The place is saved, so that the user can break off to answer a question."""

    def __init__(self, composer: Composer, text: Text) -> None:
        super().__init__(composer)
        self._text, self._sentences = text, sentences(text.text)

    def likely_speech(self) -> str:
        return self._sentence(self._text.place)

    def screen(self) -> Screen:
        composer, count = self.composer, len(self._sentences)
        place = min(self._text.place, count)
        sentence, then = self._sentence(place), self._sentence(place + 1)
        change = partial(composer.open, ChangeTextPage(composer, self._text._replace(place=place), self._sentences))
        top = (
            parts.command("change-text", tr("Change"), change, "pencil"),
            parts.command("write-on", tr("Write on"), composer.once_meant(tr("Park"), self._write_on), "keyboard"),
        )
        controls = (
            Button("first-sentence", tr("Start"), partial(self._go, 0) if place else None, "chevron-first"),
            Button(
                "previous-sentence", tr("Previous"), partial(self._go, place - 1) if place else None, "chevron-left"
            ),
            Button("say-sentence", tr("Say this"), self._say if sentence else None, "volume-2", kind=Kind.SPEAK),
            Button("skip-sentence", tr("Skip"), partial(self._go, place + 1) if sentence else None, "chevron-right"),
            Button("last-sentence", tr("End"), partial(self._go, count) if sentence else None, "chevron-last"),
        )
        keys = (
            *parts.standing_keys(composer),
            parts.keyboard_key(composer),
            parts.back_key(composer),
            *parts.placed(top, parts.PICKS[1:]),
            *parts.placed(controls, CONTROLS.cells(len(controls))),
        )
        where = tr("Sentence {number} of {count}", number=place + 1, count=count) if sentence else tr("The end")
        return Screen(
            keys,
            (
                *parts.reading_area(composer, sentences=False, title=self._text.title, hint=where),
                TextPanel(SENTENCE, sentence or tr("That was the last sentence."), size=0.45, muted=not sentence),
                TextPanel(FOLLOWING, tr("Then: {text}", text=quoted(then, 100)) if then else "", muted=True),
            ),
        )

    def _sentence(self, place: int) -> str:
        return "".join(self._sentences[place : place + 1])

    def _write_on(self) -> None:
        """The text stays kept, so that Clear or a crash cannot lose it. A message that is in the way is parked."""
        composer, text = self.composer, self._text.text
        if len(text) >= MAX_LENGTH:
            composer.notices.announce(TOO_LONG)
        elif composer.draft.text.strip() and composer.draft.source == text:
            composer.home()  # it is the message already, perhaps with changes
        elif not _typed(composer) or _park(composer):
            composer.home()
            composer.edit(lambda _: Draft(f"{text} ", source=text))
            composer.accept(text)

    def _say(self) -> None:
        self.composer.tell(self._sentence(self._text.place), interrupt=False)
        self._go(self._text.place + 1)

    def _go(self, place: int) -> None:
        self._text = self._text._replace(place=place)
        with self.composer.profile.saving():
            self.composer.profile.stored.texts.save_place(self._text)


class ChangeTextPage(ListPage):
    title = later("Change the text")
    columns = 3

    def __init__(self, composer: Composer, text: Text, pieces: list[str]) -> None:
        super().__init__(composer)
        self._text, self._pieces = text, pieces
        self._sentence = "".join(pieces[text.place : text.place + 1])
        self.hint = (
            tr("This sentence: {text}", text=quoted(self._sentence))
            if self._sentence
            else tr("You are at the end of the text.")
        )

    def entries(self) -> list[Button]:
        composer, sentence, place, end = self.composer, self._sentence, self._text.place, len(self._pieces)
        typed = _typed(composer)
        append, insert = (
            composer.once_meant(tr("Keep"), partial(self._put, typed, at, at)) if typed else None for at in (end, place)
        )
        swap = partial(self._put, typed, place, place + 1)
        ask_to_swap = partial(
            composer.open, ConfirmPage(composer, tr("Replace {text}?", text=quoted(sentence)), tr("Replace it"), swap)
        )
        take = self.composer.then_home(partial(composer.edit, lambda draft: draft.pick_word(sentence)))
        return [
            Button("append", tr("Add message at the end"), append, "list-plus"),
            Button("insert", tr("Put message before this"), insert, "list-plus"),
            Button(
                "replace",
                tr("Replace this with message"),
                composer.once_meant(tr("Keep"), ask_to_swap) if typed and sentence else None,
                "repeat",
            ),
            Button("take", tr("Copy this to message"), take if sentence else None, "pencil"),
            Button("cut", tr("Remove this sentence"), self._ask_to_cut if sentence and end > 1 else None, "eraser"),
            Button("erase", tr("Erase the whole text"), self._ask_to_erase, "trash-2", kind=Kind.DESTRUCTIVE),
        ]

    def _changed(self, start: int, stop: int, new: str = "") -> Text:
        return self._text._replace(text=_spliced(self._text.text, start, stop, new))

    def _put(self, typed: str, start: int, stop: int) -> None:
        _keep(self.composer, self._changed(start, stop, typed))

    def _ask_to_cut(self) -> None:
        composer, shorter = self.composer, self._changed(self._text.place, self._text.place + 1)
        cut = partial(
            composer.profile.erase,
            partial(composer.profile.stored.texts.save, shorter),
            tr("Removed"),
            tr("The sentence is removed."),
        )
        composer.open(ConfirmPage(composer, tr("Remove {text}?", text=quoted(self._sentence)), tr("Remove it"), cut))

    def _ask_to_erase(self) -> None:
        composer = self.composer
        remove = partial(composer.profile.stored.texts.remove, self._text)
        erase = partial(composer.profile.erase, remove, tr("Erased"), tr("The text is erased."))
        composer.open(ErasePage(composer, tr("Erase {text}?", text=quoted(self._text.title)), tr("Erase it"), erase))
