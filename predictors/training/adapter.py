"""Trains a LoRA adapter that teaches a language model everyday conversation."""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from peft.helpers import disable_input_dtype_casting
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch.nn.attention import sdpa_kernel
from transformers import AutoModelForCausalLM, AutoTokenizer

from predictors.llm.prompt import dialogue
from predictors.llm.torch_network import ATTENTION, best_device, best_dtype
from predictors.punctuation import split_sentences
from predictors.requests import PredictorError, Turn
from predictors.training.corpus import read_conversations

RANK = 16
STRENGTH = 0.8
"""The adapter is applied a little more weakly than it was trained, which predicts held-out text better."""
LEARNING_RATE = 5e-4
ROWS = 4
ROW_TOKENS = 96
"""Rows are short because attention is slow on a CPU, and of one size because each new size is compiled afresh."""
EXCERPT_TURNS = 6
MAX_TOKENS = 256
_WARM_UP_STEPS = 10
_WEIGHTS_FILE = "adapter_model.safetensors"
_RUN_ON_SHARE = 0.1
"""Of lone messages, how many follow another, as they do when the partner's words are not known."""

Excerpt = tuple[str, ...]
Example = list[tuple[int, bool]]
"""Each token, and whether it is to be predicted."""


@dataclass
class Row:
    """Examples as one tree of tokens, so that what they begin with is read once."""

    places: dict[tuple[int, int], int] = field(default_factory=dict)
    """Each token's place, by its parent's place (-1 for none) and the token."""
    targets: list[tuple[int, int]] = field(default_factory=list)
    """A place, and a token to be predicted there."""

    def add(self, example: Example) -> None:
        place = -1
        for (token, _), (following, is_predicted) in pairwise(example):
            place = self.places.setdefault((place, token), len(self.places))
            if is_predicted:
                self.targets.append((place, following))

    def has_room(self, example: Example) -> bool:
        # Repeats take no places, so with no limit on targets a repetitive text would get too few steps.
        return len(self.places) + len(example) - 1 <= ROW_TOKENS and len(self.targets) < 1.5 * ROW_TOKENS

    def visible(self, width: int) -> Any:
        """Which places each place attends to: itself and its ancestors."""
        visible = torch.eye(width, dtype=torch.bool)
        for place, (parent, _) in enumerate(self.places):
            if parent >= 0:
                visible[place] |= visible[parent]
        return visible


def log_loss(model: Any, rows: Sequence[Row]) -> Any:
    """The mean over the rows' targets, under a transformers model."""
    width = max(ROW_TOKENS, *(len(row.places) for row in rows))
    tokens = [[token for _, token in row.places] + [0] * (width - len(row.places)) for row in rows]
    visible = torch.stack([row.visible(width) for row in rows]).to(model.device)
    logits = model(
        torch.tensor(tokens, device=model.device),
        position_ids=visible.sum(2) - 1,
        attention_mask=torch.where(visible, 0, torch.finfo(model.dtype).min).to(model.dtype)[:, None],
        use_cache=False,
    ).logits
    targets = [(index, place, token) for index, row in enumerate(rows) for place, token in row.targets]
    return -logits.float().log_softmax(-1)[torch.tensor(targets, device=model.device).unbind(1)].mean()


def train_adapter(
    sources: Mapping[Path, float],
    model_folder: Path,
    model_name: str,
    out: Path,
    report: Callable[[float], None],
    start: Path | None = None,
) -> None:
    """`sources` gives the passes to make over each file. Under one pass, text like the other files' is chosen.

    `start` is an adapter that was trained here for the same model, to go on from.
    """
    rng = random.Random(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(model_folder)
    batches = [batch for stage in _stages(sources, rng) for batch in _batches(_scenes(stage, rng), tokenizer)]
    if not batches:
        raise PredictorError("There is no text to train on.")
    device = best_device()
    dtype = best_dtype(device, training=True)
    base = AutoModelForCausalLM.from_pretrained(model_folder, dtype=dtype).to(device)
    model = get_peft_model(base, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear"))
    if start:
        _resume(model, start)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.1, fused=True)
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
        with (
            torch.autocast(device, dtype, enabled=dtype != torch.float32),
            sdpa_kernel(ATTENTION),
            disable_input_dtype_casting(model),  # or every input goes to float32, only to be cast back
        ):
            loss = log_loss(base, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        report((step + 1) / len(batches))
    _save(model, model_name, out)


def _resume(model: Any, start: Path) -> None:
    try:
        state = load_file(start / _WEIGHTS_FILE)
    except (OSError, SafetensorError) as error:
        raise PredictorError(f"{start} holds no adapter that can be read: {error}") from error
    shapes = {name: tensor.shape for name, tensor in get_peft_model_state_dict(model).items()}
    if shapes != {name: tensor.shape for name, tensor in state.items()}:
        raise PredictorError(f"The adapter in {start} was not made by sayso train for this model.")
    set_peft_model_state_dict(model, state)
    # The first half has already learned the form of a conversation. Leaving it be saves a quarter of the time.
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    for weight in weights[: len(weights) // 2]:
        weight.requires_grad = False


def _stages(sources: Mapping[Path, float], rng: random.Random) -> list[list[Excerpt]]:
    """One list a pass. Sampled text all comes in the first, so training ends on the closest text."""
    excerpts = {file: list(_excerpts(file)) for file in sources}
    closest = _word_counts([excerpt for file in sources if sources[file] >= 1 for excerpt in excerpts[file]])
    stages: list[list[Excerpt]] = [[] for _ in range(math.ceil(max(sources.values())))]
    for file, passes in sources.items():
        whole = excerpts[file]
        if passes < 1:
            count = round(passes * len(whole))
            stages[0] += rng.sample(_most_alike(whole, closest)[: max(count, len(whole) // 4)], count)
            continue
        for index in range(math.ceil(passes)):
            stages[-1 - index] += rng.sample(whole, round(min(1, passes - index) * len(whole)))
    return stages


def _excerpts(file: Path) -> Iterator[Excerpt]:
    for conversation in read_conversations(file):
        if not conversation.held_out:
            for start in range(0, len(conversation.turns), EXCERPT_TURNS):
                yield conversation.turns[start : start + EXCERPT_TURNS]


def _words(excerpt: Excerpt) -> list[str]:
    return re.findall(r"[\w']+|\S", " ".join(excerpt))


def _word_counts(excerpts: Sequence[Excerpt]) -> Counter[str]:
    return Counter(word for excerpt in excerpts for word in _words(excerpt))


def _most_alike(excerpts: Sequence[Excerpt], wanted: Counter[str]) -> list[Excerpt]:
    """Best first by Moore and Lewis's (2010) cross-entropy difference, on single words."""
    own = _word_counts(excerpts)
    scale = wanted.total() / max(1, own.total())
    gain = {word: math.log((wanted[word] + 0.5) / (count * scale + 0.5)) for word, count in own.items()}

    def likeness(excerpt: Excerpt) -> float:
        words = _words(excerpt)
        return sum(gain[word] for word in words) / (len(words) + 3)

    return sorted(excerpts, key=likeness, reverse=True)


def _scenes(excerpts: list[Excerpt], rng: random.Random) -> list[list[Turn]]:
    """The excerpts in a random order, as the turns that a prompt would hold."""
    scenes: list[list[Turn]] = []
    lone: list[Turn] = []
    for excerpt in rng.sample(excerpts, len(excerpts)):
        turns = []
        for index, text in enumerate(excerpt):
            # Gaze typists often say a turn one sentence at a time.
            pieces = split_sentences(text) if rng.random() < 0.25 else [text]
            turns += [Turn("me" if index % 2 else "partner", piece) for piece in pieces]
        if len(excerpt) == 1 and lone and rng.random() < _RUN_ON_SHARE:
            lone += turns
            continue
        scenes.append(turns)
        if len(excerpt) == 1:
            lone = turns
    return scenes


def _example(turns: Sequence[Turn], tokenizer: Any) -> Example:
    example: Example = []
    for label, line in dialogue(turns):
        example += [(token, False) for token in tokenizer.encode(label, add_special_tokens=False)]
        example += [(token, True) for token in tokenizer.encode(line, add_special_tokens=False)]
    return example[:MAX_TOKENS]


def _batches(scenes: Sequence[Sequence[Turn]], tokenizer: Any) -> list[list[Row]]:
    rows: list[Row] = []
    for turns in scenes:
        example = _example(turns, tokenizer)
        row = next((row for row in rows[-2 * ROWS :] if row.has_room(example)), None)
        if row is None:
            rows.append(row := Row())
        row.add(example)
    return [rows[start : start + ROWS] for start in range(0, len(rows), ROWS)]


def _save(model: Any, model_name: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    state = {name: tensor.half().cpu() for name, tensor in get_peft_model_state_dict(model).items()}
    save_file(state, out / _WEIGHTS_FILE)
    config = {
        "peft_type": "LORA",
        "base_model_name_or_path": model_name,
        "r": RANK,
        "lora_alpha": round(2 * RANK * STRENGTH),
        "target_modules": sorted({name.split(".")[-3] for name in state}),
    }
    (out / "adapter_config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
