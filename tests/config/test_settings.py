import os

import pytest

from hestia.config import load_settings
from hestia.config.lint import ignored_keys, shadowed
from hestia.config.profiles import create_profile
from hestia.errors import ConfigError


@pytest.fixture
def load(tmp_path):
    def load(config="", dotenv="", **environ):
        (tmp_path / "config.yaml").write_text(config)
        (tmp_path / ".env").write_text(dotenv)
        return load_settings(tmp_path, environ=environ)

    return load


def test_a_missing_directory_gives_the_defaults(tmp_path):
    settings = load_settings(tmp_path / "none", environ={})

    assert (settings.home.token, settings.api.port, settings.home.exposed_only) == (
        None,
        8642,
        True,
    )


def test_the_environment_beats_dotenv_which_beats_the_config(load):
    config = "model: {default: third}"
    assert load(config).model.name == "third"
    assert load(config, "HESTIA_MODEL=second").model.name == "second"
    settings = load(config, "HESTIA_MODEL=second", HESTIA_MODEL="first")

    assert settings.model.name == "first"
    assert len(shadowed(settings.sources)) == 2
    assert "HESTIA_MODEL" not in os.environ


def test_the_platforms_url_beats_the_variable_as_in_hermes(load):
    config = "platforms: {homeassistant: {extra: {url: 'http://127.0.0.1:1'}}}"

    assert load(config, HASS_URL="http://127.0.0.1:2").home.url == "http://127.0.0.1:1"


def test_a_profile_does_not_see_the_environment(tmp_path):
    (create_profile(tmp_path, "guest") / "config.yaml").write_text(
        "model: {default: '${NAME:-none}'}"
    )

    settings = load_settings(tmp_path, "guest", {"HASS_TOKEN": "root", "NAME": "root"})

    assert (settings.home.token, settings.model.name) == (None, "none")


def test_hermes_keys_are_ignored_and_listed(load):
    settings = load(
        "_config_version: 33\nmodel: {default: m, provider: custom}\nhoncho: {}\nhooks: {}\n"
    )

    assert ignored_keys(settings.sources) == [
        "_config_version",
        "model.provider",
        "honcho",
        "hooks",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_people_save_them(tmp_path, encoding):
    config = "home:\r\n exposed_only: No\r\n pin: 0472\r\n confirm: Always\r\n sensitive: a.b, C.*"
    (tmp_path / "config.yaml").write_bytes(config.encode(encoding))
    (tmp_path / ".env").write_bytes('export HASS_URL = "127.0.0.1:8123/" \r\n'.encode(encoding))

    home = load_settings(tmp_path, environ={}).home

    assert (home.url, home.pin, home.confirm) == ("http://127.0.0.1:8123", "0472", "always")
    assert (home.exposed_only, home.sensitive) == (False, ("a.b", "c.*"))


@pytest.mark.parametrize(
    ("config", "dotenv", "message"),
    [
        ("home:\n  a: [\n", "", "line 3, is not valid YAML"),
        ("- a\n", "", "holds no settings"),
        ("home: {}\nhome: {}\n", "", "line 2, sets home again"),
        (
            "home:\n  confirm: sometimes\n",
            "",
            "home.confirm in config.yaml, line 2: it should be 'auto' or",
        ),
        ("home:\n  exposed_onyl: true\n", "", "Did you mean home.exposed_only"),
        ("home: strict\n", "", "indented settings"),
        ("Home:\n  pin: 1234\n", "", "Did you mean home"),
        ("pin: 1234\n", "", "Did you mean home.pin"),
        ("home.pin: 1234\n", "", "Nest the parts"),
        ("home:\n  pin: ${PIN}\n", "", "uses PIN, which is not set"),
        ("platform_toolset: {}\n", "", "Did you mean platform_toolsets"),
        ("a: &a [*a]\n", "", "not valid YAML"),
        ("", "\nHASS_ENTITY_DENY_LIST=lock.*\n", "line 2: there is no such setting"),
        ("", "HASS_ENTITY_DENYLIST=lock.a lock.b\n", "with commas between them"),
        ("", "HASS_URL=htp://house\n", "HASS_URL in .env, line 1: that is not a web address"),
        ("", "HASS_URL=http://house:port\n", "not a web address"),
        ("", "HASS_URL=http//house\n", "not a web address"),
        ("", "A=1\n\nHASS_TOKEN='open\n", "line 3, cannot be read"),
        ("", "API_SERVER_PORT=99999\n", "65535"),
    ],
)
def test_a_mistake_gets_one_line_with_its_place(load, config, dotenv, message):
    with pytest.raises(ConfigError) as error:
        load(config, dotenv)

    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_a_secret_is_in_no_error_and_no_repr(load):
    with pytest.raises(ConfigError) as error:
        load(HASS_TOKEN="planted secret")
    settings = load("home: {pin: 90417}", HASS_TOKEN="planted")

    assert "planted" not in f"{error.value} {error.value.__cause__} {settings!r}"
    assert settings.secrets() == {"planted", "90417"}


@pytest.mark.parametrize(
    ("config", "channel", "toolset", "offered"),
    [
        ("", "api_server", "homeassistant", True),
        ("", "api_server", "terminal", False),
        ("", "cli", "terminal", True),
        ("platform_toolsets: {cli: [web]}", "cli", "homeassistant", False),
        ("platform_toolsets: {telegram: [hermes-telegram]}", "telegram", "homeassistant", True),
        ("platform_toolsets: {telegram: [hermes-telegram]}", "telegram", "terminal", False),
        ("platform_toolsets: {telegram: 'web, terminal'}", "telegram", "terminal", True),
    ],
)
def test_toolsets_are_per_channel(load, config, channel, toolset, offered):
    assert load(config).agent.offers(channel, toolset) is offered
