"""Hears the user with the model that their profile has in use, and leaves other voices out."""

from collections import deque
from contextlib import suppress

import numpy as np

from aac_app.audio.sound import AudioError, Sound
from aac_app.profile.store import Profile
from aac_app.speech.adapter import Adapter
from aac_app.speech.dictating import NO_SPEECH, NO_WORDS, Dictation, speech_in, spoken_language
from aac_app.speech.own.jobs import Checked, CheckSentence, Hear, Heard, Speech
from aac_app.speech.own.voiceprint import Frames, Voiceprint, voiced_frames
from assets.downloads.model import OnProgress
from assets.libraries import ModelError
from assets.translation import later
from predictors.requests import DictateRequest

VOICE_RECORDINGS = 30
"""The latest stand for the user's voice. Banked ones do not, as they may be from before it changed."""
VOUCHED_FOR = 10
OTHER_VOICE = later("That sounded like someone else.")
TOO_SLOW = later("That was too long to learn from. Choose Skip for another sentence.")


class Ear:
    def __init__(self, language: str, profile: Profile, on_progress: OnProgress) -> None:
        """The model in use says which size of Whisper to load."""
        self._dictation = Dictation(
            language=spoken_language(language), personal=_weights_in_use(profile), on_progress=on_progress
        )
        self._model = profile.personal_models.in_use()
        self._recorded: dict[str, Frames] = {}
        self._vouched: deque[Frames] = deque(maxlen=VOUCHED_FOR)
        """Speech that the user said was theirs. It is only ever in memory."""
        self._voice = Voiceprint(())
        self._insisted_on: Speech | None = None

    def follow(self, profile: Profile) -> None:
        """Take up a new model and new recordings, and drop those that were erased."""
        if (model := profile.personal_models.in_use()) != self._model:
            self._dictation.use(_weights_in_use(profile))
            self._model = model
        latest = {each.sound: each for each in profile.utterances.all()[-VOICE_RECORDINGS:]}
        if latest.keys() != self._recorded.keys():
            if not latest:
                self._vouched.clear()
            self._recorded = {
                name: self._recorded[name] if name in self._recorded else _frames_in(profile.utterances.flac(each))
                for name, each in latest.items()
            }
            self._remake_voice()

    def hear(self, job: Hear) -> Heard:
        speech = job.speech
        own, others = ([speech.sound], []) if job.insisted else self._parted(speech)
        left_out = any(map(_is_speech, others))
        if not own:
            return Heard((), left_out, NO_SPEECH)
        try:
            sound = Sound(b"".join(each.pcm for each in own), speech.sound.rate)
            hearings = self._dictation.hear(sound, job.request).heard
        except AudioError as error:
            return Heard((), left_out, str(error), needs_initials=str(error) == NO_WORDS and not job.request.keys)
        if job.insisted and speech != self._insisted_on:
            self._insisted_on = speech
            self._vouched.append(voiced_frames(speech.sound))
            self._remake_voice()
        return Heard(hearings, left_out)

    def check(self, job: CheckSentence) -> Checked:
        sound = job.speech.sound
        try:
            text = self._dictation.hear(sound, DictateRequest()).heard[0].text
        except AudioError as error:
            return Checked(None, str(error))
        if len(speech_in(sound)) > 1:
            return Checked(None, TOO_SLOW)
        if any(map(_is_speech, self._parted(job.speech)[1])):
            return Checked(text, OTHER_VOICE, is_doubted=True)
        return Checked(text)

    def _parted(self, speech: Speech) -> tuple[list[Sound], list[Sound]]:
        """The stretches that sound like the user, and the others."""
        stretches = [speech.sound.between(*stretch) for stretch in speech.stretches]
        own = list(filter(self._voice.is_own, stretches))
        return own, [each for each in stretches if each not in own]

    def _remake_voice(self) -> None:
        self._voice = Voiceprint([frames for frames in (*self._recorded.values(), *self._vouched) if len(frames)])


def _is_speech(sound: Sound) -> bool:
    """Noise is unlike the user too, but is nobody else."""
    with suppress(AudioError):
        return bool(speech_in(sound))
    return False


def _weights_in_use(profile: Profile) -> bytes | None:
    """If they are damaged, the general model is better than none."""
    with suppress(ModelError):
        if weights := profile.personal_models.weights_in_use():
            Adapter.from_bytes(weights)
            return weights
    return None


def _frames_in(flac: bytes | None) -> Frames:
    return voiced_frames(Sound.decode(flac)) if flac else np.empty(0)
