"""How a command opens its profile, and prints. Anything heavy is imported only when it runs."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from hestia.cli.shared.options import load

if TYPE_CHECKING:
    from hestia.agent.scheduler import Scheduler
    from hestia.app import App
    from hestia.store import Store

T = TypeVar("T")


def with_app(work: Callable[["App"], Awaitable[T]]) -> T:
    """Open the chosen profile for one piece of work. Its wakes are left to `serve`."""
    import asyncio

    from hestia.app import open_app

    settings = load()

    async def run() -> T:
        async with open_app(settings) as app:
            return await work(app)

    return asyncio.run(run())


def with_queue(work: Callable[["Scheduler"], Awaitable[T]]) -> T:
    """Do the same for work on wakes, jobs or watches."""
    return with_app(lambda app: work(app.scheduler))


def with_store(directory: Path, work: Callable[["Store"], Awaitable[T]]) -> T:
    """Open only a profile's database, so that the work needs no Home Assistant."""
    import asyncio

    from hestia.store import DATABASE_FILE, Store

    async def run() -> T:
        async with Store(directory / DATABASE_FILE) as store:
            return await work(store)

    return asyncio.run(run())


def show(text: str, *, err: bool = False) -> None:
    """Print a text that may hold anybody's words, without what could command the terminal."""
    from hestia.logs import harmless

    click.echo(harmless(text), err=err)
