"""Meters for the energy dashboard, with two months of statistics behind them."""

from datetime import timedelta
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify

from .const import DOMAIN

DAYS = 62
_SOURCES = ("grid", "solar", "cost")


async def install_meters(hass: HomeAssistant, daily: dict[str, float]) -> None:
    """Count each day's amount in its first whole hour, and list the meters in the dashboard."""
    from homeassistant.components.energy import data
    from homeassistant.components.recorder import models, statistics

    await async_setup_component(hass, "energy", {})
    ids = {name: f"{DOMAIN}:{slugify(name)}" for name in daily}
    midnights = (dt_util.start_of_local_day() - timedelta(n) for n in range(DAYS, -1, -1))
    hours = [(dt_util.as_utc(each) + timedelta(minutes=59)).replace(minute=0) for each in midnights]
    newer = "unit_class" in models.StatisticMetaData.__annotations__
    for name, amount in daily.items():
        unit, kind = (hass.config.currency, None) if name == "cost" else ("kWh", "energy")
        meta: Any = {"name": name, "source": DOMAIN, "statistic_id": ids[name], "has_sum": True}
        meta |= {"mean_type": 0, "unit_class": kind} if newer else {"has_mean": False}
        rows: Any = [{"start": at, "sum": n * amount} for n, at in enumerate(hours)]
        statistics.async_add_external_statistics(hass, meta | {"unit_of_measurement": unit}, rows)

    grid = dict.fromkeys(("entity_energy_price", "number_energy_price"))
    grid |= {"stat_energy_from": ids.get("grid"), "stat_cost": ids.get("cost")}
    flat = hasattr(data, "LegacyGridSourceType")
    sources: list[dict[str, Any]] = [
        {"type": "grid", **(grid if flat else {"flow_from": [grid], "flow_to": []})},
        {"type": "solar", "stat_energy_from": ids.get("solar")},
    ]
    preferences = {
        "energy_sources": data.ENERGY_SOURCE_SCHEMA(
            [
                each | {"cost_adjustment_day": 0} if each["type"] == "grid" else each
                for each in sources
                if each["type"] in daily
            ]
        ),
        "device_consumption": [
            {"stat_consumption": key, "name": name}
            for name, key in ids.items()
            if name not in _SOURCES
        ],
    }
    manager: Any = await data.async_get_manager(hass)
    await manager.async_update(preferences)
