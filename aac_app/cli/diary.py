"""`sayso measure`, `sayso study` and `sayso bank`: the commands that align speech with its text."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from aac_app.audio.sound import AudioError, Sound
from aac_app.cli.profile import Folder, profile_folder
from aac_app.cli.speech import decoders_silenced
from aac_app.speech.study import KindName

if TYPE_CHECKING:
    from aac_app.profile.formats.manifests import Listed
    from aac_app.speech.measures.results import Measurement, Task
    from aac_app.speech.study.learning import Score

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DOWNLOADING = "Downloading the speech model"


def measure(
    file: Annotated[Path, typer.Argument(help="A CSV file with the columns path and text.", show_default=False)],
    as_json: Json = False,
    textgrids: Annotated[
        Path | None, typer.Option(file_okay=False, help="A folder for a Praat TextGrid of each.")
    ] = None,
    confirmed: Annotated[bool, typer.Option("--confirmed", help="A listener has checked each text.")] = False,
) -> None:
    """Time the words, pauses and rate of recordings. With a column called task, measure vowels and syllables too."""
    from aac_app.cli.models import download_bar
    from aac_app.profile.formats.manifests import read_existing
    from aac_app.speech.measures.measurer import Measurer
    from aac_app.speech.measures.results import Measurement
    from aac_app.speech.measures.textgrid import to_textgrid

    rows = read_existing(file, ())
    tasks, failures = [_task(row, file) for row in rows], []
    with download_bar(DOWNLOADING) as show:
        measurer = Measurer(show)
        if {"passage", "sentence"} & set(tasks):
            measurer.load()
    if textgrids:
        textgrids.mkdir(parents=True, exist_ok=True)
    for row, task in zip(rows, tasks, strict=True):
        try:
            result = measurer.measure(task, _sound(row.path), row.text, confirmed=confirmed)
        except AudioError as error:  # the other rows are still wanted, each on its own line
            failures.append(f"Row {row.line}: {error}")
            empty = _fields(row, Measurement(task, 0)) | {"error": str(error)}
            typer.echo(json.dumps(empty) if as_json else f"{row.path.name}: {error}")
            continue
        typer.echo(json.dumps(_fields(row, result)) if as_json else _in_words(row, result))
        if textgrids:
            is_alone = sum(other.path.stem == row.path.stem for other in rows) == 1
            name = row.path.stem if is_alone else f"{row.path.stem}-{row.line}"
            (textgrids / f"{name}.TextGrid").write_bytes(to_textgrid(result))
    if failures:
        raise AudioError(f"{len(failures)} of {len(rows)} could not be measured. {failures[0]}")


def _task(row: "Listed", file: Path) -> "Task":
    from aac_app.speech.measures.results import Task

    task = row.cells.get("task", "").lower() or "passage"
    if task not in get_args(Task):
        raise AudioError(f"{file.name}: Row {row.line} has the task “{task[:20]}”. Use: {', '.join(get_args(Task))}.")
    if task in ("passage", "sentence") and not row.text:
        lack = f"Row {row.line} has no text" if "text" in row.cells else "It has no column called text"
        raise AudioError(f"{file.name}: {lack}.")
    return cast(Task, task)


def _sound(path: Path) -> Sound:
    from aac_app.audio.sound_files import read_whole
    from aac_app.audio.turns import RATE
    from aac_app.speech.measures.results import LONGEST_SECONDS

    with decoders_silenced():
        return read_whole(path, RATE, LONGEST_SECONDS)


def _fields(row: "Listed", result: "Measurement") -> dict[str, object]:
    from msgspec import to_builtins

    return {
        "path": str(row.path),
        "words": [[word.text, word.start, word.end] for word in result.words],
        "pauses": result.pauses,
        "words_per_minute": None,
        **to_builtins(result.figures),
        "percentiles": [word.percentile for word in result.words],
        "dropped": [word.text for word in result.words if word.dropped],
        "heard": result.heard,
        "problems": to_builtins(result.problems),
    }


def _in_words(row: "Listed", result: "Measurement") -> str:
    from aac_app.speech.measures.figures import in_words

    return " ".join(
        [f"{row.path.name}:", *filter(None, [in_words(result)]), *(each.message for each in result.problems)]
    )


def study(
    kind: Annotated[KindName, typer.Argument(help="What the files hold.", show_default=False)],
    file: Annotated[Path, typer.Argument(help="A CSV file with path, speaker, the label, and text if needed.")],
    label: Annotated[str, typer.Option(help="The column to learn: a score, or 0 and 1.", show_default=False)],
    predict: Annotated[Path | None, typer.Option(help="Print a prediction for each row of this CSV file.")] = None,
    as_json: Json = False,
) -> None:
    """For research: learn a label from recordings. Without --predict, cross-validate by speaker."""
    from aac_app.cli.models import download_bar
    from aac_app.speech.study.kinds import KINDS, Extractor
    from aac_app.speech.study.studies import Study

    with download_bar(DOWNLOADING) as show:
        asked = Study(KINDS[kind], file, label, Extractor(_sound, show), _counted)
        answer = asked.predict(predict) if predict else asked.cross_validate()
    if not isinstance(answer, tuple):
        typer.echo("\n".join(f"{value:.6f}" for value in answer))
    elif as_json:
        baselines = {
            name: {**score._asdict(), "lead": lead._asdict()} for name, (score, lead) in answer.baselines.items()
        }
        typer.echo(json.dumps({**answer._asdict(), "model": answer.model._asdict(), "baselines": baselines}))
    else:
        typer.echo(
            f"{answer.rows} rows from {answer.speakers} speakers, each predicted by a model that never met them."
        )
        typer.echo(f"{answer.measure}, with its 95% interval:\n  {'model':16}{_shown(answer.model)}")
        for name, (score, lead) in answer.baselines.items():
            typer.echo(f"  {name:16}{_shown(score)}   the model's lead: {_shown(lead)}")
        typer.echo("This is for research. It is no diagnosis.")


def _shown(score: "Score") -> str:
    return f"{score.value:.2f} ({score.low:.2f} to {score.high:.2f})"


def _counted(rows: Sequence["Listed"]) -> Iterable["Listed"]:
    for number, row in enumerate(rows, 1):
        if sys.stderr.isatty():
            typer.echo(f"\rReading {number} of {len(rows)}", err=True, nl=number == len(rows))
        yield row


def bank(
    context: typer.Context,
    recording: Annotated[Path, typer.Argument(help="One recording of the whole list.", show_default=False)],
    phrases: Annotated[Path, typer.Argument(help="The list, in the order read: .txt, .csv, .xlsx or .docx.")],
    profile: Folder = None,
    doubtful: Annotated[bool, typer.Option("--doubtful", help="Also bank what was not clearly heard.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="List the cuts, and change nothing.")] = False,
) -> None:
    """Cut one long recording of a phrase list into banked messages."""
    from aac_app.audio.sound_files import read_whole
    from aac_app.caregiver import cutting
    from aac_app.cli.models import download_bar
    from aac_app.profile.store import Profile
    from aac_app.speech.measures.cutting import cut
    from aac_app.speech.measures.measurer import Measurer
    from aac_app.speech.measures.results import LONGEST_SECONDS
    from aac_app.voice.banking import RATE, import_recording

    folder, listed = profile_folder(context, profile), cutting.read_phrases(phrases)
    with download_bar(DOWNLOADING) as show:
        pieces = cut(Measurer(show), _sound(recording), listed)
    wanted = [piece for piece in pieces if piece.span and (doubtful or not piece.doubt)]
    for piece in pieces:
        where = f"{piece.span[0]:.2f} to {piece.span[1]:.2f} s" if piece.span else ""
        typer.echo("\t".join([piece.phrase, where, piece.doubt + ": left out" * (piece not in wanted)]).rstrip())
    if preview:
        typer.echo("This was a preview: nothing was changed.")
        return
    with decoders_silenced():
        sound = read_whole(recording, RATE, LONGEST_SECONDS)
    with closing(Profile.open(folder)) as opened:
        typer.echo(cutting.keep_all(opened, recording, sound, wanted, import_recording))
