"""Questions about what has happened: a device's history, energy, and Hestia's own deeds."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from hestia.reflex.english.frames import frames
from hestia.reflex.english.questions import read_queries
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Meaning
from hestia.reflex.meaning.history import Deeds, Energy, Happenings, Past
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words, as_text, keys, terms
from hestia.wake.when import When
from hestia.wake.when.past import cut_period

_TODAY = When(days=0)
_DEEDS = frozenset(
    {"opened", "closed", "shut", "locked", "unlocked", "turned", "switched", "left", "started"}
)


def read_past(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Yield each way to read a question about the past."""
    text, period = cut_period(as_text(words))
    if not (rest := tuple(text.split())):
        return
    if table("past.deeds").whole(rest):
        just = rest[0] == "why" or "last" in rest or ("just" in view.sentence.words and not period)
        yield Deeds(None if just else period or _TODAY)
    if table("past.events").whole(rest) and (period or "while" in rest):
        yield Happenings(period or (When(delay_s=-43_200.0) if "asleep" in rest else _TODAY))
    if period and (energy := read_energy(words)):
        yield energy
    yield from _of_states(rest, period, view)
    for end, plain in table("past.adjectives").at(rest):
        rest = (*plain.split(), *rest[end:])
        break
    for measure in data("past.readings"):
        for slots in frames(f"past.readings.{measure}", rest):
            what = _present(slots["what"])
            # "What is the highest temperature today?" is for the forecast.
            if (period is None and measure == "range") or (
                "is" in rest and period in (None, _TODAY)
            ):
                continue
            # With no room named, "how cold did it get?" is about the night outside.
            for said in [(*what, "outside")] * (what in (("temperature",), ("humidity",))) + [what]:
                queries = read_queries(said, view.index, form="value")
                yield from (
                    Past(q, measure, period or _TODAY) for q in queries if q.form == "value"
                )


def _of_states(words: Words, period: When | None, view: Hearing) -> Iterator[Past]:
    if words[0] == "have" and ((period and period.clock) or words[2:3] == ("got",)):
        return  # "Have the lights come on at seven" is an order, and "have we got…" is about now.
    for measure in data("past.states"):
        # With no period, "has the door been locked?" and "when did it open?" are about now.
        if period is None and (
            measure in ("when", "whether") or words[2:3] in (("has",), ("have",))
        ):
            continue
        for slots in frames(f"past.states.{measure}", words):
            if (
                words[0] in ("who", "what")
                and measure == "cause"
                and slots["what"][0] not in _DEEDS
            ):
                continue
            what = _present(slots["what"])
            done = tuple(data("past.participles").get(word, word) for word in what)
            forms = dict.fromkeys((what, done))
            for query in (
                q for each in forms for q in read_queries(each, view.index, form="whether")
            ):
                if query.state and query.form == "whether" and not query.people:
                    yield Past(
                        query, measure, period or (None if measure in ("cause", "own") else _TODAY)
                    )


def _present(words: Words) -> Words:
    verbs, present, position = table("past.verbs"), [], 0
    while position < len(words):
        end, plain = next(verbs.at(words, position), (position + 1, words[position]))
        present += plain.split()
        position = end
    return tuple(present)


def read_energy(words: Words) -> Energy | None:
    """Read a question for the energy dashboard. Its words may come in any order."""
    supplies, topics = table("past.energy.supplies"), table("past.energy.topics")
    # "How much power has it used?" is about one device.
    if supplies.words.isdisjoint(words) or {*pairwise(words)} & {("it", "use"), ("it", "used")}:
        return None
    text, period = cut_period(as_text(words))
    rest = tuple(text.split())
    supply, asked = (
        {m for n in range(len(rest)) for _, m in t.at(rest, n)} for t in (supplies, topics)
    )
    topic = next((each for each in data("past.energy.topics") if each in asked), None)
    present = not table("past.energy.now").words.isdisjoint(rest) and topic != "largest"
    if (
        not (supply and topic)
        or (present and not period)
        or rest[0] in ("i", "we", "use", "pay", "buy")
    ):
        return None
    known = supplies.words | topics.words | table("past.energy.words").words
    known |= table("errands.plain.words").words
    device = frozenset(keys(terms([word for word in rest if word not in known])))
    if device and topic not in ("use", "largest"):
        return None
    energy = Energy(topic, period, max(supply), device)
    # "The water heater" uses electricity.
    return (
        replace(energy, supply="electricity", device=device | (supply - {"electricity"}))
        if device
        else energy
    )


def read_other_period(words: Words, view: Hearing) -> Meaning | None:
    """Read "and yesterday?" after a question about the past."""
    if not isinstance(gist := view.context.gist, Past | Energy | Deeds | Happenings):
        return None
    text, period = cut_period(as_text(words[table("commands.talk.likewise").skip(words) :]))
    if isinstance(gist, Energy) and (topic := table("past.energy.sequels").whole(text.split())):
        return replace(gist, topic=topic, period=period or gist.period)
    return replace(gist, period=period) if period and not text.strip() else None
