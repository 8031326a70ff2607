"""Put times and wakes into English."""

from hestia.wake.schedules import DAY_S

_UNITS = (("day", DAY_S), ("hour", 3600), ("minute", 60), ("second", 1))


def say_duration(seconds: float, parts: int = 4) -> str:
    """Return "1 hour and 5 minutes", in no more than `parts` neighbouring units."""
    left = max(1, round(seconds))
    units = [unit for unit in _UNITS if unit[1] <= left][:parts]
    said = []
    for name, size in units:
        count, left = divmod(left, size)
        if count:
            said.append(f"{count} {name}{'s' * (count > 1)}")
    return listed(said)


def listed(items: list[str], word: str = "and") -> str:
    """Return "a, b and c"."""
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def sentence(text: str) -> str:
    """Return a text with a full stop, unless it has an ending."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
