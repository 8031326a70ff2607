"""Outside text in a session's history. While a model can read it, the turn is in doubt."""

import json
from collections.abc import Sequence

from hestia.agent.turn import Turn
from hestia.models.types import Message
from hestia.tools.outside import clean

UNTRUSTED = "untrusted"
"""The key, first in a tool's result, that marks it as outside text."""
AS_SAID = "as_said"
"""In place of `true`, marks a result that was also the reply, word for word."""
KEPT_TURNS = 2
"""For how many more turns a model is shown outside text, so that a person can ask about it."""

_GONE = "This held outside text, and is no longer shown."
_MARK = f'{{"{UNTRUSTED}":'


def relayed(text: str) -> Message:
    """Return the message to store for outside text that Hestia passed on, such as a job's."""
    return {"role": "assistant", "content": text, UNTRUSTED: True}


def vetted(turn: Turn, history: Sequence[Message]) -> list[Message]:
    """Return history without its older outside text, and doubt the turn if any is left."""
    turns: list[list[Message]] = []
    for message in history:
        if message["role"] == "user" or not turns:
            turns.append([])
        turns[-1].append(message)
    # Nobody could say yes in an unattended turn, so it is better off without the text.
    recent = len(turns) - (KEPT_TURNS if turn.request.origin.present else 0)
    shown: list[Message] = []
    for index, messages in enumerate(turns):
        if not _marked(messages, _MARK) and UNTRUSTED not in messages[-1]:
            shown += messages
        elif index >= recent:
            turn.tools.admit_outside_text()
            shown += messages
        else:
            shown += _withdrawn(messages)
    return [
        {"role": each["role"], "content": clean(each["content"])} if UNTRUSTED in each else each
        for each in shown
    ]


def _marked(messages: Sequence[Message], mark: str) -> bool:
    return any(each["role"] == "tool" and each["content"].startswith(mark) for each in messages)


def _withdrawn(messages: Sequence[Message]) -> list[Message]:
    """Return a turn without any of its results: the later ones may repeat the outside text."""
    stub = json.dumps({"result": _GONE})
    kept = [{**each, "content": stub} if each["role"] == "tool" else each for each in messages]
    if UNTRUSTED in messages[-1] or _marked(messages, f'{_MARK}"{AS_SAID}"'):
        kept[-1] = {**kept[-1], "content": _GONE}
    return kept
