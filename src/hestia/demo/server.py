"""Run one Home Assistant process on loopback."""

import asyncio
import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp

from hestia.demo import INSIDE, DemoError
from hestia.demo.admin import Admin, onboard
from hestia.demo.house import House, merge_config
from hestia.demo.install import Installation
from hestia.errors import HomeAuthError, HomeUnreachableError

HOST = "127.0.0.1"
SIMULATOR = "simulated_house"

_START_TIMEOUT_S = 600  # A first start compiles bytecode, which is slow on a Raspberry Pi.
_STOP_TIMEOUT_S = 30
_POLL_S = 0.1
# From this release on, `http:` in YAML is a five-minute trial, and storage holds the setting.
_HTTP_IN_STORAGE = (2026, 10)
# Everything else stays out, which includes the user's keys and proxies.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")
_LOGGED_ERROR = re.compile(r"^(?:\S+ \S+ (?:ERROR|CRITICAL) \(.*?\) |(?=[\w.]+Error: ))(.+)", re.M)


class Server:
    """A Home Assistant with a simulated house. It never outlives the process that started it."""

    def __init__(
        self,
        installation: Installation,
        folder: Path,
        house: House,
        components: Iterable[Path] = (),
    ) -> None:
        """Prepare to run in `folder`, with the custom integrations in `components`."""
        self.installation = installation
        self.folder = folder
        self.log = folder / "output.log"
        self.port = 0
        self.username = "demo"
        self.password = secrets.token_hex(4)
        self.token = ""
        self._house = house
        self._components = (INSIDE / SIMULATOR, *components)
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        """Return the address, which stays the same across restarts."""
        return f"http://{HOST}:{self.port}"

    @property
    def admin(self) -> Admin:
        """Return a client that acts as the owner."""
        return Admin(self.url, self.token)

    @property
    def pid(self) -> int | None:
        """Return the id of the process, and of its group, until it is stopped."""
        return self._process.pid if self._process else None

    async def start(self) -> None:
        """Start, and return once the whole house is there."""
        if self._process:
            return
        process = self._spawn()
        try:
            async with asyncio.timeout(_START_TIMEOUT_S):
                await self._until_ready(process)
        except BaseException as err:
            self.kill()
            if isinstance(err, TimeoutError):
                raise self._failure(f"did not start within {_START_TIMEOUT_S} s") from err
            raise

    def stop(self) -> None:
        """Shut down in good order, so that a later `start` finds everything saved."""
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_STOP_TIMEOUT_S)
        self.kill()

    def kill(self) -> None:
        """End the process and its children at once, as a power cut would."""
        if not (process := self._process):
            return
        # macOS answers with a PermissionError when only a zombie is left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        self._process = None

    def _spawn(self) -> "subprocess.Popen[bytes]":
        is_new = not self.port
        self.port = _free_port(self.port)
        if is_new:
            self._configure()
        launch = (self.installation.python, "-I", INSIDE / "launch.py")
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                (*launch, "--config", self.folder, "--skip-pip", "--log-no-color"),
                stdin=subprocess.PIPE,  # The launcher stops when this closes.
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env={name: os.environ[name] for name in _INHERITED if name in os.environ},
                start_new_session=True,  # Ctrl+C in the chat must not reach it.
            )
        return self._process

    def _configure(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for component in self._components:
            target = self.folder / "custom_components" / component.name
            shutil.copytree(component, target, ignore=shutil.ignore_patterns("__pycache__"))
        core = {"name": "Home", "time_zone": "UTC", "unit_system": "metric", "country": "GB"}
        base = {"homeassistant": {**core, "internal_url": self.url}}
        config = merge_config(base, self._house.config)
        http = {"server_host": [HOST], "server_port": self.port}
        if self.installation.release < _HTTP_IN_STORAGE:
            config = merge_config(config, {"http": http})
        # JSON is YAML. The editor's own files are included, as in a new installation.
        text = json.dumps(config, ensure_ascii=False, indent=1, default=str).removesuffix("\n}")
        for domain in ("automation", "scene"):
            self._write(f"{domain}s.yaml", [])
            text += f',\n "{domain} editor": !include {domain}s.yaml'
        (self.folder / "configuration.yaml").write_text(f"{text}\n}}\n", "utf-8")
        self._write("house.json", self._house.model_dump(mode="json"))
        self._store("http", 1, http)
        # Marked as done, because doing them would set up online weather, radio and speech.
        self._store("onboarding", 4, {"done": ["core_config", "analytics", "integration"]})

    def _store(self, key: str, version: int, data: dict[str, Any]) -> None:
        self._write(f".storage/{key}", {"version": version, "key": key, "data": data})

    def _write(self, name: str, data: object) -> None:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(data, ensure_ascii=False, indent=1, default=str), "utf-8")

    async def _until_ready(self, process: "subprocess.Popen[bytes]") -> None:
        first_start = not self.token
        while not await self._is_running():
            if process.poll() is not None:
                raise self._failure("stopped while starting")
            await asyncio.sleep(_POLL_S)
        if first_start:
            with suppress(aiohttp.ClientResponseError):  # The log has the better explanation.
                await self.admin.add_integration(SIMULATOR)
            await self.admin.expose(self._house.expose)
        if SIMULATOR not in await self.admin.send("get_services"):
            raise self._failure("could not build the house")

    async def _is_running(self) -> bool:
        # HTTP answers well before the start is complete, and drops connections if that fails.
        try:
            self.token = self.token or await onboard(self.url, self.username, self.password)
            return bool((await self.admin.send("get_config"))["state"] == "RUNNING")
        except (aiohttp.ClientResponseError, HomeAuthError) as err:
            raise self._failure("refused the login") from err
        except (aiohttp.ClientError, HomeUnreachableError):
            return False

    def _failure(self, what: str) -> DemoError:
        errors = _LOGGED_ERROR.findall(self.log.read_text(errors="replace"))
        return DemoError(
            f"Home Assistant {what}: {errors[-1] if errors else 'it logged no error'}. "
            f"If its installation is damaged, delete {self.installation.folder} and try again."
        )


def _free_port(wanted: int) -> int:
    """Return `wanted` if it is free, or any free port for 0."""
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as err:
        raise DemoError(f"Port {wanted} is in use. Stop the program that holds it.") from err
