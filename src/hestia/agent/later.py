"""Schedule a command for later, or for a while, with no model."""

import re
from dataclasses import replace
from functools import partial

from hestia.agent.acting import act, say_away
from hestia.agent.reminding import allow_undo, ask_when, understands
from hestia.agent.scheduled import end_of, keep_end, queue_end
from hestia.agent.speaking import Speaking, to_calls
from hestia.agent.turn import Pending, Turn
from hestia.config import Settings
from hestia.errors import HomeUnreachableError, RefusedError
from hestia.home.actions import Basis
from hestia.home.home import Home, room_of
from hestia.home.house import House
from hestia.home.policy import ConfirmationNeededError
from hestia.reflex import wording
from hestia.reflex.later import Later, in_words, read_later
from hestia.reflex.meaning import Order
from hestia.reflex.phrases import Phrases
from hestia.reflex.reading import Plan, Question
from hestia.reflex.reflex import Reflex
from hestia.tools.home import TOOLSET
from hestia.wake.errors import WakeError
from hestia.wake.phrases import Phrase
from hestia.wake.schedules import Schedule
from hestia.wake.times import resolve
from hestia.wake.wakes import Kind, Wake
from hestia.wake.wording import say_duration, say_time, say_when

_NOT_DEVICES = ("todo", "calendar", "weather", "assist_satellite")
_ENDLESS = (
    "What repeats goes on until you cancel it, so I set nothing. "
    'Try "every day at 6pm for an hour".'
)


class Delaying:
    """Gives the reflex a sentence without its time, and queues the plan that comes back."""

    def __init__(self, speaking: Speaking, home: Home, reflex: Reflex, settings: Settings) -> None:
        self._speaking = speaking
        self._home = home
        self._reflex = reflex
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence that is a command once its time is cut out."""
        offered = self._settings.agent.offers(turn.request.origin.channel, TOOLSET)
        if not offered or not understands(turn, self._speaking, self._settings):
            return False
        later = read_later(turn.request.text)
        return later is not None and await self._read(later, None, turn)

    async def _read(self, later: Later, question: Question | None, turn: Turn) -> bool:
        """Read the command, or with `question` the answer to it."""
        house, origin = self._home.last_house, turn.request.origin
        if house is None:
            return False
        # The question stays out of the conversation, where its answer would act at once.
        context = replace(turn.conversation.context, question=question)
        text = turn.request.text if question else later.command
        reading = self._reflex.read(text, house, room_of(origin, house), context, origin)
        # A sentence that means the same without the question is a new request.
        if question and reading == self._reflex.read(
            text, house, room_of(origin, house), context.without_question(), origin
        ):
            return False
        if isinstance(reading, Question) and origin.present:
            await turn.ask(reading.text)
            turn.conversation.next_up = partial(self._read, later, reading)
            return True
        if not isinstance(reading, Plan) or not can_wait(reading, later):
            return False
        turn.subjects = tuple(key for action in reading.actions for key in action.entity_ids)
        start = later.start
        if start and start.vague:
            if origin.present:
                await ask_when(turn, "At what time?", partial(self._at, later, reading, house))
            return origin.present
        await self._schedule(turn, later, reading, house)
        return True

    async def _at(self, later: Later, plan: Plan, house: House, turn: Turn, when: Phrase) -> None:
        start = (later.start and later.start + when) or when
        await self._schedule(turn, replace(later, start=start), plan, house)

    async def _schedule(self, turn: Turn, later: Later, plan: Plan, house: House) -> None:
        try:
            await self._review(turn, later, plan, house)
        except WakeError as err:
            await turn.say(str(err))
        except RefusedError as err:
            await turn.say(turn.phrases.say("refused_because", reason=str(err)))
        except HomeUnreachableError as err:
            await say_away(turn, err)

    async def _review(self, turn: Turn, later: Later, plan: Plan, house: House) -> None:
        speaking = self._speaking
        now, zone = speaking.queue.clock(), await speaking.zone()
        schedule = resolve(later.start, now, zone, nearest=True) if later.start else None
        at = (schedule and schedule.after(now, zone)) or now
        until, length_s = later.until, later.length_s
        if until:
            length_s = resolve(until, at, zone, nearest=True).start - at
        if length_s:
            resolve(Phrase(delay_s=length_s), now, zone)
        # "Every day at six for a week" does not mean on for a week.
        if length_s and schedule and (again := schedule.after(at, zone)):
            dated = until and replace(until, clock=None, part=None) != Phrase()
            if dated or at + length_s >= again:
                raise WakeError(_ENDLESS)
        back = await end_of(speaking, plan.actions, house) if length_s else ()
        if back is None:
            raise WakeError("I could not undo that afterwards, so I did nothing.")
        note = in_words(plan.actions, house)
        wake = Wake(Kind.ACTION, at, note, calls=to_calls(plan.actions), length_s=length_s or 0)
        wake = replace(wake, relative=bool(later.start and later.start.only_delay))
        when = f" for {say_duration(length_s, 2)}" if length_s else ""
        when += f" {say_when(at, schedule, now, zone)}" if schedule else ""
        proceed = partial(self._proceed, plan, schedule, note + when)
        # Nobody will be there when it runs, so anything sensitive needs its yes now.
        basis = Basis.DOUBTED if plan.basis is Basis.DOUBTED else Basis.PROPOSED
        try:
            await self._home.review([*plan.actions, *back], turn.request.origin, basis)
        except ConfirmationNeededError as needed:
            what = in_words(plan.actions, house, in_full=True) + when
            then = f", and then {in_words(back, house, in_full=True)}" if back else ""
            agreed = Pending(partial(proceed, replace(wake, confirmed=True)), needed.needs_pin)
            await turn.ask(_question(what + then, needed, turn.phrases), agreed)
        else:
            await proceed(wake, turn)

    async def _proceed(
        self, plan: Plan, schedule: Schedule | None, what: str, wake: Wake, turn: Turn
    ) -> None:
        speaking = self._speaking
        asker = speaking.asker(turn.request.origin)
        if schedule is None:
            place = asker.here or asker.elsewhere
            await self._begin(turn, plan, replace(wake, origin=asker.origin, destination=place))
            return
        wake = await speaking.desk.add(schedule, wake, asker)
        await turn.say(speaking.desk.with_obstacle(f"I'll {what}."))
        allow_undo(turn, speaking, wake)

    async def _begin(self, turn: Turn, plan: Plan, wake: Wake) -> None:
        speaking = self._speaking
        end = await queue_end(speaking, wake, plan.actions, await self._home.ready())
        basis = Basis.CONFIRMED if wake.confirmed else plan.basis
        reports = await act(turn, self._home, plan.actions, basis)
        if reports:
            await turn.say(wording.describe(reports, turn.phrases))
        if end is None or not await keep_end(speaking, end, reports or ()):
            return
        due = say_time(end.at, speaking.queue.clock(), await speaking.zone())
        await turn.say(speaking.desk.with_obstacle(f" I'll {end.note} {due}."))
        allow_undo(turn, speaking, end)


def can_wait(plan: Plan, later: Later) -> bool:
    """Return whether a plan is for devices, and the time is plainly meant for all of it."""
    if not plan.actions or any(action.domain in _NOT_DEVICES for action in plan.actions):
        return False
    if plan.tell and not isinstance(plan.gist, Order):
        return False
    if later.leading:
        return True
    # "Turn on the fan and turn off the lamp in an hour" may put off only its second half.
    if re.search(r"(?i)\bthen\b|[.;!] ", later.command):
        return sum(len(action.entity_ids) for action in plan.actions) == 1
    joined = re.search(r"(?i) and |[,&]", later.command)
    return not joined or len({action.service for action in plan.actions}) == 1


def _question(what: str, needed: ConfirmationNeededError, phrases: Phrases) -> str:
    named = {key for action in needed.actions for key in action.entity_ids}
    inside = any(
        key not in named or key.startswith(("scene.", "script.")) for key in needed.sensitive
    )
    parts = (
        phrases.say("exposes_hidden") if inside else "",
        f"{what[0].upper()}{what[1:]}?",
        phrases.say("ask_pin") if needed.needs_pin else "",
    )
    return " ".join(filter(None, parts))
