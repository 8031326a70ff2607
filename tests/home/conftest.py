from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import pytest

from tests.support.hass import NEWEST, OLDEST, boot
from tests.support.hestia import open_home


@pytest.fixture(scope="session")
def booted():
    """Keeps both versions running. Otherwise each file would boot them again."""
    house = Path(__file__).with_name("house.yaml")
    with ExitStack() as stack:
        yield cache(lambda version: stack.enter_context(boot(house, version=version)))


@pytest.fixture(scope="session", params=[NEWEST, OLDEST])
def hass_server(request, booted):
    return booted(request.param)


@pytest.fixture
def home_with(hass, tmp_path):
    """Opens a home with the given settings."""
    return partial(open_home, hass, tmp_path)


@pytest.fixture
async def home(home_with):
    async with home_with() as opened:
        yield opened
