"""Where Hestia can speak first, and when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from hestia.config.wake import WakeSettings
from hestia.home.actions import Action
from hestia.home.home import Home
from hestia.home.house import House
from hestia.home.persons import app_service
from hestia.origin import HTTP, TERMINAL, Origin
from hestia.replies.phrases import Phrases, phrases_for
from hestia.wake.asker import Asker, T
from hestia.wake.delivery import Courier
from hestia.wake.errors import WakeError
from hestia.wake.people import People, reach
from hestia.wake.wakes import NOTIFY, SATELLITE, Call, Destination, Kind, Wake
from hestia.wake.zones import Zones


@dataclass(slots=True)
class Routes:
    """The ways back to whoever asks for something."""

    settings: WakeSettings
    home: Home | None
    zone: Zones
    people: People
    couriers: dict[str, Courier] = field(default_factory=dict)
    """The way into each channel that this process can reach."""

    def last_resort(self, phrases: Phrases) -> str:
        """Return what to call the place in Home Assistant for a wake that has no other."""
        target = self.settings.home_channel_name or self.settings.home_channel
        return target or phrases.part("reminders.sidebar")

    def here(self, origin: Origin) -> Destination | None:
        """Return the place that a request came from, if Hestia can speak first there."""
        house = self.home.last_house if self.home else None
        if origin.spoken:
            return _device(origin, house)
        if origin.channel == NOTIFY or origin.channel not in self.couriers:
            return None
        if origin.channel == TERMINAL:
            return Destination(TERMINAL, label="the terminal", origin=origin)
        return Destination(origin.channel, origin.chat, origin=origin) if origin.chat else None

    def back_to(self, origin: Origin) -> Destination | None:
        """Return where to answer a request later. None stands for the bound chat."""
        return self.here(origin) or next(iter(reach(self.people.who(origin))), None)

    def asker(self, origin: Origin) -> Asker:
        """Return who is asking."""
        return Asker(origin, self.here(origin), self.back_to(origin), self.people)

    def is_private(self, wake: Wake) -> bool:
        """Return whether a reminder is one user's, in a Home Assistant that others log in to."""
        origin, house = wake.origin, self.home.last_house if self.home else None
        if not (house and origin and origin.channel == HTTP and origin.private):
            return False
        if not (origin.user_id and origin.user_name):  # The integration gives both.
            return False
        users = {person.attributes.get("user_id") for person in house.of_domain("person")}
        return wake.kind is Kind.REMINDER and bool(users - {None, origin.user_id})

    async def is_quiet(self, at: float) -> bool:
        """Return whether a moment lies in the quiet hours."""
        if self.settings.quiet_hours is None:
            return False
        start, end = self.settings.quiet_hours
        clock = datetime.fromtimestamp(at, await self.zone()).time()
        return start <= clock < end if start <= end else not end <= clock < start


def must_ask(asker: Asker, things: Sequence[T], ask: bool | None = None) -> bool:
    """Return whether changing things needs a yes, unless `ask` says. Raises if none would do."""
    say = phrases_for(asker.language).say
    if not all(map(asker.may_remove, things)):
        raise WakeError(say("wakes.not_yours"))
    if asker.origin is None or not (asker.must_confirm(things) if ask is None else ask):
        return False
    if not asker.origin.present:
        raise WakeError(say("wakes.needs_person"))
    return True


def _device(origin: Origin, house: House | None) -> Destination | None:
    """Return the satellite that heard a request, or the phone on which it was spoken."""
    entity_id = origin.satellite_id
    if house and not entity_id:
        ids = (each.entity_id for each in house.of_domain("assist_satellite"))
        entity_id = next((k for k in ids if house.entries[k].device_id == origin.device_id), None)
    if entity_id:
        state = house.states.get(entity_id) if house else None
        return Destination(SATELLITE, entity_id, state.name if state else "", origin)
    device = house.devices.get(origin.device_id or "") if house else None
    if house and device and (service := app_service(device, house)):
        return Destination(NOTIFY, service, device.name, origin)
    return None


def to_calls(actions: Iterable[Action]) -> tuple[Call, ...]:
    """Return actions in the form in which they are stored."""
    return tuple(Call(a.domain, a.service, a.entity_ids, dict(a.data)) for a in actions)


def to_actions(calls: Iterable[Call]) -> tuple[Action, ...]:
    """Undo `to_calls`."""
    return tuple(Action(c.domain, c.service, c.entity_ids, c.data) for c in calls)
