"""A misspelt or misplaced safety setting is never silently ignored."""

import re

import pytest
from click.testing import CliRunner

from hestia.cli import main
from hestia.config import lint, load_settings
from hestia.errors import ConfigError
from hestia.tools.mcp.entry import read_entry


@pytest.fixture
def load(hestia_home):
    def load(config="", dotenv="", **environ):
        (hestia_home / "config.yaml").write_text(config)
        (hestia_home / ".env").write_text(dotenv)
        lint.warn_once.cache_clear()
        return load_settings(hestia_home, environ=environ)

    return load


@pytest.mark.parametrize(
    ("config", "line", "words"),
    [
        ("model:\n  default: x\n  home:\n    wait_seconds: 3\n", 3, "home, with no indentation"),
        ("mcp_servers:\n  sandbox:\n    allow: [ls]\n", 2, "sandbox, with no indentation"),
        ("model:\n  default: x\n  denylist: lock.*\n", 3, "home.denylist"),
        ("homeassistant:\n  deny-list: [lock.*]\n", 2, "home.denylist"),
        ("safety:\n  Confirm: always\n", 2, "home.confirm"),
        ("platforms:\n  homeassistant:\n    extra:\n      pin: 1234\n", 4, "home.pin"),
        ("plugins:\n  entries:\n    homeassistant:\n      allowlist: a.b\n", 4, "home.allowlist"),
        ("HASS_ENTITY_DENYLIST: lock.*\n", 1, "home.denylist"),
        ("platform_toolsets.telegram: [web]\n", 1, "Nest the parts"),
        ("people.Kid.sensitive: false\n", 1, "Nest the parts"),
        ("confrim: always\n", 1, "home.confirm"),
        ("homeassistant:\n  entity_blacklist: [fan.attic]\n", 2, "home.denylist"),
        ("security:\n  whitelist: [light.hall]\n", 2, "home.allowlist"),
        ("hme:\n  wait_seconds: 3\n", 1, "mean home"),
        ("peolpe:\n  Kid: {sensitive: false}\n", 1, "mean people"),
        ("agent:\n  people:\n    Kid: {sensitive: false}\n", 2, "mean people"),
        ("platform_toolsets:\n  ha: [web]\n", 2, "mean homeassistant"),
        ("sandbox:\nallow: [ls]\n", 2, "sandbox.allow"),
        ("memory:\n  write_aproval: true\n", 2, "memory.write_approval"),
        ("platforms:\n  api_server:\n    tls_cert: a.pem\n", 3, "extra.tls_cert"),
        ("platform_toolsets:\n  telgram: [web]\n", 2, "mean telegram"),
        ("platform_toolsets:\n  api: [web]\n", 2, "mean api_server"),
        ("platform_toolsets:\ntelegram: [web]\n", 2, "platform_toolsets.telegram"),
        ("agent:\n  platform_toolsets:\n    cli: [web]\n", 2, "mean platform_toolsets"),
        ("home:\n\xa0\xa0confirm: always\n", 2, "no-break space"),
        ("home:\n  denylist:\n    -lock.safe\n", 2, "can match no id"),
        ("sandbox:\n  block:\n    - ${NOPE}\n", 2, "NOPE, which is not set"),
    ],
)
def test_in_the_config(load, config, line, words):
    with pytest.raises(ConfigError, match=rf"line {line}\b.*{re.escape(words)}"):
        load(config)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("HASS_DENYLIST", "lock.*", "mean HASS_ENTITY_DENYLIST"),
        ("HASS_ENTITY_BLACKLIST", "lock.*", "mean HASS_ENTITY_DENYLIST"),
        ("HASS_ENTITY_WHITELIST", "lock.*", "mean HASS_ENTITY_ALLOWLIST"),
        ("HAS_ENTITY_DENYLST", "lock.*", "mean HASS_ENTITY_DENYLIST"),
        ("HASS_DENYLST", "lock.*", "mean HASS_ENTITY_DENYLIST"),
        ("HA_ENTITY_DENYLIST", "lock.*", "mean HASS_ENTITY_DENYLIST"),
        ("HASS_PIN", "1234", "mean HESTIA_PIN"),
        ("HESTA_PIN", "1234", "mean HESTIA_PIN"),
        ("HESTIA_CONFIRM", "always", "mean home.confirm"),
        ("API_SERVER_TLS_CRT", "a.pem", "mean API_SERVER_TLS_CERT"),
        *(
            ("HASS_ENTITY_DENYLIST", pattern, "can match no id")
            for pattern in ("[lock.*, cover.*]", "[lock.*]", ".lock", "a.b.c", "lock.front-door")
        ),
    ],
)
def test_in_a_variable(load, name, value, words):
    with pytest.raises(ConfigError, match=f"line 2.*{words}"):
        load("", f"\n{name}={value}")
    with pytest.raises(ConfigError, match=f"environment.*{words}"):
        load(**{name: value})


def test_a_second_deny_list_does_not_quietly_replace_the_first(load, caplog):
    with pytest.raises(ConfigError, match=r"line 1 has no effect.*line 2"):
        load("", "HASS_ENTITY_DENYLIST=lock.*\nHASS_ENTITY_DENYLIST=cover.*")
    grown = "HASS_ENTITY_DENYLIST=lock.*\nHASS_ENTITY_DENYLIST=${HASS_ENTITY_DENYLIST},cover.*"
    assert load("", grown).home.denylist == ("lock.*", "cover.*")

    load("home: {denylist: lock.*}", HASS_ENTITY_DENYLIST="cover.*")

    assert "home.denylist in config.yaml, line 1 has no effect" in caplog.text


@pytest.mark.parametrize(
    ("config", "dotenv", "meant"),
    [
        ("browser: {allowlist: [example.com]}", "", "home.allowlist"),
        ("updates: {confirm: true}", "", "home.confirm"),
        ("dashboard: {tls_cert: a.pem}", "", "platforms.api_server.extra.tls_cert"),
        ("delegation: {disabled_toolsets: [web]}", "", "agent.disabled_toolsets"),
        ("code_execution: {sandbox: {network: false, image: x}}", "", "sandbox, with no"),
        ("homey: {address: hub}", "", "home"),
        ("platform_toolsets: {telegram_user: [web]}", "", "telegram"),
        ("agent: {disabled_toolsets: [web, termnal]}", "", "terminal"),
        ("", "WHITELIST=alice,bob", "HASS_ENTITY_ALLOWLIST"),
        ("", "HA_PIN=1234", "HESTIA_PIN"),
    ],
)
def test_what_may_be_another_programs_gets_one_warning(load, caplog, config, dotenv, meant):
    load(config, dotenv)
    load_settings()

    [warning] = caplog.messages
    assert f"line 1: Hestia ignores it. Did you mean {meant}" in warning


def test_what_only_resembles_one_is_left_alone(load, caplog):
    config = """
home: {pin: "${PIN}", denylist: "light.hall_[12], lock, *freezer*"}
command_allowlist: [ls]
network: {force_ipv4: true}
telegram: {require_mention: true}
skills: {write_approval: true}
personalities: {home: Be cosy., sensitive: Be kind.}
providers: {home: {base_url: "http://127.0.0.1:1"}}
plugins: {entries: {other: {allowlist: [x], sandbox: {network: false}}}}
platforms: {feishu: {extra: {group_rules: {team: {allowlist: [x], blacklist: [y]}}}}}
security: {website_blocklist: {enabled: true}}
chrome: {path: /bin/chrome, ping: 5000}
platform_models: {cli: small}
people: {Kid: {sensitive: false}}
platform_toolsets: {signal: [web], whatsapp: [web]}
"""
    environ = {"HESTIA_BIN": "/bin", "HESTIA_PID": "4321", "HESTIA_DIR": "/x", "CONFIRM": "1"}
    others = "API_SERVER_TLS_CA HASS_ENTITY_LIST HASS_SERVER HASSIO_TOKEN HOSTNAME HA_TOKEN PIN_X"
    environ |= dict.fromkeys(others.split(), "1")

    assert load(config, "PIN=0123", **environ).home.pin == "0123"
    assert caplog.messages == []


def test_the_environment_of_a_hermes_process():
    lint.check_environment({"HASS_DENYLIST": "", "HASS_ENTITY_DENYLIST": "lock.*", "PIN": "1234"})

    with pytest.raises(ConfigError, match=r"^HASS_DENYLIST: .* mean HASS_ENTITY_DENYLIST"):
        lint.check_environment({"HASS_DENYLIST": "lock.*"})


def test_toolsets_that_hermes_disables_stay_off(load):
    agent = load(
        "agent: {disabled_toolsets: [terminal, files]}\nplatform_toolsets: {cli: [all, files]}"
    ).agent

    offered = [agent.offers("cli", each) for each in ("terminal", "mcp-files", "web")]

    assert offered == [False, False, True]


@pytest.mark.parametrize("key", ["exclude: [rm]", "tool: {}", "disabled: true", "enabled: flase"])
def test_an_mcp_server_with_a_lost_filter_is_not_used(load, key):
    settings = load(f"mcp_servers:\n  files:\n    command: serve\n    {key}\n")

    with pytest.raises(ConfigError, match=f"line 2.*{key.partition(':')[0]}"):
        read_entry("files", settings.tools.mcp_servers["files"], settings.sources)


@pytest.mark.parametrize(
    "command",
    [
        *("chat", "ask hi", "serve", "doctor", "explain hi", "log", "stats", "memory list"),
        *("wake now hi", "cron run job", "watch add hi", "model list"),
    ],
)
def test_every_command_stops(hestia_home, command):
    (hestia_home / "config.yaml").write_text("safety:\n  confirm: always\n")

    result = CliRunner().invoke(main, command.split())

    assert (result.exit_code, "Did you mean home.confirm" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("names", "right"),
    [
        (
            "config.yml|config.yaml.txt|Config.YAML|configuration.yaml|config (1).yaml",
            "config.yaml",
        ),
        (".env.txt|env|env.txt|.ENV|.env.rtf|.env ", ".env"),
    ],
)
def test_settings_under_nearly_the_right_name_stop_the_command(hestia_home, names, right):
    for name in names.split("|"):
        (hestia_home / name).write_text("# A deny list\n")

        alone = CliRunner().invoke(main, ["memory", "list"])
        (hestia_home / right).touch()
        beside = CliRunner().invoke(main, ["memory", "list"])

        assert (alone.exit_code, beside.exit_code) == (1, 1)
        assert f"{name} is not read, because of its name. Rename it to {right}" in alone.output
        assert f"Move what it holds into {right}" in beside.output
        (hestia_home / name).unlink()
        (hestia_home / right).unlink()


def test_backups_links_and_a_virtual_environment_are_left_alone(hestia_home, caplog):
    for name in ("config.yaml.bak", "config.yaml.lock", ".env.example", ".envrc", "config.yml"):
        (hestia_home / name).write_text("home: {pin: 1234}")
    (hestia_home / "config.yaml").symlink_to("config.yml")
    (hestia_home / "env").mkdir()

    assert (load_settings().home.pin, caplog.messages) == ("1234", [])


def test_a_link_to_nothing_is_not_taken_for_no_settings(hestia_home):
    (hestia_home / "config.yaml").symlink_to("unmounted/config.yaml")

    with pytest.raises(ConfigError, match="link to nothing"):
        load_settings()


@pytest.mark.parametrize("name", ["soul.md", "SOUL.md.txt", "MEMORY.md", "memories/user.txt"])
def test_a_misnamed_persona_or_memory_is_named_at_the_start(hestia_home, name, caplog):
    (hestia_home / "memories").mkdir()
    (hestia_home / name).write_text("Be brief.")

    assert CliRunner().invoke(main, ["memory", "list"]).exit_code == 0
    assert f"{name} is not read" in caplog.text
