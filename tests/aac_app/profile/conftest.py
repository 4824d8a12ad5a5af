from contextlib import closing

import pytest

from aac_app.profile.store import Profile


@pytest.fixture
def profile(tmp_path):
    with closing(Profile.open(tmp_path / "Ana's #1 profile")) as profile:
        yield profile
