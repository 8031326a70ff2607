"""The chat commands that show and choose models."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from hestia.advice import Advice
from hestia.agent.choices import Choice, Choices, Place
from hestia.agent.model.mixture import OFF, Mixture
from hestia.agent.slash import SlashCommand
from hestia.agent.turn import Turn
from hestia.agent.turnlog import TurnLog
from hestia.errors import HestiaError
from hestia.models.chain import Chain

AUTO = "auto"
_HELP = {
    "model": "Show the models and their health. /model NAME starts at one; /model auto undoes it.",
    "local": "Keep this conversation on this machine.",
    "cloud": "Use remote models first, and end /local.",
    "moa": "Show the mixtures of agents. /moa PRESET starts one; /moa off ends it.",
}


def model_commands(chain: Chain | None, choices: Choices, log: TurnLog) -> list[SlashCommand]:
    """Return `/model`, `/local`, `/cloud`, `/moa` and `/stats`."""

    async def stats(turn: Turn, _: str) -> None:
        await turn.say((await log.stats()).text())

    async def no_model(turn: Turn, _: str) -> None:
        await turn.say(f"No model is set, so nothing goes to one. {Advice.ADD_MODEL}")

    controls = chain and _Controls(chain, choices)
    runs = {name: getattr(controls, name) if controls else no_model for name in _HELP}
    return [
        *(SlashCommand(name, _HELP[name], partial(_aside, run)) for name, run in runs.items()),
        SlashCommand("stats", "Show turns, speed, tokens and errors.", partial(_aside, stats)),
    ]


async def _aside(run: Callable[[Turn, str], Awaitable[None]], turn: Turn, text: str) -> None:
    """Run a command that is no part of the conversation, so that no model is shown it."""
    turn.kept = False
    await run(turn, text)


class _Controls:
    def __init__(self, chain: Chain, choices: Choices) -> None:
        self._chain = chain
        self._choices = choices
        self._mixture = Mixture(chain)

    async def model(self, turn: Turn, name: str) -> None:
        choice = turn.choice
        if name.lower() == AUTO:
            place = Place.LOCAL if choice.place is Place.LOCAL else Place.ANYWHERE
            choice = replace(choice, place=place, model=None)
        elif name:
            choice = replace(choice, model=self._named(name, choice))
        if name:
            await self._choices.save(turn.request, choice)
        await self._chain.health.load()
        lines = [
            f"{number}. {link.label}: {self._chain.problem(link) or 'no known problem'}"
            for number, link in enumerate(self._chain.order(choice.route()), 1)
        ]
        if choice.place is Place.LOCAL:
            lines.append("This conversation is local. /cloud ends that.")
        if mixture := self._mixture.active(turn):
            lines.append(f"The {mixture} mixture is on.")
        await turn.say("\n".join(lines))

    async def local(self, turn: Turn, rest: str) -> None:
        await self._choices.save(turn.request, replace(turn.choice, place=Place.LOCAL, model=None))
        links = self._chain.catalog.at_home
        where = ", ".join(dict.fromkeys(link.endpoint.url for link in links))
        await turn.say(
            f"This conversation now goes only to {where}, until /cloud."
            if links
            else "No model runs at home, so this conversation goes to none, until /cloud."
        )
        if rest:
            await turn.say(" The rest of that line was not sent: say it again.")

    async def cloud(self, turn: Turn, rest: str) -> None:
        if rest:
            raise HestiaError("Nothing was changed. Write /cloud on a line of its own.")
        choice = replace(turn.choice, place=Place.CLOUD, model=None)
        await self._choices.save(turn.request, choice)
        first = self._chain.order(choice.route())[0]
        await turn.say(
            f"No remote model is set, so {first.label} answers."
            if first.local
            else f"{first.label} answers first."
        )
        if turn.choice.place is Place.LOCAL:
            await turn.say(" What was said locally is not shown to a remote model.")

    async def moa(self, turn: Turn, name: str) -> None:
        presets, name = self._mixture.presets, name.lower()
        if name and name not in (*presets, OFF):
            raise HestiaError(f"There is no such preset. Choose from {', '.join(presets)} or off.")
        if name:
            turn.choice = replace(turn.choice, mixture=name)
            await self._choices.save(turn.request, turn.choice)
        active = self._mixture.active(turn)
        lines = [f"The {active} mixture is on." if active else "No mixture is on."]
        for each in (each for each in presets if name in ("", each)):
            preset = self._mixture.resolved(each)
            references = (" then " if preset.mode == "sequential" else ", ").join(preset.references)
            lines.append(f"- {each}: {references} → {preset.aggregator or 'the chain'}")
        await turn.say("\n".join(lines))

    def _named(self, name: str, choice: Choice) -> str:
        """Return a model of the chain. Whoever can chat must not be able to name an address."""
        labels = [link.label for link in self._chain.order(replace(choice, model=None).route())]
        exact = [label for label in labels if label.lower() == name.lower()]
        found = exact or [label for label in labels if name.lower() in label.lower()]
        if len(found) != 1:
            raise HestiaError(f"Name one of these: {', '.join(found or labels)}.")
        return found[0]
