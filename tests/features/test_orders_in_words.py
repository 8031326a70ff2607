"""An order that is more than calls waits in its words. It is Monday 4 March 2030, 17:10."""

import pytest

WEDNESDAY, THURSDAY = "what is on the calendar on Wednesday", "what is on the calendar on Thursday"


async def test_a_change_to_the_calendar_waits_for_its_time(household):
    talk = await household()

    reply = await talk("in an hour, move the dentist to Thursday")
    assert reply.text.startswith("I'll act on “move the dentist to Thursday” today at 18:10.")
    assert "Dentist" in (await talk(WEDNESDAY)).text

    await talk.clock.wait(3600)
    assert "Dentist" in (await talk(THURSDAY)).text


async def test_a_change_to_the_calendar_waits_for_a_watch(household):
    talk = await household()

    reply = await talk("when the porch light turns on, add lunch on Thursday at 1 to the calendar")
    assert reply.text.startswith("I'll act on “add lunch on Thursday at 1 to the calendar” when")
    assert "Lunch" not in (await talk(THURSDAY)).text

    await talk("turn on the porch light")
    await talk.clock.wait(5)
    assert "Lunch" in (await talk(THURSDAY)).text


@pytest.mark.parametrize(
    ("sentence", "reply"),
    [
        ("on Wednesday, cancel the dentist", "Removed Dentist"),
        ("at 3, add lunch on Thursday to the calendar", "Thursday 7 March at 15:00"),
        ("in an hour, cancel my appointment on Wednesday", "That needs a yes at the time"),
    ],
)
async def test_an_events_own_time_and_a_yes_are_not_put_off(household, sentence, reply):
    talk = await household()

    assert reply in (await talk(sentence)).text
    assert await talk.stored("wakes") == []


async def test_a_routine_with_more_than_calls_can_be_put_off(household):
    talk = await household()
    await talk("when I say tea time, turn on the porch light and set a timer for 3 minutes")
    await talk("yes")

    assert (await talk("run tea time in ten minutes")).text.startswith("I'll act on “run tea time”")
    assert talk.home.calls == []

    await talk.clock.wait(600)
    assert ("light.turn_on", {"entity_id": "light.porch"}) in talk.home.calls
    assert "3 minute" in (await talk("how long is left on the timer")).text


async def test_an_order_that_is_stale_is_reported_and_not_carried_out(household):
    talk = await household()
    await talk("in an hour, cancel the dentist")

    await talk.clock.leap(2 * 3600)
    await talk.clock.wait(5)

    assert "I was to cancel the dentist today at 18:10, but missed it" in str(talk.home.calls)
    assert "Dentist" in (await talk(WEDNESDAY)).text


async def test_a_routine_beside_a_command_is_not_dropped_and_unlocks_nothing(household):
    talk = await household()
    await talk("when I say tea time, set a timer for 3 minutes")
    await talk("yes")

    refusal = await talk("in ten minutes, unlock the front door and run tea time")
    assert "nobody is here" in refusal.text
    assert await talk.stored("wakes") == []

    await talk("in ten minutes, turn on the porch light and run tea time")
    await talk.clock.wait(600)
    assert ("light.turn_on", {"entity_id": "light.porch"}) in talk.home.calls
    assert "3 minute" in (await talk("how long is left on the timer")).text
