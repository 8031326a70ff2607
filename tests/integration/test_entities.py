"""The device, its entities, the activity event, repairs and the diagnostics download."""

import asyncio
import json
import uuid
from datetime import timedelta

import pytest
from homeassistant.components import assist_pipeline, conversation
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.json import json_dumps

import custom_components.hermes_conversation as integration
from custom_components.hermes_conversation import coordinator
from custom_components.hermes_conversation.const import DOMAIN
from custom_components.hermes_conversation.diagnostics import async_get_config_entry_diagnostics
from tests.integration.server import KEY, LEAK, Pause, plain, words
from tests.integration.support import (
    AGENT,
    Assistant,
    add_entry,
    add_stored_entry,
    reauth_flows,
    speech,
    until,
)

POLLED = ("api_connectivity", "health", "api_latency", "last_successful_connection")
PUSHED = (
    "processing_conversation",
    "active_conversation_requests",
    "last_conversation_result",
    "last_conversation_duration",
)


def states(assistant, keys):
    return [assistant.state(key).state for key in keys]


def issues(hass):
    found = ir.async_get(hass).issues.values()
    return [issue for issue in found if DOMAIN in (issue.domain, issue.issue_domain)]


async def test_one_device_holds_the_agent_and_eight_entities(hass, assistant):
    entry_id = assistant.entry.entry_id
    (device,) = dr.async_entries_for_config_entry(dr.async_get(hass), entry_id)
    entities = er.async_entries_for_device(er.async_get(hass), device.id)

    binary = ("api_connectivity", "processing_conversation")
    assert {entity.entity_id: entity.unique_id for entity in entities} == {
        AGENT: entry_id,
        **{
            f"{'binary_' * (key in binary)}sensor.hermes_agent_{key}": f"{entry_id}_{key}"
            for key in POLLED + PUSHED
        },
    }
    assert device.identifiers == {(DOMAIN, entry_id)}
    assert (device.model, device.sw_version) == ("Hermes Agent", "0.19.0")
    assert states(assistant, POLLED[:2]) == ["on", "ok"]
    assert float(assistant.state("api_latency").state) > 0
    assert states(assistant, PUSHED) == ["off", "0", "unavailable", "unavailable"]


async def test_entity_ids_follow_the_title(hass, server):
    await add_stored_entry(hass, server.settings, title="Worker")

    assert hass.states.get("binary_sensor.worker_api_connectivity").state == "on"


async def test_the_server_is_polled_without_a_turn(hass, server, monkeypatch):
    assert timedelta(seconds=60) == coordinator.SCAN_INTERVAL
    monkeypatch.setattr(coordinator, "SCAN_INTERVAL", timedelta(seconds=1))
    assistant = Assistant(hass, await add_entry(hass, server.settings))

    server.routes["/health/detailed"] = plain({"status": "degraded"})

    await until(lambda: assistant.state("health").state == "degraded")
    assert (assistant.state("api_connectivity").state, server.chats) == ("on", [])


async def test_an_outage_and_the_recovery(assistant, server, log):
    def since():
        return assistant.entry.runtime_data.coordinator.data.connected_since

    first, shown = since(), assistant.state("last_successful_connection").state
    await assistant.poll()
    assert since() == first

    await server.stop()
    await assistant.poll()
    await assistant.poll()
    assert states(assistant, POLLED) == ["off", "unavailable", "unavailable", shown]
    assert assistant.state("api_connectivity").attributes["error_category"] == "unreachable"

    await server.start()
    await assistant.poll()
    assert states(assistant, POLLED[:2]) == ["on", "ok"]
    assert since() > first
    assert [line.partition("Agent is ")[2] for line in log if "Agent is " in line] == [
        "unavailable: unreachable",
        "available again",
    ]


@pytest.mark.parametrize(
    ("answer", "connectivity", "attribute", "category"),
    [
        (plain(LEAK, 404), "on", "health_error_category", "unsupported"),
        (plain(LEAK, 405), "on", "health_error_category", "unsupported"),
        (plain(LEAK, 501), "on", "health_error_category", "unsupported"),
        (plain(LEAK, 500), "on", "health_error_category", "server"),
        (plain(LEAK, 302, Location="/"), "on", "health_error_category", "redirect"),
        (plain(LEAK), "on", "health_error_category", "malformed"),
        (plain({"status": [LEAK]}), "on", "health_error_category", "malformed"),
        (plain(LEAK, 401), "off", "error_category", "auth"),
    ],
)
async def test_health_is_optional(
    hass, assistant, server, answer, connectivity, attribute, category
):
    server.routes["/health/detailed"] = answer

    await assistant.poll()

    assert states(assistant, POLLED[:2]) == [connectivity, "unavailable"]
    assert assistant.state("api_connectivity").attributes[attribute] == category
    assert LEAK not in str(hass.states.async_all())


async def test_a_key_that_works_again_withdraws_the_request_for_a_new_one(hass, assistant, server):
    server.key = "other"
    await assistant.poll()
    await assistant.poll()
    assert (assistant.state("api_connectivity").state, len(reauth_flows(hass))) == ("off", 1)

    server.key = KEY
    await assistant.poll()

    assert (assistant.state("api_connectivity").state, reauth_flows(hass)) == ("on", [])
    assert issues(hass) == []


async def test_an_entry_loads_while_the_server_is_down(hass, server):
    await server.stop()
    assistant = Assistant(hass, await add_stored_entry(hass, server.settings))
    assert states(assistant, POLLED) == ["off", "unavailable", "unavailable", "unavailable"]

    await server.start()

    assert speech(await assistant()) == "Fine."


async def test_an_entry_loads_while_the_server_hangs(hass, server, monkeypatch):
    monkeypatch.setattr(integration, "FIRST_POLL_WAIT_S", 0.01)
    server.routes["/v1/health"] = pause = Pause()

    assistant = Assistant(hass, await add_stored_entry(hass, server.settings))

    assert assistant.state("api_connectivity").state == "unknown"
    assert speech(await assistant()) == "Fine."
    pause.resume.set()
    await until(lambda: assistant.state("api_connectivity").state == "on")


async def test_activity_follows_overlapping_requests(hass, assistant, server, events, owner):
    slow, slower = Pause(), Pause()
    server.queue(words(slow, "Yes."), words(slower, b"data: oops\n\n"))
    turns = []
    for pause in (slow, slower):
        turns.append(asyncio.create_task(assistant(user=owner)))
        await pause.reached.wait()
    assert states(assistant, PUSHED[:3]) == ["on", "2", "unavailable"]

    slow.resume.set()
    await turns[0]
    assert states(assistant, PUSHED[:3]) == ["on", "1", "completed"]
    slower.resume.set()
    await turns[1]
    assert states(assistant, PUSHED[:3]) == ["off", "0", "failed"]

    first, second = (str(uuid.UUID(event["request_id"])) for event in events[:2])
    durations = [event["duration_seconds"] for event in events[2:]]
    common = {"entry_id": assistant.entry.entry_id, "source": "home_assistant"}
    assert events == [
        common | {"request_id": request_id, "status": status, "active_requests": active} | more
        for request_id, status, active, more in (
            (first, "started", 1, {}),
            (second, "started", 2, {}),
            (first, "completed", 1, {"duration_seconds": durations[0]}),
            (
                second,
                "failed",
                0,
                {"duration_seconds": durations[1], "error_category": "malformed"},
            ),
        )
    ]
    assert float(assistant.state("last_conversation_duration").state) == durations[1] >= 0
    assert len(server.seen) == 2

    await hass.config_entries.async_reload(assistant.entry.entry_id)
    assert states(assistant, PUSHED) == ["off", "0", "unavailable", "unavailable"]


async def test_the_diagnostics_hold_nothing_private(hass, assistant, server):
    assistant.set(prompt="We live at Private Lane", fallback_media_player="media_player.private")
    await assistant("A private sentence")

    report = json_dumps(await async_get_config_entry_diagnostics(hass, assistant.entry))

    assert [word for word in (KEY, LEAK, "127.0.0.1", "rivate") if word in report] == []
    assert json.loads(report)["status"]["health"] == "ok"
    assert json.loads(report)["activity"]["last_outcome"] == "completed"


async def test_a_stored_prompt_with_bad_syntax_is_an_issue_until_the_entry_goes(hass, server):
    entry = await add_stored_entry(hass, server.settings, {"prompt": "{% if %}"})
    assert [issue.translation_key for issue in issues(hass)] == ["broken_prompt"]

    await hass.config_entries.async_remove(entry.entry_id)

    assert issues(hass) == []


async def test_preferring_local_commands_over_hestia_is_an_issue_with_a_fix(
    hass, assistant, server
):
    await assist_pipeline.async_update_pipeline(
        hass,
        assist_pipeline.async_get_pipeline(hass),
        conversation_engine=AGENT,
        prefer_local_intents=True,
    )
    await assistant.poll()
    assert issues(hass) == []
    server.health["server"] = "hestia"
    await assistant.poll()
    (issue,) = issues(hass)

    flows = repairs_flow_manager(hass)
    where = {"issue_id": issue.issue_id}
    form = await flows.async_init(DOMAIN, context=dict(where), data=where)
    assert form["description_placeholders"] == {"assistants": "Home Assistant"}
    assert assist_pipeline.async_get_pipeline(hass).prefer_local_intents
    await flows.async_configure(form["flow_id"], {})
    await assistant.poll()

    assert not assist_pipeline.async_get_pipeline(hass).prefer_local_intents
    assert issues(hass) == []


async def test_a_new_language_is_loaded_before_anybody_speaks_it(hass, server, monkeypatch):
    monkeypatch.setattr(f"{integration.__name__}.conversation.PREPARE_AFTER_S", 0)
    server.health["server"] = "hestia"
    await add_entry(hass, server.settings)
    loaded = conversation.async_get_agent(hass)._lang_intents
    assert "sv" not in loaded

    await hass.config.async_update(language="sv")
    try:
        await until(lambda: "sv" in loaded)
    finally:
        await hass.config.async_update(language="en")
