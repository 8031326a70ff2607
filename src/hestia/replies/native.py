"""Render a language's own replies, which are Jinja templates written for Home Assistant."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from jinja2 import Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from hestia.home.house import State, as_number
from hestia.home.receipts import Report, Status
from hestia.reflex.language import ENGLISH
from hestia.reflex.meaning import Native, Query, Value
from hestia.reflex.readings import is_known
from hestia.reflex.templates.grammar import load, variants
from hestia.replies import wording
from hestia.replies.view import WordedView

_LOGGER = logging.getLogger(__name__)
_RAISE = object()
_OPENINGS = ("door", "garage_door", "opening", "window")
_GAP = re.compile(r"\bNone\b")


@dataclass(frozen=True, slots=True, eq=False)
class _Shown:
    """What a template may read of an entity."""

    entity_id: str
    domain: str
    name: str
    state: str
    state_with_unit: str
    attributes: Mapping[str, Any]

    @property
    def hass_state(self) -> str:
        return self.state

    def __eq__(self, other: object) -> bool:
        # Several languages write `state == "not_home"`.
        return other is self or other == self.state

    def __hash__(self) -> int:
        return hash(self.state)


def native_reply(
    native: Native,
    view: WordedView,
    matched: Sequence[State] = (),
    unmatched: Sequence[State] = (),
    **slots: Any,
) -> str | None:
    """Return the language's reply to a match, unless it has none that makes sense here."""
    source = load(native.language).responses.get(native.intent, {}).get(native.response)
    yes, no = ([_shown(state, view) for state in each] for each in (matched, unmatched))
    states = (*matched, *unmatched)
    attributes = {state.entity_id: state.attributes for state in states}
    if not native.placed:
        # The room of what it is about, which need not be the speaker's.
        rooms = {view.house.areas.get(view.index.area.get(key, "")) for key in attributes}
        slots.setdefault("area", room.name if len(rooms) == 1 and (room := rooms.pop()) else None)
    return _render(
        source,
        slots={**dict(native.slots), **slots},
        state=next(iter(yes + no), None),
        query={"matched": yes, "unmatched": no},
        state_attr=lambda entity_id, name: attributes.get(entity_id, {}).get(name),
    )


def native_error(language: str | None, error: str) -> str | None:
    """Return one of the language's errors, such as `no_intent`."""
    return next((_render(load(each).errors.get(error)) for each in variants(language)), None)


def native_success(native: Native, reports: Sequence[Report], view: WordedView) -> str | None:
    """Return the language's reply to a command, if that says no more than the receipts do."""
    receipts = [receipt for report in reports for receipt in report.receipts]
    statuses = {receipt.status for receipt in receipts}
    # The language's reply says "closed", though the blind may only have started to move.
    exact = Status.CHANGED in statuses and statuses <= {Status.CHANGED, Status.ALREADY}
    free_text = not {"item", "message", "search_query"}.isdisjoint(dict(native.slots))
    if not receipts or (view.phrases.language != ENGLISH and not exact and not free_text):
        return None
    # A player that cannot be switched off has only been stopped.
    if native.intent == "HassTurnOff" and any("media_" in r.action.service for r in receipts):
        return None
    # It would repeat the number that was said, where a fan or a range took others.
    if any(
        wording.speed_taken(r, view.phrases) or "target_temp_low" in r.action.data for r in receipts
    ):
        return None
    # The sentence held the value that was out of range, and not the one that was set.
    if any(isinstance(answer, Value) for answer in view.answers.values()):
        return None
    states = [state for each in receipts if (state := each.after or each.before)]
    if native.intent == "HassVacuumCleanArea" and not native.placed:
        return native_reply(native, view, states, area=view.room and view.room.name)
    return native_reply(native, view, states)


def native_answer(
    native: Native, query: Query, truths: Mapping[str, bool | None], view: WordedView
) -> str | None:
    """Return the language's answer, with a word on each device that it cannot take into account."""
    known = [state for state in map(view.state, truths) if is_known(state)]
    text: str | None = ""
    if known and query.target.names and known[0].domain == "person":
        text = _whereabouts(native, known[0], truths, view)
    elif known and query.aspect:
        told = [_temperature(native, state, len(known) > 1, view) for state in known]
        text = None if None in told else ". ".join((each or "").rstrip(".") for each in told)
    elif known:
        matched = [state for state in known if truths[state.entity_id]]
        text = native_reply(native, view, matched, [s for s in known if s not in matched])
    if text is not None and (missing := [key for key in truths if view.state(key) not in known]):
        who = wording.subject(view.labels(missing), view.phrases, limit=2)
        return f"{text.rstrip('.')}. {view.phrases.say('unavailable', **who)}".removeprefix(". ")
    return text


def _whereabouts(
    native: Native, person: State, truths: Mapping[str, bool | None], view: WordedView
) -> str | None:
    words, slots = view.phrases.table.get("states", {}), dict(native.slots)
    if person.state in ("home", "not_home") and person.state in words:
        return f"{person.name} {words['person']} {words[person.state]}."
    if "state" not in slots:
        # The place was said in words that may not be the zone's name, so "no" could be false.
        return native_reply(replace(native, response="where"), view, [person])
    there = truths[person.entity_id]
    return native_reply(native, view, [person] if there else [], [] if there else [person])


def _temperature(native: Native, state: State, among_others: bool, view: WordedView) -> str | None:
    """Name a sensor with its reading, unless it is the room's own: it may be the fridge's."""
    own = any(area.temperature_entity_id == state.entity_id for area in view.house.areas.values())
    if state.domain != "sensor" or (own and not among_others):
        return native_reply(native, view, [state])
    one = replace(native, intent="HassGetState", response="one")
    return native_reply(one, view, [state], name=state.name)


def _shown(state: State, view: WordedView) -> _Shown:
    words, number = view.phrases.table.get("states", {}), state.number()
    value = state.state if number is None else f"{round(number, 2):.15g}"
    unit = state.attributes.get("unit_of_measurement")
    spoken = f"{value} {unit}" if unit else words.get(_as_opening(state), value)
    return _Shown(state.entity_id, state.domain, state.name, value, spoken, state.attributes)


def _as_opening(state: State) -> str:
    """Return a state, as `open` or `closed` for the contact of a door or a window."""
    if state.domain == "binary_sensor" and state.device_class in _OPENINGS:
        return {"on": "open", "off": "closed"}.get(state.state, state.state)
    return state.state


def _render(source: str | None, **variables: Any) -> str | None:
    if not source:
        return None
    try:
        text = " ".join(_compiled(source).render(variables).split())
    except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as err:
        _LOGGER.debug("A reply of home-assistant-intents did not render: %s", err)
        return None
    # "None degrees" is what a template makes of a reading that the device lacks.
    return None if _GAP.search(text) else text or None


@lru_cache(maxsize=256)
def _compiled(source: str) -> Template:
    return _environment().from_string(source)


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(extensions=["jinja2.ext.loopcontrols", "jinja2.ext.do"])
    environment.filters.update(float=_float, int=_int, round=_round)
    return environment


def _float(value: Any, default: Any = _RAISE) -> Any:
    """Convert as Home Assistant does. Jinja's own filter would report "unknown" as 0 degrees."""
    number = as_number(value)
    if number is None and default is _RAISE:
        raise ValueError(f"{value!r} is not a number")
    return default if number is None else number


def _int(value: Any, default: Any = _RAISE) -> Any:
    return _float(value, default) if as_number(value) is None else int(float(value))


def _round(value: Any, precision: int = 0) -> float:
    return float(round(_float(value), precision)) if precision else round(_float(value))
