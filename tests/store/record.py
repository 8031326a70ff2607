"""Make the database of the current format, by using Hestia: `python -m tests.store.record`."""

import asyncio
import json
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.origin import Origin
from hestia.store.retention import prune
from hestia.store.schema import migrations
from hestia.wake.jobs import Job
from hestia.wake.schedules import Schedule
from tests.chats.services import Telegram
from tests.support.hass import boot
from tests.support.hestia import Talk, until
from tests.support.model import ScriptedModel

FORMATS = Path(__file__).parent / "formats"
ADA = Origin("api_server", chat="kitchen-table", user_id="ada", user_name="Ada")
PRIVATE = Origin("api_server", chat="private", user_id="ada", user_name="Ada")
SATELLITE = Origin("api_server", chat="voice", satellite_id="assist_satellite.kitchen")
CONFIG = {"home": {"pin": "0472"}, "memory": {"memory_char_limit": 1, "user_char_limit": 1}}


async def use(app, hass, model, telegram):
    talk = Talk(app)

    async def say(text, origin=ADA):
        reply = await talk(text, origin, origin.chat)
        assert not reply.error, reply

    await app.home.ready()
    await say("turn on the desk lamp")
    await say("remember that the spare key is under the gnome")
    await say("remember for everyone that the bins go out on Tuesday")
    await say("/local", PRIVATE)
    model.say("Once upon a time.")
    await say("tell me a story")
    model.say("The bins are out.")
    await say("/wakes add now look at the bins")
    await until(lambda: hass.commands("notify.phone"))
    for sentence in (
        "remind me in two hours to stretch",
        "remind me every day at 7 am to take the pills",
        "set a pasta timer for three hours",
        "set a tea timer for five minutes",
        "pause the tea timer",
        "wake me tomorrow at 6 am",
        "turn on the porch light in one hour",
        "turn on the coffee machine for four hours",
        "tell me whenever the kitchen window opens",
        "/wakes add +5h look at the weather",
    ):
        await say(sentence)
    await app.scheduler.jobs.save(Job("Sum up the day.", Schedule(cron="0 21 * * *"), "Evening"))
    await say("unlock the front door", SATELLITE)
    await say("1111", SATELLITE)
    await until(lambda: app.checks["telegram"]()["status"] == "ok")
    await telegram.ask("/wakes here")
    model.fail()
    await talk("tell me another story", ADA, ADA.chat)
    await prune(app.store, app.settings.retention, time.time(), 0)


async def record(home, hass, model, patch):
    async with Telegram().serving(patch) as telegram:
        (home / "config.yaml").write_text(json.dumps(CONFIG | telegram.config))
        environ = hass.env | model.environ | telegram.environ | {"HASS_HOME_CHANNEL": "phone"}
        async with open_app(load_settings(home, environ=environ), Role.SERVE) as app:
            await use(app, hass, model, telegram)


def main():
    target = FORMATS / f"{max(migrations())}.db"
    with (
        tempfile.TemporaryDirectory() as home,
        boot() as hass,
        ScriptedModel() as model,
        pytest.MonkeyPatch.context() as patch,
    ):
        asyncio.run(record(Path(home), hass, model, patch))
        with closing(sqlite3.connect(Path(home, "hestia.db"))) as db:
            db.execute("VACUUM INTO ?", (str(target),))  # It refuses to replace a file.


if __name__ == "__main__":
    main()
