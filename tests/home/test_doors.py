"""A door is a door, however it is wired: whole turns, against a real Home Assistant."""

import json
from dataclasses import replace
from functools import partial

import pytest
from ruamel.yaml import YAML

from tests.support.hestia import PERSON, running, until

NOBODY = replace(PERSON, present=False)
SATELLITE = replace(PERSON, device_id="speaker")


@pytest.fixture
def hestia_with(hass, model, tmp_path):
    model.always("Right.")

    def start(token=hass.token, **home):
        environ = hass.env | model.environ | {"HASS_TOKEN": token}
        return running(tmp_path, environ, {"home": {"wait_seconds": 0.5, **home}})

    return start


@pytest.fixture
def propose(model):
    async def propose(talk, service, entity_id="", origin=PERSON, **data):
        """Have the model make a call, in a turn whose words ask for a change."""
        domain, name = service.split(".")
        call = {"domain": domain, "service": name, "entity_id": entity_id, "data": data}
        model.call("ha_call_service", call)
        return await talk("open up and turn on all that the plumber needs", origin)

    return propose


def told(model):
    """Return the last tool result that the model was given."""
    results = (each for each in model.requests[-1]["messages"] if each["role"] == "tool")
    return [json.loads(each["content"]) for each in results][-1]


def moved(hass):
    return {command["entity_id"] for command in hass.commands()}


OPENS = [
    ("switch.turn_on", "switch.garage_door"),
    ("homeassistant.toggle", "switch.garage_door"),
    ("switch.turn_on", "switch.shelly"),
    ("button.press", "button.door_buzzer"),
    ("input_boolean.turn_on", "input_boolean.gate_opener"),
    ("input_boolean.turn_on", "input_boolean.guests"),
    ("homeassistant.toggle", "input_boolean.guests"),
    ("input_button.press", "input_button.plumber"),
    ("cover.open_cover", "cover.portail"),
    ("cover.stop_cover", "cover.garage"),
    ("script.turn_on", "script.let_in"),
    ("script.toggle", "script.let_in"),
    ("homeassistant.turn_on", "script.let_in"),
    ("automation.trigger", "automation.arrival"),
    ("automation.turn_on", "automation.arrival"),
    *(
        (f"script.{name}", "")
        for name in ("nested", "branching", "any_lock", "any_service", "relay", "unguard")
    ),
    *(
        (f"script.by_{way}", "")
        for way in ("area", "all", "scene", "apply", "automation", "relay", "name")
    ),
]


async def test_what_may_open_the_house_needs_a_yes_from_somebody(hass, model, hestia_with, propose):
    async with hestia_with() as talk:
        for call in OPENS:
            assert (await propose(talk, *call)).needs_answer, call
            await talk("no")
            await propose(talk, *call, origin=NOBODY)
            assert "nobody is here" in told(model)["error"], call
        assert hass.commands() == []

        asked = await propose(talk, "script.any_service")
        assert asked.text == "I can't see all that it would do. Start Surprise?"
        await talk("no")
        asked = await propose(talk, "script.let_in")
        assert asked.text.startswith("That may unlock or change the Front.")
        await talk("yes")
    assert hass.state("lock.front") == "unlocked"


async def test_what_opens_nothing_runs_with_nobody_there(hass, hestia_with, propose):
    async with hestia_with() as talk:
        await propose(talk, "switch.turn_on", "switch.garage_light", origin=NOBODY)
        await propose(talk, "script.lock_up", origin=NOBODY)
        stopped = await propose(talk, "script.turn_off", "script.let_in", origin=NOBODY)

    assert {"switch.garage_light", "lock.front", "notify.phone"} <= moved(hass)
    assert stopped.receipts[0].status.ok


async def test_a_satellite_gives_the_pin_for_a_door_and_for_nothing_else(hass, hestia_with):
    async with hestia_with(pin="2468") as talk:
        for order in ("press the door buzzer", "run let in", "run open gate", "run any lock"):
            assert (await talk(order, SATELLITE)).needs_secret, order
            await talk("no", SATELLITE)
        assert (await talk("turn on the garage door", SATELLITE)).needs_secret
        assert hass.commands() == []
        await talk("2468", SATELLITE)
        await talk("turn on the garage light", SATELLITE)
        await talk("run surprise", SATELLITE)
        await until(lambda: len(moved(hass)) == 3)

    assert moved(hass) == {"switch.garage_door", "switch.garage_light", "light.hood"}


async def test_a_script_is_held_to_the_lists_and_the_blocked_domains(hass, hestia_with, propose):
    async with hestia_with(denylist="light.secret,lock.front") as talk:
        for name in ("reveal", "nested", "by_scene"):
            assert (await propose(talk, f"script.{name}")).receipts[0].rule == "denylist", name
        assert (await propose(talk, "script.shell_switch")).receipts[0].rule == "blocked_service"
        assert "List script.shell in home.allow_services" in (await talk("run tinker")).text
        assert (await talk("run unguard")).needs_answer
    assert hass.commands() == []


async def test_a_script_can_be_trusted_but_not_with_a_lock(hestia_with, propose):
    async with hestia_with(allow_services="script.*") as talk:
        for name in ("shell", "any_service"):
            assert (await propose(talk, f"script.{name}", origin=NOBODY)).receipts[0].status.ok
        assert (await propose(talk, "script.let_in")).needs_answer


async def test_without_an_administrators_token_only_a_person_runs_a_script(
    hass, hestia_with, propose
):
    async with hestia_with(hass.user_token("Doorman")) as talk:
        assert (await propose(talk, "script.lock_up")).needs_answer
        await talk("no")
        assert (await talk("run surprise")).receipts[0].status.ok


async def test_a_device_action_is_read_and_an_edit_counts_at_once(hass, hestia_with, propose):
    entry = hass.ws("config/entity_registry/get", entity_id="lock.back")
    step = {"domain": "lock", "device_id": entry["device_id"], "entity_id": entry["id"]}
    path = hass.folder / "configuration.yaml"
    original = path.read_text()
    config = YAML().load(original)
    try:
        async with hestia_with() as talk:
            for kind, asks in (("lock", False), ("unlock", True)):
                config["script"]["reveal"]["sequence"] = [step | {"type": kind}]
                YAML().dump(config, path)
                hass.call("script.reload")
                house = await talk.app.home.ready()
                await until(partial(house.entries.get, "script.reveal"))
                assert (await propose(talk, "script.reveal")).needs_answer == asks
        assert [command["state"] for command in hass.commands("lock.back")] == ["locked"]
    finally:
        path.write_text(original)
        hass.call("script.reload")


@pytest.mark.parametrize("lists", [{}, {"denylist": "cover.curtain"}])
async def test_a_sweep_leaves_doors_out(hass, hestia_with, propose, lists):
    async with hestia_with(**lists) as talk:
        for target in ({"area_id": "yard"}, {"floor_id": "outside"}, {"label_id": "weekly"}):
            hass.reset()
            await propose(talk, "cover.open_cover", **target)
            assert moved(hass) == {"cover.awning"}, target
        await propose(talk, "homeassistant.turn_on", area_id="yard")
        assert moved(hass) == {"cover.awning", "switch.garage_light"}

        hass.reset()
        if (await propose(talk, "cover.open_cover", "all")).needs_answer:
            await talk("yes")
    assert moved(hass) == {"cover.awning", "cover.blind", "cover.curtain"} - {*lists.values()}


async def test_a_door_that_is_there_or_on_its_way_gets_no_call(hass, hestia_with, propose):
    async with hestia_with() as talk:
        assert (await talk("close the garage cover")).text == "The Garage is already closed."
        assert (await talk("turn off the garage door")).text == "The Garage Door is already off."
        await propose(talk, "cover.set_cover_position", "cover.garage", position=0)
        assert hass.commands() == []

        await propose(talk, "cover.close_cover", "cover.openings")
        assert moved(hass) == {"cover.curtain"}

        for _ in range(2):
            assert (await talk("open the portail")).text == "The Portail is opening."
        assert len(hass.commands("cover.portail")) == 1
        await talk("close the portail")
        assert len(hass.commands("cover.portail")) == 2


async def test_a_script_run_by_name_asks_for_what_it_requires(hass, tmp_path):
    async with running(tmp_path, hass.env) as talk:
        say = partial(talk, origin=SATELLITE)
        assert (await say("run pager")).text == "What should I use for the note?"
        assert (await say("never mind")).text == "Okay, I did nothing."
        await say("run pager")
        assert (await say("Remind me to feed the cat")).text == "What should I use for times?"
        assert (await say("three")).needs_answer
        assert hass.commands() == []
        await say("Very loud.")
        await until(hass.commands)

    assert hass.commands()[0]["message"] == "Remind me to feed the cat 4 loud Home"


async def test_a_model_is_told_which_field_is_missing(hass, model, hestia_with, propose):
    async with hestia_with() as talk:
        model.always("How many times?")
        asked = await propose(talk, "script.page", note="Tea", tone="loud")
        assert "needs a value for times" in told(model)["error"]
        assert asked.text == "How many times?"
        await propose(talk, "script.turn_on", "script.page")
        assert "needs a value for note" in told(model)["error"]
        assert hass.commands() == []
        await propose(talk, "script.page", note="Tea", tone="loud", times=0)

    assert hass.commands()[0]["message"] == "Tea 1 loud Home"


async def test_a_helper_that_triggers_an_unlock_needs_the_pin_only_when_it_would(hass, hestia_with):
    async with hestia_with(pin="0472") as talk:
        for harmless in ("turn off guests", "turn on party", "turn off party"):
            assert not (await talk(harmless, SATELLITE)).needs_answer, harmless

        assert "PIN" in (await talk("turn on guests", SATELLITE)).text
        assert moved(hass) == set()
        await talk("0472", SATELLITE)

    hass.wait_for("lock.front", "unlocked")
    hass.call("input_boolean.turn_off", "input_boolean.guests")


async def test_a_template_that_could_pick_the_garage_needs_the_pin(hass, hestia_with):
    async with hestia_with(pin="0472") as talk:
        assert "PIN" in (await talk("run airing", SATELLITE)).text
    assert moved(hass) == set()

    async with hestia_with(pin="0472", allow_services=["script.any_cover"]) as talk:
        await talk("run airing", SATELLITE)
    hass.wait_for("cover.garage", "open")
