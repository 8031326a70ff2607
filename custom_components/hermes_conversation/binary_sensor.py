"""Whether the server answers, and whether a request is running."""

import asyncio

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddEntitiesCallback

from .coordinator import HermesConfigEntry
from .entity import ActivityEntity, StatusEntity

PARALLEL_UPDATES = 0
QUICK_S = 1.0

CONNECTIVITY = BinarySensorEntityDescription(
    key="api_connectivity",
    translation_key="api_connectivity",
    device_class=BinarySensorDeviceClass.CONNECTIVITY,
    entity_category=EntityCategory.DIAGNOSTIC,
)
PROCESSING = BinarySensorEntityDescription(
    key="processing_conversation",
    translation_key="processing_conversation",
    device_class=BinarySensorDeviceClass.RUNNING,
    entity_category=EntityCategory.DIAGNOSTIC,
)


async def async_setup_entry(
    hass: HomeAssistant, entry: HermesConfigEntry, async_add_entities: AddEntitiesCallback
) -> None:
    """Add the binary sensors."""
    async_add_entities([Connectivity(entry, CONNECTIVITY), Processing(entry, PROCESSING)])


class Connectivity(StatusEntity, BinarySensorEntity):
    """On while the server answers and takes the key."""

    @property
    def is_on(self) -> bool | None:
        """Return the result of the latest poll."""
        return self.coordinator.data.connected

    @property
    def extra_state_attributes(self) -> dict[str, str]:
        """Return why the server is offline, or why its health is unknown."""
        status = self.coordinator.data
        causes = {"error_category": status.error, "health_error_category": status.health_error}
        return {name: cause.value for name, cause in causes.items() if cause}


class Processing(ActivityEntity, BinarySensorEntity):
    """On while a request through this entry is running.

    Hestia answers most within milliseconds. Those do not show, as each would put two rows in the
    logbook.
    """

    _attr_is_on = False
    _waiting: asyncio.TimerHandle | None = None

    @callback
    def async_activity_changed(self) -> None:
        """Turn off at once, and on when the server has had its moment."""
        if not self.activity.active:
            self._show(False)
        elif not self.runtime.is_hestia:
            self._show(True)
        elif self._waiting is None:
            self._waiting = self.hass.loop.call_later(QUICK_S, self._show, True)

    async def async_will_remove_from_hass(self) -> None:
        """Stop waiting."""
        self._stop_waiting()

    def _show(self, is_on: bool) -> None:
        self._stop_waiting()
        if is_on != self.is_on:
            self._attr_is_on = is_on
            self.async_write_ha_state()

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()
            self._waiting = None
