import csv
from datetime import date, time

import pytest

from aac_app.caregiver import exporting
from aac_app.profile.arranging import Arranger
from aac_app.profile.entries import Entry
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.store import Profile, forget_word
from tests.support.importing import bring_in, holds, import_entries, read, wav, workbook, write

OWN = [
    Entry("phrase", "Water the leeks.", "Garden"),
    Entry("phrase", "Pick the quinces.", "Garden"),
    Entry("phrase", "Mow the lawn.", "Garden"),
    Entry("word", "Zoë", pronunciation="zo"),
    Entry("shortcut", "12 Elm Road", shortcut="addr"),
    Entry("phrase", "Shut the gate.", "Garden"),
]


@pytest.fixture
def edited(profile, tmp_path):
    """Exports the profile at once. Calling it makes replacements in the file."""
    import_entries(profile, OWN, "own")
    bring_in(profile, write(tmp_path, "REC0042.wav", wav()))
    exporting.export(profile, file := tmp_path / "words.csv")

    def edit(replacements):
        text = file.read_text(encoding="utf-8-sig")
        for old, new in replacements.items():
            assert old in text
            text = text.replace(old, new)
        return write(tmp_path, "edited.csv", text)

    return edit


def test_edits_come_back_as_edits_and_are_undone(profile, edited):
    before = profile.entries.all()
    file = edited(
        {
            "the leeks": "the beans",
            "phrase,Mow the lawn.,Garden,,\n": "",
            ",zo,": ",,",
            "12 Elm": "3 Oak",
            "gate.,Garden": "gate.,Urgent",
            "REC0042,My own voice,,\n": "Sleep tight.,My own voice,,\nword,Łukasz,,,\n",
        }
    )
    assert bring_in(profile, file).startswith("1 new word, 5 changed, 1 removed;")
    assert profile.entries.all()[-7:] == [
        Entry("phrase", "Water the beans.", "Garden"),
        OWN[1],
        Entry("word", "Zoë"),
        Entry("shortcut", "3 Oak Road", shortcut="addr"),
        Entry("phrase", "Shut the gate.", "Urgent"),
        Entry("phrase", "Sleep tight.", "My own voice"),
        Entry("word", "Łukasz"),
    ]
    assert profile.recordings.sound(phrase_key("Sleep tight"))
    assert bring_in(profile, file).startswith("Nothing new")
    profile.imports.undo()
    assert (profile.entries.all(), list(profile.recordings.texts().values())) == (before, ["REC0042"])
    profile.imports.undo()
    profile.imports.undo()
    assert profile.entries.own("phrase") == []


@pytest.mark.parametrize(
    ("page", "old", "new", "follows"),
    [
        ("Care", "Give me 5 ml.", "Give me 10 ml.", False),
        ("Care", "My left arm.", "My right arm.", False),
        ("Care", "Im cold", "I'm cold.", True),
        ("Care", "At 5 pm", "Tomorrow morning", False),
        ("Care", "REC0042", "Give me 5 ml.", True),
        ("My own voice", "Give me 5 ml.", "Give me .5 ml.", False),
        ("My own voice", "Take 2", "Take 3 now", False),
        ("My own voice", "01 Sheep well", "Sleep well.", True),
    ],
)
def test_a_recording_follows_a_rewording_only_if_it_says_the_new_words(profile, tmp_path, page, old, new, follows):
    profile.entries.add(Entry("phrase", old, page))
    profile.recordings.save(phrase_key(old), old, b"voice")
    file = write(tmp_path, "edited.csv", exporting.table(profile).replace(old.encode(), new.encode()))
    assert ("will play" in read(file, profile=profile).items[0].note) == follows
    bring_in(profile, file)
    assert profile.recordings.texts() == {phrase_key(text): text for text in [new if follows else old]}


def garden(profile):
    return [entry.text.split()[0] for entry in profile.entries.phrases("Garden")]


def rearranged(profile, folder, change):
    headings, *rows = exporting.table(profile).decode("utf-8-sig").splitlines()
    return write(folder, "moved.csv", "\n".join([headings, *change(rows)]))


@pytest.mark.parametrize("was_arranged", [False, True])
def test_rows_that_are_moved_move_their_phrases_and_pages(profile, tmp_path, was_arranged):
    import_entries(profile, OWN, "own")
    if was_arranged:
        Arranger(profile).hide("Garden", hidden=True)
    pages = profile.entries.categories()

    def change(rows):
        water, pick, mow, shut = (row for row in rows if ",Garden," in row)
        return [water, "phrase,Rake it.,Garden", mow, pick, shut, *(row for row in rows if ",Garden," not in row)]

    file = rearranged(profile, tmp_path, change)
    notes = {item.text: item.note for item in read(file, profile=profile).items if item.page == "Garden"}
    assert (notes["Mow the lawn."], notes["Shut the gate."]) == ("Its place on the page changes", "")
    bring_in(profile, file)
    assert garden(profile) == ["Water", "Rake", "Mow", "Pick", "Shut"]
    assert profile.entries.categories() == ["Garden", *pages[:-1]]
    assert profile.entries.pages()[0].hidden == was_arranged
    assert bring_in(profile, file).startswith("Nothing new")
    profile.imports.undo()
    assert (garden(profile), profile.entries.categories()) == (["Water", "Pick", "Mow", "Shut"], pages)


@pytest.mark.parametrize("column", [1, 2])
def test_sorting_the_whole_sheet_moves_nothing(profile, tmp_path, column):
    file = rearranged(profile, tmp_path, lambda rows: sorted(rows, key=lambda row: next(csv.reader([row]))[column:]))
    shown = read(file, profile=profile)
    assert shown.summary().startswith("Nothing new") and "only been sorted" in shown.remarks[0]


@pytest.mark.parametrize("column", ["Category", "Phrase order"])
def test_sorting_to_find_a_row_and_then_editing_it_moves_no_page(profile, tmp_path, column):
    import_entries(profile, OWN, "own")
    for page in (pages := profile.entries.categories()):
        Arranger(profile).move_phrases(profile.entries.phrases(page), page)

    def change(rows):
        def cell(row):
            cells = next(csv.reader([row]))
            return cells[2] if column == "Category" else int(cells[6] or 0)

        return [row.replace("lawn.,Garden", "lawn.,Urgent") for row in sorted(rows, key=cell)]

    bring_in(profile, rearranged(profile, tmp_path, change))
    assert (profile.entries.categories(), garden(profile)) == (pages, ["Water", "Pick", "Shut"])


def test_a_row_can_be_moved_when_the_pages_are_in_alphabetical_order(profile, tmp_path):
    import_entries(profile, OWN, "own")
    for place, page in enumerate(sorted(profile.entries.categories())):
        Arranger(profile).move_page(page, place)

    def change(rows):
        at = next(at for at, row in enumerate(rows) if "leeks" in row)
        rows[at], rows[at + 1] = rows[at + 1], rows[at]
        return rows

    bring_in(profile, rearranged(profile, tmp_path, change))
    assert garden(profile) == ["Pick", "Water", "Mow", "Shut"]


def test_rows_that_nobody_moved_do_not_undo_later_arranging(profile, tmp_path):
    import_entries(profile, OWN, "own")
    Arranger(profile).move_page("Garden", 1)
    file = rearranged(profile, tmp_path, lambda rows: [*rows, "word,Ana"])
    Arranger(profile).move_page("Garden", 0)
    Arranger(profile).move_phrases([OWN[2]], "Garden", 0)
    assert bring_in(profile, file).startswith("1 new word;")
    assert (garden(profile)[0], profile.entries.categories()[0]) == ("Mow", "Garden")


def test_what_was_added_since_the_export_stays(profile, edited):
    profile.entries.add(later := Entry("phrase", "Saved by gaze.", "Garden"))
    bring_in(profile, edited({"phrase,REC0042,My own voice,,\n": ""}))
    assert profile.entries.all()[-2:] == [OWN[-1], later]


def test_a_short_list_with_the_exports_headings_removes_nothing(profile, edited, tmp_path):
    file = write(tmp_path, "few.csv", "Type,Text,Category,Pronunciation,Shortcut\nword,Zoë,,,\nword,Ana,,,")
    assert bring_in(profile, file) == "1 new word; 1 already there."
    assert bring_in(profile, edited({"word,Zoë,,zo,\n": ""}), only_add=True).startswith("Nothing new")


def test_a_forgotten_word_is_not_kept_for_undo(profile, edited):
    bring_in(profile, edited({"phrase,Pick the quinces.,Garden,,\n": ""}))
    forget_word(profile, "quinces")
    assert not holds(profile.folder, "quinces")


def test_another_profiles_export_leaves_the_users_own_things(profile, edited, tmp_path):
    other = Profile.temporary()
    import_entries(other, [Entry("phrase", f"Theirs {number}.", "urgent") for number in range(12)], "theirs")
    file = write(tmp_path, "theirs.csv", exporting.table(other) + b"phrase,Typed in.,URGENT,,\n")
    pages = profile.entries.categories()
    assert bring_in(profile, file).startswith("13 new phrases;") and bring_in(profile, file).startswith("Nothing new")
    assert set(OWN) < set(profile.entries.all()) and profile.entries.categories() == pages
    exporting.table(profile)
    assert bring_in(profile, file).startswith("Nothing new")
    assert set(OWN) < set(profile.entries.all())


def test_a_file_with_no_mark_takes_nothing_of_the_users(profile, edited):
    mark = exporting.table(profile).decode().splitlines()[0].rpartition(",")[2]
    bring_in(profile, edited({mark: "", "the leeks": "the beans", ",zo,": ",,", "phrase,Mow the lawn.,Garden,,\n": ""}))
    assert {*OWN, Entry("phrase", "Water the beans.", "Garden")} < set(profile.entries.all())


def test_rows_that_nobody_touched_do_not_undo_later_changes(profile, edited):
    later = [OWN[0]._replace(text="Water the roses."), OWN[3]._replace(pronunciation="zo ee")]
    profile.entries.replace(OWN[0], later[0])
    profile.entries.replace(OWN[3], later[1])
    profile.entries.remove([OWN[1]])
    assert bring_in(profile, edited({"12 Elm": "3 Oak"})).startswith("1 changed;")
    assert set(later) < set(profile.entries.all()) and not set(OWN[:2]) & set(profile.entries.all())
    assert bring_in(profile, edited({})).startswith("2 new phrases;")
    assert {*later, *OWN[:2]} < set(profile.entries.all())


def test_numbers_that_a_spreadsheet_would_alter_go_out_as_text_and_come_back_the_same(profile, tmp_path):
    for shortcut, text in {"tel": "07700900123", "half": "1/2", "sos": "911"}.items():
        profile.entries.add(Entry("shortcut", text, shortcut=shortcut))
    table = exporting.table(profile)
    assert [row.split(b",")[1] for row in table.splitlines()[-3:]] == [b"'07700900123", b"'1/2", b"911"]
    assert bring_in(profile, write(tmp_path, "same.csv", table)).startswith("Nothing new")


def test_a_workbooks_dates_and_times_are_read_as_a_person_writes_them(tmp_path):
    cells = [("Shortcut", "Text"), ("dob", date(1956, 3, 12)), ("meds", time(9, 30))]
    assert [item.text for item in read(workbook(tmp_path / "a.xlsx", one=cells)).items] == ["12 March 1956", "9:30"]
