"""`python -m evaluation.gate`."""

import asyncio
import gc
import logging
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from difflib import unified_diff
from pathlib import Path

import click

from evaluation.cases import PARTS, ROOT, load_suite
from evaluation.gate.recorder import (
    FOLDER,
    SEPARATOR,
    conversations,
    record_conversation,
    record_suite,
)
from hestia.demo.house import load_house

RECORDING = FOLDER / "recording"


def names() -> list[str]:
    """Return the name of each file of the recording, such as `tuning/flat`."""
    houses = [f"{part}/{path.stem}" for part in PARTS for path in (ROOT / part).glob("*.yaml")]
    return sorted([*houses, *(f"conversations/{name}" for name in conversations())])


async def play(name: str) -> AsyncIterator[str]:
    """Yield the lines of one file of the recording, as Hestia behaves today."""
    part, _, section = name.partition("/")
    if part in PARTS:
        async for line in record_suite(load_suite(ROOT / f"{name}.yaml"), secret=part == "unseen"):
            yield line
        return
    house = load_house(FOLDER / "house.yaml")
    for steps in conversations()[section]:
        async for line in record_conversation(house, steps):
            yield line


def differences(name: str, old: list[str], new: list[str]) -> list[str]:
    """Return a diff, or for an unseen house only how many turns went from one verdict to which."""
    if old == new:
        return []
    if not name.startswith("unseen/"):
        context = 2 if name.startswith("conversations/") else 0
        return list(unified_diff(old, new, f"{name} (recorded)", name, n=context, lineterm=""))
    moves = Counter(
        f"{was.split(SEPARATOR)[2]} to {now.split(SEPARATOR)[2]}"
        for was, now in zip(old, new, strict=False)
        if was != now
    )
    counts = ", ".join(f"{count} {move}" for move, count in sorted(moves.items()))
    return [f"{name}: {counts or f'{len(new)} turns, and {len(old)} recorded'}"]


def lines_of(name: str) -> list[str]:
    """Return all that `play` yields."""

    async def gather() -> list[str]:
        return [line.rstrip() async for line in play(name)]

    return asyncio.run(gather())


@click.command()
@click.argument("only", nargs=-1)
@click.option("--write", is_flag=True, help="Rewrite the recording.")
def main(only: tuple[str, ...], write: bool) -> None:
    """Compare what Hestia says and does with the recording, or the files with ONLY in the name."""
    logging.basicConfig(level=logging.ERROR)
    gc.set_threshold(50_000)
    chosen = [name for name in names() if not only or any(word in name for word in only)]
    if not chosen:
        raise click.UsageError(f"Choose from: {', '.join(names())}.")
    turns = differing = 0
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(lines_of, chosen))
    for name, new in zip(chosen, played, strict=True):
        path: Path = RECORDING / f"{name}.txt"
        old = path.read_text("utf-8").splitlines() if path.exists() else []
        turns, differing = turns + len(new), differing + (old != new)
        for line in differences(name, old, new) if old else ():
            click.secho(line, fg={"+": "green", "-": "red"}.get(line[0]))
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(new) + "\n", "utf-8")
    click.echo(f"{turns} steps. {differing} of {len(chosen)} files differ from the recording.")
    if differing and not write:
        raise click.ClickException("If every difference is meant, run this again with --write.")


if __name__ == "__main__":
    main()
