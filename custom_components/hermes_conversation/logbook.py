"""Name Hestia, and who asked it, beside each change that it makes."""

from collections.abc import Callable

from homeassistant.components.logbook.const import (
    LOGBOOK_ENTRY_ICON,
    LOGBOOK_ENTRY_MESSAGE,
    LOGBOOK_ENTRY_NAME,
)
from homeassistant.core import Event, HomeAssistant, callback

from .const import DOMAIN, EVENT_ACTED

_MAX_NAMED = 2


@callback
def async_describe_events(
    hass: HomeAssistant,
    async_describe_event: Callable[[str, str, Callable[[Event], dict[str, str]]], None],
) -> None:
    """Describe the event that opens each of Hestia's calls."""
    async_describe_event(DOMAIN, EVENT_ACTED, _describe)


@callback
def _describe(event: Event) -> dict[str, str]:
    # The logbook has no row for a change of level, so this may be all that is seen of one.
    targets = event.data.get("targets", ())
    named = f"{len(targets)} devices" if len(targets) > _MAX_NAMED else " and ".join(targets)
    deed = f"acted on {named}" if named else "acted"
    message = f"{deed} for {event.data.get('name', 'the household')}"
    if room := event.data.get("room"):
        message += f", asked in {room}"
    return {
        LOGBOOK_ENTRY_NAME: "Hestia",
        LOGBOOK_ENTRY_MESSAGE: message,
        LOGBOOK_ENTRY_ICON: "mdi:fireplace",
    }
