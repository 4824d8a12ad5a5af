"""Lists, workbooks, documents and contacts, as families make them."""

import docx
import pytest

from aac_app.caregiver import importing, preview
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner
from tests.support.importing import bring_in, read, rows, workbook, write


def card(*lines, version="3.0"):
    return "\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", *lines, "END:VCARD", ""])


def people(profile):
    return [(person.name, person.relationship, person.notes) for person in profile.partners.all()]


def test_a_list_in_title_case_gives_phrases_and_ordinary_words(tmp_path):
    lines = ["I Want Tea", "Scratch My Nose", "Ring Rose", "Pillow", "Marisol", "Aunt Mary", "Green Lane"]
    assert [row[:2] for row in rows(read(write(tmp_path, "a.txt", "\n".join(lines))))] == [
        ("phrase", "I want tea"),
        ("phrase", "Scratch my nose"),
        ("phrase", "Ring Rose"),
        ("word", "pillow"),
        ("word", "Marisol"),
        ("word", "Aunt Mary"),
        ("word", "Green Lane"),
    ]


def test_names_that_are_also_words_keep_their_capitals(tmp_path):
    names = ["Marisol", "Pickle", "Rose", "Siobhan Okafor", "Leeds"]
    assert rows(read(write(tmp_path, "a.txt", "\n".join(names)))) == [("word", name, "") for name in names]


def test_a_boards_labels_lose_their_capitals(tmp_path):
    board = '{"name": "Body", "buttons": [{"label": "Neck"}, {"label": "Marisol"}, {"label": "BiPAP"}]}'
    assert [row[1] for row in rows(read(write(tmp_path, "a.obf", board)))] == ["neck", "Marisol", "BiPAP"]


def test_medicines_give_their_names_and_no_doses(tmp_path):
    table = [["Dad's tablets"], ["Drug name", "Dose", "How often"], ["Riluzole 50mg", "50 mg", "twice a day"]]
    assert rows(read(workbook(tmp_path / "a.xlsx", Sheet1=table))) == [("word", "Riluzole", "")]


def test_columns_and_sheets_can_be_pages(tmp_path):
    columns = [["Bed", "Medicine"], ["Lift my arm", "Is it time yet?"], ["Blanket off", None]]
    expected = [
        ("phrase", "Lift my arm", "Bed"),
        ("phrase", "Is it time yet?", "Medicine"),
        ("phrase", "Blanket off", "Bed"),
    ]
    assert rows(read(workbook(tmp_path / "a.xlsx", Sheet1=columns))) == expected
    sheets = workbook(tmp_path / "b.xlsx", Bed=[["Lift my arm"]], Medicine=[["Is it time yet?"]])
    assert rows(read(sheets)) == expected[:2]


@pytest.mark.parametrize("table", ["Siobhan,Shiv Awn\nNiamh,Neev\nTadhg,Tie G", "Ana,My wife\nBob,My son\nJo,My aunt"])
def test_a_table_without_headings_is_not_taken_for_pages(tmp_path, table):
    assert "no headings" in read(write(tmp_path, "a.csv", table)).problems[0]


def test_a_word_file_is_a_list_under_its_headings_or_else_writing(tmp_path):
    listed, letter = docx.Document(), docx.Document()
    for heading, phrase in ("Garden", "Water the leeks."), ("Football", "Who scored?"):
        listed.add_heading(heading)
        listed.add_paragraph(phrase, "List Bullet")
    for paragraph in "Dear Zoë,", "We sailed to Skye. It rained.":
        letter.add_paragraph(paragraph)
    listed.save(tmp_path / "list.docx")
    letter.save(tmp_path / "letter.docx")
    shown = read(tmp_path / "list.docx", tmp_path / "letter.docx")
    assert rows(shown) == [
        ("writing", "letter.docx", ""),
        ("phrase", "Water the leeks.", "Garden"),
        ("phrase", "Who scored?", "Football"),
    ]
    shown.change_kind(shown.items[:1], "phrase")
    assert [item.text for item in shown.items[1:3]] == ["We sailed to Skye.", "It rained."]


@pytest.mark.parametrize("wrapper", ["ins", "smartTag", "sdt"])
def test_a_word_file_is_read_as_word_shows_it(tmp_path, wrapper):
    document = docx.Document()
    paragraph = document.add_paragraph()
    _, added, deleted, _ = (paragraph.add_run(text)._r for text in ("I do ", "not ", "really ", "want it."))
    for run, tag in (added, wrapper), (deleted, "del"):
        run.addprevious(around := docx.oxml.OxmlElement(f"w:{tag}"))
        around.append(run)
    headings, row = document.add_table(2, 3).rows
    for cell, text in zip(
        (*headings.cells, *row.cells), ("Phrase", "Notes", "Page", "Lie down.", "", "Care"), strict=True
    ):
        cell.text = text
    row.cells[0].merge(row.cells[1])
    document.save(file := tmp_path / "list.docx")
    assert rows(read(file)) == [("phrase", "I do not want it.", "My phrases"), ("phrase", "Lie down.", "Care")]


def test_phrases_can_be_learned_from_and_not_saved(profile, tmp_path):
    shown = read(write(tmp_path, "a.txt", "Water the leeks.\nWho scored?"))
    shown.change_kind(shown.items, "writing")
    assert importing.accept(profile, shown) == "1 text to learn from."
    assert ([lesson.text for lesson in profile.lessons()], profile.entries.own("phrase")) == (
        ["Water the leeks.\nWho scored?"],
        [],
    )


def test_a_page_is_the_same_however_its_name_is_typed(profile, tmp_path):
    pages = profile.entries.categories()
    profile.entries.add(make_entry("More soup.", "phrase", "food & drink"))
    bring_in(profile, write(tmp_path, "a.csv", "Phrase,Page\nLess salt.,FOOD AND DRINK"))
    assert profile.entries.categories() == pages
    assert [entry.text for entry in profile.entries.phrases("Food and drink")[-2:]] == ["More soup.", "Less salt."]


def test_vcards_of_each_version_give_people_and_pronunciations(profile, tmp_path):
    cards = [
        card(
            "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Mu=C3=B1oz;Mari=", "sol;;;", "TEL;CELL:555 0102", version="2.1"
        ),
        card("N:Okafor;Siobhan;;Dr.;", "FN:Dr. Siobhan Okafor", "X-PHONETIC-FIRST-NAME:shiv awn", "TITLE:Neurologist"),
        card("FN:Łukasz", "NICKNAME:Luki", "NOTE:My grandson. Likes trains\\, and", "  frogs.", version="4.0"),
        card("N:;;;;", "FN:Elm Pharmacy", "ORG:Elm Pharmacy;", "PHOTO;ENCODING=b;TYPE=JPEG:broke"),
        card("TEL:555 0199"),
        card("N;ENCODING=QUOTED-PRINTABLE:=C5=81uczak=", "", "TEL:555 0198", version="2.1"),
    ]
    assert bring_in(profile, write(tmp_path, "a.vcf", "  \n".join(cards))) == "1 new word, 4 people."
    assert people(profile) == [
        ("Marisol Muñoz", "", ""),
        ("Dr. Siobhan Okafor", "neurologist", ""),
        ("Łukasz", "grandson", "Likes trains, and frogs."),
        ("Łuczak", "", ""),
    ]
    assert profile.entries.pronunciations() == {"Siobhan": "shiv awn"}
    assert {"Luki", "Elm Pharmacy", "Muñoz"} <= set(profile.entries.own("word"))
    assert "cut short" in read(write(tmp_path, "cut.vcf", "".join(cards)[:150])).problems[0]


@pytest.mark.parametrize(
    "table",
    [
        "First Name,Last Name,Phonetic First Name,Notes,Phone 1 - Value\nNiamh,Lee,neev,my wife,555",
        "Name,Given Name,Family Name,Given Name Yomi,Notes,E-mail 1 - Value\nNiamh Lee,Niamh,Lee,neev,Wife,",
        '"Title","First Name","Last Name","Given Yomi","Spouse","Notes"\n"","Niamh","Lee","neev","Tom","Wife"',
        "Family member,How related,Say it like\nNiamh Lee,wife,neev",
        "Name,Notes,Pronunciation\nNiamh Lee,My wife,neev",
        "Family\n\nName;Relationship to Dad;Sounds like\nNiamh Lee;wife;neev",
    ],
    ids=["Google", "older Google", "Outlook", "other headings", "only notes", "a family's own"],
)
def test_a_table_of_contacts_gives_people(profile, tmp_path, table):
    bring_in(profile, write(tmp_path, "a.csv", table))
    assert (people(profile), profile.entries.pronunciations()) == ([("Niamh Lee", "wife", "")], {"Niamh": "neev"})


def test_one_person_in_two_files_is_one_and_two_of_a_name_are_two(profile, tmp_path):
    profile.partners.save(Partner("Ana", notes="She keeps bees."))
    family = "Name,Relationship\nAna,daughter\nJohn,son\nJohn,brother\nRex,dog\nEva,sister"
    phone = card("FN:Ana Ruiz") + card("FN:Eva Hill") + card("FN:Eva Stone")
    bring_in(profile, write(tmp_path, "family.csv", family), write(tmp_path, "phone.vcf", phone))
    assert [person[:2] for person in people(profile)] == [
        ("Ana", "daughter"),
        ("John", "son"),
        ("John (brother)", "brother"),
        ("Eva", "sister"),
        ("Eva Hill", ""),
        ("Eva Stone", ""),
    ]
    assert bring_in(profile, tmp_path / "family.csv", tmp_path / "phone.vcf").startswith("Nothing new")
    profile.imports.undo()
    assert people(profile) == [("Ana", "", "She keeps bees.")]


def test_from_a_whole_phone_only_the_close_and_the_chosen_become_people(profile, tmp_path):
    cards = [card(f"FN:Plumber{number} Jones") for number in range(40)] + [card("FN:Ana", "CATEGORIES:starred")]
    shown = read(write(tmp_path, "a.vcf", "".join(cards)))
    _, chosen, unwanted, *_ = shown.items
    shown.change_kind([chosen], "person")
    preview.edit(chosen, "place", "neighbour")
    unwanted.wanted = False
    importing.accept(profile, shown)
    assert people(profile) == [("Ana", "", ""), ("Plumber0 Jones", "neighbour", "")]
    assert len(profile.entries.own("word")) == 40


def test_a_persons_name_is_only_what_one_would_say(tmp_path):
    cards = [
        "FN:Sam ❤️\nN:❤️;Sam;;;",
        "FN:Okafor\\, Niamh\nNOTE:Likes golf\\nGrows pears\\nn@example.com\\nRing +44 7700 900123",
        "FN:Zebedee 07700 900123",
        "FN:Choir\nKIND:group",
    ]
    file = write(tmp_path, "a.vcf", "".join(f"BEGIN:VCARD\nVERSION:4.0\n{card}\nEND:VCARD\n" for card in cards))
    assert [(item.text, item.notes) for item in read(file).items] == [
        ("Sam", ""),
        ("Niamh Okafor", "Likes golf. Grows pears. Ring"),
        ("Zebedee", ""),
    ]


def test_a_plain_list_may_say_who_people_are(tmp_path):
    assert rows(read(write(tmp_path, "a.txt", "Siobhán - daughter\nMarisol (wife)\nTea - no sugar"))) == [
        ("person", "Siobhán", "daughter"),
        ("person", "Marisol", "wife"),
        ("phrase", "Tea - no sugar", "My phrases"),
    ]
