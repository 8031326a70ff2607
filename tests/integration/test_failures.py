"""Turns that do not succeed. The `log` fixture checks that no server text is logged."""

import asyncio

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

from custom_components.hermes_conversation import api
from tests.integration.server import (
    DONE,
    DROP,
    HEALTH,
    LEAK,
    Pause,
    chunk,
    hang_up,
    plain,
    stream,
    words,
)
from tests.integration.support import (
    STREAMS,
    Assistant,
    add_entry,
    chat_log,
    is_error,
    listens,
    reauth_flows,
    speech,
    until,
)

ANSWER = {"choices": [{"message": {"content": LEAK}, "finish_reason": "stop"}]}
ERROR = {"error": {"message": LEAK}}
BROKEN_ENDS = {
    "just stops": ((), "malformed"),
    "stops before DONE": ((chunk(None, "stop"),), "malformed"),
    "drops": ((DROP,), "unreachable"),
    "bad JSON": ((f"data: {LEAK}\n\n".encode(), DONE), "malformed"),
    "bad UTF-8": ((b'data: {"a": "\xff"}\n\n', DONE), "malformed"),
    "a list": ((b"data: []\n\n", DONE), "malformed"),
    "bad choices": ((b'data: {"choices": [7]}\n\n', DONE), "malformed"),
    "bad content": ((chunk(7), DONE), "malformed"),
    "endless line": ((b"data: " + b"x" * 1_100_000,), "malformed"),
    "endless event": (((b"data: " + b"x" * 1000 + b"\n") * 1100, b"\n", DONE), "malformed"),
    "endless reply": ((chunk("x" * 100_001), DONE), "malformed"),
    "error": ((chunk(LEAK, "error"), DONE), "server"),
    "length": ((chunk(None, "length"), DONE), "server"),
    "error object": ((chunk(**ERROR), DONE), "server"),
    "error event": ((f"event: error\ndata: {LEAK}\n\n".encode(), DONE), "server"),
    "incomplete": ((chunk(None, "stop", hermes={"completed": False}), DONE), "server"),
    "failed": ((chunk(None, "stop", hermes={"failed": True, "error": LEAK}), DONE), "server"),
}
FAILURES = {
    "401": (plain(ERROR, 401), "auth"),
    "403": (plain(ERROR, 403), "auth"),
    "400": (plain(ERROR, 400), "server"),
    "404": (plain(ERROR, 404), "unsupported"),
    "429": (plain(ERROR, 429), "server"),
    "500": (plain(ERROR, 500), "server"),
    "307": (plain(ERROR, 307, Location="/v1/chat/completions"), "redirect"),
    "proxy error": (plain(f"<html>{LEAK}", 502), "server"),
    "proxy login": (plain(f"<html>{LEAK}"), "malformed"),
    "no choices": (plain({"choices": []}), "malformed"),
    "hangs up": (hang_up, "unreachable"),
    "header says incomplete": (plain(ANSWER, **{"X-Hermes-Completed": "false"}), "server"),
    "body says incomplete": (plain(ANSWER | {"hermes": {"partial": True}}), "server"),
    "half a marker": (stream(chunk("NO_RE"), DROP), "unreachable"),
    **{name: (stream(*end), category) for name, (end, category) in BROKEN_ENDS.items()},
}


def ending(events):
    return events[-1]["status"], events[-1].get("error_category")


@pytest.fixture
async def lamp(hass):
    async_expose_entity(hass, "conversation", "input_boolean.lamp", True)
    await hass.services.async_call("input_boolean", "turn_off", {"entity_id": "all"}, True)
    yield lambda: hass.states.get("input_boolean.lamp").state
    async_expose_entity(hass, "conversation", "input_boolean.lamp", False)


@pytest.mark.parametrize(("answer", "category"), FAILURES.values(), ids=FAILURES)
async def test_a_failure_is_one_post_and_a_short_apology(
    hass, assistant, server, events, lamp, answer, category
):
    assistant.set(continued_conversation_mode="always", fallback_to_assist=True)
    server.queue(answer)

    result = await assistant("turn on the lamp")
    await hass.async_block_till_done()

    assert ending(events) == ("failed", category)
    assert (is_error(result), listens(result), len(server.seen), lamp()) == (True, False, 1, "off")
    assert "assistant" in speech(result)
    assert LEAK not in f"{speech(result)} {events} {hass.states.async_all()}"
    assert len(reauth_flows(hass)) == (category == "auth")


@pytest.mark.parametrize("name", ["just stops", "drops", "bad JSON", "error", "length"])
async def test_what_was_already_spoken_is_kept(hass, assistant, server, events, name):
    end, category = BROKEN_ENDS[name]
    assistant.set(continued_conversation_mode="always")
    server.queue(stream(chunk("The door is"), *end))

    result = await assistant()

    assert ending(events) == ("partial" if STREAMS else "failed", category)
    assert (speech(result) == "The door is") == STREAMS
    assert (listens(result), len(server.chats)) == (False, 1)
    if STREAMS:
        with chat_log(hass, result.conversation_id) as log:
            assert log.content[-1].content == "The door is"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ({"hestia": {}, "hermes": {"partial": False}}, "did nothing"),
        ({"hestia": {}, "hermes": {"partial": True}}, "may have done"),
        ({"hermes": {"partial": False}}, "may have done"),
    ],
)
async def test_only_hestia_can_promise_that_nothing_was_done(assistant, server, flags, said):
    server.queue(stream(chunk(None, "error", **flags), DONE))

    assert said in speech(await assistant())


async def test_something_other_than_http_is_not_quoted(assistant, server, events):
    async def babble(request):
        request.transport.write(f"{LEAK}\r\n\r\n".encode())
        return await hang_up(request)

    server.queue(babble)

    assert LEAK not in speech(await assistant())
    assert ending(events) == ("failed", "malformed")


@pytest.mark.parametrize("answer", [Pause, lambda: stream(Pause())], ids=["headers", "body"])
async def test_a_hang_times_out(assistant, server, events, answer):
    assistant.set(timeout=0.1, fallback_to_assist=True)
    server.queue(answer())

    assert "took too long" in speech(await assistant())
    assert ending(events) == ("failed", "timeout")


async def test_keepalives_do_not_hold_a_turn_for_ever(assistant, server, events, monkeypatch):
    monkeypatch.setattr(api, "MIN_STREAM_TIMEOUT_S", 0.2)
    assistant.set(timeout=0.2)
    server.queue(stream(*[b": keepalive\n\n"] * 100_000))

    await assistant()

    assert ending(events) == ("failed", "timeout")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en-GB", "can't reach"),
        ("de-CH", "nicht erreichen"),
        ("fr", "joindre"),
        ("es", "conectar"),
        ("nl_BE", "niet bereiken"),
        ("it", "raggiungere"),
        ("pl", "połączyć się"),
        ("sv", "can't reach"),
        ("*", "can't reach"),
    ],
)
async def test_the_apology_is_in_the_speaker_s_language(assistant, server, events, language, words):
    await server.stop()

    assert words in speech(await assistant(language=language))
    assert ending(events) == ("failed", "unreachable")


@pytest.mark.parametrize(("allowed", "state"), [(None, "off"), (True, "on")])
async def test_built_in_assist_steps_in_only_if_allowed(
    assistant, server, events, lamp, allowed, state
):
    assistant.set(fallback_to_assist=allowed)
    await server.stop()

    result = await assistant("turn on the lamp", "down")

    assert (lamp(), is_error(result), result.conversation_id) == (state, not allowed, "down")
    assert ending(events) == ("failed", "unreachable")


async def test_a_server_that_starts_ignoring_profiles_gets_no_turn(hass, server, events, lamp):
    settings = server.settings | {"profile": "worker", "profile_route": "native"}
    assistant = Assistant(hass, await add_entry(hass, settings))
    assistant.set(fallback_to_assist=True)
    server.routes["/p/_/v1/health"] = plain(HEALTH)
    server.seen.clear()

    await assistant("turn on the lamp", agent_id=assistant.entry.entry_id)

    assert (server.trail, lamp()) == ([("/p/_/v1/health", False)], "off")
    assert ending(events) == ("failed", "unsupported")


async def test_a_fallback_speaker_that_is_gone_costs_only_a_warning(assistant, log):
    speaker = {"fallback_media_player": "no entity", "fallback_tts_engine": "tts.gone"}
    assistant.set(always_speak_fallback=True, **speaker)

    assert speech(await assistant(device_id="hall")) == "Fine."
    await until(lambda: any("Check the fallback options" in line for line in log))
    assert not any("Fine." in line for line in log)


async def test_a_caller_that_gives_up_cancels_the_request(assistant, server, events):
    server.queue(words("Let me", pause := Pause()))
    turn = asyncio.create_task(assistant())
    await pause.reached.wait()

    turn.cancel()

    with pytest.raises(asyncio.CancelledError):
        await turn
    await pause.abandoned.wait()
    assert ending(events) == ("cancelled", None)
    assert assistant.state("active_conversation_requests").state == "0"


async def test_unloading_cancels_the_request_and_still_answers(hass, assistant, server, events):
    server.queue(words(pause := Pause()))
    turn = asyncio.create_task(assistant())
    await pause.reached.wait()

    await hass.config_entries.async_unload(assistant.entry.entry_id)

    assert "interrupted" in speech(await turn)
    await pause.abandoned.wait()
    assert [event["status"] for event in events] == ["started", "cancelled"]
    with pytest.raises(ValueError, match="not found"):
        await assistant(agent_id=assistant.entry.entry_id)


@pytest.mark.parametrize("fault", ["chunk", "gzip"])
async def test_a_broken_transfer_is_a_failure_like_any_other(assistant, server, events, fault):
    async def garble(request):
        encoding = "Content-Encoding: gzip\r\n" if fault == "gzip" else ""
        head = f"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n{encoding}"
        request.transport.write(f"{head}Transfer-Encoding: chunked\r\n\r\n".encode())
        await asyncio.sleep(0.05)
        size = f"{len(LEAK):x}\r\n" if fault == "gzip" else ""
        request.transport.write(f"{size}{LEAK}\r\n".encode())
        await Pause()()

    assistant.set(timeout=0.5)
    server.queue(garble)

    async with asyncio.timeout(30):
        result = await assistant()

    assert (is_error(result), events[-1]["status"], len(server.chats)) == (True, "failed", 1)
    assert "error_category" in events[-1]
