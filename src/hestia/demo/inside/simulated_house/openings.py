"""Covers, valves, locks and alarms."""

import asyncio
from typing import Any

from homeassistant.components.alarm_control_panel import AlarmControlPanelEntity
from homeassistant.components.alarm_control_panel.const import (
    AlarmControlPanelEntityFeature as Guards,
)
from homeassistant.components.alarm_control_panel.const import CodeFormat
from homeassistant.components.cover import CoverEntity
from homeassistant.components.cover import CoverEntityFeature as Covers
from homeassistant.components.lock import LockEntity
from homeassistant.components.lock import LockEntityFeature as Locks
from homeassistant.components.valve import ValveEntity
from homeassistant.components.valve import ValveEntityFeature as Flows
from homeassistant.exceptions import ServiceValidationError

from .entity import Simulated, Values

POSITION = "current_position"
TILT = "current_tilt_position"
END_POSITIONS = {"open": 100, "closed": 0}


class Moving(Simulated):
    """A device that passes through a state such as `opening` for `travel` seconds."""

    _arrival: asyncio.TimerHandle | None = None

    def on_the_way(self, changes: Values) -> str | None:
        """Return the state to show until `changes` are reached, if any."""
        raise NotImplementedError

    def act(self, changes: Values) -> None:
        if self._arrival:
            self._arrival.cancel()
        if not (self.spec["travel"] and (state := self.on_the_way(changes))):
            self.report(changes)
            return
        self.report({"state": state})
        self._arrival = self.hass.loop.call_later(self.spec["travel"], self.report, changes)
        self._timers.append(self._arrival)


class Sliding(Moving):
    """A cover or a valve. Only one described with a `current_position` shows it."""

    DEFAULTS = {"state": "closed", POSITION: 0}

    def complete(self, changes: Values) -> Values:
        if POSITION in changes:
            return {"state": "open" if changes[POSITION] else "closed", **changes}
        if changes.get("state") in END_POSITIONS:
            return {POSITION: END_POSITIONS[changes["state"]], **changes}
        return changes

    def on_the_way(self, changes: Values) -> str | None:
        distance = (
            self.complete(changes).get(POSITION, self.values[POSITION]) - self.values[POSITION]
        )
        return ("opening" if distance > 0 else "closing") if distance else None

    def derive(self, values: Values) -> Values:
        state = values.pop("state")
        if POSITION not in self.spec["attributes"]:
            del values[POSITION]
        return values | {f"is_{name}": state == name for name in ("closed", "opening", "closing")}

    def halt(self) -> None:
        """Stop at the position that was last reported."""
        self.command(current_position=self.values[POSITION])


class Cover(Sliding, CoverEntity):
    """A blind, a curtain, a window, a gate or a garage door."""

    PROPERTIES = {POSITION: "current_cover_position", TILT: "current_cover_tilt_position"}
    FEATURES = Covers.OPEN | Covers.CLOSE | Covers.STOP
    IMPLIED = {
        POSITION: Covers.SET_POSITION,
        TILT: Covers.OPEN_TILT | Covers.CLOSE_TILT | Covers.SET_TILT_POSITION,
    }

    def derive(self, values: Values) -> Values:
        if TILT in values and "open" not in (self.spec["features"] or ["open"]):
            values["state"] = "open" if values[TILT] else "closed"
        return super().derive(values)

    async def async_open_cover_tilt(self, **kwargs: Any) -> None:
        self.command(current_tilt_position=100)

    async def async_close_cover_tilt(self, **kwargs: Any) -> None:
        self.command(current_tilt_position=0)

    async def async_set_cover_tilt_position(self, **kwargs: Any) -> None:
        self.command(current_tilt_position=kwargs["tilt_position"])

    async def async_open_cover(self, **kwargs: Any) -> None:
        self.command(state="open")

    async def async_close_cover(self, **kwargs: Any) -> None:
        self.command(state="closed")

    async def async_set_cover_position(self, **kwargs: Any) -> None:
        self.command(current_position=kwargs["position"])

    async def async_stop_cover(self, **kwargs: Any) -> None:
        self.halt()


class Valve(Sliding, ValveEntity):
    """A valve."""

    PROPERTIES = {POSITION: "current_valve_position"}
    FEATURES = Flows.OPEN | Flows.CLOSE | Flows.STOP
    IMPLIED = {POSITION: Flows.SET_POSITION}

    def derive(self, values: Values) -> Values:
        return super().derive(values) | {"reports_position": POSITION in self.spec["attributes"]}

    async def async_open_valve(self) -> None:
        self.command(state="open")

    async def async_close_valve(self) -> None:
        self.command(state="closed")

    async def async_set_valve_position(self, position: int) -> None:
        self.command(current_position=position)

    async def async_stop_valve(self) -> None:
        self.halt()


class Lock(Moving, LockEntity):
    """A lock. With the feature `open` it can also draw the latch."""

    DEFAULTS = {"state": "locked"}
    FEATURES = Locks(0)

    def on_the_way(self, changes: Values) -> str | None:
        if changes["state"] == self.values["state"]:
            return None
        return {"locked": "locking", "unlocked": "unlocking", "open": "opening"}[changes["state"]]

    def derive(self, values: Values) -> Values:
        state = values.pop("state")
        names = ("locked", "locking", "unlocking", "open", "opening", "jammed")
        return values | {f"is_{name}": state == name for name in names}

    async def async_lock(self, **kwargs: Any) -> None:
        self.command(state="locked")

    async def async_unlock(self, **kwargs: Any) -> None:
        self.command(state="unlocked")

    async def async_open(self, **kwargs: Any) -> None:
        self.command(state="open")


class Alarm(Moving, AlarmControlPanelEntity):
    """An alarm. Described with a `code`, it wants that code to disarm."""

    DEFAULTS = {"state": "disarmed", "code_arm_required": False, "code": None}
    PROPERTIES = {"state": "alarm_state", "code": None}
    FEATURES = Guards.ARM_HOME | Guards.ARM_AWAY | Guards.ARM_NIGHT | Guards.TRIGGER

    def on_the_way(self, changes: Values) -> str | None:
        arms = changes["state"].startswith("armed") and changes["state"] != self.values["state"]
        return "arming" if arms else None

    def derive(self, values: Values) -> Values:
        return {**values, "code_format": CodeFormat.NUMBER if values["code"] else None}

    async def async_alarm_disarm(self, code: str | None = None) -> None:
        if self.values["code"] and code != str(self.values["code"]):
            raise ServiceValidationError("Wrong code")
        self.command(state="disarmed")

    async def async_alarm_arm_home(self, code: str | None = None) -> None:
        self.command(state="armed_home")

    async def async_alarm_arm_away(self, code: str | None = None) -> None:
        self.command(state="armed_away")

    async def async_alarm_arm_night(self, code: str | None = None) -> None:
        self.command(state="armed_night")

    async def async_alarm_trigger(self, code: str | None = None) -> None:
        self.command(state="triggered")
