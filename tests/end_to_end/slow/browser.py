"""Add the integration and talk to it in Chromium. `script/test --browser` runs this.

The screenshots go to $SCREENSHOTS, or else to pytest's temporary folder.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect
from yarl import URL

from hestia.demo import assist
from tests.support.chromium import launch_options

SENTENCES = {
    "turn on the kitchen lights": "Turned on",
    "dim them to 30 percent": "30",
    "turn on the shed light": "did not respond",
    "is the front door locked?": "locked",
}


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**launch_options())
        yield await browser.new_page(viewport={"width": 1100, "height": 1000}, locale="en-GB")
        await browser.close()


@pytest.fixture
def shoot(page, tmp_path):
    folder = Path(os.environ.get("SCREENSHOTS", tmp_path))
    return lambda name, **options: page.screenshot(
        path=folder / f"{name}.png", animations="disabled", **options
    )


async def test_from_the_first_form_to_a_typed_command(hass, hestia, model, page, shoot):
    expect.set_options(timeout=30_000)
    await page.goto(f"{hass.url}/config/integrations/dashboard")
    await page.locator("input[name=username]").fill(hass.username)
    await page.locator("input[name=password]").fill(hass.password)
    await page.keyboard.press("Enter")

    await page.get_by_role("button", name="Add integration").click()
    dialog = page.locator("dialog-add-integration")
    await dialog.locator("input").first.fill("Hermes")
    await dialog.get_by_text("Hermes Agent").click()
    form = page.locator("dialog-data-entry-flow")
    await form.locator("input[name=host]").fill("127.0.0.1")
    await form.locator("input[type=number]").fill(str(URL(hestia.url).port))
    await form.locator("input[name=api_key]").fill(hestia.key)
    await shoot("form")
    await form.get_by_role("button", name="Submit").click()
    await expect(form.get_by_text("For Hestia, turn Use HTTPS off.")).to_be_visible()
    await shoot("form-error")
    await form.get_by_text("Use HTTPS", exact=True).click(force=True)
    await form.get_by_role("button", name="Submit").click()
    await form.get_by_role("button", name=re.compile("finish", re.I)).click()
    await expect(page.get_by_text("API connectivity").first).to_be_visible()
    await shoot("device")

    await page.goto(f"{hass.url}/config/integrations/integration/{assist.DOMAIN}")
    await page.get_by_role("button", name="Configure").click()
    await form.locator("ha-switch").last.click()
    await shoot("options")
    await form.get_by_role("button", name="Submit").click()
    await expect(form.get_by_text("Options successfully saved")).to_be_visible()

    await assist.make_default(hass.admin, "conversation.hermes_agent", "Hestia")
    await page.set_viewport_size({"width": 440, "height": 860})
    await page.goto(hass.url)
    await expect(page.get_by_text("Kitchen").first).to_be_visible()
    await page.keyboard.press("a")
    chat = page.locator("ha-assist-chat")
    for sentence, answer in SENTENCES.items():
        await chat.locator("input, textarea").fill(sentence)
        await page.keyboard.press("Enter")
        await expect(chat.locator(".message.user").last).to_contain_text(sentence)
        await expect(chat.locator(".message.hass").last).to_contain_text(
            re.compile(rf"{answer}.*\.")
        )
    await shoot("assist")

    assert hass.state("light.kitchen_ceiling") == "on"
    assert (await chat.locator(".message.error").count(), model.requests) == (0, [])
