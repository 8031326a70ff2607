"""The home as the watches see it, and the words of their alerts."""

from collections.abc import Callable, Iterable, Sequence

from hestia.agent.scheduler import Scheduler
from hestia.errors import HomeError
from hestia.features.watches import wording as watch_wording
from hestia.features.watches.life_safety import detects_danger
from hestia.features.watches.service import WatchDesk, seen
from hestia.features.watches.tracking import Past
from hestia.features.watches.watcher import Alert
from hestia.home.home import Home
from hestia.home.house import House, State, as_number
from hestia.replies.wording import is_plural
from hestia.wake.rules import Check
from hestia.wake.wakes import Call
from hestia.wake.watches import Watch, Watches
from hestia.wake.wording import sentence

# What to offer for a thing that has been left so. None of it is sensitive.
_REMEDIES = {
    ("cover", "open"): ("close_cover", "Close it?"),
    ("valve", "open"): ("close_valve", "Close it?"),
    ("lock", "unlocked"): ("lock", "Lock it?"),
    ("light", "on"): ("turn_off", "Turn it off?"),
    ("switch", "on"): ("turn_off", "Turn it off?"),
    ("fan", "on"): ("turn_off", "Turn it off?"),
}


def desk_of(scheduler: Scheduler, home: Home) -> WatchDesk:
    """Return the way into a profile's watches."""
    return WatchDesk(
        Watches(scheduler.queue),
        home,
        scheduler.zone,
        scheduler.routes.people,
        scheduler.routes.asker,
        scheduler.routes.last_resort,
        scheduler.reminders.with_obstacle,
    )


class HomeSight:
    """A watch reads only what people may see, for as long as they may."""

    def __init__(self, home: Home) -> None:
        self._home = home

    @property
    def link(self) -> House | None:
        """Return the live mirror. Each connection has its own."""
        return self._home.last_house if self._home.connected else None

    @property
    def _house(self) -> House:
        return self._home.last_house or House()

    def listen(self, listener: Callable[[str, bool], None]) -> Callable[[], None]:
        """Report each change: the entity, and whether its state is new."""

        def report(old: State | None, new: State | None) -> None:
            if either := new or old:
                listener(either.entity_id, not (old and new and old.state == new.state))

        return self._home.listen(report)

    def state(self, entity_id: str) -> State | None:
        """Return an entity's state, or None if it is gone or hidden."""
        return seen(self._home.policy, self._house, entity_id)

    async def history(self, entity_id: str, since: float) -> Sequence[Past]:
        """Return an entity's later states from the logbook, if Home Assistant keeps one."""
        if "logbook" not in self._house.info.components:
            return ()
        try:
            events = await self._home.logbook(entity_id, since)
        except HomeError:
            return ()
        return [
            Past(str(each["state"]), when)
            for each in events
            if each.get("entity_id") == entity_id and "state" in each
            if (when := as_number(each.get("when")))
        ]

    def reach(self, calls: Sequence[Call]) -> Iterable[str]:
        """Return every entity that some calls may change."""
        return self._house.reach(key for call in calls for key in call.entity_ids)

    def name(self, entity_id: str) -> str:
        """Return what to call an entity."""
        return watch_wording.name(entity_id, self._house)

    def deed(self, calls: Sequence[Call]) -> str:
        """Return what some calls do."""
        return watch_wording.deed(calls, self._house)

    def alert(self, watch: Watch, checks: Sequence[Check], then: Past | None) -> Alert:
        """Say what has come about, and offer to put right what has been left open or on."""
        rule, house = watch.rule, self._house
        state = self.state(checks[0].entity_id)
        over = then is not None and state is not None and not checks[0].passes(state)
        text = watch_wording.fact(rule, checks, house, then.state if then and over else None)
        cleared = checks[0].on_change and state is not None and state.state != "on"
        urgent = not cleared and any(detects_danger(check, self.state) for check in checks)
        if rule.note:
            return Alert(f"{text} Reminder: {sentence(rule.note)}", urgent=urgent)
        left = state and rule.lasting and not over and len(checks) == 1 and not checks[0].bounded
        if state and left and (remedy := _REMEDIES.get((state.domain, state.state))):
            service, question = remedy
            movable = state.domain not in ("cover", "valve") or state.supports(2)
            if movable and self._home.policy.can_reach(house, state.entity_id):
                question = question.replace(" it", " them") if is_plural(state.name) else question
                call = Call(state.domain, service, (state.entity_id,))
                return Alert(f"{text} {question}", (call,))
        return Alert(text, urgent=urgent)
