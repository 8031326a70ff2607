"""Who asked, from where, and what is theirs.

A thing belongs to the person who made it, or to the household if no person is known. Its owner
is written `channel:id`, and the household is None.
"""

from collections.abc import Collection
from dataclasses import dataclass

# Channels carry Hermes's platform names, because `platform_toolsets` is keyed by them.
TERMINAL = "cli"
HTTP = "api_server"
MCP = "mcp"


@dataclass(frozen=True, slots=True)
class Origin:
    """The source of a request."""

    channel: str
    chat: str | None = None
    """The conversation within the channel, which owns "it", "undo" and an open question."""
    user_id: str | None = None
    user_name: str | None = None
    device_id: str | None = None
    satellite_id: str | None = None
    area_id: str | None = None
    language: str | None = None
    present: bool = True
    """Whether a person is there to hear the reply. False for wakes, jobs and events."""
    shared: bool = False
    """Whether other people read the conversation, as in a group chat."""
    memory_key: str | None = None
    """Whose memory it is when no person is named: an API client's `X-Hermes-Session-Key`."""
    admin: bool = False
    """Whether Home Assistant says that the person is an administrator."""

    @property
    def private(self) -> bool:
        """Return whether only the person who asked gets the reply."""
        return not self.shared and not self.spoken

    @property
    def spoken(self) -> bool:
        """Return whether the request came from a voice device, which anyone nearby can use."""
        return self.device_id is not None or self.satellite_id is not None

    @property
    def owner(self) -> str | None:
        """Return the owner of what this request makes."""
        # Whoever has the terminal keeps the files for the household, and an event is nobody.
        if self.channel == TERMINAL or (self.shared and not self.present):
            return None
        key = f"key/{self.memory_key}" if self.memory_key and self.private else None
        person = self.user_id or self.user_name or key
        return f"{self.channel}:{person}" if person else None

    @property
    def manages_all(self) -> bool:
        """Return whether the caller may remove anybody's things, even those they may not read."""
        return self.present and (self.admin or self.channel == TERMINAL)

    def may_read(self, owner: str | None) -> bool:
        """Return whether the caller may be told an owner's private text: not in a group or room."""
        return owner is None or (owner == self.owner and not (self.shared or self.satellite_id))

    def must_confirm(self, owners: Collection[str | None]) -> bool:
        """Return whether removing things, given an owner for each, needs a question first."""
        return len(owners) > 1 or any(owner not in (None, self.owner) for owner in owners)
