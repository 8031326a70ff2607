"""Wire watches, and the events that go to the agent."""

import logging

from hestia.advice import Advice
from hestia.agent.scheduler import Scheduler
from hestia.app.parts import Parts, Role
from hestia.channels.events import Events
from hestia.features.watches.plan import WatchPlans
from hestia.features.watches.service import WatchService
from hestia.features.watches.sight import HomeSight
from hestia.features.watches.tool import watch_tool
from hestia.features.watches.watcher import Watcher
from hestia.home.events import NO_FILTERS
from hestia.home.home import Home
from hestia.wake.watches import Watches

_LOGGER = logging.getLogger(__name__)


async def add(parts: Parts) -> None:
    """Add watches and events, if there is a home. They run where the wakes do."""
    home, scheduler = parts.home, parts.scheduler
    if home is None:
        return
    service = watch_service(scheduler, home)
    parts.planner.add(WatchPlans(service).feature)
    parts.toolbox.add(watch_tool(service))
    # A new one each time, which starts from what is on the disk.
    scheduler.duties.append(
        lambda: Watcher(service.store, HomeSight(home), scheduler.zone, scheduler.send_now).run()
    )
    if parts.role is Role.SERVE and parts.settings.events.enabled is not False:
        _add_events(parts, home)


def watch_service(scheduler: Scheduler, home: Home) -> WatchService:
    """Return the way into a profile's watches."""
    store = Watches(scheduler.queue)
    return WatchService(store, home, scheduler.routes, scheduler.reminders.with_obstacle)


def _add_events(parts: Parts, home: Home) -> None:
    settings = parts.settings.events
    if not settings.filtered:
        # A token alone is no sign that anyone expects events.
        _LOGGER.log(logging.WARNING if settings.model_fields_set else logging.DEBUG, NO_FILTERS)
    elif parts.model is None:
        _LOGGER.warning(
            "The events in platforms.homeassistant.extra need a model, and none is set. "
            "%s Watches need none.",
            Advice.ADD_MODEL,
        )
    else:
        parts.scheduler.duties.append(Events(settings, home, parts.scheduler).run)
