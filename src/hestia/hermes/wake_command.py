"""`hermes wake`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from hestia.errors import HestiaError
from hestia.features.reminders.command import as_data, listing, receipt, run_command
from hestia.hermes import engine
from hestia.hermes.engine import Profile
from hestia.hermes.wake_service import open_reminders
from hestia.logs import harmless
from hestia.wake.asker import Asker
from hestia.wake.wakes import Kind, Wake


def set_up(parser: ArgumentParser) -> None:
    """Declare the verbs. With none, it lists."""
    verbs = parser.add_subparsers(dest="verb")
    add = verbs.add_parser("add", help="Schedule a note for the agent")
    add.add_argument("when", help='now, 18:00, +30m, +2h, +1d or "2030-12-01 08:15"')
    now = verbs.add_parser("now", help="Send the agent a note at once")
    now.set_defaults(when="now")
    for each in (add, now):
        each.add_argument("note", nargs="+")
        each.add_argument("--title", default="", help="What its notice says")
    lister = verbs.add_parser("list", help="Show the bound chat and the queue")
    lister.add_argument("--json", action="store_true", help="Print the queue as JSON")
    verbs.add_parser("cancel", help="Remove a wake").add_argument("id")
    verbs.add_parser("test", help="Send a test to the bound chat")


def run(arguments: Namespace) -> None:
    """Carry out a verb. Hermes ignores what this returns, so a failure exits."""
    try:
        text = engine.submit(_answer(engine.profile(), arguments)).result()
    except HestiaError as err:
        sys.exit(f"Error: {harmless(str(err))}")
    sys.stdout.write(f"{harmless(text)}\n")


async def _answer(profile: Profile, arguments: Namespace) -> str:
    reminders, asker = await open_reminders(profile), Asker()
    if arguments.verb in ("add", "now"):
        wake = Wake(Kind.NOTE, 0, " ".join(arguments.note), title=arguments.title)
        return await receipt(reminders, await reminders.schedule(arguments.when, wake, asker))
    if arguments.verb in ("cancel", "test"):
        typed = f"{arguments.verb} {getattr(arguments, 'id', '')}"
        return (await run_command(reminders, typed, asker)).text
    if getattr(arguments, "json", False):
        return json.dumps([as_data(wake) for wake in await reminders.waiting(asker)], indent=2)
    return await listing(reminders, asker, limit=None)
