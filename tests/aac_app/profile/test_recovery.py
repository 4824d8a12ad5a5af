import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from aac_app.profile.entries import make_entry
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import DamagedError
from aac_app.profile.storage import backups, copies
from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.requests import Lesson
from tests.support.faults import full_disk
from tests.support.typist import HeldBackPredictions, Typist

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions and limits")


def backed_up(folder, word="Muñoz"):
    with closing(Profile.open(folder)) as profile:
        profile.entries.add(make_entry(word))
    backups.back_up(folder)
    return folder / DATABASE


def speaks(profile):
    user = Typist(HeldBackPredictions(), profile)
    user.type("hi")
    user.select("speak")
    return user.sounds.said == ["Hi"]


DAMAGE = {
    "overwritten": lambda content: b"not a database" * 500,
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed after the header": lambda content: content[:4096] + bytes(len(content) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_kept_aside_and_the_backup_loads(tmp_path, damage):
    file = backed_up(tmp_path)
    file.write_bytes(damaged := damage(file.read_bytes()))
    profile, trouble = open_for_speaking(tmp_path)
    with closing(profile):
        assert (trouble.title, profile.entries.own("word"), profile.folder) == ("Backup loaded", ["Muñoz"], tmp_path)
        assert speaks(profile)
    assert [kept.read_bytes() for kept in tmp_path.glob(f"damaged-*/{DATABASE}")] == [damaged]


def test_a_second_damaged_database_does_not_replace_the_first(tmp_path):
    for content in b"first" * 100, b"second" * 100:
        (tmp_path / DATABASE).write_bytes(content)
        profile, trouble = open_for_speaking(tmp_path)
        profile.close()
        assert trouble.title == "New profile"
    assert {kept.read_bytes()[:5] for kept in tmp_path.glob("damaged-*/*")} == {b"first", b"secon"}


def test_a_damaged_backup_gives_way_to_an_older_one(tmp_path):
    backed_up(tmp_path, "Older")
    copies.newest_first(tmp_path)[0].rename(tmp_path / copies.FOLDER / "auto-2020-01-01.sqlite3")
    for file in backed_up(tmp_path, "Newer"), copies.newest_first(tmp_path)[0]:
        file.write_bytes(b"rubbish" * 100)
    profile, _ = open_for_speaking(tmp_path)
    with closing(profile):
        assert profile.entries.own("word") == ["Older"]


def test_damage_that_start_up_does_not_read_never_reaches_the_backups(tmp_path):
    file = backed_up(tmp_path)
    with closing(Profile.open(tmp_path)) as profile:
        (page,) = profile.column("SELECT rootpage FROM sqlite_schema WHERE name = 'recordings'")
    with file.open("r+b") as content:
        content.seek((page - 1) * 4096)
        content.write(b"\xff" * 4096)
    good = copies.newest_first(tmp_path)[0].read_bytes()
    with pytest.raises(DamagedError):
        backups.check(tmp_path)
    assert [backup.read_bytes() for backup in copies.newest_first(tmp_path)] == [good]


def test_only_a_few_backups_are_kept_and_opening_makes_none(tmp_path):
    open_for_speaking(tmp_path)[0].close()
    assert not copies.newest_first(tmp_path)
    for day in range(1, 6):
        backed_up(tmp_path, f"Word{day}")
        copies.newest_first(tmp_path)[0].rename(tmp_path / copies.FOLDER / f"auto-2020-01-0{day}.sqlite3")
    assert [file.stem[-1] for file in copies.newest_first(tmp_path)] == ["5", "4", "3"]


def test_damaged_settings_fall_back_to_the_last_good_copy(tmp_path):
    settings = Settings().changed(display={"theme": "light"}, gaze={"dwell_ms": 900})
    with closing(Profile.open(tmp_path)) as profile:
        profile.save_settings(settings)
        profile.run("UPDATE settings SET json = '{\"dwell_ms\": 1}' WHERE section = 'gaze'")
    profile, trouble = open_for_speaking(tmp_path)
    with closing(profile):
        assert (profile.settings(), trouble.title, profile.damaged_settings) == (settings, "Settings repaired", set())


def test_a_newer_profile_is_left_as_it_is_and_the_user_can_speak(tmp_path):
    file = backed_up(tmp_path)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 999")
    before = file.read_bytes()
    profile, trouble = open_for_speaking(tmp_path)
    assert "newer version" in trouble.detail
    assert speaks(profile)
    assert file.read_bytes() == before


def test_a_full_disk_is_explained_and_saving_resumes_when_there_is_room(profile):
    user = Typist(HeldBackPredictions(), profile)
    profile.run("PRAGMA max_page_count = 1")
    user.composer.edit(lambda draft: draft.pick_sentence("More than a page holds. " * 400))
    user.select("speak")
    (notice,) = user.composer.notices.all()
    assert (len(user.sounds.said), notice.title, "disk is full" in notice.detail) == (1, "Not saving", True)
    profile.run("PRAGMA max_page_count = 100000")
    user.type("a")
    assert (user.composer.notices.all(), profile.draft()) == ((), ("A", ""))


def test_a_profile_that_another_program_holds_is_named_and_takes_the_messages_later(tmp_path, monkeypatch):
    with closing(open_for_speaking(tmp_path)[0]) as profile, closing(sqlite3.connect(tmp_path / DATABASE)) as other:
        user = Typist(HeldBackPredictions(), profile)
        other.execute("BEGIN EXCLUSIVE")
        for message in "hi", "bye":
            user.type(message)
            user.select("speak")
        assert user.composer.notices.all() == ()
        monkeypatch.setattr("aac_app.profile.storage.database.BUSY_SECONDS", 0)
        user.composer.catch_up()
        assert "another program" in user.composer.notices.all()[0].detail
        other.rollback()
        user.composer.catch_up()
        assert ([message.text for message in profile.history.search()], user.composer.notices.all()) == (
            ["Bye", "Hi"],
            (),
        )


@posix_only
@pytest.mark.parametrize("state", ["new", "used", "damaged"])
def test_with_no_room_for_any_file_the_user_can_speak(tmp_path, state):
    if state != "new":
        file = backed_up(tmp_path)
    if state == "damaged":
        file.write_bytes(b"rubbish" * 100)
    with full_disk():
        profile, trouble = open_for_speaking(tmp_path)
        spoke = speaks(profile)
    with closing(profile):
        assert (spoke, trouble.title) == (True, "Not saving")
        assert profile.entries.own("word") == ([] if state == "new" else ["Muñoz"])
    profile, _ = open_for_speaking(tmp_path)
    with closing(profile):
        assert (profile.folder, profile.entries.own("word")) == (tmp_path, [] if state == "new" else ["Muñoz"])


@posix_only
def test_a_read_only_profile_still_gives_its_words_and_history():
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other accounts
        folder, account = Path(name), os.geteuid()
        file = backed_up(folder)
        with closing(Profile.open(folder)) as profile:
            profile.keep_message(Lesson("Hello Ana", "a"))
        file.chmod(0o444)
        folder.chmod(0o555)
        os.seteuid(account or 65534)  # permissions do not bind root
        try:
            profile, trouble = open_for_speaking(folder)
        finally:
            os.seteuid(account)
        with closing(profile):
            assert "read-only" in trouble.detail
            assert (profile.background().vocabulary, profile.background().phrases) == (("Muñoz",), ("Hello Ana",))
            assert speaks(profile)
        folder.chmod(0o700)


def test_damage_is_repaired_while_set_up_has_the_profile_open(tmp_path, open_files_stay_put):
    backed_up(tmp_path)
    with closing(Profile.open(tmp_path)) as set_up:
        set_up.run("DROP TABLE settings")
        keyboard, trouble = open_for_speaking(tmp_path)
        with closing(keyboard):
            set_up.entries.add(make_entry("Later"))
            assert (trouble.title, keyboard.entries.own("word")) == ("Backup loaded", ["Later", "Muñoz"])
