"""The add-on's entry point, between a mock Supervisor and a real Home Assistant."""

import asyncio
import json
import os
import pwd
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest

from hestia.demo.assist import DOMAIN, make_default
from tests.install.repository import ADDON, command
from tests.install.supervisor import Supervisor
from tests.support.assist import say
from tests.support.hass import boot
from tests.support.hestia import until

HOUSE = """
areas: [{name: Kitchen}]
entities:
  - {id: light.kitchen, area: Kitchen}
  - {id: light.hidden, exposed: false}
  - {id: light.forbidden}
config:
  assist_pipeline:
"""
PIN = "40917"


@pytest.fixture(scope="module")
def hass_server():
    with boot(HOUSE, components=[Path(__file__).parent / "supervised"]) as server:
        yield server


@pytest.fixture
async def supervisor(hass):
    async with Supervisor(hass).serving() as supervisor:
        yield supervisor


@pytest.fixture
def addon(supervisor, tmp_path):
    return Addon(supervisor, tmp_path)


class Addon:
    """Runs the Dockerfile's command, with folders and addresses of this test."""

    def __init__(self, supervisor, folder):
        self.supervisor = supervisor
        self.options = folder / "options.json"
        self.output = folder / "output.log"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    @asynccontextmanager
    async def started(self, **form):
        supervisor = self.supervisor
        self.options.write_text(json.dumps(ADDON["options"] | form))
        supervisor.addon_token = secrets.token_hex(56)  # Each start has its own.
        environment = {
            **dict.fromkeys(("SUPERVISOR_TOKEN", "HASSIO_TOKEN"), supervisor.addon_token),
            "SUPERVISOR_SOCKET": str(self.options.with_name("supervisor.sock")),
            "TZ": "Europe/London",
            "HOSTNAME": "local-hestia",
            "API_SERVER_PORT": str(self.port),
        }
        with self.output.open("w") as output:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                *command("AS addon")[1:],
                *("--options", self.options, "--homeassistant", supervisor.hass.folder),
                *("--supervisor", supervisor.url, "--user", pwd.getpwuid(os.getuid()).pw_name),
                env=os.environ | environment,
                stdout=output,
                stderr=output,
            )
        supervisor.addon_runs = True
        try:
            yield process
        finally:
            supervisor.addon_runs = False
            if process.returncode is None:
                process.terminate()
            await process.wait()
            sys.stderr.write(self.output.read_text())

    def health_check(self):
        environ = os.environ | {"API_SERVER_PORT": str(self.port)}
        return subprocess.call([sys.executable, *command("HEALTHCHECK")[1:]], env=environ)


async def eventually(ask):
    async with asyncio.timeout(60):
        while not (answer := await ask()):
            await asyncio.sleep(0.05)
    return answer


async def notice(hass, topic):
    shown = await hass.admin.send("persistent_notification/get")
    return "".join(each["message"] for each in shown if each["notification_id"].endswith(topic))


async def entries(hass):
    return await hass.admin.send("config_entries/get", domain=DOMAIN)


async def discovered(hass):
    (flow,) = await eventually(lambda: hass.admin.send("config_entries/flow/progress"))
    assert (flow["handler"], flow["step_id"]) == (DOMAIN, "hassio_confirm")
    return flow["flow_id"]


async def answer_discovery(hass, method):
    url = f"{hass.url}/api/config/config_entries/flow/{await discovered(hass)}"
    headers = {"Authorization": f"Bearer {hass.token}"}
    async with aiohttp.request(method, url, json={}, headers=headers) as response:
        assert response.ok
        return await response.json()


async def test_from_installation_to_a_light_and_to_removal(
    hass, supervisor, addon, model, hestia_home
):
    link = {"address": supervisor.url.removeprefix("http://"), "token": supervisor.core_token}
    await hass.admin.add_integration("supervised", link)

    # The offer and the notice wait for Home Assistant, which cannot know the integration yet.
    supervisor.core_answers = False
    async with addon.started() as process:
        await until(lambda: "Retrying" in addon.output.read_text())
        assert await asyncio.to_thread(addon.health_check) == 0
        await until(lambda: "No answer" in addon.output.read_text())
        assert "HASS_URL" not in addon.output.read_text()
        assert supervisor.message is None, "The Supervisor would not pass it on."
        supervisor.core_answers = True
        assert "Restart Home Assistant" in await eventually(lambda: notice(hass, "integration"))
        assert await hass.admin.send("config_entries/flow/progress") == []

        await asyncio.to_thread(hass.restart)
        await answer_discovery(hass, "DELETE")
    assert process.returncode == 0
    assert addon.health_check() == 1

    # As after a reboot, Home Assistant has forgotten the offer and the Supervisor has not.
    assert await hass.admin.send("config_entries/flow/progress") == []
    (hestia_home / "SOUL.md").write_text("You are Vesta.")
    form = {"model_url": model.url, "model": "m", "pin": PIN, "denylist": ["light.forb*"]}
    async with addon.started(**form):
        assert (await answer_discovery(hass, "POST"))["type"] == "create_entry"
        await make_default(hass.admin, "conversation.hestia", "Hestia")

        assert "on" in (await say(hass, "turn on all the lights"))["speech"]
        assert hass.commands() == [{"entity_id": "light.kitchen", "state": "on"}]
        model.say("Sixty-four.")
        assert (await say(hass, "how many squares has a chessboard?"))["speech"] == "Sixty-four."
        assert "You are Vesta." in json.dumps(model.requests[-1])
        assert await notice(hass, "integration") == ""
        assert "no model" not in addon.output.read_text()
    kept = b"".join(path.read_bytes() for path in hestia_home.rglob("*") if path.is_file())
    for secret in (supervisor.addon_token, PIN):
        assert secret not in addon.output.read_text()
    assert supervisor.addon_token.encode() not in kept

    # A new key needs nothing from the owner, nor does a restore that has lost the offer's id.
    pushes, supervisor.message = supervisor.pushes, None
    async with addon.started(api_key="another-key-0123456789"):
        await until(lambda: supervisor.pushes > pushes)

        async def reloaded():
            return (
                "another-key" in (hass.folder / ".storage/core.config_entries").read_text()
                and hass.state("binary_sensor.hestia_api_connectivity") == "on"
                and hass.state("conversation.hestia") != "unavailable"
            )

        await eventually(reloaded)
        await say(hass, "turn off the kitchen light")
        assert hass.state("light.kitchen") == "off"

    assert len(await entries(hass)) == 1
    await supervisor.uninstall()
    assert await entries(hass) == []


@pytest.mark.parametrize(
    ("form", "config", "told"),
    [
        ({"pin": "12"}, "", 'option "PIN": a PIN is 4 to 12 digits'),
        ({}, "platforms: {homeassistant: {extra: {url: 127.0.0.1:9}}}", "line 1: the add-on"),
    ],
)
async def test_a_wrong_setting_is_told_in_home_assistant(
    hass, addon, hestia_home, form, config, told
):
    (hestia_home / "config.yaml").write_text(config)

    async with addon.started(integration="leave", **form) as process:
        assert await process.wait() == 1

    assert told in await notice(hass, "failure")
    assert told in addon.output.read_text()
    assert "Traceback" not in addon.output.read_text()


async def test_a_good_start_even_with_tls_withdraws_the_notice(hass, addon, hestia_home):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=x"
    subprocess.run(make.split(), cwd=hestia_home, check=True, capture_output=True)
    (hestia_home / ".env").write_text("API_SERVER_TLS_CERT=cert.pem\nAPI_SERVER_TLS_KEY=key.pem")
    hass.call("persistent_notification.create", notification_id="hestia_failure", message="Oh")

    async with addon.started(integration="leave", model="with no address"):
        await until(lambda: addon.supervisor.message)

    assert await notice(hass, "failure") == ""
    assert 'fill in the add-on\'s option "Model address"' in addon.output.read_text()
    assert addon.supervisor.message["config"]["use_ssl"] is True
    assert len(addon.supervisor.message["config"]["fingerprint"]) == 64


def test_after_giving_up_root_it_has_only_its_home():
    """Only root can change user. For anyone else this checks that staying oneself is harmless."""
    is_root = os.getuid() == 0
    user = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.getuid())
    script = """
import os, sys
from pathlib import Path
from hestia.deploy.addon import become
become(sys.argv[1], Path("home"))
print(os.getuid(), *(os.access(p, os.W_OK) for p in ("home/memories/USER.md", "home/link")))
print(os.access("private/secrets.yaml", os.R_OK))
"""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "home/memories").mkdir(parents=True, mode=0o700)
        (folder / "home/memories/USER.md").touch(0o600)
        (folder / "secrets.yaml").touch(0o644)
        (folder / "private").mkdir(0o700)
        (folder / "private/secrets.yaml").touch(0o644)
        (folder / "home/link").symlink_to(folder / "secrets.yaml")

        run = [sys.executable, "-c", script, user.pw_name]
        printed = subprocess.check_output(run, cwd=folder, text=True)

    assert printed.split() == [str(user.pw_uid), "True", str(not is_root), str(not is_root)]
