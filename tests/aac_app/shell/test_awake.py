"""Against a private D-Bus with a stand-in for the desktop's screen saver."""

import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from aac_app.shell.awake import KeepAwake
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="D-Bus is how Linux does it")
BUS = """<busconfig><listen>unix:dir={}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("bus")
    (folder / "bus.conf").write_text(BUS.format(folder))
    command = ["dbus-daemon", "--print-address", f"--config-file={folder / 'bus.conf'}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        yield
        daemon.terminate()


@pytest.fixture
def screen_saver(bus):
    """The calls that it received."""
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    calls, connection = [], open_dbus_connection()
    connection.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))

    def serve():
        with suppress(OSError), connection:
            while message := connection.receive():
                if message.header.message_type is MessageType.method_call:
                    calls.append(message.header.fields[HeaderFields.member])
                    connection.send(new_method_return(message, *(("u", (7,)) if calls[-1] == "Inhibit" else ())))

    threading.Thread(target=serve, daemon=True).start()
    return calls


def test_the_desktop_is_kept_awake_until_the_setting_goes_off(screen_saver):
    awake = KeepAwake()
    awake.want(True)
    awake.want(True)
    wait_until(lambda: screen_saver == ["Inhibit"])
    awake.want(False)
    wait_until(lambda: screen_saver == ["Inhibit", "UnInhibit"])
    assert not awake.refused


def test_a_desktop_that_cannot_be_kept_awake_is_reported(bus):
    awake = KeepAwake()
    awake.want(True)
    wait_until(lambda: awake.refused)
    awake.want(False)
    assert not awake.refused
