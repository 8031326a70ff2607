"""A real Home Assistant, a real `hestia serve`, and people with browsers."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

from playwright.sync_api import expect, sync_playwright

from hestia.demo import assist
from hestia.demo.admin import Admin
from hestia.deploy.health import is_healthy
from tests.support.chromium import launch_options
from tests.support.processes import wait_until

ROOT = Path(__file__).parents[2]
AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
KEY = "page-test-key-0123456789"
COMMAND = "hermes_conversation/household"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
SCREENS = ("today", "planned", "activity", "memory", "guide", "settings")


def wait(coroutine):
    """Playwright has this thread's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Hestia:
    def __init__(self, hass, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{self.port}", folder
        own = {"HESTIA_HOME": folder, "API_SERVER_PORT": self.port, "API_SERVER_KEY": KEY}
        self._environ = {"PATH": os.environ["PATH"], **hass.env, **own}

    def start(self):
        environ = {name: str(value) for name, value in self._environ.items()}
        self._process = subprocess.Popen([sys.executable, "-m", "hestia", "serve"], env=environ)
        wait_until(lambda: self._process.poll() is not None or is_healthy(self.port))
        assert self._process.poll() is None, "Hestia did not start."

    def stop(self):
        self._process.terminate()
        self._process.wait()


class Person:
    """A user of Home Assistant. `page` is their browser, which is open at the panel."""

    def __init__(self, stage, token, viewport):
        self._stage, self._token, self._viewport = stage, token, viewport
        self._page = None
        self.errors, self.received, self.requested = [], [], []

    def ws(self, command, /, **fields):
        return wait(Admin(self._stage.hass.url, self._token).send(command, **fields))

    def call(self, operation, /, **arguments):
        """Send the page's command directly."""
        entry_id = self._stage.entry_id
        return self.ws(COMMAND, entry_id=entry_id, operation=operation, arguments=arguments)

    @property
    def page(self):
        if self._page is None:
            url = self._stage.hass.url
            options = {"locale": "en-GB", "service_workers": "block", "reduced_motion": "reduce"}
            page = self._page = self._stage.browser.new_page(viewport=self._viewport, **options)
            login = {"hassUrl": url, "access_token": self._token, "expires": 2**50}
            page.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(login))}")
            page.on("pageerror", lambda error: self.errors.append(error.stack or ""))
            page.on("request", lambda request: self.requested.append(request.url))
            page.on("websocket", lambda ws: ws.on("framereceived", self._keep))
            page.goto(f"{url}/hestia")
            expect(page.locator("hestia-today")).to_be_attached(timeout=90_000)
            page.evaluate(AXE.read_text())
        return self._page

    def _keep(self, frame):
        self.received.append(str(frame))

    @property
    def panel(self):
        return self.page.locator("hestia-panel")

    @property
    def form(self):
        return self.panel.locator("dialog#form")

    def open(self, screen):
        self.panel.locator(f"nav a[href$={screen}]").click()
        expect(self.panel.locator(f"hestia-{screen} .card").first).to_be_visible()

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).last.click()

    def choose(self, subject, action):
        """Pick something from the menu of a row."""
        self.press(f"More: {subject}")
        self.panel.locator("#menu").get_by_role("button", name=action).click()

    def card(self, title):
        return self.panel.get_by_role("region", name=title, exact=True)

    def faults(self):
        """Return what axe finds in the panel, and whatever sticks out sideways."""
        found = self.panel.evaluate("async (panel) => (await axe.run(panel)).violations")
        faults = [f"{each['id']}: {node['html']}" for each in found for node in each["nodes"]]
        wide = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.tagName)"
        return faults + self.panel.locator("main, nav, dialog[open]").evaluate_all(wide)


class Stage:
    """Ada is an administrator at a desk, and Sam an ordinary user with a phone."""

    def __init__(self, hass, hestia, browser):
        self.hass, self.hestia, self.browser = hass, hestia, browser
        self.agent = wait(assist.add_agent(hass.admin, hestia.url, KEY))[0]
        self.entry_id = hass.ws("config_entries/get", domain=assist.DOMAIN)[0]["entry_id"]
        self.ada = Person(self, hass.user_token("Ada", admin=True), DESKTOP)
        self.sam = Person(self, hass.user_token("Sam"), PHONE)
        wait_until(lambda: "hestia" in self.sam.ws("get_panels"))

    def speak(self, text, room="kitchen"):
        """Say something at a satellite, as nobody in particular."""
        metadata = {"satellite_id": f"assist_satellite.{room}", "conversation_id": room}
        body = {"messages": [{"role": "user", "content": text}], "metadata": metadata}
        request = Request(f"{self.hestia.url}/v1/chat/completions", json.dumps(body).encode())
        request.add_header("Authorization", f"Bearer {KEY}")
        with urlopen(request) as response:
            return json.load(response)["choices"][0]["message"]["content"]


@contextmanager
def open_stage(hass, folder):
    subprocess.run([ROOT / "script/page", "install"], check=True)
    expect.set_options(timeout=30_000)
    hestia = Hestia(hass, folder)
    hestia.start()
    try:
        with sync_playwright() as playwright:
            yield Stage(hass, hestia, playwright.chromium.launch(**launch_options()))
    finally:
        hestia.stop()
