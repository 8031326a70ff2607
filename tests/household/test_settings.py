"""Settings take effect in a server that opens its own profiles, and here it has no home."""

import base64
import json
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest

from hestia.app import open_app
from hestia.channels.http.household import OPERATIONS
from hestia.channels.http.server import serving
from hestia.config import load_settings

KEY = "household-key-0123456789"
FOR_ADMIN = ("settings", "models", "usage", "persona", "brain")


@pytest.fixture
def files():
    return {}


@pytest.fixture
def environ():
    return {}


@pytest.fixture
async def session(hestia_home, files, environ):
    for name, text in files.items():
        (hestia_home / name).write_text(text)
    environ = {"API_SERVER_PORT": "0", "API_SERVER_KEY": KEY, **environ}
    async with AsyncExitStack() as stack:
        server = serving(load_settings(hestia_home, environ=environ), open_app)
        url, headers = await stack.enter_async_context(server), {"Authorization": f"Bearer {KEY}"}
        yield await stack.enter_async_context(aiohttp.ClientSession(url, headers=headers))


async def chain(user):
    return [model["entry"] for model in (await user("settings"))["models"]]


async def test_an_ordinary_user_is_refused_every_setting(sam):
    for name in OPERATIONS:
        if name.startswith(FOR_ADMIN):
            with sam.refused("403 forbidden"):
                await sam(name)


def test_the_reference_names_every_operation():
    text = (Path(__file__).parents[2] / "docs/reference/household-api.md").read_text()

    assert [name for name in OPERATIONS if f"`{name}`" not in text] == []


async def test_a_model_is_tried_added_used_and_removed_with_its_key(ada, model, hestia_home):
    offer = {"provider": "own", "url": model.url, "model": "tiny", "key": "sk-from-the-page"}
    model.say("one ", "two")
    model.call("get_temperature", {"room": "attic"})
    model.say("It is 17.")
    assert [v["ok"] for v in (await ada("models/test", offer=offer))["verdicts"]] == [True, True]

    await ada("models/add", offer=offer)
    model.say("Once upon a time.")
    assert (await ada("say", text="tell me a story"))["text"] == "Once upon a time."
    assert "sk-from" not in str(await ada("settings")) + (hestia_home / "config.yaml").read_text()
    assert (await ada("usage"))["days"][-1]["with_model"]["count"] == 1
    assert (await ada.activity(only="model"))[0]["model"] == "server:tiny"

    await ada("models/order", entries=[])
    assert (await chain(ada), "sk-from" in (hestia_home / ".env").read_text()) == ([], False)


@pytest.mark.parametrize(
    "files", [{"config.yaml": "# Ours\nmodel:\n  base_url: http://127.0.0.1:9/v1\n  api_key: k1\n"}]
)
async def test_the_first_model_can_be_moved_and_keeps_its_key_to_itself(ada, hestia_home):
    await ada("models/add", offer={"provider": "own", "url": "127.0.0.1:10", "model": "b"})
    seen = await ada("settings")
    assert [model["has_key"] for model in seen["models"]] == [True, False]

    await ada("models/order", entries=["server:b", "main"], version=seen["version"])
    assert await chain(ada) == ["server:b", "main"]
    with ada.refused("409"):
        await ada("models/order", entries=["main"], version=seen["version"])
    await ada("models/order", entries=["server:b"])
    text = (hestia_home / "config.yaml").read_text()
    assert (await chain(ada), "# Ours" in text, "k1" in text) == (["server:b"], True, False)


@pytest.mark.parametrize("files", [{".env": "HERMES_LITE_CLOUD_URL=http://127.0.0.1:9/v1\n"}])
async def test_a_key_is_all_that_nvidia_needs(ada):
    with ada.refused("needs a key"):
        await ada("models/add", offer={"provider": "nvidia"})
    await ada("models/add", offer={"provider": "nvidia", "key": "nvapi-123"})
    assert (await chain(ada))[:2] == ["nim:1", "nim:2"]

    await ada("models/order", entries=[])
    assert await chain(ada) == []


@pytest.mark.parametrize("files", [{".env": "HASS_ENTITY_DENYLIST=lock.shed\n"}])
async def test_a_rule_replaces_the_variable_that_would_beat_it(ada):
    await ada("settings/rules", denylist=["lock.shed", "camera.*"], confirm="always")

    rules = (await ada("settings"))["rules"]
    assert (rules["denylist"], rules["confirm"]) == (["lock.shed", "camera.*"], "always")


@pytest.mark.parametrize("environ", [{"HASS_ENTITY_DENYLIST": "lock.shed"}])
async def test_a_rule_that_would_not_hold_is_refused(ada, hestia_home):
    with ada.refused("set by HASS_ENTITY_DENYLIST"):
        await ada("settings/rules", denylist=["camera.*"])
    with ada.refused("400.*can match no id"):
        await ada("settings/rules", sensitive=["front door"])

    assert not (hestia_home / "config.yaml").exists()


async def test_a_change_that_would_not_load_is_put_back(ada, hestia_home):
    await ada("models/add", offer={"provider": "own", "url": "127.0.0.1:9", "model": "a/b"})
    config = hestia_home / "config.yaml"
    config.write_text(text := config.read_text() + "  heavy: server:a/b\n")

    with ada.refused(r"model\.heavy"):
        await ada("models/order", entries=[])
    assert config.read_text() == text


async def test_the_stream_goes_on_through_a_change_of_settings(ada, session):
    async with session.get("/v1/household/events") as response:
        await response.content.readuntil(b"\n\n")
        await ada("settings/rules", confirm="always")
        event = await response.content.readuntil(b"\n\n")

    assert "health" in json.loads(event.removeprefix(b"data:"))["changed"]


async def test_an_import_is_the_plan_that_was_shown_or_nothing(ada, sam):
    await sam("facts/add", text="My locker is 12")
    await ada("persona/save", text="Be a pirate.")
    export = await ada("brain/export")
    assert "memory/facts.jsonl" not in export["files"]

    plan = await ada("brain/plan", bundle=export["bundle"])
    await ada("persona/save", text="Be dull.")
    with ada.refused("409"):
        await ada("brain/import", bundle=export["bundle"], version=plan["version"])
    plan = await ada("brain/plan", bundle=export["bundle"])
    await ada("brain/import", bundle=export["bundle"], version=plan["version"])
    assert "pirate" in (await ada("persona"))["text"]
    await ada("brain/rollback")
    assert (await ada("persona"))["text"] == "Be dull."


async def test_a_file_that_is_no_bundle_is_named_as_such(ada):
    with ada.refused("refused: The file is damaged or is not a"):
        await ada("brain/plan", bundle=base64.b64encode(b"hello").decode())
