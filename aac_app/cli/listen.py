"""`sayso listen`: what the window would hear in a recording."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from aac_app.listening.messages import RATE, Language, ModelSize


def listen(
    file: Annotated[Path, typer.Argument(help="A WAV, MP3, FLAC, Ogg or AIFF recording.", show_default=False)],
    name: Annotated[list[str] | None, typer.Option(help="A name that may be said. Repeat it for more.")] = None,
    model: Annotated[ModelSize, typer.Option(help="Whisper's size. It downloads on first use.")] = "base",
    language: Annotated[Language, typer.Option(help="The language spoken.")] = "en",
) -> None:
    """Transcribe a recording, one line for each turn of speech."""
    from aac_app.cli.progress import download_bar
    from aac_app.listening.turns import turns_in
    from aac_app.listening.whisper import Transcriber
    from aac_app.voice.sound_files import read_sound_file

    turns = turns_in(read_sound_file(file, RATE))
    first = next(turns, None)  # before the model loads, so that a bad file is refused at once
    if first is None:
        typer.echo("No speech was found.", err=True)
        return
    with download_bar("Downloading the speech model") as show:
        transcriber = Transcriber(model, language, show)
    for turn in chain([first], turns):
        if text := transcriber.transcribe(turn, name or ()):
            typer.echo(text)
