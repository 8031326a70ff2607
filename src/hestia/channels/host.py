"""What a channel needs from the running profile that it serves."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from hestia.agent.agent import Agent
from hestia.agent.slash import SlashCommand
from hestia.config import Settings
from hestia.home.home import Home
from hestia.models.chain import Chain
from hestia.store import Store


class Host(Protocol):
    """One open profile. `hestia.app.App` is one."""

    @property
    def settings(self) -> Settings:
        """Return the profile's settings."""

    @property
    def store(self) -> Store:
        """Return its database."""

    @property
    def agent(self) -> Agent:
        """Return its agent."""

    @property
    def model(self) -> Chain | None:
        """Return its model, if one is set."""

    @property
    def home(self) -> Home | None:
        """Return its home, if it has a token for one."""

    @property
    def commands(self) -> Sequence[SlashCommand]:
        """Return the slash commands that its agent takes."""

    @property
    def checks(self) -> Mapping[str, Callable[[], Mapping[str, Any]]]:
        """Return its features' health checks."""
