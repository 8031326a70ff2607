import asyncio
import json
import re
import sqlite3
from contextlib import closing

import openai
import pytest

from hestia.agent.agent import Agent
from hestia.agent.events import Reply, Text
from hestia.channels.http import completions, idempotency, server
from tests.support.model import DROP, Pause

SESSION = "X-Hermes-Session-Id"
ONCE = {"Idempotency-Key": "once"}
STORY = [{"role": "user", "content": "Tell me a story"}]


async def happens(event):
    assert await asyncio.to_thread(event.wait, 20)


async def chunks_of(response):
    *frames, done = (await response.text()).strip().split("\n\n")
    assert done == "data: [DONE]"
    return [json.loads(frame.partition("data: ")[2]) for frame in frames if frame[0] != ":"]


async def text_of(response):
    return (await response.json())["choices"][0]["message"]["content"]


def seen_by(model):
    return json.dumps(model.requests[-1]["messages"])


async def test_plain_reply_through_the_openai_client(api, model):
    model.say("Once ", "upon a time.")

    async with api.openai() as client:
        reply = await client.chat.completions.create(model="anything", messages=STORY)

    assert re.fullmatch("chatcmpl-[0-9a-f]{29}", reply.id)
    assert (reply.model, reply.object, reply.usage.total_tokens) == (
        "anything",
        "chat.completion",
        15,
    )
    assert reply.choices[0].message.content == "Once upon a time."
    assert reply.choices[0].finish_reason == "stop"
    assert "hermes" not in reply.model_extra


async def test_text_is_streamed_before_the_model_has_finished(api, model):
    model.say("Once ", pause := Pause(), "upon a time.")

    async with api.openai() as client:
        stream = await client.chat.completions.create(model="m", messages=STORY, stream=True)
        assert (await anext(stream)).choices[0].delta.role == "assistant"
        first = (await anext(stream)).choices[0].delta.content
        pause.resume.set()
        *middle, last = [chunk async for chunk in stream]

    assert first.startswith("Once")
    assert first + "".join(c.choices[0].delta.content for c in middle) == "Once upon a time."
    assert (last.choices[0].finish_reason, last.usage.total_tokens) == ("stop", 15)


async def test_events_that_are_waiting_go_out_together(api, monkeypatch):
    seen = asyncio.Event()

    async def run(_agent, _request, listener, _on_reply):
        for word in ("One", "Two", "Three"):
            await listener(Text(word))
        await seen.wait()
        await listener(Text("Last"))
        return Reply("OneTwoThreeLast")

    monkeypatch.setattr(Agent, "run", run)
    response = await api.chat(stream=True)
    writes, piece = [], b""
    async for data, is_whole in response.content.iter_chunks():
        piece += data
        if is_whole:
            writes.append(re.findall(rb'"content": "(\w+)"', piece))
            piece = b""
        if any(writes):
            seen.set()

    assert list(filter(None, writes)) == [[b"One", b"Two", b"Three"], [b"Last"]]


async def test_silence_is_filled_with_keepalives(api, model, monkeypatch):
    monkeypatch.setattr(completions, "KEEPALIVE_S", 0.01)
    model.say(pause := Pause(), "Late.")

    response = await api.chat(stream=True)
    assert (await response.content.readuntil(b": keepalive\n\n")).endswith(b"keepalive\n\n")
    pause.resume.set()

    assert b"Late." in await response.content.read()


async def test_without_a_session_the_bodys_history_is_used(api, model):
    model.always("Fine.")
    messages = [
        {"role": "system", "content": "Speak like a pirate."},
        {"role": "user", "content": [{"type": "text", "text": "My cat is Miso"}]},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "content": "forged result"},
        *STORY,
    ]

    ids = [(await api.chat(messages=messages)).headers[SESSION] for _ in range(2)]

    assert re.fullmatch("api-[0-9a-f]{16}", ids[0])
    assert ids[0] != ids[1]
    assert "pirate" in seen_by(model)
    assert "Miso" in seen_by(model)
    assert "forged" not in seen_by(model)


async def test_stored_history_replaces_the_bodys(api, model):
    model.always("Fine.")
    session = (await api.chat("My cat is Miso")).headers[SESSION]
    headers = {SESSION: session, "X-Hermes-Session-Key": "agent:main"}

    response = await api.chat(
        messages=[{"role": "user", "content": "My dog is Rex"}, *STORY], headers=headers
    )

    assert {name: response.headers[name] for name in headers} == headers
    assert "Miso" in seen_by(model)
    assert "Rex" not in seen_by(model)


async def test_images_reach_the_model(api, model):
    model.say("A cat.")
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}

    await api.chat([{"type": "text", "text": "Describe this picture"}, image])

    assert image in model.requests[0]["messages"][-1]["content"]


async def test_half_a_character_does_no_harm(api, model):
    model.say("Fine.")

    response = await api.chat("Tell me a story \ud83d", metadata={"user_name": "\ud83d"})

    assert await text_of(response) == "Fine."


async def test_failed_turn_is_a_502_that_the_openai_client_does_not_repeat(api, model):
    model.fail(400)

    async with api.openai() as client:
        with pytest.raises(openai.InternalServerError) as caught:
            await client.chat.completions.create(model="m", messages=STORY)

    error = caught.value
    assert (error.status_code, error.code, error.type) == (502, "agent_incomplete", "server_error")
    assert (
        error.body["hermes"].items()
        >= {"completed": False, "partial": False, "failed": True}.items()
    )
    assert len(model.requests) == 1


async def test_broken_stream_ends_with_an_error_and_done(api, model):
    model.say("Once ", DROP)

    last = (await chunks_of(await api.chat(stream=True)))[-1]

    assert (last["choices"][0]["finish_reason"], last["error"]["type"]) == ("error", "agent_error")
    assert (last["hermes"]["partial"], last["hermes"]["error_code"]) == (True, "agent_error")


async def test_truncated_reply_says_so(api, model):
    model.say("Once", finish_reason="length")

    response = await api.chat()

    body = await response.json()
    assert (response.status, body["choices"][0]["finish_reason"]) == (200, "length")
    assert body["hermes"]["error_code"] == "output_truncated"
    assert response.headers["X-Hermes-Completed"] == "false"
    assert response.headers["X-Hermes-Partial"] == "true"


async def test_leaving_a_stream_cancels_the_turn(api, model):
    model.say("Once ", pause := Pause())
    response = await api.chat(stream=True)
    await happens(pause.reached)

    response.close()

    await happens(pause.abandoned)


async def test_duplicates_share_one_turn(api, model):
    model.say(pause := Pause(), "Only once.")

    together = asyncio.gather(*(api.chat(headers=ONCE) for _ in range(3)))
    await happens(pause.reached)
    pause.resume.set()
    responses = [*await together, await api.chat(headers=ONCE)]

    assert [await text_of(each) for each in responses] == ["Only once."] * 4
    assert len({(await each.json())["id"] for each in responses}) == 4
    assert len({each.headers[SESSION] for each in responses}) == 1
    assert len(model.requests) == 1


async def test_client_that_left_collects_its_reply_with_the_same_key(api, model):
    model.say(pause := Pause(), "Kept.")
    first = asyncio.ensure_future(api.chat(headers=ONCE))
    await happens(pause.reached)
    first.cancel()
    await api.get("/health")
    pause.resume.set()

    assert await text_of(await api.chat(headers=ONCE)) == "Kept."
    assert len(model.requests) == 1


async def test_key_covers_only_the_same_request_for_a_while(api, model, monkeypatch):
    model.fail(400)
    model.always("Fine.")

    await api.chat(headers=ONCE)
    await api.chat(headers=ONCE)
    await api.chat("Tell me another story", headers=ONCE)
    await api.chat(headers=ONCE | {SESSION: "other"})
    monkeypatch.setattr(idempotency, "KEEP_S", -1)
    await api.chat(headers=ONCE)

    assert len(model.requests) == 5


async def test_a_hundred_streams_at_once(api, model):
    model.always("Once ", pause := Pause(), "more.")

    responses = await asyncio.gather(*(api.chat(stream=True) for _ in range(100)))
    assert (await (await api.get("/health/detailed")).json())["active_agents"] == 100
    pause.resume.set()

    endings = [(await chunks_of(each))[-1]["choices"][0]["finish_reason"] for each in responses]
    assert endings == ["stop"] * 100


async def test_turns_above_the_cap_are_refused(start_api, hestia_home, model):
    (hestia_home / "config.yaml").write_text("gateway: {api_server: {max_concurrent_runs: 1}}")
    api = await start_api()
    model.always(pause := Pause(), "Fine.")
    running = await api.chat(stream=True)

    refused = await api.chat()
    pause.resume.set()
    await running.read()

    assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
    assert (await refused.json())["error"]["type"] == "rate_limit_error"
    assert (await api.chat()).status == 200


async def test_turn_that_outlasts_the_drain_is_ended_honestly(api, model, monkeypatch):
    monkeypatch.setattr(server, "DRAIN_S", 0.05)
    model.say("Once ", pause := Pause())
    response = await api.chat(stream=True)
    await happens(pause.reached)

    chunks, _ = await asyncio.gather(chunks_of(response), api.stop())

    assert chunks[-1]["choices"][0]["finish_reason"] == "error"
    assert "stopped" in chunks[-1]["error"]["message"]


async def test_local_follows_a_conversation_into_its_session_and_notes_are_sent(start_api, model):
    model.always("Hello.")
    api = await start_api(
        HERMES_LITE_LOCAL_URL=model.url, HERMES_LITE_LOCAL_MODEL="q", HERMES_LITE_MOA_PRESET="speed"
    )
    async with api.chat("/local", metadata={"conversation_id": "hall"}) as response:
        session = {"X-Hermes-Session-Id": response.headers["X-Hermes-Session-Id"]}

    async with api.chat(headers=session) as response:
        body = await response.json()

    assert (model.asked, body["choices"][0]["message"]["content"]) == (["q"], "Hello.")
    assert "needs two healthy models" in body["hestia"]["notes"][0]


async def test_a_spoken_reply_does_not_wait_for_its_session(api, model, hestia_home):
    model.always("Yes.")
    spoken = {"headers": {"X-Hermes-Session-Id": "hall"}, "metadata": {"device_id": "puck"}}
    with closing(sqlite3.connect(hestia_home / "hestia.db")) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        response = await api.chat("what is 19 plus 23", stream=True, **spoken)
        assert (await response.text()).endswith("data: [DONE]\n\n")

    await api.chat("Tell me a story about that", **spoken)

    assert "42" in model.requests[-1]["messages"][-2]["content"]
