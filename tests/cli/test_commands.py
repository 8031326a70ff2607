import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import openai
import pytest

from hestia.config import load_settings
from tests.support.model import DROP, Pause

LIGHT = "light.kitchen_ceiling"
STORY = [{"role": "user", "content": "Tell me a story"}]


def client_of(server, profile="default"):
    key = load_settings(profile=profile).api.key
    return openai.OpenAI(base_url=f"{server.url}/v1", api_key=key, max_retries=0)


def test_help_loads_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hestia", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )

    loaded = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "click" in loaded
    assert not loaded & {"aiohttp", "asyncio", "pydantic", "prompt_toolkit", "rich", "ruamel"}


def test_ask_prints_the_reply_alone(hestia, model):
    model.say("It is 21 ", "°C.")

    result = hestia("ask", "Tell", "me a story", **model.environ)

    assert (result.returncode, result.stdout, result.stderr) == (0, "It is 21 °C.\n", "")


def test_ask_exits_1_when_the_turn_breaks_off(hestia, model):
    model.say("Once", DROP)

    result = hestia("ask", "--json", "Tell me a story", **model.environ)

    assert (result.returncode, json.loads(result.stdout)["outcome"]) == (1, "partial")


def test_piped_chat_is_one_conversation(hestia, model):
    model.say("Noted.")
    model.say("Miso.")

    result = hestia(stdin="My cat is Miso\r\n\nName my cat", **model.environ)

    assert (result.returncode, result.stdout) == (0, "Noted.\nMiso.\n")
    assert "My cat is Miso" in str(model.requests[1])


@pytest.mark.parametrize("line", ["Tell me a story", "/nope", "!", "!no_such_tool {}"])
def test_piped_chat_exits_1_after_a_failure(hestia, model, line):
    model.fail(400)

    result = hestia("chat", stdin=line, **model.environ)

    assert result.returncode == 1
    assert len((result.stdout + result.stderr).splitlines()) == 1


def test_profile_is_chosen_before_or_after_the_command(hestia, model, serve):
    assert hestia("profile", "create", "work").returncode == 0
    hestia("setup", "-p", "work", "--model-url", model.url, "--no-check")
    model.always("At work.")

    assert re.findall(r"(?m)^\w+", hestia("profile", "list").stdout) == ["default", "work"]
    assert hestia("--profile", "work", "ask", "Tell me a story").stdout == "At work.\n"
    assert hestia("ask", "Tell me a story", "--profile", "work").stdout == "At work.\n"
    assert hestia("--profile", "work", stdin="Tell me a story").stdout == "At work.\n"
    assert "At work" not in hestia("ask", "Tell me a story").stdout
    with (load_settings(profile="work").directory / ".env").open("a") as env:
        env.write("API_SERVER_PORT=0\n")
    with client_of(serve("--profile", "work"), "work") as client:
        assert client.models.list().data[0].id == "work"


def test_sigterm_lets_a_turn_finish_and_refuses_new_ones(serve, model):
    model.say("Once ", pause := Pause(), "upon a time.")
    server = serve(**model.environ)

    with client_of(server) as client:
        stream = client.chat.completions.create(model="m", messages=STORY, stream=True)
        assert pause.reached.wait(20)
        server.send_signal(signal.SIGTERM)
        assert any("running turns" in line for line in server.stderr)
        with pytest.raises(openai.InternalServerError, match="gateway_draining"):
            client.chat.completions.create(model="m", messages=STORY)
        pause.resume.set()
        text = "".join(chunk.choices[0].delta.content or "" for chunk in stream)

    assert (text, server.wait(20)) == ("Once upon a time.", 0)


def test_generated_key_is_private_kept_and_never_printed(serve, hestia_home):
    first = serve()
    key = load_settings().api.key
    first.terminate()

    assert key not in "".join(first.communicate())
    assert (hestia_home / ".env").stat().st_mode & 0o777 == 0o600
    with client_of(serve()) as client:
        assert (client.api_key, client.models.list().data[0].id) == (key, "hermes-agent")


def test_ask_chat_log_and_doctor_work_beside_serve(hestia, serve, hass):
    assert "Nothing" in hestia("log").stdout
    server = serve(**hass.env)

    asked = json.loads(hestia("ask", "--json", "turn on the kitchen lights", **hass.env).stdout)
    assert hass.state(LIGHT) == "on"
    assert hestia(stdin="turn off the kitchen lights", **hass.env).returncode == 0
    assert hass.state(LIGHT) == "off"
    with client_of(server) as client:
        client.chat.completions.create(
            model="m",
            messages=[{"role": "user", "content": "turn on the kitchen lights"}],
            metadata={"user_name": "Ada\x1b[2J"},
        )

    receipt = next(each for each in asked["receipts"] if each["entity_id"] == LIGHT)
    assert (receipt["status"], receipt["before"], receipt["after"]) == ("changed", "off", "on")
    entries = json.loads(hestia("log", LIGHT, "--json").stdout)
    assert [entry["channel"] for entry in entries] == ["cli", "cli", "api_server"]
    [line] = hestia("log", LIGHT, "-n", "1").stdout.splitlines()
    assert re.search(r"changed .* light.turn_on +off -> on.*\[Ada\[2J, api_server\]", line)
    doctor = hestia("doctor", API_SERVER_PORT=server.url.rpartition(":")[2], **hass.env)
    assert (doctor.returncode, f"running at {server.url}" in doctor.stdout) == (0, True)


def test_example_in_the_api_manual(serve, hass):
    manual = (Path(__file__).parents[2] / "docs/reference/api.md").read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    example = example.replace("http://127.0.0.1:8642", serve(**hass.env).url)
    environ = os.environ | {"API_SERVER_KEY": load_settings().api.key}

    printed = subprocess.check_output([sys.executable, "-c", example], env=environ, text=True)

    assert ("kitchen" in printed.lower(), hass.state(LIGHT)) == (True, "on")
