"""Turn an intent that changes a device into a plan."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hestia.home.actions import Action, Basis
from hestia.home.house import State
from hestia.home.receipts import Report, Status
from hestia.reflex.devices import OutOfRangeError, action_for
from hestia.reflex.devices.calls import call, is_needed, merged, suits_player
from hestia.reflex.devices.features import (
    Vacuum,
)
from hestia.reflex.languages.followups import ask_for_value
from hestia.reflex.languages.hearing import Heard
from hestia.reflex.languages.replies import Voice
from hestia.reflex.languages.targets import Need, NoTargetError, pick
from hestia.reflex.meaning import Order, Value
from hestia.reflex.reading import Plan, Reading

Slots = Mapping[str, Any]

_ON = {"lock": "lock", "cover": "open", "valve": "open"}
_OFF = {"lock": "unlock", "cover": "close", "valve": "close"}
# Intents that carry no value: the kind of device that each is for, and its op.
_PLAIN = {
    "HassLawnMowerDock": ("lawn_mower", "dock"),
    "HassLawnMowerStartMowing": ("lawn_mower", "start"),
    "HassMediaNext": ("media_player", "next"),
    "HassMediaPause": ("media_player", "pause"),
    "HassMediaPlayerMute": ("media_player", "mute"),
    "HassMediaPlayerUnmute": ("media_player", "unmute"),
    "HassMediaPrevious": ("media_player", "previous"),
    "HassMediaUnpause": ("media_player", "play"),
    "HassVacuumReturnToBase": ("vacuum", "dock"),
    "HassVacuumStart": ("vacuum", "start"),
}
# Intents that set a number: the kind of device, the slot, the attribute and the unit.
_LEVELS = {
    "HassClimateSetTemperature": ("climate", "temperature", "temperature", "°"),
    "HassFanSetSpeed": ("fan", "percentage", "speed", "%"),
    "HassSetPosition": ("cover", "position", "position", "%"),
    "HassSetVolume": ("media_player", "volume_level", "volume", "%"),
}
DOMAINS: dict[str, str | None] = {
    **{intent: row[0] for intent, row in (_PLAIN | _LEVELS).items()},
    "HassClimateSetFanMode": "climate",
    "HassLightSet": "light",
    "HassSetVolumeRelative": "media_player",
    "HassTurnOff": None,
    "HassTurnOn": None,
    "HassVacuumCleanArea": "vacuum",
}
"""The intents of this module, each with the kind of device that it implies."""


def command(heard: Heard, voice: Voice) -> Reading:
    """Return the plan for a match. Raises `NoTargetError` or `UnclearError`."""
    view = voice.view
    if heard.intent == "HassVacuumCleanArea":
        return _clean_area(heard, voice)
    calls: dict[str, Action | OutOfRangeError | None] = {}

    def able(entity_id: str) -> bool:
        if entity_id not in calls:
            try:
                calls[entity_id] = _action(heard, view.state(entity_id), voice)
            except OutOfRangeError as err:
                calls[entity_id] = err
        return calls[entity_id] is not None

    def likely(entity_id: str) -> bool:
        action = calls[entity_id]
        return isinstance(action, Action) and _is_likely(action, view.state(entity_id))

    chosen = pick(heard, Need(DOMAINS[heard.intent], able, likely), view)
    actions = []
    for found in (calls[key] for key in chosen.ids):
        if isinstance(found, OutOfRangeError):
            return ask_for_value(found, heard, view)
        actions += [found] if found else []
    return plan(heard, actions, voice, guessed=chosen.guessed)


def plan(
    heard: Heard, actions: Sequence[Action], voice: Voice, *, guessed: bool, **slots: Any
) -> Plan:
    """Return a plan whose success is told in the language's own words."""
    return Plan(
        merged(actions),
        Basis.INFERRED if guessed or heard.loose else Basis.STATED,
        _teller(heard, voice, slots),
    )


def _teller(heard: Heard, voice: Voice, slots: Slots) -> Callable[[Sequence[Report]], str | None]:
    def tell(reports: Sequence[Report]) -> str | None:
        receipts = [receipt for report in reports for receipt in report.receipts]
        statuses = {receipt.status for receipt in receipts}
        # The language's reply says "closed", though the blind may only have started to move.
        exact = Status.CHANGED in statuses and statuses <= {Status.CHANGED, Status.ALREADY}
        if voice.translated and not exact and not heard.free_text:
            return None
        # A player that cannot be switched off has only been stopped.
        if heard.intent == "HassTurnOff" and any("media_" in r.action.service for r in receipts):
            return None
        states = [state for each in receipts if (state := each.after or each.before)]
        place = {} if heard.areas is not None else {"area": _area_name(states, voice)}
        return voice.reply(heard, states, (), **place, **slots)

    return tell


def _area_name(states: Iterable[State], voice: Voice) -> str | None:
    """Return the room of what was changed, which need not be the speaker's."""
    view = voice.view
    areas = {view.index.area.get(state.entity_id, "") for state in states}
    area = view.house.areas.get(areas.pop()) if len(areas) == 1 else None
    return area.name if area else None


def _action(heard: Heard, state: State, voice: Voice) -> Action | None:
    if heard.intent == "HassClimateSetFanMode":
        modes = {str(mode).lower(): mode for mode in state.attributes.get("fan_modes") or ()}
        mode = modes.get(heard.values["fan_mode"])
        return call(state, "set_fan_mode", fan_mode=mode) if mode else None
    order = _order(heard, state.domain, voice.view.sentence.text)
    return action_for(order, state, voice.view.house, frozenset()) if order else None


def _order(heard: Heard, domain: str, text: str) -> Order | None:
    intent, values = heard.intent, heard.values
    if intent == "HassTurnOn":
        return Order(_ON.get(domain, "on"))
    if intent == "HassTurnOff":
        return Order(_OFF.get(domain, "off"))
    if intent in _PLAIN:
        return Order(_PLAIN[intent][1])
    if intent == "HassLightSet":
        return _light(heard)
    if intent == "HassSetVolumeRelative":
        return _volume_step(values["volume_step"])
    _, slot, attribute, unit = _LEVELS[intent]
    # A template may accept a unit, and never reports it.
    if unit == "°" and (scale := re.search(r"fahrenheit|celsius|(?<=°)[cf]\b", text.lower())):
        unit = "°F" if scale[0][0] == "f" else "°C"
    return Order("set", attribute=attribute, amount=Value(float(values[slot]), unit, "to"))


def _light(heard: Heard) -> Order | None:
    values = heard.values
    if "brightness" in values:
        amount = Value(float(values["brightness"]), "%", "to")
        return Order("set", attribute="brightness", amount=amount)
    if "color" in values:
        return Order("set", colour=values["color"].replace(" ", ""))
    if "temperature" not in values:
        return None
    # "Candlelight" is as warm as the lamp goes. A number beyond its range is questioned.
    if heard.texts["temperature"].isdigit():
        return Order("set", amount=Value(float(values["temperature"]), "K", "to"))
    return Order("set", kelvin=int(values["temperature"]))


def _volume_step(step: str | float) -> Order:
    if isinstance(step, str):
        return Order(step, attribute="volume")
    amount = Value(abs(step), "%", "by")
    return Order("up" if step > 0 else "down", attribute="volume", amount=amount)


def _is_likely(action: Action, state: State) -> bool:
    if state.domain == "media_player" and not action.service.startswith("turn_"):
        return suits_player(action, state)
    return bool(action.data) or is_needed(action, state)


def _clean_area(heard: Heard, voice: Voice) -> Reading:
    """Send a vacuum to a room. The room says where to clean, and not where the vacuum is."""
    view = voice.view
    areas = heard.areas or ({view.room.id} if view.room else None)
    if not areas:
        raise NoTargetError
    need = Need("vacuum", lambda key: view.state(key).supports(Vacuum.CLEAN_AREA))
    chosen = pick(replace(heard, areas=None), need, view)
    actions = [
        call(view.state(key), "clean_area", cleaning_area_id=sorted(areas)) for key in chosen.ids
    ]
    rooms = view.phrases.join([view.house.areas[key].name for key in sorted(areas)])
    placed = replace(heard, areas=frozenset(areas), texts={**heard.texts, "area": rooms})
    return plan(heard if heard.areas else placed, actions, voice, guessed=chosen.guessed)
