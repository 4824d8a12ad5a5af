import soundfile

from aac_app.audio.microphone import Consumer, Microphone
from aac_app.audio.sound import Sound
from tests.support.audio import RATE, sounding_seconds, tone
from tests.support.waiting import wait_until


class Notes:
    def __init__(self):
        self.heard, self.lost, self.missed, self.waited = [], [], [], []
        self.consumer = Consumer(
            self.heard.append,
            lambda reason: self.lost.append(reason),
            lambda: self.missed.append(1),
            lambda: self.waited.append(1),
        )


def test_sound_goes_to_the_latest_claim_and_never_includes_saysos_own(qapp, pulse):
    speaking, partner, user = [], Notes(), Notes()
    microphone = Microphone(None, lambda: bool(speaking))
    with pulse.microphone("lapel"):
        microphone.open(partner.consumer, "lapel", 16_000)
        wait_until(lambda: partner.heard)
        microphone.open(user.consumer, "lapel", 44_100)
        partner.heard.clear()
        wait_until(lambda: len(user.heard) > 2)
        assert (user.heard[0].rate, partner.heard, len(partner.waited)) == (44_100, [], len(user.heard))

        speaking.append(True)
        user.heard.clear()
        wait_until(lambda: len(user.missed) > 2)
        assert not user.heard

        speaking.clear()
        microphone.open(user.consumer, "unplugged", 44_100)
        assert wait_until(lambda: partner.heard)[0].rate == 16_000
        assert "“unplugged” is missing" in user.lost[0] and not partner.lost
        microphone.close(partner.consumer)


def test_listening_to_the_partner_never_takes_the_microphone_from_the_user(qapp, pulse):
    partner, user = Notes(), Notes()
    microphone, listening = Microphone(None), partner.consumer._replace(yields=True)
    with pulse.microphone("lapel"):
        microphone.open(user.consumer, "lapel", 16_000)
        microphone.open(listening, "lapel", 16_000)
        wait_until(lambda: len(user.heard) > 2)
        assert not partner.heard
        microphone.close(user.consumer)
        wait_until(lambda: partner.heard)
        microphone.close(listening)


def test_no_other_microphone_takes_over_from_one_that_is_unplugged(qapp, pulse):
    user, microphone = Notes(), Microphone(None)
    with pulse.microphone("bedroom"):
        with pulse.microphone("lapel"):
            microphone.open(user.consumer, "lapel", RATE)
            wait_until(lambda: user.heard)
        assert "“lapel” is missing" in wait_until(lambda: user.lost)[0]
        assert not microphone.is_open_for(user.consumer)


def test_no_sound_is_lost_on_the_way(qapp, pulse, tmp_path):
    """Qt's own buffering dropped a quarter of it, after the first two seconds."""
    user, microphone = Notes(), Microphone(None)
    soundfile.write(tmp_path / "tone.wav", tone(300, 5), RATE)
    with pulse.microphone("lapel"):
        microphone.open(user.consumer, "lapel", RATE)
        wait_until(lambda: user.heard)
        pulse.play(tmp_path / "tone.wav")
        pieces = len(user.heard)
        wait_until(lambda: len(user.heard) > pieces + 5)
        microphone.close(user.consumer)
    assert sounding_seconds(Sound(b"".join(each.pcm for each in user.heard), RATE).samples()) > 4.9
