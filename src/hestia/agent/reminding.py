"""Set reminders, timers and alarms, and take "done" and "snooze", with no model."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from hestia.agent.scheduler import Scheduler
from hestia.agent.timers import Timers
from hestia.agent.turn import Turn
from hestia.config import Settings
from hestia.config.wake import Person
from hestia.features.reminders.tool import TOOLSET
from hestia.reflex.language import ENGLISH, base_language, yes_or_no
from hestia.reflex.reminders import (
    MAX_CHARS,
    Manage,
    Remind,
    Respond,
    SetAlarm,
    SetTimer,
    plain,
    read_when,
    read_wish,
)
from hestia.wake.errors import WakeError
from hestia.wake.people import reach
from hestia.wake.wakes import SATELLITE, Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.moments import resolve
from hestia.wake.wording import say_duration, sentence

RECENT_S = 3600
"""For how long "snooze" and "done" refer to what was last delivered."""

_OURSELVES = ("me", "myself", "us", "everyone", "everybody")
_UNDO = ("undo", "undo that")
_CANCEL = ("cancel", "cancel that", "cancel it")
_REFUSE = ("never mind", "no")


def understands(turn: Turn, scheduler: Scheduler, settings: Settings) -> bool:
    """Return whether a turn may be read for something to schedule."""
    request = turn.request
    english = base_language(request.origin.language) == ENGLISH
    own = scheduler.think.started(turn)
    return settings.reflex.enabled and english and not (own or request.images)


async def ask_when(
    turn: Turn, question: str, proceed: Callable[[Turn, When], Awaitable[None]]
) -> None:
    """Ask for a time, and go on if the next reply is one."""

    async def answered(reply: Turn) -> bool:
        text = reply.request.text[:MAX_CHARS]
        if yes_or_no(text, reply.phrases.language) is False:
            await reply.say(reply.phrases.say("cancelled"))
        elif when := read_when((plain(text) or "").removeprefix("for ")):
            await proceed(reply, when)
        return bool(reply.text)

    await turn.ask(question)
    turn.conversation.next_up = answered


def allow_undo(turn: Turn, scheduler: Scheduler, wake: Wake) -> None:
    """Let "cancel that" in the next turn take a new wake back."""
    # Undoing "fan on for an hour" is the reflex's part. Its end is then not needed.
    replies = _UNDO if wake.ends else (*_UNDO, *_CANCEL, *_REFUSE)
    turn.conversation.next_up = partial(_take_back, scheduler, wake, replies)


async def _take_back(
    scheduler: Scheduler, wake: Wake, replies: tuple[str, ...], turn: Turn
) -> bool:
    words = " ".join(turn.request.text.lower().replace(",", " ").strip(".! ").split())
    if words.removeprefix("no ").removeprefix("actually ") not in replies:
        return False
    await scheduler.queue.cancel([wake.id])
    if not wake.ends:
        await turn.say("Cancelled.")
    return not wake.ends


class Reminding:
    """Stands before the reflex for the home, to which "stop" and "the alarm" mean other things."""

    def __init__(self, scheduler: Scheduler, settings: Settings) -> None:
        self._scheduler = scheduler
        self._settings = settings
        self._timers = Timers(scheduler)

    async def respond(self, turn: Turn, *, again: bool = False) -> bool:
        """Handle a sentence. It comes `again` if the reflex for the home has passed on it."""
        follow_up, turn.conversation.follow_up = turn.conversation.follow_up, None
        try:
            if follow_up and turn.request.origin.present and await follow_up(turn):
                return True
            return await self._grant(turn, again)
        except WakeError as err:
            await turn.say(str(err))
            return True

    async def _grant(self, turn: Turn, again: bool) -> bool:
        offered = self._settings.agent.offers(turn.request.origin.channel, TOOLSET)
        if not offered or not understands(turn, self._scheduler, self._settings):
            return False
        match read_wish(turn.heard):
            case Manage() as wish:
                return await self._timers.manage(turn, wish, again=again)
            case Respond() as wish:
                return await self._respond_to_last(turn, wish, again)
            case Remind(note="") as wish if turn.conversation.opening and not again:
                return await self._respond_to_last(turn, Respond(wish.when), again)
            case Remind() as wish if not again:
                return await self._remind(turn, wish)
            # With no length, "start the laundry timer" may be a helper in Home Assistant.
            case SetTimer() as wish if wish.length_s is not None:
                await self._timer(wish.name, turn, When(delay_s=wish.length_s))
            case SetTimer() as wish if again and turn.request.origin.present:
                await ask_when(turn, "For how long?", partial(self._timer, wish.name))
            case SetAlarm(When() as when, waking):
                await self._alarm(waking, turn, when)
            case SetAlarm() as wish if turn.request.origin.present:
                await ask_when(turn, "For what time?", partial(self._alarm, wish.waking))
            case _:
                return False
        return True

    async def _remind(self, turn: Turn, wish: Remind) -> bool:
        people, origin = self._scheduler.routes.people, turn.request.origin
        mine = wish.whom.lower() in _OURSELVES
        person = people.who(origin) if mine else people.named(wish.whom)
        if mine and len(people.everyone) == 1 and not origin.shared:
            person = people.everyone[0]
        if not mine and person is None:
            if self._scheduler.think.has_model:
                return False
            await turn.say(f"I don't know who {wish.whom} is. Add them to `people` in my settings.")
        elif not wish.note and origin.present:
            await turn.ask("About what?")
            turn.conversation.next_up = partial(self._about, wish)
        elif wish.when:
            await self._set_reminder(wish, person, turn, wish.when)
        elif origin.present:
            await ask_when(turn, "When?", partial(self._set_reminder, wish, person))
        return bool(turn.text)

    async def _about(self, wish: Remind, turn: Turn) -> bool:
        note = plain(turn.heard[:MAX_CHARS])
        if yes_or_no(turn.heard, turn.phrases.language) is False:
            await turn.say(turn.phrases.say("cancelled"))
        elif note and not read_wish(note):
            await self._remind(turn, replace(wish, note=re.sub(r"(?i)^(to|about) ", "", note)))
        return bool(turn.text)

    async def _set_reminder(
        self, wish: Remind, person: Person | None, turn: Turn, when: When
    ) -> None:
        people, origin = self._scheduler.routes.people, turn.request.origin
        other = None if wish.whom.lower() in _OURSELVES else person
        named = person if other or person is not people.who(origin) else None
        ways = reach(person) if wish.on_phone or (other and not origin.spoken) else []
        wake = Wake(Kind.REMINDER, 0, wish.note, next(iter(ways), None))
        wake = await self._add(turn, when, replace(wake, person=named.name if named else None))
        due = await self._scheduler.reminders.when(wake)
        text = f"I'll remind {other.name if other else 'you'} {due}: {sentence(wake.note)}"
        await self._confirm(turn, wake, text)
        unknown = person is None and wish.whom.lower() == "me" and origin.present
        matters = origin.spoken or wish.on_phone or wake.destination is None
        if unknown and matters and any(map(reach, people.everyone)):
            await turn.ask("Who is it for?")
            turn.conversation.next_up = partial(self._name, wake, wish.on_phone)

    async def _name(self, wake: Wake, on_phone: bool, turn: Turn) -> bool:
        """Take the answer to "Who is it for?". The reminder stands without one."""
        name = (plain(turn.heard[:MAX_CHARS]) or "").lower()
        for lead in ("it's ", "it is ", "this is ", "i'm ", "i am ", "for ", "me, "):
            name = name.removeprefix(lead)
        person, queue = self._scheduler.routes.people.named(name), self._scheduler.queue
        if person is None or not await queue.holds(wake):
            return await _take_back(self._scheduler, wake, (*_UNDO, *_CANCEL), turn)
        ways, wake = reach(person), replace(wake, person=person.name)
        if ways and (on_phone or not turn.request.origin.spoken):
            wake = replace(wake, destination=ways[0])
        await queue.add(wake)
        await turn.say(f"Thanks, {person.name}.")
        allow_undo(turn, self._scheduler, wake)
        return True

    async def _timer(self, name: str, turn: Turn, when: When) -> None:
        if not when.delay_s:
            raise WakeError('A timer needs a length, such as "nine minutes".')
        wake = await self._add(turn, when, Wake(Kind.TIMER, 0, name, length_s=when.delay_s))
        text = f"{name} timer set for {say_duration(when.delay_s)}.".lstrip()
        await self._confirm(turn, wake, text[0].upper() + text[1:])

    async def _alarm(self, waking: bool, turn: Turn, when: When) -> None:
        wake = await self._add(turn, when, Wake(Kind.ALARM, 0), waking=waking)
        await self._confirm(turn, wake, f"Alarm set: {await self._scheduler.reminders.when(wake)}.")

    async def _add(self, turn: Turn, when: When, wake: Wake, *, waking: bool = False) -> Wake:
        scheduler = self._scheduler
        now, zone = scheduler.queue.clock(), await scheduler.zone()
        schedule = resolve(when, now, zone, waking=waking, nearest=wake.kind is Kind.ALARM)
        wake = replace(wake, relative=when.only_delay)
        return await scheduler.reminders.add(
            schedule, wake, scheduler.routes.asker(turn.request.origin)
        )

    async def _confirm(self, turn: Turn, wake: Wake, text: str) -> None:
        """Read a wake back, with where it will arrive if that is not here."""
        scheduler, place = self._scheduler, wake.destination
        spoken = place is not None and place.channel == SATELLITE
        if spoken and not wake.kind.rings and await scheduler.routes.is_quiet(wake.at):
            text += " That is in the quiet hours, so it will come as a notification."
        elif place is None and scheduler.routes.home:
            text += f" It will go to {scheduler.routes.last_resort}."
        elif place is None:
            text += " No chat is bound, so it will wait for one: type /wakes here in a chat."
        elif place != scheduler.routes.here(turn.request.origin):
            text += f" It will go to {place}."
        await turn.say(scheduler.reminders.with_obstacle(text))
        allow_undo(turn, scheduler, wake)

    async def _respond_to_last(self, turn: Turn, wish: Respond, again: bool) -> bool:
        scheduler, conversation = self._scheduler, turn.conversation
        here, now = scheduler.routes.here(turn.request.origin), scheduler.queue.clock()
        logged = await scheduler.queue.log(1, here) if here and not again else []
        if not logged or now - logged[0].at > RECENT_S:
            if again and wish.snooze:
                await turn.say("There is nothing to snooze.")
            return bool(turn.text)
        wake = logged[0].wake
        if wish.stops and not wake.kind.rings:
            return False
        stopped = await scheduler.queue.acknowledge(wake.follows or wake.id)
        if wish.snooze:
            # A second "snooze" moves the first.
            same = hashlib.sha256(f"{wake.id} {wake.at}".encode()).hexdigest()[: len(wake.id)]
            later = replace(wake.afresh(), id=same, follows=None, rung=0, urgent=False)
            later = await self._add(turn, wish.snooze, replace(later, destination=here))
            due = await scheduler.reminders.when(later)
            await turn.say(f"Snoozed until {due.removeprefix('on ')}.")
            return True
        # An "okay" to something that the agent wrote is for the agent.
        if stopped or (conversation.opening and not wake.kind.for_agent):
            await turn.say("Okay.")
        return bool(turn.text)


class RemindingAgain:
    """Stands after the reflex for the home."""

    def __init__(self, reminding: Reminding) -> None:
        self._reminding = reminding

    async def respond(self, turn: Turn) -> bool:
        """Handle what was not about a device after all."""
        return await self._reminding.respond(turn, again=True)
