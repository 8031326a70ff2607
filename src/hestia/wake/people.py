"""Who is speaking, and how to reach a member of the household."""

from collections.abc import Callable, Iterable, Sequence

from hestia.config.wake import Person
from hestia.origin import HTTP, Origin
from hestia.wake.wakes import CHAT_APPS, NOTIFY, Destination


class People:
    """The `people` setting, filled out from Home Assistant's persons."""

    def __init__(
        self, people: Sequence[Person], persons: Callable[[], Iterable[Person]] = tuple
    ) -> None:
        self.everyone = people
        """Those in the setting."""
        self._persons = persons

    @property
    def known(self) -> list[Person]:
        """Return them all. What the setting says of a person comes first."""
        people = list(self.everyone)
        for found in self._persons():
            same = (n for n, each in enumerate(self.everyone) if _is_same(each, found))
            if (place := next(same, None)) is None:
                people.append(found)
            else:
                people[place] = _filled_out(people[place], found)
        return people

    @property
    def entities(self) -> dict[str, str]:
        """Return the `person` entity, or else nothing, for each name and alias."""
        return {name: each.person or "" for name, each in self._by_name().items()}

    def _by_name(self) -> dict[str, Person]:
        known = self.known
        firsts = [each.name.casefold().partition(" ")[0] for each in known]
        pairs = zip(firsts, known, strict=True)
        names = {first: each for first, each in pairs if firsts.count(first) == 1}
        return names | {n.casefold(): p for p in reversed(known) for n in (p.name, *p.aliases)}

    def who(self, origin: Origin | None) -> Person | None:
        """Return the speaker. A chat app's display name proves nothing: anyone can choose it."""
        if origin is None:
            return None
        if origin.channel != HTTP:
            account = f"{origin.channel}:{origin.user_id}"
            return next((each for each in self.everyone if account in each.chats), None)
        known = {text.casefold() for text in (origin.user_id, origin.user_name) if text}
        people = self.known if known else ()
        return next((each for each in people if (each.user or each.name).casefold() in known), None)

    def named(self, name: str) -> Person | None:
        """Return the person with a name or an alias."""
        return self._by_name().get(name.strip().casefold())

    def barred(self, origin: Origin) -> bool:
        """Return whether the speaker may not take sensitive actions."""
        person = self.who(origin)
        return person is not None and not person.sensitive

    def entity_of(self, origin: Origin) -> str | None:
        """Return the speaker's `person` entity."""
        person = self.who(origin)
        return person.person if person else None


def _is_same(given: Person, found: Person) -> bool:
    if given.person:
        return given.person == found.person
    return given.user == found.user or given.name.casefold() == found.name.casefold()


def _filled_out(given: Person, found: Person) -> Person:
    """Return a person with their entity, and their phone after the ways that were set for them."""
    phone = (f"{NOTIFY}:{found.phone}",) if found.phone and not given.phone else ()
    return given.model_copy(update={"person": found.person, "chats": (*given.chats, *phone)})


def reach(person: Person | None) -> list[Destination]:
    """Return the ways to a person, wherever they are: their phone, then their chats."""
    if person is None:
        return []
    places, ways = [], (*[f"{NOTIFY}:{person.phone}"] * bool(person.phone), *person.chats)
    for channel, _, chat in (each.partition(":") for each in ways):
        if channel == NOTIFY:
            places.append(Destination(NOTIFY, chat, f"{person.name}'s phone"))
        elif channel in CHAT_APPS:
            places.append(Destination(channel, chat, f"{person.name} on {channel.title()}"))
    return places
