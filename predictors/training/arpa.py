"""Writes a word model in the ARPA text format, which KenLM and SRILM read."""

import math
from pathlib import Path

import numpy as np

from predictors.ngram.model import NgramModel


def write_arpa(model: NgramModel, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {order}={len(level.words)}\n" for order, level in enumerate(model.levels, 1))
        contexts = [""] * len(model.words)
        for order, level in enumerate(model.levels, 1):
            grams = [context + model.words[word] for context, word in zip(contexts, level.words.tolist(), strict=True)]
            log_probs, backoffs = ((x.astype(float) / math.log(10)).tolist() for x in (level.log_probs, level.backoffs))
            file.write(f"\n\\{order}-grams:\n")
            for row, gram in enumerate(grams):
                file.write(f"{log_probs[row]:.6f}\t{gram}" + (f"\t{backoffs[row]:.6f}\n" if backoffs else "\n"))
            contexts = [f"{grams[row]} " for row, n in enumerate(np.diff(level.children).tolist()) for _ in range(n)]
        file.write("\n\\end\\\n")
