"""Many unreliable models that answer as one."""

import logging
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Self

import aiohttp

from hestia.advice import Advice
from hestia.errors import ModelError
from hestia.models.caller import Ask, Caller
from hestia.models.catalog import Catalog, Endpoint, Link
from hestia.models.client import MORE_TIME
from hestia.models.clock import Clock, span
from hestia.models.faults import CallError, Fault
from hestia.models.health import Health
from hestia.models.keys import COOLDOWN_S, KeyPool, Slot
from hestia.models.roster import Roster
from hestia.models.types import Attempt, Completion, Message, Route
from hestia.store import Store

_LOGGER = logging.getLogger(__name__)

FIRST_BACKOFF_S = 1.0
MAX_BACKOFF_S = 16.0
JITTER = 0.25
HANGS_PER_ENDPOINT = 2
"""After this many in one call, other endpoints go first."""
MIN_SHARE_S = 3.0
"""A model is blamed for not beginning in time, so none is given less than this."""

_PASSING = (Fault.THROTTLED, Fault.SERVER, Fault.BROKEN)
_OF_THE_KEY = (Fault.KEY, Fault.FORBIDDEN, Fault.THROTTLED)


@dataclass(slots=True)
class _Search:
    """One call's way through the chain."""

    route: Route
    links: list[Link]
    started: float
    errors: dict[Link, CallError] = field(default_factory=dict)
    tried: set[Link] = field(default_factory=set)
    """Those that have failed since the last backoff, or for good."""
    hangs: Counter[Endpoint] = field(default_factory=Counter)
    keys_refused: Counter[Link] = field(default_factory=Counter)
    claimed: set[str] = field(default_factory=set)
    retries: int = 0
    slept_s: float = 0.0
    empty: Completion | None = None
    renewed: bool = False


class Chain:
    """Tries each healthy model, then those that have failed lately, and only then sleeps."""

    def __init__(
        self, session: aiohttp.ClientSession, catalog: Catalog, store: Store | None, clock: Clock
    ) -> None:
        self.catalog = catalog
        self.health = Health(store, clock)
        self._clock = clock
        self._caller = Caller(session, clock)
        self._pools: dict[tuple[str, tuple[str, ...]], KeyPool] = {}
        self.roster = Roster(
            session, catalog, self.health, store, clock, self.ask_one, self._wait_s
        )

    async def __aenter__(self) -> Self:
        await self.health.load()
        await self.roster.load()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.roster.close()

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[Mapping[str, Any]],
        on_text: Callable[[str], Awaitable[None]],
        *,
        schema: Mapping[str, Any] | None = None,
        route: Route | None = None,
    ) -> Completion:
        """Pass text to `on_text` as it arrives, then return the whole. Raises `ModelError`.

        Once text has gone out, a failure is final. With a JSON `schema`, the server is asked for
        text that fits it. Within a turn, pass the turn's `route`.
        """
        route = route or Route()
        links = self.order(route)
        if any(map(self.health.trouble, links)):
            await self.health.load()  # `hestia model test` may have seen one recover.
        ask = Ask(messages, tools, on_text, schema, route)
        search = _Search(route, links, self._clock.now())
        search.claimed.add(self.label(route.prefer))
        while link := await self._next(search):
            # One that hangs must leave time for the next.
            shares = route.left_s > 2 * MIN_SHARE_S and len(self._untried(search)) > 1
            ask.share = min(0.5, route.share_s / route.left_s) if shares else 1.0
            if completion := await self._attempt(search, link, ask):
                self._explain(search, link)
                await self._report_retired(search, link)
                return completion
        if search.empty:
            return search.empty
        if route.left_s <= 0 and not search.errors:
            raise ModelError(f"That took too long, so I stopped. {MORE_TIME}")
        raise ModelError(self._summary(search))

    async def ask_one(self, link: Link, ask: Ask) -> Completion:
        """Call one model whatever its health, with no stand-in. Raises `CallError`."""
        search = _Search(Route(), [link], self._clock.now())
        while link not in search.tried:
            if completion := await self._attempt(search, link, ask):
                return completion
            if self._pool(link).cooling_s(link.model):
                break
        raise search.errors[link]

    def order(self, route: Route) -> list[Link]:
        """Return the models that a route may use, the most wanted first."""
        links = self.catalog.at_home if route.local else self.catalog.chain
        links = [link for link in links if not (route.no_small and link.small)]
        if route.cloud:
            links = sorted(links, key=lambda link: link.local)
        wanted = self.catalog.find(route.prefer) if route.prefer else None
        if wanted and (wanted.local or not route.local):
            links = [wanted, *(link for link in links if link != wanted)]
        return sorted(links, key=lambda link: link.label in route.avoid)

    def label(self, entry: str | None) -> str:
        """Return the one name of a model that can be written in several ways."""
        link = self.catalog.find(entry) if entry else None
        return link.label if link else entry or ""

    def problem(self, link: Link) -> str | None:
        """Return why a model would be passed over just now."""
        if cooling_s := self._pool(link).cooling_s(link.model):
            return f"cooling down, back in {span(cooling_s)}"
        return self.health.describe(link)

    async def set_aside(self, label: str, problem: str) -> None:
        """Skip a model for a failure that only its caller can see."""
        if link := self.catalog.find(label):
            error = CallError(link.endpoint.url, Fault.USELESS, problem, "")
            await self.health.failed([link], error)

    def _pool(self, link: Link) -> KeyPool:
        key = (link.endpoint.url, link.endpoint.keys)
        if key not in self._pools:
            self._pools[key] = KeyPool(link.endpoint, self._clock)
        return self._pools[key]

    def _wait_s(self, link: Link) -> float:
        return self._pool(link).wait_s(link.model)

    async def _next(self, search: _Search) -> Link | None:
        """Return the model to call now, after any wait that is worth it."""
        await self._renew(search)
        while search.route.left_s > 0:
            left = self._untried(search)
            healthy = [link for link in left if not self.health.trouble(link)]
            patience_s = min(search.route.patience_s - search.slept_s, search.route.left_s)
            soon = [link for link in healthy if self._wait_s(link) <= patience_s]
            if ready := [link for link in soon or left if not self._wait_s(link)]:
                return ready[0]
            # Waiting for the bucket is no retry. Waiting for a key that has failed is one.
            paced = [link for link in soon if link not in search.errors]
            wait_s = min(map(self._wait_s, paced)) if paced else self._backoff_s(search, left)
            if wait_s is None or wait_s > patience_s:
                return None
            await self._clock.sleep(wait_s)
            search.slept_s += wait_s
        return None

    async def _renew(self, search: _Search) -> None:
        """Bring the default NIM models up to date, once it is their turn."""
        picked = set(self.catalog.chain) - self.catalog.named
        ahead = list(takewhile(lambda link: link not in picked, search.links))
        spent = all(link in search.tried or self.health.trouble(link) for link in ahead)
        if spent and ahead != search.links and not search.renewed:
            search.renewed = True
            await self.roster.renew(search.route)
            search.links = self.order(search.route)

    def _untried(self, search: _Search) -> list[Link]:
        taken = (search.route.taken or set()) - search.claimed
        troubles = {link: self.health.trouble(link) for link in search.links}
        only_retired = all(trouble and trouble.retired for trouble in troubles.values())
        late = self._clock.now() - search.started - search.slept_s > search.route.patience_s

        def worth_a_try(link: Link) -> bool:
            if (trouble := troubles[link]) is None:
                return True
            if search.route.taken is not None or late:
                return False
            return only_retired or not trouble.retired

        links = [
            link
            for link in search.links
            if link not in search.tried and link.label not in taken and worth_a_try(link)
        ]
        return sorted(links, key=lambda link: search.hangs[link.endpoint] >= HANGS_PER_ENDPOINT)

    def _backoff_s(self, search: _Search, waiting: Sequence[Link]) -> float | None:
        """Open another round for the models whose failure may pass, and return the wait."""
        again = {link for link in search.tried if search.errors[link].fault in _PASSING}
        if search.retries >= self.catalog.settings.max_retries or not (again or waiting):
            return None
        search.tried -= again
        if not (links := self._untried(search)):
            return None
        backoff_s = FIRST_BACKOFF_S * 2**search.retries * random.uniform(1, 1 + JITTER)
        search.retries += 1
        return max(min(backoff_s, MAX_BACKOFF_S), min(map(self._wait_s, links)))

    async def _attempt(self, search: _Search, link: Link, ask: Ask) -> Completion | None:
        route, slot, started = search.route, self._pool(link).take(link.model), self._clock.now()
        route.calling = link.label
        if route.taken is not None:
            route.taken.add(link.label)
            search.claimed.add(link.label)
        try:
            completion = await self._caller.complete(link, slot.key, ask)
            if not (completion.text or completion.tool_calls):
                search.empty = completion
                raise CallError(
                    link.endpoint.url, Fault.USELESS, "gave an empty answer", "Try again."
                )
        except CallError as err:
            route.attempts.append(Attempt(link.label, self._clock.now() - started, fault=err.fault))
            _LOGGER.warning("%s %s", link.label, err.explained)
            await self._failed(search, link, slot, err, ask)
            if ask.shown:
                raise
            return None
        route.attempts.append(Attempt(link.label, self._clock.now() - started, completion.usage))
        await self.health.answered(link)
        return completion

    async def _failed(
        self, search: _Search, link: Link, slot: Slot, error: CallError, ask: Ask
    ) -> None:
        pool, fault = self._pool(link), error.fault
        search.errors[link] = error
        if pool.rotates and fault in _OF_THE_KEY:
            if fault is Fault.THROTTLED:
                pool.cool(slot, error.retry_after_s or COOLDOWN_S, link.model)
            else:
                pool.cool(slot, COOLDOWN_S)
            # Each key gets one try: the first may have cooled down by the time the last has failed.
            search.keys_refused[link] += 1
            if search.keys_refused[link] < len(link.endpoint.keys) and not pool.cooling_s(
                link.model
            ):
                return
            del search.keys_refused[link]
        elif error.retry_after_s:
            pool.hold(error.retry_after_s, link.model)
        search.renewed &= fault is not Fault.RETIRED
        struck = [link]
        if fault in (Fault.UNREACHABLE, Fault.KEY):
            struck = [each for each in search.links if each.endpoint == link.endpoint]
        search.tried.update(struck)
        search.errors |= dict.fromkeys(struck, error)
        search.hangs[link.endpoint] += fault is Fault.TIMEOUT
        # Neither an unsuitable request, nor having nothing to add to a result, is an illness.
        done = fault is Fault.USELESS and ask.messages[-1]["role"] == "tool"
        if not (done or fault in (Fault.TOO_LONG, Fault.BLIND)):
            await self.health.failed(struck, error)

    def _explain(self, search: _Search, answered: Link) -> None:
        route, label = search.route, answered.label
        if route.role and route.prefer and self.label(route.prefer) != label:
            why = "is not local" if route.local else "is unavailable"
            if self.label(route.prefer) not in route.avoid:
                route.note(
                    f"{self.label(route.prefer)} {why}, so {label} stood in as {route.role}."
                )
        for link in search.links[: search.links.index(answered)]:
            if (when := self._key_returns(link)) and link.endpoint != answered.endpoint:
                if not any(note.startswith("Every key") for note in route.notes):
                    name = link.endpoint.name
                    route.note(
                        f"Every key for {name} is cooling down, so {label} answered; {when}."
                    )
                break

    async def _report_retired(self, search: _Search, answered: Link) -> None:
        """Say so whenever a model that the owner named is gone, and another has answered."""
        named = {*self.catalog.named, self.catalog.find(self.catalog.settings.heavy or "")}
        for link in search.links[: search.links.index(answered)]:
            if link in named and (trouble := self.health.trouble(link)) and trouble.retired:
                report = (
                    f"The model {link.label} {trouble.problem}, so {answered.label} answered. "
                    "Name another model in the settings."
                )
                search.route.note(report)
                if link in search.errors:
                    await self.roster.tell_once(link.label, report)

    def _key_returns(self, link: Link) -> str | None:
        cooling_s = self._pool(link).cooling_s(link.model)
        trouble = self.health.trouble(link)
        if not cooling_s and trouble and trouble.fault == Fault.THROTTLED:
            cooling_s = trouble.until - self._clock.wall()
        return f"one returns in {span(cooling_s)}" if cooling_s and link.endpoint.keys else None

    def _summary(self, search: _Search) -> str:
        """Return one sentence on why nothing answered."""
        if not search.links:
            return "No model runs at home, so nothing was sent; check HERMES_LITE_LOCAL_URL."
        groups: dict[str, list[Link]] = {}
        untried = "is busy" if search.route.left_s > 0 else "was not asked in time"
        for link in search.links:
            error, trouble = search.errors.get(link), self.health.trouble(link)
            problem = error.explained if error else trouble.problem if trouble else untried
            groups.setdefault(problem, []).append(link)
        causes = ", ".join(f"{_who(links)} {problem}" for problem, links in groups.items())
        errors = list(search.errors.values())
        advice = errors[0].advice if errors and len(groups) == 1 else str(Advice.SEE_MODELS)
        if len({link.endpoint.url for link in search.links}) > 1:
            advice = advice.replace("its server is", "their servers are")
        waits = [(self._wait_s(link), link) for link in search.links if self._wait_s(link)]
        if waits:
            wait_s, link = min(waits, key=lambda each: each[0])
            cooling = link.endpoint.keys and self._pool(link).cooling_s(link.model)
            advice = f"{'A key returns' if cooling else 'Try again'} in {span(wait_s)}."
        kind = "local model" if search.route.local else "model"
        return f"No {kind} can answer just now: {causes}; {advice[:1].lower()}{advice[1:]}"


def _who(links: Sequence[Link]) -> str:
    """Name the models that share a problem: one by itself, or several by their servers."""
    if len(links) == 1 and links[0].endpoint.nim:
        return links[0].label
    return " and ".join(dict.fromkeys(link.endpoint.url for link in links))
