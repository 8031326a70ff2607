"""Answer from the statistics behind Home Assistant's energy dashboard."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from hestia.errors import CommandError
from hestia.features.base import Result, Situation, UnfitError
from hestia.features.history.scope import period_for
from hestia.reflex.meaning.history import Energy
from hestia.reflex.words import keys, name_terms
from hestia.replies.state_words import quantity
from hestia.replies.wording import name_of
from hestia.wake.when import When
from hestia.wake.when.spans import Span

_LAST_WEEK = When(delay_s=-7 * 86_400.0)
# For each topic, the meters that it adds up, by their kind of source and their field.
_SUMS: dict[str, dict[str, int]] = {
    "use": {"grid from": 1, "solar from": 1, "battery from": 1, "grid to": -1, "battery to": -1},
    "import": {"grid from": 1},
    "export": {"grid to": 1},
    "solar": {"solar from": 1},
    "cost": {"grid cost": 1},
}


async def plan_energy(asked: Energy, view: Situation) -> Result:
    """Say what was used, made or paid, or which device used the most."""
    usual = _LAST_WEEK if asked.topic == "largest" else When(days=0)
    span, period = period_for(asked.period or usual, view)
    try:
        preferences = await view.home.query("energy/get_prefs")
        if asked.topic == "largest" or asked.device:
            return await _of_devices(asked, preferences["device_consumption"], span, period, view)
        return await _of_the_house(asked, preferences["energy_sources"], span, period, view)
    except CommandError as err:
        reply = None if asked.device else view.phrases.say("energy.not_set_up")
        raise UnfitError("there is no energy dashboard", reply) from err


async def _of_the_house(
    asked: Energy, sources: Sequence[Mapping[str, Any]], span: Span, period: str, view: Situation
) -> Result:
    topic, supply, say = asked.topic, asked.supply, view.phrases.say
    meters = _meters(sources, (await view.home.query("energy/info"))["cost_sensors"])
    wanted = _SUMS[topic]
    if supply != "electricity":
        topic = "cost" if topic == "cost" else "use"
        wanted = {f"{supply} {'cost' if topic == 'cost' else 'from'}": 1}
    signs = {key: sign for kind, sign in wanted.items() for key in meters[kind]}
    # A total that lacks a meter would be false.
    if not signs or any(map(view.policy.denies, signs)):
        missing = "energy.no_price" if topic == "cost" else "energy.no_meter"
        raise UnfitError("the energy dashboard lacks it", say(missing))
    if not (changes := await _changes(list(signs), span, view)):
        return Result(say("energy.nothing", period=period))
    total = sum(signs[key] * change for key, change in changes.items())
    unit = "kWh"
    if topic == "cost" or supply != "electricity":
        (first, *_) = await view.home.query(
            "recorder/get_statistics_metadata", statistic_ids=list(changes)
        )
        unit = (
            "kWh" if first.get("unit_class") == "energy" else first["display_unit_of_measurement"]
        )
    amount = (
        f"{total:.2f} {unit or ''}".strip() if topic == "cost" else quantity(round(total, 1), unit)
    )
    what = view.phrases.part(f"energy.supplies.{supply}")
    return Result(say(f"energy.total.{topic}", amount=amount, supply=what, period=period))


def _meters(sources: Sequence[Mapping[str, Any]], costs: Mapping[str, str]) -> dict[str, list[str]]:
    meters: dict[str, list[str]] = defaultdict(list)
    for source in sources:
        # An older Home Assistant lists a grid's meters inside it.
        for flow in (source, *source.get("flow_from", ()), *source.get("flow_to", ())):
            taken = flow.get("stat_energy_from")
            cost = flow.get("stat_cost") or costs.get(taken or "")
            for field, key in (("from", taken), ("to", flow.get("stat_energy_to")), ("cost", cost)):
                meters[f"{source['type']} {field}"] += [key] if key else []
    return meters


async def _changes(ids: Sequence[str], span: Span, view: Situation) -> dict[str, float]:
    found = await view.home.query(
        "recorder/statistics_during_period",
        start_time=span.start.isoformat(),
        end_time=span.end.isoformat(),
        statistic_ids=ids,
        period="hour",
        types=["change"],
        units={"energy": "kWh"},
    )
    return {key: sum(row.get("change") or 0 for row in rows) for key, rows in found.items() if rows}


async def _of_devices(
    asked: Energy, devices: Sequence[Mapping[str, Any]], span: Span, period: str, view: Situation
) -> Result:
    say = view.phrases.say
    # A circuit that holds other meters would always win.
    circuits = set() if asked.device else {each.get("included_in_stat") for each in devices}
    names = {
        key: _name(key, each.get("name"), view)
        for each in devices
        if (key := each["stat_consumption"]) not in circuits and not view.policy.denies(key)
    }
    if asked.device:
        names = {k: n for k, n in names.items() if n and asked.device <= set(keys(name_terms(n)))}
    if not names or asked.supply != "electricity":
        reply = None if asked.device else say("energy.no_devices")
        raise UnfitError("the energy dashboard has no such device", reply)
    if not (changes := await _changes(list(names), span, view)):
        return Result(say("energy.nothing", period=period))
    ranked = sorted(changes, key=changes.__getitem__, reverse=True)
    told = []
    for key in ranked[: 3 if asked.device else 1]:
        name = (
            name_of(names[key], view.phrases) if names[key] else view.phrases.part("energy.hidden")
        )
        amount = quantity(round(changes[key], 1), "kWh")
        told.append(
            say(
                "energy.device" if asked.device else "energy.largest",
                name=name,
                amount=amount,
                period=period,
            )
        )
    return Result(" ".join(told))


def _name(key: str, given: str | None, view: Situation) -> str:
    """Return what a meter measures, unless neither it nor its device is exposed."""
    house, sees = view.house, view.policy.sees
    if key not in house.entries:  # A statistic with no entity cannot be exposed.
        return given or key.replace(":", ".").partition(".")[2].replace("_", " ")
    device = house.device_of(key)
    if device and any(house.device_of(other) == device for other in view.index.names):
        return given or device.name
    return (given or house.states[key].name) if sees(house, key) else ""
