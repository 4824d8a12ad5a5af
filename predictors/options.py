"""The choices that shape prediction."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class PredictorOptions:
    predictors: tuple[str, ...] = ("ngram", "llm")
    """Entry-point names. Their words are mixed; the last that expands initials does so."""
    language: Literal["en", "es", "en+es"] = "en"
    model: str = "default"
    """`small`, `default`, `large`, a Hugging Face name or a folder."""
    runtime: Literal["auto", "onnx", "torch"] = "auto"
    beams: int | None = None
    """None chooses from what the computer can do."""
    ngram_folder: str | None = None
    """A model made by `sayso train words`, in place of the shipped one."""
    kenlm_model: str | None = None
    kenlm_words: str | None = None
