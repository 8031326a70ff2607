"""What the benchmarks share: a house, a running Hestia, and percentiles."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from hestia.demo.house import DEMO_HOUSE, House, load_house

KEY = "benchmark-key-0123456789abcdef"
SATELLITE = "assist_satellite.kitchen"
KITCHEN_LIGHTS = ["light.kitchen_ceiling", "light.kitchen_counter"]


@dataclass(frozen=True, slots=True)
class Served:
    """A `hestia serve` process."""

    url: str
    home: Path
    process: psutil.Popen

    @property
    def log(self) -> str:
        """What it has logged."""
        return (self.home / "serve.log").read_text()

    def tasks(self) -> int:
        """Return how many asyncio tasks it has."""
        self.process.send_signal(signal.SIGUSR1)
        return int(self.process.stdout.readline())


class Socket:
    """A WebSocket to Home Assistant that stays open, for one command at a time."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self._ids = count(1)

    async def send(self, command: str, /, **fields: Any) -> Any:
        """Return a command's result. An error ends the run."""
        await self._socket.send_json({"id": next(self._ids), "type": command, **fields})
        reply = await self._socket.receive_json()
        if not reply["success"]:
            raise SystemExit(f"{command} failed: {reply['error']}")
        return reply["result"]


@asynccontextmanager
async def socket_to(session: aiohttp.ClientSession, url: str, token: str) -> AsyncIterator[Socket]:
    """Log in to Home Assistant."""
    async with session.ws_connect(f"{url}/api/websocket", max_msg_size=0) as socket:
        await socket.receive_json()
        await socket.send_json({"type": "auth", "access_token": token})
        await socket.receive_json()
        yield Socket(socket)


def house_of(entities: int, *, recorder: bool = False) -> House:
    """Return the demo house, filled up to this many entities. A small one has only its kitchen."""
    house = load_house(DEMO_HOUSE)
    if not recorder or entities < len(house.entities):
        config = {"scene": house.config["scene"]}
        house = house.model_copy(update={"config": config, "energy": {}})
    if entities < len(house.entities):
        kept = [each for each in house.entities if each.id in (*KITCHEN_LIGHTS, SATELLITE)]
        house = house.model_copy(update={"entities": kept, "config": {}, "expose": {}})
    return house.with_filler(entities - len(house.entities))


@contextmanager
def serve(environ: Mapping[str, str]) -> Iterator[Served]:
    """Run `hestia serve` in an empty home directory, with none of the caller's settings."""
    with tempfile.TemporaryDirectory(prefix="hestia-benchmark-") as home:
        variables = {"PATH": os.environ["PATH"], "HESTIA_HOME": home, **environ}
        with (
            Path(home, "serve.log").open("w") as log,
            psutil.Popen(
                [sys.executable, "-m", "benchmarks.probed", "serve"],
                env={**variables, "API_SERVER_PORT": "0", "API_SERVER_KEY": KEY},
                cwd=Path(__file__).parents[1],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            ) as process,
        ):
            try:
                yield Served(process.stdout.readline().split()[-1], Path(home), process)
            finally:
                process.terminate()


def percentile(samples: Sequence[float], share: float) -> float:
    """Return the sample that this share of them does not exceed."""
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]
