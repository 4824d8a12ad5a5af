"""Keeps Speak from saying a guess that came up after the user had stopped reading."""

NOTICE_S = 0.4
"""A guess has to be up this long before a look or a press can be an answer to it."""


class NewGuess:
    """Time comes with the polls of the gaze. Where there are none, as in a simulation, a guess is seen at once."""

    def __init__(self) -> None:
        self._guess = ""
        self._age = NOTICE_S
        self._is_polled = self._on_speak = False
        self._seen = True

    @property
    def is_fresh(self) -> bool:
        return self._age < NOTICE_S

    def show(self, guess: str) -> None:
        if guess != self._guess:
            self._guess, self._seen = guess, not (guess and self._is_polled)
            self._age = NOTICE_S if self._seen else 0

    def pass_time(self, seconds: float, *, on_speak: bool | None) -> None:
        """`on_speak` is None while the eyes are lost: a blink is no look elsewhere."""
        self._is_polled, self._age = True, self._age + seconds
        if on_speak is not None:
            self._on_speak = on_speak
        self._seen |= not (self.is_fresh or self._on_speak)

    def ask(self) -> None:
        """The user selected Speak and was shown the guess, so selecting it again answers that."""
        self._seen = True

    def may_speak(self) -> bool:
        """If the eyes have been on Speak since the guess came, this selection only draws them to it."""
        allowed = self._seen and not self.is_fresh
        self.ask()
        return allowed
