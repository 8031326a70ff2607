"""Facts as a reply, `/memory` and a prompt show them."""

import json
import logging
from collections.abc import Sequence

from hestia.errors import HestiaError
from hestia.features.memory.service import MAX_CANDIDATES, Memory
from hestia.memory.facts import Fact, Target
from hestia.memory.files import within
from hestia.replies.phrases import Phrases
from hestia.tools.base import ToolContext
from hestia.tools.outside import clean

_LOGGER = logging.getLogger(__name__)

MAX_TOLD = 5
MAX_LISTED = 50
MAX_LISTED_CHARS = 12_000
MAX_RECALLED_CHARS = 4000
MAX_QUERY_CHARS = 10_000

_HEADINGS = {Target.MEMORY: "Your notes:", Target.USER: "About the user:"}


def admit(facts: Sequence[Fact], context: ToolContext) -> None:
    """Take note of facts that are about to be shown or told."""
    if any(fact.outside for fact in facts):
        context.admit_outside_text()


def quoted(text: str) -> str:
    """Return a fact in quotes, on one line, so that it cannot pass for Hestia's own words."""
    return json.dumps(" ".join(clean(text).split()), ensure_ascii=False)


def told(facts: Sequence[Fact], phrases: Phrases, word: str = "and") -> str:
    """Return the first few facts as a list within a sentence."""
    items = [quoted(fact.text) for fact in facts[:MAX_TOLD]]
    if len(facts) > MAX_TOLD:
        more = "memory.more" if len(facts) < MAX_CANDIDATES else "memory.many_more"
        items.append(phrases.part(more, count=len(facts) - MAX_TOLD))
    return phrases.join(items, word)


async def listing(memory: Memory, query: str, context: ToolContext, phrases: Phrases) -> str:
    """Return what `/memory` shows: all that the caller may see, or what a search finds."""
    if query and query != "list":
        facts = await memory.search(query, context.origin)
    else:
        facts = await memory.listing(context.origin, MAX_LISTED + 1)
    admit(facts, context)
    lines = [phrases.part("memory.private", line=_line(f)) if f.owner else _line(f) for f in facts]
    lines = within(lines[:MAX_LISTED], MAX_LISTED_CHARS)
    if len(lines) < len(facts):
        lines += ["", phrases.say("memory.search_for_more")]
    return "\n".join(lines) or phrases.say("memory.nothing_about" if query else "memory.nothing")


async def at_hand(memory: Memory, context: ToolContext) -> str:
    """Return the part of a prompt that holds the files, and the person's own facts."""
    try:
        facts = await memory.at_hand(context.origin)
    except HestiaError as err:
        _LOGGER.error("Memory is left out of the prompt. %s", err)
        return "Your memory cannot be read just now."
    groups: dict[str, list[str]] = {}
    for fact in facts:
        heading = "Private to this person:" if fact.owner else _HEADINGS[fact.target]
        groups.setdefault(heading, []).append(_line(fact))
    return "\n".join(line for heading, lines in groups.items() for line in (heading, *lines))


async def recalled(memory: Memory, request: str, context: ToolContext) -> str:
    """Return the part of a prompt that holds archived facts with the request's words."""
    origin = context.origin
    try:
        facts = await memory.search(request[:MAX_QUERY_CHARS], origin)
        shown = set(await memory.at_hand(origin)) if facts else set()
    except HestiaError:
        return ""  # `at_hand` has logged why.
    # Outside text would leave an unattended turn unable to act, so it goes without.
    facts = [f for f in facts if f not in shown and (origin.present or not f.outside)][:MAX_TOLD]
    admit(facts, context)
    lines = within(map(_line, facts), MAX_RECALLED_CHARS)
    return "\n".join(("Recalled:", *lines)) if facts else ""


def _line(fact: Fact) -> str:
    return f"- {' '.join(clean(fact.text).split())}"
