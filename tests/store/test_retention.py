"""History has limits, and more of it costs a turn nothing."""

import shutil
import time

import pytest

from hestia.agent.choices import Choice, Choices, Place
from hestia.agent.declined import DeclinedLog
from hestia.agent.events import Request
from hestia.agent.pin import LOCKOUT_S, MAX_WRONG_GUESSES, Guess, Pin
from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.config.retention import RetentionSettings
from hestia.store import Store, retention
from hestia.store.database import Database
from hestia.store.retention import BATCH, DAY_S, DOUBT_S, EVERY_S, prune
from hestia.store.schema import read_only
from hestia.wake.budget import KEPT_DAYS, Budget
from hestia.wake.queue import Done, Queue
from hestia.wake.wakes import Kind, Wake
from hestia.wake.zones import Zones
from tests.store.record import ADA, FORMATS
from tests.support.hestia import Talk, until

NOW = time.time()
YEAR_S = 365 * DAY_S
LIMITS = RetentionSettings()
INSERTS = {
    "turns": "INSERT INTO turns (at, session, messages) VALUES (?, hex(randomblob(8)), '[]')",
    "journal": "INSERT INTO journal (at, entity_id, name, service, data, status, basis, channel)"
    " VALUES (?, 'light.other', '', '', '{}', 'sent', '', '')",
    "declined": "INSERT INTO declined VALUES (NULL, ?, '', '', '', NULL)",
    "wake_log": "INSERT INTO wake_log VALUES (NULL, ?, '', NULL, '{}')",
    "chat_seen": "INSERT INTO chat_seen VALUES (hex(randomblob(8)), ?)",
    "chat_choices": "INSERT INTO chat_choices VALUES (hex(randomblob(8)), ?, 'cloud', NULL, NULL)",
}


@pytest.fixture
async def store(hestia_home):
    async with Store(hestia_home / "hestia.db") as store:
        yield store


async def fill(store, table, days_old):
    rows = [(NOW - days * DAY_S,) for days in days_old]
    await store.write(lambda db: db.executemany(INSERTS[table], rows).close())


async def ages(store, table):
    rows = await store.read(f"SELECT at FROM {table} ORDER BY at")
    return [round((NOW - at) / DAY_S) for (at,) in rows]


@pytest.mark.parametrize(
    ("table", "days"), [("turns", 90), ("journal", 365), ("declined", 90), ("wake_log", 90)]
)
async def test_old_rows_go_in_small_batches(store, table, days, monkeypatch):
    await fill(store, table, [days + 1] * (3 * BATCH + 1) + [days - 1, 0])
    changes, write = [], store.write

    async def counting(work):
        changes.append(await write(work))
        return changes[-1]

    monkeypatch.setattr(store, "write", counting)
    await prune(store, LIMITS, NOW, 0)

    assert await ages(store, table) == [days - 1, 0]
    assert max(changes) == BATCH


async def test_a_running_hestia_keeps_to_the_limits_that_are_set(store, hestia_home, monkeypatch):
    def left():
        with read_only(store.path) as db:
            sql = "SELECT count(*), (SELECT count(*) FROM journal) FROM turns"
            return db.execute(sql).fetchone()

    monkeypatch.setattr(retention, "FIRST_S", 0)
    (hestia_home / "config.yaml").write_text("retention: {session_turns: 2, journal_days: 3}")
    await fill(store, "turns", [5, 4, 2, 1])
    await fill(store, "journal", [5, 4, 2])

    async with open_app(load_settings(hestia_home, environ={}), Role.SERVE):
        await until(lambda: left() == (2, 1))
    assert await ages(store, "turns") == [2, 1]


async def test_a_clock_far_ahead_is_believed_only_after_a_week(store):
    await fill(store, "journal", [1])
    await prune(store, LIMITS, NOW, 0)
    for now in (NOW + 10 * YEAR_S, NOW, NOW + 10 * YEAR_S):
        await prune(store, LIMITS, now, DOUBT_S - EVERY_S)
        assert await ages(store, "journal") == [1]

    await prune(store, LIMITS, NOW + 10 * YEAR_S, EVERY_S)
    assert await ages(store, "journal") == []


async def test_a_row_with_a_wrong_date_lasts_as_its_neighbours_do(store):
    await fill(store, "turns", [100, *[-4000] * 2 * BATCH, 99, 2, 20_000, -4000, 1])
    await prune(store, LIMITS, NOW, 0)

    assert await ages(store, "turns") == [20_000, 2, 1, -4000]


async def test_a_clock_that_stays_in_the_past_prunes_nothing(store):
    await fill(store, "journal", [1] * 2 * BATCH)
    await prune(store, LIMITS, NOW - 30 * YEAR_S, DOUBT_S)

    assert len(await ages(store, "journal")) == 2 * BATCH


async def test_turns_that_have_gone_do_not_count_towards_the_limit(store):
    await fill(store, "turns", [5, 4, 3, 2, 1])
    await store.write(lambda db: db.execute("DELETE FROM turns WHERE id IN (3, 4)").close())
    await prune(store, RetentionSettings(session_turns=2), NOW, 0)

    assert await ages(store, "turns") == [4, 1]


async def test_local_chats_memories_and_what_is_to_come_are_never_pruned(hestia_home, monkeypatch):
    monkeypatch.setattr(retention, "KEPT_MARKS", 3)
    shutil.copy(min(FORMATS.glob("*.db")), hestia_home / "hestia.db")
    lasting = ("archive", "wakes", "jobs", "watches", "chat_choices WHERE place = 'local'")
    async with Store(hestia_home / "hestia.db") as store:
        before = [await store.read(f"SELECT * FROM {each}") for each in lasting]
        for table in ("chat_choices", "chat_seen"):
            await fill(store, table, [0] * 2 * BATCH)
        await prune(store, LIMITS, NOW + 50 * YEAR_S, DOUBT_S)

        assert all(before)
        assert [await store.read(f"SELECT * FROM {each}") for each in lasting] == before
        assert len(await ages(store, "chat_choices")) == len(before[-1]) + 3
        assert len(await ages(store, "chat_seen")) == 3
        assert await ages(store, "turns") == []


async def test_a_jump_neither_renews_the_budget_nor_prolongs_a_lock_out(store):
    now = [NOW]
    budget = Budget(Queue(store, lambda: now[0]), Zones(store, "UTC"), 1)
    pin = Pin("0472", store, lambda: now[0])
    for now[0], allowed in ((NOW, True), (NOW + YEAR_S, True), (NOW, False)):
        assert await budget.spend() is allowed
    for now[0] in range(int(NOW), int(NOW) + 2 * KEPT_DAYS * DAY_S, DAY_S):
        await budget.spend()
    assert len(await store.read("SELECT * FROM budget")) == KEPT_DAYS

    for _ in range(MAX_WRONG_GUESSES):
        await pin.check("1111")
    for now[0], guess in ((NOW, Guess.LOCKED_OUT), (NOW + LOCKOUT_S + 1, Guess.RIGHT)):
        assert await pin.check("0472") is guess


async def test_local_holds_though_the_clock_went_back_before_it(store, monkeypatch):
    await Choices(store).save(Request("", ADA, "one"), Choice(Place.CLOUD))
    monkeypatch.setattr(time, "time", lambda: NOW - YEAR_S)
    await Choices(store).save(Request("", ADA, "two"), Choice(Place.LOCAL))

    assert (await Choices(store).read(Request("", ADA, "one"))).place is Place.LOCAL


async def test_ten_times_the_history_takes_no_more_steps(hass, model, tmp_path, monkeypatch):
    steps, connect = [], Database._connect

    def counted(self):
        db = connect(self)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    async def cost(rows):
        home = tmp_path / str(rows)
        async with Store(home / "hestia.db") as store:
            for table in INSERTS.keys() - {"declined", "wake_log"}:
                await fill(store, table, [1] * rows)
        steps.clear()
        async with open_app(load_settings(home, environ=hass.env | model.environ)) as app:
            await app.home.ready()
            talk, queue = Talk(app), app.scheduler.queue
            for text in ("desk lamp on", "remind me in an hour to stretch", "tell me a story"):
                assert not (await talk(text)).error
            await queue.finish(await queue.add(Wake(Kind.MESSAGE, 1)), Done())
            await app.journal.recent(20)
            await app.journal.recent(20, "light.desk_lamp")
            await DeclinedLog(app.store).recent(20)
        return len(steps)

    monkeypatch.setattr(Database, "_connect", counted)
    monkeypatch.setattr(retention, "FIRST_S", EVERY_S)
    model.always("Once upon a time.")

    small = await cost(500)
    assert 0 < await cost(5000) < 1.1 * small
