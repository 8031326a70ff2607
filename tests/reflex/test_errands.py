"""Sentences with free text, and the look-ups behind them."""

import pytest

from hestia.features.base import Step, UnfitError
from hestia.reflex.english import frames
from hestia.reflex.questions import Question
from tests.reflex.conftest import ENTITIES, FLOORS
from tests.support.house import Reader, build_house

TRACK = {"media_content_id": "7", "media_content_type": "music"}
MORE = [
    ("todo.shop", "Groceries", None),
    ("todo.jobs", "Weekend Jobs", None),
    ("calendar.us", "Family", None),
    ("weather.home", "Forecast Home", None, {"state": "sunny", "supported_features": 1}),
    ("assist_satellite.hall", "Puck", "Hall", {"supported_features": 1, "exposed": False}),
    ("media_player.den", "Era", "Morning Room", {"supported_features": 4194304 | 512}),
    ("cover.screen", "Projector Screen", "Hall"),
]


@pytest.fixture
def read():
    read = Reader(build_house(FLOORS, ENTITIES + MORE))
    read.found["search_media"] = {"result": [{"can_play": False}, TRACK]}
    return read


@pytest.mark.parametrize(
    ("sentence", "calls"),
    [
        ("put Earl Grey on the shopping list", "add_item shop item=Earl Grey"),
        (
            "add ham and mac and cheese to groceries",
            "add_item shop item=ham; add_item shop item=mac and cheese",
        ),
        ("add call Ann and Bo to my to-do list", "add_item jobs item=call Ann and Bo"),
        ("add turn off the water to weekend jobs", "add_item jobs item=turn off the water"),
        ("kettle on and add tea to the grocery list", "turn_on kettle; add_item shop item=tea"),
        ("make an announcement, it's time to go", "announce hall message=it's time to go"),
        ("put Netflix on the TV", "turn_on tv; select_source tv source=Netflix"),
        (
            "play Kind of Blue in the morning room",
            "play_media den media_content_id=7 media_content_type=music",
        ),
    ],
)
def test_free_text_is_kept_as_written(read, sentence, calls):
    assert read.calls(sentence) == calls


@pytest.mark.parametrize(
    "sentence",
    [
        "don't add milk to the shopping list",
        "add milk to the shopping list tomorrow",
        "add milk, no wait, eggs to the shopping list",
        "add milk to the packing list",
        "add Ann to the group",
        "announce dinner at 6",
        "announce in the attic that dinner is ready",
        "play jazz in the attic",
        "close the hall blinds",
        "what's the weather in Paris",
        "what is a calendar",
        "when the garage opens turn on the porch light",
        "cool",
        "I need to vacuum",
        "set up the tv",
        "no turn on the tv",
        "turn on the tv overnight",
        "set the alarm off",
        "take out the vacuum",
    ],
)
def test_it_is_declined(read, sentence):
    assert isinstance(read(sentence), UnfitError)


def test_which_list_is_asked(read):
    assert isinstance(read("add glue to the list"), Question)


def test_the_first_playable_result_is_played(read):
    assert isinstance(read("play jazz on the era"), Step)

    read.found["search_media"] = {"result": [{"can_play": False, **TRACK}]}
    assert isinstance(read("play jazz on the era"), UnfitError)


def test_a_question_that_no_event_fits_is_left_to_the_model(read):
    dentist = {"start": "2099-01-05", "end": "2099-01-06", "summary": "Dentist"}
    read.found["get_events"] = {"events": [dentist]}

    assert "5 January" in read("when is the dentist").text
    assert isinstance(read("when is the next solar eclipse"), UnfitError)


def test_a_slot_inside_brackets_is_an_error_and_not_a_frame_that_never_fits(monkeypatch):
    monkeypatch.setattr(frames, "data", lambda _: ["light the beacon [in the {room}]"])

    with pytest.raises(ValueError, match="Write two patterns"):
        list(frames.frames("intents.beacon", ("light", "the", "beacon")))
