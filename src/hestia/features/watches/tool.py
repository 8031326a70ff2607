"""The `watch` tool. A model compiles a rule once, and has no part in running it."""

import re
from datetime import time
from functools import partial
from typing import Any, Literal

from pydantic import Field

from hestia.errors import ToolError
from hestia.features.watches.automations import Automations
from hestia.features.watches.service import WatchService
from hestia.features.watches.watched_home import seen
from hestia.home.actions import Basis
from hestia.home.house import State
from hestia.reflex import readings
from hestia.reflex.resolve.checks import options_of, word_check
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext
from hestia.tools.home import TOOLSET, JsonObject, split_ids
from hestia.wake.rules import NO_READING, Rule
from hestia.wake.watches import Watch

_TAKES_THE_PIN = "That takes the PIN. Ask the user to type the request in a chat."
_SWITCHED = ("binary_sensor", "light", "switch", "fan", "input_boolean", "siren", "humidifier")
_STATES = {
    **dict.fromkeys(_SWITCHED, ("on", "off")),
    **dict.fromkeys(("cover", "valve"), ("open", "closed", "opening", "closing")),
    "lock": ("locked", "unlocked", "jammed", "open"),
    "vacuum": ("cleaning", "docked", "idle", "paused", "returning", "error"),
    "media_player": ("on", "off", "idle", "playing", "paused", "standby", "buffering"),
    "sun": ("above_horizon", "below_horizon"),
}


class WatchArguments(Arguments):
    """A condition, and what to do about it."""

    action: Literal["add", "list", "cancel", "add_as_ha_automation"]
    entity_id: str = ""
    state: str = Field("", description="e.g. on, not home")
    above: float | None = None
    below: float | None = None
    attribute: str = ""
    for_minutes: float = 0
    hours: str = Field("", description="e.g. 22:00-06:00")
    repeat: bool = False
    note: str = ""
    service: str = Field("", description="To act, not alert: e.g. light.turn_on")
    target: str = ""
    data: JsonObject = Field(default_factory=dict)
    id: str = ""


def watch_tool(service: WatchService) -> Tool[WatchArguments]:
    """Return the tool."""

    async def run(args: WatchArguments, context: ToolContext) -> dict[str, Any]:
        if args.action == "add" or (args.action.startswith("add") and not args.id):
            return await _add(service, args, context)
        watches = await service.all(context.origin)
        if args.action == "list":
            return {"watches": {w.id: f"{'paused: ' * w.paused}{w}" for w in watches}}
        watch = next((each for each in watches if each.id == args.id.strip()), None)
        if watch is None:
            raise ToolError(f"No watch has the id {args.id[:40]!r}. List them first.")
        if args.action.startswith("add"):
            return await _automate(service, await service.find(watch.id, context.origin), context)
        if not context.origin.present:
            raise ToolError("Only a person can cancel a watch.")
        # One call after another is a way of removing several.
        bulk = bool(context.removed)
        context.removed += 1
        ask = bulk or context.basis is Basis.DOUBTED or context.tainted
        proposal = await service.cancel([watch], context.origin, bulk=bulk, ask=ask)
        return {"say": await proposal.for_model(context)}

    description = "Alert or act when an entity reaches a state or threshold, or just changes."
    return Tool("watch", TOOLSET, description, WatchArguments, run, "👁", _label)


def _label(args: WatchArguments) -> str:
    return f"{args.action} {args.entity_id}".strip()


async def _add(service: WatchService, args: WatchArguments, context: ToolContext) -> dict[str, Any]:
    house = await service.home.ready()
    policy, checks = service.home.policy, []
    for key in split_ids(args.entity_id):
        checks.append(_check(seen(policy, house, key) or policy.read(house, key), args))
    if not checks:
        raise ToolError("Give the entity_id to watch.")
    if (args.target or args.data) and not args.service:
        raise ToolError("target and data need a service, such as light.turn_on.")
    domain, _, name = args.service.partition(".")
    call = {"domain": domain, "service": name, "entity_ids": split_ids(args.target)}
    rule = {
        "checks": checks,
        "for_s": args.for_minutes * 60,
        "hours": _hours(args.hours) if args.hours else None,
        "lasting": bool(args.for_minutes or (args.hours and not args.service and args.state)),
        "standing": args.repeat,
        "note": args.note,
        "calls": [{**call, "data": args.data}] if args.service else [],
    }
    basis = Basis.DOUBTED if context.tainted else context.basis
    draft = await service.draft(Rule.from_data(rule), context.origin, basis)
    if args.action != "add":
        return await _automate(service, draft.watch, context)
    if draft.needs_pin:
        raise ToolError(_TAKES_THE_PIN)

    watch = draft.watch

    async def keep() -> str:
        nonlocal watch
        watch, said, changed = await service.keep(draft)
        context.reverts += [partial(service.take_back, watch)] * changed
        return said

    if draft.asks:
        raise ApprovalNeededError(draft.question, keep)
    return {"say": await keep(), "id": watch.id}


async def _automate(service: WatchService, watch: Watch, context: ToolContext) -> dict[str, Any]:
    proposal = await Automations(service).draft(watch, context.origin)
    if proposal.needs_pin:
        raise ToolError(_TAKES_THE_PIN)
    return {"say": await proposal.for_model(context)}


def _hours(text: str) -> dict[str, time]:
    match = re.fullmatch(r"\s*([01]?\d|2[0-4]):([0-5]\d)\s*-\s*([01]?\d|2[0-4]):([0-5]\d)\s*", text)
    if match is None:
        raise ToolError("Write hours like 22:00-06:00.")
    hour, minute, end_hour, end_minute = map(int, match.groups())
    return {"start": time(hour % 24, minute), "end": time(end_hour % 24, end_minute)}


def _check(state: State, args: WatchArguments) -> object:
    """Return a check that can come true. One that cannot would wait in silence for ever."""
    key, attribute = state.entity_id, args.attribute or None
    bounded = args.above is not None or args.below is not None
    if bounded and not attribute:
        attribute = readings.attribute_for(state, None, setting=False)
    elif attribute and attribute not in state.attributes and state.available:
        raise ToolError(f"{key} has no {attribute!r}. It has: {', '.join(state.attributes)}.")
    check: dict[str, object] = {"entity_id": key, "attribute": attribute}
    check |= {"above": args.above, "below": args.below}
    value = state.attributes.get(attribute) if attribute else state.state
    if bounded and value not in (None, *NO_READING) and state.number(attribute) is None:
        raise ToolError(f"{key} does not give a number. Give a state, or an attribute.")
    if not (said := args.state.strip()):
        return check
    wanted = re.sub(r"(?i)^(not |!)", "", said)
    check |= {"states": [wanted], "negated": wanted != said}
    possible = [*_STATES.get(state.domain, ()), *options_of(state)]
    if attribute or bounded or wanted.lower() in (*map(str.lower, possible), *NO_READING):
        return check
    found = word_check(state, wanted, negated=wanted != said)
    if not found and possible:
        raise ToolError(f"{key} is never {wanted[:40]!r}. Choose from: {', '.join(possible)}.")
    return found or check
