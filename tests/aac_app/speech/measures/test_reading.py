import json
from functools import cache

import numpy as np
import parselmouth
import pytest
import soundfile
from parselmouth.praat import call
from typer.testing import CliRunner

from aac_app.audio.sound import AudioError
from aac_app.audio.turns import RATE
from aac_app.cli.commands import app
from aac_app.speech.measures.cutting import cut
from aac_app.speech.measures.measurer import Measurer
from tests.support.diary import in_a_room
from tests.support.speech import speech

pytestmark = pytest.mark.model
FIRST, SECOND = "Please put the old blanket on the bed.", "My friend called just after lunch."
measurer = Measurer()


@cache
def said(text):
    samples = 0.5 * speech(text).samples(RATE)
    loud = np.flatnonzero(abs(samples) > 0.02)
    return samples[loud[0] : loud[-1]]


def as_a_man(samples):
    return call(parselmouth.Sound(samples.astype(float), RATE), "Change gender", 75, 600, 0.85, 100, 1, 1).values[0]


def kinds(result):
    return [problem.kind for problem in result.problems]


def test_a_slow_reading_has_its_rate_its_pause_and_its_long_words():
    slow = call(parselmouth.Sound(said(SECOND).astype(float), RATE), "Lengthen (overlap-add)", 75, 600, 2).values[0]
    result = measurer.measure("passage", in_a_room(said(FIRST), 0.8, slow), f"{FIRST} {SECOND}")
    stop, seconds = 0.5 + len(said(FIRST)) / RATE, 0.8 + (len(said(FIRST)) + len(slow)) / RATE
    assert (kinds(result), [word.text for word in result.words]) == ([], f"{FIRST} {SECOND}".split())
    assert result.figures["words_per_minute"] == pytest.approx(60 * 14 / seconds, rel=0.03)
    assert result.pauses[0] == pytest.approx((stop, stop + 0.8), abs=0.08)
    assert result.figures["understood_percent"] > 90 and result.figures["intelligibility"] > 80
    percentiles = [word.percentile for word in result.words]
    assert np.median(percentiles[:8]) < 85 and np.median(percentiles[8:]) > 95


def test_skipped_and_misread_words_are_named_and_change_no_figure():
    sound = in_a_room(said(FIRST))
    right = measurer.measure("sentence", sound, FIRST)
    result = measurer.measure("sentence", sound, "Please put the old cushion on the narrow bed.")
    assert [(word.text, word.fault) for word in result.words if word.fault] == [
        ("cushion", "misread"),
        ("narrow", "skipped"),
    ]
    assert "“cushion” was heard as “blanket”" in result.problems[0].message
    for name in "words_per_minute", "understood_percent":
        assert result.figures[name] == pytest.approx(right.figures[name], rel=0.02)


def test_a_dropped_d_is_found():
    def dropped(spoken):
        result = measurer.measure("sentence", in_a_room(said(spoken)), "The seed is on the road.")
        return [word.text for word in result.words if word.dropped]

    assert (dropped("The seed is on the road."), dropped("The sea is on the road.")) == ([], ["seed"])


def test_a_helpers_remark_is_left_out_with_the_wait_for_it():
    sound = in_a_room(said(FIRST), 1, as_a_man(said("Keep going, you are doing fine.")), 1, said(SECOND))
    result = measurer.measure("passage", sound, f"{FIRST} {SECOND}")
    assert (kinds(result), result.pauses) == (["other_voice"], ())
    assert result.figures["words_per_minute"] == pytest.approx(
        60 * 14 * RATE / (len(said(FIRST)) + len(said(SECOND))), rel=0.05
    )


def test_talk_that_fills_the_pauses_spoils_a_reading_even_at_the_readers_pitch():
    talk = said("Did you see it?"), said("Tell him later.")
    result = measurer.measure("sentence", in_a_room(talk[0], 0.1, said(FIRST), 0.1, talk[1]), FIRST)
    assert (kinds(result), result.figures) == (["other_voice"], {})


@pytest.mark.parametrize(
    ("text", "noise", "usual_pitch", "kind"),
    [(SECOND, 0.0005, None, "other_task"), (FIRST, 0.03, None, "noise"), (FIRST, 0.0005, 95, "other_voice")],
)
def test_a_spoiled_reading_gives_no_figure(text, noise, usual_pitch, kind):
    result = measurer.measure("sentence", in_a_room(said(FIRST), noise=noise), text, usual_pitch=usual_pitch)
    assert (kinds(result), result.figures, len(result.words)) == ([kind], {}, len(text.split()))


def test_speech_too_unclear_to_recognise_is_timed_once_a_listener_confirms_it():
    sound = in_a_room(said(FIRST)[::-1])
    assert not measurer.measure("sentence", sound, FIRST).is_usable
    figures = measurer.measure("sentence", sound, FIRST, confirmed=True).figures
    assert figures["words_per_minute"] == pytest.approx(60 * 8 * RATE / len(said(FIRST)), rel=0.15)
    assert figures["understood_percent"] < 30


def test_cutting_doubts_what_differs_from_the_list():
    sound = in_a_room(said("I am very tired."), 1, said("Good morning."), 1, said("Please close the window."))
    pieces = cut(measurer, sound, ["I am very cold", "I am very tired", "Good morning", "Please open the window"])
    assert [piece.doubt for piece in pieces] == ["Not found", "", "", "Heard as “please close the window”"]
    assert pieces[1].span == pytest.approx((0.25, 0.75 + len(said("I am very tired.")) / RATE), abs=0.12)


def test_the_command_prints_a_line_for_each_row_even_a_damaged_one(tmp_path):
    soundfile.write(tmp_path / "good.wav", in_a_room(said(FIRST)).samples(), RATE)
    (tmp_path / "bad.wav").write_text("not a sound")
    (tmp_path / "list.csv").write_text(f"Path;Text\nbad.wav;Hello\ngood.wav;{FIRST}\n")
    run = CliRunner().invoke(app, ["measure", str(tmp_path / "list.csv"), "--json", "--textgrids", str(tmp_path)])
    bad, good = map(json.loads, run.stdout.splitlines())
    assert isinstance(run.exception, AudioError) and "Row 2" in str(run.exception)
    assert (bad["words_per_minute"], good["pauses"], [word for word, _, _ in good["words"]]) == (
        None,
        [],
        FIRST.split(),
    )
    assert call(parselmouth.read(str(tmp_path / "good.TextGrid")), "Get label of interval", 1, 2) == "Please"


@pytest.mark.parametrize("kind", ["intelligibility", "pauses"])
def test_a_study_learns_from_readings(kind, tmp_path):
    rows = []
    for number, (first, second) in enumerate(
        [("Come in.", "Sit down."), ("Thank you.", "Good night."), ("Not now.", "Ask me later.")]
    ):
        for label in 0, 1:
            parts = (said(first), 1.5, said(second)) if kind == "pauses" else (said(first)[::-1], said(second))
            sound = in_a_room(*(parts if label else (said(first), said(second))))
            soundfile.write(tmp_path / f"{number}{label}.wav", sound.samples(), RATE)
            rows.append(f"{number}{label}.wav,{number},{first} {second},{label}")
    for name, lines in ("known", rows[:4]), ("new", rows[4:]):
        (tmp_path / f"{name}.csv").write_text("\n".join(["path,speaker,text,odd", *lines]))
    arguments = [kind, str(tmp_path / "known.csv"), "--label", "odd", "--predict", str(tmp_path / "new.csv")]
    usual, odd = map(float, CliRunner().invoke(app, ["study", *arguments], catch_exceptions=False).stdout.split())
    assert 0 < usual < 0.5 < odd < 1
