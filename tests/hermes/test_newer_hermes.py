"""Against a stand-in for a Hermes newer than 0.19.0, which cannot be installed.

The stand-in has `inject_message(session_key=)`, gives commands their chat, must be told whom to
trust, and has no Home Assistant tools of its own. The bad input that needs no gateway is here too.
"""

import asyncio
import json
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import make_dataclass
from types import SimpleNamespace

import pytest

from hestia.files import locked
from hestia.hermes import engine, homeassistant, host, turns, wake
from hestia.wake.legacy import QUEUE_FILES
from tests.support.hestia import until

DESKTOP = {"session_id": "s1", "session_key": "desktop-1", "platform": "desktop", "source": None}


class Adapter:
    def __init__(self, config, _platform):
        self.config = config

    def _mark_connected(self):
        pass

    _mark_disconnected = _mark_connected


class NewerHermes:
    """The context that a plugin is given, and the settings around it."""

    def __init__(self, home):
        self.wake = {"allow_gateway_injection": True, "settings": {}}
        self.variables, self.tools, self.platforms, self.hooks = {}, {}, {}, {}
        self.injected, self.judged = [], []
        self.accepts, self.verdict = True, "YES"
        self.llm = SimpleNamespace(complete_structured=self._judge)
        self.modules = {
            "hermes_constants": {"get_hermes_home": lambda: home},
            "agent.secret_scope": {"get_secret": self.variables.get},
            "hermes_cli.config": {
                "load_config": lambda: {"plugins": {"entries": {"wake": self.wake}}}
            },
            "gateway.session_context": {"get_session_env": self.variables.get},
            "gateway.platform_registry": {
                "PlatformEntry": make_dataclass("Entry", ["trusted_inbound", "parse_target_ref_fn"])
            },
            "gateway.config": {"Platform": str},
            "gateway.platforms.base": {"BasePlatformAdapter": Adapter, "SendResult": dict},
        }

    def register_tool(self, name, **tool):
        self.tools[name] = tool

    def register_platform(self, name, **platform):
        self.platforms[name] = platform

    def register_hook(self, name, hook):
        self.hooks[name] = hook

    def register_command(self, _name, handler, **_):
        self.slash = handler

    def register_cli_command(self, *_):
        pass

    register_skill = register_cli_command

    def inject_message(self, content, role="user", *, session_key=None):
        if self.accepts:
            self.injected.append((session_key, content))
        return self.accepts

    def _judge(self, **call):
        self.judged.append(call["input"][0]["text"])
        return SimpleNamespace(parsed=self.verdict and {"answer": self.verdict})

    def call(self, name, **arguments):
        return json.loads(self.tools[name]["handler"](arguments, task_id="t"))

    def begin_turn(self, turn_id, message):
        self.variables["HERMES_SESSION_KEY"] = DESKTOP["session_key"]
        return self.hooks["pre_llm_call"](turn_id=turn_id, user_message=message, session_id="s1")

    async def listed(self, words):
        async with asyncio.timeout(60):
            while words not in (listing := await self.slash("list", **DESKTOP)):
                await asyncio.sleep(0.02)
        return listing

    @asynccontextmanager
    async def gateway(self, platform="wake_agent", **extra):
        adapter = self.platforms[platform]["adapter_factory"](SimpleNamespace(extra=extra))
        await adapter.connect(is_reconnect=False)
        try:
            yield adapter
        finally:
            await adapter.disconnect()


@pytest.fixture
def hermes(tmp_path, monkeypatch):
    hermes = NewerHermes(tmp_path)
    for name, contents in hermes.modules.items():
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(**contents))
    monkeypatch.setenv(wake.HOME_VARIABLE, "")
    monkeypatch.setattr("hestia.wake.runner.GRACE_S", 0.1)
    homeassistant.register(hermes)
    wake.register(hermes)
    yield hermes
    engine.submit(engine.profile().hang_up()).result()


async def test_a_wake_waits_for_the_turn_and_hides_its_instructions(hermes):
    hermes.wake["settings"] = {"wake_prompt": "Tell {user}: {note}", "user_name": "Robin"}
    async with hermes.gateway():
        assert hermes.begin_turn("own", "Hello") is None
        await hermes.slash("add now the oven is hot", **DESKTOP)
        await asyncio.sleep(0.6)
        assert hermes.injected == []

        hermes.hooks["on_session_end"](turn_id="own", completed=True)
        await until(lambda: hermes.injected)
        assert hermes.injected == [("desktop-1", "⏰ the oven is hot")]
        assert "the oven is hot" in await hermes.slash("list", **DESKTOP), "No turn has begun."

        hidden = hermes.begin_turn("woken", "⏰ the oven is hot")
        await hermes.listed("Nothing is queued.")

    assert hidden == {"context": "Tell Robin: the oven is hot"}
    assert hermes.begin_turn("again", "⏰ the oven is hot") is None


@pytest.mark.parametrize(
    ("precheck", "platform", "verdict", "asked", "woken"),
    [
        ("auto", "desktop", "NO", True, False),
        ("auto", "desktop", None, True, True),
        ("auto", "telegram", "NO", False, True),
        (False, "desktop", "NO", False, True),
    ],
)
async def test_the_precheck(hermes, precheck, platform, verdict, asked, woken):
    hermes.wake["settings"], hermes.verdict = {"precheck": precheck}, verdict
    async with hermes.gateway():
        await hermes.slash("add now look at the sky", **DESKTOP | {"platform": platform})
        await (until(lambda: hermes.injected) if woken else hermes.listed("Nothing is queued."))

    assert (bool(hermes.judged), bool(hermes.injected)) == (asked, woken)


@pytest.mark.parametrize(
    ("allowed", "accepts", "why"),
    [("true", True, "Wakes may not start a turn"), (True, False, "Hermes refused the turn")],
)
async def test_list_says_why_a_wake_waits(hermes, allowed, accepts, why):
    hermes.wake["allow_gateway_injection"], hermes.accepts = allowed, accepts
    async with hermes.gateway():
        await hermes.slash("test", **DESKTOP)

        assert why in (await hermes.listed("tried 1×")).splitlines()[1]
    assert hermes.injected == []


async def test_after_off_a_wake_waits_for_the_next_chat(hermes):
    async with hermes.gateway():
        await hermes.slash("here", **DESKTOP)
        await hermes.slash("off", **DESKTOP)
        await hermes.slash("add now air the room", **DESKTOP)
        await hermes.listed("tried 1×: No chat is bound")

        await hermes.slash("here", **DESKTOP | {"session_key": "desktop-2"})
        await until(lambda: hermes.injected)

    assert hermes.injected == [("desktop-2", "⏰ air the room")]


async def test_a_failed_job_brings_its_output_and_an_interrupted_one_is_dropped(hermes, tmp_path):
    output = tmp_path / "cron/output/abc123/2030-01-01_00-00-00.md"
    output.parent.mkdir(parents=True)
    output.write_text("No space left on device")
    async with hermes.gateway() as adapter:
        await hermes.slash("here", **DESKTOP)
        await adapter.send("wake", "Gateway shutting down")
        for text in (
            "[SILENT]",
            "⚠️ Cron 'Backup' failed: Interrupted by gateway shutdown before the run finished",
            "⚠️ Cron 'Backup' failed: exit 1",
        ):
            assert (await adapter.send("wake", text, metadata={"job_id": "abc123"}))["success"]
        await until(lambda: hermes.injected)
        hidden = hermes.begin_turn("woken", "⏰ Backup")["context"]
        await hermes.listed("Nothing is queued.")

    assert "“Backup” failed" in hidden
    assert "exit 1\n\nNo space left on device" in hidden


def test_with_no_built_in_tools_nothing_is_overridden_and_they_need_a_token(hermes):
    tools = [tool for name, tool in hermes.tools.items() if name.startswith("ha_")]

    assert [(tool["override"], tool["check_fn"]()) for tool in tools] == [(False, False)] * 4


def test_only_the_homes_events_are_declared_trusted_and_nothing_unknown_is_passed(hermes):
    home = hermes.platforms["homeassistant"]

    assert home["trusted_inbound"] is True
    assert home["parse_target_ref_fn"](" notify.phone") == ("notify.phone", None)
    assert "display_tier" not in home
    assert "trusted_inbound" not in hermes.platforms["wake_agent"]


def test_a_bad_token_is_a_clear_error_and_a_new_one_takes_effect(hermes, hass):
    hermes.variables.update(hass.env, HASS_TOKEN="not-the-token")
    error = hermes.call("ha_list_entities")["error"]
    assert "token" in error
    assert "not-the-token" not in error

    hermes.variables.update(hass.env, HASS_MAX_ENTITIES="2")
    result = hermes.call("ha_list_entities")["result"]
    assert (result["count"], result["truncated"]) == (2, True)


async def test_a_bad_setting_is_named(hermes, caplog):
    hermes.variables.update(HASS_URL="http://127.0.0.1:1", HASS_TOKEN="t", HASS_MAX_ENTITIES="lots")
    hermes.wake["settings"] = {"timezone": "Mars/Olympus"}

    assert hermes.call("ha_list_entities")["error"].startswith("HASS_MAX_ENTITIES: ")
    assert "settings.timezone: that is not a time zone" in await hermes.slash("add 18:00 tea")
    async with hermes.gateway("homeassistant", cooldown_seconds="soon"):
        await until(lambda: "extra.cooldown_seconds: it should" in caplog.text)


async def test_a_wake_that_was_refused_for_weeks_is_not_taken_for_delivered(hermes, monkeypatch):
    hermes.accepts = False
    async with hermes.gateway():
        await hermes.slash("add now pay the rent", **DESKTOP)
        await hermes.listed("tried 1×")
    later = time.time() + 2 * turns.OFFER_KEPT_S
    monkeypatch.setattr(turns, "time", SimpleNamespace(time=lambda: later))
    hermes.begin_turn("own", "Hello")
    hermes.hooks["on_session_end"](turn_id="own")

    hermes.accepts = True
    async with hermes.gateway():
        while not hermes.injected:
            assert "pay the rent" in await hermes.slash("list", **DESKTOP)


def old_queue(home, *notes, **more):
    path = home / QUEUE_FILES[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps([{"at": 4e9, "note": note, "kind": "note"} | more for note in notes])
    )
    return path


async def test_what_the_original_plugin_is_still_writing_moves_over_too(hermes, tmp_path):
    with locked(old_queue(tmp_path, "first")):
        listing = asyncio.create_task(hermes.slash("list", **DESKTOP))
        await asyncio.wait([listing], timeout=0.5)
        old_queue(tmp_path, "first", "second")

    assert "second" in await listing


async def test_a_lock_that_is_never_released_hangs_nothing(hermes, tmp_path, monkeypatch):
    monkeypatch.setattr("hestia.hermes.wake_service.LOCK_S", 0.1)
    with locked(path := old_queue(tmp_path, "first")):
        assert "is in use" in await hermes.slash("list", **DESKTOP)
    assert path.exists()


async def test_old_wakes_that_share_an_id_all_move_over(hermes, tmp_path):
    old_queue(tmp_path, "first", "second", id="abc")

    listing = await hermes.slash("list", **DESKTOP)

    assert ("first" in listing, "second" in listing) == (True, True)


@pytest.mark.parametrize("damage", [{"at": 10**400}, {"id": "\ud83d"}])
async def test_no_damage_to_an_old_queue_stops_the_plugin(hermes, tmp_path, damage):
    path = old_queue(tmp_path, "first", **damage)

    assert "An old queue was left where it is" in await hermes.slash("list", **DESKTOP)
    assert path.exists()


def test_the_platform_may_be_set_up_under_gateway(hermes, monkeypatch):
    platform = {"token": "t", "extra": {"url": "http://127.0.0.1:1"}}
    tree = {"gateway": {"platforms": {"homeassistant": platform}}}
    monkeypatch.setattr(sys.modules["hermes_cli.config"], "load_config", lambda: tree)

    settings = host.home_settings()

    assert (settings.url, settings.token) == ("http://127.0.0.1:1", "t")
