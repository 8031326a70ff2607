"""Build the objects of one profile, and wire them together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp

from hestia.agent.activity import Activity
from hestia.agent.agent import Agent
from hestia.agent.conversation import Conversations
from hestia.agent.declined import DeclinedLog
from hestia.agent.echoes import Echoes
from hestia.agent.fallback import NoModel
from hestia.agent.guessing import Guessing
from hestia.agent.late_answers import LateAnswers
from hestia.agent.model.constrained import Constrained
from hestia.agent.model.rewriting import Rewriting
from hestia.agent.model.toolbox import Toolbox
from hestia.agent.pin import Pin
from hestia.agent.responses import Responses
from hestia.agent.sessions import Sessions
from hestia.agent.slash import SlashCommands
from hestia.agent.turn import Responder
from hestia.agent.understanding import Understanding
from hestia.app import (
    cameras,
    chats,
    models,
    routines,
    scheduler,
    storage,
    toolsets,
    warming,
    watches,
)
from hestia.app.access import Access
from hestia.app.wiring import Role, Wiring
from hestia.channels.host import Host
from hestia.config import Settings
from hestia.features.calendar import plan as calendar
from hestia.features.control import plan as control
from hestia.features.everyday import plan as everyday
from hestia.features.history import plan as history
from hestia.features.lists import plan as lists
from hestia.features.media import plan as media
from hestia.features.messages import plan as messages
from hestia.features.phrases import plan as phrases
from hestia.features.planner import Planner
from hestia.home.home import Home
from hestia.home.journal import Journal
from hestia.home.policy import Policy
from hestia.reflex.reflex import Reflex
from hestia.store import DATABASE_FILE, Store
from hestia.tools.base import Tool
from hestia.tools.home import HomeTools

__all__ = ["App", "Role", "open_app"]

HOME_FEATURES = (
    calendar.FEATURE,
    control.FEATURE,
    everyday.FEATURE,
    history.FEATURE,
    lists.FEATURE,
    media.FEATURE,
    messages.FEATURE,
)
"""Those that need nothing but the home."""
FEATURES = (
    models.add,
    toolsets.add,
    scheduler.add,
    watches.add,
    cameras.add,
    routines.add,
    chats.add,
    storage.add,
    warming.add,
)
"""In order: each may use what those before it have added."""


@dataclass(frozen=True, slots=True)
class App(Host):
    """A running profile."""

    journal: Journal


@asynccontextmanager
async def open_app(
    settings: Settings, role: Role = Role.ONE_OFF, tools: Sequence[Tool[Any]] = ()
) -> AsyncIterator[App]:
    """Start a profile. This does not wait for Home Assistant; the first turn does."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings.directory / DATABASE_FILE))
        journal = Journal(store)
        wiring = await _shared(settings, role, stack, store, journal)
        for add in FEATURES:
            await add(wiring)
        wiring.toolbox.add(*tools)
        activity = Activity(store, wiring.home, wiring.scheduler.routes.people)
        wiring.observers.append(activity.observe)
        journal.listeners.append(activity.observe_change)
        agent = _agent(wiring)
        for start in wiring.starters:
            await start(agent)
        yield App(
            settings,
            store,
            wiring.home,
            wiring.model,
            agent,
            wiring.commands,
            wiring.checks,
            wiring.understanding,
            wiring.scheduler,
            activity,
            wiring.turn_log,
            wiring.memory,
            wiring.watches,
            wiring.routines,
            journal,
        )


async def _shared(
    settings: Settings, role: Role, stack: AsyncExitStack, store: Store, journal: Journal
) -> Wiring:
    # The channels bound the number of turns. A second bound here would only queue them unseen.
    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
    await stack.enter_async_context(session)
    home = None
    access = Access(settings)
    if settings.home.token:
        home = await stack.enter_async_context(Home(session, settings.home, journal, saved=access))
    reflex, planner = Reflex(home.policy if home else Policy(settings.home)), Planner()
    understanding = Understanding(planner, reflex, home, settings)
    planner.add(*HOME_FEATURES, phrases.feature(understanding.phrasebook))
    return Wiring(
        settings,
        role,
        stack,
        store,
        session,
        home,
        reflex,
        planner,
        understanding,
        Pin(settings.home.pin, store),
        Sessions(store),
        Conversations(),
        Toolbox(HomeTools(home).tools() if home else [], settings.agent, home),
        access.hiders,
    )


def _agent(wiring: Wiring) -> Agent:
    responders: list[Responder] = [
        Echoes(wiring.understanding),
        Responses(wiring.pin, wiring.understanding),
        SlashCommands(wiring.commands),
    ]
    late = None
    if wiring.model and wiring.role is Role.SERVE:
        late = LateAnswers(wiring.conversations, wiring.scheduler.routes, wiring.settings.agent)
        wiring.stack.push_async_callback(late.close)
        responders.insert(1, late)
    responders += [wiring.understanding, DeclinedLog(wiring.store)]
    if wiring.home and wiring.model and wiring.settings.reflex.constrained != "off":
        responders.append(Constrained(wiring.model, wiring.home, wiring.reflex, wiring.settings))
    elif wiring.home and wiring.model:
        responders.append(Rewriting(wiring.model, wiring.understanding))
    responders += wiring.last if wiring.model else [*wiring.last, Guessing(wiring.understanding)]
    responders.append(NoModel(wiring.home, wiring.understanding))
    return Agent(
        responders,
        wiring.toolbox,
        wiring.sessions,
        wiring.conversations,
        wiring.pin,
        wiring.observers,
        wiring.settings.agent,
        wiring.home,
        late,
    )
