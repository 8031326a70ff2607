"""Sensors, lists, calendars and the weather."""

from datetime import date, datetime, time, timedelta
from typing import Any

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.calendar.const import CalendarEntityFeature as Events
from homeassistant.components.sensor import SensorEntity
from homeassistant.components.todo import TodoItem, TodoListEntity
from homeassistant.components.todo.const import TodoItemStatus
from homeassistant.components.todo.const import TodoListEntityFeature as Lists
from homeassistant.components.weather import Forecast, WeatherEntity
from homeassistant.components.weather.const import WeatherEntityFeature as Forecasts
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from .entity import Simulated, Switchable, Values


class Sensor(Simulated, SensorEntity):
    """A sensor."""

    PROPERTIES = {"state": "value"}

    def derive(self, values: Values) -> Values:
        if self.spec["device_class"] == "timestamp" and values.get("state"):
            values["state"] = dt_util.parse_datetime(values["state"])
        return values


class BinarySensor(Switchable, BinarySensorEntity):
    """A binary sensor."""


class TodoList(Simulated, TodoListEntity):
    """A list. Its `items` and `completed` items are texts. The older, completed ones come first."""

    DEFAULTS = {"items": [], "completed": [], "due": {}}
    FEATURES = (
        Lists.CREATE_TODO_ITEM
        | Lists.UPDATE_TODO_ITEM
        | Lists.DELETE_TODO_ITEM
        | Lists.SET_DUE_DATE_ON_ITEM
    )

    def derive(self, values: Values) -> Values:
        statuses = {"completed": TodoItemStatus.COMPLETED, "items": TodoItemStatus.NEEDS_ACTION}
        due = {text: date.fromisoformat(day) for text, day in values.pop("due").items()}
        items = [
            TodoItem(summary=text, uid=f"{key}:{text}", status=status, due=due.get(text))
            for key, status in statuses.items()
            for text in values.pop(key)
        ]
        return {**values, "todo_items": items}

    async def async_create_todo_item(self, item: TodoItem) -> None:
        self.command(items=[*self.values["items"], item.summary], **self._due(item))

    async def async_update_todo_item(self, item: TodoItem) -> None:
        lists = self._without([item.uid or ""])
        lists["completed" if item.status == TodoItemStatus.COMPLETED else "items"] += [item.summary]
        self.command(**lists, **self._due(item))

    async def async_delete_todo_items(self, uids: list[str]) -> None:
        self.command(**self._without(uids))

    def _without(self, uids: list[str]) -> Values:
        return {
            key: [text for text in self.values[key] if f"{key}:{text}" not in uids]
            for key in ("items", "completed")
        }

    def _due(self, item: TodoItem) -> Values:
        due = {text: day for text, day in self.values["due"].items() if text != item.summary}
        due |= {item.summary: item.due.isoformat()} if item.due else {}
        return {"due": due} if due != self.values["due"] else {}


class Calendar(Simulated, CalendarEntity):
    """A calendar whose `events` lie `in_days` from today, `at` a time or else for whole `days`."""

    DEFAULTS = {"events": []}
    PROPERTIES = {"events": None}
    FEATURES = Events.CREATE_EVENT | Events.DELETE_EVENT | Events.UPDATE_EVENT

    @property
    def event(self) -> CalendarEvent | None:
        return next((e for e in self._events() if e.end_datetime_local > dt_util.now()), None)

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        return [
            event
            for event in self._events()
            if event.start_datetime_local < end_date and event.end_datetime_local > start_date
        ]

    async def async_create_event(self, **kwargs: Any) -> None:
        self.command(events=[*self.values["events"], _spec(kwargs)])

    async def async_delete_event(
        self, uid: str, recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        self.command(events=self._without(uid))

    async def async_update_event(
        self,
        uid: str,
        event: dict[str, Any],
        recurrence_id: str | None = None,
        recurrence_range: str | None = None,
    ) -> None:
        self.command(events=[*self._without(uid), _spec(event)])

    def _without(self, uid: str) -> list[Values]:
        return [spec for spec in self.values["events"] if _event(spec).uid != uid]

    def _events(self) -> list[CalendarEvent]:
        return sorted(map(_event, self.values["events"]), key=lambda e: e.start_datetime_local)


def _event(spec: dict[str, Any]) -> CalendarEvent:
    start = dt_util.now().date() + timedelta(days=spec.get("in_days", 0))
    length = timedelta(days=spec.get("days", 1))
    if "at" in spec:
        start = datetime.combine(start, time.fromisoformat(spec["at"]), dt_util.now().tzinfo)
        length = timedelta(hours=spec.get("hours", 1))
    texts = (spec["summary"], spec.get("description"), spec.get("location"))
    return CalendarEvent(start, start + length, *texts, uid=f"{start}/{spec['summary']}")


def _spec(event: dict[str, Any]) -> Values:
    if event.get("rrule"):
        raise HomeAssistantError("A simulated calendar has no repeating events")
    start, length = event["dtstart"], event["dtend"] - event["dtstart"]
    spec = {key: event[key] for key in ("summary", "description", "location") if event.get(key)}
    spec["in_days"] = start.toordinal() - dt_util.now().toordinal()
    if isinstance(start, datetime):
        return spec | {"at": f"{start:%T}", "hours": length / timedelta(hours=1)}
    return spec | {"days": length.days}


class Weather(Simulated, WeatherEntity):
    """The weather, with a daily `forecast` that starts today."""

    DEFAULTS = {"state": "sunny", "temperature": 18, "temperature_unit": "°C", "forecast": []}
    PROPERTIES = {"state": "condition", "forecast": None}
    FEATURES = Forecasts.FORECAST_DAILY

    async def async_forecast_daily(self) -> list[Forecast]:
        today = dt_util.start_of_local_day()
        return [
            Forecast(
                datetime=(today + timedelta(days=offset)).isoformat(),
                condition=day["condition"],
                native_temperature=day.get("temperature"),
                native_templow=day.get("templow"),
                precipitation_probability=day.get("precipitation_probability"),
            )
            for offset, day in enumerate(self.values["forecast"])
        ]
