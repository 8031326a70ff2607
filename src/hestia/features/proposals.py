"""A change to something stored, which a service allows and a person may have to agree to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from hestia.features.acting import taking_back
from hestia.features.base import Planned, Result, Revert, Shown, Step, confirm
from hestia.reflex.view import Thing
from hestia.tools.base import ApprovalNeededError, ToolContext


@dataclass(frozen=True, slots=True)
class Proposal:
    """It is not made yet. Voice, the page, the command line and a model all take it alike."""

    run: Callable[[], Awaitable[tuple[str, Revert | None]]]
    """Makes it, and returns what to say and what takes it back."""
    question: str = ""
    """What a person must say yes to first, if anything."""
    needs_pin: bool = False
    shows: Shown = field(default_factory=dict)
    things: tuple[Thing, ...] = ()

    async def result(self) -> Result:
        """Make it, with no question."""
        text, revert = await self.run()
        return Result(text, things=self.things, undo=taking_back([revert]) if revert else None)

    async def plan(self) -> Planned:
        """Return its step, or the question that comes first."""
        step = Step(self.result, self.shows)
        return confirm(self.question, step, needs_pin=self.needs_pin) if self.question else step

    async def for_model(self, context: ToolContext) -> str:
        """Make it in a tool's call, or have the person asked."""

        async def make() -> str:
            text, revert = await self.run()
            context.reverts += [revert] if revert else []
            return text

        if self.question:
            raise ApprovalNeededError(self.question, make)
        return await make()
