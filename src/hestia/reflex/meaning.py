"""What a sentence means, whatever its language. A meaning holds names, and never an entity id."""

from dataclasses import dataclass
from datetime import time

from hestia.home.actions import Basis
from hestia.reflex.words import Term, Words
from hestia.wake.rules import Hours
from hestia.wake.wakes import Kind
from hestia.wake.when import When

DEGREES = ("°", "°C", "°F")
# For each pair of units: what to multiply by, and what to add then.
_CONVERSIONS = {
    ("°C", "°F"): (9 / 5, 32.0),
    ("°F", "°C"): (5 / 9, -160 / 9),
    ("kW", "W"): (1000.0, 0.0),
    ("W", "kW"): (0.001, 0.0),
}


@dataclass(frozen=True, slots=True)
class Value:
    """A number with its unit, in a command, a condition or a question."""

    number: float
    unit: str | None = None
    """As Home Assistant writes it, or `°` for either scale, or `steps`."""
    lead: str | None = None
    """`to`, `at` or `by`."""
    level: str | None = None
    """The name that it was given by, such as `max`."""

    def in_unit(self, unit: str | None, *, difference: bool = False) -> float | None:
        """Return the number in a device's unit, or None if that measures something else."""
        if not self.unit or not unit or unit.startswith(self.unit):
            return self.number
        if (self.unit, unit) not in _CONVERSIONS:
            return None
        factor, offset = _CONVERSIONS[self.unit, unit]
        return round(self.number * factor + (0 if difference else offset), 3)


@dataclass(frozen=True, slots=True)
class Target:
    """One thing or set of things, as somebody described it."""

    words: Words = ()
    """As said, for a reply."""
    whole: tuple[Term, ...] = ()
    """Every term, prepositions too, to compare with whole names."""
    head: tuple[Term, ...] = ()
    """The terms before any preposition."""
    tails: tuple[tuple[Term, ...], ...] = ()
    """The terms after each preposition: a place, or more of the name."""
    every: bool = False
    everything: bool = False
    pronoun: bool = False
    here: bool = False
    there: bool = False
    state: str | None = None
    """As in "the lights that are on"."""
    guessed: bool = False
    grammatical: bool = True
    """If not, only a whole name can account for it."""
    mine: bool = False
    """As in "my lamp", which is the one in the speaker's room."""
    names: tuple[str, ...] = ()
    """A template knows the exact names or aliases, kinds and rooms, and gives no terms."""
    kinds: tuple[str, ...] = ()
    """As `domain` or `domain.device_class`."""
    rooms: tuple[str, ...] | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """Return the terms that describe it, with the head last."""
        return tuple(term for part in (*self.tails, self.head) for term in part)

    @property
    def exact(self) -> bool:
        """Return whether it is given by its names or kinds."""
        return bool(self.names or self.kinds)


@dataclass(frozen=True, slots=True)
class Targets:
    """Things joined by "and", less those after "except"."""

    included: tuple[Target, ...] = (Target(),)
    excluded: tuple[Target, ...] = ()


@dataclass(frozen=True, slots=True)
class Order:
    """What is to be done to a device."""

    op: str
    attribute: str | None = None
    amount: Value | None = None
    size: str | None = None
    """`small`, `large` or `whole`."""
    colour: str | None = None
    kelvin: int | None = None
    option: Words = ()
    """The name of a mode, a source or the like."""
    kind: str | None = None
    """The kind of device that the verb implies."""
    verb: str = ""
    terse: bool = False
    """Whether it had no verb."""

    @property
    def has_value(self) -> bool:
        """Return whether it gives something to set."""
        return bool(self.amount or self.colour or self.kelvin or self.option)


@dataclass(frozen=True, slots=True)
class Control:
    """Change some devices."""

    order: Order
    targets: Targets
    basis: Basis = Basis.STATED
    """How plainly it was said. Resolving the targets may lower it."""


@dataclass(frozen=True, slots=True)
class Query:
    """Ask about some devices or people."""

    form: str
    """`whether`, `which`, `who`, `count`, `where` or `value`."""
    targets: Targets = Targets()
    state: str | None = None
    """A state from the lexicon, such as `open`."""
    reverse: bool = False
    """Whether the question names its opposite, such as "closed"."""
    either: bool = False
    """As in "open or closed"."""
    aspect: str | None = None
    """A reading from the lexicon, such as `temperature`."""
    setting: bool = False
    """Whether it asks what a device is set to."""
    bound: tuple[int, Value] | None = None
    """1 for "above", -1 for "below" or 0 for "at", and the value."""
    people: str | None = None
    """`anyone` or `everyone`, or in a condition `me`."""
    any_of: bool = False
    at: Words = ()
    """The keys of a state that the lexicon lacks, such as a zone or a mode."""

    @property
    def target(self) -> Target:
        """Return the first thing that it is about."""
        return self.targets.included[0]

    @property
    def is_about_it(self) -> bool:
        """Return whether it names nothing but "it", if even that."""
        return not self.people and (self.target.pronoun or self.target == Target())


@dataclass(frozen=True, slots=True)
class Why:
    """Ask what brought a state about."""

    query: Query


@dataclass(frozen=True, slots=True)
class Since:
    """Ask how long a state has held, or when it last did."""

    query: Query


@dataclass(frozen=True, slots=True)
class ChangeList:
    """Add to a list, remove from it, or tick off."""

    op: str
    """`add`, `remove` or `complete`."""
    item: str
    list: Target
    parts: tuple[str, ...] = ()
    """The items, if "and" joins several."""


@dataclass(frozen=True, slots=True)
class ReadList:
    """Ask what is on a list, or whether an item is."""

    list: Target
    item: str = ""


@dataclass(frozen=True, slots=True)
class Announce:
    """Speak a message on the satellites."""

    message: str
    place: Target | None = None


@dataclass(frozen=True, slots=True)
class Play:
    """Play something by name. With none, play on another player what is playing already."""

    media: str
    player: Target
    source: bool = False
    """Whether it is one of the player's own sources."""
    media_class: str | None = None
    by_title: bool = False
    """Whether the words may hold something else, so that a title has to bear them out."""
    basis: Basis = Basis.STATED


@dataclass(frozen=True, slots=True)
class Weather:
    """Ask about the weather. With no time, about that of the moment."""

    topic: str = "general"
    when: When | None = None
    whether: bool = False
    with_now: bool = False
    source: Target = Target(kinds=("weather",))


@dataclass(frozen=True, slots=True)
class Agenda:
    """Ask about the calendar."""

    when: When | None = None
    keywords: frozenset[str] = frozenset()
    named: bool = False
    """Whether the calendar itself was named, in which case a keyword may say which."""
    certain: bool = False
    """Whether the words themselves show that the calendar is meant."""
    form: str = "what"
    """`what`, `when`, `whether`, `free` or `count`."""
    pick: str | None = None
    """`first` or `last`."""
    ends: bool = False


@dataclass(frozen=True, slots=True)
class Remember:
    """Keep a fact."""

    text: str
    for_all: bool = False
    mine: bool = False
    """Whether it speaks of the speaker."""


@dataclass(frozen=True, slots=True)
class Forget:
    """Remove the one fact, or `every` fact, with some words. With none, the one just told."""

    about: str = ""
    every: bool = False
    mine: bool = False
    sure: bool = False
    """Whether it can mean nothing else, even if no fact fits."""
    whose: str = ""
    """The person whose private facts are to go."""


@dataclass(frozen=True, slots=True)
class Recall:
    """Ask what is remembered."""

    about: str = ""
    mine: bool = False
    loose: bool = False
    """Whether it may as well be about the world, or the conversation."""


@dataclass(frozen=True, slots=True)
class Intent:
    """A request that needs no grammar of its own. `lexicon/intents.toml` has the English ones."""

    name: str
    slots: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the speaker's last change."""

    only_new: bool = False
    """True for "no" and "never mind", which take back only what the last turn has just set."""


@dataclass(frozen=True, slots=True)
class Several:
    """Do some things together. The "it" of each is what the one before was about."""

    parts: tuple["Meaning", ...]
    room: str | None = None
    """As in "in the study, do this and do that"."""


@dataclass(frozen=True, slots=True)
class If:
    """Do something now, if a question has a certain answer."""

    condition: Query
    then: "Meaning"
    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Later:
    """Do something at another time, or for a while."""

    meaning: "Meaning"
    start: When | None = None
    length_s: float | None = None
    until: When | None = None
    words: str = ""
    """The words of a question, to be understood again when it is due."""


@dataclass(frozen=True, slots=True)
class Remind:
    """Set a reminder. A note or a time that it lacks is still to be asked."""

    note: str
    when: When | None
    whom: str = ""
    """The name of somebody other than the speaker."""
    for_all: bool = False
    on_phone: bool = False


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Set a timer. With no length, that is still to be asked."""

    name: str
    length_s: float | None


@dataclass(frozen=True, slots=True)
class SetAlarm:
    """Set an alarm clock. With no time, that is still to be asked."""

    when: When | None
    waking: bool


@dataclass(frozen=True, slots=True)
class Description:
    """Which timer, alarm or reminder is meant: by name, by time, or by both."""

    said: str
    words: frozenset[str] | None
    """The keys of all its words, or None if it is nothing but a time."""
    whens: tuple[When, ...] = ()
    rest: frozenset[str] = frozenset()
    """The keys of the words beside those times."""
    soonest: bool = False


@dataclass(frozen=True, slots=True)
class Manage:
    """Do something with timers, alarms, reminders or delayed actions that exist."""

    verb: str
    """`list`, `cancel`, `skip`, `stop`, `dismiss`, `pause`, `resume` or `extend`."""
    kind: Kind | None = None
    about: Description | None = None
    every: bool = False
    seconds: float = 0.0
    sure: bool = True
    """False if it may well be about something else, such as the burglar alarm or the washer."""
    mine: bool = False
    it: bool = False


@dataclass(frozen=True, slots=True)
class Respond:
    """Reply to what Hestia last said by itself: "done", or with a time "snooze"."""

    snooze: When | None = None
    stops: bool = False
    """Whether it was "stop", which only something that rings can be meant by."""


@dataclass(frozen=True, slots=True)
class Overview:
    """Ask what a day holds: its calendar, and its reminders."""

    agenda: Agenda


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that may come about in the house."""

    kind: str
    """`state`, `option`, `change`, `ring`, `presence` or `sun`; `passes` or `reaches` for a bound;
    or `all` of its parts."""
    query: Query = Query("whether")
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Watch:
    """Tell the speaker, or do something, when a condition comes about."""

    condition: Condition
    deed: "Meaning | None" = None
    note: str = ""
    """What to say. If the deed is a question, its words, which are answered at the time."""
    it: str | None = None
    """Which of the two names what "it" is in the other: `condition` or `deed`."""
    given: Condition | None = None
    for_s: float = 0.0
    hours: Hours | None = None
    ends: time | None = None
    lasting: bool = False
    """Whether a state that began earlier counts."""
    standing: bool = False


@dataclass(frozen=True, slots=True)
class ListWatches:
    """Ask what is being watched."""

    mine: bool = False


@dataclass(frozen=True, slots=True)
class CancelWatches:
    """Cancel the one watch, or `every` watch, that some terms describe."""

    about: Words = ()
    every: bool = False
    mine: bool = False
    pronoun: bool = False
    sure: bool = False
    """Whether it can mean nothing else, even if no watch fits."""
    hushes: bool = False
    """Whether it may only ask for quiet, as "stop the smoke alert" does."""


@dataclass(frozen=True, slots=True)
class Unread:
    """Words that a parser cannot account for."""

    reason: str
    reply: str | None = None
    """The key of a phrase that is better than a shrug."""
    names: tuple[str, ...] = ()
    sure: bool = False
    """Whether to say it even if there is a model."""
    entity_ids: tuple[str, ...] = ()
    """What the reply names, if those are devices."""


Meaning = (
    Control | Query | Why | Since | ChangeList | ReadList | Announce | Play | Weather | Agenda
    | Remember | Forget | Recall | ListWatches | CancelWatches
    | Intent | Undo | Several | If | Later | Watch | Unread
    | Remind | SetTimer | SetAlarm | Manage | Respond | Overview
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Native:
    """The reply that Home Assistant's own templates have for a match."""

    language: str
    intent: str
    response: str
    slots: tuple[tuple[str, object], ...]
    placed: bool
    """Whether the sentence named a place."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to understand a sentence."""

    meaning: Meaning
    guessed: bool = False
    """Whether the words may well be about something else. Any other reading that fits wins."""
    native: Native | None = None
