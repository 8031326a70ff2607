"""Sentences about later and about memory: reminders, timers, timed commands, watches, facts."""

import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from hestia.errors import HestiaError
from hestia.features.watches.wording import Wording
from hestia.reflex.english import memory
from hestia.reflex.english.reminders import read_wish
from hestia.reflex.meaning import Forget, Manage, Remember, Remind, SetAlarm, SetTimer
from hestia.wake.rules import Rule
from hestia.wake.wakes import Kind
from hestia.wake.when.english import read_when
from tests.fuzz.inputs import ODD, garbled, jumbles, words_of
from tests.fuzz.test_sentences import NUMBERS, POLITE, QUOTED
from tests.support.times import say_duration
from tests.wake.test_sentences import REMINDERS
from tests.watch import conftest as watches
from tests.watch.test_sentences import READ_BACKS

SETTING = [
    *REMINDERS,
    *("set a timer for 10 minutes", "start a 5 minute pasta timer", "wake me up at half past six"),
    *("cancel all timers", "pause the pasta timer", "add 2 minutes to the timer", "snooze"),
]
TIMED = ["fan on for 20 minutes", "at six, heater off", "keep the lamp on until noon tomorrow"]
SAID = [*SETTING, *TIMED, "how long is left on the timer?", "what reminders do I have"]
WORDS = [*words_of(*SAID, NUMBERS), *ODD]
NOTES = jumbles(["call", "Dr. Lee", "Zoë", "buy", "milk", "İpek", "re: tax", "🔥", "C#"], " ", 4)
WHEN = st.sampled_from(["at 6 pm", "in ten minutes", "tomorrow at 9", "every Monday at 07:30"])
HOLDING = st.sampled_from(
    ["don't {}", "never {}", "did you {}?", "should I {}?", "she said {}", *QUOTED]
)
HOUSE = watches.furnished()


@given(garbled(SAID, WORDS) | jumbles(WORDS, " ", 8))
def test_any_text_gives_a_note_in_its_own_words(text):
    wish = read_wish(text)
    said = unicodedata.normalize("NFC", " ".join(text.replace("’", "'").split()))

    assert not isinstance(wish, Remind) or wish.note in said
    assert not isinstance(wish, SetTimer) or wish.name in said


@given(
    NOTES,
    WHEN,
    st.sampled_from(["remind me {1} to {0}", "remind me to {} {}", "{1}, remind me to {0}"]),
    POLITE,
)
def test_a_reminder_keeps_its_note_and_its_time_in_any_order(note, when, form, polite):
    assert read_wish(polite.format(form.format(note, when))) == Remind(note, read_when(when))


@given(st.integers(1, 200_000), st.sampled_from(["", "pasta", "Zoë's tea"]), POLITE)
def test_a_timer_keeps_its_length_and_its_name(seconds, name, polite):
    text = polite.format(f"set a {name} timer for {say_duration(seconds)}")

    assert read_wish(text) == SetTimer(name, seconds)


@given(garbled(["cancel all timers", "delete my alarms", "clear the reminders"], ["all", "my"]))
@example("cancel all tımers")
def test_cancelling_one_kind_never_cancels_every_kind(text):
    wish = read_wish(text)

    assert not isinstance(wish, Manage) or wish.kind in (Kind.TIMER, Kind.ALARM, Kind.REMINDER)


@given(st.sampled_from(SETTING), HOLDING)
def test_a_wish_that_is_held_back_changes_nothing(text, holding):
    wish = read_wish(holding.format(text.rstrip(".?")))

    assert not isinstance(wish, Remind | SetTimer | SetAlarm)
    assert not isinstance(wish, Manage) or wish.verb == "list"


def watch_in(text, **settings):
    try:
        found = watches.read(text, HOUSE, **settings)
    except HestiaError:
        return None
    return found if isinstance(found, Rule) else None


@given(
    garbled(list(READ_BACKS), words_of(*READ_BACKS, NUMBERS, "25:00 7:61 9999999")),
    st.sampled_from(["lock.front", "cover.garage", "sensor.freezer", "person.sam", "light.porch"]),
)
def test_a_watch_names_only_what_may_be_seen_and_can_be_stored_and_read_back(text, denied):
    if rule := watch_in(text, denylist=[denied]):
        assert denied not in {*rule.watched, *(key for c in rule.calls for key in c.entity_ids)}
        assert Rule.model_validate_json(rule.model_dump_json()) == rule
        assert Wording(HOUSE).summary(rule)


@given(st.sampled_from(list(READ_BACKS)), HOLDING)
def test_a_watch_that_is_held_back_is_not_made(text, holding):
    assert watch_in(holding.format(text)) is None


def read_memory(text):
    return next((each.meaning for each in memory.read_memory(text)), None)


def words_in(asked):
    return asked.text if isinstance(asked, Remember) else asked.about


MEMORY = ["remember that", "please don't forget that", "remember this:", "forget about"]


@given(st.sampled_from(MEMORY), NOTES, st.sampled_from(["", ".", ", thanks"]), HOLDING)
def test_a_fact_is_kept_word_for_word_and_only_when_asked(opening, fact, ending, holding):
    asked = read_memory(f"{opening.upper()}  tea: {fact}{ending}")

    assert type(asked) is (Forget if opening.startswith("forget") else Remember)
    assert words_in(asked) == f"tea: {fact}"
    assert not read_memory(holding.format(f"{opening} {fact}"))
    assert not read_memory(f"{opening} {fact}?")


@given(garbled([f"{each} the key is here" for each in [*MEMORY, "do you remember"]], WORDS))
def test_any_text_asks_memory_about_its_own_words(text):
    asked = read_memory(text)

    assert not asked or words_in(asked) in " ".join(text.split())
