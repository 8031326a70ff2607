"""Number, articles and language in what Hestia says."""

import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from hestia.origin import Origin


async def test_an_item_in_the_plural_takes_a_plural_verb(household):
    talk = await household()
    await talk("add apples to the shopping list")

    assert (await talk("are apples on the list?")).text == "Yes, apples are on the Shopping List."
    assert (await talk("add apples to the list")).text == "Apples are on the Shopping List already."
    assert (await talk("is milk on the list?")).text == "Yes, Milk is on the Shopping List."


async def test_a_scene_takes_no_article_in_any_sentence(household):
    talk = await household()

    assert (await talk("activate movie night")).text == "Activated Movie Night."
    assert "activate Movie Night " in (await talk("activate movie night at 8pm")).text


@pytest.mark.parametrize(
    ("language", "start"), [("de", "Das ist zu lang"), ("pl", "To za"), ("sv", "That is too")]
)
async def test_a_failed_turn_is_explained_in_the_language(household, language, start):
    talk = await household()

    assert (await talk("a" * 70_000, Origin("http", language=language))).error.startswith(start)


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("de", "Erinnerung: Müll. Das war heute um 17:15 fällig und kommt 2 Stunden zu spät."),
        ("it", "Promemoria: Müll. Era previsto oggi alle 17:15, 2 ore fa."),
    ],
)
async def test_a_late_reminder_is_told_in_the_language_of_its_maker(household, language, told):
    talk = await household(at="2030-03-04 17:10")
    note = json.dumps({"action": "remind", "when": "17:15", "note": "Müll"})
    reply = await talk.app.agent.run_tool("wake", note, Origin("http", language=language))
    assert reply.error is None

    talk.clock.set(datetime(2030, 3, 4, 19, 20, tzinfo=UTC))
    await talk.clock.wait(120)

    assert [data["message"] for _, data in talk.home.calls] == [told]


def test_an_english_house_imports_no_template_library():
    code = "import sys, hestia.app; assert not {'hassil', 'jinja2'} & sys.modules.keys()"

    subprocess.run([sys.executable, "-c", code], check=True)
