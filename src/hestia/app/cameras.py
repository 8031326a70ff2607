"""Wire cameras."""

from functools import partial

from hestia.agent.turn import current_turn
from hestia.agent.unprompted import OVER_BUDGET
from hestia.app.wiring import Wiring
from hestia.errors import HestiaError
from hestia.features.cameras.plan import feature
from hestia.features.cameras.service import Cameras
from hestia.features.cameras.tool import CameraTool
from hestia.models.types import Route


async def add(wiring: Wiring) -> None:
    """Add them, if there is a home."""
    if home := wiring.home:
        cameras = Cameras(home, wiring.model, wiring.settings.directory, partial(_route, wiring))
        wiring.planner.add(feature(cameras))
        wiring.toolbox.add_sources(CameraTool(cameras))


async def _route(wiring: Wiring) -> Route:
    """Make the running turn one that uses a model. An unprompted one draws on the budget."""
    turn, scheduler = current_turn(), wiring.scheduler
    if scheduler.think.started(turn) and not (turn.used_model or await scheduler.budget.spend()):
        raise HestiaError(OVER_BUDGET)
    turn.used_model = True
    return turn.route
