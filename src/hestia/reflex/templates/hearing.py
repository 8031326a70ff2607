"""Match a whole sentence against a language's templates."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hassil.expression import TextChunk
from hassil.intents import Intents, SlotList, TextSlotList, TextSlotValue
from hassil.recognize import RecognizeResult, recognize_all

from hestia.home.house import domain_of
from hestia.reflex.templates.grammar import Grammar
from hestia.reflex.templates.names import SLOTS, Mention, Mentions, mentions
from hestia.reflex.view import View

# Templates such as "lights off" need a room to match. Whether there is one is settled later.
_ANY_ROOM = {"area": {"value": "here", "text": ""}}
_APPLIANCES = ("light.any", "switch.any", "vacuum.any")
_UNUSUAL_NUMBER = re.compile(r"\d{3}|-\d")


@dataclass(frozen=True, slots=True)
class Heard:
    """One way in which a sentence matches."""

    intent: str
    response: str
    values: Mapping[str, Any]
    """The slots, other than the name and the place."""
    texts: Mapping[str, str]
    """Every slot, in the speaker's words."""
    named: tuple[str, ...] | None
    """The entities that have the name, hidden ones too. None if no name was said."""
    areas: frozenset[str] | None
    """The areas that were said, by name or by floor."""
    everywhere: bool
    free_text: tuple[str, ...]
    """What wildcards took: an item for a list, a message, something to play."""
    loose: bool
    """Whether it took a guess: other accents, or a general verb for a lock."""
    literal: int
    """How many letters the template itself matched."""
    names: tuple[str, ...] = ()
    """The name that was said, as the house writes it."""
    may_be_a_device: bool = False
    """Whether what is to be played would be switched on, if the house had a device so called."""


def hear(text: str, grammar: Grammar, view: View) -> list[Heard]:
    """Return the ways to read a sentence, the best first."""
    found = mentions(text, view.index, grammar.language)
    lists: dict[str, SlotList] = {
        slot: TextSlotList(name=slot, values=_values(slot, found[slot].values())) for slot in SLOTS
    }

    def match(intents: Intents, more: Mapping[str, SlotList]) -> list[RecognizeResult]:
        results = recognize_all(text, intents, {**lists, **more}, intent_context=_ANY_ROOM)
        return [each for each in results if intents.settings.ignore_whitespace or _is_spaced(each)]

    results = match(grammar.questions, {}) + match(grammar.commands, {})
    if not any(map(_is_literal, results)) and _UNUSUAL_NUMBER.search(text):
        results += filter(_is_literal, match(grammar.commands, grammar.any_number))
    if not any(map(_is_literal, results)):
        # "Start a timer" is no song. "Play jazz in an hour" is a timer too.
        results = match(grammar.timers, {}) or results
    # A wildcard takes anything, so it never stands in for a literal match that comes to nothing.
    results = list(filter(_is_literal, results)) or results
    matches = _merged(_heard(result, found, view) for result in sorted(results, key=_rank))
    if queries := {
        each.values["search_query"] for each in matches if "search_query" in each.values
    }:
        unknown = [Mention(query, _APPLIANCES, exact=True) for query in queries]
        names = TextSlotList(name="name", values=_values("name", unknown))
        if any(map(_is_literal, match(grammar.commands, {"name": names}))):
            known = not queries.isdisjoint(found["name"])
            return (
                [] if known else [replace(each, may_be_a_device=_is_bare(each)) for each in matches]
            )
    return matches


def _is_bare(heard: Heard) -> bool:
    """Return whether nothing but its verb shows that something is to be played."""
    return heard.named is None and "media_class" not in heard.values


def _values(slot: str, found: Iterable[Mention]) -> list[TextSlotValue]:
    values: list[TextSlotValue] = []
    for mention in found:
        domains = sorted(set(map(domain_of, mention.ids))) if slot == "name" else []
        contexts: list[dict[str, Any] | None] = [{"domain": domain} for domain in domains]
        values += (
            TextSlotValue(TextChunk(mention.text), mention.text, context)
            for context in contexts or [None]
        )
    return values


def _is_spaced(result: RecognizeResult) -> bool:
    """Return False if the ending of a room's name was read as a number, as Danish "-et" can be."""
    spans = [(each, each.text_span) for each in result.entities_list if each.text_span]
    ends = {span[1] for each, span in spans if each.name in SLOTS}
    return not any(
        isinstance(each.value, int | float) and each.text.isalpha() and span[0] in ends
        for each, span in spans
    )


def _is_literal(result: RecognizeResult) -> bool:
    return not any(entity.is_wildcard for entity in result.entities_list)


def _rank(result: RecognizeResult) -> tuple[int, int, int, str]:
    """Order matches as Home Assistant does: by the name's length, then by the literal text."""
    name = result.entities.get("name")
    free = sum(len(entity.text) for entity in result.entities_list if entity.is_wildcard)
    return (
        -len(name.text.strip()) if name and not name.is_wildcard else 0,
        free,
        -result.text_chunks_matched,
        result.intent.name,
    )


def _heard(result: RecognizeResult, found: Mentions, view: View) -> Heard:
    entities = result.entities
    said = {
        slot: found[slot].get(str(entities[slot].value), Mention("", (), exact=True))
        for slot in SLOTS
        if slot in entities and entities[slot].text and not entities[slot].is_wildcard
    }
    areas = frozenset(said["area"].ids) if "area" in said else None
    if "floor" in said:
        on_floor = {a.id for a in view.house.areas.values() if a.floor_id in said["floor"].ids}
        areas = frozenset(on_floor if areas is None else on_floor & areas)
    domain = result.context.get("domain")
    named = said["name"].ids if "name" in said else None
    allowed = result.intent_data.requires_context.get("domain") or ("light",)
    return Heard(
        result.intent.name,
        result.response or "default",
        {
            slot: each.value.strip() if isinstance(each.value, str) else each.value
            for slot, each in entities.items()
            if slot not in SLOTS
        },
        {slot: each.text.strip() or str(each.value) for slot, each in entities.items()},
        named and tuple(key for key in named if domain in (None, domain_of(key))),
        areas,
        (result.intent_metadata or {}).get("slot_combination") == "domain_all",
        tuple(each.text.strip() for each in result.entities_list if each.is_wildcard),
        not all(each.exact for each in said.values())
        or (domain in ("lock", "cover") and "light" in allowed),
        result.text_chunks_matched,
        said["name"].names if "name" in said else (),
    )


def _merged(matches: Iterable[Heard]) -> list[Heard]:
    """Join matches that differ only in the kind of device, as for a fan and a lamp of one name."""
    merged: dict[object, Heard] = {}
    for heard in matches:
        values = repr(sorted(heard.values.items()))
        key = heard.intent, heard.texts.get("name"), heard.areas, heard.everywhere, values
        first = merged.setdefault(key, heard)
        if first.named and heard.named:
            merged[key] = replace(first, named=tuple(dict.fromkeys(first.named + heard.named)))
    return list(merged.values())
