"""The `camera` tool. The model that calls it gets words, and never the picture."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hestia.errors import ToolError
from hestia.features.cameras.service import Cameras, NotAllowedError
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext
from hestia.tools.home import TOOLSET


class Look(Arguments):
    """A question about a picture."""

    question: str
    entity_id: str = ""


class CameraTool:
    """A source of one tool, which a house with no exposed camera is spared."""

    toolset = TOOLSET
    due = False

    def __init__(self, cameras: Cameras) -> None:
        self._cameras = cameras
        description = "Ask what a camera sees now."
        self._tool = Tool(
            "camera", TOOLSET, description, Look, self._look, "📷", outside=True, read_only=True
        )

    async def prepare(self) -> None:
        """Do nothing: the mirror has the cameras."""

    def tools(self) -> Sequence[Tool[Any]]:
        """Return the tool, if it has a camera."""
        return [self._tool] if self._cameras.exposed() else []

    async def _look(self, args: Look, context: ToolContext) -> str:
        names = {each.entity_id: each.name for each in self._cameras.exposed()}
        camera = args.entity_id.strip().lower() or ",".join(names)
        if camera not in names:
            raise ToolError(f"Give one of these as entity_id: {names}.")

        look = partial(self._cameras.look, context.origin, camera, args.question)

        async def allow_and_look() -> str:
            await self._cameras.allow(context.origin, camera)
            return await look()

        try:
            return await look()
        except NotAllowedError as err:
            raise ApprovalNeededError(str(err), allow_and_look) from err
