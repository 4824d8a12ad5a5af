"""A profile and a backup that the first release wrote (schema version 2). Never make these files again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import to_builtins

from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import make_report
from aac_app.gaze import Point
from aac_app.gaze.correction import Corrections
from aac_app.profile.archive import restore_backup
from aac_app.profile.partners import Company, Partner
from aac_app.profile.recordings import phrase_key
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.store import DATABASE
from aac_app.profile.texts import Text
from aac_app.voice.sound import Sound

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
    assert profile.partners.company() == Company(1, "the garden")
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
