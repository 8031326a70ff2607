"""Hestia's household: operations on behalf of a user, and news of what has changed."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import aclosing
from enum import StrEnum
from typing import Any

from homeassistant.auth.models import User
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from .api import Client
from .errors import ApiError, Category

RETRY_S = (1, 1, 2, 3, 5)

Listener = Callable[[Collection[str]], None]
"""Is told the topics that have changed, or none if only the link has."""


class Link(StrEnum):
    """Whether the household can be reached."""

    CONNECTING = "connecting"
    LIVE = "live"
    DOWN = "down"
    REFUSED = "refused"
    """The API key is wrong."""
    TOO_OLD = "too_old"


_FAILURES = {Category.AUTH: Link.REFUSED, Category.UNSUPPORTED: Link.TOO_OLD}


class Household:
    """Holds one stream from Hestia, however many entities and pages listen."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry[Any], client: Client) -> None:
        """Start with no stream."""
        self.link = Link.CONNECTING
        self._hass = hass
        self._entry = entry
        self._client = client
        self._listeners: list[Listener] = []
        self._following: asyncio.Task[None] | None = None

    async def async_call(
        self,
        operation: str,
        arguments: Mapping[str, Any] | None = None,
        user: User | None = None,
        language: str | None = None,
    ) -> dict[str, Any]:
        """Run an operation for a user, or with none for the household.

        Raises `RefusedError` or `ApiError`.
        """
        caller: dict[str, Any] = {"language": language or self._hass.config.language}
        if user:
            name = user.name and user.name[:256]
            caller |= {"user_id": user.id, "user_name": name, "admin": user.is_admin}
        # The caller comes last, so that no argument can stand in for it.
        return await self._client.household(operation, {**(arguments or {}), "caller": caller})

    @callback
    def async_listen(self, listener: Listener) -> CALLBACK_TYPE:
        """Report changes, and return a way to stop. After an outage, every topic has changed."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    @callback
    def async_follow(self, is_hestia: bool) -> None:
        """Keep the stream open for as long as the server is Hestia."""
        if is_hestia and self._following is None:
            self._following = self._entry.async_create_background_task(
                self._hass, self._follow(), "household changes"
            )
        elif self._following and not is_hestia:
            self._following.cancel()
            self._following = None
            self._tell(Link.DOWN)

    async def _follow(self) -> None:
        failures = 0
        while True:
            link = Link.DOWN
            try:
                async with aclosing(self._client.household_changes()) as changes:
                    async for topics in changes:
                        failures = 0
                        self._tell(Link.LIVE, topics)
            except ApiError as err:
                link = _FAILURES.get(err.category, Link.DOWN)
            self._tell(link)
            wait_s = RETRY_S[min(failures, len(RETRY_S) - 1)]
            failures += 1
            await asyncio.sleep(wait_s)

    def _tell(self, link: Link, topics: Collection[str] = ()) -> None:
        if topics or link is not self.link:
            self.link = link
            for listener in list(self._listeners):
                listener(topics)
