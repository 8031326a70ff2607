"""A time as a form holds it, in the house's own zone, and the places to choose from."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from hestia.channels.http.household.operation import Arguments, Json, Visit
from hestia.errors import HestiaError
from hestia.replies.times import Times
from hestia.wake.errors import TimeError
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import NOTIFICATION, NOTIFY, SATELLITE, Destination, Wake
from hestia.wake.when import Clock, When
from hestia.wake.when.moments import resolve


class Moment(Arguments):
    """A time of day: the next, one on a `date`, or one on some `weekdays`, where Monday is 0."""

    time: dt.time
    date: dt.date | None = None
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()
    every: Literal["month", "year"] | None = None

    def schedule(self, times: Times) -> Schedule:
        """Return it on the calendar, or raise `TimeError`."""
        clock, day = Clock(self.time.hour, self.time.minute), self.date
        if days := tuple(sorted(set(self.weekdays))):
            when = When(clock=clock, every="day", weekdays=days if len(days) < 7 else None)
        else:
            date = (day.year, day.month, day.day) if day else None
            when = When(clock=clock, every=self.every, date=date)
        now = times.now
        if day and not when.every and dt.datetime.combine(day, self.time, now.tzinfo) <= now:
            raise TimeError(times.phrases.say("wakes.passed"))
        return resolve(when, now.timestamp(), now.tzinfo or dt.UTC)


class Delay(Arguments):
    """A length of time from now."""

    seconds: float = Field(gt=0, le=366 * DAY_S)

    def schedule(self, times: Times) -> Schedule:
        """Return it on the calendar."""
        return Schedule(times.now.timestamp() + self.seconds)


def as_form(wake: Wake, zone: dt.tzinfo | None) -> Json | None:
    """Return a wake's time as a `Moment`, or None if it repeats in a way that none can hold."""
    if wake.repeat is None:
        at = dt.datetime.fromtimestamp(wake.meant_for, zone)
        return {"time": f"{at:%H:%M}", "date": f"{at:%Y-%m-%d}", "weekdays": []}
    if weekly := wake.repeat.weekly:
        return {"time": f"{weekly[0]:%H:%M}", "weekdays": weekly[1]}
    return None


def places(visit: Visit) -> list[Destination]:
    """Return where a wake can be sent, beginning with where the caller's would go."""
    house, policy, own = visit.house, visit.view.policy, visit.asker.elsewhere
    channels = {"assist_satellite": SATELLITE, "notify": NOTIFY}
    found = [
        Destination(channel, key if channel == SATELLITE else key.partition(".")[2], state.name)
        for domain, channel in channels.items()
        for state in house.of_domain(domain)
        if not policy.denies(key := state.entity_id)
    ]
    first = [own] if own else []
    return list(dict.fromkeys([*first, last_resort(visit), *found, Destination(NOTIFICATION)]))


def last_resort(visit: Visit) -> Destination:
    """Return where a wake goes that has no place."""
    settings = visit.host.scheduler.routes.settings
    if target := settings.home_channel:
        return Destination(NOTIFY, target, settings.home_channel_name or target)
    return Destination(NOTIFICATION)


def place_as_json(place: Destination) -> Json:
    """Return a place's key, and its name if it has one."""
    return {"key": place.key, "name": place.label}


def place_at(key: str, visit: Visit) -> Destination:
    """Return one of `places` by its key."""
    for place in places(visit):
        if place.key == key:
            return place
    raise HestiaError(f"There is no place {key!r}. It may have been removed.")
