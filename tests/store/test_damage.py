"""A damaged database is set aside, and its backup takes its place."""

import asyncio
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from hestia.agent.choices import Choice, Choices, Place
from hestia.agent.events import Request
from hestia.agent.sessions import Sessions
from hestia.cli import main
from hestia.errors import StoreError
from hestia.home.journal import Journal
from hestia.store import Store, damage
from hestia.wake.queue import Queue
from hestia.wake.wakes import Kind, Wake
from tests.store.record import ADA, FORMATS, PRIVATE

PAGE_BYTES = 4096
WAKES = 10


@pytest.fixture
def path(hestia_home):
    """A database that has been in use, and has gained one wake since its backup."""
    shutil.copy(min(FORMATS.glob("*.db")), hestia_home / "hestia.db")

    async def bring_up_to_date():
        async with Store(hestia_home / "hestia.db") as store:
            await store.examine()
            await Queue(store).add(Wake(Kind.REMINDER, 1e10, "since the backup"))

    asyncio.run(bring_up_to_date())
    return hestia_home / "hestia.db"


def scribble(path, offset, size=PAGE_BYTES):
    """Do it from another process: closing the file here would drop SQLite's locks."""
    where = (f"of={path}", "bs=1", f"seek={offset}", "conv=notrunc")
    subprocess.run(["dd", *where], input=b"\xff" * size, check=True, capture_output=True)


def page_of(path, table):
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (db.execute(sql, (table,)).fetchone()[0] - 1) * PAGE_BYTES


def kept(path):
    """Return the one database that was set aside, and the report on it."""
    [report] = damage.reports(path)
    return report.with_name(path.name), report.read_text()


async def count(store, table):
    return (await store.read(f"SELECT count(at) FROM {table} NOT INDEXED"))[0][0]


CHECK, KEPT = (WAKES - 1, "Please check the reminders"), (WAKES, "could still be read")
HARM = {
    "header": (lambda path: scribble(path, 0, 100), *CHECK),
    "format": (lambda path: scribble(path, 60, 1), *KEPT),
    "cut short": (lambda path: os.truncate(path, page_of(path, "wakes")), *CHECK),
    "emptied": (lambda path: os.truncate(path, 0), *CHECK),
    "garbled": (lambda path: scribble(path, path.read_bytes().index(b'"note":"since'), 1), *CHECK),
    "journal": (lambda path: scribble(path, page_of(path, "journal")), *KEPT),
    "index": (lambda path: scribble(path, page_of(path, "wakes_by_kind")), *KEPT),
}


@pytest.mark.parametrize(("harm", "wakes", "words"), HARM.values(), ids=HARM)
async def test_it_is_kept_as_it_was_and_the_backup_takes_its_place(path, harm, wakes, words):
    harm(path)
    before = path.read_bytes()

    async with Store(path) as store:
        await store.examine()
        assert await count(store, "wakes") == wakes
        assert await count(store, "journal")
        await Queue(store).add(Wake(Kind.REMINDER, 1))
        await store.examine()

    file, report = kept(path)
    assert file.read_bytes() == before
    assert re.search(f"gone back to its backup of 2.*{words}", report)
    assert {each.stat().st_mode & 0o777 for each in (path, Path(f"{path}.backup"))} == {0o600}
    assert file.parent.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(("old", "new"), [("{", "!"), ("role", "rold"), ("content", "contest")])
async def test_a_garbled_turn_or_receipt_is_passed_over(path, old, new):
    def garble(db):
        db.execute("UPDATE turns SET messages = replace(messages, ?, ?)", (old, new))
        db.execute("UPDATE journal SET data = '{!' WHERE id = 1")

    turn = [{"role": "user", "content": "Hello"}]
    async with Store(path) as store:
        await store.write(garble)
        await Sessions(store).add(ADA.chat, turn)

        assert await Sessions(store).turns(ADA.chat) == [turn]
        assert len(await Journal(store).recent(100)) == await count(store, "journal") - 1


async def test_damage_anywhere_leaves_a_database_that_works(path, tmp_path):
    sound, chance = path.read_bytes(), random.Random(9)
    for number in range(30):
        start, size = chance.randrange(len(sound)), chance.choice((8, 500, 9000))
        copy = tmp_path / f"{number}.db"
        copy.write_bytes(sound[:start] + chance.randbytes(size) + sound[start + size :])
        async with Store(copy) as store:
            await store.examine()
            await Queue(store).add(Wake(Kind.REMINDER, 1))
            assert await Queue(store).waiting()
            await store.examine()
        assert len(damage.reports(copy)) <= 1


async def test_damage_that_is_met_in_use_moves_every_user_on(path):
    scribble(path, page_of(path, "journal"))
    async with Store(path) as one, Store(path) as other:
        await Queue(other).add(Wake(Kind.REMINDER, 1, "before"))
        version = await other.version()

        with pytest.raises(StoreError, match="Try again"):
            await one.write(lambda db: db.execute("DELETE FROM journal WHERE at > 0").close())
        await Queue(other).add(Wake(Kind.REMINDER, 2, "after"))

        assert await other.version() != version
        assert [wake.note for wake in await Queue(one).waiting()][:2] == ["before", "after"]
    assert Path(f"{kept(path)[0]}-wal").stat().st_size


WRITER = """
import asyncio, pathlib, sys
from hestia.errors import StoreError
from hestia.store import Store

async def main(path, name):
    async with Store(path) as store:
        print(flush=True)
        input()
        for n in range(60):
            try:
                sql = "INSERT INTO wake_state VALUES (?, '')"
                await store.write(lambda db: db.execute(sql, (f"{name}{n}",)).close())
                print(f"{name}{n}")
            except StoreError:
                pass
            if n == 20:
                await store.read("SELECT * FROM journal")

asyncio.run(main(pathlib.Path(sys.argv[1]), sys.argv[2]))
"""


async def test_several_processes_set_it_aside_once_and_lose_no_write(path):
    scribble(path, page_of(path, "journal"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, n], **pipes) for n in "abcd"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    acknowledged = {name for writer in writers for name in writer.communicate()[0].split()}

    assert [writer.returncode for writer in writers] == [0] * 4
    assert len(acknowledged) >= 4 * 59
    async with Store(path) as store:
        assert acknowledged <= {row[0] for row in await store.read("SELECT name FROM wake_state")}
    assert kept(path)


async def test_a_sound_database_is_left_where_it_is(path):
    async with Store(path) as store:
        await store.examine()
    assert damage.reports(path) == []


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(line for line in db.iterdump() if "archive_index" not in line)


async def test_the_backup_follows_each_change_in_place_and_else_is_left_alone(path):
    def change(db):
        db.execute("DELETE FROM journal WHERE id = 1")
        db.execute("UPDATE wakes SET follows = 'another'")
        db.execute("UPDATE watches SET marks = '{}'")
        db.execute("INSERT INTO chat_seen VALUES ('new', 1)")
        db.execute("DELETE FROM archive WHERE id = 1")
        db.execute("INSERT INTO archive VALUES (NULL, 1, '', 'memory', '', 'Zebra', 'zebra')")

    backup = Path(f"{path}.backup")
    inode = backup.stat().st_ino
    async with Store(path) as store:
        await store.write(change)
        await store.examine()
        assert dump(backup) == dump(path)
        written = backup.stat().st_mtime_ns
        await store.examine()

    assert (backup.stat().st_ino, backup.stat().st_mtime_ns) == (inode, written)
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT 1 FROM archive_index WHERE terms MATCH 'zebra'").fetchall()


@pytest.mark.parametrize("fault", ["damaged", "older"])
async def test_a_backup_that_cannot_be_updated_is_made_anew(path, fault):
    backup = Path(f"{path}.backup")
    if fault == "damaged":
        scribble(backup, 0)
    else:
        shutil.copy(min(FORMATS.glob("*.db")), backup)
    async with Store(path) as store:
        await store.examine()

    assert dump(backup) == dump(path)
    assert damage.reports(path) == []


async def test_a_backup_whose_update_was_cut_off_is_still_restored(path):
    cut_off = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute('PRAGMA cache_size = 1'); db.execute('DELETE FROM wakes');"
        "db.execute(\"INSERT INTO wake_state VALUES ('x', zeroblob(99999))\"); os._exit(0)"
    )
    await (
        await asyncio.create_subprocess_exec(sys.executable, "-c", cut_off, f"{path}.backup")
    ).wait()
    assert Path(f"{path}.backup-journal").exists()
    scribble(path, 0)

    async with Store(path) as store:
        assert await count(store, "wakes") >= WAKES - 1
    assert "gone back to its backup" in kept(path)[1]


async def test_a_recovery_that_was_cut_off_carries_on(path):
    damage.set_aside(path)

    async with Store(path) as store:
        assert await count(store, "wakes") == WAKES
    assert kept(path)


async def test_local_chats_outlast_a_total_loss(path):
    async with Store(path) as store:
        await Choices(store).save(Request("", ADA), Choice(Place.LOCAL))
        await Choices(store).save(Request("", PRIVATE), Choice(Place.CLOUD))
    scribble(path, 0)
    scribble(f"{path}.backup", 0)

    async with Store(path) as store:
        places = [(await Choices(store).read(Request("", who))).place for who in (ADA, PRIVATE)]
        assert places == [Place.LOCAL, Place.ANYWHERE]
    assert "It had no backup" in kept(path)[1]


@pytest.mark.parametrize("obstacle", ["query_only = ON", "max_page_count = 1", "busy_timeout = 0"])
async def test_read_only_full_or_locked_is_not_damaged(path, obstacle):
    async with Store(path) as store:
        await store.read(f"PRAGMA {obstacle}")
        with closing(sqlite3.connect(path)) as other:
            if "busy" in obstacle:
                other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StoreError, match="Cannot use"):
                await Queue(store).add(Wake(Kind.REMINDER, 1, "long" * 50_000))
        assert await count(store, "wakes") == WAKES
    assert damage.reports(path) == []


def test_doctor_finds_it_and_says_so_until_it_is_cleared_away(path):
    def doctor():
        return CliRunner().invoke(main, ["doctor"], env={"API_SERVER_PORT": "0"}).output

    scribble(path, page_of(path, "wakes"))
    for _ in range(2):
        assert "Please check the reminders" in doctor()
    shutil.rmtree(f"{path}.damaged")
    assert "The database is sound" in doctor()
