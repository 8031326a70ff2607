"""Whose a wake or a watch is, and what somebody may do with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from hestia.config.wake import Person
from hestia.origin import Origin
from hestia.wake.people import People
from hestia.wake.wakes import CHAT_APPS, Destination, Kind, Wake
from hestia.wake.watches import Watch

MAX_NAMED = 8
"""How many things a question or a reply names."""

T = TypeVar("T", Wake, Watch)


@dataclass(frozen=True, slots=True)
class Asker:
    """Who is asking. With no origin it is the operator, who has the database anyway."""

    origin: Origin | None = None
    here: Destination | None = None
    """Their chat, if a wake can be delivered to it."""
    elsewhere: Destination | None = None
    """Where else to reach them."""
    people: People = field(default_factory=lambda: People(()))
    _met: dict[Origin | None, Person | None] = field(
        default_factory=dict, init=False, compare=False
    )

    @property
    def language(self) -> str | None:
        """Return the language in which they ask."""
        return self.origin.language if self.origin else None

    def may_read(self, thing: T) -> bool:
        """Return whether they may be told what it says."""
        # What is going to happen to the house is everybody's business.
        if self.origin is None or (isinstance(thing, Wake) and thing.kind is Kind.ACTION):
            return True
        overheard = not self.origin.private and self._arrives_here(thing)
        return overheard or self.origin.may_read(self._owner(thing))

    def may_remove(self, thing: T) -> bool:
        """Return whether they may know of it, and remove it."""
        origin = self.origin
        if origin and thing.confirmed and self.people.barred(origin):
            return False  # Or they could call off the locking of a door.
        return self.may_read(thing) or bool(origin and origin.manages_all)

    def owns(self, thing: T) -> bool:
        """Return whether "my" covers it. Of the household's things, it covers those from here."""
        origin, maker = self.origin, thing.origin
        if origin is None or (owner := self._owner(thing)):
            return origin is None or owner == origin.owner
        return self._arrives_here(thing) or (maker is not None and _place(maker) == _place(origin))

    def whose(self, thing: T) -> str | None:
        """Return its owner's name, if that is another person."""
        if self.origin is None or self._owner(thing) in (None, self.origin.owner):
            return None
        person = self._who(thing.origin)
        name = person.name if person else thing.origin and thing.origin.user_name
        return name or "somebody else"

    def meant(self, things: Sequence[T], *, mine: bool, every: bool) -> list[T]:
        """Return what "my…", "all…" or else "the…" refers to. "My" is never another person's."""
        ours = [each for each in things if not self.whose(each)]
        if mine:
            return [each for each in ours if self.owns(each)] or ours
        return ours if ours and not every else list(things)

    def must_confirm(self, things: Sequence[T]) -> bool:
        """Return whether removing things needs a yes: they are several, or somebody else's."""
        return self.origin is not None and self.origin.must_confirm([*map(self._owner, things)])

    def _owner(self, thing: T) -> str | None:
        """Return its owner. A person's accounts count as one, and a reminder for them is theirs."""
        maker, place = thing.origin, thing.destination
        if self.origin and (person := self._who(self.origin)):
            for_them = isinstance(thing, Wake) and thing.person == person.name
            if for_them or person == self._who(maker):
                return self.origin.owner
        if maker:
            return maker.owner
        # A job's report, or a note from the command line, belongs to the chat that it is for.
        return place.key if place and place.channel in CHAT_APPS and place != self.here else None

    def _who(self, origin: Origin | None) -> Person | None:
        """Look each person up once, however long the list of their things."""
        if origin not in self._met:
            self._met[origin] = self.people.who(origin)
        return self._met[origin]

    def _arrives_here(self, thing: T) -> bool:
        return self.here is not None and thing.destination == self.here


def _place(origin: Origin) -> tuple[str | None, ...]:
    return origin.channel, origin.device_id, origin.satellite_id
