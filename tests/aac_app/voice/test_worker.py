import queue
import shutil
import sys

import pytest

from aac_app.voice.messages import LoadVoice
from aac_app.voice.synthesiser import WORKER
from aac_app.voice.worker import load
from aac_app.workers.messages import Progress, Ready
from aac_app.workers.pipe import Child


@pytest.mark.model
@pytest.mark.skipif(sys.platform != "win32", reason="only there are a library's paths in a code page")
def test_piper_works_when_installed_under_a_name_with_an_accent(tmp_path, monkeypatch):
    shutil.copytree(pytest.importorskip("piper").__path__[0], tmp_path / "José" / "piper")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "José"))
    answers = queue.SimpleQueue()
    voice = Child(WORKER, answers.put, lambda: answers.put("ended"))
    voice.send(LoadVoice("piper:en_US-ljspeech-medium"))
    answer = next(answer for answer in iter(answers.get, None) if not isinstance(answer, Progress))
    voice.kill()
    assert answer == Ready()


@pytest.mark.model
def test_a_piper_voice_answers_to_its_name_in_the_list_of_models():
    pytest.importorskip("piper")
    assert load("en_US-ljspeech-medium", lambda share: None)("Hello.", 1.0).seconds > 0.2
