"""Model files from Hugging Face: downloaded once, then loaded with no network."""

import os
from collections.abc import Callable, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from predictors.requests import PredictorError

Progress = Callable[[float], None]
"""Told what share of a download is done, from 0 to 1."""


def fetch(repo: str, revision: str | None, patterns: Sequence[str], on_progress: Progress | None = None) -> Path:
    """The folder that holds `repo`'s files matching `patterns`. Only a first call uses the network."""
    if folder := fetched(repo, revision, patterns):
        return folder
    try:
        found, names = _download(repo, revision, patterns, on_progress or (lambda share: None))
    except Exception as error:  # the hub's client raises many unrelated types
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise PredictorError(f"Could not download {repo}: {reason}") from error
    # Written last, so an interrupted download is never taken for a model.
    receipt = _receipt(repo, revision, patterns)
    receipt.parent.mkdir(parents=True, exist_ok=True)
    unfinished = receipt.with_suffix(f".{os.getpid()}")
    unfinished.write_text("\n".join([str(found), *names]), encoding="utf-8")
    unfinished.replace(receipt)
    return found


def fetched(repo: str, revision: str | None, patterns: Sequence[str]) -> Path | None:
    """What `fetch` would return, if it needs no download."""
    receipt = _receipt(repo, revision, patterns)
    if not receipt.exists():
        return None
    folder, *names = receipt.read_text(encoding="utf-8").splitlines()
    return Path(folder) if all(Path(folder, name).exists() for name in names) else None


def cache_folder() -> Path:
    """Where Sayso keeps what it derives from downloaded models."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SAYSO_CACHE") or user_cache_path("sayso", appauthor=False))


def _receipt(repo: str, revision: str | None, patterns: Sequence[str]) -> Path:
    from hashlib import sha256

    name = sha256(repr((repo, revision, sorted(patterns))).encode()).hexdigest()[:16]
    return cache_folder() / "downloads" / f"{name}.txt"


def _download(
    repo: str, revision: str | None, patterns: Sequence[str], on_progress: Progress
) -> tuple[Path, list[str]]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, model_info
    from tqdm import tqdm

    info = model_info(repo, revision=revision, files_metadata=True)
    sizes = {
        file.rfilename: file.size or 0
        for file in info.siblings or ()
        if any(fnmatch(file.rfilename, pattern) for pattern in patterns)
    }
    if not sizes:
        raise PredictorError(f"it has no file like {', '.join(patterns)}")
    finished = 0

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            self.received, self.expected = kwargs.get("initial", 0), kwargs.get("total") or 1
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            on_progress(min(1.0, (finished + self.received) / max(sum(sizes.values()), self.expected)))

    for name, size in sizes.items():
        path = Path(hf_hub_download(repo, name, revision=info.sha, tqdm_class=Reporter))
        finished += size
    return path.parents[len(Path(name).parts) - 1], list(sizes)
