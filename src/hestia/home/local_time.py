"""Home Assistant writes times in UTC. A model reads the hour, and ignores the offset."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, tzinfo
from typing import Any

INSTANT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)")


def in_zone(value: Any, zone: tzinfo) -> Any:
    """Return a copy of some data in which each instant is written in a zone."""
    if isinstance(value, Mapping):
        return {key: in_zone(inner, zone) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [in_zone(inner, zone) for inner in value]
    if isinstance(value, str) and INSTANT.fullmatch(value):
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(value).astimezone(zone).isoformat(timespec="seconds")
    return value


def local_text(text: str, zone: tzinfo) -> str:
    """Return a text in which each instant is written in a zone."""
    return INSTANT.sub(lambda found: in_zone(found[0], zone), text)
