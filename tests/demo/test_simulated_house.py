"""The simulated devices, in the newest and the oldest Home Assistant."""

import socket

import psutil
import pytest

from hestia.demo import DemoError
from hestia.demo.admin import Admin, log_in
from hestia.demo.house import load_house
from hestia.errors import CommandError
from tests.support.hass import NEWEST, OLDEST, boot

HOUSE = """
floors: [{name: Top Floor, level: 2, aliases: [Upstairs]}]
areas:
  - {name: Study, floor: Top Floor, aliases: [Den], labels: [Work]}
  - {name: Kitchen}
labels: [Work]
devices: [{name: Desk, area: Study, labels: [Work]}]
entities:
  - {id: light.plain, device: Desk, aliases: [Task Light], labels: [Work]}
  - {id: light.dimmer, area: Kitchen, attributes: {brightness: 10}}
  - {id: light.colour, attributes: {color_temp_kelvin: 3000, hs_color: [0, 0]}}
  - {id: light.stuck, stuck: true}
  - {id: light.slow, delay: 0.2}
  - {id: light.never, delay: 3600}
  - {id: light.gone, unavailable: true}
  - {id: light.broken, fails: true}
  - {id: light.secret, exposed: false}
  - {id: switch.radio, assumed_state: true}
  - {id: fan.a, attributes: {percentage: 40, preset_modes: [eco], oscillating: false}}
  - {id: cover.blind, device_class: blind, attributes: {current_position: 30}}
  - {id: cover.gate, device_class: gate, travel: 0.2}
  - {id: cover.endless, state: open, travel: 3600}
  - {id: valve.plain}
  - {id: valve.mixer, attributes: {current_position: 0}}
  - {id: lock.a, features: [open]}
  - {id: lock.endless, travel: 3600}
  - {id: climate.a, attributes: {preset_modes: [eco], fan_modes: [low]}}
  - {id: climate.range, state: off, attributes: {target_temp_low: 18, target_temp_high: 24}}
  - {id: humidifier.a, attributes: {available_modes: [auto]}}
  - {id: water_heater.a}
  - {id: media_player.a, state: paused, attributes: {source_list: [Radio], library: [Jazz, Rain]}}
  - {id: vacuum.a, attributes: {fan_speed_list: [max], rooms: [kitchen]}}
  - {id: lawn_mower.a}
  - {id: alarm_control_panel.a, state: armed_away, attributes: {code: "1234"}}
  - {id: button.a}
  - {id: sensor.a, state: 7, attributes: {unit_of_measurement: W, colour: red}}
  - {id: binary_sensor.a, device_class: door}
  - {id: todo.a, attributes: {items: [Milk, Tea]}}
  - {id: calendar.a, attributes: {events: [{summary: Dentist, in_days: 1, at: "09:30"}]}}
  - {id: weather.a, attributes: {forecast: [{condition: rainy, temperature: 9}]}}
  - {id: notify.a}
  - {id: assist_satellite.a, area: Kitchen}
expose: {group.pair: true}
"""
CONFIG = "group: {pair: {entities: [light.plain, light.dimmer]}}"

# entity, service, data, the state afterwards, some of the attributes afterwards
COMMANDS = [
    ("light.plain", "turn_on", {}, "on", {"supported_color_modes": ["onoff"]}),
    ("light.dimmer", "turn_on", {}, "on", {"brightness": 10}),
    ("light.dimmer", "turn_on", {"brightness_pct": 50}, "on", {"brightness": 128}),
    ("light.colour", "turn_on", {"color_name": "blue"}, "on", {"rgb_color": [0, 0, 255]}),
    ("light.colour", "turn_on", {"color_temp_kelvin": 5000}, "on", {"color_temp_kelvin": 5000}),
    ("switch.radio", "toggle", {}, "on", {"assumed_state": True}),
    ("fan.a", "turn_on", {}, "on", {"percentage": 40}),
    ("fan.a", "set_percentage", {"percentage": 0}, "off", {"percentage": 0}),
    ("fan.a", "set_preset_mode", {"preset_mode": "eco"}, "on", {"preset_mode": "eco"}),
    ("fan.a", "oscillate", {"oscillating": True}, "off", {"oscillating": True}),
    ("cover.blind", "close_cover", {}, "closed", {"current_position": 0}),
    ("cover.blind", "set_cover_position", {"position": 70}, "open", {"current_position": 70}),
    ("cover.endless", "close_cover", {}, "closing", {}),
    ("valve.plain", "open_valve", {}, "open", {}),
    ("valve.mixer", "set_valve_position", {"position": 20}, "open", {"current_position": 20}),
    ("lock.a", "unlock", {}, "unlocked", {}),
    ("lock.a", "open", {}, "open", {}),
    ("lock.endless", "unlock", {}, "unlocking", {}),
    ("climate.a", "set_temperature", {"temperature": 22.5}, "heat", {"temperature": 22.5}),
    ("climate.a", "set_hvac_mode", {"hvac_mode": "cool"}, "cool", {}),
    ("climate.a", "set_preset_mode", {"preset_mode": "eco"}, "heat", {"preset_mode": "eco"}),
    ("climate.a", "set_fan_mode", {"fan_mode": "low"}, "heat", {"fan_mode": "low"}),
    ("climate.range", "turn_on", {}, "heat", {"target_temp_high": 24}),
    ("humidifier.a", "set_humidity", {"humidity": 60}, "off", {"humidity": 60}),
    ("humidifier.a", "set_mode", {"mode": "auto"}, "off", {"mode": "auto"}),
    ("water_heater.a", "set_temperature", {"temperature": 55}, "eco", {"temperature": 55}),
    ("water_heater.a", "turn_off", {}, "off", {}),
    ("media_player.a", "media_play_pause", {}, "playing", {}),
    ("media_player.a", "media_next_track", {}, "paused", {"media_track": 2}),
    ("media_player.a", "volume_up", {}, "paused", {"volume_level": 0.4}),
    ("media_player.a", "select_source", {"source": "Radio"}, "paused", {"source": "Radio"}),
    ("vacuum.a", "start", {}, "cleaning", {}),
    ("vacuum.a", "set_fan_speed", {"fan_speed": "max"}, "docked", {"fan_speed": "max"}),
    ("lawn_mower.a", "start_mowing", {}, "mowing", {}),
    ("alarm_control_panel.a", "alarm_disarm", {"code": "1234"}, "disarmed", {}),
    ("alarm_control_panel.a", "alarm_arm_night", {}, "armed_night", {}),
    ("todo.a", "add_item", {"item": "Eggs"}, "3", {}),
    ("todo.a", "remove_item", {"item": "Tea"}, "1", {}),
    ("assist_satellite.a", "announce", {"message": "Dinner"}, "idle", {"message": "Dinner"}),
]


@pytest.fixture(scope="module", params=[NEWEST, OLDEST])
def hass_server(request):
    with boot(HOUSE, version=request.param, config=CONFIG, filler=40) as server:
        yield server


def test_every_kind_of_device_is_there(hass):
    described = {entity.id for entity in load_house(HOUSE).with_filler(40).entities}

    assert described <= hass.states().keys()
    assert hass.ws("get_config")["version"] == hass.version


@pytest.mark.parametrize(("entity_id", "service", "data", "state", "attributes"), COMMANDS)
def test_a_device_obeys_and_is_reset(hass, entity_id, service, data, state, attributes):
    before = hass.state(entity_id), hass.attributes(entity_id)

    hass.call(f"{entity_id.partition('.')[0]}.{service}", entity_id, **data)

    assert hass.state(entity_id) == state
    assert attributes.items() <= hass.attributes(entity_id).items()
    hass.reset()
    assert (hass.state(entity_id), hass.attributes(entity_id)) == before


def test_the_registries_hold_the_description(hass):
    (floor,) = hass.ws("config/floor_registry/list")
    areas = {area["name"]: area for area in hass.ws("config/area_registry/list")}
    device = next(d for d in hass.ws("config/device_registry/list") if d["name"] == "Desk")
    light = hass.ws("config/entity_registry/get", entity_id="light.plain")

    assert (floor["level"], floor["aliases"]) == (2, ["Upstairs"])
    assert areas.keys() == {"Study", "Kitchen", "Unit 1", "Unit 2"}
    assert (areas["Study"]["floor_id"], areas["Study"]["aliases"]) == ("top_floor", ["Den"])
    assert (device["area_id"], light["device_id"], light["area_id"]) == (
        "study",
        device["id"],
        None,
    )
    assert areas["Study"]["labels"] == device["labels"] == light["labels"] == ["work"]
    assert "Task Light" in light["aliases"]


def test_everything_is_exposed_unless_described_otherwise(hass):
    listed = hass.ws("homeassistant/expose_entity/list")["exposed_entities"]
    exposed = {entity_id for entity_id, to in listed.items() if to.get("conversation")}

    assert {"light.plain", "lock.a", "calendar.a", "group.pair"} <= exposed
    assert "light.secret" not in exposed


def test_a_stuck_device_takes_the_command_and_stays(hass):
    hass.call("light.turn_on", "light.stuck")

    assert hass.state("light.stuck") == "off"
    assert hass.commands() == [{"entity_id": "light.stuck", "state": "on"}]


def test_late_devices_answer_first_and_report_afterwards(hass):
    hass.call("light.turn_on", ["light.slow", "light.never"])
    hass.call("cover.open_cover", "cover.gate")

    hass.wait_for("light.slow", "on")
    hass.wait_for("cover.gate", "open")
    assert hass.state("light.never") == "off"


@pytest.mark.parametrize(
    ("service", "entity_id", "message"),
    [
        ("light.turn_on", "light.broken", "Broken did not respond"),
        ("alarm_control_panel.alarm_disarm", "alarm_control_panel.a", "code"),
        ("simulated_house.set", "light.missing", "not a simulated entity"),
    ],
)
def test_a_refusal_reaches_the_caller(hass, service, entity_id, message):
    with pytest.raises(CommandError, match=message):
        hass.call(service, entity_id)


def test_the_world_outside_changes_a_device_without_a_command(hass):
    assert hass.state("light.gone") == "unavailable"

    hass.set("light.gone", "on", unavailable=False)
    hass.set("sensor.a", 9.5, attributes={"colour": "green"})
    hass.set("lock.a", "jammed")
    hass.set("binary_sensor.a", "on")

    changed = ("light.gone", "sensor.a", "lock.a", "binary_sensor.a")
    assert [hass.state(entity_id) for entity_id in changed] == ["on", "9.5", "jammed", "on"]
    assert hass.attributes("sensor.a")["colour"] == "green"
    assert hass.commands() == []


def test_buttons_and_messages_are_recorded(hass):
    hass.call("button.press", "button.a")
    hass.call("notify.send_message", "notify.a", message="Hello", title="Hi")

    assert hass.commands() == [
        {"entity_id": "button.a"},
        {"entity_id": "notify.a", "message": "Hello", "title": "Hi"},
    ]


def test_lists_calendars_and_forecasts_return_data(hass):
    hass.call("todo.update_item", "todo.a", item="Milk", status="completed")

    items = hass.call("todo.get_items", "todo.a", response=True)["todo.a"]["items"]
    events = hass.call("calendar.get_events", "calendar.a", duration={"days": 3}, response=True)
    forecast = hass.call("weather.get_forecasts", "weather.a", type="daily", response=True)

    statuses = {item["summary"]: item["status"] for item in items}
    assert statuses == {"Milk": "completed", "Tea": "needs_action"}
    assert [event["start"][11:16] for event in events["calendar.a"]["events"]] == ["09:30"]
    assert [day["temperature"] for day in forecast["weather.a"]["forecast"]] == [9]


def test_a_library_and_a_map_of_rooms_work_where_the_release_has_them(hass):
    services = hass.ws("get_services")
    supported = {"search_media" in services["media_player"], "clean_area" in services["vacuum"]}
    assert supported == {hass.version == NEWEST}
    if hass.version == NEWEST:
        search = {"response": True, "search_query": "jazz"}
        found = hass.call("media_player.search_media", "media_player.a", **search)
        hass.call("vacuum.clean_area", "vacuum.a", cleaning_area_id=["kitchen"])

        assert [item["title"] for item in found["media_player.a"]["result"]] == ["Jazz"]
        assert (hass.state("vacuum.a"), hass.commands()[0]["cleaning"]) == ("cleaning", ["kitchen"])


async def test_the_owner_logs_in_and_a_guest_is_no_administrator(hass):
    owner = Admin(hass.url, await log_in(hass.url, hass.username, hass.password))
    guest = Admin(hass.url, hass.user_token())

    assert (await owner.send("auth/current_user"))["is_admin"]
    assert not (await guest.send("auth/current_user"))["is_admin"]


def test_it_stays_on_loopback(hass):
    sockets = psutil.Process(hass.pid).net_connections("inet")
    components = set(hass.ws("get_config")["components"])

    assert {(s.type, s.laddr.ip) for s in sockets} == {(socket.SOCK_STREAM, "127.0.0.1")}
    assert not components & {"analytics", "marketplace", "cloud", "met", "zeroconf", "ssdp"}
    assert "Refused to look up" not in hass.log.read_text()
    assert hass.ws("repairs/list_issues")["issues"] == []


def test_a_restart_keeps_the_address_the_token_and_the_registries(hass):
    before = hass.url, hass.token
    hass.ws("config/entity_registry/update", entity_id="light.secret", name="Renamed")
    process = psutil.Process(hass.pid)

    hass.stop()
    with socket.create_server(("127.0.0.1", hass.port)), pytest.raises(DemoError, match="in use"):
        hass.start()
    hass.start()

    assert not process.is_running()
    assert (hass.url, hass.token) == before
    assert hass.attributes("light.secret")["friendly_name"] == "Renamed"
