"""Who spoke, and where."""

import hashlib
from dataclasses import asdict, dataclass

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .compat import Turn, device_area_id

_MAX_METADATA_CHARS = 256


@dataclass(frozen=True, slots=True)
class Origin:
    """The source of a sentence."""

    conversation_id: str
    language: str
    user_id: str | None
    user_name: str | None
    device_id: str | None
    device_name: str | None
    satellite_id: str | None
    area_id: str | None
    area_name: str | None
    admin: bool

    @property
    def spoken(self) -> bool:
        """Return whether it came from a voice device."""
        return bool(self.device_id or self.satellite_id)

    @property
    def attended(self) -> bool:
        """Return whether a person said it, and not an automation."""
        return bool(self.user_id) or self.spoken

    @property
    def place(self) -> str:
        """Return what outlasts a wake word: the device, else the satellite, else the chat."""
        if self.device_id:
            return f"device:{self.device_id}"
        if self.satellite_id:
            return f"satellite:{self.satellite_id}"
        return f"conversation:{self.conversation_id}"

    def metadata(self) -> dict[str, str]:
        """Return the `metadata` of a chat request. Hestia reads it, and Hermes ignores it."""
        known = asdict(self)
        del known["device_name"], known["area_name"]
        known["admin"] = "true" if self.admin else None
        if not self.attended:
            known["unattended"] = "true"
        return {key: _bounded(value) for key, value in known.items() if value}


async def async_origin(hass: HomeAssistant, turn: Turn) -> Origin:
    """Look up the person, the device and the room."""
    user_id = turn.input.context.user_id
    user = await hass.auth.async_get_user(user_id) if user_id else None
    satellite = er.async_get(hass).async_get(turn.satellite_id) if turn.satellite_id else None
    device_id = turn.input.device_id or (satellite.device_id if satellite else None)
    device = dr.async_get(hass).async_get(device_id) if device_id else None
    area = async_area(hass, satellite.area_id if satellite else None, device_id)
    return Origin(
        conversation_id=turn.conversation_id,
        language=turn.input.language,
        user_id=user_id,
        user_name=user.name if user else None,
        device_id=device_id,
        device_name=(device.name_by_user or device.name) if device else None,
        satellite_id=turn.satellite_id,
        area_id=area.id if area else None,
        area_name=area.name if area else None,
        admin=bool(user and user.is_admin),
    )


@callback
def async_area(
    hass: HomeAssistant, area_id: str | None, device_id: str | None
) -> ar.AreaEntry | None:
    """Return an entity's own area, or else that of its device."""
    if not area_id and device_id and (device := dr.async_get(hass).async_get(device_id)):
        area_id = device_area_id(hass, device)
    return ar.async_get(hass).async_get_area(area_id) if area_id else None


def _bounded(value: str) -> str:
    """Shorten a value that Hestia would refuse, without making two of them equal."""
    if len(value) <= _MAX_METADATA_CHARS:
        return value
    digest = hashlib.sha256(value.encode(errors="replace")).hexdigest()
    return value[: _MAX_METADATA_CHARS - len(digest)] + digest
