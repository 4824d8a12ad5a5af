"""Typing sessions with the client at the real keyboard."""

from enum import StrEnum

TRIALS, PRACTICE = 5, 1
MOST_TRIALS, MOST_PRACTICE = 50, 10


class Task(StrEnum):
    COPY = "copy"
    CONVERSATION = "conversation"

    @property
    def label(self) -> str:
        return "Copy typing" if self is Task.COPY else "Free conversation"
