"""Who is speaking, and how to reach a member of the household."""

from collections.abc import Sequence

from hestia.config.wake import Person
from hestia.origin import HTTP, Origin
from hestia.wake.wakes import CHAT_APPS, NOTIFY, Destination


class People:
    """The `people` setting."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.everyone = people
        self.entities = {
            name.casefold(): each.person
            for each in people
            for name in (each.name, *each.aliases)
            if each.person
        }
        """The `person` entity for each name and alias."""

    def who(self, origin: Origin | None) -> Person | None:
        """Return the speaker. A chat app's display name proves nothing: anyone can choose it."""
        if origin is None:
            return None
        if origin.channel != HTTP:
            account = f"{origin.channel}:{origin.user_id}"
            return next((each for each in self.everyone if account in each.chats), None)
        known = {text.casefold() for text in (origin.user_id, origin.user_name) if text}
        return next(
            (each for each in self.everyone if (each.user or each.name).casefold() in known), None
        )

    def named(self, name: str) -> Person | None:
        """Return the person with a name or an alias."""
        wanted = name.strip().casefold()
        for person in self.everyone:
            if wanted in (each.casefold() for each in (person.name, *person.aliases)):
                return person
        return None

    def barred(self, origin: Origin) -> bool:
        """Return whether the speaker may not take sensitive actions."""
        person = self.who(origin)
        return person is not None and not person.sensitive

    def entity_of(self, origin: Origin) -> str | None:
        """Return the speaker's `person` entity."""
        person = self.who(origin)
        return person.person if person else None


def reach(person: Person | None) -> list[Destination]:
    """Return the ways to a person, wherever they are: their phone, then their chats."""
    if person is None:
        return []
    places = [Destination(NOTIFY, person.phone, f"{person.name}'s phone")] if person.phone else []
    for channel, _, chat in (each.partition(":") for each in person.chats):
        if channel in CHAT_APPS:
            places.append(Destination(channel, chat, f"{person.name} on {channel.title()}"))
    return places
