"""A model that is slow does not leave a speaker silent: it answers there when it is ready."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from typing import Any

from hestia.agent.conversation import Conversations
from hestia.agent.events import Reply
from hestia.agent.model.narrator import standing
from hestia.agent.turn import Conversation, Opening, Turn
from hestia.background import wait_at_most
from hestia.config.agent import AgentSettings
from hestia.features.acting import NO_REPLY
from hestia.features.routes import Routes
from hestia.home import satellites
from hestia.home.actions import Basis
from hestia.origin import Origin
from hestia.reflex.devices.features import Satellite
from hestia.reflex.language import yes_or_no
from hestia.replies import wording
from hestia.wake.delivery import Message, deliver
from hestia.wake.errors import DeliveryError
from hestia.wake.wakes import SATELLITE, Destination

_LOGGER = logging.getLogger(__name__)

SILENCE_S = 5.0
TIMEOUT_S = 120.0
"""How long the models get where no line is held open, unless the owner has set a time."""
OPEN_S = 60


@dataclass(slots=True, eq=False)
class _Late:
    turn: Turn
    speaker: Destination
    work: asyncio.Task[Reply]
    conversation: Conversation
    """The one that it began in, which is free for other turns meanwhile."""
    said_chars: int


class LateAnswers:
    """Ends a silent turn's reply, lets the turn go on, and announces the rest."""

    def __init__(
        self, conversations: Conversations, routes: Routes, settings: AgentSettings
    ) -> None:
        self._conversations = conversations
        self._routes = routes
        self._settings = settings
        self._owed: dict[asyncio.Task[None], _Late] = {}

    async def run(self, turn: Turn, finishing: Coroutine[Any, Any, Reply]) -> Reply:
        """Return a turn's reply, or else one that promises it."""
        if (speaker := self._speaker(turn.request.origin)) is None:
            return await finishing
        if "voice_timeout_s" not in self._settings.model_fields_set:
            turn.route.share_s = turn.route.left_s / 2
            turn.route.deadline = time.monotonic() + TIMEOUT_S
        work, said = asyncio.create_task(finishing), ""
        try:
            while not (await asyncio.wait([work], timeout=SILENCE_S))[0]:
                if turn.used_model and turn.text == said:
                    return await self._promise(turn, speaker, work)
                said = turn.text
        except BaseException:
            work.cancel()
            await asyncio.wait([work])
            raise
        return work.result()

    async def respond(self, turn: Turn) -> bool:
        """Take "never mind". After any other sentence, a late turn must ask before it acts."""
        speaker = self._speaker(turn.request.origin) if self._owed else None
        owed = {task: late for task, late in self._owed.items() if late.speaker == speaker}
        for late in owed.values():
            late.turn.tools.basis = Basis.DOUBTED
        other_talk = turn.conversation.pending or turn.conversation.opening
        if not owed or other_talk or yes_or_no(turn.heard, turn.phrases.language) is not False:
            return False
        await _stop(owed)
        done = [each for late in owed.values() for each in standing(late.turn.tools.reports)]
        elsewhere = any(late.turn.team.changed_elsewhere for late in owed.values())
        stopped = turn.phrases.say("late.stopped" if done or elsewhere else "cancelled")
        await turn.say(f"{wording.describe(done, turn.phrases)} {stopped}")
        return True

    async def close(self) -> None:
        """Stop the turns that are still running."""
        await _stop(self._owed)

    def _speaker(self, origin: Origin) -> Destination | None:
        """Return the satellite that a person is asking at, if it can speak first."""
        home = self._routes.home
        place = self._routes.here(origin) if origin.spoken and origin.present else None
        if not (place and place.channel == SATELLITE and home and home.connected):
            return None
        state = home.last_house.states.get(place.chat) if home.last_house else None
        able = state and state.available and state.supports(Satellite.ANNOUNCE)
        return place if able and not home.policy.denies(place.chat) else None

    async def _promise(self, turn: Turn, speaker: Destination, work: asyncio.Task[Reply]) -> Reply:
        late = _Late(turn, speaker, work, turn.conversation, len(turn.text))
        promise = replace(turn, _said=[turn.text] if turn.text else [])
        # From here on, a question of the turn's must not be open to a yes until it has been heard.
        turn.listener, turn.conversation = None, replace(turn.conversation)
        promise.end_paragraph()
        await promise.say(turn.phrases.say("late.wait"))
        late.conversation.last_reply = promise.text
        task = asyncio.create_task(self._announce(late))
        self._owed[task] = late
        task.add_done_callback(self._owed.pop)
        return Reply(promise.text, used_model=True)

    async def _announce(self, late: _Late) -> None:
        turn, speaker, home = late.turn, late.speaker, self._routes.home
        try:
            error = (await late.work).error
        except Exception:
            _LOGGER.exception("A turn failed unexpectedly")
            error = turn.error
        text = turn.text[late.said_chars :].strip().removesuffix(NO_REPLY)
        # An announcement cannot mark its answer as secret. The reply to a yes asks, and can.
        text = text.removesuffix(turn.phrases.say("ask_pin")).rstrip()
        if error:
            _LOGGER.warning("A late answer is incomplete. %s", error)
            text = f"{text} {turn.phrases.say('late.failed')}".strip()
        if not (text and home):
            return

        def is_there(origin: Origin) -> bool:
            return origin.spoken and self._routes.here(origin) == speaker

        await wait_at_most(self._conversations.idle(is_there), satellites.WAIT_S)
        await satellites.until_free(lambda: home.last_house, [speaker.chat], satellites.WAIT_S)
        pending, outside = turn.conversation.pending, turn.tools.has_outside_text
        opening = Opening(is_there, text, OPEN_S, pending, outside)
        late.conversation.context, late.conversation.last_reply = turn.conversation.context, text
        self._conversations.speak_first(speaker.key, opening)
        try:
            message = Message(text, asks=turn.needs_answer or text.endswith("?"))
            await deliver(self._routes.couriers, [speaker], message)
        except DeliveryError as err:
            self._conversations.withdraw(speaker.key, opening)
            _LOGGER.warning("A late answer was not heard. %s", err)
        self._conversations.renew(speaker.key, opening)


async def _stop(owed: dict[asyncio.Task[None], _Late]) -> None:
    tasks = [*owed, *(late.work for late in owed.values())]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
