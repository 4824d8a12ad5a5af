import re
import subprocess
import sys
from pathlib import Path

import pytest

FAULTY = """
import time
class Raises:
    def __init__(self, host): pass
    def words(self, request): raise ValueError(request.text)
class Hangs(Raises):
    def words(self, request): time.sleep(600)
class Nonsense(Raises):
    def words(self, request): return [1, 2]
"""


def test_the_documented_example_installs_and_is_mixed_in(tmp_path, monkeypatch, asker):
    page = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(code)
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", tmp_path / "site", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    options = asker("ngram", "weekdays").words("I need a w")
    assert options[0] == "Wednesday" and len(options) == 5


@pytest.mark.parametrize("kind", ["Raises", "Hangs", "Nonsense", "Missing"])
def test_a_faulty_plug_in_is_set_aside(tmp_path, monkeypatch, asker, kind):
    (tmp_path / "faulty.py").write_text(FAULTY)
    (tmp_path / "faulty-1.dist-info").mkdir()
    (tmp_path / "faulty-1.dist-info" / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (tmp_path / "faulty-1.dist-info" / "entry_points.txt").write_text(f"[sayso.predictors]\nfaulty = faulty:{kind}\n")
    monkeypatch.syspath_prepend(tmp_path)
    predictor = asker("ngram", "faulty")
    assert "you" in predictor.words("Thank ") and "water" in predictor.words("Some wat")
    (fault,) = predictor.engine.faults
    assert "faulty was set aside" in fault and "Thank" not in fault


def test_an_unknown_predictor_is_set_aside_with_the_known_names(asker):
    predictor = asker("ngram", "kenml")
    assert "kenlm, llm" in predictor.engine.faults[0] and "you" in predictor.words("Thank ")
