"""A download's progress in the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def download_bar(label: str) -> Iterator[Callable[[float | None], None]]:
    """Yields a function to call with the share done. The bar shows only while that is not None."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=1, visible=False)
        yield lambda share: bar.update(task, completed=share, visible=share is not None)
