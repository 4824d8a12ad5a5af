import socket

import pytest

from aac_app.gaze.sources import SourceState
from aac_app.settings.schema import all_settings
from keyboards.geometry import Point, Rect
from tests.aac_app.gaze.eyes import SCREEN, centre

STREAM = "STREAM_DATA 1700000000000 {:.1f} {:.1f}"


class Bridge:
    """Stands in for the program that passes a tracker's gaze on, in simulated time."""

    def __init__(self, open_gaze, link, screen=SCREEN):
        with socket.socket(type=socket.SOCK_DGRAM) as free:
            free.bind(("127.0.0.1", 0))
            self.address = free.getsockname()
        self.gaze, self.link = open_gaze(screen, source="dasher", dasher_port=self.address[1]), link
        self.now, self.typed = 0.0, []
        self.send(None, 0.02)

    def send(self, datagram, seconds=0.5):
        for _ in range(round(seconds * 60)):
            if datagram is not None:
                self.link.sendto(datagram.encode() if isinstance(datagram, str) else datagram, self.address)
            self.now += 1 / 60
            self.typed += [selection.target.id for selection in self.gaze.poll(self.now)]


@pytest.fixture
def link():
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        yield link


@pytest.fixture
def bridge(open_gaze, link):
    return Bridge(open_gaze, link)


@pytest.mark.parametrize(
    "form",
    [
        STREAM,
        "STREAM_DATA 12 {:.0f} {:.0f}\r\n",
        "STREAM_DATA 12 {:.0f},5 {:.0f},5 3.2",
        "GazePoint X:{:.2f} Y:{:.2f} Timestamp:99",
        "STREAM_DATA 1 {0} {1}\nSTREAM_DATA 2 {0} {1}\0",
    ],
)
def test_each_form_of_line_types(bridge, form):
    for key in "hi":
        bridge.send(form.format(*centre(key)))
    assert (bridge.typed, bridge.gaze.status.state) == (["h", "i"], SourceState.TRACKING)


def test_pixels_are_the_monitors_own_at_any_scaling(open_gaze, link):
    screen = Rect(-2400, 100, 1200, 600)
    bridge = Bridge(open_gaze, link, screen)
    bridge.gaze.set_monitor(screen, 0, 2)
    x, y = centre("k")
    bridge.send(STREAM.format(-2400 + 2 * x, 100 + 2 * y))
    assert bridge.typed == ["k"]


@pytest.mark.parametrize(
    "datagram",
    [
        b"",
        b"\xff\xfe\0\x80",
        b"x" * 9000,
        b"STREAM_DATA 1 500",
        b"STREAM_DATA 1 500 4e2",
        b"STREAM_DATA 1 inf -inf",
        b"STREAM_DATA 1 NaN NaN",
        b"STREAM_DATA 1 0 0",
        b"STREAM_DATA 1 999999 400",
        b"STREAM_DATA 1 500 " + b"9" * 500,
    ],
    ids=lambda datagram: repr(datagram[:24]),
)
def test_a_bad_datagram_selects_nothing_and_breaks_nothing(bridge, datagram):
    bridge.send(datagram)
    assert bridge.gaze.point is None
    bridge.send(STREAM.format(*centre("g")))
    assert bridge.typed == ["g"]


def test_silence_selects_nothing_and_gaze_is_heard_at_once_however_long_it_lasted(bridge):
    bridge.send(STREAM.format(*centre("g")), 0.1)
    bridge.send(None, 2)
    assert bridge.gaze.status.state is SourceState.EYES_LOST
    listening = bridge.gaze._feed.tracker
    bridge.send(None, 60)
    assert "following the pointer" in bridge.gaze.status.message and bridge.gaze._feed.tracker is listening
    bridge.send(STREAM.format(*centre("k")))
    assert bridge.typed == ["k"]


def test_gaze_that_waited_through_a_stall_is_dropped(bridge):
    for _ in range(100):
        bridge.link.sendto(STREAM.format(*centre("g")).encode(), bridge.address)
    bridge.now += 2
    bridge.send(None)
    assert bridge.typed == []


def test_the_makers_click_adds_nothing_to_a_look(bridge):
    bridge.send(STREAM.format(*centre("g")))
    assert [bridge.gaze.click("g", bridge.now) for _ in range(2)] == [[], []]
    assert [selection.target.id for selection in bridge.gaze.click("q", bridge.now)] == ["q"]
    assert bridge.gaze.point == Point(*centre("g"))


def test_it_listens_on_this_computer_only(bridge):
    assert bridge.gaze._feed.tracker._socket.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_named(open_gaze, link):
    link.bind(("127.0.0.1", 0))
    gaze = open_gaze(source="dasher", dasher_port=link.getsockname()[1])
    gaze.poll(0)
    assert f"port {link.getsockname()[1]}" in gaze.status.message


def test_it_can_be_chosen():
    assert all_settings()["gaze.source"].menu["dasher"] == "Dasher"
