"""Sentences that must move nothing."""

import random

import pytest

from hestia.features.base import Result, Step, UnfitError
from hestia.home.actions import Basis
from hestia.reflex.questions import Question
from tests.reflex.test_commands import COMMANDS

NOTHING = [
    "don't turn on the kettle",
    "don't open the garage door",
    "never unlock the front door",
    "turn on no lights",
    "kettle not on",
    "I turned on the kettle",
    "the kettle is on",
    "the kettle's on",
    "front door unlocked",
    "should I open the garage?",
    "can I open the garage",
    "how do I unlock the front door",
    "maybe turn on the kettle",
    "turn on the kettle, no wait",
    "turn on the kettle, turn off the kettle",
    "turn on the kettle or the coffee maker",
    '"Turn on the kettle"',
    "Sam said turn on the kettle",
    "turn on the kitchen lights at 7",
    "turn on the kitchen lights at seven thirty",
    "turn on the kitchen lights at 1900",
    "set the floor lamp to 50% at 9",
    "turn on the lights in the morning",
    "turn on the light at night",
    "turn on the plug in 7",
    "turn on the kettle for ten minutes",
    "turn on the kettle if the front door opens",
    "turn on the kettle, I'm going to bed at ten",
    "unlock the front door as we get home",
    "I am going to sleep in a bit, turn off the tv",
    "turn the heating down at 22",
    "turn the thermostat up 23",
    "go ahead",
    "it's so nice and warm in the hall",
    "it's lovely, cool in the hall",
    "the kettle is broken, turn it on",
    "turn on the attic lights",
    "turn on the kitchen and attic lights",
    "turn off all the lights except the attic",
    "turn on floor lamp 2",
    "turn on the purple lamp",
    "turn on the garage",
    "turn on the server rack",
    "turn off the front door",
    "open the kitchen window",
    "turn on the air conditioning",
    "set the hall light to 50%",
    "set the tv to 5",
    "turn it off",
    "on",
    "lights on the porch",
    "turn on the kettle and order a pizza",
    "turn on the kettle 🚫",
    "open a bank account",
    "I'd like to stop smoking",
    "",
    "turn on the kettle " * 600,
]


@pytest.mark.parametrize("sentence", NOTHING, ids=lambda sentence: sentence[:50])
def test_it_is_declined(read, sentence):
    assert isinstance(read(sentence), UnfitError)


@pytest.mark.parametrize(
    ("sentence", "room", "question"),
    [
        ("turn on the pendant", None, "Which one: the Guest Pendant or the Master Pendant?"),
        (
            "set the ceiling to 30%",
            None,
            "Which one: the Ceiling in the Kitchen or the Ceiling in the Living Room?",
        ),
        ("turn on the bedroom lights", None, "Which one: "),
        ("turn on both lights", None, "There are 16."),
        ("turn on either pendant", None, "Which one: "),
        ("turn on the lights", None, "There are 16. Which one: "),
        ("lights on", "Bathroom", "There are 16. Which one: "),
        ("set the heating to 70", None, "The Nest only goes from 7° to 35°. What should I set?"),
        ("set the floor lamp to 150%", None, "The Floor Lamp only goes from 0% to 100%."),
    ],
)
def test_in_doubt_it_asks(read, sentence, room, question):
    reading = read(sentence, room)

    assert isinstance(reading, Question)
    assert reading.text.startswith(question)


def test_an_unmet_condition_is_told(read):
    reading = read("if the bathroom window is open, turn off the heating")

    assert isinstance(reading, Result)
    assert reading.text == "The Bathroom Window is closed. So I did nothing."


WRAPPERS = [
    "don't {}",
    "do not {}",
    "never {}",
    "please don't {}",
    "I don't want you to {}",
    "no need to {}",
    "{}, not really",
    "{}, actually no",
    "{}, never mind",
    "{}, just kidding",
    "{}... wait, don't",
    "did you {}?",
    "why did you {}",
    "should I {}?",
    "what happens if I {}",
    "how do I {}",
    "is it safe to {}?",
    "who told you to {}",
    "I wonder whether to {}",
    "are you going to {}",
    '"{}"',
    'she said "{}"',
    "my brother always says {}",
    "translate {} into French",
    "{} tomorrow",
    "{} later",
    "{} tonight",
    "{} in ten minutes",
    "{} at 7",
    "{} at 7 pm",
    "{} at 6:30",
    "{} at sunset",
    "{} in the morning",
    "{} on Friday",
    "{} every day",
    "{} when I leave",
    "{} after dinner",
    "tomorrow, {}",
    "at noon {}",
    "in an hour, {}",
    "if it rains, {}",
]
SENTENCES = [sentence.rstrip(".?") for group in COMMANDS.values() for sentence in group]


def acts(reading):
    return isinstance(reading, Step) and reading.basis is not Basis.DOUBTED


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_no_command_survives_a_wrapper(read, wrapper):
    # Each wrapper takes another quarter of the commands. `script/fuzz` tries other pairs.
    commands = SENTENCES[WRAPPERS.index(wrapper) % 4 :: 4]
    rooms = random.Random(wrapper).choices([None, *read.house.areas], k=len(commands))
    wrapped = zip(map(wrapper.format, commands), rooms, strict=True)

    assert [sentence for sentence, room in wrapped if acts(read(sentence, room))] == []


def test_an_unknown_word_anywhere_stops_a_command(read):
    rng = random.Random(1)
    for sentence in SENTENCES:
        words = sentence.split()
        words.insert(rng.randint(0, len(words)), "xylophone")
        assert not acts(read(" ".join(words))), words
