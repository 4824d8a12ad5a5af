"""The state of one user's session. Selections come in; a Screen comes out."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from aac_app.composer.active_profile import ActiveProfile
from aac_app.composer.broadcast import Broadcast
from aac_app.composer.conversation import Conversation
from aac_app.composer.draft import Draft
from aac_app.composer.editor import Editor, newly_finished, with_inverted_mark
from aac_app.composer.exercise import Exercise, Watcher
from aac_app.composer.new_guess import LinesRead, NewGuess
from aac_app.composer.notices import Notice, Notices
from aac_app.composer.other_program import DOCKED_ZOOM, OtherProgram
from aac_app.composer.page import Page
from aac_app.composer.quick_phrases import QuickPhrases
from aac_app.composer.screen import Screen
from aac_app.composer.service_notices import listening_notice, model_notice
from aac_app.composer.services import Listening, Services, microphone_is_open
from aac_app.composer.stray_initials import InitialsCheck, Run, words_of
from aac_app.composer.suggestions import SLOTS, Suggestions
from aac_app.composer.two_step import TwoStep
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from aac_app.settings.schema import PredictionSettings, Settings
from assets.translation import later, tr, use_language
from keyboards.geometry import Point
from keyboards.targets import Button, Press, Target
from predictors.requests import Lesson, Turn

ECHO_CONTEXT = 80
"""Characters before a finished word that help to judge it. The cost must not grow with the message."""
UNREAD = Notice(
    later("Read it, then Speak"), later("Sayso guessed these words, and you have not yet looked at them."), problem=True
)
WAITING = Notice(later("Message waiting"), later("Your message comes back when you have spoken."), leading=True)
LOUDNESS = {
    "quieter": Notice(later("Next: quieter"), leading=True),
    "louder": Notice(later("Next: louder"), leading=True),
}


class OwnPages(NamedTuple):
    """The pages that the composer opens by itself. It is given them, since pages are built on it."""

    home: Callable[["Composer"], Page]
    meaning: Callable[["Composer", Run, str, Callable[[], object]], Page]


class Composer:
    """Targets' actions run inside `updating`. Code that changes state from outside a selection enters it too."""

    def __init__(
        self,
        profile: Profile,
        settings: LiveSettings,
        services: Services,
        pages: OwnPages,
        slots: int = SLOTS,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`clock` measures pauses in the conversation."""
        use_language(settings.current.keyboard_language)
        settings.follow(lambda settings: settings.keyboard_language, use_language)
        self.changed: Broadcast[[]] = Broadcast()
        """`screen`, `draft` or `busy` may have changed. The message is already saved."""
        self.selected: Broadcast[[Target]] = Broadcast()
        """After `changed`."""
        self.spoke: Broadcast[[str]] = Broadcast()
        """The message, with Speak."""
        self.live_settings, self.services = settings, services
        self.notices, self.conversation = Notices(self.refresh), Conversation(clock)
        self.suggestions = Suggestions(services.predictions, slots)
        self.profile = ActiveProfile(profile, settings, self.suggestions, self.notices, self._drop_recent)
        self.quick_phrases, self.lines_read = QuickPhrases(self.profile), LinesRead()
        message, remark = self.profile.saved_drafts()
        self._message = Editor(message)
        self._editor = Editor(remark) if remark.text else self._message
        """The editor in use, which is the message's except during a remark."""
        self.other_program = OtherProgram(services, settings, self._message, self.notices, self._remember)
        self.screen = Screen(())
        self.exercise: Exercise | None = None
        self.before_unread: Draft | None = None
        """Set while the message holds glanced words that the user has not read: the message without them."""
        self._watcher: Watcher | None = None
        self._set_aside: Draft | None = None
        """The user's own message, while a phrase is copied."""
        self._pages, self._meaning_page = [pages.home(self)], pages.meaning
        self._two_step, self._new_guess = TwoStep(), NewGuess()
        self._attended: dict[str, Target] = {}
        self._initials = InitialsCheck(self.profile, self.conversation, lambda: self.offering.language)
        self._shows_options = False
        self._depth = 0
        """Of the `updating` blocks that are open."""
        self._polled_at: float | None = None
        settings.follow(lambda settings: settings.prediction.options(), self.suggestions.configure)
        self.refresh()

    @property
    def settings(self) -> Settings:
        return self.live_settings.current

    @property
    def draft(self) -> Draft:
        return self._editor.draft

    @property
    def can_undo(self) -> bool:
        return self._editor.can_undo or self.suggestions.can_go_back

    @property
    def in_remark(self) -> bool:
        return self._editor is not self._message

    @property
    def session_keys(self) -> list[Button]:
        """More's keys for the clinic session that is open."""
        return self._watcher.keys() if self._watcher else []

    @property
    def page(self) -> Page:
        return self._pages[-1]

    @property
    def home_page(self) -> Page:
        return self._pages[0]

    @property
    def busy(self) -> bool:
        return self.suggestions.busy or self.suggestions.awaits_sentences or self._new_guess.is_fresh

    @property
    def offering(self) -> PredictionSettings:
        """Which suggestions to show."""
        settings, exercise = self.settings.prediction, self.exercise
        if not exercise:
            return settings
        return replace(settings, words=exercise.words, sentences=exercise.sentences)

    @property
    def copying(self) -> Exercise | None:
        return self.exercise if self.exercise and self.exercise.phrase else None

    def context(self) -> tuple[Turn, ...]:
        if copying := self.copying:
            return (Turn("partner", copying.prompt),) if copying.prompt else ()
        return self.conversation.context

    @contextmanager
    def updating(self) -> Iterator[None]:
        """When the outermost block ends: save, ask the predictors, rebuild the screen and tell the listeners."""
        self._depth += 1
        try:
            yield
        finally:
            try:
                if self._depth == 1:
                    self._rebuild()
            finally:
                self._depth -= 1
            if not self._depth:
                self.changed.emit()

    def refresh(self) -> None:
        """Catch up with the predictors and the loudspeaker."""
        with self.updating():
            pass

    def catch_up(self) -> None:
        """Call it often: it notices a long pause, and whatever has happened to the profile."""
        if self.profile.has_news() or self.conversation.is_over:
            with self.updating():
                if self.conversation.is_over:
                    self.conversation.start_afresh()
                self.profile.catch_up()

    def gazed(self, now: float, gaze: Point | None) -> None:
        """At each poll: the time, and where the gaze is on the grid, if it is seen."""
        earlier, self._polled_at = self._polled_at, now
        seconds = 0 if earlier is None else max(now - earlier, 0)
        speak, was_fresh = self.screen.target("speak"), self._new_guess.is_fresh
        self._new_guess.pass_time(seconds, on_speak=gaze and bool(speak and speak.rect.contains(gaze)))
        settled = self.lines_read.pass_time(seconds, gaze) and self.suggestions.is_doubtful
        if self.suggestions.pass_time(seconds) or settled or self._new_guess.is_fresh != was_fresh:
            self.refresh()
        if self._watcher:
            self._watcher.gazed(now, gaze)

    def select(self, target_id: str, gaze: Point | None = None) -> None:
        """`gaze` is where the eyes rested, on the grid. A mouse or a finger gives none, and is taken as exact."""
        target = self.screen.target(target_id)
        if not target or not target.action:
            return
        if self._watcher:
            self._watcher.selecting(target)
        with self.updating():
            self.attend()
            self._two_step.close()
            self.notices.announce(None)
            self.lines_read.selecting_by_gaze = gaze is not None
            if isinstance(target.action, Press):
                self.page.type(target.action.character, self.screen.likely_keys(target.action.character, gaze))
            else:
                target.action()
        self.selected.emit(target)
        if self._watcher:
            self._watcher.selected()

    def attend(self, target_ids: Collection[str] = ()) -> None:
        """Dwells are running on these targets: until they end, each keeps its label and its meaning."""
        if set(target_ids) == self._attended.keys():
            return
        with self.updating():
            self._attended = {target.id: target for target in self.screen.targets if target.id in target_ids}
            for numbered, slots in (False, self.suggestions.words), (True, self.suggestions.sentences):
                held = (target.slot for target in self._attended.values() if target.is_numbered == numbered)
                slots.held = frozenset(slot for slot in held if slot is not None)

    def is_attending(self, target_id: str) -> bool:
        return target_id in self._attended

    def as_attended(self, target: Target) -> Target:
        """The key as it was when a running dwell on it began."""
        return self._attended.get(target.id, target)

    def open(self, page: Page) -> None:
        self._show([*self._pages, page])

    def back(self) -> None:
        self._show(self._pages[:-1] or self._pages)

    def home(self) -> None:
        self._show(self._pages[:1])

    def set_home(self, page: Page) -> None:
        """Put another keyboard under the pages that are open."""
        self._show([page, *self._pages[1:]])

    def then_home(self, action: Callable[[], object]) -> Callable[[], None]:
        """A key's action that also goes back to the keyboard."""

        def act() -> None:
            self.home()
            action()

        return act

    def edit(self, change: Callable[[Draft], Draft]) -> None:
        with self.updating():
            self.attend()
            self._editor.change(change(self.draft))
            if not self.draft.text:
                self.lines_read.forget_hidden()

    def amend(self, draft: Draft) -> None:
        """Put this in place of the latest edit, so that Undo takes both back at once."""
        with self.updating():
            self._editor.undo()
            self._editor.change(draft)

    def write(self, change: Callable[[Draft], Draft], picked: str = "") -> None:
        """An edit that adds to the message, which the user may want to have spoken as it grows."""
        with self.updating():
            earlier = self.draft
            if not earlier.text:
                self._initials.start_message()
            self.accept(picked)
            self.edit(lambda draft: with_inverted_mark(change(draft), draft, self.offering.language))
            self._echo(newly_finished(earlier, self.draft, self.settings.voice.echo))

    def accept(self, text: str) -> None:
        """The user chose these words for the message, so they are not initials, however they look."""
        self._initials.accept(text)

    def once_meant(self, verb: str, action: Callable[[], object]) -> Callable[[], None]:
        """For an action that passes the message on or keeps it. If that seems to hold initials, it asks first."""

        def act() -> None:
            if self.before_unread is not None:
                self.before_unread = None  # selecting it again answers this
                self.notices.announce(UNREAD)
            elif run := next(self._stray_initials(self.draft.text), None):
                self.open(self._meaning_page(self, run, verb, action))
                self._new_guess.show(self.page.guess())
                self._new_guess.ask()
            else:
                action()

        return act

    def has_read_guess(self) -> bool:
        """Whether Speak may say the page's guess. If not, the user is told to read it."""
        if not (has_read := self._new_guess.may_speak()):
            self.notices.announce(UNREAD)
        return has_read

    def replace_message(self, draft: Draft) -> None:
        """For good: Undo does not bring back what was there."""
        with self.updating():
            self._editor.reset(draft)

    def undo(self) -> None:
        with self.updating():
            self.attend()
            if self.suggestions.can_go_back:
                self.suggestions.go_back()
                return
            if not self.in_remark:
                self.other_program.undoing()
            self._editor.undo()

    def set_remark(self, on: bool) -> None:
        """A remark is written in an editor of its own, so the message, its cursor and its Undo wait untouched."""
        with self.updating():
            self._editor = Editor(Draft()) if on else self._message

    def speak(self) -> None:
        """Say the message, keep it, learn from it, and start an empty one."""
        if self.draft.finished():
            with self.updating():
                self.home()
                self.once_meant(tr("Speak"), self._speak)()

    def say_option(self, sentence: str, *, is_familiar: bool = False) -> None:
        """Pick a numbered line and speak the message. One that the user cannot have read is only picked."""
        with self.updating():
            is_known = self.lines_read.has_read(sentence) or (is_familiar and self.lines_read.settled(sentence))
            self.page.pick_sentence(sentence)
            if is_known:
                self.speak()
            else:
                self.notices.announce(UNREAD)

    def tell(self, text: str, *, interrupt: bool = True, learn: bool = True) -> None:
        """Say something as a turn of the conversation, which is kept and learned from."""
        with self.updating():
            self.say(text, interrupt=interrupt)
            if self.conversation.partner_typing:
                self.hear(self.conversation.partner_typing)
                self.conversation.partner_typing = ""
            if learn:
                self._remember(text)
            elif not self.profile.private:
                self.conversation.add(Turn("me", text))
            if not self.draft.text:
                self.set_remark(False)

    def say(self, text: str, *, interrupt: bool = True) -> None:
        """Say something, leaving the message alone."""
        with self.updating():
            self.conversation.last_said, self.conversation.said_privately = text, self.profile.private
            loudness, self.conversation.loudness = self.conversation.loudness, "usual"
            self.services.sounds.say(text, interrupt=interrupt, loudness=loudness)

    def hear(self, text: str) -> None:
        """The partner said this."""
        with self.updating():
            self.conversation.add(Turn("partner", " ".join(text.split())))

    def set_private(self, private: bool) -> None:
        """The message as it stands becomes private. When Private ends it goes, with all that Undo could bring back."""
        with self.updating():
            if self.profile.private and not private:
                self.set_remark(False)
                self._start_message(Draft())
            self.profile.set_private(private)

    def change_settings(self, **sections: Mapping[str, object]) -> None:
        with self.updating(), self.profile.saving():
            self.live_settings.change(sections)

    def set_watcher(self, watcher: Watcher | None) -> None:
        self._watcher = watcher

    def set_exercise(self, exercise: Exercise | None) -> None:
        with self.updating():
            self.set_remark(False)
            if self._set_aside is not None:
                self._editor.reset(self._set_aside)
            self.exercise = exercise
            self._set_aside = self.draft if self.copying else None
            if self.copying:
                self._start_message(Draft())
            self.suggestions.clear()

    def _speak(self) -> None:
        text = self.draft.finished()
        self.edit(lambda _: Draft())
        self.tell(text)
        self.spoke.emit(text)
        if self._watcher:
            self._watcher.spoke(text)

    def _echo(self, finished: str) -> None:
        is_discreet = self.profile.private or self.conversation.loudness == "quieter"
        if not finished or is_discreet or self.other_program.dock or self.before_unread:
            return
        latest = self.draft.before[-len(finished) - ECHO_CONTEXT :]
        if not any(words_of(run.keys) & words_of(finished) for run in self._stray_initials(latest)):
            self.services.sounds.echo(finished)

    def _remember(self, text: str) -> None:
        if self.conversation.is_over:
            self.conversation.start_afresh()
        if not self.copying and self.profile.remember(Lesson(text, self.conversation.id)):
            self.conversation.add(Turn("me", text))

    def _start_message(self, draft: Draft) -> None:
        """Nothing from before comes back through Undo, Say again or the suggestions."""
        self._message.reset(self._message.draft)
        self._editor.reset(draft)
        self.conversation.last_said = ""
        self.suggestions.clear()

    def _drop_recent(self) -> None:
        self.conversation.start_afresh()
        self._start_message(self.draft)

    def _stray_initials(self, text: str) -> Iterator[Run]:
        """Someone who is offered no sentences types no initials."""
        return self._initials.find(text if self.offering.sentences else "", self.copying.phrase if self.copying else "")

    def _show(self, pages: list[Page]) -> None:
        with self.updating():
            self.attend()
            self._two_step.close()
            if pages[-1] is not self.page:
                self.page.leave()
            self._pages = pages

    def _rebuild(self) -> None:
        if self.page.is_outdated():
            self.home()
        self.profile.keep_draft(self._set_aside or self._message.draft, self.draft.text if self.in_remark else "")
        self.quick_phrases.catch_up()
        self.suggestions.follow_message(self.draft.text)
        self.suggestions.ask(self.page.question(), self.context(), self.profile.background, in_view=self._shows_options)
        self.suggestions.collect()
        self._initials.note_offer(self.suggestions.sentences.first)
        self._new_guess.show(self.page.guess())
        self._update_notices()
        self.screen = self._arranged(self.page.screen())
        self.lines_read.show(self.screen)

    def _update_notices(self) -> None:
        self.notices.set(Suggestions, model_notice(self.services.predictions.status))
        self.notices.set(Listening, listening_notice(self.services.listening))
        self.notices.set(WAITING, WAITING if self.in_remark else None)
        self.notices.set(Conversation, LOUDNESS.get(self.conversation.loudness))

    def _arranged(self, screen: Screen) -> Screen:
        """The page's screen as it shows: under a trial's banner, in large keys or docked."""
        if self.exercise:
            screen = self.exercise.framed(screen)
        self._shows_options = any(target.is_numbered for target in screen.targets)
        self.profile.was_shown_invitation |= screen.target("invite") is not None
        if self.settings.display.large_keys:
            screen = replace(self._two_step.arrange(screen), microphone_open=screen.microphone_open)
        dock = None if screen.keeps_layout else self.other_program.dock
        return replace(
            screen,
            targets=tuple(map(self.as_attended, screen.targets)),
            dock=dock,
            private=self.profile.private,
            key_zoom=max(screen.key_zoom, DOCKED_ZOOM if dock else 1),
            microphone_open=screen.microphone_open or microphone_is_open(self.services.listening),
        )
