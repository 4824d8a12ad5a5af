"""The waits in writing a message, by dwell and by glancing."""

import random
import time
from statistics import median, quantiles

from benchmarks.app_common import AWAY, SCATTER
from benchmarks.everyday.subject import (
    PATIENCE_S,
    Figures,
    Subject,
    User,
    labels,
    letter_keys,
    messages,
    screens,
    wait_for,
    words,
)
from keyboards.glances import SACCADE_MS, Glancer
from predictors.initials import initials
from tests.support.audio import Recorder

SPELLED, ABBREVIATED, GLANCED = 1, 5, 4
READING_S = 1.5


def typing(subject: Subject) -> Figures:
    chosen, to_words, to_sentences, to_sound = messages(SPELLED + ABBREVIATED, seed=1), [], [], []
    with subject.in_use() as user, subject.sound.record() as recorder:
        for message in chosen[:SPELLED]:
            for selected in map(user.select, letter_keys(message)):
                with_new_words = (screen for screen in selected.later if words(screen) - words(selected.at_once))
                to_words += [selected.ms_until(screen) for screen in with_new_words][:1]
            to_sound.append(_speak(user, recorder))
        for message in chosen[SPELLED:]:
            to_sentences += [user.select(key).ms_to_final for key in letter_keys(initials(message))]
            user.select("sentence:0")
            to_sound.append(_speak(user, recorder))
    return {
        "Key to new words, ms": median(to_words),
        "Key to final sentences, ms": median(to_sentences),
        "Key to final sentences, 90th percentile, ms": quantiles(to_sentences, n=10)[-1],
        "Speak to first sound, ms": median(to_sound),
    }


def _speak(user: User, recorder: Recorder) -> float:
    recorder.take()
    pressed = user.sayso.select("speak", time.monotonic() + PATIENCE_S)[0]["arrived"]
    heard = wait_for(lambda: recorder.audible_seconds)
    user.sayso.glance_away()
    user.wait_for_quiet()
    return 1000 * (heard - pressed)


def glances(subject: Subject) -> Figures:
    rng, waits = random.Random(0), []
    with subject.in_use("--glance") as user:
        for message in messages(GLANCED, seed=2):
            user.pointer.tremble = SCATTER
            glance(user, message, rng)
            looked_up = time.monotonic()
            _look(user, AWAY, READING_S)
            shown = screens(user.sayso.settle())
            final = labels(shown[-1])["sentence:0"]
            ready = (each for each in shown if not each["busy"] and labels(each).get("sentence:0") == final)
            waits.append(1000 * next(each["arrived"] - looked_up for each in ready if each["arrived"] > looked_up))
            user.say_first_sentence()
    return {"Last glance to final sentences, ms": median(waits)}


def glance(user: User, message: str, rng: random.Random) -> None:
    keys = {name[4:]: rect for name, rect in user.sayso.targets.items() if name.startswith("key:")}
    _, _, width, height = keys["g"]
    centres = {key: ((x + w / 2) / width, (y + h / 2) / height) for key, (x, y, w, h) in keys.items()}
    for across, down, ms in Glancer().looks(message, centres, rng):
        _look(user, (across * width, down * height), (ms + SACCADE_MS) / 1000)


def _look(user: User, point: tuple[float, float], seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        user.pointer.aim = point
        time.sleep(1 / 60)
