"""The files that Home Assistant reads beside the code."""

import json
import re
from pathlib import Path

import pytest

import custom_components.hermes_conversation as integration
from custom_components.hermes_conversation.errors import Category
from custom_components.hermes_conversation.forms import CONNECTION_FIELDS, OPTION_FIELDS

FOLDER = Path(integration.__file__).parent
SOURCE = "".join(path.read_text() for path in FOLDER.glob("*.py"))


def load(name):
    return json.loads((FOLDER / name).read_text())


def test_english_is_the_strings_file():
    assert load("translations/en.json") == load("strings.json")


def slots(strings):
    if isinstance(strings, str):
        return set(re.findall(r"{\w+}", strings))
    return {key: slots(each) for key, each in strings.items()}


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "nl", "pl"])
def test_what_the_household_meets_is_translated(language):
    own, english = slots(load(f"translations/{language}.json")), slots(load("strings.json"))

    assert own["exceptions"].keys() >= {*Category, "interrupted", "nothing_done"}
    for section in ("exceptions", "entity", "services"):
        assert own[section] == english[section]
    assert own["issues"]["not_an_assistant"] == english["issues"]["not_an_assistant"]


def test_every_field_has_a_label_and_a_description():
    strings = load("strings.json")
    for step, fields in (
        (strings["config"]["step"]["user"], CONNECTION_FIELDS),
        (strings["config"]["step"]["reconfigure"], CONNECTION_FIELDS),
        (strings["options"]["step"]["init"], CONNECTION_FIELDS | OPTION_FIELDS),
    ):
        assert step["data"].keys() == step["data_description"].keys() == fields.keys()


def test_every_form_error_has_a_text():
    raised = re.findall(r'(?:Error\([\w.]+, |Category\.\w+: |None if .* else )"(\w+)"', SOURCE)
    expected = {*raised, Category.REDIRECT, Category.SERVER, Category.TIMEOUT, "key_needed"}
    expected.add("untrusted_certificate")
    strings = load("strings.json")

    assert strings["config"]["error"].keys() == expected | {"addon_not_ready"}
    assert strings["options"]["error"].keys() == expected | {"fallback_incomplete"}


def test_every_icon_belongs_to_an_entity():
    names = load("strings.json")["entity"]

    for platform, icons in load("icons.json")["entity"].items():
        assert icons.keys() <= names[platform].keys()


def test_it_needs_nothing_beyond_home_assistant():
    assert load("manifest.json")["requirements"] == []
    assert not re.search(r"^\s*(from|import) hestia", SOURCE, re.M)
