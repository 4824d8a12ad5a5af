"""The current draft, and the way back through earlier ones."""

from collections import deque

from aac_app.composer.draft import Draft

UNDO_STEPS = 500


class Editor:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._earlier: deque[Draft] = deque(maxlen=UNDO_STEPS)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, draft: Draft) -> None:
        """Moving the cursor is no step of its own: Undo should never look as if it did nothing."""
        if draft.text != self.draft.text:
            self._earlier.append(self.draft)
        self.draft = draft

    def undo(self) -> None:
        if self._earlier:
            self.draft = self._earlier.pop()
