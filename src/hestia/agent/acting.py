"""Carry out actions within a turn: ask where the policy wants a yes, and tell what happened."""

from collections.abc import Sequence
from functools import partial

from hestia.agent.script_fields import ask_for_field
from hestia.agent.turn import Pending, Turn
from hestia.errors import HomeAuthError, HomeUnreachableError
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.house import House, domain_of
from hestia.home.policy import ConfirmationNeededError
from hestia.home.receipts import Report
from hestia.reflex import wording

_CONTAINERS = ("script", "scene", "automation")


async def act(
    turn: Turn, home: Home, actions: Sequence[Action], basis: Basis
) -> list[Report] | None:
    """Return the reports, or None after telling the user why nothing was sent."""
    if await ask_for_field(turn, home, actions, partial(_resume, home, basis)):
        return None
    try:
        reports = await home.act(actions, turn.request.origin, basis)
    except ConfirmationNeededError as needed:
        await ask_first(turn, home, [needed])
    except HomeUnreachableError as err:
        await say_away(turn, err)
    else:
        turn.tools.reports += reports
        return reports
    return None


async def _resume(home: Home, basis: Basis, actions: Sequence[Action], answer: Turn) -> None:
    if reports := await act(answer, home, actions, basis):
        await answer.say(wording.describe(reports, answer.phrases))


async def ask_first(turn: Turn, home: Home, needs: Sequence[ConfirmationNeededError]) -> None:
    """Ask about the actions in Hestia's own words, so that a model cannot misdescribe them."""
    actions = [action for needed in needs for action in needed.actions]
    needs_pin = any(needed.needs_pin for needed in needs)

    question = wording.confirm(actions, home.last_house, turn.phrases)
    if house := home.last_house:
        direct = (action for action in actions if action.domain not in _CONTAINERS)
        named = {key for action in direct for key in action.entity_ids}
        inside = [
            key
            for needed in needs
            for key in needed.sensitive
            if key in house.states and key not in named and domain_of(key) not in _CONTAINERS
        ]
        question = f"{_warning(inside, home, house, turn)}{question}"
    if needs_pin:
        question = f"{question} {turn.phrases.say('ask_pin')}"
    await turn.ask(question, Pending(partial(_resume, home, Basis.CONFIRMED, actions), needs_pin))


def _warning(entity_ids: Sequence[str], home: Home, house: House, turn: Turn) -> str:
    """Name what lies inside a scene, a group or a script's variables."""
    if not entity_ids:
        return ""
    if not all(home.policy.sees(house, key) for key in entity_ids):
        return f"{turn.phrases.say('exposes_hidden')} "
    who = wording.subject([house.states[key].name for key in entity_ids], turn.phrases)
    return f"{turn.phrases.say('exposes', **who)} "


async def say_away(turn: Turn, problem: HomeUnreachableError) -> None:
    """Say that Home Assistant cannot be used just now."""
    turn.missed_home = True
    await turn.say(turn.phrases.say("bad_token" if isinstance(problem, HomeAuthError) else "away"))
