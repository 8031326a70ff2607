"""The gateway platform `homeassistant`: changes of state come in, and notifications go out."""

import asyncio
import logging
from contextvars import copy_context
from typing import Any

from hestia.config.home import HomeSettings
from hestia.hermes import engine, host
from hestia.hermes.engine import Profile
from hestia.hermes.platforms import is_busy, report
from hestia.home.events import NO_FILTERS, EventFeed
from hestia.home.local_time import local_text
from hestia.tools.notify import Notifications, Notifier
from hestia.tools.outside import clean
from hestia.wake.delivery import Message

_LOGGER = logging.getLogger(__name__)

PLATFORM = "homeassistant"
EVENTS_CHAT = "ha_events"
TITLE = "Hermes Agent"
MAX_MESSAGE_CHARS = 4096
IDLE_CHECK_S = 0.25
LINK_CHECK_S = 2


async def send_to_target(profile: Profile, settings: HomeSettings, target: str, text: str) -> None:
    """Send to a notify service or entity, or for the events' chat as a persistent notification."""

    async def send() -> None:
        home = await profile.home(settings)
        courier = Notifications(home) if target == EVENTS_CHAT else Notifier(home, None)
        await courier.send(target, Message(text[:MAX_MESSAGE_CHARS], TITLE))

    await engine.run(send())


class HomePlatform:
    """Counts as started even while Home Assistant is away, since the link retries by itself."""

    def __init__(self, adapter: Any) -> None:
        self._adapter = adapter
        self._profile = engine.profile()
        self._context = copy_context()
        """Says whose variables count, in a gateway with several profiles."""

    async def run(self) -> None:
        """Start a turn for each batch of changes."""
        filters = host.event_settings(self._adapter.config.extra or {})
        if not filters.filtered:
            _LOGGER.warning(NO_FILTERS)
        feed = EventFeed(filters, self._profile.denies)
        await engine.run(self._listen(feed, host.home_settings()))
        watching = asyncio.create_task(self._show_link())
        try:
            while True:
                text = await engine.run(feed.next())
                await self._forward(local_text(text, self._profile.zone))
                await self._until_idle()  # What happens meanwhile comes as one batch.
        finally:
            watching.cancel()
            await engine.run(self._stop_listening(feed))

    async def send(self, chat_id: str, text: str, job_id: str | None) -> None:
        """Send a job's output to its target. Nothing else may ring a phone."""
        settings = self._context.run(host.home_settings)
        await send_to_target(self._profile, settings, chat_id if job_id else EVENTS_CHAT, text)

    async def _listen(self, feed: EventFeed, settings: HomeSettings) -> None:
        await self._profile.home(settings)
        self._profile.listeners.append(feed.changed)

    async def _stop_listening(self, feed: EventFeed) -> None:
        self._profile.listeners.remove(feed.changed)

    async def _until_idle(self) -> None:
        while is_busy(self._adapter):  # noqa: ASYNC110 (Hermes has no event for it)
            await asyncio.sleep(IDLE_CHECK_S)

    async def _forward(self, text: str) -> None:
        await self._until_idle()  # A message would interrupt a wake's turn.
        source = self._adapter.build_source(
            chat_id=EVENTS_CHAT,
            chat_name="Home Assistant Events",
            chat_type="channel",
            user_id=PLATFORM,
            user_name="Home Assistant",
        )
        event = host.hermes("gateway.platforms.base").MessageEvent
        await self._adapter.handle_message(event(text=host.as_written(clean(text)), source=source))

    async def _show_link(self) -> None:
        shown = None
        while True:
            await asyncio.sleep(LINK_CHECK_S)
            if (problem := self._profile.problem) != shown:
                report(self._adapter, shown := problem)
