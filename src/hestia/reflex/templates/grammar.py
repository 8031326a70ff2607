"""One language's sentences and replies from home-assistant-intents, loaded on first use."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from typing import Any

from hassil.intents import Intents, RangeSlotList, SlotList
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression
from hassil.util import merge_dict
from home_assistant_intents import get_intents, get_languages

MAX_LOADED = 8
QUESTIONS = frozenset(
    {
        "HassClimateGetTemperature",
        "HassGetCurrentDate",
        "HassGetCurrentTime",
        "HassGetState",
        "HassGetWeather",
        "HassRespond",
        "HassTimerStatus",
    }
)

# Tags that Home Assistant's pipelines use, and that the package files under another name.
_FILED_AS = {
    "no": "nb",
    "iw": "he",
    "gsw": "de-CH",
    "zh": "zh-CN",
    "zh-hant": "zh-TW",
    "zh-hant-hk": "zh-HK",
    "yue": "zh-HK",
}
# Swiss speech is often transcribed as standard German.
_ALSO = {"de-CH": "de"}
_MAX_NUMBER = 99_999


@dataclass(frozen=True, slots=True)
class Grammar:
    """A language's templates, in three parts. hassil parses them when it first needs them."""

    language: str
    questions: Intents
    commands: Intents
    """These skip fewer words than questions do."""
    timers: Intents
    any_number: Mapping[str, SlotList]
    """The number lists without their limits, to recognise a value that is out of range."""
    responses: Mapping[str, Mapping[str, str]]
    errors: Mapping[str, str]


def variants(tag: str | None) -> list[str]:
    """Return the package's languages for a tag such as `pt_BR`, the best first."""
    known = {name.lower(): name for name in get_languages()} | _FILED_AS
    parts = (tag or "").lower().replace("_", "-").split("-")[:4]
    for length in range(len(parts), 0, -1):
        if found := known.get("-".join(parts[:length])):
            return [found, _ALSO[found]] if found in _ALSO else [found]
    return []


@lru_cache(maxsize=MAX_LOADED)
def load(language: str) -> Grammar:
    """Return the grammar of one of the package's languages."""
    raw: dict[str, Any] = get_intents(language) or {}
    merge_dict(raw, data("sentences.toml").get(language, {}))
    whole = Intents.from_dict(raw)
    skipped = _expanded(whole.skip_words)
    telling = data("skip_words.toml").get(language)
    harmless = [word for word in skipped if not (telling and re.search(telling, word))]
    timers = {name for name in whole.intents if "Timer" in name} - QUESTIONS

    def part(names: Collection[str], skip_words: list[str]) -> Intents:
        intents = {name: each for name, each in whole.intents.items() if name in names}
        return replace(whole, intents=intents, skip_words=skip_words)

    return Grammar(
        language,
        part(QUESTIONS, skipped),
        part(whole.intents.keys() - QUESTIONS - timers, harmless),
        part(timers, harmless),
        {
            name: replace(
                each,
                start=-_MAX_NUMBER if each.type == "temperature" else 0,
                stop=_MAX_NUMBER,
                step=1,
                fraction_type=None,
                digits=True,
                words=False,
            )
            for name, each in whole.slot_lists.items()
            if isinstance(each, RangeSlotList)
        },
        raw["responses"].get("intents", {}),
        raw["responses"].get("errors", {}),
    )


def _expanded(skip_words: Iterable[str]) -> list[str]:
    """Spell out the skip words that are written as templates, which hassil takes literally."""
    forms = (
        form for word in skip_words for form in sample_expression(parse_sentence(word).expression)
    )
    return sorted({" ".join(form.lower().split()) for form in forms} - {""})


def data(name: str) -> dict[str, Any]:
    """Return one of the tables beside this module."""
    return tomllib.loads((files(__package__) / name).read_text("utf-8"))
