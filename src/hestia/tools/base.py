"""What a tool is, and how a model's call to one is checked."""

import json
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from hestia.errors import ToolError
from hestia.home.actions import Action, Basis
from hestia.home.receipts import Report
from hestia.origin import Origin


class Arguments(BaseModel):
    """A tool's arguments. One that the tool lacks is an error: ignoring it could widen a call."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


A = TypeVar("A", bound=Arguments)

NOBODY_TO_ASK = "That needs a person's confirmation, and nobody is here to give it."
_TRANSPORT = re.compile(r"media_player\.(volume_\w+|media_\w+|turn_off)")


@dataclass(slots=True)
class ToolContext:
    """What the tools of one turn share."""

    origin: Origin
    basis: Basis = Basis.PROPOSED
    reports: list[Report] = field(default_factory=list)
    """What became of each action that the turn tried."""
    removed: int = 0
    """How many wakes and watches the turn has set out to remove."""
    reverts: list[Callable[[], Awaitable[str]]] = field(default_factory=list)
    """Each takes back a change to what Hestia stores, for "undo", and says so."""
    sources: list[str] = field(default_factory=list)
    """For each piece of outside text that the turn has read, its entity, or else nothing."""
    inherited: list[str] = field(default_factory=list)
    """The same for what its model is shown of earlier turns."""
    covers: Callable[[Collection[str]], bool] | None = None
    """Says whether the person's words give ground to change some entities."""
    given: str = ""
    """The request, and the addresses that a search found. No model had a hand in these."""

    def admit_outside_text(self, entity_id: str = "") -> None:
        """Make every later change, and every call that sends words out, wait for a yes."""
        self.sources.append(entity_id)

    @property
    def has_outside_text(self) -> bool:
        """Return whether a model can read any."""
        return bool(self.sources or self.inherited)

    @property
    def tainted(self) -> bool:
        """Return whether a model may be following words that no person here said."""
        # A person's own question or negation puts the home in doubt, but is theirs to remember.
        return self.has_outside_text or (self.basis is Basis.DOUBTED and not self.origin.present)

    def basis_for(self, action: Action) -> Basis:
        """Return the grounds for a model's action. A title may steer its own player's buttons."""
        sources = {*self.sources, *self.inherited}
        own = sources == set(action.entity_ids) and _TRANSPORT.fullmatch(action.name)
        plain = set(action.data) <= {"volume_level", "is_volume_muted"}
        return Basis.DOUBTED if sources and not (own and plain) else self.basis


class ApprovalNeededError(ToolError):
    """A call that waits for a person's yes. With nobody there to ask, it is refused."""

    def __init__(self, question: str, proceed: Callable[[], Awaitable[str]]) -> None:
        super().__init__(NOBODY_TO_ASK)
        self.question = question
        self.proceed = proceed
        """Does the work, and returns what to tell the person."""


@dataclass(frozen=True)
class Tool(Generic[A]):
    """A function that a model may call."""

    name: str
    toolset: str
    description: str
    arguments: type[A]
    run: Callable[[A, ToolContext], Awaitable[Any]]
    """Returns plain JSON data, or raises a `HestiaError` whose message the model gets."""
    emoji: str = "⚙️"
    label: Callable[[A], str] | None = None
    """A few words that show a person what a call is doing."""
    on_mistake: Callable[[ToolContext], None] | None = None
    """Called when the arguments were wrong, so that the tool did not run."""
    outside: bool = False
    """Whether its results hold text from outside, which may try to give a model orders."""
    read_only: bool = False
    """Whether it changes nothing."""
    sends_out: Callable[[A, ToolContext], bool] | None = None
    """Whether a call takes a model's words to a third party, so that a steered one could leak."""
    parameters: Mapping[str, Any] | None = None
    """A JSON schema to show in place of the one that `arguments` gives."""

    @cached_property
    def schema(self) -> Mapping[str, Any]:
        """Return the name, description and parameters, as OpenAI and Hermes take them."""
        parameters = dict(self.parameters or _compact(self.arguments.model_json_schema()))
        parameters.pop("description", None)
        return {"name": self.name, "description": self.description, "parameters": parameters}

    def parse(self, arguments: str | Mapping[str, Any]) -> A:
        """Return checked arguments, or raise `ToolError` with what to mend."""
        try:
            given = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        except (ValueError, RecursionError) as err:
            raise ToolError(f"The arguments are not valid JSON: {err}.") from err
        if not isinstance(given, Mapping):
            raise ToolError("The arguments must be a JSON object.")
        # Models fill in null for what they mean to leave out.
        listed = self.schema["parameters"].get("required")
        required = listed if isinstance(listed, list) else []  # An MCP server may send anything.
        meant = {k: v for k, v in given.items() if v is not None or self._takes_null(k, required)}
        try:
            return self.arguments.model_validate(meant)
        except ValidationError as err:
            problems = (
                f"{'.'.join(map(str, error['loc']))}: {error['msg'].removeprefix('Value error, ')}"
                for error in err.errors()
            )
            takes = ", ".join(self.schema["parameters"]["properties"])
            raise ToolError(f"{'; '.join(problems)}. {self.name} takes: {takes}.") from err

    def _takes_null(self, name: str, required: Collection[str]) -> bool:
        declared = self.arguments.model_fields.get(name)
        return name in required and (not declared or type(None) in get_args(declared.annotation))


class ToolSource(Protocol):
    """The tools of one toolset, where it takes time to find out what they are."""

    @property
    def toolset(self) -> str:
        """Return the name by which a channel is given these tools."""

    @property
    def due(self) -> bool:
        """Return whether `prepare` has anything to do. Most turns are spared the call."""

    async def prepare(self) -> None:
        """Bring the tools up to date. This never raises."""

    def tools(self) -> Sequence[Tool[Any]]:
        """Return the tools that are known to work."""


def _compact(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Drop what pydantic adds that costs tokens and tells a model nothing."""
    kept = {k: v for k, v in schema.items() if k not in ("title", "additionalProperties")}
    if not kept.get("default"):
        kept.pop("default", None)
    options = [each for each in kept.get("anyOf", ()) if each != {"type": "null"}]
    if len(options) == 1:
        del kept["anyOf"]
        kept = _compact(options[0]) | kept
    for key in ("properties", "$defs"):
        if key in kept:
            kept[key] = {name: _compact(inner) for name, inner in kept[key].items()}
    return kept
