"""From an Assist pipeline through the integration to Hestia or Hermes Agent, and back."""

import re
from functools import partial

import aiohttp
import pytest

from hestia.demo import assist
from tests.support.assist import remove_entries, run_pipeline, say
from tests.support.hass import NEWEST, OLDEST, boot
from tests.support.hermes import Hermes
from tests.support.hestia import until
from tests.support.model import ScriptedModel

HOUSE = """
areas: [{name: Kitchen}, {name: Hall}]
devices: [{name: Kitchen Satellite, area: Kitchen}, {name: Hall Satellite, area: Hall}]
entities:
  - {id: light.kitchen, area: Kitchen}
  - {id: light.hall, area: Hall}
  - {id: lock.front_door, area: Hall}
  - {id: media_player.radio}
  - {id: fan.attic, state: "on"}
  - {id: assist_satellite.kitchen, device: Kitchen Satellite}
  - {id: assist_satellite.hall, device: Hall Satellite}
config:
  counter: {runs: }
  intent_script:
    FeedTheCat: &counted
      action: [{action: counter.increment, target: {entity_id: counter.runs}}]
      speech: {text: "Fed {{ cat }}."}
    HassGetCurrentDate: {<<: *counted, speech: {text: It is a fine day.}}
  automation:
    - triggers: [{trigger: conversation, command: [switch on the hall, "yes"]}]
      actions:
        - {action: counter.increment, target: {entity_id: counter.runs}}
        - {set_conversation_response: Triggered.}
    - triggers: [{trigger: conversation, command: switch on the kitchen light}]
      actions:
        - action: conversation.process
          data: {agent_id: conversation.hermes_agent, text: "{{ trigger.sentence }}"}
"""
CUSTOM_SENTENCES = """
language: en
lists: {cat: {wildcard: true}}
intents:
  FeedTheCat: {data: [{sentences: ["feed {cat}"]}]}
  Unhandled: {data: [{sentences: [turn on the hall light]}]}
  HassTurnOff: {data: [{sentences: ["zap {name}"]}]}
"""


@pytest.fixture(scope="module", params=[NEWEST, OLDEST])
def hass_server(request):
    with boot(HOUSE, version=request.param, components=[assist.integration()]) as server:
        yield server


@pytest.fixture(scope="session")
def hermes(tmp_path_factory):
    with ScriptedModel() as model:
        config = {"platform_toolsets": {"api_server": []}}
        with Hermes(tmp_path_factory.mktemp("hermes"), model, config=config).gateway() as hermes:
            hermes.model = model
            yield hermes


@pytest.fixture
async def connect(hass):
    """`await connect(server)` makes a server the default assistant."""

    async def connect(server, **settings):
        agent, *_ = await assist.add_agent(hass.admin, server.url, server.key, **settings)
        await assist.make_default(hass.admin, agent, "Test")

    yield connect
    await remove_entries(hass, assist.DOMAIN)
    complaints = re.findall(r".*(?:ERROR|WARNING).*hermes_conversation.*", hass.log.read_text())
    expected = re.compile("has not been tested|did not complete: server")
    assert [line for line in complaints if not expected.search(line)] == []


@pytest.fixture
def satellites(hass):
    return {device["area_id"]: device["id"] for device in hass.ws("config/device_registry/list")}


async def set_options(hass, **options):
    (entry,) = await hass.admin.send("config_entries/get", domain=assist.DOMAIN)
    flows = f"{hass.url}/api/config/config_entries/options/flow"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {hass.token}"}) as session:
        form = await (await session.post(flows, json={"handler": entry["entry_id"]})).json()
        done = await (await session.post(f"{flows}/{form['flow_id']}", json=options)).json()
    assert done["type"] == "create_entry", done


async def test_hestia_moves_the_device_of_each_room(hass, hestia, connect, satellites, model):
    await connect(hestia)

    await say(hass, "turn on the light", device_id=satellites["kitchen"])
    assert (hass.state("light.kitchen"), hass.state("light.hall")) == ("on", "off")
    await say(hass, "turn on the light", device_id=satellites["hall"])
    reply = await say(hass, "turn it off", device_id=satellites["kitchen"])

    assert (hass.state("light.kitchen"), hass.state("light.hall")) == ("off", "on")
    assert "off" in reply["speech"]
    assert (hass.state("sensor.hermes_agent_health"), model.requests) == ("ok", [])


async def test_a_scene_is_written_through_the_integration(hass, hestia, connect, satellites):
    await connect(hestia)
    scenes, kitchen = hass.folder / "scenes.yaml", satellites["kitchen"]
    scenes.write_bytes(own := b"# Mine.\r\n[]\r\n")
    (hass.folder / ".HA_VERSION").unlink()  # So that the folder is not taken for a local one.

    reply = await say(hass, "save this as cooking", device_id=kitchen)

    assert reply["speech"].endswith("as the scene Cooking.")
    assert hass.attributes("scene.cooking")["entity_id"] == ["light.kitchen"]
    assert scenes.read_bytes().startswith(b"# Mine.\r\n- id")
    await say(hass, "undo", device_id=kitchen)
    assert scenes.read_bytes() == own


async def test_the_households_own_sentences_are_the_same_after_the_switch(
    hass, hestia, connect, model
):
    folder = hass.folder / "custom_sentences/en"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ours.yaml").write_text(CUSTOM_SENTENCES)
    await hass.admin.send("call_service", domain="conversation", service="reload")
    for service in ("turn_off", "turn_on"):  # The oldest release loads automations before Assist.
        hass.call(f"automation.{service}", "all")
    await connect(hestia)
    model.always("Sorry.")

    async def typed(text, agent="conversation.hermes_agent"):
        said = {"text": text, "agent_id": agent, "conversation_id": "chat"}
        result = await hass.admin.send("conversation/process", **said)
        return result["response"]["speech"]["plain"]["speech"]

    async def spoken(text):
        return (await say(hass, text))["speech"]

    own = {"feed Tom": "Fed Tom.", "switch on the hall": "Triggered."}
    if hass.version == NEWEST:  # In the oldest, a script cannot replace a built-in intent.
        own["what's the date"] = "It is a fine day."
    for ask in (partial(typed, agent="conversation.home_assistant"), typed, spoken):
        runs = int(hass.state("counter.runs"))
        assert {text: await ask(text) for text in own} == own
        assert int(hass.state("counter.runs")) == runs + len(own)
    assert (hass.state("light.hall"), model.requests) == ("off", [])

    # No near miss is handed over, nor a door that the sentence's author did not name.
    await typed("don't switch the hall light on")
    await typed("zap front door")
    assert (hass.state("light.hall"), hass.state("lock.front_door")) == ("off", "locked")
    await typed("turn on the hall light")
    assert hass.state("light.hall") == "on"
    await typed("zap attic")
    assert hass.state("fan.attic") == "off"
    await spoken("switch on the kitchen light")
    assert hass.state("light.kitchen") == "on"
    await typed("is the front door locked?")
    assert (await typed("unlock it")).endswith("?")
    await typed("yes")
    assert hass.state("lock.front_door") == "unlocked"


@pytest.mark.parametrize("config", ["home: {pin: '4711'}"], ids=["pin"])
async def test_a_pin_opens_the_door_and_reaches_no_model(hass, hestia, connect, satellites, model):
    await connect(hestia, profile="default", profile_route="native")
    await set_options(hass, profile="default", enable_session_reuse=False)
    model.say("**Because** of ", "the air. 🌍")

    asked = await say(hass, "unlock the front door", device_id=satellites["hall"])
    assert hass.state("lock.front_door") == "locked"
    assert asked.get("continue_conversation") is (None if hass.version == OLDEST else True)
    same = {"device_id": satellites["hall"], "conversation_id": asked["conversation_id"]}
    await say(hass, "4711", **same)
    reply = await say(hass, "why is the sky blue", **same)

    assert (hass.state("lock.front_door"), reply["speech"]) == ("unlocked", "Because of the air.")
    assert "unlock the front door" in str(model.requests)
    assert not re.search(r"\b4711\b", f"{model.requests} {hass.log.read_text()}")


async def test_a_model_that_fails_is_admitted_without_its_words(hass, hestia, connect, model):
    await connect(hestia)
    model.fail(400, "private detail")

    reply = await say(hass, "why is the sky blue")

    assert reply["speech"] == "The assistant ran into a problem, and did nothing."
    assert hass.state("sensor.hermes_agent_last_conversation_result") == "failed"
    assert "private detail" not in hass.log.read_text()


async def test_a_reply_to_a_satellite_is_also_played_on_the_fallback(
    hass, hestia, connect, satellites, model
):
    await connect(hestia)
    await set_options(
        hass,
        always_speak_fallback=True,
        fallback_media_player="media_player.radio",
        fallback_tts_engine="tts.silent_voice",
    )
    for answer in ("Typed.", "NO_REPLY", "Spoken."):
        model.say(answer)

    await say(hass, "tell me a story")
    silent = await run_pipeline(
        hass, "tell me a story", device_id=satellites["hall"], end_stage="tts"
    )
    await say(hass, "tell me a story", device_id=satellites["hall"])

    await until(lambda: hass.commands("media_player.radio"))
    (played,) = hass.commands("media_player.radio")
    assert "Spoken" in played["media_content_id"]
    assert "tts-start" not in silent


async def test_hermes_agent_answers_and_keeps_the_session(hass, hermes, connect, satellites):
    await connect(hermes)
    hermes.model.always("It is **21 ", "°C**.")

    first = await say(hass, "How warm is it?", device_id=satellites["hall"])
    await say(hass, "And tomorrow?", device_id=satellites["hall"])

    system, *dialogue = hermes.model.requests[-1]["messages"]
    said = [message["content"] for message in dialogue]
    assert (first["speech"], said) == (
        "It is 21 °C.",
        ["How warm is it?", "It is **21 °C**.", "And tomorrow?"],
    )
    assert 'area "Hall"' in system["content"]
    assert hass.state("sensor.hermes_agent_last_conversation_result") == "completed"
    assert hass.state("binary_sensor.hermes_agent_api_connectivity") == "on"
    assert hermes.refused_hosts == set()


async def test_hermes_agent_without_its_multiplexer_gets_no_profile_key(hass, hermes, connect):
    with pytest.raises(assist.DemoError, match="profiles_ignored"):
        await connect(hermes, profile="worker", profile_route="native")
