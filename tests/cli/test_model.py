"""`hestia model`, with real llama.cpp and a hub on loopback."""

import hashlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import urllib.request
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from hestia.config import load_settings
from tests.support import llama
from tests.support.processes import wait_until

REPO = "small/model-GGUF"


class Hub(BaseHTTPRequestHandler):
    """The two parts of Hugging Face's API that a download takes."""

    def do_HEAD(self):
        files, path = self.server.files, self.path.partition("?")[0]
        body = files.get(path.removeprefix(f"/{REPO}/resolve/main/"))
        if path == f"/api/models/{REPO}/tree/main":
            tree = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in files]
            body = json.dumps(tree).encode()
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.end_headers()
        return body or b""

    def do_GET(self):
        self.server.fetched.append(self.path)
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.fetched = {"README.md": b"Read me."}, []
        server.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "TQDM_POSITION": "-1",  # Makes the library draw its bar without a terminal.
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def is_ready(url):
    with suppress(OSError), urllib.request.urlopen(f"{url}/health"):
        return True
    return False


def test_pull_serve_set_up_and_ask_with_real_llama_cpp(hestia, hub, tmp_path):
    hub.files |= {"smol-Q8_0.gguf": llama.gguf().read_bytes(), "mmproj-F16.gguf": b"GGUF"}
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"http://127.0.0.1:{free.getsockname()[1]}"
    local = {"HERMES_LITE_LOCAL_URL": f"{address}/v1"}

    pulled = hestia("model", "pull", REPO, **hub.env)

    assert pulled.returncode == 0, pulled.stderr
    assert "100%" in pulled.stderr
    path = {"PATH": f"{llama.server().parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "hestia", "model", "serve", "--", "-t", "1", "-n", "16"]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(
            command, env=os.environ | local | path | {"HASS_TOKEN": "hidden"}, stderr=log
        ) as server,
    ):
        try:
            wait_until(lambda: server.poll() is not None or is_ready(address))
            assert server.poll() is None, (tmp_path / "log").read_text()
            assert "HASS_TOKEN" not in psutil.Process(server.pid).environ()
            assert hestia("setup", "--local-model", "smol-Q8_0.gguf", **local).returncode == 0
            tested = hestia("model", "test", **local).stdout
            (load_settings().directory / "config.yaml").write_text("platform_toolsets: {cli: []}")
            reply = json.loads(hestia("ask", "--json", "Name a fruit.", **local).stdout)
        finally:
            server.send_signal(signal.SIGTERM)

    assert "local:smol-Q8_0.gguf streams" in tested
    assert "broke off" not in tested
    assert reply["text"]
    assert 0 < reply["usage"]["completion_tokens"] <= 16
    assert server.returncode == 0


def test_pull_picks_a_quantisation_with_all_its_parts_and_only_once(hestia, hestia_home, hub):
    parts = [f"m-Q4_K_M-0000{n}-of-00002.gguf" for n in (1, 2)]
    hub.files |= dict.fromkeys([*parts, "m-Q8_0.gguf"], b"GGUF, and the rest")

    for source in (REPO, f"hf.co/{REPO}:q4_k_m"):
        assert hestia("model", "pull", source, **hub.env).returncode == 0

    assert sorted(path.name for path in (hestia_home / "models").glob("*.gguf")) == parts
    assert len([path for path in hub.fetched if "/resolve/" in path]) == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([REPO, "Q2"], "such as: page.gguf"),
        ([REPO, "page.gguf"], "is not a GGUF file"),
        ([], "does not offer that from unsloth/Qwen3.5-4B-GGUF"),
        (["qwen"], "Name a repository"),
    ],
)
def test_a_pull_that_fails_says_why(hestia, hub, arguments, words):
    hub.files["page.gguf"] = b"<h1>Sign in</h1>"

    result = hestia("model", "pull", *arguments, **hub.env)

    assert (result.returncode, words in result.stderr.splitlines()[-1]) == (1, True), result.stderr


def test_serve_says_what_is_missing(hestia, tmp_path):
    (tmp_path / "m.gguf").write_bytes(b"GGUF")
    bare = {"PATH": str(tmp_path), "HOME": str(tmp_path)}

    assert "hestia model pull" in hestia("model", "serve", **bare).stderr
    assert "brew install llama.cpp" in hestia("model", "serve", "~/m.gguf", **bare).stderr


def test_test_and_list_share_what_they_find(hestia, model):
    environ = {"HERMES_LITE_CLOUD_URL": model.url, "LITE_FALLBACK_CHAIN": "a/old,a/good,a/chatty"}
    model.of("a/old").fail(410, "Retired in May")
    for name in ("a/good", "a/chatty", "a/old"):
        model.of(name).say("One, ", "two.")
    for name in ("a/good", "a/old"):
        model.of(name).call("get_temperature", {"room": "Attic"})
    model.always("It is 17 degrees.")

    tested = hestia("model", "test", **environ)

    assert tested.returncode == 1
    assert [line.split()[0] for line in tested.stdout.splitlines()] == [
        "FAIL",
        *["ok"] * 3,
        "FAIL",
    ]
    assert "a/chatty made no tool call" in tested.stdout
    assert "retired, skipped for 30 days" in hestia("model", "list", **environ).stdout
    assert hestia("model", "test", "a/old", **environ).returncode == 0
    rows = json.loads(hestia("model", "list", "--json", **environ).stdout)
    assert [row["problem"] for row in rows] == [None] * 3


def test_setup_takes_an_nvidia_key_and_doctor_checks_the_chain(hestia, hestia_home, model):
    cloud = {"HERMES_LITE_CLOUD_URL": model.url}
    (hestia_home / "config.yaml").write_text("model: meta/llama\n")
    model.of("nvapi-wrong").always_fail(401)
    model.of("moonshotai/kimi-k3.1-pro").always_fail(404)
    model.always("OK")

    assert hestia("setup", "--nvidia-key", "nvapi-wrong", **cloud).returncode == 1
    assert load_settings().model.nim_key is None
    saved = hestia("setup", "--nvidia-key", "-", stdin="nvapi-right\n", **cloud)
    hestia("setup", "--local-model", "q.gguf", "--no-check", **cloud)

    assert "in this order: meta/llama, nvidia/nemotron-3.5-super-vl-120b-a12b" in saved.stdout
    settings = load_settings().model
    assert (settings.nim_key, settings.name) == ("nvapi-right", "meta/llama")
    found = hestia("doctor", **cloud, HERMES_LITE_LOCAL_URL=model.url).stdout
    assert "warn  The model moonshotai/kimi-k3.1-pro" in found
    assert found.count(f"answers at {model.url}") == 6
