"""When the page is in the sidebar. tests/page drives the page itself."""

import pytest
from homeassistant.config_entries import ConfigEntryDisabler

from custom_components.hermes_conversation import household
from custom_components.hermes_conversation.household import Link
from tests.integration.server import Pause, plain, stream
from tests.integration.support import add_entry, until

EVENTS = "/v1/household/events"


def has_page(hass):
    return "hestia" in hass.data["frontend_panels"]


@pytest.fixture
async def entry(hass, server, monkeypatch):
    """An entry for a Hestia that is too old to have a household."""
    monkeypatch.setattr(household, "RETRY_S", (0.01,))
    server.health["server"] = "hestia"
    server.routes[EVENTS] = plain({}, 404)
    return await add_entry(hass, server.settings)


async def test_hermes_gets_no_page_and_no_new_request(hass, server):
    await add_entry(hass, server.settings)

    assert not has_page(hass)
    assert [path for path, _ in server.trail if "household" in path] == []


async def test_an_old_hestia_is_named_as_such_until_it_is_updated(hass, server, entry):
    await until(lambda: entry.runtime_data.household.link is Link.TOO_OLD)
    assert has_page(hass)

    server.routes[EVENTS] = stream(b'data: {"changed": ["health"]}\n\n', Pause())
    await until(lambda: entry.runtime_data.household.link is Link.LIVE)


async def test_the_page_stays_when_hestia_is_down_at_start_up(hass, server, entry):
    await hass.config_entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    assert not has_page(hass)

    await server.stop()
    await hass.config_entries.async_set_disabled_by(entry.entry_id, None)

    await until(lambda: entry.runtime_data.household.link is Link.DOWN)
    assert has_page(hass)


async def test_the_page_goes_with_the_entry(hass, entry):
    await hass.config_entries.async_reload(entry.entry_id)
    assert has_page(hass)

    await hass.config_entries.async_remove(entry.entry_id)
    assert not has_page(hass)
