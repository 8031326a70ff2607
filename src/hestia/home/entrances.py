"""Tell a garage, gate or door from other things, however it is wired."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from hestia.home.house import House

RELAYS = ("switch", "button", "input_boolean", "input_button")
"""The domains whose entities may be wired to anything."""

_CLASSES = ("door", "garage", "gate")
# Not `\W`, which would cut Indic and Thai words at each vowel sign.
_BETWEEN_WORDS = re.compile(r"[\s\d!-/:-@\[-`{-~’–—（）]+")


def is_entrance(house: House, entity_id: str) -> bool:
    """Return whether an entity is a garage, gate or door, or a switch or button that works one."""
    state = house.states.get(entity_id)
    if state is None or state.domain not in ("cover", *RELAYS):
        return False
    # A Shelly and its like call whatever they move a shutter.
    if state.domain == "cover" and state.device_class not in (None, "shutter"):
        return state.device_class in _CLASSES
    return named_as_entrance(house, entity_id)


def named_as_entrance(house: House, entity_id: str) -> bool:
    """Return whether an entity's name, or an alias, says that it opens a way into the house."""
    state, entry = house.states[entity_id], house.entries.get(entity_id)
    language = house.info.language.partition("-")[0]
    names = (state.name, *(entry.aliases if entry else ()))
    moves, shutter = state.domain == "cover", state.device_class == "shutter"
    return any(_says_entrance(name, language, moves, shutter) for name in names)


@lru_cache(maxsize=4096)
def _says_entrance(name: str, language: str, moves: bool, shutter: bool) -> bool:
    words = list(filter(None, _BETWEEN_WORDS.split(unicodedata.normalize("NFC", name.lower()))))

    def count(kind: str, only: str | None = None) -> int:
        return sum(_pattern(kind, only).fullmatch(word) is not None for word in words)

    if count("releases"):
        words = [word for word in words if not _pattern("hosts", None).fullmatch(word)]
    garages = count("garages")
    if shutter and not (garages or count("gates")):
        return False
    return bool(
        count("doors")
        or count("local", language)
        or (garages and (moves or garages + count("plain") == len(words)))
        or ((garages or count("places")) and count("openers"))
    ) and not count("others")


@cache
def _pattern(kind: str, only: str | None) -> re.Pattern[str]:
    found = (words.get(kind) for key, words in _languages().items() if only in (None, key))
    return re.compile("|".join(filter(None, found)), re.VERBOSE)


@cache
def _languages() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("entrances.toml").read_text("utf-8"))
