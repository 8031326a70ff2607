"""`hestia ask`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import with_app

if TYPE_CHECKING:
    from hestia.agent.events import Reply


@click.command()
@click.argument("text", nargs=-1, required=True)
@json_option
@profile_option
def ask(text: tuple[str, ...], as_json: bool) -> None:
    """Say one thing, and print the reply.

    Exits with 1 if the turn failed.
    """
    import json

    from hestia.channels import terminal

    sentence = " ".join(text).strip()
    if not sentence:
        raise click.ClickException('There is nothing to say. Try: hestia ask "is the door locked"')
    turn = terminal.run_turn if as_json else terminal.say
    reply = with_app(lambda app: turn(app, sentence))
    if as_json:
        click.echo(json.dumps(_describe(reply)))
    elif reply.needs_answer:
        click.echo("`ask` ends after one turn. To answer, say it again in `hestia`.", err=True)
    if terminal.failed(reply):
        raise SystemExit(1)


def _describe(reply: "Reply") -> dict[str, object]:
    receipts = [
        {
            "entity_id": receipt.entity_id,
            "name": receipt.name,
            "service": receipt.action.name,
            "status": receipt.status,
            "before": receipt.before and receipt.before.state,
            "after": receipt.after and receipt.after.state,
            "detail": receipt.detail,
        }
        for receipt in reply.receipts
    ]
    return {
        "text": reply.text,
        "notes": list(reply.notes),
        "outcome": reply.outcome,
        "error": reply.error,
        "needs_answer": reply.needs_answer,
        "used_model": reply.used_model,
        "receipts": receipts,
        "usage": {
            "prompt_tokens": reply.usage.prompt_tokens,
            "completion_tokens": reply.usage.completion_tokens,
        },
    }
