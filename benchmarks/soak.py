"""Keep `hestia serve` busy in a large, noisy house, and fail unless its resources level off."""

import argparse
import asyncio
import itertools
import random
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import astuple, dataclass
from statistics import median
from typing import Any

import aiohttp

from benchmarks.agents import PATIENCE_S, Endpoint, client
from benchmarks.model import BRIGHTEN, CHAT, DARKEN, scripted_model
from benchmarks.stage import KEY, Served, house_of, percentile, serve
from tests.support.hass import Hass, boot
from tests.support.processes import wait_until

EVENTS_PER_S = 200
CLIENTS = 50
PAUSE_S = 1.0
"""The mean time between a client's turns."""
RENAME_S = 30
SAMPLES = 10
"""In each third of the run."""
MEMORY_SLACK = 1.02

_LAMP_ON, _LAMP_OFF = "turn on the desk lamp", "turn off the desk lamp"
# What a client says, and words that a right reply has.
_SENTENCES = (
    (_LAMP_ON, "Desk Lamp", " on"),
    (_LAMP_OFF, "Desk Lamp", " off"),
    ("how warm is the bedroom", "18.5"),
    ("turn on the lights", "?"),  # The question stays open.
    ("remind me in two seconds to stretch", "stretch"),
)
_WATCH = "whenever the hall motion sensor detects motion, tell me"
_PHONE = "notify.phone"


@dataclass(frozen=True, slots=True)
class Usage:
    """What the process holds."""

    memory_mib: float
    tasks: int
    files: int
    threads: int


class Soak:
    """The house's noise and the clients. Whatever goes wrong for one of them ends the run."""

    def __init__(self, hass: Hass, served: Served, meters: list[dict]) -> None:
        self.done: Counter[str] = Counter()
        self.everyday_ms: list[float] = []
        self._hass = hass
        self._served = served
        self._meters = meters
        self._api = Endpoint(f"{served.url}/v1", KEY)
        self._random = random.Random(9)
        self._until = 0.0
        # One client at a time has a light: a change that another undoes is rightly not confirmed.
        lamp, ceiling = asyncio.Lock(), asyncio.Lock()
        self._locks = {_LAMP_ON: lamp, _LAMP_OFF: lamp, BRIGHTEN: ceiling, DARKEN: ceiling}

    def usage(self) -> Usage:
        """Return what the process holds now."""
        process = self._served.process
        memory_mib = process.memory_info().rss / 2**20
        return Usage(memory_mib, self._served.tasks(), process.num_fds(), process.num_threads())

    async def prepare(self) -> None:
        """Wait for the house, and set a watch that has to look at each event."""
        async with client() as session, asyncio.timeout(PATIENCE_S):
            while "18.5" not in await self._say(session, "how warm is the bedroom"):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            if "tell you" not in (reply := await self._say(session, _WATCH)):
                raise ValueError(reply)

    async def run(self, seconds: float, samples: int) -> list[Usage]:
        """Return the usage at even intervals."""
        self._until = time.monotonic() + seconds
        usages = []
        async with client() as session, asyncio.TaskGroup() as group:
            group.create_task(self._noise(session))
            group.create_task(self._renames())
            for number in range(CLIENTS):
                group.create_task(self._client(session, number))
            for left in reversed(range(samples)):
                await asyncio.sleep(self._until - time.monotonic() - left * seconds / samples)
                usages.append(await asyncio.to_thread(self.usage))
        return usages

    async def _say(self, session: aiohttp.ClientSession, text: str, **metadata: str) -> str:
        body = {"messages": [{"role": "user", "content": text}], "metadata": metadata}
        async with self._post(session, body) as response:
            return (await response.json())["choices"][0]["message"]["content"]

    def _post(self, session: aiohttp.ClientSession, body: dict) -> Any:
        headers = {"Authorization": f"Bearer {KEY}"}
        url = f"{self._api.url}/chat/completions"
        return session.post(url, json=body, headers=headers, raise_for_status=True)

    async def _noise(self, session: aiohttp.ClientSession) -> None:
        """Change the meters in turn, and catch up after any delay."""
        headers = {"Authorization": f"Bearer {self._hass.token}"}

        async def change(meter: dict) -> None:
            self.done["events"] += 1
            body = {"state": str(100 + self.done["events"]), "attributes": meter["attributes"]}
            url = f"{self._hass.url}/api/states/{meter['entity_id']}"
            async with session.post(url, json=body, headers=headers, raise_for_status=True):
                pass

        meters, due = itertools.cycle(self._meters), time.monotonic()
        while time.monotonic() < self._until:
            await asyncio.gather(*map(change, itertools.islice(meters, EVENTS_PER_S // 10)))
            due += 0.1
            await asyncio.sleep(due - time.monotonic())

    async def _renames(self) -> None:
        """Make Hestia gather the house's names again."""
        while time.monotonic() + RENAME_S < self._until:
            await asyncio.sleep(RENAME_S)
            self.done["renames"] += 1
            name = f"Porch Light {self.done['renames']}"
            await self._hass.admin.send(
                "config/entity_registry/update", entity_id="light.porch", name=name
            )

    async def _client(self, session: aiohttp.ClientSession, number: int) -> None:
        while time.monotonic() < self._until:
            await asyncio.sleep(self._random.uniform(0, 2 * PAUSE_S))
            # Half of the turns open a conversation that is never used again.
            chat = self._random.choice((str(number), secrets.token_hex(8)))
            await self._turn(session, self._random.random(), chat)
            self.done["turns"] += 1

    async def _turn(self, session: aiohttp.ClientSession, draw: float, chat: str) -> None:
        if draw < 0.05:
            body = {"messages": [{"role": "user", "content": CHAT}], "stream": True}
            async with self._post(session, body) as response:
                response.close()  # The client leaves.
        elif draw < 0.4:
            text = self._random.choice((CHAT, CHAT, BRIGHTEN, DARKEN))
            async with self._locks.get(text, nullcontext()):
                await self._api.ask(session, text, conversation_id=chat)
        else:
            text, *expected = self._random.choice(_SENTENCES)
            async with self._locks.get(text, nullcontext()):
                started = time.perf_counter()
                reply = await self._say(session, text, conversation_id=chat)
            if not all(words in reply for words in expected):
                raise ValueError(f"{text!r} got {reply!r}")
            self.everyday_ms.append(1000 * (time.perf_counter() - started))
            self.done["reminders"] += text.startswith("remind")


def soak(hass: Hass, seconds: float, samples: int) -> tuple[Soak, list[Usage]]:
    """Run the load. Afterwards each reminder must have arrived once, and every task have ended."""
    meters = [state for key, state in hass.states().items() if "_meter_" in key]
    with (
        scripted_model() as model,
        serve({**hass.env, **model.environ, "HASS_HOME_CHANNEL": _PHONE}) as served,
    ):
        load = Soak(hass, served, meters)
        asyncio.run(load.prepare())
        idle = load.usage()
        try:
            usages = asyncio.run(load.run(seconds, samples))
        except ExceptionGroup as err:
            err.add_note(served.log)
            raise
        wait_until(lambda: len(hass.commands(_PHONE)) >= load.done["reminders"])
        wait_until(lambda: load.usage().tasks <= idle.tasks)
        if (arrived := len(hass.commands(_PHONE))) != load.done["reminders"]:
            raise ValueError(f"{arrived} reminders arrived, of {load.done['reminders']}.")
        if " ERROR " in served.log or " WARNING " in served.log:
            raise ValueError(served.log)
    return load, usages


def growing(earlier: Sequence[Usage], later: Sequence[Usage]) -> list[str]:
    """Return what has not levelled off. A count varies with the load, so its floor is judged."""
    before, after = (median(each.memory_mib for each in part) for part in (earlier, later))
    return ["memory"] * (after > MEMORY_SLACK * before) + [
        name
        for name in ("tasks", "files", "threads")
        if min(getattr(each, name) for each in later) > max(getattr(each, name) for each in earlier)
    ]


def main() -> None:
    """Print the median usage in each third of the run."""
    parser = argparse.ArgumentParser("python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--entities", type=int, default=20_000)
    options = parser.parse_args()
    seconds = 60 * options.minutes
    with boot(house_of(options.entities)) as hass:
        load, usages = soak(hass, seconds, 3 * SAMPLES)
    thirds = [usages[start : start + SAMPLES] for start in range(0, len(usages), SAMPLES)]
    print("| Third | Memory, MiB | Tasks | Open files | Threads |\n|---|---|---|---|---|")
    for name, third in zip(("First", "Second", "Last"), thirds, strict=True):
        memory, *counts = map(median, zip(*map(astuple, third), strict=True))
        print(f"| {name} | {memory:.1f} | {' | '.join(f'{count:.0f}' for count in counts)} |")
    print("\n" + ", ".join(f"{count:,} {name}" for name, count in load.done.items()))
    p50, p95 = (percentile(load.everyday_ms, share) for share in (0.5, 0.95))
    print(f"{load.done['events'] / seconds:.0f} events a second")
    print(f"An everyday sentence took {p50:.1f} ms (p95 {p95:.1f} ms)")
    if names := growing(*thirds[1:]):
        raise SystemExit(f"Still growing: {', '.join(names)}")


if __name__ == "__main__":
    main()
