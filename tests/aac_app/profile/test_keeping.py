"""Nothing that was kept is lost: by a backup, a restore, a wrong clock, a kill or a full disk."""

import os
import sqlite3
import sys
import threading
import time
import tracemalloc
import zipfile
from contextlib import closing

import pytest

from aac_app.caregiver import backups as caregiver
from aac_app.caregiver import exporting
from aac_app.profile.archive import AUDIO, restore_backup, write_backup
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner
from aac_app.profile.recordings import Original
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups, copies
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.files import DATABASE, clear_leftovers
from aac_app.profile.store import Profile, read_knowledge
from aac_app.settings.schema import Settings
from predictors.requests import Lesson
from tests.support.faults import Kill, full_disk
from tests.support.importing import import_entries
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits")


@pytest.fixture
def keyboard(tmp_path):
    with closing(open_for_speaking(tmp_path / "computer" / "profile")[0]) as profile:
        yield profile


def say(user, *messages):
    for message in messages:
        user.type(message)
        user.select("speak")


def said(profile):
    return [message.text for message in profile.history.search()][::-1]


def rows(profile):
    return {table: profile.run(f"SELECT rowid, * FROM {table}") for table in copies.tables(profile.connection)}


def test_messages_are_saved_while_a_backup_is_stuck_on_its_disk(keyboard, tmp_path, monkeypatch):
    reading, go_on, check = threading.Event(), threading.Event(), copies.version_of

    def stuck(database):
        version = check(database)
        if database.in_transaction:
            reading.set()
            go_on.wait(30)
        return version

    monkeypatch.setattr(copies, "version_of", stuck)
    backup = threading.Thread(target=write_backup, args=(keyboard.folder, tmp_path / "all.sayso"))
    backup.start()
    assert reading.wait(30)
    user = Typist(HeldBackPredictions(), keyboard)
    say(user, "hi", "hi", "bye")
    assert (said(keyboard), keyboard.is_behind, user.composer.notices.all()) == (["Hi", "Hi", "Bye"], False, ())
    go_on.set()
    backup.join()


def test_a_message_that_is_waiting_for_the_database_outlives_a_kill(keyboard):
    ana = keyboard.partners.save(Partner("Ana"))
    user = Typist(HeldBackPredictions(), keyboard)
    user.select("more", "people", f"partner:{ana.id}")
    with closing(sqlite3.connect(keyboard.folder / DATABASE)) as other:
        other.execute("BEGIN IMMEDIATE")
        say(user, "hi")
        keyboard.connection.close()
    for _ in range(2):
        with closing(open_for_speaking(keyboard.folder)[0]) as reopened:
            assert [message[:2] for message in reopened.history.search()] == [("Hi", "Ana")]


@posix_only
def test_what_a_full_disk_refused_is_saved_in_order_once_there_is_room(keyboard):
    user = Typist(HeldBackPredictions(), keyboard)
    with full_disk():
        say(user, "one", "two")
        user.composer.change_settings(display={"theme": "light"})
        user.type("thr")
        notices = [notice.title for notice in user.composer.notices.all()]
    user.composer.catch_up()
    assert (notices, user.composer.notices.all()) == (["Not saving"], ())
    with closing(Profile.snapshot(keyboard.folder)) as saved:
        assert (said(saved), saved.draft(), saved.settings().display.theme) == (["One", "Two"], ("Thr", ""), "light")


def test_a_backup_after_a_few_changes_writes_only_those_and_misses_none(profile):
    import_entries(profile, [make_entry(f"Phrase {number}.") for number in range(3000)], "many.csv")
    profile.documents.add("letter", "Dear all")
    backups.back_up(profile.folder)
    before = (file := copies.newest_first(profile.folder)[0]).read_bytes()
    identity = file.stat().st_ino
    profile.keep_message(Lesson("Hello", "a"), profile.partners.save(Partner("Ana")).uid)
    profile.entries.replace(make_entry("Phrase 7."), make_entry("Phrase seven."))
    profile.documents.add("letter", "Dear Ana")
    profile.recordings.save("hello", "Hello", b"sound")
    profile.save_settings(Settings().changed(display={"theme": "light"}))
    backups.back_up(profile.folder)
    after = file.read_bytes()
    changed = sum(before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(before), 4096))
    assert (file.stat().st_ino, changed < len(before) / 4096 / 5) == (identity, True)
    with closing(Profile.copy_of(file, profile.folder)) as copy:
        assert rows(copy) == rows(profile)


def test_every_table_is_followed_by_the_backups(profile):
    logged = set(profile.column("SELECT tbl_name FROM sqlite_schema WHERE name LIKE 'log_%'"))
    assert set(copies.tables(profile.connection)) - logged == {"draft", "calibration"}  # always empty in a profile


def test_the_newest_content_loads_and_stays_whatever_the_clock_said(profile):
    folder, tomorrow = profile.folder, time.time() + 86_400
    for word in "Stale", "Good":
        profile.entries.add(make_entry(word))
        backups.back_up(folder)
        if word == "Stale":
            stale = copies.newest_first(folder)[0].rename(folder / copies.FOLDER / "auto-2999-01-01.sqlite3")
    os.utime(stale, (tomorrow, tomorrow))
    profile.close()
    for _ in range(2):
        (folder / DATABASE).write_bytes(b"rubbish" * 100)
        with closing(open_for_speaking(folder)[0]) as recovered:
            assert recovered.entries.own("word") == ["Good", "Stale"]
            backups.back_up(folder)


def test_a_damaged_backup_of_today_is_made_again(profile):
    backups.back_up(profile.folder)
    with (file := copies.newest_first(profile.folder)[0]).open("r+b") as content:
        content.seek(-8192, os.SEEK_END)
        content.write(b"\xff" * 8192)
    backups.check(profile.folder)
    backups.back_up(profile.folder)
    assert copies.is_sound(file)


def test_what_any_restore_replaced_can_be_brought_back(profile, tmp_path):
    calibration = profile.folder / "gaze" / "corrections.json"
    calibration.parent.mkdir()
    calibration.write_text("old")
    write_backup(profile.folder, tmp_path / "old.sayso")
    profile.recordings.save("hello", "Hello", b"the only copy")
    calibration.write_text("new")
    for _ in range(5):
        restore_backup(tmp_path / "old.sayso", profile.folder)
    assert (profile.recordings.texts(), calibration.read_text()) == ({}, "old")
    *later, first = caregiver.set_aside(profile.folder)
    assert (len(later), first.contents) == (4, "0 messages, 0 saved items, 1 recording")
    caregiver.bringing_back(profile.folder, first).agree()
    assert (profile.recordings.sound("hello"), calibration.read_text()) == (b"the only copy", "new")


def test_a_restore_keeps_the_message_on_the_screen(keyboard, tmp_path):
    write_backup(keyboard.folder, tmp_path / "old.sayso")
    Typist(HeldBackPredictions(), keyboard).type("half")
    restore_backup(tmp_path / "old.sayso", keyboard.folder)
    with closing(open_for_speaking(keyboard.folder)[0]) as after_a_crash:
        assert after_a_crash.draft() == ("Half", "")


def test_damage_is_repaired_under_a_keyboard_and_a_set_up_that_share_a_log(keyboard):
    user = Typist(HeldBackPredictions(), keyboard)
    say(user, "hi")
    backups.back_up(keyboard.folder)
    with closing(Profile.open(keyboard.folder)) as set_up:
        set_up.recordings.save("hello", "Hello", b"since the backup")
        set_up.run("DROP TABLE messages")
        say(user, "bye")
        user.composer.catch_up()
        set_up.entries.add(make_entry("Later"))
        assert (said(set_up), keyboard.entries.own("word")) == (["Hi", "Bye"], ["Later"])
        assert keyboard.recordings.sound("hello") == b"since the backup"


@pytest.mark.parametrize("work", ["backup", "restore"])
def test_what_a_kill_leaves_is_cleared_at_the_next_start(tmp_path, work):
    root = tmp_path / "computer"
    folder, file = root / "profile", root / "stick" / "all.sayso"
    file.parent.mkdir(parents=True)
    (other := file.with_name("film.part")).touch()
    with closing(Profile.open(folder)) as profile:
        profile.recordings.save("hello", "Hello", b"sound")
    write_backup(folder, file)
    halfway = sys.maxsize
    for _ in "counted", "killed":  # each version of Python counts lines in its own way
        with Kill(root, halfway) as kill:
            write_backup(folder, file) if work == "backup" else restore_backup(file, folder)
        halfway = kill.lines // 2
    kill.leave_files()
    assert set(root.rglob("*.part*")) > {other}
    open_for_speaking(folder)[0].close()
    assert list(root.rglob("*.part*")) == [other]


def test_the_scratch_file_of_a_living_process_stays(tmp_path):
    (theirs := tmp_path / f"sayso-{os.getppid()}-0123abcd.part").touch()
    clear_leftovers(tmp_path)
    assert theirs.exists()


def test_takes_keep_their_originals_through_a_backup_and_one_is_chosen(profile, tmp_path):
    (given := tmp_path / "Hello.M4A").write_bytes(b"as the phone made it")
    assert profile.recordings.save("hello", "Hello", b"first", Original(given, given.suffix, 1000.0, 4.5))
    assert not profile.recordings.save("hello", "Hello", b"first", Original(given, given.suffix, 2000.0, 4.5))
    profile.recordings.save("hello", "Hello", b"second")
    assert profile.recordings.sound("hello") == b"first"
    profile.recordings.choose(profile.recordings.takes()[1])
    write_backup(profile.folder, tmp_path / "all.sayso")
    restore_backup(tmp_path / "all.sayso", tmp_path / "new")
    with closing(Profile.open(tmp_path / "new")) as new:
        first, second = new.recordings.takes()
        assert (first.recorded_at, first.seconds, first.plays, second.plays) == (1000.0, 4.5, False, True)
        original = new.recordings.original_of(first)
        assert (original.suffix, original.read_bytes()) == (".m4a", b"as the phone made it")
        assert new.recordings.sound("hello") == b"second"


def test_a_damaged_sound_gives_way_to_another_take_and_is_named_and_mended(profile, tmp_path):
    for sound in b"first", b"second":
        profile.recordings.save("hello", "Hello", sound)
    write_backup(profile.folder, tmp_path / "good.sayso")
    profile.recordings.original_of(profile.recordings.takes()[0]).write_bytes(b"fir")
    assert profile.recordings.sound("hello") == b"second"
    with pytest.raises(ProfileError, match="without 1 sound file"):
        caregiver.save(profile.folder, tmp_path / "short.sayso")
    restore_backup(tmp_path / "good.sayso", profile.folder)
    assert profile.recordings.sound("hello") == b"first"


def test_a_backup_with_a_damaged_recording_changes_nothing(profile, tmp_path):
    profile.recordings.save("hello", "Hello", b"my own voice")
    write_backup(profile.folder, tmp_path / "good.sayso")
    with zipfile.ZipFile(tmp_path / "good.sayso") as good, zipfile.ZipFile(tmp_path / "bad.sayso", "w") as bad:
        bad.writestr(DATABASE, good.read(DATABASE))
        bad.writestr(AUDIO, good.read(AUDIO).replace(b"own voice", b"odd noise"))
    with pytest.raises(ProfileError, match="recording in it is damaged"):
        restore_backup(tmp_path / "bad.sayso", tmp_path / "new")
    assert files_holding(tmp_path / "new", "") == []


def test_a_name_in_a_foreign_database_cannot_reach_other_files(profile, tmp_path):
    (other := tmp_path / "photo.jpg").write_bytes(b"photo")
    profile.run("INSERT INTO takes (key, text, sound, original) VALUES ('a', 'A', ?1, ?1)", str(other))
    assert profile.recordings.sound("a") is None
    profile.recordings.remove(profile.recordings.takes())
    assert other.exists()


def test_memory_does_not_follow_the_recordings(profile, tmp_path):
    for number in range(20):
        profile.recordings.save(f"phrase {number}", f"Phrase {number}", os.urandom(500_000))

    def export():
        with closing(Profile.snapshot(profile.folder)) as snapshot:
            exporting.export(snapshot, tmp_path / "words.csv")

    tracemalloc.start()
    export()
    read_knowledge(profile.folder)
    write_backup(profile.folder, tmp_path / "all.sayso")
    restore_backup(tmp_path / "all.sayso", tmp_path / "new")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000
    assert (profile.folder / DATABASE).stat().st_size < 500_000
    assert len(list(AudioStore(tmp_path / "new").names())) == 20
