"""Wait for voice satellites that are in use. An announcement would cut their conversation off."""

import asyncio
from collections.abc import Callable, Collection, Sequence

from hestia.home.actions import Action, Basis
from hestia.home.house import House
from hestia.origin import Origin

WAIT_S = 30
"""How long an announcement waits. A satellite can get stuck in any state."""
ASKED_WAIT_S = 10
"""The same, while the person who asked for it waits too."""

_IN_USE = ("listening", "processing", "responding")
_POLL_S = 0.1

Mirror = Callable[[], House | None]


async def until_free(mirror: Mirror, satellites: Collection[str], limit_s: float) -> None:
    """Return once none of some satellites is in use, or the time is up."""
    for _ in range(round(limit_s / _POLL_S)):
        states = house.states if (house := mirror()) else {}
        if not any(key in states and states[key].state in _IN_USE for key in satellites):
            return
        await asyncio.sleep(_POLL_S)


async def before_announcing(
    mirror: Mirror, actions: Sequence[Action], origin: Origin, basis: Basis
) -> None:
    """Wait for the satellites that some actions speak on, but not for the one that is asking."""
    house = mirror()
    if house is None or (basis is Basis.DELIVERY and not origin.present):
        return  # A wake has waited already, or is an emergency.

    def asks(key: str) -> bool:
        device = house.device_of(key)
        return key == origin.satellite_id or (device is not None and device.id == origin.device_id)

    targets = (
        key for each in actions if each.domain == "assist_satellite" for key in each.entity_ids
    )
    others = [key for key in targets if not (origin.present and asks(key))]
    await until_free(mirror, others, ASKED_WAIT_S if origin.present else WAIT_S)
