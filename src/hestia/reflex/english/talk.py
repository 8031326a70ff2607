"""Tell an order from talk that only looks like one, and a plain order from a loose one."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from hestia.home.actions import Action
from hestia.home.sensitivity import guards_the_house
from hestia.reflex.english.courtesy import Core
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import Index, everyday_words
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Order
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words, name_keys, stem

_ROBOTS = ("vacuum", "lawn_mower")
_CHORES = frozenset({"cleaning", "mowing", "vacuuming"})


def is_talk(core: Core) -> bool:
    """Return whether words are an idiom, or a question such as "any lights on"."""
    if table("commands.sayings").whole(core.words) and not core.requested:
        return True
    opening = table("commands.open_questions").skip(core.words)
    return opening > 0 and not starts_a_command(core.words)


def is_about_a_pan(words: Words) -> bool:
    """Return True for "turn the heat down, it is boiling over"."""
    return "heat" in words and table("commands.cooking").occurs_in(words)


def is_news(order: Order, noun: Words, core: Core) -> bool:
    """Return whether words with no verb tell or ask: "door still open", "bright in here"."""
    if core.requested or order.op in ("up", "down"):
        return False
    if order.op == "set":
        named = order.kelvin or (order.amount and order.amount.level)
        placed = noun[:1] in (("in",), ("here",)) and core.words[0] != noun[0]
        return bool(named and placed) or (noun == ("all",) and core.words[-1] == "all")
    lasting = "still" in core.words and "still" not in noun
    contracted = any(
        word.endswith("'s") and following in ("on", "off", "open", "out")
        for word, following in pairwise(core.words)
    )
    return lasting or contracted or noun[:1] in (("a",), ("an",)) or "anywhere" in noun


def says_too_little(order: Order, noun: Words, core: Core, subjects: tuple[str, ...]) -> bool:
    """Return whether a command is as likely everyday talk: "cool", "I need to go home"."""
    unnamed = not noun and not order.has_value
    chore = core.intention == "duty" and order.kind not in (None, "light")
    if chore or (core.intention and unnamed and order.op != "lock"):
        return True
    # "I need to switch off" names no switch, and a door that is drawn is on paper.
    if (noun == ("to", "switch") or (order.terse and noun == ("switch",))) or (
        order.verb == "draw" and not {"door", "gate", "garage"}.isdisjoint(noun)
    ):
        return True
    if order.op == "dock" and noun in ((), ("it",)):
        return not subjects
    one_word = unnamed and len(core.words) == 1 and not order.terse
    return one_word and not core.requested and bool(order.kind or order.attribute == "heat")


def is_exclaimed(name: Words, view: Hearing) -> bool:
    """Return whether a scene's name is only remarked on: "great dinner", "ugh, bedtime"."""
    said = view.sentence.words
    before = said[: said.index(name[0])] if name[0] in said else ()
    return not table("commands.exclamations").words.isdisjoint(before)


def misfits(order: Order, noun: Words, core: Core, actions: Sequence[Action]) -> bool:
    """Return whether the words are not said of such devices: "start cleaning the oven"."""
    if order.op in ("start", "stop") and not order.kind:
        chore = not _CHORES.isdisjoint(set(core.words).difference(noun))
        return chore and any(action.domain not in _ROBOTS for action in actions)
    if order.op != "off" or "off" in core.words or "out" not in core.words or "out" in noun:
        return False
    # Only what burns is put out. "Heating out" is a fault, and "put the washing out" a chore.
    if not table("commands.burning").words.isdisjoint(name_keys(noun)):
        return False
    return order.terse or any(action.domain != "light" for action in actions)


def is_plain(order: Order, noun: Words, core: Core) -> bool:
    """Return whether it is unmistakably an order, which a sensitive action needs to run at once."""
    loose = core.hedged or core.intention in ("duty", "query")
    return order.verb in _plain_verbs() and bool(noun) and not loose


def is_doubtful(
    order: Order, noun: Words, core: Core, actions: Sequence[Action], view: Hearing
) -> bool:
    """Return whether to ask first, though nothing in it need be sensitive."""
    amount = order.amount
    heats = any(each.domain in ("climate", "water_heater") for each in actions)
    # "Open the vent at 30" may give a temperature, and "heating on at 20" a time.
    at = amount and amount.lead == "at" and not amount.unit
    unclear = at and (order.op in ("open", "close") or (order.op == "on" and heats))
    if unclear or (heats and is_about_a_pan(view.sentence.words)):
        return True
    if "your" in noun and order.op != "dock" and not core.requested and not order.attribute:
        return True  # "Turn your light off" is for a child.
    # Most doors have no motor, so "shut the door" means the garage's only in the garage.
    moved = (each.entity_ids[0] for each in actions if each.service == "close_cover")
    if name_keys(noun) == ("door",) and any(view.house.area_of(key) != view.room for key in moved):
        return True
    if order.verb in _plain_verbs() and order.op != "start":
        return core.words == ("arm",) and not core.requested
    # "Hurry, speed up", "clean up" and "heat it up" are as often said to a person.
    bodily = order.attribute == "speed" and {"fan", "fans"}.isdisjoint(core.words)
    bodily |= order.attribute == "heat" and not order.terse
    unnamed = noun in ((), ("it",)) and not (view.subjects or amount or order.size)
    if unnamed and not core.requested and (bodily or core.words == ("clean", "up")):
        return True
    terse = order.terse and not core.requested
    if terse and _is_a_stray_word(noun, view.index):
        return True
    for action in actions:
        key = action.entity_ids[0]
        if action.service == "open_valve" and key in view.index.mains():
            return True
        if terse and (action.service == "press" or action.service.startswith("alarm_arm")):
            return True
        if terse and action.domain in ("script", "scene") and core.words[0] == "on":
            return True  # "On movie night" may be a time.
        # "Garage door closed" may be news, and somebody may be standing under it.
        told = terse and action.service == "close_cover" and core.words[-1] in ("closed", "shut")
        if told and guards_the_house(view.house, key):
            return True
    return False


def _is_a_stray_word(noun: Words, index: Index) -> bool:
    """Return whether an everyday word only happens to be in a name: "left off", "dry off"."""
    if len(noun) != 1 or stem(noun[0]) not in everyday_words():
        return False
    name = name_keys(noun)
    if noun[0] not in data("commands.stray_words") and index.areas_with_word(noun[0]):
        return False  # "Bath off" is the Master Bath.
    return name not in index.by_name and name not in index.places


@cache
def _plain_verbs() -> frozenset[str]:
    return frozenset(data("commands.plain_verbs"))
