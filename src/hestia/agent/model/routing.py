"""Choose the model that a turn starts at."""

from collections import Counter
from collections.abc import Sequence

from hestia.agent.turn import Turn
from hestia.models.chain import Chain
from hestia.models.complexity import complexity
from hestia.models.types import Message

ESCALATE_AFTER_TURNS = 2


class Router:
    """Sends complex requests to the heavy model, and moves on from one that gets nowhere."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._stuck: Counter[str] = Counter()

    def only_small(self, turn: Turn) -> bool:
        """Return whether a turn has to make do with a small model. If not, it is given none."""
        links = self._chain.order(turn.route)
        links = links[:1] if turn.route.prefer else links
        turn.route.no_small = not (links and all(link.small for link in links))
        return not turn.route.no_small

    def choose(self, turn: Turn, history: Sequence[Message]) -> None:
        """Set a turn's first model, unless its chat has named one."""
        catalog, route = self._chain.catalog, turn.route
        if route.prefer or (heavy := catalog.heavy) is None:
            return
        if complexity(turn.heard, history) > catalog.settings.max_light_complexity:
            route.prefer = heavy

    async def judge(self, turn: Turn, *, stuck: bool) -> None:
        """Count a turn for or against the model that ended it."""
        model = turn.route.answered_by
        if model is None:
            return
        self._stuck[model] = self._stuck[model] + 1 if stuck else 0
        if self._stuck[model] >= ESCALATE_AFTER_TURNS:
            await self._chain.set_aside(model, "got nowhere in two turns in a row")
