"""The process is killed."""

import os
import re
import subprocess
import sys

from tests.support.hestia import until

KILLS = 25


async def test_many_kills_lose_nothing_keep_the_order_and_repeat_nothing(serve, hass):
    victim = [sys.executable, "-m", "tests.faults.victim", str(KILLS)]
    output = subprocess.check_output(victim, env=os.environ | hass.env, text=True, timeout=600)
    acknowledged = [line.split() for line in output.splitlines()]
    hestia = await serve({"HASS_HOME_CHANNEL": ""})
    await hestia.settled()

    sent = [(int(each["message"]), each["title"]) for each in hass.commands("notify.phone")]
    numbers = [number for number, _ in sent]
    reports = " ".join(hestia.notifications())
    in_doubt = [int(n) for n in re.findall(r"had it already: (\d+)", reports)]
    assert {int(n) for kind, n in acknowledged if kind == "message"} <= {*numbers, *in_doubt}
    assert numbers == sorted(set(numbers))
    assert len(in_doubt) <= KILLS

    ran = [each["brightness"] for each in hass.commands("light.desk_lamp")]
    actions = [int(n) for kind, n in acknowledged if kind == "action"]
    assert ran == sorted(set(ran))
    assert [n for n in actions if n not in ran and f"<{n}>" not in reports] == []
    assert len({title for _, title in sent}) > 5, "The kills all fell outside the work."
    assert "damaged" not in reports


async def test_a_kill_under_a_delayed_action(serve, hass):
    hestia = await serve()
    hass.set("light.porch", stuck=True)
    await hestia.say("remember that the spare key is under the gnome")
    await hestia.say("tell me when the kitchen window opens")
    await hestia.say("when I say movie time, turn on the desk lamp", conversation_id="one")
    await hestia.say("yes", conversation_id="one")
    await hestia.say("turn on the porch light in one second")
    await until(hass.commands)
    await hestia.kill()
    hass.set("binary_sensor.kitchen_window", "on")

    hestia = await serve()
    await until(lambda: len(hestia.messages()) == 2)
    await hestia.settled()

    assert len(hass.commands("light.porch")) == 1
    assert sorted("Kitchen Window" in each for each in hestia.messages()) == [False, True]
    assert "gnome" in await hestia.say("/memory")
    assert "Desk Lamp" in await hestia.say("movie time")
    assert hestia.rows("SELECT 1 FROM activity WHERE asked LIKE '%in one second'")
