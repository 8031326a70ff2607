"""The `wake` tool, with which a model schedules reminders and notes to itself."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal

from pydantic import Field

from hestia.errors import ToolError
from hestia.features.reminders.service import MAX_LISTED, TOOLSET, Change, Reminders
from hestia.features.reminders.wording import due_of, title_of
from hestia.origin import Origin
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext
from hestia.wake.asker import Asker
from hestia.wake.occurrences import occurrences
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when.english import read_when
from hestia.wake.zones import named_zone

Configure = Callable[[dict[str, str]], Awaitable[None]]
"""Saves `user_name` or `timezone`, and puts it into effect."""

_DESCRIPTION = (
    "Speak first, later. remind: the user gets the note word for word; use it for reminders. "
    "schedule: the note comes back to you, to act or check then. "
    "cancel with when: skip only that day."
)


class WakeArguments(Arguments):
    """The arguments of Hermes's `wake` plugin, and the action `remind`."""

    action: Literal[
        "remind", "schedule", "list", "cancel", "bind_here", "configure", "test", "status"
    ]
    when: str = Field("", description="18:00, +30m, tomorrow 9:00, 2030-12-01 08:15, daily 7:00")
    note: str = ""
    title: str = ""
    id: str = ""
    user_name: str = ""
    timezone: str = ""


def wake_tool(
    reminders: Reminders, asker_of: Callable[[Origin], Asker], configure: Configure
) -> Tool[WakeArguments]:
    """Return the tool."""

    async def run(arguments: WakeArguments, context: ToolContext) -> dict[str, Any]:
        asker, doubted = asker_of(context.origin), context.tainted
        action = arguments.action
        if action in ("remind", "schedule"):
            return await _schedule(reminders, arguments, asker, context)
        if action in ("list", "status"):
            if any(wake.outside for wake in await reminders.waiting(asker)):
                context.admit_outside_text()
            return await _status(reminders, asker)
        if action == "test":
            return {"id": (await reminders.test(asker)).id, "problem": reminders.obstacle()}
        if doubted or (action != "cancel" and not context.origin.present):
            raise ToolError(f"{action} is only for a plain request from the user. /wakes does it.")
        if action == "cancel":
            return {"say": await _cancel(reminders, arguments, asker, context)}
        if action == "bind_here":
            return {"bound": await reminders.bind(asker)}
        return {"saved": await _configure(arguments, configure)}

    return Tool("wake", TOOLSET, _DESCRIPTION, WakeArguments, run, "⏰", _label)


def _label(arguments: WakeArguments) -> str:
    return f"{arguments.action} {arguments.when} {arguments.title or arguments.note}"


async def _schedule(
    reminders: Reminders, arguments: WakeArguments, asker: Asker, context: ToolContext
) -> dict[str, Any]:
    kind = Kind.REMINDER if arguments.action == "remind" else Kind.NOTE
    wake = Wake(kind, 0, arguments.note, title=arguments.title, doubted=context.tainted)
    wake = await reminders.schedule(arguments.when, wake, asker)
    context.reverts.append(partial(reminders.revert, Change(after=(wake,)), asker))
    return await _entry(reminders, wake) | (
        {"problem": why} if (why := reminders.obstacle()) else {}
    )


async def _cancel(
    reminders: Reminders, arguments: WakeArguments, asker: Asker, context: ToolContext
) -> str:
    wake, times = await reminders.find(arguments.id, asker), []
    if not (context.origin.present or wake.kind.for_agent):
        raise ToolError("Only the user can have that cancelled.")
    if arguments.when and wake.repeat:
        now, zone = reminders.queue.clock(), await reminders.zone()
        day = read_when(arguments.when)
        if not (times := occurrences(wake, day, now, zone) if day and day.names_a_day else []):
            raise ToolError("It is not due then. Give a day, such as tomorrow or 2030-12-01.")
    # One call after another is a way of removing several.
    several = bool(context.removed) and context.origin.present
    context.removed += 1
    change = await reminders.cancel([wake], asker, {wake.id: times}, ask=several or None)

    async def proceed() -> str:
        made = await change.proceed() if change.proceed else change
        context.reverts.append(partial(reminders.revert, made, asker))
        return made.text

    if change.proceed:
        raise ApprovalNeededError(change.text, proceed)
    return await proceed()


async def _status(reminders: Reminders, asker: Asker) -> dict[str, Any]:
    wakes, bound = await reminders.waiting(asker), await reminders.queue.bound()
    return {
        "bound": bound and str(bound),
        "timezone": str(await reminders.zone()),
        "problem": reminders.obstacle(),
        "count": len(wakes),
        "wakes": [await _entry(reminders, wake) for wake in wakes[:MAX_LISTED]],
    }


async def _entry(reminders: Reminders, wake: Wake) -> dict[str, Any]:
    times = await reminders.times()
    entry = {"id": wake.id, "due": due_of(wake, times), "title": title_of(wake, times)}
    return entry | ({"last_error": wake.error} if wake.error else {})


async def _configure(arguments: WakeArguments, configure: Configure) -> dict[str, str]:
    given = {
        "user_name": " ".join(arguments.user_name.split())[:80],
        "timezone": arguments.timezone,
    }
    if not (values := {name: value for name, value in given.items() if value}):
        raise ToolError("configure takes user_name or timezone.")
    if arguments.timezone and named_zone(arguments.timezone) is None:
        raise ToolError("That is not a time zone. Use an IANA name such as Europe/London.")
    await configure(values)
    return values
