"""Name Hestia, and who asked it, beside each change that it makes."""

from collections.abc import Callable

from homeassistant.components.logbook.const import LOGBOOK_ENTRY_MESSAGE, LOGBOOK_ENTRY_NAME
from homeassistant.core import Event, HomeAssistant, callback

from .const import DOMAIN, EVENT_ACTED


@callback
def async_describe_events(
    hass: HomeAssistant,
    async_describe_event: Callable[[str, str, Callable[[Event], dict[str, str]]], None],
) -> None:
    """Describe the event that opens each of Hestia's calls."""
    async_describe_event(DOMAIN, EVENT_ACTED, _describe)


@callback
def _describe(event: Event) -> dict[str, str]:
    message = f"acted for {event.data.get('name', 'the household')}"
    if room := event.data.get("room"):
        message += f", asked in {room}"
    return {LOGBOOK_ENTRY_NAME: "Hestia", LOGBOOK_ENTRY_MESSAGE: message}
