"""A view of the house, with the words of the speaker's language."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hestia.reflex.view import View
from hestia.replies.phrases import Phrases, phrases_for
from hestia.replies.times import Times
from hestia.replies.wording import name_of


@dataclass(frozen=True, slots=True, kw_only=True)
class WordedView(View):
    """All that a reply is worded against."""

    @property
    def phrases(self) -> Phrases:
        """Return the sentences of the speaker's language."""
        return phrases_for(self.origin.language)

    @property
    def times(self) -> Times:
        """Return how times are said to the speaker."""
        return Times.of(self.phrases, self.now, self.house)

    def labels(self, entity_ids: Sequence[str]) -> list[str]:
        """Return names that tell entities apart, with their rooms or kinds where names do not."""
        states, words = list(map(self.state, entity_ids)), self.phrases.table
        names = Counter(state.name for state in states)
        places = Counter((state.name, self.house.area_of(state.entity_id)) for state in states)
        labels = []
        for state in states:
            name, area = state.name, self.house.area_of(state.entity_id)
            if places[name, area] > 1:
                name = f"{name} {words['kinds'].get(state.domain, '')}".strip()
            elif area and names[name] > 1:
                name = words["words"]["placed"].format(name=name, area=area.name)
            labels.append(name)
        return labels

    def named(self, entity_ids: Sequence[str]) -> list[str]:
        """Return labels with their articles."""
        return [
            label if entity_id.startswith("person.") else name_of(label, self.phrases)
            for entity_id, label in zip(entity_ids, self.labels(entity_ids), strict=True)
        ]
