"""Put loose sentences to a real small model: `python -m benchmarks.small_model [FIRST]`."""

import asyncio
import os
import socket
import subprocess
import sys
from collections import Counter

import aiohttp
import psutil

from evaluation.memory.household import Household, open_household
from hestia.origin import HTTP, Origin
from tests.support import llama

CHECKPOINT = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SENTENCES = {
    "I can't see a thing in the garage": "light.turn_on light.garage",
    "the hall doesn't need to be lit any more": "light.turn_off light.hall",
    "get some air moving in the bedroom": "fan.turn_on fan.bedroom",
    "I could murder a coffee, fire up the machine": "switch.turn_on switch.coffee_machine",
    "let some daylight into the bedroom": "cover.open_cover cover.bedroom_blinds",
    "the neighbours can see right into the living room": (
        "cover.close_cover cover.living_room_blinds"
    ),
    "the lawn looks parched, give it a drink": "valve.open_valve valve.sprinkler",
    "there are crumbs all over the floor, send the robot round": ("vacuum.start vacuum.robot"),
    "we've run out of washing powder": "todo.add_item todo.shopping_list",
    "make it a toasty 22 degrees": "climate.set_temperature climate.thermostat",
    "I fancy watching some telly": "media_player.turn_on media_player.tv",
    "light the porch for the pizza guy": "light.turn_on light.porch",
    "give me a shout in ten minutes for the pasta": "wake",
    "I'm off to have a bath, light it up in there": "light.turn_on light.bathroom",
    "crank the desk lamp all the way": "light.turn_on light.desk_lamp",
    "do I need a coat out there": "?",
    "did anybody leave a window open by any chance": "?",
    "could a burglar just walk in the front door": "?",
    "has the freezer still got power": "?",
    "who wrote Pride and Prejudice": "",
    "my sister has a lovely floor lamp": "",
    "leave the hall light alone": "",
    "I opened the garage door yesterday": "",
    "tell me a joke about robots": "",
    "whatever you do, keep the freezer running": "",
}
"""Model-labelled, for the demo house: the call that is wanted, `?` for a question, or nothing."""


async def verdict(talk: Household, text: str, wanted: str) -> str:
    """Say a sentence, and yes to whatever is offered."""
    origin, wakes = Origin(HTTP, chat=text), len(await talk.stored("wakes"))
    reply = await talk(text, origin)
    if not reply.used_model:
        return "needs no model"
    if not reply.text.startswith("Do you mean"):
        return "missed" if wanted else "left alone"
    talk.home.calls.clear()
    await talk("yes", origin)
    done = [f"{service} {data.get('entity_id')}" for service, data in talk.home.calls]
    done += ["wake"] * (len(await talk.stored("wakes")) - wakes)
    return "right" if wanted in done else "wrong offer"


async def measure(url: str, server: psutil.Process, first: int) -> None:
    """Print each sentence's verdict, and the server's CPU time for it."""
    async with aiohttp.ClientSession() as session:
        for _ in range(120):
            try:
                async with session.get(f"{url}/models", raise_for_status=True):
                    break
            except aiohttp.ClientError:
                await asyncio.sleep(0.5)
    model = {"base_url": url, "default": CHECKPOINT, "first_token_timeout": 280}
    verdicts: Counter[str] = Counter()
    async with open_household(config={"model": model}) as talk:
        for text, wanted in [*SENTENCES.items()][first:]:
            before_s = sum(server.cpu_times()[:2])
            verdicts[found := await verdict(talk, text, wanted)] += 1
            print(f"{sum(server.cpu_times()[:2]) - before_s:5.1f} s  {found:14}  {text}")
    print(dict(verdicts))


def main() -> None:
    """Run llama-server on one thread."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--jinja --port {port} -t 1 -tb 1 -np 1 -c 1024 --temp 0 --no-warmup".split()
    command = [llama.server(), "-m", llama.gguf(CHECKPOINT), *options]
    environ = os.environ | {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=environ, stderr=subprocess.DEVNULL) as server:
        try:
            first = int(sys.argv[1]) if sys.argv[1:] else 0
            asyncio.run(measure(f"http://127.0.0.1:{port}/v1", psutil.Process(server.pid), first))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
