"""Fixtures for every test. tests/support/hass.py shows how to use a real Home Assistant."""

import gc
import logging
import os
import re
import sys

import pytest

from tests.support import loopback
from tests.support.hass import OLDEST, boot
from tests.support.hestia import household  # noqa: F401 (a fixture)
from tests.support.model import model  # noqa: F401 (a fixture)

SETTINGS = (
    "HASS_",
    "API_SERVER_",
    "HESTIA_MODEL",
    "NVIDIA",
    "HERMES_LITE_",
    "LITE_",
    "SEARXNG_",
    "TELEGRAM_",
    "DISCORD_",
    "SLACK_",
    "WAKE_",
    "HESTIA_PIN",
)

SLOW = (
    "tests/hermes/",
    "tests/page/",
    "tests/end_to_end/",
    "tests/demo/test_command.py",
    "tests/reflex/test_languages.py::test_a_languages_own",
    "tests/languages/test_glossaries.py::test_a_sentence_does",
    "tests/brain/test_journal.py::test_kill",
    "tests/features/test_time.py::test_a_time_in_another_language",
    "tests/faults/",
    "tests/cli/",
    "tests/install/",
    "tests/fuzz/",
    "tests/tools/test_mcp.py",
    "tests/tools/test_python.py",
    "tests/reflex/test_restraint.py::test_no_command_survives_a_wrapper",
    "tests/brain/test_install.py::test_real_hermes",
    "tests/brain/test_hestia.py::test_brain_survives_a_move",
)
"""What `--quick` leaves out, besides the tests that boot Home Assistant."""
LONG = re.compile(
    rf"""
    # These change only with a pinned release.
    test_a_languages_own_sentences\w*\[(?!(de|es|fr|it|nl|pl)\])
    | tests/(home/|demo/|end_to_end/test_native).*{OLDEST}
    | test_the_folders_work_in_a_hermes | test_it_comes_back_from_a_restart_that_it_asked_for
    # These repeat at length what other tests do once.
    | test_twenty_thousand_entities | test_a_short_soak | test_kill_at_any_write\w*\[install
    | test_old_queues_move_over | test_a_job_run_by_hand
    """,
    re.VERBOSE,
)
"""What only `--long` runs, so that the rest takes under ten minutes."""
_SLOW_FILES = tuple(name.partition("::")[0] for name in SLOW)


def pytest_configure():
    sys.addaudithook(loopback.refuse_other_hosts)
    gc.set_threshold(50_000)  # At the default, collections keep walking every test and module.


def pytest_ignore_collect(collection_path):
    """Leave out the suites that need another environment. script/test starts them."""
    return (collection_path / "run").is_file() or None


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects by marker.
def pytest_collection_modifyitems(items):
    for item in items:
        if "hass_server" in item.fixturenames:
            item.add_marker(pytest.mark.real_ha)
        # A file stays with one worker, because its tests may share a Home Assistant. So do all
        # of tests/home.
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("home" if file.startswith("tests/home/") else file))
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
        if LONG.search(item.nodeid):
            item.add_marker(pytest.mark.long)
    # The slow files start first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/home/", *_SLOW_FILES)))


@pytest.fixture(autouse=True)
def _on_loopback():
    """Fail a test that passes only because a real host is out of reach."""
    yield
    tried = sorted(set(loopback.refused))
    loopback.refused.clear()
    assert not tried, f"Tests stay on loopback, but this one tried {', '.join(tried)}."


@pytest.fixture(autouse=True)
def hestia_home(tmp_path_factory, monkeypatch):
    """An empty home directory, and none of the developer's own settings."""
    for name in list(os.environ):
        if name.startswith(SETTINGS):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("hestia-home")
    monkeypatch.setenv("HESTIA_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def _logging_as_it_was():
    """A command that runs in this process sets up logging for good."""
    root, own = logging.getLogger(), logging.getLogger("hestia")
    levels = root.level, own.level
    yield
    root.setLevel(levels[0])
    own.setLevel(levels[1])


@pytest.fixture(scope="session")
def hass_server():
    """The newest Home Assistant with the demo house. Override it for another house."""
    with boot() as server:
        yield server


@pytest.fixture
def hass(hass_server):
    """`hass_server`, running, with every device as the house describes it."""
    hass_server.start()
    hass_server.reset()
    return hass_server
