"""Rules with days, sun times and an end, any request on a watch, and watches that guard lives."""

import pytest

HOUSE = """
areas: [{name: Hall}, {name: Yard}]
entities:
  - {id: light.hall, name: Hall Light, area: Hall}
  - {id: cover.blinds, area: Hall, device_class: blind, state: open}
  - {id: lock.front_door}
  - {id: switch.pump, state: "on"}
  - {id: media_player.radio, state: paused}
  - {id: binary_sensor.hall_motion, area: Hall, device_class: motion}
  - {id: binary_sensor.yard_motion, area: Yard, device_class: motion}
  - {id: light.floodlight, area: Yard}
  - {id: binary_sensor.leak_sensor, device_class: moisture}
  - {id: binary_sensor.sink_leak, device_class: moisture}
  - {id: binary_sensor.smoke_alarm}
  - {id: binary_sensor.smoke_alarm_battery}
  - {id: binary_sensor.loft_detector, device_class: heat}
  - {id: binary_sensor.boiler_cutout, device_class: safety}
  - {id: notify.phone}
config: {sun: null, person: [{id: ada, name: Ada}]}
expose: {person.ada: true}
"""
MOTION = "binary_sensor.hall_motion"


@pytest.fixture
async def talk(household):
    return await household(HOUSE, env={"HASS_HOME_CHANNEL": "phone"})


async def put(talk, entity_id, *states, wait_s=5):
    for state in states:
        talk.home.set(entity_id, state)
        await talk.clock.wait(wait_s)


def told(talk):
    return [each["message"] for each in talk.home.commands("notify.phone")]


async def test_a_light_follows_motion_after_sunset(talk):
    reply = await talk(
        "turn on the hall light when there's motion after sunset, and off after 5 minutes without"
    )
    assert reply.needs_answer
    assert await talk.stored("watches") == []
    await talk("yes")

    await put(talk, "light.hall", "on")  # By hand, in daylight.
    await put(talk, MOTION, "on", "off", wait_s=310)
    assert talk.home.calls == []

    await put(talk, "light.hall", "off")
    await put(talk, "sun.sun", "below_horizon")
    for _ in range(2):
        await put(talk, MOTION, "on", "off", "on", "off", wait_s=200)
        assert talk.home.state("light.hall") == "on"
        await talk.start()
        await talk.clock.wait(110)
        assert talk.home.state("light.hall") == "off"


async def test_the_motion_and_the_light_are_those_of_one_room(talk):
    for sentence, read_back in {
        "turn on the hall light when there's motion": "Hall Light when the Hall Motion is",
        "when there's motion in the yard turn the light on": "Floodlight when the Yard Motion is",
    }.items():
        assert read_back in (await talk(sentence)).text


async def test_blinds_close_half_an_hour_before_sunset_on_weekdays(household):
    talk = await household(HOUSE, at="2030-03-08 23:50")  # A Friday.
    reply = await talk("close the blinds half an hour before sunset on weekdays")
    assert reply.text == "Shall I close the Blinds 30 minutes before the sun sets, on weekdays?"
    await talk("yes")

    talk.home.set("sun.sun", attributes={"next_setting": "2030-03-09T00:25:00+00:00"})
    await talk.clock.wait(4 * 60)
    assert talk.home.calls == []
    await talk.clock.wait(61)
    assert talk.home.state("cover.blinds") == "closed"
    await put(talk, "cover.blinds", "open")
    talk.home.set("sun.sun", attributes={"next_setting": "2030-03-09T00:32:00+00:00"})
    await talk.clock.wait(8 * 60)
    assert len(talk.home.calls) == 1


async def test_a_time_with_a_condition_looks_only_then(talk):
    await talk("lock the front door at 5:15 pm every day if it's unlocked")
    await talk("yes")
    await put(talk, "lock.front_door", "unlocked", wait_s=290)
    assert talk.home.calls == []
    await talk.clock.wait(120)
    assert talk.home.state("lock.front_door") == "locked"
    await put(talk, "lock.front_door", "unlocked", wait_s=600)
    assert len(talk.home.calls) == 1


async def test_any_request_can_wait_for_a_change(talk):
    await put(talk, "person.ada", "not_home")
    await talk("when I say cosy, close the blinds")
    await talk("yes")
    for deed in (
        "play the radio",
        "set a timer for ten minutes",
        "turn on the hall light for two minutes",
        "run cosy",
    ):
        assert (await talk(f"when I get home {deed}")).text.startswith("I'll")
    assert talk.home.calls == []

    await put(talk, "person.ada", "home", wait_s=30)

    states = map(talk.home.state, ("media_player.radio", "light.hall", "cover.blinds"))
    assert list(states) == ["playing", "on", "closed"]
    assert "timer" in [each["kind"] for each in await talk.stored("wakes")]
    await talk.clock.wait(120)
    assert talk.home.state("light.hall") == "off"


async def test_a_watch_for_once_can_be_made_to_stand(talk):
    await talk("close the blinds at sunset")
    await talk("do that every day")
    assert [each["rule"].get("standing") for each in await talk.stored("watches")] == [True]
    await talk("undo")
    assert [each["rule"].get("standing") for each in await talk.stored("watches")] == [None]


@pytest.mark.parametrize(
    ("condition", "detector"),
    [
        ("the smoke alarm goes off", "smoke_alarm"),
        ("there is smoke", "smoke_alarm"),
        ("the loft detector goes off", "loft_detector"),
        ("the boiler cutout trips", "boiler_cutout"),
    ],
)
async def test_a_detector_alerts_every_time_though_nobody_said_so(talk, condition, detector):
    await talk(f"tell me when {condition}")
    await put(talk, "binary_sensor.smoke_alarm_battery", "on")
    await put(talk, f"binary_sensor.{detector}", *("on", "off") * 7)

    assert len(told(talk)) == 7


async def test_a_name_means_its_sensor_and_a_leak_means_any(talk):
    assert (
        "whenever the Leak Sensor is wet" in (await talk("tell me if the leak sensor trips")).text
    )
    for sentence in ("tell me when there is a leak", "turn off the pump if there is a leak"):
        assert "whenever the Leak Sensor or the Sink Leak is wet" in (await talk(sentence)).text


async def test_after_a_restore_a_detector_still_alerts_and_only_the_door_is_held(talk):
    await talk("when the smoke alarm goes off, unlock the front door and turn on the hall light")
    await talk("yes")
    await talk.stop()
    (talk.folder / "hestia.db.seal").touch()  # As any restore leaves it.
    await talk.start()

    await put(talk, "binary_sensor.smoke_alarm", "on")

    assert (talk.home.state("light.hall"), talk.home.state("lock.front_door")) == ("on", "locked")
    assert "The Smoke Alarm is on." in told(talk)
    assert any("unlock the Front Door" in each for each in told(talk))
