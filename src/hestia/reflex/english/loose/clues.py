"""What the words of a question show, whatever their order."""

from collections.abc import Sequence

from hestia.number_words import NUMBER_WORDS
from hestia.reflex.english.inquiries import phrases_in, words_of
from hestia.reflex.english.outlook import take_whens
from hestia.reflex.lexicon import all_words, table
from hestia.reflex.view import View
from hestia.reflex.words import Words, keys, stem, terms
from hestia.wake.when import When


class Clues:
    """A question's words, sorted. `earlier` are the times of the question before it."""

    def __init__(self, words: Words, view: View, earlier: Sequence[When]) -> None:
        self.words, self.view = words, view
        self.rest, self.own_whens = take_whens(words)
        self.whens = self.own_whens or list(earlier)
        self.signs = set(phrases_in("topics.signs", words))
        numbers = NUMBER_WORDS | table("topics.ordinals").words
        named = {word for word in self.rest if word[0].isalpha() and word not in numbers}
        self.content = named - words_of("calendar.words", "topics.manner")
        known = all_words() | view.index.vocabulary
        self.strange = {w for w in named if known.isdisjoint((w, stem(w), *keys(terms([w]))))}
        """The words that neither the lexicon nor the house has."""

    def has(self, *words: str) -> bool:
        """Return whether the question has one of some words."""
        return not set(words).isdisjoint(self.words)
