"""What each feature adds to a profile while it is being put together."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import aiohttp

from hestia.agent.agent import Agent, Observer
from hestia.agent.conversation import Conversations
from hestia.agent.model.prompt import Contributor
from hestia.agent.model.toolbox import Toolbox
from hestia.agent.pin import Pin
from hestia.agent.scheduler import Scheduler
from hestia.agent.sessions import Sessions
from hestia.agent.slash import SlashCommand
from hestia.agent.turn import Responder
from hestia.agent.turnlog import TurnLog
from hestia.agent.understanding import Understanding
from hestia.config import Settings
from hestia.features.memory.service import Memory
from hestia.features.planner import Planner
from hestia.features.routines.service import RoutineService
from hestia.features.watches.service import WatchService
from hestia.home.home import Home
from hestia.models.chain import Chain
from hestia.reflex.reflex import Reflex
from hestia.store import Store


class Role(Enum):
    """What the process is for, which decides what it runs in the background."""

    ONE_OFF = auto()
    CHAT = auto()
    SERVE = auto()


@dataclass(slots=True)
class Wiring:
    """The shared objects of a profile, and the lists that features add to."""

    settings: Settings
    role: Role
    stack: AsyncExitStack
    """Closes when the profile does."""
    store: Store
    session: aiohttp.ClientSession
    home: Home | None
    reflex: Reflex
    planner: Planner
    understanding: Understanding
    pin: Pin
    sessions: Sessions
    conversations: Conversations
    toolbox: Toolbox
    hiders: list[Callable[[Iterable[str]], None]]
    """Each is told of a secret that turns up after the start."""
    model: Chain | None = None
    commands: list[SlashCommand] = field(default_factory=list)
    last: list[Responder] = field(default_factory=list)
    """Those that use a model."""
    stable: list[Contributor] = field(default_factory=list)
    """Parts of the prompt that seldom change."""
    changing: list[Contributor] = field(default_factory=list)
    observers: list[Observer] = field(default_factory=list)
    starters: list[Callable[[Agent], Awaitable[None]]] = field(default_factory=list)
    """Called once the agent exists, to begin work in the background."""
    checks: dict[str, Callable[[], Mapping[str, Any]]] = field(default_factory=dict)
    """More checks for `/health/detailed`. Each gives a `status` of `ok` or `degraded`."""
    turn_log: TurnLog = field(init=False)
    memory: Memory = field(init=False)
    """From the feature `toolsets` on."""
    watches: WatchService | None = None
    routines: RoutineService = field(init=False)
    scheduler: Scheduler = field(init=False)
    """The queue and its couriers, from the feature `scheduler` on."""
