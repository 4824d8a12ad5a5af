"""The message being written. Each edit returns a new Draft, which makes undo a list."""

import unicodedata
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import regex

from predictors import punctuation
from predictors.punctuation import CLOSERS, CLOSING_MARKS, FINAL_MARKS, starts_sentence, without_final_marks
from predictors.requests import Key
from predictors.words.text import capitalised

MAX_LENGTH = 10_000
LONGEST_SENTENCE = 1000
"""Characters. A sentence's start is sought no further back, so that the cost does not grow with the message."""

# (?r) searches from the end, so the cost does not grow with the message.
_RUN = regex.compile(r"(?r)\S*\Z")
_WORD = regex.compile(r"(?r)(?:\p{L}[\p{L}\p{M}'’]*)?\Z")
# The first screen needs none of these, so they are compiled when they are used.
_LOOSE_HYPHEN = r"(?r)[\p{L}\p{M}] -\Z"
_CLOSING = rf"[{regex.escape(CLOSING_MARKS)}](?!\d)"
_WORD_AND_POINT = r"(?r)\p{L}(\. |,)\Z"
_JOINERS = "'’/@_%"


class Ending(Enum):
    """What put the text just before the cursor there."""

    TYPED = auto()
    AUTO_SPACE = auto()
    PICKED_SENTENCE = auto()


def _tail(pattern: regex.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


@dataclass(frozen=True)
class Draft:
    before: str = ""
    after: str = ""
    """The text on each side of the cursor."""
    presses: tuple[Key, ...] = ()
    """What may have been meant by each of the last characters typed."""
    ending: Ending = Ending.TYPED
    shift: bool = False
    """The next letter takes the opposite case to the automatic one."""
    typed: str = field(default="", compare=False)
    """The keys since the last Space, without the automatic spaces and capitals, which an address must lose again."""
    source: str = field(default="", compare=False)
    """The long text that the message was brought back from, which keeping it again brings up to date."""

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def pending(self) -> str:
        """What was typed since the last pick or space. It is both a word's start and a sentence's initials."""
        return "" if self._has_open_point else self._run

    @property
    def stem(self) -> str:
        """The text that a sentence option would continue."""
        return self.before.removesuffix(self.pending)

    @property
    def certain(self) -> str:
        """The stem, without what the next keys may still make part of a number, an address or an abbreviation."""
        if "." in self.typed and (shown := self._shown(self.typed)):
            start = self.before[: shown.start()]
            if punctuation.expects_address(start):
                return start
        if self._has_open_point:  # after most picked words it ends the sentence, and it parts no number
            follows_pick = self._run == "." and self.typed[-2:-1].isalpha()
            ends = follows_pick and not punctuation.expects_amount(self._before_run)
            return self.with_point_closed().before if ends else self._before_run
        if self.pending != self.typed and punctuation.may_become_abbreviation(self.typed):
            return Draft(self.stem.rstrip())._before_run
        return self.stem

    @property
    def word(self) -> str:
        """The letters so far of the word at the cursor."""
        return _tail(_WORD, self.before)

    @property
    def wants_capital(self) -> bool:
        return punctuation.takes_capital(self.before) != self.shift

    def word_keys(self) -> tuple[Key, ...]:
        return tuple(key for _, key in self._keys(self.word))

    def initial_keys(self) -> tuple[Key, ...]:
        return tuple(key for character, key in self._keys(self.pending) if character not in "'’")

    def type(self, character: str, press: Key | None = None) -> "Draft":
        """Type one character; `press` says what else may have been meant."""
        if len(self.text) >= MAX_LENGTH:
            return self
        if character == "\n":
            return self.new_line()
        if character.isspace():
            return self._space()
        if character.isdigit() and (amount := self._with_amount_begun()):
            return amount._add(character, press)
        if self._has_open_point and not character.isdigit():
            if character == "." and self.before.endswith(". ."):
                return self._spaced(self.before.removesuffix(" .") + "..", Ending.AUTO_SPACE)
            return self.with_point_closed()._type(character, press)
        return self._type(character, press)

    def type_point(self) -> "Draft":
        """A full stop from among the digits. Straight after a spelled word too, it waits to see if a digit follows."""
        ended = self.type(".")
        is_sentence_end = self.word and not self.after and ended.before == f"{self._tidied}. "
        if is_sentence_end and starts_sentence(ended.before) and "." not in self.typed:
            return self._spaced(self._tidied, Ending.AUTO_SPACE, self.typed).type(".")
        return ended

    def pick_word(self, word: str) -> "Draft":
        draft = self.with_point_closed()._with_hyphen_joined()
        start = draft.before.removesuffix(draft.word)
        typed = draft._typed_so_far[: -len(draft.word) or None] + word
        if draft.word[:1].isupper() or (not draft.word and starts_sentence(start) != self.shift):
            word = capitalised(word)
        return self._spaced(Draft(start + word)._tidied, Ending.AUTO_SPACE, typed)

    def pick_sentence(self, sentence: str) -> "Draft":
        """Put `sentence` in place of the pending keys."""
        sentence, stem = sentence.strip(), self.with_point_closed().stem
        if self.after.partition("\n")[0].strip() and not starts_sentence(stem):
            sentence = without_final_marks(sentence)  # an insertion: the sentence goes on after the cursor
        stem = stem.rstrip(" ") if regex.match(_CLOSING, sentence) else stem
        ended = sentence.endswith(tuple(FINAL_MARKS))
        return self._spaced(stem + sentence, Ending.PICKED_SENTENCE if ended else Ending.AUTO_SPACE)

    def new_line(self) -> "Draft":
        """A second one leaves an empty line, which starts a paragraph. There are never more."""
        draft = self.with_point_closed()._as_typed()
        before, after = draft._tidied.rstrip(" "), draft.after.lstrip(" ")
        if not before.endswith("\n\n"):
            before += "\n"
        return Draft(before, after) if len(before + after) <= MAX_LENGTH else self

    def new_paragraph(self) -> "Draft":
        return self.new_line().new_line()

    def finished(self) -> str:
        """The message as it is spoken or kept."""
        return self.as_sent().strip()

    def as_sent(self) -> str:
        """With pending keys taken as they are, single spaces, and every new line, even at its start or end."""
        if not self.text:  # the first screen asks, and need not wait for the rules to be compiled
            return ""
        draft = self.with_point_closed()
        before = draft.before if draft.after[:1].isalnum() else draft._as_typed()._tidied
        return "\n".join(" ".join(line.split()) for line in (before + draft.after).split("\n"))

    def with_point_closed(self) -> "Draft":
        """As it will be if no digit comes next: a full stop that was waiting for one ends the sentence."""
        if not self._has_open_point:
            return self
        body = self.before[:-1].rstrip(" ")
        if self.ending is Ending.PICKED_SENTENCE or body.endswith("."):
            closed = self._spaced(body, self.ending)
        else:
            closed = replace(self, before=body, typed=self.typed[:-1])._end_with(self.before[-1])
        return replace(closed, shift=self.shift)

    def toggle_shift(self) -> "Draft":
        return replace(self, shift=not self.shift)

    def backspace(self) -> "Draft":
        """Delete what reads as one character, be it a letter with its accent or a whole emoji."""
        last = "".join(regex.findall(r"\X", self._run or self.before[-1:])[-1:])
        kept = slice(-len(last) or None)
        typed = "" if last.isspace() else self.typed[kept]
        return Draft(self.before.removesuffix(last), self.after, self.presses[kept], typed=typed)

    def delete(self) -> "Draft":
        return Draft(self.before, self.right().after)

    def delete_word(self) -> "Draft":
        """At the start of a line it takes only the way to that line."""
        if self.before.endswith("\n"):
            return Draft(self.before.rstrip("\n") + " " * bool(self.before.strip()), self.after)
        return Draft(self.word_left().before, self.after)

    def left(self) -> "Draft":
        return self.cursor_at(len(self.backspace().before))

    def right(self) -> "Draft":
        return self.cursor_at(len(self.before) + len(_tail(regex.compile(r"\X"), self.after)))

    def word_left(self) -> "Draft":
        return self.cursor_at(len(Draft(self.before.rstrip())._before_run))

    def word_right(self) -> "Draft":
        return self.cursor_at(len(self.before) + len(_tail(regex.compile(r"\s*\S*"), self.after)))

    def to_start(self) -> "Draft":
        return self.cursor_at(0)

    def to_end(self) -> "Draft":
        return self.cursor_at(len(self.text))

    def cursor_at(self, position: int) -> "Draft":
        return Draft(self.text[:position], self.text[position:])

    def _keys(self, tail: str) -> list[tuple[str, Key]]:
        unknown = max(0, len(tail) - len(self.presses))
        exact: list[Key] = [{character.lower(): 1.0} for character in tail[:unknown]]
        return list(zip(tail, [*exact, *self.presses[len(self.presses) - len(tail) + unknown :]], strict=True))

    @property
    def _run(self) -> str:
        """The characters since the last space."""
        return _tail(_RUN, self.before)

    @property
    def _before_run(self) -> str:
        return self.before.removesuffix(self._run)

    @property
    def _tidied(self) -> str:
        return self._before_run + punctuation.tidy_run(self._run)

    @property
    def _has_open_point(self) -> bool:
        """A full stop that may be a decimal point gets no space until the next key says which it is."""
        if not self.before.endswith((".", ",")):
            return False
        is_inside_text = self.after[:1].isdigit() or (self.after[:1].isalpha() and not self.typed)
        is_decimal_comma = self.before.endswith(",") and punctuation.expects_decimal_comma(self.before[:-1])
        if is_inside_text or not (is_decimal_comma or punctuation.ends_in_open_point(self.before)):
            return False
        return not punctuation.continues_address(self._run[:-1], ".")

    @property
    def _typed_so_far(self) -> str:
        """What a letter typed now would be the next key of. A picked word's space parts them, as Space does."""
        is_parted = self.before.endswith(" ") and not self.typed.endswith(".")
        return "" if is_parted else self.typed[-punctuation.LONGEST_ADDRESS :]

    def _type(self, character: str, press: Key | None) -> "Draft":
        if unicodedata.combining(character):
            before, typed = (unicodedata.normalize("NFC", text + character) for text in (self.before, self.typed))
            return Draft(before, self.after, typed=typed)
        if character.isalnum():
            return (self._with_hyphen_joined() if character.isalpha() else self)._add(character, press)
        draft = self._as_typed() if character not in "-_'’" else self
        if punctuation.continues_address(draft._run, character):
            return draft._add(character, press)
        if character in FINAL_MARKS:
            return draft._final_mark(character)
        if character == "," and punctuation.expects_decimal_comma(self.before):
            return replace(self._add(character, press), typed=self.typed + character)
        follows_pick = self.ending is Ending.AUTO_SPACE and self.before[-2:-1].isalnum() and not self._run
        is_time = character == ":" and self.before[-2:-1].isdigit()
        if follows_pick and (character in _JOINERS or is_time):  # a picked name, then 's
            return replace(draft, before=draft.before[:-1])._add(character, press)
        if not self._run and self.before.strip() and punctuation.closes(self.before, character):
            return draft._end_with(character)
        added = draft._add(character, press)
        if character == "-" and follows_pick:  # a hyphen or a minus sign: the next key says which
            return replace(added, ending=Ending.AUTO_SPACE)
        return added._as_typed() if character == "@" else added

    def _add(self, character: str, press: Key | None) -> "Draft":
        capital = character.upper() if len(character.upper()) == 1 else character
        shown = capital if self.wants_capital else character
        presses = (*self.presses, press or {character.lower(): 1.0})
        typed = self._typed_so_far + (shown if self.shift else character)
        return Draft(self.before + shown, self.after, presses, typed=typed)

    def _space(self) -> "Draft":
        if self.ending is Ending.PICKED_SENTENCE:  # carry on: the option was only the sentence's first piece
            return self._spaced(without_final_marks(self.before), Ending.AUTO_SPACE)
        draft = self.with_point_closed()._as_typed()
        if not draft._run:
            return replace(draft, ending=Ending.TYPED, typed="")
        return Draft(draft._tidied + " ", draft.after)

    def _final_mark(self, mark: str) -> "Draft":
        changes_picked_mark = self.ending is Ending.PICKED_SENTENCE and not self.before.endswith(". ")
        if mark == "." and punctuation.ends_in_open_point(self.before + mark) and not changes_picked_mark:
            ending = self.ending if self.ending is Ending.PICKED_SENTENCE else Ending.TYPED
            presses = (*self.presses, {mark: 1.0})
            return Draft(self.before + mark, self.after, presses, ending, typed=self.typed + mark)
        return self._end_with(mark)

    def _end_with(self, mark: str) -> "Draft":
        """Put the mark against the last word, and a space after it."""
        draft = replace(self, before=self.before.rstrip(" "), typed=self.typed + mark)
        if mark == "." and punctuation.continues_address(draft._run, mark):
            return Draft(draft.before + mark, self.after, typed=draft.typed)
        if self.ending is Ending.PICKED_SENTENCE and mark in CLOSING_MARKS and mark not in CLOSERS:
            body = without_final_marks(draft.before)
            body = punctuation.reopened_for(mark, body) if mark in FINAL_MARKS else body
            ending = Ending.PICKED_SENTENCE if mark in FINAL_MARKS else Ending.AUTO_SPACE
            return self._spaced(body.removesuffix(mark) + mark, ending)
        ended = replace(draft, before=draft._tidied + mark)._as_typed()
        return self._spaced(ended.before, Ending.AUTO_SPACE, ended.typed)

    def _spaced(self, before: str, ending: Ending, typed: str = "") -> "Draft":
        if regex.match(_CLOSING, self.after):
            return Draft(before, self.after)
        return Draft(before + " ", self.after.removeprefix(" "), ending=ending, typed=typed)

    def _with_amount_begun(self) -> "Draft | None":
        """Before a digit: "give me.5" is half, and must not become "Give me. 5"."""
        if not (self.typed.endswith((".", ",")) and (found := regex.match(_WORD_AND_POINT, self.before))):
            return None
        words, mark = self.before[: found.start(1)] + " ", found[1][0]
        expects = punctuation.expects_amount if mark == "." else punctuation.expects_decimal_comma
        return Draft(words + mark, self.after, ({mark: 1.0},), typed=mark) if expects(words) else None

    def _with_hyphen_joined(self) -> "Draft":
        if self.ending is Ending.AUTO_SPACE and regex.match(_LOOSE_HYPHEN, self.before):
            return replace(self, before=self.before.removesuffix(" -") + "-", ending=Ending.TYPED)
        return self

    def _as_typed(self) -> "Draft":
        """Take back the spaces and capitals given to keys that have turned out to be an address or an abbreviation."""
        if not (whole := punctuation.written_whole(self.typed[-punctuation.LONGEST_ADDRESS :])):
            return self
        if not (shown := self._shown(whole)):
            return self
        start = self.before[: shown.start()]
        gap = " " if whole.startswith(".") and start[-1:].strip() else ""  # "a .pdf file"
        return replace(self, before=start + gap + whole + shown[1])

    def _shown(self, keys: str) -> regex.Match[str] | None:
        """Where the last keys are on screen, with the spaces and capitals that their full stops were given."""
        spaced = r"\. ?".join(map(regex.escape, keys.split(".")))
        return regex.match(rf"(?ri){spaced}(?<! )( ?)\Z", self.before)
