"""What both sides have said lately."""

from collections import deque
from uuid import uuid4

from predictors.requests import Turn

REMEMBERED_TURNS = 20


class Conversation:
    def __init__(self) -> None:
        self.id = uuid4().hex
        """The topic under which this conversation's messages are learned."""
        self._turns: deque[Turn] = deque(maxlen=REMEMBERED_TURNS)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(self._turns)

    @property
    def partner_line(self) -> str:
        return next((turn.text for turn in reversed(self._turns) if turn.speaker == "partner"), "")

    def add(self, turn: Turn) -> None:
        """Words repeated for someone who missed them are still one turn."""
        if turn.text and self.turns[-1:] != (turn,):
            self._turns.append(turn)
