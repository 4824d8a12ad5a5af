"""Says the user's words. Nothing here blocks, and every message ends in `finished` or `failed`."""

import re
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.audio.messages import Devices
from aac_app.audio.player import WARM_UP_DELAY_MS, Player
from aac_app.audio.sound import Sound
from aac_app.settings.schema import VoiceSettings
from aac_app.voice.messages import SAMPLE, LoadVoice, Loudness, Synthesise
from aac_app.voice.text import sentences
from aac_app.voice.voices import Voices
from aac_app.workers.messages import Trouble
from assets.translation import later, translated

if TYPE_CHECKING:
    from aac_app.voice.script import Line
    from aac_app.voice.spoken.reader import Reader

NOTHING_TO_SAY = later("The voice has no sound for this text.")
PREPARE_DELAY_MS = 150
PREPARED_SENTENCES = 3
LINE_PAUSE_S, PARAGRAPH_PAUSE_S, PAUSE_RATE = 0.3, 0.8, 16_000
_LINE = re.compile(r"([^\n]+)(\s*)")
VOLUME_FACTORS: Mapping[Loudness, float] = {"quieter": 0.55, "usual": 1, "louder": 1.25}

RecordingLookup = Callable[[str], bytes | None]


@dataclass
class _Message:
    text: str
    pieces: deque[str | Sound]
    """What is left to play. The first is synthesised while the one before it plays."""
    only_voice: LoadVoice | None = None
    echo: bool = False
    loudness: Loudness = "usual"
    leaning: str = "en"
    """The language of its next sentence, if no word of that tells."""
    rendering: list["Line"] = field(default_factory=list)
    rendered: list[Sound] = field(default_factory=list)
    """The first piece's lines, and the sounds of those that are done."""
    playing: Sound | None = None
    started: bool = False
    failures: int = 0


class Speaker(QObject):
    started = Signal(str)
    """The message's audio started."""
    finished = Signal(str)
    """It was played to its end, or stopped."""
    failed = Signal(str, str)
    """The message could not be heard, and why. Show it large."""
    changed = Signal()
    """`speaking`, `notice`, `progress` or `devices` may have changed."""
    voices_listed = Signal(list)
    """The answer to `list_voices`: a list of `messages.Voice`."""

    def __init__(
        self,
        settings: VoiceSettings,
        recording_for: RecordingLookup | None = None,
        parent: QObject | None = None,
        language: str = "en",
    ) -> None:
        """`recording_for` gives the banked recording of a phrase, if there is one."""
        super().__init__(parent)
        self.pronunciations: Mapping[str, str] = {}
        """Written form to a spelling that sounds right. Replace it to change it."""
        self.names: Collection[str] = ()
        """Words of the user's people and places, in lower case. They cause no switch of voice."""
        self.leaning = "en"
        """With two languages, that of a message such as "No", whose words do not tell."""
        self._language = language
        self._settings = settings
        self._recording_for = recording_for
        self._queue: deque[_Message] = deque()
        self.voices = Voices(settings, language, self)
        self.voices.changed.connect(self.changed)
        self.voices.listed.connect(self.voices_listed)
        self.player = Player(self)
        self.player.started.connect(self._piece_started)
        self.player.finished.connect(self._piece_played)
        self.player.failed.connect(self._playback_failed)
        self.player.devices_changed.connect(self.changed)
        self._likely_text = ""
        self._prepare_soon = QTimer(self, singleShot=True, interval=PREPARE_DELAY_MS)
        self._prepare_soon.timeout.connect(self._prepare)
        self._warm_up_soon = QTimer(self, singleShot=True)
        self._warm_up_soon.timeout.connect(self.voices.start)
        self._warm_up_soon.start(WARM_UP_DELAY_MS)

    @property
    def language(self) -> str:
        """The profile's setting, which decides the voices, and the words for numbers and signs."""
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        if language != self._language:
            self._language = language
            self.configure(self._settings)

    @property
    def speaking(self) -> bool:
        return bool(self._queue)

    @property
    def notice(self) -> str:
        """A lasting condition for the window to show, or an empty string. It clears by itself."""
        problems = [*map(self.player.problem, (self._settings.device, self._settings.call_device)), self.voices.notice]
        return " ".join(dict.fromkeys(filter(None, problems)))

    @property
    def progress(self) -> float | None:
        """From 0 to 1 while a voice downloads."""
        return self.voices.progress

    @property
    def devices(self) -> Devices:
        """The names that the settings can hold. Empty for the first moments."""
        return self.player.devices or Devices()

    def say(self, text: str, *, interrupt: bool = True, echo: bool = False, loudness: Loudness = "usual") -> None:
        """With `interrupt=False` it waits its turn. An `echo` may be part of a message. Blank text is ignored."""
        if not text.strip():
            return
        if interrupt:
            self.stop()
        self._enqueue(_Message(text, deque(self._pieces(text)), echo=echo, loudness=loudness, leaning=self.leaning))

    def play(self, recording: Sound) -> None:
        """In place of whatever is being said. The signals name it by an empty text."""
        self.stop()
        self._enqueue(_Message("", deque([recording])))

    def preview(self, voice: str, text: str = "", language: str = "en") -> None:
        """Speak in exactly this voice, downloading it first if need be. An empty id is the computer's own."""
        self.stop()
        text = text or translated(SAMPLE, language, "spoken")
        self._enqueue(_Message(text, deque(sentences(text)), only_voice=LoadVoice(voice, language)))

    def prepare(self, text: str) -> None:
        """Synthesise what is likely to be said next. Cheap enough to call at every change of the message."""
        self._likely_text = text
        self._prepare_soon.start()

    def stop(self) -> None:
        stopped, self._queue = self._queue, deque()
        if stopped:
            self.voices.cancel()
            self.player.stop()
            for message in stopped:
                self.finished.emit(message.text)
            self.changed.emit()

    def configure(self, settings: VoiceSettings) -> None:
        self._settings = settings
        if self.voices.would_change(settings, self.language):
            self.stop()
            self.voices.choose(settings, self.language)
            self.voices.start()
        self.changed.emit()

    def list_voices(self) -> None:
        self.voices.request_list()

    def close(self) -> None:
        self.stop()
        self._warm_up_soon.stop()
        self._prepare_soon.stop()
        self.voices.close()
        self.player.close()

    def _recording(self, phrase: str) -> Sound | None:
        with suppress(Exception):  # a damaged recording or profile must not cost the user their words
            if self._recording_for and (content := self._recording_for(phrase)):
                return Sound.decode(content)
        return None

    def _pieces(self, text: str) -> list[str | Sound]:
        if whole := self._recording(text.strip()):
            return [whole]
        pieces: list[str | Sound] = []
        for line, line_ends in _LINE.findall(text.strip()):
            pieces += [self._recording(sentence) or sentence for sentence in sentences(line)]
            if line_ends:
                seconds = PARAGRAPH_PAUSE_S if line_ends.count("\n") > 1 else LINE_PAUSE_S
                pieces.append(Sound(bytes(2 * round(seconds * PAUSE_RATE)), PAUSE_RATE))
        return pieces

    @cached_property
    def _reader(self) -> "Reader":
        from aac_app.voice.spoken.reader import Reader  # not before the window's first paint

        return Reader()

    def _lines(self, sentence: str, leaning: str, only: LoadVoice | None = None, echo: bool = False) -> list["Line"]:
        from aac_app.voice.script import Line, lines

        ids = {code: (only or self.voices.chosen_for(code)).voice for code in self.language.split("+")}
        with suppress(Exception):  # the voice's own reading is better than silence
            return lines(self._reader, sentence, ids, self.pronunciations, self.names, leaning, echo)
        return [Line(sentence, next(iter(ids)))]

    def _job(self, line: "Line") -> Synthesise:
        return Synthesise(line.words, self._settings.rate, line.language)

    def _prepare(self) -> None:
        if self.speaking:
            self._prepare_soon.start()
            return
        voices = {language: self.voices.chosen_for(language) for language in self.language.split("+")}
        ready = {language: voice for language, voice in voices.items() if voice.ready}
        if not ready:
            return
        for voice in ready.values():
            voice.cancel()
        leaning = self.leaning
        for sentence in sentences(self._likely_text)[:PREPARED_SENTENCES]:
            for line in self._lines(sentence, leaning):
                leaning = line.language
                if line.language in ready:
                    ready[line.language].render(self._job(line), lambda _: None)

    def _enqueue(self, message: _Message) -> None:
        self._queue.append(message)
        self.changed.emit()
        self._advance()

    def _advance(self) -> None:
        if not self._queue:
            return
        message = self._queue[0]
        if not message.pieces:
            if not message.playing:
                self._end("" if message.started else NOTHING_TO_SAY)
        elif isinstance(piece := message.pieces[0], Sound):
            if not message.playing:
                message.pieces.popleft()
                self._play(message, piece)
        elif not message.rendering:
            message.rendering = self._lines(piece, message.leaning, message.only_voice, message.echo)
            message.leaning, message.rendered = message.rendering[-1].language, []
            self._render_next(message)

    def _render_next(self, message: _Message) -> None:
        job = self._job(message.rendering[len(message.rendered)])
        done = partial(self._rendered, message)
        if message.only_voice:
            self.voices.render_in(message.only_voice, job, done)
        else:
            self.voices.render(job, done)

    def _rendered(self, message: _Message, result: Sound | Trouble) -> None:
        if not self._queue or self._queue[0] is not message:
            return
        if isinstance(result, Trouble):
            self._end(result.reason)
            return
        message.rendered.append(result)
        if len(message.rendered) < len(message.rendering):
            self._render_next(message)
            return
        if "+" in self.language:
            from aac_app.voice.joining import Part, joined  # it needs numpy, which one language does without

            pauses = (line.pause_after for line in message.rendering)
            result = joined(list(map(Part, message.rendered, pauses)))
        message.rendering = []
        message.pieces.popleft()
        if any(result.pcm):
            message.pieces.appendleft(result)
        QTimer.singleShot(0, self, self._advance)

    def _play(self, message: _Message, sound: Sound) -> None:
        settings = self._settings
        message.playing = sound
        lead_in_ms = settings.lead_in_ms if not message.started else 0
        volume = min(settings.volume * VOLUME_FACTORS[message.loudness], 1)
        if message.loudness == "louder":  # the volume may be at its limit already
            sound = sound.compressed()
        self.player.play(sound, settings.device if message.failures < 2 else "", volume, lead_in_ms)
        self._advance()

    def _piece_started(self) -> None:
        message = self._queue[0]
        if not message.started:
            message.started = True
            self.started.emit(message.text)

    def _piece_played(self) -> None:
        self._queue[0].playing = None
        self._advance()

    def _playback_failed(self, reason: str) -> None:
        """Say the sentence again on a fresh connection, and then on the default speaker, before giving up."""
        message = self._queue[0]
        message.failures += 1
        if message.playing and message.failures <= (2 if self._settings.device else 1):
            self._play(message, message.playing)
        else:
            self._end(reason)

    def _end(self, failure: str = "") -> None:
        text = self._queue.popleft().text
        self.player.stop()
        self.voices.cancel()
        if failure:
            self.failed.emit(text, failure)
        else:
            self.finished.emit(text)
        self.changed.emit()
        self._advance()
