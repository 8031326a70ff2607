"""What all kinds of device share: plain orders, named modes, and the way back."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.scales import Ask
from hestia.reflex.lexicon import table
from hestia.reflex.words import Words, keys, name_terms, terms

_MODE_WORDS = {"heating": "heat", "cooling": "cool", "automatic": "auto", "fan": "fan_only"}


class Does(NamedTuple):
    """A service, and the bits of `supported_features` that a device needs to offer it."""

    service: str
    features: int = 0
    data: Mapping[str, Any] = {}


class Modes(NamedTuple):
    """The attribute that lists some options, the service and field that set one, and their name."""

    listed: str
    service: str
    field: str
    attribute: str = "mode"


def services(**named: str | Does | list[Does]) -> dict[str, list[Does]]:
    """Return the services for each op or state, the best first."""
    given = {key: Does(each) if isinstance(each, str) else each for key, each in named.items()}
    return {key: each if isinstance(each, list) else [each] for key, each in given.items()}


ON_OFF = services(on="turn_on", off="turn_off")
SWITCH = ON_OFF | services(toggle="toggle")
APPLIANCE = SWITCH | services(start="turn_on", stop="turn_off")
PRESETS = Modes("preset_modes", "set_preset_mode", "preset_mode")


class Kind:
    """A kind of device. Each fills in the tables, and overrides a method for what is special."""

    OPS = services()
    """The orders that carry no value."""
    SWITCHING = ("on", "off")
    """The ops that activate and deactivate it."""
    MODES: tuple[Modes, ...] = ()
    BOOSTS: tuple[str, ...] = ("boost",)
    """The modes that "boost" asks for, the best first."""
    SETTERS: tuple[str, ...] = ()
    """The services, besides those of `MODES`, whose fields are named as its attributes are."""
    BACK_TO = ON_OFF
    """The service that leads to each state."""

    def __init__(self, **ops: str) -> None:
        """Take the ops of a kind that needs no class of its own."""
        self._ops = self.OPS | services(**ops)

    def action(self, ask: Ask) -> Action | None:
        """Return the call that carries out an order, or None if this device cannot."""
        order = ask.order
        if order.verb == "boost" and not (order.has_value or order.size):
            boosts = (self._mode(ask.state, (word,), order.attribute) for word in self.BOOSTS)
            if boost := next(filter(None, boosts), None):
                return boost
        if order.has_value or ask.nudged:
            return self.adjust(ask)
        if order.op in ("up", "down") and (adjusted := self.adjust(ask)):
            return adjusted
        return None if order.attribute else offered(ask.state, self._ops.get(order.op, ()))

    def adjust(self, ask: Ask) -> Action | None:
        """Return the call that sets or nudges a value. Here, that is a mode, by its name."""
        order = ask.order
        said = order.option or (
            (order.amount.level,) if order.amount and order.amount.level else ()
        )
        wanted = said and order.op in ("set", "on")
        return self._mode(ask.state, said, order.attribute) if wanted else None

    def undo(self, before: State, action: Action) -> Action | None:
        """Return the call that takes an entity back to how it was before an action."""
        if action.service in ("set_value", "increment", "decrement"):
            return call(before, "set_value", value=before.state)
        was = {key: before.attributes.get(key) for key in action.data}
        setters = (*self.SETTERS, *(modes.service for modes in self.MODES))
        if action.service in setters and was and None not in was.values():
            return call(before, action.service, **was)
        return offered(before, self.BACK_TO.get(before.state, ()))

    def _mode(self, state: State, said: Words, attribute: str | None) -> Action | None:
        for modes in self.MODES:
            options = state.attributes.get(modes.listed) or ()
            if attribute in (None, "mode", modes.attribute) and (
                mode := pick_option(said, options)
            ):
                return call(state, modes.service, **{modes.field: mode})
        return None


def offered(state: State, choices: Iterable[Does]) -> Action | None:
    """Return a call of the first service that an entity has the features for."""
    able = (does for does in choices if state.supports(does.features))
    return next((call(state, does.service, **does.data) for does in able), None)


def pick_option(said: Words, options: Iterable[Any]) -> str | None:
    """Return the one option that some words name."""
    names = {str(option): keys(name_terms(str(option))) for option in options}
    cut = table("commands.option_endings").ending(said)
    for wanted in (keys(terms(said)), keys(terms(said[:cut]))):
        alias = _MODE_WORDS.get(" ".join(wanted))
        same = [o for o, name in names.items() if "".join(name) == "".join(wanted) or o == alias]
        part = [o for o, name in names.items() if wanted and name[: len(wanted)] == wanted]
        if len(found := same or part) == 1:
            return found[0]
    return None
