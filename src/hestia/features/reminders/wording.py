"""Put wakes into words: their names, lists of them, and what is said when one is due."""

from collections.abc import Sequence

from hestia.reflex.language import base_language
from hestia.replies.phrases import Phrases
from hestia.replies.times import Times
from hestia.wake.asker import MAX_NAMED, Asker
from hestia.wake.wakes import Kind, Wake

LATE_S = 120
"""How late a wake must be for that to be mentioned."""

_LABELLED = (Kind.REPORT, Kind.FAILURE, Kind.REMINDER, Kind.ALARM)


def title_of(wake: Wake, times: Times) -> str:
    """Return what to call a wake in a list: "pasta timer", "reminder: call Sam"."""
    part = times.phrases.part
    if wake.kind is Kind.TIMER:
        length = times.duration(wake.length_s, units="timers.units")
        return part("timers.title", name=wake.heading or length)
    if wake.kind is Kind.ALARM and not wake.heading:
        return part("wake_names.titles.bare_alarm")
    if wake.kind in _LABELLED:
        return part(f"wake_names.titles.{wake.kind}", heading=wake.heading)
    return wake.heading


def due_of(wake: Wake, times: Times) -> str:
    """Return when a wake is next due and how it repeats, or that it is paused."""
    if not wake.paused:
        return times.when(wake.at, wake.repeat)
    if wake.kind is Kind.TIMER:
        return times.phrases.part("wakes.paused")
    due = times.repeat(wake.repeat) if wake.repeat else times.moment(wake.meant_for)
    return times.phrases.part("wakes.due_paused", due=due)


def name_of(wake: Wake, asker: Asker, times: Times, only: Sequence[float] = ()) -> str:
    """Return what to call a wake in a sentence, or `only` some times of its series."""
    part, owner = times.phrases.part, asker.whose(wake)
    due = times.repeat(wake.repeat) if wake.repeat and not only else times.moment(wake.meant_for)
    if only:
        due = several([times.moment(at) for at in only], times.phrases)
    form = str(wake.kind) if wake.kind.rings else "note" if asker.may_read(wake) else "private"
    key = f"wake_names.theirs.{form}" if owner else f"wake_names.ours.{form}"
    return part(key, owner=owner, title=title_of(wake, times), heading=wake.heading, due=due)


def several(names: Sequence[str], phrases: Phrases) -> str:
    """Return "a, b and 3 more"."""
    return phrases.some(names, MAX_NAMED, "wake_names.more")


def read_out(wakes: Sequence[Wake], asker: Asker, times: Times) -> str:
    """Return a sentence on each wake: what is left of a timer, and when the others are due."""
    say, lines = times.phrases.say, []
    for wake in wakes[:MAX_NAMED]:
        if wake.kind is Kind.TIMER:
            state = "up" if wake.rung else "paused" if wake.paused_s else "running"
            left = times.duration(wake.paused_s or wake.at - times.now.timestamp(), 2)
            lines.append(say(f"timers.state.{state}", name=name_of(wake, asker, times), left=left))
        else:
            owner, due = asker.whose(wake), due_of(wake, times)
            what = wake.heading or title_of(wake, times)
            key = "wakes.line_for" if owner else "wakes.line"
            lines.append(say(key, due=due, owner=owner, what=what))
    if len(wakes) > MAX_NAMED:
        lines.append(say("wakes.and_more", count=len(wakes) - MAX_NAMED))
    return "\n".join(lines)


def as_written(wake: Wake, times: Times) -> str:
    """Return what is said for a wake when no model has a part in it."""
    part = times.phrases.part
    if wake.kind.rings or wake.kind in (Kind.FAILURE, Kind.REPORT):
        name = title_of(wake, times)
        return part(f"due.{wake.kind}", name=name, title=wake.title, note=wake.note)
    # A note in a language with no phrase file is better with no English before it.
    if wake.kind is Kind.REMINDER and base_language(wake.language) == times.phrases.language:
        key = "due.reminder_for" if wake.person else "due.reminder"
        return part(key, person=wake.person, note=sentence(wake.note))
    return wake.note


def lateness(wake: Wake, times: Times) -> str:
    """Return a sentence on how late a wake is, or nothing if it is about on time."""
    if (late_s := times.now.timestamp() - wake.at) < LATE_S:
        return ""
    return times.phrases.say("due.late", due=times.moment(wake.at), ago=times.duration(late_s, 1))


def sentence(text: str) -> str:
    """Return a text with a full stop, unless it has an ending."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
