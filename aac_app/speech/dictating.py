"""The user's own speech to the sentences that it may have been. A recording is encoded once, and heard many times."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from aac_app.audio.sound import AudioError, Sound
from aac_app.audio.turns import RATE, holds_speech
from aac_app.settings import SpokenLanguage, WhisperSize
from aac_app.speech.adapter import Adapter
from aac_app.speech.recognition.keys import Keys
from aac_app.speech.recognition.network import Encoded
from aac_app.speech.recognition.pauses import stretches, without_pauses
from aac_app.speech.recognition.search import Search, Text
from aac_app.speech.recognition.words import Words
from aac_app.speech.whisper import DICTATION_SIZE, load_recogniser
from assets.downloads.model import OnProgress
from assets.translation import later
from predictors.arrays import Floats
from predictors.llm.network import usable_cores
from predictors.requests import DictateRequest, Hearing, PredictorError

LONGEST_SECONDS = 120
MAX_KEYS = 200
NO_SPEECH = later("No speech was heard.")
NO_WORDS = later("No words could be made out. Say it again, or add its initials.")
_NAME_TOKENS, _TURN_TOKENS = 40, 32
_BABBLE_BELOW, _BABBLE_TOTAL_BELOW = -1.4, -9.0
_SILENT_ABOVE, _DOUBTFUL_BELOW = 0.6, -1.0
"""Whisper's own test for a sound that is not speech: its chance of that, and the mean log probability of a token."""


@dataclass(frozen=True)
class Stretch:
    encoded: Encoded
    language: int
    seconds: float


class Dictation:
    def __init__(
        self,
        size: WhisperSize = DICTATION_SIZE,
        language: SpokenLanguage = "en",
        personal: bytes | None = None,
        on_progress: OnProgress | None = None,
        threads: int | None = None,
    ) -> None:
        """`size` is for when there is no personal model, which names its own. `auto` is English or Spanish."""
        self._usual_size, self._on_progress, self._threads = size, on_progress, threads or usable_cores()
        self._languages = languages_of(language)
        self._size: WhisperSize | None = None
        self.use(personal)

    def use(self, personal: bytes | None) -> None:
        self._adapter = Adapter.from_bytes(personal) if personal else None
        self._latest: tuple[Sound, list[Stretch]] | None = None
        if (size := self._adapter.size if self._adapter else self._usual_size) != self._size:
            self._recogniser, self._size = load_recogniser(size, self._threads, self._on_progress), size
            self._known = Words(self._recogniser.tokens, self._languages)

    def guess(self, sound: Sound) -> str:
        """One text, quickly and with no search."""
        encoded = self._encoded(sound)
        return " ".join(self._recogniser.likeliest(each.encoded, each.language, (), each.seconds) for each in encoded)

    def hear(self, sound: Sound, request: DictateRequest) -> DictateRequest:
        """The request with `heard` filled in, best first."""
        if len(request.keys) > MAX_KEYS:
            raise PredictorError(f"There are {len(request.keys)} keys; one recording can have at most {MAX_KEYS}.")
        tokens, vocabulary = self._recogniser.tokens, request.background.vocabulary
        if vocabulary != self._known.vocabulary:
            self._known = Words(tokens, self._languages, vocabulary)
        listed = tokens.listed(vocabulary, _NAME_TOKENS)
        heard, shown = self._search(sound, request, listed), tokens.decode(listed)
        # Only the first names fit in the prompt. If others may have been said, it is heard again with those.
        likely = self._known.resembling(heard[0])
        if any(name not in shown for name in likely):
            heard = self._search(sound, request, tokens.listed([*likely, *vocabulary], _NAME_TOKENS))
        return replace(request, heard=tuple(heard))

    def _encoded(self, sound: Sound) -> list[Stretch]:
        """The latest is kept, since each initial that is typed asks again about the same sound."""
        if not self._latest or self._latest[0] != sound:
            self._latest = sound, list(map(self._stretch, speech_in(sound)))
        return self._latest[1]

    def _stretch(self, samples: Floats) -> Stretch:
        encoded = self._recogniser.network.encode(samples, self._adapter)
        return Stretch(encoded, self._recogniser.language(encoded, self._languages), len(samples) / RATE)

    def _search(self, sound: Sound, request: DictateRequest, names: Sequence[int]) -> list[Hearing]:
        tokens, keys, encoded = self._recogniser.tokens, Keys(request.keys), self._encoded(sound)
        said = " ".join([*(turn.text[-400:] for turn in request.context[-1:]), request.text[-400:]]).split()
        recent, found = tokens.encode("".join(f" {word}" for word in said)), list[list[Text]]()
        for stretch in encoded:
            prompt = [*names, *recent[-_TURN_TOKENS:]]
            decoding, logits, silence = self._recogniser.begin(stretch.encoded, stretch.language, prompt)
            fit, is_last = found[-1][0].fit if found else keys.start, stretch is encoded[-1]
            texts = Search(tokens, keys, self._known).run(decoding, logits, fit, stretch.seconds, is_last)
            texts = [text for text in texts if any(map(str.isalnum, text.letters))]
            if texts and not _is_made_up(texts[0], silence, has_keys=bool(keys.keys)):
                found.append(texts)
                recent += texts[0].tokens[:-1]
        if not found:
            raise AudioError(NO_WORDS)
        return sorted(self._hearings(found), key=lambda hearing: -hearing.score)

    def _hearings(self, found: list[list[Text]]) -> Iterator[Hearing]:
        """The best text of each stretch, and that with any one stretch heard otherwise."""
        best = [texts[0] for texts in found]
        for at, texts in enumerate(found):
            for text in texts[bool(at) :]:
                chosen = [*best[:at], text, *best[at + 1 :]]
                score = sum(each.settled for each in best[:-1]) + best[-1].score + text.score - best[at].score
                words = [word for each in chosen for word in self._words(each)]
                yield Hearing(" ".join(word for word, _ in words), score, tuple(chance for _, chance in words))

    def _words(self, text: Text) -> Iterator[tuple[str, float]]:
        """Each word with its marks, and the chance of its letters."""
        tokens = self._recogniser.tokens
        pieces = [tokens.texts[token] for token in text.tokens]
        totals = [0.0, *accumulate(p * piece[-1:].isalnum() for p, piece in zip(text.log_probs, pieces, strict=True))]
        starts = [at for at, piece in enumerate(pieces) if not at or piece.startswith(" ")]
        for start, end in pairwise([*starts, len(pieces)]):
            if word := tokens.decode(text.tokens[start:end]).replace("\ufffd", ""):
                yield word, math.exp(totals[end] - totals[start])


def _is_made_up(text: Text, silence: float, has_keys: bool) -> bool:
    """Whisper writes something for any sound. With initials, even a poor guess is worth showing."""
    mean = sum(text.log_probs) / len(text.log_probs)
    is_babble = not has_keys and mean < _BABBLE_BELOW and sum(text.log_probs) < _BABBLE_TOTAL_BELOW
    return is_babble or (silence > _SILENT_ABOVE and mean < _DOUBTFUL_BELOW)


def spoken_language(language: str) -> SpokenLanguage:
    """For a user whose suggestions are in this language."""
    return "en" if language == "en" else "es" if language == "es" else "auto"


def languages_of(language: SpokenLanguage) -> list[str]:
    return ["en", "es"] if language == "auto" else [language]


def speech_in(sound: Sound) -> list[Floats]:
    """The stretches that Whisper is to hear, in dictation and in training alike."""
    if sound.seconds > LONGEST_SECONDS:
        raise AudioError(f"The recording is too long: the limit is {LONGEST_SECONDS} seconds.")
    found = [
        each for each in stretches(without_pauses(sound.samples(RATE))) if holds_speech(Sound.from_samples(each, RATE))
    ]
    if not found:
        raise AudioError(NO_SPEECH)
    return found
