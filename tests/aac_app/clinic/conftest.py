from contextlib import ExitStack, closing

import pytest

from tests.support.clinic import Client


@pytest.fixture
def open_client(tmp_path):
    with ExitStack() as stack:
        yield lambda predictions=None: stack.enter_context(closing(Client(tmp_path / "profile", predictions)))


@pytest.fixture
def client(open_client):
    return open_client()
