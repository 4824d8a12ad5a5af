import shutil
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from PySide6.QtCore import QObject

from aac_app.clinic.live.records import Records
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.entries import MY_PHRASES, make_entry
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups, copies
from aac_app.profile.storage.files import DATABASE, scratch
from aac_app.profile.store import Profile, forget_word, places_of
from aac_app.profile.texts import Text
from aac_app.shell.messages import Launch, Mode
from aac_app.shell.one_copy import Ownership
from aac_app.shell.safe_mode import open_for
from aac_app.shell.upkeep import Upkeep
from predictors.requests import Lesson, word_digest
from tests.support.faults import full_disk
from tests.support.importing import CHAT, bring_in, write
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("open_files_stay_put")

ERASURES = {
    "message": lambda profile: profile.history.erase(["my code is zorblat"]),
    "word": lambda profile: forget_word(profile, "ZORBLAT"),
    "history": lambda profile: profile.history.erase_all(),
    "partner": lambda profile: profile.partners.remove(profile.partners.all()[0]),
}


@pytest.mark.parametrize("erasure", ERASURES)
def test_erased_text_is_in_no_file(profile, erasure):
    ana = profile.partners.save(Partner("Ana"))
    with profile.transaction() as database:
        texts = ["My code is zorblat." if number % 50 == 0 else f"Filler {number}" for number in range(2000)]
        database.executemany("INSERT INTO messages VALUES (NULL, 'a', ?, ?, 0)", [(ana.id, text) for text in texts])
    backups.back_up(profile.folder)
    copies.newest_first(profile.folder)[0].rename(profile.folder / copies.FOLDER / "auto-2020-01-01.sqlite3")
    profile.entries.add(make_entry("Muñoz"))
    backups.back_up(profile.folder)
    assert len(files_holding(profile.folder, "zorblat")) == 3
    ERASURES[erasure](profile)
    assert files_holding(profile.folder, "zorblat") == []
    assert len(files_holding(profile.folder, "Muñoz")) == len(copies.newest_first(profile.folder)) == 2


def test_a_forgotten_word_leaves_everything_else(profile):
    profile.partners.save(Partner("Ana", notes="Likes Bram a lot"))
    profile.partners.save_company(PartnerAndTopic(topic="Bram's party"))
    for text in "Bram", "Call Bram now", "Bramble":
        profile.entries.add(make_entry(text))
        profile.keep_message(Lesson(text, "a"))
    profile.documents.add("letter", "Dear Bram, hello")
    assert places_of(profile, "bram") == "1 saved word, 1 saved phrase, 2 past messages, 1 document, 1 note, 1 topic"
    forget_word(profile, "bram")
    assert places_of(profile, "bram") == ""
    assert [message.text for message in profile.history.search()] == ["Bramble", "Call […] now"]
    assert (profile.background().vocabulary, profile.background().phrases) == (("Bramble", "Ana"), ("Bramble",))


@pytest.mark.parametrize("erasure", ["word", "partner", "undo"])
def test_no_file_name_keeps_what_was_imported_and_erased(profile, tmp_path, erasure):
    if erasure == "partner":
        bring_in(profile, write(tmp_path, "WhatsApp Chat with Zorblat.txt", CHAT), me=["Tom"])
    elif erasure == "word":
        bring_in(profile, write(tmp_path, "To Zorblat.txt", "Dear Zorblat,\nAll is well."))
    else:
        bring_in(profile, write(tmp_path, "names.txt", "Zorblat"))
    backups.back_up(profile.folder)
    ERASURES.get(erasure, lambda profile: profile.imports.undo())(profile)
    assert files_holding(profile.folder, "zorblat") == []


def test_the_keyboard_goes_on_while_the_backups_are_cleaned_and_hears_if_they_cannot_be(profile, qapp, monkeypatch):
    monkeypatch.setattr("aac_app.profile.storage.database.ERASURE_WAIT_SECONDS", 0.2)
    user = Typist(HeldBackPredictions(), profile)
    Upkeep(user.composer, parent := QObject())
    for text in "My code is zorblat.", "Hello.":
        profile.keep_message(Lesson(text, "a"))
    backups.back_up(profile.folder)
    with copies.locked(profile.folder):
        ERASURES["message"](profile)
        assert [message.text for message in profile.history.search()] == ["Hello."]
        wait_until(lambda: "Not all erased yet" in [notice.title for notice in user.composer.notices.all()])
    profile.history.erase_all()
    wait_until(lambda: not profile.run("SELECT 1 FROM erasures"))
    assert files_holding(profile.folder, "zorblat") == []
    parent.deleteLater()


def test_history_is_searched_whatever_the_case_and_accents(profile):
    ana = profile.partners.save(Partner("Ana"))
    profile.keep_message(Lesson("Call Muñoz", "a"), ana.uid)
    profile.keep_message(Lesson("100% Łukasz", "a"))
    assert [message[:2] for message in profile.history.search("MUNOZ")] == [("Call Muñoz", "Ana")]
    assert [message.text for message in profile.history.search("%")] == ["100% Łukasz"]
    assert profile.history.search("lukasz", ana.id) == []


@pytest.mark.parametrize("erasure", ERASURES)
def test_erasing_reaches_a_damaged_database_but_saves_its_recordings(tmp_path, erasure):
    with closing(Profile.open(tmp_path)) as profile:
        profile.keep_message(Lesson("My code is zorblat.", "a"), profile.partners.save(Partner("Ana")).uid)
        profile.recordings.save("hello", "Hello.", b"backed up")
        backups.back_up(tmp_path)
        profile.recordings.save("yes/no?", "Yes/no?", b"the only copy")
        profile.run("DROP TABLE settings")
    with scratch(tmp_path) as left_by_a_kill:
        pass
    shutil.copyfile(tmp_path / DATABASE, left_by_a_kill)
    profile, trouble = open_for_speaking(tmp_path)
    with closing(profile):
        assert (trouble.title, len(files_holding(tmp_path, "zorblat"))) == ("Backup loaded", 3)
        ERASURES[erasure](profile)
        assert profile.recordings.sound("yes/no?") == b"the only copy"
    assert files_holding(tmp_path, "zorblat") == []
    assert not list(tmp_path.glob("damaged-*"))


def test_a_profile_that_is_not_being_saved_does_not_pretend_to_erase(profile):
    profile.keep_message(Lesson("My code is zorblat.", "a"))
    backups.back_up(profile.folder)
    profile.run("PRAGMA user_version = 999")
    stand_in, _ = open_for_speaking(profile.folder)
    with closing(stand_in), pytest.raises(ProfileError, match="not being saved"):
        stand_in.history.erase_all()


@pytest.mark.parametrize(("mode", "claim"), [(Mode.NORMAL, Ownership.BORROWED), (Mode.BARE, Ownership.OWNED)])
def test_a_second_copy_or_bare_mode_does_not_pretend_to_erase(profile, mode, claim):
    profile.keep_message(Lesson("My code is zorblat.", "a"))
    stand_in = open_for(Launch(mode=mode), profile.folder, claim).profile
    with closing(stand_in), pytest.raises(ProfileError, match="not being saved"):
        stand_in.history.erase_all()


def test_other_files_in_the_profiles_folder_stay(profile):
    (profile.folder / "backups").mkdir(exist_ok=True)
    names = "wedding.mp4.part", "notes.partners.txt", "backups/photos.part1.rar"
    for name in names:
        (profile.folder / name).touch()
    profile.history.erase_all()
    assert [name for name in names if not (profile.folder / name).exists()] == []


def add_session(profile, name):
    sql = "INSERT INTO clinic_sessions (started_at, state, plan, settings) VALUES (?, 'stopped', ?, ?)"
    profile.run(sql, len(name), '{"task": "copy", "steps": []}', name)


def add_person(profile, name):
    profile.keep_message(Lesson(f"Hello {name}", "a"), profile.partners.save(Partner(name)).uid)


THINGS = {
    "person": (add_person, lambda profile: profile.partners.remove(profile.partners.all()[0])),
    "long text": (
        lambda profile, name: profile.texts.save(Text("Toast", name)),
        lambda profile: profile.texts.remove(profile.texts.all()[0]),
    ),
    "document": (
        lambda profile, name: profile.documents.add("letter", name),
        lambda profile: profile.documents.remove("letter"),
    ),
    "session": (add_session, lambda profile: Records(profile).delete(Records(profile).sessions()[0].id)),
    "recording": (
        lambda profile, name: profile.recordings.save("hello", "Hello", name.encode()),
        lambda profile: profile.recordings.remove(profile.recordings.takes()),
    ),
    "phrase": (
        lambda profile, name: profile.entries.add(make_entry(f"Call {name}.", "phrase")),
        lambda profile: profile.entries.remove(profile.entries.phrases(MY_PHRASES)[-1:]),
    ),
}


@pytest.mark.parametrize("thing", THINGS)
def test_a_removal_takes_that_thing_from_every_copy_and_no_other_with_its_number(profile, tmp_path, thing):
    add, remove = THINGS[thing]
    with closing(Profile.open(tmp_path / "other computer")) as other:
        add(other, "Bobbington")
    write_backup(tmp_path / "other computer", tmp_path / "other.sayso")
    add(profile, "Alicia")
    restore_backup(tmp_path / "other.sayso", profile.folder)
    restore_backup(tmp_path / "other.sayso", profile.folder)
    remove(profile)
    assert files_holding(profile.folder, "Bobbington") == []
    restore_backup(copies.set_aside(profile.folder)[-1], profile.folder)
    assert "Alicia" in str([*profile.connection.iterdump(), profile.recordings.sound("hello")])


def test_a_removal_finds_what_was_renamed_since_the_backup(profile):
    profile.entries.add(old := make_entry("Call Zorblat."))
    bob = profile.partners.save(Partner("Zorblat"))
    backups.back_up(profile.folder)
    profile.entries.replace(old, new := make_entry("Call him."))
    profile.entries.remove([new])
    profile.partners.remove(profile.partners.save(replace(bob, name="Bob")))
    assert files_holding(profile.folder, "zorblat") == []


def test_a_sound_that_two_phrases_share_stays_until_both_are_removed(profile):
    for phrase in "hello", "hi":
        profile.recordings.save(phrase, phrase, b"zorblat")
    profile.recordings.remove(profile.recordings.takes("hello"))
    assert profile.recordings.sound("hi") == b"zorblat"
    profile.recordings.remove(profile.recordings.takes("hi"))
    assert files_holding(profile.folder, "zorblat") == []


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits")
@pytest.mark.parametrize(("room", "told"), [(0, "Not done"), (100_000, "Not all erased yet")])
def test_erasing_on_a_full_disk_keeps_the_backup_says_so_and_is_finished_later(tmp_path, room, told):
    with closing(open_for_speaking(tmp_path)[0]) as profile:
        profile.documents.add("letter", "Filler " * 30_000)
        for text in ("Filler " * 300, "Zorblat") * 2:
            profile.keep_message(Lesson(text, "a"))
        backups.back_up(tmp_path)
        user = Typist(HeldBackPredictions(), profile)
        with full_disk(room):
            user.erase("Zorblat")
        assert user.composer.notices.all()[0].title == told
        assert [copies.is_sound(file) for file in copies.automatic(tmp_path)] == [True]
    backups.back_up(tmp_path)
    assert bool(files_holding(tmp_path, "zorblat")) == (told == "Not done")


def test_a_backup_that_cannot_be_cleaned_goes_only_for_a_good_one(profile):
    profile.keep_message(Lesson("Zorblat", "a"))
    (profile.folder / copies.FOLDER).mkdir()
    (profile.folder / copies.FOLDER / "auto-2020-01-01.sqlite3").write_bytes(b"zorblat" * 100)
    profile.history.erase_all()
    assert files_holding(profile.folder, "zorblat") == []
    assert [copies.is_sound(file) for file in copies.automatic(profile.folder)] == [True]


@pytest.mark.parametrize("again", ["said", "saved", "in a phrase"])
def test_any_word_can_be_hidden_until_it_is_used_again(profile, again):
    user = Typist(HeldBackPredictions(), profile)
    user.type("giraffe")
    user.select("more", "tools", "my-words", "my-word:0", "forget", "confirm")
    assert user.composer.profile.background.hidden == {word_digest("giraffe")}
    assert files_holding(profile.folder, "giraffe") == []
    if again == "said":
        user.composer.tell("The giraffe's neck, look!")
    else:
        profile.entries.add(make_entry("Giraffe" if again == "saved" else "Feed the giraffe."))
    assert profile.background().hidden == frozenset()


def test_a_word_that_sayso_came_with_is_not_offered_once_forgotten(profile):
    user = Typist(profile=profile)
    user.type("hospi")
    assert "Hospital" in user.labels("word")
    user.forget("hospital")
    user.type("hospi")
    assert user.labels("word") and "Hospital" not in user.labels("word")


def test_what_is_said_and_typed_after_an_erasure_outlasts_the_cleaning_of_the_backups(profile):
    profile.in_background = (waiting := []).append
    profile.keep_message(Lesson("Earlier.", "a"))
    backups.back_up(profile.folder)
    profile.history.erase_all()
    profile.save_draft("Tell Zorblat", "")
    forget_word(profile, "zorblat")
    assert profile.draft() == ("Tell ", "")
    profile.save_draft("Call Zorblat", "")
    profile.keep_message(Lesson("Said since.", "a"))
    for work in waiting:
        work()
    backups.back_up(profile.folder)
    assert profile.draft() == ("Call Zorblat", "")
    with closing(Profile.copy_of(copies.newest_first(profile.folder)[0], profile.folder)) as copy:
        assert [message.text for message in copy.history.search()] == ["Said since."]


def test_an_erasure_in_the_middle_of_a_backup_costs_it_no_later_message(profile, monkeypatch):
    profile.in_background = (waiting := []).append
    bring_up_to_date = copies.bring_up_to_date

    def interrupted(*arguments):
        monkeypatch.setattr(copies, "bring_up_to_date", bring_up_to_date)
        profile.history.erase_all()
        profile.keep_message(Lesson("Said since.", "a"))
        bring_up_to_date(*arguments)

    monkeypatch.setattr(copies, "bring_up_to_date", interrupted)
    backups.back_up(profile.folder)
    waiting.pop()()
    backups.back_up(profile.folder)
    with closing(Profile.copy_of(copies.newest_first(profile.folder)[0], profile.folder)) as copy:
        assert [message.text for message in copy.history.search()] == ["Said since."]
