import socket
from contextlib import ExitStack

import pytest

from hestia.app import models
from hestia.models.clock import Clock
from tests.support.hestia import running
from tests.support.model import ScriptedModel


class FakeClock(Clock):
    """Time that passes only when something sleeps, or a test says so."""

    def __init__(self):
        self.seconds = 1_800_000_000.0
        self.sleeps = []

    def now(self):
        return self.seconds

    wall = now

    async def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.seconds += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(models, "Clock", lambda: fake)
    return fake


@pytest.fixture
def nim(model):
    """Stands in for NVIDIA."""
    return model


@pytest.fixture
def local():
    """Stands in for llama-server."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def closed():
    """Returns a new address at which nothing listens."""

    def address():
        unused = stack.enter_context(socket.socket())
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}/v1"

    with ExitStack() as stack:
        yield address


@pytest.fixture
def start(nim, tmp_path):
    """Starts Hestia with an NVIDIA key, a config.yaml and more variables."""

    def start(config=None, **environ):
        base = {"HERMES_LITE_CLOUD_URL": nim.url, "HERMES_LITE_NVIDIA_API_KEY": "nvapi-first-key"}
        offline = {"platform_toolsets": {"cli": ["homeassistant", "file", "delegation"]}}
        return running(tmp_path, base | environ, offline | (config or {}))

    return start
