"""Playing by name and cleaning one room, on devices that can."""

import pytest

from tests.support.hass import boot

HOUSE = """
areas: [{name: Kitchen}, {name: Hall}]
entities:
  - {id: media_player.radio, area: Kitchen, attributes: {library: [Kind of Blue]}}
  - {id: vacuum.rosie, area: Hall, attributes: {rooms: [kitchen]}}
"""


@pytest.fixture(scope="module")
def hass_server():
    with boot(HOUSE) as server:
        yield server


async def test_a_title_is_found_and_played(hass, reflex):
    assert "can't find" in (await reflex("play Giant Steps in the kitchen")).text
    assert hass.commands() == []

    assert (
        await reflex("play Kind of Blue in the kitchen")
    ).text == "The Radio is playing Kind of Blue."
    assert hass.attributes("media_player.radio")["media_content_id"].endswith("Kind of Blue")


async def test_a_vacuum_is_sent_to_the_room(hass, reflex):
    (receipt,) = (await reflex("vacuum the kitchen")).receipts

    assert (receipt.action.data, receipt.status) == ({"cleaning_area_id": ["kitchen"]}, "changed")
