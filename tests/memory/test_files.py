"""MEMORY.md and USER.md: format, budgets, locks, and the archive behind them."""

import asyncio
import fcntl
import stat
import subprocess

import pytest

from hestia.config.memory import MemorySettings
from hestia.features.memory.service import Memory
from hestia.memory.archive import Archive
from hestia.memory.facts import Fact, FactError, Target
from hestia.memory.files import MemoryFile, split
from hestia.origin import TERMINAL, Origin
from hestia.store import Store
from tests.support import hermes
from tests.support.hestia import PERSON


@pytest.fixture
async def store(tmp_path):
    async with Store(tmp_path / "hestia.db") as opened:
        yield opened


@pytest.fixture
def memory(tmp_path, store):
    return Memory(tmp_path, MemorySettings(notes_chars=30), store)


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "memories").mkdir()
    return tmp_path / "memories/MEMORY.md"


def texts(facts):
    return [fact.text for fact in facts]


async def test_files_are_written_as_hermes_writes_them(memory, notes):
    for fact in (Fact("one"), Fact(" two\r\nlines "), Fact("one"), Fact("tea", Target.USER)):
        await memory.add(fact)

    assert notes.read_bytes() == "one\n§\ntwo\nlines".encode()
    assert notes.with_name("USER.md").read_text() == "tea"
    assert stat.S_IMODE(notes.stat().st_mode) == 0o600


@pytest.mark.parametrize("text", ["a\n§\nb", "a\n§", "§\na", "a\n § \nb", "see § 12"])
async def test_a_fact_with_the_delimiter_stays_one_entry(memory, notes, text):
    await memory.add(Fact(text))
    await memory.add(Fact("next"))

    assert len(split(notes.read_text())) == 2


@pytest.mark.parametrize(
    "raw",
    [
        "café\r\n§\r\ntwo\r\n".encode("utf-8-sig"),
        "café\r\n§\r\ntwo".encode("utf-16"),
        "§\ncafé \n\n§ \n\ntwo\n§\ncafé\n§\n".encode(),
    ],
)
def test_files_are_read_however_they_were_saved(notes, raw):
    notes.write_bytes(raw)

    assert list(MemoryFile(notes, 30).read()) == ["café", "two"]


async def test_the_budget_counts_characters_and_delimiters(memory, notes, store):
    for text in ("🔥" * 14, "b" * 14, "c" * 13):
        await memory.add(Fact(text))

    assert notes.read_text() == f"{'🔥' * 14}\n§\n{'c' * 13}"
    assert texts(await Archive(store).everything()) == ["b" * 14]


async def test_a_fact_that_outgrows_its_file_moves_to_the_archive(memory, notes):
    await memory.add(Fact("boiler"))

    await memory.replace(Fact("boiler"), "the boiler is serviced every October", PERSON)

    assert notes.read_text() == ""
    assert texts(await memory.search("service", Origin(TERMINAL))) == [
        "the boiler is serviced every October"
    ]


async def test_a_file_over_its_budget_is_shown_in_part_and_searched_in_full(memory, notes):
    notes.write_text("the cat is called Miso\n§\nthe gate sticks in winter")

    assert texts(await memory.at_hand(Origin(TERMINAL))) == ["the cat is called Miso"]
    assert texts(await memory.search("gate", Origin(TERMINAL))) == ["the gate sticks in winter"]


async def test_a_write_waits_for_hermess_lock_and_keeps_what_hermes_wrote(memory, notes):
    with notes.with_name("MEMORY.md.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        adding = asyncio.create_task(memory.add(Fact("ours")))
        done, _ = await asyncio.wait([adding], timeout=0.2)
        notes.write_text("theirs")
    await adding

    assert not done
    assert notes.read_text() == "theirs\n§\nours"


async def test_real_hermes_edits_the_same_file(memory, notes, tmp_path):
    await memory.add(Fact("café"))
    await memory.add(Fact("tea"))
    code = (
        "from tools.memory_tool import MemoryStore; store = MemoryStore(); store.load_from_disk();"
        "assert store.replace('memory', 'tea', 'green tea')['success']"
    )

    python = hermes.install() / "python"
    subprocess.run([python, "-c", code], env={"HERMES_HOME": tmp_path}, cwd=tmp_path, check=True)

    assert texts(await memory.everything()) == ["café", "green tea"]
    assert list(notes.parent.glob("*.bak.*")) == []


async def test_writes_at_the_same_time_lose_nothing(memory):
    await asyncio.gather(*(memory.add(Fact(f"fact {n}")) for n in range(20)))

    assert sorted(texts(await memory.everything())) == sorted(f"fact {n}" for n in range(20))


@pytest.mark.parametrize("text", [" ", "§", "x" * 4001])
async def test_what_cannot_be_kept_is_refused(memory, text):
    with pytest.raises(FactError):
        await memory.add(Fact(text))


@pytest.mark.parametrize(
    ("fact", "query"),
    [
        ("The batteries are in the drawer", "battery"),
        ("Zoë's swimming class", "when does zoe swim?"),
        ("The Wi-Fi is called Hearth", "wifi"),
        ("Der Schlüssel liegt im Schuppen", "SCHLUSSEL"),
        ("Ключ лежит в сарае", "ключ"),
        ("备用钥匙在车库里", "钥匙在哪里"),
        ("The NEAR shed", 'near" OR * (shed'),
    ],
)
async def test_the_archive_is_searched_by_the_roots_of_words(memory, store, fact, query):
    await Archive(store).add([Fact("Something else"), Fact(fact)])

    assert texts(await memory.search(query, Origin(TERMINAL))) == [fact]
