"""Calendars, lists, history and energy, against Home Assistant's own integrations."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from hestia.demo.install import install
from hestia.origin import HTTP, Origin
from tests.support.hass import DEMO_HOUSE, NEWEST, boot
from tests.support.hestia import running

CALENDAR, LIST = "calendar.club", "todo.jobs"
ANN = Origin(HTTP, chat="ann", user_name="Ann")


@pytest.fixture(scope="module")
def hass_server():
    install(NEWEST, ["local_calendar", "local_todo"], print)
    with boot(DEMO_HOUSE, config={"recorder": {"commit_interval": 0}}) as server:
        asyncio.run(set_up(server, "local_calendar", calendar_name="Club"))
        asyncio.run(set_up(server, "local_todo", todo_list_name="Jobs"))
        for key in (CALENDAR, LIST):
            server.wait_for(key, "0" if key == LIST else "off")
            server.expose(key)
        yield server


async def set_up(server, integration, **answers):
    url = f"{server.url}/api/config/config_entries/flow"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {server.token}"}) as http:
        flow = await (await http.post(url, json={"handler": integration})).json()
        (await http.post(f"{url}/{flow['flow_id']}", json=answers)).raise_for_status()


@asynccontextmanager
async def hestia(hass, folder):
    async with running(folder, hass.env) as talk:

        async def say(text):
            return (await talk(text, ANN)).text

        yield say


@pytest.fixture
async def say(hass, tmp_path):
    async with hestia(hass, tmp_path) as say:
        yield say


def events(hass, title):
    found = hass.call("calendar.get_events", CALENDAR, response=True, duration={"days": 22})
    return [each for each in found[CALENDAR]["events"] if each["summary"] == title]


def items(hass):
    found = hass.call("todo.get_items", LIST, response=True)[LIST]["items"]
    return {each["summary"]: (each["status"], each.get("due")) for each in found}


def day(ahead):
    return str(datetime.now(UTC).date() + timedelta(ahead))


async def test_an_event_is_added_moved_and_cancelled(hass, say):
    assert await say("add chess to the club calendar tomorrow at 4 pm") == (
        "Added Chess to the Club calendar, tomorrow at 16:00."
    )
    assert await say("move chess to 5") == "Chess is now tomorrow at 17:00."
    assert [each["start"][:16] for each in events(hass, "Chess")] == [f"{day(1)}T17:00"]
    assert await say("when is chess?") == "Chess is tomorrow at 17:00."
    assert (await say("cancel chess")).startswith("Removed Chess")
    assert events(hass, "Chess") == []
    await say("undo")
    assert len(events(hass, "Chess")) == 1
    assert (await say("add darts to the club calendar in two hours")).startswith("Added Darts")
    await say("undo")
    assert "Edited the Club" in await say("what did you just do?")


async def test_a_moved_event_keeps_its_place_and_note(hass, say):
    details = {"location": "Hall 2", "description": "Bring light.porch"}
    dates = {"start_date": day(3), "end_date": day(5)}
    hass.call("calendar.create_event", CALENDAR, summary="Fair", **dates, **details)

    await say("move the fair to tomorrow")

    (event,) = events(hass, "Fair")
    assert event == {**event, "start": day(1), "end": day(3), **details}
    assert (await say("cancel the fair")).startswith("Removed Fair")


async def test_only_one_time_of_a_series_is_changed(hass, say):
    weekday = f"{datetime.now(UTC) + timedelta(2):%A}"
    await say(f"add yoga to the club calendar every {weekday} at 10 am")
    await say("undo")
    assert events(hass, "Yoga") == []

    await say(f"add judo to the club calendar every {weekday} at 10 am")
    assert (await say("move judo to 11")).endswith("The other times stay as they are.")
    assert [each["start"][11:13] for each in events(hass, "Judo")] == ["11", "10", "10"]
    await say("cancel judo")
    assert [each["start"][11:13] for each in events(hass, "Judo")] == ["10", "10"]


async def test_a_list_is_kept_and_each_change_undone(hass, say):
    await say("add paint the gate to the jobs list due tomorrow")
    await say("add oil the bike to the jobs list")
    await say("rename oil the bike to fix the bike")
    await say("tick off fix the bike")
    full = {"paint the gate": ("needs_action", day(1)), "fix the bike": ("completed", None)}
    assert items(hass) == full
    assert await say("when is paint the gate due?") == "Paint the gate is due tomorrow."

    await say("clear the done items from the jobs list")
    assert list(items(hass)) == ["paint the gate"]
    await say("undo")
    assert (await say("empty the jobs list")).endswith("?")
    assert items(hass) == full
    await say("yes")
    assert items(hass) == {}
    await say("undo")
    assert items(hass) == full


async def test_the_demo_calendar_takes_changes(say):
    assert "at 11:00" in await say("move the dentist to 11")
    assert await say("what is next?") == "Bin collection is tomorrow."
    assert (await say("cancel the dentist")).startswith("Removed Dentist")


async def test_energy_comes_from_the_statistics(say):
    assert await say("how much electricity did we use yesterday?") == (
        "The house used 13.5 kWh of electricity yesterday."
    )
    assert await say("what did electricity cost last week?") == (
        "The electricity cost 19.95 EUR last week."
    )
    assert await say("how much solar did we make last week?") == (
        "The solar panels made 28 kWh last week."
    )
    assert (await say("what used the most energy last month?")).startswith("The Freezer used")


async def test_the_sun_and_the_checkup(hass, say):
    setting = datetime.fromisoformat(hass.attributes("sun.sun")["next_setting"])

    assert f"{setting:%H:%M}" in await say("when is sunset?")
    assert await say("is everything okay?") == "The Office Window is open."


async def test_lights_fade_and_flash(hass, say):
    assert await say("fade the floor lamp to 20% over 5 minutes") == (
        "Fading the Floor Lamp to 20% over 5 minutes."
    )
    await say("flash the desk lamp")

    fade, flash = hass.commands()
    assert (fade["transition"], fade["brightness"], flash["flash"]) == (300, 51, "short")


async def test_history_comes_from_the_recorder_and_a_restart_is_no_event(hass, tmp_path):
    async with hestia(hass, tmp_path) as say:
        await say("turn on the bathroom light")
        await say("turn off the bathroom light")
    for degrees in (-3.5, 12):
        hass.set("sensor.outside_temperature", degrees)
    for state in ("on", "off"):
        hass.set("binary_sensor.kitchen_window", state)
    await asyncio.to_thread(hass.restart)

    async with hestia(hass, tmp_path) as say:
        assert "-3.5 °C" in await say("how cold did it get in the last hour?")
        assert "open once" in await say("how often did the kitchen window open in the last hour?")
        assert "open for" in await say("how often did the office window open in the last hour?")
        assert "was last open at" in await say("when did the kitchen window last open?")
        heated = await say("how long was the heating on in the last hour?")
        assert re.search(r"for \d+ (sec|min)", heated)
        assert "because Ann asked" in await say("who turned on the bathroom light?")
        assert "through Home Assistant" in await say("who opened the kitchen window?")
