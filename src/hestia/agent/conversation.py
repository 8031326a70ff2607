"""What Hestia keeps in mind between the turns of one conversation."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from hestia.agent.turn import Change, Conversation, Opening, Place
from hestia.background import wait_at_most
from hestia.features.base import Undoing
from hestia.home.receipts import Receipt
from hestia.origin import Origin
from hestia.reflex.view import Context

CONTEXT_S = 300
"""How long "it" and "undo" keep their meaning."""
QUESTION_S = 120
"""How long a question stays open."""
ANSWER_S = 15
"""How long Hestia holds back what it has to say while it waits for an answer."""
MAX_CONVERSATIONS = 1000

_Key = tuple[str | None, ...]


class Conversations:
    """The conversations of this process. None is shared between two rooms or two people."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._open: OrderedDict[_Key, Conversation] = OrderedDict()
        self._openings: dict[str, tuple[float, Opening]] = {}
        self._changes: dict[_Key, Change] = {}
        self._busy: list[Origin] = []
        self._turn_over = asyncio.Event()

    @asynccontextmanager
    async def hold(self, origin: Origin) -> AsyncIterator[Conversation]:
        """Take an origin's conversation for one turn, after any turn that is still running."""
        conversation = self._find(origin)
        asked = conversation.pending
        opening = self._take_opening(origin) if origin.present else None
        self._busy.append(origin)
        try:
            async with conversation.lock:
                if conversation.pending is not asked:
                    # This was said before the question was put, so it cannot be the answer.
                    conversation.pending = None
                self._begin(conversation, opening)
                change = self._changes.get(_person(origin)) if origin.present else None
                conversation.change = change if self._is_recent(change) else None
                try:
                    yield conversation
                finally:
                    conversation.used_at = self._clock()
        finally:
            self._busy.remove(origin)
            self._turn_over.set()
            self._turn_over = asyncio.Event()

    def keep_change(self, origin: Origin, undo: Undoing, receipts: tuple[Receipt, ...]) -> None:
        """Let "undo" take this back, for a while."""
        if origin.present and any(_person(origin)[1:]):
            self._changes = {k: each for k, each in self._changes.items() if self._is_recent(each)}
            self._changes[_person(origin)] = Change(undo, receipts, self._clock())

    def _is_recent(self, change: Change | None) -> bool:
        return change is not None and self._clock() - change.at <= CONTEXT_S

    async def idle(self, place: Place, *, turns: bool = True) -> None:
        """Return once no question in a place has only just been put, and with `turns` none runs."""
        while True:
            asked_at = [each.used_at for each in self._within(place) if each.pending]
            wait_s = max(asked_at) + ANSWER_S - self._clock() if asked_at else 0
            if wait_s <= 0 and not (turns and any(map(place, self._busy))):
                return
            await wait_at_most(self._turn_over.wait(), wait_s if wait_s > 0 else None)

    def speak_first(self, key: str, opening: Opening) -> None:
        """Put an opening in place of any other under `key`."""
        # An "okay" that is meant for a reminder must not unlock a door.
        for conversation in self._within(opening.place):
            conversation.pending = None
        now = self._clock()
        self._openings = {k: each for k, each in self._openings.items() if each[0] > now}
        self._openings[key] = now + opening.open_s, opening

    def withdraw(self, key: str, opening: Opening) -> None:
        """Drop an opening that nobody heard."""
        if key in self._openings and self._openings[key][1] is opening:
            del self._openings[key]

    def renew(self, key: str, opening: Opening) -> None:
        """Count an opening's time from now, when it has been said in full."""
        if key in self._openings and self._openings[key][1] is opening:
            self._openings[key] = self._clock() + opening.open_s, opening

    def forget(self, origin: Origin) -> None:
        """Drop an origin's context."""
        self._open.pop(_key(origin), None)
        self._changes.pop(_person(origin), None)

    def _begin(self, conversation: Conversation, opening: Opening | None) -> None:
        conversation.idle_s = self._clock() - conversation.used_at
        if conversation.idle_s > CONTEXT_S:
            conversation.context = Context()
        if conversation.idle_s > QUESTION_S:
            conversation.pending = None
        conversation.opening = opening
        if opening:
            conversation.pending = opening.pending

    def _take_opening(self, origin: Origin) -> Opening | None:
        for key, (until, opening) in self._openings.items():
            if opening.place(origin):
                del self._openings[key]
                return opening if self._clock() < until else None
        return None

    def _within(self, place: Place) -> list[Conversation]:
        return [each for each in self._open.values() if each.origin and place(each.origin)]

    def _find(self, origin: Origin) -> Conversation:
        if origin.chat is None:
            return Conversation()
        key = _key(origin)
        conversation = self._open.pop(key, None) or Conversation(origin)
        self._open[key] = conversation
        if len(self._open) > MAX_CONVERSATIONS:
            self._open.popitem(last=False)
        return conversation


def _person(origin: Origin) -> _Key:
    """Return who is speaking, as far as that is known: a user, else a device, else a chat."""
    if person := origin.user_id or origin.user_name:
        return origin.channel, person
    device = origin.satellite_id or origin.device_id
    return origin.channel, None, device, None if device else origin.chat


def _key(origin: Origin) -> _Key:
    person = origin.user_id or origin.user_name
    return (
        origin.channel,
        origin.chat,
        person,
        origin.device_id,
        origin.satellite_id,
        origin.area_id,
    )
