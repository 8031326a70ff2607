"""Routines, scenes, aliases and automations, with Home Assistant's own components."""

import json
from datetime import UTC, datetime
from functools import partial

import pytest

from hestia.features.watches.tracking import Look, foreseeing
from hestia.origin import HTTP, Origin
from tests.support.hass import boot
from tests.support.hestia import running, until
from tests.watch.test_in_home_assistant import serving

ADMIN = Origin(HTTP, "admin", user_id="ada", area_id="living_room", admin=True)
FAMILY = Origin(HTTP, "lounge", area_id="living_room")
AUTOMATE = "make that a Home Assistant automation"
OWNERS = """# Do not touch.
- id: owners  # Since 2019.
  alias: Porch
  triggers: [{trigger: event, event_type: !secret event}]
  actions: []
"""


@pytest.fixture(scope="module")
def hass_server():
    with boot() as server:
        (server.folder / "secrets.yaml").write_text("event: porch\n")
        yield server


@pytest.fixture
def file(hass):
    path = hass.folder / "automations.yaml"
    path.write_text(OWNERS)
    hass.call("automation.reload")
    return path


@pytest.fixture
async def talk(hass, tmp_path):
    async with serving(tmp_path, hass.env) as talk:
        yield talk


def written(hass):
    states = hass.states().values()
    own = [e for e in states if str(e["attributes"].get("id")).startswith("hestia_")]
    return [e["entity_id"] for e in own if e["entity_id"].startswith("automation.")]


def config_of(hass):
    [entity_id] = written(hass)
    return hass.ws("automation/config", entity_id=entity_id)["config"]


async def test_a_routine_runs_and_names_the_step_that_failed(hass, talk):
    await talk("When I say movie time, dim the lounge to 20 and close the blinds.", ADMIN)
    await talk("yes", ADMIN)
    await talk("add the TV to movie time", ADMIN)
    await talk("yes", ADMIN)
    hass.set("cover.living_room_blinds", unavailable=True)
    await talk.app.home.current()

    reply = await talk("movie time", FAMILY)

    assert "The Living Room Blinds are unavailable" in reply.text
    assert hass.attributes("light.living_room_ceiling")["brightness"] == 51
    assert hass.state("media_player.tv") != "off"


async def test_good_night_offers_to_lock_up(hass, talk):
    hass.set("lock.front_door", "unlocked")
    assert "The Front Door is unlocked" in (await talk("good night", FAMILY)).text
    await talk("yes", FAMILY)
    assert (hass.state("lock.front_door"), hass.state("light.hall")) == ("locked", "off")


async def test_a_scene_brings_the_room_back_and_replaces_only_hestias_own(hass, talk):
    say, scenes = partial(talk, origin=FAMILY), hass.folder / "scenes.yaml"
    scenes.write_text("# None yet.\n[]\n")
    hass.call("light.turn_on", "light.floor_lamp", brightness=99, color_temp_kelvin=2500)

    assert (await say("save this as reading")).text.endswith("as the scene Reading.")
    hass.reset()
    await say("activate reading")
    lamp = hass.attributes("light.floor_lamp")
    assert (lamp["brightness"], lamp["color_temp_kelvin"]) == (99, 2500)

    first = scenes.read_text()
    hass.call("light.turn_off", "light.floor_lamp")
    assert (await say("save the lights as a scene called reading")).needs_answer
    await say("yes")
    assert first != scenes.read_text()
    assert [key for key in hass.states() if key.startswith("scene.read")] == ["scene.reading"]
    await say("undo")
    assert "that I did not make" in (await say("save this as movie night")).text
    assert scenes.read_text() == first
    assert first.startswith("# None yet.\n")


async def test_an_alias_is_added_beside_the_others(hass, talk):
    say = partial(talk, origin=FAMILY)

    def aliases():
        return hass.ws("config/entity_registry/get", entity_id="light.desk_lamp")["aliases"]

    before = aliases()
    await say("turn on the desk lamp")
    assert (
        "Floor Lamp is called “reading lamp” too" in (await say("call this the reading lamp")).text
    )
    await say("no")
    await say("is the desk lamp on?")
    await say("call this the homework lamp")
    assert aliases() == [*before, "homework lamp"]
    await say("undo")
    assert aliases() == before

    await say("call the desk lamp the work light")
    assert (await say("turn off the work light")).text == "Turned off the Desk Lamp."
    assert "administrator" in (await say("call the garage door the hall lamp")).text


async def test_a_rule_runs_without_hestia_and_the_owners_file_loses_nothing(hass, tmp_path, file):
    hass.set("light.hall", "off")
    async with running(tmp_path, hass.env) as talk:
        await talk(
            "turn on the hall light when there's motion, and off after one second without", FAMILY
        )
        await talk("yes", FAMILY)
        assert "takes an administrator" in (await talk(AUTOMATE, FAMILY)).text
        question = (await talk("make the hall light rule an automation", ADMIN)).text
        assert "turn on the Hall Light whenever the Hall Motion" in question
        assert file.read_text() == OWNERS
        await talk("yes", ADMIN)
        assert await talk.app.watches.all(ADMIN) == []

    assert file.read_text().startswith(OWNERS)
    [entity_id] = written(hass)
    assert hass.ws("config/entity_registry/get", entity_id=entity_id)["labels"] == ["hestia"]
    for state in ("on", "off"):
        hass.set("binary_sensor.hall_motion", state)
        hass.wait_for("light.hall", state)

    async with running(tmp_path, hass.env) as talk:
        assert "only my own" in (await talk("delete the porch automation", ADMIN)).text
        await talk("delete the hall light automation", ADMIN)
        await talk("yes", ADMIN)
    assert (file.read_text(), written(hass)) == (OWNERS, [])


@pytest.mark.parametrize(
    ("sentence", "trigger"),
    [
        ("close the blinds half an hour before sunset on weekdays", {"offset": "-00:30:00"}),
        ("close the blinds at 9 pm on weekdays", {"at": "21:00:00"}),
        ("close the blinds at 9 pm on weekdays if the hall light is on", {"at": "21:00:00"}),
    ],
)
async def test_times_and_days_carry_over_and_undo_gives_the_rule_back(
    hass, talk, file, sentence, trigger
):
    async def stored():
        return [*await talk.watches.all(), *await talk.app.scheduler.queue.waiting()]

    if (await talk(sentence, ADMIN)).needs_answer:
        await talk("yes", ADMIN)
    await talk(AUTOMATE, ADMIN)
    await talk("yes", ADMIN)

    config = config_of(hass)
    assert [each.items() >= trigger.items() for each in config["triggers"]] == [True]
    assert config["conditions"][-1]["weekday"] == ["mon", "tue", "wed", "thu", "fri"]
    assert await stored() == []
    await talk("undo", ADMIN)
    assert (file.read_text(), len(await stored())) == (OWNERS, 1)


async def test_a_rule_is_due_half_an_hour_before_the_real_sunset(hass, talk):
    await talk("close the blinds half an hour before sunset", ADMIN)
    sunset = datetime.fromisoformat(hass.attributes("sun.sun")["next_setting"]).timestamp()
    [watch] = await talk.watches.all()

    look = Look(sunset - 3600, UTC, talk.app.home.last_house.states.get)
    assert foreseeing(watch.rule, look)[1] == sunset - 1800


async def test_an_edited_automation_is_left_alone(hass, talk, file):
    await talk("create an automation that turns on the porch light at sunset", ADMIN)
    await talk("yes", ADMIN)
    [entity_id] = written(hass)
    file.write_text(edited := file.read_text().replace("light.porch", "light.hall"))

    assert "edited" in (await talk("undo", ADMIN)).text
    assert file.read_text() == edited
    file.write_text(OWNERS)
    hass.call("automation.reload")
    hass.ws("config/entity_registry/remove", entity_id=entity_id)


async def test_a_models_draft_is_checked_and_waits_for_a_yes(hass, tmp_path, model, file):
    draft = {"action": "add_as_ha_automation", "entity_id": "binary_sensor.kitchen_window"}
    draft |= {"state": "on", "service": "lock.unlock", "target": "lock.front_door"}
    for wrong in (
        {"target": "lock.cellar"},
        {"service": "lock.melt"},
        {"entity_id": "sensor.x"},
        {},
    ):
        model.call("watch", draft | wrong)
    async with running(tmp_path, hass.env | model.environ) as talk:
        reply = await talk("Rig the front door to give way with the kitchen window", ADMIN)

        assert json.dumps(model.requests[-1]).count("There is no") == 3
        assert "I would not ask again at the time. Home Assistant would unlock" in reply.text
        assert file.read_text() == OWNERS
        await talk("yes", ADMIN)
        assert config_of(hass)["actions"][0]["action"] == "lock.unlock"
        await talk("undo", ADMIN)
    assert file.read_text() == OWNERS


async def test_what_is_missing_is_said_in_one_sentence(hass, tmp_path, file):
    async with running(tmp_path, hass.env | {"HASS_TOKEN": hass.user_token()}) as talk:
        for sentence in ("save this as dusk", "call the floor lamp the tall lamp"):
            assert "not an administrator's" in (await talk(sentence, ADMIN)).text
    mark = (hass.folder / ".HA_VERSION").rename(tmp_path / "mark")  # As on another machine.
    try:
        async with running(tmp_path, hass.env) as talk:
            assert "integration" in (await talk("save this as dusk", ADMIN)).text
    finally:
        mark.rename(hass.folder / ".HA_VERSION")


async def test_a_threshold_with_a_condition_acts_as_it_was_read_back(hass, talk, file):
    rule = "turns on the bedroom fan when the bedroom goes above 25 if the office window is open"
    await talk(f"create an automation that {rule}", ADMIN)
    await talk("yes", ADMIN)
    for window, fan in (("off", "off"), ("on", "on")):
        hass.set("binary_sensor.office_window", window)
        for degrees in (20, 26):
            hass.set("sensor.bedroom_temperature", degrees)
        hass.wait_for("fan.bedroom", fan)
    assert len(hass.commands("fan.bedroom")) == 1
    await talk("undo", ADMIN)


async def test_a_file_that_is_not_included_is_put_back(hass, talk, file, monkeypatch):
    monkeypatch.setattr("hestia.home.config_files.APPEARS_S", 0.3)
    path = hass.folder / "configuration.yaml"
    original = path.read_text()
    path.write_text(original.replace("!include automations.yaml", "[]"))
    try:
        await talk("create an automation that closes the blinds at 9 pm", ADMIN)
        assert "Check that configuration.yaml includes" in (await talk("yes", ADMIN)).text
    finally:
        path.write_text(original)
    assert file.read_text() == OWNERS


async def test_a_light_that_is_edited_into_an_unlocking_trigger_needs_a_yes(hass, talk, file):
    unlocks = {"action": "lock.unlock", "entity_id": "lock.front_door"}
    house = await talk.app.home.current()
    lit = "{{ states.light.bathroom.state == 'on' }}"
    await until(lambda: house.of_domain("automation"))
    for trigger, guarded in (
        ({"trigger": "state", "entity_id": "light.porch", "to": "on"}, "porch"),
        ({"trigger": "template", "value_template": lit}, "bathroom"),
    ):
        file.write_text(json.dumps([{"id": "owners", "triggers": [trigger], "actions": [unlocks]}]))
        hass.call("automation.reload")
        await talk.app.home.current()

        assert "Front Door" in (await talk(f"turn on the {guarded} light", FAMILY)).text
        await talk("no", FAMILY)
    assert not (await talk("turn on the porch light", FAMILY)).needs_answer
    assert [each["entity_id"] for each in hass.commands()] == ["light.porch"]
