"""Questions about devices."""

import pytest

from hestia.features.base import Result, UnfitError

ANSWERS = {
    "Yes, the Front Door is locked.": [
        "is the front door locked?",
        "Did I lock the front door?",
        "front door locked?",
        "can you check if the front door is locked",
    ],
    "No, the Back Door is unlocked.": ["are all the doors locked", "is everything locked?"],
    "The Back Door is unlocked.": [
        "is the back door locked or unlocked",
        "which doors are unlocked?",
        "what's the status of the back door",
    ],
    "No, the Kettle is off.": [
        "did I leave the kettle on",
        "is the kettle still on?",
        "did I switch the kettle on?",
    ],
    "Yes, the Kitchen Window is open.": [
        "are any windows open?",
        "is there a window open in the kitchen",
    ],
    "1. The Kitchen Window is open.": ["how many windows are open"],
    "The Floor Lamp and the Ceiling are on.": [
        "which lights are on",
        "what's on in the living room",
    ],
    "No. None of the 6 is on.": ["are any lights on upstairs?"],
    "The Aqara Temperature is 23.5 °C.": [
        "how warm is it in the bathroom",
        "what's the temperature in the bathroom?",
        "bathroom temperature",
    ],
    "The Multisensor is 21 °C.": ["what is the kitchen temperature"],
    "The Fridge Temperature is 4 °C.": ["how cold is the refrigerator"],
    "The Nest is reading 19 °C, and set to 20 °C.": [
        "what's the temperature",
        "how warm is it in the hall",
    ],
    "The Nest is set to 20 °C.": ["what is the thermostat set to?"],
    "The Yale Battery is 12%.": [
        "how much battery does the front door have left",
        "which batteries are low",
    ],
    "The Floor Lamp is at 40%.": ["how bright is the floor lamp"],
    "The Bay Blind is at 60%.": ["how far open is the bay blind"],
    "The Sonos is playing So What by Miles Davis.": ["what's playing", "what song is this"],
    "Yes, the Washing Machine Status is running.": ["is the washer running"],
    "No, the PIR is clear.": ["is there any motion in the hall", "is anyone in the hall?"],
    "Sam is at Work.": ["where is Sam", "who is at work"],
    "Yes, Sam is at Work.": ["is sam at work?"],
    "Zoë is home.": ["who's home"],
    "Yes, Zoë is home.": ["is anybody home"],
    "No, Sam is at Work.": ["is everyone home?"],
}


@pytest.mark.parametrize(
    ("question", "text"), [(each, text) for text, group in ANSWERS.items() for each in group]
)
def test_an_answer(read, question, text):
    reading = read(question)

    assert isinstance(reading, Result), reading
    assert reading.text == text


@pytest.mark.parametrize(
    "question",
    [
        "what is the temperature of the sun",
        "what is a thermostat",
        "was the front door locked yesterday",
        "is the attic light on",
        "is the server rack on",
        "how do sprinklers work",
        "how are you",
        "which lamp should I buy",
    ],
)
def test_what_the_house_cannot_answer_is_declined(read, question):
    assert isinstance(read(question), UnfitError)
