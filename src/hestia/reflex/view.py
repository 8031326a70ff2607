"""All that one sentence is read against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hestia.home.entrances import is_entrance
from hestia.home.house import Area, House, State
from hestia.home.policy import Policy
from hestia.origin import Origin
from hestia.reflex.index import Index
from hestia.reflex.phrases import Phrases
from hestia.reflex.reading import Context, Settled
from hestia.reflex.wording import name_of
from hestia.reflex.words import Sentence


@dataclass(frozen=True, slots=True)
class View:
    """The sentence, the house, and where and after what it was said."""

    sentence: Sentence
    index: Index
    policy: Policy
    room: Area | None
    context: Context
    origin: Origin
    phrases: Phrases
    settled: Settled = ()
    me: str | None = None
    """The speaker's `person` entity, if that is known."""

    @property
    def house(self) -> House:
        """Return the mirror."""
        return self.index.house

    @property
    def subjects(self) -> tuple[str, ...]:
        """Return what "it" stands for, less whatever has since gone or been hidden."""
        return tuple(key for key in self.context.subjects if key in self.index.names)

    def state(self, entity_id: str) -> State:
        """Return an entity's state."""
        return self.index.house.states[entity_id]

    def in_room(self, entity_ids: Sequence[str]) -> tuple[str, ...]:
        """Return the entities that are in the speaker's room."""
        room = self.room
        return tuple(key for key in entity_ids if room and self.index.area.get(key) == room.id)

    def picked(self, candidates: tuple[str, ...]) -> tuple[str, ...]:
        """Return what the speaker has already chosen among some entities, if anything."""
        return dict(self.settled).get(candidates, ())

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

    def labels(self, entity_ids: Sequence[str]) -> list[str]:
        """Return names that tell entities apart, with their rooms where names alone do not."""
        names = [self.state(key).name for key in entity_ids]
        repeats = Counter(names)
        labels = []
        for entity_id, name in zip(entity_ids, names, strict=True):
            area = self.house.area_of(entity_id)
            placed = self.phrases.table["words"]["placed"]
            labels.append(
                placed.format(name=name, area=area.name) if area and repeats[name] > 1 else name
            )
        return labels

    def named(self, entity_ids: Sequence[str]) -> list[str]:
        """Return labels with their articles."""
        return [
            label if entity_id.startswith("person.") else name_of(label, self.phrases)
            for entity_id, label in zip(entity_ids, self.labels(entity_ids), strict=True)
        ]
