"""Commands for devices, alone, together or on a condition, and questions about them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hestia.features.acting import act, in_turn
from hestia.features.base import Feature, Planned, Result, Situation, Step, UnfitError
from hestia.features.control.comparing import plan_comparison
from hestia.features.control.fields import with_fields
from hestia.features.control.inquiry import plan_inquiry
from hestia.features.states import find_out
from hestia.home.actions import Action, Basis, targets_of
from hestia.home.colours import COLOURS
from hestia.reflex.devices.calls import merged
from hestia.reflex.devices.player import with_power
from hestia.reflex.meaning import Compare, Control, If, Inquiry, Meaning, Query, Several
from hestia.reflex.questions import Option, Wants
from hestia.reflex.resolve.targeting import resolve


async def plan_control(control: Control, view: Situation) -> Planned:
    """Plan one command."""
    return await plan_several(Several((control,)), view)


async def plan_several(several: Several, view: Situation) -> Planned:
    """Plan some commands. Those for devices go out together, and all of them or none."""
    if several.room:
        view = replace(
            view, room=next(a for a in view.house.areas.values() if a.name == several.room)
        )
    actions: list[Action] = []
    offer: list[Action] = []
    others: list[Planned] = []
    bases, clause = set(), view
    for number, part in enumerate(several.parts):
        if not isinstance(part, Control):
            told = replace(clause, partial=True)
            planned = await told.plan(part)
            changes = actions or any(isinstance(each, Step) for each in others)
            stale = changes and isinstance(planned, Result)
            others.append(Step(partial(_afresh, part, told), reads=True) if stale else planned)
            clause = view.about(())
            continue
        steps = resolve(_completed(part, view), clause, follows=number > 0)
        for action in steps.actions:
            actions += with_power(with_fields(action, view), view.state(action.entity_ids[0]))
        offer += steps.offer
        bases |= {part.basis, Basis.INFERRED if steps.guessed else Basis.STATED}
        if number == 0 and view.context.asked and _is_a_bare_nudge(part):
            bases.add(Basis.DOUBTED)  # It may be for what the question was about.
        clause = view.about(steps.entity_ids)
    if _contradictory(actions):
        raise UnfitError("it gives one device two opposite orders")
    view = replace(view, partial=bool(others or offer))
    if Basis.DOUBTED in bases or (offer and not actions):
        return in_turn(act(view, merged(actions) + merged(offer), Basis.DOUBTED), *others)
    basis = Basis.INFERRED if Basis.INFERRED in bases else Basis.STATED
    first = [act(view, merged(actions), basis)] if actions else []
    last = [act(view, merged(offer), Basis.DOUBTED)] if offer and view.origin.present else []
    whole = in_turn(*first, *others, *last)
    # To store only the calls would drop the rest.
    more = any(isinstance(each, Step) and not each.actions for each in others)
    return (
        replace(whole, actions=()) if isinstance(whole, Step) and view.deferred and more else whole
    )


def _is_a_bare_nudge(control: Control) -> bool:
    """Return True for "stronger" and "turn it up", which do not say what is to move."""
    order, noun = control.order, control.targets.included[0]
    named = noun.terms or noun.here or noun.names or noun.rooms
    vague = noun.pronoun or order.terse or not order.attribute
    return order.op in ("up", "down") and vague and not named


async def _afresh(meaning: Meaning, view: Situation) -> Result:
    """Answer a question once the changes before it have been made."""
    planned = await view.plan(meaning)
    return await planned.run() if isinstance(planned, Step) else planned


def _completed(control: Control, view: Situation) -> Control:
    """Ask for the value that "change the colour" or "set the volume" leaves out."""
    order = control.order
    if not order.lacks_value:
        return control
    if order.attribute == "colour":
        colours = [Option(name, name) for name in COLOURS]
        picked = view.ask(Wants.CHOICE, view.phrases.say("lacking.colour"), colours)
        return replace(control, order=replace(order, colour=picked.ids[0]))
    given = view.ask(Wants.VALUE, view.phrases.say("lacking.value"))
    return replace(control, order=replace(order, amount=replace(given, lead="to")))


async def plan_query(query: Query, view: Situation) -> Result:
    """Answer a question."""
    finding = await find_out(query, view)
    return Result(finding.text, finding.subjects)


async def plan_if(conditional: If, view: Situation) -> Planned:
    """Judge a condition now, and plan what depends on it."""
    query, planned = conditional.condition, None
    if query.is_about_it:
        planned = await view.plan(conditional.then)
        calls = planned.actions if isinstance(planned, Step) else ()
        view = view.about(targets_of(calls))
    finding = await find_out(query, view)
    if finding.truth is not conditional.wanted:
        return Result(
            view.phrases.say("unmet", fact=finding.fact or finding.text), finding.subjects
        )
    return planned or await view.about(finding.subjects).plan(conditional.then)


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


FEATURE = Feature(
    {
        Control: plan_control,
        Several: plan_several,
        Query: plan_query,
        Compare: plan_comparison,
        If: plan_if,
        Inquiry: plan_inquiry,
    }
)
