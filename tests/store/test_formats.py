"""A database of each released format still opens, and is whole.

With a new migration, run `.venv/bin/python -m tests.store.record` and commit the file that it adds
to `formats/`. Have `record.py` fill any new table. Never change a released migration or its file.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from hestia.agent.choices import Place
from hestia.agent.declined import DeclinedLog
from hestia.agent.events import Request
from hestia.agent.sessions import Sessions
from hestia.app import open_app
from hestia.config import load_settings
from hestia.store import Store, damage
from hestia.store.schema import migrations
from hestia.wake.wakes import Kind
from hestia.wake.watches import Watches
from tests.store.record import ADA, FORMATS, PRIVATE
from tests.support.hestia import Talk

LAYOUT = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"

each_format = pytest.mark.parametrize("file", sorted(FORMATS.glob("*.db")), ids=lambda f: f.name)


def test_the_migrations_have_no_gap():
    assert sorted(migrations()) == list(range(1, len(migrations()) + 1))


def test_the_current_format_has_a_database_with_rows_in_every_table():
    file = FORMATS / f"{max(migrations())}.db"
    assert file.exists(), __doc__
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        tables = [name for (name,) in db.execute(TABLES)]
        assert [t for t in tables if not db.execute(f"SELECT 1 FROM {t}").fetchone()] == []
        assert db.execute("PRAGMA user_version").fetchone() == (max(migrations()),)


@each_format
async def test_it_ends_up_like_a_new_one(file, tmp_path):
    shutil.copy(file, tmp_path / "old.db")
    async with Store(tmp_path / "old.db") as old, Store(tmp_path / "new.db") as new:
        await old.examine()
        assert list(map(tuple, await old.read(LAYOUT))) == list(map(tuple, await new.read(LAYOUT)))
    assert damage.reports(tmp_path / "old.db") == []


@each_format
async def test_everything_in_it_is_there(file, hestia_home):
    shutil.copy(file, hestia_home / "hestia.db")
    async with open_app(load_settings(hestia_home, environ={})) as app:
        queue = app.scheduler.queue
        wakes = await queue.waiting()
        [job] = await app.scheduler.jobs.all()
        [watch] = await Watches(queue).all()
        choice = await Sessions(app.store).choices.read(Request("", PRIVATE))

        assert {(wake.kind, wake.note) for wake in wakes} == {
            (Kind.REMINDER, "stretch"),
            (Kind.REMINDER, "take the pills"),
            (Kind.TIMER, "pasta"),
            (Kind.TIMER, "tea"),
            (Kind.ALARM, ""),
            (Kind.ACTION, "turn on the Porch Light"),
            (Kind.ACTION, "turn off the Coffee Machine"),
            (Kind.NOTE, "look at the weather"),
        }
        assert [wake.note for wake in wakes if wake.repeat] == ["take the pills"]
        assert [wake.note for wake in wakes if wake.paused_s] == ["tea"]
        assert [wake.calls[0].service for wake in wakes if wake.ends] == ["turn_off"]
        assert (job.name, job.schedule.cron, bool(job.next_run_at)) == (
            "Evening",
            "0 21 * * *",
            True,
        )
        assert set(watch.rule.watched) == {"binary_sensor.kitchen_window"}
        assert (await queue.bound()).channel == "telegram"
        assert [each.wake.note for each in await queue.log(9)] == ["look at the bins"]
        assert choice.place is Place.LOCAL
        assert [each.status for each in await app.journal.recent(9, "light.desk_lamp")] == [
            "changed"
        ]
        assert "Once upon a time." in [
            each["content"] for each in await app.agent.history(ADA.chat)
        ]
        assert "tell me a story" in [each.text for each in await DeclinedLog(app.store).recent(9)]
        assert "under the gnome" in (await Talk(app)("/memory spare key", ADA)).text
