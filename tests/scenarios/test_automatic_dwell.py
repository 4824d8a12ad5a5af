from contextlib import closing

import pytest

from aac_app.profile.store import Profile
from tests.support.gazing import Gazer
from tests.support.typist import Typist


def sitting(folder):
    user = Typist(None, Profile.open(folder))
    eyes = Gazer(user.composer)
    user.composer.change_settings(gaze={"dwell_ms": 0})
    return user, eyes


def shown(user):
    user.select("more", "settings")
    hint = user.composer.screen.target("setting:gaze.dwell_ms").hint
    user.select("keyboard")
    return hint


def test_the_pace_is_shown_outlasts_a_restart_and_gives_way_to_a_choice(qapp, tmp_path):
    user, eyes = sitting(tmp_path)
    with closing(user.composer.profile.stored), closing(eyes.link):
        assert shown(user) == "Auto, 0.8 s"
        eyes.select(*["key:a", "key:m"] * 10)
        assert shown(user) == "Auto, 0.73 s"

    user, eyes = sitting(tmp_path)
    with closing(user.composer.profile.stored), closing(eyes.link):
        learned = shown(user)
        assert float(learned.split()[-2]) == pytest.approx(0.73, abs=0.02)
        eyes.select("more", "settings", "setting:gaze.dwell_ms", "choice:800", "keyboard", "key:a", "key:m")
        assert shown(user) == "0.8 s"
        eyes.select("more", "settings", "setting:gaze.dwell_ms", "choice:0", "keyboard")
        assert shown(user) == learned


@pytest.mark.parametrize(
    ("stored", "letter_ms", "adapts"),
    [
        ("{}", 800, True),
        ('{"dwell_ms": 800}', 800, False),
        ('{"adaptive_dwell": false}', 800, False),
        ('{"dwell_ms": 1200, "adaptive_dwell": true}', 1200, True),
    ],
)
def test_what_was_chosen_in_an_earlier_version_stands(stored, letter_ms, adapts):
    with closing(Profile.temporary()) as profile:
        profile.run("REPLACE INTO settings VALUES ('gaze', ?1, ?1)", stored)
        assert (profile.settings().gaze.letter_ms, profile.settings().gaze.adapts) == (letter_ms, adapts)
