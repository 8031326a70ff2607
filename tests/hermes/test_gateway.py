"""Both plugins in one running gateway of the real Hermes, with a real Home Assistant."""

import json
import urllib.request

import pytest

from tests.hermes.stage import Parrot, Stage
from tests.support.hass import boot
from tests.support.processes import wait_until

HOUSE = """
areas: [{name: Kitchen}]
entities:
  - {id: light.kitchen, area: Kitchen}
  - {id: light.stuck, stuck: true}
  - {id: light.nursery, area: Kitchen}
  - {id: lock.back_door}
  - {id: binary_sensor.gate, name: Gate}
  - {id: binary_sensor.noise, name: Noise}
  - {id: binary_sensor.odd, name: "Odd @file:diary.txt one"}
  - {id: sensor.bus, name: Bus}
  - {id: notify.phone}
  - {id: notify.tablet}
config:
  homeassistant: {time_zone: Asia/Tokyo}
  group: {all: {entities: [light.kitchen, light.nursery]}}
  scene: [{name: Bright, entities: {light.kitchen: "on", light.nursery: "on"}}]
expose: {light.kitchen: false}
"""
FILTERS = {"watch_domains": ["binary_sensor", "sensor"], "ignore_entities": ["binary_sensor.noise"]}


@pytest.fixture(scope="module")
def hass_server():
    with boot(HOUSE) as server:
        yield server


@pytest.fixture(scope="module")
def hermes(hass_server, tmp_path_factory):
    settings = {"user_name": "Robin", "precheck": "always"}
    config = {
        "platforms": {"homeassistant": {"extra": FILTERS | {"cooldown_seconds": 0}}},
        "plugins": {"entries": {"wake": {"settings": settings}}},
    }
    env = hass_server.env | {"HASS_ENTITY_DENYLIST": "light.nursery", "HASS_HOME_CHANNEL": "phone"}
    with Parrot() as model:
        stage = Stage(tmp_path_factory.mktemp("hermes"), model, config=config, env=env)
        stage.install("--allow-wakes")
        stage.job("Tides", "high water at noon", "homeassistant,wake_agent", due=True)
        with stage.gateway():
            assert "come to this chat" in stage.ask("den", "/wakes here")
            yield stage
    assert stage.refused_hosts == set()
    assert hass_server.token not in stage.logs + stage.log.read_text()


def sent_to(hass, entity_id):
    return [command["message"] for command in hass.commands(entity_id)]


def notification(hass, words):
    def found():
        return [each for each in hass.ws("persistent_notification/get") if words in each["message"]]

    return wait_until(found)[0]


def test_a_job_in_the_gateway_reaches_the_default_notify_target_and_the_agent(hermes, hass_server):
    told = hermes.heard("den", "high water at noon")

    assert "The scheduled job “Tides” has finished" in told
    assert "To stop or manage" not in told
    assert "high water at noon" in wait_until(lambda: sent_to(hass_server, "notify.phone"))[0]


def test_a_job_run_by_hand_reaches_a_named_target_and_the_agent(hermes, hass_server):
    job = hermes.job("Bins", "green bin tonight", "homeassistant:tablet,wake_agent")
    hermes.ok("cron", "run", job)

    assert "“Bins”" in hermes.heard("den", "green bin tonight")
    assert "green bin tonight" in sent_to(hass_server, "notify.tablet")[0]


def call(hermes, service, entity_id, **more):
    domain, name = service.split(".")
    return hermes.tool("ha_call_service", domain=domain, service=name, entity_id=entity_id, **more)


def test_a_chat_turn_switches_a_light_and_gets_a_receipt(hermes, hass_server):
    result = call(hermes, "light.turn_on", "light.kitchen, light.stuck", chat="hall")["result"]

    assert {each["entity_id"]: each["status"] for each in result["receipts"]} == {
        "light.kitchen": "changed",
        "light.stuck": "not_confirmed",
    }
    assert result["affected_entities"] == [{"entity_id": "light.kitchen", "state": "on"}]
    assert hass_server.state("light.kitchen") == "on"


@pytest.mark.parametrize(
    ("service", "entity_id"),
    [
        ("light.turn_on", "light.nursery"),
        ("homeassistant.turn_on", "group.all"),
        ("scene.turn_on", "scene.bright"),
    ],
)
def test_a_denied_entity_stays_untouched(hermes, hass_server, service, entity_id):
    assert "HASS_ENTITY_DENYLIST" in call(hermes, service, entity_id)["error"]
    assert hass_server.commands("light.nursery") == []


def test_an_area_is_resolved_to_what_the_lists_permit(hermes, hass_server):
    result = call(hermes, "light.turn_off", "", data='{"area_id": "kitchen"}')["result"]
    listed = hermes.tool("ha_list_entities", area="Kitchen")["result"]["entities"]

    assert [each["entity_id"] for each in result["receipts"]] == ["light.kitchen"]
    assert [each["entity_id"] for each in listed] == ["light.kitchen"]
    assert hass_server.commands("light.nursery") == []


UNLOCK = {"domain": "lock", "service": "unlock", "entity_id": "lock.back_door"}


def test_dangerous_services_are_blocked(hermes):
    assert "blocked" in call(hermes, "shell_command.anything", "")["error"]
    assert "blocked" in call(hermes, "homeassistant.restart", "")["error"]


def test_a_person_in_a_chat_is_asked_each_time_before_a_door_is_unlocked(hermes, hass):
    for reply, result, state in (
        ("/approve always", '"success": true', "unlocked"),
        ("/deny", "none was given", "locked"),
    ):
        hass.reset()
        before = len(hermes.posts("porch"))
        hermes.ask("porch", f"CALL ha_call_service {json.dumps(UNLOCK)}", "unlock acts on Back")
        assert hass.commands() == []

        hermes.write("porch", reply)

        assert result in hermes.heard("porch", "Result: ", before)
        assert hass.state("lock.back_door") == state


def test_with_nobody_to_ask_no_door_is_unlocked(hermes, hass):
    order = f"CALL ha_call_service {json.dumps(UNLOCK)}"
    assert "approval" in hermes.tool("ha_call_service", **UNLOCK)["error"]

    hermes.ok("cron", "run", hermes.job("Let in", order, "homeassistant:tablet"))
    assert "nobody is here" in sent_to(hass, "notify.tablet")[0]

    before = len(hermes.posts("den"))
    hermes.ok("wake", "now", order)
    assert "nobody is here" in hermes.heard("den", "Result: ", before)

    assert hass.commands("lock.back_door") == []


def test_a_change_of_state_starts_a_turn_whose_reply_is_a_notification(hermes, hass_server):
    hass_server.set("binary_sensor.noise", "on")
    hass_server.set("binary_sensor.gate", "on")

    posted = notification(hass_server, "Heard: ")

    assert posted["title"] == "Hermes Agent"
    assert "[Home Assistant] Gate: triggered (was cleared)" in posted["message"]
    assert hermes.model.turns_about("Noise") == []


def test_a_time_in_an_event_is_the_houses(hermes, hass_server):
    hass_server.set("sensor.bus", "2030-03-04T08:00:00+00:00")

    assert "2030-03-04T17:00:00+09:00" in notification(hass_server, "Bus")["message"]


def test_hermes_reads_no_file_that_an_event_names(hermes, hass_server):
    (hermes.home.parent / "diary.txt").write_text("Dear diary")
    hass_server.set("binary_sensor.odd", "on")

    assert "Context" not in notification(hass_server, "file:diary.txt")["message"]


def test_a_wake_comes_to_the_bound_chat_as_a_notice_with_hidden_instructions(hermes):
    note = {"note": "see whether the deploy finished", "title": "Deploy"}
    result = hermes.tool("wake", chat="hall", action="schedule", when="now", **note)["result"]

    told = hermes.heard("den", "the deploy finished")

    assert "problem" not in result
    assert "⏰ Deploy" in told
    assert "write to Robin" in told
    assert not any("⏰" in post for post in hermes.posts("hall"))


def test_wakes_wait_for_an_idle_chat_and_keep_their_order(hermes):
    before = len(hermes.posts("den"))
    hermes.write("den", "HOLD")
    wait_until(hermes.model.pause.reached.is_set)
    for note in ("first errand", "hush now", "a trifle", "second errand"):
        hermes.ask("hall", f"/wakes add now {note}", "is due")
    assert "first errand" in hermes.ask("hall", "/wakes list", "Bound chat: den on filechat")
    hermes.model.pause.resume.set()
    hermes.heard("den", "second errand")

    held, first, second = hermes.posts("den")[before:]
    assert (held, "first errand" in first, "second errand" in second) == (
        "Held and done.",
        True,
        True,
    )
    assert len(hermes.model.turns_about("hush now")) == 1
    assert hermes.model.turns_about("a trifle") == []


def test_the_api_is_no_chat_to_bind_and_the_skill_is_there(hermes):
    assert "can't speak first here" in hermes.tool("wake", action="bind_here")["error"]
    assert "allow_gateway_injection" in hermes.tool("skill_view", name="wake:setup")["content"]


def test_the_tool_saves_a_setting(hermes):
    hermes.tool("wake", action="configure", timezone="Asia/Tokyo")

    assert hermes.tool("wake", action="status")["result"]["timezone"] == "Asia/Tokyo"


def platform_state(hermes):
    headers = {"Authorization": f"Bearer {hermes.key}"}
    request = urllib.request.Request(f"{hermes.url}/health/detailed", headers=headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)["platforms"]["homeassistant"]["state"]


def test_an_outage_is_a_clear_error_and_then_everything_goes_on(hermes, hass_server):
    hass_server.kill()
    wait_until(lambda: platform_state(hermes) == "retrying")
    assert "Home Assistant" in hermes.tool("ha_get_state", entity_id="light.kitchen")["error"]

    hass_server.start()
    wait_until(lambda: "result" in hermes.tool("ha_get_state", entity_id="light.kitchen"))
    hass_server.set("binary_sensor.gate", "on")

    assert notification(hass_server, "Gate: ")
    wait_until(lambda: platform_state(hermes) == "connected")
