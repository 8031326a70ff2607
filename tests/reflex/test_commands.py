"""Sentences that are carried out."""

import pytest

from hestia.home.actions import Basis

KITCHEN = "k_ceiling,k_counter"

COMMANDS = {
    f"turn_on {KITCHEN}": [
        "turn on the kitchen lights",
        "Turn the kitchen light on.",
        "kitchen lights on",
        "lights on in the kitchen",
        "turn the lights on in the kitchen",
        "in the kitchen, turn on the lights",
        "turn on the kitchen",
        "light up the kitchen",
        "Hey Hestia, could you please, um, switch the kitchen lights back on for me?",
        "would you mind turning on the kitchen lights",
        "I'd like the kitchen lights turned on",
        "can I have some light in the kitchen?",
        "the kitchen lights need to be on",
        "make sure the kitchen lights are on",
        "why don't you put the kitchen lights on",
        "it's too dark in the kitchen",
        "I can't see, turn on the kitchen lights",
        "turn on the kitchen lights so I can cook",
        "turn on the kitchn lights",
    ],
    "turn_on hall": ["turn on the hall light", "hallway light on"],
    "turn_on hall,hall_spot": ["turn on the hall lights", "turn on the light in the hall"],
    f"turn_on hall,hall_spot,{KITCHEN}": [
        "turn on the kitchen and hall lights",
        "lights on in the kitchen and the hall",
    ],
    "turn_on floor": ["turn the floor lamp back on", "floor lamp on I am reading a book"],
    "turn_off floor": [
        "turn off the reading lamp",
        "turn of the floor lamp",
        "kill the floor lamp",
        'switch "Floor Lamp" off',
    ],
    "turn_off l_ceiling,tv_back": ["turn off the lounge lights except the floor lamp"],
    "turn_off floor,l_ceiling": ["turn off the lights that are on"],
    "turn_off porch": ["turn off the light on the porch"],
    "turn_on garden,porch": ["turn on the outside lights"],
    "turn_on guest": ["guest lights on", "turn on the guest room light"],
    "turn_on zoe": ["turn on zoes desk lamp", "Zoe's lamp on"],
    "turn_on night": ["turn on the night light", "nightlight on"],
    "turn_on bed_left,bed_right": [
        "turn on the bedside lamps",
        "turn on the left and right bedside lamps",
    ],
    "turn_on bed_left,bed_right,guest,master,night,zoe": ["turn on the upstairs lights"],
    "turn_on morning": ["turn on the lights in the morning room"],
    "turn_on dishes": ["turn on wash and dry"],
    "turn_on dnd": ["turn on do not disturb"],
    "turn_on plug_7": ["turn on plug seven"],
    "turn_on kettle": ["put the kettle on", "boil the kettle", "switch on the ketle"],
    "turn_on coffee": ["start the coffee machine", "make me some coffee"],
    "turn_on tv": ["turn on the telly", "tv on"],
    "turn_on floor brightness_pct=50": [
        "set the floor lamp to 50%",
        "floor lamp fifty percent",
        "floor lamp to half",
        "dim the floor lamp to 50",
    ],
    "turn_on floor brightness_pct=60": ["brighten the floor lamp", "turn the floor lamp up by 20%"],
    "turn_on floor brightness_pct=30": ["make the floor lamp a bit dimmer"],
    "turn_on floor brightness_pct=100": [
        "turn the floor lamp all the way up",
        "floor lamp to full brightness",
    ],
    f"turn_on {KITCHEN} brightness_pct=25": [
        "kitchen 25%",
        "set the brightness in the kitchen to a quarter",
    ],
    "turn_on floor color_name=red": [
        "make the living room red",
        "change the colour of the floor lamp to red",
    ],
    "turn_on floor color_temp_kelvin=2700": [
        "set the floor lamp to warm white",
        "floor lamp 2700 K",
    ],
    "turn_on floor color_temp_kelvin=2300": ["make the floor lamp warmer"],
    "turn_on floor brightness_pct=10 color_name=blue": ["set the floor lamp to blue at 10%"],
    "open_cover m_curtain": [
        "open the curtains",
        "open the master bedroom blinds",
        "draw back the curtains",
    ],
    "close_cover l_blind": [
        "lower the living room blinds",
        "shut the bay blind",
        "living room blinds down",
    ],
    "set_cover_position l_blind position=50": ["open the bay blind halfway", "bay blind to 50"],
    "set_cover_position l_blind position=45": ["close the bay blind a little"],
    "open_cover garage": ["open the garage", "open up the garage door"],
    "lock back": [
        "lock the back door",
        "lock the kitchen door",
        "make sure the back door is locked",
        "lock the door",
    ],
    "lock back,front": ["lock up", "lock all the doors", "lock the doors", "lock the house"],
    "open_valve sprinkler": [
        "water the lawn",
        "turn on the sprinklers",
        "start watering the garden",
    ],
    "close_valve main": ["shut off the main water"],
    "set_temperature nest temperature=21.5": [
        "set the heating to twenty one and a half",
        "thermostat 21.5 degrees",
        "set the temperature to 21.5°C",
        "set the heat to 71 fahrenheit",
    ],
    "set_temperature nest temperature=22.0": [
        "turn the heating up two degrees",
        "raise the temperature by 2",
    ],
    "set_temperature nest temperature=21.0": ["make it warmer", "turn up the heat"],
    "set_preset_mode nest preset_mode=eco": ["put the thermostat in eco mode"],
    "turn_off nest": ["turn off the heating"],
    "set_temperature tank temperature=55.0": ["set the hot water to 55"],
    "set_humidity zoe humidity=55": ["set the humidifier to 55%"],
    "set_percentage master percentage=66": ["set the ceiling fan to medium", "ceiling fan speed 2"],
    "increase_speed master": ["speed up the ceiling fan", "make the fan go faster"],
    "turn_on bath": ["turn on the bathroom fan", "exhaust fan on"],
    "media_pause sonos": ["pause", "pause the music", "pause the kitchen"],
    "media_next_track sonos": [
        "next song",
        "skip this track",
        "skip to the next track on the sonos",
    ],
    "media_previous_track sonos": ["go back to the previous song"],
    "volume_set sonos volume_level=0.2": [
        "volume down",
        "turn it down",
        "set the volume to 20",
        "the music is too loud",
    ],
    "volume_mute sonos is_volume_muted=True": ["mute", "silence the kitchen speaker"],
    "turn_on tv; select_source tv source=HDMI 2": ["switch the tv to hdmi two"],
    "start rosie": [
        "start rosie",
        "vacuum the house",
        "run the robot vacuum",
        "tell rosie to clean",
    ],
    "return_to_base rosie": ["send the vacuum home", "return rosie to its dock", "dock rosie"],
    "start_mowing moe": ["mow the lawn"],
    "alarm_arm_away house": ["arm the alarm"],
    "alarm_arm_night house": ["arm the alarm in night mode", "set the alarm to night"],
    "turn_on movie": ["movie night", "activate the movie night scene", "switch to movie night"],
    "turn_on bins": ["run the bin reminder script"],
    "press bell": ["press the dinner bell"],
    "set_value guests value=4": ["set guest count to four"],
    "select_option mode option=Away": ["set house mode to away"],
    "turn_on kettle; close_cover l_blind": [
        "kettle on and close the bay blind",
        "put the kettle on, then lower the bay blind",
    ],
    "turn_on kettle; turn_off floor": ["turn the kettle on and the floor lamp off"],
    "turn_on zoe; turn_on zoe brightness_pct=30": ["turn on the desk lamp and set it to 30%"],
    "turn_off nest ": [
        "if the kitchen window is open, turn off the heating",
        "turn off the heating unless Sam is home",
        "turn off the heating if it is above 20 degrees in the bathroom",
    ],
}


@pytest.mark.parametrize(
    ("sentence", "calls"), [(each, calls) for calls, group in COMMANDS.items() for each in group]
)
def test_a_command(read, sentence, calls):
    assert read.calls(sentence) == calls.strip()


@pytest.mark.parametrize(
    ("sentence", "room", "calls"),
    [
        ("lights on", "Kitchen", f"turn_on {KITCHEN}"),
        ("turn off the light in here", "Kitchen", f"turn_off {KITCHEN}"),
        ("ceiling off", "Kitchen", "turn_off k_ceiling"),
        ("turn on the bedroom light", "Guest Bedroom", "turn_on guest"),
        (
            "dim the lights",
            "Living Room",
            "turn_on floor brightness_pct=20; turn_on l_ceiling brightness_pct=60",
        ),
        ("turn on both lights", "Hall", "turn_on hall,hall_spot"),
        ("turn on the hall light but leave the kettle off", None, "turn_on hall"),
        ("lower the bay blind 20%", None, "set_cover_position l_blind position=40"),
        ("make the floor lamp 10% dimmer", None, "turn_on floor brightness_pct=30"),
        ("draw the curtains back", None, "open_cover m_curtain"),
        ("turn off the lights if they are on", "Living Room", "turn_off floor,l_ceiling"),
        (
            "in the kitchen turn on the kettle and turn off the lights",
            "Hall",
            f"turn_on kettle; turn_off {KITCHEN}",
        ),
        ("open the blinds", "Master Bedroom", "open_cover m_curtain"),
        ("turn on the hall lights", "Kitchen", "turn_on hall,hall_spot"),
        ("set the temperature to 22", "Kitchen", "set_temperature nest temperature=22.0"),
    ],
)
def test_the_speakers_room_breaks_ties(read, sentence, room, calls):
    assert read.calls(sentence, room) == calls


@pytest.mark.parametrize(
    ("bound", "holds"), [("60 degrees Fahrenheit", False), ("80 F", True), ("60 degrees", True)]
)
def test_a_condition_is_judged_in_the_unit_that_it_gives(read, bound, holds):
    calls = read.calls(f"if the bathroom is below {bound}, turn on the kettle")

    assert (calls == "turn_on kettle") == holds


def test_everything_off_spares_locks_and_only_offers_switches(read):
    plan = read("turn everything off")

    assert {action.domain for action in plan.actions} == {"light", "fan", "media_player"}
    assert plan.shows["offers"] == ["switch.turn_off switch.freezer"]


@pytest.mark.parametrize(
    ("sentence", "room", "basis"),
    [
        ("unlock the front door", None, Basis.STATED),
        ("unlock the front", None, Basis.STATED),
        ("unlock the hall lock", None, Basis.STATED),
        ("open the garage", None, Basis.STATED),
        ("unlock the frnot door", None, Basis.INFERRED),
        ("unlock the door", None, Basis.INFERRED),
        ("unlock the door", "Hall", Basis.INFERRED),
        ("open the front door", None, Basis.INFERRED),
        ("garage door open", None, Basis.INFERRED),
        ("garage door up", None, Basis.INFERRED),
        ("open the door", None, Basis.INFERRED),
        ("is it possible to unlock the front door", None, Basis.INFERRED),
        ("turn up the garage", None, Basis.INFERRED),
        ("open the garage? thank you", None, Basis.DOUBTED),
        ("turn off my alarm", None, Basis.DOUBTED),
        ("Turn on the kettle?", None, Basis.DOUBTED),
        ("I'm cold", None, Basis.DOUBTED),
    ],
)
def test_a_guess_is_marked_so_that_the_policy_asks(read, sentence, room, basis):
    assert read(sentence, room).basis is basis


def test_the_index_outlasts_a_change_of_state_but_not_of_layout(read):
    index = read.reflex.index(read.house)
    read("kettle on")
    assert read.reflex.index(read.house) is index

    read.house.layout += 1
    assert read.reflex.index(read.house) is not index
