"""What has happened in the house, and how it is now."""

from hestia.features.base import Feature, Result, Situation
from hestia.features.history.causes import plan_cause, plan_since, plan_why
from hestia.features.history.checkup import plan_checkup, plan_security
from hestia.features.history.deeds import plan_deeds
from hestia.features.history.energy import plan_energy
from hestia.features.history.recorder import plan_happenings, plan_recorded
from hestia.reflex.meaning import Since, Why
from hestia.reflex.meaning.history import Deeds, Energy, Happenings, Past


async def plan_past(past: Past, view: Situation) -> Result:
    """Ask the logbook for a cause, and the recorder for all else."""
    return await (plan_cause if past.measure in ("cause", "own") else plan_recorded)(past, view)


FEATURE = Feature(
    {
        Why: plan_why,
        Since: plan_since,
        Past: plan_past,
        Energy: plan_energy,
        Happenings: plan_happenings,
        Deeds: plan_deeds,
        "security": plan_security,
        "checkup": plan_checkup,
    }
)
