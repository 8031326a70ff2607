"""What a channel needs from the running profile that it serves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hestia.agent.activity import Activity
from hestia.agent.agent import Agent
from hestia.agent.scheduler import Scheduler
from hestia.agent.slash import SlashCommand
from hestia.agent.turnlog import TurnLog
from hestia.agent.understanding import Understanding
from hestia.config import Settings
from hestia.features.memory.service import Memory
from hestia.features.routines.service import RoutineService
from hestia.features.watches.service import WatchService
from hestia.home.home import Home
from hestia.models.chain import Chain
from hestia.store import Store


@dataclass(frozen=True, slots=True)
class Host:
    """One open profile. `hestia.app.App` extends it."""

    settings: Settings
    store: Store
    home: Home | None
    """None without a token for one."""
    model: Chain | None
    agent: Agent
    commands: Sequence[SlashCommand]
    checks: Mapping[str, Callable[[], Mapping[str, Any]]]
    """Its features' health checks."""
    understanding: Understanding
    scheduler: Scheduler
    activity: Activity
    turn_log: TurnLog
    memory: Memory
    watches: WatchService | None
    """None without a home."""
    routines: RoutineService
