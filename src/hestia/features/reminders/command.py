"""`/wakes`, which `hestia wake` and `hermes wake` share."""

import re
from typing import Any

from hestia.features.reminders.service import MAX_LISTED, Change, Reminders
from hestia.features.reminders.wording import due_of, title_of
from hestia.replies.phrases import phrases_for
from hestia.wake.asker import Asker
from hestia.wake.errors import TimeError, WakeError
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when.moments import is_time

USAGE = "/wakes here | test | add WHEN NOTE | list | cancel ID | off"
MAX_TIME_WORDS = 12


async def run_command(reminders: Reminders, arguments: str, asker: Asker) -> Change:
    """Carry out `/wakes`. Raises `WakeError`."""
    verb, _, rest = " ".join(arguments.split()).partition(" ")
    say = phrases_for(asker.language).say
    match verb.lower():
        case "" | "list" | "status":
            return Change(await listing(reminders, asker))
        case "here":
            return Change(await reminders.bind(asker))
        case "off":
            return Change(await reminders.unbind(asker))
        case "test":
            place = (await reminders.test(asker)).destination
            text = say("wakes.testing_at" if place else "wakes.testing", place=place)
            return Change(reminders.with_obstacle(text))
        case "add":
            if (parted := _time_and_note(rest)) is None:
                raise TimeError(say("wakes.add_usage"))
            wake = await reminders.schedule(parted[0], Wake(Kind.NOTE, 0, parted[1]), asker)
            return Change(await receipt(reminders, wake), after=(wake,))
        case "cancel":
            wake = await reminders.find(rest, asker)
            change = await reminders.cancel([wake], asker)
            text = say("wakes.removed", title=title_of(wake, await reminders.times(asker.language)))
            return change if change.proceed else Change(text, change.before)
    raise WakeError(say("wakes.usage", usage=USAGE))


async def receipt(reminders: Reminders, wake: Wake) -> str:
    """Return the sentence that acknowledges a new wake."""
    times, place = await reminders.times(wake.language), wake.destination
    key, due = "wakes.receipt_at" if place else "wakes.receipt", times.when(wake.at, wake.repeat)
    return reminders.with_obstacle(times.phrases.say(key, id=wake.id, due=due, place=place))


async def listing(reminders: Reminders, asker: Asker, limit: int | None = MAX_LISTED) -> str:
    """Return the bound chat and the queue, one wake to a line."""
    bound, wakes = await reminders.queue.bound(), await reminders.waiting(asker)
    times = await reminders.times(asker.language)
    part = times.phrases.part
    lines = [reminders.with_obstacle(part("wakes.chat" if bound else "wakes.no_chat", chat=bound))]
    for wake in wakes[:limit]:
        when = due_of(wake, times)
        owner = asker.whose(wake)
        notes = (
            title_of(wake, times),
            owner and part("wakes.whose", owner=owner),
            f"→ {wake.destination}" if wake.destination not in (None, bound) else None,
            wake.error and part("wakes.tried", count=wake.attempts, error=wake.error),
        )
        lines.append(f"{wake.id}  {when}  {' '.join(filter(None, notes))}")
    if limit and len(wakes) > limit:
        lines.append(part("wakes.and_more", count=len(wakes) - limit))
    return "\n".join(lines if wakes else [*lines, part("wakes.empty")])


def _time_and_note(text: str) -> tuple[str, str] | None:
    """Part a time from the note after it. The longest time that can be read counts."""
    if quoted := re.fullmatch(r'["“](.*?)["”] ?(.*)', text):
        return quoted[1], quoted[2]
    words = text.split()
    for count in range(min(len(words), MAX_TIME_WORDS), 0, -1):
        if is_time(when := " ".join(words[:count])):
            return when, " ".join(words[count:])
    return None


def as_data(wake: Wake) -> dict[str, Any]:
    """Return a wake for programs to read, under the names of Hermes's queue."""
    return {
        "id": wake.id,
        "at": wake.at,
        "kind": wake.kind,
        "note": wake.note,
        "title": wake.heading,
        "created": wake.created,
        "destination": wake.destination and wake.destination.key,
        "repeats": wake.repeat is not None,
        "attempts": wake.attempts,
        "retry_at": wake.retry_at or None,
        "last_error": wake.error,
    }
