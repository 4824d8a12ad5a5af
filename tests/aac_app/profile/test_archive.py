import sys
import zipfile
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies
from aac_app.profile.storage.files import DATABASE, file_address
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.requests import Lesson

pytestmark = pytest.mark.usefixtures("open_files_stay_put")


def contents(profile):
    rows = {table: profile.run(f"SELECT * FROM {table}") for table in copies.tables(profile.connection)}
    return rows | {"state": [row for row in rows["state"] if row[0] != "erasure"]}


@pytest.fixture
def backup(profile, tmp_path):
    profile.entries.add(make_entry("Łukasz", pronunciation="woo kash"))
    profile.keep_message(Lesson("Hello", "a"), profile.partners.save(Partner("Ana")).uid)
    profile.documents.add("letter", "Dear all")
    profile.recordings.save("i love you", "I love you.", b"fLaC\0\1")
    profile.save_settings(Settings().changed(display={"theme": "light"}))
    (profile.folder / "gaze").mkdir()
    (profile.folder / "gaze" / "corrections.json").write_text("{}")
    write_backup(profile.folder, tmp_path / "all.sayso")
    return tmp_path / "all.sayso"


def test_one_file_brings_back_the_whole_profile(profile, backup, tmp_path):
    restore_backup(backup, folder := tmp_path / "new computer")
    with closing(Profile.open(folder)) as restored:
        assert contents(restored) == contents(profile)
        assert restored.recordings.sound("i love you") == b"fLaC\0\1"
    assert (folder / "gaze" / "corrections.json").read_text() == "{}"
    if sys.platform != "win32":
        assert all(path.stat().st_mode & 0o077 == 0 for path in (backup, folder, *folder.rglob("*")))


def test_a_restore_reaches_an_open_profile_and_can_be_taken_back(profile, backup):
    profile.entries.add(make_entry("Later"))
    restore_backup(backup, profile.folder)
    assert profile.entries.own("word") == ["Łukasz"]
    restore_backup(profile.folder / copies.FOLDER / "before-restore.sqlite3", profile.folder)
    assert profile.entries.own("word") == ["Later", "Łukasz"]


def test_a_restore_keeps_a_damaged_database_aside(backup, tmp_path):
    (folder := tmp_path / "broken").mkdir()
    (folder / DATABASE).write_bytes(b"rubbish" * 100)
    restore_backup(backup, folder)
    assert [file.read_bytes() for file in folder.glob("damaged-*/*")] == [b"rubbish" * 100]


@pytest.mark.parametrize("fault", ["newer version", "damaged", "leaves the archive", "not a Sayso backup"])
def test_a_bad_backup_changes_nothing(profile, tmp_path, fault):
    files = {file.name: file.read_bytes() for file in profile.folder.iterdir()}
    good = files[DATABASE]
    members = {
        "newer version": {DATABASE: good[:60] + (999).to_bytes(4) + good[64:]},
        "damaged": {DATABASE: good[:5000]},
        "leaves the archive": {DATABASE: good, "gaze/../../outside": b"x"},
        "not a Sayso backup": {"holiday.jpg": b"x"},
    }
    with zipfile.ZipFile(tmp_path / "bad.sayso", "w") as archive:
        for name, content in members[fault].items():
            archive.writestr(name, content)
    with pytest.raises(ProfileError, match=fault):
        restore_backup(tmp_path / "bad.sayso", profile.folder)
    assert {file.name: file.read_bytes() for file in profile.folder.iterdir()} == files


def test_a_damaged_profile_is_restored_under_a_window_that_has_it_open(profile, backup):
    profile.run("DROP TABLE draft")
    restore_backup(backup, profile.folder)
    profile.save_draft("Hi", "")
    with closing(Profile.open(profile.folder)) as reopened:
        assert (reopened.draft(), reopened.entries.own("word")) == (("Hi", ""), ["Łukasz"])


@pytest.mark.parametrize("name", ["plain", "profile.sqlite3", "Zoë's 100% #1.sayso"])
def test_a_backup_of_any_name_can_be_saved_again_and_restored(profile, tmp_path, name):
    write_backup(profile.folder, tmp_path / name)
    profile.entries.add(make_entry("Later"))
    write_backup(profile.folder, tmp_path / name)
    restore_backup(tmp_path / name, tmp_path / "new")
    with closing(Profile.open(tmp_path / "new")) as restored:
        assert restored.entries.own("word") == ["Later"]


def test_a_backup_does_not_replace_another_kind_of_file(profile, tmp_path):
    (file := tmp_path / "words.csv").write_text("Ana")
    with pytest.raises(ProfileError, match="left alone"):
        write_backup(profile.folder, file)
    assert file.read_text() == "Ana"


def test_a_file_that_is_open_elsewhere_is_kept_and_the_cause_is_named(profile, backup):
    before = backup.read_bytes()
    with backup.open("rb"), pytest.raises(ProfileError, match="open in another program"):
        write_backup(profile.folder, backup)
    assert (backup.read_bytes(), list(backup.parent.glob("*.part"))) == (before, [])


@pytest.mark.parametrize("path", [r"\\server\share\profile.sqlite3", r"C:\Users\Zoë #1\100%\profile.sqlite3"])
def test_a_windows_path_reaches_sqlite_whole_and_with_no_host(path):
    address = urlsplit(file_address(PureWindowsPath(path)))
    assert (address.netloc, unquote(address.path)) == ("", path)
