"""Typing by glancing: which fixations are looks at letters, which page gets them, and when the text has been read."""

from math import inf

from aac_app.composer.composer import Composer
from aac_app.composer.looks import Habit, Look
from aac_app.composer.pages import parts
from aac_app.composer.pages.fix import SpellPage
from aac_app.composer.pages.glance import GlancePage
from aac_app.composer.pages.glance_base import LooksPage
from aac_app.composer.pages.glance_word import GlancedSpelling, GlancedWordPage
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.composer.screen import COLUMNS, ROWS, MessagePanel
from keyboards.geometry import Point
from keyboards.targets import Press, Target

# In keys, above the letters. A tracker that reads high puts looks at the top row on the row of words.
ON_LETTERS, AT_EDGE, NEAR_LETTERS = 0.05, 0.4, 0.7
EDGE_LOOKS = 3
"""Looks at the edge may be reading, so they start nothing. This many count if the letters come next."""
BESIDE_KEY = 0.15
RIM = 0.02
"""A look past the screen leaves the pointer on its edge. A short one there has only overshot an outer letter."""
NEAR_MS, AWAY_MS = 400, 150
"""How long a look near the letters, or further off, has to be to end the looks."""
LOST_S, READ_S, PASSED_BY_S = 0.3, 0.25, 3.0
THINKING_S = 1.2
"""A long look that goes on for this long after it has typed was thought."""
# Letters' worth of looks, with which a visit to the letters starts to count.
TO_START, TO_CARRY_ON = 1.3, 0.6


class Glancing:
    """Give it each fixation with `look`. Then call `watch` at every poll or, where there is no gaze, `look_up`."""

    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self._habit = Habit(composer.profile)
        self._sentence: GlancePage | None = None
        """The latest, which comes back with the message that it left."""
        self._waiting: list[Look] = []
        """Too few yet to tell from eyes that are passing by."""
        self._current: Look | None = None
        self._selected: Target | None = None
        """The key that the eyes have selected, until they have left it."""
        self._thinking_from = inf
        self._stared_draft: object = None
        self._now: float | None = None
        self._seen_at = self._heeded_at = self._reading_since = 0.0
        self._is_reading = self._is_following = False
        self._text = composer.draft.text
        composer.changed.connect(self._follow)
        composer.selected.connect(self._note_selection)

    @property
    def habit(self) -> Habit:
        """A lesson has its own, which it leaves in the profile."""
        page = self._composer.page
        return page.trail.habit if isinstance(page, LooksPage) else self._habit

    @property
    def is_on(self) -> bool:
        """Whether the letters on the screen take glances. Large keys have no letters to glance over."""
        page, settings = self._composer.page, self._composer.settings
        if settings.gaze.method != "glance" or settings.display.large_keys:
            return False
        return page.takes_glances if isinstance(page, KeyboardPage) else isinstance(page, SpellPage | LooksPage)

    @property
    def exact_s(self) -> float:
        """The long look that types a letter."""
        return self.habit.long_look_s(self._composer.settings.gaze.letter_ms)

    def look(self, place: Point, ms: float) -> None:
        """A fixation has ended."""
        look = Look(round(place.x, 2), round(place.y, 2), round(ms))
        if not self.is_on or self._is_on_selected(look):
            return
        self._selected = None
        if self._is_on_letters(look):
            self._waiting.append(self.habit.glanced(look))
            self._pass_on()
        elif self._is_away(look):
            self._end_looks()

    def look_up(self) -> None:
        """The eyes go to the text, and read it."""
        self._is_reading = True
        self._end_looks()
        self._follow()

    def watch(self, now: float, place: Point | None, ms: float = 0) -> None:
        """The fixation that is going on, if there is one. Eyes that are lost are taken to be where they were."""
        self._now, self._current = now, Look(*place, ms) if place else None
        if look := self._current:
            self._seen_at = now
            if now > self._thinking_from and self._is_on_selected(look):
                self._doubt_letter()
            if not (self._is_reading and self._is_on_text(look)):
                self._is_reading, self._reading_since = self._is_on_text(look), now
        if self._is_away(look) if look else now - self._seen_at > LOST_S:
            self._end_looks()
        page = self._composer.page
        if not isinstance(page, GlancePage) or page.eyes_down or self._is_reading:
            self._heeded_at = now
        elif now - self._heeded_at > PASSED_BY_S and (page.is_slight or page.is_wandering):
            page.drop()
        self._note_reading()

    def _is_on_selected(self, look: Look) -> bool:
        return self._selected is not None and self._selected.rect.outside_by(Point(look.x, look.y)) < BESIDE_KEY

    def _above_letters(self, look: Look) -> float:
        return parts.LETTERS.y - (look.y - self.habit.known.offset[1])

    def _is_on_letters(self, look: Look) -> bool:
        page = self._composer.page
        is_passing = isinstance(page, LooksPage) and page.eyes_down and look.ms < NEAR_MS
        if max(-look.x, look.x - COLUMNS, look.y - ROWS) > (BESIDE_KEY if is_passing else -RIM):
            return False
        return self._above_letters(look) <= (NEAR_LETTERS if is_passing else AT_EDGE)

    def _is_away(self, look: Look) -> bool:
        return look.ms >= AWAY_MS and not self._is_on_letters(look)

    def _is_on_text(self, look: Look) -> bool:
        screen, point = self._composer.screen, Point(look.x, look.y)
        if not any(isinstance(panel, MessagePanel) for panel in screen.panels):
            return False
        words = (key.rect for key in screen.targets if key.id.startswith("fix:"))
        return any(rect.contains(point) for rect in (*(panel.rect for panel in screen.panels), *words))

    def _pass_on(self) -> None:
        composer, page, looks = self._composer, self._composer.page, self._waiting
        if not (isinstance(page, LooksPage) and page.eyes_down) and not self._starts_looks(looks):
            if all(self._above_letters(look) > ON_LETTERS for look in looks):
                del looks[:-EDGE_LOOKS]
            return
        self._is_reading = False
        self._waiting = []
        with composer.updating():
            if isinstance(page, SpellPage):
                page = GlancedSpelling(composer, self._habit, page)
                composer.open(page)
            elif not isinstance(page, LooksPage) or (isinstance(page, GlancePage) and page.is_corrected):
                page = self._start_sentence()
            page.take(looks)

    def _starts_looks(self, looks: list[Look]) -> bool:
        page, sure = self._composer.page, [look for look in looks if self._above_letters(look) <= ON_LETTERS]
        if isinstance(page, LooksPage) and page.has_looks:
            return self.habit.weight(sure) >= TO_CARRY_ON
        if self._is_spelling():
            return not self.habit.is_search(sure)
        return bool(sure) and len(looks) > 1 and self.habit.weight(looks) >= TO_START

    def _is_spelling(self) -> bool:
        """Then a few looks are the search for the next key."""
        page = self._composer.page
        if isinstance(page, KeyboardPage | SpellPage):
            return bool(page.question().typed)
        return isinstance(page, GlancedWordPage) and page.is_spelling

    def _start_sentence(self) -> GlancePage:
        composer = self._composer
        composer.home()
        self._habit.reload()
        page = GlancePage(composer, self._habit, composer.page)
        if composer.draft is self._stared_draft:
            page.trail.doubt_last()
        composer.open(page)
        self._sentence = page
        return page

    def _end_looks(self) -> None:
        page, self._waiting = self._composer.page, []
        if isinstance(page, LooksPage) and page.eyes_down:
            with self._composer.updating():
                page.eyes_down = False

    def _note_selection(self, target: Target) -> None:
        """The look that selects a key is no glance, and nor were those that led to it."""
        self._waiting, self._selected = [], target if self._current else None
        self._thinking_from = (self._now or 0) + THINKING_S if isinstance(target.action, Press) else inf

    def _doubt_letter(self) -> None:
        page, self._stared_draft, self._thinking_from = self._composer.page, self._composer.draft, inf
        if isinstance(page, LooksPage):
            with self._composer.updating():
                page.trail.doubt_last()

    def _follow(self) -> None:
        if self._is_following:
            return
        self._is_following = True
        try:
            self._follow_page()
            if self._composer.draft.text != self._text:
                self._text, self._reading_since = self._composer.draft.text, self._now or 0
            self._note_reading()
        finally:
            self._is_following = False

    def _follow_page(self) -> None:
        composer, sentence = self._composer, self._sentence
        if isinstance(composer.page, LooksPage) and not self.is_on:
            composer.home()
        is_as_left = sentence and composer.draft is sentence.draft and sentence.trail.looks
        if sentence and is_as_left and isinstance(composer.page, KeyboardPage) and self.is_on:
            sentence.reopen()
        if isinstance(composer.page, LooksPage):
            composer.page.follow()

    def _note_reading(self) -> None:
        composer = self._composer
        if composer.before_unread is None:
            return
        has_read = self._is_reading and (self._now is None or self._now - self._reading_since >= READ_S)
        if has_read or composer.draft.text == composer.before_unread.text or not composer.draft.text:
            with composer.updating():
                composer.before_unread = None
