"""Arithmetic and conversions, as a formula that holds nothing but numbers and operators."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from hestia.number_words import NUMBER_WORDS, read_number
from hestia.reflex.english.frames import frames
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning.everyday import Sum
from hestia.reflex.words import COMMA, Words, read_sentence

MAX_WORDS = 20

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FRACTIONS = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}


def read_sums(words: Words, text: str) -> Iterator[Sum]:
    """Yield the sum or the conversion in a question. Its words have lost the text's symbols."""
    spelt = _spelt_out(text)
    words = words if spelt == text else read_sentence(spelt).words
    words = tuple(w for w in words if w not in (COMMA, "please", *data("sums.money")))
    if len(words) > MAX_WORDS:
        return
    rest = words[table("sums.leads").skip(words) :]
    rest = rest[: table("sums.ends").ending(rest)]
    if not table("sums.units").words.isdisjoint(words):
        for slots in (each for said in (words, rest) for each in frames("sums.conversions", said)):
            if found := _conversion(slots["a"], slots["to"]):
                yield found
    for slots in frames("sums.percentages", rest):
        if (part := _formula(slots["a"])) and (whole := _formula(slots["b"])):
            yield Sum(f"({part})/({whole})*100", percent=True)
    unsure = NUMBER_WORDS | table("sums.unsure").words
    # "Ten and twenty" and "half seven" are sums only if something asks for one.
    asked = rest != words or spelt != text or any(w.isalpha() and w not in unsure for w in words)
    if asked and not _number(rest) and (formula := _formula(rest)):
        yield Sum(formula)


def read_next_sum(words: Words, last: Sum) -> Iterator[Sum]:
    """Read "double it" and "and in ounces" after a sum."""
    words = words[max(table(t).skip(words) for t in ("sums.leads", "commands.talk.likewise")) :]
    for formula in data("sums.sequels"):
        for slots in frames(f"sums.sequels.{formula}", words):
            if a := _formula(slots["a"]) if slots else "0":
                yield replace(last, formula=formula.format(x=last.formula, a=a))
    unit = words[words[:1] == ("that",) :]
    if last.unit and unit[:1] == ("in",) and (to := table("sums.units").whole(unit[1:])):
        yield replace(last, to=to)
    elif last.unit and unit[:2] == ("in", "a") and (other := table("sums.units").whole(unit[2:])):
        yield replace(last, formula="1", unit=other)
    elif last.food and (food := table("sums.foods").whole(words)):
        yield replace(last, food=food)
    elif last.unit and (amount := _number(words)):
        yield replace(last, formula=amount)


def _spelt_out(text: str) -> str:
    if re.search(r"[()]|\d-\d+-\d|\d/\d+/\d", text):
        return text if not re.search(r"\d", text) else ""  # Brackets and dates would be misread.
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.translate(str.maketrans(_FRACTIONS)))
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(
        r"\b(\d{1,3}) +(\d)/([2-9])\b", lambda m: f"{int(m[1]) + int(m[2]) / int(m[3]):.6f}", text
    )
    return re.sub(
        r"(?<=[\d% ])[-+−*×/÷^=](?= ?[-\d?]| |$)(?<! -(?=\d))",
        lambda m: f" {data('sums.symbols')[m[0]]} ",
        text,
    )


def _conversion(given: Words, wanted: Words) -> Sum | None:
    """Read "two cups of flour" and "grams"."""
    (given, food), (wanted, other) = _without_food(given), _without_food(wanted)
    units = table("sums.units")
    for measure in data("sums.measures"):
        for slots in frames(f"sums.measures.{measure}", given):
            parts = {name: _number(said) for name, said in slots.items()}
            # "Three fifty" is 350 degrees, and "twenty five" is one number.
            split = "*100" in measure and _number(sum(slots.values(), ()))
            if all(parts.values()) and not split and (named := units.whole(wanted)):
                total, unit_name = measure.format(**parts).split()
                return Sum(total, unit_name, named)
    start = units.ending(given)
    unit, to = units.whole(given[start:]), units.whole(wanted)
    if to in ("degC", "degF") and unit is None:
        start -= given[-1:] in (("degrees",), ("°",))
        unit = "degF" if to == "degC" else "degC"
    amount = given[:start]
    amount = amount[:-2] if amount[-2:] == ("of", "a") and _formula(amount[:-2]) else amount
    formula = (table("sums.amounts").whole(amount) or _formula(amount)) if amount else "1"
    return Sum(formula, unit, to, food or other) if formula and unit and to else None


def _without_food(words: Words) -> tuple[Words, str | None]:
    start = table("sums.foods").ending(words)
    food = table("sums.foods").whole(words[start:])
    return words[: start - (bool(food) and words[start - 1 : start] == ("of",))], food


def _number(words: Words) -> str | None:
    """Return a number, with all of its decimals."""
    if "point" in words:
        whole, decimals = words[: words.index("point")], words[words.index("point") + 1 :]
        digits = "".join(str(_DIGIT_NAMES.index(w)) if w in _DIGIT_NAMES else w for w in decimals)
        head = (_number(whole) or "").removesuffix(".0") if whole else "0"
        return f"({head}.{digits})" if re.fullmatch(r"[0-9]+\.[0-9]+", f"{head}.{digits}") else None
    found = read_number(words, 0)
    if not found or found[0] != len(words):
        return None
    return f"({float(found[1])})" if found[1] < 0 else str(float(found[1]))


@lru_cache(maxsize=512)
def _formula(words: Words) -> str | None:
    if not all(word in _vocabulary() or word[-1].isdigit() for word in words):
        return None
    if number := _number(words):
        return number
    for formula in data("sums.formulas"):
        for slots in frames(f"sums.formulas.{formula}", words):
            parts = {name: _formula(said) for name, said in slots.items()}
            if all(parts.values()):
                return str(formula.format(**parts))
    return None


@cache
def _vocabulary() -> frozenset[str]:
    words = re.findall(r"[a-z%]+", str(list(data("sums.formulas").values())))
    return NUMBER_WORDS | {*words, "point", "negative"}
