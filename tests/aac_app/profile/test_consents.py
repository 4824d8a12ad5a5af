from contextlib import closing

import pytest

from aac_app.profile.agreements import FIGURES, Agreements
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.recovery import recover_in_place
from aac_app.profile.storage import backups, copies
from aac_app.profile.store import Profile


def answer(profile, yes):
    changes = {"diary": {"consent": yes}, "dictation": {"keep": yes}, "gaze": {"record": yes}}
    profile.save_settings(profile.settings().changed(**changes))
    Agreements(profile).answer(FIGURES, "yes" if yes else "no")


def consents(profile):
    settings = profile.settings()
    return {settings.diary.consent, settings.dictation.keep, settings.gaze.record, Agreements(profile).keeps_figures}


@pytest.fixture
def withdrawn(tmp_path):
    """Someone who was backed up before they were asked and after they agreed, and then took it all back."""
    with closing(Profile.open(tmp_path / "profile")) as profile:
        write_backup(profile.folder, tmp_path / "unasked.sayso")
        answer(profile, True)
        write_backup(profile.folder, tmp_path / "agreed.sayso")
        backups.back_up(profile.folder)
        answer(profile, False)
        yield profile


def test_no_run_of_restores_turns_a_consent_back_on(withdrawn, tmp_path):
    for file in tmp_path / "agreed.sayso", tmp_path / "unasked.sayso", tmp_path / "agreed.sayso":
        restore_backup(file, withdrawn.folder)
        assert consents(withdrawn) == {False}
    restore_backup(copies.before_restore(withdrawn.folder), withdrawn.folder)
    assert consents(withdrawn) == {False}


def test_nor_does_the_backup_that_replaces_a_damaged_profile(withdrawn):
    assert recover_in_place(withdrawn).title == "Backup loaded"
    assert consents(withdrawn) == {False}


def test_consents_move_to_a_new_computer(withdrawn, tmp_path):
    restore_backup(tmp_path / "agreed.sayso", tmp_path / "new")
    with closing(Profile.open(tmp_path / "new")) as moved:
        assert consents(moved) == {True}
