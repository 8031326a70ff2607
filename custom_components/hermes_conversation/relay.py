"""Call a service for Hestia, so that the logbook names it and the person who asked."""

from typing import Any

from homeassistant.components.websocket_api import const
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv

from .compat import vol
from .const import DOMAIN, EVENT_ACTED

_NAME = vol.Any(None, str)


@websocket_command(
    {
        vol.Required("type"): f"{DOMAIN}/call_service",
        vol.Required("domain"): str,
        vol.Required("service"): str,
        vol.Required("service_data"): dict,
        vol.Required("return_response"): bool,
        vol.Required("asker"): {"user_id": _NAME, "name": _NAME, "room": _NAME},
    }
)
@async_response
async def call_service(
    hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]
) -> None:
    """Do as `call_service` does, with the asker's rights. Only an administrator may name one."""
    asker, context = msg["asker"], connection.context(msg)
    if connection.user.is_admin:
        user = await hass.auth.async_get_user(asker.get("user_id") or "")
        context = Context(user_id=user.id if user else None)
        data = {key: asker[key] for key in ("name", "room") if asker.get(key)}
        ids = cv.ensure_list(msg["service_data"].get(ATTR_ENTITY_ID))
        targets = [state.name for key in ids if (state := hass.states.get(str(key)))]
        hass.bus.async_fire(EVENT_ACTED, data | {"targets": targets}, context=context)
    try:
        response = await hass.services.async_call(
            msg["domain"],
            msg["service"],
            msg["service_data"],
            blocking=True,
            context=context,
            return_response=msg["return_response"],
        )
    except ServiceValidationError as err:
        connection.send_error(msg["id"], const.ERR_SERVICE_VALIDATION_ERROR, str(err))
    else:
        connection.send_result(msg["id"], {"context": context, "response": response})
