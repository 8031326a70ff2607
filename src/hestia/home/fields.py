"""A script's required fields. Home Assistant neither enforces them nor applies their defaults."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from hestia.home.actions import Action
from hestia.home.house import Field, House

MISSING_FIELD = "missing_field"
"""The rule of such a refusal. It calls for a question, so it counts as no failed change."""

_BY_ENTITY = ("turn_on", "toggle")


def missing_fields(house: House, action: Action) -> Iterator[Field]:
    """Yield the required fields that a call leaves empty, of the scripts that it runs."""
    keys, given = [action.service], action.data
    if action.service in _BY_ENTITY:
        entries = filter(None, map(house.entries.get, action.entity_ids))
        keys, given = [each.script_key or "" for each in entries], _variables(action)
    elif action.domain != "script":
        return
    for service in filter(None, (house.service("script", key) for key in keys)):
        yield from (each for each in service.required if given.get(each.key) in (None, ""))


def with_value(action: Action, field: Field, value: Any) -> Action:
    """Return a script's call with one more field filled in."""
    if action.service not in _BY_ENTITY:
        return replace(action, data={**action.data, field.key: value})
    variables = {**_variables(action), field.key: value}
    return replace(action, data={**action.data, "variables": variables})


def _variables(action: Action) -> Mapping[str, Any]:
    variables = action.data.get("variables")
    return variables if isinstance(variables, dict) else {}
