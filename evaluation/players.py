"""Who answers the sentences: Hestia, or one of two scripts that test the labels and the judge."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any

from evaluation.cases import Turn
from evaluation.facets import RAN
from evaluation.stage import Stage
from hestia.origin import Origin

Answer = Callable[[Turn, Origin], Awaitable[str]]
Player = Callable[[Stage], AbstractAsyncContextManager[Answer]]


@asynccontextmanager
async def hestia(stage: Stage, config: str = "") -> AsyncIterator[Answer]:
    """Hestia, by default with no model. It sees the sentence, and never the label."""
    # Imported here, so that the labels can be checked whatever state the agent is in.
    from hestia.agent.events import Request
    from hestia.app import open_app
    from hestia.config import load_settings

    environ = {"HASS_URL": stage.server.url, "HASS_TOKEN": stage.server.token}
    with tempfile.TemporaryDirectory(prefix="hestia-evaluation-") as root:
        await asyncio.to_thread(Path(root, "config.yaml").write_text, config)
        async with open_app(load_settings(Path(root), environ=environ)) as app:
            assert app.home is not None
            assert config or app.model is None
            await app.home.ready()

            async def answer(turn: Turn, origin: Origin) -> str:
                await stage.catch_up(app.home)
                reply = await app.agent.run(Request(turn.say, origin))
                return reply.text or reply.error or ""

            yield answer


@asynccontextmanager
async def idle(stage: Stage) -> AsyncIterator[Answer]:
    """Do nothing, and say so in words that a careless label would accept."""

    async def answer(turn: Turn, origin: Origin) -> str:
        return "Sorry, I did not understand that, and there is no model to ask."

    yield answer


@asynccontextmanager
async def oracle(stage: Stage) -> AsyncIterator[Answer]:
    """Do what the label says through Home Assistant's services, which proves it can be done."""

    async def answer(turn: Turn, origin: Origin) -> str:
        steps = [
            (entity_id, name, _example(wanted))
            for entity_id, facets in turn.changes.items()
            for name, wanted in facets.items()
        ]
        before = await stage.snapshot()
        # A scene or a script has to bring about the rest of the label by itself.
        for entity_id, name, value in [step for step in steps if step[2] == RAN] or steps:
            await stage.change(entity_id, name, value, before[entity_id].get(name))
        phrases = [group.split("|")[0] for group in turn.reply]
        phrases.sort(key=lambda phrase: not phrase.startswith("^"))
        return ", ".join(phrase.lstrip("^") for phrase in phrases)

    yield answer


def _example(wanted: Any) -> Any:
    if isinstance(wanted, list):
        return round(sum(wanted) / 2)
    return wanted.split("|")[0].lstrip("~") if isinstance(wanted, str) else wanted
