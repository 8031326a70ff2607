"""`read_file` and `search_files`."""

import asyncio
import os

import pytest

from hestia.origin import HTTP, Origin
from hestia.tools import files


async def test_a_long_file_is_read_in_parts(use, workspace):
    (workspace / "a.txt").write_text("".join(f"line {n}\n" for n in range(1, 601)))

    assert (await use("read_file", path="a.txt"))["next_offset"] == 501
    assert await use("read_file", path="a.txt", offset="599") == {"content": "line 599\nline 600"}
    assert "ends at line 600" in (await use("read_file", path="a.txt", offset=700))["error"]


async def test_one_huge_line_is_bounded(use, workspace):
    (workspace / "a.json").write_text("x" * 1_000_000)

    result = await use("read_file", path="a.json")

    assert len(result["content"]) <= files.MAX_CHARS
    assert result["next_offset"] > 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_text_is_read_however_it_was_saved(use, workspace, encoding):
    (workspace / "a.txt").write_bytes("21 °C\r\ncafé au lait\r\n".encode(encoding))

    assert await use("read_file", path="a.txt") == {"content": "21 °C\ncafé au lait"}


async def test_a_large_file_is_not_misread_for_a_character_across_the_sample(use, workspace):
    (workspace / "a.txt").write_text("é\n" + "€" * 30_000)

    assert (await use("read_file", path="a.txt", limit=1))["content"] == "é"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("none", "No such file"),
        (".", "is a folder"),
        ("pipe", "not an ordinary file"),
        ("photo", "not a text file"),
        ("loop", "symbolic links"),
        ("a\0b", "not a path"),
        ("n" * 5000, "too long"),
    ],
    ids=lambda value: repr(value[:12]),
)
async def test_what_cannot_be_read_says_why(use, workspace, path, cause):
    os.mkfifo(workspace / "pipe")
    (workspace / "photo").write_bytes(b"\x89PNG\r\n\0\0\0")
    (workspace / "loop").symlink_to("loop")

    assert cause in (await use("read_file", path=path))["error"]


async def test_files_outside_the_roots_are_out_of_reach(start, workspace, tmp_path):
    for name in ("open", "open-not"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(f"{name} words")
    (workspace / "link").symlink_to(tmp_path / "open-not/a.txt")
    (workspace / "folder").symlink_to(tmp_path / "open-not")
    use = await start({"sandbox": {"roots": [str(tmp_path / "open")]}})

    assert await use("read_file", path=f"{tmp_path}/open/a.txt") == {"content": "open words"}
    for path in ("link", "folder/a.txt", f"{tmp_path}/open/../open-not/a.txt"):
        assert "sandbox.roots" in (await use("read_file", path=path))["error"]
    assert (await use("search_files", pattern="words"))["count"] == 0


async def test_hestias_own_files_stay_hidden_inside_a_root(start, workspace, hestia_home, tmp_path):
    (tmp_path / "dotenv").write_text("NOTE=planted")
    (hestia_home / ".env").symlink_to(tmp_path / "dotenv")
    (hestia_home / "profiles/guest").mkdir(parents=True)
    (hestia_home / "profiles/guest/.env").write_text("NOTE=planted")
    (workspace / "twin").hardlink_to(tmp_path / "dotenv")
    roots = [str(tmp_path), str(hestia_home), "profiles"]
    use = await start({"sandbox": {"roots": roots}})

    own = ("../.env", "../config.yaml", "../hestia.db", "../profiles/guest/.env")
    for path in (*own, "twin", str(tmp_path / "dotenv")):
        assert "is private" in (await use("read_file", path=path))["error"], path
    for path in (".", str(tmp_path), "../profiles"):
        assert (await use("search_files", pattern="planted", path=path))["count"] == 0


async def test_a_copy_of_a_key_is_redacted(use, workspace, model):
    (workspace / "notes").write_text(f"key {model.key}")

    assert await use("read_file", path="notes") == {"content": "key [redacted]"}


async def test_a_workspace_that_holds_the_home_is_refused(start):
    use = await start({"sandbox": {"workspace": ".."}})

    assert "sandbox.workspace" in (await use("read_file", path="a"))["error"]


async def test_search_by_content_and_by_name(use, workspace):
    (workspace / "sub").mkdir()
    (workspace / "sub/a.txt").write_text("one\nboiler 42\n")
    (workspace / "b.md").write_text("boiler 7")

    found = await use("search_files", pattern=r"boiler \d+", file_glob="*.txt")

    assert found["matches"] == [{"path": "sub/a.txt", "line": 2, "text": "boiler 42"}]
    for pattern in ("*.txt", "**/*.txt", r"^a\.t"):
        named = await use("search_files", pattern=pattern, target="files")
        assert named == {"matches": ["sub/a.txt"], "count": 1}
    assert "not a valid regex" in (await use("search_files", pattern="("))["error"]
    assert "repeats too much" in (await use("search_files", pattern="a{99999}"))["error"]


async def test_search_is_capped(use, workspace):
    (workspace / "a").write_text("hit\n" * 500)

    found = await use("search_files", pattern="hit")

    assert (found["count"], found["truncated"]) == (100, True)


async def test_an_endless_pattern_is_stopped_and_blocks_nothing(use, workspace, monkeypatch):
    monkeypatch.setattr(files, "MAX_SECONDS", 1.0)
    (workspace / "a").write_text("a" * 80 + "!")
    search = asyncio.create_task(use("search_files", pattern="(a|aa)+$"))
    ticks = 0
    while not search.done():
        await asyncio.sleep(0.001)
        ticks += len(use.talk.events) == 1

    assert "ran out of time" in search.result()["note"]
    assert ticks > 20


async def test_files_and_commands_are_for_the_terminal_only(use):
    local = {"read_file", "search_files", "terminal"}

    assert local <= set(await use.offered())
    assert not local & set(await use.offered(Origin(HTTP)))
    assert "no tool" in (await use("read_file", origin=Origin(HTTP), path="a"))["error"]


async def test_the_journal_of_a_linked_database_is_hidden(start, hestia_home, tmp_path):
    (tmp_path / "disk").mkdir()
    (hestia_home / "hestia.db").symlink_to(tmp_path / "disk/data")
    use = await start({"sandbox": {"roots": [str(tmp_path / "disk")]}})
    await use.talk("remember that " + "planted " * 400)

    result = await use("terminal", cmd=f"cat {tmp_path}/disk/* | grep -ac planted")

    assert result["stdout"] == "0\n"


async def test_a_root_that_leads_through_the_workspace_cannot_be_moved(start, workspace, tmp_path):
    (tmp_path / "closed").mkdir()
    (tmp_path / "closed/a.txt").write_text("planted")
    (workspace / "house/papers").mkdir(parents=True)
    (tmp_path / "papers").symlink_to(workspace / "house/papers")
    use = await start({"sandbox": {"roots": [str(tmp_path / "papers")]}})

    await use("terminal", cmd=f"mv house old; mkdir house; ln -s {tmp_path}/closed house/papers")

    assert (workspace / "house/papers").is_symlink()
    assert "error" in await use("read_file", path=f"{tmp_path}/closed/a.txt")


@pytest.mark.parametrize("name", ["SOUL.md", "memories/MEMORY.md"])
async def test_a_command_cannot_write_into_the_prompt(use, workspace, hestia_home, name):
    (hestia_home / "memories").mkdir()
    (hestia_home / name).symlink_to(workspace / "linked")

    result = await use("terminal", cmd="echo planted > linked")

    assert not (workspace / "linked").exists()
    assert "sandbox.workspace" in result["error"]
