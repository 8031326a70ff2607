import voluptuous as vol
from homeassistant.components.media_player import MediaPlayerEntity, MediaPlayerEntityFeature
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_platform

TYPES = ("artist", "album", "audiobook", "folder", "playlist", "podcast", "track", "radio")
PLAY = {
    vol.Required("media_id"): str,
    vol.Optional("media_type"): vol.In(TYPES),
    vol.Optional("artist"): str,
    vol.Optional("enqueue"): vol.In(("play", "replace", "next", "replace_next", "add")),
}
TRANSFER = {vol.Optional("source_player"): str, vol.Optional("auto_play"): bool}


async def async_setup_platform(hass, config, async_add_entities, discovery_info=None):
    async_add_entities([Player("Den Speaker"), Player("Loft Speaker")])
    platform = entity_platform.async_get_current_platform()
    platform.async_register_entity_service("play_media", PLAY, "play")
    platform.async_register_entity_service("transfer_queue", TRANSFER, "transfer")


class Player(MediaPlayerEntity):
    _attr_should_poll = False
    _attr_state = "idle"
    _attr_supported_features = MediaPlayerEntityFeature.PLAY_MEDIA | MediaPlayerEntityFeature.STOP

    def __init__(self, name):
        self._attr_name = self._attr_unique_id = name

    def show(self, title):
        self._attr_state, self._attr_media_title = "playing" if title else "idle", title
        self.async_write_ha_state()

    async def play(self, media_id, **given):
        if media_id == "Nothing Known":
            raise HomeAssistantError(f"Could not resolve {media_id} to playable media item")
        self.show(" ".join((media_id, *given.values())))

    async def transfer(self, source_player, auto_play):
        source = self.platform.entities[source_player]
        self.show(source.media_title)
        source.show(None)

    async def async_media_stop(self):
        self.show(None)
