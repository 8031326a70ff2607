"""Speak and ring through Home Assistant's voice satellites."""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress

import aiohttp

from hestia.home.actions import Action
from hestia.home.home import Home
from hestia.tools.notify import send_through
from hestia.wake.delivery import Courier, Message
from hestia.wake.errors import DeliveryError

BELL_TIMEOUT_S = 5

_START_CONVERSATION = 2
_CODE = r"[\d*#]{0,20}\d#[\d*#]*|(?<![\w*])\*\d+\b(?![^\n]*\*)"
"""What is dialled, as *1234# and *69 are."""


class Speakers(Courier):
    """The courier for announcements."""

    def __init__(self, home: Home) -> None:
        self._home = home
        # A satellite refuses a second announcement while it makes one.
        self._speaking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def send(self, chat: str, message: Message) -> None:
        """Say a message, and after a question listen, if the satellite can."""
        state = (await self._home.ready()).states.get(chat)
        text = _spoken(message.text)
        async with self._speaking[chat]:
            if message.asks and state and state.supports(_START_CONVERSATION):
                # A pipeline with Home Assistant's own agent refuses this.
                with suppress(DeliveryError):
                    await self._call(chat, "start_conversation", start_message=text)
                    return
            await self._call(chat, "announce", message=text)

    async def _call(self, satellite: str, service: str, **data: str) -> None:
        await send_through(self._home, Action("assist_satellite", service, (satellite,), data))


class Bells(Courier):
    """The courier that makes a satellite ring, by giving it a timer of one second.

    The real timer stays with Hestia, because Home Assistant forgets its own when it restarts.
    """

    def __init__(self, home: Home, session: aiohttp.ClientSession) -> None:
        self._home = home
        self._session = session

    async def send(self, chat: str, message: Message) -> None:
        """Ring, or raise `DeliveryError` if the satellite has no timers of its own."""
        house, settings = await self._home.ready(), self._home.settings
        state, device = house.states.get(chat), house.device_of(chat)
        if state and state.available and device and not self._home.policy.denies(chat):
            data = {"seconds": 1} | ({"name": message.title} if message.title else {})
            with suppress(aiohttp.ClientError, OSError, ValueError, TypeError, KeyError):
                async with self._session.post(
                    f"{settings.url}/api/intent/handle",
                    json={"name": "HassStartTimer", "data": data, "device_id": device.id},
                    headers={"Authorization": f"Bearer {settings.token}"},
                    timeout=aiohttp.ClientTimeout(total=BELL_TIMEOUT_S),
                    ssl=settings.verify_ssl,
                    allow_redirects=False,
                ) as response:
                    if (await response.json())["response_type"] == "action_done":
                        return
        raise DeliveryError(f"{state.name if state else chat} cannot ring.")


def _spoken(text: str) -> str:
    """Return a text without the marks that a voice would read out."""
    text = re.sub(r"!?\[([^][]*)]\([^()]*\)", r"\1", text)
    # Without its sign, 6*7 would be said as sixty-seven.
    text = re.sub(rf"({_CODE})|(?<=\d) ?\* ?(?=\d)", lambda match: match[1] or " × ", text)
    return " ".join(re.sub(rf"(?m)({_CODE})|[*`]+|^ *(?:#+|-|>) ", r"\1", text).split())
