"""The time elsewhere, dates and holidays, and the sun."""

from datetime import date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from hestia.features.base import Result, Situation, UnfitError
from hestia.features.timing import declining_bad_times, moment_for, span_for
from hestia.reflex.meaning.everyday import DateOf, Place, Sun, TimeIn
from hestia.reflex.readings import is_known
from hestia.reflex.words import capitalised
from hestia.replies.answers import yes_or_no
from hestia.wake.when import When
from hestia.wake.when.moments import days_of, times_of_day

MAX_SUN_DAYS = 3
"""For how many days the sun's next times are within a few minutes."""

# As iCalendar's rules, with dateutil's days from Easter.
_HOLIDAYS = {
    "new_year": "BYMONTH=1;BYMONTHDAY=1",
    "valentine": "BYMONTH=2;BYMONTHDAY=14",
    "patrick": "BYMONTH=3;BYMONTHDAY=17",
    "april_fools": "BYMONTH=4;BYMONTHDAY=1",
    "pancake": "BYEASTER=-47",
    "good_friday": "BYEASTER=-2",
    "easter": "BYEASTER=0",
    "easter_monday": "BYEASTER=1",
    "memorial": "BYMONTH=5;BYDAY=-1MO",
    "labor": "BYMONTH=9;BYDAY=1MO",
    "halloween": "BYMONTH=10;BYMONTHDAY=31",
    "bonfire": "BYMONTH=11;BYMONTHDAY=5",
    "thanksgiving": "BYMONTH=11;BYDAY=4TH",
    "christmas_eve": "BYMONTH=12;BYMONTHDAY=24",
    "christmas": "BYMONTH=12;BYMONTHDAY=25",
    "boxing_day": "BYMONTH=12;BYMONTHDAY=26",
    "new_years_eve": "BYMONTH=12;BYMONTHDAY=31",
}


def now_at_home(view: Situation) -> datetime:
    """Return the time, if the house has said which time zone it is in."""
    if view.link is None or view.link.last_house is None:
        raise UnfitError
    return view.now


async def plan_time_in(asked: TimeIn, view: Situation) -> Result:
    """Tell the time in another place, or how far apart two places are."""
    phrases, now = view.phrases, now_at_home(view)
    for named in filter(None, (asked.place, asked.source)):
        times = sorted((now.astimezone(ZoneInfo(key)) for key in named.zones), key=_offset_s)
        if (first := _clock(times[0], view)) != (last := _clock(times[-1], view)):
            return Result(phrases.say("almanac.zones", place=named.name, first=first, last=last))
    here = now.astimezone(_zone(asked.source, now))
    if asked.at:
        with declining_bad_times(view):
            offset = times_of_day(asked.at, waking=False)[0]
        day = span_for(asked.at, view).start if asked.at.names_a_day else here
        here = datetime.combine(day.date(), datetime.min.time(), here.tzinfo) + offset
    there = here.astimezone(_zone(asked.place, now))
    place, source = (
        phrases.part("almanac.in_place", place=each.name) if each else phrases.part("almanac.here")
        for each in (asked.place, asked.source)
    )
    slots = {"place": place, "source": source, "time": _clock(there, view, here)}
    if asked.at:
        return Result(
            phrases.say("almanac.converted", given=view.times.clock(here.time()), **slots)
        )
    if not asked.difference:
        return Result(phrases.say("almanac.time", **slots))
    gap_s = _offset_s(there) - _offset_s(here)
    key = "almanac.ahead" if gap_s > 0 else "almanac.behind" if gap_s else "almanac.level"
    return Result(phrases.say(key, duration=view.times.duration(abs(gap_s)), **slots))


def _zone(place: Place | None, now: datetime) -> tzinfo | None:
    return ZoneInfo(place.zones[0]) if place else now.tzinfo


def _offset_s(at: datetime) -> float:
    return (at.utcoffset() or timedelta()).total_seconds()


def _clock(at: datetime, view: Situation, beside: datetime | None = None) -> str:
    """Return a time in its own zone, with its weekday if that is another."""
    clock = view.times.clock(at.time())
    if at.date() == (beside or view.now).date():
        return clock
    return view.phrases.part("almanac.on_day", time=clock, **view.times.date_slots(at.date()))


async def plan_date(asked: DateOf, view: Situation) -> Result:
    """Say which day something is, and how far off if that was asked."""
    phrases, today = view.phrases, now_at_home(view).date()
    if asked.when and asked.unit == "time":
        at = datetime.fromtimestamp(
            view.now.timestamp() + (asked.when.delay_s or 0), view.now.tzinfo
        )
        return Result(phrases.say("answers.count", count=_clock(at, view)))
    if asked.when and asked.when.clock:
        left_s = moment_for(asked.when, view).timestamp() - view.now.timestamp()
        return Result(phrases.say("answers.count", count=view.times.duration(left_s, 2)))
    with declining_bad_times(view):
        day = _day(asked, today)
    slots = view.times.date_slots(day)
    name = phrases.part(f"almanac.holidays.{asked.holiday}" if asked.holiday else "almanac.that")
    text = phrases.part("almanac.was" if day < today else "almanac.is", name=name, **slots)
    if asked.weekday is not None:
        return Result(yes_or_no(asked.weekday == day.weekday(), text, phrases))
    lead = view.times.days_until(day, weeks=asked.unit == "weeks") if asked.unit else ""
    return Result(f"{lead} {capitalised(text)}".strip())


def _day(asked: DateOf, today: date) -> date:
    if asked.holiday:
        from dateutil.rrule import rrulestr

        first = date(asked.year, 1, 1) if asked.year else today
        start = datetime.combine(first, datetime.min.time())
        found: datetime = rrulestr(f"FREQ=YEARLY;{_HOLIDAYS[asked.holiday]}", dtstart=start)[0]
        return found.date()
    when = asked.when or When(days=0)
    if when.delay_s is not None:
        when = When(days=min(int(when.delay_s // 86_400), 36_600))
    elif when.date and asked.year:
        when = When(date=(asked.year, *when.date[1:]))
    return days_of(when, today)[0]


async def plan_sun(asked: Sun, view: Situation) -> Result:
    """Say when the sun next rises or sets, by Home Assistant's own reckoning."""
    sun = (await view.home.current()).states.get("sun.sun")
    if sun is None or view.policy.denies(sun.entity_id):
        raise UnfitError("there is no sun.sun", view.phrases.say("almanac.no_sun"))
    told = [view.phrases.say(f"inquiry.sun.{sun.state}")] if asked.now and is_known(sun) else []
    for event in dict.fromkeys(asked.events):
        at, key = view.moment(sun.attributes[f"next_{event}"]), f"almanac.sun.{event}"
        days = (span_for(asked.when, view).start.date() - at.date()).days if asked.when else 0
        if abs(days) > MAX_SUN_DAYS:
            raise UnfitError("that day is too far off", view.phrases.say("almanac.sun_too_far"))
        slots = view.times.slots(at + timedelta(days))
        about = view.phrases.part("almanac.about", time=slots["time"]) if days else slots["time"]
        if asked.left and not days and len(asked.events) == 1:
            left = view.times.duration(at.timestamp() - view.now.timestamp(), 2)
            told.append(view.phrases.say("answers.count", count=left))
        told.append(view.phrases.say(key, day=slots["day"], time=about))
    return Result(" ".join(told))
