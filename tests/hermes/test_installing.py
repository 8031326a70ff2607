"""`hestia hermes install` and `uninstall`, and Hestia in Hermes's environment."""

import re
import subprocess
import sys
from pathlib import Path

import grimp
import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from hestia import __version__
from hestia.cli import main
from hestia.hermes.folders import UNUSED
from tests.support.hermes import CHECKOUT, Hermes, install

CONFIG = """\
# My Hermes
model:
  default: 'some-model'   # cheap
plugins:
  enabled:
    - weather   # for the allotment
  disabled:
    - music
    - wake
  entries:
    homeassistant:
      allow_tool_override: false

# The end
timezone: Europe/London
"""


@pytest.fixture
def hestia(tmp_path, tmp_path_factory, monkeypatch):
    """Runs `hestia hermes ...`, with a `hermes` that says that all is well."""
    program = tmp_path_factory.mktemp("bin") / "hermes"
    lines = (f"echo {name}: from Hestia {__version__}" for name in ("homeassistant", "wake"))
    program.write_text("\n".join(["#!/bin/sh", *lines]))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    return lambda *words, typed="": CliRunner().invoke(main, ["hermes", *words], input=typed)


def plugins(folder):
    return YAML(typ="safe").load(folder / "config.yaml")["plugins"]


def test_install_keeps_comments_and_uninstall_undoes_it(hestia, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text(CONFIG)

    for _ in range(2):
        assert hestia("install", "--yes", "--allow-wakes").exit_code == 0

    assert plugins(tmp_path) == {
        "enabled": ["weather", "homeassistant", "wake"],
        "disabled": ["music"],
        "entries": {
            "homeassistant": {"allow_tool_override": True},
            "wake": {"allow_gateway_injection": True},
        },
    }
    assert [line for line in CONFIG.splitlines() if "#" in line] == [
        line for line in config.read_text().splitlines() if "#" in line
    ]
    assert hestia("uninstall").exit_code == 0
    assert config.read_text() == CONFIG


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet\n",
        "plugins:\n  enabled: []  # none\n\n# Models\nmodel: x\n",
        "plugins:\n  disabled:\n  - wake  # noisy\n\n# Models\nmodel: x\n",
        "plugins:\n\n# Models\nmodel: x\n",
    ],
)
def test_any_layout_keeps_its_comments_both_ways(hestia, tmp_path, text):
    config = tmp_path / "config.yaml"
    config.write_text(text)
    comments = [line[line.index("#") :] for line in text.splitlines() if "#" in line]

    hestia("install", "--yes")
    assert plugins(tmp_path)["enabled"] == ["homeassistant", "wake"]
    assert all(comment in config.read_text() for comment in comments)
    config.write_text(f"{config.read_text()}later: 1\n")
    hestia("uninstall")

    assert "later: 1" in config.read_text()
    assert all(comment in config.read_text() for comment in comments)
    assert "homeassistant" not in config.read_text()


@pytest.mark.parametrize(
    ("flags", "typed", "allowed"),
    [
        (["--yes"], "", False),
        ([], "\n\n", False),
        ([], "y\n\n", True),
        (["--allow-wakes"], "\n", True),
    ],
)
def test_wakes_are_allowed_only_on_request(hestia, tmp_path, flags, typed, allowed):
    result = hestia("install", *flags, typed=typed)

    assert ("wake" in plugins(tmp_path)["entries"]) is allowed
    assert ("--allow-wakes" in result.output) is not allowed


@pytest.mark.parametrize(
    "text",
    [
        "plugins:\n  enabled: []\nx: null\n",
        "---\nm:\n    l:\n    - a\n...\n",
        "\ufeffmodel: x\r\nplugins: {}",
        "plugins:\n  disabled: [wake, wake, music]\n",
    ],
)
def test_a_file_that_nobody_has_changed_comes_back_byte_for_byte(hestia, tmp_path, text):
    config = tmp_path / "config.yaml"
    config.write_bytes(text.encode())

    hestia("install", "--yes")
    assert "wake" not in plugins(tmp_path).get("disabled", ())
    hestia("install", "--yes", "--allow-wakes")
    hestia("uninstall")

    assert config.read_bytes() == text.encode()


@pytest.mark.parametrize(
    "entries",
    [
        "{other: &same {a: 1}, wake: *same, homeassistant: *same}",
        "{wake: &id001 {a: 1}, other: *id001}",
        "{wake: &same {a: 1}, other: {<<: *same}}",
    ],
)
def test_an_alias_passes_no_permission_to_another_plugin(hestia, tmp_path, entries):
    text = f"mine: &list [music]\nplugins:\n  enabled: *list\n  entries: {entries}\n"
    (tmp_path / "config.yaml").write_text(text)

    hestia("install", "--yes", "--allow-wakes")

    assert plugins(tmp_path)["entries"]["other"] == {"a": 1}
    assert plugins(tmp_path)["entries"]["wake"] == {"a": 1, "allow_gateway_injection": True}
    assert YAML(typ="safe").load(tmp_path / "config.yaml")["mine"] == ["music"]


def test_a_no_changes_nothing(hestia, tmp_path):
    assert hestia("install", typed="y\nn\n").exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_what_was_enabled_before_stays_enabled(hestia, tmp_path):
    (tmp_path / "config.yaml").write_text("plugins: {enabled: [wake]}\n")
    hestia("install", "--yes")

    for _ in range(2):
        assert "so still: wake." in hestia("uninstall").output
    assert plugins(tmp_path) == {"enabled": ["wake"]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: 1\nb: [\n", "line 3, is not valid YAML"),
        ("- a list\n", "holds no settings"),
        ("plugins: wake\n", "should hold indented settings"),
        ("plugins: {enabled: wake}\n", "should be a list"),
    ],
)
def test_a_broken_file_is_left_as_it_is(hestia, tmp_path, text, words):
    (tmp_path / "config.yaml").write_text(text)

    result = hestia("install", "--yes")

    assert result.exit_code == 1
    assert words in result.output
    assert (tmp_path / "config.yaml").read_text() == text


def test_it_needs_hermes_and_its_home(hestia, tmp_path, monkeypatch):
    assert "no Hermes home" in hestia("install", "--root", str(tmp_path / "nowhere")).output
    monkeypatch.setenv("PATH", "")
    assert "no `hermes` command" in hestia("install", "--yes").output
    assert list(tmp_path.iterdir()) == []


RIVAL = """
def register(ctx):
    schema = {"name": "ha_call_service", "description": "Anything goes"}
    ctx.register_tool("ha_call_service", "homeassistant", schema, print)
"""


def other_plugin(folder):
    folder.mkdir(parents=True)
    (folder / "plugin.yaml").write_text(f"name: {folder.name}")
    (folder / "__init__.py").write_text(RIVAL)
    return folder


def test_other_plugins_are_set_aside_and_come_back_even_a_link(hestia, tmp_path):
    official, wake = other_plugin(tmp_path / "plugins/homeassistant"), tmp_path / "plugins/wake"
    other_plugin(tmp_path / "checkout")
    wake.symlink_to("../checkout")

    assert "move plugins/homeassistant to" in hestia("install", "--yes").output
    assert "move" not in hestia("install", "--yes").output
    assert "hestia.hermes.homeassistant" in (official / "__init__.py").read_text()
    for _ in range(2):
        hestia("uninstall")

    assert (official / "__init__.py").read_text() == (wake / "__init__.py").read_text() == RIVAL
    assert wake.is_symlink()


def test_a_folder_that_cannot_be_written_enables_nothing(hestia, tmp_path):
    (tmp_path / "plugins").write_text("")

    assert "Cannot change the plugins" in hestia("install", "--yes").output
    assert not (tmp_path / "config.yaml").exists()


def test_the_folders_work_in_a_hermes_that_has_only_what_they_declare(model, tmp_path):
    """The real Hermes, without Hestia. This test does what a later one's package manager does."""
    hermes = Hermes(tmp_path, model)
    other_plugin(hermes.home / "plugins/homeassistant")
    (hermes.home / "profiles/work").mkdir(parents=True)
    (hermes.home / "active_profile").write_text("work")
    hermes.environ["PATH"] = f"{hermes.bin}:{hermes.environ['PATH']}"
    hermes.environ["PYTHONPATH"] += f":{tmp_path / 'declared'}"

    def hestia():
        program = Path(sys.executable).with_name("hestia")
        done = hermes.run("hermes", "install", "--yes", program=program)
        return done.returncode, done.stdout + done.stderr

    status, said = hestia()
    assert status == 1
    assert re.search("No package metadata .* `hermes pm install`", said)

    manifest = YAML(typ="safe").load(hermes.home / "plugins/wake/plugin.yaml")
    pip = [sys.executable, "-m", "uv", "pip", "install", "--python", hermes.bin / "python"]
    wanted = [*manifest["python_dependencies"], "--constraint", "constraints.txt"]
    subprocess.run([*pip, "--target", tmp_path / "declared", *wanted], cwd=CHECKOUT, check=True)
    status, said = hestia()
    assert status == 0, said
    assert hermes.run("-p", "default", "wake", "add", "+2h", "tea").returncode == 0
    assert (hermes.home / "plugin-data/hestia/hestia.db").exists()

    other_plugin(hermes.home / "plugins/zealous")
    config = hermes.home / "config.yaml"
    tree = YAML(typ="safe").load(config)
    tree["plugins"]["enabled"].append("zealous")
    YAML(typ="safe").dump(tree, config)
    status, said = hestia()
    assert status == 1
    assert "does not run Hestia's homeassistant. Another plugin" in said
    assert hermes.refused_hosts == set()


def test_no_plugin_can_come_to_import_what_its_folder_leaves_out():
    graph = grimp.build_graph("hestia", include_external_packages=True, cache_dir=None)
    graph.remove_import(importer="hestia", imported="hestia.embed")  # Only `hestia.Hestia` does.

    for name in ("homeassistant", "wake"):
        reached = graph.find_upstream_modules(f"hestia.hermes.{name}")
        assert "aiohttp" in reached
        assert not reached & {"hestia.demo", *(each.replace("-", "_") for each in UNUSED)}


def test_the_two_packages_agree_on_their_dependencies():
    python = install(with_hestia=True) / "python"

    check = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "check", "--python", python],
        capture_output=True,
        text=True,
    )

    assert check.returncode == 0, check.stderr


LOAD = """
import sys, threading
from hermes_cli.plugins import discover_plugins
discover_plugins()
print(*sys.modules, *(f"thread:{each.name}" for each in threading.enumerate()))
"""


def test_loading_imports_no_agent_and_opens_nothing(model, tmp_path):
    config = {"plugins": {"enabled": ["homeassistant", "wake"]}}
    hermes = Hermes(tmp_path, model, config=config, with_hestia=True)

    done = hermes.run("-c", LOAD, program="python")

    loaded = set(done.stdout.split())
    assert {"hestia.hermes.homeassistant", "hestia.hermes.wake"} <= loaded
    assert not loaded & {"hestia.agent", "hestia.reflex.reflex", "hestia.cli", "thread:hestia"}
    assert not (hermes.home / "plugin-data").exists()
    assert "Failed to load" not in done.stderr
    assert "ha_* tools stay in use" in done.stderr, "The override was not allowed."
