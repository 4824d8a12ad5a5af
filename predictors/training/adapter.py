"""Trains a LoRA adapter that teaches a language model everyday conversation."""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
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
BATCH_TOKENS = 640
EXCERPT_TURNS = 6
MAX_TOKENS = 256
_IGNORED = -100

Excerpt = tuple[str, ...]
Example = list[tuple[int, int]]
"""Each token, and the same token if it is to be predicted."""


def train_adapter(
    sources: Mapping[Path, float], model_folder: Path, model_name: str, out: Path, report: Callable[[float], None]
) -> None:
    """`sources` gives the passes to make over each file. Under one pass, text like the other files' is chosen."""
    rng = random.Random(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(model_folder)
    batches = [
        batch
        for stage in _stages(sources, rng)
        for batch in _batches([_example(excerpt, tokenizer, rng) for excerpt in stage], rng)
    ]
    if not batches:
        raise PredictorError("There is no text to train on.")
    device = best_device()
    dtype = best_dtype(device, training=True)
    base = AutoModelForCausalLM.from_pretrained(model_folder, dtype=dtype).to(device)
    model = get_peft_model(base, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear"))
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.1, fused=True)
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / 20, 1 - step / len(batches))
        padded = torch.tensor([example + [(0, _IGNORED)] * (len(batch[-1]) - len(example)) for example in batch])
        tokens, labels = padded[:, :-1, 0].to(device), padded[:, 1:, 1].to(device)
        with torch.autocast(device, dtype, enabled=dtype != torch.float32), sdpa_kernel(ATTENTION):
            hidden = base.base_model(tokens, use_cache=False).last_hidden_state
            logits = base.get_output_embeddings()(hidden[labels != _IGNORED])
        torch.nn.functional.cross_entropy(logits.float(), labels[labels != _IGNORED]).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        report((step + 1) / len(batches))
    _save(model, model_name, out)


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
    return sorted(excerpts, key=lambda excerpt: -sum(map(gain.__getitem__, w := _words(excerpt))) / (len(w) + 3))


def _example(excerpt: Excerpt, tokenizer: Any, rng: random.Random) -> Example:
    turns = []
    for index, text in enumerate(excerpt):
        # Gaze typists often say a turn one sentence at a time.
        pieces = split_sentences(text) if rng.random() < 0.25 else [text]
        turns += [Turn("me" if index % 2 else "partner", piece) for piece in pieces]
    example: Example = []
    for label, line in dialogue(turns):
        example += [(token, _IGNORED) for token in tokenizer.encode(label, add_special_tokens=False)]
        example += [(token, token) for token in tokenizer.encode(line, add_special_tokens=False)]
    return example[:MAX_TOKENS]


def _batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Examples of like length together, so that little is spent on padding."""
    rng.shuffle(examples)
    batches: list[list[Example]] = []
    for example in sorted(examples, key=len):
        if not batches or (len(batches[-1]) + 1) * len(example) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def _save(model: Any, model_name: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    state = {name: tensor.half().cpu() for name, tensor in get_peft_model_state_dict(model).items()}
    save_file(state, out / "adapter_model.safetensors")
    config = {
        "peft_type": "LORA",
        "base_model_name_or_path": model_name,
        "r": RANK,
        "lora_alpha": round(2 * RANK * STRENGTH),
        "target_modules": sorted({name.split(".")[-3] for name in state}),
    }
    (out / "adapter_config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
