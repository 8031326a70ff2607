"""Each language's sentences do what their English does, and its glossary is well made."""

import pytest

from hestia.reflex.language import lexicon_of
from hestia.reflex.templates.glossary import SLOT, glossary_of, slots_in
from hestia.reflex.templates.translation import BUILT_IN
from tests.languages.pairs import LANGUAGES, house, load, outcome

OPTIONAL = {"still", "clauses", "groceries", "verb_last"}


async def outcomes(household, names, conversations, language):
    talk = await household(house(names))
    talk.room, found = names.get("Living Room", "Living Room"), []
    for number, conversation in enumerate(conversations):
        found.append(await outcome(talk, conversation, language, f"chat {number}"))
    await talk.stop()
    return found


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_sentence_does_what_its_english_does(household, language):
    names, lines = load(language)
    own = await outcomes(household, names, [line[0] for line in lines], language)
    english = await outcomes(household, {}, [line[1] for line in lines], "en")

    for (said, meant), got, wanted in zip(lines, own, english, strict=True):
        assert got["did"] == wanted["did"], (said, got["reply"].text)
        if meant != "nothing":
            assert not got["declined"], said
            assert got["asks"] == wanted["asks"], (said, got["reply"].text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slot_is_a_table_and_reaches_the_english(language):
    tables = glossary_of(language).tables
    for entry in (entry for table in tables.values() for entry in table):
        english, heard = set(SLOT.findall(entry.english)), set(slots_in(entry.pattern))

        # "Turn it down to 20" needs no verb, nor "more" a size. Nothing else may be dropped.
        assert heard - english <= {"way", "raise", "making", "size"}, entry.english
        assert {name.rstrip("23") for name in english | heard} <= tables.keys() | BUILT_IN, (
            entry.english
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_lists_that_the_parsers_listen_for(language):
    lists = {name for name, each in lexicon_of("de").items() if isinstance(each, list)}

    assert lists - OPTIONAL <= lexicon_of(language).keys()
