"""Calls on single entities, as every language builds and weighs them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hestia.home.actions import Action
from hestia.home.goals import goal_for
from hestia.home.house import State


def call(state: State, service: str, /, **data: Any) -> Action:
    """Return a call on one entity."""
    return Action(state.domain, service, (state.entity_id,), data)


def merged(actions: Sequence[Action]) -> tuple[Action, ...]:
    """Join calls that differ only in their entity, so that a room changes at once."""
    joined: dict[tuple[str, str], tuple[Action, dict[str, None]]] = {}
    for action in actions:
        _, ids = joined.setdefault((action.name, repr(action.data)), (action, {}))
        ids.update(dict.fromkeys(action.entity_ids))
    return tuple(replace(action, entity_ids=tuple(ids)) for action, ids in joined.values())


def suits_player(action: Action, player: State) -> bool:
    """Return whether a player's state makes it the one for a call on its playback or volume."""
    if action.data.get("is_volume_muted") is False:
        return bool(player.attributes.get("is_volume_muted"))
    return player.state == ("paused" if action.service == "media_play" else "playing")


def is_needed(action: Action, state: State) -> bool:
    """Return False if an entity is already as a call would leave it."""
    goal = goal_for(action.service, action.data, state)
    return goal is None or not goal.reached(state)
