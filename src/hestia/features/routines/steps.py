"""Turn what somebody said into steps that mean the same wherever and whenever they run."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace

from hestia.features.base import AskError, Planned, Situation, Step, UnfitError
from hestia.features.planner import Choice
from hestia.home.actions import Action, Basis, targets_of
from hestia.home.house import Area
from hestia.reflex.english.routines import MAX_CLAUSES, before_verbs, clauses_of
from hestia.reflex.meaning import Several
from hestia.reflex.questions import Question
from hestia.reflex.view import Context
from hestia.reflex.words import keys, name_terms
from hestia.replies.wording import MAX_NAMED, in_words

Reader = Callable[[str, Situation], Awaitable[Choice]]
"""Plans a sentence that was taught. No command in it counts as stated."""

_IN_ROOM = " @ "


@dataclass(frozen=True, slots=True)
class Learnt:
    """A step as it is stored, and as it is read back."""

    text: str
    told: str
    actions: tuple[Action, ...] = ()
    delivers: bool = False
    """Whether it is a message, which may go to a speaker or a phone that is not exposed."""


async def read_step(text: str, view: Situation, read: Reader) -> Choice:
    """Plan a stored step. It has no "it", and no room but its own."""
    words, room = placed(text)
    areas = view.index.places.get(keys(name_terms(room)), ()) if room else ()
    area = view.house.areas[min(areas)] if len(areas) == 1 else None
    choice = await read(words if area else text, _alone(view, area))
    ids = targets_of(getattr(choice.outcome, "actions", ()))
    if area and any(view.index.area.get(key) != area.id for key in ids):
        # With its own blinds gone, "the blinds" must not be those of another room.
        return Choice(UnfitError("it has gone", view.phrases.say("no_such_device")))
    return choice


def _alone(view: Situation, room: Area | None) -> Situation:
    return replace(view, room=room, context=Context(), answers={}, native=None, partial=True)


def placed(text: str) -> tuple[str, str]:
    """Return a step's words, and the room that it names after them."""
    words, mark, room = text.rpartition(_IN_ROOM)
    return (words, room) if mark else (text, "")


def as_stored(step: str, view: Situation) -> Learnt:
    """Return a step that is to be read back in its own words."""
    words, room = placed(step)
    key = "routines.quoted_in_room" if room else "routines.quoted"
    return Learnt(step, view.phrases.part(key, text=words, room=room))


async def learn(said: str, view: Situation, read: Reader) -> list[Learnt]:
    """Return the steps in a sentence. Raises `AskError`, or `UnfitError` with the part at fault."""
    view = replace(view, deferred=True)
    if placed(said)[1]:
        whole = (await read_step(said, view, read)).outcome
        if not isinstance(whole, Question | UnfitError):
            return [_learnt(said, whole, view)]
    spans = clauses_of(said, view.phrases.table["words"]["and"])
    try:
        return await _steps(said, spans, view, read)
    except UnfitError:
        if (finer := before_verbs(said, spans)) == spans:
            raise
    return await _steps(said, finer, view, read)  # Speech may come with no commas.


async def _steps(
    said: str, spans: list[tuple[int, int]], view: Situation, read: Reader
) -> list[Learnt]:
    if len(spans) > MAX_CLAUSES:
        raise UnfitError("it has too many parts", view.phrases.say("routines.too_long"))
    steps: list[Learnt] = []
    while spans:
        texts = [said[spans[0][0] : end] for _, end in spans]
        text, outcome = await _first_step(texts, view, read)
        if isinstance(outcome, Question):
            raise AskError(outcome)
        steps.append(await _standing_alone(text, outcome, view, read))
        ids = targets_of(steps[-1].actions)
        # In "dim the lounge and close the blinds", the blinds are the lounge's.
        rooms = {view.house.area_of(key) for key in ids}
        view = replace(
            view.about(ids), room=view.room or (rooms.pop() if len(rooms) == 1 else None)
        )
        spans = spans[texts.index(text) + 1 :]
    return steps


async def _first_step(
    texts: list[str], view: Situation, read: Reader
) -> tuple[str, Planned | Question]:
    """Return the longest text that is one request, as "turn off the lamp and the TV" is."""
    found, reason = None, None
    for text in texts:
        choice = await read(text, view)
        if isinstance(choice.outcome, UnfitError):
            reason = reason or choice.outcome.reply
        elif found is None or not (
            isinstance(choice.meaning, Several) or await _is_request(text, found[0], view, read)
        ):
            found = text, choice.outcome
    if found is None:
        reply = view.phrases.say("routines.unknown_step", step=texts[0], reason=reason or "")
        raise UnfitError(f"{texts[0]!r} is no step", reply.strip())
    return found


async def _is_request(text: str, start: str, view: Situation, read: Reader) -> bool:
    """Return whether what follows the start is a command, which a message must not swallow."""
    rest = text[len(start) :]
    for begin, end in clauses_of(rest, view.phrases.table["words"]["and"])[:1]:
        outcome = (await read(rest[begin:end], view.about(()))).outcome
        return isinstance(outcome, Step | Question)
    return False


async def _standing_alone(text: str, wanted: Planned, view: Situation, read: Reader) -> Learnt:
    """Keep the person's words if they are enough, and else add the room or name the devices."""
    meant, doubted = _learnt(text, wanted, view), None
    for wording in _wordings(meant, view):
        choice = await read_step(wording, view, read)
        outcome, order = choice.outcome, getattr(choice.meaning, "order", None)
        if isinstance(outcome, Question | UnfitError) or not _alike(outcome, wanted):
            continue
        if wording == text and await _depends_on_room(meant, wanted, view, read):
            continue
        step = replace(meant, text=wording)
        if (
            order
            and order.op in ("up", "down")
            and not (order.amount and order.amount.lead == "to")
        ):
            step = replace(step, told=as_stored(wording, view).told)  # Its value differs each time.
        if not (isinstance(outcome, Step) and outcome.basis is Basis.DOUBTED):
            return step
        doubted = doubted or step  # It would ask at every run.
    if doubted is None:
        raise UnfitError("it is unclear", view.phrases.say("routines.unclear_step", step=text))
    return doubted


async def _depends_on_room(meant: Learnt, wanted: Planned, view: Situation, read: Reader) -> bool:
    """Return whether words name no device, though only one of their kind may fit just now."""
    ids = set(targets_of(meant.actions))
    if view.room is None and len(ids) > MAX_NAMED:
        return False  # It is about the whole house.
    others = view.index.selected(*(action.domain for action in meant.actions)) - ids
    for room in {view.house.area_of(key) for key in others} - {None}:
        outcome = (await read(meant.text, _alone(view, room))).outcome
        if isinstance(outcome, Question | UnfitError) or not _alike(outcome, wanted):
            return True
    return False


def _wordings(meant: Learnt, view: Situation) -> Iterator[str]:
    yield meant.text
    if view.room:
        yield f"{meant.text}{_IN_ROOM}{view.room.name}"
    if meant.actions:
        yield in_words(meant.actions, view.house, view.phrases, in_full=True)


def _alike(one: Planned, other: Planned) -> bool:
    if isinstance(one, Step) and isinstance(other, Step):
        return _calls(one) == _calls(other)
    return type(one) is type(other) and getattr(one, "subjects", 0) == getattr(other, "subjects", 0)


def _calls(step: Step) -> object:
    each = {(a.name, key, repr(a.data)) for a in step.actions for key in a.entity_ids or ("",)}
    return each or step.shows.get("calls")


def _learnt(text: str, planned: Planned, view: Situation) -> Learnt:
    actions = planned.actions if isinstance(planned, Step) else ()
    delivers = isinstance(planned, Step) and planned.basis is Basis.DELIVERY
    told = "" if delivers else in_words(actions, view.house, view.phrases)
    return Learnt(text, told or view.phrases.part("routines.quoted", text=text), actions, delivers)
