"""Settings for the reflex."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from hestia.config.fields import From, Section, lower


def _mode(value: Any) -> Any:
    aliases = {"false": "off", "no": "off", "true": "ask", "yes": "ask", "on": "ask"}
    return aliases.get(value.lower(), value.lower()) if isinstance(value, str) else value


class ReflexSettings(Section):
    """Everyday sentences."""

    enabled: Annotated[bool, From("reflex.enabled")] = True
    """Handle everyday sentences without a model."""
    replies: Annotated[
        Literal["full", "brief", "silent"], BeforeValidator(lower), From("reflex.replies")
    ] = "full"
    """How a success is told: `full`, `brief` ("Done.") or `silent` (`NO_REPLY` to a speaker)."""
    constrained: Annotated[
        Literal["off", "ask", "act"], BeforeValidator(_mode), From("reflex.constrained")
    ] = "off"
    """Let a small model pick from the legal actions of a few entities, then `ask` or `act`."""
