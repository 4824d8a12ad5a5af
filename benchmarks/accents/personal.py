"""Sayso's own trainer and recogniser, on Whisper base. Every model is kept: none is checked on held-out recordings."""

from functools import cache

from aac_app.audio.sound import AudioError
from aac_app.speech.dictating import Dictation
from aac_app.speech.training.clips import Clip
from aac_app.speech.training.trainer import Plan, Trainer
from benchmarks.accents.corpus import OTHERS
from predictors.requests import DictateRequest, Hearing

SIZE = "base"
UNHURRIED = 1000  # so that a busy computer makes as many steps as a quiet one


@cache
def trainer():
    return Trainer(SIZE)


@cache
def dictation(size):
    return Dictation(size, threads=1)


@cache
def clip(recording):
    return Clip(recording.sound(), recording.text)


def train(recordings, start=None, earlier=(), **plan):
    clips, earlier = list(map(clip, recordings)), list(map(clip, earlier))
    return trainer().train(clips, start, Plan(time_share=UNHURRIED, **plan), earlier)


def hear(recordings, adapter=None, size=SIZE):
    def best(recording):
        try:
            return dictation(size).hear(clip(recording).sound, DictateRequest()).heard[0]
        except AudioError:
            return Hearing("", 0)

    dictation(size).use(adapter and adapter.to_bytes())
    return list(map(best, recordings))


def hear_tests(corpus, name, model_for, size=SIZE):
    """Each tested speaker's eval recordings, with the model that `model_for` makes for them."""
    return [
        hearing
        for who in corpus.tested
        for hearing in corpus.kept(f"{name}-{who}", lambda who=who: hear(corpus.of(who, "eval"), model_for(who), size))
    ]


def plain(corpus):
    return hear_tests(corpus, "plain", lambda who: None)


def plain_small(corpus):
    return hear_tests(corpus, "small", lambda who: None, "small")


def one_batch(corpus):
    return hear_tests(corpus, "batch", lambda who: train(corpus.of(who, "enrol")))


def seed_model(corpus):
    return corpus.kept("seed", lambda: train(corpus.of(OTHERS, "enrol"), passes=2))


def texts(hearings):
    return [hearing.text for hearing in hearings]
