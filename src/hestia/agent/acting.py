"""Carry out actions within a turn: ask where the policy wants a yes, and tell what happened."""

from collections.abc import Sequence
from functools import partial

from hestia.agent.turn import Pending, Turn
from hestia.errors import HomeAuthError, HomeUnreachableError
from hestia.features.acting import consent_question
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.policy import ConfirmationNeededError
from hestia.replies import wording


async def act(home: Home, actions: Sequence[Action], basis: Basis, turn: Turn) -> None:
    """Make some calls and say what came of them, or else why nothing was sent."""
    try:
        reports = await home.act(actions, turn.request.origin, basis)
    except ConfirmationNeededError as needed:
        await ask_first(turn, home, [needed])
    except HomeUnreachableError as err:
        await say_away(turn, err)
    else:
        turn.tools.reports += reports
        await turn.say(wording.describe(reports, turn.phrases))


async def ask_first(turn: Turn, home: Home, needs: Sequence[ConfirmationNeededError]) -> None:
    """Ask about some actions, and make them on a yes."""
    actions = [action for needed in needs for action in needed.actions]
    needs_pin = any(needed.needs_pin for needed in needs)

    question = consent_question(needs, home, turn.phrases)
    if needs_pin:
        question = f"{question} {turn.phrases.say('ask_pin')}"
    await turn.ask(question, Pending(partial(act, home, actions, Basis.CONFIRMED), needs_pin))


async def say_away(turn: Turn, problem: HomeUnreachableError) -> None:
    """Say that Home Assistant cannot be used just now."""
    turn.missed_home = True
    await turn.say(turn.phrases.say("bad_token" if isinstance(problem, HomeAuthError) else "away"))
