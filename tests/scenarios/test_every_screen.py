"""What must hold on every screen that a user can come to, at 1280x720."""

from functools import cache, partial
from itertools import chain, combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from aac_app.clinic.live.pages import SessionPage
from aac_app.composer.notices import Notice
from aac_app.composer.page import Page
from aac_app.composer.pages.glance import GlancePage
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.composer.screen import COLUMNS, ROWS, MessagePanel, TextPanel
from aac_app.ui.canvas import Canvas
from aac_app.ui.message import HEADER
from keyboards.targets import Button
from tests.support import tour
from tests.support.pictures import picture
from tests.support.typist import HeldBackPredictions, Typist

CONTENTS = {"usual": (tour.USUAL, "en"), "long": (tour.LONG, "en"), "Spanish": (tour.USUAL, "es")}
SMALLEST_KEY = 0.8, 1  # 1.9 by 2.5 cm on a 12-inch screen
SMALLEST_TYPE_PX = 15
ROUNDING = 1e-6


@cache
def screens(content, large_keys):
    return list(tour.screens(partial(tour.settled_user, *CONTENTS[content]), large_keys=large_keys))


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return min(across, down) > ROUNDING


def kinds_of_page(kind=Page):
    return {leaf for child in kind.__subclasses__() for leaf in kinds_of_page(child)} or {kind}


def test_call_and_the_way_back_to_the_keyboard_work_on_every_page():
    make_user, visited = partial(tour.settled_user, tour.USUAL), set()
    for name, user in chain(tour.crawl(make_user), tour.unbidden(make_user)):
        composer, text = user.composer, user.text
        visited.add(type(composer.page))
        user.select("call")
        assert user.sounds.calling, name
        user.select("call")
        for _ in range(2):
            if way_out := next(filter(composer.screen.target, ("keyboard", "wake", "back")), None):
                user.select(way_out)
        assert isinstance(composer.page, KeyboardPage | GlancePage), name
        assert (user.text, user.sounds.calling) == (text, False), name
    assert visited >= {kind for kind in kinds_of_page() if kind.__module__.startswith("aac_app.composer")}


@pytest.mark.parametrize("large_keys", [False, True])
@pytest.mark.parametrize("content", CONTENTS)
def test_keys_are_large_enough_and_nothing_overlaps(content, large_keys):
    for name, screen in screens(content, large_keys):
        live = {key.id for key in screen.targets if key.action}
        assert "call" in live and live & {"more", "keyboard", "wake", "back", "group:back"}, name
        assert len({key.id for key in screen.targets}) == len(screen.targets), name
        for key in screen.targets:
            rect = key.rect
            assert rect.width + ROUNDING >= SMALLEST_KEY[0] and rect.height + ROUNDING >= SMALLEST_KEY[1], (
                name,
                key.id,
            )
            assert min(rect.x, rect.y, COLUMNS - rect.x - rect.width, ROWS - rect.y - rect.height) > -ROUNDING, name
        for one, other in combinations((*screen.targets, *screen.panels), 2):
            assert not overlap(one.rect, other.rect), (name, one, other)
        assert all(panel.rect.height > 2 * HEADER for panel in screen.panels if isinstance(panel, MessagePanel)), name


@pytest.mark.parametrize("large_keys", [False, True])
@pytest.mark.parametrize("content", CONTENTS)
def test_all_text_fits_and_usual_text_is_whole_and_legible(qapp, monkeypatch, content, large_keys):
    written = []
    monkeypatch.setattr(Canvas, "write", lambda _, *arguments: written.append(arguments))
    for name, screen in screens(content, large_keys):
        written.clear()
        picture(screen)
        for rect, text, font, _colour, *flags in written:
            needed = QFontMetricsF(font).boundingRect(rect, flags[0] & Qt.TextFlag.TextWordWrap, text)
            assert not text or (needed.width() <= rect.width() + 2 and needed.height() <= rect.height() + 2), (
                name,
                text,
            )
            if text and content != "long":
                assert "…" not in text and (screen.dock or font.pixelSize() >= SMALLEST_TYPE_PX), (name, text)
        shown = {text for _, text, *_ in written}
        for key in screen.targets if content != "long" else ():
            assert key.is_numbered or not key.is_shown or set(key.label.splitlines()) <= shown, (name, key.id)


@pytest.mark.parametrize("page", [["history"], ["texts"], ["tools", "my-words"], ["be-heard", "show"]])
def test_a_page_with_nothing_on_it_says_why(page):
    user = Typist(HeldBackPredictions())
    user.select("more", *page)
    assert any(
        isinstance(panel, TextPanel) and panel.text and panel.rect.y >= 2 for panel in user.composer.screen.panels
    )


def test_large_keys_keep_the_clients_name_on_a_page_with_no_room_for_the_message():
    user = Typist(HeldBackPredictions())
    user.composer.change_settings(display={"large_keys": True})
    user.composer.notices.set("client", Notice("Ann Lee", leading=True))
    answers = [Button("agree", "I agree", print), Button("decline", "No", print)]
    user.composer.open(SessionPage(user.composer, "Clinic session", "Do you agree?", answers))
    assert user.composer.screen.panels[0].text == "Ann Lee"


def test_a_failed_check_can_be_tried_again():
    user = next(user for name, user in tour.unbidden(partial(tour.settled_user, tour.USUAL)) if name == "check failed")
    user.select("try-again")
    assert user.composer.screen.whole_monitor
