"""A helper's window never stays in the user's way."""

from contextlib import closing

import pytest

from aac_app.clinic import Condition, actions
from aac_app.clinic.live import Task
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.composer.pages.other_windows import SetupPage
from aac_app.profile.store import Profile
from aac_app.shell.helper_window import Attendance
from tests.support.caregiver import Caregiver
from tests.support.waiting import wait_until


@pytest.fixture
def covered(open_app, folder):
    """The app, under a set-up window that has been left with a question open."""
    app = open_app()
    with closing(Caregiver(folder)) as helper, closing(Attendance(helper.window, folder, "set-up")) as attendance:
        attendance.come_forward()
        helper.open_tab("History")
        helper.press("Erase all")
        wait_until(lambda: isinstance(app.composer.page, SetupPage))
        yield app, attendance
        helper.confirm("Cancel")


def test_the_users_keys_come_back_each_time_that_set_up_does(covered):
    app, attendance = covered
    app.composer.select("keyboard")
    wait_until(lambda: not app.other_windows.in_use, 15)
    attendance.come_forward()
    wait_until(lambda: isinstance(app.composer.page, SetupPage), 15)


def test_a_clinic_session_takes_the_screen_for_the_client(covered, folder):
    app, _ = covered
    with closing(Profile.open(folder)) as clinician:
        actions.start(clinician, Task.CONVERSATION, [Condition.LETTERS], [], 1, 0)
    wait_until(lambda: isinstance(app.composer.page, KeyboardPage) and not app.other_windows.in_use, 15)


def test_set_up_does_not_stay_maximised_over_the_call_key(covered):
    _, attendance = covered
    window = attendance.parent()
    window.showMaximized()
    assert window.isMaximized()
    wait_until(lambda: not window.isMaximized(), 15)
