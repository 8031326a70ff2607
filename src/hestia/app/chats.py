"""Wire Telegram, Discord and Slack."""

from functools import partial

from hestia.agent.agent import Agent
from hestia.app.wiring import Role, Wiring
from hestia.channels.chats.inbox import Inbox
from hestia.channels.chats.link import Link
from hestia.channels.chats.service import Account, accounts


async def add(wiring: Wiring) -> None:
    """Connect each chat app that has a token. Two processes on one token would both answer."""
    if wiring.role is not Role.SERVE:
        return
    for account in accounts(wiring.settings.chats):
        link = Link(account, wiring.session, wiring.home)
        wiring.scheduler.routes.couriers[account.channel] = link
        wiring.checks[account.channel] = link.health
        wiring.starters.append(partial(_start, wiring, account, link))


async def _start(wiring: Wiring, account: Account, link: Link, agent: Agent) -> None:
    inbox = Inbox(
        account, link, agent, wiring.conversations, wiring.commands, wiring.store, wiring.pin
    )
    await wiring.stack.enter_async_context(link.running(inbox.take, inbox.commands))
    wiring.stack.push_async_callback(inbox.close)
