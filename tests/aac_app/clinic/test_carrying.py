"""Clients, and the file that goes home with one."""

import json
from contextlib import closing
from datetime import date

import pytest

from aac_app.clinic import ClinicError, actions, carrying
from aac_app.clinic.access import Access
from aac_app.clinic.clients import Clients
from aac_app.clinic.diary.scores import Scores, read_scores, save_scores
from aac_app.clinic.live import Task
from aac_app.clinic.live.days import read_days
from aac_app.clinic.report import funding
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.owner import Identity, file_name, identity, set_identity
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from aac_app.shell.one_copy import OneCopy
from tests.support.clinic import Client
from tests.support.diary import add_check


@pytest.fixture
def at_clinic(clients):
    with closing(Client(clients.add("Ann", Settings()))) as ann:
        ann.composer.change_settings(gaze={"dwell_ms": 500, "source": "tobii"})
        ann.is_asked(task=Task.CONVERSATION)
        ann.select("session:yes", "session:start")
        ann.type("zebra")
        ann.select("speak")
        yield ann


@pytest.fixture
def file(at_clinic, tmp_path):
    funding.save_notes(at_clinic.clinician, {"course": "Rapid"})
    carrying.save(at_clinic.clinician, tmp_path / "ann.sayso-clinic")
    return tmp_path / "ann.sayso-clinic"


class NoClients(Clients):
    """The list on another computer."""

    def folders(self):
        return []


def bring_in(client, file):
    return carrying.bringing_in(client.clinician, file, NoClients(file.parent)).agree()


def test_results_go_home_and_back_and_overwrite_nothing(client, at_clinic, file, clients):
    assert not any(word in file.read_text().lower() for word in ("zebra", "rapid"))
    home = client
    home.composer.change_settings(gaze={"dwell_ms": 1200, "scan_step_ms": 2000}, display={"large_keys": False})
    home.is_asked()
    home.select("session:yes")
    home.spell_phrase()
    before = home.clinician.settings()
    assert bring_in(home, file).startswith("Added 1 session")
    assert bring_in(home, file) == "Added no new results."
    assert (len(home.report().visits), home.report().client, home.clinician.settings()) == (2, "Ann", before)
    home.waits()
    home.select("question:yes")
    assert home.clinician.settings() == before.changed(gaze={"dwell_ms": 500})

    actions.ask_for_figures(home.clinician)
    home.waits()
    home.select("question:yes")
    home.waits()
    for messages in 1, 2:
        home.type("hi")
        home.select("speak")
        carrying.save(home.clinician, file)
        bring_in(at_clinic, file)
        assert [day.messages for day in read_days(at_clinic.clinician)] == [messages]
    assert [session.trials[0].text for session in at_clinic.records.sessions()] == ["Zebra", "Thank you"]


def test_the_diarys_figures_reach_the_funding_report_without_their_sound(client, at_clinic, file, tmp_path):
    home, clinic, day = client.clinician, at_clinic.clinician, date(2026, 1, 5)
    bring_in(client, file)
    add_check(home, 30, 170)
    add_check(home, 0, 121)
    for profile, speech in (home, 1), (clinic, 3):
        save_scores(profile, Scores(day, {"Speech": speech}))
    carrying.save(home, file)
    assert "good nigh\\" not in file.read_text() and bring_in(at_clinic, file).endswith("for 2 speech checks.")
    assert "speech check" not in bring_in(at_clinic, file)
    assert read_scores(clinic) == [Scores(day, {"Speech": 3})]
    assert "read at 121 words a minute" in str(funding.document_for(clinic).blocks)
    carrying.save(clinic, tmp_path / "earlier")
    misread = home.diary.takes()[-2]
    home.diary.correct(misread.uid, "What was said", misread.result.replace("121", "98"))
    carrying.save(home, file)
    assert bring_in(at_clinic, file).endswith("for 1 speech check.")
    for person in client, at_clinic:
        bring_in(person, tmp_path / "earlier")
        assert "read at 98 words a minute" in str(funding.document_for(person.clinician).blocks)
    assert all(home.diary.flac(take.uid) for take in home.diary.takes())
    assert write_backup(clinic.folder, tmp_path / "ann.sayso") == 0
    clinic.diary.erase_all()
    assert clinic.diary.takes() == []


def test_a_setting_that_was_undone_does_not_displace_the_one_at_home(client, clients, tmp_path):
    client.composer.change_settings(gaze={"dwell_ms": 1200})
    with closing(Client(clients.add("Ann", Settings()))) as ann:
        actions.apply(ann.clinician, Access(dwell_ms=400))
        ann.waits()
        ann.select("question:yes")
        actions.undo_settings(ann.clinician)
        carrying.save(ann.clinician, tmp_path / "file")
    bring_in(client, tmp_path / "file")
    client.waits()
    assert not client.composer.session_keys


def test_a_backup_or_a_report_never_puts_one_client_under_anothers_name(client, at_clinic, clients, tmp_path):
    write_backup(at_clinic.clinician.folder, tmp_path / "ann.sayso")
    write_backup(client.clinician.folder, tmp_path / "unnamed.sayso")
    with closing(Profile.open(clients.add("राम / Bob", Settings()))) as bob:
        with pytest.raises(ProfileError, match="backup is Ann’s"):
            restore_backup(tmp_path / "ann.sayso", bob.folder)
        restore_backup(tmp_path / "unnamed.sayso", bob.folder)
        assert file_name(bob, "words.csv") == "राम Bob words.csv"
    with pytest.raises(ClinicError, match="another client"):
        at_clinic.report(client="राम / bob")
    assert at_clinic.report(client="ann").client == "ann"


def test_a_file_never_goes_into_another_clients_profile(client, file, clients):
    with closing(Profile.open(clients.add("Bob", Settings()))) as bob:
        for profile in bob, client.clinician:
            with pytest.raises(ClinicError, match="Open that client first"):
                carrying.bringing_in(profile, file, clients)
    set_identity(client.clinician, Identity("Bob", "2"))
    with pytest.raises(ClinicError, match="Ann’s, not Bob’s"):
        bring_in(client, file)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda parcel: parcel.update(sayso_clinic=2),
        lambda parcel: parcel.update(settings={"gaze": {"dwell_ms": 3}}),
        lambda parcel: parcel["sessions"][0]["trials"][0].update(number=7),
        lambda parcel: parcel["sessions"][0].update(state="running"),
        lambda parcel: parcel["sessions"][0].update(ratings={"0": {"effort": 9}}),
        lambda parcel: parcel["diary"].update(takes=[["a", "b", 1e9, "song", "", "{}", False]]),
        lambda parcel: parcel["diary"].update(scores=[["2026-01-01", {"Speech": 9}]]),
        lambda parcel: parcel.clear(),
    ],
)
def test_a_damaged_file_is_refused_and_changes_nothing(client, file, spoil):
    parcel = json.loads(file.read_text())
    spoil(parcel)
    file.write_text(json.dumps(parcel))
    with pytest.raises(ProfileError, match=r"ann\.sayso-clinic: It"):
        bring_in(client, file)
    assert (client.records.sessions(), identity(client.clinician)) == ([], Identity())


def test_a_new_client_has_this_computers_tracker_and_nothing_of_the_last_client(clients):
    last = Settings().changed(gaze={"source": "gazepoint", "gazepoint_port": 5, "dwell_ms": 300}, voice={"voice": "x"})
    with closing(Profile.open(clients.add("../Bob", last))) as bob:
        assert bob.settings() == Settings().changed(gaze={"source": "gazepoint", "gazepoint_port": 5})
    (listed,) = clients.all()
    with pytest.raises(ClinicError, match="Only an archived"):
        clients.erasure(listed)
    clients.archive(listed, archived=True)
    clients.erasure(*clients.all()).agree()
    assert list(listed.folder.parent.iterdir()) == []


def test_a_client_whose_keyboard_is_open_is_not_erased(clients):
    clients.add("Ann", Settings())
    clients.archive(*clients.all(), archived=True)
    (ann,) = clients.all()
    question = clients.erasure(ann)
    with closing(OneCopy(ann.folder)):  # it opens while the question is on the screen
        for attempt in question.agree, lambda: clients.erasure(ann):
            with pytest.raises(ClinicError, match="Ann’s keyboard is open"):
                attempt()
        assert clients.on_the_keyboard() == ann.folder, "`sayso clinic` opens on them"
    assert clients.all() == [ann] and clients.on_the_keyboard() != ann.folder


def test_one_damaged_client_does_not_hide_the_others(clients):
    (clients.add("Ann", Settings()) / "profile.sqlite3").write_bytes(b"not a database" * 100)
    clients.add("Bob", Settings())
    assert [(each.identity.name, bool(each.problem)) for each in clients.all()] == [("Bob", False), ("", True)]
