"""What each of Home Assistant's intents means."""

import re
from dataclasses import replace

from hestia.home.actions import Basis
from hestia.home.house import domain_of
from hestia.reflex.meaning import (
    Announce,
    ChangeList,
    Control,
    Intent,
    Meaning,
    Order,
    Play,
    Query,
    Target,
    Targets,
    Value,
    Weather,
)
from hestia.reflex.resolve.errands import find_lists
from hestia.reflex.templates.hearing import Heard
from hestia.reflex.templates.names import plain
from hestia.reflex.templates.timers import timer_meaning
from hestia.reflex.view import Hearing
from hestia.reflex.words import Term, capitalised, keys, name_terms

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
    "HassTurnOff": ("", "deactivate"),
    "HassTurnOn": ("", "activate"),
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
_DOMAINS = {
    **{intent: row[0] for intent, row in (_PLAIN | _LEVELS).items()},
    "HassClimateSetFanMode": "climate",
    "HassLightSet": "light",
    "HassSetVolumeRelative": "media_player",
}
_LISTS = {
    "HassListAddItem": "add",
    "HassListCompleteItem": "complete",
    "HassListRemoveItem": "remove",
    "HassShoppingListAddItem": "add",
    "HassShoppingListCompleteItem": "complete",
}
_SIMPLE = {
    "HassGetCurrentDate": "date",
    "HassGetCurrentTime": "time",
    "HassNevermind": "never_mind",
    "HassRespond": "small_talk",
}
# Each state that a template can ask about, as the lexicon has it, and whether it is the opposite.
_STATES = {
    "on": ("on", False),
    "off": ("on", True),
    "open": ("open", False),
    "closed": ("open", True),
    "locked": ("locked", False),
    "unlocked": ("locked", True),
    "home": ("home", False),
    "not_home": ("home", True),
}
# Most windows and doors are known by a contact, and are no cover.
_CONTACTS = {
    "cover.door": "binary_sensor.door",
    "cover.garage": "binary_sensor.garage_door",
    "cover.window": "binary_sensor.window",
}


def meaning_of(heard: Heard, view: Hearing, basis: Basis) -> Meaning | None:
    """Return what a match means, if Hestia handles its intent."""
    intent, values = heard.intent, heard.values
    if intent in _DOMAINS:
        order = _order(heard, view.sentence.text)
        targets = Targets((_target(heard, view, _DOMAINS[intent]),))
        return Control(order, targets, basis) if order else None
    if intent in _LISTS:
        return ChangeList(_LISTS[intent], capitalised(values["item"]), _list(heard, view))
    if intent in _SIMPLE:
        return Intent(_SIMPLE[intent])
    if "Timer" in intent:
        return timer_meaning(heard, _target(heard, view).rooms)
    if intent == "HassVacuumCleanArea":
        # The room says where to clean, and not where the vacuum is.
        room = replace(_target(heard, view), here=heard.areas is None)
        return Control(Order("start", kind="vacuum"), Targets((room,)), basis)
    if intent == "HassMediaSearchAndPlay":
        player, basis = _target(heard, view, "media_player"), _doubted(heard, basis)
        kind = values.get("media_class")
        return Play(values["search_query"], player, media_class=kind, by_title=True, basis=basis)
    return Announce(values["message"]) if intent == "HassBroadcast" else _question(heard, view)


def _doubted(heard: Heard, basis: Basis) -> Basis:
    return Basis.DOUBTED if heard.may_be_a_device else basis


def _target(heard: Heard, view: Hearing, domain: str = "") -> Target:
    areas = view.house.areas
    rooms = None if heard.areas is None else tuple(sorted(areas[key].name for key in heard.areas))
    said = (heard.texts["name"],) if heard.named is not None else ()
    target = Target(said, every=heard.everywhere, guessed=heard.loose, rooms=rooms)
    if heard.named is not None:
        kinds = tuple(dict.fromkeys(map(domain_of, heard.named)))
        return replace(target, names=heard.names or said, kinds=kinds)
    classes, domain = heard.values.get("device_class"), heard.values.get("domain", domain)
    if classes is None:
        return replace(target, kinds=(domain,) * bool(domain))
    # One language has "blinds" for the class.
    names = [classes] if isinstance(classes, str) else classes
    kinds = tuple(f"{domain or 'cover'}.{name.replace('blinds', 'blind')}" for name in names)
    return replace(target, kinds=kinds)


def _list(heard: Heard, view: Hearing) -> Target:
    if heard.named is not None:
        return _target(heard, view)
    shopping = Target(whole=(Term("shopping"),))
    return shopping if find_lists(shopping, view) else Target(whole=(Term("list"),))


def _order(heard: Heard, text: str) -> Order | None:
    intent, values = heard.intent, heard.values
    if intent in _PLAIN:
        return Order(_PLAIN[intent][1])
    if intent == "HassLightSet":
        return _light(heard)
    if intent == "HassClimateSetFanMode":
        return Order("set", "speed", option=(values["fan_mode"],))
    if intent == "HassSetVolumeRelative":
        if isinstance(step := values["volume_step"], str):
            return Order(step, "volume")
        return Order("up" if step > 0 else "down", "volume", Value(abs(step), "%", "by"))
    _, slot, attribute, unit = _LEVELS[intent]
    # A template may accept a unit, and never reports it.
    if unit == "°" and (scale := re.search(r"fahrenheit|celsius|(?<=°)[cf]\b", text.lower())):
        unit = f"°{scale[0][0].upper()}"
    return Order("set", attribute, Value(float(values[slot]), unit, "to"))


def _light(heard: Heard) -> Order | None:
    values = heard.values
    if "brightness" in values:
        return Order("set", "brightness", Value(float(values["brightness"]), "%", "to"))
    if "color" in values:
        return Order("set", colour=values["color"].replace(" ", ""))
    if "temperature" not in values:
        return None
    # "Candlelight" is as warm as the lamp goes. A number beyond its range is questioned.
    if heard.texts["temperature"].isdigit():
        return Order("set", amount=Value(float(values["temperature"]), "K", "to"))
    return Order("set", kelvin=int(values["temperature"]))


def _question(heard: Heard, view: Hearing) -> Query | Weather | None:
    if heard.intent == "HassGetWeather":
        return Weather(source=replace(_target(heard, view, "weather"), rooms=None))
    if heard.intent == "HassClimateGetTemperature":
        target = _target(heard, view)
        if not (target.exact or target.rooms or view.room):
            target = replace(target, kinds=("climate",))
        return Query("value", Targets((target,)), aspect="temperature", setting=_is_set(heard))
    if heard.intent != "HassGetState":
        return None
    target = _target(heard, view)
    contacts = tuple(_CONTACTS[kind] for kind in target.kinds if kind in _CONTACTS)
    target = replace(target, kinds=target.kinds + contacts)
    query = Query("whether" if target.names else "which", Targets((target,)))
    wanted = heard.values.get("state")
    if heard.free_text:
        zones = view.house.of_domain("zone")
        named = (z for z in zones if plain(z.name) == plain(heard.free_text[0]))
        wanted = next(("home" if z.entity_id == "zone.home" else z.name for z in named), None)
        if wanted is None and not target.names:
            return None
    if wanted in _STATES:
        return replace(query, state=_STATES[wanted][0], reverse=_STATES[wanted][1])
    return replace(query, at=keys(name_terms(wanted))) if wanted else query


def _is_set(heard: Heard) -> bool:
    return "target" in heard.response
