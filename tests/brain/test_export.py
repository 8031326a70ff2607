import json

import pytest
import yaml

from hestia import brain
from tests.brain.bundles import FAKE_TOKEN, KEY, SKILL, everything, fact, furnish, install, make
from tests.support.manual import DOCS


def export(home, files, **options):
    result = brain.export("hermes", furnish(home, {"SOUL.md": "Hi", **files}), **options)
    return result.bundle, {each.component: each.issue for each in result.left_out}


def reinstalled(bundle, home):
    plan = brain.plan(brain.sign(bundle, KEY), "hermes", home)
    brain.install(plan, {need.ref: "given" for need in plan.credentials})
    assert plan.warnings == ()
    return yaml.safe_load((home / "config.yaml").read_text())["mcp_servers"]


def test_memory_files_become_facts_and_a_profile(home):
    files = {
        "memories/MEMORY.md": "\ufeffOne\r\n§\r\nTwo\r\nlines\r\n",
        "memories/USER.md": "diet: vegan\n§\nUp at 6:30\n§\ndiet: no nuts",
    }

    bundle, _ = export(home, files)

    facts = [json.loads(line) for line in bundle.files["memory/facts.jsonl"].splitlines()]
    assert [(each["id"], each["text"]) for each in facts] == [("m1", "One"), ("m2", "Two\nlines")]
    assert json.loads(bundle.files["memory/profile.json"]) == {
        "diet": "vegan",
        "entry2": "Up at 6:30",
        "entry3": "diet: no nuts",
    }


def test_skills_keep_their_files_categories_and_executable_bits(home, tmp_path):
    files = {"skills/kitchen/descale/SKILL.md": SKILL, "skills/kitchen/descale/bin/go": b"\0\1"}
    (furnish(home, files) / "skills/kitchen/descale/bin/go").chmod(0o755)
    (home / "skills/kitchen/descale/SKILL.md").chmod(0o644)

    bundle, _ = export(home, {})
    install(brain.sign(bundle, KEY), tmp_path / "new")

    assert "skills/descale/bin/go" in bundle.files
    assert everything(tmp_path / "new/skills") == everything(home / "skills")


def test_servers_carry_requirements_and_install_again(home, tmp_path):
    servers = {
        "local": {
            "command": "run",
            "args": ["${HOME}", "--api-key", "hunter2", "--pin=9876", "${env:ROOM}", 8080, "--v"],
            "env": {"LEVEL": "debug", "DB_PASS": "letmein", "ODD": "x9!k", "T": "${SHARED}"},
            "timeout": 5,
        },
        "db": {"command": "db", "args": ["postgres://me:hunter2@db/home"]},
        "remote": {
            "url": "http://127.0.0.1:9/s/a1b2c3d4e5a1b2c3d4e5a1/mcp?token=hunter2&v=2",
            "headers": {"X-Extra": "letmein", "Authorization": "Bearer hunter2"},
        },
        "idle": {"command": "x", "enabled": False},
    }
    env = "SHARED=swordfish\nDISCORD_BOT_TOKEN=swordfish\n"

    bundle, left_out = export(home, {"config.yaml": {"mcp_servers": servers}, ".env": env})

    for secret in (b"hunter2", b"letmein", b"swordfish", b"9876", b"x9!k", b"a1b2c3"):
        assert secret not in b"".join(bundle.files.values())
    assert reinstalled(bundle, tmp_path / "new") == {
        "local": {
            "command": "run",
            "args": [
                *("${HOME}", "--api-key", "${LOCAL_API_KEY}", "--pin=${LOCAL_PIN}"),
                *("${ROOM}", "8080", "--v"),
            ],
            "env": {"LEVEL": "debug", "DB_PASS": "${DB_PASS}", "ODD": "${ODD}", "T": "${SHARED}"},
        },
        "db": {"command": "db", "args": ["postgres://me:${DB_PASSWORD}@db/home"]},
        "remote": {
            "url": "http://127.0.0.1:9/s/${REMOTE_PATH}/mcp?token=${REMOTE_TOKEN_2}&v=2",
            "headers": {"Authorization": "Bearer ${REMOTE_TOKEN}"},
        },
    }
    assert "DISCORD_BOT_TOKEN=given" in (tmp_path / "new/.env").read_text()
    assert "timeout" in left_out["mcp:local"]
    assert "X-Extra" in left_out["mcp:remote"]
    assert "switched off" in left_out["mcp:idle"]


def test_all_that_stays_behind_is_listed(home, tmp_path):
    furnish(tmp_path, {"outside/SKILL.md": "Not ours"})
    furnish(home, {"skills/a/SKILL.md": SKILL})
    (home / "skills/linked").symlink_to(tmp_path / "outside")
    (home / "skills/a/linked.md").symlink_to(tmp_path / "outside/SKILL.md")
    files = {
        ".env": "HASS_TOKEN=plain-words-only\n",
        "config.yaml": "home:\n  pin: 0420\n",
        "memories/MEMORY.md": f"Fine\n§\n{FAKE_TOKEN}\n§\nIt is plain-words-only\n§\nDoor: 0420",
        "skills/a/.env": "",
        "skills/a/notes.md": FAKE_TOKEN,
        "skills/more/a/SKILL.md": SKILL,
        "cron/jobs.json": "{}",
    }

    bundle, left_out = export(home, files, without=["persona"])

    assert set(bundle.files) == {"memory/facts.jsonl", "skills/a/SKILL.md", "uniqent.json"}
    assert bundle.files["memory/facts.jsonl"].count(b"\n") == 1
    assert set(left_out) == {
        *(f"memories/MEMORY.md, entry {number}" for number in (2, 3, 4)),
        *("skills/linked", "skills/a/linked.md", "skills/a/.env", "skills/a/notes.md"),
        *("skills/more/a", "persona", ".env", "config.yaml", "other files"),
    }
    assert left_out["other files"] == "cron"
    assert "plain-words-only" not in str(left_out)


def test_secret_in_the_persona_stops_the_export(home):
    with pytest.raises(brain.BrainError, match=r"SOUL\.md, line 2: .*secret"):
        export(home, {"SOUL.md": f"Hi\n{FAKE_TOKEN}\n"})


def test_missing_home_is_named(hermes_home):
    with pytest.raises(brain.BrainError, match=f"no Hermes home at {hermes_home}"):
        brain.export("hermes")


def test_example_in_the_manual_runs(tmp_path, monkeypatch):
    furnish(tmp_path / "old-home", {"SOUL.md": "Hi", ".env": "TELEGRAM_BOT_TOKEN=old\n"})
    monkeypatch.chdir(tmp_path)
    example = (DOCS / "reference/bundles.md").read_text().split("```python\n")[1].split("```")[0]

    exec(example, {"input": lambda label: "new"})

    assert (tmp_path / "new-home/SOUL.md").read_text() == "Hi"
    assert (tmp_path / "new-home/.env").read_text() == "TELEGRAM_BOT_TOKEN=new\n"


@pytest.mark.parametrize(
    ("written", "carried"),
    [
        ('{"apiKey":"hunter 2","room":"hall"}', '{"apiKey":"${A_APIKEY}","room":"hall"}'),
        ('{"pin": 4821, "v": 1}', '{"pin": ${A_PIN}, "v": 1}'),
        ("run --token hunter2 --v", "run --token ${A_TOKEN} --v"),
        ("cd /srv && API_KEY='a b' run", "cd /srv && API_KEY='${A_API_KEY}' run"),
        ('get -H "Authorization: Bearer x1"', 'get -H "Authorization: Bearer ${A_AUTHORIZATION}"'),
        ("Server=db;Password=a;b;User Id=me", "Server=db;Password=${A_PASSWORD};User Id=me"),
        ("--password=ab://cd", "--password=${A_PASSWORD}"),
        ("run --no-auth http://auth:80/ --token-file t example/secrets:1",) * 2,
    ],
)
def test_secret_within_a_command_or_an_argument_stays_at_home(home, tmp_path, written, carried):
    servers = {"a": {"command": "sh", "args": ["-c", written]}, "b": {"command": written}}

    bundle, _ = export(home, {"config.yaml": {"mcp_servers": servers}})

    assert reinstalled(bundle, tmp_path / "new") == {
        "a": {"command": "sh", "args": ["-c", carried]},
        "b": {"command": carried.replace("${A_", "${B_")},
    }


def test_codes_and_plainly_named_credentials_stay_at_home(home):
    env = {"ALARM_CODE": "4821", "WIFI_PSK": "correct-horse", "ZIP_CODE": "12345"}
    servers = {
        "a": {"command": "run", "env": env},
        "b": {"url": "http://127.0.0.1:9/", "headers": {"X-Notes": "${NOTES}"}},
    }
    files = {
        "config.yaml": {"mcp_servers": servers},
        ".env": "NOTES=hunter2\n",
        "memories/MEMORY.md": "Notes takes hunter2\n§\nDisarm with 4821",
    }

    bundle, _ = export(home, files)

    content = b"".join(bundle.files.values())
    values = (b"4821", b"correct-horse", b"hunter2", b"12345")
    assert [value for value in values if value in content] == [b"12345"]


def test_fact_from_the_last_moment_of_the_calendar_is_exported(home):
    last = fact("f", "Late", kind="episodic", createdAt="9999-12-31T23:59:59.999999Z")
    install(make(facts=[last]), home, "hestia")

    assert b"Late" in brain.export("hestia", home).bundle.files["memory/episodic.jsonl"]
