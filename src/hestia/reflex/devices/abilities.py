"""What an order means for each kind of device, given what that device can do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hestia.home.actions import Action
from hestia.home.house import House, State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import (
    Alarm,
    Climate,
    Cover,
    Fan,
    Mower,
    Player,
    Vacuum,
    WaterHeater,
)
from hestia.reflex.devices.levels import ADJUSTERS, pick_option
from hestia.reflex.devices.scales import Ask
from hestia.reflex.meaning import Order


@dataclass(frozen=True, slots=True)
class Does:
    """A service, and the features that a device needs to offer it."""

    service: str
    features: int = 0
    data: Mapping[str, Any] | None = None


def _ops(**services: str | Does | tuple[Does, ...]) -> dict[str, tuple[Does, ...]]:
    """Return the services for each op, the best first."""
    named = {op: Does(each) if isinstance(each, str) else each for op, each in services.items()}
    return {op: (each,) if isinstance(each, Does) else each for op, each in named.items()}


_SWITCH = _ops(on="turn_on", off="turn_off", toggle="toggle")
_APPLIANCE = _SWITCH | _ops(start="turn_on", stop="turn_off")
_PLAY, _PAUSE = Does("media_play", Player.PLAY), Does("media_pause", Player.PAUSE)
_STOP = Does("media_stop", Player.STOP)
_RETURN, _HALT = Does("return_to_base", Vacuum.RETURN_HOME), Does("stop", Vacuum.STOP)
_START, _MOW = Does("start", Vacuum.START), Does("start_mowing", Mower.START_MOWING)
_REST, _DOCK = Does("pause", Mower.PAUSE), Does("dock", Mower.DOCK)
_OPEN_VALVE, _CLOSE_VALVE = Does("open_valve", Cover.OPEN), Does("close_valve", Cover.CLOSE)
_OPEN, _CLOSE = Does("open_cover", Cover.OPEN), Does("close_cover", Cover.CLOSE)
_BUTTON = _ops(press="press", on="press", start="press")

# Orders that carry no value.
PLAIN: dict[str, dict[str, tuple[Does, ...]]] = {
    "light": _SWITCH,
    "switch": _APPLIANCE,
    "input_boolean": _APPLIANCE,
    "fan": _APPLIANCE
    | _ops(
        swing=Does("oscillate", Fan.OSCILLATE, {"oscillating": True}),
        steady=Does("oscillate", Fan.OSCILLATE, {"oscillating": False}),
    ),
    "humidifier": _APPLIANCE,
    "siren": _APPLIANCE,
    "remote": _SWITCH,
    "automation": _SWITCH | _ops(start="trigger"),
    "scene": _ops(on="turn_on", start="turn_on", recall="turn_on"),
    "script": _ops(
        on="turn_on", start="turn_on", recall="turn_on", off="turn_off", stop="turn_off"
    ),
    "button": _BUTTON,
    "input_button": _BUTTON,
    "lock": _ops(lock="lock", unlock="unlock"),
    "cover": _ops(
        open=_OPEN,
        close=_CLOSE,
        up=_OPEN,
        down=_CLOSE,
        stop=Does("stop_cover", Cover.STOP),
        toggle="toggle",
    ),
    "valve": _ops(
        **dict.fromkeys(("open", "on", "start"), _OPEN_VALVE),
        **dict.fromkeys(("close", "off", "stop"), _CLOSE_VALVE),
        toggle="toggle",
    ),
    "media_player": _ops(
        on=Does("turn_on", Player.TURN_ON),
        off=(Does("turn_off", Player.TURN_OFF), _STOP, _PAUSE),
        toggle=Does("toggle", Player.TURN_ON | Player.TURN_OFF),
        play=_PLAY,
        start=_PLAY,
        pause=_PAUSE,
        stop=(_STOP, _PAUSE),
        next=Does("media_next_track", Player.NEXT_TRACK),
        previous=Does("media_previous_track", Player.PREVIOUS_TRACK),
        mute=Does("volume_mute", Player.VOLUME_MUTE, {"is_volume_muted": True}),
        unmute=Does("volume_mute", Player.VOLUME_MUTE, {"is_volume_muted": False}),
    ),
    "vacuum": _ops(
        **dict.fromkeys(("start", "on", "play"), _START),
        **dict.fromkeys(("stop", "off"), (_HALT, _RETURN)),
        pause=Does("pause", Vacuum.PAUSE),
        dock=_RETURN,
    ),
    "lawn_mower": _ops(
        **dict.fromkeys(("start", "on", "play"), _MOW),
        **dict.fromkeys(("stop", "pause", "off"), (_REST, _DOCK)),
        dock=_DOCK,
    ),
    "water_heater": _ops(
        on=Does("turn_on", WaterHeater.ON_OFF), off=Does("turn_off", WaterHeater.ON_OFF)
    ),
    "alarm_control_panel": _ops(disarm="alarm_disarm", off="alarm_disarm"),
    "timer": _ops(start="start", play="start", pause="pause", stop="cancel"),
    "counter": _ops(up="increment", down="decrement"),
}

_ARM_MODES = {
    "away": Alarm.ARM_AWAY,
    "home": Alarm.ARM_HOME,
    "night": Alarm.ARM_NIGHT,
    "vacation": Alarm.ARM_VACATION,
}
_ARM_WORDS = {"stay": "home", "holiday": "vacation"}
_PURPOSES = {
    **dict.fromkeys(("heat", "heating", "heater", "radiator", "furnace"), "heat"),
    **dict.fromkeys(("ac", "cooling"), "cool"),
}
_CAN_BE_LIT = ("light", "switch", "input_boolean", "group", "climate", "scene")
_CONTENT = frozenset({"music", "song", "tune", "podcast", "playback", "radio"})


def action_for(order: Order, state: State, house: House, said: frozenset[str]) -> Action | None:
    """Return the call that carries out an order on an entity, or None if it cannot.

    `said` holds the terms that named it: "the AC" and "the heating" may be one thermostat.
    Raises `OutOfRangeError`.
    """
    if state.device_class == "awning" and order.op in ("up", "down"):
        order = replace(order, op="close" if order.op == "up" else "open")  # Open is rolled out.
    ask = Ask(order, state, house.info.units.get("temperature", "°C"), _purpose(said))
    if state.domain == "climate" and not _serves(state, ask.purpose):
        return None
    if (order.colour or order.kelvin) and state.domain != "light":
        return None
    if order.kind == "light" and state.domain not in _CAN_BE_LIT:
        return None
    special = _SPECIAL.get(state.domain)
    if special and (action := special(ask, said)):
        return action
    if order.has_value or order.op in ("up", "down") or order.size in ("small", "large"):
        adjust = ADJUSTERS.get(state.domain)
        if adjust and (action := adjust(ask)):
            return action
        if order.has_value or order.size in ("small", "large"):
            return None
    if order.attribute not in (None, "position") or (order.attribute and state.domain != "cover"):
        return None
    for does in PLAIN.get(state.domain, {}).get(order.op, ()):
        if state.supports(does.features):
            return call(state, does.service, **(does.data or {}))
    return None


def _purpose(said: frozenset[str]) -> str | None:
    return next((mode for word, mode in _PURPOSES.items() if word in said), None)


def _serves(state: State, purpose: str | None) -> bool:
    modes = set(state.attributes.get("hvac_modes") or ())
    other = {"heat": "cool", "cool": "heat"}.get(purpose or "")
    if purpose is None or not modes or modes & {purpose, "heat_cool"}:
        return True
    return other not in modes and purpose == "heat"


def _climate(ask: Ask, _: frozenset[str]) -> Action | None:
    order, state = ask.order, ask.state
    modes = [mode for mode in state.attributes.get("hvac_modes") or () if mode != "off"]
    if order.has_value or order.attribute:
        return None
    if order.op in ("off", "stop"):
        # Whoever says "AC off" while it is heating does not want a cold house.
        if ask.purpose and state.state in ("heat", "cool") and state.state != ask.purpose:
            return None
        return (
            call(state, "turn_off")
            if state.supports(Climate.TURN_OFF)
            else call(state, "set_hvac_mode", hvac_mode="off")
        )
    if order.op not in ("on", "start"):
        return None
    if ask.purpose in modes and state.state not in ("heat_cool", "auto"):
        return call(state, "set_hvac_mode", hvac_mode=ask.purpose)
    if state.supports(Climate.TURN_ON):
        return call(state, "turn_on")
    return call(state, "set_hvac_mode", hvac_mode=modes[0]) if len(modes) == 1 else None


def _player(ask: Ask, said: frozenset[str]) -> Action | None:
    order, state = ask.order, ask.state
    if order.has_value or order.op not in ("on", "off"):
        return None
    if order.attribute == "volume" or said & {"sound", "audio"}:
        return (
            call(state, "volume_mute", is_volume_muted=order.op == "off")
            if state.supports(Player.VOLUME_MUTE)
            else None
        )
    resumes = order.op == "on" and said & _CONTENT and state.state in ("paused", "idle")
    return call(state, "media_play") if resumes and state.supports(Player.PLAY) else None


def _alarm(ask: Ask, _: frozenset[str]) -> Action | None:
    order, state = ask.order, ask.state
    if (
        order.amount
        or order.op not in ("arm", "on", "set")
        or (order.op == "set" and not order.option)
    ):
        return None
    modes = [mode for mode, feature in _ARM_MODES.items() if state.supports(feature)]
    wanted = tuple(_ARM_WORDS.get(word, word) for word in order.option if word != "armed")
    mode = pick_option(wanted, modes) if wanted else next(iter(modes), None)
    return call(state, f"alarm_arm_{mode}") if mode else None


def _appliance(ask: Ask, said: frozenset[str]) -> Action | None:
    order = ask.order
    warms = (
        (order.op, order.attribute) == ("up", "heat")
        and said
        and not order.has_value
        and not order.size
    )
    return (
        call(ask.state, "turn_on")
        if warms and not said & {"fridge", "freezer", "ac", "fan"}
        else None
    )


def _lock(ask: Ask, said: frozenset[str]) -> Action | None:
    """Take "close the lock" for locking. A lock cannot close the door."""
    plain = ask.order.op in ("on", "close") and not ask.order.has_value and not ask.order.size
    return call(ask.state, "lock") if plain and said & {"lock", "deadbolt"} else None


def _light(ask: Ask, said: frozenset[str]) -> Action | None:
    """Take "close the light" as many languages mean it."""
    order = ask.order
    service = {"open": "turn_on", "close": "turn_off"}.get(order.op)
    plain = order.verb in ("open", "close", "shut") and not (order.has_value or order.size)
    return call(ask.state, service) if service and plain and said & {"light", "lamp"} else None


def _group(ask: Ask, _: frozenset[str]) -> Action | None:
    order = ask.order
    if order.op not in _SWITCH or order.has_value or ask.state.state not in ("on", "off"):
        return None
    return Action("homeassistant", _SWITCH[order.op][0].service, (ask.state.entity_id,))


def _valve(ask: Ask, _: frozenset[str]) -> Action | None:
    moving = ask.state.state in ("opening", "closing") and ask.state.supports(Cover.STOP)
    return call(ask.state, "stop_valve") if ask.order.op == "stop" and moving else None


_SPECIAL: dict[str, Callable[[Ask, frozenset[str]], Action | None]] = {
    "alarm_control_panel": _alarm,
    "climate": _climate,
    "group": _group,
    "light": _light,
    "lock": _lock,
    "media_player": _player,
    "switch": _appliance,
    "valve": _valve,
}
