"""Read a sentence as one or more commands. If any word is left over, nothing is done."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hestia.home.actions import Action, Basis
from hestia.reflex import talk, wording
from hestia.reflex.choosing import UnclearError, ask_which
from hestia.reflex.clauses import (
    REASON_LINKS,
    after_remark,
    is_reason,
    splits,
    without_reason,
    without_remark,
)
from hestia.reflex.complaints import read_complaint
from hestia.reflex.courtesy import Core, cores, without_edges
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.devices.calls import call, merged
from hestia.reflex.lexicon import table
from hestia.reflex.lists import change_list
from hestia.reflex.matching import place_of
from hestia.reflex.meaning import Order
from hestia.reflex.nouns import read_nouns
from hestia.reflex.orders import bare_verbs
from hestia.reflex.reading import Declined, Plan, Question, Reading
from hestia.reflex.speakers import announce, play, share
from hestia.reflex.syntax import read_orders
from hestia.reflex.targeting import Steps, Targeting, UnmatchedError
from hestia.reflex.view import View
from hestia.reflex.words import ARTICLES, COMMA, Words, guards_in, keys, name_keys, terms

# How many stretches of one sentence are tried as a clause, and how many readings are matched
# against the house. Together they bound the time that a sentence can take.
MAX_CLAUSES_TRIED = 40
MAX_ORDERS_TRIED = 80

_ERRAND = Order("errand")


@dataclass(frozen=True, slots=True)
class Clause:
    """One command, understood. It has steps, or else a question that must come first."""

    order: Order
    steps: Steps = field(default_factory=Steps)
    question: Question | None = None
    doubted: bool = False
    alone: Plan | Declined | None = None
    """A plan that needs a turn to itself, because it looks something up or ignores exposure."""

    @property
    def entity_ids(self) -> tuple[str, ...]:
        """Return what it acts on."""
        return tuple(key for action in self.steps.actions for key in action.entity_ids)


class Commands:
    """Reads one sentence."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._tried: dict[tuple[Words, tuple[str, ...], bool], Clause | None] = {}
        self._unmatched: UnmatchedError | None = None
        self._orders_left = MAX_ORDERS_TRIED
        self._has_pauses = False

    def read(self, words: Words) -> Reading | None:
        """Return what the words ask for. None if they do not look like a command at all."""
        self._view = _from_fronted_room(words, self._view)
        self._has_pauses = COMMA in words and COMMA in without_edges(words)
        clauses = self._clauses(words, self._view.subjects, first=True)
        if self._orders_left < 0:
            return Declined("it can be read in too many ways")
        if not clauses:
            clause = self._complaint(without_edges(words))
            clauses = [clause] if clause else None
        return self._plan(clauses) if clauses else self._declined()

    def carry_over(self, order: Order, subjects: tuple[str, ...]) -> Reading | None:
        """Return what an earlier order asks for now, on its new noun or else on `subjects`."""
        clause = self._resolve(order, subjects)
        if clause is None:
            return self._declined()
        return self._plan([replace(clause, steps=replace(clause.steps, guessed=True))])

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
        if core.words[0] in view.sentence.quoted or talk.is_talk(core):
            return None
        if (core.requested or not view.sentence.asks) and (shared := self._shared(core.words)):
            return shared
        asking = view.sentence.asks and first and not core.requested and not _polite(view)
        for order in read_orders(core.words, view.index, inflected=core.inflected):
            wished = core.words[0] in ("can", "could", "may", "how")
            if order.straddles or (
                order.terse and (asking or not self._may_be_terse(order, core, first))
            ):
                continue
            if talk.says_too_little(order, core, subjects):
                continue
            clause = self._resolve(order, subjects, follows=not first)
            if clause and not talk.misfits(order, core, actions := clause.steps.actions):
                guessed = clause.steps.guessed or not talk.is_plain(order, core)
                doubted = clause.doubted or talk.is_doubtful(order, core, actions, view)
                steps = replace(clause.steps, guessed=guessed)
                return replace(clause, steps=steps, doubted=doubted or (asking and not wished))
        if view.sentence.asks and not core.requested and not _polite(view):
            return None
        named = None if core.intention == "duty" else self._bare_name(core.words)
        return named or self._errand(core)

    def _may_be_terse(self, order: Order, core: Core, first: bool) -> bool:
        """Tell "lights off" from a fragment such as "on", "the red one", or "…, off"."""
        if talk.is_news(order, core):
            return False
        if (
            core.requested
            and core.words[0] not in ("the", "all")
            and not order.noun
            and not order.attribute
        ):
            return order.op not in ("on", "off")
        if not first and not order.noun:
            return False
        leads_with_particle = order.op in ("on", "off") and core.words[0] in ("on", "off", "out")
        return not (leads_with_particle and core.words[1:2] in (("the",), ("my",), ("a",)))

    def _resolve(
        self, order: Order, subjects: tuple[str, ...], *, follows: bool = False
    ) -> Clause | None:
        view = self._view
        self._orders_left -= 1
        for nouns in read_nouns(order.noun, view.index) if self._orders_left >= 0 else ():
            targeting = Targeting(order, view, subjects, follows=follows)
            try:
                steps = targeting.steps(nouns)
            except UnclearError as unclear:
                return Clause(order, question=ask_which(unclear, view))
            except OutOfRangeError as err:
                return Clause(
                    order, question=Question(wording.out_of_range(err, view.phrases), lacking=order)
                )
            except UnmatchedError as unmatched:
                if unmatched.miss.unable and (unlock := self._as_unlock(order, subjects)):
                    return unlock
                if order.kind == "vacuum" and order.noun and place_of(unmatched.noun, view.index):
                    # It cannot be sent to one room, so Hestia offers the whole round.
                    whole = self._resolve(replace(order, noun=()), subjects)
                    return whole and replace(whole, doubted=True)
                self._note(unmatched, order)
                continue
            domains = {action.domain for action in steps.actions}
            if not (
                order.has_value
                and len(nouns.included) > 1
                and len(domains) > 1
                and order.op == "on"
            ):
                # "My alarm" is as often the one that wakes them.
                clock = order.op in ("on", "off") and keys(nouns.included[0].terms) == ("alarm",)
                return Clause(order, steps, doubted=clock and "alarm_control_panel" in domains)
        return None

    def _as_unlock(self, order: Order, subjects: tuple[str, ...]) -> Clause | None:
        """Read "open the front door" for a door that has only a lock. Hestia will ask first."""
        if order.op != "open" or order.has_value or order.size:
            return None
        unlock = self._resolve(replace(order, op="unlock"), subjects)
        return unlock and replace(unlock, steps=replace(unlock.steps, guessed=True))

    def _note(self, unmatched: UnmatchedError, order: Order) -> None:
        """Keep the most telling reason for a failure."""
        known = self._unmatched
        telling = unmatched.miss.unable or unmatched.miss.hidden
        if known and (known.miss.unable or known.miss.hidden or not telling):
            return
        if not order.option and COMMA not in order.noun and (telling or not order.terse):
            self._unmatched = unmatched

    def _bare_name(self, words: Words) -> Clause | None:
        """Run a scene or a script that is called by its name alone, as Assist does."""
        index = self._view.index
        said = words[
            : len(words)
            - (words[-1] in ("scene", "script", "mode") and keys(terms(words)) not in index.by_name)
        ]
        name = name_keys(said)
        named = index.by_name.get(name, ())
        if len(named) != 1 or name in index.places or words[0] in ARTICLES:
            return None
        # In "lamp off, bedtime", the name is only the reason.
        if self._has_pauses or talk.is_exclaimed(words, self._view):
            return None
        state = self._view.state(named[0])
        # A button counts only if its name is itself a command, as "Feed the cat" is.
        imperative = state.domain in ("button", "input_button") and len(said) > len(name)
        if state.domain not in ("scene", "script") and not imperative:
            return None
        action = call(state, "press" if imperative else "turn_on")
        return Clause(Order("on", words), Steps((action,), guessed=True))

    def _errand(self, core: Core) -> Clause | None:
        """Read a command that holds free text: an item, a message or a title."""
        for words in bare_verbs(core.words) if core.inflected else [core.words]:
            for read in (change_list, announce, play):
                try:
                    plan = read(words, self._view)
                except UnclearError as unclear:
                    return Clause(_ERRAND, question=ask_which(unclear, self._view))
                if plan and (plan.tell or plan.basis is not Basis.STATED):
                    return Clause(_ERRAND, alone=plan)
                if plan:
                    return Clause(_ERRAND, Steps(plan.actions))
        return None

    def _shared(self, words: Words) -> Clause | None:
        try:
            found = share(words, self._view)
        except UnclearError as unclear:
            return Clause(_ERRAND, question=ask_which(unclear, self._view))
        return Clause(_ERRAND, alone=found) if found else None

    def _complaint(self, words: Words) -> Clause | None:
        found = (
            None
            if self._view.sentence.asks or self._view.sentence.quoted
            else read_complaint(words)
        )
        if found is None:
            return None
        order, plain = found
        clause = self._resolve(order, self._view.subjects if order.noun == ("that",) else ())
        self._unmatched = None
        if clause is None or (clause.question and not plain):
            return None
        return replace(clause, steps=replace(clause.steps, guessed=True), doubted=not plain)

    def _plan(self, clauses: Sequence[Clause]) -> Reading:
        if alone := next((clause.alone for clause in clauses if clause.alone), None):
            return alone if len(clauses) == 1 else Declined("it mixes a look-up with a command")
        if question := next((clause.question for clause in clauses if clause.question), None):
            return question
        actions = [action for clause in clauses for action in clause.steps.actions]
        if _contradictory(actions):
            return Declined("it gives one device two opposite orders")
        offer = merged([action for clause in clauses for action in clause.steps.offer])
        guessed = any(clause.steps.guessed for clause in clauses)
        basis = Basis.INFERRED if guessed else Basis.STATED
        if not actions or any(clause.doubted for clause in clauses):
            return Plan(merged(actions) + offer, Basis.DOUBTED)
        gist = clauses[0].order if len(clauses) == 1 else None
        return Plan(merged(actions), basis, offer=offer, gist=gist)

    def _declined(self) -> Declined | None:
        view, unmatched = self._view, self._unmatched
        if unmatched is None or guards_in(unmatched.noun.words):
            return None
        said = " ".join(unmatched.noun.words)
        if unmatched.miss.hidden:
            return Declined(
                f"{said!r} is not exposed to Assist, or is ruled out by a list",
                view.phrases.say("hidden"),
            )
        if unable := unmatched.miss.unable:
            return Declined(
                f"{said!r} cannot do that", wording.unable(view.labels(unable[:9]), view.phrases)
            )
        if unmatched.noun.grammatical and 0 < len(unmatched.noun.terms) <= 3:
            return Declined(f"nothing is called {said!r}", view.phrases.say("unknown", name=said))
        return None


def _from_fronted_room(words: Words, view: View) -> View:
    """Read all of "in the study, do this and do that" as if it were said there."""
    said = name_keys(without_edges(words))
    start, end = next(view.index.find_places(said), (0, 0))
    areas = view.index.places[said[start:end]] if (said[:1], start) == (("in",), 1) else ()
    return replace(view, room=view.house.areas[next(iter(areas))]) if len(areas) == 1 else view


def _polite(view: View) -> bool:
    words = view.sentence.words
    return "please" in words or (words[-1] == "you" and words[-2:] != ("thank", "you"))


def _contradictory(actions: Sequence[Action]) -> bool:
    """Return whether a sentence corrects itself. "Turn it on and dim it" does not."""
    seen: dict[str, Action] = {}
    for action in actions:
        earlier = seen.get(action.entity_ids[0])
        if earlier and earlier != action and action.domain != "todo":
            settings = earlier.data.keys() & action.data.keys()
            if settings or not action.data or earlier.service in ("turn_off", "close_cover"):
                return True
        seen[action.entity_ids[0]] = action
    return False
