"""The four Home Assistant tools, with the names, parameters and results of Hermes's."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from hestia.errors import HomeUnreachableError, RefusedError, ToolError
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.house import House, Service, State
from hestia.home.literal import literal
from hestia.home.local_time import in_zone
from hestia.home.near import near_words
from hestia.home.outside_text import WITHHELD, fetched_text, has_text_state, texts_of
from hestia.home.policy import MISTAKES
from hestia.home.receipts import AWAY, Receipt, Report, Status
from hestia.home.scrub import scrub
from hestia.home.targets import ENTITY_ID
from hestia.tools.base import Arguments, Tool, ToolContext

TOOLSET = "homeassistant"
DEFAULT_MAX_ENTITIES = 100
MAX_RECEIPTS = 30
MAX_VALUE_CHARS = 8000

_NOTES = {
    Status.UNDER_WAY: "under_way: it has started and has not finished.",
    Status.SENT: "sent: accepted, but no state shows the result.",
    Status.NOT_CONFIRMED: "not_confirmed: it did not report the change. Say so; do not repeat it.",
    Status.UNAVAILABLE: "unavailable: it is offline and did nothing. Say so.",
}


def split_ids(text: str) -> tuple[str, ...]:
    """Return the entity ids that a model gave with commas between them."""
    return tuple(part.strip().lower() for part in _listed(text))


def _listed(value: Any) -> Any:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return ",".join(value) if strings else value


def _decoded(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value.strip() or "{}") or {}
    except (ValueError, RecursionError) as err:
        raise ValueError(f"not valid JSON ({err})") from err


JsonObject = Annotated[
    dict[str, Any], BeforeValidator(_decoded), WithJsonSchema({"type": "string"})
]
"""An argument that a model is asked to give as JSON text, and may give as an object."""


class ListEntities(Arguments):
    """Filters, which all must match."""

    domain: str = Field("", description="e.g. light")
    area: str = Field("", description="Area or floor name")
    name: str = Field("", description="Part of a name or id")
    entity_ids: Annotated[list[str], BeforeValidator(_listed)] = Field(
        default_factory=list, description="Exact ids; overrides other filters"
    )
    max: int | None = Field(None, description="Most results to return")


class GetState(Arguments):
    """One entity."""

    entity_id: str


class ListServices(Arguments):
    """One domain, or all."""

    domain: str = Field("", description="Give one to see its fields")


class CallService(Arguments):
    """A service call."""

    domain: str = Field(description="e.g. light")
    service: str = Field(description="e.g. turn_on")
    entity_id: Annotated[str, BeforeValidator(_joined)] = Field(
        "", description="One id, or several with commas"
    )
    data: JsonObject = Field(
        default_factory=dict, description='JSON, e.g. {"brightness_pct":50} or {"area_id":"hall"}'
    )


class HomeTools:
    """Reads come from the mirror, and calls go through the policy."""

    def __init__(self, home: Home, default_max: int = DEFAULT_MAX_ENTITIES) -> None:
        """`default_max` caps a list when neither the call nor the operator does; 0 is no cap."""
        self._home = home
        self._default_max = default_max

    def tools(self) -> list[Tool[Any]]:
        """Return the toolset."""
        return [
            Tool(
                "ha_list_entities",
                TOOLSET,
                "Find Home Assistant entities and their states.",
                ListEntities,
                self.list_entities,
                "🏠",
                lambda args: " ".join(filter(None, (args.area, args.domain, args.name))),
                read_only=True,
            ),
            Tool(
                "ha_get_state",
                TOOLSET,
                "Get one entity's state and attributes.",
                GetState,
                self.get_state,
                "🏠",
                lambda args: args.entity_id,
                read_only=True,
            ),
            Tool(
                "ha_list_services",
                TOOLSET,
                "List the services that can be called.",
                ListServices,
                self.list_services,
                "🏠",
                lambda args: args.domain,
                read_only=True,
            ),
            Tool(
                "ha_call_service",
                TOOLSET,
                "Control devices, or fetch data (todo.get_items, calendar.get_events, "
                "weather.get_forecasts). Receipts show what really happened.",
                CallService,
                self.call_service,
                "🏠",
                lambda args: f"{args.domain}.{args.service} {args.entity_id}".strip(),
                lambda context: context.reports.append(_unsent(Action("", ""), "arguments")),
            ),
        ]

    async def list_entities(self, args: ListEntities, context: ToolContext) -> dict[str, Any]:
        """List the entities that match."""
        house = await self._home.current()
        notes = []
        if args.entity_ids:
            wanted = list(dict.fromkeys(each.strip().lower() for each in args.entity_ids))
            found = [house.states[key] for key in wanted if self._home.policy.sees(house, key)]
            if missing := [key for key in wanted if not self._home.policy.sees(house, key)]:
                notes.append(f"Not found: {', '.join(missing[:MAX_RECEIPTS])}.")
        else:
            found = _filtered(house, self._home.policy.visible(house), args)
            if not found and args.area:
                areas = sorted(area.name for area in house.areas.values())
                notes.append(f"Nothing matches. The areas are: {', '.join(areas[:50])}.")
        shown = found[: self._limit(args.max) or None]
        if context.covers and not (args.entity_ids or args.name or args.domain):
            # A look around must not make the turn's next change wait for a yes.
            shown = [replace(s, state=WITHHELD) if has_text_state(s) else s for s in shown]
        elif any(map(has_text_state, shown)):
            context.admit_outside_text()
        result: dict[str, Any] = {
            "count": len(shown),
            "entities": [_summary(house, state) for state in shown],
        }
        if len(shown) < len(found):
            result["truncated"] = True
            result["truncated_note"] = (
                f"Showing {len(shown)} of {len(found)}. "
                "Narrow with domain, area or name, or raise max to get the rest."
            )
        return result | ({"note": " ".join(notes)} if notes else {})

    async def get_state(self, args: GetState, context: ToolContext) -> dict[str, Any]:
        """Describe one entity."""
        house = await self._home.current()
        entity_id = args.entity_id.strip().lower()
        if not ENTITY_ID.fullmatch(entity_id):
            raise ToolError(
                f"Invalid entity_id {entity_id[:80]!r}. Find ids with ha_list_entities."
            )
        state = self._home.policy.read(house, entity_id)
        if texts_of(state):
            context.admit_outside_text(entity_id)
        shown = in_zone(scrub(state.attributes), house.info.time_zone)
        attributes = {key: _bounded(value) for key, value in shown.items()}
        for key in ("entity_id", "group_entities"):
            if key in attributes:
                attributes[key] = [k for k in state.members if not self._home.policy.excludes(k)]
        return {
            "entity_id": entity_id,
            "state": _shown(state, house),
            "attributes": attributes,
            "last_changed": _local(house, state.last_changed),
            "last_updated": _local(house, state.last_updated),
            **_whereabouts(house, entity_id),
        }

    async def list_services(self, args: ListServices, _: ToolContext) -> dict[str, Any]:
        """List services: one domain's in full, or the names of those that are of use here."""
        house = await self._home.ready()
        domain = args.domain.strip().lower()
        if domain and domain not in house.services:
            near = near_words(domain, list(house.services))
            hint = f" Did you mean {', '.join(near)}?" if near else ""
            return {"count": 0, "domains": [], "note": f"There is no domain {domain!r}.{hint}"}
        present = {state.domain for state in self._home.policy.visible(house)}
        domains = []
        for name in [domain] if domain else sorted(house.services):
            services = {
                key: _described(key, service, in_full=bool(domain))
                for key, service in house.services[name].items()
                if self._offered(house, name, key) and (domain or _of_use(service, present))
            }
            if services:
                domains.append({"domain": name, "services": services})
        note = {} if domain else {"note": "Give a domain to see its fields."}
        return {"count": len(domains), "domains": domains, **note}

    async def call_service(self, args: CallService, context: ToolContext) -> dict[str, Any]:
        """Call a service, and report what became of each target."""
        entity_ids = split_ids(args.entity_id)
        action = literal(Action(args.domain, args.service, entity_ids, args.data))
        if any(_may_have_worked(action, earlier) for earlier in context.reports):
            raise ToolError("That was already sent and may yet take effect. It was not repeated.")
        try:
            basis = await self._basis(action, context)
            (report,) = await self._home.act([action], context.origin, basis)
        except HomeUnreachableError:
            context.reports.append(_unsent(action, AWAY))
            raise
        context.reports.append(report)
        first = report.receipts[0]
        if fetched_text(report) or any(
            r.before and has_text_state(r.before) for r in report.receipts
        ):
            context.admit_outside_text()
        if first.rule and first.rule not in MISTAKES:
            raise ToolError(first.detail)
        return _result(action, report, self._home.last_house or House())

    async def _basis(self, action: Action, context: ToolContext) -> Basis:
        """Doubt a change that the person's words give no ground for."""
        basis = context.basis_for(action)
        if context.covers and basis is Basis.PROPOSED:
            with suppress(RefusedError):  # `act` finds that again, and gives it a receipt.
                (review,) = await self._home.review([action], context.origin, Basis.CONFIRMED)
                if not review.reads_only and not context.covers(review.affected or [action.name]):
                    return Basis.DOUBTED
        return basis

    def _limit(self, asked: int | None) -> int:
        if asked and asked > 0:
            return asked
        configured = self._home.settings.max_entities
        return self._default_max if configured is None else configured

    def _offered(self, house: House, domain: str, name: str) -> bool:
        policy = self._home.policy
        script = f"script.{name}"
        if domain == "script" and script in house.states and not policy.sees(house, script):
            return False
        return policy.blocks(domain, name) is None


def _unsent(action: Action, rule: str) -> Report:
    """Return a report of a call that never reached the policy, so that no success is claimed."""
    return Report((Receipt(action, None, Status.REFUSED, rule=rule),))


def _may_have_worked(action: Action, earlier: Report) -> bool:
    """Return whether a call repeats one whose effect is open. A second toggle would undo it."""
    return earlier.wrote and any(
        receipt.status is Status.NOT_CONFIRMED
        and receipt.action.service == action.service
        and (receipt.entity_id in action.entity_ids or not action.entity_ids)
        and (receipt.action.domain == action.domain or bool(action.entity_ids))
        for receipt in earlier.receipts
    )


def _filtered(house: House, states: list[State], args: ListEntities) -> list[State]:
    domain, area, name = (each.strip().lower() for each in (args.domain, args.area, args.name))
    if domain:
        states = [state for state in states if state.domain == domain]
    if name:
        states = [
            state
            for state in states
            for texts in [(state.entity_id, state.name, *house.entries[state.entity_id].aliases)]
            if any(name in text.lower() for text in texts)
        ]
    if not area:
        return states
    area_ids = _area_ids(house, area)

    def inside(state: State) -> bool:
        own = house.area_of(state.entity_id)
        return own.id in area_ids if own and area_ids else area in state.name.lower()

    return list(filter(inside, states))


def _area_ids(house: House, wanted: str) -> set[str]:
    """Return the areas with that name, on a floor of that name, or else with it in their name."""
    names = {}
    for area in house.areas.values():
        floor = house.floors.get(area.floor_id or "")
        own = (area.id, area.name, *area.aliases)
        above = (floor.id, floor.name, *floor.aliases) if floor else ()
        names[area.id] = [text.lower() for text in (*own, *above)]
    exact = {key for key, texts in names.items() if wanted in texts}
    return exact or {key for key, texts in names.items() if any(wanted in text for text in texts)}


def _summary(house: House, state: State) -> dict[str, Any]:
    unit = state.attributes.get("unit_of_measurement")
    return {
        "entity_id": state.entity_id,
        "state": _shown(state, house),
        **({"unit": unit} if unit else {}),
        "friendly_name": state.name,
        **_whereabouts(house, state.entity_id),
    }


def _whereabouts(house: House, entity_id: str) -> dict[str, str]:
    found = {"area": house.area_of(entity_id), "device": house.device_of(entity_id)}
    return {key: each.name for key, each in found.items() if each and each.name}


def _shown(state: State, house: House) -> Any:
    return in_zone(scrub(state.state), house.info.time_zone)


def _local(house: House, timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, house.info.time_zone).isoformat(timespec="seconds")


def _bounded(value: Any) -> Any:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return value if len(text) <= MAX_VALUE_CHARS else f"{text[:MAX_VALUE_CHARS]}… (cut short)"


def _of_use(service: Service, present: set[str]) -> bool:
    """Return whether a service takes no entity, or one of a domain that the house has."""
    kinds = service.accepts
    return kinds is None or any(not k.domains or present.intersection(k.domains) for k in kinds)


def _described(name: str, service: Service, *, in_full: bool) -> Mapping[str, Any]:
    if not in_full:
        return {"description": name.replace("_", " ")}
    description = service.description or name.replace("_", " ")
    return {"description": description} | ({"fields": service.fields} if service.fields else {})


def _result(action: Action, report: Report, house: House) -> dict[str, Any]:
    result: dict[str, Any] = {"success": report.ok, "service": action.name}
    receipts = sorted(report.receipts, key=lambda receipt: receipt.status.ok)
    shown = receipts[:MAX_RECEIPTS] if report.wrote or not report.ok else []
    result["affected_entities"] = [
        {"entity_id": receipt.entity_id, "state": _shown(receipt.after, house)}
        for receipt in shown
        if receipt.after and receipt.status in (Status.CHANGED, Status.UNDER_WAY)
    ]
    if shown:
        result["receipts"] = [_receipt(receipt, house) for receipt in shown]
    if report.response is not None:
        result["service_response"] = _bounded(in_zone(report.response, house.info.time_zone))
    if not report.ok:
        worst = receipts[0]
        result["error"] = worst.detail or f"{worst.name}: {worst.status.replace('_', ' ')}."
    notes = [note for status, note in _NOTES.items() if any(r.status is status for r in shown)]
    if shown and len(receipts) > len(shown):
        notes.append(
            f"{len(receipts) - len(shown)} more receipts are left out; failures come first."
        )
    if report.left_out:
        notes.append(
            f"{report.left_out} entities there were skipped: not exposed, not allowed, "
            "or a garage, gate or door, which has to be named."
        )
    return result | ({"note": " ".join(notes)} if notes else {})


def _receipt(receipt: Receipt, house: House) -> dict[str, Any]:
    failed = [member for member in receipt.members if not member.status.ok]
    described = {
        "entity_id": receipt.entity_id,
        "status": receipt.status.value,
        "before": receipt.before and _shown(receipt.before, house),
        "after": receipt.after and _shown(receipt.after, house),
        "failed_members": [_receipt(member, house) for member in failed[:MAX_RECEIPTS]],
    }
    return {key: value for key, value in described.items() if value}
