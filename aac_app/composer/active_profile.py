"""The profile in use: who is there, what may be offered in front of them, and the one gate before all that is kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from aac_app.composer.draft import Draft
from aac_app.composer.notices import Notice, Notices
from aac_app.composer.suggestions import Suggestions
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.recovery import NOT_SAVING, recover_in_place
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import ERASURE, UnfinishedErasureError
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from assets.translation import later
from predictors.requests import Background, Lesson

PRIVATE = Notice(
    later("Private"), later("Nothing that you type or say is kept or learned. End Private is under More."), leading=True
)
INVITED = "invited to listen"
T = TypeVar("T")


class ActiveProfile:
    """Nothing here raises: a profile that fails must not stop the user from speaking.

    Whatever keeps or learns the user's text goes through `keep`, `change`, `remember` or `keepable`.
    """

    def __init__(
        self,
        stored: Profile,
        settings: LiveSettings,
        suggestions: Suggestions,
        notices: Notices,
        drop_recent: Callable[[], None],
    ) -> None:
        """`drop_recent` is called when what was said lately may have been erased, or was meant for someone else."""
        self.stored = stored
        self._settings, self._suggestions, self._notices = settings, suggestions, notices
        self._drop_recent = drop_recent
        self.revision = 0
        """Goes up whenever what pages read from the profile may have changed."""
        self.company = self._saved_company = PartnerAndTopic()
        self.partners: list[Partner] = []
        self.background = Background()
        self.shortcuts: dict[str, str] = {}
        self.pronunciations: dict[str, str] = {}
        # It outlasts a crash: the user may be halfway through a password when the window comes back.
        self.private = stored.is_private()
        self.is_new = stored.history.is_empty()
        self.was_invited = bool(stored.state(INVITED))
        """To turn listening on. The invitation stays from when it is shown until the next message."""
        self.was_shown_invitation = False
        self._erasure, self._outside = stored.state(ERASURE), stored.outside_changes()
        self._taught: object = None
        """The version of the history that the predictors have learned."""
        self._kept_texts: tuple[str, str, str] | None = None
        self._recovered = self._polled = self._background_is_old = self._private_is_unsaved = False
        self._load()

    @property
    def partner(self) -> Partner | None:
        return next((partner for partner in self.partners if partner.id == self.company.partner), None)

    def keepable(self, text: str) -> str:
        return "" if self.private else text

    def read(self, query: Callable[[], T], default: T) -> T:
        with suppress(ProfileError):
            return query()
        return default

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A profile that cannot be written becomes a notice."""
        try:
            yield
        except ProfileError as error:
            self._notices.set(Profile, Notice(NOT_SAVING, str(error), problem=True))
        else:
            self._notices.set(Profile, None)

    def saved_drafts(self) -> tuple[Draft, Draft]:
        """The message, and any remark that it was waiting for."""
        kept = self.stored.unfinished()
        self._kept_texts = kept.before_cursor, kept.after_cursor, kept.remark
        return Draft(kept.before_cursor, kept.after_cursor), Draft(kept.remark)

    def keep_draft(self, draft: Draft, remark: str) -> None:
        """It also tries again whatever could not be saved."""
        self._notices.set(PRIVATE, PRIVATE if self.private else None)
        to_keep = self.keepable(draft.before), self.keepable(draft.after), self.keepable(remark)
        with suppress(ProfileError) if self.stored.is_stand_in else self.saving():  # a stand-in has its notice
            self._save_private()
            if to_keep != self._kept_texts:
                self._kept_texts = to_keep
                self.stored.save_draft(*to_keep)
            self.stored.retry()

    def keep(self, write: Callable[[], object]) -> None:
        """Write something that the user typed or did, now or as soon as the profile can take it."""
        if not self.private:
            with self.saving():
                self.stored.keep(write)

    def remember(self, lesson: Lesson) -> bool:
        """The user said this. Returns whether it may be kept."""
        if self.private:
            return False
        self._suggestions.learn(lesson)
        if self.was_shown_invitation and not self.was_invited:
            self.note_invited()
        # Indexing many phrases again would hold up the next suggestions, so it waits for a poll if one will come.
        self.is_new, self._background_is_old = False, True
        with self.saving():
            self.stored.keep_message(lesson, self.partner.uid if self.partner else "")
            if not self._polled:
                self._load_background()
        return True

    def note_invited(self) -> None:
        self.was_invited = True
        self.keep(partial(self.stored.set_state, INVITED, "yes"))

    def change(self, write: Callable[[], object], title: str, detail: str) -> bool:
        """Add to the profile or change it, take in the result, and tell the user how it went."""
        if self.private:
            self._notices.announce(
                Notice(later("Not done"), later("Nothing is kept while Private is on."), problem=True)
            )
            return False
        return self.erase(write, title, detail)

    def erase(self, remove: Callable[[], object], title: str, detail: str) -> bool:
        """As `change`, for a removal, which Private allows."""
        outcome = Notice(title, detail)
        try:
            remove()
        except UnfinishedErasureError as error:
            outcome = Notice(later("Not all erased yet"), str(error), problem=True)
        except ProfileError as error:
            self._notices.announce(Notice(later("Not done"), str(error), problem=True))
            return False
        self._reload()
        self._notices.announce(outcome)
        return True

    def choose(self, company: PartnerAndTopic) -> None:
        """The partner is saved even in Private, so that after a crash nobody is offered what was said to another."""
        self._join(company)
        to_keep = replace(company, topic=self._saved_company.topic) if self.private else company
        with self.saving():
            self.stored.keep(partial(self._save_company, to_keep))
        self._reload()

    def set_private(self, private: bool) -> None:
        self.private, self._private_is_unsaved = private, True
        with suppress(ProfileError):  # `keep_draft` tries again, and says why it cannot
            self._save_private()

    def has_news(self) -> bool:
        """Ask it often. It notices damage, writes that are waiting, and changes made in set-up or by a command."""
        self._polled = True
        waiting = self.stored.is_behind or self._private_is_unsaved or self._background_is_old
        return waiting or (self.stored.damaged and not self._recovered) or self._changed_outside() is not None

    def catch_up(self) -> None:
        if self._background_is_old and not self.stored.is_behind:
            self.read(self._load_background, None)
        if self.stored.damaged and not self._recovered:  # a disk that keeps failing must not eat the backups
            self._recovered, self._kept_texts, self._taught = True, None, None
            self._notices.set(ActiveProfile, Notice(*recover_in_place(self.stored), problem=True))
        if (outside := self._changed_outside()) is not None and self._reload():
            self._outside = outside

    def _changed_outside(self) -> int | None:
        outside = self.read(self.stored.outside_changes, self._outside)
        return outside if outside != self._outside or self._taught is None else None

    def _save_private(self) -> None:
        if self._private_is_unsaved:
            self.stored.set_private(self.private)
            self._private_is_unsaved = False

    def _save_company(self, company: PartnerAndTopic) -> None:
        self.stored.partners.save_company(company)
        self._saved_company = company

    def _reload(self) -> bool:
        with suppress(ProfileError):
            self._settings.reload()
            if (erasure := self.stored.state(ERASURE)) != self._erasure:
                self._erasure = erasure
                self._drop_recent()
            if (company := self.stored.partners.company()) != self._saved_company:
                self._join(company)
            self._load()
            if (version := self.stored.lessons_version(self.company)) != self._taught:
                self._suggestions.relearn(self.stored.lessons(self.company))
                self._taught = version
            return True
        return False

    def _load(self) -> None:
        if (company := self.stored.partners.company()) != self._saved_company:
            self.company = self._saved_company = company
        self.partners = self.stored.partners.all()
        if not self.partner:
            self.company = replace(self.company, partner=None)
        self.shortcuts, self.pronunciations = self.stored.entries.shortcuts(), self.stored.entries.pronunciations()
        self._load_background()

    def _load_background(self) -> None:
        self.revision, self._background_is_old = self.revision + 1, False
        if (background := self.stored.background(self.company)) != self.background:
            self.background = background

    def _join(self, company: PartnerAndTopic) -> None:
        if company.partner != self.company.partner:
            self._drop_recent()
        self.company = company
