import numpy as np

from aac_app.audio.sound import Sound
from aac_app.voice.speaker import LINE_PAUSE_S, PARAGRAPH_PAUSE_S
from tests.support.audio import RATE, tone

BANKED = Sound.from_samples(tone(440, 0.2), RATE).encode()


def test_the_voice_pauses_at_a_new_line_and_longer_at_a_paragraph(make_speaker, hear):
    speaker = make_speaker(lambda phrase: BANKED if phrase == "Hello" else None)
    gaps = np.diff(np.flatnonzero(np.abs(hear(speaker, "Hello\nHello\n\nHello")) > 0.02)) / RATE
    line, paragraph = gaps[gaps >= LINE_PAUSE_S]
    assert line >= LINE_PAUSE_S and paragraph >= PARAGRAPH_PAUSE_S
