"""`hestia explain` on the sentences that the reflex for the home leaves to others."""

import pytest

from hestia.agent.explanation import explain_sentence
from hestia.wake.watches import Watches
from tests.support.hestia import PERSON

FAN_ON = ["fan.turn_on fan.bedroom"]
SENTENCES = {
    "tell me if the garage door stays open for ten minutes": {
        "reading": "a watch that stands",
        "reads": ["cover.garage_door"],
        "policy": "would be set",
    },
    "unlock the front door when the kitchen window opens": {
        "reading": "a watch that fires once",
        "calls": ["lock.unlock lock.front_door"],
        "policy": "would ask first",
    },
    "tell me when the zeppelin lands": {
        "because": "it does not read as a watch of anything that is exposed to Assist"
    },
    "tell me if the garage door is open": {"reading": "something to answer"},
    "remind me tomorrow at 9am to call the dentist": {
        "reading": "a reminder",
        "note": "call the dentist",
        "due": "tomorrow at 09:00",
    },
    "remind me to call the dentist": {"asks": "When?"},
    "remind me on 2001-01-01 at 9am to vote": {"reading": "something that cannot be done"},
    "set a pasta timer for nine minutes": {"name": "pasta", "lasts": "9 minutes"},
    "wake me on 3 May 2040 at 6:30": {"due": "on Thursday 3 May 2040 at 06:30"},
    "cancel the pasta timer": {"because": "no such timer is set"},
    "what are you watching?": {"reply": "I am not watching anything."},
    "cancel the garage watch": {"because": "no watch fits"},
    "bedroom fan on for 20 minutes": {"calls": FAN_ON, "lasts": "20 minutes"},
    "turn on the bedroom fan tomorrow at 7am": {"calls": FAN_ON, "due": "tomorrow at 07:00"},
    "unlock the front door in an hour": {"policy": "would ask first"},
    "don't remind me at six to call": {"reading": "not an everyday command"},
    "remember that the bins go out on Tuesday": {"fact": "the bins go out on Tuesday"},
    "forget about the bins": {"because": "no fact has those words"},
    "what do you remember about the bins?": {"meaning": "Recall(about: the bins)"},
}


@pytest.fixture
def explain(reflex):
    return lambda text: explain_sentence(text, reflex.app.understanding, PERSON, None)


async def test_each_kind_of_sentence_is_explained_and_nothing_comes_of_it(explain, reflex, hass):
    found = {}
    for text, expected in SENTENCES.items():
        lines = await explain(text)
        found[text] = {label: lines.get(label) for label in expected}

    queue = reflex.app.scheduler.queue
    assert found == SENTENCES
    assert (hass.commands(), await queue.waiting(), await Watches(queue).all()) == ([], [], [])
    assert (await reflex("/memory")).text == "I remember nothing yet."


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("tell me if a window opens at night", "rule"),
        ("remind me every tuesday evening to put the bins out", "due"),
        ("porch light on every day at 6pm", "due"),
    ],
)
async def test_the_explanation_is_what_a_turn_reads_back(explain, reflex, text, label):
    assert (await explain(text))[label] in (await reflex(text)).text


async def test_forgetting_a_timer_is_not_for_memory(explain, reflex):
    await reflex("set a pasta timer for nine minutes")

    assert (await explain("forget the pasta timer"))["fits"] == ["the pasta timer"]
    assert (await reflex("forget the pasta timer")).text == "Cancelled the pasta timer."


async def test_forgetting_a_watch_is_not_for_memory(explain, reflex):
    await reflex("tell me when the garage door opens")

    [watch] = (await explain("forget the garage watch"))["fits"]
    assert (await reflex("forget the garage watch")).text == f"I will no longer {watch}."
