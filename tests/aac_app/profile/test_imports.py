import pytest

from aac_app.profile.entries import Entry
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import forget_word
from tests.support.importing import import_entries

NAME, ADDRESS = Entry("word", "Siobhan"), Entry("shortcut", "12 Elm Road", shortcut="addr")


def test_undo_takes_back_imports_one_by_one_and_nothing_else(profile):
    profile.entries.add(NAME)
    first = profile.entries.all()
    import_entries(profile, [NAME, ADDRESS], "first.csv")
    second = profile.entries.all()
    changes = [NAME._replace(pronunciation="shiv awn"), ADDRESS._replace(text="3 Oak Lane"), Entry("word", "Zoë")]
    assert import_entries(profile, changes, "second.csv").summary() == "1 new word, 2 changed."
    assert profile.entries.all()[-3:] == changes
    assert (profile.imports.undo(), profile.entries.all()) == ("second.csv", second)
    assert (profile.imports.undo(), profile.entries.all()) == ("first.csv", first)
    with pytest.raises(ProfileError, match="no import to undo"):
        profile.imports.undo()


def test_a_list_without_pronunciations_keeps_those_that_were_set(profile):
    profile.entries.add(NAME._replace(pronunciation="shiv awn"))
    import_entries(profile, [NAME], "names.txt")
    assert profile.entries.pronunciations() == {"Siobhan": "shiv awn"}


def test_an_import_that_runs_out_of_room_adds_nothing(profile):
    before = profile.entries.all()
    profile.run("PRAGMA max_page_count = 1")
    with pytest.raises(ProfileError, match="disk is full"):
        import_entries(profile, [Entry("word", f"Name{number}") for number in range(2000)], "big.csv")
    assert (profile.entries.all(), profile.imports.latest()) == (before, None)


def test_the_predictors_are_told_which_words_were_saved_one_by_one(profile):
    profile.entries.add(Entry("word", "hoist"))
    import_entries(profile, [Entry("word", "hoist"), Entry("word", "elbow")], "board")
    assert profile.background().chosen == {"hoist"}


def test_undo_forgets_again_a_word_that_the_import_brought_back(profile):
    forget_word(profile, "splint")
    forgotten = profile.background().hidden
    import_entries(profile, [Entry("phrase", "My splint hurts.", "Care")], "board")
    assert forgotten and not profile.background().hidden
    profile.imports.undo()
    assert profile.background().hidden == forgotten
