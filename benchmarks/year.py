"""Live a busy year on a fast clock, and fail unless what Hestia holds levels off."""

import argparse
import asyncio
import gc
import logging
import sys
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields
from typing import Any

import psutil

from benchmarks.family import TALKS, Family, open_family
from hestia.home.house import House
from hestia.reflex.index import Index

WEEKS = 60
"""The journal keeps a year, so the database can level off only after that."""
SHOWN = (4, 13, 26, 39, 53)
SLACK = 1.02


@dataclass(frozen=True, slots=True)
class Held:
    """What the process holds at the end of a week."""

    resident_mib: float
    objects: int
    """Python's allocated blocks."""
    houses: int
    """Mirrors and indexes of names, which are large in a large house."""
    tasks: int
    files: int
    database_kib: int
    rows: int


async def held(family: Family) -> Held:
    """Take stock. Houses count before a collection, which `hestia serve` seldom makes in full."""
    store, process = family.talk.app.store, psutil.Process()
    houses = sum(type(each) in (House, Index) for each in gc.get_objects())
    gc.collect()
    tables = await store.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = [(await store.read(f"SELECT count(*) FROM {name}"))[0][0] for (name,) in tables]
    [(size,)] = await store.read(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    return Held(
        round(process.memory_info().rss / 2**20, 1),
        sys.getallocatedblocks(),
        houses,
        len(asyncio.all_tasks()),
        process.num_fds(),
        size // 1024,
        sum(rows),
    )


async def live(
    weeks: int, talks: int, config: Mapping[str, Any] | None = None
) -> tuple[list[Held], Counter[str]]:
    """Return what is held after each week, and what was done. What is daily must come daily."""
    stock = []
    async with open_family(talks, config) as family:
        await family.move_in()
        for day in range(1, 7 * weeks + 1):
            await family.live()
            for name in ("alarms", "pills", "window alerts"):
                if family.done[name] != day:
                    raise ValueError(f"{family.done[name]} {name} in {day} days.")
            if day % 7 == 0:
                stock.append(await held(family))
    return stock, family.done


def growing(earlier: list[Held], later: list[Held]) -> list[str]:
    """Return what stays above its earlier peak."""
    return [
        name
        for name in (each.name for each in fields(Held))
        if min(getattr(each, name) for each in later)
        > SLACK * max(getattr(each, name) for each in earlier)
    ]


def main() -> None:
    """Print what is held after some of the weeks."""
    parser = argparse.ArgumentParser("python -m benchmarks.year", description=__doc__)
    parser.add_argument("--weeks", type=int, default=WEEKS)
    parser.add_argument("--talks", type=int, default=TALKS, help="conversations a day")
    options = parser.parse_args()
    if (weeks := options.weeks) < 8:
        parser.error("it takes 8 weeks to tell growth")
    logging.getLogger("hestia.home.link").setLevel(logging.ERROR)  # It tells of each restart.
    gc.set_threshold(10_000)  # As `hestia serve` has it.
    stock, done = asyncio.run(live(weeks, options.talks))
    print("| Week | Memory, MiB | Objects | Houses | Tasks | Open files | Database, KiB | Rows |")
    print("|---" * 8 + "|")
    for week in (*(week for week in SHOWN if week < weeks), weeks):
        print(f"| {week} | {' | '.join(f'{each:,}' for each in astuple(stock[week - 1]))} |")
    print("\n" + ", ".join(f"{count:,} {name}" for name, count in done.items()))
    print(f"{time.process_time():.0f} CPU seconds")
    # Memory has no year to fill, and so has to be level through the second half.
    names = growing(stock[-8:-6], stock[-2:]) + [
        name
        for name in growing(stock[weeks // 2 :][:4], stock[-2:])
        if name not in ("database_kib", "rows")
    ]
    if names:
        raise SystemExit(f"Still growing: {', '.join(dict.fromkeys(names))}")


if __name__ == "__main__":
    main()
