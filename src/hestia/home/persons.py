"""Find the household and its phones among Home Assistant's persons."""

from collections.abc import Iterator, Sequence

from hestia.config.wake import Person
from hestia.home.home import Home
from hestia.home.house import Device, House, State


class Persons:
    """A person need not be exposed to get a message. This tells nobody where they are."""

    def __init__(self, home: Home | None) -> None:
        self._home = home

    def __call__(self) -> Iterator[Person]:
        """Yield each, as the `people` setting would have them."""
        if self._home is None or (house := self._home.last_house) is None:
            return
        denies = self._home.policy.denies
        states = [e for e in house.of_domain("person", "notify") if not denies(e.entity_id)]
        for state in (each for each in states if each.domain == "person"):
            yield Person.model_construct(
                name=state.name,
                aliases=house.entries[state.entity_id].aliases,
                # With no login, no speaker is taken for them.
                user=state.attributes.get("user_id") or state.entity_id,
                person=state.entity_id,
                phone=next(_phones(state, states, house), None),
            )


def _phones(person: State, states: Sequence[State], house: House) -> Iterator[str]:
    """Yield the notify targets of the devices that track a person, the one in use first."""
    trackers = (person.attributes.get("source"), *(person.attributes.get("device_trackers") or ()))
    for device in filter(None, (house.device_of(str(key)) for key in trackers)):
        notifiers = (each.entity_id for each in states if each.domain == "notify")
        yield from (key for key in notifiers if house.device_of(key) == device)
        yield from filter(None, [app_service(device, house)])


def app_service(device: Device, house: House) -> str | None:
    """Return the companion app's notify service for a device, if it has one."""
    slug = "_".join("".join(c if c.isalnum() else " " for c in device.name.lower()).split())
    # An apostrophe may have been dropped: "Sam's iPhone" is often `sams_iphone`.
    names = (f"mobile_app_{each}" for each in (slug, slug.replace("_s_", "s_")))
    return next((name for name in names if house.service("notify", name)), None)
