"""Changes of state as messages for an agent: filtered, spaced out, worded and batched."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from hestia.background import wait_at_most
from hestia.config.events import EventSettings
from hestia.home.house import NO_READING, UNAVAILABLE, State, domain_of
from hestia.home.scrub import scrub
from hestia.logs import one_line

PREFIX = "[Home Assistant]"
NO_FILTERS = (
    "No watch_domains, watch_entities or watch_all is set under platforms.homeassistant.extra, "
    "so no change of state is sent to the agent."
)
BATCH_S = 1.0
"""How long the first change of a burst waits for the rest."""
MAX_LINES = 40
MAX_FIELD_CHARS = 255

_TEXT_DOMAINS = ("sensor", "text", "input_text", "select", "input_select", "device_tracker")
_FIXED_FORMS = ("enum", "date", "timestamp")
_SENSED = {"on": "triggered", "off": "cleared"}


@dataclass(frozen=True, slots=True)
class _Change:
    old: State | None
    new: State

    @property
    def routine(self) -> bool:
        """Return whether it is the first to be left out of a long batch."""
        states = (self.old.state if self.old else UNAVAILABLE, self.new.state)
        comes_or_goes = self.new.state in NO_READING or (
            states[0] in NO_READING and states[1] != "on"
        )
        return self.new.domain == "sensor" or comes_or_goes

    @property
    def free_text(self) -> bool:
        """Return whether anyone may have written its state, as with the subject of an e-mail."""
        if self.new.domain not in _TEXT_DOMAINS or self.new.device_class in _FIXED_FORMS:
            return False
        states = (each for each in (self.old, self.new) if each and each.state not in NO_READING)
        return any(each.number() is None for each in states)


class EventFeed:
    """Give `changed` to `Home.listen`, and take messages from `next`, on the same event loop."""

    def __init__(
        self,
        settings: EventSettings,
        denies: Callable[[str], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.free_text = False
        """Whether the last message held a state that is not a number or one of a fixed set."""
        self._settings = settings
        self._denies = denies
        self._clock = clock
        self._ready: list[_Change] = []
        self._left_out = 0
        self._held: dict[str, _Change] = {}
        self._cool_at: dict[str, float] = {}
        self._removed: dict[str, State] = {}
        self._news = asyncio.Event()

    def wants(self, entity_id: str) -> bool:
        """Return whether the filters let an entity through."""
        settings = self._settings
        if any(fnmatchcase(entity_id, each) for each in settings.ignore_entities):
            return False
        if settings.watch_domains or settings.watch_entities:
            chosen = domain_of(entity_id) in settings.watch_domains or any(
                fnmatchcase(entity_id, each) for each in settings.watch_entities
            )
        else:
            chosen = settings.watch_all
        return chosen and not self._denies(entity_id)

    def changed(self, old: State | None, new: State | None) -> None:
        """Take in a change. One that leaves the state as it was starts no cooldown."""
        either = new or old
        if either is None or not self.wants(entity_id := either.entity_id):
            return
        if new is None:
            # A restart of Home Assistant removes entities, and brings them back as they were.
            self._removed[entity_id] = either
            return
        old = old or self._removed.pop(entity_id, None)
        if old and old.state == new.state:
            return
        earlier = self._held.get(entity_id)
        self._held[entity_id] = _Change(earlier.old if earlier else old, new)
        self._release(entity_id)
        self._news.set()

    def take(self) -> str | None:
        """Return the changes that are due, one to a line, if there are any."""
        for entity_id in list(self._held):
            self._release(entity_id)
        lines = [describe(change.old, change.new) for change in self._ready]
        if self._left_out:
            lines.append(f"{PREFIX} More changes, not shown: {self._left_out}")
        self.free_text = any(change.free_text for change in self._ready)
        self._ready, self._left_out = [], 0
        return "\n".join(lines) or None

    async def next(self) -> str:
        """Wait for a message. What happens while the caller is busy comes as one batch."""
        while True:
            self._news.clear()
            due = [self._cool_at[entity_id] - self._clock() for entity_id in self._held]
            if self._ready or min(due, default=1) <= 0:
                await asyncio.sleep(BATCH_S)
                if message := self.take():
                    return message
                continue
            await wait_at_most(self._news.wait(), min(due, default=None))

    def _release(self, entity_id: str) -> None:
        """Pass on what a cooldown held back. Dropping it would hide an alarm that goes off."""
        now = self._clock()
        if now < self._cool_at.get(entity_id, now):
            return
        change = self._held.pop(entity_id)
        if change.old and change.old.state == change.new.state:
            return
        self._cool_at[entity_id] = now + self._settings.cooldown_s
        self._ready.append(change)
        if len(self._ready) > MAX_LINES:
            del self._ready[next((n for n, each in enumerate(self._ready) if each.routine), 0)]
            self._left_out += 1


def describe(old: State | None, new: State) -> str:
    """Return a change as one line, in the words that Hermes uses."""
    name = _field(new.attributes.get("friendly_name") or new.entity_id)
    was, now = _field(old.state) if old else "unknown", _field(new.state)
    match new.domain if was not in NO_READING and now not in NO_READING else None:
        case "climate":
            current, target = (
                "?" if (value := new.attributes.get(key)) is None else _field(value)
                for key in ("current_temperature", "temperature")
            )
            text = (
                f"HVAC mode changed from '{was}' to '{now}' (current: {current}, target: {target})"
            )
        case "sensor":
            unit = _field(new.attributes.get("unit_of_measurement") or "")
            text = f"changed from {was}{unit} to {now}{unit}"
        case "binary_sensor" if {was, now} <= _SENSED.keys():
            text = f"{_SENSED[now]} (was {_SENSED[was]})"
        case "light" | "switch" | "fan" if now in ("on", "off"):
            text = f"turned {now}"
        case "alarm_control_panel":
            text = f"alarm state changed from '{was}' to '{now}'"
        case _:
            return f"{PREFIX} {name} ({new.entity_id}): changed from '{was}' to '{now}'"
    return f"{PREFIX} {name}: {text}"


def _field(value: object) -> str:
    """Return a name or a state on one line, so that it cannot pass for another event."""
    return one_line(scrub(str(value)))[:MAX_FIELD_CHARS]
