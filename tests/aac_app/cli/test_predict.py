import json
import subprocess
import sys

import pytest


def sayso(*arguments, stdin=b""):
    return subprocess.run([sys.executable, "-m", "aac_app", *map(str, arguments)], input=stdin, capture_output=True)


def suggest(*lines):
    stdin = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
    result = sayso("suggest", "--predictor", "ngram", stdin=stdin)
    assert result.returncode == 0 and not result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.model
def test_expand_prints_the_language_models_sentences():
    result = sayso("expand", "n,imf", "--context", "Would you like some tea?")
    assert result.stdout.decode().splitlines()[0] == "No, I'm fine." and not result.stderr


def test_each_kind_of_request_is_answered():
    asked = {
        "water": {"op": "words", "context": ["Are you thirsty?"], "text": "Yes, some wst"},
        "Thank you.": {"op": "expand", "context": [], "keys": [{"t": 0.7, "r": 0.3}, {"y": 1}]},
        "Please call the nurse.": {"op": "expand", "keys": "pctn", "spelled": {"3": "nu"}},
        "window": {"op": "replace", "text": "Please open the wallet", "word": 3, "future field": 1},
        "Call Muñoz.": {"op": "expand", "keys": "CM", "vocabulary": ["Muñoz"], "n": 20},
        "you": {"op": "words", "context": [{"speaker": "me", "text": "Hi"}], "text": "Thank ", "n": 1},
    }
    answers = suggest(*asked.values())
    assert [wanted for wanted, answer in zip(asked, answers, strict=True) if wanted not in answer["options"]] == []
    assert answers[-1] == {"options": ["you"]}


def test_sentences_come_with_their_keys_and_chances_and_can_be_rejected():
    first, second = suggest(
        {"op": "expand", "keys": "tyvxm"}, {"op": "expand", "keys": "ty", "rejected": ["thank you"]}
    )
    assert (first["options"][0], first["spans"][0]) == ("Thank you very much.", [[0, 1], [1, 2], [2, 3], [4, 5]])
    assert len(first["chances"]) == 5 and 0 < sum(first["chances"]) <= 1
    assert len(second["options"]) == 5 and "Thank you." not in second["options"]


def test_a_bad_line_names_its_fault_and_the_next_still_works():
    faults = [
        (b"", "JSON"),
        (b"\xff{", "JSON"),
        (b"[" * 100_000, "JSON"),
        (b'"' + b"x" * 25_000_000, "MB"),
        ({"op": "dance"}, "op"),
        ({"op": "expand"}, "keys"),
        ({"op": "expand", "keys": "a" * 41}, "at most 40"),
        ({"op": "expand", "keys": [{"a": -1}]}, "keys"),
        ({"op": "expand", "keys": [{"a": 0}]}, "keys"),
        ({"op": "expand", "keys": "a", "spelled": {"4": "ab"}}, "position 4"),
        ({"op": "glance", "looks": []}, "centres and looks"),
        ({"op": "glance", "centres": {"ab": [0, 0]}, "looks": []}, "centres"),
        ({"op": "glance", "centres": {"a": [0, 0]}, "looks": [[0, 0]]}, "looks"),
        ({"op": "glance", "centres": {"a": [0, 0]}, "looks": [[1e99, 0, 200]]}, "looks"),
        ({"op": "glance", "centres": {"a": [0, 0]}, "looks": [[0, 0, 200]] * 601}, "up to 600"),
        ({"op": "words", "context": "Hello"}, "context"),
        ({"op": "words", "n": 0}, "n:"),
        ({"op": "replace", "text": "Hi", "word": 1}, "no word 1"),
    ]
    *errors, last = suggest(*(line for line, _ in faults), {"op": "words", "text": "Thank "})
    assert [cause for (_, cause), answer in zip(faults, errors, strict=True) if cause not in answer["error"]] == []
    assert "you" in last["options"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["expand", "?"],
        ["expand", "ty", "--context", "Caf\udce9?"],
        ["expand", "ty", "--model", "huge"],
        ["suggest", "--predictor", "nobody"],
        ["suggest", "--predictor", "kenlm"],
        ["suggest", "--predictor", "ngram", "--ngram-model", "nowhere"],
        ["suggest", "--profile", "nowhere"],
        ["train", "words", "nowhere", "--out", "nowhere"],
        ["train", "adapter", "README.md=x", "--out", "nowhere"],
    ],
)
def test_a_mistake_gets_one_line(arguments):
    result = sayso(*arguments)
    assert result.returncode and len(result.stderr.splitlines()) == 1 and not result.stdout


def test_training_writes_over_a_model_only_when_told_to(tmp_path):
    (tmp_path / "text.txt").write_text("Please fetch the hoist.")
    (tmp_path / "words.npy").write_text("an earlier model")
    command = "train", "words", tmp_path / "text.txt", "--out", tmp_path
    assert b"--replace" in sayso(*command).stderr and (tmp_path / "words.npy").read_text() == "an earlier model"
    assert not sayso(*command, "--replace").returncode and b"hoist" in (tmp_path / "words.npy").read_bytes()


@pytest.mark.parametrize("variable", [("PYTHONIOENCODING", "cp1252"), ("LC_ALL", "C")])
def test_names_survive_a_pipe_with_a_legacy_code_page(monkeypatch, variable):
    monkeypatch.setenv(*variable)
    result = sayso("expand", "cł", "--vocabulary", "Łucja", "--predictor", "ngram", "-n", "50")
    assert "Call Łucja" in result.stdout.decode()
    line = json.dumps({"op": "words", "text": "Call Muñ", "vocabulary": ["Muñoz"]}, ensure_ascii=False)
    right, legacy = suggest(line.encode(), line.encode("cp1252"))
    assert "Muñoz" in right["options"] and "UTF-8" in legacy["error"]
