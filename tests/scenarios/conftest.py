from contextlib import closing

import pytest

from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from aac_app.shell.app import App
from keyboards.geometry import Point
from tests.support.gazing import Gazer
from tests.support.typist import HeldBackPredictions, Typist


@pytest.fixture
def folder(tmp_path):
    """A profile with no language model and no click, which keeps tests quick and their recordings clean."""
    with closing(Profile.open(tmp_path / "profile")) as profile:
        profile.save_settings(Settings().changed(prediction={"model": "off"}, voice={"click_volume": 0}))
    return tmp_path / "profile"


@pytest.fixture
def open_app(qapp, folder):
    """Opens the whole app in this process, with a pointer that never moves."""
    apps = []

    def open_app():
        apps.append(App(folder, pointer=lambda: Point(0, 0)))
        apps[-1].open(full_screen=False)
        return apps[-1]

    yield open_app
    for app in apps:
        app.close()


@pytest.fixture
def user():
    return Typist(HeldBackPredictions())


@pytest.fixture
def eyes(qapp, user):
    eyes = Gazer(user.composer)
    yield eyes
    eyes.link.close()
    eyes.window.close()
