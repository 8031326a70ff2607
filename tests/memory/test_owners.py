"""A fact that the household shares still belongs to whoever told it."""

import asyncio
from dataclasses import replace

import pytest
from click.testing import CliRunner

from hestia.cli import main
from hestia.origin import HTTP, Origin
from tests.support.hestia import running

ADA = Origin(HTTP, chat="1", user_id="1", user_name="Ada")
BO = Origin(HTTP, chat="2", user_id="2", user_name="Bo")
KITCHEN = Origin(HTTP, chat="3", satellite_id="assist_satellite.kitchen")


@pytest.fixture
async def talk(hestia_home, model):
    async with running(hestia_home, model.environ) as started:
        await started("remember for everyone that the bins go out on Tuesday", ADA)
        yield started


async def known(talk):
    return "Tuesday" in (await talk("/memory", BO)).text


@pytest.mark.parametrize("other", [BO, KITCHEN, replace(BO, admin=True)])
async def test_forgetting_what_another_told_asks_and_names_them(talk, other):
    assert "Ada told me that. Should I" in (await talk("forget about the bins", other)).text
    assert await known(talk)

    await talk("forget about the bins", other)
    await talk("yes", other)

    assert not await known(talk)


async def test_nobody_is_asked_about_their_own_or_the_households(talk):
    await talk("remember that the cat is Miso", KITCHEN)

    assert (await talk("forget the cat", BO)).text.startswith("I've forgotten")
    assert (await talk("forget the bins", ADA)).text.startswith("I've forgotten")
    await talk("remember that the bins go out on Tuesday", KITCHEN)
    assert (await talk("forget the bins", BO)).text.startswith("I've forgotten")


async def test_my_means_mine(talk):
    await talk("remember for everyone that my shift ends at six", ADA)
    await talk("remember for everyone that my shift ends at two", BO)

    assert 'forgotten "my shift ends at two' in (await talk("forget my shift", BO)).text


@pytest.mark.parametrize("action", ["remove", "replace"])
async def test_a_model_asks_too_and_is_refused_unattended(talk, model, action):
    call = {"action": action, "old_text": "bins", "content": "the bins go out on Friday"}
    model.call("memory", call)
    assert "Ada told me that" in (await talk("tidy your notes", KITCHEN)).text

    model.call("memory", call)
    model.say("I could not.")
    await talk("tidy your notes", replace(BO, present=False))
    await talk("forget the bins", replace(BO, present=False))

    assert await known(talk)


async def test_the_shell_asks_too(talk):
    async def remove(*arguments, answer=None):
        command = ["memory", "remove", *arguments]
        return await asyncio.to_thread(CliRunner().invoke, main, command, input=answer)

    assert "Ada told me that" in (await remove("bins", answer="n\n")).output
    assert await known(talk)
    assert (await remove("--yes", "bins")).exit_code == 0
    assert not await known(talk)
