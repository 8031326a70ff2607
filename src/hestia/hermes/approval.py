"""Whether a person is there, and their yes to a sensitive action, through Hermes's approval."""

import os
import secrets

from hestia.errors import RefusedError
from hestia.hermes import host
from hestia.home.house import House
from hestia.home.policy import ConfirmationNeededError

_UNATTENDED = ("cron", "homeassistant", "wake_agent", "webhook")

woken: set[str] = set()
"""The chats whose current turn a wake has started."""


def is_attended() -> bool:
    """Return whether a person started the running turn."""
    if host.session_value("KEY") in woken:
        return False
    if platform := host.session_value("PLATFORM"):
        return platform not in _UNATTENDED
    return bool(os.environ.get("HERMES_INTERACTIVE")) and not os.environ.get("HERMES_CRON_SESSION")


def require(tool: str, needed: ConfirmationNeededError, house: House | None) -> None:
    """Ask, and wait on Hermes's thread for the answer. Raises `RefusedError` unless it is yes."""
    states = house.states if house else {}
    (action,) = needed.actions
    keys = dict.fromkeys((*action.entity_ids, *needed.sensitive))
    names = ", ".join(states[key].name if key in states else key for key in keys)
    approvals = host.hermes("tools.approval")
    # Once a gateway has run a cron job, Hermes 0.19.0 takes every later turn for one.
    token = approvals.set_hermes_interactive_context(True)
    try:
        # The key is new each time, so that "always" cannot answer for a later call.
        verdict = approvals.request_tool_approval(
            tool, f"{action.name} acts on {names}", rule_key=f"{tool}:{secrets.token_hex(8)}"
        )
    finally:
        approvals.reset_hermes_interactive_context(token)
    if not verdict["approved"]:
        raise RefusedError("unapproved", "That needs a person's approval, and none was given.")
