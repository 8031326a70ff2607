"""The database, or the machine, has missed some of what happened."""

import asyncio
import shutil
import subprocess
import time

import pytest

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.store import Store
from hestia.wake import jumps
from hestia.wake.queue import Done, Queue
from hestia.wake.runner import Runner
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import Call, Kind, Wake
from hestia.wake.watches import Watches
from hestia.wake.zones import Zones
from tests.store.test_backup import backup, restore
from tests.support.hestia import Talk, running, until

PHONE = {"HASS_HOME_CHANNEL": "phone"}


async def drained(app):
    async with asyncio.timeout(60):
        while await app.scheduler.queue.waiting():
            await asyncio.sleep(0.02)


def told(hass):
    return " ".join(each["message"] for each in hass.commands("notify.phone"))


async def test_a_restored_backup_repeats_no_action_and_opens_no_door(hass, hestia_home, tmp_path):
    async with running(hestia_home, hass.env) as talk:
        await talk.app.home.ready()
        for sentence in (
            "unlock the front door in an hour",
            "when the kitchen window opens, unlock the front door",
        ):
            assert (await talk(sentence)).needs_answer
            await talk("yes")
        await talk("turn on the desk lamp in an hour")
        queue, calls = talk.app.scheduler.queue, (Call("light", "toggle", ("light.porch",)),)
        await queue.add(Wake(Kind.ACTION, time.time(), "toggle the porch light", calls=calls))
        assert backup(tmp_path).exit_code == 0
    restore(tmp_path)

    async with open_app(load_settings(hestia_home, environ=hass.env | PHONE), Role.SERVE) as app:
        await app.home.ready()
        queue = app.scheduler.queue
        assert [watch.paused for watch in await Watches(queue).all()] == [True]
        queue.clock = lambda: time.time() + 3600
        await until(lambda: "restored from a backup" in str(hass.ws("persistent_notification/get")))
        await drained(app)

    assert {each["entity_id"] for each in hass.commands()} == {"light.desk_lamp", "notify.phone"}
    assert "toggle the porch light" in told(hass)
    assert "unlock the Front Door" in told(hass)


UNLOCKS = (
    "unlock the front door in an hour",
    "when the kitchen window opens, unlock the front door",
)
# How to copy the home directory, $1, and how to put the copy back.
MEANS = {
    "add-on backup": ('tar -cf copy -C "$1" .', 'rm -r "$1"; mkdir "$1"; tar -xpf copy -C "$1"'),
    "copied over the top": ('cp -a "$1" copy', 'cp -a copy/. "$1"'),
    "moved into place": ('cp -r "$1" copy', 'rm -r "$1"; mv copy "$1"'),
    "the database alone": ('cp -p "$1/hestia.db" copy', 'cp -p copy "$1/hestia.db"'),
}


async def set_unlocks(hass, folder):
    async with running(folder, hass.env) as talk:
        for sentence in UNLOCKS:
            assert (await talk(sentence)).needs_answer
            await talk("yes")


@pytest.mark.parametrize(("save", "put_back"), MEANS.values(), ids=MEANS)
async def test_no_restore_brings_back_a_cancelled_unlock(
    hass, hestia_home, tmp_path, save, put_back
):
    hass.call("persistent_notification.dismiss_all")
    await set_unlocks(hass, hestia_home)
    subprocess.run(["sh", "-ec", save, "sh", hestia_home], cwd=tmp_path, check=True)
    async with running(hestia_home, hass.env) as talk:
        [wake] = await talk.app.scheduler.queue.waiting()
        assert (await talk(f"/wakes cancel {wake.id}")).text.startswith("Cancelled")
    subprocess.run(["sh", "-ec", put_back, "sh", hestia_home], cwd=tmp_path, check=True)

    async with open_app(load_settings(hestia_home, environ=hass.env | PHONE), Role.SERVE) as app:
        await app.home.ready()
        app.scheduler.queue.clock = lambda: time.time() + 3600
        await drained(app)
        assert hass.commands("lock.front_door") == []
        assert [watch.paused for watch in await Watches(app.scheduler.queue).all()] == [True]
        await until(lambda: "restored from a backup" in str(hass.ws("persistent_notification/get")))


async def test_a_restart_a_backup_and_a_move_are_no_restore(hass, tmp_path):
    (first := tmp_path / "first").mkdir()
    await set_unlocks(hass, first)
    shutil.copytree(first, tmp_path / "copy")
    moved = first.rename(tmp_path / "moved")

    async with open_app(load_settings(moved, environ=hass.env), Role.SERVE) as app:
        await app.home.ready()
        assert [watch.paused for watch in await Watches(app.scheduler.queue).all()] == [False]
        app.scheduler.queue.clock = lambda: time.time() + 3600
        await until(lambda: hass.commands("lock.front_door"))


async def test_a_paused_machine_keeps_each_length_and_unlocks_no_door(
    hass, hestia_home, monkeypatch, caplog
):
    ahead_s, real = [0], time.time
    monkeypatch.setattr(time, "time", lambda: real() + ahead_s[0])
    async with open_app(load_settings(hestia_home, environ=hass.env | PHONE), Role.SERVE) as app:
        await app.home.ready()
        talk, queue = Talk(app), app.scheduler.queue
        queue.clock = time.time
        for sentence in ("unlock the front door in an hour", "yes", "/wakes add +1h stretch"):
            await talk(sentence)
        ahead_s[0] = 8 * 3600
        await until(lambda: caplog.text.count("The clock has jumped") == 2)
        assert [round((w.at - time.time()) / 3600) for w in await queue.waiting()] == [1, 1]

        queue.clock = lambda: time.time() + 3600
        await drained(app)

    assert hass.commands("lock.front_door") == []
    assert "unlock the Front Door" in told(hass)


async def test_a_lane_that_is_busy_through_a_jump_starts_nothing_early(hestia_home):
    now, handled = [time.time()], []

    async def handle(wake):
        handled.append(wake.note)
        now[0] += DAY_S
        return Done()

    async with Store(hestia_home / "hestia.db") as store:
        queue = Queue(store, lambda: now[0])
        await queue.add(Wake(Kind.REMINDER, now[0], "due"))
        await queue.add(Wake(Kind.REMINDER, now[0] + 600, "counting down", relative=True))
        runner = Runner(queue, None, handle, Zones(store, "UTC"))
        runner.running, runner._checked_at = True, now[0]
        await runner._drain(":")

    assert handled == ["due"]


async def test_a_clock_that_once_ran_ahead_brings_no_day_back(hestia_home):
    now = [time.time()]
    async with Store(hestia_home / "hestia.db") as store:
        queue, start = Queue(store, lambda: now[0]), now[0]
        await queue.add(Wake(Kind.JOB, start, repeat=Schedule(start, DAY_S)))
        for now[0], days in ((start + 3650 * DAY_S, 1), (start + DAY_S, 2)):
            [wake] = await queue.waiting(Kind.JOB)
            await queue.finish(wake, Done(), start + days * DAY_S)
        now[0] -= 1800  # A boot with the time that was last saved.
        await jumps.Jumps(queue, lambda *_: True).recall(Zones(store, "UTC"))

        assert [wake.at for wake in await queue.waiting(Kind.JOB)] == [start + 2 * DAY_S]
