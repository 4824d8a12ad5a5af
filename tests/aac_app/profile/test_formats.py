"""Each format, and each way that people save it, is imported and then exported again."""

import json
import unicodedata

import docx
import openpyxl
import pytest

from aac_app.profile.entries import Entry, make_entry
from aac_app.profile.formats.prose import read_document
from aac_app.profile.formats.tables import to_csv
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from tests.support.importing import import_entries, read, write
from tests.support.profiles import csv_rows

TABLE = "Word,Pronunciation\nMuñoz,moon yoth\nŁukasz,woo kash\n"
NAMES = [("word", "Muñoz", "", "moon yoth", ""), ("word", "Łukasz", "", "woo kash", "")]
GRID = """<Grid xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><Cells><Cell><Content><Commands>
<Command ID="Action.InsertText"><Parameter Key="text"><p><s Image="a.png"><r>Call</r></s><s><r><![CDATA[ ]]></r></s>
<s><r>Łu</r><r>kasz</r></s></p></Parameter><Parameter Key="showincelllabel">Yes</Parameter></Command>
<Command ID="Jump.To"><Parameter Key="grid">Food</Parameter></Command></Commands></Content></Cell></Cells>
<WordList><Items><WordListItem><Text><s><r>Muñoz</r></s></Text></WordListItem>
<WordListItem><Text><r>Muñoz</r></Text></WordListItem></Items></WordList></Grid>"""
BOARD = json.dumps(
    {
        "name": "Home",
        "grid": {"order": [["2", None], [0, "1"]]},
        "buttons": [
            {"id": 0, "label": "call", "vocalization": "Call Łukasz"},
            {"id": 2, "label": "Muñoz"},
            {"id": "1", "label": "Food", "load_board": {"path": "food.obf"}},
            {"id": 3, "label": "Clear", "action": ":clear"},
        ],
    }
)
BOARD_ROWS = [("word", "Muñoz", "Home", "", ""), ("phrase", "Call Łukasz", "Home", "", "")]


def read_entries(file):
    shown = read(file)
    if shown.problems:
        raise ProfileError(*shown.problems)
    return [entry for item in shown.items for entry in item.entries()], shown.remarks


def exported(file):
    """The rows that importing the file adds to the export. A second import must add none."""
    profile = Profile.temporary()
    before = len(csv_rows(to_csv(profile.entries.all())))
    import_entries(profile, read_entries(file)[0], file.name)
    assert import_entries(profile, read_entries(file)[0], file.name).summary().startswith("Nothing new")
    return csv_rows(to_csv(profile.entries.all()))[before:]


VARIATIONS = {
    "plain": TABLE,
    "Excel UTF-8": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel Unicode text": TABLE.replace(",", "\t").encode("utf-16"),
    "semicolons": TABLE.replace(",", ";"),
    "separator hint": "sep=;\n" + TABLE.replace(",", ";"),
    "old Mac lines": TABLE.replace("\n", "\r"),
    "title and blank rows": "Words for Mum, March\n,\n\n" + TABLE.replace("\nŁ", "\n,\n\nŁ"),
    "a title that is a heading too": "Vocabulary,\n" + TABLE,
    "other headings": TABLE.replace("Word,Pronunciation", " NAMES ,Sounds like (optional)"),
    "blank first column": "".join(f",{line},\n" for line in TABLE.splitlines()),
    "decomposed accents": unicodedata.normalize("NFD", TABLE),
    "headings repeated": TABLE + TABLE,
    "pasted from a chat": f"```csv\n{TABLE}```\n",
}


@pytest.mark.parametrize("suffix", [".csv", ".TXT"])
@pytest.mark.parametrize("variation", VARIATIONS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, variation, suffix):
    assert exported(write(tmp_path, f"names{suffix}", VARIATIONS[variation])) == NAMES


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("lines", [["Muñoz"], ["Muñoz", "Zoë", "name", "Yes, please.", "I’m fine"]])
def test_a_plain_list_has_one_entry_a_line(tmp_path, name, encoding, lines):
    assert [row[1] for row in exported(write(tmp_path, name, "\r\n".join(lines).encode(encoding)))] == lines


def test_a_workbook_gives_its_sheets_with_headings(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Made by the clinic"])
    names, phrases = workbook.create_sheet(), workbook.create_sheet()
    for row in ["Family"], [], *(line.split(",") for line in TABLE.splitlines()):
        names.append(row)
    for row in ["Category", "Phrase", "Shortcut", "Added by"], ["Tea", "Milk, no sugar.", "mns", "Ana"], [None, 112]:
        phrases.append(row)
    workbook.save(file := tmp_path / "all.xlsx")
    assert exported(file) == [
        *NAMES,
        ("shortcut", "Milk, no sugar.", "", "", "mns"),
        ("phrase", "Milk, no sugar.", "Tea", "", ""),
        ("phrase", "112", "My phrases", "", ""),
    ]
    assert all(left_out in " ".join(read_entries(file)[1]) for left_out in ("Sheet", "Family", "Added by"))


def test_an_open_board_gives_what_its_buttons_say_in_grid_order(tmp_path):
    manifest = json.dumps({"root": "boards/home.obf", "paths": {"boards": {"1": "boards/home.obf"}}})
    package = {"manifest.json": manifest, "boards/home.obf": BOARD, "__MACOSX/boards/._home.obf": b"\0\5"}
    assert exported(write(tmp_path, "a.obf", BOARD)) == exported(write(tmp_path, "a.obz", package)) == BOARD_ROWS


def test_a_grid_set_gives_its_word_lists_and_cells(tmp_path):
    grids = {"Grids/Home/grid.xml": GRID, "__MACOSX/Grids/Home/._grid.xml": b"\0\5"}
    assert exported(write(tmp_path, "a.gridset", grids)) == BOARD_ROWS


def test_an_optikey_dictionary_gives_the_words_that_were_typed(tmp_path):
    file = write(tmp_path, "a.dic", "Muñoz|12\r\nŁukasz\r\n\r\nword|0\r\n".encode("utf-8-sig"))
    assert [row[:2] for row in exported(file)] == [("word", "Muñoz"), ("word", "Łukasz")]


def test_an_export_runs_no_formula_and_imports_as_it_was(tmp_path):
    texts = ["=1+1", "+44 113", "-ish", "@home", "'=quoted", "'tis", 'Say "hi", "you"; then|go', "word"]
    entries = [make_entry(text, "phrase", category=text) for text in texts] + Profile.temporary().entries.all()
    entries += [Entry("shortcut", "=2", shortcut="two"), Entry("word", "Zoë", pronunciation="-zo ee")]
    content = to_csv(entries)
    assert not any(cell.startswith(tuple("=+-@")) for row in csv_rows(content) for cell in row)
    assert sorted(read_entries(write(tmp_path, "export.csv", content))[0]) == sorted(entries)


REFUSED = {
    "big.csv": (lambda: b"a\n" * 10_000_001, "too large"),
    "bomb.obz": (lambda: {"a.obf": bytes(30_000_000)}, "zip bomb"),
    "bomb.xlsx": (lambda: {"xl/sharedStrings.xml": bytes(30_000_000)}, "zip bomb"),
    "up.gridset": (lambda: {"Grids/../../grid.xml": GRID}, "leaves the archive: 'Grids/../../grid.xml'"),
    "drive.obz": (lambda: {"C:\\a.obf": BOARD}, "leaves the archive"),
    "manifest.obz": (lambda: {"manifest.json": '{"root": "../a.obf"}'}, "leaves the archive"),
    "missing.obz": (lambda: {"manifest.json": '{"root": "a.obf"}'}, "not in it"),
    "entities.gridset": (lambda: {"Grids/A/grid.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "damaged"),
    "locked.gridsetx": (lambda: b"x", "Grid 3 locks"),
    "old.xls": (lambda: b"x", "Save it as .xlsx"),
    "fake.xlsx": (lambda: TABLE, "not an Excel workbook"),
    "other.obf": (lambda: "[1]", "not an Open Board"),
    "cut.obf": (lambda: BOARD[:40], "not valid JSON"),
    "picture.csv": (lambda: b"\x89PNG\0\0\0\rIHDR", "not plain text"),
    "empty.csv": (lambda: "", "no words or phrases"),
    "quote.csv": (lambda: 'Phrase\nHello\n"Open\nGoodbye', "Row 3 has a quotation mark"),
    "headless.csv": (lambda: "Muñoz,moon yoth", "no headings"),
    "ragged.csv": (lambda: "Phrase,Category\nYes, please,Tea", "Row 2: It has more cells"),
    "twice.csv": (lambda: "Shortcut,Text\naddr,Elm Road\naddr,Oak Lane", "addr.*twice"),
    "long.txt": (lambda: "Hi\n" + "x" * 3000, "Row 2: .* too long"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(ProfileError, match=f"^{name}.*{cause}"):
        read_entries(write(tmp_path, name, content()))


def test_documents_give_a_line_for_each_paragraph(tmp_path):
    document = docx.Document()
    document.add_paragraph("Dear Muñoz, we sailed home.")
    document.add_table(1, 1).cell(0, 0).text = "In a table."
    document.save(tmp_path / "a.docx")
    wrapped = write(tmp_path, "a.txt", "Dear Muñoz, we\r\nsailed home.\r\n\r\nIn a table.".encode("cp1252"))
    assert read_document(tmp_path / "a.docx") == read_document(wrapped) == "Dear Muñoz, we sailed home.\nIn a table."
    with pytest.raises(ProfileError, match=r"bomb\.docx.*zip bomb"):
        read_document(write(tmp_path, "bomb.docx", {"word/document.xml": bytes(30_000_000)}))


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp1252", "Muñoz Zoë Søren François João"),
        ("cp1250", "Łukasz Gdańsk"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1251", "Маша Пётр"),
        ("cp1253", "Μαρία Γιώργος"),
        ("cp1254", "Ayşe Doğan"),
        ("cp1255", "שרה דוד"),
        ("cp1256", "محمد فاطمة"),
        ("cp932", "田中 さくら"),
        ("mac_roman", "Muñoz Zoë José"),
    ],
)
def test_a_list_from_another_region_is_read_right(tmp_path, code_page, names):
    file = write(tmp_path, "names.txt", "\r\n".join(["Ana", *names.split()]).encode(code_page))
    assert [row[1] for row in exported(file)] == ["Ana", *names.split()]


def test_a_list_that_could_be_in_either_alphabet_offers_both(tmp_path):
    file = write(tmp_path, "names.txt", "Gdańsk".encode("cp1250"))
    assert [str(each) for each in read(file).readings["names.txt"][:2]] == [
        "Gdañsk (Western European)",
        "Gdańsk (Central European)",
    ]
    assert read(file, encodings={"names.txt": "cp1250"}).items[0].text == "Gdańsk"
    for unambiguous in "Łukasz".encode(), "Łukasz".encode("utf-16"), b"Ana":
        assert read(write(tmp_path, "names.txt", unambiguous)).readings == {}


@pytest.mark.parametrize(
    ("code_page", "names"),
    [("cp1250", "Łukasz Gdańsk"), ("cp1251", "Маша Пётр"), ("cp1254", "Ayşe Doğan"), ("cp932", "田中 さくら")],
)
def test_a_list_is_read_in_the_computers_own_code_page(tmp_path, monkeypatch, code_page, names):
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    file = write(tmp_path, "names.txt", "\r\n".join(names.split()).encode(code_page))
    assert [row[1] for row in exported(file)] == names.split()
