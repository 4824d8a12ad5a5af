import datetime
import random

import pytest

from aac_app.clinic import actions
from aac_app.clinic.live.days import Day, read_days
from aac_app.clinic.report.weeks import WARNING, changes_in_use
from aac_app.composer import physical
from aac_app.profile.storage import backups


def say(client, text):
    client.type(text)
    client.select("speak")


def agree(client, answer="yes"):
    actions.ask_for_figures(client.clinician)
    client.waits()
    client.select(f"question:{answer}")
    client.waits()


def test_figures_are_kept_only_between_the_clients_yes_and_their_stop(client):
    say(client, "before")
    agree(client, "no")
    say(client, "refused")
    assert read_days(client.clinician) == []
    agree(client)
    client.look((5, 0.5), 45)  # listening
    client.type("zebx")
    client.look(None, 2)
    client.select("backspace")
    say(client, "ra")
    client.select("more", "tools", "stop-figures")
    say(client, "after")
    (day,) = read_days(client.clinician)
    assert (day.messages, day.characters, day.erased, day.lost_seconds) == (1, 5, 1, 2)
    assert day.seconds == pytest.approx(9.6)
    assert "zebra" not in str(client.clinician.run("SELECT * FROM everyday_use")).lower()


def test_what_says_nothing_of_the_clients_typing_is_not_counted(client):
    agree(client)
    client.select("more", "private")
    say(client, "secret")
    client.select("more", "private")
    physical.press(client.composer, "a helper")
    client.select("speak")
    client.type("left ")
    client.look((5, 0.5), 100)
    say(client, "off")
    client.is_asked()
    client.select("session:yes")
    client.spell_phrase()
    assert read_days(client.clinician) == []
    client.waits()
    say(client, "hello")
    assert [day.messages for day in read_days(client.clinician)] == [1]


def test_erasing_takes_the_figures_from_the_backups_too(client):
    agree(client)
    say(client, "hello")
    computer = read_days(client.clinician)[0].computer
    backups.back_up(client.clinician.folder)
    actions.figures_erasure(client.clinician).agree()
    assert read_days(client.clinician) == []
    files = (file for file in client.clinician.folder.rglob("*") if file.is_file())
    assert not any(f"{datetime.date.today()}{computer}".encode() in file.read_bytes() for file in files)


def weeks(speeds, lost=lambda week: 0.05, messages=10):
    rng, monday = random.Random(0), datetime.date(2026, 1, 5)
    return [
        Day(
            monday + datetime.timedelta(weeks=week, days=day),
            "a",
            messages,
            200,
            seconds,
            4,
            seconds,
            lost(week) * seconds,
        )
        for week, speed in enumerate(speeds)
        for day in range(7)
        if (seconds := 200 / 5 / speed * 60 * rng.uniform(0.9, 1.1))
    ]


@pytest.mark.parametrize(
    ("days", "claim"),
    [
        (weeks([10] * 8), "no clear decline"),
        (weeks([10, 10, 10, 7]), "speed fell"),
        (weeks([10 - 0.25 * week for week in range(14)]), "speed fell"),
        (weeks([6, 7, 8, 10, 10, 10, 10, 7.5]), "speed fell"),
        (weeks([10] * 3, lambda week: 0.3 if week == 2 else 0.05), "tracking loss rose from 5% to 30%"),
        (weeks([10] * 3) + weeks([3] * 4, messages=1)[-7:], "too little use to judge: 7 messages"),
        (weeks([10, 3], messages=1), "too little"),
    ],
)
def test_a_decline_is_told_only_when_the_weeks_show_one(days, claim):
    line = changes_in_use(days)
    assert claim in line and line.startswith(WARNING) == ("fell" in claim or "rose" in claim)
