"""Wire routines, scenes and aliases."""

from hestia.app.wiring import Wiring
from hestia.features.routines.file import ROUTINES_FILE
from hestia.features.routines.plan import RoutinePlans
from hestia.features.routines.service import RoutineService


async def add(wiring: Wiring) -> None:
    """Add them, and tell the parsers the routines' names."""
    understanding = wiring.understanding
    service = wiring.routines = RoutineService(
        wiring.settings.directory / ROUTINES_FILE,
        understanding.plan_taught,
        understanding.situation,
        wiring.scheduler.routes.people,
    )
    understanding.routines = service.by_key
    wiring.planner.add(RoutinePlans(service).feature)
