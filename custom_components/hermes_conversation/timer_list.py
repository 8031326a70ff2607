"""The household's timers, as Home Assistant's own."""

from dataclasses import replace
from datetime import timedelta

from homeassistant.components.timer_list.const import DOMAIN as TIMER_LIST
from homeassistant.components.timer_list.const import (
    TimerListEntityFeature,
    TimerListEventType,
    TimerStatus,
)
from homeassistant.components.timer_list.entity import TimerItem, TimerListEntity
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.util import dt as dt_util

from .agenda import Wake
from .coordinator import HermesConfigEntry
from .entity import AgendaEntity

PARALLEL_UPDATES = 0

_CLOCK_SKEW = timedelta(seconds=1)


async def async_setup_entry(
    hass: HomeAssistant, entry: HermesConfigEntry, async_add_entities: AddEntitiesCallback
) -> None:
    """Add the list."""
    entry.runtime_data.agenda.async_when_known(lambda: async_add_entities([Timers(entry)]))


class Timers(AgendaEntity, TimerListEntity):
    """Hestia keeps the timers and rings them. Events come from comparing its reports."""

    _attr_supported_features = (
        TimerListEntityFeature.CREATE_TIMER
        | TimerListEntityFeature.PAUSE_TIMER
        | TimerListEntityFeature.CANCEL_TIMER
        | TimerListEntityFeature.ADD_TIME
    )

    def __init__(self, entry: HermesConfigEntry) -> None:
        """Start with the timers that are running."""
        super().__init__(entry, "timers")
        TimerListEntity.__init__(self)
        self._timers = {w.id: _item(w) for w in self.coordinator.data if w.kind == "timer"}

    @property
    def timers(self) -> list[TimerItem]:
        """Return those that run or are paused."""
        return list(self._timers.values())

    async def async_create_timer(self, *, name: str | None, duration: timedelta) -> str:
        """Start a timer, and return its id."""
        timer = {"kind": "timer", "text": name or "", "when": {"seconds": duration.total_seconds()}}
        await self.coordinator.household.async_call("wakes/add", timer)
        await self.coordinator.async_refresh()
        return max(self.timers, key=lambda each: each.created_at).timer_id

    async def async_pause_timer(self, timer_id: str) -> None:
        """Pause a timer."""
        if self._find(timer_id).status is TimerStatus.ACTIVE:
            await self._async_change(timer_id, "pause")

    async def async_unpause_timer(self, timer_id: str) -> None:
        """Resume a timer."""
        if self._find(timer_id).status is TimerStatus.PAUSED:
            await self._async_change(timer_id, "resume")

    async def async_cancel_timer(self, timer_id: str) -> None:
        """Cancel a timer."""
        await self._async_change(timer_id, "cancel")

    async def async_add_time(self, timer_id: str, duration: timedelta) -> None:
        """Lengthen or shorten a timer."""
        if duration:
            await self._async_change(timer_id, "extend", seconds=duration.total_seconds())

    def _find(self, timer_id: str) -> TimerItem:
        if timer_id not in self._timers:
            raise ServiceValidationError(
                translation_domain=TIMER_LIST,
                translation_key="timer_not_found",
                translation_placeholders={"timer_id": timer_id},
            )
        return self._timers[timer_id]

    async def _async_change(self, timer_id: str, verb: str, **more: float) -> None:
        change = {"id": self._find(timer_id).timer_id, "verb": verb, **more}
        await self.coordinator.household.async_call("wakes/change", change)
        await self.coordinator.async_refresh()

    @callback
    def _handle_coordinator_update(self) -> None:
        before, now = self._timers, dt_util.utcnow()
        self._timers = {
            w.id: _item(w, before.get(w.id)) for w in self.coordinator.data if w.kind == "timer"
        }
        for timer in self.timers:
            if (old := before.pop(timer.timer_id, None)) is None:
                self._notify(TimerListEventType.CREATED, timer)
            elif timer.status is not old.status:
                resumed = timer.status is TimerStatus.ACTIVE
                event = TimerListEventType.UNPAUSED if resumed else TimerListEventType.PAUSED
                self._notify(event, timer)
            elif added := timer.remaining_at(now) - old.remaining_at(now):
                self._notify(TimerListEventType.TIME_CHANGED, timer, added)
        for old in before.values():
            rang = old.finishes_at is not None and old.finishes_at <= now + _CLOCK_SKEW
            status = TimerStatus.FINISHED if rang else TimerStatus.CANCELLED
            ended = replace(old, status=status, ended_at=now, finishes_at=None)
            self._notify(TimerListEventType(status.value), ended)
            self._notify(TimerListEventType.REMOVED, ended)
        super()._handle_coordinator_update()


def _item(wake: Wake, old: TimerItem | None = None) -> TimerItem:
    length = timedelta(seconds=wake.length_s)
    timer = TimerItem(
        wake.id,
        wake.text or None,
        TimerStatus.ACTIVE if wake.at else TimerStatus.PAUSED,
        old.created_duration if old else length,
        wake.created,
        finishes_at=wake.at,
        paused_remaining=None if wake.at else timedelta(seconds=wake.paused_s or 0),
    )
    longest = old.total_duration if old else length
    timer.total_duration = max(longest, timer.remaining_at(dt_util.utcnow()))
    return timer
