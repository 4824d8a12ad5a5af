"""A personal wav2vec2: a LoRA on the layers where the probes find the accent, and those above them."""

import copy
import random
from functools import cache

import peft
import torch
import transformers

from aac_app.speech.measures.letters import ALPHABET, WAV2VEC2
from assets.downloads import store
from benchmarks.accents.ctc import SYMBOLS
from benchmarks.recordings import words

FROZEN_LAYERS = 5
PASSES, LEARNING_RATE, CLIPS_A_STEP = 4, 1e-3, 2
MASKED_SPANS, MASKED_FRAMES = 0.01, 5


@cache
def wav2vec2():
    model = transformers.Wav2Vec2ForCTC.from_pretrained(store.fetch(WAV2VEC2), dtype=torch.bfloat16)
    return model.requires_grad_(False)


def wav2vec2_states(samples, layers=None):
    """What enters the first layer, and what leaves each of the first so many."""
    model = wav2vec2()
    values = torch.from_numpy((samples - samples.mean()) / (samples.var() + 1e-7) ** 0.5)[None]
    state, _ = model.wav2vec2.feature_projection(model.wav2vec2.feature_extractor(values.bfloat16()).transpose(1, 2))
    encoder = model.wav2vec2.encoder
    states = [encoder.layer_norm(state + encoder.pos_conv_embed(state))]
    for layer in encoder.layers[:layers]:
        states.append(layer(states[-1]))
    return [state[0] for state in states]


class UpperLayers(torch.nn.Module):
    def __init__(self):
        super().__init__()
        model = wav2vec2()
        lora = peft.LoraConfig(r=8, lora_alpha=16, target_modules=r".*(_proj|_dense)")
        self.layers = peft.inject_adapter_in_model(lora, copy.deepcopy(model.wav2vec2.encoder.layers[FROZEN_LAYERS:]))
        for weights in self.parameters():
            if weights.requires_grad:
                weights.data = weights.data.float()
        self.head = model.lm_head
        self._columns = [ALPHABET.index(symbol) for symbol in SYMBOLS]

    @torch.autocast("cpu", torch.bfloat16)
    def forward(self, state):
        state = state[None]
        for layer in self.layers:
            state = layer(state)
        return self.head(state)[0, :, self._columns].float().log_softmax(-1)

    def learn(self, examples):
        optimiser = torch.optim.AdamW(
            [weights for weights in self.parameters() if weights.requires_grad], LEARNING_RATE
        )
        shuffled = [example for _ in range(PASSES) for example in random.sample(examples, len(examples))]
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(shuffled) // CLIPS_A_STEP)
        for count, (state, text) in enumerate(shuffled, 1):
            letters = torch.tensor([SYMBOLS.index(letter) for letter in " ".join(words(text)) + " "])
            torch.nn.functional.ctc_loss(self(masked(state)), letters, (len(state),), (len(letters),)).backward()
            if count % CLIPS_A_STEP == 0:
                torch.nn.utils.clip_grad_norm_(self.parameters(), 1)
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()


def masked(state):
    state = state.clone()
    for start in random.sample(range(len(state)), int(MASKED_SPANS * len(state))):
        state[start : start + MASKED_FRAMES] = 0
    return state


def frames_before_and_after(enrolment, tests):
    """The chances of each test's letters, from wav2vec2 as published and after learning from `enrolment`."""
    random.seed(0)
    torch.manual_seed(0)
    lower = {each: wav2vec2_states(each.samples(), FROZEN_LAYERS)[-1] for each in enrolment + tests}
    upper = UpperLayers()

    @torch.no_grad()
    def frames():
        return [upper(lower[each]).exp().numpy() for each in tests]

    before = frames()
    upper.learn([(lower[each], each.text) for each in enrolment])
    return before, frames()
