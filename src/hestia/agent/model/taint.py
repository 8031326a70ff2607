"""Outside text in a conversation. While a model can read it, or words drawn from it, it taints."""

from collections.abc import Sequence

from hestia.agent.turn import Turn
from hestia.home.house import House
from hestia.home.outside_text import fetched_text, texts_of
from hestia.models.types import Message
from hestia.tools.outside import clean

UNTRUSTED = "untrusted"
"""The key that marks outside text: first in a tool's result, or in a turn's last message.

There it holds the sources that the turn read, which are none if it only saw an earlier turn's.
"""
KEPT_TURNS = 2
"""For how many more turns a model is shown outside text, so that a person can ask about it."""

_GONE = {"role": "assistant", "content": "(This drew on outside text, and is no longer shown.)"}
_MARK = f'{{"{UNTRUSTED}":'
_QUOTED_CHARS = 20


def relayed(text: str) -> Message:
    """Return the message to store for outside text that Hestia passed on, such as a job's."""
    return {"role": "assistant", "content": text, UNTRUSTED: True}


def mark_for(turn: Turn, house: House | None) -> Message:
    """Return what to add to a finished turn's reply. The reflex reads out titles and lists too."""
    states = (
        [house.states[key] for key in turn.context.subjects if key in house.states] if house else []
    )
    said = turn.text.casefold()
    sources = [*turn.tools.sources]
    sources += ["" for report in turn.tools.reports if fetched_text(report)]
    sources += [
        state.entity_id
        for state in states
        if any(text[:_QUOTED_CHARS].casefold() in said for text in texts_of(state))
    ]
    return {UNTRUSTED: sorted(set(sources))} if sources or turn.tools.inherited else {}


def vetted(turn: Turn, history: Sequence[Message]) -> list[Message]:
    """Return history without its older outside text, and taint the turn if any is left."""
    turns: list[list[Message]] = []
    for message in history:
        if message["role"] == "user" or not turns:
            turns.append([])
        turns[-1].append(message)
    # Nobody could say yes in an unattended turn, so it is better off without the text.
    recent = len(turns) - (KEPT_TURNS if turn.request.origin.present else 0)
    shown: list[Message] = []
    inherited: list[str] = []
    for index, messages in enumerate(turns):
        sources = _sources(messages)
        if sources is None:
            shown += messages
        elif index >= recent and (sources or inherited):
            inherited += sources
            last = messages[-1]
            shown += [*messages[:-1], {"role": last["role"], "content": clean(last["content"])}]
        else:
            # The model's calls and its summary may repeat the text, so they go with it.
            shown += [*(each for each in messages if each["role"] == "user"), _GONE]
    turn.tools.inherited += inherited
    return shown


def _sources(messages: Sequence[Message]) -> list[str] | None:
    mark = messages[-1].get(UNTRUSTED)
    if isinstance(mark, list):
        return mark
    results = (each["content"] for each in messages if each["role"] == "tool")
    return [""] if mark or any(result.startswith(_MARK) for result in results) else None
