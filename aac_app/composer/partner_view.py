"""What the partner may read, and the few things that Sayso says or shows to them in the user's name."""

from dataclasses import replace
from typing import NamedTuple

from aac_app.composer.composer import Composer
from aac_app.composer.screen import COLUMNS, ROWS, Panel, Screen, SignPanel, TextPanel
from aac_app.settings.schema import Settings
from keyboards.geometry import Rect


class SetPhrases(NamedTuple):
    language: str
    yes: str
    no: str
    wait: str
    laugh: str
    typing_sign: str
    voice_sample: str


ENGLISH = SetPhrases(
    "en", "Yes", "No", "Wait, I'm typing", "Ha ha ha!", "I’m typing. Please wait.", "Hello. This is how I sound."
)
SPANISH = SetPhrases(
    "es",
    "Sí",
    "No",
    "Espera, estoy escribiendo",
    "¡Ja, ja, ja!",
    "Estoy escribiendo. Espera, por favor.",
    "Hola. Así suena mi voz.",
)


def set_phrases(settings: Settings) -> SetPhrases:
    return SPANISH if settings.prediction.language == "es" else ENGLISH


SHOWN_CHARACTERS = 600


def partner_panels(composer: Composer, rect: Rect, draft: str) -> tuple[Panel, ...]:
    """`draft` or else what was last said, above a sign while there is an unspoken message."""
    hidden = composer.profile.private
    said = "" if composer.conversation.said_privately else composer.conversation.last_said
    text = "" if hidden else draft or said
    if len(text) > SHOWN_CHARACTERS:
        text = f"…{text[-SHOWN_CHARACTERS:]}"
    typing = bool(composer.draft.text.strip()) and not composer.other_program.dock
    message = TextPanel(replace(rect, height=rect.height * 0.8), text, size=1.1, muted=typing and not draft)
    sign = Rect(rect.x, rect.y + rect.height * 0.8, rect.width, rect.height * 0.2)
    return (message, SignPanel(sign, set_phrases(composer.settings).typing_sign)) if typing else (message,)


def partner_screen(composer: Composer) -> Screen:
    """For a second monitor. Pending keys may be initials, and text for another program is not for the partner."""
    if composer.screen.resting:
        return Screen((), resting=True)
    draft = composer.before_unread or composer.draft
    live = composer.settings.sharing.partner_screen == "live" and not composer.other_program.dock
    panels = partner_panels(composer, Rect(0, 0, COLUMNS, ROWS), (draft.stem + draft.after).strip() if live else "")
    return Screen((), panels, microphone_open=composer.screen.microphone_open)
