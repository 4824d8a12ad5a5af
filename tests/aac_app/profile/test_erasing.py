import shutil
from contextlib import closing

import pytest

from aac_app.lifeline.messages import Launch, Mode
from aac_app.lifeline.one_copy import Claim
from aac_app.lifeline.safe_mode import open_for
from aac_app.profile import backups
from aac_app.profile.entries import make_entry
from aac_app.profile.files import scratch
from aac_app.profile.forgetting import forget_word, places_of
from aac_app.profile.partners import Company, Partner
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import DATABASE, Profile
from aac_app.setup_presence import dismiss
from predictors.requests import Lesson
from tests.support.profiles import files_holding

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
    backups.newest_first(profile.folder)[0].rename(profile.folder / backups.FOLDER / "auto-2020-01-01.sqlite3")
    profile.entries.add(make_entry("Muñoz"))
    backups.back_up(profile.folder)
    assert len(files_holding(profile.folder, "zorblat")) == 3
    ERASURES[erasure](profile)
    assert files_holding(profile.folder, "zorblat") == []
    assert len(files_holding(profile.folder, "Muñoz")) == len(backups.newest_first(profile.folder)) == 2


def test_a_forgotten_word_leaves_everything_else(profile):
    profile.partners.save(Partner("Ana", notes="Likes Bram a lot"))
    profile.partners.save_company(Company(topic="Bram's party"))
    for text in "Bram", "Call Bram now", "Bramble":
        profile.entries.add(make_entry(text))
        profile.add_message(Lesson(text, "a"))
    profile.documents.add("letter", "Dear Bram, hello")
    assert places_of(profile, "bram") == "1 saved word, 1 saved phrase, 2 past messages, 1 document, 1 note, 1 topic"
    forget_word(profile, "bram")
    assert places_of(profile, "bram") == ""
    assert [message.text for message in profile.history.search()] == ["Bramble", "Call […] now"]
    assert (profile.background().vocabulary, profile.background().phrases) == (("Bramble", "Ana"), ("Bramble",))


def test_history_is_searched_whatever_the_case_and_accents(profile):
    ana = profile.partners.save(Partner("Ana"))
    profile.add_message(Lesson("Call Muñoz", "a"), ana.id)
    profile.add_message(Lesson("100% Łukasz", "a"))
    assert [message[:2] for message in profile.history.search("MUNOZ")] == [("Call Muñoz", "Ana")]
    assert [message.text for message in profile.history.search("%")] == ["100% Łukasz"]
    assert profile.history.search("lukasz", ana.id) == []


@pytest.mark.parametrize("erasure", ERASURES)
def test_erasing_reaches_a_damaged_database_but_saves_its_recordings(tmp_path, erasure):
    with closing(Profile.open(tmp_path)) as profile:
        profile.add_message(Lesson("My code is zorblat.", "a"), profile.partners.save(Partner("Ana")).id)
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
    profile.add_message(Lesson("My code is zorblat.", "a"))
    backups.back_up(profile.folder)
    profile.run("PRAGMA user_version = 999")
    stand_in, _ = open_for_speaking(profile.folder)
    with closing(stand_in), pytest.raises(ProfileError, match="not being saved"):
        stand_in.history.erase_all()


@pytest.mark.parametrize(("mode", "claim"), [(Mode.NORMAL, Claim.BORROWED), (Mode.BARE, Claim.OWNED)])
def test_a_second_copy_or_bare_mode_does_not_pretend_to_erase(profile, mode, claim):
    profile.add_message(Lesson("My code is zorblat.", "a"))
    stand_in = open_for(Launch(mode=mode), profile.folder, claim).profile
    with closing(stand_in), pytest.raises(ProfileError, match="not being saved"):
        stand_in.history.erase_all()


def test_other_files_in_the_profiles_folder_stay(profile):
    (profile.folder / "backups").mkdir(exist_ok=True)
    names = "wedding.mp4.part", "notes.partners.txt", "backups/photos.part1.rar", "licence.active"
    for name in names:
        (profile.folder / name).touch()
    profile.history.erase_all()
    dismiss(profile.folder)
    assert [name for name in names if not (profile.folder / name).exists()] == []
