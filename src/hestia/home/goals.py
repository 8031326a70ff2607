"""What an entity should report once a service has worked."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hestia.home import colours
from hestia.home.actions import LIT_ONLY
from hestia.home.house import State, as_number

Check = Callable[[State], bool]
ValueCheck = Callable[[Any, State], Check | None]
"""Builds a check from a value in the call and the earlier state. None if it cannot."""

POSITION_TOLERANCE = 2
MAX_WATCHED_FADE_S = 2
_TRAVELLING = ("opening", "closing")
_OFF = ("off", "standby")
_TRACK = ("media_content_id", "media_title", "media_track")
_IGNORED_KEYS = frozenset({"code", "transition", "source_player", "auto_play", LIT_ONLY})


@dataclass(frozen=True, slots=True)
class Goal:
    """The signs of success."""

    checks: tuple[Check, ...]
    moving: Check | None = None
    """The sign of a change that takes longer than anyone would wait."""
    complete: bool = True
    """False if the call also asked for something that the state does not show."""

    def reached(self, state: State) -> bool:
        """Return whether a state is the one asked for."""
        return state.available and all(check(state) for check in self.checks)


def _is(*states: str) -> Check:
    return lambda state: state.state in states


def _is_not(*states: str) -> Check:
    return lambda state: state.state not in (*states, "unknown")


def _within(attribute: str | None, wanted: float, tolerance: float) -> Check:
    def check(state: State) -> bool:
        actual = state.number(attribute)
        return actual is not None and abs(actual - wanted) <= tolerance + 1e-9

    return check


def _near(attribute: str | None, tolerance: float, scale: float = 1) -> ValueCheck:
    def build(value: Any, _: State) -> Check | None:
        wanted = as_number(value)
        return None if wanted is None else _within(attribute, wanted * scale, tolerance)

    return build


def _same(attribute: str | None) -> ValueCheck:
    def build(value: Any, _: State) -> Check:
        return lambda state: (
            str(state.attributes.get(attribute) if attribute else state.state).lower()
            == str(value).lower()
        )

    return build


def _moved(attribute: str | None, sign: float, before: State, limit: float | None) -> Check:
    """Check that a value went up or down, or stands at the limit in that direction."""
    start = before.number(attribute) or 0

    def check(state: State) -> bool:
        now = state.number(attribute) or 0
        return (now - start) * sign > 0 or now == limit

    return check


def _set_point(attribute: str) -> ValueCheck:
    def build(value: Any, before: State) -> Check | None:
        # A thermostat rounds to its own step.
        step = before.number("target_temp_step") or 0.1
        return _near(attribute, step / 2)(value, before)

    return build


def _fan_speed(value: Any, before: State) -> Check | None:
    wanted = as_number(value)
    if wanted is None or wanted == 0:
        return None if wanted is None else _is("off")
    # A fan with a few speeds takes the next one up.
    step = before.number("percentage_step") or 1
    exact = _within("percentage", wanted, 1)
    snapped = _within("percentage", math.ceil(wanted / step) * step, 1)
    return lambda state: state.state == "on" and (exact(state) or snapped(state))


def _brightness_step(value: Any, before: State) -> Check | None:
    step = as_number(value)
    return _moved("brightness", step, before, 255 if step > 0 else 0) if step else None


def _kelvin(value: Any, before: State) -> Check | None:
    wanted = as_number(value)
    if wanted is None or "color_temp" not in (before.attributes.get("supported_color_modes") or ()):
        return None
    return _within("color_temp_kelvin", wanted, wanted * 0.03)


def _colour(key: str) -> ValueCheck:
    def build(value: Any, _: State) -> Check | None:
        wanted = colours.hue_and_saturation(key, value)
        return wanted and (lambda state: colours.shows(state.attributes, *wanted))

    return build


def _joined(value: Any, _: State) -> Check:
    wanted = value if isinstance(value, list) else [value]
    return lambda state: all(key in (state.attributes.get("group_members") or ()) for key in wanted)


def _muted(value: Any, _: State) -> Check:
    wanted = str(value).lower() in ("true", "1", "yes", "on")
    return lambda state: (
        bool(state.attributes.get("is_volume_muted", state.number("volume_level") == 0)) == wanted
    )


# For each service, the states that it ends in and the states on the way there.
_ENDS: dict[str, tuple[Check, Check | None]] = {
    "turn_on": (_is_not(*_OFF), None),
    "turn_off": (_is(*_OFF), None),
    "lock.lock": (_is("locked"), None),
    "lock.unlock": (_is("unlocked", "open"), None),
    "lock.open": (_is("open", "unlocked"), None),
    "cover.stop_cover": (_is_not(*_TRAVELLING), None),
    "valve.stop_valve": (_is_not(*_TRAVELLING), None),
    "alarm_control_panel.alarm_disarm": (_is("disarmed"), None),
    "alarm_control_panel.alarm_trigger": (_is("triggered"), _is("pending")),
    **{
        f"alarm_control_panel.alarm_arm_{mode}": (_is(f"armed_{mode}"), _is("arming"))
        for mode in ("away", "home", "night", "vacation", "custom_bypass")
    },
    "media_player.media_play": (_is("playing"), _is("buffering")),
    "media_player.media_pause": (_is("paused", "idle"), None),
    "media_player.media_stop": (_is_not("playing", "buffering"), None),
    "media_player.transfer_queue": (_is("playing"), _is("buffering")),
    "media_player.unjoin": (lambda s: len(s.attributes.get("group_members") or ()) < 2, None),
    "vacuum.start": (_is("cleaning"), None),
    "vacuum.clean_area": (_is("cleaning"), None),
    "vacuum.pause": (_is("paused", "idle"), None),
    "vacuum.stop": (_is_not("cleaning", "error"), None),
    "vacuum.return_to_base": (_is("docked"), _is("returning")),
    "lawn_mower.start_mowing": (_is("mowing"), None),
    "lawn_mower.pause": (_is("paused"), None),
    "lawn_mower.dock": (_is("docked"), _is("returning")),
    "timer.start": (_is("active"), None),
    "timer.pause": (_is("paused"), None),
    "timer.cancel": (_is("idle"), None),
}

# For each domain, the keys of a call that its state shows.
_VALUES: dict[str, dict[str, ValueCheck]] = {
    "light": {
        "brightness": _near("brightness", 3),
        "brightness_pct": _near("brightness", 3, scale=2.55),
        "brightness_step": _brightness_step,
        "brightness_step_pct": _brightness_step,
        "color_temp_kelvin": _kelvin,
        "effect": _same("effect"),
        **{key: _colour(key) for key in ("color_name", "hs_color", "rgb_color")},
    },
    "fan": {
        "percentage": _fan_speed,
        **{key: _same(key) for key in ("direction", "oscillating", "preset_mode")},
    },
    "climate": {
        "hvac_mode": _same(None),
        "humidity": _near("humidity", 0.5),
        **{key: _set_point(key) for key in ("temperature", "target_temp_low", "target_temp_high")},
        **{key: _same(key) for key in ("fan_mode", "preset_mode", "swing_mode")},
    },
    "water_heater": {"temperature": _set_point("temperature"), "operation_mode": _same(None)},
    "humidifier": {"humidity": _near("humidity", 0.5), "mode": _same("mode")},
    "media_player": {
        "volume_level": _near("volume_level", 0.015),
        "is_volume_muted": _muted,
        "group_members": _joined,
        **{key: _same(key) for key in ("repeat", "shuffle", "sound_mode", "source")},
    },
    "vacuum": {"fan_speed": _same("fan_speed")},
    **{domain: {"value": _near(None, 0)} for domain in ("counter", "input_number", "number")},
    **{domain: {"value": _same(None)} for domain in ("input_text", "text")},
    **{domain: {"option": _same(None)} for domain in ("input_select", "select")},
}

# Services that nudge a value: its attribute, the direction, and its limit that way.
_NUDGES: dict[str, tuple[str | None, int, float | None]] = {
    "media_player.volume_up": ("volume_level", 1, 1),
    "media_player.volume_down": ("volume_level", -1, 0),
    "fan.increase_speed": ("percentage", 1, 100),
    "fan.decrease_speed": ("percentage", -1, 0),
    "counter.increment": (None, 1, None),
    "counter.decrement": (None, -1, None),
    "input_number.increment": (None, 1, None),
    "input_number.decrement": (None, -1, None),
    "todo.add_item": (None, 1, None),
}
_POSITIONS = {"open_cover": 100, "close_cover": 0, "open_valve": 100, "close_valve": 0}
_TILTS = {"open_cover_tilt": 100, "close_cover_tilt": 0, "set_cover_tilt_position": None}


def is_relative(service: str, data: Mapping[str, Any]) -> bool:
    """Return whether the result depends on the earlier state, as a toggle's does."""
    nudge = any(name.endswith(f".{service}") for name in _NUDGES)
    return nudge or "toggle" in service or any("_step" in key for key in data)


def goal_for(service: str, data: Mapping[str, Any], before: State) -> Goal | None:
    """Return how to tell that a service worked on an entity. None if no state shows it."""
    domain = before.domain
    if domain in ("scene", "script") or before.attributes.get("assumed_state"):
        return None
    if "flash" in data or (as_number(data.get("transition")) or 0) > MAX_WATCHED_FADE_S:
        return None  # Some lights report the end of a fade at once, and some when it comes.
    service = _untoggle(service, before)
    name = f"{domain}.{service}"
    if service in _POSITIONS or service in ("set_cover_position", "set_valve_position"):
        return _travel(as_number(_POSITIONS.get(service, data.get("position"))), before)
    if service in _TILTS:
        return _tilt(as_number(data.get("tilt_position", _TILTS[service])), before)
    if name == "todo.update_item" and data.get("status") == "completed":
        return Goal((_moved(None, -1, before, None),))  # Its state is the count of open items.
    if name in _NUDGES:
        attribute, sign, limit = _NUDGES[name]
        if attribute and attribute not in before.attributes:
            return None
        return Goal((_moved(attribute, sign, before, limit),))
    if domain == "media_player" and service in ("media_next_track", "play_media"):
        return _other_track(service, data, before)
    return _end_and_values(service, data, before)


def scene_goal(entities: Any, before: State) -> Goal | None:
    """Return how to tell that `scene.apply` gave an entity its state."""
    parts = entities.items() if isinstance(entities, dict) else ()
    wanted = next(
        (value for key, value in parts if str(key).strip().lower() == before.entity_id), None
    )
    state = wanted.get("state") if isinstance(wanted, dict) else wanted
    if state is None or before.attributes.get("assumed_state"):
        return None
    state = ("off", "on")[state] if isinstance(state, bool) else str(state)
    moving = {"open": _is("opening"), "closed": _is("closing")}.get(state)
    return Goal((_is(state),), moving, complete=not isinstance(wanted, dict))


def _untoggle(service: str, before: State) -> str:
    if service == "media_play_pause":
        return "media_pause" if before.state == "playing" else "media_play"
    if service != "toggle":
        return service
    if before.domain not in ("cover", "valve"):
        return "turn_on" if before.state in _OFF else "turn_off"
    verb = {"closed": "open", "open": "close"}.get(before.state, "toggle")
    return f"{verb}_{before.domain}"


def _end_and_values(service: str, data: Mapping[str, Any], before: State) -> Goal | None:
    if service == "turn_on" and any(
        as_number(data.get(key)) == 0 for key in ("brightness", "brightness_pct", "percentage")
    ):
        service = "turn_off"
    end, moving = _ENDS.get(f"{before.domain}.{service}") or _ENDS.get(service) or (None, None)
    asked = (
        {} if service == "turn_off" else {k: v for k, v in data.items() if k not in _IGNORED_KEYS}
    )
    if any("_step" in key for key in asked):
        end = None  # A step down may end in off.
    builders = _VALUES.get(before.domain, {})
    values = [builders[key](value, before) for key, value in asked.items() if key in builders]
    checks = tuple(check for check in (end, *values) if check)
    complete = len([check for check in values if check]) == len(asked)
    return Goal(checks, moving, complete) if checks else None


def _travel(wanted: float | None, before: State) -> Goal | None:
    if wanted is None:
        return None
    start = before.number("current_position")
    there = _within("current_position", wanted, POSITION_TOLERANCE)
    opening = wanted == 100 or (wanted > 0 and wanted > (start or 0))
    direction = "opening" if opening else "closing"

    def arrived(state: State) -> bool:
        if state.state in _TRAVELLING:
            return False
        if wanted == 0:
            return state.state == "closed"
        if state.number("current_position") is None:
            return wanted == 100 and state.state == "open"
        return there(state)

    def moving(state: State) -> bool:
        now = state.number("current_position")
        closer = start is not None and now is not None and abs(now - wanted) < abs(start - wanted)
        return state.state == direction or closer

    return Goal((arrived,), moving)


def _tilt(wanted: float | None, before: State) -> Goal | None:
    start = before.number("current_tilt_position")
    if wanted is None or start is None:
        return None
    there = _within("current_tilt_position", wanted, POSITION_TOLERANCE)
    still = _within("current_tilt_position", start, 0)
    return Goal((there,), lambda state: state.state in _TRAVELLING or not still(state))


def _other_track(service: str, data: Mapping[str, Any], before: State) -> Goal | None:
    def track(state: State) -> list[Any]:
        return [state.attributes.get(key) for key in _TRACK]

    if data.get("announce") or data.get("enqueue") in ("add", "next"):
        return None
    if service == "play_media" and before.state != "playing":
        return Goal((_is("playing"),), _is("buffering"))
    if before.attributes.get("media_content_id", "") == data.get("media_content_id"):
        return Goal((_is("playing"),))
    if all(value is None for value in track(before)):
        return None
    return Goal((lambda state: track(state) != track(before),))
