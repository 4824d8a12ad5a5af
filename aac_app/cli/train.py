"""`sayso train`: make word models, language-model adapters and mixed text."""

import sys
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from assets.libraries import how_to_add, refusal_explained
from predictors.requests import PredictorError

if TYPE_CHECKING:
    from rich.progress import Progress

app = typer.Typer(help="Make word models, adapters, mixed text, or a seed for dictation.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(help="The folder to write.", file_okay=False)]
Replace = Annotated[bool, typer.Option("--replace", help="Write over what an earlier run left there, without asking.")]
Passes = Annotated[list[str], typer.Argument(help="Files or folders, each as PATH or PATH=PASSES.")]


class Way(StrEnum):
    lexicon = "lexicon"
    clause = "clause"
    learned = "learned"


@app.command()
def words(
    sources: Annotated[list[Path], typer.Argument(help="Files, or folders of .txt and .jsonl(.gz) files.")],
    out: Out,
    like: Annotated[
        list[str] | None, typer.Option(help="A corpus, by name, that the model should resemble. Repeatable.")
    ] = None,
    without: Annotated[list[str] | None, typer.Option(help="A corpus, by name, to leave out. Repeatable.")] = None,
    wordfreq: Annotated[
        str | None, typer.Option(help="Add general word frequencies for this language: en, es.")
    ] = None,
    dictionary: Annotated[Path | None, typer.Option(help="Correct spellings, one a line, to keep typos out.")] = None,
    order: Annotated[int, typer.Option(min=2, max=4, help="Words in the longest n-gram.")] = 4,
    max_words: Annotated[int, typer.Option(min=100, max=65_535)] = 50_000,
    max_ngrams: Annotated[int, typer.Option(min=1000)] = 2_500_000,
    topics: Annotated[
        Literal["documents", "labels", "none"], typer.Option(help="What counts as a topic.")
    ] = "documents",
    topic_order: Annotated[int, typer.Option(min=1, max=3, help="Words in a topic's longest n-gram.")] = 1,
    arpa: Annotated[Path | None, typer.Option(help="Also write the n-gram model to this ARPA file.")] = None,
    replace: Replace = False,
) -> None:
    """Train the n-gram and topic model that suggests words."""
    from predictors.training.corpus import find_corpora, read_word_list
    from predictors.training.words import Recipe, train_words, write_arpa

    _ask_before_replacing([out / "words.npy", *filter(None, [arpa])], replace)
    corpora = find_corpora(sources)
    for name in [*(like or ()), *(without or ())]:
        if name not in corpora:
            raise PredictorError(f"No corpus is named {name}. These are: {', '.join(corpora)}.")
    corpora = {name: corpus for name, corpus in corpora.items() if name not in (without or ())}
    if not corpora:
        raise PredictorError("--without leaves nothing to train on.")
    recipe = Recipe(
        order=order,
        max_words=max_words,
        max_ngrams=max_ngrams,
        topics=topics,
        topic_order=topic_order,
        like=frozenset(like or ()).intersection(corpora),
        dictionary=frozenset(read_word_list(dictionary) if dictionary else ()),
        frequencies=_general_frequencies(wordfreq) if wordfreq else None,
    )
    out.mkdir(parents=True, exist_ok=True)
    with _progress() as progress:
        task = progress.add_task("", total=2 * len(corpora) + 5)
        model = train_words(corpora, recipe, lambda step: progress.update(task, advance=1, description=step))
        with refusal_explained():
            model.save(out)
        if arpa:
            write_arpa(model.ngrams, arpa)
        progress.update(task, advance=1, description="Done")
    for name, weight in model.weights.items():
        typer.echo(f"{weight:6.1%}  {name}")
    levels = model.ngrams.levels
    typer.echo(f"{len(levels[0].words):,} words and {sum(len(x.words) for x in levels[1:]):,} n-grams are in {out}")


@app.command()
def network(
    sources: Passes,
    out: Annotated[Path, typer.Option(help="A folder made by `sayso train words`.", exists=True, file_okay=False)],
    replace: Replace = False,
) -> None:
    """Add a small neural network to a word model, for a language that the language model does not know."""
    passes = _passes(sources)
    _ask_before_replacing([out / "network.vectors.npy"], replace)
    with _progress() as progress, refusal_explained():
        from predictors.training.recurrent import train_network

        task = progress.add_task("Training", total=1)
        train_network(passes, out, lambda share: progress.update(task, completed=share))
    typer.echo(f"The network is in {out}")


@app.command()
def mixed(
    pairs: Annotated[
        list[Path], typer.Argument(help="CSV files with a column for each language, and perhaps `mixed`.")
    ],
    out: Out,
    languages: Annotated[
        tuple[str, str] | None, typer.Option(help="The headings of the two languages, if there are other columns.")
    ] = None,
    first: Annotated[list[Path] | None, typer.Option(help="More text in the first language. Repeatable.")] = None,
    second: Annotated[list[Path] | None, typer.Option(help="More text in the second language. Repeatable.")] = None,
    by: Annotated[list[Way] | None, typer.Option(help="How to mix. Repeatable; by default, all that can.")] = None,
    mixing: Annotated[float, typer.Option(min=0.05, max=0.5, help="The share of words in the lesser language.")] = 0.25,
    switching: Annotated[
        float, typer.Option(min=0.05, max=1, help="The share of gaps between words at which the language changes.")
    ] = 0.25,
    like: Annotated[list[Path] | None, typer.Option(help="Take both amounts from these messages instead.")] = None,
    profile: Annotated[Path | None, typer.Option(help="Take both from this profile's messages instead.")] = None,
    count: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many sentences to make.")] = 5000,
    replace: Replace = False,
) -> None:
    """Generate text that mixes two languages, from sentences and their translations."""
    from statistics import fmean

    from predictors.training.mixing import text
    from predictors.training.mixing.generators import Generators
    from predictors.training.mixing.pairs import read_all_pairs

    _ask_before_replacing([out / "mixed.txt", out / "en+es" / "switches.counts.npy"], replace)
    names, rows = read_all_pairs(pairs, languages or ())
    generators = Generators(rows, [text.sentences_of(_turns(paths or [])) for paths in (first, second)])
    amounts = text.stated_amounts(mixing, switching)
    if like or profile:
        amounts = text.own_amounts(text.sentences_of(_turns(like or []) + _messages(profile)), generators.sides)
    ways = by or [way for way in Way if way != Way.learned or generators.real]
    out.mkdir(parents=True, exist_ok=True)
    with _progress() as progress:
        task = progress.add_task("Mixing", total=1)
        made = text.generate(generators, ways, amounts, count, lambda share: progress.update(task, completed=share))
    lines = list(map(text.written, made))
    with refusal_explained():
        (out / "mixed.txt").write_text("\n\n".join(lines) + "\n", encoding="utf-8")
        if text.is_for_the_keyboard(names):
            text.save_switches(lines, out / "en+es")
    for name, each in ("Wanted", amounts), ("Made", list(map(generators.sides.amounts, made))):
        typer.echo(
            f"{name}: mixing {fmean(x.mixing for x in each):.2f}, switching {fmean(x.switching for x in each):.2f}"
        )
    typer.echo(f"{len(lines):,} sentences are in {out / 'mixed.txt'}")


@app.command()
def adapter(
    sources: Passes,
    out: Out,
    model: Annotated[str, typer.Option(help="small, default, large, a Hugging Face name or a folder.")] = "default",
    start: Annotated[
        Path | None, typer.Option(help="An adapter's folder to go on from.", exists=True, file_okay=False)
    ] = None,
    replace: Replace = False,
) -> None:
    """Train a LoRA adapter that teaches the language model everyday conversation."""
    from predictors.llm.catalog import locate

    passes = _passes(sources)
    _ask_before_replacing([out / "adapter_model.safetensors"], replace)
    out.mkdir(parents=True, exist_ok=True)
    with _progress() as progress:
        task = progress.add_task("Getting the model", total=1)
        base = locate(model, lambda share: progress.update(task, completed=share))

        from predictors.training.adapter import train_adapter

        progress.reset(task, description="Training")
        train_adapter(passes, base.folder, base.name, out, lambda share: progress.update(task, completed=share), start)
    typer.echo(f"The adapter is in {out}")


def _ask_before_replacing(files: list[Path], replace: bool) -> None:
    for file in files:
        if file.exists() and not replace:
            if not (sys.stdin.isatty() and typer.confirm(f"{file} is there already. Write over it?")):
                raise PredictorError(f"{file} is there already. Choose another place, or add --replace.")
            return


def _turns(paths: list[Path]) -> list[str]:
    from predictors.training.corpus import find_files, read_conversations

    return [turn for file in find_files(paths) for dialogue in read_conversations(file) for turn in dialogue.turns]


def _messages(profile: Path | None) -> list[str]:
    from aac_app.profile.store import read_knowledge

    return [lesson.text for lesson in read_knowledge(profile)[2]] if profile else []


def _passes(sources: list[str]) -> dict[Path, float]:
    from predictors.training.corpus import find_files

    passes: dict[Path, float] = {}
    for source in sources:
        path, _, number = source.rpartition("=") if "=" in source and not Path(source).exists() else (source, "", "1")
        if not number.replace(".", "", 1).isdecimal() or not 0 < float(number) <= 100:
            raise PredictorError(f"{source}: the passes after = must be a number above 0 and at most 100.")
        passes |= dict.fromkeys(find_files([Path(path)]), float(number))
    return passes


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    label = TextColumn("{task.description}", markup=False)
    return Progress(label, BarColumn(), "{task.percentage:3.0f}%", TimeElapsedColumn(), console=Console(stderr=True))


def _general_frequencies(language: str) -> Mapping[str, float]:
    try:
        from wordfreq import get_frequency_dict

        return get_frequency_dict(language)
    except ImportError as error:
        raise PredictorError(f"--wordfreq needs wordfreq, which is not installed. {how_to_add('train')}") from error
    except (LookupError, ValueError) as error:
        raise PredictorError(f"wordfreq has no language called {language}.") from error
