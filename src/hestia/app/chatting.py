"""Wire Telegram, Discord and Slack."""

from functools import partial

from hestia.agent.agent import Agent
from hestia.app.parts import Parts, Role
from hestia.channels.chats.inbox import Inbox
from hestia.channels.chats.link import Link
from hestia.channels.chats.service import Account, accounts


async def add(parts: Parts) -> None:
    """Connect each chat app that has a token. Two processes on one token would both answer."""
    if parts.role is not Role.SERVE:
        return
    for account in accounts(parts.settings.chats):
        link = Link(account, parts.session)
        parts.scheduler.routes.couriers[account.channel] = link
        parts.checks[account.channel] = link.health
        parts.starters.append(partial(_start, parts, account, link))


async def _start(parts: Parts, account: Account, link: Link, agent: Agent) -> None:
    inbox = Inbox(account, link, agent, parts.conversations, parts.commands, parts.store, parts.pin)
    await parts.stack.enter_async_context(link.running(inbox.take, inbox.commands))
    parts.stack.push_async_callback(inbox.close)
