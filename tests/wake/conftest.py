"""A whole profile that runs its wakes, on a clock that a test can move."""

import asyncio
import json
import time
from contextlib import AsyncExitStack

import pytest

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.wake.errors import DeliveryError
from tests.support.hestia import Talk


class Chats:
    """A chat app. `said` holds each chat and text; a chat in `dead` or `hung` takes nothing."""

    def __init__(self):
        self.said = []
        self.tried = 0
        self.dead = set()
        self.hung = set()

    async def send(self, chat, message):
        self.tried += 1
        if chat in self.dead:
            raise DeliveryError("The bot was blocked.")
        if chat in self.hung:
            await asyncio.Event().wait()
        self.said.append((chat, message.text))

    def session(self, chat):
        return f"chat-{chat}"


class Household(Talk):
    def __init__(self, app, ahead_s):
        super().__init__(app)
        self.scheduler = app.scheduler
        self.queue = app.scheduler.queue
        self.chats = app.scheduler.routes.couriers["telegram"] = Chats()
        self.ahead_s = ahead_s
        self.queue.clock = lambda: time.time() + self.ahead_s

    async def say(self, text, origin):
        return (await self(text, origin, f"chat-{origin.chat}")).text

    def skip(self, seconds):
        self.ahead_s += seconds
        for listener in self.queue.listeners:
            listener()

    async def after(self, seconds=0):
        """Let time pass, and return once all that is due has been dealt with or put off."""
        self.skip(seconds)
        async with asyncio.timeout(60):
            while (await self.queue.lanes(self.queue.clock()))[0]:
                await asyncio.sleep(0.01)

    async def outcomes(self):
        return [each.outcome for each in reversed(await self.queue.log(100))]


@pytest.fixture
async def start(hestia_home):
    """Start Hestia as `serve` does. Starting it again stops the last, and keeps its clock."""
    started = []

    async def start(environ=None, config=None, *, away_s=0):
        await stack.aclose()
        if config:
            (hestia_home / "config.yaml").write_text(json.dumps(config))
        settings = load_settings(hestia_home, environ=environ or {})
        app = await stack.enter_async_context(open_app(settings, Role.SERVE))
        started.append(Household(app, away_s + (started[-1].ahead_s if started else 0)))
        if app.home:
            await app.home.ready()
        return started[-1]

    async with AsyncExitStack() as stack:
        yield start
