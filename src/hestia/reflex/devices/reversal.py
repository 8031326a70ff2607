"""Put entities back as their receipts say they were."""

from collections.abc import Iterator, Sequence
from typing import Any

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.home.receipts import Receipt, Status
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import (
    Cover,
)

_COLOUR_OF_MODE = {
    "color_temp": "color_temp_kelvin",
    "hs": "hs_color",
    "xy": "hs_color",
    "rgb": "rgb_color",
}
_COLOUR_KEYS = frozenset({"color_name", "color_temp_kelvin", "hs_color", "rgb_color", "xy_color"})
# Services that set one attribute, which has the name of their field.
_SETTERS = frozenset(
    {
        "set_temperature", "set_humidity", "set_preset_mode", "set_fan_mode", "set_swing_mode",
        "set_mode", "set_fan_speed", "oscillate", "set_direction", "select_source",
        "select_sound_mode", "volume_mute", "shuffle_set", "repeat_set",
    }
)  # fmt: skip
# For each domain, the service that leads to each state.
_BACK_TO = {
    "lock": {"locked": "lock", "unlocked": "unlock"},
    "cover": {"open": "open_cover", "closed": "close_cover"},
    "valve": {"open": "open_valve", "closed": "close_valve"},
    "vacuum": {"docked": "return_to_base", "cleaning": "start", "paused": "pause", "idle": "stop"},
    "lawn_mower": {"docked": "dock", "mowing": "start_mowing", "paused": "pause"},
    "media_player": {"off": "turn_off", "playing": "media_play", "paused": "media_pause"},
    "alarm_control_panel": {
        "disarmed": "alarm_disarm",
        **{f"armed_{mode}": f"alarm_arm_{mode}" for mode in ("away", "home", "night", "vacation")},
    },
}


def undo(receipts: Sequence[Receipt]) -> tuple[Action, ...] | None:
    """Return the calls that reverse a turn: none if it changed nothing, None if it cannot be."""
    actions = []
    for receipt in reversed(list(_changes(receipts))):
        restored = _restore(receipt.before, receipt.action) if receipt.before else None
        if restored is None:
            return None
        actions.append(restored)
    return tuple(actions)


def _changes(receipts: Sequence[Receipt]) -> Iterator[Receipt]:
    for receipt in receipts:
        # A group's members may be hidden, so they are addressed singly only if they differed.
        if len({member.before and member.before.state for member in receipt.members}) > 1:
            yield from _changes(receipt.members)
        elif receipt.status in (Status.CHANGED, Status.UNDER_WAY, Status.SENT):
            yield receipt


def _restore(before: State, action: Action) -> Action | None:
    domain, service, was = before.domain, action.service, before.attributes
    if domain == "todo" and service == "add_item":
        return call(before, "remove_item", item=action.data["item"])
    if service in _SETTERS and all(
        was.get(key) is not None for key in action.data.keys() - {"hvac_mode"}
    ):
        data: dict[str, Any] = {
            k: before.state if k == "hvac_mode" else was[k] for k in action.data
        }
        return call(before, service, **data)
    if service.startswith("volume_") and was.get("volume_level") is not None:
        return call(before, "volume_set", volume_level=was["volume_level"])
    if service in ("set_value", "increment", "decrement"):
        return call(before, "set_value", value=before.state)
    if service == "select_option":
        return call(before, service, option=before.state)
    if domain in ("scene", "script") or "track" in service or service in ("play_media", "trigger"):
        return None
    return _state_again(before, action)


def _state_again(before: State, action: Action) -> Action | None:
    domain, was = before.domain, before.attributes
    if (
        domain in ("cover", "valve")
        and before.supports(Cover.SET_POSITION)
        and was.get("current_position") is not None
    ):
        if "tilt" in action.service:
            return call(
                before, "set_cover_tilt_position", tilt_position=was.get("current_tilt_position")
            )
        return call(before, f"set_{domain}_position", position=was["current_position"])
    if domain == "media_player" and before.state in ("on", "idle"):
        return call(before, "turn_on" if action.service == "turn_off" else "media_stop")
    if domain in _BACK_TO:
        service = _BACK_TO[domain].get(before.state)
        return call(before, service) if service else None
    if domain == "climate":
        return call(before, "set_hvac_mode", hvac_mode=before.state)
    if domain == "water_heater":
        return call(before, "set_operation_mode", operation_mode=before.state)
    if before.state not in ("on", "off"):
        return None
    if domain == "group":
        return Action("homeassistant", f"turn_{before.state}", (before.entity_id,))
    return call(
        before, f"turn_{before.state}", **(_levels(before, action) if before.state == "on" else {})
    )


def _levels(before: State, action: Action) -> dict[str, Any]:
    wanted = ["brightness", "percentage"]
    if _COLOUR_KEYS & action.data.keys():
        wanted.append(_COLOUR_OF_MODE.get(before.attributes.get("color_mode", ""), "hs_color"))
    if "effect" in action.data:
        wanted.append("effect")
    return {key: before.attributes[key] for key in wanted if before.attributes.get(key)}
