"""Home Assistant restarts, the link stalls, the token is revoked."""

import asyncio
from dataclasses import replace

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.config.edit import set_variables
from hestia.demo.admin import Admin
from hestia.home.home import Home
from hestia.wake.wakes import Call, Kind, Wake
from tests.support.hestia import running, until
from tests.support.relay import Relay

QUICK = {"retry_s": [0, 0.2]}
AWAY = "I can't reach Home Assistant"


async def test_home_assistant_restarts(serve, hass):
    hestia = await serve(timing=QUICK)
    assert "tell you" in await hestia.say("tell me whenever the kitchen window opens")
    await asyncio.to_thread(hass.stop)
    await hestia.becomes("homeassistant", "degraded")
    assert (await hestia.say("porch light on")).startswith(AWAY)
    assert "I'll remind you" in await hestia.say("remind me in one second to stretch")
    await until(lambda: hestia.queued()[0].attempts)

    await asyncio.to_thread(hass.start)
    await hestia.becomes("homeassistant", "ok")
    await hestia.settled()
    assert await hestia.say("desk lamp on") == "Turned on the Desk Lamp."
    hass.set("binary_sensor.kitchen_window", "on")
    await until(lambda: len(hestia.messages()) == 2)
    await hestia.settled()

    assert [each["entity_id"] for each in hass.commands()] == [
        "notify.phone",
        "light.desk_lamp",
        "notify.phone",
    ]
    assert "stretch" in hestia.messages()[0]
    assert "Kitchen Window" in hestia.messages()[1]


async def test_a_wake_waits_for_a_home_assistant_that_is_still_starting(hass, hestia_home):
    async with open_app(load_settings(hestia_home, environ=hass.env), Role.SERVE) as app:
        house, queue = await app.home.ready(), app.scheduler.queue
        # What the mirror holds between the first answer and the end of the start.
        house.info = replace(house.info, starting=True)
        entry = house.entries.pop("light.hall")
        calls = (Call("light", "turn_off", ("light.hall",)),)
        await queue.add(Wake(Kind.ACTION, queue.clock(), calls=calls, ends=True))
        await until(lambda: any(map(is_waiting, asyncio.all_tasks())))

        house.entries["light.hall"] = entry
        await hass.admin.send("config/core/update", location_name=house.info.name)
        await until(hass.commands)

    assert hass.commands() == [{"entity_id": "light.hall", "state": "off"}]


def is_waiting(task):
    step = task.get_coro()
    while step := getattr(step, "cr_await", None):
        if getattr(step, "cr_code", None) is Home.started.__code__:
            return True
    return False


async def test_the_link_stalls(serve, hass):
    async with Relay(hass.url) as relay:
        hestia = await serve({"HASS_URL": relay.url}, timing=QUICK | {"heartbeat_s": 2})
        relay.stall()
        assert "Turned on" not in await hestia.say("porch light on")
        await hestia.becomes("homeassistant", "degraded")
        assert (await hestia.say("desk lamp on")).startswith(AWAY)

        relay.resume()
        await hestia.becomes("homeassistant", "ok")
        assert await hestia.say("garage light on") == "Turned on the Garage Light."
        await hestia.kill()

    # The first call was on its way, and may get through late.
    assert len(hass.commands("light.porch")) <= 1
    assert hass.commands("light.desk_lamp") == []
    # On a slow machine, the stall is noticed before that call.
    *first, last = hestia.rows("SELECT status FROM journal")
    assert (first or [("not_confirmed",)], last) == ([("not_confirmed",)], ("changed",))


async def test_the_token_is_revoked_and_a_new_one_is_saved(serve, hass, hestia_home):
    old, new = hass.user_token("Old", admin=True), hass.user_token("New", admin=True)
    user = await Admin(hass.url, old).send("auth/current_user")
    set_variables(hestia_home, {"HASS_TOKEN": old})
    async with Relay(hass.url) as relay:
        hestia = await serve({"HASS_URL": relay.url, "HASS_TOKEN": ""}, timing={"reread_s": 0.05})
        await hass.admin.send("config/auth/delete", user_id=user["id"])
        await until(lambda: "refuses the token" in hestia.log)
        for _ in range(3):
            assert "token" in await hestia.say("porch light on")
        assert "I'll remind you" in await hestia.say("remind me in one second to stretch")
        await until(lambda: hestia.queued()[0].attempts)
        assert relay.attempts == 2

        (hestia_home / ".env").write_text('HASS_TOKEN="half-saved\n')
        await until(lambda: "stay as they are" in hestia.log)
        (hestia_home / ".env").write_text("HASS_TOKEN=a-mistyped-token\n")
        await until(lambda: hestia.log.count("refuses the token") >= 2 and relay.attempts == 3)
        set_variables(hestia_home, {"HASS_TOKEN": new})
        await hestia.becomes("homeassistant", "ok")
        await hestia.settled()

        assert await hestia.say("desk lamp on") == "Turned on the Desk Lamp."
        assert relay.attempts == 4
        await hestia.kill()
    assert [each["entity_id"] for each in hass.commands()] == ["notify.phone", "light.desk_lamp"]


async def test_a_proxy_whose_home_assistant_is_restarting_is_no_wrong_address(tmp_path):
    async def bad_gateway(_):
        return web.Response(status=502)

    async with RawTestServer(bad_gateway) as proxy:
        environ = {"HASS_URL": str(proxy.make_url("")), "HASS_TOKEN": "a-token"}
        async with running(tmp_path, environ) as talk:
            await until(lambda: "No answer from Home Assistant" in str(talk.app.home.problem))
