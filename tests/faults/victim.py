"""Run Hestia again and again, each time killed at a random moment. Prints what it acknowledged.

Each life is a fork of this process, which spares as many starts of Python.
"""

import asyncio
import os
import random
import signal
import sys
import time
import traceback

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.tools import notify
from hestia.wake.wakes import NOTIFY, Call, Destination, Kind, Wake

PHONE = Destination(NOTIFY, "phone")
MESSAGES_PER_ACTION = 3
PATIENT_EVERY = 8


async def live(life, ready):
    notify.TITLE = str(life)
    async with open_app(load_settings(), Role.SERVE) as app:
        await app.home.ready()
        # However slow the machine is, some lives last until they have sent a message.
        queue, patient = app.scheduler.queue, life % PATIENT_EVERY == 0
        if not patient:
            os.write(ready, b".")
        before = await queue.log(1, PHONE)
        for number in range(4 * life, 4 * life + 4):
            calls = (Call("light", "turn_on", ("light.desk_lamp",), {"brightness": number + 1}),)
            await queue.add(Wake(Kind.ACTION, time.time(), f"<{number + 1}>", calls=calls))
            os.write(1, f"action {number + 1}\n".encode())
            for part in range(MESSAGES_PER_ACTION):
                text = str(number * MESSAGES_PER_ACTION + part)
                await queue.add(Wake(Kind.MESSAGE, time.time(), text, PHONE))
                os.write(1, f"message {text}\n".encode())
        if patient:
            while await queue.log(1, PHONE) == before and await queue.waiting(Kind.MESSAGE):
                await asyncio.sleep(0.005)
            os.write(ready, b".")
        await asyncio.Event().wait()


async def warm_up():
    async with open_app(load_settings()) as app:
        await app.home.ready()


def main(lives):
    asyncio.run(warm_up())
    chance = random.Random(6)
    for life in range(lives):
        reader, writer = os.pipe()
        if (pid := os.fork()) == 0:
            try:
                asyncio.run(live(life, writer))
            finally:
                traceback.print_exc()
                os._exit(1)
        os.close(writer)
        assert os.read(reader, 1), "It did not start."
        time.sleep(chance.uniform(0, 0.12))
        os.kill(pid, signal.SIGKILL)
        assert os.WTERMSIG(os.waitpid(pid, 0)[1]) == signal.SIGKILL
        os.close(reader)


if __name__ == "__main__":
    main(int(sys.argv[1]))
