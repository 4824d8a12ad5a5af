import numpy as np
import pytest

from assets.libraries import ModelError
from predictors.initials import initials
from predictors.llm.catalog import locate
from predictors.llm.loading import load_network, load_tokenizer
from predictors.llm.tokens import LanguageTokens, TokenTexts
from predictors.requests import PredictorError, Request, Turn
from predictors.search.tree import grow

PROMPT = "A: Tea?\nB:"
BRANCHES = [" Yes, please", " Yes, thanks", " No"]


@pytest.fixture(autouse=True)
def _own_cache(request, tmp_path, monkeypatch):
    """Keeps conversions of throwaway models out of the developer's cache."""
    if "tiny_model" in request.fixturenames:
        monkeypatch.setattr("assets.downloads.places.conversions_folder", lambda source: tmp_path / "onnx")


def predictions_in_a_tree(files, runtime):
    """Grown in two passes, so that the second reads its ancestors from the cache."""
    vocabulary = TokenTexts(load_tokenizer(files.folder))
    model = LanguageTokens(load_network(files, runtime), vocabulary, np.ones(len(vocabulary.texts), "f"), True)
    root = model.read(Request(context=(Turn("partner", "Tea?"),)))
    runs = [model.encode(branch) for branch in BRANCHES]
    firsts = grow(model, [(root, run[:1]) for run in runs])
    ends = grow(model, [(node, run[1:]) for (node, _), run in zip(firsts, runs, strict=True)])
    return np.exp([node.predictions for node, _ in ends])


def predictions_one_by_one(files):
    import torch
    from peft import PeftModel
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model = AutoModelForCausalLM.from_pretrained(files.folder, dtype=torch.float32).eval()
    model = PeftModel.from_pretrained(model, files.adapter) if files.adapter else model
    tokenizer = AutoTokenizer.from_pretrained(files.folder)
    with torch.no_grad():
        outputs = [model(**tokenizer(PROMPT + branch, return_tensors="pt")) for branch in BRANCHES]
    return np.array([output.logits[0, -1].softmax(-1).numpy() for output in outputs])


def distance(ours, reference):
    return np.abs(ours - reference).sum(axis=1).max() / 2


@pytest.mark.model
def test_the_int8_tree_agrees_with_plain_transformers_on_the_default_model():
    files = locate("default")
    assert distance(predictions_in_a_tree(files, "onnx"), predictions_one_by_one(files)) < 0.06


@pytest.mark.parametrize(("architecture", "runtime"), [("llama", "torch"), ("llama", "onnx"), ("gpt2", "auto")])
def test_any_causal_model_in_a_folder_runs_as_a_tree(tiny_model, architecture, runtime):
    files = locate(str(tiny_model(architecture)))
    reference = predictions_one_by_one(files)
    assert distance(predictions_in_a_tree(files, runtime), reference) < 0.03 < distance(reference[::-1], reference)


def test_a_trained_adapter_changes_what_is_offered(tiny_model, asker, tmp_path):
    from predictors.training.adapter import train_adapter

    folder = tiny_model("llama")
    (tmp_path / "text.txt").write_text("Purple monkeys dance.\n\n" * 500)
    train_adapter({tmp_path / "text.txt": 10}, folder, str(folder), tmp_path / "adapter", lambda share: None)
    untrained = asker("llm", model=str(folder), beams=8).expand("pmd")
    assert "pmd" in map(initials, untrained) and "Purple monkeys" not in untrained[0]
    assert asker("llm", model=str(tmp_path / "adapter"), beams=8).expand("pmd")[0].startswith("Purple monkeys dance")


@pytest.mark.parametrize("architecture", ["llama", "gpt2"])
def test_examples_packed_into_trees_have_the_loss_that_they_have_alone(tiny_model, architecture):
    import torch
    from transformers import AutoModelForCausalLM

    from predictors.training.adapter import Row, log_loss

    model = AutoModelForCausalLM.from_pretrained(tiny_model(architecture)).eval()
    texts = [[1, 2, 3, 4, 5], [1, 2, 3, 6], [1, 2, 3, 6], [7, 2, 3, 4], [1, 2, 8, 9, 4, 4]]
    rows = [Row(), Row()]
    for row, text in zip([0, 0, 0, 0, 1], texts, strict=True):
        rows[row].add([(token, at > 1) for at, token in enumerate(text)])
    alone = [
        -model(torch.tensor([text])).logits[0, at - 1].log_softmax(-1)[text[at]].item()
        for text in texts
        for at in range(2, len(text))
    ]
    assert len(rows[0].places) == 7
    assert log_loss(model, rows).item() == pytest.approx(np.mean(alone), rel=1e-4)


def test_training_goes_on_from_an_adapter_for_the_same_model_only(tiny_model, tmp_path):
    from safetensors.numpy import load_file

    from predictors.training.adapter import train_adapter

    def train(name, architecture="llama", start=None):
        folder = tiny_model(architecture)
        train_adapter({tmp_path / "text.txt": 2}, folder, str(folder), tmp_path / name, lambda share: None, start)
        return load_file(tmp_path / name / "adapter_model.safetensors")

    (tmp_path / "text.txt").write_text("Purple monkeys dance.\n\n" * 20)
    first, second = train("first"), train("second", start=tmp_path / "first")
    kept = [name for name in first if np.array_equal(first[name], second[name])]
    assert len(kept) == len(first) / 2 and all(".layers.0." in name for name in kept)
    with pytest.raises(PredictorError, match="for this model"):
        train("other", "gpt2", tmp_path / "first")
    with pytest.raises(PredictorError, match="holds no adapter"):
        train("none", start=tmp_path)


@pytest.mark.parametrize("model", ["huge", "/no/such/folder", "."])
def test_a_wrong_model_is_named(model):
    with pytest.raises(ModelError, match=r"not a folder|holds no model"):
        locate(model)
