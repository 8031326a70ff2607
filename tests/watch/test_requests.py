"""Any request can wait for a condition, and watches share the one question, "it" and undo."""

import pytest

from hestia.origin import HTTP, Origin

HOUSE = """
areas: [{name: Kitchen}, {name: Hall}]
entities:
  - {id: assist_satellite.kitchen, area: Kitchen}
  - {id: assist_satellite.hall, area: Hall}
  - {id: binary_sensor.door, name: Back Door, device_class: door}
  - {id: binary_sensor.left, name: Left Window, device_class: window}
  - {id: binary_sensor.right, name: Right Window, device_class: window}
  - {id: binary_sensor.washer, name: Washer, device_class: running, state: "on"}
  - {id: sensor.hall, name: Hall Temperature, area: Hall, device_class: temperature, state: 18}
  - {id: todo.shopping_list, name: Shopping List}
  - {id: cover.blinds, name: Blinds, device_class: blind}
  - {id: person.ada, name: Ada, state: not_home}
  - {id: weather.home, name: Home}
  - {id: media_player.a, name: Speaker, attributes: {source_list: [Radio], library: [Jazz]}}
expose:
  {person.ada: true, weather.home: true, binary_sensor.washer: true, assist_satellite.hall: false}
"""
KITCHEN = Origin(HTTP, "k", satellite_id="assist_satellite.kitchen")
ADA = Origin(HTTP, "a", "ada", "Ada")


@pytest.fixture
async def talk(household):
    return await household(HOUSE)


async def calls_after(talk, entity_id, state):
    talk.home.calls.clear()
    talk.home.set(entity_id, state)
    await talk.clock.wait(5)
    return talk.home.calls


async def summaries(talk):
    return [each["summary"] for each in await talk.stored("watches")]


async def test_an_item_is_added_when_the_washer_is_done(talk):
    await talk("when the washer is done add detergent to the list", KITCHEN)
    assert talk.home.commands() == []

    calls = dict(await calls_after(talk, "binary_sensor.washer", "off"))

    assert calls["todo.add_item"]["item"] == "detergent"


@pytest.mark.parametrize(
    ("text", "service"),
    [
        ("when I get home play the radio", "media_player.media_play"),
        ("play jazz when I get home", "media_player.play_media"),
        ("tell me the weather when I get home", "assist_satellite.announce"),
    ],
)
async def test_a_request_waits_until_the_speaker_is_home(talk, text, service):
    await talk(text, KITCHEN)
    assert talk.home.commands() == []

    assert service in dict(await calls_after(talk, "person.ada", "home"))


@pytest.mark.parametrize(
    "text",
    [
        "announce that the door is open when it opens",
        "when the back door opens, announce that the door is open",
    ],
)
async def test_an_announcement_waits_and_reaches_every_satellite(talk, text):
    await talk(text, KITCHEN)
    assert talk.home.commands() == []

    calls = await calls_after(talk, "binary_sensor.door", "on")

    assert {data["message"] for _, data in calls} == {"the door is open"}
    assert "assist_satellite.hall" in str(calls)
    assert "assist_satellite.kitchen" in str(calls)


async def test_a_question_is_answered_as_things_are_at_the_time(talk):
    await talk("tell me the hall temperature when the back door opens", KITCHEN)
    talk.home.set("sensor.hall", 23)
    await talk.start()

    [(_, data)] = await calls_after(talk, "binary_sensor.door", "on")

    assert "23" in data["message"]


@pytest.mark.parametrize(
    "text", ["tell me a joke when the door opens", "is the washer running when the door opens"]
)
async def test_what_is_no_request_sets_nothing(talk, text):
    await talk(text, KITCHEN)

    assert await summaries(talk) == []


async def test_it_waits_for_the_answer_to_which_one(talk):
    assert (await talk("when the window opens, close the blinds", KITCHEN)).needs_answer
    await talk("the left one", KITCHEN)

    assert await summaries(talk) == ["close the Blinds when the Left Window opens"]


@pytest.mark.parametrize("answer", ["the second", "2", "the right one", "the right window"])
async def test_a_watch_is_picked_like_anything_else_and_undo_restores_it(talk, answer):
    for side in ("left", "right"):
        await talk(f"tell me when the {side} window opens", KITCHEN)
    both = await summaries(talk)

    assert (await talk("cancel the window watch", KITCHEN)).needs_answer
    await talk(answer, KITCHEN)
    assert await summaries(talk) == both[:1]

    await talk("undo", KITCHEN)
    assert await summaries(talk) == both
    assert await calls_after(talk, "binary_sensor.right", "on")


async def test_cancel_it_follows_a_listing(talk):
    await talk("tell me when the door opens", KITCHEN)
    await talk("what time is it", KITCHEN)
    await talk("cancel it", KITCHEN)
    assert await summaries(talk)

    await talk("what are you watching?", KITCHEN)
    await talk("cancel it", KITCHEN)

    assert await summaries(talk) == []


async def test_asking_twice_and_taking_that_back_keeps_the_first(talk):
    for text in ("tell me when the door opens", "tell me when the door opens", "never mind"):
        await talk(text, KITCHEN)

    assert len(await summaries(talk)) == 1


async def test_undo_in_a_room_does_not_read_out_a_private_note(talk):
    await talk("remind me to hide the present when the door opens", ADA)

    reply = await talk("undo", Origin(HTTP, "k", "ada", "Ada", satellite_id=KITCHEN.satellite_id))

    assert "present" not in reply.text
    assert await summaries(talk) == []


async def test_undo_takes_back_what_a_model_set(household, model):
    talk = await household(HOUSE, env=model.environ)
    model.calls(
        ("watch", {"action": "add", "entity_id": "binary_sensor.door", "state": "open"}),
        ("memory", {"action": "add", "content": "The door sticks"}),
    )
    model.say("Noted.")
    await talk("track the sticky door", KITCHEN)
    assert await summaries(talk)

    await talk("undo", KITCHEN)

    assert await summaries(talk) == []
    assert "sticks" not in (await talk("/memory", KITCHEN)).text
