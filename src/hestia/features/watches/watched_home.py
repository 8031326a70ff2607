"""The home as the watches see it, and their alerts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hestia.errors import HomeError
from hestia.features.watches.tracking import Past
from hestia.features.watches.wording import Wording, phrases_of
from hestia.home.home import Home
from hestia.home.house import House, State, as_number
from hestia.home.policy import Policy
from hestia.reflex.devices.features import Cover
from hestia.reflex.resolve.checks import SUN
from hestia.reflex.resolve.detectors import detects_danger
from hestia.replies.wording import is_plural
from hestia.wake.rules import Check
from hestia.wake.wakes import Call
from hestia.wake.watches import Watch

# What to offer for a thing that has been left so. None of it is sensitive.
_REMEDIES = {
    ("cover", "open"): ("close_cover", "watches.offer_close"),
    ("valve", "open"): ("close_valve", "watches.offer_close"),
    ("lock", "unlocked"): ("lock", "watches.offer_lock"),
    ("light", "on"): ("turn_off", "watches.offer_off"),
    ("switch", "on"): ("turn_off", "watches.offer_off"),
    ("fan", "on"): ("turn_off", "watches.offer_off"),
}


@dataclass(frozen=True, slots=True)
class Alert:
    """What to tell. With calls, the text ends in a question, and a yes makes them."""

    text: str
    calls: tuple[Call, ...] = ()
    urgent: bool = False


def seen(policy: Policy, house: House, entity_id: str) -> State | None:
    """Return an entity's state, if a watch may read it."""
    allowed = policy.sees(house, entity_id) or (entity_id == SUN and not policy.excludes(SUN))
    return house.states.get(entity_id) if allowed else None


class WatchedHome:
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

    def wording(self, watch: Watch) -> Wording:
        """Return the words for the house as it is, in a watch's language."""
        return Wording(self._house, phrases=phrases_of(watch.origin))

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

    def alert(self, watch: Watch, checks: Sequence[Check], then: Past | None) -> Alert:
        """Say what has come about, and offer to put right what has been left open or on."""
        rule, wording = watch.rule, self.wording(watch)
        state, say = self.state(checks[0].entity_id), wording.phrases.say
        over = then is not None and state is not None and not checks[0].passes(state)
        text = wording.fact(rule, checks, then.state if then and over else None)
        cleared = checks[0].on_change and state is not None and state.state != "on"
        urgent = not cleared and any(detects_danger(check, self.state) for check in checks)
        if rule.note:
            note = rule.note if rule.note.endswith((".", "!", "?", "…")) else f"{rule.note}."
            return Alert(say("watches.with_note", fact=text, note=note), urgent=urgent)
        left = state and rule.lasting and not over and len(checks) == 1 and not checks[0].bounded
        if state and left and (remedy := _REMEDIES.get((state.domain, state.state))):
            service, key = remedy
            movable = state.domain not in ("cover", "valve") or state.supports(Cover.CLOSE)
            if movable and self._home.policy.can_reach(self._house, state.entity_id):
                call = Call(state.domain, service, (state.entity_id,))
                return Alert(say(key, fact=text, plural=is_plural(state.name)), (call,))
        return Alert(text, urgent=urgent)
