"""A view of the house, with the words of the speaker's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hestia.reflex.meaning import Native
from hestia.reflex.view import View
from hestia.replies.phrases import Phrases, phrases_for
from hestia.replies.times import Times
from hestia.replies.wording import labels, name_of, subject


@dataclass(frozen=True, slots=True, kw_only=True)
class WordedView(View):
    """All that a reply is worded against."""

    native: Native | None = None
    """The template that the sentence matched, whose own reply comes first."""

    @property
    def phrases(self) -> Phrases:
        """Return the sentences of the speaker's language."""
        return phrases_for(self.origin.language)

    @property
    def times(self) -> Times:
        """Return how times are said to the speaker."""
        return Times.of(self.phrases, self.now, self.house)

    def moment(self, written: str) -> datetime:
        """Return a date or a time as Home Assistant writes it, in the house's time zone."""
        at, zone = datetime.fromisoformat(written), self.house.info.time_zone
        return at.astimezone(zone) if at.tzinfo else at.replace(tzinfo=zone)

    def labels(self, entity_ids: Sequence[str], among: Sequence[str] = ()) -> list[str]:
        """Return names that tell entities apart, with their rooms or kinds where names do not."""
        return labels(entity_ids, self.house, self.phrases, among)

    def named(self, entity_ids: Sequence[str]) -> list[str]:
        """Return labels with their articles."""
        pairs = zip(entity_ids, self.labels(entity_ids), strict=True)
        return [name_of(label, self.phrases, key) for key, label in pairs]

    def subject(
        self, entity_ids: Sequence[str], limit: int = 2, among: Sequence[str] = ()
    ) -> dict[str, Any]:
        """Return the `names` of a sentence, and whether they are `plural`."""
        labels = self.labels(entity_ids, among)
        who = subject(labels, self.phrases, limit, entity_ids)
        # "The Lights in the Hall" are as many as "the Lights".
        bare = subject([self.state(key).name for key in entity_ids], self.phrases, ids=entity_ids)
        return who | {"plural": bare["plural"]}
