"""A change that somebody wants, and the grounds for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

LIT_ONLY = "lit_only"
"""Hestia's own key in a call on a group: while any member is on, those that are off stay off."""


@dataclass(frozen=True, slots=True)
class Action:
    """A service call. Until the policy has passed it, any part may be wrong or hostile."""

    domain: str
    service: str
    entity_ids: tuple[str, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """Return `domain.service`."""
        return f"{self.domain}.{self.service}"


def targets_of(actions: Iterable[Action]) -> tuple[str, ...]:
    """Return the entities that some calls name, in order."""
    return tuple(key for action in actions for key in action.entity_ids)


class Basis(StrEnum):
    """How sure Hestia is that a person wants an action."""

    STATED = "stated"
    """Their own words name it exactly."""
    INFERRED = "inferred"
    """Their words were read with a guess: a near spelling, a tie-break, an "it"."""
    PROPOSED = "proposed"
    """A model chose it."""
    DOUBTED = "doubted"
    """There is reason to think that they did not ask for it. Any change needs a yes."""
    CONFIRMED = "confirmed"
    """They were asked, and said yes."""
    DELIVERY = "delivery"
    """Hestia is delivering a message of its own. Exposure does not apply."""
