"""What the entities have in common."""

from homeassistant.core import callback
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .agenda import Agenda
from .const import DOMAIN
from .coordinator import HermesConfigEntry, HermesCoordinator


def device_info(entry: HermesConfigEntry) -> DeviceInfo:
    """Return the one device of an entry."""
    return DeviceInfo(
        identifiers={(DOMAIN, entry.entry_id)}, name=entry.title, entry_type=DeviceEntryType.SERVICE
    )


class StatusEntity(CoordinatorEntity[HermesCoordinator]):
    """Shows a part of the latest poll."""

    _attr_has_entity_name = True

    def __init__(self, entry: HermesConfigEntry, description: EntityDescription) -> None:
        """Attach to the entry's device."""
        super().__init__(entry.runtime_data.coordinator)
        self.entity_description = description
        self._attr_unique_id = f"{entry.entry_id}_{description.key}"
        self._attr_device_info = device_info(entry)


class AgendaEntity(CoordinatorEntity[Agenda]):
    """Shows some of the household's reminders, alarms and timers."""

    _attr_has_entity_name = True

    def __init__(self, entry: HermesConfigEntry, key: str) -> None:
        """Attach to the entry's device."""
        super().__init__(entry.runtime_data.agenda)
        self._attr_translation_key = key
        self._attr_unique_id = f"{entry.entry_id}_{key}"
        self._attr_device_info = device_info(entry)


class ActivityEntity(Entity):
    """Shows something about the entry's conversation requests, as soon as it changes."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: HermesConfigEntry, description: EntityDescription) -> None:
        """Attach to the entry's device."""
        self.runtime = entry.runtime_data
        self.activity = entry.runtime_data.activity
        self.entity_description = description
        self._attr_unique_id = f"{entry.entry_id}_{description.key}"
        self._attr_device_info = device_info(entry)

    async def async_added_to_hass(self) -> None:
        """Follow the requests."""
        self.async_on_remove(self.activity.async_add_listener(self.async_activity_changed))

    @callback
    def async_activity_changed(self) -> None:
        """Show that a request has started or ended."""
        self.async_write_ha_state()
