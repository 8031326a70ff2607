"""Keep a connection and its mirror alive."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp

from hestia.background import in_background, wait_at_most
from hestia.config.home import HomeSettings
from hestia.errors import CommandError, HomeAuthError, HomeUnreachableError
from hestia.home.connection import Connection, connect, dropped
from hestia.home.house import House, State
from hestia.home.mirror import Mirror, StateListener
from hestia.home.patterns import idle_patterns

_LOGGER = logging.getLogger(__name__)

Saved = Callable[[], Awaitable[HomeSettings | None]]
"""Returns the settings as they are saved now, or None if there is no news."""
ACCESS = ("url", "token", "verify_ssl")
"""The settings that can change while Hestia runs."""


@dataclass(frozen=True, slots=True)
class Timing:
    """How patient a link is."""

    retry_s: tuple[float, ...] = (0, 5, 10, 30, 60)
    refused_retry_s: float = 600
    """Slow, because Home Assistant can ban an address that keeps sending a bad token."""
    heartbeat_s: float = 10
    """The silence after which a ping is sent. Half as long again, and the link has stalled."""
    stable_s: float = 10
    """How long a link must last for the retries to start over."""
    first_sync_s: float = 5
    hurry_s: float = 1
    """How long a turn waits for a retry that it brought forward."""
    reread_s: float = 1
    """How soon a link that is down notices a new address or token."""


@dataclass(frozen=True, slots=True)
class Live:
    """A working connection, and the house as it reports it."""

    connection: Connection
    house: House


class Link:
    """Connects, synchronises, and does so again whenever the link is lost."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        settings: HomeSettings,
        timing: Timing,
        saved: Saved | None = None,
    ) -> None:
        self.settings = settings
        self.last_house: House | None = None
        """The newest mirror. Its names outlast the link; its states do not."""
        self.recoveries: list[Callable[[], None]] = []
        """Called when the link is up again."""
        self.refreshes: list[Callable[[], None]] = []
        """Called when the house has been read, or more of it than a state has changed."""
        self._failed = False
        self._session = session
        self._saved = saved
        self._timing = timing
        self._listeners: list[StateListener] = []
        self._live: Live | None = None
        self._problem: HomeUnreachableError | None = None
        self._attempt_over = asyncio.Event()
        self._hurry = asyncio.Event()

    @property
    def live(self) -> Live | None:
        """Return the working link, if there is one."""
        return self._live if self._live and not self._live.connection.reader.done() else None

    @property
    def problem(self) -> HomeUnreachableError | None:
        """Return why there is no working link."""
        if self.live:
            return None
        return self._problem or HomeUnreachableError(
            "Hestia is still connecting to Home Assistant. Try again in a moment."
        )

    def listen(self, listener: StateListener) -> Callable[[], None]:
        """Report each change of state, and after an outage what it hid. Returns a way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def ready(self) -> Live:
        """Return the working link, after a short wait if one is on its way."""
        if not self.live and not isinstance(self._problem, HomeAuthError):
            first = self._problem is None
            if not first:
                self._hurry.set()
            limit_s = self._timing.first_sync_s if first else self._timing.hurry_s
            await wait_at_most(self._attempt_over.wait(), limit_s)
        if live := self.live:
            return live
        problem = self.problem
        assert problem is not None
        raise type(problem)(str(problem))

    async def run(self) -> None:
        """Stay connected until cancelled."""
        failures = 0
        while True:
            self._hurry.clear()
            started = time.monotonic()
            problem = await self._attempt()
            if self._live and time.monotonic() - started >= self._timing.stable_s:
                failures = 0
            if str(problem) != str(self._problem):
                _LOGGER.warning("%s", problem)
            self._live, self._problem, self._failed = None, problem, True
            self._hurry.clear()
            self._end_attempt()
            delay_s = self._timing.retry_s[min(failures, len(self._timing.retry_s) - 1)]
            if isinstance(problem, HomeAuthError):
                delay_s = self._timing.refused_retry_s
            failures += 1
            await self._pause(delay_s)

    async def _pause(self, delay_s: float) -> None:
        """Wait for the next attempt. A new address or token gets one at once."""
        until = time.monotonic() + delay_s
        while not await self._renew():
            left_s = until - time.monotonic()
            if left_s <= 0 or self._hurry.is_set():
                return
            await wait_at_most(self._hurry.wait(), min(left_s, self._timing.reread_s))

    async def _renew(self) -> bool:
        """Take the three together, so that no token goes to an address it was not made for."""
        saved = await self._saved() if self._saved else None
        access = {name: getattr(saved or self.settings, name) for name in ACCESS}
        if all(getattr(self.settings, name) == value for name, value in access.items()):
            return False
        _LOGGER.info("Trying the new address or token for Home Assistant")
        self.settings, self._problem = self.settings.model_copy(update=access), None
        return True

    async def _attempt(self) -> HomeUnreachableError:
        """Hold one connection for as long as it lasts, and return what ended it."""
        try:
            async with connect(self._session, self.settings, self._timing.heartbeat_s) as link:
                mirror = Mirror(link, self._notify, self._refreshed)
                await mirror.synchronise()
                self._go_live(Live(link, mirror.house))
                follower = asyncio.create_task(mirror.follow())
                try:
                    await asyncio.wait((follower, link.reader), return_when="FIRST_COMPLETED")
                    if follower.done():
                        follower.result()
                finally:
                    follower.cancel()
        except HomeUnreachableError as err:
            return err
        except CommandError as err:
            return HomeUnreachableError(
                f"Home Assistant would not describe the house ({err}). It may still be starting; "
                "if not, check that it is 2024.12 or newer and loads the `config` integration."
            )
        except Exception:
            _LOGGER.exception("Could not mirror Home Assistant")
            return HomeUnreachableError("Hestia could not read the house. See its log.")
        return dropped()

    def _go_live(self, live: Live) -> None:
        earlier, self.last_house = self.last_house, live.house
        self._live, self._problem = live, None
        _LOGGER.info("Connected to Home Assistant %s", live.house.info.version)
        self._end_attempt()
        self._refreshed()
        for recovered in self.recoveries if self._failed else ():
            recovered()
        if earlier is None:
            for warning in idle_patterns(self.settings, live.house):
                _LOGGER.error("%s", warning)
            return
        for entity_id in earlier.states.keys() | live.house.states.keys():
            old, new = earlier.states.get(entity_id), live.house.states.get(entity_id)
            if not (old and new and (old.state, old.attributes) == (new.state, new.attributes)):
                self._notify(old, new)

    def _refreshed(self) -> None:
        for listener in self.refreshes:
            listener()

    def _end_attempt(self) -> None:
        self._attempt_over.set()
        self._attempt_over = asyncio.Event()

    def _notify(self, old: State | None, new: State | None) -> None:
        for listener in tuple(self._listeners):
            try:
                listener(old, new)
            except Exception:
                _LOGGER.exception("A listener for state changes failed")


async def fetch_house(settings: HomeSettings, timing: Timing) -> House:
    """Connect, and return the house as it is now. Raises `HomeUnreachableError`."""
    async with aiohttp.ClientSession() as session:
        link = Link(session, settings, timing)
        async with in_background(link.run):
            return (await link.ready()).house
