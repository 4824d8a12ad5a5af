"""`sayso import`. An open keyboard picks up its changes by itself."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aac_app.cli.profile import Folder, profile_folder

if TYPE_CHECKING:
    from aac_app.caregiver.preview import Preview
    from aac_app.profile.importing.items import Item
    from aac_app.profile.recordings import Original
    from aac_app.profile.store import Profile

_NAMED_SENDERS = 8
Names = list[str] | None


class Becomes(StrEnum):
    word = "word"
    phrase = "phrase"
    person = "person"
    writing = "writing"


def import_files(
    context: typer.Context,
    files: Annotated[list[Path] | None, typer.Argument(help="Any files, folders or zip archives.")] = None,
    profile: Folder = None,
    preview: Annotated[bool, typer.Option("--preview", help="List what would come in, and change nothing.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest import.")] = False,
    me: Annotated[Names, typer.Option(help="The user's name or address in chats and mail. May be repeated.")] = None,
    becomes: Annotated[Becomes | None, typer.Option("--as", help="Make everything that can be one this.")] = None,
    only: Annotated[Names, typer.Option(help="Of the people, bring in this one. May be repeated.")] = None,
    without: Annotated[Names, typer.Option(help="Leave out the row with this text. May be repeated.")] = None,
    encoding: Annotated[str, typer.Option(help="The code page of files that name none, such as cp1250.")] = "",
    only_add: Annotated[bool, typer.Option("--only-add", help="Read an export as a list, not as edits.")] = False,
    skip_damaged: Annotated[bool, typer.Option("--skip-damaged", help="Go on without unreadable files.")] = False,
    this_computer: Annotated[
        bool, typer.Option("--this-computer", help="Read the other speech programs on this Windows computer.")
    ] = False,
) -> None:
    """Bring in phrases, people, recordings and the user's own writing: all of it, or none."""
    from aac_app.caregiver import importing
    from aac_app.profile.schema import ProfileError
    from aac_app.profile.storage import backups
    from aac_app.profile.storage.files import DATABASE
    from aac_app.profile.store import Profile, require_profile

    folder = profile_folder(context, profile)
    if bool(files or this_computer) == undo or (undo and preview):
        raise typer.BadParameter("Give either a FILE to import, or --undo by itself.")
    if undo:
        require_profile(folder)
        with closing(Profile.open(folder)) as opened:
            typer.echo(importing.undoing(opened).agree())
    else:
        paths = [*(files or ()), *(_installed_files() if this_computer else ())]
        with _stage(folder) as stage:
            request = importing.Request(paths, stage, me=me or None, encodings={"": encoding}, only_add=only_add)
            with closing(Profile.snapshot(folder) if (folder / DATABASE).exists() else Profile.temporary()) as copy:
                shown = importing.preview(copy, request, _decode)
                _check_read(shown, go_on=skip_damaged or preview)
                _choose(copy, shown, becomes, only or (), without or ())
            if preview:
                _list(shown, skip_damaged)
                return
            _settle(shown)
            _confirm_edits(shown)
            with closing(Profile.open(folder)) as opened:
                _report(shown, importing.accept(opened, shown))
    with suppress(ProfileError):  # the change itself is saved, and the app tries again
        backups.back_up(folder)


@contextmanager
def _stage(folder: Path) -> Iterator[Path]:
    """Outside the profile, which a preview or a refusal must not make or change."""
    from tempfile import gettempdir

    from aac_app.profile.storage.files import noting_scratch_in, scratch_folder

    with noting_scratch_in(temporary := Path(gettempdir()), folder), scratch_folder(temporary) as stage:
        yield stage


def _decode(file: Path) -> tuple[bytes, "Original"]:
    from aac_app.voice.banking import import_recording

    return import_recording(file)


def _installed_files() -> list[Path]:
    from aac_app.profile.formats.installed import on_this_computer
    from aac_app.profile.schema import ProfileError

    if not (files := [file for program in on_this_computer() for file in program.files]):
        raise ProfileError("No files of Communicator 5, Grid 3, TD Snap or OptiKey were found on this computer.")
    return files


def _check_read(shown: "Preview", *, go_on: bool) -> None:
    from aac_app.profile.schema import ProfileError

    if not shown.items:
        raise ProfileError(" ".join(shown.problems or [f"{shown.name} has nothing to import.", *shown.remarks]))
    if shown.problems and not go_on:
        raise ProfileError(" ".join([*shown.problems, "Nothing was imported. To import the rest, add --skip-damaged."]))


def _choose(
    profile: "Profile", shown: "Preview", kind: Becomes | None, only: Sequence[str], without: Sequence[str]
) -> None:
    from aac_app.caregiver import clips
    from aac_app.profile.importing.plan import ImportPlan

    if kind:
        shown.change_kind(shown.items, kind.value)
    if only:
        contacts = [item for item in shown.items if item.names]
        chosen = _rows_called(only, contacts)
        for item in contacts:
            item.wanted = item in chosen
        shown.change_kind(list(chosen), "person")
    for item in _rows_called(without, shown.items):
        item.wanted = False
    nameless = [(item, item.clip) for item in shown.items if item.clip and item.state == "new"]
    if unheard := {item: clip.playing for item, clip in nameless if clip.playing and not clip.is_named}:
        heard = clips.hear(profile.settings(), list(unheard.values()), profile.background().vocabulary)
        for item, text in zip(unheard, heard, strict=False):
            clips.take_heard(item, text)
    if kind or only or without:
        ImportPlan(profile, shown.items)


def _rows_called(names: Sequence[str], items: Sequence["Item"]) -> set["Item"]:
    """By whole text, or else by a word of a person's name."""
    from predictors.initials import comparable, fold

    rows = set()
    for name in names:
        wanted = fold(comparable(name))
        found = [item for item in items if fold(comparable(item.text)) == wanted]
        if not (found := found or [item for item in items if item.names and wanted in fold(item.text).split()]):
            raise typer.BadParameter(f"There is no “{name}” in these files. --preview lists what there is.")
        rows.update(found)
    return rows


def _question(item: "Item") -> str:
    from aac_app.profile.formats.senders import senders_of

    senders = senders_of([item])[:_NAMED_SENDERS]
    return f"{item.source}: Which sender is the user: {' or '.join(senders)}?"


def _is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _is_edit(item: "Item") -> bool:
    return item.wanted and bool(item.replaces or (item.placing and item.state == "changed"))


def _confirm_edits(shown: "Preview") -> None:
    if (edits := list(filter(_is_edit, shown.items))) and _is_attended():
        typer.echo("\n".join(map(_row, edits)))
        typer.confirm("Make these changes?", abort=True)


def _settle(shown: "Preview") -> None:
    """It asks only if someone is there to answer."""
    from aac_app.profile.schema import ProfileError

    while unsettled := shown.unsettled():
        question = _question(unsettled[0])
        if not _is_attended():
            raise ProfileError(f"{question} Say so with --me NAME. Nothing was imported.")
        if answer := typer.prompt(f"{question} Press Enter to leave it out", default="", show_default=False):
            shown.choose_me(answer)
        else:
            unsettled[0].wanted = False


def _row(item: "Item") -> str:
    from aac_app.caregiver.preview import note_on, place_of

    place = item.page if item.kind in ("word", "shortcut") else place_of(item)
    return "\t".join((item.kind, item.text, place, item.pronunciation, item.shortcut, note_on(item))).rstrip()


def _remarks(shown: "Preview") -> list[str]:
    from aac_app.profile.formats.reading import alphabet_doubt

    remarks = [*shown.problems, *shown.remarks]
    for name, (used, *others) in shown.readings.items():
        examples = "".join(f" {other.encoding} gives {other.sample}." for other in others[:3])
        remarks.append(f"{name}: {alphabet_doubt(used)} name its code page with --encoding.{examples}")
    return remarks


def _list(shown: "Preview", skip_damaged: bool) -> None:
    from aac_app.profile.schema import ProfileError

    typer.echo(
        "".join(f"{_row(item)}\n" for item in shown.items if item.wanted and item.state in ("new", "changed")), nl=False
    )
    questions = [f"{_question(item)} Say so with --me NAME." for item in shown.unsettled()]
    typer.echo(" ".join([shown.summary(), *_remarks(shown), *questions, "This was a preview: nothing was changed."]))
    if shown.problems and not skip_damaged:
        raise ProfileError(" ".join(shown.problems))


def _report(shown: "Preview", summary: str) -> None:
    """What Sayso guessed, changed or removed is listed, since nobody has seen a preview."""
    for item in shown.items:
        if item.wanted and item.state in ("new", "changed") and (_is_edit(item) or item.clip or item.conversation):
            typer.echo(_row(item))
    way_back = ["To take it back: sayso import --undo"] if any(map(_is_edit, shown.items)) else []
    typer.echo(" ".join([summary, *_remarks(shown), *way_back]))
