"""Profiles and backups as each released format had them. Never make these files again."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from msgspec import to_builtins

from aac_app.audio.sound import Sound
from aac_app.clinic.diary.scores import read_scores
from aac_app.clinic.live.days import read_days
from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import make_report
from aac_app.gaze.correction import Corrections
from aac_app.profile.archive import restore_backup
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups, copies
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile
from aac_app.profile.texts import Text
from aac_app.speech.measures.results import Measurement
from keyboards.geometry import Point
from predictors.requests import word_digest
from tests.support.faults import Kill, full_disk
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist

RELEASED = Path(__file__).parent / "released" / "version-2"


@pytest.fixture(params=["opened", "restored"])
def way(request):
    return request.param


@pytest.fixture
def profile(way, tmp_path):
    folder = tmp_path / "Zoë's 100% profile"
    if way == "opened":
        shutil.copytree(RELEASED / "profile", folder)
    else:
        restore_backup(RELEASED / "backup.sayso", folder)
    profile, trouble = open_for_speaking(folder)
    with closing(profile):
        assert trouble is None
        yield profile


@pytest.fixture
def original():
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize((RELEASED / "profile" / DATABASE).read_bytes())
        yield database


def test_no_row_is_lost(profile, original):
    tables = {name for (name,) in original.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    for table in tables - {"draft", "recordings", "sqlite_sequence"}:
        rows = original.execute(f"SELECT * FROM {table}")
        columns, saved = ", ".join(f'"{column[0]}"' for column in rows.description), set(rows)
        assert saved and saved <= set(profile.run(f"SELECT {columns} FROM {table}")), table
    for key, text, flac in original.execute("SELECT * FROM recordings"):
        assert (profile.recordings.texts()[key], profile.recordings.sound(key)) == (text, flac)


def test_every_setting_keeps_its_value(profile, original):
    settings = to_builtins(profile.settings())
    for section, saved in original.execute("SELECT section, json FROM settings"):
        assert json.loads(saved).items() <= settings[section].items()
    assert Corrections(profile.folder / "gaze").apply("pointer", Point(0.52, 0.49)) == pytest.approx((0.5, 0.5))


def test_the_users_own_things_can_be_used(profile, way):
    assert profile.draft() == (("Could you open", " the window") if way == "opened" else ("", ""))
    assert profile.entries.pronunciations() == {"Łukasz": "woo kash", "Muñoz": "moon yoth"}
    assert profile.entries.shortcuts() == {"addr": "I live at 12 Elm Road."}
    assert profile.partners.all()[0] == Partner("Ana", "daughter", "She keeps bees.", id=1)
    assert profile.partners.company() == PartnerAndTopic(1, "the garden")
    assert [lesson.text for lesson in profile.lessons()] == [
        "Dear Zoë, we sailed to Skye.",
        "Good morning",
        "How are the bees?",
        "My neck hurts.",
    ]
    assert profile.texts.all() == [Text("Toast", "Welcome, everyone. Raise a glass.", 1, 1)]
    assert Sound.decode(profile.recordings.sound(phrase_key("I love you"))).seconds == pytest.approx(0.2)
    assert profile.imports.undo() == "names.csv"
    assert (profile.entries.own("word"), list(profile.entries.pronunciations())) == (["Muñoz", "Łukasz"], ["Łukasz"])


def test_clinic_sessions_can_be_reported(profile):
    report = make_report(Records(profile).sessions(), include_text=True)
    assert [(trial.task, trial.text["typed"], trial.selections) for trial in report.trials] == [
        ("copy", "Thank you", 10),
        ("conversation", "Good morning", 13),
    ]
    assert report.trials[0].measures["wpm"] == pytest.approx(10.8)


@contextmanager
def opened_whole(version, way, folder):
    released = RELEASED.with_name(f"version-{version}")
    if way == "opened":
        shutil.copytree(released / "profile", folder)
    else:
        restore_backup(released / "backup.sayso", folder)
    profile, trouble = open_for_speaking(folder)
    with closing(profile), closing(sqlite3.connect(":memory:")) as original:
        original.deserialize((released / "profile" / DATABASE).read_bytes())
        for table in copies.tables(original):
            rows = original.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            assert {row for row in rows if row[0] != "erasure"} <= set(profile.run(f"SELECT {columns} FROM {table}"))
        assert trouble is None
        yield profile


def test_format_3_opens_whole(way, tmp_path):
    with opened_whole(3, way, tmp_path / "profile") as profile:
        assert profile.history.search()[0][:2] == ("Still waiting", "Ana")
        assert profile.draft() == (("Could you open", " the window") if way == "opened" else ("", ""))
        assert profile.background().hidden == {word_digest("giraffe")}
        first, second = profile.recordings.takes(phrase_key("I love you"))
        assert (first.recorded_at, second.recorded_at, second.plays) == (None, 1_790_000_000, True)
        assert Sound.decode(profile.recordings.sound(second.key)).seconds == pytest.approx(0.1)
        assert profile.recordings.original_of(second).read_bytes().startswith(b"RIFF")


def test_format_4_opens_whole(way, tmp_path):
    with opened_whole(4, way, tmp_path / "profile") as profile:
        assert profile.unfinished().remark == ("One moment" if way == "opened" else "")
        assert profile.entries.categories()[0] == "Garden"
        assert [phrase.text for phrase in profile.entries.phrases("Garden")] == ["Water the beans.", "Feed the hens."]
        (said,) = profile.utterances.all()
        assert Sound.decode(profile.utterances.flac(said)).seconds == pytest.approx(0.1)
        assert profile.personal_models.weights_in_use() == b"stands for weights"
        passage, _ = profile.diary.takes()
        assert Measurement.from_json(passage.result).figures == {"words_per_minute": 140}
        assert Sound.decode(profile.diary.flac(passage.uid)).seconds == pytest.approx(2.2)
        assert [scores.items for scores in read_scores(profile)] == [{"Speech": 3}]
        assert [day.messages for day in read_days(profile)] == [20]
        assert (profile.imports.undo(), profile.entries.phrases("Garden")) == ("family.csv", [])


def earlier_profile(folder, recordings=0):
    """The released one, with more recordings, an automatic backup, and what a restore set aside."""
    shutil.copytree(RELEASED / "profile", folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        with database:
            database.executemany(
                "INSERT INTO recordings VALUES (?1, ?1, ?2)",
                [(f"take {n}", b"voice %d;" % n * 600) for n in range(recordings)],
            )
        sounds = dict(database.execute("SELECT key, flac FROM recordings"))
    (folder / copies.FOLDER).mkdir()
    shutil.copy(folder / DATABASE, folder / copies.FOLDER / "auto-2020-01-01.sqlite3")
    shutil.copy(folder / DATABASE, copies.before_restore(folder))
    return sounds


def migrate(folder):
    with closing(open_for_speaking(folder)[0]):
        backups.back_up(folder)


def assert_whole(folder, sounds):
    profile, trouble = open_for_speaking(folder)
    with closing(profile):
        assert (trouble, profile.draft(), profile.is_private()) == (None, ("Could you open", " the window"), False)
        for _ in "as it was left", "once finished":
            assert {take.key: profile.recordings.sound_of(take.id) for take in profile.recordings.takes()} == sounds
            backups.back_up(folder)
        assert (len(list(AudioStore(folder).names())), len(files_holding(folder, "voice 1;"))) == (len(sounds), 2)
        assert profile.recordings.takes("i love you")[0].seconds == pytest.approx(0.2)


def test_the_migration_survives_a_kill_at_any_point(tmp_path):
    earlier_profile(tmp_path / "whole", 2)
    with Kill(tmp_path / "whole", 0) as whole:
        migrate(tmp_path / "whole")
    for line in range(1, whole.lines, int(os.environ.get("SAYSO_KILL_EVERY", 151))):
        sounds = earlier_profile(folder := tmp_path / str(line), 2)
        with Kill(folder, line) as kill:
            migrate(folder)
        kill.leave_files()
        assert_whole(folder, sounds)
        shutil.rmtree(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits")
@pytest.mark.parametrize("room", [0, 5000, 100_000, 300_000])
def test_the_user_speaks_in_their_own_voice_while_a_full_disk_holds_up_the_migration(tmp_path, room):
    sounds = earlier_profile(folder := tmp_path / "profile", 25)
    with full_disk(room):
        profile, _ = open_for_speaking(folder)
        user = Typist(HeldBackPredictions(), profile)
        with suppress(ProfileError):
            backups.back_up(folder)
        user.composer.tell("Still here")
        heard = {key: profile.recordings.sound(key) for key in sounds}
    user.composer.catch_up()
    profile.close()
    assert (user.sounds.said, heard) == (["Still here"], sounds)
    assert_whole(folder, sounds)
    with closing(Profile.snapshot(folder)) as saved:
        assert len(saved.history.search("Still here")) == 1


def test_a_recording_that_has_not_moved_yet_is_erased_from_the_earlier_backups(tmp_path):
    earlier_profile(folder := tmp_path / "profile", 3)
    with closing(Profile.open(folder)) as profile:
        profile.recordings.remove(profile.recordings.takes("take 1"))
        assert (files_holding(folder, "voice 1;"), len(files_holding(folder, "voice 2;"))) == ([], 3)


def test_private_stays_on_through_the_migration(tmp_path):
    earlier_profile(folder := tmp_path / "profile")
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute("REPLACE INTO state VALUES ('private', 'on')")
    with closing(Profile.open(folder)) as profile:
        assert profile.is_private()


def test_earlier_backups_are_ordered_by_their_content(tmp_path):
    earlier_profile(folder := tmp_path / "profile")
    stale = copies.automatic(folder)[0]
    with closing(sqlite3.connect(good := shutil.copy(stale, stale.with_stem("auto-2019-01-01")))) as later, later:
        later.execute("INSERT INTO messages (conversation, text) VALUES ('a', 'Later')")
    os.utime(good, (1, 1))
    assert copies.newest_first(folder) == [good, stale]


def test_an_old_recording_of_half_a_dose_never_plays_for_five_and_is_erased_from_the_earlier_backups(tmp_path):
    earlier_profile(folder := tmp_path / "profile")
    for file in folder.rglob("*.sqlite3"):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("INSERT INTO recordings VALUES ('give me 5 ml', 'Give me .5 ml', ?)", (b"half a dose",))
    (aside := folder / "damaged-2020-01-01").mkdir()
    shutil.copy(folder / DATABASE, aside)
    for opened in Profile.snapshot, Profile.open:
        with closing(opened(folder)) as profile:
            sounds = [profile.recordings.sound(phrase_key(text)) for text in ("Give me 5 ml", "Give me .5 ml")]
            assert sounds == [None, b"half a dose"]
            if profile.folder:
                profile.recordings.remove(profile.recordings.takes(phrase_key("Give me .5 ml")))
    assert files_holding(folder, "half a dose") == []
