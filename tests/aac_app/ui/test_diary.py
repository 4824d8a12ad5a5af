import csv
from contextlib import closing

import parselmouth
import pytest
import soundfile
from parselmouth.praat import call
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog
from typer.testing import CliRunner

from aac_app.audio.turns import RATE
from aac_app.cli.commands import app
from aac_app.clinic.report.diary_summary import checks_table
from aac_app.speech.measures import trends
from aac_app.speech.measures.results import Measurement, Problem
from aac_app.ui.clinic.waveform import PIXELS_A_SECOND
from tests.support.caregiver import Caregiver
from tests.support.clinician import Clinician
from tests.support.diary import DAY, add_check, in_a_room
from tests.support.speech import speech
from tests.support.waiting import wait_until


@pytest.fixture
def clinician(qapp, tmp_path):
    with closing(Clinician(tmp_path / "profile")) as clinician:
        yield clinician


def rows_of(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("rates", "said"),
    [
        ([180, 170], ["is above 125", "10 slower, which is within measurement error"]),
        ([180, 172, 161, 150, 140], ["is nearing 125", "40 slower", "reach 125 within 3 months"]),
        ([125.4], ["has reached 125 or less"]),
    ],
)
def test_the_report_says_where_the_rate_stands(clinician, tmp_path, rates, said):
    for number, rate in enumerate(rates):
        add_check(clinician.profile, 30 * (len(rates) - number), rate)
    clinician.open_tab("Speech diary")
    summary = clinician.find("Summary")
    assert all(words in summary.text() for words in said)
    assert (summary.property("role") == "doubt") == (rates[-1] <= 150)
    clinician.choose_file("Save the report…", tmp_path / "diary.html")
    page = (tmp_path / "diary.html").read_text(encoding="utf-8")
    assert [words for words in (*said, "gives no diagnosis") if words not in page] == []
    assert ("therapist" in " ".join(trends.latest_in_words(clinician.profile.diary.takes()))) == (rates[-1] <= 150)


def test_a_steady_fall_is_not_taken_for_error():
    def error(values):
        return trends.measurement_error(
            [trends.DatedValue(at * DAY, value) for at, value in enumerate(values)], "vowel_seconds"
        )

    assert error([20, 18, 16, 14]) is None
    assert error([20, 20.5, 20, 20.5, 9]) < 5  # nor does a sudden one hide itself
    assert error([20, 18, 16, 14, 12]) < 0.2 < 5 < error([20, 14, 18, 12, 16])


def test_a_spoiled_recording_is_listed_and_never_enters_the_trend(clinician):
    add_check(clinician.profile, 9, 170)
    noisy = Measurement("passage", 1, problems=(Problem("noise", "The room was too noisy."),))
    clinician.profile.diary.add("today", "passage", "Hello", in_a_room().encode(), noisy.to_json())
    clinician.open_tab("Speech diary")
    assert "too noisy" in clinician.find("Figures").toPlainText()
    summary = clinician.find("Summary").text()
    assert "170 words a minute" in summary and "1 later check gave no rate" in summary
    assert [row[1] for row in checks_table(trends.checks(clinician.profile.diary.takes())).rows] == ["170", "-"]


def test_a_word_is_heard_by_clicking_it(clinician, recorder):
    add_check(clinician.profile, 1, 170)
    clinician.open_tab("Speech diary")
    QTest.mouseClick(clinician.find("Waveform"), Qt.MouseButton.LeftButton, pos=QPoint(int(1.5 * PIXELS_A_SECOND), 50))
    wait_until(lambda: recorder.audible_seconds > 0.3 and not clinician.window.session.speaker.speaking)
    assert recorder.audible_seconds < 0.6


def test_scores_and_exports(clinician, tmp_path):
    add_check(clinician.profile, 2, 170)
    clinician.open_tab("Speech diary")
    clinician.press("ALSFRS-R scores…")
    for item, score in ("Speech", "3"), ("Salivation", "4"), ("Swallowing", "2"):
        clinician.find(item).setCurrentText(score)
    clinician.press("Save")
    assert clinician.status.endswith("speech 3 of 4, bulbar 9 of 12.")
    clinician.save_from_menu("Export…", "All figures, as a spreadsheet", tmp_path / "all.csv")
    check, scores = rows_of(tmp_path / "all.csv")
    assert (check["words_per_minute"], scores["alsfrs_bulbar"], scores["alsfrs_total"]) == ("170.0", "9", "")

    wait_until(lambda: not clinician.window.findChildren(QDialog))
    clinician.save_from_menu("Export…", "This reading’s words, as a spreadsheet", tmp_path / "words.csv")
    assert [(row["word"], row["dropped_t_or_d"]) for row in rows_of(tmp_path / "words.csv")] == [
        ("'=Good", ""),
        ('"night".', "1"),
    ]
    clinician.save_from_menu("Export…", "This reading, for Praat", tmp_path / "words.TextGrid")
    grid = parselmouth.read(str(tmp_path / "words.TextGrid"))
    assert [call(grid, "Get label of interval", tier, at) for tier, at in ((1, 4), (2, 2))] == ['"night".', "pause"]
    assert soundfile.info(tmp_path / "words.flac").duration == pytest.approx(2.2)

    clinician.press("Erase…")
    clinician.pick_action("The whole diary")
    clinician.confirm("Erase")
    assert clinician.profile.diary.takes() == clinician.profile.diary.scores() == []
    assert not clinician.find("Listen").isEnabled()


@pytest.mark.model
def test_a_corrected_text_is_measured_again(clinician):
    diary, said = clinician.profile.diary, "The boats go past."
    diary.add(
        "check", "passage", "Something else was asked for.", in_a_room(speech(said).samples(RATE) / 2).encode(), ""
    )
    clinician.open_tab("Speech diary")
    clinician.find("Text").setPlainText(said)
    clinician.press("Confirm the text, and measure again")
    (take,) = wait_until(lambda: diary.takes()[0].corrected and diary.takes(), 200)
    assert (take.text, [word.text for word in trends.result_of(take).words]) == (said, said.split())
    assert "words a minute" in clinician.find("Summary").text()


@pytest.mark.model
def test_one_long_recording_becomes_banked_messages(qapp, tmp_path):
    first, second = (speech(text).samples(RATE) / 2 for text in ("I love you.", "Please close the window."))
    soundfile.write(tmp_path / "all.wav", in_a_room(first, 1, second).samples(), RATE)
    (tmp_path / "list.txt").write_text("1. I love you.\n2. Where are my glasses?\n\n3. Please open the window.\n")
    with closing(Caregiver(tmp_path / "profile")) as helper:
        helper.open_tab("Recordings")
        helper.choose_file("Cut a long recording…", tmp_path / "all.wav")
        helper.give_files(tmp_path / "list.txt")
        wait_until(
            lambda: any(each.windowTitle() == "Check the pieces" for each in helper.window.findChildren(QDialog)), 200
        )
        helper.press("Add the ticked ones")
        (take,) = helper.profile.recordings.takes()
        assert take.text == "I love you." and take.seconds == pytest.approx(len(first) / RATE + 0.3, abs=0.3)

        files = [str(tmp_path / name) for name in ("all.wav", "list.txt")]
        CliRunner().invoke(
            app, ["bank", *files, "--doubtful", "--profile", str(tmp_path / "profile")], catch_exceptions=False
        )
        assert [take.text for take in helper.profile.recordings.takes()] == ["I love you.", "Please open the window."]
        helper.profile.imports.undo()
        assert len(helper.profile.recordings.takes()) == 1
