"""Questions about the weather and the calendar."""

import re
from dataclasses import replace
from datetime import datetime

from hestia.number_words import NUMBER_WORDS, SPELT
from hestia.reflex.english.inquiries import phrases_in
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import DEGREES, Agenda, Meaning, Overview, Target, Value, Weather
from hestia.reflex.meaning.outlook import EVENT
from hestia.reflex.view import Hearing, View
from hestia.reflex.words import Words, as_text, keys, read_quantity, read_sentence, terms
from hestia.wake.when import When
from hestia.wake.when.english import stretch_in
from hestia.wake.when.ranges import cut_event_times

_ENDS = frozenset({"end", "ends", "finish", "finishes", "long"})
_NOUN_STARTS = frozenset(
    {"my", "our", "the", "upcoming", "next", "events", "appointments", "plans", "up"}
)
_TODAY = When(days=0)
_DAYS_SAID_OTHERWISE = (
    (r"\b(today|tomorrow|tonight|(?:this|the|next) week(?:end)?)'?s\b|(?<=day)'s", r"\1"),
    (rf"\b(\d+|{SPELT}) (day|week)(?= weather| forecast)", r"next \1 \2s"),
    (r"\b(?:in )?(?:the )?(?:coming|upcoming) week", "next 7 days"),
    ("overnight", "tonight"),
    (r"(?<=weather )for (?=the (?:morning|afternoon|evening)$)", "in "),
    (r"\ba (free|busy|quiet|clear) (week|weekend)$", r"\1 this \2"),
    (r"\b(?:for|about) (?=the \d+(?:st|nd|rd|th)\b)", "on "),
    (r"\b(?:the )?(?:rest|end) of (?:the|this) week\b", "this week"),
    (r"\b(?:the )?rest of (?:the day|today)", "today"),
)


def take_when(words: Words) -> tuple[Words, When | None]:
    """Return the words without their first mention of a time to come, and that time."""
    text = as_text(words)
    for pattern, plain in _DAYS_SAID_OTHERWISE:
        text = re.sub(pattern, plain, text)
    found = stretch_in(text)
    if found is None or (found[2].days or 0) < 0:
        return words, None
    start, end, when = found
    start += 3 * text.startswith("on ", start)  # "What is on Friday" needs its "on".
    return (*text[:start].split(), *text[end:].split()), when


def take_whens(words: Words) -> tuple[Words, list[When]]:
    """Return the words without any of their times to come, and those."""
    rest, when = take_when(words)
    if when is None:
        return words, []
    rest, others = take_whens(rest)
    return rest, [when, *others]


def with_reasoning(weather: Weather, words: Words) -> Weather:
    """Add what a question wants worked out: the warmest day, how many, or whether above 20."""
    picks = phrases_in("topics.picks", words) or ["count"] * (words[:2] == ("how", "many"))
    if {"dry", "stop"} & set(words) and {"when", "first", "next", "which"} & set(words):
        picks = ["dry"]
    sides = (("above", 1), ("below", -1))
    bounds = [
        (sign, Value(*found[1:]))
        for name, sign in sides
        for n in range(len(words))
        for end, _ in table(f"questions.{name}").at(words, n)
        if (found := read_quantity(words, end)) and found[2] in (None, *DEGREES)
    ]
    if not {"frost", "frosty", "freeze"}.isdisjoint(words) or "below freezing" in as_text(words):
        bounds.append((-1, Value(0.5, "°C")))
    bound = bounds[0] if bounds and weather.topic in ("general", "temperature") else None
    return replace(weather, pick=picks[0] if picks and not bound else None, bound=bound)


def read_weather(words: Words, view: View) -> Weather | None:
    """Read a question for the house's own weather entities. Any other place is not for them."""
    index = view.index
    if not (ids := set(index.selected("weather"))):
        return None
    rest, when = take_when(words)
    topics = table("errands.weather.topics")
    found, said = set(phrases_in("errands.weather.topics", rest)), rest
    known = topics.words | table("errands.plain.words").words | table("errands.weather.words").words
    if "degrees" in rest:  # "Will it be over thirty degrees?" gets the figures.
        rest = tuple(word for word in rest if word not in NUMBER_WORDS and not word.isdigit())
        found = found or ({"temperature"} if when else set())
    ids.intersection_update(*map(index.with_word, keys(terms([w for w in rest if w not in known]))))
    ahead = when is not None or not table("errands.weather.ahead").words.isdisjoint(rest)
    outside = not {"outside", "outdoors", "out"}.isdisjoint(rest)
    statement = (
        words[0] in ("it", "i", "we", "stop", "start", "put", "take", "bring", "grab", "pack")
        or ("here" in rest and "general" not in found)
        or ("a" in words[2:3] and words[0] == "what")
    )
    if statement or not (
        ids and found and (ahead or outside or found - {"temperature", "humidity", "clothes"})
    ):
        return None
    topic = min(found, key=lambda each: (each == "general", each))
    # "When will it rain?"
    soonest = topic not in ("general", "temperature") and not {"when", "which", "soon"}.isdisjoint(
        rest[:2]
    )
    weather = Weather(
        topic,
        when or (When(stretch=7) if soonest else None) or (_TODAY if ahead else None),
        whether=words[0] in ("is", "will", "do", "should", "are", "am", "any"),
        soonest=soonest,
        with_now=when == _TODAY and topic == "general" and "forecast" not in rest,
        source=Target(names=tuple(view.state(key).name for key in sorted(ids)), kinds=("weather",)),
    )
    if _is_a_choice(words) or not {"not", "stop"}.isdisjoint(
        words[:-1]
    ):  # "Rain or sun?" has no yes.
        weather = replace(weather, whether=False)
    return with_reasoning(weather, said)


def read_weather_then(words: Words, view: Hearing) -> Weather | None:
    """Read "how warm?" and "will it rain then?" as being about the day that was last spoken of."""
    gist = view.context.gist
    gist = gist.agenda if isinstance(gist, Overview) else gist
    day = gist.when if isinstance(gist, Agenda | Weather) else None
    for thing in (each for each in view.context.things if each.kind == EVENT and not day):
        start = datetime.fromisoformat(thing.id.split(" ", 2)[1])
        day = When(date=(start.year, start.month, start.day))
    if not day or take_when(words)[1] or not {"now", "currently", "here"}.isdisjoint(words):
        return None
    said = view.sentence.words
    then = "then" in said[-1:] or words[-2:] == ("that", "day")
    ahead = table("errands.weather.ahead").occurs_in(words) or {"is", "are"}.isdisjoint(words)
    if not (then or (ahead and isinstance(gist, Weather))):
        return None
    weather = read_weather((*words, "tomorrow"), view)
    return replace(weather, when=day) if weather and words[0] not in ("when", "which") else None


def read_agenda(words: Words, view: View) -> Agenda | None:
    """Read a question that may be for the calendar."""
    if table("calendar.next").whole(words):
        return Agenda(certain=True, pick="first" if "next" in words else None)
    if table("calendar.again").whole(words) and any(t.kind == EVENT for t in view.context.things):
        return Agenda(form="details", ends=not _ENDS.isdisjoint(words), it=True)
    opened = table("calendar.openers").skip(words) > 0
    if words[:3] in (("what", "is", "a"), ("what", "is", "an")) or not (
        opened or _has("names", words) or _has("signs", words)
    ):
        return None
    agenda, rest = described_event(as_text(words))
    when, keywords, named = agenda.when, agenda.keywords, agenda.named
    certain = named or _has("signs", rest) or (when is not None and _has("signs", words))
    if (not named and _has("others", rest[1:])) or _has("orders", rest):
        return None
    days = [each for each in take_whens(words)[1] if each.names_a_day]
    # "Anything before the dentist?" is not about the dentist.
    hour = not {"before", "after"}.isdisjoint(rest) and any(
        word[0].isdigit() or "anything" in rest for word in keywords
    )
    if (
        hour
        or keywords & table("topics.untitled").words
        or (len(set(days)) > 1 and not agenda.until and not {"or", "and"}.isdisjoint(words))
    ):
        return None  # Only one time would be looked at.
    # With no question in it, only "my work schedule" and the like will do.
    first = "".join(rest[:1])
    bare = len(rest) == 1 and first in table("calendar.names").words
    if not (opened or bare or (first in _NOUN_STARTS and len(keywords) <= named)):
        return None
    dated = table("calendar.asks_when").skip(words) > 0 or words[0] in ("where", "who")
    personal = not {"i", "we", "my", "our"}.isdisjoint(rest)
    # "Tell me if the door opens tonight" is a watch, unlike "tell me if I have choir tonight".
    if not (certain or personal) and not {"if", "not"}.isdisjoint(rest):
        return None
    ahead = not {"next", "up", "upcoming", "events", "appointments", "meetings"}.isdisjoint(rest)
    about = when or ahead or (agenda.kinds and (dated or personal))
    if not (named or ((dated or when or personal) if keywords else certain and about)):
        return None
    if keywords and _is_a_choice(words) and (named or any(w[0].isdigit() for w in keywords)):
        return None
    # The bins go out the night before, and "this week or next?" has no yes.
    if keywords and not named and ("out" in rest or _is_a_choice(words)):
        return replace(agenda, when=None, form="when")
    return replace(
        agenda,
        certain=certain and bool(named or when or not keywords),
        form=_form(rest),
        ends=not _ENDS.isdisjoint(rest) and _form(rest) != "until",
    )


def described_event(text: str) -> tuple[Agenda, Words]:
    """Return what some words say about which events are meant, and the words besides the times."""
    timed = cut_event_times(text)
    rest = read_sentence(timed.rest).words
    lists = ("errands.plain.words", "calendar.words", "calendar.names", "calendar.kinds")
    ignored = {word for name in lists for word in table(name).words}
    # "My morning tomorrow"
    part = next((word for word in rest if word in ("morning", "afternoon", "evening")), None)
    when = timed.when
    if part and rest[rest.index(part) - 1] in ("my", "our", "the"):
        when, ignored = replace(when or _TODAY, part=part), ignored | {part}
    elif when is None and {"my", "day"} <= set(rest):
        when = _TODAY
    elif when is None and {"my", "week"} <= set(rest):
        when = When(stretch="this week")
    agenda = Agenda(
        when and replace(when, every=None),
        frozenset(keys(terms([word for word in rest if word not in ignored]))),
        _has("names", rest),
        pick="last" if "last" in rest else "first" if {"next", "first"} & set(rest) else None,
        until=timed.until,
        kinds=frozenset(keys(terms([w for w in rest if w in table("calendar.kinds").words]))),
    )
    return agenda, rest


def read_other_day(words: Words, view: View) -> Meaning | None:
    """Read "and tomorrow?" after a question about the calendar or the weather."""
    gist = view.context.gist
    gist = gist.agenda if isinstance(gist, Overview) else gist
    if not isinstance(gist, Agenda | Weather):
        return None
    rest, when = take_when(words[table("commands.talk.likewise").skip(words) :])
    if table("calendar.next_day").whole(rest) and gist.when and gist.when.days is not None:
        rest, when = (), replace(gist.when, days=gist.when.days + 1)
    if when is None or not set(rest) <= {"on", "for", "and"}:
        return None
    if gist.when and not (when.names_a_day or when.stretch):
        when = replace(gist.when, clock=when.clock, part=when.part)  # "And at four?"
    if isinstance(gist, Weather):
        return replace(gist, when=when, with_now=False)
    return replace(gist, when=when, until=None, certain=True)


def _is_a_choice(words: Words) -> bool:
    return "or" in words and words[-1] not in ("not", "no", "what")


def _has(name: str, words: Words) -> bool:
    return table(f"calendar.{name}").occurs_in(words)


def _form(words: Words) -> str:
    if words[0] == "how" and not {"until", "till", "before"}.isdisjoint(words):
        return "until"
    if "many" in words:
        return "count"
    if words[0] in ("can", "could") or not {"free", "available"}.isdisjoint(words):
        return "free" if words[0] not in ("when", "what", "which") else "what"
    if table("calendar.whether").skip(words):
        return "whether"
    return "when" if words[0] == "when" else "details" if _has("details", words) else "what"
