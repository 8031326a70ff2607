"""The limits of the API. Those on size and on turns at once are beside their routes' tests."""

import asyncio
import json
import socket
from contextlib import suppress
from functools import partial
from unittest.mock import patch

import aiohttp
import pytest
from yarl import URL

from hestia.channels.http import connections
from hestia.channels.http.errors import ApiError
from hestia.channels.http.logins import Logins
from hestia.channels.http.wire import CompletionWriter
from tests.support.hestia import until
from tests.support.model import Pause

CHAT = "/v1/chat/completions"
KEY = "the-right-key-0123456789"


async def refusal(response):
    return response.status, (await response.json())["error"]["code"]


async def test_nesting(api, model):
    def nested(depth):
        inner = "[" * (depth - 1) + "]" * (depth - 1)
        return f'{{"messages": [{{"role": "user", "content": "Tell a joke"}}], "x": {inner}}}'

    model.always("Fine.")

    assert (await api.request("POST", CHAT, data=nested(64))).status == 200
    assert (await api.chat("[{" * 200)).status == 200
    for depth in (65, 100_000):
        response = await api.request("POST", CHAT, data=nested(depth))
        assert await refusal(response) == (400, "body_too_deep")


async def test_message_length(api, model):
    model.always("Fine.")

    assert (await api.chat("x" * 65_536)).status == 200
    assert await refusal(await api.chat("x" * 65_537)) == (400, "message_too_long")


async def test_a_hundred_streams_run_at_once_by_default(api, model):
    model.always(pause := Pause(), "Fine.")

    streams = await asyncio.gather(*(api.chat(stream=True) for _ in range(100)))
    await until(lambda: len(model.requests) == 100)
    pause.resume.set()

    assert [b"Fine." in await each.read() for each in streams] == [True] * 100


async def test_guessing_is_refused_while_the_household_carries_on(api, caplog):
    for _ in range(12):
        assert (await api.get("/p/_/v1/health", key=None)).status == 404
        assert (await api.get("/v1/models", key=None)).status == 401
        assert (await api.get("/v1/models", key="one-old-key")).status == 401

    guesses = [await api.get("/v1/models", key=f"guess-{number}") for number in range(11)]

    assert [each.status for each in guesses] == [401] * 9 + [429] * 2
    assert await refusal(guesses[-1]) == (429, "too_many_logins")
    assert 0 < int(guesses[-1].headers["Retry-After"]) <= 600
    assert (await api.get("/v1/models")).status == 200
    assert (await api.get("/v1/health", key=None)).status == 200
    assert (await api.get("/p/_/v1/health", key=None)).status == 404
    assert (caplog.text.count("wrong API keys"), "guess-" in caplog.text) == (1, False)


async def test_a_guesser_does_not_lock_out_a_client_at_the_same_address(api):
    shared = aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))
    async with aiohttp.ClientSession(connector=shared) as session:

        async def status(key):
            headers = {"Authorization": f"Bearer {key}"}
            async with session.get(f"{api.url}/v1/models", headers=headers) as response:
                return response.status

        assert [await status(number) for number in range(11)][-1] == 429
        assert await status(api.key) == 200


def log_in(logins, address, key):
    try:
        logins.check(address, f"Bearer {key}", KEY)
    except ApiError as err:
        return err.response().status
    return 200


def test_guesses_are_forgotten_when_the_time_is_up():
    now = 0
    logins = Logins(lambda: now)

    assert [log_in(logins, "stranger", number) for number in range(11)] == [401] * 10 + [429]
    now = 600
    assert log_in(logins, "stranger", "wrong") == 401


def test_only_the_newest_guessers_are_remembered():
    logins = Logins()
    for number in range(10):
        log_in(logins, "first", number)

    for number in range(1023):
        log_in(logins, f"address-{number}", "wrong")
    assert log_in(logins, "first", "wrong") == 429
    log_in(logins, "one too many", "wrong")

    assert log_in(logins, "first", "wrong") == 401


@pytest.fixture
async def connect():
    """Open a bare connection that has sent some bytes. Gives its reader."""
    writers = []

    async def connect(api, sent=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", URL(api.url).port)
        writer.write(sent.encode())
        writers.append(writer)
        return reader

    yield connect
    for writer in writers:
        writer.close()


async def until_closed(reader):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), 30)


def head(api, length):
    return (
        f"POST {CHAT} HTTP/1.1\r\nHost: hestia\r\nAuthorization: Bearer {api.key}\r\n"
        f"Content-Length: {length}\r\n\r\n"
    )


async def test_a_slow_body(api, connect, monkeypatch):
    monkeypatch.setattr("hestia.channels.http.completions.BODY_TIMEOUT_S", 0.05)

    reader = await connect(api, head(api, 100) + "{")

    assert b" 408 " in await asyncio.wait_for(reader.readline(), 30)


@pytest.fixture
def impatience(monkeypatch):
    """Within `with impatience():`, every connection that is in no turn has waited too long."""
    monkeypatch.setattr(connections, "SWEEP_S", 0.01)
    return partial(patch.object, connections, "IDLE_S", 0)


@pytest.mark.parametrize("stream", [False, True])
async def test_idle_clients_are_dropped_and_a_long_turn_is_not(
    impatience, api, connect, model, stream
):
    model.say(pause := Pause(), "Fine.")
    turn = asyncio.ensure_future(api.chat(stream=stream))
    await until(pause.reached.is_set)
    sent = ("", "GET /hea", "GET /health HTTP/1.1\r\nHost: hestia\r\n\r\n", head(api, 100))
    readers = [await connect(api, each) for each in sent]

    with impatience():
        for reader in readers:
            await until_closed(reader)
    pause.resume.set()

    assert b"Fine." in await (await turn).read()


async def test_a_client_that_does_not_read_is_dropped_when_its_turn_ends(impatience, api, model):
    model.say(pause := Pause(), "Fine.")
    body = json.dumps({"messages": [{"role": "user", "content": "Tell a joke"}], "stream": True})
    # Stands for more of a reply than the buffers of both sockets hold.
    flood = patch.object(CompletionWriter, "event", return_value=b"x" * 32_000_000)

    def is_dropped():
        try:
            client.send(b"\n")
        except ConnectionError:
            return True
        return False

    with flood as event, socket.create_connection(("127.0.0.1", URL(api.url).port)) as client:
        client.sendall((head(api, len(body)) + body).encode())
        await until(pause.reached.is_set)
        with impatience():
            pause.resume.set()
            await until(is_dropped, 30)

    assert event.called
    assert (await (await api.get("/health/detailed")).json())["active_agents"] == 0


async def test_idle_clients_make_room_for_a_new_one(start_api, connect, monkeypatch):
    monkeypatch.setattr("hestia.channels.http.connections.MAX_WAITING", 5)
    api = await start_api()

    idle = [await connect(api) for _ in range(20)]

    assert (await api.get("/v1/models")).status == 200
    for reader in idle[:15]:
        await until_closed(reader)
    assert not idle[-1].at_eof()
