"""Large keys for a poor tracker: any page's screen, folded into at most twelve targets that open groups."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aac_app.composer.screen import COLUMNS, ROWS, MessagePanel, Panel, Screen, TextPanel
from assets.translation import tr
from keyboards.geometry import Rect
from keyboards.targets import Kind, Press, Target

ACROSS, MOST = 6, 12
GROUP = MOST - 2  # an open group also has Back and Call
KEY_HEIGHT = 2
ZOOM = 1.45
LOWEST_MESSAGE = 0.6
STANDING = ("rest", "call", "undo", "more", "keyboard", "speak", "back", "urgent")
MARKS_FIRST = " .,?"
FEWEST_CHARACTERS = 3
"""For a group of their own. Fewer join the commands."""
LISTED = 5
"""So many keys can share a group, to leave the others one selection each."""
NOWHERE = Rect(0, 0)


class TwoStep:
    def __init__(self) -> None:
        self._open: frozenset[str] = frozenset()

    def close(self) -> None:
        self._open = frozenset()

    def arrange(self, screen: Screen) -> Screen:
        if screen.keeps_layout:
            return screen
        members = [key for key in _in_order(screen.targets) if key.id in self._open]
        if members:
            back = Target("group:back", tr("Back"), Kind.COMMAND, NOWHERE, self.close, "arrow-left")
            keys = [back, *(key for key in screen.targets if key.id == "call"), *self._folded(members, GROUP)]
        else:
            keys = self._first_step(screen.targets)
        rows = 2 if members or len(keys) > ACROSS else 1
        top = ROWS - rows * KEY_HEIGHT
        cells = Rect(0, top, COLUMNS, ROWS - top).cells(ACROSS, rows)
        placed = tuple(replace(key, rect=cell) for key, cell in zip(keys, cells, strict=False))
        return Screen(placed, _stretched(screen.panels, top), key_zoom=ZOOM)

    def _first_step(self, targets: Sequence[Target]) -> list[Target]:
        keys = _in_order(targets)
        standing = sorted((key for key in keys if key.id in STANDING), key=lambda key: STANDING.index(key.id))
        offers = [key for key in keys if _is_offer(key)]
        typing = [key for key in keys if _character(key)]
        if (left_over := len(typing) % GROUP) < FEWEST_CHARACTERS:
            typing = typing[: len(typing) - left_over]
        delete = [key for key in keys if key.kind is Kind.BACKSPACE]
        others = [key for key in keys if key not in (*standing, *offers, *typing, *delete)]
        others.sort(key=lambda key: key.id == "erase-all")  # far from Find
        first = [*standing, *self._folded(offers, 1)]
        last = [*(self._group(typing[start : start + GROUP]) for start in range(0, len(typing), GROUP)), *delete]
        return [*first, *self._folded(others, MOST - len(first) - len(last)), *last]

    def _folded(self, keys: Sequence[Target], room: int) -> list[Target]:
        """At most `room` keys, in groups if need be. Keys that are not shown count, so that nothing moves."""
        room = max(room, 1)
        if len(keys) <= room:
            return list(keys)
        if len(keys) < room + LISTED:
            return [*keys[: room - 1], self._group(keys[room - 1 :])]
        runs = [keys[len(keys) * n // room : len(keys) * (n + 1) // room] for n in range(room)]
        return [run[0] if len(run) == 1 else self._group(run) for run in runs]

    def _group(self, keys: Sequence[Target]) -> Target:
        shown = [key for key in keys if key.is_shown]
        if all(map(_character, keys)):
            kind, label = Kind.LETTER, " ".join(key.label for key in shown)
        elif all(map(_is_offer, keys)):
            words = [key.label for key in shown if key.kind is Kind.WORD]
            answers = ", ".join(key.label for key in shown if key.slot is None)
            kind, label = Kind.GROUP, "\n".join([answers or tr("Suggestions"), *words])
        else:
            kind, label = Kind.GROUP, "\n".join(key.caption for key in shown)
        action = partial(self._open_group, keys) if any(key.action for key in keys) else None
        awaited = any(key.awaited for key in keys)
        return Target(f"group:{keys[0].id}", label, kind, NOWHERE, action, awaited=awaited)

    def _open_group(self, keys: Sequence[Target]) -> None:
        self._open = frozenset(key.id for key in keys)


def opens_group(key: Target) -> bool:
    return key.id.startswith("group:") and key.id != "group:back"


def _is_offer(key: Target) -> bool:
    """The side key is left to the commands, so that the numbers and the words fill one group exactly."""
    return (key.kind is Kind.PHRASE and key.id in ("yes", "no")) or (key.slot is not None and not key.icon)


def _character(key: Target) -> str:
    return key.action.character if isinstance(key.action, Press) else ""


def _in_order(targets: Sequence[Target]) -> list[Target]:
    """Commands as the page has them, then letters by the alphabet, then marks with the commonest first."""

    def place(key: Target) -> tuple[int, str]:
        character = _character(key).replace("ñ", "nn")
        if not character or character.isalnum():
            return -1, character
        return MARKS_FIRST.index(character) if character in MARKS_FIRST else len(MARKS_FIRST), character

    return sorted(targets, key=place)


def _stretched(panels: Sequence[Panel], height: float) -> tuple[Panel, ...]:
    """The panels, filling the band above the keys. The message gives way to a page that has much else to read."""
    if not panels:
        return ()
    top = min(panel.rect.y for panel in panels)
    down = height / (max(panel.rect.y + panel.rect.height for panel in panels) - top)
    if any(isinstance(panel, MessagePanel) and panel.rect.height * down < LOWEST_MESSAGE for panel in panels):
        return _stretched(_without_message(panels), height)
    return tuple(
        replace(panel, rect=Rect(0, (panel.rect.y - top) * down, COLUMNS, panel.rect.height * down)) for panel in panels
    )


def _without_message(panels: Sequence[Panel]) -> list[Panel]:
    """Its notices stay, in a line of text: one may be the name of the client whose profile is open."""
    kept: list[Panel] = []
    for panel in panels:
        if not isinstance(panel, MessagePanel):
            kept.append(panel)
        elif titles := " · ".join(notice.title for notice in panel.notices):
            kept.append(TextPanel(panel.rect, titles))
    return kept
