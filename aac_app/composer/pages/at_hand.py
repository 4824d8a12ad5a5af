"""What the keyboard offers while the message is empty: quick answers, replies, and one invitation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.choosing import ChoicePage
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.screen import Panel, SentencesPanel
from aac_app.settings.schema import all_settings
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.initials import comparable

FIRST_SLOT = 2
"""Yes and No never give up the two keys before it."""
INVITATION = later(
    "Sayso guesses better if it can hear your partner. Nothing heard is kept. To try it, choose Listening."
)


def keys(composer: Composer) -> list[Target]:
    replies = _replies(composer)
    own = composer.quick_phrases.placed if composer.offering.sentences else []
    texts, numbered = iter(replies or own), []
    for slot in range(FIRST_SLOT, len(parts.PICKS)):
        text = next(texts, "")
        say = partial(composer.say_option, text, is_familiar=not replies) if text else None
        key = Target(f"say:{slot}", text, Kind.PHRASE, parts.PICKS[slot], say, slot=slot)
        numbered.append(composer.as_attended(key))
    return [*parts.answer_keys(composer), parts.again_key(composer).at(parts.SIDE_BOTTOM), *numbered]


def panels(composer: Composer, at_hand: Sequence[Target], hint: str) -> tuple[Panel, ...]:
    """The numbered lines, where sentences with those numbers always are, under the hint. Nothing if there are none."""
    lines = tuple(key.label for key in at_hand if key.is_numbered)
    if not any(lines):
        return ()
    message, rest = parts.reading_area(composer, parts.BESIDE_SIDE, hint=hint)
    area, above = rest.rect, rest.rect.height * FIRST_SLOT / len(parts.PICKS)
    below = Rect(area.x, area.y + above, area.width, area.height - above)
    return (
        message,
        replace(rest, rect=replace(area, height=above)),
        SentencesPanel(below, lines, FIRST_SLOT, alike=False),
    )


def invitation_key(composer: Composer) -> Target | None:
    """From the first message to the next, unless a notice has the room for its words."""
    profile = composer.profile
    is_possible = (
        composer.services.listening and composer.settings.listening.mode == "off" and composer.offering.sentences
    )
    is_busy = profile.private or composer.other_program.dock or any(notice.detail for notice in composer.notices.all())
    if profile.was_invited or profile.is_new or is_busy or not is_possible:
        return None

    def choose() -> None:
        profile.note_invited()
        composer.open(ChoicePage(composer, all_settings()["listening.mode"]))

    return Target("invite", tr("Listening"), Kind.COMMAND, parts.FIX, choose, "mic")


def _replies(composer: Composer) -> list[str]:
    if not composer.conversation.awaits_answer:
        return []
    phrases = set_phrases(composer)
    plain = comparable(phrases.yes), comparable(phrases.no)
    return [reply for reply in composer.suggestions.replies if comparable(reply) not in plain]
