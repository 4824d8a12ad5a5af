import pytest
from pytest import approx

from aac_app.audio.alerts import Alerts
from aac_app.settings.schema import VoiceSettings
from tests.support.audio import pitch_of, sound_server, sounding_seconds
from tests.support.waiting import emissions, wait_until


@pytest.fixture
def alerts(qapp):
    alerts = Alerts(VoiceSettings())
    yield alerts
    alerts.close()


def test_call_says_when_it_cannot_be_heard_and_rings_once_it_can(alerts, monkeypatch):
    failures = emissions(alerts.call_failed)
    with sound_server(with_speaker=False) as server:
        monkeypatch.setenv("PULSE_SERVER", server.address)
        alerts.start_call()
        assert "No speaker" in wait_until(lambda: failures)[0]
        server.plug_in("room")
        with server.record() as recorder:
            wait_until(lambda: recorder.audible_seconds > 0.3)


def test_call_is_loud_however_quiet_speech_is_and_repeats_until_stopped(alerts, recorder):
    alerts.configure(VoiceSettings(volume=0.1, voice="system:Gone", call_device="unplugged"))
    alerts.start_call()
    wait_until(lambda: recorder.audible_seconds > 2.2)  # one round holds 1.8 s
    alerts.stop_call()
    assert abs(recorder.take()).max() > 0.9
    assert len(recorder.take()) == 0


def test_call_has_its_own_speaker_and_volume_and_outlives_that_speaker(alerts, pulse, recorder):
    alerts.configure(VoiceSettings(call_device="kitchen", call_volume=0.5))
    with pulse.speaker("kitchen"), pulse.record("kitchen") as kitchen:
        wait_until(lambda: alerts.player.devices and "kitchen" in alerts.player.devices.speakers)
        alerts.start_call()
        wait_until(lambda: kitchen.audible_seconds > 0.4)
        assert abs(kitchen.samples).max() == approx(0.25, abs=0.04)
        assert recorder.audible_seconds == 0
    rounds, failures = emissions(alerts.call_sounded), emissions(alerts.call_failed)
    wait_until(lambda: rounds)
    recorder.take()
    wait_until(lambda: recorder.audible_seconds > 0.4)
    alerts.stop_call()
    assert failures == []


def test_the_click_is_short_and_can_be_turned_off(alerts, recorder):
    alerts.click()
    wait_until(lambda: recorder.audible_seconds)
    click = recorder.take()
    assert sounding_seconds(click) < 0.1
    assert pitch_of(click) == approx(1200, abs=150)
    alerts.configure(VoiceSettings(click_volume=0))
    alerts.click()
    assert len(recorder.take()) == 0
