"""The keyboard's side of a request for a session, which arrives through the profile."""

from contextlib import suppress
from typing import TYPE_CHECKING

from aac_app.clinic.live import open_session
from aac_app.composer.composer import Composer
from aac_app.profile.schema import ProfileError

if TYPE_CHECKING:
    from aac_app.clinic.live.session import LiveSession


class SessionRequests:
    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self._seen: int | None = None
        self._live: LiveSession | None = None

    def catch_up(self) -> bool:
        """Call it often; true when a request has just come. A failing profile never stops the keyboard."""
        earlier = self._live
        with suppress(ProfileError):
            if (changes := self._composer.profile.stored.outside_changes()) != self._seen:
                self._follow()
                self._seen = changes
        return self._live not in (None, earlier)

    def _follow(self) -> None:
        wanted, live = open_session(self._composer.profile.stored), self._live
        if not (wanted or live):
            return
        from aac_app.clinic.live.records import Records, State

        records = Records(self._composer.profile.stored)
        if live and live.id != wanted:
            self._live = None
            if not live.is_over:
                live.end(State.STOPPED, "The clinician has ended the session.")
        if wanted and not self._live:
            from aac_app.clinic.live.session import LiveSession

            for session in records.sessions(wanted):
                if session.next_step < len(session.plan.steps):
                    self._live = LiveSession(self._composer, session)
                else:  # the app ended just after the last trial
                    records.end(wanted, State.FINISHED)
