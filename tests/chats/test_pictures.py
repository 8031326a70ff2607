"""A watch's picture, in each chat app."""

import pytest

from tests.support.hass import in_memory
from tests.support.hestia import until


@pytest.fixture
def hass():
    with in_memory() as home:
        yield home


async def test_the_picture_follows_the_alert(chat, serve, hass):
    async with serve(**hass.env):
        assert "with a picture" in await chat.ask("send me a picture when the kitchen window opens")
        hass.set("binary_sensor.kitchen_window", "on")

        assert (await chat.heard()).text == "The Kitchen Window is open."
        await until(lambda: chat.pictures)

    assert chat.pictures == [(chat.direct, b"camera.doorstep")]
