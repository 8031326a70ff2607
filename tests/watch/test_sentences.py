"""Sentences become rules only if every word is understood, and are read back from the rule."""

from dataclasses import replace
from pathlib import Path

import pytest

from hestia.errors import HestiaError
from hestia.replies.phrases import phrases_for
from tests.support.house import build_house
from tests.watch.conftest import read

_LINES = Path(__file__).with_name("read_backs.txt").read_text("utf-8").splitlines()
READ_BACKS = dict(zip(_LINES[::2], map(str.strip, _LINES[1::2]), strict=True))

NO_WATCH = """
don't tell me when the washer is done
never turn on the porch light when I get home
when I get home, do not turn on the porch light
turn on the porch light when I don't get home
say "tell me when the washer is done"
"turn on the porch light when I get home"
she said turn on the porch light when I get home
turn on the porch light when I get home?
will you tell me when the washer is done?
do you turn on the porch light when I get home
should I turn on the porch light when I get home
why does the porch light turn on when I get home
maybe turn on the porch light when I get home
the porch light turns on when I get home
it is cold when the kitchen window opens
it's too dark when I get home
I need to lock the front door when I leave
tell me when the garage was opened
tell me when the garage closed
tell me when the sun sets
when is the washer done
at sunset
close the garage if it is open
turn on the porch light when I get home tomorrow
turn on the hall light and turn it off when I leave
tell me if the garage opens between 10 and 6
tell me if the freezer goes above 30 percent
tell me when the spaceship lands
tell me if the garage opens between 9:00 and 5:00
tell me if the garage opens between 10:30 and 6 am
tell me if the garage opens between 10 pm and 12
tell me if the garage opens after 12
lock the front door when nobody gets home
lock the front door when nobody leaves
turn on the porch light even when I leave
turn on the porch light when I get home for 10 minutes
turn on the hall light when there is motion for 5 minutes
turn off the hall light 5 minutes after the garage is closed for 10 minutes
every day close the garage if it is open
turn on the porch light 5 minutes before I get home
tell me when the garage opens and off after five minutes
"""


@pytest.mark.parametrize("text", READ_BACKS)
def test_a_sentence_is_read_back_from_its_rule(reads, text):
    assert reads(text) == READ_BACKS[text]


@pytest.mark.parametrize("text", NO_WATCH.strip().splitlines())
def test_no_watch_comes_of(reads, text):
    assert reads(text) is None


def test_an_unknown_speaker_is_asked(reads):
    assert reads("tell me when I get home", me=None) == "Who is speaking: Ada or Sam?"


def test_nobody_is_home_cannot_be_told_while_a_person_is_hidden(house):
    house.entries["person.sam"] = replace(house.entries["person.sam"], exposed=False)

    with pytest.raises(HestiaError, match="Expose"):
        read("lock the front door when everyone leaves", house)


def test_a_denied_entity_cannot_be_named(reads):
    assert reads("tell me when the garage door opens", denylist=["cover.garage"]) is None


def test_more_time_than_a_watch_can_count_is_refused(house):
    with pytest.raises(HestiaError, match="31 days"):
        read("tell me if the garage stays open for 90 days", house)


CLASSES = phrases_for("en").table["state_words"]["binary"].keys() - {"other"}
SUPPLIES = ("battery_charging", "connectivity", "light", "plug", "power", "running")


@pytest.mark.parametrize("verb", ["goes off", "trips"])
@pytest.mark.parametrize("kind", sorted({*CLASSES, *SUPPLIES}))
def test_only_a_supply_that_goes_off_is_off(kind, verb):
    house = build_house({}, [("binary_sensor.it", "Gizmo", None, {"device_class": kind})])
    (check,) = read(f"tell me if the gizmo {verb}", house).checks

    assert (("on" in check.states) != check.negated) == (kind not in SUPPLIES)
