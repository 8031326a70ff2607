"""The log of turns, and what it adds up to."""

import json

from click.testing import CliRunner

from hestia.agent import turnlog
from hestia.cli import main
from tests.support.hestia import running


def stats(*options):
    return CliRunner().invoke(main, ["stats", *options]).output


def line(elapsed_ms, ts="2020-01-01T00:00:00+00:00"):
    counts = {"prompt_tokens": 0, "completion_tokens": 0, "calls": [], "first_text_ms": None}
    entry = {"ts": ts, "used_model": False, "outcome": "completed", "elapsed_ms": elapsed_ms}
    return json.dumps(entry | counts, separators=(",", ":"))


async def test_each_turn_is_one_line_without_words_or_keys(hass, model, hestia_home):
    model.of("first").fail(429, f"Slow down, {model.key}")
    model.call("ha_list_entities")
    model.say("A private answer.")
    environ = {"HESTIA_MODEL": "first", "LITE_FALLBACK_CHAIN": f"main:{model.key}"}
    async with running(hestia_home, hass.env | model.environ | environ) as talk:
        for text in ("turn on the desk lamp", "turn off the desk lamp", "a private matter"):
            await talk(text)
        assert "3 turns since" in (await talk("/stats")).text

    path = hestia_home / "logs/turns.jsonl"
    entries = [json.loads(each) for each in path.read_text().splitlines()]
    assert [each["used_model"] for each in entries] == [False, False, True, False]
    assert entries[2]["tools_called"] == ["ha_list_entities"]
    assert not any(secret in path.read_text() for secret in ("private", model.key))
    assert path.stat().st_mode & 0o777 == 0o600
    summary = json.loads(stats("--json"))
    assert (summary["turns"], summary["share_without_model"]) == (4, 0.75)
    assert summary["models"]["main:first"]["errors"] == {"throttled": 1}
    assert summary["models"]["main:[redacted]"]["prompt_tokens"] == 20
    assert "75% needed no model" in stats()


async def test_what_was_not_understood_did_need_a_model(hass, hestia_home):
    async with running(hestia_home, hass.env) as talk:
        for text in ("turn on the desk lamp", "tell me a story", "sing", "write a poem"):
            await talk(text)

    assert "25% needed no model" in stats()
    assert json.loads(stats("--json"))["not_understood"]["count"] == 3


async def test_the_log_rotates_and_keeps_one_old_file(hestia_home, monkeypatch):
    monkeypatch.setattr(turnlog, "MAX_BYTES", 1000)
    async with running(hestia_home, {}) as talk:
        for _ in range(20):
            await talk("hi")

    files = sorted((hestia_home / "logs").glob("turns.jsonl*"))
    logs = [each for each in files if each.suffix != ".lock"]
    assert [each.name for each in logs] == ["turns.jsonl", "turns.jsonl.1"]
    assert all(0 < each.stat().st_size <= 1000 for each in logs)
    assert json.loads(stats("--json"))["turns"] == sum(e.read_text().count("\n") for e in logs)


async def test_percentiles_and_damaged_lines(hestia_home):
    (hestia_home / "logs").mkdir()
    lines = [*map(line, range(1, 101)), "[]", '{"ts": 1}', "\xff", line(5)[:30]]
    (hestia_home / "logs/turns.jsonl").write_text("\n".join(lines), encoding="latin-1")

    assert "p50 50 ms, p95 95 ms, p99 99 ms" in stats()
    assert stats("--days", "1") == "No turns have been logged yet.\n"
    async with running(hestia_home, {}) as talk:
        await talk("hi")
    assert stats().startswith("101 turns")


async def test_a_log_that_cannot_be_written_costs_no_turn(model, hestia_home):
    (hestia_home / "logs").write_text("A file, where the folder should be.")
    model.say("Hello.")
    async with running(hestia_home, model.environ) as talk:
        assert (await talk("hi")).text == "Hello."
