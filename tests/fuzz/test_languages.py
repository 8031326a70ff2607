"""Sentences in the translated languages, drawn from Home Assistant's templates."""

from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from hestia.reflex.english.restraint import restraint_in
from tests.fuzz.inputs import garbled, words_of
from tests.fuzz.test_sentences import NUMBERS, QUOTED, acts, conversation, ids_in
from tests.reflex.test_languages import sample_house, samples
from tests.support.house import Reader

# Negations, later times and a condition.
HELD = {
    "de": ["{} nicht", "nicht {}", "{} morgen", "{} um 7 Uhr", "wenn es regnet {}"],
    "fr": ["ne {} pas", "jamais {}", "{} demain", "{} dans 5 minutes", "s'il pleut {}"],
    "es": ["no {}", "nunca {}", "{} mañana", "{} en 5 minutos", "si llueve {}"],
    "nl": ["{} niet", "nooit {}", "{} morgen", "{} over 5 minuten", "als het regent {}"],
    "it": ["non {}", "mai {}", "{} domani", "{} tra 5 minuti", "se piove {}"],
}
LANGUAGES = st.sampled_from(list(HELD))
DENIED = ["light.shopping", "lock.shopping", "cover.garage"]
READ = sample_house()
GUARDED = Reader(READ.house, denylist=DENIED)


@cache
def spoken_in(language):
    """Return sentences of a language, less those that take free text."""
    return [text for _, _, text in samples(language, 2) if "xqz" not in text]


@cache
def garbled_in(language):
    return garbled(spoken_in(language), words_of(*spoken_in(language), NUMBERS))


@given(LANGUAGES, st.data())
def test_a_negation_a_quotation_another_time_or_an_unknown_word_moves_nothing(language, data):
    text = data.draw(st.sampled_from(spoken_in(language)))
    holding = data.draw(st.sampled_from([*HELD[language], *QUOTED, "{} xylophone"]))

    reading = READ(holding.format(text), "Wvk", language=language)

    # Whatever follows "play" is the name of something to search for.
    assert not acts(reading) or reading.actions[0].service == "play_media"


@given(LANGUAGES, st.data())
def test_a_conversation_names_only_what_may_be_seen(language, data):
    texts = data.draw(st.lists(garbled_in(language), min_size=1, max_size=2))
    for text, reading in zip(texts, conversation(GUARDED, texts, "Wvk", language), strict=True):
        restraint_in(text, language)

        assert ids_in(reading).isdisjoint(DENIED)
