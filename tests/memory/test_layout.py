"""A memory file in a person's own layout."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from hestia.cli import main
from hestia.memory.layout import edited, read_facts
from tests.support.hestia import running

NOTES = """\
# Our house

The boiler is serviced in October. The stopcock is under the stairs. It sticks.  Dr. Zoë lives at
number four, and has a spare key.

## Anna
* allergic to nuts  
* swims on Monday,
  and on Friday

## Ben
1. allergic to pollen
2. plays the cello
- the car
    - parks in bay 12
    - needs diesel

---
Outside:
bins go out on Tuesday
the gate code is 4-1-7 – don’t share

| Room | Paint |
|---|---|
| Hall | Café crème |
§
The cat is Miso
"""  # noqa: W291


@pytest.fixture
def notes(hestia_home):
    (hestia_home / "memories").mkdir()
    return hestia_home / "memories/MEMORY.md"


@pytest.fixture
async def talk(hestia_home, model, notes):
    notes.write_text(NOTES)
    async with running(hestia_home, model.environ) as started:
        yield started


async def test_forgetting_removes_one_fact_and_keeps_every_other_byte(talk, notes):
    for words, gone in {
        "about the boiler": "The boiler is serviced in October. ",
        "about the stopcock": " The stopcock is under the stairs. It sticks.",
        "the spare key": "  Dr. Zoë lives at\nnumber four, and has a spare key.",
        "that Anna is allergic": "* allergic to nuts  \n",
        "about Friday": "* swims on Monday,\n  and on Friday\n",
        "the cello": "2. plays the cello\n",
        "that the car needs diesel": "    - needs diesel\n",
        "about the bins": "bins go out on Tuesday\n",
        "the hall": "| Hall | Café crème |\n",
        "about the cat": "§\nThe cat is Miso\n",
    }.items():
        notes.write_text(NOTES)

        assert (await talk(f"forget {words}")).text.startswith("I've forgotten"), words
        assert notes.read_text() == NOTES.replace(gone, "")


TABLE = "| Thing | Where |\n|---|---|\n| Stopcock | In the hall. Turn left. |\n| Fuses | Shed |\n"


async def test_other_layouts_lose_one_fact_and_undo_puts_it_back_in_its_place(talk, notes):
    for text, words, gone in (
        (TABLE, "the stopcock", "| Stopcock | In the hall. Turn left. |\n"),
        (
            "Who | Allergy\n-|-\nAnna | Nuts. Has a pen.\nBen | Egg",
            "Anna",
            "Anna | Nuts. Has a pen.\n",
        ),
        ("Wifi: hunter2; Bins: Tuesday; Cat: Miso\n", "the bins", "; Bins: Tuesday"),
        ("the bins go out at approx. seven. cat is miso.\n", "the cat", " cat is miso."),
        ("The cat is Miso, the dog is Rex, and the bins go out.", "the dog", ", the dog is Rex"),
        ("> The boiler is old; it rattles. The cat is Miso.\n", "the cat", " The cat is Miso."),
        ("> The boiler is old. The cat is Miso.\n> Hi\n", "the boiler", "The boiler is old. "),
        ("Boiler\n------\nServiced in May\n\nCat\n---\nMiso\n", "the boiler", "Serviced in May\n"),
        ("猫はミソです。ゴミは火曜日です。", "about ゴミ", "ゴミは火曜日です。"),
    ):
        notes.write_text(text)

        await talk(f"forget {words}")
        assert notes.read_text() == text.replace(gone, "")
        await talk("undo")
        assert notes.read_text() == text


async def test_what_heads_other_facts_does_not_go_without_them(talk, notes):
    for text, words in (
        (TABLE, "the thing"),
        ("Anna\n\tlikes tea\nBen\n\tlikes fish\n", "about Ben"),
    ):
        notes.write_text(text)

        assert "forgot nothing" in (await talk(f"forget {words}")).text
        assert notes.read_text() == text
    assert "likes fish" in (await talk("what do you remember about Ben")).text


async def test_undo_keeps_what_was_written_since(talk, notes):
    notes.write_text("The cat is Miso\nThe dog is Rex\n")
    await talk("forget the cat")
    notes.write_text("The dog is Fido\n")

    await talk("undo")

    assert notes.read_text() == "The dog is Fido\n§\nThe cat is Miso\n"


async def test_forgetting_several_takes_a_yes(talk, notes):
    assert "forgot nothing" in (await talk("forget about allergic")).text
    assert "those 3 things?" in (await talk("forget everything about the car")).text
    await talk("yes")

    car = "- the car\n    - parks in bay 12\n    - needs diesel\n"
    assert notes.read_text() == NOTES.replace(car, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_stays_as_it_was_saved(talk, notes, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    notes.write_bytes(saved(NOTES))

    assert "Café crème" in (await talk("what do you remember about the hall")).text
    await talk("remember that the piñata is in the loft")
    assert notes.read_bytes() == saved(f"{NOTES}§\nthe piñata is in the loft\n")
    await talk("remember that the 🔥 needs logs")
    assert "🔥" in (await talk("what do you remember about logs")).text
    for words in ("the piñata", "the logs", "the cello"):
        await talk(f"forget {words}")
    assert notes.read_bytes() == saved(NOTES.replace("2. plays the cello\n", ""))


async def test_a_model_and_the_shell_change_one_fact_too(talk, model, notes):
    model.calls(
        ("memory", {"action": "replace", "old_text": "boiler", "content": "No boiler."}),
        ("memory", {"action": "replace", "old_text": "nuts", "content": "Anna: allergic to egg"}),
        ("memory", {"action": "remove", "old_text": "cello"}),
    )
    model.say("Tidied.")

    await talk("tidy your notes")

    assert "- Ben: allergic to pollen\n" in model.requests[0]["messages"][0]["content"]
    expected = NOTES.replace("The boiler is serviced in October", "No boiler")
    assert notes.read_text() == expected.replace("nuts", "egg").replace("2. plays the cello\n", "")


def test_the_shell_removes_one_sentence(notes):
    notes.write_text("The bins go out on Tuesday. The cat is Miso.")

    assert CliRunner().invoke(main, ["memory", "remove", "bins"]).exit_code == 0
    assert notes.read_text() == "The cat is Miso."


@pytest.mark.parametrize("between", ["\n- ", "\n\n", " "])
async def test_a_large_file_reaches_the_model(talk, model, notes, between):
    notes.write_text(between.join(f"Crate {n} holds the parts for p{n}x." for n in range(500)))
    model.say("Hm.")

    await talk("I am looking for the parts for p499x")

    system, user = (json.dumps(each) for each in model.requests[0]["messages"])
    assert ("p0x" in system, "p499x" in system, "Crate 499" in user) == (True, False, True)


@given(
    st.lists(st.sampled_from([*"\n\n\r §-*#:|=\t", "\n§\n", "Cat. ", "Dog", "é" * 50]), max_size=25)
)
def test_whatever_the_layout_removing_a_fact_only_takes_away(pieces):
    text = "".join(pieces)

    for fact in read_facts(text):
        after = edited(text, {fact: ""})

        left = iter(text)
        assert len(after) < len(text)
        assert all(character in left for character in after)
