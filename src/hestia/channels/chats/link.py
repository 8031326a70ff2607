"""Stay connected to one chat service, and send through it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib import import_module
from weakref import WeakValueDictionary

import aiohttp

from hestia.background import in_background
from hestia.channels.chats.service import Account, ChatError, Ears, Incoming, Post, Service
from hestia.channels.chats.text import split
from hestia.errors import HestiaError
from hestia.features.acting import NO_REPLY
from hestia.home.home import Home
from hestia.wake.delivery import Message

_LOGGER = logging.getLogger(__name__)

RECONNECT_S = (1, 5, 15, 60, 300)
"""The waits between failures. The last is only for those that a person has to mend."""
STEADY_S = 60
"""How long a connection must last for the waits to start over."""
MAX_TRIES = 4
MAX_WAIT_S = 120
PICTURE_S = 20


class Link:
    """The courier of one chat app."""

    def __init__(self, account: Account, session: aiohttp.ClientSession, home: Home | None) -> None:
        self._home = home
        self.connected_at = 0.0
        self._account = account
        self._http = session
        self._service: Service | None = None
        self._problem: str | None = f"Connecting to {account.title}."
        self._settled = asyncio.Event()
        """Clear while a login is under way."""
        self._sending: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def running(
        self, take: Callable[[Incoming], None], commands: Mapping[str, str]
    ) -> AsyncIterator[None]:
        """Connect in the background, and again whenever the connection is lost."""
        if unlisted := self._account.nobody_listed():
            _LOGGER.warning("%s", unlisted)
        async with in_background(partial(self._keep_up, Ears(take, self._connected, commands))):
            yield

    def health(self) -> dict[str, str]:
        """Return this app's part of `/health/detailed`."""
        problem = self._problem or self._account.nobody_listed()
        return {"status": "degraded", "detail": problem} if problem else {"status": "ok"}

    def session(self, chat: str) -> str:
        """Return the stored session of a chat."""
        return f"{self._account.channel}:{chat or self._account.home}"

    async def send(self, chat: str, message: Message) -> None:
        """Say something unprompted."""
        if not (target := chat or self._account.home):
            variable = self._account.variable("HOME_CHANNEL")
            raise ChatError(f"{self._account.title} has no home chat. Set {variable}.")
        await self.say(target, message.text, partial(self._post, target))
        if message.camera and self._home:
            # The words have arrived, so a failure here must not have them sent again.
            try:
                async with asyncio.timeout(PICTURE_S):
                    if picture := await self._home.snapshot(message.camera):
                        await (await self._ready()).post_picture(target, picture)
            except (HestiaError, TimeoutError) as err:
                _LOGGER.warning("No picture from %s went with a message. %s", message.camera, err)

    async def say(self, chat: str, text: str, post: Post) -> None:
        """Send a text of any length, with nothing else coming between its pieces."""
        if text.strip() == NO_REPLY:
            return
        async with self._sending.setdefault(chat, asyncio.Lock()):
            for piece in split(text, (await self._ready()).fits):
                await _persist(post, piece)

    async def _post(self, chat: str, text: str) -> None:
        await (await self._ready()).post(chat, text)

    async def _ready(self) -> Service:
        await self._settled.wait()
        if self._service is None:
            raise ChatError(self._problem or f"There is no link to {self._account.title}.")
        return self._service

    async def _keep_up(self, ears: Ears) -> None:
        channel = self._account.channel
        try:
            # Each library takes a third of a second to import, and far longer on a Raspberry Pi.
            module = await asyncio.to_thread(import_module, f"{__package__}.{channel}")
        except ImportError:
            self._report(self._account.how_to_install())
            self._settled.set()
            return
        failures = 0
        while True:
            service: Service = module.Adapter(self._account, self._http)
            try:
                began = time.monotonic()
                error = await self._serve(service, ears)
                self._report(str(error))
                failures = 0 if time.monotonic() - began > STEADY_S else failures
                waits = RECONNECT_S if error.retry_s is None else RECONNECT_S[:-1]
                # The login stays open meanwhile: a bot that cannot listen may still post.
                await asyncio.sleep(max(error.retry_s or 0, waits[min(failures, len(waits) - 1)]))
                failures += 1
            finally:
                self._settled.clear()
                self._service = None
                with suppress(Exception):
                    await service.close()

    async def _serve(self, service: Service, ears: Ears) -> ChatError:
        """Return why the connection ended."""
        try:
            await service.log_in()
            self._service = service
            self._settled.set()
            await service.listen(ears)
        except ChatError as err:
            return err
        except Exception:
            _LOGGER.exception("The link to %s broke", self._account.title)
        finally:
            self._settled.set()
        return ChatError(f"The link to {self._account.title} was lost. Reconnecting.", retry_s=0)

    def _connected(self) -> None:
        if self._problem:
            _LOGGER.info("Connected to %s.", self._account.title)
        self._problem = None
        self.connected_at = time.time()

    def _report(self, problem: str) -> None:
        for token in filter(None, (self._account.token, self._account.app_token)):
            problem = problem.replace(token, "[token]")
        if problem != self._problem:
            _LOGGER.warning("%s", problem)
        self._problem = problem


async def _persist(post: Post, text: str) -> None:
    """Wait out a rate limit or a short outage. At worst, that repeats a message."""
    for tries in range(1, MAX_TRIES + 1):
        try:
            await post(text)
        except ChatError as err:
            if err.retry_s is None or err.retry_s > MAX_WAIT_S or tries == MAX_TRIES:
                raise
            await asyncio.sleep(err.retry_s or tries)
        else:
            return
