"""Put receipts and proposed actions into words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from hestia.home.actions import Action
from hestia.home.goals import MAX_WATCHED_FADE_S
from hestia.home.house import House, as_number, domain_of
from hestia.home.policy import MISTAKES
from hestia.home.receipts import AWAY, Receipt, Report, Status
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.language import ENGLISH
from hestia.replies.phrases import Phrases
from hestia.replies.times import Times

MAX_NAMED = 3
"""More devices than this are counted, when all went well."""
MAX_LISTED = 8
_PROPER = ("person.", "scene.", "script.")
"""Their names are proper names, which are singular and take no article."""

# Services by `domain.service`, or else by their own name.
_DEEDS = {
    "turn_on": "on",
    "turn_off": "off",
    "toggle": "toggle",
    "scene.turn_on": "activate",
    "script.turn_on": "start",
    "script.turn_off": "stop",
    "automation.trigger": "start",
    "lock": "lock",
    "unlock": "unlock",
    **dict.fromkeys(("open", "open_cover", "open_cover_tilt", "open_valve"), "open"),
    **dict.fromkeys(("close_cover", "close_cover_tilt", "close_valve"), "close"),
    **dict.fromkeys(("start", "start_mowing", "clean_area"), "start"),
    **dict.fromkeys(("stop", "stop_cover", "stop_valve", "media_stop", "cancel"), "stop"),
    "stop_cover_tilt": "stop",
    **dict.fromkeys(("pause", "media_pause"), "pause"),
    **dict.fromkeys(("media_play", "play_media", "transfer_queue"), "play"),
    "join": "join",
    "unjoin": "unjoin",
    **dict.fromkeys(("volume_up", "increase_speed", "increment"), "up"),
    **dict.fromkeys(("volume_down", "decrease_speed", "decrement"), "down"),
    **dict.fromkeys(("return_to_base", "dock"), "dock"),
    **{f"alarm_arm_{mode}": "arm" for mode in ("away", "home", "night", "vacation")},
    "alarm_disarm": "disarm",
    "media_next_track": "next",
    "media_previous_track": "previous",
    "press": "press",
    **dict.fromkeys(("add_item", "create_event"), "add"),
    "remove_item": "remove",
    "announce": "announce",
    "volume_set": "volume",
}
_FORMS = {
    Status.CHANGED: "done",
    Status.ALREADY: "already",
    Status.UNDER_WAY: "moving",
    Status.SENT: "sent",
}
_PLAIN_STATES = frozenset(
    {"on", "off", "open", "closed", "playing", "paused"}
    | {"locked", "unlocked", "locking", "unlocking"}
)


def number(value: Any) -> str:
    """Return a number as a person would write it."""
    parsed = as_number(value)
    return str(value) if parsed is None else f"{parsed:.2f}".rstrip("0").rstrip(".")


def _percent(scale: float) -> Callable[[Any], str]:
    return lambda value: f"{round((as_number(value) or 0) * scale)}%"


def _plain(value: Any) -> str:
    return number(value).replace("_", " ")


_VALUES: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("brightness_pct", "percentage", "position", "humidity"), _percent(1)),
    "tilt_position": _percent(1),
    "brightness": _percent(100 / 255),
    "volume_level": _percent(100),
    "temperature": lambda value: f"{number(value)}°",
    "color_temp_kelvin": lambda value: f"{number(value)} K",
    **dict.fromkeys(("color_name", "effect", "hvac_mode", "preset_mode", "fan_mode"), _plain),
    **dict.fromkeys(("mode", "operation_mode", "source", "fan_speed", "value", "option"), _plain),
    "item": str,
    "summary": str,
}


def name_of(name: str, phrases: Phrases, entity_id: str = "") -> str:
    """Return a name with its article, where it takes one."""
    article = phrases.table["words"].get("article")
    bare = re.match(r"(the|my|our)\b|[\w ]+['’]s\b|\w+\.\w+$", name, re.IGNORECASE)
    return f"{article} {name}" if article and not (bare or entity_id.startswith(_PROPER)) else name


def labels(
    entity_ids: Sequence[str], house: House, phrases: Phrases, among: Sequence[str] = ()
) -> list[str]:
    """Return names that tell entities apart, with their rooms or kinds where names do not."""
    states = list(filter(None, map(house.states.get, among or entity_ids)))
    names = Counter(state.name for state in states)
    places = Counter((state.name, house.area_of(state.entity_id)) for state in states)
    found = []
    for key in entity_ids:
        name, area = house.states[key].name if key in house.states else key, house.area_of(key)
        if places[name, area] > 1:
            name = f"{name} {phrases.table['kinds'].get(domain_of(key), '')}".strip()
        elif area and names[name] > 1:
            name = phrases.part("words.placed", name=name, area=area.name)
        found.append(name)
    return found


def subject(
    names: Sequence[str], phrases: Phrases, limit: int = MAX_LISTED, ids: Sequence[str] = ()
) -> dict[str, Any]:
    """Return the `names` of a sentence, and whether they are `plural`. `ids` are their entities."""
    ids = ids or [""] * len(names)
    shown = [name_of(name, phrases, key) for name, key in zip(names, ids, strict=True)]
    if len(shown) > limit + 1:
        shown[limit:] = [phrases.part("words.others", count=len(shown) - limit)]
    plural = phrases.language == ENGLISH and is_plural(names[0]) and not ids[0].startswith(_PROPER)
    return {"names": phrases.join(shown), "plural": plural or len(names) > 1}


def is_plural(name: str) -> bool:
    """Return whether an English name takes "are"."""
    return re.search(r"(?<![su'’])(?<!stair)(?<!ga)(?<!sono)s$", name.lower()) is not None


def out_of_range(error: OutOfRangeError, phrases: Phrases) -> str:
    """Return the question that follows a value which a device cannot take."""
    low, high = (f"{number(each)}{error.unit}" for each in (error.low, error.high))
    return phrases.say("out_of_range", **subject([error.state.name], phrases), low=low, high=high)


def describe(reports: Sequence[Report], phrases: Phrases) -> str:
    """Return what happened. Every word of it comes from a receipt."""
    receipts = [leaf for report in reports for each in report.receipts for leaf in _told(each)]
    groups: dict[tuple[str, str, str], list[Receipt]] = {}
    for receipt in receipts:
        key = _success(receipt, phrases) if receipt.status.ok else _failure(receipt, phrases)
        groups.setdefault(key, []).append(receipt)
    changed = [_deed(each.action, phrases) for each in receipts if each.status is Status.CHANGED]
    sentences = []
    for (phrase, value, service), group in sorted(
        groups.items(), key=lambda g: not g[1][0].status.ok
    ):
        # After "all lights off", nobody needs to hear how many were off already.
        swept = len(group) > MAX_NAMED and _deed(group[0].action, phrases) in changed
        if group[0].status is Status.ALREADY and swept:
            continue
        values = {"value": value, "state": value, "reason": value, "service": service}
        sentences.append(phrases.say(phrase, **_subject_of(group, phrases), **values))
    return " ".join(sentences)


def confirm(actions: Sequence[Action], house: House | None, phrases: Phrases) -> str:
    """Return the question to which a yes means these actions."""
    questions = []
    for given in actions:
        script = house and house.script_behind(given.domain, given.service)
        action = Action("script", "turn_on", (script,)) if script else given
        deed, value = _deed(action, phrases)
        applied = action.data.get("entities") if action.name == "scene.apply" else None
        targets = action.entity_ids or [str(key).lower() for key in applied or ()]
        names = labels(targets, house, phrases) if house else list(targets)
        question = phrases.deed(deed if names else "bare", "ask")
        who = subject(names, phrases, len(names), targets) if names else {}
        questions.append(phrases.say(question, **who, value=value, service=action.name))
    return " ".join(dict.fromkeys(questions))


def _told(receipt: Receipt) -> Iterator[Receipt]:
    """Speak of a group as one, unless some member let it down."""
    yield from (
        (receipt,) if all(member.status.ok for member in receipt.members) else receipt.members
    )


def _deed(action: Action, phrases: Phrases) -> tuple[str, str]:
    """Return the kind of action, and the value that it sets."""
    data = action.data
    deed = _DEEDS.get(action.name) or _DEEDS.get(action.service, "other")
    if "flash" in data:
        return "flash", ""
    if "is_volume_muted" in data:
        return ("mute" if data["is_volume_muted"] else "unmute"), ""
    if action.service == "update_item" and data.get("status") == "completed":
        deed = "complete"
    if step := as_number(data.get("brightness_step_pct", data.get("brightness_step"))):
        return ("up" if step > 0 else "down"), ""
    value = ", ".join(show(data[key]) for key, show in _VALUES.items() if key in data)
    if colour := phrases.table["colours"].get(data.get("color_name")):
        value = value.replace(data["color_name"], colour)
    if (mode := data.get("hvac_mode")) and phrases.language != ENGLISH:
        value = value.replace(mode, phrases.table["state_words"]["raw"].get(mode, mode))
    if "target_temp_low" in data:
        low, high = (f"{number(data.get(f'target_temp_{end}'))}°" for end in ("low", "high"))
        value = phrases.part("words.range", low=low, high=high)
    if (as_number(data.get("transition")) or 0) > MAX_WATCHED_FADE_S and deed in ("on", "off"):
        length = Times(phrases, datetime.now(UTC)).duration(float(data["transition"]), 2)
        return "fade", phrases.part(f"lights.{'to' if value else deed}", value=value, length=length)
    settable = deed == "on" or (deed == "other" and action.service.startswith(("set_", "select_")))
    return ("set" if value and settable else deed), value


def speed_taken(receipt: Receipt, phrases: Phrases) -> str | None:
    """Return the speed that a fan with only a few took, which need not be the one asked for."""
    action, after = receipt.action, receipt.after
    nudged = action.service.endswith("crease_speed") and receipt.status is Status.CHANGED
    if not after or not (nudged or ("percentage" in action.data and receipt.status.done)):
        return None
    now, step = after.number("percentage"), after.number("percentage_step") or 1
    if not now or step == 1:
        return None
    name = phrases.table["words"].get(f"speed_{round(now / step)}") if round(step) == 33 else None
    return str(name or "{value}").format(value=f"{now:.0f}%")


def _success(receipt: Receipt, phrases: Phrases) -> tuple[str, str, str]:
    deed, value = _deed(receipt.action, phrases)
    if speed := speed_taken(receipt, phrases):
        deed, value = "set", speed
    if receipt.entity_id is None:
        return phrases.deed("bare", "sent"), "", receipt.action.name
    return phrases.deed(deed, _FORMS[receipt.status]), value, ""


def _failure(receipt: Receipt, phrases: Phrases) -> tuple[str, str, str]:
    before, after = receipt.before, receipt.after
    english = phrases.language == ENGLISH
    if receipt.status is Status.UNAVAILABLE:
        return "unavailable", "", ""
    if receipt.rule in MISTAKES or receipt.rule == AWAY:
        return AWAY if receipt.rule == AWAY else "slip", "", ""
    if receipt.rule:
        return "refused_because", reason_for(receipt.rule, receipt.detail or "", phrases), ""
    if receipt.status is Status.REFUSED:
        return "rejected", "", ""
    if after and after.state == "jammed":
        return "jammed", "", ""
    plain = before and after and before.state == after.state and after.state in _PLAIN_STATES
    # With an error or a dropped link, the state in the mirror proves nothing.
    if english and plain and after and not receipt.detail and not receipt.action.data:
        return "still", after.state, ""
    return "not_confirmed", "", ""


def reason_for(rule: str, detail: str, phrases: Phrases) -> str:
    """Return why the policy said no. Its own words name the setting, and are English."""
    rule = rule if rule in phrases.table["refusals"] else "other"
    return detail if phrases.language == ENGLISH else phrases.say(f"refusals.{rule}")


def _subject_of(group: Sequence[Receipt], phrases: Phrases) -> dict[str, Any]:
    if len(group) <= MAX_NAMED or not group[0].status.ok:
        if group[0].action.domain == "media_player":  # One television may be two players.
            return subject(list(dict.fromkeys(receipt.name for receipt in group)), phrases)
        ids = [receipt.entity_id or "" for receipt in group]
        return subject([receipt.name for receipt in group], phrases, ids=ids)
    domains = {domain_of(receipt.entity_id or "") for receipt in group}
    kind = phrases.table["kinds"].get(domains.pop()) if len(domains) == 1 else None
    kind = kind or phrases.part("words.devices")
    return {"names": phrases.part("words.many", count=len(group), kind=kind), "plural": True}


def in_words(
    actions: Sequence[Action], house: House, phrases: Phrases, *, in_full: bool = False
) -> str:
    """Return "turn off the Fan", for a slot. Many devices are counted, unless `in_full`."""
    asked = []
    for action in actions:
        if action.name == "assist_satellite.announce":
            asked.append(phrases.say("later.announce", message=action.data.get("message", "")))
            continue
        if action.domain == "notify" and "message" in action.data:
            phones = [house.states[key].name for key in action.entity_ids if key in house.states]
            to = phrases.join(phones) or action.service.removeprefix("mobile_app_").replace(
                "_", " "
            )
            asked.append(phrases.say("later.notify", message=action.data["message"], names=to))
            continue
        if len(action.entity_ids) > MAX_NAMED and not in_full:
            kind = phrases.table["kinds"].get(action.domain, phrases.part("words.devices"))
            many = phrases.part("words.many", count=len(action.entity_ids), kind=kind)
            action = replace(action, entity_ids=(many,))
        asked.append(confirm([action], house, phrases))
    deeds = [each.strip("¿? \u00a0\u202f") for each in dict.fromkeys(asked)]
    # Where the verb comes last, the first word is a name.
    named = phrases.table["deeds"]["on"]["ask"].startswith("{")
    return phrases.join([each if named else each[0].lower() + each[1:] for each in deeds])
