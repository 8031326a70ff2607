"""`hestia watch`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show, with_app

if TYPE_CHECKING:
    from hestia.app import App
    from hestia.features.watches.service import Draft, WatchService
    from hestia.origin import Origin
    from hestia.wake.watches import Watch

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
    from contextlib import suppress

    from hestia.features.base import AskError, UnfitError
    from hestia.features.planner import question_for
    from hestia.features.watches.plan import draft_of
    from hestia.origin import TERMINAL, Origin
    from hestia.reflex import meaning
    from hestia.reflex.devices import OutOfRangeError
    from hestia.reflex.english.grammar import watches
    from hestia.reflex.reflex import MAX_CHARS
    from hestia.reflex.resolve.choosing import UnclearError
    from hestia.reflex.view import Hearing
    from hestia.wake.errors import WakeError

    async def work(app: "App") -> str:
        service, text = _service(app), " ".join(sentence)
        await service.home.ready()
        view = app.understanding.situation(Origin(TERMINAL))
        try:
            for wanted in watches(Hearing.of(text, view)) if len(text) <= MAX_CHARS else ():
                with suppress(UnfitError):
                    if isinstance(wanted, meaning.Watch):
                        return await _keep(service, await draft_of(wanted, view, service), yes)
        except (AskError, UnclearError, OutOfRangeError) as err:
            question = question_for(err, view).text
            raise WakeError(view.phrases.say("watches.write_again", question=question)) from err
        raise WakeError(view.phrases.say("watches.unread"))

    show(with_app(work))


@watch.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """Show the watches."""
    import json

    # All of them, unlike `all` for a person: whoever has the terminal has the database.
    watches = _with_service(lambda service, _: service.store.all())
    if as_json:
        click.echo(json.dumps([_data(each) for each in watches]))
    else:
        show("\n".join(map(_line, watches)) or "There are no watches.")


@watch.command()
@_id
@profile_option
def cancel(key: str) -> None:
    """Remove a watch."""

    async def work(service: "WatchService", caller: "Origin") -> str:
        found = await service.find(key, caller)
        await (await service.cancel([found], caller, bulk=False, ask=None)).run()
        return f"Cancelled: {found}."

    show(_with_service(work))


@watch.command()
@_id
@profile_option
def pause(key: str) -> None:
    """Keep a watch, but stop it."""

    async def work(service: "WatchService", caller: "Origin") -> str:
        return await service.pause(await service.find(key, caller), caller)

    show(_with_service(work))


@watch.command()
@_id
@_yes
@profile_option
def resume(key: str, yes: bool) -> None:
    """Start a paused watch afresh, if the policy allows it."""

    async def work(service: "WatchService", caller: "Origin") -> str:
        found = await service.find(key, caller)
        if not (found.paused or found.held):
            return f"That watch is not paused: {found}."
        return await _keep(service, await service.resume(found, caller), yes)

    show(_with_service(work))


def _with_service(work: Callable[["WatchService", "Origin"], Awaitable[T]]) -> T:
    from hestia.origin import TERMINAL, Origin

    return with_app(lambda app: work(_service(app), Origin(TERMINAL)))


def _service(app: "App") -> "WatchService":
    from hestia.app.watches import watch_service

    return watch_service(app.scheduler)


async def _keep(service: "WatchService", draft: "Draft", yes: bool) -> str:
    import asyncio
    import sys

    if draft.asks and not yes:
        show(f"{draft.watch.rule}\n{draft.question}")
        if not sys.stdin.isatty():
            raise click.ClickException("Nothing was set. Add --yes to agree.")
        if not await asyncio.to_thread(click.confirm, "Set it?"):
            return "Nothing was set."
    kept, said, _ = await service.keep(draft)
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
