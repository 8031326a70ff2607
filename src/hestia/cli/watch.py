"""`hestia watch`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from hestia.cli.parts.options import json_option, load, profile_option
from hestia.cli.parts.running import show, with_app, with_queue, with_store

if TYPE_CHECKING:
    from hestia.agent.scheduler import Scheduler
    from hestia.app import App
    from hestia.features.watches.service import Draft, WatchDesk
    from hestia.wake.watches import Watch, Watches

T = TypeVar("T")

_id = click.argument("key", metavar="ID")
_yes = click.option("-y", "--yes", is_flag=True, help="Agree to a sensitive action.")


@click.group()
@profile_option
def watch() -> None:
    """Be told, or have something done, when the house changes. The start of an ID will do."""


@watch.command()
@click.argument("sentence", nargs=-1, required=True)
@_yes
@profile_option
def add(sentence: tuple[str, ...], yes: bool) -> None:
    """Set a watch, such as "tell me when the washer is done"."""
    from hestia.agent.watch_talk import draft_typed
    from hestia.origin import TERMINAL, Origin

    async def work(app: "App") -> str:
        desk = _desk(app.scheduler)
        await desk.home.ready()
        view = app.understanding.situation(Origin(TERMINAL))
        return await _keep(desk, await draft_typed(desk, " ".join(sentence), view), yes)

    show(with_app(work))


@watch.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """Show the watches."""
    import json

    watches = _with_watches(lambda stored: stored.all())
    if as_json:
        click.echo(json.dumps([_data(each) for each in watches]))
    else:
        show("\n".join(map(_line, watches)) or "There are no watches.")


@watch.command()
@_id
@profile_option
def cancel(key: str) -> None:
    """Remove a watch."""

    async def work(stored: "Watches") -> str:
        found = await stored.find(key)
        await stored.remove([found.id])
        return f"Cancelled: {found}."

    show(_with_watches(work))


@watch.command()
@_id
@profile_option
def pause(key: str) -> None:
    """Keep a watch, but stop it."""
    from dataclasses import replace

    async def work(stored: "Watches") -> str:
        return f"Paused: {await stored.save(replace(await stored.find(key), paused=True))}."

    show(_with_watches(work))


@watch.command()
@_id
@_yes
@profile_option
def resume(key: str, yes: bool) -> None:
    """Start a paused watch afresh, if the policy allows it."""
    from hestia.home.actions import Basis
    from hestia.origin import TERMINAL, Origin

    async def work(scheduler: "Scheduler") -> str:
        desk = _desk(scheduler)
        found = await desk.watches.find(key)
        if not found.paused:
            return f"That watch is not paused: {found}."
        return await _keep(desk, await desk.review(found, Origin(TERMINAL), Basis.STATED), yes)

    show(with_queue(work))


def _with_watches(work: Callable[["Watches"], Awaitable[T]]) -> T:
    from hestia.wake.queue import Queue
    from hestia.wake.watches import Watches

    return with_store(load().directory, lambda store: work(Watches(Queue(store))))


def _desk(scheduler: "Scheduler") -> "WatchDesk":
    from hestia.agent.watch_sight import desk_of

    if scheduler.routes.home is None:
        raise click.ClickException("A watch needs Home Assistant. Run `hestia setup`.")
    return desk_of(scheduler, scheduler.routes.home)


async def _keep(desk: "WatchDesk", draft: "Draft", yes: bool) -> str:
    import asyncio
    import sys

    if draft.asks and not yes:
        show(f"{draft.watch.rule}\n{draft.question}")
        if not sys.stdin.isatty():
            raise click.ClickException("Nothing was set. Add --yes to agree.")
        if not await asyncio.to_thread(click.confirm, "Set it?"):
            return "Nothing was set."
    kept, said = await desk.keep(draft)
    return f"{said} ({kept.id})"


def _line(each: "Watch") -> str:
    place = f"  [{each.destination}]" if each.destination else ""
    return f"{each.id}  {'paused' if each.paused else 'active'}  {each}{place}"


def _data(each: "Watch") -> dict[str, object]:
    return {
        "id": each.id,
        "summary": str(each),
        "paused": each.paused,
        "confirmed": each.confirmed,
        "destination": each.destination and each.destination.key,
        "created": each.created,
        "rule": each.rule.to_data(),
    }
