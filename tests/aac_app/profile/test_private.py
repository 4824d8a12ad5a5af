"""When in doubt, Private stays on."""

import sys
from contextlib import closing, nullcontext

import pytest

from aac_app.lifeline.messages import Launch, Mode
from aac_app.lifeline.one_copy import Claim
from aac_app.lifeline.safe_mode import open_for
from aac_app.profile import backups, private
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Company
from aac_app.profile.store import DATABASE
from tests.support.faults import full_disk
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist


def start(folder, mode=Mode.NORMAL, claim=Claim.OWNED):
    return Typist(HeldBackPredictions(), open_for(Launch(mode=mode), folder, claim).profile)


@pytest.mark.parametrize("trouble", ["restore", "full disk", "bare", "damaged", "marks lost", "second copy"])
def test_private_outlasts_any_trouble(tmp_path, trouble):
    if trouble == "full disk" and sys.platform == "win32":
        pytest.skip("uses POSIX limits")
    user = start(folder := tmp_path / "profile")
    with closing(user.composer.profile):
        backups.back_up(folder)
        write_backup(folder, tmp_path / "old.sayso")
        user.type("zorblat")
        with full_disk() if trouble == "full disk" else nullcontext():
            user.select("more", "private")
        assert files_holding(folder, "zorblat") == []
        if trouble == "restore":
            restore_backup(tmp_path / "old.sayso", folder)
    if trouble in ("damaged", "marks lost"):
        (folder / DATABASE).write_bytes(b"rubbish" * 100)
    if trouble == "marks lost":
        (folder / private.ON).unlink()
    user = start(
        folder,
        Mode.BARE if trouble == "bare" else Mode.NORMAL,
        Claim.BORROWED if trouble == "second copy" else Claim.OWNED,
    )
    with closing(user.composer.profile):
        user.type("zorblat")
        user.select("speak")
        assert (user.composer.memory.private, user.predictions.learned) == (True, [])
        assert files_holding(folder, "zorblat") == []


def test_bare_safe_mode_can_turn_private_on_for_the_next_window_but_not_off(tmp_path):
    start(tmp_path).composer.profile.close()
    for _ in "on", "off":
        user = start(tmp_path, Mode.BARE)
        user.select("more", "private")
        user.composer.profile.close()
        assert private.is_on(tmp_path)


def test_nothing_gets_past_private_but_a_removal(tmp_path):
    user = start(tmp_path)
    memory = user.composer.memory
    with closing(user.composer.profile) as profile:
        user.composer.tell("Earlier")
        user.select("more", "private")
        assert not memory.change(lambda: profile.entries.add(make_entry("Zorblat")), "Added", "")
        memory.keep(lambda: profile.set_state("note", "zorblat"))
        memory.choose(Company(topic="zorblat"))
        memory.forget_message("Earlier")
        assert (files_holding(tmp_path, "zorblat"), profile.history.search()) == ([], [])
