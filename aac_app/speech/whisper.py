"""One turn of speech to text, with Whisper."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.settings import SpokenLanguage, WhisperSize
from assets.downloads import store
from assets.downloads.model import OnProgress, pinned
from assets.libraries import loading_native_library

FILES = ("*.json", "merges.txt", "model.safetensors")
WHISPERS = {
    size: pinned(f"whisper-{size}", "listening", f"openai/whisper-{size}", FILES, "Apache-2.0")
    for size in get_args(WhisperSize)
}
NAME_TOKENS = 120
# Faster than anyone talks: this only stops a runaway repetition.
TOKENS_PER_SECOND = 10


class Transcriber:
    def __init__(self, size: WhisperSize, language: SpokenLanguage, on_progress: OnProgress | None = None) -> None:
        store.load(WHISPERS[size], self._load, on_progress)
        self._language = None if language == "auto" else language

    @loading_native_library()
    def _load(self, folder: Path) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        torch.set_num_threads(max(1, min(4, (os.cpu_count() or 1) // 2)))  # the rest are for suggestions
        self._processor = transformers.WhisperProcessor.from_pretrained(folder, local_files_only=True)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(
            folder, dtype=torch.float32, local_files_only=True
        )

    def transcribe(self, turn: Sound, names: Sequence[str] = ()) -> str:
        """`names`, most important first, are given to Whisper as earlier speech, so that it spells them that way."""
        features = self._processor(turn.samples(RATE), sampling_rate=RATE, return_tensors="pt").input_features
        prompt = self._prompt(names)
        tokens = self._model.generate(
            features,
            language=self._language,
            task="transcribe",
            prompt_ids=self._processor.get_prompt_ids(prompt, return_tensors="pt") if prompt else None,
            max_new_tokens=min(300, 12 + int(TOKENS_PER_SECOND * turn.seconds)),
        )
        text = " ".join(self._processor.decode(tokens[0], skip_special_tokens=True).split())
        return text if any(letter.isalnum() for letter in text) else ""

    def _prompt(self, names: Sequence[str]) -> str:
        kept, room = [], NAME_TOKENS
        for name in names[:NAME_TOKENS]:
            plain = name.replace("<|", "").strip()  # Whisper's control tokens look like <|this|>
            cost = len(self._processor.tokenizer.tokenize(f" {plain},"))
            if plain and cost <= room:
                kept.append(plain)
                room -= cost
        return ", ".join(kept) + "." if kept else ""
