"""Reads requests written as JSON lines."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from predictors.requests import (
    Background,
    ExpandRequest,
    Key,
    PredictorError,
    ReplaceRequest,
    Request,
    Turn,
    WordsRequest,
    exact_keys,
)
from predictors.words.text import MAX_WORD_LETTERS, normalise, split_last_word

MAX_LINE_BYTES = 10_000_000

_Press = Annotated[
    dict[
        Annotated[str, StringConstraints(min_length=1, max_length=1)],
        Annotated[float, Field(ge=0, le=1e30, allow_inf_nan=False)],
    ],
    Field(min_length=1),
]
_Letters = Annotated[str, StringConstraints(max_length=MAX_WORD_LETTERS + 1, pattern=r"^([\p{L}\p{M}]*|\S) ?$")]
_FORMS = {
    "context": 'a list of strings, or of {"speaker": "me" or "partner", "text": ...}',
    "keys": "a string, or a list of {character: likelihood} with no likelihood below 0",
    "spelled": f'an object such as {{"3": "nu"}}: a position, and up to {MAX_WORD_LETTERS} letters of one part',
}


class _Line(BaseModel):
    model_config = ConfigDict(strict=True)

    op: Literal["words", "expand", "replace"]
    context: tuple[str | Turn, ...] = ()
    vocabulary: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    text: str = ""
    keys: str | tuple[_Press, ...] | None = None
    spelled: dict[int, _Letters] = {}
    word: int | None = None
    n: int = Field(5, ge=1, le=100)


def as_turns(context: Sequence[str | Turn]) -> tuple[Turn, ...]:
    """Plain strings alternate, and the last is the partner's."""
    return tuple(
        Turn("partner" if (len(context) - at) % 2 else "me", turn) if isinstance(turn, str) else turn
        for at, turn in enumerate(context)
    )


def parse(line: bytes, profile: Background, likely_keys: Callable[[str], Key]) -> Request:
    """`likely_keys` says what may have been meant by a letter of a word, when the line does not."""
    if len(line) > MAX_LINE_BYTES:
        raise PredictorError(f"The line is over {MAX_LINE_BYTES // 10**6} MB long.")
    try:
        fields = _Line.model_validate_json(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise PredictorError("The line is not JSON in UTF-8. Send UTF-8, or write accents as \\u escapes.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]) if problem["loc"] else "The line"
        raise PredictorError(
            f"{name} must be {_FORMS[name]}" if name in _FORMS else f"{name}: {problem['msg']}"
        ) from None
    background = profile
    if fields.vocabulary or fields.phrases or fields.notes:
        background = replace(
            profile,
            vocabulary=profile.vocabulary + fields.vocabulary,
            phrases=profile.phrases + fields.phrases,
            notes=profile.notes + fields.notes,
        )
    context, text, n = as_turns(fields.context), fields.text, fields.n
    keys = exact_keys(normalise(fields.keys)) if isinstance(fields.keys, str) else fields.keys
    if any(not any(press.values()) for press in keys or ()):
        raise PredictorError("keys: every press needs a likelihood above 0")
    if fields.op == "words":
        keys = keys or tuple(map(likely_keys, split_last_word(text)[1].lower()))
        return WordsRequest(context=context, text=text, background=background, n=n, keys=keys)
    if fields.op == "expand" and keys is not None:
        return ExpandRequest(context=context, text=text, background=background, n=n, keys=keys, spelled=fields.spelled)
    if fields.op == "replace" and fields.word is not None:
        return ReplaceRequest(context=context, text=text, background=background, n=n, word=fields.word)
    raise PredictorError(f"{fields.op} needs the field {'keys' if fields.op == 'expand' else 'word'}")
