"""The forms."""

import asyncio

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.data_entry_flow import InvalidData

from custom_components.hermes_conversation import api
from custom_components.hermes_conversation.connection import Connection
from custom_components.hermes_conversation.const import DEFAULT_PROMPT, DOMAIN
from tests.integration.server import HEALTH, KEY, LEAK, Pause, plain
from tests.integration.support import add_entry, add_stored_entry, reauth_flows, start_flow

NATIVE = {"profile": "worker", "profile_route": "native"}


def shown(form):
    """Return the value in each field of a form."""
    return {
        str(key): key.default()
        if callable(key.default)
        else (key.description or {}).get("suggested_value", "")
        for key in form["data_schema"].schema
    }


async def submit(hass, form, **changes):
    """Send an options form as the frontend does, without its empty fields."""
    values = {key: value for key, value in (shown(form) | changes).items() if value != ""}
    result = await hass.config_entries.options.async_configure(form["flow_id"], values)
    await hass.async_block_till_done()
    return result


async def configure(hass, entry, **changes):
    form = await hass.config_entries.options.async_init(entry.entry_id)
    return await submit(hass, form, **changes)


async def reconfigure(hass, entry, **values):
    context = {"source": "reconfigure", "entry_id": entry.entry_id}
    form = await hass.config_entries.flow.async_init(DOMAIN, context=context)
    result = await hass.config_entries.flow.async_configure(form["flow_id"], values)
    await hass.async_block_till_done()
    return result


async def test_the_first_form_shows_the_add_on_defaults(hass):
    form = await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})

    assert shown(form) == {
        "host": "homeassistant.local",
        "port": 8443,
        "api_key": "",
        "use_ssl": True,
        "verify_ssl": True,
        "fingerprint": "",
        "profile": "",
        "profile_route": "addon",
    }


async def test_five_flat_keys_are_enough(hass, server):
    flows = hass.config_entries.flow
    result = await flows.async_init(DOMAIN, context={"source": "user"}, data=server.settings)

    assert result["title"] == "Hermes Agent"
    assert result["data"] == server.settings | {"profile": "", "profile_route": "addon"}
    assert server.trail[:2] == [("/v1/health", False), ("/v1/models", True)]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Hestia.Local. ", "https://hestia.local:8443"),
        ("a0d7b954_hermes-agent", "https://a0d7b954_hermes-agent:8443"),
        ("[0:0::1]", "https://[::1]:8443"),
        ("::1", "https://[::1]:8443"),
        ("küche.test", "https://xn--kche-0ra.test:8443"),
    ],
)
def test_a_host_has_one_spelling(typed, url):
    assert str(Connection.parse({"host": typed}).url) == url


@pytest.mark.parametrize(
    ("wrong", "field", "error"),
    [
        *(
            ({"host": host}, "host", "invalid_host")
            for host in (
                *("", "http://localhost", "localhost:1", "localhost/v1", "me@localhost"),
                *("localhost?a", "localhost#a", "local host", "127.0.1", "localhost\\a", "a..b"),
            )
        ),
        *(({"port": port}, "port", "invalid_port") for port in (0, 65536, 80.5, "x")),
        *(
            ({"profile": name}, "profile", "invalid_addon_profile")
            for name in ("/profile/worker", "a__b", "a_", "a-b", "..", "é")
        ),
        *(
            (NATIVE | {"profile": name}, "profile", "invalid_native_profile")
            for name in ("_", "-a", "a/b", "a" * 65, "Hermes", "test", "tmp", "root", "sudo")
        ),
        ({"profile_route": "other"}, "profile_route", "invalid_route"),
        ({"api_key": "one\ntwo"}, "api_key", "invalid_api_key"),
    ],
    ids=str,
)
async def test_a_wrong_value_is_named_before_any_request(hass, server, wrong, field, error):
    result = await hass.config_entries.flow.async_init(
        DOMAIN, context={"source": "user"}, data=server.settings | wrong
    )

    assert (result["errors"], server.seen) == ({field: error}, [])


@pytest.mark.parametrize(
    ("path", "answer", "error"),
    [
        ("/v1/health", plain(f"<html>{LEAK}"), "not_hermes"),
        ("/v1/health", plain({"status": "ok"}), "not_hermes"),
        ("/v1/health", plain(LEAK, 400), "expects_https"),
        ("/v1/health", plain(LEAK, 502), "server"),
        ("/v1/health", plain({}, 302, Location="/elsewhere"), "redirect"),
        ("/v1/health", Pause(), "timeout"),
        ("/v1/models", plain({"error": LEAK}, 403), "invalid_auth"),
        ("/v1/models", plain({"data": None}), "not_hermes"),
        ("/v1/models", plain({"data": ["x" * 1_000_000]}), "not_hermes"),
        ("/v1/models", plain({}, 307, Location="/elsewhere"), "redirect"),
    ],
)
async def test_a_failed_probe_keeps_the_form_and_can_be_tried_again(
    hass, server, monkeypatch, path, answer, error
):
    server.routes[path] = answer
    with monkeypatch.context() as patch:
        if error == "timeout":
            patch.setattr(api, "PROBE_TIMEOUT_S", 0.05)
        form = await start_flow(hass, server.settings)

    assert form["errors"] == {"base": error}
    assert server.settings.items() <= shown(form).items()
    assert "/elsewhere" not in dict(server.trail)
    server.routes.clear()
    done = await hass.config_entries.flow.async_configure(form["flow_id"], server.settings)
    assert done["type"] == "create_entry"


async def test_a_closed_port_is_reported(hass, server):
    await server.stop()

    assert (await start_flow(hass, server.settings))["errors"] == {"base": "cannot_connect"}


async def test_https_to_hestia_says_to_turn_it_off(hass, server):
    form = await start_flow(hass, server.settings | {"use_ssl": True})

    assert form["errors"] == {"base": "expects_http"}


@pytest.mark.parametrize(("owner", "errors"), [("hermes", None), ("x", {"base": "not_hermes"})])
async def test_an_old_server_without_health_is_known_by_its_models(hass, server, owner, errors):
    server.routes = {
        "/v1/health": plain("", 404),
        "/v1/models": plain({"data": [7, {"owned_by": owner}]}),
    }

    assert (await start_flow(hass, server.settings)).get("errors") == errors


async def test_an_add_on_profile_is_only_asked_on_its_own_route(hass, server):
    entry = await add_entry(hass, server.settings | {"profile": "worker"})

    assert entry.title == "Hermes Agent (worker)"
    assert all(path.startswith("/profile/worker/") for path, _ in server.trail)


async def test_the_canary_precedes_every_request_with_a_native_key(hass, server):
    entry = await add_entry(hass, server.settings | NATIVE | {"profile": "Worker"})

    canary = [("/p/_/v1/health", False), ("/p/worker/v1/health", False)]
    models, health = ("/p/worker/v1/models", True), ("/p/worker/health/detailed", True)
    assert server.trail == [*canary, models, *canary, models, *canary, health]
    assert entry.data["profile"] == "worker"


@pytest.mark.parametrize(
    ("path", "answer", "error"),
    [
        ("/p/_/v1/health", plain(HEALTH), "profiles_ignored"),
        ("/p/_/v1/health", plain({}, 401), "not_hermes"),
        ("/p/_/v1/health", plain({}, 301, Location="/"), "redirect"),
        ("/p/worker/v1/health", plain({}, 404), "unknown_profile"),
        ("/p/worker/v1/health", plain({"status": "ok"}), "not_hermes"),
    ],
)
async def test_a_doubtful_native_route_never_sees_the_key(hass, server, path, answer, error):
    server.routes[path] = answer

    assert (await start_flow(hass, server.settings | NATIVE))["errors"] == {"base": error}
    assert not any(has_key for _, has_key in server.trail)


async def test_only_the_same_address_and_profile_is_a_duplicate(hass, server):
    for different in ({}, {"profile": "worker"}, NATIVE):
        await add_entry(hass, server.settings | different)

    for same in ({"profile_route": "native"}, NATIVE | {"profile": "WORKER"}):
        assert (await start_flow(hass, server.settings | same))["reason"] == "already_configured"


async def test_a_disabled_old_entry_is_a_duplicate_too(hass, server):
    data = {"api_base_url": f"http://127.0.0.1:{server.port}"}
    await add_stored_entry(hass, data, disabled_by=ConfigEntryDisabler.USER)

    assert (await start_flow(hass, server.settings))["reason"] == "already_configured"


async def test_flows_at_the_same_time_make_one_entry(hass, server):
    results = await asyncio.gather(*(start_flow(hass, server.settings) for _ in range(3)))

    assert sorted(result["type"] for result in results) == ["abort", "abort", "create_entry"]


async def test_the_options_form_shows_the_defaults_and_not_the_key(hass, server, assistant):
    form = await hass.config_entries.options.async_init(assistant.entry.entry_id)

    assert shown(form) == dict(assistant.entry.data) | {
        "fingerprint": "",
        "api_key": "",
        "prompt": DEFAULT_PROMPT,
        "include_exposed_entities": False,
        "context_max_chars": 12000,
        "continued_conversation_mode": "off",
        "enable_session_reuse": True,
        "session_timeout_seconds": 900,
        "expose_device_context": True,
        "always_speak_fallback": False,
        "fallback_media_player": "",
        "fallback_tts_engine": "",
        "fallback_to_assist": False,
    }


async def test_options_are_saved_without_the_server_and_keep_the_session(hass, server, assistant):
    await assistant(chat="a")
    await configure(hass, assistant.entry, prompt="Be brief.")
    await assistant(chat="a")

    first, second = server.seen
    assert second.system.startswith("Be brief.")
    assert (first.session, assistant.entry.data["api_key"]) == (second.session, KEY)


@pytest.mark.parametrize(("typed", "stored"), [(DEFAULT_PROMPT, None), ("", "")], ids=["same", ""])
async def test_an_emptied_prompt_is_stored_and_the_default_is_not(hass, assistant, typed, stored):
    await configure(hass, assistant.entry, prompt=typed)

    assert assistant.entry.options.get("prompt") == stored


@pytest.mark.parametrize(
    "wrong", [{"prompt": "{{ oops"}, {"context_max_chars": 999}, {"session_timeout_seconds": -1}]
)
async def test_an_impossible_option_is_refused(hass, assistant, wrong):
    with pytest.raises(InvalidData):
        await configure(hass, assistant.entry, **wrong)


async def test_fallback_speech_needs_both_entities(hass, assistant):
    form = await configure(
        hass, assistant.entry, always_speak_fallback=True, fallback_tts_engine="tts.a", prompt="Hi"
    )

    assert form["errors"] == {"fallback_media_player": "fallback_incomplete"}
    assert (shown(form)["prompt"], assistant.entry.options) == ("Hi", {})


async def test_a_new_connection_in_the_options_is_checked_and_then_used(hass, server, assistant):
    form = await configure(hass, assistant.entry, profile="nobody")
    assert form["errors"] == {"base": "unknown_profile"}
    assert assistant.entry.data["profile"] == ""

    await submit(hass, form, profile="worker")
    await assistant()

    assert server.chats[0].path == "/profile/worker/v1/chat/completions"
    assert assistant.entry.title == "Hermes Agent (worker)"


async def test_options_cannot_make_a_duplicate(hass, server, assistant):
    other = await add_entry(hass, server.settings | {"profile": "worker"})

    assert (await configure(hass, other, profile=""))["reason"] == "already_configured"


async def test_a_change_during_the_probe_is_not_overwritten(hass, server, assistant):
    server.routes["/profile/worker/v1/models"] = pause = Pause()
    saving = asyncio.create_task(configure(hass, assistant.entry, profile="worker"))
    await pause.reached.wait()
    assistant.set(prompt="Meanwhile")
    pause.resume.set()

    assert (await saving)["reason"] == "entry_changed"
    assert (assistant.entry.data["profile"], assistant.entry.options["prompt"]) == ("", "Meanwhile")


async def test_reconfigure_keeps_the_options_and_a_chosen_title(hass, server, assistant):
    hass.config_entries.async_update_entry(assistant.entry, title="Butler")
    assistant.set(prompt="Be brief.")

    result = await reconfigure(hass, assistant.entry, api_key=KEY, **NATIVE)
    await assistant()

    assert (result["reason"], assistant.entry.title) == ("reconfigure_successful", "Butler")
    assert server.chats[0].path == "/p/worker/v1/chat/completions"
    assert server.chats[0].system.startswith("Be brief.")


async def test_reconfigure_mends_an_entry_that_cannot_load(hass, server, log):
    entry = await add_stored_entry(hass, server.settings | {"host": "http://127.0.0.1"})
    assert (entry.state.value, server.seen) == ("setup_error", [])
    assert "The stored host is not valid" in entry.reason
    log.clear()

    await reconfigure(hass, entry, host="127.0.0.1", api_key=KEY)

    assert entry.state.value == "loaded"


async def test_a_refused_key_is_asked_for_again(hass, server, assistant):
    server.key = "the-new-key"
    await assistant.poll()
    (flow,) = reauth_flows(hass)
    flows = hass.config_entries.flow

    wrong = await flows.async_configure(flow["flow_id"], {"api_key": "guess"})
    right = await flows.async_configure(flow["flow_id"], {"api_key": " the-new-key\n"})
    await hass.async_block_till_done()

    assert (wrong["errors"], right["reason"]) == ({"base": "invalid_auth"}, "reauth_successful")
    assert assistant.state("api_connectivity").state == "on"
