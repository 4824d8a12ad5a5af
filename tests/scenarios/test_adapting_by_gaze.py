"""A user with no hands sets up their own access: simulated eyes on the real window, pages and selection."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from aac_app.composer import physical
from aac_app.composer.screen import DotPanel
from keyboards.geometry import Point
from tests.support.gazing import SAMPLE_S, Gazer
from tests.support.typist import Typist

EYES = ("more", "settings", "eyes")


def change(user, **sections):
    user.composer.change_settings(**sections)


def saved(user):
    return user.composer.profile.stored.settings()


def press(eyes, key=Qt.Key.Key_Space):
    eyes.freeze(0.3)
    QTest.keyClick(eyes.window, key)


def scan_to(eyes, *ids, key=Qt.Key.Key_Space):
    """One switch, and no gaze at all."""
    for target_id in ids:
        count = len(eyes.selected)
        if not eyes.link.input.highlighted:
            press(eyes, key)
        for _ in range(round(60 / SAMPLE_S)):
            eyes.freeze(SAMPLE_S)
            if target_id in eyes.link.input.highlighted:
                press(eyes, key)
            if eyes.selected[count:]:
                break
        assert eyes.selected[count:] == [target_id]


def test_dwell_time_changes_by_gaze_at_once_and_lasts(eyes, user):
    eyes.select("more", "settings", "setting:gaze.dwell_ms", "choice:1500", "keyboard")
    eyes.look("key:a", 1.3)
    assert user.text == ""
    eyes.look("key:a", 0.5)
    assert (user.text, saved(user).gaze.dwell_ms) == ("A", 1500)


def test_a_way_of_selecting_that_the_user_cannot_work_undoes_itself(eyes, user):
    eyes.select(*EYES, "setting:gaze.method", "choice:switch")
    eyes.look(eyes.at(5, 0.5), 0.3)
    eyes.look("keep", 29)
    assert eyes.selected[-1] == "choice:switch" and saved(user).gaze.method == "dwell"
    eyes.look(eyes.at(5, 0.5), 2)
    eyes.select("keyboard", "key:a")


@pytest.mark.parametrize("method", ["switch", "blink", "scan"])
def test_call_and_back_still_work_by_gaze_while_another_way_of_selecting_is_tried(eyes, user, method):
    eyes.select(*EYES, "setting:gaze.method", f"choice:{method}", "call", "back", "keyboard", "key:a")
    assert (user.sounds.calling, user.text, saved(user).gaze.method) == (True, "A", "dwell")


def test_look_and_press(eyes, user):
    eyes.select(*EYES, "setting:gaze.method", "choice:switch")
    for target_id in "keep", "keyboard", "key:h", "key:i":
        eyes.look(target_id, 2)
        assert eyes.link.input.highlighted == {target_id}
        QTest.keyClick(eyes.window, Qt.Key.Key_Space)
    assert (user.text, saved(user).gaze.method) == ("Hi", "switch")
    physical.press(user.composer, physical.Control.TAB)
    assert not eyes.window.space_is_switch  # a helper is typing the partner's words


def test_a_long_blink_selects_and_is_sounded_while_the_eyes_are_shut(eyes, user):
    beeps = []
    eyes.link.blink_long_enough.connect(lambda: beeps.append(len(eyes.selected)))
    change(user, gaze={"method": "blink"})
    for shut in 0.2, 1:
        eyes.look("key:b", 1.5)
        eyes.freeze(shut)
    eyes.look("key:b", 0.2)
    assert (user.text, beeps) == ("B", [0])


def test_one_switch_types_speaks_calls_rests_and_changes_settings(eyes, user):
    change(user, gaze={"method": "scan"})
    scan_to(
        eyes, "key:n", "key:o", "speak", "call", "call", "rest", "wake", *EYES, "times", "setting:gaze.scan_step_ms"
    )
    scan_to(eyes, "choice:600")
    assert (user.sounds.said, saved(user).gaze.scan_step_ms) == (["No"], 600)


def test_a_switch_reaches_every_key_of_every_page(eyes, user):
    change(user, gaze={"method": "scan", "scan_step_ms": 300})
    for path in user.visit_every_page():
        if len(path) <= 3:
            rows = eyes.link.input._selector._scanner._rows
            live = {target.id for target in user.composer.screen.targets if target.action}
            assert {key.id for row in rows for key in row} == live, path


def test_when_gaze_fails_the_switch_scans_with_no_change_of_settings(eyes, user):
    eyes.select("key:h")
    eyes.freeze(4)
    scan_to(eyes, "call", key=Qt.Key.Key_F8)
    assert user.sounds.calling


def follow_dots(eyes, offset, tremor):
    for _ in range(600):
        dots = [panel for panel in eyes.composer.screen.panels if isinstance(panel, DotPanel)]
        if not dots:
            return
        x, y = eyes.at(*dots[0].rect.centre)
        eyes.look(Point(x + offset, y), 0.1, tremor)


@pytest.mark.parametrize(("tremor", "layout"), [(6, "layout:full"), (90, "layout:two-step")])
def test_the_check_reports_corrects_and_recommends(eyes, user, tremor, layout):
    eyes.window.fill_monitor()
    eyes.select(*EYES, "check")
    follow_dots(eyes, 120, tremor)
    screen = user.composer.screen
    assert "Accuracy" in screen.panels[0].text and "Precision" in screen.panels[0].text
    assert screen.target(layout).hint == "Recommended"
    eyes.select(layout)
    assert saved(user).display.large_keys == (layout == "layout:two-step")
    eyes.glance_at_message()
    x, y = eyes.centre("call")
    eyes.look(Point(x + 120, y), 1)
    assert user.sounds.calling


def test_forgetting_the_check_takes_its_correction_away(display, eyes, user):
    eyes.window.fill_monitor()
    eyes.select(*EYES, "check")
    follow_dots(eyes, 60, 6)
    eyes.select("back", "reset-drift", "reset-check")
    eyes.look(Point(900, 100), 0.5, tremor=1)
    assert eyes.link.input.point.x == pytest.approx(900, abs=3)


def test_the_check_ends_by_itself_with_the_eyes_shut_and_call_works_during_it(eyes, user):
    eyes.select(*EYES, "check")
    eyes.freeze(45)
    assert "not seen" in user.composer.screen.panels[0].text
    eyes.select("back", "check")
    eyes.freeze(5)
    eyes.select("call")
    assert user.sounds.calling


def test_large_keys_type_with_prediction_through_an_error_of_two_degrees(qapp):
    user = Typist()
    eyes = Gazer(user.composer)
    eyes.select("more", "settings", "setting:display.large_keys", "choice:True", "keyboard")

    def choose(target_id):
        count, (x, y) = len(eyes.selected), eyes.centre(target_id)
        eyes.glance_at_message()
        eyes.look(Point(x + 70, y + 70), 5, tremor=15, until=lambda: eyes.selected[count:])
        assert eyes.selected[count:] == [target_id]

    for target_id in "group:key:k", "key:t", "group:key:u", "key:y", "group:sentence:0", "sentence:0", "speak":
        choose(target_id)
    assert user.sounds.said[0].startswith("Thank you")


@pytest.mark.parametrize("layout", ["qwerty", "spanish"])
def test_large_keys_reach_all_of_every_page_in_two_steps_with_call_in_one(layout):
    user = Typist()
    change(user, display={"layout": layout})
    user.type("ty")
    composer = user.composer
    for path in user.visit_every_page():
        wanted = {target.id for target in composer.screen.targets if target.action} - {"lesson"}  # it needs letters
        change(user, display={"large_keys": True})
        screens = [composer.screen]
        for group in [target.id for target in composer.screen.targets if target.id.startswith("group:")]:
            composer.select(group)
            screens.append(composer.screen)
            composer.select("group:back")
        assert all(len(screen.targets) <= 12 and screen.target("call").action for screen in screens), path
        assert wanted <= {target.id for screen in screens for target in screen.targets if target.action}, path
        change(user, display={"large_keys": False})


def test_recording_is_off_until_chosen_and_shown_while_on(eyes, user):
    def titles():
        eyes.glance_at_message()
        return [notice.title for notice in user.composer.notices.all()]

    assert titles() == ["Pointer: tracking"]
    eyes.select(*EYES, "setting:gaze.record", "choice:True")
    assert "Recording gaze" in titles()
