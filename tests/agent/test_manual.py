"""The sentences in the manual do what it says."""

import re

from hestia.features.base import Step, UnfitError
from hestia.reflex.questions import Question
from tests.support.hestia import PERSON
from tests.support.manual import DOCS

LATER = ["Turn on the porch light at 7"]


def examples(heading, page="everyday.md"):
    section = (DOCS / "guide" / page).read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = "\n".join(line for line in section.splitlines() if line.startswith("|"))
    found = re.findall(r'"([^"]+)"', rows)
    assert found
    return found


async def test_each_example_is_read_as_the_manual_says(household):
    understanding = (await household()).app.understanding
    view = understanding.situation(PERSON)

    async def those(heading, kinds):
        found = {each: (await understanding.choose(each, view))[1] for each in examples(heading)}
        return [text for text, choice in found.items() if isinstance(choice.outcome, kinds)]

    assert await those("Commands", Step) == examples("Commands")
    assert await those("Questions", UnfitError | Question) == []
    assert await those("What never moves a device now", Step) == LATER


async def test_each_reminder_in_the_guide_is_stored(household):
    talk = await household()

    for text in examples("Set one", "reminders.md"):
        before = await talk.stored("wakes")
        await talk(text)
        assert [each for each in await talk.stored("wakes") if each not in before], text


async def test_the_chat_in_the_readme_is_real(household):
    talk = await household()
    chat = re.findall(r"(?m)^> (.+)\n(.+)", (DOCS.parent / "README.md").read_text())

    assert chat
    assert [(said, (await talk(said)).text) for said, _ in chat] == chat


async def test_each_sentence_of_daily_life_is_understood(household):
    understanding = (await household()).app.understanding
    view = understanding.situation(PERSON)
    headings = ("Lists", "The calendar", "What happened", "In the kitchen")

    for text in (each for heading in headings for each in examples(heading, "daily.md")):
        outcome = (await understanding.choose(text, view))[1].outcome
        assert not isinstance(outcome, UnfitError | Question), text
