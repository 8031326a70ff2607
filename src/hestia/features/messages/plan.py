"""Speak a message on the satellites."""

from hestia.features.acting import act
from hestia.features.base import Feature, Situation, Step, UnfitError
from hestia.home.actions import Action, Basis
from hestia.home.literal import literal
from hestia.reflex.meaning import Announce
from hestia.reflex.resolve.errands import find_satellites


async def plan_announcement(announce: Announce, view: Situation) -> Step:
    """Plan to speak on every satellite but the one that was spoken to."""
    if not (ids := find_satellites(announce.place, view)):
        raise UnfitError("there is no satellite that can announce")
    others = tuple(key for key in ids if view.deferred or not _is_listening(key, view))
    action = Action("assist_satellite", "announce", others or ids, {"message": announce.message})
    return act(view, [literal(action)], Basis.DELIVERY)


def _is_listening(satellite: str, view: Situation) -> bool:
    origin, device_id = view.origin, view.house.entries[satellite].device_id
    return satellite == origin.satellite_id or bool(device_id and device_id == origin.device_id)


FEATURE = Feature({Announce: plan_announcement})
