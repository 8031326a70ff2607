"""What every operation is made of."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, NoReturn

from pydantic import BaseModel, ConfigDict, StringConstraints

from hestia.agent.events import Reply
from hestia.agent.turn import Turn
from hestia.agent.understanding import take
from hestia.channels.host import Host
from hestia.channels.http.errors import ApiError
from hestia.channels.http.parse import MAX_ID_CHARS
from hestia.channels.http.profiles import Profiles
from hestia.channels.http.turns import Turns
from hestia.config import Settings
from hestia.errors import HestiaError
from hestia.features.acting import taking_back
from hestia.features.base import Planned, Result, Revert, Situation, UnfitError
from hestia.home.house import House
from hestia.origin import HTTP, Origin
from hestia.wake.asker import Asker

LULL_S = 5

Json = dict[str, Any]
Label = Annotated[str, StringConstraints(max_length=MAX_ID_CHARS)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=6000)]


class Arguments(BaseModel):
    """Part of a request's body."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Caller(Arguments):
    """The person on whose behalf it is asked. With none, it is the household."""

    user_id: Label | None = None
    user_name: Label | None = None
    admin: bool = False
    language: Label | None = None

    def origin(self, chat: str) -> Origin:
        """Return them as the services know them."""
        return Origin(HTTP, f"page-{chat}", **self.model_dump())


@dataclass(frozen=True)
class Visit:
    """One person's request to one profile."""

    host: Host
    origin: Origin
    turns: Turns
    profiles: Profiles

    @cached_property
    def asker(self) -> Asker:
        """Return who is asking, for the queue."""
        return self.host.scheduler.routes.asker(self.origin)

    @property
    def view(self) -> Situation:
        """Return how things are for them."""
        return self.host.understanding.situation(self.origin)

    @cached_property
    def house(self) -> House:
        """Return the house as it was last seen."""
        return self.view.house

    async def take(self, plan: Callable[[], Awaitable[Planned]]) -> Json:
        """Make a change as a turn, which brings its question, its undo and its record."""

        async def work(turn: Turn) -> None:
            turn.conversation.pending = None
            try:
                await take(await plan(), None, turn)
            except UnfitError as err:
                raise HestiaError(err.reply or err.reason) from err
            turn.kept = not turn.needs_answer  # The answer will tell all.

        return outcome(await self.host.agent.run_work(self.origin, work))

    async def restart(self, settings: Settings) -> None:
        """Put new settings into effect."""
        await self.turns.lull(LULL_S)
        self.profiles.restart(settings)
        await self.profiles.get(settings.profile)


class Envelope(Arguments):
    """What every body holds."""

    model_config = ConfigDict(extra="ignore")

    caller: Caller = Caller()
    chat: Label = ""
    """Names the conversation, which holds an open question."""


class Operation(Envelope):
    """A request's body, and what is done for it."""

    model_config = ConfigDict(extra="forbid")

    for_admin: ClassVar[bool] = False
    edits: ClassVar[bool] = False

    async def run(self, visit: Visit) -> Json:
        """Return the body of the response, or raise a `HestiaError` or an `ApiError`."""
        raise NotImplementedError


class Edit(Operation):
    """A change to something that must still be as the caller saw it."""

    edits = True

    version: Label | None = None

    def check(self, current: str) -> None:
        """Raise if somebody has changed the item meanwhile."""
        if self.version not in (None, current):
            raise ApiError(409, "Somebody has changed it meanwhile", "conflict")


def gone() -> NoReturn:
    """Refuse alike what is no longer there, and what the caller may not know of."""
    raise ApiError(410, "It is no longer there", "gone")


def version_of(*parts: object) -> str:
    """Return something short that changes when any of the parts does."""
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]


def done(text: str, revert: Revert | None) -> Result:
    """Return the result of a change to something stored."""
    return Result(text, undo=taking_back([revert]) if revert else None)


def outcome(reply: Reply) -> Json:
    """Return how a turn ended, or raise if it did nothing but fail."""
    if reply.error and not reply.text:
        raise HestiaError(reply.error)
    return {
        "text": " ".join(filter(None, (reply.text, reply.error))),
        "asks": reply.needs_answer,
        "yes_no": reply.needs_yes,
        "secret": reply.needs_secret,
        "entry": reply.entry,
        "undoable": reply.undoable,
    }
