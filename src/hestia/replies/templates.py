"""Render the Jinja templates of home-assistant-intents. An English house never imports this."""

import logging
import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from hestia.home.house import as_number
from hestia.reflex.meaning import Native
from hestia.reflex.templates.grammar import load, variants

_LOGGER = logging.getLogger(__name__)
_RAISE = object()
_GAP = re.compile(r"\bNone\b")


def response(native: Native, **variables: Any) -> str | None:
    """Return the reply that goes with a match."""
    source = load(native.language).responses.get(native.intent, {}).get(native.response)
    return _render(source, **variables)


def error(language: str | None, name: str) -> str | None:
    """Return one of the language's errors."""
    return next((_render(load(each).errors.get(name)) for each in variants(language)), None)


def _render(source: str | None, **variables: Any) -> str | None:
    if not source:
        return None
    try:
        text = " ".join(_compiled(source).render(variables).split())
    except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as err:
        _LOGGER.debug("A reply of home-assistant-intents did not render: %s", err)
        return None
    # "None degrees" is what a template makes of a reading that the device lacks.
    return None if _GAP.search(text) else text or None


@lru_cache(maxsize=256)
def _compiled(source: str) -> Template:
    return _environment().from_string(source)


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(extensions=["jinja2.ext.loopcontrols", "jinja2.ext.do"])
    environment.filters.update(float=_float, int=_int, round=_round)
    return environment


def _float(value: Any, default: Any = _RAISE) -> Any:
    """Convert as Home Assistant does. Jinja's own filter would report "unknown" as 0 degrees."""
    number = as_number(value)
    if number is None and default is _RAISE:
        raise ValueError(f"{value!r} is not a number")
    return default if number is None else number


def _int(value: Any, default: Any = _RAISE) -> Any:
    return _float(value, default) if as_number(value) is None else int(float(value))


def _round(value: Any, precision: int = 0) -> float:
    return float(round(_float(value), precision)) if precision else round(_float(value))
