"""The clock jumps."""

import time

import pytest

from hestia.wake.wakes import Kind
from tests.support.hestia import until

DAY_S = 86_400
YEAR_S = 365 * DAY_S


async def jump(hestia, ahead_s):
    before = hestia.log.count("The clock has jumped")
    await hestia.rig(ahead_s=ahead_s)
    # Once for the terminal's wakes, and once for all the others.
    await until(lambda: hestia.log.count("The clock has jumped") == before + 2)


def left_s(hestia, ahead_s):
    return [wake.at - time.time() - ahead_s for wake in hestia.queued()]


async def test_a_boot_in_the_past(serve, hass):
    hestia = await serve()
    await hestia.say("remind me in three hours to stretch")
    await hestia.kill()

    hestia = await serve(ahead_s=-30 * YEAR_S)
    for sentence in (
        "set a timer for one hour",
        "turn on the coffee machine for two hours",
        "turn on the porch light in four hours",
    ):
        await hestia.say(sentence)
    await jump(hestia, 0)

    assert [round(each / 3600) for each in left_s(hestia, 0)] == [1, 2, 3, 4]
    assert hass.commands() == [{"entity_id": "switch.coffee_machine", "state": "on"}]


async def test_years_ahead_and_back_again(serve, hass):
    hestia = await serve()
    for sentence in (
        "remind me every day at 7 am to stretch",
        "turn on the porch light tomorrow at 9 pm",
        "set a timer for one hour",
    ):
        await hestia.say(sentence)
    [first] = [wake.at for wake in hestia.queued() if wake.repeat]

    await jump(hestia, 10 * YEAR_S)
    await until(lambda: len(hestia.messages()) == 2 and len(hestia.queued()) == 2)
    await jump(hestia, 0)
    await until(lambda: max(left_s(hestia, 0)) < 3 * DAY_S)

    timer, daily = hestia.queued()
    assert (timer.kind, round((timer.at - time.time()) / 3600)) == (Kind.TIMER, 1)
    assert round((daily.at - first) / DAY_S) == 1
    assert sorted("missed it" in each for each in hestia.messages()) == [False, True]
    assert hass.commands("light.porch") == []


@pytest.mark.parametrize("ahead_s", [DAY_S, -DAY_S])
async def test_a_watch_keeps_its_duration(serve, hass, ahead_s):
    hestia = await serve()
    await hestia.say("tell me if the office window stays open for ten minutes")
    await hestia.say("tell me whenever the kitchen window opens")
    await hestia.rig(passed_s=300)
    await jump(hestia, ahead_s)
    await hestia.rig(passed_s=540)
    hass.set("binary_sensor.kitchen_window", "on")
    await until(hestia.messages, 20)
    assert hestia.messages() == ["The Kitchen Window is open."]

    await hestia.rig(passed_s=600)
    await until(lambda: len(hestia.messages()) == 2, 20)
    assert hestia.messages()[1] == "The Office Window has been open for 10 minutes."
