"""`sayso models`: see, download, add and remove the models that Sayso uses."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assets.libraries import ModelError

if TYPE_CHECKING:
    from assets.downloads.model import Model


app = typer.Typer(help="See, download, add and remove models.")
ModelNames = Annotated[list[str], typer.Argument(help="As in the list, a Hugging Face name or a Piper voice's.")]


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show each model's size and licence, and whether it is on this computer."""
    from aac_app.cli.model_catalog import all_models
    from assets.downloads.places import models_folder

    rows = [("NAME", "FOR", "SIZE", "HERE", "LICENCE", "FROM"), *map(_row, all_models())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    typer.echo(f"\nDownloads go to {models_folder()}")


@app.command()
def download(
    names: ModelNames,
    to: Annotated[Path | None, typer.Option(help="Write them here instead, for `add` on another computer.")] = None,
) -> None:
    """Download models, or check and mend them. An interrupted download carries on where it stopped."""
    from aac_app.cli.model_catalog import named
    from assets.downloads import store

    for model in [named(name) for name in names]:
        with download_bar(f"Getting {model.name}") as show:
            if to:
                typer.echo(f"{model.name} is in {store.download(model, show, to)}")
                continue
            store.mend(model, show)
        _prepare(model)


@app.command()
def add(folder: Annotated[Path, typer.Argument(help="Written by `download --to`, or a Hugging Face model's.")]) -> None:
    """Check the models in a folder, and copy them to this computer."""
    from aac_app.cli.model_catalog import offered
    from assets.downloads import adding

    refusals = []
    for source in adding.model_folders(folder):
        try:
            model = adding.identify(source, offered())
            with download_bar(f"Copying {model.name}") as show:
                show(0.0)
                adding.add(model, source, show)
            _prepare(model)
        except ModelError as error:  # the others may be sound, and the stick far from home
            refusals.append(str(error))
    if refusals:
        raise ModelError(" ".join(refusals))


@app.command()
def remove(names: ModelNames) -> None:
    """Delete Sayso's copies of models. One that is still chosen in Settings will download again."""
    from aac_app.cli.model_catalog import named
    from assets.downloads import store

    for model in [named(name) for name in names]:
        copies = list(store.copies(model))
        store.remove(model)
        if any(copy.is_bundled for copy in copies):
            raise ModelError(f"{model.name} was installed with Sayso, and goes only when Sayso is uninstalled.")
        typer.echo(f"{model.name} is removed." if copies else f"{model.name} was not here.")


def _row(model: "Model") -> tuple[str, ...]:
    from assets.downloads import store
    from assets.downloads.model import in_words

    if whole := store.find(model):
        here, size, licence = "built in" if whole.is_bundled else "yes", whole.size, whole.model.licence
    elif begun := next(store.copies(model), None):
        here, size, licence = "in part", begun.model.size, begun.model.licence
    else:
        here, size, licence = "no", model.size, model.licence
    return model.name, model.kind, in_words(size), here, licence, model.repo or "a folder"


def _prepare(model: "Model") -> None:
    """Load a model once, which converts it, so that the first start is quick."""
    from aac_app.speech.whisper import WHISPERS, load_recogniser

    if model.kind == "language":
        from predictors.llm.loading import prepare

        typer.echo(f"Preparing {model.name} for this computer...", err=True)
        prepare(model)
    elif size := next((size for size, whisper in WHISPERS.items() if whisper == model), None):
        load_recogniser(size, threads=1)
    typer.echo(f"{model.name} is ready.")


@contextmanager
def download_bar(label: str) -> Iterator[Callable[[float | None], None]]:
    """Yields a function to call with the share done. The bar shows only while that is not None."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=1, visible=False)
        yield lambda share: bar.update(task, completed=share, visible=share is not None)
