import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.clinic import KEY_BY_KEY, ClinicError, Condition
from aac_app.clinic.report.files import read_simulation
from aac_app.clinic.simulation import runner, scores
from aac_app.clinic.simulation.corpus import Case
from aac_app.clinic.simulation.counted_screen import CountedScreen
from aac_app.clinic.simulation.glancing_typist import GlancingTypist
from aac_app.clinic.simulation.jobs import Bench, Setup
from aac_app.clinic.simulation.study import Study
from aac_app.clinic.simulation.typist import Habit, Typist, says_the_same
from aac_app.clinic.time_model import Effort, TimeModel
from aac_app.gaze.pace import PACE, DwellTimes, Pace
from aac_app.profile.entries import make_entry
from aac_app.profile.store import Profile
from aac_app.settings.schema import GazeSettings, Settings
from predictors.engine import Engine
from predictors.lines import as_turns
from predictors.options import PredictorOptions
from predictors.requests import ExpandRequest, GlanceRequest, Reading
from tests.support.importing import import_entries

QUICK = PredictorOptions(predictors=("ngram",))
ALWAYS_WATER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"options": ["water"] if json.loads(line)["op"] == "words" else []}), flush=True)
"""


@pytest.fixture(autouse=True)
def checkpoints(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "simulations"


@pytest.fixture(scope="module")
def engine():
    return Engine(QUICK)


def typed(text, condition, ask=lambda request: [], large_keys=False, suggestions=5, context=(), voice=None, **habit):
    chosen = Settings().changed(
        prediction=condition.prediction,
        display={"large_keys": large_keys},
        gaze={"method": condition.method(GazeSettings())},
        voice=voice or {},
    )
    typist = GlancingTypist if condition is Condition.GLANCE else Typist
    with closing(CountedScreen(ask, as_turns(context), chosen, suggestions)) as screen:
        typist(screen, condition, Habit(0, 1, fewest_initials=2, **habit)).say(text)
        return screen.spoken, screen.effort


def effort(text, *arguments, **more):
    spoken, spent = typed(text, *arguments, **more)
    assert says_the_same(spoken, text), spoken
    return spent.selections, spent.word_scans, spent.sentence_reads


def program(code):
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable, "-c", code])


def sayso(*arguments):
    return subprocess.run([sys.executable, "-m", "aac_app", *map(str, arguments)], capture_output=True, text=True)


def test_page_changes_and_speak_are_counted():
    assert effort("Go on?", Condition.LETTERS) == (7, 0, 0)
    assert effort("At 5 pm.", Condition.LETTERS) == (7 + 1 + 1, 0, 0)  # Numbers; Space comes back
    assert effort("hi", Condition.LETTERS, large_keys=True) == (2 + 2 + 1, 0, 0)


def test_each_look_is_paid_for_whether_or_not_it_helps():
    assert effort("hot water", Condition.WORDS, lambda request: ["water"]) == (4 + 1 + 1, 3 + 1, 0)
    tenth = [*"abcdefghi", "water"]
    assert effort("water", Condition.WORDS, lambda request: tenth, suggestions=10) == (2, 2, 0)


def test_a_sentence_costs_its_initials_a_read_a_pick_its_mark_and_speak():
    assert effort("You are leaving?", Condition.INITIALS, lambda request: ["You are leaving."]) == (3 + 1 + 1 + 1, 0, 1)


def test_say_picks_and_speaks_in_one_selection():
    def ask(request):
        return ["You are late.", "You are leaving."]

    assert typed("You are late.", Condition.INITIALS, ask)[1].by_timing == {"letter": 3, "speak": 1}
    assert typed("You are leaving.", Condition.INITIALS, ask)[1].by_timing == {"letter": 3, "number": 1, "speak": 1}
    assert effort("You are leaving.", Condition.INITIALS, ask, voice={"numbers_speak": True}) == (3 + 1, 0, 1)
    assert effort("You are leaving?", Condition.INITIALS, ask, voice={"numbers_speak": True}) == (3 + 4, 0, 2)


def test_yes_needs_no_look_and_replies_and_other_sentences_cost_theirs():
    def ask(request):
        more = [f"Tea, p{vowel}." for vowel in "aeiou"]
        return [*more, "Tea, please."] if request.keys else ["Coffee, please.", "Neither."]

    asked = {"context": ["Tea or coffee?"], "reads_replies": True, "asks_for_others": True}
    assert effort("Yes.", Condition.INITIALS) == (1, 0, 0)
    assert effort("Coffee, please.", Condition.INITIALS, ask, **asked) == (1, 0, 0.4)
    assert effort("Tea, please.", Condition.INITIALS, ask, **asked) == (3 + 1 + 1, 0, 2.4)


def test_heeding_doubt_saves_the_read_and_costs_a_scan():
    def ask(request):
        if isinstance(request, ExpandRequest):
            return [Reading("Please open it." if request.spelled else "Please order it.", chance=0.01)]
        return ["open"]

    selections, scans, reads = effort("Please open it.", Condition.BOTH, ask)
    assert effort("Please open it.", Condition.BOTH, ask, heeds_doubt=True) == (selections, scans + 1, reads - 1)


@pytest.mark.parametrize(
    ("reading", "counts"),
    [
        ("Open the door.", (1, 0, 1)),
        ("Open the deer.", (3, 4, 1)),  # its key, its other readings, those of a second glance, and the result
        ("Open up the door.", (3, 2, 1)),
    ],
)
def test_a_glanced_sentence_costs_its_looks_a_read_and_each_repair(reading, counts):
    def ask(request):
        if isinstance(request, GlanceRequest) and request.one_word:
            return ["door"]
        return [reading] if isinstance(request, GlanceRequest) else []

    assert effort("Open the door.", Condition.GLANCE, ask) == counts
    assert 2.5 < typed("Open the door.", Condition.GLANCE, ask)[1].glance_s < 8


def test_what_glances_cannot_give_is_spelled_with_long_looks():
    spoken, spent = typed("Xq zv", Condition.GLANCE)
    assert (spoken, spent.by_timing["long look"], spent.sentence_reads) == ("Xq zv", 5, 2)
    assert spent.glance_s > 5 * 1.2


@pytest.mark.parametrize("text", ["Is it 5:30 yet?", "I can't find my T-shirt. Ask Zoë", "no " * 6 + "way " * 6])
def test_a_glancing_typist_gets_the_message_out(engine, text):
    spoken, _ = typed(text, Condition.GLANCE, engine.answer)
    assert says_the_same(spoken.replace(",", ""), text), spoken


def test_the_time_model_by_hand():
    spent = Effort(4, word_scans=1, sentence_reads=1, glance_s=3, by_timing={"letter": 2, "word": 1, "speak": 1})
    assert TimeModel.of(DwellTimes(GazeSettings())).shares(spent) == pytest.approx(
        {"dwelling": 3.6, "moving": 1, "glancing": 3, "scanning": 0.7, "reading": 2, "waiting": 0.4}
        | {"slips": (3.6 + 1 + 4 * (0.7 + 0.25 + 0.8)) * 2 / 98}
    )
    assert TimeModel.of(DwellTimes.practised(GazeSettings())).shares(spent)["dwelling"] == pytest.approx(2.35)


def test_a_result_saved_before_slips_were_counted_keeps_its_times_and_letters_save_nothing(tmp_path):
    times = {"dwell_ms": 600, "move_ms": 250, "scan_ms": 700, "read_ms": 2000, "fitted": False}
    counts = {"keystroke_savings": 3.2, "selections": 6, "word_scans": 0, "sentence_reads": 0, "wrong_messages": 0}
    letters = counts | {"wpm": {"value": 14.1}, "first_scan": None, "least_saved": None}
    saved = {"corpus": "care", "predictor": "ngram", "turns": 1, "suggestions": 5, "words": None, "expansions": []}
    saved |= {"time_model": times, "wpm": {"letters": 14.1}, "typing": {"letters": letters}}
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    simulation = read_simulation(tmp_path / "saved.json")
    model = simulation.time_model
    assert simulation.typing["letters"].keystroke_savings == 0
    assert str(model) == "600 ms dwell, 250 ms to move, 700 ms to scan words, 2000 ms to read sentences"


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
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), st.sampled_from(KEY_BY_KEY), st.booleans())
def test_the_typist_always_gets_the_message_out(engine, words, condition, large_keys):
    selections, *_ = effort(" ".join(words), condition, engine.answer, large_keys)
    assert selections >= len(words)


@pytest.mark.parametrize("large_keys", [False, True])
def test_letters_only_saves_nothing_though_sayso_adds_spaces_and_stops(tmp_path, large_keys):
    (tmp_path / "one.txt").write_text("Hot, please.")
    setup = Setup(QUICK, program(ALWAYS_WATER), Settings().changed(display={"large_keys": large_keys}))
    study = Study(str(tmp_path / "one.txt"), setup, conditions=(Condition.LETTERS,), savings=False, noises=())
    with closing(Bench(setup)) as bench:
        assert study.run(lambda _, jobs: list(map(bench.do, jobs))).typing["letters"].keystroke_savings == 0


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
    (kept,) = checkpoints.iterdir()
    assert not re.search(r'"(?!:)', re.sub(r'"[a-z_ ]+":', "", kept.read_text())), "names of fields, and no other text"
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
    times = "--dwell-ms", 750, "--slips", 0, "--wait-ms", 0
    done = sayso("simulate", tmp_path / "one.txt", "--run", program(ALWAYS_WATER), *times, "--json")
    words = round(60 / 2.7, 2)  # one word in a scan, a pick and Speak
    assert json.loads(done.stdout)["wpm"] == {
        "letters": 10,
        "words": words,
        "initials": 10,
        "both": words,
        "glance": words,
        "default": words,
    }


@pytest.mark.parametrize(
    ("gaze", "flags", "seconds"),
    [({"dwell_ms": 2000}, [], 5 * 2 + 2.5), ({}, [], 5 * 0.4 + 1), ({}, ["--practised"], 5 * 0.3 + 1)],
)
def test_a_client_is_simulated_with_their_own_dwell(tmp_path, gaze, flags, seconds):
    with closing(Profile.open(tmp_path / "profile")) as profile:
        profile.save_settings(Settings().changed(gaze=gaze))
        profile.set_state(PACE, Pace(letters=0.5).as_text())
    (tmp_path / "one.txt").write_text("water")
    options = "--profile", tmp_path / "profile", "--run", program(ALWAYS_WATER), "--only", "wpm", "--slips", 0
    done = sayso("simulate", tmp_path / "one.txt", *options, *flags, "--json")
    assert json.loads(done.stdout)["wpm"]["letters"] == round(60 / (seconds + 6 * 0.25), 2)


def test_a_profile_is_used_and_left_unchanged(tmp_path):
    folder = tmp_path / "profile"
    with closing(Profile.open(folder)) as profile:
        profile.save_settings(Settings().changed(prediction={"model": "off", "sentences": False}))
        import_entries(profile, [make_entry("Xiomarita", "word")], "names")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    (tmp_path / "one.txt").write_text("Xiomarita")
    result = json.loads(sayso("simulate", tmp_path / "one.txt", "--profile", folder, "--json").stdout)
    assert result["wpm"]["default"] == result["wpm"]["words"] > 1.5 * result["wpm"]["letters"]
    assert before == {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("arguments", [["nowhere.txt"], ["short", "--fit"], ["short", "--report", "a.doc"]])
def test_a_mistake_gets_one_line(arguments):
    done = sayso("simulate", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
