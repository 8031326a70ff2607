"""Read a sentence as one or more commands. If any word is left over, there is no reading.

Where a clause ends, and whether "lamp out" is an order, depends on what the house has. So the
grammar asks the resolver whether each reading fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hestia.home.actions import Action, Basis, targets_of
from hestia.home.entrances import is_entrance
from hestia.home.house import Area
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.devices.calls import is_needed
from hestia.reflex.english import talk
from hestia.reflex.english.clauses import (
    REASON_LINKS,
    after_remark,
    is_reason,
    splits,
    without_reason,
    without_remark,
)
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import Core, cores, without_edges
from hestia.reflex.english.errands import read_errand
from hestia.reflex.english.media import read_rooms
from hestia.reflex.english.nouns import read_noun, read_nouns
from hestia.reflex.english.routines import routine_named
from hestia.reflex.english.syntax import read_orders
from hestia.reflex.english.verbs import bare_verbs
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Control, Intent, Meaning, Order, Several, Target, Targets, Unread
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.targeting import UnmatchedError, resolve
from hestia.reflex.view import Hearing
from hestia.reflex.words import ARTICLES, COMMA, Words, guards_in, keys, name_keys, terms

# How many stretches of one sentence are tried as a clause, and how many readings are matched
# against the house. Together they bound the time that a sentence can take.
MAX_CLAUSES_TRIED = 40
MAX_ORDERS_TRIED = 80


@dataclass(frozen=True, slots=True)
class Clause:
    """A command that fits the house. It has no calls if there is a question to ask first."""

    meaning: Meaning
    actions: tuple[Action, ...] = ()

    @property
    def entity_ids(self) -> tuple[str, ...]:
        """Return what it acts on."""
        return targets_of(self.actions)

    def rated(self, *, guessed: bool = False, doubted: bool = False) -> "Clause":
        """Return it as less sure than it was."""
        control = self.meaning
        if not isinstance(control, Control) or control.basis is Basis.DOUBTED:
            return self
        basis = Basis.DOUBTED if doubted else Basis.INFERRED if guessed else control.basis
        return replace(self, meaning=replace(control, basis=basis))


class Commands:
    """Reads one sentence."""

    def __init__(self, view: Hearing) -> None:
        self.nearest: Unread | None = None
        """After a failure, the most telling reason for it."""
        self._view = view
        self._tried: dict[tuple[Words, tuple[str, ...], bool], Clause | None] = {}
        self._unmatched: UnmatchedError | None = None
        self._orders_left = MAX_ORDERS_TRIED
        self._has_pauses = False

    def read(self, words: Words) -> Clause | None:
        """Return what the words ask for, if it is something that the house can do."""
        room = self._view.room
        self._view = view = _from_fronted_room(words, self._view)
        self._has_pauses = COMMA in words and COMMA in without_edges(words)
        clauses = self._clauses(words, view.subjects, first=True)
        if self._orders_left < 0:
            self.nearest = Unread("it can be read in too many ways")
            return None
        if clauses and view.room == room and (there := _room_carried_on(words, clauses, view)):
            again = Commands(replace(view, room=there)).read(words)
            if again and again.actions and again.actions != clauses[0].actions:
                return Clause(Several((again.meaning,), there.name), again.actions)
        if not clauses and (clause := self._complaint(without_edges(words))):
            clauses = [clause]
        if not clauses or (len(clauses) == 1 and view.room == room):
            return clauses[0] if clauses else None
        parts = tuple(clause.meaning for clause in clauses)
        meaning = Several(parts, view.room.name if view.room and view.room != room else None)
        return Clause(meaning, tuple(action for clause in clauses for action in clause.actions))

    def carry_over(self, order: Order, noun: Words) -> Clause | None:
        """Return what an earlier order asks for now, on a new noun."""
        clause = self._fit(order, noun, self._view.subjects)
        return clause and clause.rated(guessed=True)

    def _clauses(
        self, words: Words, subjects: tuple[str, ...], *, first: bool
    ) -> list[Clause] | None:
        for alone in (words, without_reason(words)):
            if alone and (clause := self._clause(alone, subjects, first)):
                return [clause]
        for left, joiner, right in splits(words):
            if joiner[0] in REASON_LINKS:
                if is_reason(without_edges((*joiner, *right))) or is_reason((*joiner, *right)):
                    return self._clauses(left, subjects, first=first)
            elif clause := self._clause(left, subjects, first):
                corrections = table("commands.corrections")
                if corrections.skip(right) or corrections.whole(left[-1:]):
                    return None
                if is_reason(right) and not self._clause(right, subjects, first=False):
                    return [clause]
                if rest := self._clauses(right, clause.entity_ids, first=False):
                    return [clause, *rest]
            # "It is nice and warm in here" is one remark, and not a remark and a command.
            # "I leave, then lock the door" gives a time.
            set_off = first and joiner != ("and",) and "then" not in joiner
            for after in after_remark(without_edges(left), right) if set_off else ():
                if rest := self._clauses(after, subjects, first=True):
                    return rest
        command = without_remark(words) if first else None
        return self._clauses(command, subjects, first=True) if command else None

    def _clause(self, words: Words, subjects: tuple[str, ...], first: bool) -> Clause | None:
        key = (words, subjects, first)
        if key not in self._tried:
            if len(self._tried) >= MAX_CLAUSES_TRIED:
                return None
            readings = (self._core(core, subjects, first) for core in cores(words))
            self._tried[key] = next(filter(None, readings), None)
        return self._tried[key]

    def _core(self, core: Core, subjects: tuple[str, ...], first: bool) -> Clause | None:
        view = self._view
        # "Go and turn your light off" is for a child.
        sent = view.sentence.words[0] == "go" and "your" in core.words
        if sent or core.words[0] in view.sentence.quoted or talk.is_talk(core):
            return None
        wonders = view.sentence.asks and not core.requested and not _polite(view)
        if not wonders and (routine := routine_named(core.words, view.routines)):
            return Clause(Intent("run_routine", (("name", routine),)))
        if not wonders and (shared := read_rooms(core.words, view)):
            return Clause(shared)
        asking, wished = wonders and first, core.words[0] in ("can", "could", "may", "how")
        for order, noun, straddles in read_orders(core.words, view.index, inflected=core.inflected):
            if straddles or talk.says_too_little(order, noun, core, subjects):
                continue
            if order.terse and (asking or not _may_be_terse(order, noun, core, first)):
                continue
            clause = self._fit(order, noun, subjects, follows=not first)
            if clause and not talk.misfits(order, noun, core, clause.actions):
                doubtful = talk.is_doubtful(order, noun, core, clause.actions, view)
                plain = talk.is_plain(order, noun, core)
                return clause.rated(guessed=not plain, doubted=doubtful or (asking and not wished))
        if wonders:
            return None
        named = None if core.intention == "duty" else self._bare_name(core.words)
        said = bare_verbs(core.words) if core.inflected else [core.words]
        errands = (Clause(found) for each in said if (found := read_errand(each, view)))
        return named or next(errands, None)

    def _fit(
        self, order: Order, noun: Words, subjects: tuple[str, ...], *, follows: bool = False
    ) -> Clause | None:
        view = self._view if subjects == self._view.subjects else self._view.about(subjects)
        self._orders_left -= 1
        for targets in read_nouns(noun, view.index) if self._orders_left >= 0 else ():
            control = Control(order, targets)
            try:
                actions = resolve(control, view, follows=follows).actions
            except (UnclearError, OutOfRangeError):
                return Clause(control)
            except UnmatchedError as unmatched:
                if unmatched.miss.unable and (unlock := self._as_unlock(order, noun, subjects)):
                    return unlock
                self._note(unmatched, order, noun)
                continue
            if order.lacks_value:
                return Clause(control)
            if brighter := self._as_brighter(order, noun, actions):
                return brighter
            domains = {action.domain for action in actions}
            if (
                order.has_value
                and order.op == "on"
                and min(len(targets.included), len(domains)) > 1
            ):
                continue
            # "My alarm" is as often the one that wakes them.
            clock = order.op in ("on", "off") and keys(targets.included[0].terms) == ("alarm",)
            return Clause(control, actions).rated(
                doubted=clock and "alarm_control_panel" in domains
            )
        return None

    def _as_brighter(self, order: Order, noun: Words, actions: Sequence[Action]) -> Clause | None:
        """Read "light up" and "it is too dark" as brighter, where the lights are on already."""
        if (order.op, order.kind) != ("on", "light") or (noun and order.verb) or order.has_value:
            return None
        lit = all(self._view.state(action.entity_ids[0]).state == "on" for action in actions)
        return self._fit(Order("up", "brightness"), noun, ()) if lit else None

    def _as_unlock(self, order: Order, noun: Words, subjects: tuple[str, ...]) -> Clause | None:
        """Read "open" for a door that has only a lock, or a button. Hestia will ask first."""
        if order.op != "open" or order.has_value or order.size:
            return None
        if unlock := self._fit(replace(order, op="unlock"), noun, subjects):
            return unlock.rated(guessed=True)
        press = self._fit(replace(order, op="on"), noun, subjects)
        doors = press and [is_entrance(self._view.house, key) for key in press.entity_ids]
        return press.rated(doubted=True) if press and doors and all(doors) else None

    def _note(self, unmatched: UnmatchedError, order: Order, noun: Words) -> None:
        """Keep the most telling reason for a failure."""
        known = self._unmatched
        telling = unmatched.miss.unable or unmatched.miss.hidden
        if known and (known.miss.unable or known.miss.hidden or not telling):
            return
        # "Turn on the study fan" is about a fan, and not about the speed of the study.
        switched = order.attribute == "speed" and order.op in ("on", "off")
        plain = not (order.option or order.lacks_value or switched or COMMA in noun)
        if plain and (telling or not order.terse):
            self._unmatched = unmatched
            self.nearest = None if guards_in(unmatched.noun.words) else unmatched.unread()

    def _bare_name(self, words: Words) -> Clause | None:
        """Run a scene or a script that is called by its name alone, as Assist does."""
        index = self._view.index
        kind = words[-1] in ("scene", "script", "mode") and keys(terms(words)) not in index.by_name
        said = words[: len(words) - kind]
        target = replace(read_noun(said, index), grammatical=False)
        name = keys(target.whole)
        named = index.by_name.get(name, ())
        if len(named) != 1 or name in index.places or words[0] in ARTICLES or target.guessed:
            return None
        # In "lamp off, bedtime", the name is only the reason.
        if self._has_pauses or talk.is_exclaimed(words, self._view):
            return None
        domain = self._view.state(named[0]).domain
        # A button counts only if its name is itself a command, as "Feed the cat" is.
        imperative = domain in ("button", "input_button") and len(said) > len(name)
        if domain not in ("scene", "script") and not imperative:
            return None
        exact = Target(said, names=(self._view.state(named[0]).name,), kinds=(domain,))
        return Clause(Control(Order("on"), Targets((exact,)), Basis.INFERRED))

    def _complaint(self, words: Words) -> Clause | None:
        sentence = self._view.sentence
        if sentence.asks or sentence.quoted or (found := read_complaint(words)) is None:
            return None
        order, noun, plain = found
        subjects = self._view.subjects if noun == ("that",) else ()
        clause, self.nearest = self._fit(order, noun, subjects), None
        if clause is None or not (clause.actions or plain):
            return None
        return clause.rated(guessed=True, doubted=not plain)


def _may_be_terse(order: Order, noun: Words, core: Core, first: bool) -> bool:
    """Tell "lights off" from a fragment such as "on", "the red one", or "…, off"."""
    if talk.is_news(order, noun, core):
        return False
    if core.requested and core.words[0] not in ("the", "all") and not noun and not order.attribute:
        return order.op not in ("on", "off")
    if not first and not noun:
        return False
    leads_with_particle = order.op in ("on", "off") and core.words[0] in ("on", "off", "out")
    return not (leads_with_particle and core.words[1:2] in (("the",), ("my",), ("a",)))


def _from_fronted_room(words: Words, view: Hearing) -> Hearing:
    """Read all of "in the study, do this and do that" as if it were said there."""
    said = name_keys(without_edges(words))
    start, end = next(view.index.find_places(said), (0, 0))
    areas = view.index.places[said[start:end]] if (said[:1], start) == (("in",), 1) else ()
    return replace(view, room=view.house.areas[next(iter(areas))]) if len(areas) == 1 else view


def _room_carried_on(words: Words, clauses: Sequence[Clause], view: Hearing) -> Area | None:
    """Return the last turn's room for "and turn the light off", if here that would do nothing."""
    rooms = {view.house.area_of(key) for key in view.subjects} if words[0] == "and" else set()
    if len(rooms) != 1 or view.room in rooms or clauses[1:] or {"here", "this", "my"} & {*words}:
        return None
    needed = (is_needed(each, view.state(each.entity_ids[0])) for each in clauses[0].actions)
    return None if any(needed) else rooms.pop()


def _polite(view: Hearing) -> bool:
    words = view.sentence.words
    return "please" in words or (words[-1] == "you" and words[-2:] != ("thank", "you"))
