"""One awkward name and one awkward note stay text wherever Hestia writes them."""

import html
import json
import re

import pytest
from markdown_it import MarkdownIt

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.config.edit import set_variables
from hestia.home.actions import Action
from hestia.home.literal import literal
from hestia.logs import harmless
from hestia.wake.delivery import Message
from hestia.wake.wakes import NOTIFICATION, NOTIFY, SATELLITE
from tests.chats.services import Discord, Slack, Telegram
from tests.support.hestia import Talk

COMMANDS = "\x1b]0;title\x07\x9b2J\u202e"
NAME = f"Odd [bold]lamp[/bold] :smile: <img src=x> {{{{ 7*7 }}}}{COMMANDS}"
NOTE = (
    "odd ![a](http://127.0.0.1/a) [b](http://127.0.0.1/b) <!-- c --> <speak> **d** _e_ `f` &amp; "
    f"@everyone <!channel> {{% if 1 %}}{{{{ 6*7 }}}}{{% endif %}} [red]g[/red] h\\{COMMANDS} end"
)
LIGHT = "light.kitchen_ceiling"


@pytest.fixture
def house(hass, hestia_home, model):
    """The demo house, with one light renamed."""
    set_variables(hestia_home, hass.env | model.environ | {"API_SERVER_PORT": "0"})
    hass.call("persistent_notification.dismiss_all")
    hass.ws("config/entity_registry/update", entity_id=LIGHT, name=NAME)
    yield hass
    hass.ws("config/entity_registry/update", entity_id=LIGHT, name=None)
    hass.call("persistent_notification.dismiss_all")


def drawn(markdown):
    """Return what a notification shows, which must be one paragraph of text."""
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    assert re.findall("<[^>]*>", page) == ["<p>", "</p>"], page
    return html.unescape(page.strip()[3:-4])


@pytest.mark.parametrize(
    "text",
    ["# a", "a\n===", "a\n---", "> a", "[a]: http://127.0.0.1\n[a]", "~~a~~", "a|b\n-|-", "__a__"],
)
def test_no_markdown_is_drawn(text):
    action = literal(Action("persistent_notification", "create", data={"message": text}))

    assert drawn(action.data["message"]) == text


@pytest.mark.parametrize("domain", ["notify", "tts", "assist_satellite"])
@pytest.mark.parametrize(
    "text",
    [
        "Ada's lamp_2 (hall) is < 5% & #1: see http://127.0.0.1/~a_b?c=1&d <3",
        "Write to bob@hereford.example or ann@here.example, and start @roomba",
    ],
)
def test_plain_words_reach_a_phone_or_a_voice_unchanged(domain, text):
    assert literal(Action(domain, "any", data={"message": text})).data["message"] == text


@pytest.mark.parametrize(
    ("domain", "sent"),
    [("notify", "Lamp < hall> is < low, @ here"), ("tts", "Lamp hall is < low, @ here")],
)
def test_markup_gains_no_odd_characters(domain, sent):
    action = Action(domain, "any", data={"message": "Lamp <hall> is <low, @here"})

    assert literal(action).data["message"] == sent


async def test_notifications_phones_and_speakers(house, model):
    text = f"{NAME}: {NOTE}"
    for domain, service, entity_id in (
        ("persistent_notification", "create", None),
        ("notify", "send_message", "notify.phone"),
    ):
        target = {"entity_id": entity_id} if entity_id else {}
        call = {"domain": domain, "service": service, "data": {"message": text}, **target}
        model.call("ha_call_service", call)
    model.say("Sent.")
    house.expose("notify.phone")

    try:
        async with open_app(load_settings(), Role.SERVE) as app:
            for channel, chat in (
                (NOTIFICATION, ""),
                (NOTIFY, "persistent_notification"),
                (NOTIFY, "phone"),
                (SATELLITE, "assist_satellite.kitchen"),
            ):
                await app.scheduler.routes.couriers[channel].send(chat, Message(text, NAME))
            await Talk(app)("Pass my news on to the household")
    finally:
        house.expose("notify.phone", False)

    sidebar = [drawn(each["message"]) for each in house.ws("persistent_notification/get")]
    assert sidebar == [harmless(text)] * 3
    others = [each["message"] for each in house.commands()]
    assert len(others) == 3
    for message in others:
        assert "{% if 1 %}{{ 6" in message, "A template was rendered."
        assert "67" not in message, "The sum lost its sign."
        assert not re.search(rf"<\S|]\(|@everyone|[{COMMANDS[0]}\x07\x9b\u202e]", message)


def unescaped(text):
    """Return what Discord shows, where no mark may stand bare."""
    assert not re.search(r"[*_`<\[]", re.sub(r"\\.", "", text))
    return re.sub(r"\\(.)", r"\1", text)


@pytest.mark.parametrize("kind", [Telegram, Discord, Slack])
async def test_chat_apps(kind, hestia_home, monkeypatch):

    async with kind().serving(monkeypatch) as chat:
        (hestia_home / "config.yaml").write_text(json.dumps(chat.config))
        async with open_app(load_settings(hestia_home, environ=chat.environ), Role.SERVE) as app:
            await app.scheduler.routes.couriers[chat.name].send(
                chat.user, Message(f"{NAME}: {NOTE}")
            )
            post = await chat.heard()
            too_long = await chat.ask("x" * 65_537)

    shown = {"telegram": str, "discord": unescaped, "slack": html.unescape}[chat.name](post.text)
    assert shown == harmless(f"{NAME}: {NOTE}")
    assert "parse_mode" not in post.body
    assert not post.body.get("mrkdwn")
    assert chat.name != "discord" or post.body["allowed_mentions"]["parse"] == []
    assert chat.name != "slack" or "<" not in post.text
    assert "too long" in too_long


async def test_the_terminal(house, model, hestia, hestia_home):
    model.always(NOTE)
    (hestia_home / "memories").mkdir()
    (hestia_home / "memories/MEMORY.md").write_text(NOTE)
    (hestia_home / "config.yaml").write_text(
        f'"[red]g[/red]{COMMANDS.encode("unicode_escape").decode()}": 1'
    )
    name, note = "[bold]lamp[/bold] :smile:", "[red]g[/red]"

    for arguments, expected in (
        (("ask", "which lights are off in the kitchen"), name),
        (("ask", "--json", "turn on the kitchen lights"), name),
        (("ask", NOTE), note),
        (("explain", "which lights are on in the kitchen"), name),
        (("log",), name),
        (("log", "--json"), name),
        (("log", "--declined"), note),
        (("memory", "list"), note),
        (("memory", "remove", "everyone"), note),
        (("wake", "add", "+1h", NOTE), "is due"),
        (("wake", "list"), "odd"),
        (
            ("cron", "create", "every 2h", "report", "--name", NAME, "--deliver", "notification"),
            name,
        ),
        (("cron", "list"), name),
        (("cron", "run", NAME), note),
        (("cron", "remove", NAME), name),
        (("cron", "remove", NAME), name),
        (("watch", "add", "tell me when any kitchen light turns off"), name),
        (("watch", "list"), name),
        (("doctor",), note),
    ):
        shown = await hestia(*arguments)

        assert expected in shown, arguments
        assert not re.search("\x1b]|[\x07\x9b\u202e]", shown), arguments
