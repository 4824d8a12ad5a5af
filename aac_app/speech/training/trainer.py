"""Trains a low-rank change to Whisper's encoder, a recording at a time. It can stop after any step, and go on later."""

import hashlib
import io
import math
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from aac_app.settings import SpokenLanguage, WhisperSize
from aac_app.speech.adapter import SITES, Adapter
from aac_app.speech.dictating import languages_of, speech_in
from aac_app.speech.recognition.tokens import Tokens
from aac_app.speech.recognition.window import window
from aac_app.speech.training.clips import Clip
from aac_app.speech.training.torch_whisper import TorchWhisper
from aac_app.speech.whisper import WHISPERS, background_threads
from assets.downloads import store
from predictors.punctuation import FINAL_MARKS
from predictors.words.text import capitalised, tidy

_WARM_UP = 0.1
_LATER_RATE = 0.5  # of the plan's, when going on from a model: at the full rate, later rounds undid earlier ones
_LEAST_SHARE = 0.25  # of the passes, for a recording that is old but has never been learned
_CHECKPOINT_SECONDS = 30
_MOST_TOKENS = 200
_IGNORED = -100


@dataclass(frozen=True)
class Plan:
    passes: int = 3
    rate: float = 1e-3
    rank: int = 8
    layers: Sequence[int] | None = None
    """Of the encoder. None is all but the lowest third."""
    replay: float = 0.5
    """Steps on recordings learned earlier, for each step on a new one."""
    time_share: float = 1.3
    """The most seconds of training for each second of new audio. A slow computer makes fewer steps."""
    seed: int = 0


@dataclass(frozen=True)
class Controls:
    resume: bytes | None = None
    """A checkpoint. One from other recordings, or a damaged one, is ignored."""
    on_progress: Callable[[float], None] = lambda share: None
    on_checkpoint: Callable[[bytes], None] | None = None
    stop: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class Example:
    states: Tensor
    """After the layers that do not learn."""
    log_counts: Tensor
    layers: range
    """Those that remain."""
    tokens: Tensor
    targets: Tensor


class Trainer:
    def __init__(self, size: WhisperSize, language: SpokenLanguage = "en") -> None:
        torch.set_num_threads(background_threads())
        self.size = size
        self.whisper, self.tokens = store.load(WHISPERS[size], lambda folder: (TorchWhisper(folder), Tokens(folder)))
        self._languages = [self.tokens.languages[name] for name in languages_of(language)]

    def train(
        self,
        clips: Sequence[Clip],
        start: Adapter | None = None,
        plan: Plan = Plan(),
        earlier: Sequence[Clip] = (),
        controls: Controls = Controls(),
    ) -> Adapter | None:
        """None if it was stopped. `earlier` are those that `start` has learned. Each clip must be one stretch."""
        order, lora = _order(clips, earlier, plan), self._lora(start, plan)
        job = repr((self.size, plan, [(clip.digest, clip.text) for clip in order])).encode()
        run = _Run(hashlib.sha256(job + (start.to_bytes() if start else b"")).hexdigest(), lora, controls.resume)
        lowest, examples = min(int(name.split(".")[0]) for name in lora), dict[Clip, Example]()
        allowed_s, saved_s = plan.time_share * sum(clip.sound.seconds for clip in clips), run.seconds
        while (done := max(run.steps / len(order), run.seconds / allowed_s)) < 1:
            controls.on_progress(done)
            is_stopped = controls.stop()
            if controls.on_checkpoint and (is_stopped or run.seconds > saved_s + _CHECKPOINT_SECONDS):
                controls.on_checkpoint(run.checkpoint())
                saved_s = run.seconds
            if is_stopped:
                return None
            began, clip = time.process_time(), order[run.steps]
            if clip not in examples:
                examples[clip] = self.example(clip, lowest)
            rate = plan.rate * min((done + 1 / len(order)) / _WARM_UP, 1, (1 - done) / (1 - _WARM_UP))
            run.step(self.loss(examples[clip], lora), rate * (_LATER_RATE if start else 1))
            # By the processor's time, so that giving way to the keyboard costs no steps.
            run.seconds += (time.process_time() - began) / torch.get_num_threads()
        return Adapter(self.size, {name: weight.detach().numpy() for name, weight in lora.items()})

    def example(self, clip: Clip, lowest: int) -> Example:
        shown = window(speech_in(clip.sound)[0], self.size)
        log_counts, layers = torch.from_numpy(shown.log_counts), range(lowest, self.whisper.layers)
        states = self.whisper.encode(self.whisper.stem(shown), log_counts, range(lowest), {})
        language = self._languages[0]
        if self._languages[1:]:
            encoded = self.whisper.encode(states, log_counts, layers, {})
            logits = self.whisper.logits(encoded, log_counts, torch.tensor([self.tokens.start]))
            language = self._languages[int(logits[0, self._languages].argmax())]
        opening, said = self.tokens.opening(language), self.tokens.encode(f" {_written(clip.text)}")[:_MOST_TOKENS]
        # Marks and digits are how the text was written, which the sound does not tell.
        targets = [token if self.tokens.texts[token][-1:].isalpha() else _IGNORED for token in said]
        targets = [*[_IGNORED] * (len(opening) - 1), *targets, self.tokens.end]
        return Example(states, log_counts, layers, torch.tensor([*opening, *said]), torch.tensor(targets))

    def loss(self, example: Example, lora: dict[str, Tensor]) -> Tensor:
        encoded = self.whisper.encode(example.states, example.log_counts, example.layers, lora)
        logits = self.whisper.logits(encoded, example.log_counts, example.tokens)
        return torch.nn.functional.cross_entropy(logits, example.targets, ignore_index=_IGNORED)

    def _lora(self, start: Adapter | None, plan: Plan) -> dict[str, Tensor]:
        if start:
            return {name: torch.tensor(start.weights[name], requires_grad=True) for name in sorted(start.weights)}
        chance, lora = torch.Generator().manual_seed(plan.seed), {}
        for layer in plan.layers or range(self.whisper.layers // 3, self.whisper.layers):
            for site in SITES:
                down, up = Adapter.shapes(site, self.whisper.width, plan.rank).values()
                lora[f"{layer}.{site}.down"] = torch.randn(down, generator=chance) / math.sqrt(down[0])
                lora[f"{layer}.{site}.up"] = torch.zeros(up)
        return {name: weight.requires_grad_() for name, weight in lora.items()}


class _Run:
    """All that a checkpoint holds."""

    def __init__(self, job: str, lora: dict[str, Tensor], checkpoint: bytes | None) -> None:
        self._job, self._lora = job, lora
        self._optimiser = torch.optim.AdamW(lora.values(), weight_decay=0.0)
        self.steps, self.seconds = 0, 0.0
        saved: dict[str, Any] = {}
        with suppress(Exception):  # a damaged file can raise nearly anything
            saved = dict(torch.load(io.BytesIO(checkpoint), weights_only=True)) if checkpoint else {}
        if saved.get("job") == job:
            self._optimiser.load_state_dict(saved["optimiser"])
            self.steps, self.seconds = saved["steps"], saved["seconds"]
            for name, weight in lora.items():
                weight.data = saved["lora"][name].data

    def step(self, loss: Tensor, rate: float) -> None:
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.param_groups[0]["lr"] = rate
        if torch.nn.utils.clip_grad_norm_(self._lora.values(), 1.0).isfinite():
            self._optimiser.step()
        self.steps += 1

    def checkpoint(self) -> bytes:
        file, state = io.BytesIO(), {"lora": self._lora, "optimiser": self._optimiser.state_dict()}
        torch.save({"job": self._job, "steps": self.steps, "seconds": self.seconds, **state}, file)
        return file.getvalue()


def _order(clips: Sequence[Clip], earlier: Sequence[Clip], plan: Plan) -> list[Clip]:
    """The recording for each step. Recent ones come more often."""
    chance, order = random.Random(plan.seed), list[Clip]()
    newest = max(clip.recorded_at for clip in (*clips, *earlier))
    weights = [clip.recency(newest) + 1e-9 for clip in earlier]
    passes = [max(1, round(plan.passes * max(_LEAST_SHARE, clip.recency(newest)))) for clip in clips]
    for number in range(plan.passes):
        taken = [clip for clip, its_passes in zip(clips, passes, strict=True) if number < its_passes]
        if earlier:
            taken += chance.choices(earlier, weights, k=min(len(earlier), round(plan.replay * len(taken))))
        order += chance.sample(taken, len(taken))
    return order


def _written(text: str) -> str:
    """As Whisper would write it."""
    text = tidy(text)
    text = capitalised(text.lower() if text.isupper() else text)
    return text if text[-1:] in FINAL_MARKS else f"{text}."
