"""Nothing that looks like a tool's call or its result is said."""

from dataclasses import replace

import pytest

from tests.support.hestia import PERSON, running

SPEAKER = replace(PERSON, device_id="satellite")
NO_ANSWER = "I could not come up with an answer."
OF_A_TOOL = [
    '{"name": "get_weather", "arguments": {"city": "Oslo"}}',
    '[{"name": "unlock", "parameters": {}}]',
    '{"error": "There is no entity light.x. Use {a} or \\"b\\"."}',
    '{\n  "result": {"count": 0, "entities": []}\n}',
    '```json\n{"success": true, "service": "light.turn_on"}\n```',
    "<tool_response>{'result': 'ok'}</tool_response>",
    '{"domain": "light", "service": "turn_on"}',
    '{"result": {"entities": [{"entity_id": "light.ha',
]


@pytest.fixture
async def talk(model, tmp_path):
    async with running(tmp_path, model.environ) as started:
        yield started


@pytest.mark.parametrize("origin", [PERSON, SPEAKER])
async def test_it_is_left_out_however_it_is_cut(model, talk, origin):
    for text in OF_A_TOOL:
        for pieces in ([text], text):
            model.say(*pieces)
            assert (await talk("hi", origin)).text == NO_ANSWER, text
            model.say("Good day. ", *pieces)
            assert (await talk("hi", origin)).text.strip() == "Good day.", text


@pytest.mark.parametrize("text", ['{"weather": "fine"}', '[get_weather(city="Oslo")]'])
async def test_no_other_data_is_spoken_even_on_request(model, talk, text):
    model.say(text)

    assert (await talk("answer in JSON", SPEAKER)).text == NO_ANSWER


async def test_a_person_who_types_gets_the_json_that_they_asked_for(model, talk):
    text = '{"result": {"door": "locked"}}'
    model.always(text)

    assert (await talk("hi", session=None, instructions="Reply in JSON.")).text == text
    assert (await talk("show the door as JSON")).text == text
    assert (await talk("once more")).text == text


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "pantry", "version": "1.0"}',
        '```python\nreturn {"error": get_cause()}\n```',
        "A set {1, 2}, a list [1] and `code` {",
    ],
)
async def test_other_data_and_code_are_written_as_they_are(model, talk, text):
    model.say(*text)

    assert (await talk("write an example")).text == text


async def test_after_a_change_the_receipts_speak_in_its_place(model, hestia_with):
    given = {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}
    model.call("ha_call_service", given)
    model.say('{"result": {"success": true}}')
    async with hestia_with() as talk:
        assert (await talk("cheer up the garden", SPEAKER)).text == "Turned on the Porch Light."


async def test_no_other_shape_of_a_call_or_a_result_is_spoken(household, model):
    talk = await household(env=model.environ)
    for shape in (
        "turn_on(light.porch)",
        'HassTurnOn(name="porch")',
        "{result: true}",
        "[]",
        '["light.porch","light.hall"]',
        '<invoke name="lights"><parameter name="on">1</parameter></invoke>',
        "Action: ha_call_service\nAction Input: light.porch",
    ):
        model.say(shape)

        reply = await talk("xyzzy", replace(PERSON, device_id="speaker"))

        assert reply.text == "I could not come up with an answer.", shape
