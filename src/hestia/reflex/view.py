"""All that a sentence is understood against."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from hestia.home.entrances import is_entrance
from hestia.home.house import Area, House, State
from hestia.home.policy import Policy
from hestia.origin import Origin
from hestia.reflex.index import Index
from hestia.reflex.meaning import Meaning
from hestia.reflex.words import Sentence, read_sentence


class Thing(NamedTuple):
    """Something that a feature stores, such as a timer or a watch."""

    kind: str
    id: str


@dataclass(frozen=True, slots=True)
class Context:
    """What the last turn left behind."""

    subjects: tuple[str, ...] = ()
    """The entities that "it" and "them" stand for."""
    things: tuple[Thing, ...] = ()
    """The stored things that they stand for."""
    gist: Meaning | None = None
    """What was asked, for "again" and "and the hall too"."""
    made: bool = False
    """Whether it set or changed those things, so that "no" takes that back."""
    asked: bool = False
    """Whether it ended in a question, which may be about other things than the subjects."""


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """The house, and by whom, where and after what something was said. It has no text."""

    index: Index
    policy: Policy
    origin: Origin
    now: datetime
    """In the house's time zone."""
    room: Area | None = None
    context: Context = field(default_factory=Context)
    answers: Mapping[Hashable, Any] = field(default_factory=dict)
    """What the speaker has answered to questions about this sentence, by each question's key."""
    me: str | None = None
    """The speaker's `person` entity, if that is known."""
    people: Mapping[str, str] = field(default_factory=dict)
    """The `person` entity for each name in the `people` setting, in lower case."""
    routines: Collection[str] = ()
    """The keys of the household's routines."""
    memo: dict[Hashable, Any] = field(default_factory=dict)
    """What has been resolved already. A parser asks whether a clause fits, and a feature again."""

    @property
    def house(self) -> House:
        """Return the mirror."""
        return self.index.house

    @property
    def subjects(self) -> tuple[str, ...]:
        """Return what "it" stands for, less whatever has since gone or been hidden."""
        return tuple(key for key in self.context.subjects if key in self.index.names)

    def about(self, subjects: tuple[str, ...]) -> Self:
        """Return the view in which "it" stands for other entities."""
        return replace(self, context=Context(subjects))

    def state(self, entity_id: str) -> State:
        """Return an entity's state."""
        return self.index.house.states[entity_id]

    def in_room(self, entity_ids: Sequence[str]) -> tuple[str, ...]:
        """Return the entities that are in the speaker's room."""
        room = self.room
        return tuple(key for key in entity_ids if room and self.index.area.get(key) == room.id)

    def picked(self, candidates: tuple[str, ...]) -> tuple[str, ...]:
        """Return what the speaker has already chosen among some things, if anything."""
        picked = self.answers.get(candidates)
        return picked.ids if picked else ()

    def stands_for_itself(self, entity_id: str) -> bool:
        """Return False for a group whose members can all be addressed singly."""
        members = self.state(entity_id).members
        return not members or not all(member in self.index.names for member in members)

    def without_doors(self, entity_ids: Sequence[str]) -> tuple[str, ...]:
        """Return what a sweep covers. A garage, gate or door is in one only when it is named."""
        house = self.house
        return tuple(
            key for key in entity_ids if not any(is_entrance(house, k) for k in house.reach([key]))
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Hearing(View):
    """A view with the sentence in it. Only a parser gets one."""

    sentence: Sentence

    @classmethod
    def of(cls, text: str, view: View) -> Self:
        """Return a view's hearing of a text."""
        known = {each.name: getattr(view, each.name) for each in fields(View)}
        return cls(**known, sentence=read_sentence(text))
