"""A house with factory names and settings beside its devices, and talk with no punctuation."""

import pytest

from hestia.features.base import Result, UnfitError
from hestia.reflex.english.restraint import restraint_in
from tests.support.house import Reader, build_house

CELSIUS = {"device_class": "temperature", "unit_of_measurement": "°C"}
FLOORS = {"": ["Family Room", "Office", "Bedroom 2", "Master Bath", "Boot Room", "Garage", "Barn"]}
ENTITIES = [
    ("light.family", "Family Room Cans", "Family Room"),
    ("light.office", "Office Light", "Office", {"state": "on", "brightness": 128}),
    ("light.ceiling", "Ceiling", "Bedroom 2", {"state": "on"}),
    ("light.hue", "Hue color lamp 3", "Bedroom 2"),
    ("light.ring", "Voice 09a1f2 LED Ring", "Bedroom 2", {"secondary": True}),
    ("light.flood", "Floodlight Cam Light", "Barn"),
    ("switch.detection", "Floodlight Cam Motion Detection", "Barn", {"state": "on"}),
    ("switch.chicks", "Chick Heat Lamp", "Barn", {"state": "on"}),
    ("switch.fence", "Electric Fence", None, {"state": "on"}),
    ("switch.exhaust", "Exhaust Fan", "Master Bath"),
    ("switch.dnd", "Echo Dot do not disturb", "Office"),
    ("media_player.echo", "Echo Dot", "Office"),
    ("cover.shades", "Office Shades", "Office", {"device_class": "shade", "state": "open"}),
    ("cover.garage", "ratgdo Door", "Garage", {"device_class": "garage"}),
    ("lock.remotes", "ratgdo Lock remotes", "Garage", {"state": "unlocked"}),
    ("lock.front", "Front Door", None),
    ("valve.mains", "Mains Water", "Boot Room", {"device_class": "water"}),
    ("valve.zone", "Irrigation Zone 2", None, {"device_class": "water"}),
    ("climate.trv", "TRV", "Bedroom 2"),
    ("alarm_control_panel.house", "House Alarm", None, {"state": "armed_away"}),
    ("vacuum.roomba", "Roomba", None),
    ("todo.jobs", "Farm Jobs", None),
    ("sensor.relay", "Shelly Device temperature", "Barn", {**CELSIUS, "state": "54"}),
]


@pytest.fixture(scope="module")
def read():
    return Reader(build_house(FLOORS, ENTITIES))


@pytest.mark.parametrize(
    ("sentence", "reply"),
    [
        ("any lights on", "Yes, the Ceiling and the Office Light are on."),
        ("any lights on in the barn", "No, the Floodlight Cam Light is off."),
        ("have any lights on", "Yes, "),
        ("anything on in the office", "Yes, "),
        ("any doors open", "No, the ratgdo Door is closed."),
        ("what's the radiator on", "The TRV is on, in heat mode, set to 20 °C"),
    ],
)
def test_a_question_needs_no_question_mark(read, sentence, reply):
    reading = read(sentence)

    assert isinstance(reading, Result)
    assert reading.text.startswith(reply)
    assert restraint_in(sentence, None) == "a question"


@pytest.mark.parametrize(
    "sentence",
    [
        # News
        "garage door still open",
        "light's on in the office",
        "a light on in the barn",
        "lights on anywhere",
        "power out in the office",
        # Said to a person
        "get off the fence",
        "turn up at the office",
        "pull up to the garage",
        "stop by the office",
        "go clean up",
        "clean the roomba",
        "put the sheep on the farm",
        "I am going to turn off the office light",
        "I am cold turn off the office light at ten",
        # A time
        "close the office shades by nine",
        "turn on bedroom 2 30",
        "as I am leaving turn off the office light",
        # Words that name no device
        "close the office",
        "open the boot room",
        "house off",
        "turn off the electric",
        "turn on the lights in my room",
        "turn off the big light",
        "unlock the garage door",
        "what's the temperature in the barn",
    ],
)
def test_it_is_declined(read, sentence):
    assert isinstance(read(sentence), UnfitError)


@pytest.mark.parametrize(
    ("sentence", "room", "calls"),
    [
        ("turn on the echo", None, "turn_on echo"),
        ("turn on echo do not disturb", None, "turn_on dnd"),
        ("turn off the floodlight", None, "turn_off flood"),
        ("turn off motion detection", None, "turn_off detection"),
        ("lights on", "Bedroom 2", "turn_on ceiling,hue"),
        ("turn on the l e d ring", None, "turn_on ring"),
        ("turn off all the lamps", None, "turn_off hue"),
        ("turn off the heat lamp", None, "turn_off chicks"),
        ("lock up", None, "lock front"),
        ("big light off", "Bedroom 2", "turn_off ceiling"),
        ("big light off", "Office", "turn_off office"),
        ("turn off zone 2", None, "close_valve zone"),
        ("bathroom fan on", None, "turn_on exhaust"),
        ("open the garage", None, "open_cover garage"),
        ("get the fence off", None, "turn_off fence"),
        ("any chance of some light in the barn", None, "turn_on flood"),
        ("close the office light", None, "turn_off office"),
        ("turn turn off the the office light pretty please", None, "turn_off office"),
        ("I'm off to bed turn off the office light", None, "turn_off office"),
        ("add hay to farm jobs", None, "add_item jobs item=hay"),
    ],
)
def test_only_what_is_meant_moves(read, sentence, room, calls):
    assert read.calls(sentence, room) == calls
