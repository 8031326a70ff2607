import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "frontend/src/strings"


def slots(language):
    strings = json.loads((FOLDER / f"{language}.json").read_text())
    return {key: set(re.findall(r"{\w+}", text)) for key, text in strings.items()}


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "nl", "pl"])
def test_each_language_has_every_key_and_slot(language):
    assert slots(language) == slots("en")
