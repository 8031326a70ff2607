"""The `homeassistant` platform: changes of state start turns, and replies become notifications."""

import logging

from hestia.agent.events import Outcome, Reply, Request
from hestia.agent.scheduler import Scheduler
from hestia.agent.unprompted import OVER_BUDGET
from hestia.config.events import EventSettings
from hestia.features.reminders.prompts import SILENT, is_silent, without_marker
from hestia.home.events import EventFeed
from hestia.home.home import Home
from hestia.home.local_time import local_text
from hestia.origin import Origin
from hestia.tools.outside import clean
from hestia.wake.wakes import NOTIFICATION, NOTIFY, Destination, Kind, Wake

_LOGGER = logging.getLogger(__name__)

ORIGIN = Origin(NOTIFY, "ha_events", "homeassistant", "Home Assistant", present=False, shared=True)
SESSION = "homeassistant:ha_events"
TURN_TIMEOUT_S = 300
MAX_REPLY_CHARS = 4096

_RULES = (
    "These messages are changes of state in the home, and no person wrote them. Your reply "
    f"becomes a notification. If nobody needs to know, reply with {SILENT} alone."
)


class Events:
    """Runs one turn at a time. What happens meanwhile makes the next."""

    def __init__(self, settings: EventSettings, home: Home, scheduler: Scheduler) -> None:
        self._settings = settings
        self._home = home
        self._scheduler = scheduler
        self._failing = False

    async def run(self) -> None:
        """Pass events on until cancelled."""
        feed = EventFeed(self._settings, self._home.policy.denies)
        stop = self._home.listen(feed.changed)
        try:
            while True:
                events = local_text(clean(await feed.next()), await self._scheduler.zone())
                if text := self._notice(events, await self._turn(events, feed.free_text)):
                    queue, place = self._scheduler.queue, Destination(NOTIFICATION)
                    await queue.add(
                        Wake(Kind.MESSAGE, queue.clock(), text[:MAX_REPLY_CHARS], place)
                    )
        finally:
            stop()

    async def _turn(self, events: str, free_text: bool) -> Reply:
        # Free text may give orders. Its turn can change nothing, and no later turn reads it.
        request = Request(events, ORIGIN, None if free_text else SESSION, instructions=_RULES)
        return await self._scheduler.think(request, TURN_TIMEOUT_S, doubted=free_text)

    def _notice(self, events: str, reply: Reply) -> str:
        """Return what to post. Of a run of failures, only the first is told."""
        if reply.error == OVER_BUDGET:
            return ""
        failed_before, self._failing = self._failing, reply.outcome is Outcome.FAILED
        if not self._failing:
            return "" if is_silent(reply.text) else without_marker(reply.text)
        _LOGGER.warning("The agent could not look at an event. %s", reply.error)
        problem = f"I could not look at this, and will skip events until I can. {reply.error}"
        return "" if failed_before else f"{problem}\n\n{events}"
