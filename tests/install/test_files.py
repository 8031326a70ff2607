"""The add-on's, Docker's and systemd's files agree with the code. script/lint checks their form."""

import json
import re
from pathlib import Path

import pytest

from hestia import __version__
from hestia.advice import ADDON_VARIABLE, FORM, Advice
from hestia.app.access import Access
from hestia.config import load_settings
from hestia.config.api import ApiSettings
from hestia.config.edit import check_api_key
from hestia.config.settings import SECTIONS, declared
from hestia.deploy.addon import addon
from hestia.deploy.options import VARIABLES, Mode, Options, in_words_of_the_form
from hestia.deploy.supervisor import Supervisor
from hestia.errors import ConfigError
from hestia.models import local
from hestia.models.catalog import Catalog
from tests.install.repository import ADDON, ROOT, load, sources

DOCKERFILE = (ROOT / "Dockerfile").read_text()
DEFAULTS = {each.name: each.default for each in addon.params}


def test_the_supervisor_finds_one_addon_of_this_version():
    special = r"(^|/)(build|config|repository)\.(ya?ml|json)$"
    found = [name for name in sources(".") if re.search(special, name)]

    assert sorted(found) == ["config.yaml", "repository.yaml"], "It reads these at any depth."
    assert load("repository.yaml")["name"]
    assert ADDON["version"] == __version__, "Owners are offered an update only when it changes."


def test_every_field_is_read_and_labelled():
    labels = load("translations/en.yaml")

    assert ADDON["schema"].keys() == {*VARIABLES, "integration", "verbose"}
    assert ADDON["schema"]["integration"] == f"list({'|'.join(Mode)})"
    assert labels["configuration"].keys() == ADDON["schema"].keys()
    assert all(labels["configuration"][name]["name"] == label for name, label in FORM.values())
    assert labels["network"].keys() == ADDON["ports"].keys()


def test_the_addon_starts_with_the_form_untouched(tmp_path):
    needed = {name for name, kind in ADDON["schema"].items() if kind[-1][-1] != "?"}
    (tmp_path / "options.json").write_text(json.dumps(ADDON["options"]))

    assert needed <= ADDON["options"].keys() <= ADDON["schema"].keys()
    assert Options.read(tmp_path / "options.json") == Options({}, Mode.AUTO, verbose=False)


@pytest.mark.parametrize("name", VARIABLES)
def test_a_field_reaches_its_setting_and_hides_a_secret(tmp_path, name):
    (setting,) = (each for each in declared() if VARIABLES[name] in each.source.env)
    is_list = isinstance(ADDON["schema"][name], list)
    form = {"model_url": "127.0.0.1", "model": "m", name: ["1234", "56"] if is_list else " 1234 "}
    if name == "model_url":
        form[name] = "host-1234"
    elif name.endswith("_key"):
        form[name] = "a-long-enough-key-1234"
    (tmp_path / "options.json").write_text(json.dumps(form))

    settings = load_settings(tmp_path, environ=Options.read(tmp_path / "options.json").variables)

    value = getattr(getattr(settings, setting.section), setting.name)
    assert value == ("1234", "56") if is_list else value.endswith("1234")
    is_secret = not SECTIONS[setting.section].model_fields[setting.name].repr
    # The Supervisor sends part of a password's hash away, which is enough to find a PIN.
    assert (ADDON["schema"][name] == "password?") == (is_secret and name != "pin")


def test_blank_rows_leave_a_list_to_the_files(tmp_path):
    (tmp_path / "options.json").write_text('{"denylist": ["", " "], "slack_users": [" U1", ""]}')

    assert Options.read(tmp_path / "options.json").variables == {"SLACK_ALLOWED_USERS": "U1"}


def test_a_problem_names_the_field_only_if_the_form_set_it(monkeypatch):
    monkeypatch.setenv(ADDON_VARIABLE, "1")
    with pytest.raises(ConfigError) as raised:
        check_api_key("short")
    problem = str(raised.value)
    assert in_words_of_the_form(problem) == problem

    monkeypatch.setenv("API_SERVER_KEY", "short")
    assert in_words_of_the_form(problem).startswith('the add-on\'s option "API key" is too short')


async def test_the_token_goes_only_to_the_supervisor_even_after_an_edit(tmp_path):
    url = Supervisor(DEFAULTS["url"], "token").core_url
    environ = {ADDON_VARIABLE: "1", "HASS_URL": url, "HASS_TOKEN": "token"}
    (tmp_path / ".env").write_text("HASS_URL=http://127.0.0.1:9")
    reread = Access(load_settings(tmp_path, environ=environ))
    assert (await reread()).url == "http://supervisor/core"

    (tmp_path / "config.yaml").write_text("platforms: {homeassistant: {extra: {url: 127.0.0.1:9}}}")

    assert await reread() is None


@pytest.mark.parametrize("advice", Advice)
def test_advice_needs_no_shell_in_the_addon(advice, monkeypatch):
    needs_a_shell = re.compile("`hestia |HASS_URL")
    assert needs_a_shell.search(f"{advice}")

    monkeypatch.setenv(ADDON_VARIABLE, "1")
    assert not needs_a_shell.search(f"{advice}")


@pytest.mark.parametrize("text", ["", "[1]", '{"pin": 1234}', '{"integration": "maybe"}'])
def test_broken_options_are_explained(tmp_path, text):
    (tmp_path / "options.json").write_text(text)

    with pytest.raises(ConfigError, match="Configuration tab"):
        Options.read(tmp_path / "options.json")


def test_the_folders_and_the_port_are_those_of_the_image():
    image = dict(re.findall(r"(\w+)=(\S+)", DOCKERFILE))
    mounts = {each["type"]: each["path"] for each in ADDON["map"] if not each["read_only"]}
    service = load("deploy/compose.yaml")["services"]["hestia"]
    port = ApiSettings().port

    assert mounts == {
        "app_config": image["HESTIA_HOME"],
        "homeassistant_config": DEFAULTS["config"],
    }
    closed = Path(mounts["homeassistant_config"]).parent
    assert f"AS addon\nRUN install -d -m 700 {closed}\n" in DOCKERFILE
    assert service["volumes"] == [f"home:{image['HESTIA_HOME']}"]
    assert image["API_SERVER_PORT"] == str(port)
    # Neither offers the API to the network unless the owner says so.
    assert ADDON["ports"] == {f"{port}/tcp": None}
    assert service["ports"] == [f"${{HESTIA_BIND:-127.0.0.1}}:{port}:{port}"]


def test_the_manual_makes_the_compose_model_a_local_one(tmp_path):
    lines = re.findall(r"(?m)^(\w+)=(\S+)$", (ROOT / "docs/guide/install.md").read_text())
    passed = load("deploy/compose.yaml")["services"]["hestia"]["environment"]

    settings = load_settings(tmp_path, environ={k: v for k, v in lines if k in passed})

    (link,) = Catalog(settings.model).chain
    assert (link.endpoint.url, link.local) == ("http://llama:8080/v1", True)
    assert link.endpoint.native_tools


def test_compose_runs_the_model_as_the_command_does():
    environment = load("deploy/compose.yaml")["services"]["llama"]["environment"]

    assert {name: str(environment[name]) for name in local.SERVER_DEFAULTS} == local.SERVER_DEFAULTS
    assert environment["LLAMA_ARG_CTX_SIZE"] == local.CONTEXT_TOKENS
    assert local.RECOMMENDED in environment["LLAMA_ARG_HF_REPO"]
