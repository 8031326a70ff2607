"""Wire the models."""

from functools import partial
from typing import Any

from hestia.agent.model.commands import model_commands
from hestia.agent.model.loop import ModelLoop
from hestia.agent.model.prompt import Prompt
from hestia.agent.model.subagents import Delegation
from hestia.agent.turnlog import TurnLog
from hestia.app.parts import Parts
from hestia.models.catalog import Catalog
from hestia.models.chain import Chain
from hestia.models.clock import Clock
from hestia.reflex.index import Index


async def add(parts: Parts) -> None:
    """Add the log of turns and, if a model is set, the chain, its tool loop and sub-agents."""
    settings = parts.settings
    log = parts.stack.enter_context(TurnLog(settings.directory, settings.secrets()))
    parts.observers.append(log.observe)
    catalog = Catalog(settings.model)
    chain = Chain(parts.session, catalog, parts.store, Clock()) if catalog.chain else None
    parts.model = chain
    parts.commands += model_commands(chain, parts.sessions.choices, log)
    if chain is None:
        return
    await chain.health.load()
    parts.checks["model"] = partial(_check, chain)
    prompt = Prompt(settings.directory, parts.stable, parts.changing)
    parts.last.append(
        ModelLoop(
            chain,
            parts.toolbox,
            prompt,
            parts.sessions,
            parts.pin,
            settings.agent,
            partial(_index, parts),
        )
    )
    # A copy, without what later features add: a sub-agent gets no memories and no skill index.
    brief = Prompt(settings.directory, (), [*parts.changing])
    parts.toolbox.add(Delegation(chain, parts.toolbox, brief).tool())


def _index(parts: Parts) -> Index | None:
    house = parts.home.last_house if parts.home else None
    return parts.reflex.index(house) if parts.reflex and house else None


def _check(chain: Chain) -> dict[str, Any]:
    problems = {link.label: chain.problem(link) for link in chain.catalog.chain}
    check: dict[str, Any] = {"status": "ok", "configured": True}
    if skipped := {label: problem for label, problem in problems.items() if problem}:
        check["skipped"] = skipped
    if all(problems.values()):
        check |= {"status": "degraded", "detail": "Every model has failed lately."}
    return check
