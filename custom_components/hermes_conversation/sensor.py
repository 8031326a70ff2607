"""The next alarm, and figures about the server and the requests sent to it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from homeassistant.components.sensor import SensorEntity, SensorEntityDescription
from homeassistant.components.sensor.const import SensorDeviceClass, SensorStateClass
from homeassistant.const import EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.helpers.typing import StateType

from .activity import Activity, Outcome
from .api import HEALTH_STATES
from .coordinator import HermesConfigEntry, Status
from .entity import ActivityEntity, AgendaEntity, StatusEntity

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class StatusSensorDescription(SensorEntityDescription):
    """A sensor that reads the latest poll."""

    value_fn: Callable[[Status], StateType | datetime]


@dataclass(frozen=True, kw_only=True)
class ActivitySensorDescription(SensorEntityDescription):
    """A sensor that reads the conversation requests."""

    value_fn: Callable[[Activity], StateType]


STATUS_SENSORS = (
    StatusSensorDescription(
        key="health",
        translation_key="health",
        device_class=SensorDeviceClass.ENUM,
        options=list(HEALTH_STATES),
        value_fn=lambda status: status.health,
    ),
    StatusSensorDescription(
        key="api_latency",
        translation_key="api_latency",
        device_class=SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.MILLISECONDS,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
        value_fn=lambda status: status.latency_ms,
    ),
    StatusSensorDescription(
        key="last_successful_connection",
        translation_key="last_successful_connection",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda status: status.connected_since,
    ),
)
ACTIVITY_SENSORS = (
    ActivitySensorDescription(
        key="active_conversation_requests",
        translation_key="active_conversation_requests",
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=lambda activity: activity.active,
    ),
    ActivitySensorDescription(
        key="last_conversation_duration",
        translation_key="last_conversation_duration",
        device_class=SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.SECONDS,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=2,
        value_fn=lambda activity: activity.last_duration_s,
    ),
    ActivitySensorDescription(
        key="last_conversation_result",
        translation_key="last_conversation_result",
        device_class=SensorDeviceClass.ENUM,
        options=[outcome.value for outcome in Outcome],
        value_fn=lambda activity: activity.last_outcome,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: HermesConfigEntry, async_add_entities: AddEntitiesCallback
) -> None:
    """Add the sensors."""
    async_add_entities(StatusSensor(entry, description) for description in STATUS_SENSORS)
    async_add_entities(ActivitySensor(entry, description) for description in ACTIVITY_SENSORS)
    agenda = entry.runtime_data.agenda
    agenda.async_when_known(lambda: async_add_entities([NextAlarm(entry, "next_alarm")]))


class NextAlarm(AgendaEntity, SensorEntity):
    """When the household's next alarm clock rings."""

    _attr_device_class = SensorDeviceClass.TIMESTAMP

    @property
    def native_value(self) -> datetime | None:
        """Return the time, if one is set."""
        return next((w.at for w in self.coordinator.data if w.kind == "alarm" and w.at), None)


class StatusSensor(StatusEntity, SensorEntity):
    """A figure from the latest poll."""

    _attr_entity_category = EntityCategory.DIAGNOSTIC
    entity_description: StatusSensorDescription

    @property
    def native_value(self) -> StateType | datetime:
        """Return the figure."""
        return self.entity_description.value_fn(self.coordinator.data)

    @property
    def available(self) -> bool:
        """Return whether there is one."""
        return super().available and self.native_value is not None


class ActivitySensor(ActivityEntity, SensorEntity):
    """A figure about the conversation requests."""

    _attr_entity_category = EntityCategory.DIAGNOSTIC
    entity_description: ActivitySensorDescription

    @property
    def native_value(self) -> StateType:
        """Return the figure."""
        return self.entity_description.value_fn(self.activity)

    @property
    def available(self) -> bool:
        """Return whether there is one."""
        return self.native_value is not None
