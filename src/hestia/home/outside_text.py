"""The parts of the house that a stranger can write: titles, events, items and text sensors."""

import re

from hestia.home.house import State
from hestia.home.receipts import Report

WITHHELD = "(text; see ha_get_state)"
"""What a model is shown for a text that it did not ask for."""

_TEXT_STATES = ("sensor", "text", "input_text")
_TEXT_ATTRIBUTES = (*_TEXT_STATES, "binary_sensor", "calendar", "event", "update", "image")
_LABELS = frozenset(
    {"friendly_name", "icon", "attribution", "device_class", "state_class", "unit_of_measurement",
     "options", "mode", "pattern", "event_types", "entity_id", "entity_picture"}
)  # fmt: skip
# A number, a time, or a word such as "charging" has no room for an order.
_FIXED = re.compile(r"[-+\d\s.:eTZ]*|[A-Za-z_]{1,15}")
_TITLE = re.compile(r"media_(title|artist|album_\w+|series_title|episode|channel|playlist)")


def has_text_state(state: State) -> bool:
    """Return whether an entity's state is free text, as the subject of an e-mail is."""
    fixed = state.device_class == "enum" or _FIXED.fullmatch(state.state)
    return state.domain in _TEXT_STATES and not fixed


def texts_of(state: State) -> list[str]:
    """Return the outside text in an entity's state and attributes."""
    texts = [state.state] if has_text_state(state) else []
    for key, value in state.attributes.items():
        free = state.domain in _TEXT_ATTRIBUTES and key not in _LABELS
        if value and (_TITLE.fullmatch(key) or (free and not _FIXED.fullmatch(str(value)))):
            texts.append(str(value))
    return texts


def fetched_text(report: Report) -> bool:
    """Return whether a service answered with outside text. A forecast has a fixed form."""
    return bool(report.response) and report.receipts[0].action.domain != "weather"
