"""Vacuums and lawn mowers."""

from hestia.reflex.devices.features import Vacuum
from hestia.reflex.devices.kind import Does, Kind, Modes, services

START_MOWING, PAUSE, DOCK = 1, 2, 4

_RETURN, _DOCK = Does("return_to_base", Vacuum.RETURN_HOME), Does("dock", DOCK)


class Cleaner(Kind):
    """A vacuum."""

    OPS = services(
        **dict.fromkeys(("start", "on", "play"), Does("start", Vacuum.START)),
        **{op: [Does("stop", Vacuum.STOP), _RETURN] for op in ("stop", "off")},
        pause=Does("pause", Vacuum.PAUSE),
        dock=_RETURN,
    )
    MODES = (Modes("fan_speed_list", "set_fan_speed", "fan_speed", "speed"),)
    BACK_TO = services(docked="return_to_base", cleaning="start", paused="pause", idle="stop")


class Mower(Kind):
    """A lawn mower."""

    OPS = services(
        **dict.fromkeys(("start", "on", "play"), Does("start_mowing", START_MOWING)),
        **{op: [Does("pause", PAUSE), _DOCK] for op in ("stop", "pause", "off")},
        dock=_DOCK,
    )
    BACK_TO = services(docked="dock", mowing="start_mowing", paused="pause")
