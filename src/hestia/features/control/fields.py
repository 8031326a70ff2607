"""Ask for the values that a script requires."""

from typing import Any

from hestia.features.base import Situation
from hestia.home.actions import Action
from hestia.home.fields import missing_fields, with_value
from hestia.home.house import Field
from hestia.reflex.questions import Option, Wants

_SAYABLE = {"text", "number", "boolean", "select", "area", "entity"}


def with_fields(action: Action, view: Situation) -> Action:
    """Return a call with every value that it requires and that can be said."""
    for field in missing_fields(view.house, action) if view.origin.present else ():
        if field.default is None and field.selector.keys() <= _SAYABLE:
            action = with_value(action, field, _value(field, view))
    return action


def _value(field: Field, view: Situation) -> Any:
    question = view.phrases.say("ask_field", field=field.name)
    if "boolean" in field.selector:
        return view.ask(Wants.EITHER, question)
    if "number" in field.selector:
        number = view.ask(Wants.VALUE, question).number
        return int(number) if number % 1 == 0 else number
    if "select" in field.selector:
        listed = field.selector["select"]["options"]
        pairs = ((o["value"], o["label"]) if isinstance(o, dict) else (o, o) for o in listed)
        options = [Option(value, str(label)) for value, label in pairs]
    elif "area" in field.selector:
        options = [Option(area.id, area.name, area.aliases) for area in view.house.areas.values()]
    elif "entity" in field.selector:
        options = list(map(Option, view.index.names))
    else:
        return view.ask(Wants.WORDS, question)
    return view.ask(Wants.CHOICE, question, options).ids[0]
