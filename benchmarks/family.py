"""A family's days in the demo house, on the home in memory and its clock."""

import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from evaluation.memory.clock import settle
from evaluation.memory.household import Household, open_household
from hestia.demo.house import DEMO_HOUSE, load_house
from hestia.origin import HTTP, Origin
from hestia.wake.wakes import NEVER

ZONE = ZoneInfo("Europe/London")
FIRST_DAY = date(2030, 3, 25)
"""A Monday. The clocks go forward on the Sunday after it."""
TALKS = 6
"""Each day, besides those at fixed times. Each comes with motion in the hall."""
READINGS = 10
"""Of each meter, at each talk."""

_KITCHEN, _BEDROOM = (
    Origin(HTTP, satellite_id=f"assist_satellite.{room}") for room in ("kitchen", "bedroom")
)
_ADA = Origin(HTTP, user_id="ada", user_name="Ada", admin=True)
_SETUP = (
    (_BEDROOM, "wake me every day at 7am"),
    (_ADA, "remind me every day at 1:30am to take my pills"),  # The hour that the clocks move.
    (_ADA, "turn on the porch light every day at 8pm"),
    (_ADA, "whenever the hall motion sensor detects motion, turn on the hall light"),
    (_ADA, "tell me whenever the kitchen window opens"),
    (_ADA, "tell me whenever the bedroom temperature goes above 25"),
    (_ADA, "when I say movie time, dim the floor lamp to 20% and close the living room blinds"),
)
_TALKS = (
    ("turn on the kitchen lights", "a bit dimmer", "turn them off"),
    ("set the desk lamp to {n}%", "undo"),
    ("set the heating to 21", "how warm is the bedroom"),
    ("turn on the coffee machine for {n} minutes",),
    ("turn on the garage light in {n} minutes",),
    ("set a timer for {n} minutes", "how long is left", "cancel the timer"),
    ("remind me in {n} minutes to ring number {serial}",),
    ("tell Sam that parcel {serial} has come",),
    ("add item {serial} to the shopping list", "what is on the shopping list"),
    ("remember that locker {serial} is ours", "undo"),
    ("movie time",),
    ("pizza's coming",),
    ("unlock the front door",),  # The question stays open.
    ("write a poem about the number {serial}",),  # It is declined.
    ("is the front door locked",),
    ("de: schalte Desk Lamp aus",),
)
_METERS = ("sensor.bedroom_temperature", "sensor.outside_temperature", "sensor.bathroom_humidity")

Happening = Callable[[], Awaitable[Any]]


class Family:
    """Lives one day after another. A sentence that goes wrong ends the run."""

    def __init__(self, talk: Household, talks: int) -> None:
        self.talk = talk
        self._talks = talks
        self.done: Counter[str] = Counter()
        self._day = FIRST_DAY
        self._random = random.Random(7)

    async def move_in(self) -> None:
        """Set what lasts: an alarm, a reminder, a delayed action, watches, a routine, a phrase."""
        for origin, text in _SETUP:
            if await self._say(text, origin := replace(origin, chat="setup")):
                await self._say("yes", origin)
        phrasebook = self.talk.app.understanding.phrasebook
        await phrasebook.teach(_ADA, "pizza's coming", "turn on the porch light")

    async def leave(self, *, for_good: bool) -> None:
        """Cancel the alarm, or `for_good` all that waits for a time, and let a day go by."""
        queue = self.talk.app.scheduler.queue
        await queue.cancel([w.id for w in await queue.waiting() if for_good or w.kind.rings])
        await self.live(busy=False)

    async def live(self, *, busy: bool = True) -> None:
        """Pass a day. Unless it is `busy`, nobody is at home and only the meters move."""
        meters = ((hour, self._meters) for hour in range(24))
        for hour, happen in sorted(self._plans() if busy else meters, key=lambda each: each[0]):
            await self._until(hour)
            await happen()
        await self._until(24)
        self._count()
        self.talk.home.reset()  # Or the home's own records would pass for growth.
        self._day += timedelta(days=1)

    def _plans(self) -> Iterator[tuple[float, Happening]]:
        draw = partial(self._random.uniform, 8, 22)
        yield 7.001, partial(self._talk, ("stop",), _BEDROOM)
        yield 23, partial(self._talk, ("turn off all the lights",), _KITCHEN)
        yield draw(), partial(self._trip, "binary_sensor.kitchen_window")
        yield draw(), partial(self.talk.app.activity.entries, _ADA, 50, None)
        for _ in range(self._talks):
            speaker = self._random.choice((_KITCHEN, _ADA))
            yield (hour := draw()), partial(self._talk, self._random.choice(_TALKS), speaker)
            yield hour, self._meters
            yield hour, partial(self._trip, "binary_sensor.hall_motion")
        if self._day.weekday() == 2:
            yield 22.5, partial(self._talk, ("move my alarm to 7:15am", "undo"), _BEDROOM)
            yield draw(), self._rename
        if self._day.weekday() == 4:
            yield 3, self._restart

    async def _until(self, hour: float) -> None:
        """Go to a time on the kitchen clock, by way of each wake."""
        midnight = datetime.combine(self._day, datetime.min.time(), ZONE)
        end = (midnight + timedelta(hours=hour)).timestamp()
        while (now := time.time()) < end - 0.01:
            [(due,)] = await self.talk.app.store.read("SELECT min(max(at, retry_at)) FROM wakes")
            await self.talk.clock.leap(min(end, max(due or NEVER, now) + 1) - now)

    async def _talk(self, texts: tuple[str, ...], speaker: Origin) -> None:
        self.done["conversations"] += 1
        serial, n = self.done["conversations"], self._random.randint(5, 55)
        for text in texts:
            language, _, words = text.format(serial=serial, n=n).rpartition(": ")
            await self._say(words, replace(speaker, chat=str(serial), language=language or "en"))

    async def _say(self, text: str, origin: Origin) -> bool:
        """Return whether the reply is a question."""
        reply = await self.talk(text, origin)
        self.done["turns"] += 1
        if bool(reply.error or reply.refused) != ("poem" in text):
            raise ValueError(f"On {self._day}, {text!r} got {reply!r}")
        return reply.needs_answer

    async def _meters(self) -> None:
        for entity_id in _METERS * READINGS:
            self.talk.home.set(entity_id, round(self._random.uniform(15, 24), 2))
            self.done["events"] += 1
        await settle()

    async def _trip(self, entity_id: str) -> None:
        for state in ("on", "off"):
            self.talk.home.set(entity_id, state)
            self.done["events"] += 1
            await settle()

    async def _rename(self) -> None:
        self.done["renames"] += 1
        name = f"Bathroom Light {self.done['renames']}"
        self.talk.home.set("light.bathroom", attributes={"friendly_name": name})
        await settle()
        await self._talk((f"turn on {name}",), _ADA)

    async def _restart(self) -> None:
        self.done["restarts of HA"] += 1
        self.talk.home.stop()
        await self.talk.clock.wait(60)
        self.talk.home.running = True
        await self.talk.clock.wait(60)

    def _count(self) -> None:
        for name, data in self.talk.home.calls:
            self.done["service calls"] += 1
            self.done["pills"] += "pills" in data.get("message", "")
            self.done["window alerts"] += "Kitchen Window" in data.get("message", "")
            self.done["alarms"] += "assist_satellite.bedroom" in str(data) and "announce" in name


@asynccontextmanager
async def open_family(
    talks: int = TALKS, config: Mapping[str, Any] | None = None
) -> AsyncIterator[Family]:
    """Start Hestia on the first day. `config` is its config.yaml, as data."""
    house = load_house(DEMO_HOUSE)
    zoned = house.config | {"homeassistant": {"time_zone": ZONE.key}}
    house, env = house.model_copy(update={"config": zoned}), {"HASS_HOME_CHANNEL": "phone"}
    async with open_household(house, config, env, at=f"{FIRST_DAY} 00:00") as talk:
        yield Family(talk, talks)
