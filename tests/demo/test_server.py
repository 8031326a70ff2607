"""The life of the Home Assistant process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from hestia.demo import DemoError
from hestia.errors import HomeUnreachableError
from tests.support.hass import NEWEST, OLDEST, boot
from tests.support.processes import assert_ended, wait_until

pytestmark = pytest.mark.real_ha

PARENT = """
import sys, threading
from tests.support.hass import boot

with boot("config: {shell_command: {linger: sleep 3600}}") as hass:
    threading.Thread(target=hass.call, args=["shell_command.linger"], daemon=True).start()
    print(hass.pid, flush=True)
    sys.stdin.read()
"""


def test_it_ends_with_its_children_when_its_parent_is_killed(request, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=request.config.rootpath,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    ) as parent:
        hass = psutil.Process(int(parent.stdout.readline()))
        wait_until(lambda: any(child.name() == "sleep" for child in hass.children(recursive=True)))
        children = hass.children(recursive=True)

        parent.send_signal(signal.SIGKILL)

    assert_ended([hass, *children])


def test_it_comes_back_from_a_restart_that_it_asked_for():
    with boot("entities: [{id: light.a}]") as hass:
        hass.set("light.a", "on")
        with suppress(HomeUnreachableError):  # It may hang up before it answers.
            hass.call("homeassistant.restart")

        def is_back():
            with suppress(HomeUnreachableError, KeyError):
                return hass.state("light.a") == "off"

        assert wait_until(is_back)


@pytest.mark.parametrize("version", [NEWEST, OLDEST])
def test_a_broken_configuration_is_reported_and_not_recovered_from(version):
    with (
        pytest.raises(DemoError, match=r"stopped while starting: .*time_zone") as caught,
        boot({}, version=version, config={"homeassistant": {"time_zone": "Moon/Base"}}),
    ):
        pass

    assert "\n" not in str(caught.value)


def test_a_house_that_cannot_be_built_is_reported():
    with (
        pytest.raises(DemoError, match=r"could not build the house: .*image.a cannot be simulated"),
        boot("entities: [{id: image.a}]"),
    ):
        pass
