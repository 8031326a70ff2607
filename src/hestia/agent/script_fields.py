"""Ask for a value that a script requires, and read the answer."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from hestia.agent.turn import Turn
from hestia.home.actions import Action
from hestia.home.fields import missing_fields, with_value
from hestia.home.home import Home
from hestia.home.house import Field, House
from hestia.reflex.numbers import read_number
from hestia.reflex.words import ARTICLES, COMMA, read_sentence

Resume = Callable[[Sequence[Action], Turn], Awaitable[None]]

_SAYABLE = {"text", "number", "boolean", "select", "area", "entity"}


async def ask_for_field(turn: Turn, home: Home, actions: Sequence[Action], resume: Resume) -> bool:
    """Ask for the first value that is missing, and return whether there was one."""
    house = home.last_house
    if house is None or not turn.request.origin.present:
        return False

    async def answered(action: Action, field: Field, reply: Turn) -> bool:
        reply.language, agreed = turn.language, turn.phrases.yes_or_no(reply.request.text)
        if agreed is False and "boolean" not in field.selector:
            await reply.say(reply.phrases.say("cancelled"))
            return True
        value = agreed if "boolean" in field.selector else _value(field, reply, home, house)
        if value is not None:
            filled = with_value(action, field, value)
            await resume([filled if each is action else each for each in actions], reply)
        return value is not None

    for action in actions:
        for field in missing_fields(house, action):
            if field.default is None and field.selector.keys() <= _SAYABLE:
                await turn.ask(turn.phrases.say("ask_field", field=field.name))
                turn.conversation.next_up = partial(answered, action, field)
                return True
    return False


def _value(field: Field, reply: Turn, home: Home, house: House) -> Any:
    """Return a reply as the value that a field takes, or None if it is no such value."""
    text, words = reply.request.text.strip(), _words(reply.request.text)
    if "number" in field.selector:
        found = read_number(words, 0)
        if not found or len(words) > found[0] + 1:  # One more word is its unit.
            return None
        return int(found[1]) if found[1] % 1 == 0 else found[1]
    if "select" in field.selector:
        options = field.selector["select"]["options"]
        choices = [(o["label"], o["value"]) if isinstance(o, dict) else (o, o) for o in options]
    elif "area" in field.selector:
        choices = [(area.name, area.id) for area in house.areas.values()]
    elif "entity" in field.selector:
        choices = [(state.name, state.entity_id) for state in home.policy.visible(house)]
    else:
        return text or None
    return next((value for name, value in choices if _words(str(name)) == words), None)


def _words(text: str) -> list[str]:
    return [word for word in read_sentence(text).words if word not in (COMMA, *ARTICLES)]
