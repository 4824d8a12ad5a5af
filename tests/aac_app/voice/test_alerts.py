from pytest import approx

from aac_app.voice.alerts import Alerts
from aac_app.voice.settings import VoiceSettings
from tests.support.audio import pitch_of, sounding_seconds
from tests.support.waiting import emissions, wait_until


def test_call_is_loud_however_quiet_speech_is_and_repeats_until_stopped(qapp, recorder):
    alerts = Alerts(VoiceSettings(volume=0.1, voice="system:Gone", call_device="unplugged"))
    alerts.start_call()
    wait_until(lambda: recorder.audible_seconds > 2.2)  # one round holds 1.8 s
    alerts.stop_call()
    assert abs(recorder.take()).max() > 0.9
    assert len(recorder.take()) == 0


def test_call_has_its_own_speaker_and_volume_and_outlives_that_speaker(
    qapp, pulse, recorder, make_speaker, qt_warnings
):
    alerts = Alerts(VoiceSettings(call_device="kitchen", call_volume=0.5))
    speaker = make_speaker()
    with pulse.speaker("kitchen"), pulse.record("kitchen") as kitchen:
        wait_until(lambda: "kitchen" in speaker.devices)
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
    qt_warnings.clear()  # Qt's own report of the lost speaker


def test_the_click_is_short_and_can_be_turned_off(qapp, recorder):
    alerts = Alerts(VoiceSettings())
    alerts.click()
    wait_until(lambda: recorder.audible_seconds)
    click = recorder.take()
    assert sounding_seconds(click) < 0.1
    assert pitch_of(click) == approx(1200, abs=150)
    alerts.configure(VoiceSettings(click_volume=0))
    alerts.click()
    assert len(recorder.take()) == 0
