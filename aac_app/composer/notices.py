"""Lasting conditions that the user should know of. They never need dismissing: each goes when its cause does."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from assets.translation import retold


@dataclass(frozen=True)
class Notice:
    title: str
    """Two or three words, always on screen."""
    detail: str = ""
    """Shown wherever there is room."""
    problem: bool = False
    progress: float | None = None
    leading: bool = False
    """Its title is never crowded out by others."""
    quiet: bool = False
    """It asks nothing of the user, so it shows only under Tools."""

    def translated(self) -> "Notice":
        title, detail = retold(self.title), retold(self.detail)
        return self if (title, detail) == (self.title, self.detail) else replace(self, title=title, detail=detail)


class Notices:
    """At most one notice for each owner, such as the tracker, the voice or the model."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._by_owner: dict[Hashable, Notice] = {}

    def set(self, owner: Hashable, notice: Notice | None) -> None:
        if self._by_owner.get(owner) == notice:
            return
        if notice:
            self._by_owner[owner] = notice
        else:
            del self._by_owner[owner]
        self._on_change()

    def announce(self, notice: Notice | None) -> None:
        """Say how something went, until the next selection."""
        self.set(Notices, notice and replace(notice, leading=True))

    def all(self) -> tuple[Notice, ...]:
        """Leading ones, then problems, and those with only a title last. They are in the keyboard's language."""
        ranked = sorted(self._by_owner.values(), key=lambda n: (not n.leading, not n.problem, not n.detail))
        return tuple(notice.translated() for notice in ranked)
