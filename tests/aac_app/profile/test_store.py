import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from aac_app.profile.reference import settings_reference
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile, read_knowledge
from aac_app.settings.schema import Settings, all_settings
from predictors.requests import Lesson
from tests.support.typist import HeldBackPredictions, Typist


def test_what_is_saved_comes_back(profile):
    settings = Settings().changed(display={"theme": "light"}, prediction={"language": "es"})
    lesson = Lesson("'); DROP TABLE messages; -- Muñoz", "tea")
    profile.save_settings(settings)
    profile.save_draft("I wa", "ter")
    profile.keep_message(lesson)
    with closing(Profile.open(profile.folder)) as again:
        assert (again.settings(), again.draft(), again.lessons()) == (settings, ("I wa", "ter"), [lesson])


def test_knowledge_is_read_without_touching_the_folder(profile):
    profile.save_settings(Settings().changed(prediction={"model": "small"}))
    profile.keep_message(Lesson("Call Marisol", "a"))
    files = {file: file.read_bytes() for file in profile.folder.iterdir()}
    options, background, lessons = read_knowledge(profile.folder)
    assert (options.model, background.phrases, lessons) == ("small", ("Call Marisol",), [Lesson("Call Marisol", "a")])
    assert {file: file.read_bytes() for file in profile.folder.iterdir()} == files


def test_a_missing_profile_is_named_and_not_made(tmp_path):
    with pytest.raises(ProfileError, match="no Sayso profile"):
        read_knowledge(tmp_path / "none")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="the account's own folder protects it there")
def test_files_are_private_to_the_account(profile):
    assert all(path.stat().st_mode & 0o077 == 0 for path in (profile.folder, *profile.folder.iterdir()))


def test_a_newer_profile_is_refused_untouched(profile):
    file = profile.folder / DATABASE
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 999")
    before = file.read_bytes()
    with pytest.raises(ProfileError, match="newer version"):
        Profile.open(profile.folder)
    assert file.read_bytes() == before


def test_only_what_was_ever_changed_is_saved_even_if_changed_back(profile):
    with profile.transaction() as database:
        database.execute("REPLACE INTO settings VALUES ('display', '{', '{')")
    profile.save_settings(Settings().changed(gaze={"dwell_ms": 600}))
    profile.save_settings(Settings())
    assert profile.run("SELECT section, json FROM settings WHERE json != '{}'") == [("gaze", '{"dwell_ms":0}')]


def test_settings_are_saved_whole_or_not_at_all(profile):
    with profile.transaction() as database:
        database.execute(
            "CREATE TRIGGER full BEFORE INSERT ON settings WHEN NEW.section = 'gaze' "
            "BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    with pytest.raises(ProfileError):
        profile.save_settings(Settings().changed(display={"theme": "light"}))
    assert profile.settings() == Settings()


def test_a_damaged_section_costs_only_itself(profile):
    profile.save_settings(Settings().changed(display={"theme": "light"}, gaze={"dwell_ms": 900}))
    with profile.transaction() as database:
        database.execute("UPDATE settings SET json = '{', last_good = '{' WHERE section = 'display'")
    assert profile.settings() == Settings().changed(gaze={"dwell_ms": 900})


def test_a_profile_that_cannot_be_written_still_speaks_and_says_so(profile):
    user = Typist(HeldBackPredictions(), profile)
    with profile.transaction() as database:
        database.execute("PRAGMA query_only = ON")
    user.type("hi")
    user.select("speak")
    assert user.sounds.said == ["Hi"]
    assert [notice.title for notice in user.composer.notices.all()] == ["Not saving"]


@pytest.mark.parametrize("change", [{"gaze": {"dwell_ms": 1}}, {"display": {"thme": "dark"}}, {"nothing": {}}])
def test_a_bad_setting_is_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        Settings().changed(**change)


@pytest.mark.parametrize(
    "choice", [each for each in all_settings().values() if each.key], ids=lambda choice: choice.name
)
def test_every_choice_is_valid_and_the_default_is_one(choice):
    assert choice.value(Settings()) in choice.menu
    assert all(choice.value(Settings().changed(**choice.set_to(value))) == value for value in choice.menu)


def test_the_settings_reference_is_current():
    page = Path(__file__).parents[3] / "docs" / "settings.md"
    assert page.read_text(encoding="utf-8") == settings_reference(), "run the command at the top of docs/settings.md"
