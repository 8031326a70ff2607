"""One thread whose loop owns the link to Home Assistant and the database.

Hermes runs handlers on threads and loops that come and go, and neither could hold a connection.
"""

import asyncio
import atexit
import json
import threading
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from datetime import UTC, tzinfo
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiohttp

from hestia.background import keep_doing
from hestia.config.home import HomeSettings
from hestia.config.retention import RetentionSettings
from hestia.errors import ConfigError, HestiaError
from hestia.hermes import host
from hestia.home.home import Home
from hestia.home.house import State
from hestia.home.journal import Journal
from hestia.home.mirror import StateListener
from hestia.store import DATABASE_FILE, Store
from hestia.store.retention import keep_pruned
from hestia.wake.legacy import OWN_DATA

CLOSE_S = 3

T = TypeVar("T")

_starting = threading.Lock()
_loops: list[asyncio.AbstractEventLoop] = []
_profiles: dict[Path, "Profile"] = {}


def submit(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Start work on the engine's loop, from any thread."""
    with _starting:
        if not _loops:
            _loops.append(asyncio.new_event_loop())
            threading.Thread(target=_loops[0].run_forever, name="hestia", daemon=True).start()
            atexit.register(_hang_up)
    return asyncio.run_coroutine_threadsafe(work, _loops[0])


async def run(work: Coroutine[Any, Any, T]) -> T:
    """Await work on the engine's loop, from another loop. Cancelling one cancels the other."""
    return await asyncio.wrap_future(submit(work))


def as_handler(call: Callable[[Mapping[str, Any]], Any]) -> Callable[..., str]:
    """Return a tool's handler. `call` is made on Hermes's thread."""

    def handle(arguments: Mapping[str, Any], **_: Any) -> str:
        try:
            answer = {"result": call(arguments)}
        except HestiaError as err:
            answer = {"error": str(err)}
        return json.dumps(answer, ensure_ascii=False)

    return handle


async def delivery(work: Awaitable[object]) -> dict[str, Any]:
    """Return what became of a message, in the form that Hermes takes from a sender."""
    try:
        await work
    except HestiaError as err:
        return {"success": False, "error": str(err)}
    return {"success": True}


def profile() -> "Profile":
    """Return the state of the profile that is being served. This opens nothing."""
    directory = host.home_directory()
    return _profiles.setdefault(directory, Profile(directory))


class Profile:
    """What the two plugins share in one Hermes home. Use its methods on the engine's loop."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.data = directory / OWN_DATA
        self.listeners: list[StateListener] = []
        """They outlast a change of settings, which replaces the link."""
        self._store: Store | None = None
        self._pruning: asyncio.Task[None] | None = None
        self._home: Home | None = None
        self._link = AsyncExitStack()
        self._opening_store = asyncio.Lock()
        self._opening_home = asyncio.Lock()

    async def store(self) -> Store:
        """Return the database."""
        async with self._opening_store:
            if self._store is None:
                self._store = await Store(self.data / DATABASE_FILE).__aenter__()
                pruning = partial(keep_pruned, self._store, RetentionSettings())
                self._pruning = asyncio.create_task(keep_doing(pruning))
            return self._store

    async def home(self, settings: HomeSettings) -> Home:
        """Return the home, linked with these settings."""
        if settings.token is None:
            raise ConfigError("HASS_TOKEN is not set. Put a long-lived access token in .env.")
        async with self._opening_home:
            if self._home is None or self._home.settings != settings:
                journal = Journal(await self.store())
                await self.hang_up()
                session = await self._link.enter_async_context(aiohttp.ClientSession())
                home = Home(session, settings, journal)
                home.listen(self._changed)
                self._home = await self._link.enter_async_context(home)
            return self._home

    def denies(self, entity_id: str) -> bool:
        """Return whether the deny list covers an entity."""
        return self._home is None or self._home.policy.denies(entity_id)

    @property
    def problem(self) -> str | None:
        """Return why the link is down."""
        return str(self._home.problem) if self._home and self._home.problem else None

    @property
    def zone(self) -> tzinfo:
        """Return the house's time zone, once it is known."""
        house = self._home and self._home.last_house
        return house.info.time_zone if house else UTC

    async def hang_up(self) -> None:
        """Close the link."""
        self._home = None
        await self._link.aclose()

    def _changed(self, old: State | None, new: State | None) -> None:
        for listener in self.listeners:
            listener(old, new)


def _hang_up() -> None:
    for each in _profiles.values():
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(each.hang_up(), _loops[0]).result(CLOSE_S)
