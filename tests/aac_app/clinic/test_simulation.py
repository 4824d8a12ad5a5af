import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from dataclasses import astuple
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.simulation import runner, scores
from aac_app.clinic.simulation.corpus import Case
from aac_app.clinic.simulation.counted_screen import CountedScreen
from aac_app.clinic.simulation.jobs import Setup
from aac_app.clinic.simulation.study import Study
from aac_app.clinic.simulation.typist import Habit, Typist, says_the_same
from aac_app.profile.entries import make_entry
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.engine import Engine
from predictors.options import PredictorOptions
from predictors.requests import ExpandRequest

QUICK = PredictorOptions(predictors=("ngram",))
ALWAYS_WATER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"options": ["water"] if json.loads(line)["op"] == "words" else []}), flush=True)
"""


@pytest.fixture(autouse=True)
def checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "simulations"


@pytest.fixture(scope="module")
def engine():
    return Engine(QUICK)


def effort(text, condition, ask=lambda request: [], large_keys=False, suggestions=5):
    chosen = Settings().changed(prediction=condition.prediction, display={"large_keys": large_keys})
    with closing(CountedScreen(ask, (), chosen, suggestions)) as screen:
        Typist(screen, condition, Habit(0, 1, fewest_initials=2)).say(text)
        assert says_the_same(screen.spoken, text), screen.spoken
        return astuple(screen.effort)


def program(code):
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable, "-c", code])


def sayso(*arguments, cache):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    return subprocess.run(
        [sys.executable, "-m", "aac_app", *map(str, arguments)], capture_output=True, text=True, env=environment
    )


def test_page_changes_and_speak_are_counted():
    assert effort("Go on?", Condition.LETTERS) == (7, 0, 0)
    assert effort("At 5 pm.", Condition.LETTERS) == (7 + 2 + 1, 0, 0)  # More and Numbers; Space comes back
    assert effort("hi", Condition.LETTERS, large_keys=True) == (2 + 2 + 1, 0, 0)


def test_each_look_is_paid_for_whether_or_not_it_helps():
    assert effort("hot water", Condition.WORDS, lambda request: ["water"]) == (4 + 1 + 1, 3 + 1, 0)
    tenth = [*"abcdefghi", "water"]
    assert effort("water", Condition.WORDS, lambda request: tenth, suggestions=10) == (2, 2, 0)


def test_a_sentence_costs_its_initials_a_read_a_pick_its_mark_and_speak():
    assert effort("You are leaving?", Condition.INITIALS, lambda request: ["You are leaving."]) == (3 + 1 + 1 + 1, 0, 1)


def test_a_repair_is_counted_step_by_step():
    def ask(request):
        if isinstance(request, ExpandRequest):
            return ["Please open the window." if request.spelled else "Please order the wine."]
        return ["open"]

    # Four initials, Fix, the wrong word, the right one, Speak. Looks: for the key, the words, the new ending.
    assert effort("Please open the window.", Condition.BOTH, ask) == (4 + 1 + 1 + 1 + 1, 3, 1)


WORDS = [
    "I",
    "can't",
    "it's",
    "in",
    "my",
    "Zoë",
    "a.m.",
    "5:30",
    "T-shirt",
    "xqzzy",
    "well,",
    "no.",
    "why?",
    "(so)",
    "$5",
]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), st.sampled_from(Condition), st.booleans())
def test_the_typist_always_gets_the_message_out(engine, words, condition, large_keys):
    selections, *_ = effort(" ".join(words), condition, engine.answer, large_keys)
    assert selections > len(words)


def test_trnkas_savings_by_hand():
    def ask(request):
        return ["Water"] if request.text.endswith("wa") else []

    assert scores.word_savings(ask, Case((), "Hot water!", 0), 5) == (2, 4 + 6, 4 + 3)


def test_cais_scores_by_hand(tmp_path):
    (tmp_path / "talk.txt").write_text("Thank you.\n\nThank you!\nSee you soon. Bye.\n")
    answer = 'import sys\nfor line in sys.stdin: print(\'{"options": ["Thank you"]}\', flush=True)'
    study = Study(str(tmp_path / "talk.txt"), Setup(QUICK, program(answer)), conditions=(), savings=False, noises=(0,))
    (found,) = study.run(runner.run_jobs).expansions
    assert (found.predictor.top5, found.predictor.ksr_success) == (66.7, 77.8)  # 1 - 2/9
    assert found.predictor.ksr_all == 43.5  # (7/9 + 7/9 - 3/12) / 3
    assert found.look_up_table.top5 == 66.7  # "See you soon" is only in its own conversation
    assert {name: each.bleu for name, each in found.by_length.items()} == {
        "1-2": 100,
        "3-4": pytest.approx(30.3, abs=0.1),
    }
    assert {turns: each.top5 for turns, each in found.by_context.items()} == {0: 100, 1: 0}


def test_noise_gives_the_papers_share_of_wrong_keys():
    cases = [Case((), "the quick brown fox jumps over a lazy dog", 0)] * 300
    for noise, share in (0, 0), (0.3, 0.13), (0.5, 0.44):
        wrong = [
            hit != meant
            for hits in scores.mistype(cases, noise, 0)
            for hit, meant in zip(hits, "tqbfjoald", strict=True)
        ]
        assert sum(wrong) / len(wrong) == pytest.approx(share, abs=0.04)


def test_a_stopped_run_resumes_and_processes_agree_with_one(checkpoints):
    study = Study("short", Setup(QUICK), limit=3, noises=(0.3,))
    steps = []

    def stop_at_four(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study.run(partial(runner.run_jobs, progress=stop_at_four))
    resumed = study.run(partial(runner.run_jobs, progress=lambda done, total: steps.append(done)))
    assert steps == [4, 5, 6, 7, 8, 9]
    assert not list(checkpoints.iterdir())
    assert resumed == study.run(partial(runner.run_jobs, workers=2))


@pytest.mark.parametrize(("code", "cause"), [("pass", "ended without answering"), ("print('hello')", "must answer")])
def test_a_broken_program_is_named(code, cause):
    with pytest.raises(ClinicError, match=cause):
        Study("short", Setup(QUICK, program(code)), limit=1).run(runner.run_jobs)


def test_the_command_prints_wpm_from_the_stated_times(tmp_path):
    (tmp_path / "one.txt").write_text("water")
    done = sayso(
        "simulate", tmp_path / "one.txt", "--run", program(ALWAYS_WATER), "--dwell-ms", 750, "--json", cache=tmp_path
    )
    words = round(60 / 2.7, 2)  # one word in a scan, a pick and Speak
    assert json.loads(done.stdout)["wpm"] == {
        "letters": 10,
        "words": words,
        "initials": 10,
        "both": words,
        "default": words,
    }


def test_a_profile_is_used_and_left_unchanged(tmp_path):
    folder = tmp_path / "profile"
    with closing(Profile.open(folder)) as profile:
        profile.save_settings(Settings().changed(prediction={"model": "off", "sentences": False}))
        profile.imports.apply([make_entry("Xiomarita", "word")], "names")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    (tmp_path / "one.txt").write_text("Xiomarita")
    result = json.loads(sayso("simulate", tmp_path / "one.txt", "--profile", folder, "--json", cache=tmp_path).stdout)
    assert result["wpm"]["default"] == result["wpm"]["words"] > 1.5 * result["wpm"]["letters"]
    assert before == {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("arguments", [["nowhere.txt"], ["short", "--fit"], ["short", "--report", "a.doc"]])
def test_a_mistake_gets_one_line(tmp_path, arguments):
    done = sayso("simulate", *arguments, cache=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
