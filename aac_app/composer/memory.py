"""What the session knows from the profile: who is there, what may be offered in front of them, and what is kept."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from aac_app.composer.draft import Draft
from aac_app.composer.editor import Editor
from aac_app.composer.notices import Notice
from aac_app.profile.database import ERASURE, UnfinishedErasureError
from aac_app.profile.erasing import word_pattern
from aac_app.profile.forgetting import forget_word
from aac_app.profile.partners import Company, Partner
from aac_app.profile.recovery import recover_in_place
from aac_app.profile.schema import ProfileError
from predictors.initials import comparable
from predictors.requests import Background, Lesson, Turn

if TYPE_CHECKING:
    from aac_app.composer.composer import Composer

PRIVATE = Notice("Private", "Nothing that you type or say is kept or learned. End Private is under More.", leading=True)
T = TypeVar("T")


class Memory:
    """Nothing here raises: a profile that fails must not stop the user from speaking.

    All that keeps or learns the user's text goes through here, and past `_may_keep`.
    """

    def __init__(self, composer: "Composer") -> None:
        self._composer, self._profile = composer, composer.profile
        self.revision = 0
        """Goes up whenever what pages read from the profile may have changed."""
        self.company = self._saved_company = Company()
        self.partners: list[Partner] = []
        self.background = Background()
        self.shortcuts: dict[str, str] = {}
        self.pronunciations: dict[str, str] = {}
        # It outlasts a crash: the user may be halfway through a password when the window comes back.
        self.private = self._profile.is_private()
        self.is_new = self._profile.history.is_empty()
        self._erasure, self._outside = self._profile.state(ERASURE), self._profile.outside_changes()
        self._taught: object = None
        self._kept_draft: Draft | None = None
        self._recovered = self._polled = self._background_is_old = self._private_is_unsaved = False
        self._load()

    @property
    def partner(self) -> Partner | None:
        return next((partner for partner in self.partners if partner.id == self.company.partner), None)

    @property
    def _may_keep(self) -> bool:
        return not self.private

    def _saving(self) -> AbstractContextManager[None]:
        """A stand-in has had its "Not saving" notice from the start."""
        return suppress(ProfileError) if self._profile.is_stand_in else self._composer.saving()

    def read(self, query: Callable[[], T], default: T) -> T:
        with suppress(ProfileError):
            return query()
        return default

    def saved_draft(self) -> Draft:
        self._kept_draft = Draft(*self._profile.draft())
        return self._kept_draft

    def keep_draft(self, draft: Draft) -> None:
        """It also tries again whatever could not be saved."""
        to_keep = Draft(draft.before, draft.after) if self._may_keep else Draft()
        with self._saving():
            if self._private_is_unsaved:
                self._profile.set_private(self.private)
                self._private_is_unsaved = False
            if to_keep != self._kept_draft:
                self._kept_draft = to_keep
                self._profile.save_draft(to_keep.before, to_keep.after)
            self._profile.retry()

    def keep(self, write: Callable[[], object]) -> None:
        """Write something that the user typed or did, now or as soon as the profile can take it."""
        if self._may_keep:
            with self._saving():
                self._profile.keep(write)

    def remember(self, text: str) -> None:
        """The user said this."""
        if not self._may_keep or self._composer.copying:
            return
        composer, self.is_new = self._composer, False
        composer.conversation.add(Turn("me", text))
        lesson = Lesson(text, composer.conversation.id)
        composer.predictions.learn([lesson])
        # Indexing many phrases again would hold up the next suggestions, so it waits for a poll if one will come.
        self._background_is_old = True
        with self._saving():
            self._profile.keep_message(lesson, self.partner.uid if self.partner else "")
            if not self._polled:
                self._load_background()

    def change(self, write: Callable[[], object], title: str, detail: str) -> bool:
        """Add to the profile or change it, take in the result, and tell the user how it went."""
        if self._may_keep:
            return self._carry_out(write, Notice(title, detail))
        self._composer.announce(Notice("Not done", "Nothing is kept while Private is on.", problem=True))
        return False

    def erase(self, remove: Callable[[], object], title: str, detail: str) -> bool:
        """As `change`, for a removal, which Private allows."""
        return self._carry_out(remove, Notice(title, detail))

    def _carry_out(self, write: Callable[[], object], outcome: Notice) -> bool:
        with self._composer.updating():
            try:
                write()
            except UnfinishedErasureError as error:
                outcome = Notice("Not all erased yet", str(error), problem=True)
            except ProfileError as error:
                self._composer.announce(Notice("Not done", str(error), problem=True))
                return False
            self._reload()
            self._composer.announce(outcome)
            return True

    def choose(self, company: Company) -> None:
        """The partner is saved even in Private, so that after a crash nobody is offered what was said to another."""
        with self._composer.updating():
            self._join(company)
            to_keep = company if self._may_keep else replace(company, topic=self._saved_company.topic)
            with self._saving():
                self._profile.keep(partial(self._save_company, to_keep))
            self._reload()

    def _save_company(self, company: Company) -> None:
        self._profile.partners.save_company(company)
        self._saved_company = company

    def forget_word(self, word: str) -> None:
        if self.erase(lambda: forget_word(self._profile, word), "Forgotten", "The word is forgotten."):
            draft, pattern = self._composer.draft, word_pattern(word)
            self._composer.editor = Editor(Draft(pattern.sub("", draft.before).lstrip(), pattern.sub("", draft.after)))

    def forget_message(self, text: str) -> None:
        erased = self.erase(lambda: self._profile.history.erase([text]), "Erased", "The message is erased.")
        if erased and comparable(self._composer.draft.finished()) == comparable(text):
            self._composer.editor = Editor(Draft())

    def set_private(self, private: bool) -> None:
        """The message as it stands becomes private. When Private ends it goes, with all that Undo could bring back."""
        composer = self._composer
        with composer.updating():
            if self.private and not private:
                composer.editor, composer.last_said = Editor(Draft()), ""
                composer.suggestions.clear()
            self.private, self._private_is_unsaved = private, True
            with suppress(ProfileError):  # `keep_draft` tries again, and says why it cannot
                self._profile.set_private(private)
                self._private_is_unsaved = False

    def catch_up(self) -> None:
        """Call it often: it notices a long pause, damage, and changes made in set-up or by a command."""
        self._polled = True
        self._composer.end_stale_conversation()
        if self._profile.is_behind or self._private_is_unsaved:
            self._composer.refresh()  # which saves
        if self._background_is_old and not self._profile.is_behind:
            with self._composer.updating(), suppress(ProfileError):
                self._load_background()
        if self._profile.damaged and not self._recovered:  # a disk that keeps failing must not eat the backups
            self._recovered = True
            with self._composer.updating():
                self._composer.notices.set(Memory, Notice(*recover_in_place(self._profile), problem=True))
                self._kept_draft = None
                self._taught = None
        outside = self.read(self._profile.outside_changes, self._outside)
        if outside != self._outside or self._taught is None:
            with self._composer.updating():
                if self._reload():
                    self._outside = outside

    def _reload(self) -> bool:
        with suppress(ProfileError):
            self._composer.preferences.take_saved()
            if (erasure := self._profile.state(ERASURE)) != self._erasure:
                self._erasure = erasure
                self._drop_recent()
            if (company := self._profile.partners.company()) != self._saved_company:
                self._join(company)
            self._load()
            if (version := self._profile.lessons_version(self.company)) != self._taught:
                self._composer.predictions.relearn(self._profile.lessons(self.company))
                self._composer.suggestions.ask_again()
                self._taught = version
            return True
        return False

    def _load(self) -> None:
        if (company := self._profile.partners.company()) != self._saved_company:
            self.company = self._saved_company = company
        self.partners = self._profile.partners.all()
        if not self.partner:
            self.company = replace(self.company, partner=None)
        self.shortcuts, self.pronunciations = self._profile.entries.shortcuts(), self._profile.entries.pronunciations()
        self._load_background()

    def _load_background(self) -> None:
        self.revision, self._background_is_old = self.revision + 1, False
        if (background := self._profile.background(self.company)) != self.background:
            self.background = background

    def _join(self, company: Company) -> None:
        if company.partner != self.company.partner:
            self._drop_recent()
        self.company = company

    def _drop_recent(self) -> None:
        """What was erased, or was meant for someone else, must not come back through Undo, Say again or context."""
        composer = self._composer
        composer.conversation, composer.last_said = composer.conversation.next(), ""
        composer.editor = Editor(composer.draft)
        composer.suggestions.clear()
