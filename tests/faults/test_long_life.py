"""Hestia runs for a long time. benchmarks/year.py does this for a year."""

import gc
import weakref
from dataclasses import replace

import pytest

from benchmarks.family import open_family
from benchmarks.year import Held, growing, live
from evaluation.memory.household import SOMEONE
from hestia.origin import HTTP, Origin


async def test_nothing_piles_up_in_two_weeks_with_a_change_of_the_clocks():
    (first, second), done = await live(2, 2, {"retention": {"session_days": 1, "journal_days": 1}})

    assert (done["alarms"], done["restarts of HA"], done["renames"]) == (14, 2, 2)
    assert (second.tasks, second.files) == (first.tasks, first.files)
    assert second.rows < 1.5 * first.rows


def test_growth_is_told_from_noise():
    level = [Held(90, 800_000, houses, 10, 17, 900, 500) for houses in (2, 3)]
    leaking = [replace(each, objects=830_000, tasks=11) for each in level]

    assert growing(level, level[::-1]) == []
    assert growing(level, leaking) == ["objects", "tasks"]


async def is_freed(reference, talk):
    for _ in range(100):  # The rehearsal of the examples has to end.
        await talk.clock.expire(0.1)
    return reference() is None


@pytest.fixture
def no_collections():
    """`hestia serve` seldom collects in full, so no circle may hold anything large."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collections")
@pytest.mark.parametrize(
    "text", ["turn on the lights", "remind me in a week to stretch", "write a poem"]
)
async def test_a_turn_lets_go_of_the_house_as_it_was(household, text):
    talk = await household()
    await talk(text, Origin(HTTP, "never again"))
    old = weakref.ref(talk.app.understanding.situation(SOMEONE).index)
    talk.home.stop()
    talk.home.running = True
    await talk.clock.leap(4000)
    await talk("turn on the porch light")

    assert await is_freed(old, talk)


@pytest.mark.usefixtures("no_collections")
async def test_neither_a_connection_nor_a_circle_keeps_a_models_turn(household, model):
    call = {"domain": "light", "service": "turn_on", "entity_id": "light.kitchen_ceiling"}
    model.call("ha_call_service", call)
    model.say("Done.")
    talk = await household(env=model.environ)
    old = weakref.ref(talk.app.understanding.situation(SOMEONE).index)
    assert (await talk("do your trick for brightening the kitchen")).receipts
    talk.home.set("light.porch", attributes={"friendly_name": "Lantern"})
    await talk("turn on the lantern")

    assert await is_freed(old, talk)


async def test_an_idle_day_writes_a_few_pages():
    async with open_family() as family:
        await family.move_in()
        await family.leave(for_good=True)
        folder = family.talk.folder
        log = folder / "hestia.db-wal"
        await family.talk.app.store.read("PRAGMA wal_checkpoint(TRUNCATE)")
        copy = (folder / "hestia.db.backup").stat().st_ino
        await family.live(busy=False)

        assert log.stat().st_size < 3 * 4096
        assert (folder / "hestia.db.backup").stat().st_ino == copy
