"""The app as the supervisor sees it: opened as a `Launch` says, and sending a beat each second."""

import logging
import signal
import sys
from contextlib import ExitStack, closing

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from aac_app.composer.notices import Notice
from aac_app.composer.pages.parts import RestPage
from aac_app.profile.store import default_folder
from aac_app.shell.app import App
from aac_app.shell.awake import KeepAwake
from aac_app.shell.logs import Log
from aac_app.shell.messages import BEAT_S, Beat, ChangeProfile, Exit, Launch
from aac_app.shell.on_top import OnTop
from aac_app.shell.one_copy import OneCopy, Ownership
from aac_app.shell.peer import Peer
from aac_app.shell.supervision import Supervision
from aac_app.ui.window import make_application
from assets.translation import later

log = logging.getLogger("aac_app.window")


class Watch:
    """Once a second, on the window's own thread: so the beats stop when the window does."""

    def __init__(self, app: App, supervision: Supervision, copy: OneCopy, log_files: Log) -> None:
        self._app, self._supervision, self._copy, self._log = app, supervision, copy, log_files
        self._awake, self._on_top = KeepAwake(), OnTop(app.window)
        self._sent: Beat | None = None
        self._timer = QTimer(app, interval=1000 * BEAT_S)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        app.composer.changed.connect(lambda: self._beat(only_news=True))
        settings = app.composer.live_settings
        settings.follow(lambda settings: settings.display.keep_awake, self._awake.want)
        QTimer.singleShot(1000 * BEAT_S, app, lambda: self._awake.want(settings.current.display.keep_awake))

    def close(self) -> None:
        self._timer.stop()
        self._awake.want(False)

    def _beat(self, *, only_news: bool = False) -> None:
        beat = Beat(
            self._app.composer.screen.resting, self._app.loudspeaker.calling, self._app.composer.profile.private
        )
        if not only_news or beat != self._sent:
            self._sent = beat
            self._supervision.send(beat)

    def _tick(self) -> None:
        self._beat()
        self._log.expect_another_beat()
        self._supervision.check()
        if self._copy.answered or self._supervision.asked_to_quit:
            QApplication.exit()
        composer = self._app.composer
        composer.notices.set(KeepAwake, Notice(later("May sleep"), quiet=True) if self._awake.refused else None)
        if self._copy.ownership is Ownership.BORROWED:
            self._copy.knock()
        if composer.settings.display.stay_on_top and not self._app.other_windows.in_use:
            self._on_top.check()


def run(supervisor: Peer, launch: Launch) -> None:
    supervision = Supervision(supervisor, launch)
    folder = launch.folder or default_folder()
    application, ending = make_application(), Exit.QUIT

    def restart() -> None:
        nonlocal ending
        ending = Exit.RESTART
        application.exit()

    def change_profile(change: ChangeProfile) -> None:
        supervision.send(change)
        restart()

    with closing(OneCopy(folder)) as copy, ExitStack() as stack:
        if copy.ownership is Ownership.HANDED_OVER:
            print("sayso: Sayso is already open, and has come to the front.", file=sys.stderr)
            supervision.say_farewell(Exit.QUIT)
            return
        log_files = Log(folder)
        log.info("Starting in %s mode", launch.mode.name.lower())
        if launch.failure:
            log.warning("The window %s, and is being brought back", launch.failure)
        app = stack.enter_context(closing(App(folder, launch, copy.ownership, restart=restart)))
        for request in signal.SIGINT, signal.SIGTERM:
            signal.signal(request, lambda *_: application.exit())
        if launch.resume.private:
            app.composer.set_private(True)
        if launch.resume.resting:
            app.composer.open(RestPage(app.composer))
        if launch.resume.calling:
            with app.composer.updating():
                app.loudspeaker.start_call()
        stack.enter_context(closing(Watch(app, supervision, copy, log_files)))
        app.window.closed.connect(application.exit)  # even while another of Sayso's windows is open
        app.open(full_screen=launch.full_screen)
        app.other_windows.profile_wanted.connect(change_profile)
        if launch.clinic:
            app.other_windows.open("Clinic")
        if launch.events:
            app.log_events(supervision.send, launch.started_at)  # so that one file runs on through restarts
        # Not after exec(): at log-off Windows ends the process inside it, which would pass for a crash.
        application.aboutToQuit.connect(lambda: supervision.say_farewell(ending))
        application.exec()
