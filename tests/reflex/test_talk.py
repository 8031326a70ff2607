"""Talk that only looks like an order, and orders too loose to open the house at once."""

import pytest

from hestia.features.base import Step
from hestia.home.actions import Basis
from hestia.reflex.lexicon import data
from hestia.reflex.questions import Question
from tests.reflex.conftest import ENTITIES, FLOORS
from tests.support.house import Reader, build_house

MORE = [
    ("cover.left", "Left Gate", "Garden", {"device_class": "gate"}),
    ("cover.right", "Right Gate", "Garden", {"device_class": "gate"}),
    ("cover.top", "Top Door 4f2a", None, {"device_class": "door"}),
    ("lock.screen", "Screen Lock", None),
    ("alarm_control_panel.ring", "Ring Alarm", "Garage"),
    ("switch.oven", "Oven", "Kitchen"),
    ("switch.beer", "Beer (do not turn off)", None),
    ("scene.dinner", "Dinner", None),
    ("script.bed", "Bedtime", None),
]


@pytest.fixture(scope="module")
def read():
    return Reader(build_house(FLOORS, ENTITIES + MORE))


def basis(reading):
    return reading.basis if isinstance(reading, Step) else None


@pytest.mark.parametrize(
    "sentence",
    [
        "unlock the front door",
        "could you unlock the front",
        "I want the front door unlocked",
        "would you mind opening the garage door",
        "raise the garage door",
        "open the left gate, my hands are full",
        "turn the house alarm off",
        "disarm the ring",
    ],
)
def test_a_plain_order_may_open_the_house(read, sentence):
    assert basis(read(sentence)) is Basis.STATED


@pytest.mark.parametrize(
    "sentence",
    [
        "house alarm off",
        "kill the house alarm",
        "turn off the ring",
        "boost the garage door",
        "have the garage door open",
        "see that the garage door is open",
        "I wish the front door was unlocked",
        "how about the front door is unlocked",
        "can someone unlock the front door",
        "you can unlock the front door",
        "be sure to unlock the front door",
        "time to unlock the front door",
        "open the top",
        "open the f",
        "unlock the screen",
    ],
)
def test_a_loose_order_is_a_guess(read, sentence):
    assert basis(read(sentence)) is Basis.INFERRED


@pytest.mark.parametrize(
    "sentence",
    [
        "garage door closed",
        "main water on",
        "run the main water",
        "house alarm on",
        "dinner bell on",
        "left off",
        "guests up",
        "dry off",
        "open the bay blind at 30",
    ],
)
def test_what_may_be_news_is_asked_about(read, sentence):
    assert basis(read(sentence)) is Basis.DOUBTED


@pytest.mark.parametrize(
    "sentence",
    [
        *("heating out", "freezer out", "all out", "put the oven out"),
        *("move on", "tell off", "spot on", "show off", "cool it", "run off", "speed"),
        *("bright in here", "warm here", "ten all"),
        *("water everywhere", "water in the garden"),
        *("light the main water", "start cleaning the oven", "kick off the house alarm"),
        *("great dinner", "ugh, bedtime", "go dinner", "on movie night"),
        *("I am going to, unlock the front door", "I leave then unlock the front door"),
    ],
)
def test_talk_moves_nothing(read, sentence):
    assert basis(read(sentence, "Living Room")) in (None, Basis.DOUBTED)


@pytest.mark.parametrize(
    ("sentence", "calls"),
    [
        ("kitchen lights on", "turn_on k_ceiling,k_counter"),
        ("kitchen lights out", "turn_off k_ceiling,k_counter"),
        ("put the floor lamp out", "turn_off floor"),
        ("heating on", "set_hvac_mode nest hvac_mode=heat"),
        ("upstairs off", "turn_off bed_left,bed_right,guest,master,night,zoe"),
        ("guest off", "turn_off guest"),
        ("curtains closed", "close_cover m_curtain"),
        ("main water off", "close_valve main"),
        ("turn the main water on", "open_valve main"),
        ("sprinklers on", "open_valve sprinkler"),
        ("water the lawn", "open_valve sprinkler"),
        ("Hestia, bedtime, please", "turn_on bed"),
    ],
)
def test_a_terse_command_still_acts(read, sentence, calls):
    assert read.calls(sentence) == calls
    assert basis(read(sentence)) is not Basis.DOUBTED


def test_a_name_given_as_a_reason_runs_no_script(read):
    assert "bed" not in str(read.calls("floor lamp off, bedtime")).split()


@pytest.mark.parametrize(
    ("first", "answer", "wanted"),
    [
        ("open the gate", "the right one", Basis.STATED),
        ("open the gate", "left", Basis.STATED),
        ("open the gate", "all right", Basis.INFERRED),
        ("unlock the door", "lock front", Basis.INFERRED),
        ("unlock the door", "right back", Basis.INFERRED),
    ],
)
def test_only_a_plain_answer_settles_which_door(first, answer, wanted):
    locked = [(*each[:3], {}) if each[0] == "lock.back" else each for each in ENTITIES]
    read = Reader(build_house(FLOORS, locked + MORE[:2]))
    question = read(first)

    assert isinstance(question, Question)
    assert basis(read.answered(first, answer)) is wanted


@pytest.mark.parametrize(
    ("language", "sentence", "wanted"),
    [
        ("de", "Garagentor auf", Basis.INFERRED),
        ("de", "Front Door auf", Basis.INFERRED),
        ("de", "mach das Garagentor auf", Basis.STATED),
        ("de", "Front Door öffnen", Basis.STATED),
        ("nl", "Garage Door open", Basis.INFERRED),
        ("nl", "Front Door van slot", Basis.INFERRED),
        ("nl", "open de Garage Door", Basis.STATED),
    ],
)
def test_other_languages_need_a_verb_too(read, language, sentence, wanted):
    assert basis(read(sentence, language=language)) is wanted


def test_the_door_is_not_the_garage_at_once_in_italian():
    read = Reader(build_house(FLOORS, ENTITIES))

    assert basis(read("apri la porta", language="it")) is Basis.INFERRED
    assert basis(read("apri Garage Door", language="it")) is Basis.STATED


def test_every_plain_verb_is_a_verb():
    verbs = {pattern for verb in data("commands.verbs") for pattern in verb["words"]}

    assert set(data("commands.plain_verbs")) <= verbs
