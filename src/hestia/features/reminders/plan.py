"""The meanings that this feature takes."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hestia.features.base import Feature, Planned, Situation, UnfitError
from hestia.features.reminders import later, managing, ringing, setting
from hestia.features.reminders.service import TOOLSET, Reminders
from hestia.features.reminders.steps import Plans
from hestia.features.routes import Routes
from hestia.reflex.meaning import Later, Manage, Overview, Remind, Respond, SetAlarm, SetTimer
from hestia.wake.errors import WakeError

Plan = Callable[[Any, Plans], Awaitable[Planned]]

_PLANS: dict[type, Plan] = {
    Remind: setting.plan_reminder,
    SetTimer: setting.plan_timer,
    SetAlarm: setting.plan_alarm,
    Respond: ringing.plan_response,
    Manage: managing.plan_manage,
    Overview: managing.plan_overview,
}


def features(reminders: Reminders, routes: Routes) -> tuple[Feature, Feature]:
    """Return reminders, and requests for later, which a channel needs only the home for."""

    async def plan(inner: Plan, meaning: Any, view: Situation) -> Planned:
        reads = isinstance(meaning, Overview) or getattr(meaning, "verb", None) == "list"
        if view.unprompted and not reads:
            raise UnfitError  # Or a wake could beget wakes without end.
        # The queue may have a time zone of its own.
        view = replace(view, now=(await reminders.times()).now)
        try:
            return await inner(meaning, Plans(reminders, routes, routes.asker(view.origin), view))
        except WakeError as err:
            raise UnfitError(str(err), str(err), sure=True) from err

    return (
        Feature({meaning: partial(plan, each) for meaning, each in _PLANS.items()}, TOOLSET),
        Feature({Later: partial(plan, later.plan_later)}),
    )
