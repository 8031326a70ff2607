"""The queue as the `wake` plugin has it: one bound chat, which gets every wake."""

import asyncio
import fcntl
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import tzinfo
from pathlib import Path

from hestia.errors import HestiaError
from hestia.features.reminders.service import Reminders
from hestia.hermes import host
from hestia.hermes.engine import Profile
from hestia.wake.asker import Asker
from hestia.wake.errors import WakeError
from hestia.wake.lease import nobody_runs
from hestia.wake.legacy import QUEUE_FILES, insert_new, read_queue, read_target
from hestia.wake.queue import Queue
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Wake
from hestia.wake.zones import named_zone, system_zone

_LOGGER = logging.getLogger(__name__)

NOT_ALLOWED = f"Wakes may not start a turn yet. Run: hermes config set {host.INJECTION} true"
NO_GATEWAY = "The gateway is not running, so wakes wait. Start it with `hermes gateway run`."
LOCK_S = 5

_reminders: dict[Path, "BoundReminders"] = {}
_opening = asyncio.Lock()


def may_inject() -> bool:
    """Return whether the operator lets wakes start turns. Hermes 0.19.0 would not check."""
    return host.setting(host.INJECTION) is True


async def open_reminders(profile: Profile) -> "BoundReminders":
    """Return a profile's service. The first call takes over the queues of the original plugin."""
    async with _opening:
        if profile.directory not in _reminders:
            reminders = BoundReminders(profile, Queue(await profile.store()))
            await reminders.take_over()
            _reminders[profile.directory] = reminders
        return _reminders[profile.directory]


class BoundReminders(Reminders):
    """Says what stands in the way in Hermes's terms."""

    def __init__(self, profile: Profile, queue: Queue) -> None:
        super().__init__(queue, _zone, self._obstacles)
        self._profile = profile
        self._damaged: list[str] = []

    async def add(self, schedule: Schedule, wake: Wake, asker: Asker) -> Wake:
        """Queue a wake for the bound chat. The first chat to make one is bound."""
        wake = await super().add(schedule, wake, Asker())
        if asker.here and await self.queue.bind(asker.here, only_first=True):
            return replace(wake, destination=asker.here)
        return wake

    async def unbind(self, asker: Asker) -> str:
        """Leave no chat bound."""
        await self.queue.bind(None)
        return "No chat is bound now. Wakes wait until you type /wakes here in one."

    async def take_over(self) -> None:
        """Move each old queue whole, or else leave its file as it is."""
        for name in QUEUE_FILES:
            path = self._profile.directory / name
            try:
                if await asyncio.to_thread(path.exists):
                    async with _held(path):
                        await self._take_queue(path)
            except (HestiaError, OSError) as err:
                self._leave(str(err))
        if chat := read_target(self._profile.directory):
            await self.queue.bind(chat, only_first=True)

    def _leave(self, reason: str) -> None:
        self._damaged.append(f"An old queue was left where it is. {reason}")
        _LOGGER.error("%s", self._damaged[-1])

    async def _take_queue(self, path: Path) -> None:
        wakes = await asyncio.to_thread(read_queue, path)
        if wakes:
            # The mark is what counts: a crash, or another process, may come before the renaming.
            await self.queue.change(lambda db: insert_new(db, self.queue, wakes))
            with suppress(FileNotFoundError):
                await asyncio.to_thread(path.replace, f"{path}.migrated")

    def _obstacles(self) -> str | None:
        found = [*self._damaged]
        if not may_inject():
            found.append(NOT_ALLOWED)
        if nobody_runs(self._profile.data):
            found.append(NO_GATEWAY)
        return " ".join(found) or None


@asynccontextmanager
async def _held(path: Path) -> AsyncIterator[None]:
    """Hold the original plugin's lock. It runs on in a gateway that has not been restarted."""
    deadline = time.monotonic() + LOCK_S
    with await asyncio.to_thread(Path(f"{path}.lock").open, "ab") as lock:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise WakeError(f"{path} is in use. Restart the gateway.")
            await asyncio.sleep(0.05)
        yield


async def _zone() -> tzinfo:
    name = host.wake_settings().timezone
    return (named_zone(name) if name else None) or system_zone()
