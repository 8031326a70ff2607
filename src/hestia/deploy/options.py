"""The add-on's form. Each field stands for a variable, and a blank one leaves it to the files."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

from hestia.advice import FORM, named
from hestia.errors import ConfigError
from hestia.files import read_text

VARIABLES = {field: variable for variable, (field, _) in FORM.items()}


class Mode(StrEnum):
    """What the add-on may do to the integration's folder."""

    AUTO = "auto"
    """Install it, and update a copy that the add-on made and nobody has changed."""
    REPLACE = "replace"
    """Also set any other copy aside."""
    LEAVE = "leave"


@dataclass(frozen=True, slots=True)
class Options:
    """What the owner has filled in."""

    variables: Mapping[str, str]
    integration: Mode
    verbose: bool

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read the file that the Supervisor writes before each start."""
        try:
            form = dict(json.loads(read_text(path)))
            texts = {VARIABLES[name]: _text(form[name]) for name in form.keys() & VARIABLES}
            return cls(
                {variable: text for variable, text in texts.items() if text},
                Mode(form.get("integration", Mode.AUTO)),
                bool(form.get("verbose")),
            )
        except (TypeError, ValueError) as err:
            raise ConfigError(
                f"{path} does not hold the add-on's options. Save its Configuration tab again."
            ) from err


def _text(value: str | list[str]) -> str:
    items = value if isinstance(value, list) else [value]
    return ",".join(filter(None, map(str.strip, items)))


def in_words_of_the_form(problem: str) -> str:
    """Return a message with each variable named as its option, unless it is one in `.env`."""

    def option(found: re.Match[str]) -> str:
        return named(found[1]) if found[1] in os.environ and found[1] in FORM else found[0]

    return re.sub(r"\b([A-Z_]+)\b(?: in the environment)?", option, problem)
