"""What a service call asks of one device, or what the device answers."""

import colorsys
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from evaluation.memory.devices import Device
from evaluation.memory.kinds import POSITION, Values, color_modes, convert, events, outdoors
from hestia.errors import CommandError
from hestia.home.colours import COLOURS

Handler = Callable[[Device, Values], Values]

_STATES = {
    "turn_on": "on",
    "turn_off": "off",
    "open_cover": "open",
    "close_cover": "closed",
    "open_valve": "open",
    "close_valve": "closed",
    "lock": "locked",
    "unlock": "unlocked",
    "open": "open",
    "alarm_arm_home": "armed_home",
    "alarm_arm_away": "armed_away",
    "alarm_arm_night": "armed_night",
    "alarm_trigger": "triggered",
    "media_play": "playing",
    "media_pause": "paused",
    "media_stop": "idle",
    "start": "cleaning",
    "pause": "paused",
    "stop": "idle",
    "start_mowing": "mowing",
    "dock": "docked",
    "timer.start": "active",
    "timer.cancel": "idle",
    "timer.finish": "idle",
}
# The field of the call, the value that it sets, and the attribute that lists what is allowed.
_SETTERS = {
    "set_cover_position": ("position", POSITION, None),
    "set_valve_position": ("position", POSITION, None),
    "set_cover_tilt_position": ("tilt_position", "current_tilt_position", None),
    "oscillate": ("oscillating", "oscillating", None),
    "set_direction": ("direction", "direction", None),
    "set_hvac_mode": ("hvac_mode", "state", "hvac_modes"),
    "set_operation_mode": ("operation_mode", "state", "operation_list"),
    "set_preset_mode": ("preset_mode", "preset_mode", "preset_modes"),
    "set_fan_mode": ("fan_mode", "fan_mode", "fan_modes"),
    "set_humidity": ("humidity", "humidity", None),
    "set_mode": ("mode", "mode", "available_modes"),
    "volume_mute": ("is_volume_muted", "is_volume_muted", None),
    "shuffle_set": ("shuffle", "shuffle", None),
    "repeat_set": ("repeat", "repeat", None),
    "select_source": ("source", "source", None),
    "set_fan_speed": ("fan_speed", "fan_speed", None),
    "select_option": ("option", "state", "options"),
}
_TOGGLES = {
    "cover": ("open_cover", "close_cover"),
    "valve": ("open_valve", "close_valve"),
}


def changes_for(device: Device, service: str, data: Values) -> Values:
    """Return the values that a call sets. Raises `CommandError` as Home Assistant would."""
    if service == "toggle":
        off = device.values["state"] in ("off", "closed")
        service = _TOGGLES.get(device.domain, ("turn_on", "turn_off"))[not off]
    for name in (f"{device.domain}.{service}", service):
        if name in _HANDLERS:
            return _HANDLERS[name](device, data)
        if name in _STATES:
            return {"state": _STATES[name]}
        if name in _SETTERS:
            field, key, allowed = _SETTERS[name]
            if allowed and data[field] not in device.values[allowed]:
                raise invalid(f"{data[field]} is not valid for {device.id}")
            return {key: data[field]} | ({"state": "on"} if _starts_fan(device, key) else {})
    raise NotImplementedError(f"The home in memory lacks {device.domain}.{service}")


def invalid(message: str) -> CommandError:
    """Return Home Assistant's refusal of a call."""
    return CommandError("service_validation_error", f"Validation error: {message}")


def _starts_fan(device: Device, key: str) -> bool:
    return (device.domain, key) == ("fan", "preset_mode")


def _light_on(device: Device, data: Values) -> Values:
    data, modes = dict(data), color_modes(device.spec.attributes)
    level = device.shown().get("brightness") or 0
    if (percent := data.pop("brightness_pct", None)) is not None:
        data["brightness"] = round(255 * percent / 100)
    if (step := data.pop("brightness_step", None)) is not None:
        data["brightness"] = max(0, min(255, level + step))
    if (step := data.pop("brightness_step_pct", None)) is not None:
        data["brightness"] = max(0, min(255, round((round(level / 2.55) + step) / 100 * 255)))
    if data.get("brightness") == 0:
        return {"state": "off"}
    if rgb := data.pop("rgb_color", None) or COLOURS.get(data.pop("color_name", "")):
        hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
        data["hs_color"] = [round(hue * 360, 3), round(saturation * 100, 3)]
    able = {
        "brightness": modes != ["onoff"],
        "color_temp_kelvin": "color_temp" in modes,
        "hs_color": "hs" in modes,
        "effect": "effect_list" in device.values,
    }
    return {"state": "on"} | {key: value for key, value in data.items() if able.get(key, True)}


def _fan_on(_: Device, data: Values) -> Values:
    given = {key: value for key, value in data.items() if value}
    return {"state": "off" if data.get("percentage") == 0 else "on", **given}


def _fan_step(sign: int) -> Handler:
    def step(device: Device, data: Values) -> Values:
        shown = device.shown()
        speed = shown["percentage"] + sign * data.get("percentage_step", shown["percentage_step"])
        return _fan_on(device, {"percentage": max(0, min(100, int(speed)))})

    return step


def _heat(device: Device, data: Values) -> Values:
    shown, changes = device.shown(), {}
    own = device.values.get("temperature_unit", "°C")
    for key in ("temperature", "target_temp_low", "target_temp_high"):
        if key not in data:
            continue
        if device.domain == "climate" and not shown["min_temp"] <= data[key] <= shown["max_temp"]:
            raise invalid(f"Provided temperature {data[key]} is not valid")
        changes[key] = convert(float(data[key]), shown["temperature_unit"], own)
    mode = data.get("hvac_mode") or data.get("operation_mode")
    return changes | ({"state": mode} if mode else {})


def _heater_on(device: Device, _: Values) -> Values:
    modes = device.values.get("hvac_modes") or device.values["operation_list"]
    return {"state": next(mode for mode in (device.values["state"], *modes) if mode != "off")}


def _disarm(device: Device, data: Values) -> Values:
    if (code := device.values.get("code")) and data.get("code") != str(code):
        raise invalid("Wrong code")
    return {"state": "disarmed"}


def _join(device: Device, data: Values) -> Values:
    members = [device.id, *device.values["group_members"], *data["group_members"]]
    return {"group_members": list(dict.fromkeys(members))}


def _volume(level: float) -> Values:
    return {"volume_level": round(max(0.0, min(1.0, level)), 2)}


def _unless(state: str, then: str, otherwise: str | None = None) -> Handler:
    """Go from `state` to `then`, and from any other to `otherwise`, or stay."""
    return lambda device, _: {
        "state": then if (now := device.values["state"]) == state else otherwise or now
    }


def _number(device: Device, value: float) -> Values:
    if device.domain == "counter":
        return {"state": int(value)}
    if not device.values["min"] <= float(value) <= device.values["max"]:
        raise invalid(f"Invalid value for {device.id}: {value}")
    return {"state": float(value)}


def _count(sign: int) -> Handler:
    def count(device: Device, _: Values) -> Values:
        values = device.values
        value = float(values["state"]) + sign * values["step"]
        return _number(device, max(values.get("min", value), min(values.get("max", value), value)))

    return count


def _without(device: Device, texts: list[str]) -> Values:
    lists = {key: device.values[key] for key in ("items", "completed")}
    for text in texts:
        if not any(text in listed for listed in lists.values()):
            raise invalid(f"Unable to find to-do list item: {text}")
    return {key: [each for each in listed if each not in texts] for key, listed in lists.items()}


def _update_item(device: Device, data: Values) -> Values:
    item, lists = data["item"], _without(device, [data["item"]])
    status = data.get("status", "needs_action" if item in device.values["items"] else "completed")
    lists["completed" if status == "completed" else "items"].append(data.get("rename", item))
    return lists | _due(device, data)


def _due(device: Device, data: Values) -> Values:
    old = device.values["due"]
    due = {text: day for text, day in old.items() if text != data["item"]}
    if day := data.get(
        "due_date", old.get(data["item"]) if "status" in data or "rename" in data else None
    ):
        due[data.get("rename", data["item"])] = day
    return {"due": due} if due != old else {}


def _with_event(device: Device, data: Values) -> Values:
    """Add, replace or remove an event, by the service's fields or by a WebSocket command's."""
    now, given = device.setting().now, data.get("event", data)
    kept = [
        spec
        for start, _, spec in events(device.values, now)
        if f"{start}/{spec['summary']}" != data.get("uid")
    ]
    if "rrule" in given:
        raise invalid("A simulated calendar has no repeating events")
    if "summary" not in given:
        return {"events": kept}
    first, last = (next(v for k, v in given.items() if end in k) for end in ("start", "end"))
    start = datetime.fromisoformat(first)
    length = datetime.fromisoformat(last) - start
    spec = {key: given[key] for key in ("summary", "description", "location") if key in given}
    spec["in_days"] = start.toordinal() - now.toordinal()
    timed = {"at": f"{start:%T}", "hours": length / timedelta(hours=1)}
    return {"events": [*kept, spec | (timed if "T" in first else {"days": length.days})]}


def listed(value: Any) -> list[Any]:
    """Return a list as it is, and anything else as a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def _stamp(device: Device, _: Values) -> Values:
    return {"state": device.stamp()}


_HANDLERS: dict[str, Handler] = {
    "light.turn_on": _light_on,
    "fan.turn_on": _fan_on,
    "set_percentage": _fan_on,
    "increase_speed": _fan_step(1),
    "decrease_speed": _fan_step(-1),
    "set_temperature": _heat,
    "climate.turn_on": _heater_on,
    "water_heater.turn_on": _heater_on,
    "stop_cover": lambda device, _: {POSITION: device.values[POSITION]},
    "stop_valve": lambda device, _: {POSITION: device.values[POSITION]},
    "open_cover_tilt": lambda *_: {"current_tilt_position": 100},
    "close_cover_tilt": lambda *_: {"current_tilt_position": 0},
    "alarm_disarm": _disarm,
    "media_player.turn_on": _unless("off", "idle"),
    "media_play_pause": _unless("playing", "paused", "playing"),
    "media_next_track": lambda device, _: {"media_track": device.values["media_track"] + 1},
    "media_previous_track": lambda d, _: {"media_track": max(d.values["media_track"] - 1, 1)},
    "play_media": lambda _, data: {"state": "playing", **data.get("media", data)},
    "join": _join,
    "unjoin": lambda *_: {"group_members": [], "state": "idle"},
    "volume_set": lambda _, data: _volume(data["volume_level"]),
    "volume_up": lambda device, _: _volume(device.values["volume_level"] + 0.1),
    "volume_down": lambda device, _: _volume(device.values["volume_level"] - 0.1),
    "return_to_base": _unless("docked", "docked", "returning"),
    "clean_area": lambda _, data: {"state": "cleaning", "cleaning": data["cleaning_area_id"]},
    "press": _stamp,
    "send_message": lambda device, data: _stamp(device, data) | data,
    "announce": lambda _, data: {"message": data["message"], "listening": False},
    "start_conversation": lambda _, data: {"message": data["start_message"], "listening": True},
    "set_value": lambda device, data: _number(device, data["value"]),
    "input_text.set_value": lambda _, data: {"state": data["value"]},
    "increment": _count(1),
    "decrement": _count(-1),
    "counter.reset": lambda device, _: {"state": device.values["initial"]},
    "add_item": lambda d, data: {"items": [*d.values["items"], data["item"]], **_due(d, data)},
    "create_event": _with_event,
    "update_item": _update_item,
    "remove_item": lambda device, data: _without(device, listed(data["item"])),
    "remove_completed_items": lambda *_: {"completed": []},
}


def _items(device: Device, data: Values) -> Values:
    lists = {"needs_action": device.values["items"], "completed": device.values["completed"]}
    due = device.values["due"]
    items = [
        {"summary": text, "uid": text, "status": status}
        | ({"due": due[text]} if text in due else {})
        for status, texts in lists.items()
        for text in texts
        if status in listed(data.get("status", list(lists)))
    ]
    return {"items": items}


def _events(device: Device, data: Values) -> Values:
    now = device.setting().now

    def moment(key: str, otherwise: datetime) -> datetime:
        at = datetime.fromisoformat(data[key]) if key in data else otherwise
        return at if at.tzinfo else at.replace(tzinfo=now.tzinfo)

    since = moment("start_date_time", now)
    until = moment("end_date_time", since + timedelta(**data.get("duration", {})))
    found = [
        {
            "start": (start if "at" in spec else start.date()).isoformat(),
            "end": (end if "at" in spec else end.date()).isoformat(),
            **{key: spec[key] for key in ("summary", "description", "location") if key in spec},
            **({"uid": f"{start}/{spec['summary']}"} if data.get("with_ids") else {}),
        }
        for start, end, spec in events(device.values, now)
        if start < until and end > since
    ]
    return {"events": found}


def _forecasts(device: Device, data: Values) -> Values:
    field = {"daily": "forecast", "hourly": "hourly"}.get(data["type"])
    if field not in device.values:
        raise CommandError("home_assistant_error", f"{device.id} has no {data['type']} forecast")
    setting = device.setting()
    today = setting.now.replace(hour=0, minute=0, second=0, microsecond=0)
    step = timedelta(hours=1 if field == "hourly" else 24)
    days = [
        {"datetime": (today + offset * step).isoformat()}
        | {
            key: outdoors(value, device.values, setting.unit) if "temp" in key else value
            for key, value in day.items()
        }
        for offset, day in enumerate(device.values[field])
    ]
    return {"forecast": days}


def _search(device: Device, data: Values) -> Values:
    track = {"media_class": "track", "media_content_type": "music", "can_play": True}
    titles = (t for t in device.values["library"] if data["search_query"].lower() in t.lower())
    return {"result": [track | {"title": title, "media_content_id": title} for title in titles]}


ANSWERS: dict[str, Handler] = {
    "get_items": _items,
    "get_events": _events,
    "get_forecasts": _forecasts,
    "search_media": _search,
}
"""The services that only read."""
