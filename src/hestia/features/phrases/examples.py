"""Sentences that work in this house, made from its own devices."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from hestia.features.base import Situation
from hestia.reflex.meaning import Unread
from hestia.reflex.reflex import parse
from hestia.replies.wording import name_of

# Each key of the phrases' `examples`, its topic, and the devices that can fill its slots.
_EXAMPLES = (
    ("room_lights", "lights", "light"),
    ("temperature", "climate", "climate"),
    ("close", "covers", "cover.blind cover.curtain cover.shade cover.shutter cover.none"),
    ("add_item", "lists", "todo"),
    ("timer", "time", ""),
    ("brightness", "lights", "light"),
    ("which_lights", "questions", "light"),
    ("turn_on", "devices", "switch fan"),
    ("lock", "doors", "lock"),
    ("is_locked", "questions", "lock"),
    ("pause", "media", "media_player"),
    ("scene", "scenes", "scene"),
    ("vacuum", "devices", "vacuum"),
    ("weather", "questions", "weather"),
    ("calendar", "questions", "calendar"),
    ("reminder", "time", ""),
    ("alarm", "time", ""),
)
TRIED = 3
"""How many devices are tried for one example."""


@dataclass(frozen=True, slots=True)
class Example:
    """One thing to say."""

    topic: str
    text: str


def examples(view: Situation, about: Collection[str] | None = None) -> Iterator[Example]:
    """Yield sentences in the speaker's language, for the speaker's room first, or for some ids."""
    view = replace(view, origin=replace(view.origin, language=view.phrases.language))
    for key, topic, selectors in _EXAMPLES:
        texts = (
            view.phrases.say(f"examples.{key}", **each)
            for each in _slots(key, selectors, view, about)
        )
        for text in texts:
            if any(not isinstance(each.meaning, Unread) for each in parse(text, view)):
                yield Example(topic, text)
                break


def _slots(
    key: str, selectors: str, view: Situation, about: Collection[str] | None
) -> list[dict[str, str]]:
    if not selectors:
        return [{}] if about is None else []
    index, areas = view.index, view.house.areas
    ids = [
        each
        for each in index.selected(*selectors.split()) - index.settings
        if about is None or each in about
        if view.state(each).available and not view.house.entries[each].secondary
        if (key != "room_lights" or each in index.area)
        if key != "brightness"
        or view.state(each).attributes.get("supported_color_modes") != ["onoff"]
    ]
    if key == "turn_on":
        ids = list(view.without_doors(ids))
    ids.sort(key=lambda each: (not view.in_room([each]), len(view.state(each).name), each))
    rooms = {each: areas[index.area[each]].name for each in ids if each in index.area}
    return [
        {"name": name_of(view.state(each).name, view.phrases, each), "room": rooms.get(each, "")}
        for each in ids[:TRIED]
    ]
