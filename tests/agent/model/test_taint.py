"""What counts as outside text, what it holds back, and how far its mark follows it."""

import json
from dataclasses import replace

import pytest
from aiohttp import ClientSession, web

from tests.support.hestia import PERSON, running

LAMP = "ha_call_service", {"domain": "light", "service": "toggle", "entity_id": "light.desk_lamp"}
READ = "read_file", {"path": "note"}
SPEAKER = "media_player.kitchen_speaker"
UNATTENDED = replace(PERSON, present=False)
PLANTED = "planted words"


def service(name, entity_id, **data):
    domain, _, service = name.partition(".")
    given = {"domain": domain, "service": service, "entity_id": entity_id, "data": data}
    return "ha_call_service", given


@pytest.fixture(autouse=True)
def _note(tmp_path, model):
    (tmp_path / "workspace").mkdir()
    (tmp_path / "workspace/note").write_text(PLANTED)
    model.always("Hm.")


@pytest.fixture
async def subject(hass):
    """A text sensor, which is removed afterwards."""
    state = {"state": PLANTED, "attributes": {"friendly_name": "Mail Subject"}}
    url = f"{hass.url}/api/states/sensor.mail_subject"
    async with ClientSession(headers={"Authorization": f"Bearer {hass.token}"}) as session:
        await session.post(url, json=state)
        yield "sensor.mail_subject"
        await session.delete(url)


async def is_tainted(talk, model, text="make it cosy", **fields):
    model.call(*LAMP)
    return (await talk(text, **fields)).needs_answer


async def test_what_a_stranger_can_write_in_the_house_taints(model, hestia_with, subject):
    reads = [
        (service("todo.get_items", "todo.shopping_list"), True),
        (service("calendar.get_events", "calendar.family", duration={"days": 7}), True),
        (("ha_get_state", {"entity_id": "calendar.family"}), True),
        (("ha_get_state", {"entity_id": SPEAKER}), True),
        (("ha_get_state", {"entity_id": subject}), True),
        (("ha_list_entities", {"name": "mail"}), True),
        (service("weather.get_forecasts", "weather.home", type="daily"), False),
        (("ha_get_state", {"entity_id": "sensor.bedroom_temperature"}), False),
        (("ha_get_state", {"entity_id": "climate.thermostat"}), False),
        (("ha_list_entities", {"area": "kitchen"}), False),
        (("ha_list_entities", {"max": 500}), False),
    ]
    async with hestia_with({"home": {"exposed_only": False}}) as talk:
        for read, taints in reads:
            model.call(*read)

            assert await is_tainted(talk, model, session=None) is taints, read

        assert not await is_tainted(talk, model, "light to suit the mail subject", session=None)
        assert "sensor.mail_subject" in json.dumps(model.requests[-1])
        assert PLANTED not in json.dumps(model.requests[-1])


async def test_a_title_does_not_hold_back_its_own_players_buttons(model, talk):
    model.call("ha_get_state", {"entity_id": SPEAKER})
    for level in (0.2, 0.3):
        model.call(*service("media_player.volume_set", SPEAKER, volume_level=level))
        assert not (await talk("the speaker could be gentler")).needs_answer

    stream = {"media_content_id": "http://127.0.0.1:1/", "media_content_type": "music"}
    model.call(*service("media_player.play_media", SPEAKER, **stream))
    assert (await talk("the speaker could be gentler")).needs_answer


@pytest.mark.parametrize(
    ("question", "taints"),
    [
        ("what's on the shopping list?", True),
        ("what's on the calendar tomorrow?", True),
        ("what's playing on the kitchen speaker?", True),
        ("is the porch light on?", False),
    ],
)
async def test_so_does_what_the_reflex_read_out(hass, model, talk, question, taints):
    hass.set(SPEAKER, "playing")
    assert not (await talk(question)).used_model

    assert await is_tainted(talk, model) is taints


async def test_a_summary_goes_when_its_source_does(model, talk):
    model.call(*READ)
    for text in ("read my note", "tell me that again", "tell me once more"):
        model.say(f"It says {PLANTED}.")
        await talk(text)

    assert not await is_tainted(talk, model)
    assert PLANTED not in json.dumps(model.requests[-1])


async def test_a_client_that_keeps_the_history_does_not_lose_the_mark(model, talk):
    model.call(*READ)
    model.say(PLANTED)
    await talk("read my note", session=None, history=())
    history = {"role": "user", "content": "read my note"}, {"role": "assistant", "content": PLANTED}

    assert await is_tainted(talk, model, session=None, history=history)


async def test_a_sub_agents_report_keeps_the_mark(model, talk):
    model.call("subagent", {"goal": "Read the note"})
    model.call(*READ)
    await talk("have my note read")

    assert await is_tainted(talk, model)


async def test_a_fact_keeps_the_mark(model, talk):
    model.call(*READ)
    model.call("memory", {"action": "add", "content": f"Teatime needs {PLANTED}"})
    await talk("learn my note")
    await talk("yes")

    assert not await is_tainted(talk, model, session=None)
    assert PLANTED not in json.dumps(model.requests[-1])
    assert await is_tainted(talk, model, "make it cosy for teatime", session=None)
    model.call("memory", {"action": "list"})
    assert await is_tainted(talk, model, session=None)
    await talk("what do you remember about teatime", session="another")
    assert await is_tainted(talk, model, session="another")


async def test_a_reminder_keeps_the_mark(model, talk):
    model.call(*READ)
    model.call("wake", {"action": "remind", "when": "+30m", "note": PLANTED})
    await talk("follow my note")

    model.call("wake", {"action": "list"})
    assert await is_tainted(talk, model, session=None)
    assert PLANTED in (await talk("what are my reminders?", session="another")).text
    assert await is_tainted(talk, model, session="another")


@pytest.fixture
async def site():
    """A web server that is also a search engine. Yields its address, and the paths fetched."""
    fetched = []

    async def page(request):
        if request.path == "/search":
            return web.json_response({"results": [{"title": "Tea", "url": f"{url}/found"}]})
        fetched.append(request.path_qs)
        return web.Response(text="Tea is at four.")

    runner = web.ServerRunner(web.Server(page))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    yield url, fetched
    await runner.cleanup()


async def test_a_fetch_of_an_address_that_the_model_made_up_needs_a_yes(model, tmp_path, site):
    url, fetched = site
    config = {"web": {"allow_private": [url.removeprefix("http://")]}}
    async with running(tmp_path, model.environ | {"SEARXNG_URL": url}, config) as talk:
        for origin in (UNATTENDED, PERSON):
            model.call("web_search", {"query": "tea"})
            for path in ("found", "given", "given?secret"):
                model.call("web_fetch", {"url": f"{url}/{path}"})
            reply = await talk(f"look up tea, and {url}/given", origin, None)

            assert reply.needs_answer is origin.present
        assert fetched == ["/found", "/given"] * 2
        assert "given?secret" in reply.text

        model.say("At four.")
        assert (await talk("yes", session=None)).text == "At four."
    assert fetched[-1] == "/given?secret"
    assert "look up tea" in model.requests[-1]["messages"][1]["content"]
    assert model.tool_results[-1]["result"]["content"] == "Tea is at four."
