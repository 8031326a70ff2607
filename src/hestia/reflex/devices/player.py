"""Media players: playback, volume and source."""

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import Player
from hestia.reflex.devices.kind import Does, Kind, Modes, offered, services
from hestia.reflex.devices.scales import Ask, target_percent

_PLAY, _PAUSE = Does("media_play", Player.PLAY), Does("media_pause", Player.PAUSE)
_STOP = Does("media_stop", Player.STOP)
_CONTENT = frozenset({"music", "song", "tune", "podcast", "playback", "radio"})
_MEDIA = ("media_content_id", "media_content_type")


class MediaPlayer(Kind):
    """A speaker or a television."""

    OPS = services(
        on=Does("turn_on", Player.TURN_ON),
        off=[Does("turn_off", Player.TURN_OFF), _STOP, _PAUSE],
        toggle=Does("toggle", Player.TURN_ON | Player.TURN_OFF),
        play=_PLAY,
        start=_PLAY,
        pause=_PAUSE,
        stop=[_STOP, _PAUSE],
        next=Does("media_next_track", Player.NEXT_TRACK),
        previous=Does("media_previous_track", Player.PREVIOUS_TRACK),
        mute=Does("volume_mute", Player.VOLUME_MUTE, {"is_volume_muted": True}),
        unmute=Does("volume_mute", Player.VOLUME_MUTE, {"is_volume_muted": False}),
    )
    MODES = (
        Modes("source_list", "select_source", "source", "source"),
        Modes("sound_mode_list", "select_sound_mode", "sound_mode"),
    )
    SETTERS = ("volume_mute", "shuffle_set", "repeat_set")
    BACK_TO = services(off="turn_off", playing="media_play", paused="media_pause")

    def action(self, ask: Ask) -> Action | None:
        order, state = ask.order, ask.state
        if order.has_value or order.op not in ("on", "off"):
            return super().action(ask)
        choices = []
        if order.attribute == "volume" or ask.said & {"sound", "audio"}:
            choices = self.OPS["mute" if order.op == "off" else "unmute"]
        elif order.op == "on" and ask.said & _CONTENT and state.state in ("paused", "idle"):
            choices = [_PLAY]
        return offered(state, choices) or super().action(ask)

    def adjust(self, ask: Ask) -> Action | None:
        order, state, amount = ask.order, ask.state, ask.order.amount
        if order.option or not ask.about("volume"):
            return super().adjust(ask)
        if order.op not in ("set", "up", "down"):
            return None
        if (
            amount
            and not (amount.unit or order.attribute or ask.sign)
            and state.device_class == "tv"
        ):
            return None  # "Set the TV to 5" is a channel.
        now = state.number("volume_level")
        if state.supports(Player.VOLUME_SET) and (now is not None or not ask.relative):
            value = target_percent(ask, now and now * 100, 10)
            if value and now and amount and not (amount.unit or ask.relative) and value < 10:
                # "Volume four" is out of ten, unless the player is kept about that low.
                value *= (
                    10 if state.device_class != "tv" and value**2 * 10 < (now * 100) ** 2 else 1
                )
            return None if value is None else call(state, "volume_set", volume_level=value / 100)
        if (
            amount
            or not ask.sign
            or not any(map(state.supports, (Player.VOLUME_STEP, Player.VOLUME_SET)))
        ):
            return None
        return call(state, "volume_up" if ask.sign > 0 else "volume_down")

    def undo(self, before: State, action: Action) -> Action | None:
        service, volume = action.service, before.attributes.get("volume_level")
        if service in ("volume_set", "volume_up", "volume_down"):
            return None if volume is None else call(before, "volume_set", volume_level=volume)
        if service in ("join", "unjoin"):
            return _regroup(before, action)
        if "track" in service or (service == "play_media" and action.data.get("enqueue")):
            return None
        if service == "play_media":
            content = {key: before.attributes.get(key) for key in _MEDIA}
            if before.state != "playing":
                return silencing(before)
            return call(before, "play_media", **content) if all(content.values()) else None
        if before.state in ("on", "idle") and not action.data:
            return call(before, "turn_on" if service == "turn_off" else "media_stop")
        back = super().undo(before, action)
        # Playing on does not bring back a source that it never showed.
        return None if action.data and back and back.service.startswith("media_") else back


def _regroup(before: State, action: Action) -> Action | None:
    """Return the call that gives a player back the group that it had."""
    had = list(before.attributes.get("group_members") or [before.entity_id])
    if action.service == "unjoin":
        return Action("media_player", "join", (had[0],), {"group_members": had[1:]})
    added = tuple(key for key in action.data.get("group_members", ()) if key not in had)
    return Action("media_player", "unjoin", added) if added else None


def with_power(action: Action, player: State) -> list[Action]:
    """Return a call, and before a change of source the one that turns its player on."""
    asleep = action.service == "select_source" and player.state in ("off", "standby")
    return [*[call(player, "turn_on")] * (asleep and player.supports(Player.TURN_ON)), action]


def silencing(player: State) -> Action | None:
    """Return the gentlest call that ends a player's sound. A television is turned off."""
    off = Does("turn_off", Player.TURN_OFF)
    return offered(player, [*[off] * (player.device_class == "tv"), _PAUSE, _STOP, off])
