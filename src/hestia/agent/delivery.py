"""Take what a wake has to say to the right place, at a moment when it can be answered."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from hestia.agent.acting import act
from hestia.agent.conversation import ANSWER_S, Conversations
from hestia.agent.model.taint import relayed
from hestia.agent.scheduler import Scheduler
from hestia.agent.sessions import Sessions
from hestia.agent.turn import Opening, Pending, Place
from hestia.background import wait_at_most
from hestia.errors import HestiaError, StoreError
from hestia.features.reminders.prompts import notice_for
from hestia.features.routes import to_actions
from hestia.home import satellites
from hestia.home.actions import Basis
from hestia.origin import TERMINAL, Origin
from hestia.replies.phrases import phrases_for
from hestia.wake.delivery import Message, deliver
from hestia.wake.people import reach
from hestia.wake.queue import Done
from hestia.wake.wakes import BELL, NOTIFICATION, NOTIFY, SATELLITE, Destination, Kind, Wake, new_id

_LOGGER = logging.getLogger(__name__)

SPOKEN_OPEN_S = 60
WRITTEN_OPEN_S = 1800
"""How long a question in a chat stays open, if nothing else is said there."""
TURN_WAIT_S = 5
"""How long a message waits for a turn in its chat, which may never end."""
RING_EVERY_S = 20
MAX_RINGS = 9
RING_LATE_S = 600
"""A timer that is later than this is only mentioned, and keeps the quiet hours."""
ACKNOWLEDGE_S = 180
"""How long a spoken reminder waits for "done" before it goes on to a phone."""


class Delivery:
    """Delivers, falls back, and leaves the conversation ready for the reply."""

    def __init__(
        self, scheduler: Scheduler, conversations: Conversations, sessions: Sessions
    ) -> None:
        self._scheduler = scheduler
        self._conversations = conversations
        self._sessions = sessions

    async def wait_for(self, wake: Wake, turn_s: float | None = None) -> None:
        """Return once a wake would interrupt nobody, within a bound. An emergency never waits."""
        home, place = self._scheduler.routes.home, wake.destination
        if place is None or wake.urgent:
            return
        await wait_at_most(self._conversations.idle(_place(place)), turn_s or TURN_WAIT_S)
        if home and place.channel == SATELLITE:
            await satellites.until_free(lambda: home.last_house, [place.chat], satellites.WAIT_S)
        if not wake.kind.rings:
            await wait_at_most(self._conversations.idle(_place(place), turns=False), ANSWER_S)

    def session_of(self, place: Destination | None) -> str | None:
        """Return the stored session of a chat."""
        courier = self._scheduler.routes.couriers.get(place.channel) if place else None
        return courier.session(place.chat) if courier and place else None

    async def post(self, wake: Wake, text: str) -> Done:
        """Say `text` for a queued wake once its chat is idle, unless it is cancelled by then."""
        await self.wait_for(wake)
        if not await self._scheduler.queue.holds(wake):
            return Done("cancelled")
        # An emergency or an alarm is better heard twice, and a notification replaces itself.
        if wake.urgent or wake.kind.rings or wake.destination == Destination(NOTIFICATION):
            return await self.send(wake, text)
        if wake.sent_for == wake.at:
            return await self._interrupted(wake, text)
        async with self._on_record(wake):
            return await self.send(wake, text)

    @asynccontextmanager
    async def _on_record(self, wake: Wake) -> AsyncIterator[None]:
        """Let the next process know that a message may have arrived, if this one dies meanwhile."""
        queue, home = self._scheduler.queue, self._scheduler.routes.home
        channel = wake.destination.channel if wake.destination else NOTIFY
        if home and not home.connected and channel in (SATELLITE, NOTIFY):
            yield
            return
        with suppress(StoreError):  # A reminder does not wait for room on the disk.
            await queue.mark_sent(wake, sent=True)
        try:
            yield
        except (HestiaError, asyncio.CancelledError) as err:
            # A speaker goes on talking when Hestia stops. A chat that has not answered is stuck.
            if isinstance(err, HestiaError) or channel != SATELLITE:
                with suppress(StoreError):
                    await queue.mark_sent(wake, sent=False)
            raise

    async def _interrupted(self, wake: Wake, text: str) -> Done:
        """Leave a message that has probably arrived where it can be read, and disturbs nobody."""
        told = _told(wake, Message(text)).text
        notice = phrases_for(wake.language).say("later.maybe_sent", message=told)
        spoken = wake.destination is not None and wake.destination.channel == SATELLITE
        # Everybody can read Home Assistant's notifications.
        if self._scheduler.routes.home is None or (wake.personal and not spoken):
            return await self.send(replace(wake, calls=()), notice)
        kept = Wake(Kind.MESSAGE, self._scheduler.queue.clock(), notice, Destination(NOTIFICATION))
        sequel = self._sequel(wake, rings=False) if spoken else ()
        return Done("interrupted", wake.destination, [kept, *sequel])

    async def send(self, wake: Wake, text: str) -> Done:
        """Say `text` now. Raises `DeliveryError` if it can be said nowhere."""
        scheduler = self._scheduler
        now = scheduler.queue.clock()
        rings = wake.kind.rings and now - wake.at < RING_LATE_S
        hushed = not (rings or wake.urgent) and await scheduler.routes.is_quiet(now)
        places = [p for p in self._places(wake, rings) if not (hushed and p.channel == SATELLITE)]
        asks = bool(wake.calls) or (wake.kind.for_agent and text.endswith("?"))
        title = wake.heading if rings else wake.title
        message = Message(text, title, asks, f"{wake.id}_{wake.at:.0f}")
        if wake.origin and scheduler.routes.is_private(wake):
            notice = phrases_for(wake.language).say("later.private", name=wake.origin.user_name)
            message = replace(message, stand_in=notice)
        home = scheduler.routes.home
        if (
            wake.camera
            and home
            and home.last_house
            and home.policy.sees(home.last_house, wake.camera)
        ):
            message = replace(message, camera=wake.camera)
        place = await self._deliver(wake, places, message)
        said = message if place == wake.destination else _told(wake, message)
        await self._remember(wake, place, said.text)
        if place.channel != SATELLITE:
            return Done(place=wake.destination if place.channel == BELL else place)
        return Done(place=place, then=list(self._sequel(wake, rings)))

    def _places(self, wake: Wake, rings: bool) -> Iterator[Destination]:
        scheduler, first = self._scheduler, wake.destination
        if first and first.channel == SATELLITE and rings and not wake.rung:
            yield Destination(BELL, first.chat)
        if first:
            yield first
        yield from self._ways_to_person(wake)
        if scheduler.routes.home and scheduler.routes.settings.home_channel:
            yield Destination(NOTIFY, label=scheduler.routes.settings.home_channel)
        if scheduler.routes.home:
            yield Destination(NOTIFICATION, label="Home Assistant's notifications")

    def _ways_to_person(self, wake: Wake) -> list[Destination]:
        people = self._scheduler.routes.people
        return reach(people.named(wake.person) if wake.person else people.who(wake.origin))

    async def _deliver(
        self, wake: Wake, places: list[Destination], message: Message
    ) -> Destination:
        couriers, first = self._scheduler.routes.couriers, wake.destination
        if first is None or first not in places or first.channel in (NOTIFY, NOTIFICATION):
            return await deliver(couriers, places, _told(wake, message))
        # Before it is said: a satellite may report back only after the answer has come in.
        opening, place = self._opening(wake, first, message.text), None
        self._conversations.speak_first(first.key, opening)
        try:
            unsay = partial(self._unsay, opening=opening)
            place = await deliver(couriers, places, message, unsay, _told(wake, message))
        finally:
            if place is None:
                self._conversations.withdraw(first.key, opening)
        self._conversations.renew(first.key, opening)
        return place

    def _unsay(self, place: Destination, opening: Opening) -> None:
        self._conversations.withdraw(place.key, opening)

    def _opening(self, wake: Wake, place: Destination, text: str) -> Opening:
        home = self._scheduler.routes.home
        pending = None
        if wake.calls and home:
            # The question was not the policy's, so for anything sensitive that asks its own.
            pending = Pending(partial(act, home, to_actions(wake.calls), Basis.PROPOSED))
        open_s = SPOKEN_OPEN_S if place.channel == SATELLITE else WRITTEN_OPEN_S
        return Opening(_place(place), text, open_s, pending, wake.outside)

    async def _remember(self, wake: Wake, place: Destination, text: str) -> None:
        if session := self.session_of(place):
            notice = {"role": "user", "content": "⏰" if wake.outside else notice_for(wake)}
            said = relayed(text) if wake.outside else {"role": "assistant", "content": text}
            try:
                await self._sessions.add(session, [notice, said])
            except StoreError as err:
                _LOGGER.error("A wake is missing from its session. %s", err)

    def _sequel(self, wake: Wake, rings: bool) -> Iterator[Wake]:
        """Yield what follows something spoken, unless somebody says that they heard it."""
        now, ways = self._scheduler.queue.clock(), self._ways_to_person(wake)
        again = replace(wake.afresh(), id=new_id(), follows=wake.follows or wake.id, repeat=None)
        if rings and wake.rung + 1 < MAX_RINGS:
            yield replace(again, at=now + RING_EVERY_S, rung=wake.rung + 1)
        elif ways and (wake.kind.rings or wake.kind is Kind.REMINDER):
            yield replace(again, at=now + (0 if rings else ACKNOWLEDGE_S), destination=ways[0])


def _told(wake: Wake, message: Message) -> Message:
    """Return a message as it reads in a place where a yes would do nothing."""
    if not wake.calls:
        return message
    text = message.text.replace(wake.note, wake.without_question().note)
    return replace(message, text=text, asks=False)


def _place(destination: Destination) -> Place:
    device_id = destination.origin.device_id if destination.origin else None

    def is_there(origin: Origin) -> bool:
        if destination.channel != SATELLITE:
            same_chat = origin.channel == TERMINAL or origin.chat == destination.chat
            return origin.channel == destination.channel and same_chat
        if origin.satellite_id:
            return origin.satellite_id == destination.chat
        return device_id is not None and origin.device_id == device_id

    return is_there
