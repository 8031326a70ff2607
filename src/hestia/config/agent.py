"""Settings for the agent's turn and its tools."""

from typing import Annotated

from pydantic import Field

from hestia.config.fields import From, Section, Words
from hestia.origin import HTTP, MCP, TERMINAL

_LOCAL_TOOLSETS = frozenset({"file", "terminal"})
_MCP_TOOLSETS = frozenset({"homeassistant", "wake"})


class AgentSettings(Section):
    """The turn."""

    max_steps: Annotated[int, From("agent.max_turns")] = Field(12, ge=1)
    """How many times one turn may call the model."""
    timeout_s: Annotated[float, From("agent.turn_timeout")] = Field(300, gt=0, le=86_400)
    """Seconds within which the models must have answered a typed request."""
    voice_timeout_s: Annotated[float, From("agent.voice_timeout")] = Field(30, gt=0, le=86_400)
    """The same for a voice device. By default, a satellite that can announce gets 120."""
    history_turns: Annotated[int, From("agent.history_turns")] = Field(20, ge=0)
    """How many earlier turns of a session the model is shown."""
    toolsets: Annotated[dict[str, Words], From("platform_toolsets")] = Field(default_factory=dict)
    """Each channel's toolsets. By default all, but `file` and `terminal` only in `cli`."""
    disabled_toolsets: Annotated[Words, From("agent.disabled_toolsets")] = ()
    """Toolsets to take from every channel."""

    def offers(self, channel: str, toolset: str) -> bool:
        """Return whether a channel may use a toolset."""
        # Hermes also takes an MCP server's bare name, and `no_mcp` for none of them.
        names = {toolset, toolset.removeprefix("mcp-")}
        if not names.isdisjoint(self.disabled_toolsets):
            return False
        by_default = channel == TERMINAL or toolset not in _LOCAL_TOOLSETS
        chosen = self.toolsets.get(channel)
        if chosen is None and channel == MCP:
            # The API's key opens `/mcp` too, so what is taken from the API stays out of reach.
            return toolset in _MCP_TOOLSETS and self.offers(HTTP, toolset)
        if chosen is None:
            return by_default
        if "no_mcp" in chosen and toolset.startswith("mcp-"):
            return False
        # Hermes writes its per-channel default as a preset such as `hermes-telegram`.
        preset = any(name.startswith("hermes-") or name in ("all", "*") for name in chosen)
        return not names.isdisjoint(chosen) or (preset and by_default)
