"""The quick Whisper is still Whisper: it is held to transformers' own, and to the copy that training uses."""

import numpy as np
import pytest
import torch

from aac_app.audio.turns import RATE
from aac_app.speech.adapter import SITES, Adapter
from aac_app.speech.recognition.keys import KEYS_STOPPED, MISSING_WORD, STRAY_KEY, WRONG_KEY, Keys, at_the_end
from aac_app.speech.recognition.network import Decoding
from aac_app.speech.recognition.pauses import stretches, without_pauses
from aac_app.speech.recognition.window import FRAMES, window
from aac_app.speech.training.torch_whisper import TorchWhisper
from aac_app.speech.whisper import WHISPERS, load_recogniser
from assets.downloads import store
from assets.libraries import ModelError
from tests.support.speech import speech

SAID = "Please open the window a little."


@pytest.fixture(scope="module")
def tiny():
    return load_recogniser("tiny", threads=1)


def quick_logits(tiny, samples, adapter=None):
    tokens = [*tiny.tokens.opening(tiny.tokens.languages["en"]), *tiny.tokens.encode(f" {SAID}")]
    decoding = Decoding(tiny.network, tiny.network.encode(samples, adapter))
    rows = [decoding.begin(tokens[:4], [3])[0], decoding.step([0, 0], [100, tokens[4]])[1]]
    rows += [decoding.step([0, 1], [100, token])[1] for token in tokens[5:]]  # beside a rival, which it must not see
    return torch.tensor(tokens), torch.tensor(np.array(rows))


def divergence(logits, others):
    """In nats, over the whole sentence."""
    return float((logits.softmax(1) * (logits.log_softmax(1) - others.log_softmax(1))).sum())


@pytest.mark.model
def test_a_short_window_in_int8_gives_what_transformers_does_from_thirty_seconds(tiny):
    from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration

    samples = speech(SAID).samples(RATE)
    features, shown = WhisperFeatureExtractor()(samples, sampling_rate=RATE).input_features[0], window(samples, "tiny")
    assert np.allclose(shown.mel, features[:, : shown.mel.shape[1]], atol=2e-3)
    assert len(shown.places) < FRAMES / 5
    tokens, quick = quick_logits(tiny, samples)
    with torch.no_grad():
        whole = WhisperForConditionalGeneration.from_pretrained(store.fetch(WHISPERS["tiny"]))
        exact = whole(torch.tensor(features[None]), decoder_input_ids=tokens[None]).logits[0, 3:]
    assert divergence(exact, quick) < 0.3


@pytest.mark.model
def test_a_personal_model_does_the_same_in_use_as_in_training(tiny):
    chance, samples = np.random.default_rng(0), speech(SAID).samples(RATE)
    shapes = {f"2.{site}.{part}": shape for site in SITES for part, shape in Adapter.shapes(site, 384, 4).items()}
    adapter = Adapter("tiny", {name: chance.normal(0, 0.07, shape).astype("f") for name, shape in shapes.items()})
    tokens, quick = quick_logits(tiny, samples, Adapter.from_bytes(adapter.to_bytes()))
    whisper, shown = TorchWhisper(store.fetch(WHISPERS["tiny"])), window(samples, "tiny")
    counts, lora = torch.tensor(shown.log_counts), {name: torch.tensor(w) for name, w in adapter.weights.items()}
    trained = whisper.logits(whisper.encode(whisper.stem(shown), counts, range(4), lora), counts, tokens)[3:]
    assert 10 * divergence(trained, quick) < divergence(trained, quick_logits(tiny, samples)[1])


@pytest.mark.parametrize("seconds", [0, 0.01, 3, 29.5, 29.6, 30])
def test_every_window_stands_for_thirty_seconds(seconds):
    shown = window(np.ones(int(seconds * RATE), np.float32), "base")
    assert np.exp(shown.log_counts).sum() == pytest.approx(FRAMES)
    assert len(set(shown.places)) == len(shown.places) and shown.frames.max() < shown.mel.shape[1] // 2


@pytest.mark.parametrize(
    ("keys", "cost"),
    [
        ("", 0),
        ("n,imf", 0),
        ("NIMF.", 0),
        ("ni", KEYS_STOPPED),
        ("nomf", WRONG_KEY),
        ("nixmf", STRAY_KEY),
        ("imf", MISSING_WORD),
        ("nimf2", -np.inf),
    ],
)
def test_keys_may_lack_marks_stop_early_or_hold_a_slip(keys, cost):
    typed = Keys(keys)
    fit, last = typed.start, " "
    for piece in " No", ",", " I", "'m", " fi", "ne", ".":
        fit, last = typed.after(fit, last, piece), piece[-1]
    assert at_the_end(fit) == cost


def test_long_pauses_are_cut_and_long_speech_is_split_where_it_is_quiet():
    chance = np.random.default_rng(0)
    word, pause = (chance.normal(0, level, seconds * RATE).astype("f") for level, seconds in ((0.1, 2), (0.001, 5)))
    kept = without_pauses(np.concatenate([pause, *[word, pause] * 16]))
    assert len(kept) / RATE == pytest.approx(16 * 2.6)
    first, second = stretches(kept)
    assert len(first) + len(second) == len(kept) and len(first) <= 28 * RATE
    assert max(abs(first[-RATE // 10 :]).max(), abs(second[: RATE // 10]).max()) < 0.02


def test_a_voice_that_fades_is_lifted_but_not_a_faint_one_in_a_pause():
    loud = np.random.default_rng(0).normal(0, 0.1, RATE).astype("f")
    pause = np.tile(loud, 2) / 1000

    def last_second(*pieces):
        kept = without_pauses(np.concatenate([pause, *pieces]))
        return kept[-RATE // 2 :].std() / kept[RATE // 2 : RATE].std()

    assert last_second(loud, loud / 10) == pytest.approx(0.5, abs=0.05)
    assert last_second(loud, loud / 3) == pytest.approx(1 / 3, abs=0.05)
    assert last_second(loud, pause, loud / 10) == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"path,text",
        Adapter("tiny", {}).to_bytes(),
        Adapter("tiny", {"0.out.down": np.zeros((384, 2))}).to_bytes(),
        Adapter("base", {"0.out.down": np.zeros((384, 2)), "0.out.up": np.zeros((2, 384))}).to_bytes(),
        Adapter("tiny", {"0.out.down": np.zeros((384, 2)), "0.out.up": np.full((2, 384), np.nan)}).to_bytes(),
    ],
    ids=range(6),
)
def test_a_wrong_model_is_refused(content):
    with pytest.raises(ModelError, match="not a dictation model"):
        Adapter.from_bytes(content)
