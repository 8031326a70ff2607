"""Turns that succeed."""

import asyncio

import pytest
from homeassistant.helpers import entity_registry as er

from tests.integration.server import DONE, Pause, chunk, plain, stream, words
from tests.integration.support import (
    RELEASE,
    STREAMS,
    Assistant,
    add_entry,
    chat_log,
    is_error,
    listens,
    speech,
    until,
)


async def test_a_sentence_is_sent_with_its_origin(assistant, server, owner):
    device = assistant.device("Kitchen")

    result = await assistant("Licht an", "chat", owner, device_id=device, language="de")

    (request,) = server.seen
    assert (speech(result), result.conversation_id, is_error(result)) == ("Fine.", "chat", False)
    assert (request.dialogue, request.body["stream"]) == (["Licht an"], True)
    assert request.body["metadata"] == {
        "conversation_id": "chat",
        "device_id": device,
        "area_id": "kitchen",
        "user_id": owner.id,
        "user_name": "Ada",
        "language": "de",
        "admin": "true",
    }


async def test_only_an_administrator_is_called_one(hass, assistant, server, owner):
    child = await hass.auth.async_create_user("Kit", group_ids=["system-users"])

    await assistant("Hello", None, child)

    assert "admin" not in server.chats[0].body["metadata"]


async def test_a_turn_with_nobody_there_is_unattended(assistant, server):
    await assistant()
    await assistant(device_id="unregistered")

    assert [chat.body["metadata"].get("unattended") for chat in server.chats] == ["true", None]


async def test_long_conversation_ids_fit_and_stay_apart(assistant, server):
    for last in "ab":
        await assistant(chat="x" * 300 + last)

    sent = {chat.body["metadata"]["conversation_id"] for chat in server.chats}
    assert [len(each) for each in sent] == [256, 256]


if RELEASE >= (2025, 10):

    async def test_a_satellite_gives_its_own_area_or_else_its_device_s(hass, assistant, server):
        device, entities = assistant.device("Kitchen"), er.async_get(hass)
        satellite = entities.async_get_or_create(
            "assist_satellite", "test", "a", device_id=device, original_name="Voice"
        )
        assistant.device("Pantry")

        await assistant(satellite_id=satellite.entity_id)
        entities.async_update_entity(satellite.entity_id, area_id="pantry")
        await assistant(satellite_id=satellite.entity_id)
        for _ in range(2):
            await assistant(satellite_id="assist_satellite.unregistered")

        sent = [chat.body["metadata"] for chat in server.chats]
        assert [each.get("area_id") for each in sent] == ["kitchen", "pantry", None, None]
        assert (sent[0]["satellite_id"], sent[0]["device_id"]) == (satellite.entity_id, device)
        assert server.chats[1].session != server.chats[2].session == server.chats[3].session


if STREAMS:

    async def test_clean_speech_reaches_the_chat_log_before_the_reply_ends(hass, assistant, server):
        server.queue(words("<thi", "nk>hm</think>**It is", pause := Pause(), " 21 °C** 🌡️"))
        deltas = []

        with chat_log(hass, "live", lambda _, delta: deltas.append(delta)) as log:
            turn = asyncio.create_task(assistant(chat="live"))
            await until(lambda: {"content": "It is"} in deltas)
            pause.resume.set()
            result = await turn

        assert deltas[0] == {"role": "assistant"}
        streamed = "".join(delta.get("content", "") for delta in deltas)
        assert streamed == speech(result) == log.content[-1].content == "It is 21 °C"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
async def test_a_stream_cut_at_every_byte_survives(assistant, server, line_end):
    split_event = 'data: {"choices":\ndata: [{"delta": {"content": "°C €"}}]}\n\n'.encode()
    raw = b"\xef\xbb\xbf" + chunk("21 ") + split_event + b"data:[DONE]"
    server.queue(stream(*(bytes([byte]) for byte in raw.replace(b"\n", line_end))))

    assert speech(await assistant()) == "21 °C €"


async def test_progress_comments_and_reasoning_are_not_spoken(assistant, server):
    server.queue(
        words(
            b": keepalive\n\n",
            b"event: hermes.tool.progress\ndata: not even JSON\n\n",
            b'data: {"choices": [{"delta": {"reasoning_content": "hm", "content": null}}]}\n\n',
            b'data: {"choices": [], "usage": {}}\n\n',
            "Done.",
        )
    )

    assert speech(await assistant()) == "Done."


async def test_a_server_that_does_not_stream_is_understood(assistant, server):
    reply = {"choices": [{"message": {"content": "**Which?**"}}], "hestia": {"needs_answer": True}}
    server.queue(plain(reply))

    result = await assistant()

    assert (speech(result), listens(result), len(server.chats)) == ("Which?", STREAMS, 1)


@pytest.mark.parametrize("answer", [words(" NO_", "REPLY\n"), words("👍"), stream(DONE)])
async def test_silence_is_no_error_and_opens_no_microphone(assistant, server, events, answer):
    assistant.set(continued_conversation_mode="always")
    server.queue(answer)

    result = await assistant()

    assert (speech(result), is_error(result), listens(result)) == ("", False, False)
    assert events[-1]["status"] == "completed"


async def test_a_room_keeps_its_session_from_one_wake_word_to_the_next(assistant, server):
    for room in ("kitchen", "bedroom", "kitchen"):
        await assistant("Lights on", device_id=room)

    kitchen, bedroom, again = server.chats
    assert None is not kitchen.session == again.session != bedroom.session
    assert again.dialogue == ["Lights on"]


async def test_two_people_or_two_chats_never_share_a_session(assistant, server, owner):
    await assistant(device_id="tablet", user=owner)
    await assistant(device_id="tablet")
    await assistant(chat="one")
    await assistant(chat="two")
    await assistant(chat="one")

    sessions = [chat.session for chat in server.chats]
    assert (len(set(sessions)), sessions[2]) == (4, sessions[4])


async def test_overlapping_turns_do_not_swap_sessions(assistant, server):
    pause = Pause()
    server.queue(
        words(pause, "Kitchen.", headers={"X-Hermes-Session-Id": "moved-kitchen"}),
        words("Bedroom.", headers={"X-Hermes-Session-Id": "moved-bedroom"}),
    )
    kitchen = asyncio.create_task(assistant(device_id="kitchen"))
    await pause.reached.wait()
    bedroom = await assistant(device_id="bedroom")
    pause.resume.set()

    assert (speech(await kitchen), speech(bedroom)) == ("Kitchen.", "Bedroom.")
    await assistant(device_id="bedroom")
    await assistant(device_id="kitchen")
    assert [chat.session for chat in server.chats[2:]] == ["moved-bedroom", "moved-kitchen"]


@pytest.mark.parametrize(("limit_s", "sessions"), [(900, 2), (0, 1)])
async def test_a_session_expires_when_idle(assistant, server, clock, limit_s, sessions):
    assistant.set(session_timeout_seconds=limit_s)
    for idle in (0, 899, 899, 901):
        clock(idle)
        await assistant(device_id="kitchen")

    assert len({chat.session for chat in server.chats[:3]}) == 1
    assert len({chat.session for chat in server.chats}) == sessions


async def test_without_reuse_each_conversation_carries_its_own_history(assistant, server):
    assistant.set(enable_session_reuse=False)
    server.queue(words("*One.*"), plain({}, 500))

    first = await assistant("First")
    await assistant("Lost", first.conversation_id)
    await assistant("Elsewhere")
    await assistant("Second", first.conversation_id)

    assert [chat.dialogue for chat in server.chats[2:]] == [
        ["Elsewhere"],
        ["First", "One.", "Second"],
    ]
    assert {chat.session for chat in server.chats} == {None}


async def test_local_history_is_bounded(assistant, server):
    assistant.set(enable_session_reuse=False)
    for number in range(52):
        await assistant(str(number), "long")
    assert (len(server.chats[-1].dialogue), server.chats[-1].dialogue[0]) == (101, "1")

    for number in range(50):
        await assistant(chat=f"other {number}")
    await assistant("Again", "long")
    assert server.chats[-1].dialogue == ["Again"]


async def test_without_a_key_history_is_local(hass, server):
    server.key = None
    assistant = Assistant(hass, await add_entry(hass, server.settings | {"api_key": ""}))

    await assistant("First", "keyless")
    await assistant("Second", "keyless")

    assert (server.chats[1].session, server.chats[1].dialogue[0]) == (None, "First")
    assert not any(has_key for _, has_key in server.trail)
