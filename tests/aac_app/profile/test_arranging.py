"""Pages of phrases: what the caregiver arranges is what the user sees, and it lasts."""

from contextlib import closing

import pytest

from aac_app.caregiver import exporting
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.arranging import Arranger
from aac_app.profile.entries import Entry, make_entry
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups
from aac_app.profile.store import Profile, forget_word
from tests.support.importing import bring_in, holds, read, write
from tests.support.typist import HeldBackPredictions, Typist

HELP = "I need help now."


@pytest.fixture
def profile(tmp_path):
    with closing(Profile.open(tmp_path / "profile")) as profile:
        yield profile


def layout(profile, language="en"):
    entries = profile.entries
    return [(page.name, page.hidden, entries.phrases(page.name, language)) for page in entries.pages()]


def arranged(profile):
    arranger, phrases = Arranger(profile), profile.entries.phrases
    profile.entries.add(Entry("phrase", "Shut the gate.", "Garden"))
    arranger.rename("Urgent", "Now")
    arranger.move_page("Garden", 0)
    arranger.hide("Appointments", hidden=True)
    arranger.merge("Feelings", "Comfort")
    arranger.move_phrases(phrases("Comfort")[5:7], "Garden", 0)
    arranger.move_phrases(phrases("Now")[2:3], "Now", 0)
    return layout(profile)


def user_of(profile):
    return Typist(HeldBackPredictions(), profile)


def test_the_user_sees_the_order_and_no_hidden_page(profile):
    arranged(profile)
    user = user_of(profile)
    user.select("more", "phrases")
    assert user.labels("page")[:2] == ["Garden", "Now"] and not {"Appointments", "Feelings"} & {*user.labels("page")}
    user.select("keyboard", "urgent", "phrase:0")
    assert user.sounds.said == ["I need suction."]


@pytest.mark.parametrize(
    "change",
    [
        lambda arranger, _: (arranger.rename("Urgent", "Now"), arranger.rename("Now", "Quick")),
        lambda arranger, _: arranger.hide("Urgent", hidden=True),
        lambda arranger, _: (arranger.merge("Urgent", "Comfort"), arranger.merge("Comfort", "Feelings")),
        lambda arranger, _: arranger.merge("Comfort", "Urgent"),
        lambda arranger, entries: arranger.move_phrases(entries.phrases("Urgent"), "Comfort"),
        lambda _, entries: entries.remove(entries.all("phrase")),
    ],
    ids=["renamed", "hidden", "merged away", "merged into", "emptied", "all removed"],
)
def test_the_urgent_key_works_whatever_is_done(profile, change):
    change(Arranger(profile), profile.entries)
    user = user_of(profile)
    user.select("urgent", "phrase:0")
    assert user.sounds.said == [HELP]


def test_starter_phrases_are_still_translated_when_moved_by_their_spanish_words(profile):
    spanish, arranger = profile.entries.phrases("Urgent", "es"), Arranger(profile)
    arranger.move_phrases(spanish[1:2], "Mine")
    arranger.rename("Mine", "Mías")
    profile.entries.replace(spanish[0], spanish[0]._replace(category="Mías"))
    assert [each.text for each in profile.entries.phrases("Mías", "es")] == [spanish[1].text, spanish[0].text]
    assert [each.text for each in profile.entries.phrases("Mías")] == ["I can't breathe.", HELP]
    assert profile.entries.own("phrase") == []


def test_a_phrase_is_put_first_by_gaze_and_undo_puts_it_back(profile):
    user, before = user_of(profile), profile.entries.phrases("Move me")
    user.select("more", "phrases", "page:Move me", "next", "put-first", "phrase:14")
    assert user.sounds.said == [] and profile.entries.phrases("Move me") == [before[14], *before[:14], *before[15:]]
    user.select("phrase:0", "undo")
    assert user.sounds.said == [before[14].text] and profile.entries.phrases("Move me") == before


def test_order_and_hiding_survive_a_backup_and_a_restore(profile, tmp_path):
    wanted = arranged(profile)
    write_backup(profile.folder, tmp_path / "all.sayso")
    Arranger(profile).hide("Appointments", hidden=False)
    Arranger(profile).move_page("Garden", 5)
    restore_backup(tmp_path / "all.sayso", profile.folder)
    assert layout(profile) == wanted


@pytest.mark.parametrize("name", ["out.csv", "out.obz", "out.obf"])
def test_an_export_carries_them_and_undo_takes_them_back(profile, tmp_path, name):
    wanted = arranged(profile)
    exporting.export(profile, tmp_path / name)
    assert bring_in(profile, tmp_path / name).startswith("Nothing new")
    other = Profile.temporary()
    if name != "out.csv":  # a board only adds
        other.entries.remove(other.entries.all())
    before = layout(other)
    bring_in(other, tmp_path / name)
    assert layout(other) == wanted
    if name == "out.csv":
        assert layout(other, "es") == layout(profile, "es")
        assert "Urgent" in other.entries.pages()[1].former
    other.imports.undo()
    assert layout(other) == before


def test_an_edited_export_hides_and_renames_and_undo_keeps_the_arrangement(profile, tmp_path):
    wanted = arranged(profile)
    rows = exporting.table(profile).decode("utf-8-sig").replace(",Now,", ",Quick,").splitlines()
    rows = [f"{row}yes" if ",Garden," in row else row for row in rows if "suction." not in row]
    bring_in(profile, write(tmp_path, "edited.csv", "\n".join(rows)))
    assert [page[:2] for page in layout(profile)[:2]] == [("Garden", True), ("Quick", False)]
    user = user_of(profile)
    user.select("urgent")
    assert user.composer.page.title == "Quick"
    profile.imports.undo()
    assert layout(profile) == wanted
    rows[1] = rows[1].replace(",1,1,", ",1,top,")
    assert "Row 2: Phrase order must be" in read(write(tmp_path, "bad.csv", "\n".join(rows))).problems[0]


def test_an_import_follows_its_page_when_that_is_renamed_or_merged(profile, tmp_path):
    file, arranger = write(tmp_path, "old.csv", f"Phrase,Page\nHiya.,Social\n{HELP},Social"), Arranger(profile)
    bring_in(profile, file)
    arranger.rename("Social", "Chat")
    assert bring_in(profile, file).startswith("Nothing new")
    arranger.merge("Urgent", "Chat")
    profile.imports.undo()
    assert profile.entries.phrases("Chat")[0].text == HELP and profile.entries.own("phrase") == []


def test_new_phrases_follow_saysos_own_pages_and_come_last(profile):
    for text in "One thing.", "Another thing.":
        profile.entries.add(make_entry(text))
    Arranger(profile).rename("My phrases", "Dad’s")
    Arranger(profile).move_phrases(profile.entries.phrases("Dad’s")[1:], "Dad’s", 0)
    profile.entries.add(make_entry("A third."))
    assert [each.text for each in profile.entries.phrases("Dad’s")] == ["Another thing.", "One thing.", "A third."]


def test_each_change_is_put_back_and_a_bad_one_changes_nothing(profile):
    profile.entries.add(Entry("phrase", HELP, "Comfort"))
    arranger, before = Arranger(profile), layout(profile)
    for bad in (
        lambda: arranger.rename("Comfort", " food & DRINK"),
        lambda: arranger.rename("Comfort", " "),
        lambda: arranger.rename("Gone", "Back"),
        lambda: arranger.move_phrases(profile.entries.phrases("Comfort"), "Urgent"),
    ):
        with pytest.raises(ProfileError):
            bad()
    steps = [
        arranger.merge("Comfort", "Urgent"),
        arranger.rename("Urgent", "Now"),
        arranger.move_phrases(profile.entries.phrases("Now")[:3], "New"),
        arranger.hide("New", hidden=True),
        arranger.move_page("New", 0),
    ]
    for step in reversed(steps):
        arranger.put_back(step)
    assert layout(profile) == before


def test_what_is_removed_or_forgotten_leaves_no_trace_in_the_pages(profile):
    for page in "Zorblat", "Quuxley":
        profile.entries.add(Entry("phrase", "Hide the flimflam.", page))
    backups.back_up(profile.folder)
    Arranger(profile).merge("Quuxley", "Zorblat")
    Arranger(profile).merge("Zorblat", "Comfort")
    profile.entries.remove(profile.entries.phrases("Comfort")[-1:])
    assert not holds(profile.folder, "flimflam")
    for word in "zorblat", "quuxley":
        forget_word(profile, word)
    assert not holds(profile.folder, "Zorblat") and not holds(profile.folder, "Quuxley")
