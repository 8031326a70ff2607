"""Choose the default NVIDIA models: those that are listed today, and that can call a tool."""

import asyncio
import json
import logging
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import aiohttp

from hestia.config.model import NIM_PREFERRED
from hestia.errors import StoreError
from hestia.models import probe
from hestia.models.catalog import Catalog, Link
from hestia.models.clock import Clock
from hestia.models.faults import CallError, Fault
from hestia.models.health import Health
from hestia.models.types import Route
from hestia.store import Store
from hestia.store.restored import tell

_LOGGER = logging.getLogger(__name__)

LIST_S = 5
PROBE_S = 20
PROBES_AT_ONCE = 6
MAX_PROBES = 20
"""Once one model works. A key has 40 requests a minute, and the household needs some."""
RENEW_S = 86400
RETRY_S = 60
GATHER_S = 2
"""How long the first model to pass waits for better ones."""

_FAMILIES = ("nemotron-3", "kimi", "glm", "deepseek", "minimax", "qwen", "gpt", "step", "mistral")
_NOT_FOR_CHAT = re.compile(r"embed|rerank|retriev|guard|safety|reward|parse|clip|translate")
_SMALL = re.compile(r"\be?\d(\.\d+)?b\b|nano|\bmini\b")


class Roster:
    """Keeps the catalog's picks alive. A request waits for it only while none is known to work."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        catalog: Catalog,
        health: Health,
        store: Store | None,
        clock: Clock,
        ask: probe.Asker,
        wait_s: Callable[[Link], float],
    ) -> None:
        self._session = session
        self._catalog = catalog
        self._health = health
        self._store = store
        self._clock = clock
        self._ask = ask
        self._wait_s = wait_s
        self._row = f"models at {catalog.nim.url}"
        self._passed: dict[str, bool] = {}
        """Whether each model that has answered the probe could call a tool."""
        self._listed_at = 0.0
        self._task: asyncio.Task[None] | None = None

    async def load(self) -> None:
        """Read what has been found before."""
        with suppress(StoreError, ValueError):
            sql = "SELECT value FROM wake_state WHERE name = ?"
            for row in await self._store.read(sql, [self._row]) if self._store else ():
                self._listed_at, self._passed = json.loads(row[0])
        self._catalog.pick(self._picks)

    async def close(self) -> None:
        """Stop probing."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def renew(self, route: Route, *, whole: bool = False) -> None:
        """Drop what is retired and look for more. With `whole`, wait until that is done."""
        for model in self._picks:
            if (trouble := self._health.trouble(self._link(model))) and trouble.retired:
                self._passed.pop(model, None)
                self._listed_at = 0.0
                await self._save()
                report = f"NVIDIA has retired {model}, so Hestia uses the next model that works."
                if await self.tell_once(model, report):
                    route.note(report)
        fresh = 0 <= self._clock.wall() - self._listed_at < (RENEW_S if self._picks else RETRY_S)
        if not fresh and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._search())
        spare_s = route.left_s / 2
        while self._task and not self._task.done() and (whole or not self._picks):
            if route.left_s < spare_s:
                break
            await asyncio.wait([self._task], timeout=GATHER_S)

    async def tell_once(self, label: str, report: str) -> bool:
        """Tell the household of a retired model. Returns whether that was news."""
        with suppress(StoreError):
            return bool(self._store and await self._store.write(partial(_tell, label, report)))
        return False

    @property
    def _picks(self) -> list[str]:
        return _ranked([model for model, ok in self._passed.items() if ok])

    def _link(self, model: str) -> Link:
        return Link(self._catalog.nim, model)

    async def _search(self) -> None:
        self._listed_at = self._clock.wall()
        if not (listed := await self._list()):
            return
        for link in (self._link(model) for model in self._picks if model not in listed):
            gone = CallError(link.endpoint.url, Fault.RETIRED, "is not listed", "")
            await self._health.failed([link], gone)
        if not self._picks:
            self._passed.clear()  # With nothing to lose, each gets another chance.
        untried = (model for model in _ranked(listed) if model not in self._passed)
        links = (link for link in map(self._link, untried) if not self._health.trouble(link))
        queue = enumerate(links)
        await asyncio.gather(*(self._work(queue) for _ in range(PROBES_AT_ONCE)))
        await self._save()

    async def _list(self) -> list[str]:
        nim = self._catalog.nim
        try:
            async with self._session.get(
                f"{nim.url}/models",
                headers={"Authorization": f"Bearer {nim.keys[0]}"} if nim.keys else {},
                timeout=aiohttp.ClientTimeout(total=LIST_S, connect=nim.connect_timeout_s),
                allow_redirects=False,
                raise_for_status=True,
            ) as response:
                names = {str(each["id"]) for each in (await response.json())["data"]}
        except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as err:
            _LOGGER.info("%s gave no list of models (%s).", nim.url, type(err).__name__)
            return []
        return [name for name in names if not _NOT_FOR_CHAT.search(name)]

    async def _work(self, queue: Iterator[tuple[int, Link]]) -> None:
        for count, link in queue:
            while wait_s := self._wait_s(link):
                await self._clock.sleep(wait_s)
            enough = len(self._picks) >= len(NIM_PREFERRED) or (self._picks and count >= MAX_PROBES)
            if enough and link.model not in NIM_PREFERRED:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(PROBE_S):
                    verdict = await probe.calls_tools(self._ask, link)
                # A model that was busy or unserved has not shown what it can do.
                if verdict.fault is None:
                    self._passed[link.model or ""] = verdict.ok
                    await self._save()
                elif verdict.fault in (Fault.KEY, Fault.UNREACHABLE):
                    return

    async def _save(self) -> None:
        self._catalog.pick(self._picks)
        row = self._row, json.dumps([self._listed_at, self._passed])
        with suppress(StoreError):  # It costs no more than probing again after a restart.
            if self._store:
                sql = "REPLACE INTO wake_state VALUES (?, ?)"
                await self._store.write(lambda db: db.execute(sql, row).close())


def _ranked(models: list[str]) -> list[str]:
    """Sort by our preference, then large before small, by family, and the newest first."""

    def rank(model: str) -> tuple[int, bool, int]:
        family = next((n for n, name in enumerate(_FAMILIES) if name in model), len(_FAMILIES))
        return (*NIM_PREFERRED, model).index(model), bool(_SMALL.search(model)), family

    return sorted(sorted(models, reverse=True), key=rank)


def _tell(label: str, report: str, db: sqlite3.Connection) -> bool:
    sql = "INSERT OR IGNORE INTO wake_state VALUES ('retired ' || ?, '')"
    if news := db.execute(sql, [label]).rowcount > 0:
        tell(db, report)
    return news
