"""`hestia memory`."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from hestia.cli.shared.options import json_option, load, profile_option
from hestia.cli.shared.running import with_store
from hestia.errors import HestiaError

if TYPE_CHECKING:
    from hestia.features.memory.service import Memory
    from hestia.memory.facts import Fact

T = TypeVar("T")


@click.group(invoke_without_command=True)
@profile_option
@click.pass_context
def memory(ctx: click.Context) -> None:
    """See and change what Hestia remembers."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_)


@memory.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """List every fact, private ones too."""
    _show(_with_memory(lambda memory: memory.everything()), as_json, "Nothing is remembered yet.")


@memory.command()
@click.argument("words", nargs=-1, required=True)
@json_option
@profile_option
def search(words: tuple[str, ...], as_json: bool) -> None:
    """Find the facts with any of the words, the best first."""
    from hestia.features.memory.service import ranked

    facts = ranked(" ".join(words), _with_memory(lambda memory: memory.everything()))
    _show(facts, as_json, "No fact has any of those words.")


@memory.command()
@click.argument("words", nargs=-1)
@click.option("--id", "number", type=int, metavar="NUMBER", help="Remove this archived fact.")
@click.option("--all", "every", is_flag=True, help="Remove every fact that matches.")
@click.option("-y", "--yes", is_flag=True, help="Remove a person's fact without asking.")
@profile_option
def remove(words: tuple[str, ...], number: int | None, every: bool, yes: bool) -> None:
    """Forget the one fact that has all of the words."""
    from hestia.features.memory.service import matches
    from hestia.logs import one_line
    from hestia.memory.terms import names
    from hestia.origin import TERMINAL, Origin

    if bool(words) == (number is not None):
        raise click.UsageError("Give some of the fact's words, or its --id.")

    async def forget(memory: "Memory") -> "list[Fact]":
        facts, text, caller = await memory.everything(), " ".join(words), Origin(TERMINAL)
        found = matches(text, facts) if words else [f for f in facts if f.id == number]
        found = memory.narrowed(text, [fact for fact in found if names(text, fact.text)])
        if not found:
            raise HestiaError("No fact matches. See `hestia memory list`.")
        if len(found) > 1 and not every:
            _show(found)
            raise HestiaError(
                f"{len(found)} facts match, so none was removed. Give more words, or --all."
            )
        if (caution := await memory.caution(found, caller)) and not yes:
            _show(found)
            click.confirm(f"{one_line(caution)} Remove it?", abort=True)
        await memory.remove(found, caller, confirmed=True)
        return found

    for fact in _with_memory(forget):
        click.echo(f"Removed: {one_line(fact.text)}")


@memory.command("import")
@click.argument("file", type=click.Path(path_type=Path), default="~/.hermes_lite/memory.db")
@profile_option
def import_(file: Path) -> None:
    """Copy in Hermes-Lite's memory.db (~/.hermes_lite/memory.db)."""
    from hestia.logs import one_line
    from hestia.memory.facts import FactError
    from hestia.memory.lite import read_lite

    facts = read_lite(file.expanduser())

    async def copy(memory: "Memory") -> list[bool]:
        outcomes = []
        for fact in facts:
            try:
                outcomes.append(await memory.add(fact))
            except FactError as err:
                click.echo(f"Left out {one_line(fact.text)[:60]!r}: {err}", err=True)
        return outcomes

    outcomes = _with_memory(copy)
    click.echo(f"Imported {sum(outcomes)} of {len(facts)}; {outcomes.count(False)} already known.")
    if len(outcomes) < len(facts):
        raise SystemExit(1)


def _with_memory(work: "Callable[[Memory], Awaitable[T]]") -> T:
    from hestia.features.memory.service import Memory

    settings = load()
    home = settings.directory
    return with_store(home, lambda store: work(Memory(home, settings.memory, store)))


def _show(facts: "Sequence[Fact]", as_json: bool = False, otherwise: str = "") -> None:
    import json
    from dataclasses import asdict

    from hestia.logs import one_line

    if as_json:
        click.echo(json.dumps([asdict(fact) for fact in facts]))
        return
    lines = (
        f"{f'#{fact.id}' if fact.id else f'{fact.target.upper()}.md':9}  {one_line(fact.text)}"
        + (f"  [private to {one_line(fact.owner)}]" if fact.owner else "")
        for fact in facts
    )
    click.echo("\n".join(lines) or otherwise)
