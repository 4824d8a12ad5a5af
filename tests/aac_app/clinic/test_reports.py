"""A report claims what happened, and no more."""

import csv
import json
import zipfile

import docx
import pytest

from aac_app.clinic import ClinicError, Condition, Paper
from aac_app.clinic.live import Task
from aac_app.clinic.live.measures import Counts
from aac_app.clinic.phrases import Phrase, read_phrases
from aac_app.clinic.report import funding
from aac_app.clinic.report.files import save_document, save_report
from aac_app.clinic.report.tables import visit_table, visits_table
from aac_app.clinic.simulation.client_times import client_times
from aac_app.profile.owner import Identity, set_identity
from aac_app.ui.clinic.pdf import to_pdf
from predictors.requests import ExpandRequest
from tests.support.clinic import move_back, pdf_pages, word_text
from tests.support.typist import HeldBackPredictions

SHORT = read_phrases("short")


@pytest.fixture
def client(open_client):
    return open_client(HeldBackPredictions())


def visit(client, pause_s=0.4, trials=3, phrases=SHORT):
    move_back(client.clinician, 30)
    client.is_asked(phrases=phrases, trials=trials)
    client.select("session:yes")
    for number in range(trials):
        client.pause_s = pause_s * (1 + number / 10)
        client.spell_phrase()
    return client.report().visits[-1].results[0].wpm.value


def compare(client, sentence_for, trials=5, skips=0):
    """Letters against initials, where the first sentence on offer is always taken."""
    client.is_asked([Condition.LETTERS, Condition.INITIALS], SHORT, trials=trials)
    client.select("session:yes")
    for at, step in enumerate(client.session.plan.steps):
        client.select(*["session:ready"] * (at == trials))
        if step.condition is Condition.LETTERS:
            client.spell_phrase()
        elif at % trials < skips:
            client.select("session:skip")
        else:
            client.select("session:start", "key:a")
            client.receive(ExpandRequest, sentence_for(step.phrase.text))
            client.select("sentence:0", "speak")


def test_wrong_sentences_earn_no_speed_and_win_nothing(client):
    compare(client, lambda _: "Are you going to the shops today?", skips=1)
    assert "Initials: 0.0 words a minute (0 of 4 right, 1 skipped)." in client.summary
    assert "no winner" in client.summary and "fastest" not in client.summary
    assert client.report().tasks[Task.COPY][Condition.INITIALS].measures["savings"] is None


def test_skipping_the_hard_phrases_wins_nothing(client):
    compare(client, str, skips=2)
    assert "3 of 3 right, 2 skipped" in client.summary and "no winner" in client.summary


@pytest.mark.parametrize(("trials", "claim"), [(2, "too few trials"), (3, "fastest with “initials”")])
def test_a_winner_needs_enough_trials(client, trials, claim):
    compare(client, str, trials)
    assert claim in client.summary and ("fastest" in client.summary) == (trials == 3)


@pytest.mark.parametrize(
    ("spoken", "phrase", "right"),
    [
        ("yes please", "Yes, please.", True),
        ("I dont know", "I don't know.", True),
        ("I can breathe.", "I can't breathe.", False),
        ("Give me 25 ml", "Give me 2.5 ml.", False),
        ("Give me 5 ml", "Give me .5 ml.", False),
    ],
)
def test_a_message_is_right_if_it_is_heard_the_same(spoken, phrase, right):
    assert Counts().marked(spoken, phrase, had_help=False).right is right


def test_the_latest_visit_leads_and_is_compared_only_with_the_same_phrases(client):
    first, latest = visit(client), visit(client, 2)
    headline, change = client.summary.split("\n\n")[:2]
    assert f"Letters only: {latest:.1f} words" in headline and f"{first:.1f}" not in headline
    assert (
        f"fell from {first:.1f} words a minute (3 of 3 right) to {latest:.1f}" in change and "clear decline" in change
    )
    assert client_times(client.clinician, fit=True).move_ms > 2000
    visit(client, 4, phrases=[Phrase(text) for text in ("One", "Two", "Six")])
    assert "not compared" in client.summary and "decline" not in client.summary


def test_a_trial_records_its_settings_and_a_change_stops_the_comparison(client):
    client.composer.change_settings(gaze={"dwell_ms": 400})
    compare(client, str, 3)
    note = visit_table(client.report().visits[0]).note
    assert "dwell of 0.4 s" in note and "tracker: pointer" in note and "Sayso 0." in note
    client.is_asked([Condition.LETTERS, Condition.WORDS], SHORT, trials=3)
    client.select("session:yes")
    for number in range(6):
        if number == 3:
            client.composer.change_settings(gaze={"dwell_ms": 1000})
            client.select("session:ready")
        client.spell_phrase()
    assert "cannot be compared" in client.summary


def test_few_messages_and_no_errors_give_no_false_certainty(client):
    phrases = [Phrase(text) for text in ("Yes, go.", "No, stay.", "Oh, fine.")]
    visit(client, trials=2, phrases=phrases)
    rows = dict(visit_table(client.report().visits[-1]).rows)
    assert (rows["Uncorrected error rate"], rows["Keystroke savings achieved"]) == ("0.0%", "-")
    visit(client, trials=3, phrases=phrases)
    rows = dict(visit_table(client.report().visits[-1]).rows)
    assert (rows["Uncorrected error rate"], rows["Tracking loss"]) == ("0.0%\n(0.0 to 14.3)", "0.0%")  # Wilson, 0 of 23


def test_the_gaze_map_measures_from_the_key_that_was_wanted(client):
    client.is_asked(phrases=[Phrase("Aaaaaa")], trials=1)
    client.select("session:yes", "session:start")
    for _ in range(6):
        client.select("key:s", "backspace", "key:a")
    client.select("speak")
    aim = client.report().visits[0].gaze[0]
    assert (aim.selections, aim.wrong, aim.right) == (12, 6, 0.5)
    assert "off the wanted keys" in client.summary


@pytest.mark.parametrize(("gaze", "at_least"), [({"dwell_ms": 2000}, 2000), ({"method": "scan"}, 10_000)])
def test_a_simulation_uses_the_clients_own_times(client, gaze, at_least):
    client.composer.change_settings(gaze=gaze)
    assert client_times(client.clinician, fit=False).dwell_ms >= at_least


def test_a_session_from_0_2_0_reports_with_what_it_lacks_marked(client, tmp_path):
    steps = [{"condition": "letters", "practice": False, "phrase": {"text": text}} for text in ("Hi Al.", "Go.", "No.")]
    sql = "INSERT INTO clinic_sessions (started_at, state, plan, next_step, settings) VALUES (1e9, 'finished', ?, 2, ?)"
    client.clinician.run(sql, json.dumps({"task": "copy", "steps": steps}), "2000 ms dwell, qwerty")
    counts = {"characters": 5, "seconds": 6, "aims": [{"column": 0, "row": 1, "selections": 9, "distance": 0.1}]}
    for step, text in enumerate(("Hi al", "Gp")):
        sql = "INSERT INTO clinic_trials (session, step, copied, counts) VALUES (1, ?, ?, ?)"
        client.clinician.run(sql, step, text, json.dumps(counts))
    assert "(phrases: unknown)" in client.summary and "5.0 words a minute (1 of 2 right, 1 skipped)" in client.summary
    assert visits_table(client.report().visits).rows[0][-1].startswith("not recorded by Sayso 0.2.0")
    assert client.report().visits[0].gaze == []
    save_report(client.report(), tmp_path / "old.csv", Paper.A4, to_pdf)
    rows = list(csv.DictReader((tmp_path / "old.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["outcome"], row["tracker"]) for row in rows] == [(o, "unknown") for o in ("right", "wrong", "skipped")]


@pytest.mark.parametrize(("paper", "points"), [(Paper.LETTER, b"612.0"), (Paper.A4, b"595.0")])
def test_the_funding_report_keeps_words_as_text_and_names_every_page(qapp, client, tmp_path, paper, points):
    name, note = "<i>Zoë</i> {{ 7*7 }} &amp; Co", "<script>x</script> &lt; {PAGE} pasted\x0bfrom\x00Word"
    set_identity(client.clinician, Identity(name, "1"))
    speed = visit(client)
    funding.save_notes(client.clinician, {"needs": f"{note}\n\n" + "A long paragraph. " * 400, "forwarded": "yes"})
    document = funding.document_for(client.clinician)
    for suffix in ".pdf", ".docx":
        save_document(document, tmp_path / f"report{suffix}", paper, to_pdf)

    pages = pdf_pages(tmp_path / "report.pdf")
    assert len(pages) > 2 and b"/MediaBox [0 0 " + points in (tmp_path / "report.pdf").read_bytes()
    for number, page in enumerate(pages, 1):
        assert page.startswith(name) and page.endswith(f"Page {number} of {len(pages)}")
    assert "8. Signature" in pages[-1]
    section = docx.Document(tmp_path / "report.docx").sections[0]
    assert section.header.paragraphs[0].text.startswith(name)
    assert (section.page_width.mm, section.page_height.mm) == pytest.approx(paper.millimetres, abs=0.1)
    with zipfile.ZipFile(tmp_path / "report.docx") as archive:
        assert b'w:instr="PAGE"' in archive.read("word/footer1.xml")
    for text in " ".join(pages), word_text(tmp_path / "report.docx"):
        assert "<script>x</script> &lt; {PAGE} pasted" in text and f"{speed:.1f}" in text
        assert "Draft:" in text and "Rationale and expected benefit: [For the therapist to write.]" in text
        assert "Confirmed: A copy goes" in text and "Not confirmed: I am not an employee" in text


def test_a_visit_at_which_every_phrase_was_skipped_still_leads(client, tmp_path):
    visit(client)
    move_back(client.clinician, 30)
    client.is_asked(phrases=SHORT, trials=3)
    client.select("session:yes", *["session:skip"] * 3)
    first, change = client.summary.split("\n\n")
    assert "not tried (0 of 0 right, 3 skipped)" in first and "too few trials to judge" in change
    save_report(client.report(), tmp_path / "report.html", Paper.A4, to_pdf)
    assert "Settings: no message was typed" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_session_is_outdated_only_by_one_that_tries_the_same_things(client):
    for condition in Condition.LETTERS, Condition.WORDS, Condition.LETTERS:
        client.is_asked([condition], SHORT)
        client.select("session:yes")
        client.spell_phrase()
    assert [visit.session for visit in client.report().latest] == [3, 2]
    assert "Letters only: speed went from" in client.summary


def test_a_box_that_is_too_full_does_not_lose_the_others(client):
    with pytest.raises(ClinicError, match="“Needs” is not saved"):
        funding.save_notes(client.clinician, {"needs": "x" * (funding.LONGEST_NOTE + 1), "course": "Slow"})
    assert funding.read_notes(client.clinician) == {"course": "Slow"}
