"""The recorder and the energy dashboard of a home in memory."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from typing import Any

from evaluation.memory.devices import slug, zone_of
from evaluation.memory.home import MemoryHome
from evaluation.memory.kinds import Values
from hestia.errors import CommandError


def _history(home: MemoryHome, fields: Values) -> Values:
    start, end = (datetime.fromisoformat(fields[k]).timestamp() for k in ("start_time", "end_time"))
    found = {}
    for key in fields["entity_ids"]:
        rows = home.recorded[key]
        before = [row | {"lu": start} for row in rows if row["lu"] <= start][-1:]
        found[key] = before + [row for row in rows if start < row["lu"] < end]
    return found


def _preferences(home: MemoryHome, _: Values) -> Values:
    ids = {name: f"meter:{slug(name)}" for name in home.house.energy}
    if not ids:
        raise CommandError("not_found", "No prefs")
    cost = ids.pop("cost", None)
    sources = [
        {"type": kind, "stat_energy_from": ids.pop(kind), "stat_cost": cost}
        for kind in ("grid", "solar")
        if kind in ids
    ]
    devices = [{"stat_consumption": key, "name": name} for name, key in ids.items()]
    return {"energy_sources": sources, "device_consumption": devices}


def _statistics(home: MemoryHome, fields: Values) -> Values:
    start, end = (datetime.fromisoformat(fields[key]) for key in ("start_time", "end_time"))
    first = datetime.combine(start.date(), time(), zone_of(home.house))
    days = [n for n in range((end - first).days + 1) if start <= first + timedelta(n) < end]
    return {
        key: [{"change": amount} for _ in days]
        for name, amount in home.house.energy.items()
        if (key := f"meter:{slug(name)}") in fields["statistic_ids"]
    }


COMMANDS: dict[str, tuple[str, Callable[[MemoryHome, Values], Any]]] = {
    "history/history_during_period": ("history", _history),
    "energy/get_prefs": ("energy", _preferences),
    "energy/info": ("energy", lambda *_: {"cost_sensors": {}}),
    "recorder/statistics_during_period": ("energy", _statistics),
    "recorder/get_statistics_metadata": (
        "energy",
        lambda *_: [{"display_unit_of_measurement": "EUR"}],
    ),
}
"""For each, the key of a house's `config` that brings it."""
