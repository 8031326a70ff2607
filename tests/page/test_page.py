"""The page in Chromium, in real Home Assistant, with a real Hestia. The tests share one boot."""

import re

import pytest
from playwright.sync_api import expect

from hestia.demo import assist
from hestia.errors import CommandError
from tests.page.screenshots import fill
from tests.page.stage import COMMAND, DESKTOP, KEY, PHONE, SCREENS, open_stage, wait
from tests.support.hass import boot

MARKUP = '<img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def hass_server():
    with boot(components=[assist.integration()]) as server:
        yield server


@pytest.fixture(scope="module")
def stage(hass_server, tmp_path_factory):
    with open_stage(hass_server, tmp_path_factory.mktemp("page")) as stage:
        yield stage


@pytest.fixture
def ada(stage):
    return stage.ada


@pytest.fixture
def sam(stage):
    return stage.sam


@pytest.fixture(autouse=True)
def _clean(stage):
    yield
    for person in (stage.ada, stage.sam):
        assert [error for error in person.errors if "/hestia-" in error] == []
        assert not any(KEY in frame for frame in person.received)


def test_an_empty_page_says_what_to_try_and_shows_it_before_it_acts(stage, sam):
    sam.card("Try Hestia").get_by_role("button", name=re.compile("Turn off")).click()
    expect(sam.panel.locator(".preview")).to_contain_text("Nothing is done yet")
    assert (sam.call("activity")["entries"], sam.faults()) == ([], [])

    sam.press("Go ahead")
    expect(sam.panel.get_by_role("log")).to_contain_text(re.compile("Turn off.*off", re.S))
    assert sam.call("activity")["entries"][0]["receipts"]


def test_a_timer_set_by_voice_appears_and_counts_down(stage, sam):
    stage.speak("set an egg timer for 5 minutes")

    expect(sam.card("Timers").get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    sam.choose("Egg", "Delete")
    expect(sam.card("Timers")).to_be_hidden()
    sam.press("Undo")
    expect(sam.card("Timers")).to_contain_text("Kitchen Satellite · Household")


def test_a_reminder_is_added_by_keyboard_and_shown_as_text(sam, ada):
    sam.open("planned")
    sam.panel.get_by_role("button", name="Add a reminder").focus()
    sam.page.keyboard.press("Enter")
    expect(sam.form.get_by_label("What")).to_be_focused()
    # Letters such as "a", "c" and "e" are Home Assistant's shortcuts.
    sam.page.keyboard.type(f"a secret {MARKUP}")
    for keys in ("", "18", "30"):
        sam.page.keyboard.press("Tab")
        sam.page.keyboard.type(keys)
    assert sam.faults() == []
    sam.form.get_by_role("button", name="Save").focus()
    sam.page.keyboard.press("Enter")

    expect(sam.card("Reminders")).to_contain_text(f"A secret {MARKUP}")
    assert sam.panel.locator("img").count() == 0
    ada.open("planned")
    expect(ada.card("Reminders")).to_contain_text(re.compile("Private.*18:30.*Sam", re.S))
    assert not any("secret <img" in frame for frame in ada.received)


def test_two_people_editing_one_alarm_do_not_overwrite_each_other_in_silence(stage, ada, sam):
    stage.speak("wake me at 5:10 every day", "bedroom")
    for person, name in ((ada, "Gym"), (sam, "Swim")):
        person.open("planned")
        person.choose("Alarm", "Edit")
        person.form.get_by_label("Name").fill(name)
    assert sam.faults() == []

    ada.press("Save")
    expect(sam.card("Alarms")).to_contain_text("Gym")
    sam.press("Save")
    expect(sam.form.get_by_role("alert")).to_contain_text(re.compile("meanwhile.*Gym", re.S))
    expect(sam.form.get_by_label("Name")).to_have_value("Swim")
    sam.press("Save mine anyway")
    expect(ada.card("Alarms")).to_contain_text("Swim")


def test_a_sentence_that_was_not_understood_is_taught_and_its_effect_undone(stage, ada):
    stage.speak("fiat lux")
    ada.open("guide")
    ada.press("Teach it")
    ada.form.get_by_label("It means").fill("turn on the garage light")
    ada.press("Save")
    expect(ada.form).to_be_hidden()
    stage.speak("fiat lux")

    ada.open("activity")
    ada.panel.get_by_label("Search").fill("garage kitchen")
    expect(ada.panel.locator(".row")).to_have_text([re.compile("Garage Light: off → on")])
    ada.press("Undo: Fiat lux")
    stage.hass.wait_for("light.garage", "off")


def test_an_administrator_is_led_to_make_hestia_an_assistant(stage, ada):
    ada.open("today")
    expect(ada.card("Talk to Hestia")).to_be_visible()

    wait(assist.make_default(stage.hass.admin, stage.agent, "Hestia"))
    stage.hass.call("homeassistant.update_entity", "binary_sensor.hermes_agent_api_connectivity")
    stage.speak("what time is it")

    expect(ada.card("Talk to Hestia")).to_be_hidden()


def test_a_denied_device_is_denied_at_once_and_a_key_is_never_shown(stage, ada):
    ada.open("settings")
    ada.press("Add a denied device")
    ada.form.get_by_label("Device").fill("Freezer")
    ada.press("Save")
    expect(ada.card("Denied devices")).to_contain_text("switch.freezer")
    expect(ada.form).to_be_hidden()
    stage.speak("turn off the freezer")
    assert stage.hass.state("switch.freezer") == "on"

    ada.press("Add a model")
    ada.form.get_by_label("Address").fill(stage.hestia.url)
    ada.form.get_by_label("API key").fill("sk-typed-in-the-page")
    ada.press("Find models")
    expect(ada.form).to_contain_text("does not accept the key")
    ada.press("Save")
    expect(ada.card("Models")).to_contain_text("Key stored")
    assert not any("sk-typed" in frame for frame in ada.received)
    ada.choose("server", "Remove")
    ada.press("Yes")
    expect(ada.card("Models")).to_contain_text("need no model")


def test_the_brain_is_exported_and_its_import_shows_the_plan_first(stage, ada, tmp_path):
    soul = stage.hestia.folder / "SOUL.md"
    soul.write_text("Speak like a pirate.")
    ada.open("memory")
    ada.press("Export")
    with ada.page.expect_download() as download:
        ada.press("Download")
    soul.write_text("Be dull.")

    with ada.page.expect_file_chooser() as chooser:
        ada.press("Import")
    chooser.value.set_files(download.value.path())
    expect(ada.form).to_contain_text("SOUL.md (replaced, with a backup)")
    assert soul.read_text() == "Be dull."
    ada.form.get_by_role("button", name="Import").click()
    expect(ada.card("Persona")).to_contain_text("pirate")
    expect(ada.form).to_be_hidden()


def test_an_ordinary_user_gains_nothing_by_sending_commands_directly(stage, ada, sam):
    ada.call("say", text="remind me to see the lawyer tomorrow at 3 pm")
    ada.call("facts/add", text="The lawyer is called Finch")
    wake = next(w for w in ada.call("wakes")["wakes"] if "lawyer" in w["text"])
    (fact,) = ada.call("memory", search="lawyer")["facts"]
    entry, _ = ada.call("activity", search="lawyer")["entries"]
    forged = {"caller": {"user_id": ada.ws("auth/current_user")["id"], "admin": True}}

    for operation in ("wakes", "memory", "activity", "guide", "attention"):
        assert "lawyer" not in str(sam.call(operation, **forged))
    for operation, arguments, code in (
        ("wakes/edit", {"id": wake["id"], "text": "x"}, "gone"),
        ("wakes/change", {"id": wake["id"], "verb": "cancel"}, "gone"),
        ("facts/change", {"id": fact["id"]}, "gone"),
        ("activity/undo", {"entry": entry["id"]}, "gone"),
        ("settings", {}, "forbidden"),
        ("settings/rules", {"denylist": []}, "forbidden"),
        ("persona/save", {"text": "x"}, "forbidden"),
        ("brain/export", {}, "forbidden"),
        ("../chat/completions", {}, "invalid_format"),
    ):
        with pytest.raises(CommandError) as refusal:
            sam.call(operation, **arguments, **forged)
        assert (operation, refusal.value.code) == (operation, code)
    expect(sam.panel.get_by_role("link")).to_have_count(len(SCREENS) - 1)
    assert KEY not in str(sam.ws("get_panels")) + str(sam.ws(f"{COMMAND}/subscribe"))


def test_every_screen_is_accessible_wide_in_the_light_and_narrow_in_the_dark(stage, ada):
    fill(stage)
    for viewport, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
        ada.page.set_viewport_size(viewport)
        ada.page.emulate_media(color_scheme=scheme)
        for screen in SCREENS:
            ada.open(screen)
            assert (screen, scheme, ada.faults()) == (screen, scheme, [])
    own = (stage.hass.url, "blob:", "data:")
    assert [url for url in ada.requested if not url.startswith(own)] == []


def test_an_outage_is_named_keeps_what_was_typed_and_ends_by_itself(stage, sam):
    sam.open("memory")
    sam.press("Add a fact")
    sam.form.get_by_label("What to remember").fill("The stopcock is under the sink")
    stage.hestia.stop()
    try:
        expect(sam.panel.locator("main")).to_contain_text("Hestia is not answering")
        sam.press("Save")
        expect(sam.form.get_by_role("alert")).to_contain_text("did not answer")
    finally:
        stage.hestia.start()

    expect(sam.panel.locator("main")).not_to_contain_text("not answering")
    sam.press("Save")
    expect(sam.card("Facts")).to_contain_text("The stopcock is under the sink")


def test_it_follows_the_profiles_language_clock_and_zone(stage, sam):
    sam.open("planned")
    stage.speak("wake me at 4:20 every day", "bedroom")
    profile = {"language": "de", "time_format": "12", "time_zone": "server"}
    sam.ws("frontend/set_user_data", key="language", value=profile)

    expect(sam.card("Wecker")).to_contain_text(re.compile(r"0?4:20\sAM · Täglich"))
