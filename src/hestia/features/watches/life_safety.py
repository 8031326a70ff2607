"""Tell the watches for smoke, carbon monoxide, gas or a leak, which nothing may silence."""

from collections.abc import Callable

from hestia.wake.rules import Check, Observed, Rule

_DETECTORS = ("smoke", "carbon_monoxide", "gas", "moisture")

States = Callable[[str], Observed | None]


def is_life_safety(rule: Rule, states: States) -> bool:
    """Return whether a detector's alarm sets a watch off, whether it then alerts or acts."""
    return any(detects_danger(check, states) for check in rule.checks)


def detects_danger(check: Check, states: States) -> bool:
    """Return whether a check passes when a detector trips, and not only when it clears."""
    seen = states(check.entity_id)
    device_class = seen.attributes.get("device_class") if seen else None
    if check.attribute or device_class not in _DETECTORS:
        return False
    if check.entity_id.startswith("sensor."):  # A gas meter and a plant's soil have these too.
        return device_class == "carbon_monoxide" and check.above is not None
    return check.on_change or ("on" in map(str.casefold, check.states)) != check.negated
