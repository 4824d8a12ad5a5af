"""The state of one user's session. Selections come in; a Screen comes out."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from aac_app.composer.asking import doubt, informed
from aac_app.composer.broadcast import Broadcast
from aac_app.composer.conversation import Conversation
from aac_app.composer.draft import Draft
from aac_app.composer.echo import newly_finished
from aac_app.composer.editor import Editor
from aac_app.composer.elsewhere import DOCKED_ZOOM, Elsewhere
from aac_app.composer.exercise import Exercise
from aac_app.composer.hearing import Ears, listening_notice, microphone_is_open
from aac_app.composer.memory import PRIVATE, Memory
from aac_app.composer.notices import Notice, Notices
from aac_app.composer.page import Page
from aac_app.composer.predictions import Predictions
from aac_app.composer.preferences import Changes, Preferences
from aac_app.composer.screen import Screen
from aac_app.composer.sounds import Sounds
from aac_app.composer.stray_initials import Run, Wording, words_of
from aac_app.composer.suggestions import SLOTS, Suggestions, model_notice
from aac_app.composer.two_step import TwoStep
from aac_app.composer.unseen import Unseen
from aac_app.gaze.gaze_input import GazeInput
from aac_app.profile.schema import ProfileError
from aac_app.profile.settings import PredictionSettings, Settings
from aac_app.profile.store import Profile
from keyboards.geometry import Point
from keyboards.targets import Kind, Press, Target
from predictors.requests import Turn

if TYPE_CHECKING:
    from aac_app.composer.pages.listing import Entry

TAKE_THE_MESSAGE = {"send": "Send", "copy": "Copy", "save-phrase": "Save"} | dict.fromkeys(
    ("keep-text", "append", "insert", "replace"), "Keep"
)
"""Besides Speak, the keys that pass the message on or keep it, and what they do."""
ECHO_CONTEXT = 80
"""Characters before a finished word that help to judge it. The cost must not grow with the message."""


class Composer:
    """Targets' actions run inside `updating`. Code that changes state from outside a selection enters it too."""

    def __init__(
        self,
        profile: Profile,
        predictions: Predictions,
        sounds: Sounds,
        home: Callable[["Composer"], Page],
        slots: int = SLOTS,
        overrides: Changes | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`overrides` are settings for this run only, by section. `clock` measures pauses in the conversation."""
        self.changed: Broadcast[[]] = Broadcast()
        """`screen`, `draft` or `busy` may have changed. The message is already saved."""
        self.selecting: Broadcast[[Target]] = Broadcast()
        """Before the target acts."""
        self.selected: Broadcast[[Target]] = Broadcast()
        """After `changed`."""
        self.spoke: Broadcast[[str]] = Broadcast()
        """The message was spoken and emptied."""
        self.gazed: Broadcast[[float, Point | None]] = Broadcast()
        """At each poll: the time, and where the gaze is on the grid, if it is seen."""
        self.settings_changed: Broadcast[[Settings]] = Broadcast()
        self.profile, self.predictions, self.sounds = profile, predictions, sounds
        self.preferences = Preferences(profile, overrides or {}, self._apply_settings)
        self.gaze: GazeInput | None = None
        """None where there are no eyes, as in a simulation."""
        self.ears: Ears | None = None
        self.elsewhere = Elsewhere(self)
        self.leave_safe_mode: Callable[[], None] | None = None
        self.open_setup: Callable[[], None] | None = None
        self.open_clinic: Callable[[], None] | None = None
        self.session_keys: Callable[[], list[Entry]] | None = None
        """More's keys for the clinic session that is open."""
        self.exercise: Exercise | None = None
        self._set_aside: Draft | None = None
        """The user's own message, while a phrase is copied."""
        self.memory = Memory(self)
        self.editor = Editor(self.memory.saved_draft())
        self.conversation = Conversation(clock)
        self.partner_typing: str | None = None
        """The partner's words, while a caregiver is typing them."""
        self.last_said = ""
        self.spoke_privately = False
        """Whether the latest speech, which may still be on its way to the speaker, was private."""
        self._announcement: Notice | None = None
        self.suggestions = Suggestions(predictions, slots)
        self.notices = Notices(self.refresh)
        self.screen = Screen(())
        self._pages = [home(self)]
        self._two_step = TwoStep()
        self._attended: dict[str, Target] = {}
        self._accepted: set[str] = set()
        self._shows_options = False
        self._depth = 0
        self._polled_at: float | None = None
        self.unseen = Unseen()
        self.gazed.connect(self._pass_time)
        self.refresh()

    @property
    def settings(self) -> Settings:
        return self.preferences.in_use

    @property
    def draft(self) -> Draft:
        return self.editor.draft

    @property
    def page(self) -> Page:
        return self._pages[-1]

    @property
    def busy(self) -> bool:
        return self.suggestions.busy or self.unseen.is_fresh

    @property
    def offering(self) -> PredictionSettings:
        """Which suggestions to show."""
        settings, exercise = self.settings.prediction, self.exercise
        if not exercise:
            return settings
        return structs.replace(settings, words=exercise.words, sentences=exercise.sentences)

    @property
    def copying(self) -> Exercise | None:
        return self.exercise if self.exercise and self.exercise.phrase else None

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

    def select(self, target_id: str, gaze: Point | None = None) -> None:
        """`gaze` is where the eyes rested, on the grid. A mouse or a finger gives none, and is taken as exact."""
        target = self.screen.target(target_id)
        if not target or not target.action:
            return
        self.selecting.emit(target)
        with self.updating():
            self.attend()
            self._two_step.close()
            self._announcement = None
            if isinstance(target.action, Press):
                self.page.type(target.action.character, doubt(self.screen, target.action.character, gaze))
            elif target.id in TAKE_THE_MESSAGE:
                self.once_meant(TAKE_THE_MESSAGE[target.id], target.action)
            else:
                target.action()
        self.selected.emit(target)

    def attend(self, target_ids: Collection[str] = ()) -> None:
        """Dwells are running on these targets: until they end, each keeps its label and its meaning."""
        if set(target_ids) == self._attended.keys():
            return
        with self.updating():
            self._attended = {target.id: target for target in self.screen.targets if target.id in target_ids}
            for kind, slots in (Kind.WORD, self.suggestions.words), (Kind.SENTENCE, self.suggestions.sentences):
                held = (target.slot for target in self._attended.values() if target.kind is kind)
                slots.held = frozenset(slot for slot in held if slot is not None)

    def is_attending(self, target_id: str) -> bool:
        return target_id in self._attended

    def open(self, page: Page) -> None:
        self._show([*self._pages, page])

    def back(self) -> None:
        self._show(self._pages[:-1] or self._pages)

    def home(self) -> None:
        self._show(self._pages[:1])

    def edit(self, change: Callable[[Draft], Draft]) -> None:
        with self.updating():
            self.attend()
            self.editor.change(change(self.draft))

    def write(self, change: Callable[[Draft], Draft], picked: str = "") -> None:
        """An edit that adds to the message, which the user may want to have spoken as it grows."""
        with self.updating():
            earlier = self.draft
            if not earlier.text:
                self._accepted.clear()
            self.accept(picked)
            self.edit(change)
            finished = newly_finished(earlier, self.draft, self.settings.voice.echo)
            if finished and not (self.memory.private or self.elsewhere.dock):
                latest = self.draft.before[-len(finished) - ECHO_CONTEXT :]
                if not any(words_of(run.keys) & words_of(finished) for run in self._stray_initials(latest)):
                    self.sounds.echo(finished)

    def accept(self, text: str) -> None:
        """The user chose these words for the message, so they are not initials, however they look."""
        self._accepted |= words_of(text)

    def once_meant(self, verb: str, action: Callable[[], object]) -> None:
        """Do something with the message, unless it seems to hold initials. Then ask what they stand for."""
        from aac_app.composer.pages.meaning import MeaningPage  # pages import this module

        if run := next(self._stray_initials(self.draft.text), None):
            with self.updating():
                self.open(MeaningPage(self, run, verb, action))
                self.unseen.show(self.page.guess())
                self.unseen.ask()
        else:
            action()

    def undo(self) -> None:
        with self.updating():
            self.attend()
            self.elsewhere.undoing()
            self.editor.undo()

    def speak(self) -> None:
        """Say the message, keep it, learn from it, and start an empty one."""
        if self.draft.finished():
            with self.updating():
                self.home()
                self.once_meant("Speak", self._speak)

    def tell(self, text: str, *, interrupt: bool = True) -> None:
        """Say something as a turn of the conversation, which is kept and learned from."""
        with self.updating():
            self.say(text, interrupt=interrupt)
            self.end_stale_conversation()
            if self.partner_typing:
                self.hear(self.partner_typing)
                self.partner_typing = ""
            self.memory.remember(text)

    def set_exercise(self, exercise: Exercise | None) -> None:
        with self.updating():
            if self._set_aside is not None:
                self.editor, self._set_aside = Editor(self._set_aside), None
            self.exercise = exercise
            if self.copying:
                self._set_aside, self.editor, self.last_said = self.draft, Editor(Draft()), ""
            self.suggestions.clear()

    def say(self, text: str, *, interrupt: bool = True) -> None:
        """Say something, leaving the message alone."""
        with self.updating():
            self.last_said, self.spoke_privately = text, self.memory.private
            self.sounds.say(text, interrupt=interrupt)

    def hear(self, text: str) -> None:
        """The partner said this."""
        with self.updating():
            self.end_stale_conversation()
            self.conversation.add(Turn("partner", " ".join(text.split())))

    def end_stale_conversation(self) -> None:
        if self.conversation.is_over:
            with self.updating():
                self.conversation = self.conversation.next()

    def announce(self, notice: Notice | None) -> None:
        """Say how something went, until the next selection."""
        with self.updating():
            self._announcement = notice and replace(notice, leading=True)

    def change_settings(self, settings: Settings) -> None:
        with self.updating(), self.saving():
            self.preferences.change(settings)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A profile that cannot be written becomes a notice: the user must still be able to speak."""
        try:
            yield
        except ProfileError as error:
            self.notices.set(Profile, Notice("Not saving", str(error), problem=True))
        else:
            self.notices.set(Profile, None)

    def _speak(self) -> None:
        text = self.draft.finished()
        self.edit(lambda _: Draft())
        self.tell(text)
        self.spoke.emit(text)

    def _stray_initials(self, text: str) -> Iterator[Run]:
        """Someone who is offered no sentences types no initials."""
        background = self.memory.background
        said = (turn.text for turn in self.conversation.turns if turn.speaker == "partner" or " " in turn.text)
        familiar = (*background.vocabulary, *background.notes, *said, self.copying.phrase if self.copying else "")
        wording = Wording(self.offering.language, self._accepted, familiar, background.phrases, self.memory.shortcuts)
        return wording.stray_initials(text if self.offering.sentences else "")

    def _apply_settings(self, earlier: Settings) -> None:
        with self.updating():
            if (options := self.settings.prediction.options()) != earlier.prediction.options():
                self.predictions.configure(options)
                self.suggestions.ask_again()
            self.settings_changed.emit(self.settings)

    def _show(self, pages: list[Page]) -> None:
        with self.updating():
            self.attend()
            self._two_step.close()
            if pages[-1] is not self.page:
                self.page.leave()
            self._pages = pages

    def _pass_time(self, now: float, gaze: Point | None) -> None:
        earlier, self._polled_at = self._polled_at, now
        seconds = 0 if earlier is None else max(now - earlier, 0)
        speak, was_fresh = self.screen.target("speak"), self.unseen.is_fresh
        self.unseen.pass_time(seconds, on_speak=gaze and bool(speak and speak.rect.contains(gaze)))
        if self.suggestions.pass_time(seconds) or self.unseen.is_fresh != was_fresh:
            self.refresh()

    def _rebuild(self) -> None:
        if self.page.is_outdated():
            self.home()
        self.memory.keep_draft(self._set_aside or self.draft)
        self.suggestions.ask(informed(self.page.question(), self), in_view=self._shows_options)
        self.suggestions.collect()
        self.unseen.show(self.page.guess())
        self.notices.set(Composer, self._announcement)
        self.notices.set(PRIVATE, PRIVATE if self.memory.private else None)
        self.notices.set(Suggestions, model_notice(self.predictions.status, self.settings.prediction))
        self.notices.set(Ears, listening_notice(self.ears))
        screen = self.exercise.framed(self.page.screen()) if self.exercise else self.page.screen()
        self._shows_options = any(target.kind is Kind.SENTENCE for target in screen.targets)
        if self.settings.display.large_keys:
            screen = self._two_step.arrange(screen)
        dock = None if screen.keeps_layout else self.elsewhere.dock
        self.screen = replace(
            screen,
            targets=tuple(self._attended.get(target.id, target) for target in screen.targets),
            dock=dock,
            key_zoom=max(screen.key_zoom, DOCKED_ZOOM if dock else 1),
            microphone_open=microphone_is_open(self.ears),
        )
