"""Count the bytes that Hestia writes in a day, busy and idle, by Linux's counters."""

import asyncio

import psutil

from benchmarks.family import Family, open_family

TALKS = 100
DAYS = 4


async def written_a_day(family: Family, days: int = DAYS, *, busy: bool) -> tuple[int, int]:
    """Return the bytes that it passed to `write`, and those of the pages that it made dirty."""
    before = psutil.Process().io_counters()
    for _ in range(days):
        await family.live(busy=busy)
    after = psutil.Process().io_counters()
    passed, dirtied = after.write_chars - before.write_chars, after.write_bytes - before.write_bytes
    return passed // days, dirtied // days


async def main() -> None:
    """Print a row for each kind of day."""
    async with open_family(TALKS) as family:
        await family.move_in()
        await family.live()
        rows = {"Busy": await written_a_day(family, busy=True)}
        turns = family.done["turns"] // (DAYS + 1)
        await family.leave(for_good=False)
        rows["Away, with a reminder and a light"] = await written_a_day(family, busy=False)
        await family.leave(for_good=True)
        rows["Idle, with three watches"] = await written_a_day(family, busy=False)
    print("| Day | Written, kB | Pages made dirty, kB |\n|---|---|---|")
    for name, counts in rows.items():
        print(f"| {name} | {' | '.join(f'{count / 1000:,.0f}' for count in counts)} |")
    print(f"\nA busy day has {turns} turns.")


if __name__ == "__main__":
    asyncio.run(main())
