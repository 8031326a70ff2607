"""Where and when a reminder or an alert arrives, in a real Home Assistant."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest

from hestia.agent import delivery
from hestia.origin import HTTP, TERMINAL, Origin
from hestia.wake.wakes import Destination, Kind, Wake
from tests.store.record import FORMATS
from tests.support.hestia import until
from tests.support.model import Pause
from tests.wake.conftest import Chats
from tests.wake.test_home import CHAT, SATELLITE, kitchen, notifications, told

ASSIST = Origin(HTTP, "typed", user_id="ada-id")
CONSOLE = Origin(TERMINAL, "console")
WINDOW = "binary_sensor.kitchen_window"


@pytest.fixture(autouse=True)
def no_notifications(hass):
    hass.call("persistent_notification.dismiss_all")


@pytest.mark.parametrize("typed", ["remind me in an hour to log off", "/wakes here"])
async def test_the_terminal_does_not_take_over_what_was_set_through_assist(start, hass, typed):
    home = await start(hass.env)
    terminal = home.scheduler.routes.couriers[TERMINAL] = Chats()
    await home.say("remind me in a minute to stir", ASSIST)
    await home.say(typed, CONSOLE)
    for text in ("remind me in a minute to taste", "tell me when the kitchen window opens"):
        assert (await home.say(text, ASSIST)).endswith("the notifications in Home Assistant.")
    await home.after(60)
    hass.set(WINDOW, "on")
    await until(lambda: len(notifications(hass) + terminal.said) == 3)

    assert terminal.said == []


async def test_a_chat_takes_over_from_assist_only_when_told_to(start, hass):
    home = await start(hass.env)
    await home.say("remind me in a minute to stir", Origin(HTTP, "anybody"))
    await home.say("remind me in ten minutes to taste", Origin(HTTP, "anybody"))
    await home.say("remind me in an hour to log off", CHAT)
    await home.after(60)
    await home.say("/wakes here", CHAT)
    await home.after(600)

    assert notifications(hass) == ["Reminder: stir."]
    assert home.chats.said == [("1", "Reminder: taste.")]


@pytest.mark.parametrize("hangs", ["think hard", "/wakes add now think hard"])
async def test_a_model_that_hangs_holds_up_no_reminder_or_alert(
    start, hass, model, monkeypatch, hangs
):
    monkeypatch.setattr(delivery, "TURN_WAIT_S", 0.1)
    home = await start(hass.env | model.environ)
    await home.say("remind me in a minute to stir", CHAT)
    await home.say("tell me when the kitchen window opens", CHAT)
    model.say("Hm", pause := Pause(), ".")
    turn = asyncio.create_task(home.say(hangs, CHAT))
    await until(pause.reached.is_set)
    try:
        home.skip(60)
        hass.set(WINDOW, "on")
        await until(lambda: len(home.chats.said) == 2, 10)
    finally:
        pause.resume.set()
        await turn

    assert {text for _, text in home.chats.said[:2]} == {
        "Reminder: stir.",
        "The Kitchen Window is open.",
    }


@pytest.fixture
async def show(hass):
    """`await show(home, state)` puts the satellite in a state, as its pipeline would."""

    async def show(home, state):
        body = {"state": state, "attributes": hass.attributes(SATELLITE)}
        url, headers = (
            f"{hass.url}/api/states/{SATELLITE}",
            {"Authorization": f"Bearer {hass.token}"},
        )
        async with aiohttp.request("POST", url, json=body, headers=headers, raise_for_status=True):
            await until(
                lambda: not home or home.app.home.last_house.states[SATELLITE].state == state
            )

    yield show
    await show(None, "idle")


@pytest.mark.parametrize("text", ["remind me in a minute to stir", "one minute timer"])
async def test_an_announcement_waits_for_a_satellite_that_is_in_use(start, hass, show, text):
    home = await start(hass.env)
    await home.say(text, kitchen())
    await show(home, "listening")
    home.skip(60)
    for state in ("listening", "processing", "responding"):
        await show(home, state)
        await asyncio.sleep(0.25)
        assert told(hass, SATELLITE) == []

    await show(home, "idle")
    await until(lambda: told(hass, SATELLITE), 10)


async def test_a_satellite_that_is_stuck_is_waited_for_only_so_long(start, hass, show, monkeypatch):
    monkeypatch.setattr("hestia.home.satellites.WAIT_S", 0.1)
    home = await start(hass.env)
    await home.say("remind me in a minute to stir", kitchen())
    await show(home, "responding")
    await home.after(60)

    assert told(hass, SATELLITE) == ["Reminder: stir."]


async def test_a_broadcast_waits_for_every_satellite_but_the_one_that_asks(start, hass, show):
    home = await start(hass.env)
    await show(home, "listening")
    await asyncio.wait_for(home.say("announce in the kitchen that tea is ready", kitchen()), 5)
    await show(home, "listening")
    turn = asyncio.create_task(home.say("announce that dinner is ready", CHAT))
    await asyncio.sleep(0.3)
    assert told(hass, SATELLITE) == ["tea is ready"]

    await show(home, "idle")
    await turn
    assert told(hass, SATELLITE) == ["tea is ready", "dinner is ready"]


async def test_an_upgrade_gives_back_what_the_terminal_took_over(start, hass, hestia_home):
    shutil.copy(FORMATS / "7.db", hestia_home / "hestia.db")
    taken = Wake(Kind.REMINDER, time.time() + 60, "stir", Destination(TERMINAL), origin=ASSIST)
    with closing(sqlite3.connect(hestia_home / "hestia.db")) as db, db:
        db.execute("DELETE FROM wakes")
        row = (taken.id, taken.at, taken.to_json())
        db.execute("INSERT INTO wakes VALUES (1, ?, 'reminder', ?, 0, 'cli:', 1, NULL, ?)", row)
    home = await start(hass.env)
    home.scheduler.routes.couriers[TERMINAL] = Chats()
    await home.after(60)

    assert "Reminder: stir." in notifications(hass)
