"""The household's reminders, alarms and timers, as Hestia last reported them."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator, UpdateFailed
from homeassistant.util import dt as dt_util

from .const import LOGGER
from .household import Household, Link


@dataclass(frozen=True, slots=True)
class Wake:
    """Something that waits for its time."""

    id: str
    kind: str
    title: str
    text: str
    place: str | None
    created: datetime
    at: datetime | None
    """None while it is paused."""
    times: tuple[datetime, ...]
    """Each time that it is due in the period which was asked for."""
    length_s: float
    paused_s: float | None

    @classmethod
    def parse(cls, row: Mapping[str, Any]) -> Self:
        """Read a row of the operation `wakes`."""
        return cls(
            row["id"],
            row["kind"],
            row["title"],
            row["text"],
            row["place"] and row["place"]["name"],
            dt_util.utc_from_timestamp(row["created"]),
            row["at"] and dt_util.utc_from_timestamp(row["at"]),
            tuple(map(dt_util.utc_from_timestamp, row.get("times", ()))),
            row["length_s"] or 0,
            row["paused_s"],
        )


class Agenda(DataUpdateCoordinator[list[Wake]]):
    """Asks as the household, so that Hestia leaves out all that is private. It never polls."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry[Any], household: Household) -> None:
        """Follow the household's changes for as long as the entry is loaded."""
        super().__init__(hass, LOGGER, config_entry=entry, name="Hestia's agenda")
        self.household = household
        self.last_update_success = False
        self._stale = asyncio.Event()
        entry.async_on_unload(household.async_listen(self._async_changed))
        entry.async_create_background_task(hass, self._async_follow(), "agenda")

    async def async_fetch(self, **period: float) -> list[Wake]:
        """Return what waits, the soonest first, with its times between any `start` and `end`."""
        listed = await self.household.async_call("wakes", period)
        return [Wake.parse(row) for row in listed["wakes"] if not row["ringing"]]

    @callback
    def async_when_known(self, add_entities: Callable[[], None]) -> None:
        """Call a function once, when Hestia has first answered. Hermes Agent never does."""

        def check() -> None:
            if self.last_update_success:
                stop()
                add_entities()

        stop = self.async_add_listener(check)
        check()

    @callback
    def _async_changed(self, topics: Collection[str]) -> None:
        if self.household.link is not Link.LIVE:
            self.last_update_success = False
            self.async_update_listeners()
        elif "wakes" in topics:
            self._stale.set()

    async def _async_follow(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            await self.async_refresh()

    async def _async_update_data(self) -> list[Wake]:
        try:
            return await self.async_fetch()
        except HomeAssistantError as err:
            raise UpdateFailed(err) from err
