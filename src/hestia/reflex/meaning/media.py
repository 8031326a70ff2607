"""Meanings about music and messages."""

from dataclasses import dataclass

from hestia.home.actions import Basis
from hestia.reflex.meaning.terms import Target


@dataclass(frozen=True, slots=True)
class Announce:
    """Speak a message on the satellites."""

    message: str
    place: Target | None = None


@dataclass(frozen=True, slots=True)
class Play:
    """Play something by name. With none, play on another player what is playing already."""

    media: str
    player: Target
    source: bool = False
    """Whether it is one of the player's own sources."""
    media_class: str | None = None
    by_title: bool = False
    """Whether the words may hold something else, so that a title has to bear them out."""
    basis: Basis = Basis.STATED
