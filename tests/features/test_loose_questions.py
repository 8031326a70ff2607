"""Questions as people put them, in the demo house. It is Monday 4 March 2030, 17:10 UTC."""

import pytest

from hestia.origin import HTTP, Origin

BINS, DENTIST = "Bin collection is tomorrow.", "Dentist is on Wednesday 6 March at 09:30."
TOMORROW = (
    "Tomorrow it will be rainy, with a high of 11 °C, a low of 6 °C"
    " and 80% chance of precipitation."
)
WEDNESDAY = "On Wednesday 6 March it will be sunny, with a high of 16 °C and a low of 8 °C."
LIST = "The Shopping List has 2 items: Milk and Bread."

ANSWERS = {
    "tags": {
        "we didn't leave the bathroom light on did we": "The Bathroom Light is off.",
        "the shed light isn't on, is it?": "The Shed Light is off.",
        "we need milk don't we": LIST,
    },
    "asides": {
        "Is the garage light on? Don't touch it.": "No, the Garage Light is off.",
        "What's on this week? Soonest first.": f"{BINS} {DENTIST}",
        "The bedroom feels chilly. What's it reading in there?": (
            "The Bedroom Temperature is 18.5 °C."
        ),
    },
    "choices": {
        "is the dentist this week or next": DENTIST,
        "is milk or cheese on the shopping list": LIST,
        "are milk and bread both on the list": LIST,
        "is it raining or snowing": "It is partly cloudy and 12 °C.",
        "is it monday or tuesday": "It is Monday, March 4, 2030.",
        "have we got anything tomorrow or on wednesday": f"{BINS} {DENTIST}",
    },
    "pairs": {
        "what's planned tomorrow, and will it rain": f"{BINS} {TOMORROW}",
        "what's the time and is the freezer on": "It is 17:10. Yes, the Freezer is on.",
        "is the hall light on and who won the cup": (
            "Yes, the Hall Light is on. I can't answer the rest of that."
        ),
    },
    "comparisons": {
        "are fewer lights on downstairs or upstairs": "Upstairs: 0. Downstairs: 2.",
        "how much warmer is the bedroom than outside": (
            "The difference is 6.5 °C. The Bedroom Temperature is 18.5 °C."
            " The Outside Temperature is 12 °C."
        ),
        "which day is the warmest": f"It will be warmest on Wednesday 6 March. {WEDNESDAY}",
        "does it go over 15 this week": f"Yes. {WEDNESDAY}",
        "will it drop below five tomorrow": f"No. {TOMORROW}",
        "how many days will it rain this week": f"1. {TOMORROW}",
        "did the coffee machine use less than the freezer": (
            "The Coffee Machine used 0.4 kWh today. The Freezer used 1.2 kWh today."
        ),
    },
    "days and hours": {
        "what's the weather like on bin day": f"{BINS} {TOMORROW}",
        "do I have anything before ten on wednesday": DENTIST,
        "do I have any morning plans this week": f"{BINS} {DENTIST}",
        "anything on between now and friday": f"{BINS} {DENTIST}",
        "what time was it two hours ago": "15:10.",
        "what was the date last friday": "That was Friday, March 1, 2030.",
        "how long until sunset": "50 minutes. Sunset today is at 18:00.",
    },
    "the whole house": {
        "do we need anything from the shop": LIST,
        "is the house empty": "Nobody is home.",
        "how humid is the garage, roughly": "I have no humidity reading for that.",
        "name one light that's on": "The Hall Light and the Living Room Ceiling are on.",
    },
}
NOT_FOR_THE_HOUSE = [
    "how do I descale the coffee machine",
    "what's the weather on Jupiter",
    "does it rain much in Bergen or not",
    "who invented the light bulb",
    "what is the speed of light",
    "how much is a tv licence",
    "the attic light isn't on, is it",
    "how many lights are on the eiffel tower",
    "what time does the supermarket close",
    "Is the hall light on? Paint the fence, and turn off the moat.",
    "remind me to see the dentist at 8 and at 20:00",
]


async def ask(talk, text):
    return (await talk(text, Origin(HTTP, chat=text))).text


def changes(talk):
    return [service for service, _ in talk.home.calls if ".get_" not in service]


@pytest.mark.parametrize("kind", ANSWERS)
async def test_a_question_gets_the_facts_and_changes_nothing(household, kind):
    talk = await household()

    assert {text: await ask(talk, text) for text in ANSWERS[kind]} == ANSWERS[kind]
    assert not changes(talk)


async def test_other_questions_and_orders_are_not_swallowed(household):
    talk = await household()

    replies = {text: await ask(talk, text) for text in NOT_FOR_THE_HOUSE}

    assert {text: reply for text, reply in replies.items() if "did nothing" not in reply} == {}
    assert not changes(talk)


async def test_the_house_is_secure_only_if_all_is_known_to_be_shut(household):
    talk = await household()
    question, shut = "is the house secure", "Garage Door is closed. The Front Door is locked."
    assert await ask(talk, question) == f"No, the Office Window is open. The {shut}"

    talk.home.set("binary_sensor.office_window", "off")
    assert await ask(talk, question) == f"Yes, the {shut}"

    talk.home.set("binary_sensor.office_window", "unavailable")
    assert await ask(talk, question) == f"The {shut} The Office Window is unavailable."
