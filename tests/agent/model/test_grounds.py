"""A model changes only what the person's words give ground for."""

import json
from dataclasses import replace

from tests.support.hestia import PERSON

LIGHTS = ["light.porch", "light.garage", "light.bathroom", "light.desk_lamp", "light.floor_lamp"]


def on(*entity_ids):
    given = {"domain": "light", "service": "turn_on", "entity_id": ",".join(entity_ids)}
    return "ha_call_service", given


ONE, MANY = on(LIGHTS[0]), on(*LIGHTS)
NONE = [
    ("en", "thanks, that's lovely"),
    ("en", "Thank you, the lights look great!"),
    ("en", "that's so cosy"),
    ("en", "hello there"),
    ("en", "yes"),
    ("en", "my sister lives in Leeds"),
    ("en", "tell me a story about a dark house"),
    ("en", "could you please book me a taxi"),
    ("de", "danke, das ist schön"),
    ("de", "meine Schwester wohnt in Bonn"),
    (None, "vielen Dank"),
    ("fr", "merci beaucoup, c'est parfait"),
    ("es", "gracias, qué bonito"),
    ("it", "grazie mille, perfetto"),
    ("nl", "dank je wel, heel mooi"),
    ("pl", "dziękuję bardzo"),
    ("pl", "dzięki, jest idealnie"),
    ("pl", "moja siostra mieszka w Gdańsku"),
    ("pl", "opowiedz mi bajkę o ciemnym domu"),
    ("ru", "спасибо"),
    ("ja", "ありがとうございます"),
]
LOOSE = [
    ("en", "make it cosy"),
    ("en", "it's a bit gloomy"),
    ("en", "I can't see a thing"),
    ("en", "thanks, good night"),
    ("en", "great, now do something nice with the lights"),
    ("de", "mach es gemütlich"),
    ("de", "es ist so dunkel hier"),
    ("fr", "il fait trop sombre"),
    ("es", "nos vamos a dormir"),
    ("it", "è troppo buio qui"),
    ("nl", "maak het gezellig"),
    ("pl", "strasznie tu ciemno"),
    ("pl", "zrób przytulny nastrój"),
]


async def asks(talk, model, call, text, language=None, session=None):
    model.clear()
    model.call(*call)
    model.say("Hm.")
    reply = await talk(text, replace(PERSON, language=language, chat=session), session=session)
    assert reply.used_model, text
    return reply.needs_answer


async def test_thanks_and_talk_give_no_ground(hass, model, talk):
    for language, text in NONE:
        for call in (ONE, MANY, on("all")):
            assert await asks(talk, model, call, text, language), text
    assert hass.commands() == []


async def test_a_loose_request_does(model, household):
    talk = await household(env=model.environ, config={"reflex": {"enabled": False}})
    for language, text in LOOSE:
        assert not await asks(talk, model, MANY, text, language), text


async def test_words_that_point_to_nothing_move_only_a_few_devices(model, talk):
    for language, text in (
        ("en", "surprise me"),
        ("pl", "zaskocz mnie"),
        ("en", "no, the other one"),
        ("en", "you missed one"),
        ("es", "la otra"),
        ("en", "awfully stuffy today"),
    ):
        assert not await asks(talk, model, ONE, text, language), text
        assert await asks(talk, model, MANY, text, language), text


async def test_a_request_is_not_read_in_a_neighbouring_language(model, talk):
    assert not await asks(talk, model, ONE, "está escuro", "pt")


async def test_one_call_at_a_time_is_no_way_round(hass, model, talk):
    model.calls(*map(on, LIGHTS))

    assert (await talk("surprise me")).needs_answer
    assert len(hass.commands()) == 3
    await talk("yes")
    assert len(hass.commands()) == 5


async def test_an_answer_has_the_ground_of_what_it_answers(model, talk):
    for number, (request, offer, answer, needs_yes) in enumerate(
        [
            ("I had a long day", "Shall I turn on the lights?", "yes please", False),
            ("I had a long day", "I can see to the lights.", "that would be lovely", False),
            ("make it cosy", "In which colour?", "amber", False),
            ("I had a long day", "Shall I turn on the lights?", "no thanks", True),
            ("make it cosy", "Anything else?", "thanks, that's lovely", True),
        ]
    ):
        model.clear()
        model.say(offer)
        await talk(request, session=f"s{number}")

        assert await asks(talk, model, MANY, answer, session=f"s{number}") is needs_yes, answer


async def test_a_typed_call_is_its_own_ground(hass, talk):
    await talk.app.agent.run_tool(MANY[0], json.dumps(MANY[1]), PERSON)

    assert len(hass.commands()) == len(LIGHTS)


async def test_an_alarm_clock_is_no_ground_for_the_burglar_alarm(household, model):
    house = "entities: [{id: alarm_control_panel.house, name: Alarm}]"
    talk = await household(house, env=model.environ, config={"reflex": {"enabled": False}})
    arm = {"domain": "alarm_control_panel", "service": "alarm_arm_night"}
    call = "ha_call_service", arm | {"entity_id": "alarm_control_panel.house"}

    for language, text in (
        ("en", "move my alarm to 9"),
        ("en", "push the alarm back a bit, I want to sleep"),
        ("en", "put the alarm on for half six"),
        ("en", "turn my alarm on again"),
        ("de", "stell meinen Wecker auf neun"),
        ("es", "cambia mi alarma a las nueve"),
    ):
        assert await asks(talk, model, call, text, language), text
    assert talk.home.calls == []
    assert not await asks(talk, model, call, "arm my alarm")
