import socketserver
import threading
import time
from contextlib import suppress

import pytest

from aac_app.gaze.sources import SourceState
from tests.aac_app.gaze.eyes import SCREEN, centre, reach, run_until


def record(key, valid=1, field="BPOG"):
    x, y = SCREEN.fraction(centre(key))
    return f'<REC CNT="1" {field}X="{x:.5f}" {field}Y="{y:.5f}" {field}V="{valid}" />\r\n'.encode()


class Control(socketserver.StreamRequestHandler):
    """Acknowledges the settings, then sends the server's `line` in pieces: b"" stalls, and None hangs up."""

    def handle(self):
        with suppress(OSError):
            for request in self.rfile:
                self.server.asked.append(request.split(b'"')[1].decode())
                self.wfile.write(request.replace(b"SET", b"ACK"))
                if b"SEND_DATA" in request:
                    break
            while (line := self.server.line) is not None:
                for piece in (line[:19], line[19:-1], line[-1:]):
                    self.wfile.write(piece)
                    time.sleep(0.003)


@pytest.fixture
def server():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Control) as server:
        server.line, server.asked = record("g"), []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.line = None
        server.shutdown()


@pytest.fixture
def connect(server, open_gaze):
    return lambda **settings: open_gaze(source="gazepoint", gazepoint_port=server.server_address[1], **settings)


def test_split_lines_select(server, connect):
    assert run_until(connect(), bool) == ["g"]
    assert server.asked[:4] == [f"ENABLE_SEND_{name}" for name in ("POG_BEST", "TIME", "COUNTER", "DATA")]


def test_one_eye(server, connect):
    server.line = record("k", field="LPOG")
    assert run_until(connect(eye="left"), bool) == ["k"]
    assert server.asked[0] == "ENABLE_SEND_POG_LEFT"


@pytest.mark.parametrize(
    "line", [record("g", valid=0), b'<REC BPOGX="nan" BPOGY="1" BPOGV="1" />\r\n', b'\xff\r\n<REC BPOGX="x" />\r\n']
)
def test_invalid_records_are_lost_eyes(server, connect, line):
    server.line = line
    gaze = connect()
    reach(gaze, SourceState.EYES_LOST)
    assert gaze.point is None


@pytest.mark.parametrize("trouble", [b"", None], ids=["stall", "drop"])
def test_it_shows_the_trouble_and_recovers_alone(server, connect, trouble):
    gaze = connect()
    run_until(gaze, bool)
    server.line = trouble
    run_until(gaze, lambda _: server.asked.count("ENABLE_SEND_DATA") > 1)
    assert gaze.status.state is SourceState.DISCONNECTED
    assert "following the pointer" in gaze.status.message
    server.line = record("k")
    assert run_until(gaze, bool) == ["k"]
    assert (gaze.status.state, gaze.status.message) == (SourceState.TRACKING, "")
