"""What the predictors are told beyond the page's own question: the conversation, the profile and the gaze's doubt."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from aac_app.composer.screen import Screen
from aac_app.composer.suggestions import Question
from keyboards.geometry import Point
from keyboards.likelihood import key_likelihoods
from keyboards.targets import Press
from predictors.requests import Key, Request, Turn

if TYPE_CHECKING:
    from aac_app.composer.composer import Composer

R = TypeVar("R", bound=Request)


def informed(question: Question, composer: "Composer") -> Question:
    def inform(request: R | None) -> R | None:
        if request is None:
            return None
        count = composer.suggestions.how_many(request)
        return replace(request, context=_context(composer), background=composer.memory.background, n=count)

    return replace(question, words=inform(question.words), sentences=inform(question.sentences))


def doubt(screen: Screen, character: str, gaze: Point | None) -> Key | None:
    """What else a press may have meant. Only letters and the comma are confused: a digit is never guessed."""
    presses = {key.action.character: key.rect for key in screen.targets if isinstance(key.action, Press)}
    keys = {key: rect for key, rect in presses.items() if key.isalpha() or key == ","}
    return key_likelihoods(character, gaze, keys) if gaze and character in keys else None


def _context(composer: "Composer") -> tuple[Turn, ...]:
    if copying := composer.copying:
        return (Turn("partner", copying.prompt),) if copying.prompt else ()
    # The partner's words count as soon as they are typed: a caregiver may never press Enter.
    unfinished = (Turn("partner", composer.partner_typing),) if composer.partner_typing else ()
    return composer.conversation.turns + unfinished
