"""Lights, switches, buttons, media players and robots."""

from typing import Any

from homeassistant.components.button import ButtonEntity
from homeassistant.components.lawn_mower import LawnMowerEntity
from homeassistant.components.lawn_mower.const import LawnMowerEntityFeature as Mows
from homeassistant.components.light import ColorMode, LightEntity
from homeassistant.components.light import LightEntityFeature as Shines
from homeassistant.components.media_player import MediaPlayerEntity, browse_media
from homeassistant.components.media_player.const import MediaPlayerEntityFeature as Plays
from homeassistant.components.switch import SwitchEntity
from homeassistant.components.vacuum import StateVacuumEntity
from homeassistant.components.vacuum import VacuumEntityFeature as Cleans
from homeassistant.helpers import entity_registry as er

from .entity import Simulated, Switchable, Values

COLOR_MODES = {"color_temp_kelvin": ColorMode.COLOR_TEMP, "hs_color": ColorMode.HS}


class Switch(Switchable, SwitchEntity):
    """A switch."""


class Light(Switchable, LightEntity):
    """A light. Giving it `brightness`, `color_temp_kelvin` or `hs_color` makes it support that."""

    _attr_min_color_temp_kelvin = 2000
    _attr_max_color_temp_kelvin = 6500

    PROPERTIES = {"transition": None, "flash": None, "color_temp": None}
    FEATURES = Shines.TRANSITION | Shines.FLASH
    IMPLIED = {"effect_list": Shines.EFFECT}

    def complete(self, changes: Values) -> Values:
        modes = [mode for key, mode in COLOR_MODES.items() if key in changes]
        return {"color_mode": modes[0], **changes} if modes else changes

    def derive(self, values: Values) -> Values:
        described = self.spec["attributes"]
        plain = ColorMode.BRIGHTNESS if "brightness" in described else ColorMode.ONOFF
        modes = {mode for key, mode in COLOR_MODES.items() if key in described} or {plain}
        mode = values.get("color_mode")
        return super().derive(values) | {
            "supported_color_modes": modes,
            "color_mode": mode if mode in modes else min(modes),
            "brightness": values.get("brightness") or 255,
        }


class Button(Simulated, ButtonEntity):
    """A button."""

    async def async_press(self) -> None:
        self.command()


class MediaPlayer(Simulated, MediaPlayerEntity):
    """A speaker or a television, with an endless queue of numbered tracks."""

    DEFAULTS = {"state": "off", "volume_level": 0.3, "is_volume_muted": False, "media_track": 1}
    FEATURES = (
        Plays.TURN_ON
        | Plays.TURN_OFF
        | Plays.PLAY
        | Plays.PAUSE
        | Plays.STOP
        | Plays.NEXT_TRACK
        | Plays.PREVIOUS_TRACK
        | Plays.PLAY_MEDIA
        | Plays.VOLUME_SET
        | Plays.VOLUME_STEP
        | Plays.VOLUME_MUTE
    )
    PROPERTIES = {"library": None}
    IMPLIED = {
        "group_members": Plays.GROUPING,
        "repeat": Plays.REPEAT_SET,
        "shuffle": Plays.SHUFFLE_SET,
        "source_list": Plays.SELECT_SOURCE,
        "library": Plays.__members__.get("SEARCH_MEDIA", Plays.PLAY_MEDIA),
    }

    async def async_search_media(
        self, query: "browse_media.SearchMediaQuery"
    ) -> "browse_media.SearchMedia":
        found = [
            browse_media.BrowseMedia(
                media_class="track",
                media_content_id=title,
                media_content_type="music",
                title=title,
                can_play=True,
                can_expand=False,
            )
            for title in self.values["library"]
            if query.search_query.casefold() in title.casefold()
        ]
        return browse_media.SearchMedia(result=found)

    async def async_turn_on(self) -> None:
        self.command(state="idle" if self.values["state"] == "off" else self.values["state"])

    async def async_turn_off(self) -> None:
        self.command(state="off")

    async def async_media_play(self) -> None:
        self.command(state="playing")

    async def async_media_pause(self) -> None:
        self.command(state="paused")

    async def async_media_stop(self) -> None:
        self.command(state="idle")

    async def async_media_next_track(self) -> None:
        self.command(media_track=self.values["media_track"] + 1)

    async def async_media_previous_track(self) -> None:
        self.command(media_track=max(self.values["media_track"] - 1, 1))

    async def async_play_media(self, media_type: str, media_id: str, **kwargs: Any) -> None:
        self.command(state="playing", media_content_type=media_type, media_content_id=media_id)

    async def async_set_shuffle(self, shuffle: bool) -> None:
        self.command(shuffle=shuffle)

    async def async_set_repeat(self, repeat: str) -> None:
        self.command(repeat=repeat)

    def complete(self, changes: Values) -> Values:
        title = changes.get("media_content_id")
        return {"media_title": title, **changes} if title else changes

    async def async_set_volume_level(self, volume: float) -> None:
        self.command(volume_level=round(volume, 2))

    async def async_mute_volume(self, mute: bool) -> None:
        self.command(is_volume_muted=mute)

    async def async_select_source(self, source: str) -> None:
        self.command(source=source)

    async def async_join_players(self, group_members: list[str]) -> None:
        members = [self.entity_id, *self.values["group_members"], *group_members]
        self.command(group_members=list(dict.fromkeys(members)))
        heard = {key: self.values.get(key) for key in ("state", "media_title", "group_members")}
        for key in self.values["group_members"][1:]:
            self._member(key).interfere(heard, {})

    async def async_unjoin_player(self) -> None:
        rest = [key for key in self.values["group_members"] if key != self.entity_id]
        self.command(group_members=[], **({"state": "idle"} if rest else {}))
        for key in rest:
            self._member(key).interfere({"group_members": rest * (len(rest) > 1)}, {})

    def _member(self, entity_id: str) -> Simulated:
        member = self.platform.entities[entity_id]
        assert isinstance(member, Simulated)
        return member


class Vacuum(Simulated, StateVacuumEntity):
    """A vacuum cleaner. It stays `returning` until something outside docks it."""

    DEFAULTS = {"state": "docked"}
    PROPERTIES = {"state": "activity" if hasattr(StateVacuumEntity, "activity") else "state"}
    FEATURES = Cleans.STATE | Cleans.START | Cleans.PAUSE | Cleans.STOP | Cleans.RETURN_HOME
    IMPLIED = {
        "fan_speed_list": Cleans.FAN_SPEED,
        "rooms": Cleans.__members__.get("CLEAN_AREA", Cleans.START),
    }

    async def async_added_to_hass(self) -> None:
        if rooms := self.values.get("rooms"):
            mapping = {"area_mapping": {room: [room] for room in rooms}}
            er.async_get(self.hass).async_update_entity_options(self.entity_id, "vacuum", mapping)

    async def async_clean_segments(self, segment_ids: list[str], **kwargs: Any) -> None:
        self.command(state="cleaning", cleaning=segment_ids)

    async def async_start(self) -> None:
        self.command(state="cleaning")

    async def async_pause(self) -> None:
        self.command(state="paused")

    async def async_stop(self, **kwargs: Any) -> None:
        self.command(state="idle")

    async def async_return_to_base(self, **kwargs: Any) -> None:
        self.command(state="docked" if self.values["state"] == "docked" else "returning")

    async def async_set_fan_speed(self, fan_speed: str, **kwargs: Any) -> None:
        self.command(fan_speed=fan_speed)


class Mower(Simulated, LawnMowerEntity):
    """A lawn mower."""

    DEFAULTS = {"state": "docked"}
    PROPERTIES = {"state": "activity"}
    FEATURES = Mows.START_MOWING | Mows.PAUSE | Mows.DOCK

    async def async_start_mowing(self) -> None:
        self.command(state="mowing")

    async def async_pause(self) -> None:
        self.command(state="paused")

    async def async_dock(self) -> None:
        self.command(state="docked")
