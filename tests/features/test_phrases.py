"""Taught phrases, and examples from the house's own devices."""

from dataclasses import replace

import pytest

from hestia import brain
from hestia.agent.declined import DeclinedLog
from hestia.errors import RefusedError
from hestia.features.phrases.examples import examples
from hestia.features.phrases.service import Phrase, PhraseError
from hestia.origin import HTTP, Origin

ANA = Origin(HTTP, "chat", user_id="ana")
PORCH_ON = [("light.turn_on", {"entity_id": "light.porch"})]


async def test_a_taught_phrase_works_however_it_is_written_and_can_be_forgotten(household):
    talk = await household()
    book = talk.app.understanding.phrasebook
    await book.teach(ANA, "Pizza's coming", "turn on the porch light")

    await talk("Um, pizzas coming!")
    assert talk.home.calls == PORCH_ON
    assert "means “turn on the porch light”" in (await talk("what have I taught you")).text
    await talk("forget the phrase pizza's coming")
    assert book.all() == []
    await talk("undo")
    assert book.meant("pizza's coming")


async def test_a_phrase_may_be_in_another_language_than_its_request(household):
    talk = await household()
    await talk.app.understanding.phrasebook.teach(ANA, "Gäste kommen", "turn on the porch light")

    await talk("gaste kommen", replace(ANA, language="de"))
    assert talk.home.calls == PORCH_ON


async def test_a_phrase_opens_no_door_without_a_yes(household):
    talk = await household()
    await talk.app.understanding.phrasebook.teach(ANA, "open sesame", "unlock the front door")

    assert (await talk("open sesame")).needs_answer
    assert talk.home.calls == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_the_file_may_be_edited_by_hand(household, encoding):
    talk = await household()
    book, path = talk.app.understanding.phrasebook, talk.app.settings.directory / "phrases.txt"
    path.write_bytes("# Ours\r\nno sign\r\n café time\t=  porch light on \r\n".encode(encoding))

    assert book.all() == [Phrase("café time", "porch light on")]
    await book.teach(ANA, "Café time!", "porch light off")
    assert path.read_text() == "# Ours\nno sign\nCafé time! = porch light off\n"


async def test_what_cannot_be_taught_is_refused(household):
    book = (await household()).app.understanding.phrasebook

    for said, meant in [("?", "porch light on"), ("yes", "porch light on"), ("zap", "frobnicate")]:
        with pytest.raises(PhraseError):
            await book.teach(ANA, said, meant)
    with pytest.raises(RefusedError):
        await book.teach(replace(ANA, present=False), "zap", "porch light on")
    assert book.all() == []


async def test_every_example_works_in_the_house_that_it_is_for(household):
    talk = await household()
    answer = (await talk("What can I say?")).text
    found = list(examples(talk.app.understanding.situation(ANA)))

    assert len(found) > 10
    assert found[0].text in answer
    assert {"Lock the Front Door", "Close the Bedroom Blinds"} <= {each.text for each in found}
    for each in found:
        assert "did nothing" not in (await talk(each.text)).text, each


async def test_nobody_sees_what_another_person_was_declined(household):
    talk = await household()
    log = DeclinedLog(talk.app.store)
    for _ in range(2):
        await talk("write a poem", ANA)

    assert [each.text for each in await log.heard_from(ANA, 9)] == ["write a poem"]
    assert await log.heard_from(replace(ANA, user_id="ben", admin=True), 9) == []
    await log.dismiss(ANA, "Write a poem")
    assert await log.heard_from(ANA, 9) == []


def test_phrases_travel_in_a_bundle_and_replace_none_of_the_homes_own(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for folder, text in ((old, "zap = lamp on\nzip = lamp off"), (new, "# Ours\nZap! = fan on")):
        folder.mkdir()
        (folder / "config.yaml").write_text("{}")
        (folder / "phrases.txt").write_text(text)

    plan = brain.plan(brain.export(root=old).bundle, root=new, allow_unsigned=True)
    brain.install(plan)

    assert plan.routines == ("zip = lamp off",)
    assert (new / "phrases.txt").read_text() == "# Ours\nZap! = fan on\nzip = lamp off\n"
