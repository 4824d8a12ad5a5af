"""What each layer knows of the phone and of the accent (Prasad and Jyothi, 2020).

A linear classifier reads the state in the middle of each phone. It is tested on other speakers and other sentences.
"""

from functools import partial
from itertools import product

import numpy as np
import pocketsphinx
import torch
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from aac_app.speech.recognition.window import window
from benchmarks.accents.corpus import OTHERS, TESTED
from benchmarks.accents.letters import wav2vec2_states
from benchmarks.accents.personal import SIZE, trainer
from benchmarks.accents.scoring import percent
from benchmarks.recordings import shown, words

SENTENCES = 24


def phone_frames(decoder, recording):
    """Each phone and its middle frame of 20 ms, by forced alignment. There are none if that fails."""

    def decode():
        decoder.start_utt()
        decoder.process_raw((recording.samples() * 32767).astype(np.int16).tobytes(), full_utt=True)
        decoder.end_utt()

    try:
        decoder.set_align_text(" ".join(words(recording.text)))
        decode()
        decoder.set_alignment()
        decode()
    except RuntimeError:
        return []
    found = decoder.get_alignment().phones()
    return [
        (phone.name, (2 * phone.start + phone.duration) // 4)
        for phone in found
        if not phone.name.startswith(("+", "SIL"))
    ]


def labelled(corpus):
    decoder = pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")
    recordings = [each for speaker in TESTED + OTHERS for each in corpus.of(speaker, "enrol")[:SENTENCES]]
    return [(each, frames) for each in recordings if (frames := phone_frames(decoder, each))]


def whisper_states(samples):
    whisper, seen = trainer().whisper, window(samples, SIZE)
    states = [whisper.stem(seen)]
    for layer in range(whisper.layers):
        states.append(whisper.encode(states[-1], torch.from_numpy(seen.log_counts), range(layer, layer + 1), {}))
    return states


def states_at_phones(encode, aligned):
    """By layer, then phone."""
    found = []
    for recording, frames in aligned:
        states = torch.stack(encode(recording.samples()))
        found.append(states[:, [min(frame, states.shape[1] - 1) for _, frame in frames]])
    return torch.cat(found, 1)


def probe(states, labels, speakers, sentences):
    """Whether each label is found, by a classifier that has seen neither its speaker nor its sentence."""
    tested, odd = np.isin(speakers, TESTED), np.unique(sentences, return_inverse=True)[1] % 2 == 1
    right = np.zeros(len(labels), bool)
    for who, which in product((tested, ~tested), (odd, ~odd)):
        classifier = make_pipeline(StandardScaler(), RidgeClassifier(alpha=states.shape[1]))
        classifier.fit(states[~who & ~which], labels[~who & ~which])
        right[who & which] = classifier.predict(states[who & which]) == labels[who & which]
    return shown(percent(right, np.ones(len(right)), sentences), ".0f")


def study(corpus):
    aligned = corpus.kept("phones", partial(labelled, corpus))
    rows = [(phone, each.accent, each.speaker, each.text) for each, frames in aligned for phone, _ in frames]
    phones, accents, speakers, sentences = map(np.array, zip(*rows, strict=True))
    shared = np.isin(speakers, TESTED[:3] + OTHERS[:3])
    commonest = np.unique(phones, return_counts=True)[1].max() / len(phones)
    print(f"\nProbes: % right, of {len(phones)} phones in {len(aligned)} recordings")
    print(f"Guessing gives {100 * commonest:.0f} for the phone and 33 for the accent")
    for name, encode in ("whisper", whisper_states), ("wav2vec2", wav2vec2_states):
        layers = corpus.kept(f"probed-{name}", partial(states_at_phones, encode, aligned)).float().numpy()
        for layer, states in enumerate(layers):
            accent = probe(states[shared], accents[shared], speakers[shared], sentences[shared])
            print(
                f"  {name} after {layer:2} layers: phone {probe(states, phones, speakers, sentences)}, accent {accent}"
            )
