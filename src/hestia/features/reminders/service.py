"""What people ask of the queue, whether by tool, by `/wakes` or on the command line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hestia.logs import encodable
from hestia.wake.asker import MAX_NAMED, Asker
from hestia.wake.errors import TimeError, WakeError
from hestia.wake.queue import Queue
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import MAX_TITLE_CHARS, Kind, Wake
from hestia.wake.when.moments import EXAMPLES, is_delay, is_time, read_schedule
from hestia.wake.wording import listed, name_of, say_time, say_when
from hestia.wake.zones import Zone

MAX_NOTE_CHARS = 6000
MAX_LISTED = 30
MAX_TIME_WORDS = 12
JUST_NOW_S = 900
"""For how long "stop" and "dismiss" refer to what has gone off."""

USAGE = "/wakes here | test | add WHEN NOTE | list | cancel ID | off"
PRIVATE = "private reminder"
TEST_NOTE = "This is a test. Wakes arrive here."


class Reminders:
    """Each method that changes something returns once that is on the disk."""

    def __init__(
        self, queue: Queue, zone: Zone, obstacle: Callable[[], str | None] = lambda: None
    ) -> None:
        """Take from `obstacle` a sentence on why no wake can be delivered at present."""
        self.queue = queue
        self.zone = zone
        self.obstacle = obstacle

    async def schedule(self, when: str, wake: Wake, asker: Asker) -> Wake:
        """Queue a wake at the time in `when`. Raises `WakeError`."""
        schedule = read_schedule(when, self.queue.clock(), await self.zone())
        return await self.add(schedule, replace(wake, relative=is_delay(when)), asker)

    async def add(self, schedule: Schedule, wake: Wake, asker: Asker) -> Wake:
        """Queue a wake that returns to its maker. The first chat to make one is bound."""
        note = encodable(wake.note.strip())
        if not note and not wake.kind.rings:
            raise WakeError('A wake needs a note, such as "call the dentist".')
        if len(note) > MAX_NOTE_CHARS:
            raise WakeError(f"That note is too long. Keep it to {MAX_NOTE_CHARS:,} characters.")
        now = self.queue.clock()
        at = schedule.after(now, await self.zone()) if schedule.repeats else schedule.start
        if at is None:
            raise TimeError(f"That time never comes. {EXAMPLES}")
        here = asker.here
        # A speaker in a room is no place for every job's report.
        if here and not (asker.origin and asker.origin.spoken):
            await self.queue.bind(here, only_first=True)
        wake = replace(
            wake,
            at=at,
            note=note,
            title=wake.title[:MAX_TITLE_CHARS],
            repeat=schedule if schedule.repeats else None,
            origin=asker.origin,
            destination=wake.destination or here or asker.elsewhere,
        )
        return await self.queue.add(wake)

    async def test(self, asker: Asker) -> Wake:
        """Queue a test for the bound chat."""
        if asker.here:
            await self.queue.bind(asker.here, only_first=True)
        return await self.queue.add(Wake(Kind.TEST, self.queue.clock(), TEST_NOTE))

    async def bind(self, asker: Asker) -> str:
        """Bind the asker's chat."""
        if asker.here is None:
            raise WakeError("I can't speak first here. Type /wakes here in a chat that stays open.")
        await self.queue.bind(asker.here)
        return self.with_obstacle("Wakes now come to this chat. Try /wakes test.")

    async def waiting(self, asker: Asker, *kinds: Kind) -> list[Wake]:
        """Return the wakes that the asker may know of, the soonest first."""
        wakes = await self.queue.waiting(*kinds)
        return [shown(wake, asker) for wake in wakes if asker.may_remove(wake)]

    async def just_rang(self, asker: Asker, *kinds: Kind) -> list[Wake]:
        """Return what has just gone off, the latest first: here, or else anywhere for the asker."""
        logged = await self.queue.log(MAX_LISTED, asker.here)
        recent = (each.wake for each in logged if self.queue.clock() - each.at < JUST_NOW_S)
        return [w for w in recent if w.kind in kinds and (asker.here or asker.may_read(w))]

    async def find(self, key: str, asker: Asker) -> Wake:
        """Return the wake with an id, or with the start of one."""
        key = key.strip().lower()
        found = [w for w in await self.waiting(asker) if len(key) > 2 and w.id.startswith(key)]
        if len(found) != 1:
            problem = "More than one wake begins with" if found else "There is no wake"
            raise WakeError(f"{problem} {key[:40]!r}. Take an id from the list.")
        return found[0]

    async def cancel(
        self,
        wakes: Sequence[Wake],
        asker: Asker,
        only: Mapping[str, Sequence[float]] | None = None,
        *,
        ask: bool | None = None,
    ) -> str:
        """Cancel wakes, or of a series `only` some times, by its id. Raises `AskFirstError`."""
        if any(wake.urgent for wake in wakes):
            if len(wakes) > 1 or ask:
                raise WakeError("An emergency alert can only be cancelled by itself.")
            ask = True
        now, zone = self.queue.clock(), await self.zone()
        skips = {w.id: times for w in wakes if w.repeat and (times := (only or {}).get(w.id))}
        names = [await self.name(wake, asker, skips.get(wake.id, ())) for wake in wakes]
        more = [f"{len(names) - MAX_NAMED} more"] * (len(names) > MAX_NAMED)
        named = listed(names[:MAX_NAMED] + more)

        def skip(wake: Wake) -> Wake:
            earlier = (at for at in wake.skipped if at > now)
            wake = replace(wake, skipped=(*earlier, *skips[wake.id]))
            at = wake.after(wake.at, zone) if wake.at in wake.skipped else None
            return replace(wake.afresh(), at=at) if at else wake

        async def proceed() -> str:
            await self.queue.cancel([wake.id for wake in wakes if wake.id not in skips])
            if not skips:
                return f"Cancelled {named}."
            series = [wake for wake in await self.queue.waiting() if wake.id in skips]
            kept = await self.queue.update(series, skip)
            then = f" The next is {say_time(kept[0].at, now, zone)}." if len(kept) == 1 else ""
            return f"Skipped {named}.{then}"

        return await asker.remove(
            wakes, f"{'Skip' if skips else 'Cancel'} {named}?", proceed, ask=ask
        )

    async def name(self, wake: Wake, asker: Asker, times: Sequence[float] = ()) -> str:
        """Return what to call a wake in a sentence, or some times of its series."""
        now, zone = self.queue.clock(), await self.zone()
        whose = f"{owner}'s " if (owner := asker.whose(wake)) else ""
        if wake.kind is Kind.TIMER:
            return f"{whose or 'the '}{name_of(wake)}"
        due = say_when(wake.at, wake.repeat, now, zone).partition(", next")[0]
        if times:
            due = " to ".join(dict.fromkeys(say_time(times[n], now, zone) for n in (0, -1)))
            due = f"from {due.replace('on ', '')}" if len(times) > 1 else due
        if wake.kind is Kind.ALARM:
            return f"{whose or 'the '}alarm {due}"
        return f"{whose}{f'“{wake.heading}”' if asker.may_read(wake) else PRIVATE} {due}"

    async def when(self, wake: Wake) -> str:
        """Return a wake's day and time."""
        return say_when(wake.at, wake.repeat, self.queue.clock(), await self.zone())

    async def receipt(self, wake: Wake) -> str:
        """Return the sentence that acknowledges a new wake."""
        place = f", in {wake.destination}" if wake.destination else ""
        return self.with_obstacle(f"Wake {wake.id} is due {await self.when(wake)}{place}.")

    def with_obstacle(self, text: str) -> str:
        """Add to a sentence whatever stands in the way of delivery."""
        return " ".join(filter(None, (text, self.obstacle())))

    async def listing(self, asker: Asker, limit: int | None = MAX_LISTED) -> str:
        """Return the bound chat and the queue, one wake to a line."""
        bound, wakes = await self.queue.bound(), await self.waiting(asker)
        lines = [self.with_obstacle(f"Bound chat: {bound}." if bound else "No chat is bound.")]
        for wake in wakes[:limit]:
            when = "paused" if wake.paused_s else await self.when(wake)
            place = f" → {wake.destination}" if wake.destination not in (None, bound) else ""
            why = f" (tried {wake.attempts}×: {wake.error})" if wake.error else ""
            whose = f" ({owner}'s)" if (owner := asker.whose(wake)) else ""
            lines.append(f"{wake.id}  {when}  {name_of(wake)}{whose}{place}{why}")
        if limit and len(wakes) > limit:
            lines.append(f"…and {len(wakes) - limit} more.")
        return "\n".join(lines if wakes else [*lines, "Nothing is queued."])

    async def command(self, arguments: str, asker: Asker) -> str:
        """Carry out `/wakes`, and return the reply. Raises `WakeError`."""
        verb, _, rest = " ".join(arguments.split()).partition(" ")
        match verb.lower():
            case "" | "list" | "status":
                return await self.listing(asker)
            case "here":
                return await self.bind(asker)
            case "off":
                await self.queue.bind(None)
                return "No chat is bound now. Wakes that were made in a chat still return to it."
            case "test":
                place = (await self.test(asker)).destination
                return self.with_obstacle(f"A test is on its way{f' to {place}' if place else ''}.")
            case "add":
                when, note = _time_and_note(rest)
                return await self.receipt(
                    await self.schedule(when, Wake(Kind.NOTE, 0, note), asker)
                )
            case "cancel":
                wake = await self.find(rest, asker)
                await self.cancel([wake], asker)
                return f"Cancelled: {name_of(wake)}"
        raise WakeError(f"Use {USAGE}")


def shown(wake: Wake, asker: Asker) -> Wake:
    """Return a wake without the text that the asker may not read."""
    if asker.may_read(wake):
        return wake
    return replace(wake, note="" if wake.kind.rings else "(private)", title="", reply=None)


def _time_and_note(text: str) -> tuple[str, str]:
    """Part a time from the note after it. The longest time that can be read counts."""
    if quoted := re.fullmatch(r'["“](.*?)["”] ?(.*)', text):
        return quoted[1], quoted[2]
    words = text.split()
    for count in range(min(len(words), MAX_TIME_WORDS), 0, -1):
        if is_time(when := " ".join(words[:count])):
            return when, " ".join(words[count:])
    raise TimeError(f"Write /wakes add WHEN NOTE. {EXAMPLES}")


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
