"""The household's routes, in front of a home in memory."""

from contextlib import AsyncExitStack, nullcontext

import aiohttp
import pytest

from hestia.channels.http.server import serving
from hestia.origin import HTTP, Origin

KEY = "household-key-0123456789"


class RefusalError(Exception):
    def __init__(self, status, error):
        super().__init__(f"{status} {error['code']}: {error['message']}")


class User:
    """`await user("wakes")` runs an operation, and `user.origin` is them in Assist."""

    def __init__(self, session, name=None, admin=False):
        self.session = session
        self.caller = {"user_id": f"id-{name}", "user_name": name, "admin": admin} if name else {}
        self.origin = Origin(HTTP, chat=name, **self.caller)

    async def __call__(self, operation, /, **arguments):
        body = {"caller": self.caller, **arguments}
        async with self.session.post(f"/v1/household/{operation}", json=body) as response:
            answer = await response.json()
        if response.status != 200:
            raise RefusalError(response.status, answer["error"])
        return answer

    def refused(self, why):
        return pytest.raises(RefusalError, match=why)

    async def wakes(self):
        return (await self("wakes"))["wakes"]

    async def activity(self, **arguments):
        return (await self("activity", **arguments))["entries"]


@pytest.fixture
def setup():
    """More arguments for `household`."""
    return {}


@pytest.fixture
async def talk(household, setup):
    env = {"API_SERVER_PORT": "0", "API_SERVER_KEY": KEY, **setup.get("env", {})}
    return await household(**{**setup, "env": env})


@pytest.fixture
async def session(talk):
    async with AsyncExitStack() as stack:
        app = talk.app
        url = await stack.enter_async_context(serving(app.settings, lambda _: nullcontext(app)))
        headers = {"Authorization": f"Bearer {KEY}"}
        yield await stack.enter_async_context(aiohttp.ClientSession(url, headers=headers))


@pytest.fixture
def ada(session):
    """An administrator."""
    return User(session, "Ada", admin=True)


@pytest.fixture
def sam(session):
    return User(session, "Sam")


@pytest.fixture
def nobody(session):
    """The household itself, as an entity asks."""
    return User(session)
