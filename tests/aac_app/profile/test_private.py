"""When in doubt, Private stays on."""

import os
import sys
import threading
from contextlib import closing, nullcontext

import pytest
from PySide6.QtCore import QObject

from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import PartnerAndTopic
from aac_app.profile.storage import backups, private
from aac_app.profile.storage.files import DATABASE
from aac_app.shell.messages import Launch, Mode
from aac_app.shell.one_copy import Ownership
from aac_app.shell.safe_mode import open_for
from aac_app.shell.upkeep import Upkeep
from tests.support.faults import full_disk
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import wait_until


def start(folder, mode=Mode.NORMAL, claim=Ownership.OWNED):
    return Typist(HeldBackPredictions(), open_for(Launch(mode=mode), folder, claim).profile)


@pytest.mark.parametrize("trouble", ["restore", "full disk", "bare", "damaged", "marks lost", "second copy"])
def test_private_outlasts_any_trouble(tmp_path, trouble):
    if trouble == "full disk" and sys.platform == "win32":
        pytest.skip("uses POSIX limits")
    user = start(folder := tmp_path / "profile")
    with closing(user.composer.profile.stored):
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
        Ownership.BORROWED if trouble == "second copy" else Ownership.OWNED,
    )
    with closing(user.composer.profile.stored):
        user.type("zorblat")
        user.select("speak")
        assert (user.composer.profile.private, user.predictions.learned) == (True, [])
        assert files_holding(folder, "zorblat") == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot flush a folder")
def test_private_is_on_at_once_and_its_name_is_flushed_off_the_keyboards_thread(tmp_path, qapp, monkeypatch):
    user, flushes = start(tmp_path), []
    Upkeep(user.composer, parent := QObject())
    monkeypatch.setattr(os, "fsync", lambda file: flushes.append((os.fstat(file).st_ino, threading.get_ident())))
    with closing(user.composer.profile.stored):
        user.select("more", "private")
        assert private.is_on(tmp_path)
        wait_until(lambda: flushes)
    ((flushed, thread),) = flushes
    assert flushed == tmp_path.stat().st_ino and thread != threading.get_ident()
    parent.deleteLater()


def test_bare_safe_mode_can_turn_private_on_for_the_next_window_but_not_off(tmp_path):
    start(tmp_path).composer.profile.stored.close()
    for _ in "on", "off":
        user = start(tmp_path, Mode.BARE)
        user.select("more", "private")
        user.composer.profile.stored.close()
        assert private.is_on(tmp_path)


def test_nothing_gets_past_private_but_a_removal(tmp_path):
    user = start(tmp_path)
    profile_in_use = user.composer.profile
    with closing(user.composer.profile.stored) as profile:
        user.composer.tell("Earlier")
        user.select("more", "private")
        assert not profile_in_use.change(lambda: profile.entries.add(make_entry("Zorblat")), "Added", "")
        profile_in_use.keep(lambda: profile.set_state("note", "zorblat"))
        profile_in_use.choose(PartnerAndTopic(topic="zorblat"))
        user.erase("Earlier")
        assert (files_holding(tmp_path, "zorblat"), profile.history.search()) == ([], [])
