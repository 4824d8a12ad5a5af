"""The real command as a tracker's software sees it: over AT-SPI, on a private bus, from another process."""

import subprocess
from contextlib import ExitStack, closing
from functools import partial

import pytest
from PySide6.QtGui import QAccessible

from aac_app.composer.physical import press
from aac_app.ui.accessible import elements
from tests.support import tour
from tests.support.desktop import running_sayso
from tests.support.display import require
from tests.support.waiting import wait_until

ROOT, REGISTRY = "/org/a11y/atspi/accessible/root", "org.a11y.atspi.Registry"
ENABLED, ON_SCREEN = 1 << 8, 0


class Reader:
    def __init__(self, connection):
        self._connection = connection

    def call(self, node, interface, method, signature=None, *arguments):
        from jeepney import DBusAddress, new_method_call
        from jeepney.wrappers import unwrap_msg

        interface = interface if "." in interface else f"org.a11y.atspi.{interface}"
        message = new_method_call(DBusAddress(node[1], node[0], interface), method, signature, arguments)
        return unwrap_msg(self._connection.send_and_get_reply(message, timeout=30))[0]

    def text(self, node, name):
        return self.call(node, "org.freedesktop.DBus.Properties", "Get", "ss", "org.a11y.atspi.Accessible", name)[1]

    def below(self, node=(REGISTRY, ROOT)):
        for child in self.call(node, "Accessible", "GetChildren"):
            yield child
            yield from self.below(child)

    def named(self, *roles):
        from jeepney import DBusErrorResponse

        try:
            nodes = [node for node in self.below() if self.call(node, "Accessible", "GetRoleName") in roles]
            return {self.text(node, "Name"): node for node in nodes}
        except DBusErrorResponse:  # the page changed meanwhile
            return {}

    def button(self, name):
        return wait_until(lambda: self.named("push button", "button").get(name), 30, f"no button {name}")

    def is_enabled(self, name):
        return bool(self.call(self.button(name), "Accessible", "GetState")[0] & ENABLED)

    def place(self, name):
        return self.call(self.button(name), "Component", "GetExtents", "u", ON_SCREEN)

    def press(self, *names):
        for name in names:
            assert self.call(self.button(name), "Action", "DoAction", "i", 0)


@pytest.fixture
def seen(request, folder, tmp_path):
    """Sayso, and a reader on its accessibility bus."""
    require("dbus-daemon")
    from jeepney.io.blocking import open_dbus_connection

    for server in "display", "pulse":
        request.getfixturevalue(server)
    with ExitStack() as stack:
        command = ["dbus-daemon", "--config-file=/usr/share/defaults/at-spi2/accessibility.conf", "--print-address"]
        address = f"unix:path={tmp_path / 'bus'}"
        environment = ["env", f"AT_SPI_BUS_ADDRESS={address}"]
        bus = stack.enter_context(
            subprocess.Popen([*environment, *command, f"--address={address}"], stdout=subprocess.PIPE)
        )
        stack.callback(bus.terminate)
        bus.stdout.readline()
        reader = Reader(stack.enter_context(closing(open_dbus_connection(address))))
        always_on = {"AT_SPI_BUS_ADDRESS": address, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"}
        yield stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl", **always_on)), reader


def test_another_program_finds_reads_and_presses_the_keys(seen):
    sayso, reader = seen

    def lies_on_its_key(name, target_id):
        wait_until(lambda: reader.place(name) == pytest.approx(sayso.settled_targets()[target_id]["rect"], abs=1), 30)

    lies_on_its_key("Call", "call")
    assert "Speak" not in reader.named("push button", "button")
    reader.press("i", "w")
    wait_until(lambda: "Iw" in reader.named("label"), 30)
    assert reader.is_enabled("Speak")
    sentence = wait_until(lambda: sayso.settled_targets().get("sentence:1"))["label"]  # Say 1 has the first's name too
    wait_until(lambda: sentence in reader.named("label"), 30)
    reader.press(sentence, "More", "Tools", "Other program")
    wait_until(lambda: "send" in sayso.settled_targets())
    lies_on_its_key("Send", "send")
    reader.press("Program", "Step aside")
    wait_until(lambda: set(reader.named("push button", "button")) == {"Call", "Sayso"}, 30)
    lies_on_its_key("Sayso", "wake")
    reader.press("Sayso")
    lies_on_its_key("q", "key:q")
    assert sayso.events("draft")[-1]["text"].strip() == sentence


@pytest.mark.parametrize("large_keys", [False, True])
def test_every_key_of_every_page_has_a_name_of_its_own(large_keys):
    for name, screen in tour.screens(partial(tour.settled_user, tour.USUAL), large_keys=large_keys):
        buttons = {element.id: element for element in elements(screen) if element.is_key}
        assert buttons.keys() == {key.id for key in screen.targets if key.is_shown}, name
        for key in map(screen.target, buttons):
            assert buttons[key.id].enabled == bool(key.action), (name, key.id)
            assert not key.action or buttons[key.id].name.split(", ")[0] in key.label, (name, key.id)


@pytest.mark.parametrize("large_keys", [False, True])
def test_in_private_other_programs_get_the_keys_and_none_of_the_words(user, large_keys):
    user.composer.set_private(True)
    press(user.composer, "my secret is ")
    for path in (), ("fix",), ("fix", "fix:1"), ("more", "edit"):
        user.composer.change_settings(display={"large_keys": False})
        user.composer.home()
        user.select(*path)
        user.composer.change_settings(display={"large_keys": large_keys})
        found = list(elements(user.composer.screen))
        assert "secre" not in repr(found).lower()
        assert {element.id for element in found} == {key.id for key in user.composer.screen.targets if key.is_shown}
        assert "Call" in [element.name for element in found]


def test_the_buttons_are_ready_for_the_first_program_that_asks_and_follow_the_windows_size(open_app):
    window = open_app().window
    window.resize(880, 480)
    tree = QAccessible.queryAccessibleInterface(window)

    def sizes():
        children = map(tree.child, range(tree.childCount()))
        return {child.text(QAccessible.Text.Name): child.rect().size().toTuple() for child in children}

    wait_until(lambda: sizes().get("Call") == (80, 80), 10)
