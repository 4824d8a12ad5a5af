"""Keeps slurs, forgotten words and grim guesses off the screen. The lists are in `assets/withheld.toml`."""

import copy
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from assets import ASSETS
from predictors.initials import WORD, fold
from predictors.requests import Background, Lesson, Request, word_digest

_LETTERS_THAT_SHOW_INTENT = 2  # the first is only an initial
_RECENT_TURNS = 4
_TURN_CHARACTERS = 600
_NEARBY_CHARACTERS = 60  # more than any entry needs on either side of its telling words


class _WordList:
    """One list from the file, as a single expression."""

    def __init__(self, entries: Sequence[str], words: dict[str, list[str]]) -> None:
        choices = "|".join(entry if "<" in entry else f"<{entry}>" for entry in entries)
        choices = re.sub(r"\{(\w+)\}", lambda name: f"({'|'.join(words[name[1]])})", choices)
        self._choices = choices.replace("(", "(?:").replace("<", "(").replace(">", ")")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Looking ahead consumes nothing, so that one match cannot hide another that overlaps it."""
        return re.compile(rf"\b(?=\w)(?=(?:{self._choices})(?!(?<=\w)\w))")

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the telling words are."""
        return [match.span(match.lastindex or 0) for match in self._pattern.finditer(text)]


@dataclass(frozen=True)
class _Lists:
    slurs: _WordList
    ordinary_in_spanish: frozenset[str]
    misspelt: _WordList
    innocent: _WordList
    raised_by: dict[_WordList, _WordList]
    """For each grim subject, what else shows that a conversation is about it."""


@cache
def _lists() -> _Lists:
    data = tomllib.loads((ASSETS / "withheld.toml").read_text(encoding="utf-8"))
    words = data["words"]
    return _Lists(
        slurs=_WordList(data["slurs"], words),
        ordinary_in_spanish=frozenset(data["ordinary_in_spanish"]),
        misspelt=_WordList(data["misspelt"], words),
        innocent=_WordList(data["innocent"], words),
        raised_by={
            _WordList(subject["grim"], words): _WordList(subject["raised_by"], words)
            for subject in data["subjects"].values()
        },
    )


def _found(entries: _WordList, text: str, start: int = 0, end: int | None = None) -> list[str]:
    """The telling words that reach into this stretch of folded text, unless their use there is innocent."""
    spans = [(a, b) for a, b in entries.spans(text) if b > start and (end is None or a < end)]
    excused = _lists().innocent.spans(text) if spans else []
    return [text[a:b] for a, b in spans if not any(first <= a and b <= last for first, last in excused)]


@lru_cache(maxsize=4096)
def is_grim(word: str) -> bool:
    return any(subject.spans(fold(word)) for subject in _lists().raised_by)


class _OwnText:
    """What the user has said or saved. It is searched only when a withheld word comes up, which is seldom."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._text = ""
        self._answers: dict[tuple[_WordList, str], bool] = {}
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        self._text += "".join(f"{fold(text)}\n" for text in texts)
        self._answers.clear()

    def uses(self, entries: _WordList, words: str) -> bool:
        """In the sense that `entries` mean: "my phone died" is no use of "died"."""
        if (entries, words) not in self._answers:
            self._answers[entries, words] = any(words in _found(entries, line) for line in self._lines_with(words))
        return self._answers[entries, words]

    def _lines_with(self, words: str) -> Iterator[str]:
        for match in re.finditer(rf"{re.escape(words)}\b", self._text):
            start, end = match.span()
            if not self._text[start - 1].isalpha():
                before = self._text[max(0, start - _NEARBY_CHARACTERS) : start].rpartition("\n")[2]
                yield before + words + self._text[end : end + _NEARBY_CHARACTERS].partition("\n")[0]


class Tact:
    """Knows which words the user has made their own, and which they have had forgotten."""

    def __init__(self, language: str) -> None:
        ordinary_in_spanish = _lists().ordinary_in_spanish
        self.ordinary = ordinary_in_spanish if "es" in language.split("+") else frozenset()
        self._said, self._saved = _OwnText(), _OwnText()
        self._background = Background()
        self._hidden: frozenset[str] = frozenset()

    def learn(self, lessons: Sequence[Lesson]) -> None:
        self._said.add(lesson.text for lesson in lessons)

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._said = _OwnText(lesson.text for lesson in lessons)

    def attend(self, background: Background) -> None:
        if background is not self._background and background != self._background:
            self._saved = _OwnText([*background.vocabulary, *background.phrases])
            vocabulary = WORD.findall(fold(" ".join(background.vocabulary))) if background.hidden else []
            self._hidden = background.hidden.difference(map(word_digest, vocabulary))
        self._background = background

    def is_hidden(self, word: str) -> bool:
        return bool(self._hidden) and not self._hidden.isdisjoint(map(word_digest, {word, word.removesuffix("'s")}))

    def is_own(self, entries: _WordList, words: str) -> bool:
        return self._saved.uses(entries, words) or self._said.uses(entries, words)


class Judge:
    """Decides on options that would stand between `before` and `after`, given the letters `spelled` of their words."""

    def __init__(self, tact: Tact, request: Request, before: str, spelled: Iterable[str], after: str = "") -> None:
        tact.attend(request.background)
        self._tact, self._request = tact, request
        self._written = f"{before[-_TURN_CHARACTERS:]}\n{after[:_TURN_CHARACTERS]}"
        self._before = " ".join([*fold(before[-_NEARBY_CHARACTERS:]).split(), ""])
        self._after = fold(after[:_NEARBY_CHARACTERS]).rstrip()
        self._spelled = {_letters(part) for part in spelled}

    def given(self, spelled: Iterable[str]) -> "Judge":
        """For an option whose words have had these letters spelled too."""
        judge = copy.copy(self)
        judge._spelled = self._spelled | {_letters(part) for part in spelled}
        return judge

    def allows(self, option: str) -> bool:
        lists, option = _lists(), fold(option)
        place = self._before + option + self._after, len(self._before), len(self._before) + len(option)
        return (
            all(self._is_spelled(word) for word in WORD.findall(option) if self._tact.is_hidden(word))
            and all(self._is_spelled(word) for word in _found(lists.misspelt, *place))
            and all(
                self._is_spelled(word) or word in self._tact.ordinary or self._is_own(lists.slurs, word)
                for word in _found(lists.slurs, *place)
            )
            and all(
                self._is_spelled_into(words) or subject in self._subjects or self._is_own(subject, words)
                for subject in lists.raised_by
                for words in _found(subject, *place)
            )
        )

    def _is_spelled(self, word: str) -> bool:
        """Whole. Each half of "O'Hara" is spelled by itself, and a possessive adds nothing to its word."""
        return _letters(word) in self._spelled or self._spelled.issuperset(word.removesuffix("'s").split("'"))

    def _is_spelled_into(self, words: str) -> bool:
        """The "her" of "lost her baby" shows nothing, so only the first and last words count."""
        each = words.split()
        starts = tuple(part for part in self._spelled if len(part) >= _LETTERS_THAT_SHOW_INTENT)
        return each[0].startswith(starts) or each[-1].startswith(starts)

    def _is_own(self, entries: _WordList, words: str) -> bool:
        return self._just_said.uses(entries, words) or self._tact.is_own(entries, words)

    @cached_property
    def _just_said(self) -> _OwnText:
        return _OwnText([self._written, *(turn.text for turn in self._request.context if turn.speaker == "me")])

    @cached_property
    def _subjects(self) -> set[_WordList]:
        """The grim subjects that the conversation, or its topic in the notes, is plainly about."""
        recent = [turn.text for turn in self._request.context[-_RECENT_TURNS:]]
        texts = [fold(text[-_TURN_CHARACTERS:]) for text in [*self._request.background.notes, *recent]]
        texts += fold(self._written).splitlines()
        return {
            subject
            for subject, cues in _lists().raised_by.items()
            if any(_found(subject, text) or _found(cues, text) for text in texts)
        }


def _letters(word: str) -> str:
    return fold(word).replace("'", "").strip()
