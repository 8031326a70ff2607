"""Check the API's key, and report whoever guesses at it. The right key always gets in."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from hmac import compare_digest

from hestia.channels.http.errors import ApiError

_LOGGER = logging.getLogger(__name__)

MAX_WRONG_KEYS = 10
WINDOW_S = 600
MAX_ADDRESSES = 1024


@dataclass(slots=True)
class _Guesses:
    ends: float
    keys: set[int] = field(default_factory=set)
    """Hashes, so that a client that repeats one old key has made one guess."""


class Logins:
    """Counts the different wrong keys of each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._guesses: dict[str | None, _Guesses] = {}

    def check(self, address: str | None, header: str, key: str | None) -> None:
        """Return if an `Authorization` header lets a client in, or raise the refusal."""
        scheme, _, sent = header.partition(" ")
        sent = sent.strip() if scheme.lower() == "bearer" else ""
        # A proxy or a NAT gives a guesser and the household one address.
        if key is not None and sent.isascii() and compare_digest(sent, key):
            return
        if sent:
            self._count(address, sent)
        challenge = {"WWW-Authenticate": "Bearer"}
        raise ApiError(401, "Invalid API key", "invalid_api_key", headers=challenge)

    def _count(self, address: str | None, sent: str) -> None:
        now, guesses = self._clock(), self._guesses.get(address)
        if guesses is None or guesses.ends <= now:
            guesses = self._guesses[address] = _Guesses(now + WINDOW_S)
        if len(self._guesses) > MAX_ADDRESSES:
            del self._guesses[next(iter(self._guesses))]
        if len(guesses.keys) >= MAX_WRONG_KEYS:
            wait = {"Retry-After": str(math.ceil(guesses.ends - now))}
            message = "Too many wrong API keys from this address"
            raise ApiError(429, message, "too_many_logins", headers=wait)
        guesses.keys.add(hash(sent))
        if len(guesses.keys) == MAX_WRONG_KEYS:
            _LOGGER.warning("%s has tried %d wrong API keys.", address, MAX_WRONG_KEYS)
