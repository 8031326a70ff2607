from functools import partial

import pytest

from tests.support.hestia import running
from tests.support.model import model

__all__ = ["model"]


@pytest.fixture(autouse=True)
def _every_piece_is_checked(monkeypatch):
    """The scripted model is so quick that its pieces would otherwise be taken together."""
    monkeypatch.setattr("hestia.agent.model.narrator.GAP_S", 0)


@pytest.fixture
def hestia_with(hass, model, tmp_path):
    """Starts Hestia on the demo house and the scripted model, with a given config.yaml."""
    return partial(running, tmp_path, hass.env | model.environ)


@pytest.fixture
async def talk(hestia_with):
    async with hestia_with({"home": {"wait_seconds": 0.5}}) as started:
        yield started


@pytest.fixture
async def reflex(hass, tmp_path):
    """Hestia on the demo house, with no model."""
    async with running(tmp_path, hass.env) as started:
        yield started
