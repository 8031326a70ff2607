"""The home, as the rest of Hestia uses it: read the mirror, and act through the policy."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple, Self
from urllib.parse import quote, urlencode

import aiohttp

from hestia.background import keep_doing
from hestia.config.home import HomeSettings
from hestia.errors import CommandError, HomeUnreachableError, RefusedError, StoreError
from hestia.home.actions import Action, Basis
from hestia.home.fields import MISSING_FIELD
from hestia.home.house import Area, House, domain_of
from hestia.home.journal import Journal
from hestia.home.link import Link, Live, Saved, Timing
from hestia.home.mirror import StateListener
from hestia.home.observer import SLOW_WAIT_S, perform
from hestia.home.policy import Policy, Review
from hestia.home.receipts import Receipt, Report, Status
from hestia.home.satellites import before_announcing
from hestia.home.scripts import Config, read_contents
from hestia.home.sensitivity import guards_the_house
from hestia.home.triggers import Triggers
from hestia.origin import Origin

_LOGGER = logging.getLogger(__name__)

CONFIG_TIMEOUT_S = 2
STARTING_S = 120
"""How long unattended work waits for a Home Assistant that is still starting."""
STARTING_POLL_S = 0.25
CAMERA_PATH = "/api/camera_proxy/"
SNAPSHOT_TIMEOUT_S = 12


class Picture(NamedTuple):
    """An image, and its media type."""

    kind: str
    data: bytes

    @property
    def file_name(self) -> str:
        """Return a name from which a chat app can tell the type."""
        return self.kind.replace("/", ".")


class Home:
    """One Home Assistant. Entering starts the link in the background."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        settings: HomeSettings,
        journal: Journal,
        *,
        timing: Timing | None = None,
        saved: Saved | None = None,
    ) -> None:
        self.policy = Policy(settings)
        self.journal = journal
        self._session = session
        self._link = Link(session, settings, timing or Timing(), saved)
        self._triggers = Triggers()
        self._acting: set[asyncio.Task[Any]] = set()
        self._linking: asyncio.Task[None]

    async def __aenter__(self) -> Self:
        self._linking = asyncio.create_task(keep_doing(self._link.run))
        return self

    async def __aexit__(self, *_: object) -> None:
        # Closing the link ends each observation, which then writes its receipts.
        self._linking.cancel()
        await asyncio.gather(self._linking, *self._acting, return_exceptions=True)

    @property
    def settings(self) -> HomeSettings:
        """Return the settings, with the address and the token that are now in use."""
        return self._link.settings

    @property
    def connected(self) -> bool:
        """Return whether the mirror is live."""
        return self._link.live is not None

    @property
    def problem(self) -> HomeUnreachableError | None:
        """Return why the mirror is not live."""
        return self._link.problem

    @property
    def last_house(self) -> House | None:
        """Return the newest mirror, for its names and its time zone. Its states may be old."""
        return self._link.last_house

    def listen(self, listener: StateListener) -> Callable[[], None]:
        """Report each change of state, and after an outage what it hid. Returns a way to stop."""
        return self._link.listen(listener)

    async def ready(self) -> House:
        """Return the live mirror. Raises `HomeUnreachableError`, and never returns a stale one."""
        return (await self._link.ready()).house

    async def current(self) -> House:
        """Do as `ready` does, once Home Assistant has shown that the link has not stalled."""
        live = await self._link.ready()
        try:
            async with asyncio.timeout(self.settings.wait_s):
                await live.connection.request("ping")  # Every earlier change arrives before this.
        except TimeoutError as err:
            raise HomeUnreachableError("Home Assistant does not answer. Is it overloaded?") from err
        return live.house

    async def started(self) -> None:
        """Wait while Home Assistant is starting: it answers long before its devices are there."""
        with suppress(HomeUnreachableError, TimeoutError):
            async with asyncio.timeout(STARTING_S):
                while (await self.ready()).info.starting:  # noqa: ASYNC110 (the mirror has no event)
                    await asyncio.sleep(STARTING_POLL_S)

    def on_link(self, listener: Callable[[], None]) -> None:
        """Report each time that the link is back after it had failed."""
        self._link.recoveries.append(listener)

    def on_refresh(self, listener: Callable[[], None]) -> None:
        """Report each time that names, places or the language may have changed."""
        self._link.refreshes.append(listener)

    async def logbook(self, entity_id: str, since: float) -> list[dict[str, Any]]:
        """Return Home Assistant's record of an entity's changes. Raises `HomeError`."""
        start = datetime.fromtimestamp(since, UTC).isoformat()
        return list(
            await self.query("logbook/get_events", start_time=start, entity_ids=[entity_id])
        )

    async def query(self, command: str, **fields: Any) -> Any:
        """Return the result of a WebSocket command that moves no device. Raises `HomeError`."""
        return await (await self._link.ready()).connection.request(command, **fields)

    async def events(self, entity_id: str, start: datetime, end: datetime) -> list[dict[str, Any]]:
        """Return a calendar's events with their ids, which no service gives. Raises `HomeError`."""
        self.policy.read(await self.ready(), entity_id)
        span = urlencode({"start": start.isoformat(), "end": end.isoformat()})
        try:
            async with asyncio.timeout(SLOW_WAIT_S):
                found = await self._get(f"calendars/{entity_id}?{span}")
        except (aiohttp.ClientError, OSError, ValueError) as err:
            raise CommandError("unreadable", f"{entity_id} cannot be read.") from err
        if not isinstance(found, list):
            raise CommandError("unreadable", f"{entity_id} cannot be read.")
        return found

    async def snapshot(self, camera: str) -> Picture | None:
        """Return what an exposed camera sees, or None if it gives no picture."""
        if not self.policy.read(await self.current(), camera).available:
            return None  # Home Assistant would serve whatever frame it had last.
        with suppress(aiohttp.ClientError, OSError):
            async with self._session.get(
                f"{self.settings.url}{CAMERA_PATH}{camera}?width=1280&height=720",
                headers={"Authorization": f"Bearer {self.settings.token}"},
                timeout=aiohttp.ClientTimeout(total=SNAPSHOT_TIMEOUT_S),
                ssl=self.settings.verify_ssl,
                allow_redirects=False,
            ) as response:
                kind = response.content_type.replace("/jpg", "/jpeg")
                if response.status == 200 and kind.startswith("image/"):
                    return Picture(kind, await response.read())
        return None

    async def recorded(self, entity_id: str, since: float) -> list[tuple[float, str]]:
        """Return an entity's states and their times, from the one at `since`, measurements too."""
        live = await self._link.ready()
        found = await live.connection.request(
            "history/history_during_period",
            start_time=datetime.fromtimestamp(since, UTC).isoformat(),
            entity_ids=[entity_id],
            minimal_response=True,
            no_attributes=True,
        )
        return [(each["lu"], each["s"]) for each in found.get(entity_id, ())]

    async def review(self, actions: Sequence[Action], origin: Origin, basis: Basis) -> list[Review]:
        """Put actions to the policy without sending them. Raises as `Policy.authorise` does."""
        return await self._review(await self._link.ready(), actions, origin, basis)

    async def act(
        self,
        actions: Sequence[Action],
        origin: Origin,
        basis: Basis,
        *,
        wait_s: float | None = None,
    ) -> list[Report]:
        """Carry out the actions, all of them or none, and report on each.

        Raises `ConfirmationNeededError` or `HomeUnreachableError` only if nothing was sent.
        """
        await before_announcing(lambda: self.last_house, actions, origin, basis)
        live = await self._link.ready()
        try:
            reviews = await self._review(live, actions, origin, basis)
        except RefusedError as err:
            reports = [self._refusal(live.house, action, err) for action in actions]
            await self._record(reports, live.house, origin, basis)
            return reports
        # What was sent must reach the journal, even if the turn is cancelled meanwhile.
        task = asyncio.create_task(
            self._carry_out(live, reviews, origin, basis, wait_s or self.settings.wait_s)
        )
        self._acting.add(task)
        task.add_done_callback(self._acting.discard)
        return await asyncio.shield(task)

    async def _review(
        self, live: Live, actions: Sequence[Action], origin: Origin, basis: Basis
    ) -> list[Review]:
        house, reviews = live.house, []
        fetch = partial(self._config, live)
        for action in actions:
            review = self.policy.review(house, action, basis)
            contents = await read_contents(house, review, fetch)
            set_off = await self._triggers.set_off(house, review, contents, fetch)
            reviews.append(self.policy.weigh(house, review, contents, set_off))
        self.policy.authorise(reviews, origin, basis)
        return reviews

    async def _carry_out(
        self, live: Live, reviews: list[Review], origin: Origin, basis: Basis, wait_s: float
    ) -> list[Report]:
        touched = [key for review in reviews for key in live.house.reach(review.affected)]
        room = room_of(origin, live.house)
        place = room.name if room else None
        asker = {"user_id": origin.user_id, "name": origin.user_name, "room": place}
        steps = (perform(self._link, live, review, wait_s, asker) for review in reviews)
        if len(reviews) == 1 or len(touched) > len(set(touched)):
            reports = [await step for step in steps]
        else:
            reports = await asyncio.gather(*steps)
        await self._record(reports, live.house, origin, basis)
        return [self._as_seen(live.house, report) for report in reports]

    def _as_seen(self, house: House, report: Report) -> Report:
        """Leave out a group's hidden members. They still count towards its status."""
        receipts = (
            replace(
                each,
                members=tuple(
                    m for m in each.members if self.policy.sees(house, m.entity_id or "")
                ),
            )
            for each in report.receipts
        )
        return replace(report, receipts=tuple(receipts))

    def _refusal(self, house: House, action: Action, error: RefusedError) -> Report:
        def receipt(entity_id: str | None) -> Receipt:
            seen = entity_id is not None and self.policy.sees(house, entity_id)
            state = house.states[entity_id] if entity_id and seen else None
            return Receipt(action, entity_id, Status.REFUSED, state, state, str(error), error.rule)

        receipts = tuple(map(receipt, action.entity_ids or (None,)))
        return Report(receipts, wrote=error.rule != MISSING_FIELD)

    async def _record(
        self, reports: Sequence[Report], house: House, origin: Origin, basis: Basis
    ) -> None:
        receipts = [each for report in reports if report.wrote for each in report.receipts]
        if not receipts:
            return
        room = room_of(origin, house)
        try:
            await self.journal.record(receipts, origin, basis, room.name if room else None)
        except StoreError as err:
            # The device has moved. Saying that it failed would invite a second try.
            _LOGGER.error("An action is missing from the journal. %s", err)

    async def _config(self, live: Live, entity_id: str) -> Config | None:
        """Return how a script, an automation or a scene is written. Only an administrator may."""
        if not live.house.info.admin:
            return None
        domain = domain_of(entity_id)
        with suppress(CommandError, aiohttp.ClientError, OSError, ValueError, TypeError):
            async with asyncio.timeout(CONFIG_TIMEOUT_S):
                if domain == "scene":
                    return await self._scene_config(live.house, entity_id)
                found = await live.connection.request(f"{domain}/config", entity_id=entity_id)
                return dict(found["config"])
        return None

    async def _scene_config(self, house: House, entity_id: str) -> Config | None:
        """Look inside a scene that holds a lock or the like, so that locking up needs no yes."""
        scene_id = house.states[entity_id].attributes.get("id")
        if not scene_id or not any(guards_the_house(house, k) for k in house.reach([entity_id])):
            return None
        return dict(await self._get(f"config/scene/config/{quote(str(scene_id), safe='')}"))

    async def _get(self, path: str) -> Any:
        async with self._session.get(
            f"{self.settings.url}/api/{path}",
            headers={"Authorization": f"Bearer {self.settings.token}"},
            ssl=self.settings.verify_ssl,
            allow_redirects=False,
        ) as response:
            return await response.json()


def room_of(origin: Origin, house: House) -> Area | None:
    """Return the room that a request came from."""
    return (
        house.areas.get(origin.area_id or "")
        or house.area_of(origin.satellite_id or "")
        or house.area_at(origin.device_id)
    )
