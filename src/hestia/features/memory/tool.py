"""The tool with which a model keeps and finds facts."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydantic import Field

from hestia.errors import ToolError
from hestia.features.memory.service import TOOLSET, Memory
from hestia.features.memory.wording import MAX_LISTED, MAX_LISTED_CHARS, MAX_TOLD, admit, quoted
from hestia.memory.facts import OUTSIDE, Fact, Target, owner_of
from hestia.memory.files import within
from hestia.memory.terms import names, terms
from hestia.replies.phrases import phrases_for
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext
from hestia.tools.outside import clean

_Change = Callable[[], Awaitable[str]]


class UseMemory(Arguments):
    """The arguments of `memory`."""

    action: Literal["add", "replace", "remove", "list"]
    target: Literal["memory", "user"] | None = None
    content: str = Field("", description="The fact; for list, words to search for")
    old_text: str = Field("", description="Part of one entry")
    shared: bool = Field(False, description="The user wants the whole household to know it")


class MemoryTool:
    """What is said in a private chat is kept for that person alone."""

    def __init__(self, memory: Memory, *, always_ask: bool) -> None:
        self._memory = memory
        self._always_ask = always_ask

    def tool(self) -> Tool[UseMemory]:
        """Return the tool."""
        what = "Keep, correct or look up lasting facts. Target user is for facts about the user."
        return Tool("memory", TOOLSET, what, UseMemory, self._run, "🧠", lambda args: args.action)

    async def _run(self, args: UseMemory, context: ToolContext) -> Any:
        if args.action == "list":
            return await self._list(args, context)
        text = clean(args.content).strip()
        if not text and args.action != "remove":
            raise ToolError(f"{args.action} needs content.")
        origin = context.origin
        owner, guessed, caution = owner_of(origin), False, None
        # The person's own words stay theirs, whatever the model has read.
        own = set(terms(text)) <= set(terms(context.given))
        outside = context.has_outside_text and not own
        if args.action == "add":
            target = Target(args.target) if args.target else self._memory.targets[0]
            fact = self._memory.checked(Fact(text, target, None if args.shared else owner))
            question, change = self._adding(
                replace(fact, kind=OUTSIDE) if outside else fact, context
            )
        else:
            wanted = args.old_text.strip() or (text if args.action == "remove" else "")
            fact = await self._find(wanted, args, context)
            guessed = not (wanted.casefold() in fact.text.casefold() or names(wanted, fact.text))
            fact = replace(fact, kind=OUTSIDE) if outside else fact
            caution = await self._memory.caution([fact], origin)
            wording = text if args.action == "replace" else ""
            question, change = self._changing(fact, wording, context, asked=caution is not None)
        # Only the person can make something that they said in private known to all.
        publishes = bool(owner) and fact.owner is None and args.action != "remove"
        warning = phrases_for(origin.language).say("memory.publishes") if publishes else ""
        if caution or publishes or guessed or self._always_ask or context.tainted:
            raise ApprovalNeededError(" ".join(filter(None, (caution, warning, question))), change)
        return await change()

    def _adding(self, fact: Fact, context: ToolContext) -> tuple[str, _Change]:
        origin = context.origin
        say = phrases_for(origin.language).say

        async def add() -> str:
            new = await self._memory.add(fact, origin)
            context.reverts += [partial(self._memory.take_back, fact, origin)] * new
            return say("memory.kept" if new else "memory.known")

        return say("memory.ask_remember", fact=quoted(fact.text)), add

    def _changing(
        self, fact: Fact, text: str, context: ToolContext, *, asked: bool
    ) -> tuple[str, _Change]:
        origin = context.origin
        say, old = phrases_for(origin.language).say, quoted(fact.text)

        async def change() -> str:
            if not text:
                context.reverts.append(await self._memory.remove([fact], origin, confirmed=asked))
                return say("memory.forgotten", facts=old)
            await self._memory.replace(fact, text, origin, confirmed=asked)
            return say("memory.replaced", old=old)

        if text:
            return say("memory.ask_replace", fact=quoted(text), old=old), change
        return say("memory.ask_forget_fact", fact=old), change

    async def _find(self, wanted: str, args: UseMemory, context: ToolContext) -> Fact:
        if not wanted:
            raise ToolError(f"{args.action} needs old_text.")
        found = await self._memory.matching(wanted, context.origin, in_part=True)
        found = _of_target(found, args.target) or found
        admit(found, context)
        if not found:
            raise ToolError("No entry matches old_text. Use list to see them.")
        if len(found) > 1:
            some = ", ".join(quoted(fact.text[:200]) for fact in found[:MAX_TOLD])
            raise ToolError(f"Several entries match, so nothing changed. Quote more of one: {some}")
        return found[0]

    async def _list(self, args: UseMemory, context: ToolContext) -> dict[str, Any]:
        if query := args.content or args.old_text:
            facts = await self._memory.search(query, context.origin)
        else:
            facts = await self._memory.listing(context.origin, 4 * MAX_LISTED)
            facts = _of_target(facts, args.target)
        entries = within((clean(fact.text) for fact in facts[:MAX_LISTED]), MAX_LISTED_CHARS)
        admit(facts[:MAX_LISTED], context)
        more = {"note": "There are more. Search with content."} if len(facts) > len(entries) else {}
        return {"entries": entries, **more}


def _of_target(facts: Sequence[Fact], target: str | None) -> list[Fact]:
    return [fact for fact in facts if target in (None, fact.target)]
