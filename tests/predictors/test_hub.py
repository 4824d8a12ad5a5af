"""Against a hub of our own on the loopback address."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

COMMIT, WEIGHTS = "a" * 40, b"w" * 25_000_000
FETCH = """
from predictors.hub import fetch
shares = []
print((fetch("owner/model", None, ["*.bin"], shares.append) / "weights.bin").stat().st_size, *shares)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        files = [{"rfilename": "weights.bin", "size": len(WEIGHTS)}, {"rfilename": "unwanted.txt", "size": 1}]
        info = json.dumps({"id": "owner/model", "sha": COMMIT, "siblings": files}).encode()
        body = info if self.path.startswith("/api/") else WEIGHTS
        self.send_response(404 if self.server.broken and body is WEIGHTS else 200)
        for header in (
            ("Content-Length", len(body)),
            ("X-Repo-Commit", COMMIT),
            ("ETag", hashlib.sha256(body).hexdigest()),
        ):
            self.send_header(*header)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.broken = 0, False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        places = {"HF_HOME": tmp_path, "HF_HUB_CACHE": tmp_path / "hub", "SAYSO_CACHE": tmp_path}
        environment = {**os.environ, **places, "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        server.fetch = lambda: subprocess.run(
            [sys.executable, "-c", FETCH], env=environment, capture_output=True, text=True
        )
        yield server
        server.shutdown()


def test_a_model_downloads_once_with_progress_and_then_needs_no_network(hub):
    hub.broken = True
    assert "Could not download owner/model" in hub.fetch().stderr
    hub.broken = False
    size, *shares = map(float, hub.fetch().stdout.split())
    assert size == len(WEIGHTS) and 0 < shares[0] < shares[-1] == 1
    requests = hub.requests
    assert hub.fetch().stdout.split() == [str(len(WEIGHTS))] and hub.requests == requests
