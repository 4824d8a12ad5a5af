"""`sayso listen`: what the window would hear in a recording."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from aac_app.audio.turns import RATE
from aac_app.settings.schema import SpokenLanguage, WhisperSize


@contextmanager
def _decoders_silenced() -> Iterator[None]:
    """FFmpeg and mpg123 write their own account of a damaged file straight to the terminal."""
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nothing:
            os.dup2(nothing.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


def listen(
    file: Annotated[Path, typer.Argument(help="A WAV, MP3, M4A, FLAC, Ogg or AIFF recording.", show_default=False)],
    name: Annotated[list[str] | None, typer.Option(help="A name that may be said. Repeat it for more.")] = None,
    model: Annotated[WhisperSize, typer.Option(help="Whisper's size. It downloads on first use.")] = "base",
    language: Annotated[SpokenLanguage, typer.Option(help="The language spoken.")] = "en",
) -> None:
    """Transcribe a recording, one line for each turn of speech."""
    from aac_app.audio.sound_files import read_sound_file
    from aac_app.audio.turns import turns_in
    from aac_app.cli.progress import download_bar
    from aac_app.speech.whisper import Transcriber

    turns = turns_in(read_sound_file(file, RATE))
    with _decoders_silenced():
        first = next(turns, None)  # before the model loads, so that a bad file is refused at once
    if first is None:
        typer.echo("No speech was found.", err=True)
        return
    with download_bar("Downloading the speech model") as show:
        transcriber = Transcriber(model, language, show)
    for turn in chain([first], turns):
        if text := transcriber.transcribe(turn, name or ()):
            typer.echo(text)
