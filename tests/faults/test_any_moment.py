"""Hestia dies at each of its writes in turn, just before it and just after, and starts again."""

from contextlib import suppress
from itertools import count

import pytest

from evaluation.memory.household import open_household
from hestia.errors import HestiaError, StoreError
from hestia.origin import HTTP, Origin
from hestia.store.database import Database

HOUSE = """
areas: [{name: Hall}]
entities:
  - {id: assist_satellite.hall, area: Hall}
  - {id: notify.phone}
  - {id: light.porch, name: Porch Light}
  - {id: cover.garage_door, device_class: garage, state: open}
  - {id: binary_sensor.hall_window, device_class: window}
  - {id: binary_sensor.hall_smoke, device_class: smoke}
"""
GUEST, ADA = Origin(HTTP, "guest"), Origin(HTTP, "ada", "ada", "Ada")
HALL = Origin(HTTP, "hall", satellite_id="assist_satellite.hall")


@pytest.fixture
def deaths(monkeypatch):
    """Yield a household for each moment of `work` at which it can die. The dead reach nothing."""
    write, life = Database.write, {"left": None}

    def tick():
        if life["left"] == 0:
            life["home"].running = False
            raise StoreError("It is dead.")
        life["left"] = life["left"] and life["left"] - 1

    def mortal(self, work, durable):
        tick()
        result = write(self, work, durable)
        tick()
        return result

    monkeypatch.setattr(Database, "write", mortal)

    async def deaths(sentences, origin, work):
        for moment in count():
            async with open_household(HOUSE, env={"HASS_HOME_CHANNEL": "phone"}) as talk:
                await talk.clock.wait(5)
                for text in sentences:
                    assert not (await talk(text, origin)).refused
                life.update(left=moment, home=talk.home)
                with suppress(HestiaError):
                    await work(talk)
                survived = talk.home.running
                if not survived:
                    await talk.clock.hurry(talk.stop())
                life["left"], talk.home.running = None, True
                await talk.start()
                await talk.clock.wait(10)
                yield talk
            if survived:
                assert moment > 1
                return

    return deaths


def said(talk, service):
    return [data["message"] for name, data in talk.home.calls if name.startswith(service)]


def a_minute(talk):
    return talk.clock.leap(61)


def tripping(entity_id):
    async def trip(talk):
        talk.home.set(entity_id, "on")
        await talk.clock.leap(1)

    return trip


@pytest.mark.parametrize(
    ("sentence", "origin", "work", "service", "words"),
    [
        ("remind me in a minute to stretch", GUEST, a_minute, "notify", "stretch"),
        ("remind me in a minute to stretch", HALL, a_minute, "assist", "stretch"),
        (
            "tell me when the window opens",
            GUEST,
            tripping("binary_sensor.hall_window"),
            "notify",
            "Window",
        ),
    ],
)
async def test_a_message_comes_once_or_is_left_in_the_notifications(
    deaths, sentence, origin, work, service, words
):
    async for talk in deaths([sentence], origin, work):
        sent, left = said(talk, service), said(talk, "persistent_notification")
        assert len(sent) <= 1
        assert words in (sent or left)[0]
        assert await talk.stored("wakes") == []


async def test_a_persons_own_reminder_stays_theirs_and_says_that_it_may_be_a_repeat(deaths):
    reminder = ["remind me in a minute to buy the ring"]
    async for talk in deaths(reminder, ADA, a_minute):
        first, *again = said(talk, "notify")
        assert "ring" in first
        assert all("had it already" in each for each in again)
        assert said(talk, "persistent_notification") == []


async def test_an_alert_of_smoke_is_never_in_doubt(deaths):
    smoke = tripping("binary_sensor.hall_smoke")
    async for talk in deaths(["tell me whenever there is smoke"], GUEST, smoke):
        assert len(said(talk, "notify")) in (1, 2)


async def test_a_rule_moves_a_door_once_or_says_that_it_may_not_have(deaths):
    rule = ["whenever the window opens, close the garage door"]
    async for talk in deaths(rule, GUEST, tripping("binary_sensor.hall_window")):
        moves = [name for name, _ in talk.home.calls if name.startswith("cover.")]
        assert len(moves) == 1 or (not moves and "please check" in said(talk, "notify")[0])
        assert len(await talk.stored("watches")) == 1


@pytest.mark.parametrize(
    "texts", [["move tomorrow's alarm to 8am"], ["move tomorrow's alarm to 8am", "undo"]]
)
async def test_an_alarm_that_is_being_moved_rings_once_on_that_day(deaths, texts):
    before = ["wake me every day at 7am", *texts[:-1]]
    days = set()
    async for talk in deaths(before, HALL, lambda talk: talk(texts[-1], HALL)):
        times = sorted(wake["at"] for wake in await talk.stored("wakes"))
        now = talk.app.scheduler.queue.clock()
        assert sum(at < now + 86_400 for at in times) == 1
        days.add(len(times))
    assert days == {1, 2}


async def test_a_routine_is_not_taken_up_again(deaths):
    teaching = ["when I say pizza time, turn on the porch light and close the garage door", "yes"]
    async for talk in deaths(teaching, GUEST, lambda talk: talk("pizza time", GUEST)):
        calls = [name for name, _ in talk.home.calls]
        assert len(calls) == len(set(calls)) > 0
        assert talk.app.routines.find("pizza time")
