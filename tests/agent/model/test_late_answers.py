"""A slow model at a speaker."""

import asyncio
from dataclasses import replace

import pytest

from hestia.agent import late_answers
from hestia.agent.events import Request
from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.origin import HTTP, Origin
from tests.support.hestia import until
from tests.support.model import DONE, Pause, event

KITCHEN = Origin(HTTP, chat="chat", satellite_id="assist_satellite.kitchen")
WAIT = "I need a moment."


@pytest.fixture
async def talk(household, model):
    return await household(env=model.environ)


@pytest.fixture
def pause():
    return Pause()


async def slowly(talk, pause, text, origin=KITCHEN, listener=None):
    """Say something, and let the silence run out once the model has paused."""
    turn = asyncio.create_task(talk.app.agent.run(Request(text, origin), listener))
    await until(pause.reached.is_set)
    for _ in range(3):
        await asyncio.sleep(0.02)
        await talk.clock.expire(late_answers.SILENCE_S)
    return turn


def late_call(model, pause, service, entity_id):
    domain = entity_id.partition(".")[0]
    arguments = f'{{"domain": "{domain}", "service": "{service}", "entity_id": "{entity_id}"}}'
    call = {"index": 0, "function": {"name": "ha_call_service", "arguments": arguments}}
    model.raw(pause, event({"tool_calls": [call]}, "tool_calls"), DONE)


async def spoken(talk):
    def said():
        return [call for call in talk.home.calls if call[0].startswith("assist_satellite.")]

    await until(said)
    [(service, data)] = said()
    assert data["entity_id"] == KITCHEN.satellite_id
    return service.partition(".")[2], data.get("message") or data["start_message"]


async def test_it_says_so_takes_commands_meanwhile_and_answers_there(talk, model, pause):
    model.say(pause, "Lima.")
    streamed = []

    async def listen(event):
        streamed.append(event.text)

    assert (await (await slowly(talk, pause, "capital of Peru?", listener=listen))).text == WAIT
    assert (await talk("turn on the porch light", KITCHEN)).text == "Turned on the Porch Light."
    pause.resume.set()

    assert await spoken(talk) == ("announce", "Lima.")
    assert streamed == [WAIT]


async def test_what_was_heard_already_is_not_said_again(talk, model, pause):
    model.say("Let me think. ", pause, "Lima.")

    reply = await (await slowly(talk, pause, "capital of Peru?"))
    pause.resume.set()

    assert reply.text.split() == f"Let me think. {WAIT}".split()
    assert await spoken(talk) == ("announce", "Lima.")


async def test_a_late_question_takes_a_yes_only_once_it_has_been_heard(talk, model, pause):
    late_call(model, pause, "unlock", "lock.front_door")
    model.always("Yes to what?")
    await (await slowly(talk, pause, "let the plumber in at the front door"))
    talk.home.set(KITCHEN.satellite_id, "listening")
    pause.resume.set()
    await until(lambda: all(late.work.done() for late in talk.app.agent._late._owed.values()))

    await talk("yes", KITCHEN)
    assert talk.home.state("lock.front_door") == "locked"

    talk.home.set(KITCHEN.satellite_id, "idle")
    assert await spoken(talk) == ("start_conversation", "Unlock the Front Door?")
    await talk("yes", replace(KITCHEN, chat="another"))
    assert talk.home.state("lock.front_door") == "unlocked"


async def test_a_pin_is_asked_for_in_a_reply_that_marks_it_as_secret(household, model, pause):
    talk = await household(env=model.environ | {"HESTIA_PIN": "4821"})
    late_call(model, pause, "unlock", "lock.front_door")
    await (await slowly(talk, pause, "let the plumber in at the front door"))
    pause.resume.set()
    assert await spoken(talk) == ("start_conversation", "Unlock the Front Door?")

    reply = await talk("yes", KITCHEN)

    assert (reply.text, reply.needs_secret) == ("What is the PIN?", True)
    assert talk.home.state("lock.front_door") == "locked"
    await talk("4821", KITCHEN)
    assert talk.home.state("lock.front_door") == "unlocked"


async def test_after_another_sentence_it_asks_before_it_acts(talk, model, pause):
    late_call(model, pause, "turn_on", "light.porch")
    await (await slowly(talk, pause, "cheer up the porch"))

    await talk("turn off the porch light", KITCHEN)
    pause.resume.set()

    assert await spoken(talk) == ("start_conversation", "Turn on the Porch Light?")
    assert talk.home.state("light.porch") == "off"


@pytest.mark.parametrize("acted", [False, True])
async def test_never_mind_stops_it_and_says_what_was_done(talk, model, pause, acted):
    if acted:
        porch = {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}
        model.call("ha_call_service", porch)
    model.say(pause, "There.")
    await (await slowly(talk, pause, "cheer up the porch"))

    reply = await talk("never mind", KITCHEN)

    done = "Turned on the Porch Light. I have stopped there."
    assert reply.text == (done if acted else "Okay, I did nothing.")
    await until(pause.abandoned.is_set)


async def test_a_failure_is_told_there_too(talk, model, pause):
    model.always(pause)
    await (await slowly(talk, pause, "capital of Peru?"))

    await talk.clock.expire(late_answers.TIMEOUT_S)

    assert await spoken(talk) == ("announce", "Sorry, I could not finish the answer.")


@pytest.mark.parametrize("where", [{}, {"device_id": "a-tablet"}])
async def test_where_nothing_can_be_announced_the_reply_waits(talk, model, pause, where):
    model.say(pause, "Lima.")

    turn = await slowly(talk, pause, "capital of Peru?", Origin(HTTP, chat="chat", **where))
    pause.resume.set()

    assert (await turn).text == "Lima."


async def test_a_satellite_in_home_assistant_says_the_answer(
    hass, model, pause, tmp_path, monkeypatch
):
    monkeypatch.setattr(late_answers, "SILENCE_S", 0.2)
    model.say(pause, "Lima.")
    async with open_app(
        load_settings(tmp_path, environ=hass.env | model.environ), Role.SERVE
    ) as app:
        await app.home.ready()
        assert (await app.agent.run(Request("capital of Peru?", KITCHEN))).text == WAIT
        pause.resume.set()
        await until(hass.commands)

    said = {"entity_id": KITCHEN.satellite_id, "message": "Lima.", "listening": False}
    assert hass.commands() == [said]
