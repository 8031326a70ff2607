"""Turns that nobody asked for. They draw on the daily budget if they reach a model."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from hestia.agent.events import Listener, Outcome, Reply, Request
from hestia.agent.turn import Turn
from hestia.errors import StoreError
from hestia.home.actions import Basis
from hestia.wake.budget import Budget

NO_MODEL = "No model is set."
OVER_BUDGET = "Today's budget of model calls is used up."


class Unprompted:
    """As a responder it stands just before the model, and as an observer it counts the calls."""

    def __init__(self, budget: Budget, *, has_model: bool) -> None:
        self.run_turn: Callable[[Request, Listener | None], Awaitable[Reply]]
        """The agent's `run`, which exists only once every feature has been added."""
        self._budget = budget
        self.has_model = has_model
        self._running: dict[int, tuple[bool, bool, bool]] = {}

    async def __call__(
        self,
        request: Request,
        timeout_s: int,
        listener: Listener | None = None,
        *,
        doubted: bool = False,
        late: bool = False,
        requested: bool = False,
    ) -> Reply:
        """Run an unattended turn. With no model or no budget it fails, and `error` says which.

        A `doubted` one holds outside text. Its model can change nothing, nor can a `late` one's.
        A `requested` one holds nothing but a person's own stored words.
        """
        request = replace(request, origin=replace(request.origin, present=False))
        self._running[id(request)] = doubted, late, requested
        try:
            async with asyncio.timeout(timeout_s):
                return await self.run_turn(request, listener)
        except TimeoutError:
            return Reply("", Outcome.FAILED, f"It took more than {timeout_s // 60} minutes.")
        finally:
            del self._running[id(request)]

    def started(self, turn: Turn) -> bool:
        """Return whether a turn is one of these."""
        return id(turn.request) in self._running

    def worded(self, turn: Turn) -> bool:
        """Return whether Hestia has also chosen its words."""
        return self.started(turn) and not self._running[id(turn.request)][2]

    async def respond(self, turn: Turn) -> bool:
        """End a turn that may not call the model."""
        if not self.started(turn):
            return False
        doubted, late, _ = self._running[id(turn.request)]
        if late:
            turn.tools.basis = Basis.DOUBTED
        if doubted:
            turn.tools.admit_outside_text()
        if self.has_model and await self._budget.spend():
            return False
        turn.fail(OVER_BUDGET if self.has_model else NO_MODEL)
        return True

    async def observe(self, turn: Turn) -> None:
        """Count the calls that followed the first, with retries and those of sub-agents."""
        if self.started(turn) and (calls := len(turn.route.attempts) - 1) > 0:
            with suppress(StoreError):
                await self._budget.charge(calls)
