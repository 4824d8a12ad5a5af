"""Made-up files of each kind that Sayso imports. In the chat and the mail, the user is Tom."""

import json
import random

import docx

from aac_app.caregiver import exporting
from aac_app.profile.importing.items import Item
from benchmarks.profiles import names, sentences
from tests.support.importing import grid_history, page_set, phrase_file, wav, workbook, write

SENTENCES = sentences()
SEED = 1  # the large profile has other names


def phrases(count):
    chance = random.Random(0)
    return [f"{name}, {chance.choice(SENTENCES).lower()}" for name in names(count, SEED)]


def table(folder, count, _profile):
    rows = (f'"{phrase}",Page {at % 20}' for at, phrase in enumerate(phrases(count)))
    return write(folder, "a.csv", "\n".join(["Phrase,Page", *rows]))


def excel(folder, count, _profile):
    return workbook(folder / "a.xlsx", Sheet1=[["Phrase"], *([phrase] for phrase in phrases(count))])


def word(folder, count, _profile):
    document = docx.Document()
    last = document.add_paragraph()
    for phrase in phrases(count):
        last.insert_paragraph_before(phrase)
    document.save(folder / "a.docx")
    return folder / "a.docx"


def edited_export(folder, count, profile):
    profile.imports.apply([Item("phrase", phrase, "Own") for phrase in phrases(count)], "own")
    lines = exporting.table(profile).decode().splitlines()
    edited = (
        line.replace(", ", ", now ", 1) if at % 10 == 1 else line for at, line in enumerate(lines) if at % 10 != 5
    )
    return write(folder, "a.csv", "\n".join(edited))


def communicator(folder, count, _profile):
    return write(folder, "a.phr", phrase_file(phrases(count)))


def td_snap(folder, count, _profile):
    return page_set(folder / "a.sps", [("Label", phrase, 1, 3, 0) for phrase in phrases(count)])


def grid_set(folder, count, _profile):
    cell = '<Cell><Command ID="Speech.SpeakNow"><Parameter Key="text">{}</Parameter></Command></Cell>'
    cells = [cell.format(phrase.replace("&", "and")) for phrase in phrases(count)]
    grids = {f"Grids/{at}/grid.xml": f"<Grid>{''.join(cells[at : at + 50])}</Grid>" for at in range(0, count, 50)}
    return write(folder, "a.gridset", grids)


def board(folder, count, _profile):
    buttons = [{"id": str(at), "label": phrase} for at, phrase in enumerate(phrases(count))]
    return write(folder, "a.obf", json.dumps({"format": "open-board-0.1", "name": "Care", "buttons": buttons}))


def grid_said(folder, count, _profile):
    return grid_history(folder / "history.sqlite", [(phrase, at) for at, phrase in enumerate(phrases(count), 1)])


def predictable(folder, count, _profile):
    messages = [{"Transcription": {"Text": phrase}} for phrase in phrases(count)]
    return write(folder, "a.json", json.dumps({"RecordedMessages": messages}))


def contacts(folder, count, _profile):
    card = "BEGIN:VCARD\nVERSION:3.0\nN:Lee;{0};;;\nFN:{0} Lee\nNOTE:my friend\nEND:VCARD\n"
    return write(folder, "a.vcf", "".join(map(card.format, names(count, SEED))))


def chat(folder, count, _profile):
    lines = (f"12/03/24, 9:15 - {('Tom', 'Ana')[at % 2]}: {phrase}" for at, phrase in enumerate(phrases(count)))
    return write(folder, "a.txt", "\n".join(lines))


def mailbox(folder, count, _profile):
    message = "From - Mon Jan 1 00:00:00 2024\nFrom: Tom <t@example.com>\n\n{}\n\nOn Monday Ana wrote:\n> Hello\n\n"
    return write(folder, "a.mbox", "".join(map(message.format, phrases(count))))


def recordings(folder, count, _profile):
    for at, name in enumerate(names(count, SEED)):
        write(folder / "bank", f"Hello {name}.wav", wav(200 + at, seconds=1))
    return folder / "bank"


KINDS = {
    "CSV phrases": (table, 1000),
    "Excel phrases": (excel, 1000),
    "Word phrases": (word, 1000),
    "phrases in an edited export": (edited_export, 1000),
    "Communicator phrases": (communicator, 1000),
    "TD Snap buttons": (td_snap, 1000),
    "Grid 3 cells": (grid_set, 1000),
    "Open Board buttons": (board, 1000),
    "Predictable messages": (predictable, 1000),
    "Grid 3 messages": (grid_said, 2000),
    "WhatsApp messages": (chat, 2000),
    "vCard contacts": (contacts, 500),
    "mail messages": (mailbox, 500),
    "recordings": (recordings, 20),
}
"""Each kind's maker, and how many a family might have."""
