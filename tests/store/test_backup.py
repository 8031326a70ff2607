"""`hestia backup`, and restoring as the manual says."""

import asyncio
import re
import resource
import subprocess
import sys
import tarfile

import pytest
from click.testing import CliRunner

from hestia.cli import main
from hestia.store import Store
from tests.support.hestia import running
from tests.support.manual import DOCS


def backup(*arguments):
    return CliRunner().invoke(main, ["backup", *map(str, arguments)])


def restore(folder):
    commands = re.search(r"```sh\n(.*?)```", (DOCS / "guide/backup.md").read_text(), re.DOTALL)[1]
    subprocess.run(["sh", "-ec", commands], cwd=folder, check=True)


def put(path, text="text"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


async def test_a_backup_of_a_running_home_restores_every_profile(hestia_home, tmp_path):
    guest = hestia_home / "profiles/guest"
    kept = (".env", "SOUL.md", "skills/tea/models/a.md", "workspace/uv.lock", "workspace/hestia.db")
    left_out = ("models/big.gguf", "cache/page", "hestia.db.damaged/old/hestia.db")
    for home in (hestia_home, guest):
        for name in (*kept, *left_out):
            put(home / name, "# A line that is long enough to be no empty database.")
    (hestia_home / ".env").chmod(0o600)
    put(tmp_path / "dotfiles/config.yaml", "wake: {daily_budget: 7}")
    (hestia_home / "config.yaml").symlink_to(tmp_path / "dotfiles/config.yaml")
    (hestia_home / "workspace/link").symlink_to(tmp_path / "dotfiles/config.yaml")
    (hestia_home / "skills/loop").symlink_to(hestia_home)
    async with running(hestia_home, {}) as talk, running(guest, {}) as other:
        await talk("remind me in an hour to stretch")
        await talk("remember that the spare key is under the gnome")
        await other("remind me in an hour to pack")
        assert backup(tmp_path).exit_code == 0
        await talk("remind me in an hour to drink")

    [archive] = tmp_path.glob("*.tar.gz")
    put(tmp_path / "hestia-backup-2001-01-01-000000.tar.gz")
    restore(tmp_path)

    assert {archive.stat().st_mode & 0o777, (hestia_home / ".env").stat().st_mode & 0o777} == {
        0o600
    }
    for home in (hestia_home, guest):
        assert tuple(name for name in (*kept, *left_out) if (home / name).exists()) == kept
    assert not (hestia_home / "config.yaml").is_symlink()
    assert (hestia_home / "workspace/link").is_symlink()
    async with running(hestia_home, {}) as talk, running(guest, {}) as other:
        assert [wake.note for wake in await talk.app.scheduler.queue.waiting()] == ["stretch"]
        assert [wake.note for wake in await other.app.scheduler.queue.waiting()] == ["pack"]
        assert "gnome" in (await talk("/memory")).text
        assert talk.app.settings.wake.daily_budget == 7


async def test_it_holds_whole_transactions_however_busy_the_database_is(hestia_home, tmp_path):
    def pair(db):
        db.execute("INSERT INTO declined VALUES (NULL, 0, zeroblob(2000), '', '', NULL)")
        db.execute("INSERT INTO wrong_pins VALUES (0)")

    async with Store(hestia_home / "hestia.db") as store:
        await store.write(pair)
        command = (sys.executable, "-m", "hestia", "backup", tmp_path)
        process = await asyncio.create_subprocess_exec(*command)
        while process.returncode is None:
            await store.write(pair)
    restore(tmp_path)

    async with Store(hestia_home / "hestia.db") as store:
        [counts] = await store.read(
            "SELECT count(*), (SELECT count(*) FROM declined) FROM wrong_pins"
        )
        assert counts[0] == counts[1] > 0


def test_it_replaces_a_file_only_when_told_to_and_never_holds_itself(hestia_home):
    put(target := hestia_home / "mine.tgz", "precious")
    put(hestia_home / "SOUL.md")

    assert "--force" in backup(target).output
    assert target.read_text() == "precious"
    assert backup(target, "--force").exit_code == 0
    with tarfile.open(target) as archive:
        assert archive.getnames() == ["SOUL.md"]


@pytest.mark.parametrize(("fault", "words"), [("damage", "doctor"), ("full", "free space")])
def test_a_failure_leaves_the_last_backup_and_nothing_else(hestia_home, tmp_path, fault, words):
    def fill():
        if fault == "full":
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    put(target := tmp_path / "last.tgz", "precious")
    put(hestia_home / ("hestia.db" if fault == "damage" else "SOUL.md"), "no database" * 100)
    command = (sys.executable, "-B", "-m", "hestia", "backup", "--force", target)
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=fill, check=False)

    assert re.fullmatch(f"Error: No backup was made.*{words}.*\n", result.stderr)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]
