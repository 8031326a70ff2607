"""Follow a helper, a switch or a button into the automations that it sets off."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from hestia.home.actions import Action
from hestia.home.entrances import RELAYS
from hestia.home.house import House, domain_of
from hestia.home.scripts import Call, Contents, Fetch, read_contents
from hestia.home.targets import Targets

Related = Callable[[str], Awaitable[Iterable[str]]]
"""Returns the automations that mention an entity."""

_WIRED = (*RELAYS, "input_select")
_LEADS_TO = {"turn_on": "on", "turn_off": "off"}


async def read_set_off(
    house: House, call: Call, contents: Contents, fetch: Fetch, related: Related
) -> list[tuple[Call, Contents]]:
    """Return each automation that a call sets off, also through another, with what it does."""
    found: dict[str, tuple[Call, Contents]] = {}
    calls = [call, *contents.calls]
    for each in calls:  # The list grows, by each automation once.
        changed = [key for key in house.reach(each.touched) if domain_of(key) in _WIRED]
        mentions = await asyncio.gather(*map(related, changed))
        for entity_id, automations in zip(changed, mentions, strict=True):
            for key in automations:
                if key in found or key not in house.states or house.states[key].state != "on":
                    continue
                config = await fetch(key) or {}
                triggers = config.get("triggers") or config.get("trigger")
                if _fires(house, triggers, entity_id, each.action):
                    run = Call(Action("automation", "trigger", (key,)), Targets({}), (key,))
                    found[key] = run, await read_contents(house, run, fetch)
                    calls += found[key][1].calls
    return list(found.values())


def _fires(house: House, trigger: Any, entity_id: str, action: Action) -> bool:
    """Return whether a trigger, or one of a list, may fire when an action reaches an entity."""
    if isinstance(trigger, list):
        return any(_fires(house, each, entity_id, action) for each in trigger)
    if not isinstance(trigger, dict) or trigger.get("enabled") is False:
        return False
    if "triggers" in trigger:
        return _fires(house, trigger["triggers"], entity_id, action)
    entry = house.entries.get(entity_id)
    names = {entity_id, entry and entry.registry_id}
    aim = trigger["target"] if isinstance(trigger.get("target"), dict) else trigger
    if names.isdisjoint(_listed(aim.get("entity_id"))):
        return False
    # A scene that is turned on may turn a helper off.
    direct = action.domain == domain_of(entity_id)
    state = action.data.get("option", _LEADS_TO.get(action.service)) if direct else None
    wanted = _listed(trigger.get("to"))
    return state is None or not wanted or str(state) in wanted


def _listed(value: Any) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each]
