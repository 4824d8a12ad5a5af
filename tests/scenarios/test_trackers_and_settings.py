"""The whole app in one process, with trackers that come and go and settings changed from its own pages."""

import json
import socket
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from aac_app.composer.pages import eyes as eyes_pages
from aac_app.gaze import procedures
from aac_app.profile.store import Profile
from aac_app.shell.app import App
from aac_app.shell.messages import Launch, Mode
from aac_app.shell.on_top import PATIENCE, OnTop
from keyboards.geometry import Point
from tests.support.desktop import running_sayso
from tests.support.gazing import Gazer
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import wait_until


def save(folder, **sections):
    with closing(Profile.open(folder)) as profile:
        profile.save_settings(profile.settings().changed(**sections))


def select(app, *ids):
    for target_id in ids:
        wait_until(lambda: (key := app.composer.screen.target(target_id)) and key.action)  # noqa: B023
        app.composer.select(target_id)


def notice(app, title):
    return wait_until(lambda: next((n for n in app.composer.notices.all() if n.title == title), None))


def on_monitor(app, target_id):
    """A key's centre, as a tracker reports it."""
    centre = app.window.on_desktop(app.composer.screen.target(target_id).rect).center()
    return app.gaze.input.screen.fraction(Point(centre.x(), centre.y()))


class Gazepoint:
    """Sends `gaze` while there is one, and otherwise stalls."""

    def __init__(self):
        self.gaze, self._server, self._closed = None, socket.create_server(("127.0.0.1", 0)), threading.Event()
        self.port = self._server.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        self._closed.set()
        self._server.close()

    def _serve(self):
        while not self._closed.is_set():
            with suppress(OSError), self._server.accept()[0] as link:
                while not self._closed.wait(0.01):
                    point = self.gaze
                    link.sendall(b'<REC BPOGX="%f" BPOGY="%f" BPOGV="1" />\r\n' % point if point else b"")
                    with suppress(BlockingIOError):
                        link.setblocking(False)
                        if not link.recv(4096):
                            break


def test_a_stream_that_stops_is_shown_and_recovers_alone(open_app, folder):
    with closing(Gazepoint()) as tracker:
        save(folder, gaze={"source": "gazepoint", "gazepoint_port": tracker.port, "dwell_ms": 200})
        app = open_app()
        tracker.gaze = on_monitor(app, "key:h")
        wait_until(lambda: app.composer.draft.text == "H")
        tracker.gaze = None
        assert notice(app, "Gazepoint: disconnected").problem
        tracker.gaze = on_monitor(app, "key:i")
        wait_until(lambda: app.composer.draft.text == "Hi")
        assert not notice(app, "Gazepoint: tracking").problem


def test_with_no_driver_the_pointer_types_under_a_lasting_explanation(qapp):
    user = Typist(HeldBackPredictions())
    user.composer.change_settings(gaze={"source": "tobii"})
    eyes = Gazer(user.composer)
    eyes.select("key:o", "key:k")
    eyes.freeze(120)
    (explanation,) = user.composer.screen.panels[1].notices
    assert user.text == "Ok" and "tobii-research" in explanation.detail and "pointer" in explanation.detail


def test_a_recording_is_replayed_for_one_run_without_changing_the_settings(qapp, folder, tmp_path):
    recording = tmp_path / "gaze.csv"
    recording.write_text("t_ms,x,y\n" + "".join(f"{ms},0.045,0.75\n" for ms in range(0, 60_000, 10)))
    with closing(App(folder, Launch(replay=recording, dwell_ms=200), pointer=lambda: Point(0, 0))) as app:
        app.open()
        wait_until(lambda: app.composer.draft.text == "A")
        select(app, "more", "settings", "eyes", "times", "setting:gaze.wake_ms", "choice:3000")
        assert app.profile.column("SELECT json FROM settings WHERE section = 'gaze'") == ['{"wake_ms":3000}']


def test_safe_mode_does_not_save_what_it_turned_off(qapp, folder):
    save(folder, voice={"voice": "system:Afrikaans"})
    with closing(App(folder, Launch(mode=Mode.SAFE), pointer=lambda: Point(0, 0))) as app:
        assert notice(app, "Safe mode").problem and app.composer.settings.voice.voice == ""
        select(app, "more", "settings", "setting:voice.volume", "choice:0.4")
        assert (app.profile.settings().voice.voice, app.profile.settings().voice.volume) == ("system:Afrikaans", 0.4)


def test_volume_and_voice_change_from_the_pages_at_once_and_last(open_app, recorder):
    def heard(*ids):
        recorder.take()
        select(app, *ids)
        wait_until(lambda: not app.loudspeaker.speaking and recorder.audible_seconds > 0.1)
        return recorder.take()

    app = open_app()
    loud = heard("more", "yes")
    select(app, "more", "settings", "setting:voice.volume", "choice:0.2", "keyboard")
    assert abs(heard("more", "yes")).max() < 0.5 * abs(loud).max()
    select(app, "more", "settings", "voice")
    voice = wait_until(lambda: [key.id for key in app.composer.screen.targets if key.id.startswith("voice:system:")])[0]
    heard(voice)
    assert app.loudspeaker.speaker.voices.chosen.voice == voice.removeprefix("voice:")
    settings = open_app().composer.settings.voice
    assert (settings.volume, settings.voice) == (0.2, voice.removeprefix("voice:"))


def test_a_missing_speaker_is_named_even_at_rest(open_app, folder):
    save(folder, voice={"call_device": "Bedroom"})
    app = open_app()
    assert "Bedroom" in notice(app, "Sound problem").detail
    select(app, "rest")
    assert any("Bedroom" in shown.detail for shown in app.composer.screen.panels[1].notices)


def test_damaged_settings_load_their_last_good_copy_with_no_dialog(open_app, folder):
    save(folder, gaze={"dwell_ms": 1200})
    with closing(Profile.open(folder)) as profile:
        profile.run("UPDATE settings SET json = '{\"dwell_ms\": -'")
    app = open_app()
    assert app.composer.settings.gaze.dwell_ms == 1200 and notice(app, "Settings repaired")
    assert QApplication.activeModalWidget() is None
    QTest.keyClick(app.window, Qt.Key.Key_A)
    assert app.composer.draft.text == "A"


@pytest.mark.parametrize(("scale", "left"), [(1, -1920), (1.5, 0), (2, -1920)])
def test_a_tracker_hits_the_same_key_at_any_scaling_and_on_any_monitor(display, pulse, folder, tmp_path, scale, left):
    monitor = {"name": "tablet", "x": left, "y": left // 8, "width": 1920, "height": 1080}
    screens, recording = tmp_path / "screens.json", tmp_path / "gaze.csv"
    screens.write_text(json.dumps({"screens": [monitor]}))
    recording.write_text("t_ms,x,y\n" + "".join(f"{ms},0.77,0.75\n" for ms in range(0, 60_000, 10)))
    desktop = {"QT_QPA_PLATFORM": f"offscreen:configfile={screens}", "QT_SCALE_FACTOR": str(scale)}
    with running_sayso(folder, tmp_path / "events.jsonl", "--replay", recording, **desktop) as sayso:
        assert wait_until(lambda: sayso.events("selected"))[0]["id"] == "key:l"
        assert sayso.settled_targets()["rest"]["rect"] == [monitor["x"], monitor["y"], 175, 180]


def test_a_tobii_is_positioned_and_calibrated_from_the_pages(open_app, folder, tmp_path, monkeypatch):
    (tmp_path / "tobii.json").write_text(json.dumps({"left": [0.99, 0.5], "head": [0.5, 0.5, 0.1]}))
    monkeypatch.setenv("FAKE_TOBII", str(tmp_path / "tobii.json"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "aac_app" / "gaze" / "fake_sdk"))
    monkeypatch.setattr(procedures, "_SETTLE_S", 0.01)
    monkeypatch.setattr(eyes_pages, "INSTRUCTION_S", 0.01)
    save(folder, gaze={"source": "tobii", "tobii_python": sys.executable, "method": "switch"})
    app = open_app()
    select(app, "more", "settings", "eyes", "head")
    wait_until(lambda: "further away" in app.composer.screen.panels[0].text)
    select(app, "back", "calibrate")
    wait_until(lambda: getattr(app.composer.screen.panels[0], "text", "") == "The tracker is calibrated.")
    assert [file.read_bytes() for file in (folder / "gaze").iterdir()].count(b"calibration") == 1


def test_the_keyboard_does_not_rise_over_another_window_of_sayso(open_app):
    app, set_up = open_app(), QWidget()
    app.window.fill_monitor()
    with closing(set_up):
        set_up.show()
        set_up.activateWindow()
        wait_until(set_up.isActiveWindow)
        on_top = OnTop(app.window)
        for _ in range(2 * PATIENCE):
            on_top.check()
        QTest.qWait(100)
        assert set_up.isActiveWindow()
