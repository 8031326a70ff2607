"""Time the page's lists over HTTP, at ten times a household's data.

.venv/bin/python -m benchmarks.household
"""

import asyncio
import json
import statistics
import time
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from typing import Any

import aiohttp

from evaluation.memory.household import Household, open_household
from hestia.agent.turnlog import LOG_FILE
from hestia.channels.http.server import serving
from hestia.demo.house import DEMO_HOUSE, load_house
from hestia.memory.archive import Archive
from hestia.memory.facts import Fact
from hestia.origin import HTTP, Origin

ENTRIES, WAKES, WATCHES, ROUTINES, FACTS, ENTITIES, TURNS = (
    100_000,
    300,
    200,
    200,
    2000,
    3000,
    30_000,
)
RUNS = 9
KEY = "benchmark-key-0123456789"
ADA = Origin(HTTP, "chat", "ada", "Ada")
LISTS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("activity", {}),
    ("activity", {"before": 1000}),
    ("activity", {"search": "porch"}),
    ("activity", {"search": "nowhere to be found"}),
    ("activity", {"only": "model"}),
    *((name, {}) for name in ("wakes", "watches", "routines", "memory", "guide", "attention")),
    ("memory", {"search": "1999"}),
    ("settings", {}),
    ("usage", {}),
)


async def fill(talk: Household) -> None:
    """Make a few things by talking, and copy them."""
    await talk("turn on the porch light", ADA)
    for number in range(WAKES):
        await talk(f"remind me to do chore {number} every day at 9 am", ADA)
    for number in range(WATCHES):
        await talk(f"tell me when the outside temperature goes above {30 + number}", ADA)
    columns = "at, reader, channel, who, asked, reply, words, receipts, names, undo, elapsed_ms"
    copy = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
        f"INSERT INTO activity ({columns}) SELECT {columns} FROM n, activity WHERE id = 1"
    )
    await talk.app.store.write(lambda db: db.execute(copy, (ENTRIES,)).close())
    await Archive(talk.app.store).add(Fact(f"Box {n} is in the loft") for n in range(FACTS))
    routines = (f"## mode {n}\n- turn on the porch light\n" for n in range(ROUTINES))
    (talk.folder / "routines.md").write_text("\n".join(routines))
    log, now = talk.folder / LOG_FILE, datetime.now(UTC)
    line = json.loads(log.read_text().splitlines()[0])
    times = (now - timedelta(days=30 * n / TURNS) for n in reversed(range(TURNS)))
    lines = (json.dumps(line | {"ts": at.isoformat()}, separators=(",", ":")) for at in times)
    log.write_text("\n".join(lines) + "\n")


async def main() -> None:
    """Print the first and the median CPU time, and the size, of each list."""
    house = load_house(DEMO_HOUSE).with_filler(ENTITIES)
    async with open_household(house, env={"API_SERVER_PORT": "0", "API_SERVER_KEY": KEY}) as talk:
        await fill(talk)
        caller = {"user_id": "ada", "admin": True}
        async with (
            serving(talk.app.settings, lambda _: nullcontext(talk.app)) as url,
            aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {KEY}"}) as session,
        ):
            for name, arguments in LISTS:
                times = []
                for _ in range(RUNS):
                    started, body = time.process_time(), {"caller": caller, **arguments}
                    async with session.post(f"/v1/household/{name}", json=body) as response:
                        response.raise_for_status()
                        size = len(await response.read())
                    times.append(time.process_time() - started)
                took = f"first {times[0] * 1000:.0f} ms, then {statistics.median(times) * 1000:.0f}"
                print(f"{name} {json.dumps(arguments)}: {took}, {size // 1000} kB")


if __name__ == "__main__":
    asyncio.run(main())
