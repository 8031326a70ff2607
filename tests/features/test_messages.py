"""Messages for people, who are found among Home Assistant's persons."""

import pytest

from tests.features.test_reminders import ADA, Kitchen
from tests.wake.conftest import Chats

HOUSE = """
areas: [{name: Kitchen}, {name: Hall}]
devices: [{name: Pixel}, {name: iPhone}]
entities:
  - {id: assist_satellite.kitchen, area: Kitchen}
  - {id: assist_satellite.hall, area: Hall}
  - {id: device_tracker.pixel, device: Pixel, state: not_home, exposed: false}
  - {id: notify.pixel, device: Pixel, exposed: false}
  - {id: device_tracker.iphone, device: iPhone, exposed: false}
  - {id: notify.iphone, device: iPhone, exposed: false}
  - {id: lock.front_door, state: unlocked}
config:
  person:
    - {id: sam, name: Sam Jones, device_trackers: [device_tracker.pixel]}
    - {id: ada, name: Ada, user_id: ada, device_trackers: [device_tracker.iphone]}
    - {id: kim, name: Kim}
expose: {person.ada: true}
"""


@pytest.fixture
async def say(household):
    return Kitchen(await household(HOUSE))


def sent(say):
    calls = [(each["entity_id"], each["message"]) for each in say.calls("notify.send_message")]
    say.talk.home.calls.clear()
    return calls


async def test_a_message_goes_as_it_was_said(say):
    for texts, message in {
        ("tell Sam that dinner is ready",): "dinner is ready",
        ("text Sam Jones I'll be home in ten minutes",): "I'll be home in ten minutes",
        ("could you let Sam know it's raining, thanks",): "it's raining",
        ("ask Sam to come in and lock the front door",): "come in and lock the front door",
        ("tell Sam to call me when she can",): "call me when she can",
        ("send Sam a message", "bring milk"): "bring milk",
    }.items():
        assert await say(*texts, origin=ADA) == f"Sent to Sam Jones's phone, from Ada: “{message}”."
        assert sent(say) == [("notify.pixel", f"From Ada: {message}")]
    assert say.talk.home.state("lock.front_door") == "unlocked"


async def test_what_is_no_request_sends_nothing(say):
    for text in (
        "don't tell Sam that I'm out",
        "did you tell Sam that dinner is ready?",
        "tell Sam happy birthday tomorrow",
        "tell everyone I got the job on Facebook",
    ):
        await say(text)

    assert sent(say) == []


async def test_everyone_is_the_speakers_and_whoever_may_be_out(say):
    await say("tell everyone that dinner is ready")

    assert say.heard == ["dinner is ready"]
    assert sent(say) == [("notify.pixel", "From the Kitchen: dinner is ready")]
    await say("announce the kitchen is closed")
    assert (say.heard, sent(say)) == (["the kitchen is closed"], [])


async def test_a_message_waits_for_a_time_or_an_arrival(say):
    say.talk.home.set("device_tracker.iphone", "not_home")
    await say("tell Sam and Ada at 6pm that dinner is ready", "when Ada gets home tell her to ring")
    assert sent(say) == []

    await say.wait(3600)
    assert [phone for phone, _ in sent(say)] == ["notify.pixel", "notify.iphone"]
    say.talk.home.set("device_tracker.iphone", "home")
    await say.wait(60)
    assert sent(say) == [("notify.iphone", "From the Kitchen: ring")]


async def test_what_is_missing_is_named(say):
    assert "no phone or chat of Kim's" in await say("tell Kim that dinner is ready")
    assert "I don't know who Bob is" in await say("tell Bob that dinner is ready")
    for text in ("where is Sam?", "tell Sam when she gets home that I'm out"):
        assert "Expose it to Assist" in await say(text)
    say.talk.home.set("notify.pixel", fails=True)
    assert (await say("tell Sam that dinner is ready")).startswith("I could not reach Sam Jones.")


async def test_a_chat_that_was_set_comes_before_a_phone_that_was_found(household):
    say = Kitchen(await household(HOUSE, {"people": {"Sam Jones": {"chats": ["telegram:7"]}}}))
    assert "Sam Jones's phone" in await say("tell Sam that the chat is down")

    say.talk.app.scheduler.routes.couriers["telegram"] = Chats()
    assert "Sam Jones on Telegram" in await say("tell Sam that dinner is ready")


async def test_a_model_moves_an_alarm_and_sends_a_message_but_not_unasked(household, model):
    say = Kitchen(await household(HOUSE, env=model.environ))
    await say("wake me at 7 am", origin=ADA)
    for sentence in ("move my alarm to 9", "tell Sam that I am sleeping in"):
        model.call("say_to_hestia", {"sentence": sentence})
    model.say("Done.")

    await say("sort my morning out: up at nine, and Sam should hear about it", origin=ADA)
    assert sent(say) == [("notify.pixel", "From Ada: I am sleeping in")]
    assert "09:00" in await say("when is my alarm?", origin=ADA)

    model.call("say_to_hestia", {"sentence": "tell Sam that the key is under the mat"})
    assert (await say.talk("thanks, that's lovely, you are a marvel", ADA)).needs_answer
    assert sent(say) == []
