"""Arithmetic and conversions."""

import asyncio
import math
from functools import cache
from typing import Any

from hestia.features.base import Result, Situation, UnfitError
from hestia.reflex.meaning.everyday import Sum

_GRAMS_PER_ML = {
    "flour": 0.53, "sugar": 0.85, "brown_sugar": 0.9, "icing_sugar": 0.5, "butter": 0.96,
    "water": 1.0, "milk": 1.03, "oil": 0.92, "honey": 1.42, "rice": 0.8, "oats": 0.38,
    "salt": 1.2, "cocoa": 0.38,
}  # fmt: skip
_TWO_SIZES = ("fluid_ounce", "pint", "quart", "gallon")
"""These are American where the house uses Fahrenheit or a cup is named, and else imperial."""
_AMERICAN = ("cup", "tablespoon", "teaspoon")


async def plan_sum(asked: Sum, view: Situation) -> Result:
    """Work a sum out, or convert a measure."""
    from simpleeval import InvalidExpression, simple_eval

    try:
        value = simple_eval(asked.formula, names={}, functions={})
    except (ArithmeticError, InvalidExpression):
        value = None
    if not isinstance(value, int | float) or not abs(value) < 1e15:
        return Result(view.phrases.say("sums.no_answer"))
    if asked.unit and asked.to:
        return await _convert(value, asked.unit, asked.to, asked.food, view)
    key = "sums.exactly" if math.isclose(value, float(_number(value, 4))) else "sums.about"
    return Result(view.phrases.say(key, value=_number(value, 4) + "%" * asked.percent))


async def _convert(value: float, unit: str, to: str, food: str | None, view: Situation) -> Result:
    units = await asyncio.to_thread(_units)
    names = [unit, to]
    if (
        "ounce" in names
        and not food
        and any(units(n).check("[volume]") for n in {*names} - {"degC", "degF"})
    ):
        names = ["fluid_ounce" if name == "ounce" else name for name in names]
    american = view.times.twelve_hour or not {*names}.isdisjoint(_AMERICAN)
    unit, to = (f"imperial_{n}" if n in _TWO_SIZES and not american else n for n in names)
    given = units.Quantity(value, unit)
    density = units.Quantity(_GRAMS_PER_ML.get(food or "", 1), "gram / milliliter")
    exact = given.is_compatible_with(to)
    weighed = [] if exact or "deg" in unit else [given * density, given / density]
    fitting = [each for each in (given, *weighed) if each.is_compatible_with(to)]
    if not fitting or not (exact or food):
        reply = view.phrases.say("sums.of_what" if fitting else "sums.unlike")
        raise UnfitError("the units measure different things", reply)
    result = fitting[0].to(to).magnitude
    shown = _number(result, 2 if exact and "deg" not in to else 1 if abs(result) < 50 else 0)
    first, second = (
        view.phrases.part(f"sums.units.{name}", count=count, plural=count != "1")
        for name, count in ((unit, _number(value, 2)), (to, shown))
    )
    precise = exact and math.isclose(result, float(shown), abs_tol=1e-9)
    return Result(
        view.phrases.say("sums.is" if precise else "sums.is_about", given=first, value=second)
    )


def _number(value: float, decimals: int) -> str:
    """Return a number with at most some decimals, or with more if it would be nothing else."""
    if 0 < abs(value) < 0.1:
        decimals = min(9, max(decimals, 1 - math.floor(math.log10(abs(value)))))
    text = f"{round(value, decimals) + 0.0:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


@cache
def _units() -> Any:
    import pint

    units: Any = pint.UnitRegistry()
    units.define("square_meter = meter ** 2")
    return units
