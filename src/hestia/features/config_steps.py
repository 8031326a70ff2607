"""Steps that write to Home Assistant's configuration, and say what is in their way."""

from collections.abc import Awaitable, Callable

from hestia.errors import CommandError
from hestia.features.base import Planned, Result, Shown, Situation, Step, Undoing, UnfitError
from hestia.home.config_files import ConfigFile, ConfigFileError


def obstacle(error: ConfigFileError | CommandError, view: Situation) -> str:
    """Return the sentence for what Home Assistant, or one of its files, would not take."""
    if isinstance(error, CommandError):
        return view.phrases.say("config_files.refused", detail=str(error))
    return view.phrases.say(error.phrase, **error.slots)


async def reachable(domain: str, view: Situation) -> ConfigFile:
    """Return a domain's file, or decline before anybody is asked for a yes."""
    file = ConfigFile(view.home, domain)
    try:
        await file.check()
    except (ConfigFileError, CommandError) as err:
        raise UnfitError(str(err), obstacle(err, view), sure=True) from err
    return file


def config_step(work: Callable[[], Awaitable[Result]], view: Situation, shows: Shown) -> Step:
    """Return the step that does some work, or says why nothing was changed."""

    async def run() -> Result:
        try:
            return await work()
        except (ConfigFileError, CommandError) as err:
            return Result(obstacle(err, view))

    return Step(run, shows)


def config_undo(work: Callable[[], Awaitable[Result]]) -> Undoing:
    """Return the same as an undo."""

    async def undo(view: Situation) -> Planned:
        return config_step(work, view, {})

    return undo
