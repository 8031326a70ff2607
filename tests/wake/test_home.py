"""Speakers, phones and delayed actions, in a real Home Assistant."""

import asyncio
from datetime import datetime, timedelta

import pytest

from hestia.agent.delivery import ACKNOWLEDGE_S, MAX_RINGS, RING_EVERY_S
from hestia.origin import HTTP, Origin
from hestia.wake.wakes import Call, Destination, Kind, Wake
from tests.support.hestia import until

SATELLITE = "assist_satellite.kitchen"
CHAT = Origin("telegram", chat="1", user_id="1")
PEOPLE = {
    "Ada": {"user": "ada-id", "phone": "notify.phone", "chats": "telegram:1"},
    "Sam": {"chats": "telegram:2", "sensitive": False},
}
HOUR = 3600


def kitchen(conversation="a", **fields):
    return Origin(HTTP, chat=conversation, satellite_id=SATELLITE, **fields)


def told(hass, entity_id):
    return [command.get("message") for command in hass.commands(entity_id)]


def moves(hass, entity_id):
    return [command["state"] for command in hass.commands(entity_id)]


def notifications(hass):
    return [each["message"] for each in hass.ws("persistent_notification/get")]


@pytest.fixture(autouse=True)
def no_notifications(hass):
    hass.call("persistent_notification.dismiss_all")


async def test_a_reminder_is_announced_at_the_satellite_that_heard_it(start, hass):
    home = await start(hass.env)
    device = home.app.home.last_house.device_of("assist_satellite.bedroom")
    await home.say("Remind me in five minutes to call the dentist.", kitchen())
    await home.say("remind me in five minutes to sleep", Origin(HTTP, "b", device_id=device.id))
    await home.after(300)

    assert told(hass, SATELLITE) == ["Reminder: call the dentist."]
    assert told(hass, "assist_satellite.bedroom") == ["Reminder: sleep."]
    assert await home.queue.bound() is None


@pytest.mark.parametrize("fault", ["fails", "unavailable"])
async def test_delivery_falls_back_to_the_phone_and_then_to_a_notification(start, hass, fault):
    hass.set(SATELLITE, **{fault: True})
    home = await start(hass.env | {"HASS_HOME_CHANNEL": "phone"})
    await home.say("remind me in a minute to stir", kitchen())
    await home.after(60)
    assert (told(hass, "notify.phone"), notifications(hass)) == (["Reminder: stir."], [])

    hass.set("notify.phone", fails=True)
    await home.say("remind me in a minute about ![x](http://127.0.0.1/x)", kitchen())
    await home.after(60)
    assert notifications(hass) == ["Reminder: ![x]\\(http://127.0.0.1/x)."]


async def test_a_client_that_cannot_be_reached_is_told_where_it_will_go(start, hass):
    home = await start(hass.env)
    reply = await home.say("remind me in a minute to stir", Origin(HTTP, "c"))
    await home.queue.add(
        Wake(
            Kind.MESSAGE,
            1e9,
            "By service.",
            Destination("homeassistant", "persistent_notification"),
        )
    )
    await home.after(60)

    assert reply.endswith("It will go to the notifications in Home Assistant.")
    assert sorted(text[:9] for text in notifications(hass)) == ["By servic", "Reminder:"]
    assert "homeassistant:persistent_notification" in [
        each.place for each in await home.queue.log(2)
    ]


async def test_a_timer_rings_natively_where_it_can(start, hass):
    hass.set(SATELLITE, attributes={"timers": True})
    home = await start(hass.env)
    await home.say("set a pasta timer for nine minutes", kitchen())
    await home.after(540)
    await until(lambda: hass.commands(SATELLITE))

    assert hass.commands(SATELLITE) == [{"entity_id": SATELLITE, "ringing": "pasta"}]
    assert await home.queue.waiting() == []


@pytest.mark.parametrize(("stop", "rings"), [("stop", 2), ("stop the timer", 2), (None, MAX_RINGS)])
async def test_otherwise_a_timer_repeats_until_stopped_within_a_bound(start, hass, stop, rings):
    home = await start(hass.env)
    await home.say("set a pasta timer for nine minutes", kitchen())
    await home.after(540)
    await home.after(RING_EVERY_S)
    if stop:
        assert await home.say(stop, kitchen("b")) == "Okay."
    for _ in range(MAX_RINGS + 1):
        await home.after(RING_EVERY_S)

    assert told(hass, SATELLITE) == ["Your pasta timer is up."] * rings


async def test_quiet_hours_let_only_timers_and_emergencies_sound(start, hass):
    zone = (await start(hass.env)).app.home.last_house.info.time_zone
    now = datetime.now(zone)
    hours = f"{now - timedelta(hours=1):%H:%M}-{now + timedelta(hours=1):%H:%M}"
    home = await start(hass.env, {"wake": {"quiet_hours": hours}})
    assert "quiet hours" in await home.say("remind me in a minute to floss", kitchen())
    await home.say("one minute timer", kitchen())
    place = home.scheduler.routes.here(kitchen())
    await home.queue.add(Wake(Kind.MESSAGE, home.queue.clock(), "Smoke!", place, urgent=True))
    await home.after(60)

    assert told(hass, SATELLITE) == ["Smoke!", "Your 1 minute timer is up."]
    assert notifications(hass) == ["Reminder: floss."]


async def ask_about(home, origin, text, service, entity_id):
    calls = (Call(*service.split("."), (entity_id,)),)
    place = home.scheduler.routes.here(origin)
    await home.queue.add(Wake(Kind.MESSAGE, home.queue.clock(), text, place, calls=calls))
    await home.after()


async def test_a_yes_at_that_satellite_closes_the_garage(start, hass):
    hass.set("cover.garage_door", "open")
    home = await start(hass.env)
    question = "The garage is open. Close it?"
    await ask_about(home, kitchen(), question, "cover.close_cover", "cover.garage_door")
    await home.say("yes", Origin(HTTP, "b", satellite_id="assist_satellite.bedroom"))
    await home.say("yes", CHAT)
    assert (told(hass, SATELLITE), hass.commands("cover.garage_door")) == ([question], [])

    assert "Garage Door is closing" in await home.say("yes", kitchen("new"))
    await home.say("yes", kitchen("new"))
    assert len(hass.commands("cover.garage_door")) == 1


async def test_a_question_that_went_elsewhere_or_was_passed_over_takes_no_yes(start, hass):
    home = await start(hass.env)
    await ask_about(home, CHAT, "Porch light on?", "light.turn_on", "light.porch")
    await home.say("is the front door locked", CHAT)
    await home.say("yes", CHAT)
    hass.set(SATELLITE, fails=True)
    await ask_about(home, kitchen(), "Porch light on?", "light.turn_on", "light.porch")
    await home.say("yes", kitchen())

    assert hass.commands("light.porch") == []


async def test_an_okay_for_a_reminder_does_not_unlock_the_door(start, hass, monkeypatch):
    monkeypatch.setattr("hestia.agent.conversation.ANSWER_S", 0)
    home = await start(hass.env, {"home": {"confirm": "always"}})
    await home.say("remind me in a minute to stir", CHAT)
    assert await home.say("unlock the front door", CHAT) == "Unlock the Front Door?"
    await home.after(60)

    assert await home.say("okay", CHAT) == "Okay."
    assert hass.commands("lock.front_door") == []


@pytest.mark.parametrize(("reply", "phone"), [(None, ["Reminder for Ada: stir."]), ("done", [])])
async def test_an_unanswered_reminder_goes_on_to_the_phone(start, hass, reply, phone):
    home = await start(hass.env, {"people": PEOPLE})
    assert (await home.say("remind me in a minute to stir", kitchen())).endswith("Who is it for?")
    assert await home.say("it's Ada", kitchen()) == "Thanks, Ada."
    await home.after(60)
    if reply:
        await home.say(reply, kitchen("b"))
    await home.after(ACKNOWLEDGE_S)

    assert (len(told(hass, SATELLITE)), told(hass, "notify.phone")) == (1, phone)


async def test_names_and_me_have_a_meaning(start, hass):
    home = await start(hass.env, {"people": PEOPLE})
    assert "I'll remind Sam" in await home.say("remind sam in a minute to feed the cat", CHAT)
    assert "Ada's phone" in await home.say(
        "remind me in a minute to go", Origin(HTTP, "c", "ada-id")
    )
    assert "don't know who Kim is" in await home.say("remind Kim at 5 to call", CHAT)
    await home.after(60)

    assert home.chats.said == [("2", "Reminder for Sam: feed the cat.")]
    assert told(hass, "notify.phone") == ["Reminder: go."]


async def test_a_barred_person_cannot_unlock_now_or_later(start, hass):
    home = await start(hass.env, {"people": PEOPLE})
    sam = Origin("telegram", chat="2", user_id="2", user_name="Ada")

    for text in ("unlock the front door", "unlock the front door in a minute"):
        assert "not allowed" in await home.say(text, sam)
    assert (await home.queue.waiting(), hass.commands("lock.front_door")) == ([], [])


async def test_later_is_not_now_and_survives_a_restart(start, hass):
    home = await start(hass.env)
    reply = await home.say("Turn the living room lights on in an hour.", CHAT)
    assert reply.startswith("I'll turn on the Floor Lamp and the Living Room Ceiling to")
    assert hass.commands() == []

    home = await start(hass.env, away_s=HOUR)
    await home.after()
    await home.after(HOUR)
    assert (moves(hass, "light.floor_lamp"), home.chats.said) == (["on"], [])


NOT_FOR_LATER = [
    "don't turn on the porch light in an hour",
    "in an hour do not turn on the porch light",
    "will the porch light be on in an hour?",
    "turn on the porch light in an hour?",
    "did you turn on the porch light at six",
    '"turn on the porch light in an hour"',
    "she said turn on the porch light at six",
    "if the hall light is on, turn on the porch light in an hour",
    "turn on the porch light now and the shed light in an hour",
    "turn on the porch light but not for an hour",
    "turn the heating on at 20",
    "turn the heating on at twenty one",
    "turn on the porch light at 100",
    "turn on the porch light then turn off the hall light in an hour",
    "Turn on the porch light. Turn on the shed light in an hour.",
    "turn on the porch light, turn off the hall light in an hour",
    "it's too dark in the kitchen at 6pm",
    "in case the hall light is on, turn on the porch light",
    "by the time Ada is home, turn on the porch light",
    "provided Ada is home, turn on the porch light",
    "as long as Ada is home, turn on the porch light",
    "the kitchen is too bright every day at 6pm",
    "porch light on every day at 6pm for a week",
    "porch light on every minute for an hour",
    "porch light on at 6pm every day until friday at 5pm",
]


async def test_a_sentence_that_is_not_plainly_for_later_schedules_nothing(start, hass):
    home = await start(hass.env)
    for chat, text in enumerate(NOT_FOR_LATER):
        await home.say(text, Origin("telegram", chat=str(chat), user_id="1"))

        assert (await home.queue.waiting(), hass.commands()) == ([], []), text


async def test_the_answer_to_which_one_is_still_for_later(start, hass):
    home = await start(hass.env)
    assert (await home.say("turn on the lamp tomorrow", CHAT)).startswith("Which")
    assert await home.say("the desk one", CHAT) == "At what time?"

    assert await home.say("seven", CHAT) == "I'll turn on the Desk Lamp tomorrow at 07:00."
    assert hass.commands() == []


async def test_a_missed_action_is_reported_but_an_ending_runs(start, hass):
    home = await start(hass.env)
    await home.say("porch light on in ten minutes", CHAT)
    reply = await home.say("bedroom fan on for 20 minutes", CHAT)
    assert reply.startswith("Turned on the Bedroom Fan. I'll turn off the Bedroom Fan to")

    home = await start(hass.env, away_s=3 * HOUR)
    await home.after()
    [(_, report)] = home.chats.said
    assert (moves(hass, "fan.bedroom"), moves(hass, "light.porch")) == (["on", "off"], [])
    assert "turn on the Porch Light" in report
    assert "did not do it" in report


async def test_a_longer_time_replaces_the_ending_unless_it_fails(start, hass):
    home = await start(hass.env)
    await home.say("porch light on for 20 minutes", CHAT)
    await home.say("leave the porch light on for an hour", CHAT)
    hass.set("light.porch", unavailable=True)
    await until(lambda: not home.app.home.last_house.states["light.porch"].available)
    await home.say("porch light on for two hours", CHAT)

    [end] = await home.queue.waiting()
    assert (end.note, round(end.at - end.created, -2)) == ("turn off the Porch Light", HOUR)


async def test_many_devices_are_counted_in_the_read_back(start, hass):
    home = await start(hass.env)

    assert "turn off the 12 lights" in await home.say("all lights off in an hour", CHAT)


async def test_an_ending_waits_for_its_device_and_restores_the_level(start, hass):
    home = await start(hass.env)
    await home.say("in a minute set the living room ceiling to 10% for an hour", CHAT)
    await home.after(60)
    hass.set("light.living_room_ceiling", unavailable=True)
    await until(lambda: not home.app.home.last_house.states["light.living_room_ceiling"].available)
    await home.after(HOUR)
    await home.after(60)
    hass.set("light.living_room_ceiling", unavailable=False)
    await until(lambda: home.app.home.last_house.states["light.living_room_ceiling"].available)
    await home.after(60)

    assert [each["brightness"] for each in hass.commands("light.living_room_ceiling")] == [26, 204]
    assert [text[-17:] for _, text in home.chats.said] == ["I'll keep trying."]


@pytest.mark.parametrize(("answer", "state"), [("yes", "unlocked"), ("no", "locked")])
async def test_a_sensitive_action_needs_its_yes_when_it_is_set(start, hass, answer, state):
    home = await start(hass.env)
    question = await home.say("unlock the front door in ten minutes", CHAT)
    await home.say(answer, CHAT)
    assert question.startswith("Unlock the Front Door to")
    assert hass.commands() == []

    await home.after(600)
    await asyncio.to_thread(hass.wait_for, "lock.front_door", state)
    assert len(hass.commands()) == (answer == "yes")


async def test_the_policy_is_asked_again_when_an_action_runs(start, hass):
    home = await start(hass.env)
    await home.say("porch light on in ten minutes", CHAT)
    unconfirmed = (Call("lock", "unlock", ("lock.front_door",)),)
    await home.queue.add(Wake(Kind.ACTION, home.queue.clock() + 600, "unlock", calls=unconfirmed))
    home = await start(hass.env | {"HASS_ENTITY_DENYLIST": "light.porch"}, away_s=600)
    await home.after()

    assert hass.commands() == []
    assert sorted("denied" in text for _, text in home.chats.said) == [False, True]


async def test_a_jobs_report_cannot_move_a_device(start, hass, model):
    home = await start(hass.env | model.environ, {"wake": {"cron_prompt": "{body}"}})
    await home.say("/wakes here", CHAT)
    model.call(
        "ha_call_service", {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}
    )
    model.say("I could not.")
    await home.queue.add(Wake(Kind.REPORT, home.queue.clock(), "turn on the porch light"))
    await home.after()

    assert (len(model.requests), hass.commands("light.porch")) == (2, [])


@pytest.fixture
async def at_ten(start, hass):
    """Hestia at ten in the evening."""
    home = await start(hass.env, {"people": PEOPLE, "wake": {"timezone": "UTC"}})
    home.skip((22 * HOUR - home.queue.clock()) % (24 * HOUR))
    return home


async def test_in_the_evening_five_is_in_the_morning(at_ten):
    for text in ("set an alarm for 5", "keep the porch light on until 5", "hall light off at 5"):
        assert (await at_ten.say(text, CHAT)).endswith("tomorrow at 05:00."), text


async def test_stop_is_for_what_went_off_and_spares_the_next(at_ten, hass):
    hass.set(SATELLITE, attributes={"timers": True})
    for text in ("pasta timer for 1 minute", "roast timer for an hour"):
        await at_ten.say(text, kitchen())
    for text in (
        "wake me every day at 10:05pm",
        "remind me in a minute to stir",
        "remind me in an hour to serve",
    ):
        await at_ten.say(text, CHAT)
    await at_ten.after(300)

    assert await at_ten.say("stop the timer", kitchen()) == "Okay."
    assert await at_ten.say("stop my alarm", CHAT) == "Okay."
    assert await at_ten.say("dismiss the reminder", CHAT) == "Okay."
    assert [wake.note for wake in await at_ten.queue.waiting()] == ["roast", "serve", ""]
    assert await at_ten.say("stop the roast timer", kitchen()) == "Cancelled the roast timer."


async def test_a_second_snooze_moves_the_first(at_ten):
    await at_ten.say("remind me in a minute to stir", CHAT)
    await at_ten.after(60)
    await at_ten.say("snooze", CHAT)
    await at_ten.say("snooze for 20 minutes", CHAT)

    [wake] = await at_ten.queue.waiting()
    assert round(wake.at - at_ten.queue.clock(), -2) == 1200


@pytest.mark.parametrize("answers", [["cancel that"], ["Ada", "cancel that"]])
async def test_a_reminder_can_be_taken_back_after_who_is_it_for(at_ten, answers):
    for text in ("remind me in a minute to stir", *answers):
        reply = await at_ten.say(text, kitchen())

    assert (reply, await at_ten.queue.waiting()) == ("Cancelled.", [])


async def test_off_for_a_while_ends_only_what_it_began(at_ten, hass):
    reply = await at_ten.say("turn off the porch light for an hour", CHAT)
    assert (reply, await at_ten.queue.waiting()) == ("The Porch Light is already off.", [])

    await at_ten.say("turn off the hall light for 20 minutes", CHAT)
    await at_ten.say("turn off the hall light for an hour", CHAT)
    await at_ten.after(HOUR / 2)
    assert "on" not in moves(hass, "light.hall")
    await at_ten.after(HOUR / 2)
    assert moves(hass, "light.hall")[-1] == "on"


@pytest.mark.parametrize(
    ("verb", "after_s", "states"),
    [
        ("lock", HOUR, ["locked", "unlocked"]),
        ("lock", 5 * HOUR, ["locked"]),
        ("unlock", 5 * HOUR, ["unlocked", "locked"]),
    ],
)
async def test_a_late_ending_locks_a_door_but_unlocks_none(start, hass, verb, after_s, states):
    hass.set("lock.front_door", "unlocked" if verb == "lock" else "locked")
    home = await start(hass.env)
    await home.say(f"{verb} the front door for an hour", CHAT)
    await home.say("yes", CHAT)
    await home.after(after_s)

    assert moves(hass, "lock.front_door") == states
    assert len(home.chats.said) == 2 - len(states)


async def test_a_barred_person_cannot_keep_a_door_from_being_locked_again(at_ten):
    await at_ten.say("unlock the front door for ten minutes", CHAT)
    await at_ten.say("yes", CHAT)
    [end] = await at_ten.queue.waiting()
    for text in ("cancel all scheduled actions", f"/wakes cancel {end.id}"):
        await at_ten.say(text, Origin("telegram", chat="2", user_id="2"))

    assert await at_ten.queue.waiting() == [end]


@pytest.mark.parametrize("quiet", [False, True])
async def test_a_question_that_falls_back_is_only_told(start, hass, quiet):
    hass.set(SATELLITE, fails=not quiet)
    hours = {"quiet_hours": "21:00-23:00"} if quiet else {}
    home = await start(hass.env, {"wake": {"timezone": "UTC", **hours}})
    home.skip((22 * HOUR - home.queue.clock()) % (24 * HOUR))
    question = "The garage is open. Close it?"
    await ask_about(home, kitchen(), question, "cover.close_cover", "cover.garage_door")

    assert notifications(hass) == ["The garage is open."]
