"""Other speech programs' files and banked recordings, in; and Open Board Format, out."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from aac_app.caregiver import clips, entries, exporting
from aac_app.profile.entries import Entry
from aac_app.profile.formats.installed import on_this_computer
from aac_app.profile.formats.sound_names import phrase_in_name
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.store import Profile
from aac_app.speech.whisper import WHISPERS
from assets.downloads import store
from tests.support.importing import (
    bring_in,
    grid_history,
    import_entries,
    page_set,
    phrase_file,
    read,
    rows,
    wav,
    write,
)
from tests.support.profiles import sayso
from tests.support.speech import speech_file

GRID = """<Grid><Cells>
<Cell X="1"><Content><Commands><Command ID="Speech.SpeakNow"><Parameter Key="text">Howdy</Parameter></Command>
</Commands></Content></Cell>
<Cell X="2" Y="3"><Content><Commands><Command ID="Action.Clear"/><Command ID="SpeechPlaySound">
<Parameter Key="filedata"><data>.wav</data></Parameter></Command></Commands>
<CaptionAndImage><Caption>Night night, pet</Caption></CaptionAndImage></Content></Cell></Cells></Grid>"""
GRID_ROWS = [("phrase", "Howdy", "Chat"), ("recording", "Night night, pet", "Chat")]


def plays(profile, text):
    return profile.recordings.sound(phrase_key(text)) is not None


def test_communicator_gives_pages_and_what_was_said(profile, tmp_path):
    long = "Ha 😀 " * 59 + "ha"
    write(tmp_path / "Phrases", "Garden.phr", phrase_file(["Water the leeks.", "Weeds", long]))
    write(tmp_path / "Phrases", "Speech history.phr", phrase_file(["Pass the quinces."]))
    bring_in(profile, tmp_path / "Phrases")
    assert [entry.text for entry in profile.entries.phrases("Garden")] == ["Water the leeks.", "Weeds", long]
    assert "Pass the quinces." in profile.background().phrases and "Speech history" not in profile.entries.categories()


def test_td_snap_gives_the_buttons_that_speak_with_their_recordings(profile, tmp_path):
    buttons = [
        ("Pain", "My hip is sore.", 1, 3, 0),
        ("Love you, pet", None, 1, 3, 1),
        ("Broken sound", None, 1, 3, 2),
        ("Clear all", None, 1, 9, 0),
        ("Speak it", None, 2, 3, 0),
    ]
    file = page_set(tmp_path / "in" / "a.sps", buttons, [wav(), b"no sound"])
    before = file.read_bytes()
    shown = read(file)
    assert rows(shown) == [
        ("phrase", "My hip is sore.", "Care"),
        ("recording", "Love you, pet", "Care"),
        ("phrase", "Broken sound", "Care"),
    ]
    assert "“Broken sound” is damaged" in shown.remarks[0]
    bring_in(profile, file)
    assert plays(profile, "Love you pet.")
    assert (file.read_bytes(), [each.name for each in file.parent.glob("a*")]) == (before, ["a.sps"])


def test_grid_gives_speaking_cells_and_sounds(tmp_path):
    files = {"Grids/Chat/grid.xml": GRID, "Grids/Chat/2-3-1-filedata.wav": wav()}
    assert rows(read(write(tmp_path, "a.gridset", files))) == GRID_ROWS
    for name, content in files.items():
        write(tmp_path / "unpacked", name, content)
    assert rows(read(tmp_path / "unpacked")) == GRID_ROWS


def test_grids_history_gives_what_was_said_even_while_grid_runs(tmp_path):
    file = grid_history(tmp_path / "history.sqlite", [("Second thing", 9), ("A stock phrase", 0), ("First thing", 5)])
    with closing(sqlite3.connect(file, isolation_level=None)) as grid:
        grid.execute("PRAGMA journal_mode = WAL")
        grid.execute("INSERT INTO PhraseHistory VALUES (9, 3, 12, 0)")
        assert read(file).items[0].lines == ["First thing", "Second thing", "First thing"]


def test_predictable_gives_its_messages_with_the_recordings_beside_it(tmp_path):
    messages = [
        {"Transcription": {"Text": "Mind how you go."}, "Tags": [{"Name": "Goodbyes"}], "FileName": "A1.wav"},
        {"Transcription": {"Text": "No sound here."}, "Tags": [], "FileName": "../outside.wav"},
    ]
    write(tmp_path, "outside.wav", wav())
    files = {"bank/messages.json": json.dumps({"RecordedMessages": messages}), "bank/Audio/a1.wav": wav()}
    shown = read(write(tmp_path, "bank.zip", files))
    assert rows(shown) == [("recording", "Mind how you go.", "Goodbyes"), ("phrase", "No sound here.", "My phrases")]
    assert "1 of its recordings" in shown.remarks[0]


def test_the_programs_on_a_windows_computer_are_found(tmp_path, monkeypatch):
    for variable in "APPDATA", "PUBLIC", "LOCALAPPDATA":
        monkeypatch.setenv(variable, str(tmp_path))
    write(tmp_path, "Tobii Dynavox/Communicator/5/Users/Tom/Phrases/Garden.phr", phrase_file(["Weeds"]))
    grid_history(tmp_path / "Documents/Smartbox/Grid 3/Users/Tom/en-GB/Phrases/history.sqlite", [("Hi there", 1)])
    found = {name: rows(read(*files)) for name, files in on_this_computer()}
    assert found == {
        "Communicator 5 (Tom)": [("phrase", "Weeds", "Garden")],
        "Grid 3 (Tom)": [("writing", "Said with Grid 3", "")],
    }


NAMES = {
    "How are you_": "How are you?",
    "How was your day": "How was your day?",
    "Ready_": "Ready?",
    "01 I love you": "I love you",
    "12 - Good night (2)": "Good night",
    "003_see_you_soon_take2": "See you soon",
    "Im proud of you": "I'm proud of you",
    "I_m home, don_t worry": "I'm home, don't worry",
    "thats-funny": "That's funny",
    "ILoveYou": "I Love You",
    "Thank you - 2024-03-12": "Thank you",
    "2024-03-12 Ill be fine - Copy": "I'll be fine",
    "2 pills please": "2 pills please",
    "2.5 ml": "2.5 ml",
    "Call 911": "Call 911",
    "What a day": "What a day",
    "My left-hand side": "My left-hand side",
    **dict.fromkeys(["REC0042", "New Recording 7", "Voice 012", "20240312_101500", "PTT-20240312-WA0003"], ""),
}


@pytest.mark.parametrize("name", NAMES)
def test_a_recordings_name_gives_what_is_said(name):
    assert phrase_in_name(name) == NAMES[name]


def test_a_folder_of_recordings_plays_and_is_undone_whole(profile, tmp_path):
    profile.entries.add(Entry("phrase", "Well, we're off!", "Out"))
    for pitch, name in enumerate(["How are you_", "well were off", "REC0042", "Good night", "Good night (2)"], 300):
        write(tmp_path / "bank", f"{name}.wav", wav(pitch))
    write(tmp_path / "bank", "photo.jpg", b"x")
    before = profile.entries.all()
    assert bring_in(profile, tmp_path / "bank") == "5 recordings."
    assert all(plays(profile, text) for text in ("How are you?", "Well, we're off!", "Good night."))
    assert bring_in(profile, tmp_path / "bank").startswith("Nothing new")
    backups.back_up(profile.folder)
    profile.imports.undo()
    assert (profile.entries.all(), profile.recordings.takes(), list(AudioStore(profile.folder).names())) == (
        before,
        [],
        [],
    )


def test_a_recording_follows_its_renamed_phrase_and_is_erased_under_either_name(profile, tmp_path):
    bring_in(profile, write(tmp_path, "REC0042.wav", wav()))
    backups.back_up(profile.folder)
    (old,) = profile.entries.phrases("My own voice")
    entries.save(profile, "phrase", {"text": "Sleep tight."}, old)
    assert plays(profile, "sleep tight") and not plays(profile, "REC0042")
    assert bring_in(profile, tmp_path / "REC0042.wav").startswith("Nothing new")
    profile.recordings.remove(profile.recordings.takes())
    assert not list(AudioStore(profile.folder).names())


def test_what_is_heard_names_a_nameless_recording_and_only_queries_a_named_one(tmp_path):
    shown = read(*(write(tmp_path, f"{name}.wav", wav()) for name in ("REC1", "Sleep well", "You came")))
    for item, heard in zip(shown.items, ["Hello, pet.", "Sheep well.", "You came?"], strict=True):
        clips.take_heard(item, heard)
    assert [(item.text, item.note) for item in shown.items] == [
        ("Hello, pet.", "As heard: please check it"),
        ("Sleep well", "Heard: Sheep well."),
        ("You came?", ""),
    ]


def test_a_full_disk_leaves_no_part_of_an_import(profile, tmp_path):
    write(tmp_path / "all", "Hello.wav", wav())
    write(tmp_path / "all", "names.txt", "\n".join(f"Name{number}" for number in range(2000)))
    before = profile.entries.all()
    profile.run("PRAGMA max_page_count = 1")
    with pytest.raises(ProfileError, match="disk is full"):
        bring_in(profile, tmp_path / "all")
    profile.run("PRAGMA max_page_count = 100000")
    backups.back_up(profile.folder)
    assert (profile.entries.all(), profile.recordings.takes(), list(AudioStore(profile.folder).names())) == (
        before,
        [],
        [],
    )


@pytest.mark.parametrize("suffix", [".obz", ".obf"])
def test_open_board_format_takes_everything_to_another_profile(profile, tmp_path, suffix):
    own = [Entry("word", "Zoë", pronunciation="zo ee"), Entry("shortcut", "12 Elm Road", shortcut="addr")]
    import_entries(profile, [*own, Entry("phrase", "Aye", "Chat")], "a")
    bring_in(profile, write(tmp_path, "Sleep tight.wav", wav()))
    profile.entries.add(on_two_pages := Entry("phrase", "Sleep tight.", "Chat", "sleep tite"))
    exporting.export(profile, file := tmp_path / f"all{suffix}")
    assert bring_in(profile, file).startswith("Nothing new")
    profile.entries.remove([on_two_pages])
    bring_in(profile, file)
    assert on_two_pages in profile.entries.all() and len(profile.recordings.takes()) == 1
    with closing(Profile.open(tmp_path / "other")) as other:
        bring_in(other, file)
        assert sorted(other.entries.all()) == sorted(profile.entries.all()) and plays(other, "Sleep tight")


def test_every_exported_button_is_on_a_board_that_the_first_leads_to(profile, tmp_path):
    exporting.export(profile, tmp_path / "all.obz")
    with zipfile.ZipFile(tmp_path / "all.obz") as package:
        root = json.loads(package.read(json.loads(package.read("manifest.json"))["root"]))
        boards = [json.loads(package.read(link["load_board"]["path"])) for link in root["buttons"]]
    assert [board["name"] for board in boards] == profile.entries.categories()
    for board in boards:
        labels, grid = {button["id"]: button["label"] for button in board["buttons"]}, board["grid"]
        assert [len(row) for row in grid["order"]] == [grid["columns"]] * grid["rows"]
        placed = [labels[place] for row in grid["order"] for place in row if place]
        assert placed == [entry.text for entry in profile.entries.phrases(board["name"])]


def test_a_table_beside_recordings_gives_their_text(tmp_path):
    write(tmp_path / "bank", "wav/0001.wav", wav())
    write(tmp_path / "bank", "list.csv", "File;Text\nwav/0001.wav;Is that you, pet?")
    assert rows(read(tmp_path / "bank")) == [("recording", "Is that you, pet?", "My own voice")]


@pytest.mark.model
def test_the_command_listens_to_a_recording_with_no_name(tmp_path):
    store.fetch(WHISPERS["base"])
    done = sayso(
        "import", speech_file(tmp_path / "REC0042.wav", "Please open the window."), "--profile", tmp_path / "p"
    )
    with closing(Profile.open(tmp_path / "p")) as profile:
        assert b"As heard" in done.stdout and plays(profile, "Please open the window")
