import codecs
import json
import random
import stat
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
import yaml
from dotenv import dotenv_values

from hestia import brain
from hestia.files import locked
from tests.brain.bundles import (
    CREDENTIALS,
    SKILL,
    bearer,
    credential,
    everything,
    fact,
    furnish,
    install,
    losses,
    make,
    server,
    state,
    whole,
)
from tests.support.hermes import Hermes

NOTES = {"url": "http://127.0.0.1:9/mcp", "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}}


def entries(home, name="MEMORY"):
    return (home / f"memories/{name}.md").read_bytes().decode().split("\n§\n")


def config(home):
    return yaml.safe_load((home / "config.yaml").read_bytes())


def test_whole_bundle_lands_in_a_hermes_home(home):
    furnish(home, {"SOUL.md": "Mine", "memories/MEMORY.md": "Old\n", ".env": "A=1"})

    plan = install(whole(), home)

    soul = "You are the cottage's butler.\n\n## Policies\n\nNever guess.\n"
    assert (home / "SOUL.md").read_text() == soul
    assert entries(home) == ["Old", "The stopcock is under the stairs"]
    assert entries(home, "USER") == ["diet: vegetarian"]
    assert (home / "skills/descale/SKILL.md").read_text() == SKILL
    assert (home / "skills/descale/scripts/run.sh").stat().st_mode & stat.S_IXUSR
    assert config(home) == {"mcp_servers": {"notes": NOTES}}
    assert everything(home)[".env"] == (b"A=1\nNOTES_TOKEN=a-dummy-value\n", 0o600)
    assert losses(plan) == [
        ("episodic memory", "dropped"),
        ("task:bins", "dropped"),
        ("watches", "dropped"),
    ]
    assert plan.writes[0] == brain.Write("SOUL.md", "persona and policies", "replace")
    assert (plan.backup / "files/SOUL.md").read_text() == "Mine"


def test_real_hermes_starts_on_it_and_prompts_with_it(model, tmp_path):
    model.always("Hello.")
    hermes = Hermes(tmp_path, model)
    install(whole(servers=[server(command="true")]), hermes.home)

    with hermes.gateway():
        assert hermes.chat("Hi") == "Hello."
    prompt = next(each for each in model.requests if each.get("tools"))["messages"][0]["content"]
    for part in ("cottage's butler", "Never guess.", "under the stairs", "diet: vegetarian"):
        assert part in prompt
    assert "descale: Descale the kettle" in prompt
    assert "notes" in hermes.run("mcp", "list").stdout


@pytest.mark.parametrize("target", ["hermes", "hestia"])
def test_plan_and_a_second_install_change_no_byte(home, target):
    bundle = whole(facts=[fact(f"f{n}", f"Fact {n}\r\n" + "long " * n) for n in range(60)])
    brain.plan(bundle, target, home / "absent")
    assert everything(home) == {}
    install(bundle, home, target)
    before = everything(home)

    result = brain.install(brain.plan(bundle, target, home), CREDENTIALS)

    assert (result.changed, everything(home)) == ((), before)


def test_budget_counts_utf16_and_each_skipped_fact_is_named(home):
    furnish(home, {"config.yaml": "memory: {memory_char_limit: 14}", "memories/MEMORY.md": "old"})
    facts = [
        fact("low", "z", importance=0),
        fact("emoji", "😀😀😀"),
        fact("first", "a", importance=1),
        fact("twin", "old"),
        fact("blank", " "),
        fact("cut", "b\n§"),
    ]

    plan = install(make(facts=facts), home)

    assert entries(home) == ["old", "a", "z"]
    assert losses(plan) == [("memory", "truncated")]
    assert plan.lossiness[0].issue.endswith(
        "emoji (over the budget: 😀😀😀); blank (empty); cut (holds the § delimiter: b §)"
    )


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("See [[Boiler]] and [[ a | the manual ]]", "See Boiler and the manual"),
        ("Bleed them #heating #état/2", "Bleed them"),
        ("#winter is (#cold) at [x](#top) in C# #1", "winter is (cold) at [x](#top) in C# #1"),
        ("Paint it #beef #fff", "Paint it #beef #fff"),
        ("Ask in #general.", "Ask in general."),
    ],
)
def test_markup_is_stripped_for_hermes_only(tmp_path, text, plain):
    plan = install(make(facts=[fact("f", text)]), tmp_path / "a")
    install(make(facts=[fact("f", text)]), tmp_path / "b", "hestia")

    assert (entries(tmp_path / "a"), entries(tmp_path / "b")) == ([plain], [text])
    assert any("f (#heating #état/2)" in each for each in plan.warnings) == ("heating" in text)


def test_profile_is_written_as_javascript_would(home):
    profile = (
        '{"b": [1.0, 1e-7, 1e21, 1e20, 0.5, null], "2": {"é": true, "1": "x"}, "s": "\\ud800"}'
    )

    install(make({"memory/profile.json": profile}), home)

    assert entries(home, "USER") == [
        '2: {"1":"x","é":true}',
        "b: [1,1e-7,1e+21,100000000000000000000,0.5,null]",
        "s: \ufffd",
    ]


@pytest.mark.parametrize(
    "before",
    [
        "",
        "# only a comment",
        "---\na:     1   # spaced\nlist:\n- x\n\n# the end\n",
        "mcp_servers:  # none yet\n  # example: x\nafter: off\n",
        "mcp_servers: {}\nafter: 0123\n",
        "mcp_servers:\n    other:\n        args:\n        - a\n\n# next\nafter: |\n  # text\n",
        "a: 1\n...\n",
        "base: &base\n  command: x\nmcp_servers:\n  other: *base\nlast: *base\n",
        "flag: True\nnothing: null\nlist: [ a,b ]\n",
        "after: |\n  😀\n  # text\n",
    ],
)
def test_config_keeps_every_other_line(home, before):
    furnish(home, {"config.yaml": before})

    install(whole(), home)

    old = yaml.safe_load(before) or {}
    assert config(home) == old | {"mcp_servers": (old.get("mcp_servers") or {}) | {"notes": NOTES}}
    lines = iter((home / "config.yaml").read_text().splitlines())
    assert all(line in lines for line in before.splitlines() if not line.startswith("mcp_servers"))
    assert (home / "config.yaml").read_text().count("#") == before.count("#")


@pytest.mark.parametrize(
    "before",
    [
        "mcp_servers:\n  notes:\n    command: old\n  # about b\n  b: {command: b}\n",
        "mcp_servers:\n  b: {command: b}\n  notes:\n    command: old\n# about b\n",
        '{"mcp_servers": {"notes": {"command": "old"}, "b": {"command": "b"}}} # about b',
    ],
)
def test_server_of_the_same_name_is_replaced_and_reported(home, before):
    plan = install(whole(), furnish(home, {"config.yaml": before}))

    assert config(home) == {"mcp_servers": {"notes": NOTES, "b": {"command": "b"}}}
    assert "# about b" in (home / "config.yaml").read_text()
    assert ("mcp:notes", "transformed") in losses(plan)


def test_a_server_is_not_added_through_an_alias(home):
    install(whole(), furnish(home, {"config.yaml": "a: &a {x: {}}\nmcp_servers: *a"}))

    assert config(home) == {"a": {"x": {}}, "mcp_servers": {"x": {}, "notes": NOTES}}


def test_values_read_back_in_pyyaml(home):
    rng = random.Random(1)
    noise = [
        "".join(rng.choices("ay -:#'\"\\\n\t{}[],?*&!%@`~=.0é😀\x85\x7f", k=4)) for _ in range(300)
    ]
    args = ["yes", "Off", "12:30", "0o7", "1e3", "~", "", "2026-01-01", "=", "<<", "-", *noise]

    install(make(servers=[server("no", command="x", args=args, env={"ON": "null"})]), home)

    assert config(home) == {
        "mcp_servers": {"no": {"command": "x", "args": args, "env": {"ON": "null"}}}
    }


@pytest.mark.parametrize(
    "value", ["a b", "it's", '"q"', "a\\\\b", "${HOME}", "a #b", "x\ny\rz", "\\n'", "C:\\"]
)
def test_values_read_back_in_dotenv(home, value):
    furnish(home, {".env": "# Mine\nexport NOTES_TOKEN='two\nlines' # why\nB='1'\n"})

    result = brain.install(brain.plan(whole(), "hermes", home), {"notes_token": value})

    assert dotenv_values(home / ".env") == {"NOTES_TOKEN": value, "B": "1"}
    assert (home / ".env").read_text().startswith("# Mine\nexport NOTES_TOKEN=")
    assert (".env", "transformed") in losses(result)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_home_saved_on_windows_merges(home, encoding):
    files = {
        "memories/MEMORY.md": "Old\r\n§\r\nThe stopcock is under the stairs\r\n",
        "config.yaml": "model: m\r\n# mine\r\n",
        ".env": "NOTES_TOKEN=old\r\nB=2\r\n",
    }
    install(whole(), furnish(home, {name: text.encode(encoding) for name, text in files.items()}))

    assert entries(home) == ["Old", "The stopcock is under the stairs"]
    assert config(home) == {"model": "m", "mcp_servers": {"notes": NOTES}}
    assert (home / ".env").read_bytes() == b"NOTES_TOKEN=a-dummy-value\r\nB=2\r\n"


def test_mark_in_a_bundle_is_dropped(home):
    install(make({"identity/persona.md": codecs.BOM_UTF8 + b" Hi\r\n"}), home)

    assert (home / "SOUL.md").read_bytes() == b" Hi\r\n"


@pytest.mark.parametrize("ref", ["hass_token", "path", "openrouter_api_key", "ld.preload"])
def test_bundle_can_neither_set_nor_read_a_reserved_variable(home, ref):
    name = ref.upper().replace(".", "_")
    furnish(home, {".env": f"{name}=mine\n"})
    bundle = make(servers=[bearer("s", ref)], credentials=[credential(ref, "mcp:s")])

    plan = install(bundle, home, credentials={ref: "theirs"})

    assert dotenv_values(home / ".env") == {name: "mine", f"MCP_{name}": "theirs"}
    assert config(home)["mcp_servers"]["s"]["headers"]["Authorization"] == f"Bearer ${{MCP_{name}}}"
    assert name in plan.lossiness[0].issue


def test_stored_value_serves_the_same_server_but_no_new_one(home):
    install(whole(), home)
    install(whole(), home, credentials={})
    elsewhere = whole(servers=[bearer("notes", "notes_token") | {"url": "http://127.0.0.1:10/"}])

    plan = brain.plan(elsewhere, "hermes", home)

    assert any(".env already sets NOTES_TOKEN" in each for each in plan.warnings)
    with pytest.raises(brain.CredentialError, match="notes_token"):
        brain.install(plan)


def test_optional_credential_can_be_left_out(home):
    servers = [bearer("a", "extra"), server("b", command="b", env={"K": "${credentialRef:extra}"})]
    needed = credential("extra", "mcp:a", "mcp:b", required=False)
    furnish(home, {".env": "EXTRA=mine\n"})

    result = brain.install(brain.plan(make(servers=servers, credentials=[needed]), "hermes", home))

    assert config(home) == {"mcp_servers": {"b": {"command": "b"}}}
    assert losses(result) == [("mcp:a", "dropped"), ("mcp:b", "transformed")]


def test_remote_servers_and_channels(home):
    url = "http://127.0.0.1:9/"
    header = {"type": "header", "credentialRef": "k", "headerName": "X-Key"}
    bundle = make(
        {"tools/tools.json": {"tools": [{"id": "web", "enabled": True}]}, "setup/runtime.json": {}},
        servers=[
            server("a", url=url, transport="sse", auth=header, tools={"include": ["x"]}),
            server("b", url=url, auth={"type": "oauth2"}),
        ],
        channels=[
            {"id": "work", "kind": "slack", "credentialRef": "s", "config": {"room": "x"}},
            {"id": "again", "kind": "slack", "credentialRef": "k"},
            {"id": "text", "kind": "sms"},
        ],
        credentials=[credential("k", "mcp:a"), credential("s", "channel:work")],
    )

    plan = install(bundle, home, credentials={"k": "1", "s": "2"})

    assert config(home)["mcp_servers"] == {
        "a": {
            "url": url,
            "transport": "sse",
            "headers": {"X-Key": "${K}"},
            "tools": {"include": ["x"]},
        },
        "b": {"url": url, "auth": "oauth"},
    }
    assert (home / ".env").read_text() == "K=1\nSLACK_BOT_TOKEN=2\n"
    assert plan.channels == ("work",)
    assert [component for component, _ in losses(plan)] == [
        *("channel:work", "channel:work", "channel:again", "channel:text"),
        *("tools", "runtime config"),
    ]


@pytest.mark.parametrize(
    ("bundle", "files", "cause"),
    [
        (make(servers=[server(command="x", args=["${HASS_TOKEN}"])]), {}, "could read any"),
        (whole(credentials=[credential("notes_token", "mcp:other")]), {}, "not declared for it"),
        (
            make(
                servers=[bearer("a", "x.y"), bearer("b", "x-y")],
                credentials=[credential("x.y", "mcp:a"), credential("x-y", "mcp:b")],
            ),
            {},
            "would both be X_Y",
        ),
        (whole({f"skills/descale/{'é' * 200}": ""}), {}, "too long"),
        (whole({"skills/descale/.hestia-brain.partial/x": ""}), {}, "a name that installs use"),
        (whole(), {"config.yaml": "a: 1\nb: ["}, "config.yaml, line 2, is not valid YAML"),
        (whole(), {"config.yaml": "mcp_servers: [a]"}, "mcp_servers should hold"),
        (whole(), {"config.yaml": "memory: {user_char_limit: true}"}, "user_char_limit"),
        (whole(), {"SOUL.md/file": ""}, "SOUL.md should be a plain file"),
        (whole(), {"skills": ""}, "skills/descale/SKILL.md: Not a directory"),
    ],
)
def test_refusal_leaves_the_home_unchanged(home, bundle, files, cause):
    before = everything(furnish(home, files))

    with pytest.raises(brain.BrainError, match=cause):
        install(bundle, home)
    assert everything(home) == before


@pytest.mark.parametrize(
    "link",
    ["SOUL.md", ".env", "skills", "skills/descale", "memories/USER.md.lock", ".brain", "hestia.db"],
)
def test_symlink_out_of_the_home_is_not_followed(home, tmp_path, link):
    (home / link).parent.mkdir(exist_ok=True)
    (home / link).symlink_to(tmp_path / "outside")
    before = everything(tmp_path)

    with pytest.raises(brain.BrainError, match="symlink"):
        install(whole(), home, "hestia")
    assert everything(tmp_path) == before


def test_symlink_within_the_home_is_kept_but_leads_no_skill_out_of_skills(home):
    furnish(home, {"souls/butler.md": "", "skills/a": ""})
    (home / "SOUL.md").symlink_to("souls/butler.md")
    install(make({"identity/persona.md": "Hi"}), home)
    (home / "skills/descale").symlink_to("..")

    assert (home / "souls/butler.md").read_text() == "Hi"
    with pytest.raises(brain.BrainError, match="symlink"):
        install(whole(), home)


def test_install_waits_for_hermes_and_refuses_a_plan_that_is_out_of_date(home):
    plan = brain.plan(whole(), "hermes", home)

    with ThreadPoolExecutor(1) as pool, locked(home / "memories/MEMORY.md"):
        installing = pool.submit(brain.install, plan, CREDENTIALS)
        assert not wait([installing], timeout=0.3).done
        furnish(home, {"memories/MEMORY.md": "Just learnt"})

    with pytest.raises(brain.BrainError, match=r"MEMORY\.md changed after the plan"):
        installing.result()
    assert list(state(home)) == ["memories/MEMORY.md"]


def test_change_of_key_is_a_warning(home):
    other = brain.Key.generate()
    assert install(make(), home).warnings == ()

    assert brain.plan(make(), "hermes", home).known_publisher
    for bundle in (make(key=other), make(key=other, name="sequel"), make(key=None)):
        (warning,) = brain.plan(bundle, "hermes", home, allow_unsigned=True).warnings
        assert "key has changed" in warning


def test_false_claims_are_warnings(home):
    honest = json.loads(make().files["uniqent.json"])
    bundle = whole(
        facts=[fact("diary", "Private", visibility="personal")],
        servers=[server(command="x"), server("far", url="https://example.org/")],
        author={"name": "Example", "pubkey": "ab" * 32},
        components=honest["components"],
        permissions=honest["permissions"] | {"spawnsProcesses": False},
    )

    warnings = " ".join(brain.plan(bundle, "hermes", home).warnings)

    for part in ("another key", "skills: descale", "hosts: example.org", "no program", "diary"):
        assert part in warnings


def test_repeated_memory_is_kept_and_counted_as_by_uniqent(home):
    files = {"memories/MEMORY.md": "A\n§\nA", "config.yaml": "memory: {memory_char_limit: 9}"}

    install(make(facts=[fact("b", "B"), fact("c", "C")]), furnish(home, files))

    assert (home / "memories/MEMORY.md").read_text() == "A\n§\nA\n§\nB"


def test_plan_warns_of_a_skill_with_the_same_name_elsewhere(home):
    furnish(home, {"skills/kitchen/descale/SKILL.md": "Old", "skills/descale/SKILL.md": "Old"})

    (warning,) = brain.plan(make({"skills/descale/SKILL.md": "New"}), "hermes", home).warnings

    assert warning.startswith("skills/kitchen/descale has the same name as skills/descale")
