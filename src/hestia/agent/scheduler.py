"""All that a profile needs to speak first."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from hestia.agent.unprompted import Unprompted
from hestia.features.reminders.service import Reminders
from hestia.features.routes import Routes
from hestia.wake.budget import Budget
from hestia.wake.jobs import Job, Jobs
from hestia.wake.queue import Queue
from hestia.wake.runner import Duty, Handler
from hestia.wake.wakes import Wake
from hestia.wake.zones import Zones


@dataclass(slots=True)
class Scheduler:
    """One profile's queue, what fills it, and the ways out of it."""

    queue: Queue
    zone: Zones
    routes: Routes
    reminders: Reminders
    jobs: Jobs
    budget: Budget
    think: Unprompted
    duties: list[Duty] = field(default_factory=list)
    """Work for whichever process holds the lease."""
    send_now: Handler = field(init=False)
    """Delivers a message that is not queued. Like `run_job`, it is set when the profile starts."""
    run_job: Callable[[Job], Awaitable[list[Wake]]] = field(init=False)
    """Runs a job out of turn, and returns the wakes for its report."""
