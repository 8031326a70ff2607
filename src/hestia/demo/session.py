"""One run of `hestia demo`: install, start, talk, clean up."""

import asyncio
import logging
import os
import secrets
import signal
import tempfile
import webbrowser
from collections.abc import Container, Coroutine
from contextlib import nullcontext, suppress
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rich.console import Console
from rich.status import Status

from hestia.agent.events import Request
from hestia.app import App, Role, open_app
from hestia.channels import terminal
from hestia.channels.http.server import serving
from hestia.channels.terminal.screen import note
from hestia.config import Settings, load_settings
from hestia.demo import DemoError, assist
from hestia.demo.admin import Admin
from hestia.demo.house import load_house
from hestia.demo.install import install_newest_possible
from hestia.demo.server import Server
from hestia.logs import start_logging
from hestia.origin import HTTP, Origin

TOUR = (
    "turn on the kitchen lights",
    "set the floor lamp to 30 percent",
    "close the living room blinds",
    "set the thermostat to 21 degrees",
    "is the front door locked?",
    "don't open the garage door",
    "turn on the shed light",
    "turn off the lights downstairs",
)
LIVED_IN = (
    "remind me every Tuesday at 7 pm to put the bins out",
    "wake me up at 6:45 am on weekdays",
    "set a bread timer for 50 minutes",
    "tell me when the garage door opens",
    "remember that the spare key is with the neighbours",
    "add oat milk to the shopping list",
    "is the front door locked?",
    "how warm is it in the living room?",
)
"""Said in the kitchen before a visitor comes, so that the page has something to show."""
_KITCHEN = Origin(HTTP, chat="kitchen", satellite_id="assist_satellite.kitchen")
_INHERITED = ("HESTIA_MODEL_URL", "HESTIA_MODEL", "HESTIA_MODEL_KEY")
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP)
_SHOWN_ATTRIBUTES = ("brightness", "current_position", "temperature", "percentage", "volume_level")


def run(sentence: str, *, page: bool = False) -> bool:
    """Say a sentence, or open the page, or chat, or play the tour. False means a turn failed."""
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda number, _: _exit(number))
    house = load_house().with_config({"homeassistant": {"time_zone": _local_time_zone()}})
    try:
        with tempfile.TemporaryDirectory(prefix="hestia-demo-") as folder:
            home = Path(folder, "hestia")
            home.mkdir()
            _settings(home)  # A wrong model setting should not wait for the installation.
            with _spinner() as steps:
                installation = install_newest_possible(house.config, steps.console.print)
            server = Server(
                installation, Path(folder, "homeassistant"), house, [assist.integration()]
            )
            try:
                return asyncio.run(_until_stopped(_demo(server, home, sentence, page)))
            finally:
                server.kill()  # Its folder is about to go, so there is nothing to save.
    except OSError as err:
        raise DemoError(f"The demo cannot run: {err}. Check permissions and free space.") from err


def _spinner() -> Status:
    console = Console(stderr=True, style="dim", markup=False, highlight=False, soft_wrap=True)
    return console.status("")


def _exit(signal_number: int) -> None:
    raise SystemExit(128 + signal_number)


async def _until_stopped(work: Coroutine[None, None, bool]) -> bool:
    """Run the demo, and let a signal unwind it so that the terminal is left in order."""
    demo = asyncio.create_task(work)
    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        demo.cancel()

    for number in _STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop, number)
    try:
        return await demo
    finally:
        if received:
            _exit(received[0])


async def _demo(server: Server, home: Path, sentence: str, page: bool) -> bool:
    note(f"Starting Home Assistant {server.installation.version} and furnishing the house")
    with _spinner():
        await server.start()
    note(f"Home Assistant is at {server.url} until the demo ends.", "bold")
    note(f"Log in as {server.username} with the password {server.password}", "bold")

    key = secrets.token_hex(16)
    settings = _settings(
        home, HASS_URL=server.url, HASS_TOKEN=server.token, API_SERVER_PORT="0", API_SERVER_KEY=key
    )
    start_logging(logging.ERROR, settings.secrets())
    chatting = not sentence and os.isatty(0)
    role = Role.CHAT if chatting else Role.SERVE if page else Role.ONE_OFF
    async with (
        open_app(settings, role) as app,
        serving(settings, lambda _: nullcontext(app)) as api_url,
    ):
        if app.home:
            await app.home.ready()  # Or the integration's first poll would find Hestia degraded.
        own = await assist.add_agent(server.admin, api_url, key)
        await assist.make_default(server.admin, own[0], "Hestia")
        if chatting or page:
            for line in LIVED_IN:
                await app.agent.run(Request(line, _KITCHEN))
            note(f"Hestia's page: {server.url}/hestia. Press A there to open Assist.", "bold")
        if page:
            await asyncio.to_thread(webbrowser.open, f"{server.url}/hestia")
        if page and not chatting:
            await asyncio.Event().wait()
        if chatting:
            note(f'Try "{TOUR[0]}" or "{TOUR[4]}"')
            return await terminal.chat(app)
        if sentence:
            return await _say(app, server.admin, sentence, own)
        succeeded = True
        for line in TOUR:
            print(f"\n> {line}", flush=True)  # noqa: T201
            succeeded &= await _say(app, server.admin, line, own)
        return succeeded


async def _say(app: App, admin: Admin, sentence: str, ignored: Container[str]) -> bool:
    """Run a turn, then show what changed, as Home Assistant itself tells it."""
    before = await _snapshot(admin)
    reply = await terminal.say(app, sentence)
    for entity_id, now in (await _snapshot(admin)).items():
        if (earlier := before.get(entity_id, now)) != now and entity_id not in ignored:
            note(f"  Home Assistant: {entity_id} went from {earlier} to {now}")
    if reply.needs_answer:
        note("To answer a question, run the demo in a terminal and without a sentence.")
    return not terminal.failed(reply)


async def _snapshot(admin: Admin) -> dict[str, str]:
    described = {}
    for state in await admin.send("get_states"):
        values = ((key, state["attributes"].get(key)) for key in _SHOWN_ATTRIBUTES)
        details = "".join(f" ({key} {value})" for key, value in values if value is not None)
        described[state["entity_id"]] = state["state"] + details
    return described


def _settings(home: Path, **variables: str) -> Settings:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return load_settings(home, environ=inherited | variables)


def _local_time_zone() -> str:
    linked = os.path.realpath("/etc/localtime").rpartition("zoneinfo/")[2]
    for name in (os.environ.get("TZ", "").removeprefix(":"), linked):
        with suppress(ValueError, OSError, ZoneInfoNotFoundError):
            return ZoneInfo(name).key
    return "UTC"
