"""Let Hestia add to automations.yaml and scenes.yaml. HA's own route drops their comments."""

import shutil
from pathlib import Path
from typing import Any

from homeassistant.components import websocket_api
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.file import write_utf8_file

from .compat import vol
from .const import DOMAIN


@websocket_api.require_admin
@websocket_api.websocket_command(
    {
        vol.Required("type"): f"{DOMAIN}/config_file",
        vol.Required("name"): vol.In(("automations.yaml", "scenes.yaml")),
        vol.Inclusive("old", "change"): str,
        vol.Inclusive("new", "change"): str,
    }
)
@websocket_api.async_response
async def websocket_config_file(
    hass: HomeAssistant, connection: websocket_api.ActiveConnection, msg: dict[str, Any]
) -> None:
    """Return a file's text, after making it `new` if it is still `old`."""
    path = Path(hass.config.path(msg["name"]))
    try:
        text = await hass.async_add_executor_job(_swap, path, msg.get("old"), msg.get("new"))
    except (OSError, UnicodeError, HomeAssistantError) as err:
        connection.send_error(msg["id"], "file_error", str(err))
    else:
        connection.send_result(msg["id"], text)


def _swap(link: Path, old: str | None, new: str | None) -> str:
    path = link.resolve()
    text = path.read_bytes().decode()
    if new is None or text != old:
        return text
    found = path.stat()
    write_utf8_file(str(path), new.encode(), mode="wb")
    path.chmod(found.st_mode)
    shutil.chown(path, found.st_uid, found.st_gid)
    return new
