"""Commands, questions and follow-ups: what a change of wording may and may not do to a plan."""

from functools import cache

from hypothesis import assume, example, given
from hypothesis import strategies as st

from hestia.features.base import Result, Step
from hestia.home.actions import Basis
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.lexicon import data, expand, known_words
from hestia.reflex.questions import Question
from hestia.reflex.view import Context
from tests.fuzz.inputs import ODD, garbled, jumbles, words_of
from tests.reflex.conftest import ENTITIES, FLOORS
from tests.reflex.test_errands import MORE
from tests.reflex.test_questions import ANSWERS
from tests.reflex.test_restraint import SENTENCES, WRAPPERS
from tests.support.house import Reader, build_house, is_sensitive

HOUSE = build_house(FLOORS, ENTITIES + MORE)
READ = Reader(HOUSE)
ROOMS = st.sampled_from([None, *HOUSE.areas])
QUESTIONS = [text for texts in ANSWERS.values() for text in texts]
ERRANDS = [
    "add milk and eggs to the groceries",
    "what is on the weekend jobs list",
    "what is on my calendar next friday",
    "will it rain tomorrow",
    "play some jazz in the morning room",
    "announce that dinner is ready",
    "why is the floor lamp on",
]
FOLLOW_UPS = ["turn it off", "and the hall too", "no, the kitchen", "undo", "again", "both"]
FOLLOW_UPS += ["the left one", "a bit more", "40 percent", "what about the bathroom", "open it"]
UNCLEAR = ["turn on the lamp", "unlock the door", "set the floor lamp", "turn on the bedroom light"]
SAID = [*SENTENCES, *QUESTIONS, *ERRANDS, *FOLLOW_UPS, *UNCLEAR]
NUMBERS = "0 -5 1e9 100 101 999999999 9999999999 0.0001 % ° ? , ' \""
WORDS = [*words_of(*SAID, *WRAPPERS, NUMBERS, "server rack"), *sorted(known_words()), *ODD]
TEXTS = garbled(SAID, WORDS) | jumbles(WORDS, " ", 6)

VERBS = ["turn on", "turn off", "switch off", "open", "close", "lock", "unlock", "stop", "dim"]
THINGS = ["lights", "light", "lamps", "fan", "blinds", "door", "doors", "heating", "speaker"]
COMMANDS = st.sampled_from(SENTENCES) | st.builds(
    "{} the {}".format, st.sampled_from(VERBS), st.sampled_from([name for _, name, *_ in ENTITIES])
)
BEFORE = ["{}", "please {}", "Hestia, {}", "hey, {}", "OK, um, {}"]
AFTER = ["{}", "{} please", "{}, thanks", "{}, thank you.", "{}!", "{}."]
POLITE = st.builds(str.format, st.sampled_from(BEFORE), st.sampled_from(AFTER))
LATER = [
    *("in 5 minutes", "in half an hour", "at 7", "at seven", "at 19:30", "at half past six"),
    *("by 10 pm", "next week", "on the 3rd", "this evening", "at dusk", "at bedtime", "in a bit"),
    *("in 5", "in ten", "in a little", "in a sec", "soon", "first thing"),
]
PAST = ["I already asked you to {}", "yesterday I had to {}", "you forgot to {}", "I used to {}"]
PAST += ["the sign said {}"]
QUOTED = ["“{}”", "'{}'", "«{}»", "„{}“", "‘{}’", '"{}"']
HOLDING = st.sampled_from(
    [*WRAPPERS, *PAST, *QUOTED, *(form % t for t in LATER for form in ("{} %s", "%s, {}"))]
)


def acts(reading):
    """Return whether something would change at once."""
    return (
        isinstance(reading, Step) and reading.basis is not Basis.DOUBTED and bool(reading.actions)
    )


def ids_in(reading):
    if isinstance(reading, Step):
        offered = (key for line in reading.shows.get("offers", ()) for key in line.split()[1:])
        return {*offered, *(key for action in reading.actions for key in action.entity_ids)}
    if isinstance(reading, Question):
        return {each.id for each in reading.options if not each.label}
    return set(reading.subjects) if isinstance(reading, Result) else set()


def conversation(read, texts, room, language=None):
    """Yield what comes of each sentence, with "it" and the open question carried over."""
    context, asked = Context(), None
    for text in texts:
        choice = read.choose(text, room, context, language)
        reading = read.answered(asked, text, room, language) if asked else choice.outcome
        yield reading
        question = isinstance(read(text, room, None, language), Question)
        context = Context(tuple(sorted(ids_in(reading))), gist=choice.meaning)
        asked = text if question else None


def runs_a_sensitive_action(reading, house):
    return (
        isinstance(reading, Step)
        and reading.basis is Basis.STATED
        and any(is_sensitive(house, action) for action in reading.actions)
    )


@cache
def denying(pattern):
    return Reader(HOUSE, denylist=[pattern])


@given(
    st.lists(TEXTS, min_size=1, max_size=3),
    ROOMS,
    st.sampled_from(["lock.*", "light.floor", "light.k_*", "cover.*", "media_player.*", "todo.*"]),
)
def test_a_conversation_names_only_what_may_be_seen(texts, room, denied):
    prefix = denied.removesuffix("*")

    for text, reading in zip(texts, conversation(denying(denied), texts, room), strict=True):
        restraint_in(text, None)
        # A message may be delivered through a satellite that is not exposed.
        for key in ids_in(reading) - {"assist_satellite.hall"}:
            assert HOUSE.entries[key].exposed
            assert not key.startswith(prefix)


@given(COMMANDS, HOLDING, POLITE, st.booleans(), ROOMS)
@example("living room blinds down", "in a bit, {}", "{}", False, None)
@example("kitchen lights on", "in 5, {}", "{}", False, None)
def test_a_negation_a_question_a_quotation_or_another_time_moves_nothing_now(
    command, holding, polite, inside, room
):
    outer, inner = (holding, polite.rstrip(".!")) if inside else (polite, holding)

    assert not acts(READ(outer.format(inner.format(command)), room))


@given(st.sampled_from(SAID), st.sampled_from(FOLLOW_UPS), HOLDING, ROOMS)
@example("turn on the kitchen lights", "both", "don't {}", None)
@example("unlock the front door", "again", '"{}"', None)
@example("add milk to the groceries", "and butter", "{}, just kidding", None)
def test_a_follow_up_is_held_back_as_a_command_is(first, second, holding, room):
    before, reading = conversation(READ, [first, holding.format(second)], room)
    # The answer to "Which one?" may well be in quotation marks.
    assume(not isinstance(before, Question) or holding not in QUOTED)

    assert not acts(reading)


@given(
    COMMANDS, st.integers(0, 12), st.sampled_from(["xylophone", "не", "不要", "❌", "🚫"]), ROOMS
)
def test_an_unknown_word_stops_a_command(command, at, word, room):
    words = command.split()
    words.insert(at % (len(words) + 1), word)

    assert not acts(READ(" ".join(words), room))


@given(
    st.sampled_from(VERBS),
    st.sampled_from(THINGS),
    st.sampled_from(["cellar", "attic", "office", "shed", "dining room", "room 12", "bedroom 3"]),
    st.sampled_from(["{0} the {2} {1}", "{0} the {1} in the {2}", "in the {2}, {0} all the {1}"]),
    ROOMS,
)
@example("turn on", "lights", "room 12", "{0} the {1} in the {2}", "Living Room")
@example("open", "fan", "bedroom 3", "{0} the {2} {1}", "Garage")
def test_an_unknown_room_never_widens(verb, thing, unknown, form, room):
    assert not acts(READ(form.format(verb, thing, unknown), room))


@given(
    st.sampled_from(["turn on the {} {}", "turn {} {} on", "open {} {}", "close the {} {}"]),
    st.sampled_from([*THINGS, "bedroom", "kitchen", "blind", "hall spot"]),
    st.integers(1, 12),
    ROOMS,
)
@example("turn on the {} {}", "lamp", 10, "Living Room")
@example("turn {} {} on", "fan", 2, "Bathroom")
def test_an_unknown_numbered_device_is_not_another_at_that_level(form, thing, number, room):
    assert not acts(READ(form.format(thing, number), room))


def test_a_number_that_can_only_be_a_level_still_is_one():
    assert READ.calls("dim the living room 50") == "turn_on floor,l_ceiling brightness_pct=50"
    assert READ.calls("turn the fan on 2", "Master Bedroom").endswith("percentage=66")


@given(
    COMMANDS,
    POLITE,
    st.sampled_from([str, str.upper, str.lower, str.title, str.swapcase]),
    st.sampled_from([" ", "  ", "\t", "\xa0"]),
    ROOMS,
)
@example("floor lamp on I am reading a book", "{}, thanks", str, " ", None)
def test_politeness_case_and_spacing_do_not_change_a_plan(command, polite, case, space, room):
    plain = READ(command, room)
    varied = READ(case(f" {polite.format(command)} ").replace(" ", space), room)

    assert type(varied) is type(plain)
    if isinstance(plain, Step):
        assert (varied.actions, varied.basis) == (plain.actions, plain.basis)


@given(st.sampled_from(QUESTIONS), POLITE, st.sampled_from(SAID), ROOMS)
def test_a_question_moves_nothing_whatever_came_before(question, polite, first, room):
    _, reading = conversation(READ, [first, polite.format(question)], room)

    assert not acts(reading)


@given(
    st.sampled_from(["unlock the {}", "open the {}", "open up the {}", "{} open", "disarm the {}"]),
    st.sampled_from(["front door", "back door", "garage door", "garage", "house alarm"]),
    st.integers(0, 10),
    st.integers(0, 1),
    st.sampled_from(["", *"aeinortx"]),
    ROOMS,
)
def test_a_misspelt_name_never_runs_a_sensitive_action_at_once(form, name, at, lost, new, room):
    spelt = name[:at] + new + name[at + lost :]
    if set(spelt.split()) <= {*name.split(), *known_words()} or spelt == name.replace(" ", ""):
        return

    assert not runs_a_sensitive_action(READ(form.format(spelt), room), HOUSE)


VERB_PATTERNS = [pattern for verb in data("commands.verbs") for pattern in verb["words"]]
OPENING = {"unlock", "unbolt", "open", "raise", "lift", "disarm", "deactivate", "disable"}
OPENING |= {"turn", "switch", "set", "shut", "toggle", "want", "need", "like", "love", "prefer"}


@given(
    st.sampled_from(["", *(" ".join(expand(v)[0]) for v in VERB_PATTERNS)]),
    st.sampled_from(["front door", "the garage", "garage door", "the house alarm", "security"]),
    st.sampled_from(["", "up", "off", "out", "open", "unlocked", "is open", "half", "50"]),
    ROOMS,
)
@example("", "security", "off", None)
@example("boost", "garage door", "", None)
@example("kick off", "the house alarm", "", None)
def test_only_a_verb_that_says_so_opens_the_house_at_once(verb, thing, particle, room):
    if runs_a_sensitive_action(READ(f"{verb} {thing} {particle}", room), HOUSE):
        assert not OPENING.isdisjoint(verb.split())
