"""What each kind of device can do, and how that is undone."""

from hestia.reflex.devices.abilities import action_for
from hestia.reflex.devices.levels import pick_option
from hestia.reflex.devices.reversal import undo
from hestia.reflex.devices.scales import OutOfRangeError

__all__ = ["OutOfRangeError", "action_for", "pick_option", "undo"]
