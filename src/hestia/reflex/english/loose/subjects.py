"""Read a question's clues as being about the weather, the calendar, the clock, a list or energy."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from dateutil.relativedelta import relativedelta

from hestia.number_words import NUMBER_WORDS
from hestia.reflex.english.inquiries import phrases_in, words_of
from hestia.reflex.english.loose.clues import Clues
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.outlook import with_reasoning
from hestia.reflex.meaning import Agenda, Inquiry, Intent, Meaning, Overview, ReadList, Weather
from hestia.reflex.meaning.everyday import DateOf, Sun
from hestia.reflex.meaning.history import Energy
from hestia.reflex.words import as_text, keys, terms
from hestia.wake.when import When
from hestia.wake.when.english import whens_in
from hestia.wake.when.past import cut_period

_TODAY = When(days=0)


def weather(clues: Clues) -> Weather | None:
    """Return what is asked about the weather. Warmth alone may be that of a room."""
    rest, whens, signs = clues.rest, clues.whens, clues.signs
    topics, picks = {*phrases_in("errands.weather.topics", rest)}, phrases_in("topics.picks", rest)
    ahead = whens or phrases_in("errands.weather.ahead", rest)
    rooms = any(clues.view.index.find_places(keys(terms([w for w in rest if w != "outside"]))))
    topic = min(topics or {"general"}, key=lambda each: (each == "general", each))
    asked = with_reasoning(Weather(topic, soonest="soonest" in signs), rest)
    sky = topics - {"temperature", "humidity"} and not (rooms and clues.has("wet", "dry"))
    warmth = (topics or picks or asked.bound) and (ahead or (picks and clues.has("day", "days")))
    outdoors = "outdoors" in signs and not picks and (topics or clues.has("like"))
    if not (sky or ((warmth or outdoors) and not rooms and "indoors" not in signs)):
        return None
    week = asked.soonest or clues.has("days") or (picks and clues.has("which", "what"))
    if not whens and clues.has("now"):
        return Weather(topic, _TODAY, with_now=True)
    if not whens and (ahead or week or picks or topic == "clothes" or clues.has("worth")):
        whens = [When(stretch=7 if week else 1)]
    elif len(whens) == 1 and whens[0].weekdays and clues.has("before", "until", "till"):
        whens = [When(stretch=7)]
    elif picks and len(whens) == 1 and whens[0].names_a_day and not clues.has("day"):
        whens = [*dict.fromkeys([_TODAY, *whens])]  # "Is it warmer tomorrow?"
    today = whens == [_TODAY] and topic in ("general", "clothes")
    return replace(asked, when=next(iter(whens), None), also=tuple(whens[1:]), with_now=today)


def event(clues: Clues) -> Agenda:
    """Return the question for any event that has one of the words in its title."""
    form = "until" if "left" in clues.signs else "details"
    ends = form != "until" and clues.has("long", "finish", "end", "clash", "overlap")
    form = "hours" if form == "until" and clues.has("hours", "minutes") else form
    return Agenda(None, frozenset(keys(terms([*clues.content]))), form=form, ends=ends, loose=True)


def agenda(clues: Clues) -> Meaning | None:
    """Return the question for all that is on the days that are named."""
    named = phrases_in("calendar.names", clues.words)
    hinted = "agenda" in clues.signs and (clues.whens or clues.has("day")) and not clues.has("date")
    if not named and (
        phrases_in("calendar.others", clues.words[1:])
        or not (hinted or phrases_in("calendar.signs", clues.words))
    ):
        return None
    form, ends = "count" if clues.has("many") else "what", clues.has("finish", "free", "long")
    whens = [replace(w, clock=None) if clues.has("before", "after") else w for w in clues.whens]
    days = [Agenda(each, certain=True, form=form, ends=ends) for each in whens or (None,)]
    if len(whens) == 1 and clues.whens[0].vague and clues.has("between", "until", "before"):
        return Agenda(_TODAY, certain=True, form=form, until=whens[0])
    return Inquiry(tuple((Overview(day), day) if day.when else (day,) for day in days))


def clock(clues: Clues) -> Meaning | None:
    """Return the question that the clock or the date settles, as for "is it six yet?"."""
    text, today, signs = as_text(clues.words), clues.view.now.date(), clues.signs
    if (
        "energy" in signs
        or clues.has("there", "like", "than", "looking", "through")
        or phrases_in("everyday.clock.others", clues.words)
    ):
        return None
    if span := re.search(r"(?:left|remain\w*|end|rest) (?:\w+ ){0,2}(month|year)", text):
        last = today + relativedelta(day=31, month=12 if span[1] == "year" else None)
        return DateOf(When(days=(last - today).days), unit="days")
    whens = [when for *_, when in whens_in(re.sub(r"was (?:it|the \w+) (.+) ago", r"in \1", text))]
    if whens and whens[0].only_delay:
        delay_s = (whens[0].delay_s or 0) * (-1 if clues.has("ago") else 1)
        dated = clues.has("date", "day")
        return (
            DateOf(When(days=int(delay_s / 86_400)))
            if dated
            else DateOf(When(delay_s), unit="time")
        )
    if whens and whens[0].weekdays and clues.has("last") and "date" in signs:
        return DateOf(When(days=(whens[0].weekdays[0] - today.weekday()) % 7 - 7))
    now = clues.has("it", "today", "we")
    days = [each for each in whens if each.days or (each.names_a_day and not now)]
    if days and ("date" in signs or clues.has("or")):
        return DateOf(replace(days[0], clock=None), unit="days" if clues.has("many") else None)
    hour = text.startswith("is it") and clues.has(*NUMBER_WORDS) and not clues.has("the")
    timed = "clock" in signs or hour or any(each.clock for each in whens)
    dated = "date" in signs or any(each.names_a_day for each in whens)
    name = "_and_".join(["date"] * dated + ["time"] * timed)
    return Intent(name) if name and now and not clues.has("many", "much", "long") else None


def sun(clues: Clues) -> list[Meaning]:
    """Return the question for the sun's rising or setting, if that or daylight is mentioned."""
    events = phrases_in("everyday.sun.events", clues.words)
    if not events and "sun" in clues.signs:
        events = phrases_in("topics.sun", clues.words) or ["rising", "setting"]
    day = next((replace(w, clock=None, part=None) for w in clues.whens if w.names_a_day), None)
    now = clues.words[0] in ("is", "has") and not day
    return [Sun(tuple(events), day, clues.has("long", "left", "much"), now)] if events else []


def todo_list(clues: Clues) -> ReadList:
    """Return the question for the one list that is named, or else for all."""
    index, lists = clues.view.index, clues.view.index.selected("todo")
    usual = words_of("topics.usual", "lists.asking", "lists.goods_too")
    words = sorted(clues.content - {"lists"}) * (not clues.has("or", "both"))
    name = [word for word in words if any(index.with_word(k) & lists for k in keys(terms([word])))]
    # "The packing list" is not whichever list there is.
    name += [a for a, b in pairwise(clues.words) if b == "list" and a in words and a not in usual]
    return ReadList(read_noun((*name[:1], "list"), index))


def energy(clues: Clues) -> list[Meaning]:
    """Return a question for each device or total that is mentioned."""
    text, period = cut_period(as_text(clues.words))
    text, other = cut_period(text)
    words, index = tuple(text.split()), clues.view.index
    if "energy" not in clues.signs or (not period and clues.has("now", "moment", "currently")):
        return []
    known = words_of("past.energy.words", "past.energy.supplies")
    runs = groupby(keys(terms(words)), lambda key: key not in known and bool(index.with_word(key)))
    if devices := [frozenset(run) for named, run in runs if named]:
        return [Energy("use", period, device=each) for each in devices]
    if clues.content - known - words_of("past.energy.topics", "topics.usual", "topics.manner"):
        return []
    topics = [*dict.fromkeys(phrases_in("past.energy.topics", words))]
    topics = [each for each in topics if each != "use" or clues.has("use", "used", "usage")]
    topics = ["largest"] if "largest" in topics else topics or ["use"]
    return [Energy(each, when) for each in topics for when in (period, *filter(None, [other]))]
