"""How a conversation is written out for the language model, in training and in use."""

from collections.abc import Sequence

from predictors.requests import Turn
from predictors.words.text import tidy

MAX_TURNS = 8
MAX_CONTEXT_CHARACTERS = 700
MAX_NOTE_CHARACTERS = 600
MAX_MESSAGE_CHARACTERS = 600

# Shows a model with no adapter what kind of text this is.
EXAMPLES = """\
A: Did you sleep well?
B: Not really, my back hurts.
A: I'm sorry to hear that.
B: Can you move my pillow?

A: What do you want for dinner?
B: I don't know.
A: How about pasta?
B: Yes, that sounds good.

"""


def tail(text: str, limit: int) -> str:
    """At most the last `limit` characters, from the start of a word. The cut moves rarely as the text grows."""
    if len(text) <= limit:
        return text
    step = limit // 2
    rest = text[(len(text) - limit + step) // step * step :]
    return rest.partition(" ")[2] or rest


def dialogue(turns: Sequence[Turn]) -> list[tuple[str, str]]:
    """Each turn's label and line. Whoever speaks first is A."""
    return [("A:" if turn.speaker == turns[0].speaker else "B:", f" {tidy(turn.text)}\n") for turn in turns]


def chunks(context: Sequence[Turn], notes: Sequence[str]) -> list[str]:
    """The prompt up to the user's message, in pieces that stay the same as the conversation goes on."""
    recent: list[Turn] = []
    room = MAX_CONTEXT_CHARACTERS
    for turn in reversed(context[-MAX_TURNS:]):
        text = tidy(turn.text[-2 * MAX_CONTEXT_CHARACTERS :])
        if len(text) > room and recent:
            break
        if text:
            recent.insert(0, Turn(turn.speaker, tail(text, room)))
            room -= len(text)
    *lines, (label, _) = dialogue([*recent, Turn("me", "")])
    about = tidy(" ".join(notes))[:MAX_NOTE_CHARACTERS]
    return [*([f"{about}\n\n"] if about else []), "".join(label + line for label, line in lines) + label]
