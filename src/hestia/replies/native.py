"""Reply as Home Assistant does in a language, where that says no more than is true."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hestia.home.house import OPENINGS, State
from hestia.home.receipts import Report, Status
from hestia.reflex.language import ENGLISH
from hestia.reflex.meaning import Query, Value
from hestia.reflex.readings import is_known
from hestia.replies import wording
from hestia.replies.view import WordedView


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
    view: WordedView,
    matched: Sequence[State] = (),
    unmatched: Sequence[State] = (),
    **slots: Any,
) -> str | None:
    """Return the language's reply to a match, unless it has none that makes sense here."""
    if (native := view.native) is None:
        return None
    from hestia.replies import templates

    yes, no = ([_shown(state, view) for state in each] for each in (matched, unmatched))
    states = (*matched, *unmatched)
    attributes = {state.entity_id: state.attributes for state in states}
    if not native.placed:
        # The room of what it is about, which need not be the speaker's.
        rooms = {view.house.areas.get(view.index.area.get(key, "")) for key in attributes}
        slots.setdefault("area", room.name if len(rooms) == 1 and (room := rooms.pop()) else None)
    return templates.response(
        native,
        slots={**dict(native.slots), **slots},
        state=next(iter(yes + no), None),
        query={"matched": yes, "unmatched": no},
        state_attr=lambda entity_id, name: attributes.get(entity_id, {}).get(name),
    )


def native_error(language: str | None, error: str) -> str | None:
    """Return one of the language's errors, such as `no_intent`."""
    from hestia.replies import templates

    return templates.error(language, error)


def native_success(reports: Sequence[Report], view: WordedView) -> str | None:
    """Return the language's reply to a command, if that says no more than the receipts do."""
    if (native := view.native) is None:
        return None
    receipts = [receipt for report in reports for receipt in report.receipts]
    statuses = {receipt.status for receipt in receipts}
    # The language's reply says "closed", though the blind may only have started to move.
    exact = Status.CHANGED in statuses and statuses <= {Status.CHANGED, Status.ALREADY}
    free_text = not {"item", "message", "search_query"}.isdisjoint(dict(native.slots))
    if not receipts or (view.phrases.language != ENGLISH and not exact and not free_text):
        return None
    # Its Italian leaves a gap for a room's lights, and says "all the blinds" of a room's own.
    if native.language == "it" and (
        native.intent == "HassLightSet" or "device_class" in dict(native.slots)
    ):
        return None
    # Its Polish cannot decline a room's name: "w kuchnia".
    if native.language == "pl" and "name" not in dict(native.slots) and not free_text:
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
        return native_reply(view, states, area=view.room and view.room.name)
    return native_reply(view, states)


def native_answer(query: Query, truths: Mapping[str, bool | None], view: WordedView) -> str | None:
    """Return the language's answer, with a word on each device that it cannot take into account."""
    known = [state for state in map(view.state, truths) if is_known(state)]
    text: str | None = ""
    if known and query.target.names and known[0].domain == "person":
        text = _whereabouts(known[0], truths, view)
    elif known and query.aspect:
        told = [_temperature(state, len(known) > 1, view) for state in known]
        text = None if None in told else ". ".join((each or "").rstrip(".") for each in told)
    elif known:
        matched = [state for state in known if truths[state.entity_id]]
        text = native_reply(view, matched, [s for s in known if s not in matched])
    if text is not None and (missing := [key for key in truths if view.state(key) not in known]):
        who = view.subject(missing)
        return f"{text.rstrip('.')}. {view.phrases.say('unavailable', **who)}".removeprefix(". ")
    return text


def _whereabouts(person: State, truths: Mapping[str, bool | None], view: WordedView) -> str | None:
    if person.state in ("home", "not_home") and (word := _words(view).get(person.state)):
        return view.phrases.part("whereabouts", names=person.name, plural=False, state=word)
    if view.native and "state" not in dict(view.native.slots):
        # The place was said in words that may not be the zone's name, so "no" could be false.
        return native_reply(_as(view, response="where"), [person])
    there = truths[person.entity_id]
    return native_reply(view, [person] if there else [], [] if there else [person])


def _temperature(state: State, among_others: bool, view: WordedView) -> str | None:
    """Name a sensor with its reading, unless it is the room's own: it may be the fridge's."""
    own = any(area.temperature_entity_id == state.entity_id for area in view.house.areas.values())
    if state.domain != "sensor" or (own and not among_others):
        return native_reply(view, [state])
    return native_reply(_as(view, intent="HassGetState", response="one"), [state], name=state.name)


def _as(view: WordedView, **match: Any) -> WordedView:
    return replace(view, native=view.native and replace(view.native, **match))


def _words(view: WordedView) -> Mapping[str, str]:
    """Return the words for states, unless they would be English ones in another language."""
    return view.phrases.table["states"] if view.phrases.language != ENGLISH else {}


def _shown(state: State, view: WordedView) -> _Shown:
    words, number = _words(view), state.number()
    value = state.state if number is None else f"{round(number, 2):.15g}"
    unit = state.attributes.get("unit_of_measurement")
    spoken = f"{value} {unit}" if unit else words.get(_as_opening(state), value)
    return _Shown(state.entity_id, state.domain, state.name, value, spoken, state.attributes)


def _as_opening(state: State) -> str:
    """Return a state, as `open` or `closed` for the contact of a door or a window."""
    if state.domain == "binary_sensor" and state.device_class in OPENINGS:
        return {"on": "open", "off": "closed"}.get(state.state, state.state)
    return state.state
