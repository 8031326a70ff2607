"""Tell a client that something has changed. It is told no content, and asks for what it may see."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from hestia.channels.host import Host
from hestia.errors import StoreError

SETTLE_S = 0.05
"""Writes come in bursts, which make one event."""
LOOK_S = 2
"""How soon the work of another process, or a change of health, is noticed."""
KEEP_ALIVE_S = 20

_STORED = """SELECT
    (SELECT group_concat(data) FROM wakes),
    (SELECT group_concat(seq || json_extract(marks, '$.lost')) FROM watches),
    (SELECT max(id) FROM activity)"""


class Changes:
    """Follows the topics `wakes`, `watches`, `activity` and `health` for each open stream."""

    def __init__(self) -> None:
        self._edits = 0
        self._streams: set[asyncio.Event] = set()

    def announce(self) -> None:
        """Report an edit that may have touched only files. It counts as `activity`."""
        self._edits += 1
        for stirred in self._streams:
            stirred.set()

    async def report(
        self, host: Host, send: Callable[[str], Awaitable[None]], over: Callable[[Host], bool]
    ) -> None:
        """Send an event with every topic, and then one for each change."""
        stirred = asyncio.Event()
        self._streams.add(stirred)
        host.store.listeners.append(stirred.set)
        told: dict[str, object] = {}
        now: dict[str, object] = dict.fromkeys(("wakes", "watches", "activity"))
        version, sent_at = None, 0.0
        try:
            while not over(host):
                written = stirred.is_set()
                stirred.clear()
                with suppress(StoreError):
                    seen = await host.store.version()
                    if (seen != version or written) and not over(host):
                        ((wakes, watches, newest),) = await host.store.read(_STORED)
                        now |= {"wakes": hash(wakes), "watches": watches}
                        now["activity"], version = (newest, self._edits), seen
                now["health"] = _health(host)
                changed = [key for key in now if key not in told or told[key] != now[key]]
                if changed or time.monotonic() > sent_at + KEEP_ALIVE_S:
                    await send(f"data: {json.dumps({'changed': changed})}\n\n")
                    told, sent_at = dict(now), time.monotonic()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stirred.wait(), LOOK_S)
                    await asyncio.sleep(SETTLE_S)
        finally:
            self._streams.remove(stirred)
            host.store.listeners.remove(stirred.set)


def _health(host: Host) -> object:
    house = host.home and host.home.last_house
    link = host.home and (host.home.connected, house and house.layout)
    return link, [check() for check in host.checks.values()]
