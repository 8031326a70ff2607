"""The profiles that one server hosts."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace

from hestia.channels.host import Host
from hestia.channels.http.errors import ApiError, UnknownProfileError
from hestia.config import Settings, load_settings
from hestia.config.edit import with_api_key
from hestia.config.profiles import ROOT_PROFILE, list_profiles, profile_directory
from hestia.errors import ConfigError, HestiaError

_LOGGER = logging.getLogger(__name__)

OpenHost = Callable[[Settings], AbstractAsyncContextManager[Host]]


class Profiles:
    """Keeps profiles open. The root profile brings all the others; any other is served alone."""

    def __init__(self, settings: Settings, open_host: OpenHost) -> None:
        self.main = settings.profile
        self._settings = settings
        self._open_host = open_host
        self._hosts: dict[str, asyncio.Future[Host]] = {}
        self._problems: dict[str, str] = {}
        self._keepers: dict[asyncio.Task[None], tuple[str, asyncio.Event]] = {}
        """Each task that holds a profile open, with its name and what makes it let go."""
        self._closing = False

    async def open_all(self) -> None:
        """Open every profile. Only a fault in the main one is an error."""
        await self._open(self.main)
        for name in self._names():
            with suppress(ApiError):
                await self.get(name)

    async def close(self) -> None:
        """Close every profile."""
        self._closing = True
        for _, stop in self._keepers.values():
            stop.set()
        await asyncio.gather(*self._keepers)

    def restart(self, settings: Settings) -> None:
        """Close a profile, and open it with other settings. Requests wait for that."""
        if settings.profile == self.main:
            self._settings = replace(settings, api=self._settings.api)
        opened = self._hosts[settings.profile] = asyncio.get_running_loop().create_future()
        opened.add_done_callback(lambda _: self._complain(settings.profile, opened.exception()))
        self._start(settings.profile, opened)

    def native(self, name: str) -> str:
        """Return the profile that `/p/<name>` means."""
        if name == self.main:
            return name
        if self.main == ROOT_PROFILE:
            with suppress(ConfigError, OSError):
                profile_directory(self._settings.directory, name)
                return name
        raise UnknownProfileError

    def addon(self, name: str) -> str:
        """Return the profile that `/profile/<name>` means. Hermes's add-on writes `-` as `_`."""
        with suppress(UnknownProfileError):
            return self.native(name)
        matches = [each for each in self._names() if each.replace("-", "_") == name]
        if len(matches) != 1:
            raise UnknownProfileError
        return matches[0]

    async def get(self, name: str) -> Host:
        """Return a profile, and open it first if it is new or has been mended."""
        try:
            return await self._open(name)
        except HestiaError as err:
            self._complain(name, err)
            # The client has shown no key yet, so it learns nothing about the settings.
            message = "This profile cannot start. See the server's log"
            raise ApiError(503, message, "profile_unavailable") from err

    def _complain(self, name: str, err: BaseException | None) -> None:
        if err and self._problems.get(name) != str(err):
            self._problems[name] = str(err)
            _LOGGER.error("Profile %s cannot start. %s", name, err)

    def _names(self) -> list[str]:
        return list_profiles(self._settings.directory) if self.main == ROOT_PROFILE else [self.main]

    async def _open(self, name: str) -> Host:
        if name not in self._hosts:
            self._hosts[name] = asyncio.get_running_loop().create_future()
            self._start(name, self._hosts[name])
        return await asyncio.shield(self._hosts[name])

    def _start(self, name: str, opened: asyncio.Future[Host]) -> None:
        stop = asyncio.Event()
        if self._closing:
            stop.set()
        earlier = {task: event for task, (held, event) in self._keepers.items() if held == name}
        for event in earlier.values():
            event.set()
        keeper = asyncio.create_task(self._keep(name, opened, stop, earlier))
        self._keepers[keeper] = name, stop
        keeper.add_done_callback(self._keepers.pop)

    async def _keep(
        self,
        name: str,
        opened: asyncio.Future[Host],
        stop: asyncio.Event,
        earlier: Collection[asyncio.Task[None]],
    ) -> None:
        """Hold a profile open in a task of its own, which outlives the request that asked."""
        try:
            await asyncio.gather(*earlier, return_exceptions=True)
            async with self._open_host(await asyncio.to_thread(self._load, name)) as host:
                opened.set_result(host)
                await stop.wait()
        except Exception as err:
            if opened.done():
                raise
            opened.set_exception(err)
        finally:
            if self._hosts.get(name) is opened:
                del self._hosts[name]

    def serves(self, host: Host) -> bool:
        """Return whether a profile is still the one that requests get."""
        opened = self._hosts.get(host.settings.profile)
        return bool(opened and opened.done() and not opened.exception() and opened.result() is host)

    def _load(self, name: str) -> Settings:
        if name == self.main:
            return self._settings
        return with_api_key(load_settings(self._settings.directory, name))
