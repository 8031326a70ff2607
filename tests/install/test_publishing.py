"""The rules of hassfest, HACS and the Supervisor, restated: no package holds their validators."""

import json
import re
import shutil
import struct
import subprocess

import pytest
from ruamel.yaml import YAML

from hestia import __version__
from hestia.demo.assist import DOMAIN
from tests.install.repository import ROOT

INTEGRATION = f"custom_components/{DOMAIN}"
FOLDER = ROOT / INTEGRATION
ADDRESS = "https://forge.example/someone/hestia"
REQUIRED = {
    "domain",
    "name",
    "codeowners",
    "documentation",
    "iot_class",
    "issue_tracker",
    "version",
}
OPTIONAL = {"after_dependencies", "config_flow", "dependencies", "integration_type", "requirements"}
# hassfest lets any integration import these, and every entity platform.
UNDECLARED = {
    *("conversation", "frontend", "homeassistant", "panel_custom", "persistent_notification"),
    *("person", "websocket_api"),
}
REFUSED_TEXT = {
    "an address": r"\w://\w|www\.",
    "HTML": r"<[a-z].*?>",
    "a placeholder in single quotes": r"'{\w+}'",
    "a space at an end": r"\A\s|\s\Z",
    "a reference that only core resolves": r"\[%key:",
}


def load(path):
    return json.loads(path.read_text())


def set_address(root, address):
    return subprocess.run([root / "script/address", address], capture_output=True, text=True)


@pytest.fixture
def copy(tmp_path):
    for name in (
        "script/address",
        "config.yaml",
        "repository.yaml",
        f"{INTEGRATION}/manifest.json",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def test_one_command_gives_every_file_the_address_and_the_manifest_then_passes(copy):
    for address in ("https://earlier.example/a/b", f"{ADDRESS}.git"):
        assert set_address(copy, address).returncode == 0

    manifest = load(copy / INTEGRATION / "manifest.json")
    urls = {"documentation": ADDRESS, "issue_tracker": f"{ADDRESS}/issues"}
    assert manifest == load(FOLDER / "manifest.json") | urls
    assert REQUIRED <= manifest.keys() <= REQUIRED | OPTIONAL
    assert list(manifest) == ["domain", "name", *sorted(manifest.keys() - {"domain", "name"})]
    assert manifest["domain"] == FOLDER.name
    assert re.fullmatch(r"\d+\.\d+\.\d+", manifest["version"])
    for name in ("config.yaml", "repository.yaml"):
        read = YAML(typ="safe").load
        assert read(copy / name) == read(ROOT / name) | {"url": ADDRESS}


@pytest.mark.parametrize("address", ["", "http://forge.example/a/b", "git@forge.example:a/b.git"])
def test_an_address_that_hassfest_would_refuse_changes_nothing(copy, address):
    assert "https://HOST/OWNER/NAME" in set_address(copy, address).stderr
    assert load(copy / INTEGRATION / "manifest.json") == load(FOLDER / "manifest.json")


def test_hacs_finds_one_integration_under_its_own_name():
    hacs = load(ROOT / "hacs.json")

    assert hacs.keys() == {"name", "homeassistant"}
    assert hacs["name"] == load(FOLDER / "manifest.json")["name"] == "Hestia (Hermes Agent)"
    assert list(ROOT.glob("custom_components/*/manifest.json")) == [FOLDER / "manifest.json"]


def test_every_integration_that_it_imports_is_declared():
    manifest = load(FOLDER / "manifest.json")
    source = "".join(path.read_text() for path in FOLDER.rglob("*.py"))
    used = set(re.findall(r"(?:from|import) homeassistant\.components\.(\w+)", source))
    for names in re.findall(r"from homeassistant\.components import (\([^)]*|.*)", source):
        used.update(re.findall(r"\w+", re.sub(r" as \w+", "", names)))
    platforms = {path.stem for path in FOLDER.iterdir()}
    before, after = set(manifest["dependencies"]), set(manifest["after_dependencies"])

    assert "assist_pipeline" in used
    assert used <= before | after | platforms | UNDECLARED
    assert not before & after
    assert "def async_setup(" not in source or "CONFIG_SCHEMA" in source


def texts(tree, path=""):
    for key, value in tree.items():
        assert re.fullmatch(r"(?![_-])[a-z0-9_-]+(?<![_-])", key), f"{path}{key}"
        yield from (
            texts(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]
        )


@pytest.mark.parametrize("path", sorted(FOLDER.glob("translations/*")), ids=lambda path: path.name)
def test_no_text_holds_what_hassfest_refuses(path):
    faults = [
        f"{key} has {fault}"
        for key, text in texts(load(path))
        for fault, pattern in REFUSED_TEXT.items()
        if re.search(pattern, text)
    ]

    assert faults == []


@pytest.mark.parametrize(
    ("name", "size"),
    [
        (f"{INTEGRATION}/brand/icon.png", (256, 256)),
        (f"{INTEGRATION}/brand/icon@2x.png", (512, 512)),
        ("icon.png", (128, 128)),
        ("logo.png", (250, 100)),
    ],
)
def test_each_image_is_a_png_of_the_size_that_its_reader_wants(name, size):
    assert struct.unpack(">x3s12xII", (ROOT / name).read_bytes()[:24]) == (b"PNG", *size)


def test_the_add_on_has_a_changelog_for_its_version():
    assert YAML(typ="safe").load(ROOT / "config.yaml")["version"] == __version__
    heading = re.search(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text())
    assert heading[1] in ("Unreleased", __version__)
