"""What both sides have said lately."""

from collections import deque
from collections.abc import Callable
from uuid import uuid4

from aac_app.voice.messages import Loudness
from predictors.requests import Turn

REMEMBERED_TURNS = 20
LONG_PAUSE_S = 30 * 60


class Conversation:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._last_turn_at = clock, clock()
        self.id = uuid4().hex
        """The topic under which this conversation's messages are learned."""
        self.partner_typing: str | None = None
        """The partner's words, while a caregiver is typing them."""
        self.last_said = ""
        self.said_privately = False
        """Whether the latest speech, which may still be on its way to the speaker, was private."""
        self.loudness: Loudness = "usual"
        """Of the next thing that is said."""
        self._turns: deque[Turn] = deque(maxlen=REMEMBERED_TURNS)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(self._turns)

    @property
    def context(self) -> tuple[Turn, ...]:
        """The partner's words count as soon as they are typed: a caregiver may never press Enter."""
        return self.turns + ((Turn("partner", self.partner_typing),) if self.partner_typing else ())

    @property
    def partner_line(self) -> str:
        return next((turn.text for turn in reversed(self._turns) if turn.speaker == "partner"), "")

    @property
    def awaits_answer(self) -> bool:
        """The partner spoke last, and asked something. A helper who types it may leave the mark off."""
        last = next(reversed(self.context), None)
        return bool(last and last.speaker == "partner" and ("?" in last.text or not last.text.endswith((".", "!"))))

    @property
    def is_over(self) -> bool:
        return bool(self._turns) and self._clock() - self._last_turn_at > LONG_PAUSE_S

    def start_afresh(self) -> None:
        self.id = uuid4().hex
        self._turns.clear()

    def dismiss(self, partner_line: str) -> None:
        """The partner did not say this."""
        kept = (turn for turn in self.turns if turn != Turn("partner", partner_line))
        self._turns = deque(kept, maxlen=REMEMBERED_TURNS)

    def add(self, turn: Turn) -> None:
        """Words repeated for someone who missed them are still one turn."""
        if self.is_over:
            self.start_afresh()
        self._last_turn_at = self._clock()
        if turn.text and self.turns[-1:] != (turn,):
            self._turns.append(turn)
