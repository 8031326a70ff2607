"""Get ready for the next sentence while nobody is speaking."""

import asyncio
import time

from hestia.agent.conversation import Conversations
from hestia.agent.pin import MIN_DIGITS, hide_codes
from hestia.agent.understanding import Understanding
from hestia.app.wiring import Role, Wiring
from hestia.background import in_background, wait_at_most
from hestia.features.phrases.examples import examples
from hestia.home.home import Home
from hestia.origin import HTTP, Origin

SETTLE_S = 0.2
"""Changes to a house come in bursts."""
GAP_S = 0.005
"""Between two examples, for a request to become a turn."""
GIVE_WAY_S = 1.0
REST = 4
"""How many times as long as it has worked it then rests, in a house that never stops changing."""

_rehearsed: set[str] = set()
"""What a language loads serves every profile of the process."""


async def add(wiring: Wiring) -> None:
    """Start, if this process is there to be spoken to."""
    if (home := wiring.home) and wiring.role is Role.SERVE:
        stale = asyncio.Event()
        home.on_refresh(stale.set)
        warming = in_background(
            lambda: _keep_warm(home, wiring.understanding, wiring.conversations, stale)
        )
        await wiring.stack.enter_async_context(warming)


async def _keep_warm(
    home: Home, understanding: Understanding, conversations: Conversations, stale: asyncio.Event
) -> None:
    while await stale.wait():
        await asyncio.sleep(SETTLE_S)
        stale.clear()
        if (house := home.last_house) is None or house.info.starting:
            continue
        language, started = house.info.language, time.monotonic()
        # This indexes the names. Reading the examples loads the words and patterns of their kind.
        view = understanding.situation(Origin(HTTP, language=language))
        worked_s = time.monotonic() - started
        for example in examples(view):
            hide_codes(example.text, MIN_DIGITS, language)
            if language in _rehearsed:
                break
            # Otherwise a turn would wait for an example at each of its steps.
            await asyncio.sleep(GAP_S)
            await wait_at_most(conversations.idle(lambda _: True), GIVE_WAY_S)
        _rehearsed.add(language)
        del house, view  # They may be replaced during the wait.
        await asyncio.sleep(REST * worked_s)
