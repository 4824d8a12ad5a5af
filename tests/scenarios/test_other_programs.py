"""A program that the caregiver listed, opened and worked from the docked keyboard on a real desktop."""

import os
import signal
import sys
from contextlib import closing, suppress

import pytest

from aac_app.composer.draft import Draft
from aac_app.profile.programs import Program, listed_programs, save_programs
from aac_app.profile.store import Profile
from aac_app.ui.setup.programs import ProgramsTab
from aac_app.ui.setup.window import SetupWindow
from tests.scenarios.test_other_windows import click, desktop, focused  # noqa: F401 (a fixture)
from tests.support import other_program
from tests.support.desktop import running_sayso
from tests.support.waiting import wait_until


def stop(pid_file):
    with suppress(OSError):
        os.kill(int(pid_file.read_text()), signal.SIGKILL)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and openbox")
def test_a_listed_chat_opens_takes_a_letter_without_sending_it_and_obeys_shortcuts(desktop, folder, tmp_path):  # noqa: F811
    stack, _ = desktop()
    chat, program, pid = tmp_path / "Chat.txt", tmp_path / "my chat", tmp_path / "pid"
    program.write_text(
        f'#!/bin/sh\necho $$ > "{pid}"\nexec "{sys.executable}" "{other_program.__file__}" "$1" --chat\n'
    )
    program.chmod(0o700)
    stack.callback(stop, pid)
    letter = "Dear Tom,\n\nAll is well."
    with closing(Profile.open(folder)) as profile:
        profile.save_draft(letter, "")
        profile.save_settings(
            profile.settings().changed(gaze={"method": "switch"})
        )  # a resting pointer selects nothing
        save_programs(profile, [Program("Chat", str(program), str(chat))])
    sayso = stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl"))

    def gives(text, *ids):
        click(sayso, *ids)
        wait_until(lambda: chat.read_text() == text, message=f"the chat never held {text!r}")

    wait_until(lambda: focused() == "Sayso")
    click(sayso, "more", "tools", "dock")
    wait_until(lambda: sayso.settled_targets()["rest"]["rect"][1] > 0)
    click(sayso, "program", "open-program", "launch:0")
    wait_until(lambda: focused() == "Chat" and chat.exists())
    gives(letter, "keyboard", "send")
    wait_until(lambda: sayso.events("draft")[-1]["text"] == "")
    gives("", "undo")
    gives(letter, "send")
    gives("", "program", "control", "control:a", "shortcuts", "press:cut")
    gives(letter, "press:paste")
    gives(letter + "[sent]", "back", "press:enter")
    gives("Dear Tom,\n\n All is well.[sent]", "press:home", "press:space")


def test_a_program_is_checked_when_it_is_listed_and_one_that_has_gone_gets_a_notice(open_app, folder, tmp_path):
    program = tmp_path / "mail.exe"
    with closing(Profile.open(folder)) as profile:
        window = SetupWindow(profile)
        tab, lines = window.findChild(ProgramsTab), []
        window.session.reported.connect(lambda line, _: lines.append(line))
        tab._file.setText(f'"{program}"')
        tab._file.returnPressed.emit()
        assert "is not on this computer" in lines[-1] and listed_programs(profile) == []
        program.touch(0o700)
        tab._file.returnPressed.emit()
        assert listed_programs(profile) == [Program("mail", str(program))]
        window.close()
    program.unlink()
    composer = open_app().composer
    composer.edit(lambda _: Draft("Hello "))
    for target_id in "more", "tools", "dock", "program", "open-program", "launch:0":
        composer.select(target_id)
    wait_until(lambda: not composer.other_program.under_way)
    notice = composer.notices.all()[0]
    assert (notice.title, composer.draft.text) == ("Not opened", "Hello ")
    assert "mail.exe” is not on this computer" in notice.detail
    assert any(notice in getattr(panel, "notices", ()) for panel in composer.screen.panels[1:])
