"""Hestia in this process, for tests."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from evaluation.memory.household import open_household
from hestia.agent.events import Request
from hestia.app import open_app
from hestia.config import load_settings
from hestia.config.home import HomeSettings
from hestia.home.home import Home
from hestia.home.journal import Journal
from hestia.origin import TERMINAL, Origin
from hestia.store import Store

PERSON = Origin(TERMINAL, chat="chat", user_name="Ada")


@pytest.fixture
async def household():
    """`talk = await household(HOUSE)` starts Hestia on a home in memory. Once for each test."""
    async with AsyncExitStack() as stack:
        yield lambda *given, **more: stack.enter_async_context(open_household(*given, **more))


@asynccontextmanager
async def open_home(hass, folder, *, timing=None, wait=True, **settings):
    """Yield a `Home`. `settings` are the fields of `HomeSettings`."""
    settings = HomeSettings(**{"url": hass.url, "token": hass.token, **settings})
    async with (
        aiohttp.ClientSession() as session,
        Store(folder / "hestia.db") as store,
        Home(session, settings, Journal(store), timing=timing) as home,
    ):
        if wait:
            await until(lambda: home.connected)
        yield home


@asynccontextmanager
async def running(folder, environ, config=None):
    """Yield a `Talk` with a whole profile. `config` is the content of config.yaml, as data."""
    if config:
        (folder / "config.yaml").write_text(json.dumps(config))
    async with open_app(load_settings(folder, environ=environ)) as app:
        yield Talk(app)


class Talk:
    """`await talk("lights on")` runs a turn, and keeps its events."""

    def __init__(self, app):
        self.app = app
        self.events = []

    async def __call__(self, text, origin=PERSON, session="session", **fields):
        self.events = []

        async def listen(event):
            self.events.append(event)

        return await self.app.agent.run(Request(text, origin, session, **fields), listen)


async def until(condition, timeout_s=60):
    """Wait for something that happens in the background."""
    async with asyncio.timeout(timeout_s):
        while not condition():
            await asyncio.sleep(0.02)
