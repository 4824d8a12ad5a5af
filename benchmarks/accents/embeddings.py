"""Three ways to tell a shared model about accents, against a control with the same recordings and steps.

The first two follow Jain et al. (2018).
"""

import random
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import torch
from torch.nn.functional import cross_entropy, dropout, layer_norm, mse_loss

from aac_app.speech.training.trainer import Example, Plan, Trainer
from benchmarks.accents.corpus import OTHERS, Recording
from benchmarks.accents.personal import SIZE, UNHURRIED, clip, plain, texts
from benchmarks.accents.scoring import report

FROZEN, PROBED = 2, 4
"""How many layers never learn, and after how many the probes find the accent best."""
SENTENCES, EMBEDDING = 30, 32
ACCENT_WEIGHT, COUPLING_WEIGHT = 0.1, 0.1
MOST_TOKENS = 40


@dataclass(frozen=True)
class Labelled(Example):
    recording: Recording


class Control(Trainer):
    """An embedding is an input that Sayso's recogniser lacks, so all four are decoded here, greedily."""

    def learn(self, recordings):
        self.recordings, self._examples = {clip(each): each for each in recordings}, {}
        self.accents = sorted({each.accent for each in recordings})
        return self.train(list(self.recordings), plan=Plan(passes=1, time_share=UNHURRIED))

    def example(self, clip, lowest):
        if clip not in self._examples:
            self._examples[clip] = Labelled(**vars(super().example(clip, lowest)), recording=self.recordings[clip])
        return self._examples[clip]

    def encoded(self, example, states, lora):
        return self.whisper.encode(states, example.log_counts, example.layers, lora)

    def loss(self, example, lora):
        encoded = self.encoded(example, example.states, lora)
        return cross_entropy(self.whisper.logits(encoded, example.log_counts, example.tokens), example.targets)

    @torch.no_grad()
    def transcribe(self, recordings, drafts, adapter):
        lora = {name: torch.tensor(weights) for name, weights in adapter.weights.items()}
        return [self._greedy(Trainer.example(self, clip(each), FROZEN), drafts[each], lora) for each in recordings]

    @cached_property
    def _allowed(self):
        """No digits, since the sentences have their numbers in words."""
        has_digit = [any(map(str.isdigit, text)) for text in self.tokens.texts[: self.tokens.end]]
        return np.where([*has_digit, False], -np.inf, self.tokens.any_speech)

    def _greedy(self, example, draft, lora):
        """Predicts every token at once until nothing changes. The draft only saves passes."""
        encoded, tokens = self.encoded(example, example.states, lora), self.tokens
        opening, said, tried = tokens.opening(tokens.languages["en"]), tokens.encode(f" {draft}"), []
        while said not in tried:  # rounding can make a near tie swing for ever
            tried.append(said)
            logits = self.whisper.logits(encoded, example.log_counts, torch.tensor([*opening, *said]))
            guess = [
                *(logits[len(opening) - 1 :, : tokens.end + 1].numpy() + self._allowed).argmax(1).tolist(),
                tokens.end,
            ]
            said = guess[: min(guess.index(tokens.end), MOST_TOKENS)]
        return tokens.decode(said)


class Embedding(Control):
    """A classifier of accents is trained first. Its hidden layer is added to every frame that the LoRA reads."""

    def _lora(self, start, plan):
        # The trainer learns whatever is in this dictionary. Its names must start with a layer's number.
        chance, width = torch.Generator().manual_seed(0), self.whisper.width
        added = {
            f"{FROZEN}.hidden": torch.randn(width, EMBEDDING, generator=chance) / width**0.5,
            f"{FROZEN}.accents": torch.zeros(EMBEDDING, len(self.accents)),
            f"{FROZEN}.feed": torch.zeros(EMBEDDING, width),
        }
        lora = super()._lora(start, plan) | {name: weights.requires_grad_() for name, weights in added.items()}
        self.prepare(lora)
        return lora

    def prepare(self, lora):
        examples = [self.example(each, FROZEN) for each in self.recordings]
        pooled = torch.stack([self.pooled(each, self.probed(each, each.states, {})) for each in examples])
        optimiser = torch.optim.AdamW([lora[f"{FROZEN}.hidden"], lora[f"{FROZEN}.accents"]], 3e-3)
        for _ in range(200):
            optimiser.zero_grad()
            self.accent_loss(self.embedded(dropout(pooled, 0.2), lora), examples, lora).backward()
            optimiser.step()

    def probed(self, example, states, lora):
        return self.whisper.encode(states, example.log_counts, range(FROZEN, PROBED), lora)

    def pooled(self, example, states):
        return layer_norm(states, states.shape[1:])[example.log_counts == 0].mean(0)

    def embedded(self, pooled, lora):
        return torch.tanh(pooled @ lora[f"{FROZEN}.hidden"])

    def accent_loss(self, embeddings, examples, lora):
        accents = torch.tensor([self.accents.index(each.recording.accent) for each in examples])
        return cross_entropy(embeddings @ lora[f"{FROZEN}.accents"], accents)

    def encoded(self, example, states, lora):
        embedding = self.embedded(self.pooled(example, self.probed(example, example.states, {})), lora).detach()
        return super().encoded(example, states + embedding @ lora[f"{FROZEN}.feed"] / EMBEDDING**0.5, lora)


class Joint(Embedding):
    """The classifier shares the recogniser's layers, and its loss trains them too. Its hidden layer feeds the rest."""

    def encoded(self, example, states, lora):
        states = self.probed(example, states, lora)
        self._embedding = self.embedded(self.pooled(example, states), lora)
        states = states + self._embedding @ lora[f"{FROZEN}.feed"] / EMBEDDING**0.5
        return self.whisper.encode(states, example.log_counts, range(PROBED, self.whisper.layers), lora)

    def loss(self, example, lora):
        words = super().loss(example, lora)
        return words + ACCENT_WEIGHT * self.accent_loss(self._embedding[None], [example], lora)


class Coupled(Control):
    """What the decoder takes from the sound at each token is pulled toward that for the same text in another accent."""

    def __init__(self, size):
        super().__init__(size)
        self._chance, self._contexts, attention = random.Random(0), [], self.whisper._attention

        def noting(x, other, name, log_counts):
            context = attention(x, other, name, log_counts)
            if log_counts is not None:
                self._contexts.append(context.float())
            return context

        self.whisper._attention = noting

    def loss(self, example, lora):
        own = example.recording
        twins = [
            each for each, other in self.recordings.items() if other.text == own.text and other.accent != own.accent
        ]
        with torch.no_grad():
            _, theirs = self._loss_and_contexts(self.example(self._chance.choice(twins), FROZEN), lora)
        words, ours = self._loss_and_contexts(example, lora)
        return words + COUPLING_WEIGHT * mse_loss(ours, theirs) / theirs.var()

    def _loss_and_contexts(self, example, lora):
        self._contexts = []
        return super().loss(example, lora), torch.stack(self._contexts)


def study(corpus):
    recordings = [each for who in OTHERS for each in corpus.of(who, "enrol")[:SENTENCES]]
    drafts = dict(zip(tests := corpus.of(corpus.tested, "eval"), texts(plain(corpus)), strict=True))
    heard = {}
    for name, method in {"control": Control, "embedding": Embedding, "joint": Joint, "coupled": Coupled}.items():
        trainer, heard[name] = method(SIZE), []
        model = corpus.kept(f"accents-{name}", partial(trainer.learn, recordings))
        for who in corpus.tested:
            transcribe = partial(trainer.transcribe, corpus.of(who, "eval"), drafts, model)
            heard[name] += corpus.kept(f"accents-{name}-{who}", transcribe)
    report("Accent training on four other speakers", tests, heard, [(name, "control") for name in list(heard)[1:]])
