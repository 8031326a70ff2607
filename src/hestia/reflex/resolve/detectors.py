"""Tell a detector of smoke, carbon monoxide, gas, heat or a leak, which guards lives."""

import re
from collections.abc import Callable
from functools import lru_cache

from hestia.reflex.lexicon import data
from hestia.reflex.words import bare_words
from hestia.wake.rules import Check, Observed, Rule

DANGERS = ("smoke", "carbon_monoxide", "gas", "moisture", "heat", "safety")

States = Callable[[str], Observed | None]


def is_life_safety(rule: Rule, states: States) -> bool:
    """Return whether a detector's alarm sets a watch off, whether it then alerts or acts."""
    return any(detects_danger(check, states) for check in rule.checks)


def detects_danger(check: Check, states: States) -> bool:
    """Return whether a check passes when a detector trips, and not only when it clears."""
    seen = states(check.entity_id)
    if check.attribute or seen is None or (danger := danger_of(check.entity_id, seen)) is None:
        return False
    if check.entity_id.startswith("sensor."):  # A gas meter and a plant's soil have these too.
        return danger == "carbon_monoxide" and check.above is not None
    return check.on_change or ("on" in map(str.casefold, check.states)) != check.negated


def danger_of(entity_id: str, seen: Observed) -> str | None:
    """Return the device class of a detector, or the one that its name stands in for."""
    if device_class := seen.attributes.get("device_class"):
        return str(device_class) if device_class in DANGERS else None
    name = str(seen.attributes.get("friendly_name") or entity_id.replace("_", " "))
    return _named(name) if entity_id.startswith(("binary_sensor.", "input_boolean.")) else None


@lru_cache(maxsize=1024)
def _named(name: str) -> str | None:
    text, patterns = " ".join(bare_words(name)), data("watches.detectors")
    kind = next((kind for kind, pattern in patterns.items() if re.search(pattern, text)), None)
    return kind if kind in DANGERS else None
