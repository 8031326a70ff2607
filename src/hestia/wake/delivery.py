"""Get a message to a place, or else to the next best."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from hestia.advice import Advice
from hestia.errors import HestiaError
from hestia.wake.errors import DeliveryError
from hestia.wake.wakes import Destination

_LOGGER = logging.getLogger(__name__)

SEND_TIMEOUT_S = 30


@dataclass(frozen=True, slots=True)
class Message:
    """Something that Hestia says unprompted. The text is complete without the title."""

    text: str
    title: str = ""
    asks: bool = False
    """Whether it ends in a question, so that a speaker should listen for the answer."""
    id: str = ""
    """The same on each try, for a service that can drop a repeat."""
    camera: str = ""
    """The camera whose picture goes with it, where one can be shown."""
    stand_in: str = ""
    """What is shown in place of a private message where everybody can read it."""


class Courier(Protocol):
    """The way into one channel: a chat app, the speakers, the terminal."""

    async def send(self, chat: str, message: Message) -> None:
        """Return once the message has arrived, or raise a `HestiaError` that says why not.

        An empty `chat` means the channel's home chat. The call is cancelled if it takes too long.
        """

    def session(self, chat: str) -> str | None:
        """Return the stored session that a reply in that chat would continue, if there is one."""
        return None


async def deliver(
    couriers: Mapping[str, Courier],
    places: Sequence[Destination],
    message: Message,
    on_failure: Callable[[Destination], None] = lambda _: None,
    fallback: Message | None = None,
) -> Destination:
    """Return the first place that took the message. Raises `DeliveryError` with every reason.

    Every place but the first gets `fallback`, if there is one.
    """
    reasons = []
    for place in dict.fromkeys(places):
        try:
            await _send(couriers.get(place.channel), place, message)
        except HestiaError as err:
            on_failure(place)
            reasons.append(str(err))
            message = fallback or message
        else:
            if reasons:
                _LOGGER.info("A message went to %s instead. %s", place, " ".join(reasons))
            return place
    raise DeliveryError(" ".join(dict.fromkeys(reasons)) or f"No chat is bound. {Advice.BIND_CHAT}")


async def _send(courier: Courier | None, place: Destination, message: Message) -> None:
    if courier is None:
        raise DeliveryError(f"There is no link to {place}.")
    try:
        async with asyncio.timeout(SEND_TIMEOUT_S):
            await courier.send(place.chat, message)
    except TimeoutError as err:
        raise DeliveryError(f"No answer from {place} within {SEND_TIMEOUT_S} s.") from err
    except HestiaError:
        raise
    except Exception as err:
        _LOGGER.exception("Sending to %s failed", place)
        raise DeliveryError(f"Sending to {place} failed. See Hestia's log.") from err
