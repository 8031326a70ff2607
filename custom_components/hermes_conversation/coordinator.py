"""Poll the server's health. No poll runs a model."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic

from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.core import HomeAssistant
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .activity import Activity
from .agenda import Agenda
from .api import Client, Server
from .compat import withdraw_reauth
from .connection import Connection
from .const import DOMAIN, LOGGER
from .errors import ApiError, Category, UntrustedError
from .household import Household

SCAN_INTERVAL = timedelta(seconds=60)


@dataclass(frozen=True, slots=True)
class Status:
    """What the latest poll found."""

    connected: bool | None = None
    """None until the first poll has ended."""
    error: Category | None = None
    latency_ms: float | None = None
    health: str | None = None
    health_error: Category | None = None
    connected_since: datetime | None = None
    """The first success after the latest outage. It outlasts the next one."""
    server: Server | None = None
    untrusted: bool = False
    """Whether the error is the server's certificate."""


class HermesCoordinator(DataUpdateCoordinator[Status]):
    """An outage is a status like any other, because an entity has to show it."""

    config_entry: HermesConfigEntry

    def __init__(self, hass: HomeAssistant, entry: HermesConfigEntry, client: Client) -> None:
        """Start with an unknown status."""
        super().__init__(
            hass, LOGGER, config_entry=entry, name=entry.title, update_interval=SCAN_INTERVAL
        )
        self.data = Status()
        self._client = client

    async def _async_update_data(self) -> Status:
        started = monotonic()
        try:
            server = await self._client.probe()
        except ApiError as err:
            if err.category is Category.AUTH:
                # ConfigEntryAuthFailed would end the polling, and with it the recovery.
                self.config_entry.async_start_reauth(self.hass)
            return self._offline(err)
        latency_ms = round((monotonic() - started) * 1000, 1)

        health = health_error = None
        try:
            health = await self._client.health()
        except ApiError as err:
            if err.category is Category.AUTH:
                return self._offline(err)
            health_error = err.category

        if self.data.connected is False:
            LOGGER.info("%s is available again", self.name)
        if not self.data.connected:
            # Also after a reload, as the key may have been mended in another form.
            withdraw_reauth(self.hass, self.config_entry)
        since = self.data.connected_since if self.data.connected else dt_util.utcnow()
        return Status(True, None, latency_ms, health, health_error, since, server)

    def _offline(self, err: ApiError) -> Status:
        if self.data.connected is not False:
            LOGGER.info("%s is unavailable: %s", self.name, err.reason)
        since, server = self.data.connected_since, self.data.server
        untrusted = isinstance(err, UntrustedError)
        return Status(
            False, err.category, connected_since=since, server=server, untrusted=untrusted
        )


@dataclass(frozen=True, slots=True)
class Runtime:
    """The objects of a loaded entry."""

    connection: Connection
    client: Client
    coordinator: HermesCoordinator
    activity: Activity
    household: Household
    agenda: Agenda

    @property
    def is_hestia(self) -> bool:
        """Return whether the server was Hestia when it last answered."""
        server = self.coordinator.data.server
        return server is not None and server.is_hestia


HermesConfigEntry = ConfigEntry[Runtime]


def loaded_entries(hass: HomeAssistant) -> list[HermesConfigEntry]:
    """Return the entries that are running."""
    entries = hass.config_entries.async_entries(DOMAIN)
    return [entry for entry in entries if entry.state is ConfigEntryState.LOADED]
