"""Background work that fails is logged, and starts again."""

import asyncio

import pytest

from hestia.app import Role, open_app
from hestia.background import in_background
from hestia.config import load_settings
from hestia.features.watches.watcher import Watcher
from hestia.home.link import Link
from hestia.wake.runner import Runner
from tests.support.hestia import Talk, until


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("hestia.background.RESTART_S", (0,))


@pytest.mark.parametrize("error", [RuntimeError, asyncio.CancelledError])
async def test_only_being_cancelled_itself_ends_it(error, caplog):
    starts = []

    async def work():
        starts.append(1)
        if len(starts) < 3:
            raise error
        await asyncio.Event().wait()

    async with in_background(work):
        await until(lambda: len(starts) == 3)

    assert len(starts) == 3
    assert caplog.text.count("starts again") == 1


async def test_the_link_the_runner_and_the_watcher_outlast_a_bug(
    hass, hestia_home, monkeypatch, caplog
):
    def fail_once(owner, name):
        sound = getattr(owner, name)

        async def broken(*_):
            setattr(owner, name, sound)
            raise RuntimeError(name)

        monkeypatch.setattr(owner, name, broken)

    for part in ((Link, "_attempt"), (Runner, "_watch"), (Watcher, "step")):
        fail_once(*part)
    settings = load_settings(hestia_home, environ=hass.env | {"HASS_HOME_CHANNEL": "phone"})
    async with open_app(settings, Role.SERVE) as app:
        await until(lambda: app.home.connected)
        await Talk(app)("tell me when the kitchen window opens")
        hass.set("binary_sensor.kitchen_window", "on")
        await until(lambda: hass.commands("notify.phone"))

    assert caplog.text.count("starts again") == 3
