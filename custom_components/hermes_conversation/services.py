"""The action by which an automation asks for something."""

from functools import partial

from homeassistant.components import conversation
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import config_validation as cv

from .compat import vol
from .const import DOMAIN
from .coordinator import loaded_entries

_ASK = vol.Schema(
    {
        vol.Required("text"): vol.All(cv.string, vol.Length(min=1)),
        vol.Optional("language"): cv.string,
        vol.Optional("config_entry_id"): cv.string,
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the action."""
    hass.services.async_register(
        DOMAIN, "ask", partial(_async_ask, hass), _ASK, SupportsResponse.OPTIONAL
    )


async def _async_ask(hass: HomeAssistant, call: ServiceCall) -> ServiceResponse:
    wanted = call.data.get("config_entry_id")
    entries = [each for each in loaded_entries(hass) if wanted in (None, each.entry_id)]
    if len(entries) != 1:
        problem = "which_entry" if entries else "no_entry"
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key=problem)
    result = await conversation.async_converse(
        hass,
        call.data["text"],
        None,
        call.context,
        language=call.data.get("language"),
        agent_id=entries[0].entry_id,
    )
    reply: str = result.response.speech.get("plain", {}).get("speech", "")
    if result.response.error_code:
        raise HomeAssistantError(reply)
    return {"reply": reply}
