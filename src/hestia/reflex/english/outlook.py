"""Questions about the weather and the calendar."""

import re

from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Agenda, Target, Weather
from hestia.reflex.view import View
from hestia.reflex.words import Words, as_text, keys, terms
from hestia.wake.when import When
from hestia.wake.when.english import stretch_in

_WHETHER = ("is", "are", "am", "do", "does", "have", "any", "anything")
_TODAY = When(days=0)


def take_when(words: Words) -> tuple[Words, When | None]:
    """Return the words without their first mention of a time to come, and that time."""
    text = re.sub(r"\b(today|tomorrow|tonight)'?s\b", r"\1", as_text(words))
    text = text.replace("overnight", "tonight")
    found = stretch_in(text)
    if found is None or (found[2].days or 0) < 0:
        return words, None
    start, end, when = found
    start += 3 * text.startswith("on ", start)  # "What is on Friday" needs its "on".
    return (*text[:start].split(), *text[end:].split()), when


def read_weather(words: Words, view: View) -> Weather | None:
    """Read a question for the house's own weather entities. Any other place is not for them."""
    index = view.index
    if not (ids := set(index.selected("weather"))):
        return None
    rest, when = take_when(words)
    topics = table("errands.weather.topics")
    found = {topic for start in range(len(rest)) for _, topic in topics.at(rest, start)}
    known = topics.words | table("errands.plain.words").words | table("errands.weather.words").words
    ids.intersection_update(*map(index.with_word, keys(terms([w for w in rest if w not in known]))))
    ahead = when is not None or not table("errands.weather.ahead").words.isdisjoint(rest)
    outside = not {"outside", "outdoors", "out"}.isdisjoint(rest)
    statement = (
        words[0] in ("it", "i", "we")
        or ("here" in rest and "general" not in found)
        or ("a" in words[2:3] and words[0] == "what")
    )
    if statement or not (
        ids and found and (ahead or outside or found - {"temperature", "humidity"})
    ):
        return None
    topic = min(found, key=lambda each: (each == "general", each))
    return Weather(
        topic,
        when or (_TODAY if ahead else None),
        whether=words[0] in ("is", "will", "do", "should", "are"),
        with_now=when == _TODAY and topic == "general" and "forecast" not in rest,
        source=Target(names=tuple(view.state(key).name for key in sorted(ids)), kinds=("weather",)),
    )


def read_agenda(words: Words, view: View) -> Agenda | None:
    """Read a question that may be for the calendar."""
    defines = words[:3] in (("what", "is", "a"), ("what", "is", "an"))
    if defines or not table("errands.calendar.openers").skip(words):
        return None
    rest, when = take_when(words)
    named = not table("errands.calendar.names").words.isdisjoint(rest)
    lists = ("plain.words", "calendar.words", "calendar.names")
    ignored = {word for name in lists for word in table(f"errands.{name}").words}
    keywords = frozenset(keys(terms([word for word in rest if word not in ignored])))
    signs = table("errands.calendar.signs")
    certain = named or any(signs.skip(rest, n) > n for n in range(len(rest)))
    dated = table("errands.calendar.asks_when").skip(words) > 0
    personal = not {"i", "we", "my", "our"}.isdisjoint(rest)
    # "Tell me if the door opens tonight" is a watch, unlike "tell me if I have choir tonight".
    if not (certain or personal) and not {"if", "not"}.isdisjoint(rest):
        return None
    ahead = "next" in rest or "up" in rest
    if not (named or ((dated or when or personal) if keywords else certain and (when or ahead))):
        return None
    form = "when" if rest[0] == "when" else "what"
    form = ("free" if "free" in rest else "whether") if rest[0] in _WHETHER else form
    return Agenda(
        when,
        keywords,
        named,
        certain and bool(named or when),
        "count" if "many" in rest else form,
        "last" if "last" in rest else "first" if "next" in rest or "first" in rest else None,
        ends=not {"end", "ends", "long"}.isdisjoint(rest),
    )
