"""What Hestia shows through Home Assistant's own entities, logbook, actions and repairs."""

import time
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from hestia.demo import assist
from hestia.demo.admin import Admin
from hestia.errors import CommandError
from tests.support.assist import remove_entries
from tests.support.hass import NEWEST, OLDEST, boot
from tests.support.hestia import until

HOUSE = """
areas: [{name: Kitchen}]
devices: [{name: Speaker, area: Kitchen}]
entities:
  - {id: light.porch}
  - {id: lock.front_door}
  - {id: assist_satellite.kitchen, device: Speaker}
config:
  logbook:
  recorder: {commit_interval: 0}
  script:
    lock_up:
      sequence: [{action: hermes_conversation.ask, data: {text: unlock the front door}}]
  automation:
    - triggers: [{trigger: event, event_type: ask}]
      actions:
        - action: hermes_conversation.ask
          data: {text: "{{ trigger.event.data.text }}"}
          response_variable: answer
        - action: input_text.set_value
          entity_id: input_text.reply
          data: {value: "{{ answer.reply }}"}
  input_text: {reply: {max: 255}}
expose: {script.lock_up: true}
"""
AGENT = "conversation.hermes_agent"


@pytest.fixture(scope="module", params=[NEWEST, OLDEST])
def hass_server(request):
    with boot(HOUSE, version=request.param, components=[assist.integration()]) as server:
        yield server


@pytest.fixture
async def say(hass, hestia):
    """Say a sentence as the owner."""
    await assist.add_agent(hass.admin, hestia.url, hestia.key)
    await until(lambda: "sensor.hestia_next_alarm" in hass.states())

    async def say(text):
        result = await hass.admin.send("conversation/process", text=text, agent_id=AGENT)
        return result["response"]["speech"]["plain"]["speech"]

    yield say
    await remove_entries(hass, assist.DOMAIN)


async def call(hass, service, **data):
    domain, name = service.split(".")
    responds = name.startswith("get_") or name == "ask"
    result = await hass.admin.send(
        "call_service", domain=domain, service=name, service_data=data, return_response=responds
    )
    return result.get("response")


async def asked(hass, text):
    """Return the reply that an automation gets."""
    await call(hass, "input_text.set_value", entity_id="input_text.reply", value="")
    await hass.admin.send("fire_event", event_type="ask", event_data={"text": text})
    await until(lambda: hass.state("input_text.reply"))
    return hass.state("input_text.reply")


async def test_the_calendar_and_the_next_alarm_leave_out_what_is_private(hass, say):
    await say("remind me in two hours to buy the ring")
    await say("set an alarm in ten minutes")
    await asked(hass, "set an alarm every day at 6:30 am")
    start = (datetime.now(UTC) + timedelta(days=1)).replace(hour=9, minute=0, second=0)
    period = {"start_date_time": str(start), "end_date_time": str(start + timedelta(hours=1))}
    calendar = {"entity_id": "calendar.hestia_reminders"}
    await call(hass, "calendar.create_event", summary="Bins out", **calendar, **period)

    await until(lambda: "T06:30" in hass.state("sensor.hestia_next_alarm"))
    found = await call(hass, "calendar.get_events", duration={"days": 3}, **calendar)
    events = [(e["summary"], e["start"][11:16]) for e in found[calendar["entity_id"]]["events"]]
    assert sorted(events) == [("Alarm", "06:30")] * 3 + [("Bins out", "09:00")]


@pytest.mark.parametrize("hass_server", [NEWEST], indirect=True)
async def test_timers_are_home_assistants_own(hass, say):
    entity = {"entity_id": "timer_list.hestia_timers"}

    async def timers():
        found = await call(hass, "timer_list.get_timers", **entity)
        return {timer["name"]: timer for timer in found[entity["entity_id"]]["timers"]}

    await say("set a secret timer for an hour")
    await asked(hass, "set a pasta timer for ten minutes")
    await until(lambda: hass.state(entity["entity_id"]) == "1")
    pasta = {**entity, "timer_id": (await timers())["pasta"]["timer_id"]}

    await call(hass, "timer_list.add_time", duration={"minutes": 5}, **pasta)
    await call(hass, "timer_list.pause_timer", **pasta)
    (timer,) = (await timers()).values()
    assert (timer["status"], round(timer["remaining"] / 60)) == ("paused", 15)
    await call(hass, "timer_list.cancel_timer", **pasta)
    await call(hass, "timer_list.create_timer", name="tea", duration={"minutes": 3}, **entity)
    assert list(await timers()) == ["tea"]
    assert "minutes" in await asked(hass, "how long is left on the tea timer?")
    with pytest.raises(CommandError, match="timer"):
        await call(hass, "timer_list.pause_timer", **pasta)


async def test_the_logbook_names_hestia_and_the_asker_and_holds_no_status(hass, say):
    await say("what time is it?")
    start = datetime.now(UTC).isoformat()
    owner = await hass.admin.send("auth/current_user")
    await say("is the porch light on?")
    await say("turn on the porch light")

    rows, deadline = [], time.monotonic() + 30
    while len(rows) < 2 and time.monotonic() < deadline:
        rows = await hass.admin.send("logbook/get_events", start_time=start)
    assert [row.get("entity_id") or row["name"] for row in rows] == ["Hestia", "light.porch"]
    assert (rows[1]["context_name"], rows[1]["context_message"], rows[1]["context_user_id"]) == (
        "Hestia",
        f"acted on Porch for {owner['name']}",
        owner["id"],
    )


async def test_an_ordinary_user_cannot_put_another_name_into_the_logbook(hass, say):
    sam = Admin(hass.url, await hass.admin.add_user("Sam"))
    owner, own = [await each.send("auth/current_user") for each in (hass.admin, sam)]
    start = datetime.now(UTC).isoformat()

    await sam.send(
        f"{assist.DOMAIN}/call_service",
        domain="light",
        service="toggle",
        service_data={"entity_id": "light.porch"},
        return_response=False,
        asker={"user_id": owner["id"], "name": owner["name"]},
    )

    rows, deadline = [], time.monotonic() + 30
    while not any(row.get("entity_id") for row in rows) and time.monotonic() < deadline:
        rows = await hass.admin.send("logbook/get_events", start_time=start)
    assert [(row.get("context_user_id"), row.get("context_name")) for row in rows] == [
        (own["id"], None)
    ]


async def test_an_automation_gets_the_reply_and_opens_no_door(hass, say):
    assert await asked(hass, "is the front door locked?") == "Yes, the Front Door is locked."

    await asked(hass, "unlock the front door")
    await say("run lock up")

    assert hass.state("lock.front_door") == "locked"


async def test_one_step_makes_hestia_the_agent_of_an_assistant(hass, say):
    async def agents():
        listed = await hass.admin.send("assist_pipeline/pipeline/list")
        return [pipeline["conversation_engine"] for pipeline in listed["pipelines"]]

    (issue,) = (
        each
        for each in (await hass.admin.send("repairs/list_issues"))["issues"]
        if each["domain"] == assist.DOMAIN
    )
    assert issue["translation_placeholders"]["title"] == "Hestia"
    url, headers = f"{hass.url}/api/repairs/issues/fix", {"Authorization": f"Bearer {hass.token}"}
    async with aiohttp.ClientSession(headers=headers) as web:
        start = {"handler": assist.DOMAIN, "issue_id": issue["issue_id"]}
        form = await (await web.post(url, json=start)).json()
        assert await agents() == ["conversation.home_assistant"]
        await web.post(f"{url}/{form['flow_id']}", json={})

    assert await agents() == [AGENT]
