"""For small models: a multiple-choice question in place of tools."""

import json
from collections.abc import Mapping
from typing import Any

from hestia.agent.acting import act
from hestia.agent.model.grounds import BURGLAR_ALARMS, means_an_alarm_clock
from hestia.agent.turn import Turn
from hestia.config import Settings
from hestia.errors import ModelError
from hestia.home.actions import Action, Basis
from hestia.home.home import Home, room_of
from hestia.models.chain import Chain
from hestia.models.types import Message, unheard
from hestia.reflex.menu import menu
from hestia.reflex.reflex import MAX_CHARS, Reflex
from hestia.tools.home import TOOLSET

SHORTLIST = 3

_NONE = "none"
_RULES = (
    "Pick the device and the action that the request asks for. If it asks for neither, pick none."
)
_EXAMPLES = (
    ("Study Lamp, Study Heater", "I want to read, get that lamp going", "Study Lamp", "turn on"),
    ("Shed Door, Shed Light", "the shed is my favourite place", _NONE, _NONE),
    ("Bay Blind, Bay Fan", "block out the sun with the blind", "Bay Blind", "close"),
    ("Radio, Hall Light", "enough of that radio", "Radio", "turn off"),
)


class Constrained:
    """Offers a model a few entities and only their legal actions, as a JSON schema."""

    def __init__(self, model: Chain, home: Home, reflex: Reflex, settings: Settings) -> None:
        self._model = model
        self._home = home
        self._reflex = reflex
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Carry out the model's choice. If it makes none, the sentence is ordinary conversation."""
        options = self._options(turn)
        if not options:
            return False
        turn.used_model = True
        try:
            completion = await self._model.complete(
                _messages(turn.heard, options),
                (),
                unheard,
                schema=_schema(options),
                route=turn.route,
            )
        except ModelError as err:
            turn.fail(str(err))
            return True
        try:
            choice = json.loads(completion.text)
            action = options[choice["device"]][choice["action"]]
        except (ValueError, KeyError, TypeError):
            return False  # Not every server enforces a schema.
        await act(self._home, [action], self._basis(turn), turn)
        return True

    def _basis(self, turn: Turn) -> Basis:
        return turn.tools.basis if self._settings.reflex.constrained == "act" else Basis.DOUBTED

    def _options(self, turn: Turn) -> Mapping[str, Mapping[str, Action]]:
        origin, house = turn.request.origin, self._home.last_house
        if house is None or not self._home.connected or len(turn.heard) > MAX_CHARS:
            return {}
        doubted = turn.tools.basis is Basis.DOUBTED or turn.tools.tainted
        if doubted or not self._settings.agent.offers(origin.channel, TOOLSET):
            return {}
        context = turn.conversation.context
        likely = self._reflex.relevant(
            turn.heard, house, room_of(origin, house), context, 4 * SHORTLIST
        )
        if means_an_alarm_clock(turn.heard, origin.language):
            likely = [state for state in likely if state.domain not in BURGLAR_ALARMS]
        return dict(list(menu(turn.heard, likely, self._reflex.index(house)).items())[:SHORTLIST])


def _messages(text: str, options: Mapping[str, Any]) -> list[Message]:
    messages: list[Message] = [{"role": "system", "content": _RULES}]
    for devices, request, device, action in _EXAMPLES:
        messages += [
            {"role": "user", "content": f"Devices: {devices}\nRequest: {request}"},
            {"role": "assistant", "content": json.dumps({"device": device, "action": action})},
        ]
    return [
        *messages,
        {"role": "user", "content": f"Devices: {', '.join(options)}\nRequest: {text}"},
    ]


def _schema(options: Mapping[str, Mapping[str, Action]]) -> dict[str, Any]:
    choices = {**{name: list(actions) for name, actions in options.items()}, _NONE: [_NONE]}
    return {
        "anyOf": [
            {
                "type": "object",
                "properties": {"device": {"const": name}, "action": {"enum": labels}},
                "required": ["device", "action"],
                "additionalProperties": False,
            }
            for name, labels in choices.items()
        ]
    }
