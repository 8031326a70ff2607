"""Wire the models."""

from functools import partial
from typing import Any

from hestia.agent.model.commands import model_commands
from hestia.agent.model.loop import ModelLoop
from hestia.agent.model.prompt import Prompt, Surroundings
from hestia.agent.model.subagents import Delegation
from hestia.agent.turnlog import TurnLog
from hestia.app.wiring import Wiring
from hestia.config.lint import warn_once
from hestia.models.catalog import Catalog
from hestia.models.chain import Chain
from hestia.models.clock import Clock
from hestia.reflex.index import Index


async def add(wiring: Wiring) -> None:
    """Add the log of turns and, if a model is set, the chain, its tool loop and sub-agents."""
    settings = wiring.settings
    log = wiring.stack.enter_context(TurnLog(settings.directory, settings.secrets()))
    wiring.turn_log = log
    wiring.observers.append(log.observe)
    catalog = Catalog(settings.model)
    for problem in catalog.unusable:
        warn_once(problem)
    chain = Chain(wiring.session, catalog, wiring.store, Clock()) if catalog.chain else None
    wiring.model = chain
    wiring.commands += model_commands(chain, wiring.sessions.choices, log)
    if chain is None:
        return
    await wiring.stack.enter_async_context(chain)
    wiring.checks["model"] = partial(_check, chain)
    # The scheduler is added later. Its zone is known even while Home Assistant is away.
    wiring.changing.insert(
        0, Surroundings(wiring.home, wiring.reflex, lambda: wiring.scheduler.zone())
    )
    prompt = Prompt(settings.directory, wiring.stable, wiring.changing)
    wiring.last.append(
        ModelLoop(
            chain,
            wiring.toolbox,
            prompt,
            wiring.sessions,
            wiring.pin,
            settings.agent,
            partial(_index, wiring),
        )
    )
    # A copy, without what later features add: a sub-agent gets no memories and no skill index.
    brief = Prompt(settings.directory, (), [*wiring.changing])
    wiring.toolbox.add(Delegation(chain, wiring.toolbox, brief).tool())


def _index(wiring: Wiring) -> Index | None:
    house = wiring.home.last_house if wiring.home else None
    return wiring.reflex.index(house) if wiring.reflex and house else None


def _check(chain: Chain) -> dict[str, Any]:
    problems = {link.label: chain.problem(link) for link in chain.catalog.chain}
    check: dict[str, Any] = {"status": "ok", "configured": True}
    if skipped := {label: problem for label, problem in problems.items() if problem}:
        check["skipped"] = skipped
    if all(problems.values()):
        check |= {"status": "degraded", "detail": "Every model has failed lately."}
    return check
