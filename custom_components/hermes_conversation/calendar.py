"""The household's reminders and alarms, as a calendar."""

from datetime import datetime, timedelta
from typing import Any

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.calendar.const import CalendarEntityFeature
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.util import dt as dt_util

from .agenda import Wake
from .const import DOMAIN
from .coordinator import HermesConfigEntry
from .entity import AgendaEntity

PARALLEL_UPDATES = 0

_KINDS = ("reminder", "alarm")
_LENGTH = timedelta(minutes=1)


async def async_setup_entry(
    hass: HomeAssistant, entry: HermesConfigEntry, async_add_entities: AddEntitiesCallback
) -> None:
    """Add the calendar."""
    agenda = entry.runtime_data.agenda
    agenda.async_when_known(lambda: async_add_entities([Reminders(entry, "reminders")]))


class Reminders(AgendaEntity, CalendarEntity):
    """An event that is added here becomes a reminder."""

    _attr_supported_features = CalendarEntityFeature.CREATE_EVENT

    @property
    def event(self) -> CalendarEvent | None:
        """Return the next one."""
        due = (_event(w, w.at) for w in self.coordinator.data if w.at and w.kind in _KINDS)
        return next(due, None)

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        """Return each time that one is due in a period."""
        period = {"start": max(start_date.timestamp(), 0), "end": max(end_date.timestamp(), 0)}
        wakes = await self.coordinator.async_fetch(**period)
        events = (_event(w, at) for w in wakes if w.kind in _KINDS for at in w.times)
        return sorted(events, key=lambda event: event.start)

    async def async_create_event(self, **kwargs: Any) -> None:
        """Set a reminder for the start of the event."""
        if kwargs.get("rrule") or not isinstance(kwargs["dtstart"], datetime):
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="one_time_only")
        start = dt_util.as_local(kwargs["dtstart"])
        when = {"date": start.date().isoformat(), "time": f"{start:%H:%M}"}
        reminder = {"kind": "reminder", "text": kwargs["summary"], "when": when}
        await self.coordinator.household.async_call("wakes/add", reminder)


def _event(wake: Wake, at: datetime) -> CalendarEvent:
    summary = wake.text if wake.kind == "reminder" and wake.text else wake.title
    start = dt_util.as_local(at)
    return CalendarEvent(
        start, start + _LENGTH, summary[:1].upper() + summary[1:], location=wake.place, uid=wake.id
    )
