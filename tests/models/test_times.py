"""A model is given times in the house's zone."""

import json

from tests.support.hestia import until

HOUSE = """
entities:
  - {id: sensor.next_bus, device_class: timestamp, state: "2030-03-04T23:30:00+00:00"}
  - {id: switch.pump, attributes: {last_run: "2030-03-04T05:00:00.123Z", serviced: "2030-01-02"}}
config:
  homeassistant: {time_zone: Pacific/Auckland}
"""


async def test_no_time_reaches_a_model_in_utc(household, model):
    talk = await household(HOUSE, env=model.environ)
    model.calls(
        ("ha_list_entities", {"domain": "sensor"}),
        ("ha_get_state", {"entity_id": "sensor.next_bus"}),
        ("ha_get_state", {"entity_id": "switch.pump"}),
    )
    model.say("Soon.")

    await talk("ponder the next bus")

    context = model.requests[0]["messages"][-1]["content"]
    assert "17:10 NZDT" in context
    assert '"Next Bus": 2030-03-05T12:30:00+13:00' in context
    buses, bus, pump = (each["result"] for each in model.tool_results)
    assert buses["entities"][0]["state"] == bus["state"] == "2030-03-05T12:30:00+13:00"
    assert pump["attributes"]["last_run"] == "2030-03-04T18:00:00+13:00"
    assert pump["attributes"]["serviced"] == "2030-01-02"
    assert "+00:00" not in json.dumps(model.requests)


async def test_with_no_home_the_time_is_in_the_zone_that_is_set(model, start):
    model.say("Hello.")
    async with start({"wake": {"timezone": "Asia/Tokyo"}}, **model.environ) as talk:
        await talk("hi")

    assert " JST" in model.requests[0]["messages"][-1]["content"]


async def test_an_event_gives_its_time_in_the_zone(household, model):
    events = {"platforms": {"homeassistant": {"extra": {"watch_domains": ["sensor"]}}}}
    talk = await household(HOUSE, events, model.environ)
    model.say("[SILENT]")
    await talk.clock.wait(1)

    talk.home.set("sensor.next_bus", "2030-03-05T00:30:00+00:00")
    await talk.clock.wait(2)
    await until(lambda: model.requests)

    assert "to 2030-03-05T13:30:00+13:00" in model.requests[0]["messages"][-1]["content"]
