"""What a sentence means, whatever its language. A meaning holds names, and never an entity id."""

from dataclasses import dataclass
from datetime import time

from hestia.reflex.meaning.devices import Compare, Condition, Control, Query, Since, Why
from hestia.reflex.meaning.everyday import Everyday
from hestia.reflex.meaning.history import History
from hestia.reflex.meaning.lists import ChangeList, ReadList
from hestia.reflex.meaning.media import Announce, Play, Playback, Tell
from hestia.reflex.meaning.memory import Forget, Recall, Remember
from hestia.reflex.meaning.outlook import AddEvent, Agenda, ChangeEvent, Overview, Weather
from hestia.reflex.meaning.scheduled import (
    CancelWatches,
    ListWatches,
    Manage,
    Remind,
    Respond,
    SetAlarm,
    SetTimer,
)
from hestia.reflex.meaning.scheduled import Description as Description
from hestia.reflex.meaning.scheduled import Waking as Waking
from hestia.reflex.meaning.terms import DEGREES as DEGREES
from hestia.reflex.meaning.terms import Order as Order
from hestia.reflex.meaning.terms import Target as Target
from hestia.reflex.meaning.terms import Targets as Targets
from hestia.reflex.meaning.terms import Value as Value
from hestia.wake.rules import Hours
from hestia.wake.when import When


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
class Inquiry:
    """Answer some questions together. Each has its readings, the likeliest first."""

    parts: tuple[tuple["Meaning", ...], ...]
    loose: bool = False
    """Whether an answer to some of them will do."""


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
    """The words of the meaning, if they can be understood again when it is due."""
    obeys: bool = False
    """Whether those are an order, and no question."""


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
    picture: str | None = None
    """The words for a camera whose picture goes with the alert. With no words, the nearest."""
    standing: bool = False
    early_s: float = 0.0
    days: tuple[int, ...] = ()
    length_s: float = 0.0
    release_s: float | None = None
    """How long after the condition has cleared the deed is taken back."""
    words: str = ""
    """The words of the deed, if they can be understood again by themselves."""
    guards: bool = False
    """Whether it waits for a danger, so that its "if" is not about the present."""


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
    Compare | Inquiry
    | Control | Query | Why | Since | ChangeList | ReadList | Announce | Play | Weather | Agenda
    | Remember | Forget | Recall | ListWatches | CancelWatches
    | Intent | Undo | Several | If | Later | Watch | Unread
    | Playback | Tell
    | Remind | SetTimer | SetAlarm | Manage | Respond | Overview
    | Everyday | History | AddEvent | ChangeEvent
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
