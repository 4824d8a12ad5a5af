"""Real training, on the smallest Whisper and a synthetic voice that it mishears."""

import json
import math
from contextlib import closing
from functools import cache, partial
from itertools import count

import numpy as np
import pytest
import soundfile
from typer.testing import CliRunner

from aac_app.audio.sound import AudioError, Sound
from aac_app.cli.commands import app
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.speech.adapter import Adapter
from aac_app.speech.training import enrolment
from aac_app.speech.training.checking import misplaced, unrelated
from aac_app.speech.training.clips import HALF_LIFE_SECONDS, MOST_HELD_OUT, Clip, split
from aac_app.speech.training.teaching import teach
from aac_app.speech.training.trainer import Controls, Plan, Trainer, _order
from tests.support.speech import speech

TEXTS = [
    f"{verb} the {thing}."
    for verb in ("Please move", "Could you bring", "I cannot see")
    for thing in ("pillow", "blanket", "table", "little cup", "lamp")
]


@cache
def slurred(text, slowed=0.62):
    """Slow and deep, as a tape played at the wrong speed."""
    sound = speech(text)
    return Sound(sound.pcm, int(sound.rate * slowed))


def marked(number, recorded_at=0.0):
    return Clip(Sound(number.to_bytes(2), 16_000), "Yes.", recorded_at)


def listed(folder, texts, name="list.csv", slowed=0.62):
    rows = ["path,text,speaker,consent"]
    for at, text in enumerate(texts):
        sound = slurred(text, slowed)
        soundfile.write(folder / f"{name}{at}.wav", sound.samples(), sound.rate)
        rows.append(f"{name}{at}.wav,{text},{'AB'[at % 2]},yes")
    (folder / name).write_text("\n".join(rows))
    return folder / name


@pytest.fixture
def sayso(monkeypatch):
    """In this process, with the smallest Whisper."""
    monkeypatch.setattr("aac_app.workers.policy.Priority.adopt", lambda self: None)
    for module in "whisper", "training.enrolment":
        monkeypatch.setattr(f"aac_app.speech.{module}.DICTATION_SIZE", "tiny")
    return lambda *words, **more: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False, **more).stdout


def test_each_round_holds_one_out_and_never_one_that_was_learned():
    model, clips = None, []
    for number in range(1, 21):
        clips += [marked(len(clips) + at) for at in range(5)]
        parts = split(clips * 2, model)
        assert len(parts.held_out) == min(number, MOST_HELD_OUT) and parts.held_out[-1] == clips[-1]
        assert parts.new[-4:] == clips[-5:-1] and len(parts.new + parts.learned + parts.held_out) == len(clips)
        assert not model or not {clip.digest for clip in parts.held_out} & set(model.learned)
        digests = (tuple(clip.digest for clip in each) for each in (parts.learned + parts.new, parts.held_out))
        model = Adapter("tiny", {}, *digests)


def test_recent_recordings_are_trained_on_more():
    year = 6 * HALF_LIFE_SECONDS
    old, new = marked(0), marked(1, year)
    earlier = [marked(at, year * (at % 2)) for at in range(2, 40)]
    order = _order([old, new], earlier, Plan(replay=10))
    assert 0 < order.count(old) < order.count(new)
    assert np.mean([clip.recorded_at == year for clip in order if clip in earlier]) > 0.85


@pytest.mark.model
def test_training_that_is_stopped_and_resumed_gives_the_same_model():
    trainer, clips, saved = Trainer("tiny"), [Clip(slurred(text), text) for text in TEXTS[:2]], []
    steps, shares = count(), []
    train = partial(trainer.train, clips, plan=Plan(time_share=math.inf))  # or a slow step would change the rate
    assert not train(controls=Controls(on_checkpoint=saved.append, stop=lambda: next(steps) == 3))
    resumed = train(controls=Controls(saved[-1], shares.append))
    assert shares[0] == 0.5
    assert resumed.to_bytes() == train(controls=Controls(resume=b"damaged")).to_bytes()


@pytest.mark.model
def test_a_model_that_does_worse_is_not_kept():
    clips = [Clip(speech(text), "Bananas grow on Mars.") for text in TEXTS[:4]] + [Clip(speech(TEXTS[4]), TEXTS[4])]
    outcome = teach(clips, size="tiny", plan=Plan(rate=0.01))
    assert outcome.model is None and outcome.after < outcome.before


@pytest.mark.model
def test_a_seed_then_enrolment_then_going_back(sayso, tmp_path):
    folder, seed = tmp_path / "profile", tmp_path / "clinic.seed"
    assert "The seed is in" in sayso("train", "seed", listed(tmp_path, TEXTS[:10], "a.csv", 0.7), "--out", seed)
    assert not Adapter.from_bytes(seed.read_bytes()).learned
    sayso("enrol", "--seed", seed, "--profile", folder)
    with closing(Profile.open(folder)) as profile:
        for text in TEXTS[:5]:
            profile.utterances.add(text, slurred(text).encode(), "read")
        assert enrolment.enrol(profile, stop=lambda: True) is None
        assert profile.personal_models.latest("unfinished")

    assert "The new model is in use" in sayso("enrol", listed(tmp_path, TEXTS[5:]), "--profile", folder)
    assert "nothing new" in sayso("enrol", tmp_path / "list.csv", "--profile", folder)
    soundfile.write(tmp_path / "silence.wav", np.zeros(16_000), 16_000)
    lines = [json.dumps({"op": "dictate", "audio": str(tmp_path / name)}) for name in ("list.csv0.wav", "silence.wav")]
    answers = sayso("suggest", "--profile", folder, "--predictor", "ngram", input="\n".join(lines)).splitlines()
    assert json.loads(answers[0])["options"][0].rstrip(".?") == "Could you bring the pillow"
    assert json.loads(answers[1]) == {"error": "No speech was heard."}

    assert "earlier model" in sayso("enrol", "--back", "--profile", folder)
    with closing(Profile.snapshot(folder)) as profile:
        assert profile.personal_models.weights_in_use() == seed.read_bytes()
        assert not profile.personal_models.latest("unfinished")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gone.wav,Hello", "Row 2 .*There is no file"),
        ("list.csv,Hello", "Row 2 .*is damaged"),
        ("silence.wav,Hello", "Row 2 .*No speech was heard"),
        ("silence.wav,...", "Row 2 .*must have words"),
    ],
)
def test_a_wrong_recording_changes_nothing(sayso, tmp_path, row, cause):
    soundfile.write(tmp_path / "silence.wav", np.zeros(16_000), 16_000)
    (tmp_path / "list.csv").write_text(f"path,text\n{row}")
    with pytest.raises(AudioError, match=cause):
        sayso("enrol", tmp_path / "list.csv", "--profile", tmp_path / "profile")
    assert not (tmp_path / "profile").exists()


@pytest.mark.model
def test_a_list_whose_rows_have_slipped_is_refused(sayso, tmp_path):
    texts = [TEXTS[0], TEXTS[6], TEXTS[12]]
    file = listed(tmp_path, texts, slowed=1)
    file.write_text("\n".join(["path,text", *(f"list.csv{at}.wav,{texts[at - 1]}" for at in range(3))]))
    with pytest.raises(AudioError, match=r"3 recordings say .* in row 2, and says the text of row 3"):
        sayso("enrol", file, "--profile", tmp_path / "profile")
    with closing(Profile.snapshot(tmp_path / "profile")) as profile:
        assert not profile.utterances.all()


def test_one_wrong_text_is_found_but_unclear_speech_is_not_blamed():
    assert unrelated(TEXTS[:4], [*TEXTS[:3], "Bananas grow on Mars."]) == {3}
    babble = ["He's mooing a hello.", "Bananas grow on Mars.", "Lee, ooh, a day bull.", "Yes."]
    assert not unrelated(TEXTS[:4], babble) and not misplaced(TEXTS[:4], babble)


def test_a_seed_needs_several_consenting_speakers_and_must_be_a_seed(sayso, tmp_path):
    file = tmp_path / "list.csv"
    for second, cause in ("Bo,no", "Row 3 does not say yes"), ("ann,yes", "at least two speakers"):
        file.write_text(f"path,text,speaker,consent\na.wav,Hello,Ann,Yes\nb.wav,Hello,{second}")
        with pytest.raises(AudioError, match=cause):
            sayso("train", "seed", file, "--out", tmp_path / "seed")
    with pytest.raises(ProfileError, match=r"list\.csv: This is not a dictation model"):
        sayso("enrol", "--seed", file, "--profile", tmp_path / "profile")


@pytest.mark.model
def test_nothing_is_enrolled_in_private(sayso, tmp_path):
    with closing(Profile.open(tmp_path / "profile")) as profile:
        profile.set_private(True)
        with pytest.raises(ProfileError, match="Private"):
            sayso("enrol", listed(tmp_path, TEXTS[:2]), "--profile", tmp_path / "profile")
        assert not profile.utterances.all()
