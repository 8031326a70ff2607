"""Follow a helper, a switch, a button or a light into the automations that it sets off."""

import asyncio
import re
from dataclasses import dataclass
from typing import Any

from hestia.home.actions import Action
from hestia.home.entrances import RELAYS
from hestia.home.house import House, State, domain_of
from hestia.home.scripts import Call, Contents, Fetch, read_contents
from hestia.home.targets import Targets

_WIRED = (*RELAYS, "input_select", "light", "fan")
_LEADS_TO = {"turn_on": "on", "turn_off": "off"}
_ID = re.compile(r"(?!states\.)\b\w+\.\w+|\w+")
"""An entity's id or its registry's, also inside a template."""


@dataclass(frozen=True, slots=True)
class _Known:
    loaded: float
    """When the automation's state last changed, which it does with every edit."""
    triggers: Any
    mentions: frozenset[str]


class Triggers:
    """What starts each automation. It is read once, so that a command waits for no answer."""

    def __init__(self) -> None:
        self._known: dict[str, _Known] = {}

    async def set_off(
        self, house: House, call: Call, contents: Contents, fetch: Fetch
    ) -> list[tuple[Call, Contents]]:
        """Return each automation that a call sets off, also through another, with what it does."""
        found: dict[str, tuple[Call, Contents]] = {}
        calls = [call, *contents.calls]
        for each in calls:  # The list grows, by each automation once.
            changed = [key for key in house.reach(each.touched) if domain_of(key) in _WIRED]
            if not (changed and house.info.admin):
                continue
            known = await self._read(house, fetch)
            for entity_id in changed:
                entry = house.entries.get(entity_id)
                names = {entity_id, (entry and entry.registry_id) or entity_id}
                for key, automation in known.items():
                    if key in found or names.isdisjoint(automation.mentions):
                        continue
                    if _fires(automation.triggers, names, entity_id, each.action):
                        run = Call(Action("automation", "trigger", (key,)), Targets({}), (key,))
                        found[key] = run, await read_contents(house, run, fetch)
                        calls += found[key][1].calls
        return list(found.values())

    async def _read(self, house: House, fetch: Fetch) -> dict[str, _Known]:
        """Return the triggers of the automations that are on."""
        known: dict[str, _Known] = {}
        new: list[State] = []
        for state in house.of_domain("automation"):
            kept = self._known.get(state.entity_id)
            if kept and kept.loaded == state.last_changed:
                known[state.entity_id] = kept
            elif state.state == "on":
                new.append(state)
        configs = await asyncio.gather(*(fetch(state.entity_id) for state in new))
        for state, config in zip(new, configs, strict=True):
            if config is not None:
                triggers = config.get("triggers") or config.get("trigger")
                mentions = frozenset(_ID.findall(str(triggers)))
                known[state.entity_id] = _Known(state.last_changed, triggers, mentions)
        self._known = known
        return known


def _fires(trigger: Any, names: set[str], entity_id: str, action: Action) -> bool:
    """Return whether a trigger, or one of a list, may fire when an action reaches an entity."""
    if isinstance(trigger, list):
        return any(_fires(each, names, entity_id, action) for each in trigger)
    if not isinstance(trigger, dict) or trigger.get("enabled") is False:
        return False
    if "triggers" in trigger:
        return _fires(trigger["triggers"], names, entity_id, action)
    if entity_id in _ID.findall(str(trigger.get("value_template"))):
        return True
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
