"""A watch's picture, in each chat app."""

from tests.support.hestia import until


async def test_the_picture_follows_the_alert(chat, serve, hass):
    async with serve(**hass.env):
        assert "with a picture" in await chat.ask("send me a picture when the kitchen window opens")
        hass.set("binary_sensor.kitchen_window", "on")

        assert (await chat.heard()).text == "The Kitchen Window is open."
        await until(lambda: chat.pictures)

    [(place, picture)] = chat.pictures
    assert (place, picture[:3]) == (chat.direct, b"\xff\xd8\xff")
