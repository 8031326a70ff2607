"""The whole of Hestia on a home in memory, by a clock that stands still."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from evaluation.memory.api import reachable
from evaluation.memory.clock import Clock, frozen, settle
from evaluation.memory.devices import zone_of
from evaluation.memory.home import MemoryHome
from hestia.agent.events import Reply, Request
from hestia.app import App, Role, open_app
from hestia.config import load_settings
from hestia.demo.house import DEMO_HOUSE, House, load_house
from hestia.origin import HTTP, Origin
from hestia.store import DATABASE_FILE, Store

START = "2030-03-04 17:10"
"""A Monday, in the house's own time zone."""
SOMEONE = Origin(HTTP, chat="chat")


class Household:
    """`await talk("lights on")` runs a turn. `home` is the house, and `clock` its time."""

    app: App

    def __init__(self, home: MemoryHome, clock: Clock, folder: Path, env: Mapping[str, str]):
        self.home = home
        self.clock = clock
        self.folder = folder
        self._environ = {**home.env, **env}
        self._running = AsyncExitStack()

    async def __call__(self, text: str, origin: Origin = SOMEONE, **fields: Any) -> Reply:
        """Say something. `fields` are more of `Request`."""
        await settle()
        turn = self.app.agent.run(Request(text, origin, **fields))
        reply = await (turn if self.app.model else self.clock.hurry(turn))
        await settle()
        return reply

    async def start(self) -> None:
        """Start Hestia as `hestia serve` does, or start it again on what it has stored."""
        await self.stop()
        settings = load_settings(self.folder, environ=self._environ)
        self.app = await self._running.enter_async_context(open_app(settings, Role.SERVE))
        await settle()

    async def stop(self) -> None:
        """Stop Hestia. The house and the clock stay."""
        await self._running.aclose()

    async def stored(self, table: str) -> list[dict[str, Any]]:
        """Return the `wakes`, the `watches` or the `jobs`, oldest first, as stored."""
        rows = await self.app.store.read(f"SELECT data FROM {table} ORDER BY rowid")
        return [json.loads(row[0]) for row in rows]


_empty: list[bytes] = []


async def _empty_database() -> bytes:
    """Return a new database. Making one is most of what a start costs."""
    if not _empty:
        with tempfile.TemporaryDirectory() as folder:
            async with Store(path := Path(folder, DATABASE_FILE)):
                pass
            _empty.append(await asyncio.to_thread(path.read_bytes))
    return _empty[0]


@asynccontextmanager
async def open_household(
    house: House | Path | str | Mapping[str, Any] = DEMO_HOUSE,
    config: Mapping[str, Any] | None = None,
    env: Mapping[str, str] | None = None,
    at: str = START,
) -> AsyncIterator[Household]:
    """Run Hestia in a new home directory. `config` is its config.yaml, as data."""
    house = house if isinstance(house, House) else load_house(house)
    start = datetime.fromisoformat(at).replace(tzinfo=zone_of(house))
    with tempfile.TemporaryDirectory(prefix="hestia-memory-") as folder, frozen(start) as clock:
        household = Household(MemoryHome(house), clock, Path(folder), env or {})
        (household.folder / "config.yaml").write_text(json.dumps(config or {}))
        (household.folder / DATABASE_FILE).write_bytes(await _empty_database())
        with reachable(household.home):
            try:
                await household.start()
                yield household
            finally:
                await household.stop()
