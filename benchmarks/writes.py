"""Count the bytes that Hestia writes in a day, busy and idle, by Linux's counters."""

import argparse
import asyncio
import os

import psutil

from benchmarks.family import Family, open_family

DAYS = 7


async def written_a_day(family: Family, days: int = DAYS, *, busy: bool) -> tuple[int, int]:
    """Return the bytes that it passed to `write`, and those of the pages that it made dirty."""
    before = psutil.Process().io_counters()
    for _ in range(days):
        await family.live(busy=busy)
    after = psutil.Process().io_counters()
    passed, dirtied = after.write_chars - before.write_chars, after.write_bytes - before.write_bytes
    return passed // days, dirtied // days


async def measure(weeks: int) -> None:
    """Print a row for each kind of day, once the database has some history."""
    async with open_family() as family:
        await family.move_in()
        for _ in range(7 * weeks):
            await family.live()
        rows = {"Busy": await written_a_day(family, busy=True)}
        await family.leave(for_good=False)
        rows["Away, with daily schedules"] = await written_a_day(family, busy=False)
        await family.leave(for_good=True)
        rows["Idle, with watches"] = await written_a_day(family, busy=False)
        size = os.path.getsize(family.talk.app.store.path)  # noqa: ASYNC240, PTH202
    print("| Day | Written, kB | Pages made dirty, kB |\n|---|---|---|")
    for name, counts in rows.items():
        print(f"| {name} | {' | '.join(f'{count / 1000:,.0f}' for count in counts)} |")
    print(f"\nThe database has {size / 1000:,.0f} kB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.writes", description=__doc__)
    parser.add_argument("--weeks", type=int, default=13, help="of history to begin with")
    asyncio.run(measure(parser.parse_args().weeks))
