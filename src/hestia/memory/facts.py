"""A thing that is remembered, and whose it is."""

from dataclasses import dataclass
from enum import StrEnum

from hestia.errors import HestiaError
from hestia.origin import Origin

OUTSIDE = "outside"
"""The kind of a fact that a model wrote with outside text in view."""


class FactError(HestiaError):
    """A fact cannot be kept, found or imported."""


class Target(StrEnum):
    """Hermes's two kinds of memory."""

    MEMORY = "memory"
    """Notes about the home and the world."""
    USER = "user"
    """What is known about the user."""


@dataclass(frozen=True, slots=True)
class Fact:
    """An entry of a memory file, or a row of the archive."""

    text: str
    target: Target = Target.MEMORY
    owner: str | None = None
    """The one person who may be told it, as `channel:id`. None for the household."""
    kind: str = "fact"
    """A label that is kept for export, such as `episodic`."""
    at: float | None = None
    """When it was archived, in seconds since the epoch."""
    id: int | None = None
    """Its row in the archive. None for an entry of a file."""

    @property
    def outside(self) -> bool:
        """Return whether it may be a stranger's words. It is then kept out of the files."""
        return self.kind == OUTSIDE

    @property
    def identity(self) -> tuple[str, str, str]:
        """Return what makes two facts the same."""
        return self.owner or "", self.target.value, self.text


def owner_of(origin: Origin) -> str | None:
    """Return the person whose private chat this is, or None where the household is speaking."""
    return origin.owner if origin.private else None


def reader_of(origin: Origin) -> str | None:
    """Return the person whose facts a turn may see. An unattended reply may end up anywhere."""
    return owner_of(origin) if origin.present else None
