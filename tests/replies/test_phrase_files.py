"""The phrase files agree with each other, and with the code."""

import ast
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import hestia
from hestia.reflex.lexicon import data

SOURCE = Path(hestia.__file__).parent
TRANSLATED = sorted({file.stem for file in SOURCE.glob("replies/phrases/*.toml")} - {"en"})


def load(folder, language):
    return tomllib.loads((SOURCE / folder / f"{language}.toml").read_text("utf-8"))


def flat(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict) and value.keys() - {"few"} != {"one", "other"}:
            yield from flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@cache
def phrases(language):
    return dict(flat(load("replies/phrases", language)))


def slots(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase] * isinstance(phrase, str)
    return {slot for form in forms for _, slot, _, _ in Formatter().parse(form) if slot}


@cache
def modules():
    return [list(ast.walk(ast.parse(file.read_text("utf-8")))) for file in SOURCE.rglob("*.py")]


def is_call(node, *names):
    function = getattr(node, "func", None)
    return getattr(function, "attr", getattr(function, "id", "")).lstrip("_") in names


def texts(nodes):
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def alternatives(node):
    if isinstance(node, ast.IfExp):
        return alternatives(node.body) + alternatives(node.orelse)
    return [node]


def is_phrase(key):
    """Return False for a path in the lexicon, which looks the same."""
    with suppress(KeyError, FileNotFoundError):
        return data(key) is None
    return True


def pattern(node):
    """Return the keys that `f"times.{unit}"` or `phrases.table["kinds"]` may stand for."""
    if isinstance(node, ast.JoinedStr):
        parts = [re.escape(n.value) if isinstance(n, ast.Constant) else ".+" for n in node.values]
        return "".join(parts) if re.match(r"[a-z_]+(\\\.|_$)", "".join(parts[:1])) else None
    if isinstance(node, ast.Subscript):
        path = re.fullmatch(r".*\.table((\['\w+'\])+)", ast.unparse(node))
        return path and r"\.".join(re.findall(r"\w+", path[1])) + r"(\..+)?"
    return None


def test_there_are_seven_languages():
    assert TRANSLATED == ["de", "es", "fr", "it", "nl", "pl"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_every_key_and_slot(language):
    own, english = phrases(language), phrases("en")
    lacking = [key for key in english if key not in own]

    assert lacking == []
    assert {key: slots(own[key]) for key in own} == {key: slots(english.get(key)) for key in own}
    lists = [key for key in own if isinstance(english.get(key), list)]
    assert [key for key in lists if len(own[key]) != len(english[key])] == []


def test_every_key_in_the_code_is_in_the_english_file():
    sections, used = load("replies/phrases", "en"), set()
    for nodes in modules():
        calls = [node for node in nodes if is_call(node, "say", "part") and node.args]
        direct = texts(each for call in calls for each in alternatives(call.args[0]))
        used |= {key if "." in key else f"say.{key}" for key in direct if key.isidentifier()}
        # A key may also reach `say` through a variable or a table.
        dotted = {key for key in texts(nodes) if calls and re.fullmatch(r"\w+(\.\w+)+", key)}
        used |= {k for k in dotted if k in direct or (k.split(".")[0] in sections and is_phrase(k))}

    assert len(used) > 100
    tables = {key.rpartition(".")[0] for key in phrases("en")}
    assert used - phrases("en").keys() - tables == set()


def test_every_key_in_the_english_file_is_used():
    nodes = [node for each in modules() for node in each]
    inner = {node.value for node in nodes if isinstance(node, ast.Subscript)}
    family = re.compile("|".join(filter(None, (pattern(n) for n in nodes if n not in inner))))
    literal = texts(nodes)

    def is_used(key):
        section, _, name = key.partition(".")
        if section == "deeds":
            return set(name.split(".")) <= literal
        if "." in name and key.rpartition(".")[0] in literal:
            return True  # The code names its table, and adds the rest.
        return key in literal or (section == "say" and name in literal) or family.fullmatch(key)

    assert [key for key in phrases("en") if not is_used(key)] == []


def test_every_state_that_can_be_asked_about_can_be_said():
    said = load("replies/phrases", "en")["state_words"]["asked"]

    assert said.keys() == data("questions.states").keys()
