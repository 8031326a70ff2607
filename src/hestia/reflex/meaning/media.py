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
    """Play something by name, or with none whatever the player has."""

    media: str
    player: Target
    source: bool = False
    """Whether it is one of the player's own sources."""
    media_class: str | None = None
    by_title: bool = False
    """Whether the words may hold something else, so that a title has to bear them out."""
    basis: Basis = Basis.STATED
    artist: str = ""
    shuffle: bool = False
    enqueue: str | None = None
    """`next` or `add`, if what is playing is to go on."""


@dataclass(frozen=True, slots=True)
class Playback:
    """Do something to what is playing. An empty target stands for the likeliest player."""

    op: str
    """`resume`, `stop`, `shuffle`, `unshuffle`, `repeat_one`, `repeat_all`, `repeat_off`;
    or `join`, `move` and `leave`, whose player the music is to reach or to leave."""
    player: Target = Target()


@dataclass(frozen=True, slots=True)
class Tell:
    """Send a message to members of the household. With no words, those are still to be asked."""

    whom: tuple[str, ...]
    """Their names. None of them stands for everyone."""
    message: str
