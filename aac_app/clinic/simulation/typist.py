"""A typist who knows only the screen, their own message and their habits. The time model adds their slips."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from aac_app.clinic import Condition
from aac_app.clinic.simulation.counted_screen import CountedScreen
from aac_app.composer.pairing import split_marks
from predictors.initials import initials, plain
from predictors.punctuation import FINAL_MARKS

_TOKEN = re.compile(r"[^\W\d_]+|\S")
_WORD_OR_CHARACTER = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)*)|.")
CLOSING = FINAL_MARKS + ",;:"
ROW_WORDS, RARELY_A_WORD = 10, 5
"""The row of words is expected to hold a sentence of at most so many words, typed with at least so many initials."""


@dataclass(frozen=True)
class Habit:
    first_scan: int = 1
    """Letters typed of a word before the first look at the words."""
    least_saved: int = 2
    """Looking stops when a pick would save fewer selections than this."""
    fewest_initials: int = 3
    """A shorter piece is spelled."""
    most_initials: int = 20
    """A longer sentence goes in pieces."""
    heeds_doubt: bool = False
    """When the screen says that it is unsure, they go straight to Fix."""
    asks_for_others: bool = False
    """After a miss they read five more sentences, once."""
    reads_replies: bool = False
    """They read the lines on the empty keyboard, if there are any."""


def says_the_same(spoken: str, wanted: str) -> bool:
    """Capitals and spacing cannot be heard, nor `!` from `.`; a question must end in its mark."""
    return tokens(spoken) == tokens(wanted) and (_closing(wanted) != "?" or _closing(spoken) == "?")


class Typist:
    def __init__(self, screen: CountedScreen, condition: Condition, habit: Habit) -> None:
        self._screen, self._condition, self._habit = screen, condition, habit

    def say(self, message: str) -> None:
        screen = self._screen
        at_hand = screen.fixed_answers() | (screen.read_replies() if self._habit.reads_replies else {})
        if key := next((key for key, text in at_hand.items() if says_the_same(text, message)), None):
            screen.select(key)
            return
        pieces = list(self._pieces(message))
        for number, piece in enumerate(pieces, 1):
            is_last = number == len(pieces)
            if screen.message.endswith(".") and piece[:1].isdigit():
                screen.type(" ")  # or the full stop would be a decimal point
            self._write(piece, is_last=is_last)
            if screen.spoken:
                return
            self._close(piece, is_last=is_last)
        screen.select("speak")

    def _write(self, piece: str, *, is_last: bool) -> None:
        body = piece.rstrip(CLOSING + " ")
        if not (self._suits_initials(body) and self._by_initials(piece, is_last=is_last)):
            self._spell(body)

    def _stands_alone(self, word: str) -> bool:
        """A full stop takes pending keys as they are, so a word such as "a.m." is a piece by itself."""
        return bool(set(word.rstrip(CLOSING)) & set(FINAL_MARKS))

    def _pieces(self, message: str) -> Iterator[str]:
        words: list[str] = []
        for word in re.sub(rf" (?=[{CLOSING}]+(?: |$))", "", message).split():
            if self._stands_alone(word):
                yield from self._in_even_pieces(words)
                words = []
            words.append(word)
            if self._stands_alone(word) or set(word) & set(FINAL_MARKS):
                yield from self._in_even_pieces(words)
                words = []
        yield from self._in_even_pieces(words)

    def _in_even_pieces(self, words: list[str]) -> Iterator[str]:
        keys = len(initials(" ".join(words))) if self._condition.sentences else 1
        count = min(len(words), max(1, ceil(keys / self._habit.most_initials)))
        for number in range(count):
            yield " ".join(words[len(words) * number // count : len(words) * (number + 1) // count])

    def _suits_initials(self, body: str) -> bool:
        keys, habit = initials(body), self._habit
        is_plain = keys[:1].isalnum() and not set(keys) & set(FINAL_MARKS)
        return self._condition.sentences and is_plain and habit.fewest_initials <= len(keys) <= 2 * habit.most_initials

    def _spell(self, text: str) -> None:
        screen = self._screen
        for match in _WORD_OR_CHARACTER.finditer(text):
            following = text[match.end() : match.end() + 1]
            if match[1] and self._condition.words:
                self._word(match[1], 0, self._habit.first_scan, needs_space=following == " ")
            elif match[0] != " ":
                for character in match[0]:
                    screen.type(character)
            elif not (screen.message.endswith(" ") or (screen.message.endswith(",") and following.isalpha())):
                screen.type(" ")  # Sayso adds the others itself

    def _word(self, word: str, typed: int, first_scan: int, *, needs_space: bool) -> bool:
        """Type on from `typed` letters. Returns whether the word was picked."""
        screen = self._screen
        for at in range(typed, len(word)):
            looks = at >= first_scan and len(word) - at + needs_space - 1 >= self._habit.least_saved
            if looks and (key := find(screen.scan_words(), word)):
                screen.select(key)
                return True
            screen.type(word[at])
        return False

    def _by_initials(self, piece: str, *, is_last: bool) -> bool:
        """If it fails, the message is as it was."""
        screen, body = self._screen, piece.rstrip(CLOSING + " ")
        earlier = screen.message
        for key in initials(body):
            screen.type(key)
        is_doubted = self._habit.heeds_doubt and screen.shows_doubt()
        options = {} if is_doubted else screen.read_sentences()
        if not find(options, body) and self._habit.asks_for_others and screen.can_select("others"):
            screen.select("others")
            options = screen.read_sentences()
        if found := find(options, body):
            self._take(found, options[found], piece, is_last=is_last)
            return True
        if options or is_doubted:
            screen.to_keyboard()
            expects_row = len(body.split()) <= ROW_WORDS and len(initials(body.rpartition(",")[2])) >= RARELY_A_WORD
            if not (expects_row and screen.find_fix_row()):
                screen.select("fix")
            if self._repair(piece, is_last=is_last, is_read=not is_doubted):
                return True
        screen.to_keyboard()
        while len(screen.message.rstrip()) > len(earlier):
            if not screen.can_select("delete-word"):  # it shows between words
                screen.type(" ")
            screen.select("delete-word")
        return False

    def _take(self, key: str, sentence: str, piece: str, *, is_last: bool) -> None:
        """Pick a sentence. If that ends the message and a key also speaks it, they use that key."""
        screen, say = self._screen, key.replace("sentence", "say")
        is_whole = is_last and _fits(_closing(sentence), piece)
        if not screen.can_select(say) or (not is_whole and screen.can_select(key)):
            screen.select(key)
        elif is_whole:
            screen.select(say)
        else:  # its number would speak, so they take it from Fix's page
            screen.select("fix")
            screen.select(find(screen.read_sentences(), sentence) or key)

    def _repair(self, piece: str, *, is_last: bool, is_read: bool) -> bool:
        """Put right the first wrong word, then read on from there, until none is wrong."""
        screen, wanted = self._screen, piece.rstrip(CLOSING + " ").split()
        start, shown = 0, ""
        while True:
            wrong = None
            keys = screen.scan_fix_keys(start, known=is_read and not start)
            for (index, shown), word in zip(keys, wanted[start:], strict=False):
                if tokens(shown) != tokens(word):
                    wrong = index
                    break
            if wrong is None:
                break
            if not self._respell(wrong, shown, wanted[wrong]):
                return False
            start = wrong + 1
        if not says_the_same(screen.sentence_in_repair, " ".join(wanted)):
            return False
        if is_last and start and _fits(_closing(screen.sentence_in_repair), piece):
            screen.select("speak")
        else:
            self._take("sentence:0", screen.sentence_in_repair, piece, is_last=is_last)
        return True

    def _respell(self, index: int, shown: str, wanted: str) -> bool:
        screen, word = self._screen, split_marks(wanted)[1]
        if not (re.fullmatch(r"[a-z']+", plain(word)) and screen.can_select(f"fix:{index}")):
            return False  # Fix's keyboard has only plain letters
        screen.select(f"fix:{index}")
        has_initial = plain(split_marks(shown)[1])[:1] == plain(word)[0]
        if not has_initial:
            screen.select("backspace")
        if not self._word(word, int(has_initial), 1, needs_space=True):
            screen.select("done")
        return True

    def _close(self, piece: str, *, is_last: bool) -> None:
        """Give the piece its closing mark. After a picked sentence a mark replaces the one it came with."""
        screen, mark = self._screen, _closing(piece)
        if is_last and _fits(_closing(screen.message), piece):
            return
        if mark and mark != _closing(screen.message):
            screen.type(mark)
        if not is_last and (not screen.message.endswith((" ", ".")) or (_closing(screen.message) and not mark)):
            screen.type(" ")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"[.?!]+", lambda marks: _closing(marks[0]), plain(text).rstrip(FINAL_MARKS + " ")))


def _closing(text: str) -> str:
    marks = text.rstrip()[len(text.rstrip(CLOSING + " ")) :].strip()
    return "?" if "?" in marks else marks[:1].replace("!", ".")


def _fits(mark: str, piece: str) -> bool:
    """Whether a message may end in `mark`: a last full stop is not worth a selection."""
    wanted = _closing(piece)
    return mark == wanted or not wanted or (wanted == "." and not mark)


def find(options: dict[str, str], text: str) -> str | None:
    return next((key for key, option in options.items() if tokens(option) == tokens(text)), None)
