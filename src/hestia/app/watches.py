"""Wire watches, and the events that go to the agent."""

import logging

from hestia.advice import Advice
from hestia.agent.scheduler import Scheduler
from hestia.app.wiring import Role, Wiring
from hestia.channels.events import Events
from hestia.features.watches.automations import Automations
from hestia.features.watches.plan import WatchPlans
from hestia.features.watches.service import WatchService
from hestia.features.watches.tool import watch_tool
from hestia.features.watches.watched_home import WatchedHome
from hestia.features.watches.watcher import Watcher
from hestia.home.events import NO_FILTERS
from hestia.home.home import Home
from hestia.wake.watches import Watches

_LOGGER = logging.getLogger(__name__)


async def add(wiring: Wiring) -> None:
    """Add watches and events, if there is a home. They run where the wakes do."""
    home, scheduler = wiring.home, wiring.scheduler
    if home is None:
        return
    service = wiring.watches = watch_service(scheduler)
    wiring.planner.add(WatchPlans(service).feature, Automations(service).feature)
    wiring.toolbox.add(watch_tool(service))
    # A new one each time, which starts from what is on the disk.
    scheduler.duties.append(
        lambda: Watcher(service.store, WatchedHome(home), scheduler.zone, scheduler.send_now).run()
    )
    if wiring.role is Role.SERVE and wiring.settings.events.enabled is not False:
        _add_events(wiring, home)


def watch_service(scheduler: Scheduler) -> WatchService:
    """Return the way into a profile's watches."""
    store = Watches(scheduler.queue)
    return WatchService(store, scheduler.routes, scheduler.reminders.with_obstacle)


def _add_events(wiring: Wiring, home: Home) -> None:
    settings = wiring.settings.events
    if not settings.filtered:
        # A token alone is no sign that anyone expects events.
        _LOGGER.log(logging.WARNING if settings.model_fields_set else logging.DEBUG, NO_FILTERS)
    elif wiring.model is None:
        _LOGGER.warning(
            "The events in platforms.homeassistant.extra need a model, and none is set. "
            "%s Watches need none.",
            Advice.ADD_MODEL,
        )
    else:
        wiring.scheduler.duties.append(Events(settings, home, wiring.scheduler).run)
