import json
import random
from dataclasses import replace

import pytest

from hestia import brain
from hestia.config.memory import MemorySettings
from hestia.features.memory.service import Memory
from hestia.memory.archive import Archive
from hestia.memory.facts import Fact, Target
from hestia.memory.files import split
from hestia.origin import Origin
from hestia.store import Store
from hestia.wake.jobs import Job, Jobs
from hestia.wake.queue import Queue
from hestia.wake.rules import Rule
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Destination
from hestia.wake.watches import Watch, Watches
from hestia.wake.zones import Zones
from tests.brain.bundles import (
    KEY,
    credential,
    everything,
    fact,
    furnish,
    install,
    losses,
    make,
    server,
    task,
    whole,
)
from tests.support.hestia import PERSON, running

WORDS = [
    "boiler",
    "Küche",
    "🔥",
    "#tag",
    "[[a|b]]",
    "§",
    "a:",
    "entry1:",
    "7:",
    '"q"',
    "\n",
    "\\n",
    "中文",
]
UNLOCK = {
    "checks": [{"entity_id": "person.guest", "states": ["home"]}],
    "calls": [{"domain": "lock", "service": "unlock", "entity_ids": ["lock.front_door"]}],
}


async def rows(home):
    async with Store(home / "hestia.db") as store:
        queue = Queue(store)
        jobs = await Jobs(queue, Zones(store)).all()
        return await Archive(store).everything(), jobs, await Watches(queue).all()


async def live_in(home, rng):
    """Fill a home through the parts of Hestia that do so in use."""

    def text(most=30):
        return " ".join(
            ["note"] * rng.randint(0, 1) + rng.choices(WORDS, k=rng.randint(1, most)) + ["x"]
        )

    files = {"SOUL.md": text()}
    for number in range(rng.randint(1, 4)):
        skill = f"skills/{rng.choice(['', 'house/', 'a/b/'])}s{number}"
        files |= {
            f"{skill}/SKILL.md": f"---\ndescription: A skill\n---\n{text()}",
            f"{skill}/assets/é.bin": b"\0" + rng.randbytes(20),
        }
    furnish(home, files)
    async with Store(home / "hestia.db") as store:
        memory, queue = Memory(home, MemorySettings(), store), Queue(store)
        for _ in range(rng.randint(1, 120)):
            owner = rng.choice([None, None, None, "telegram:1", "slack:U2"])
            kind = rng.choice(["fact", "episodic", "habit"])
            await memory.add(
                Fact(text(), rng.choice(list(Target)), owner, kind, rng.randint(1, 2**31))
            )
        known = await memory.everything()
        await memory.remove(rng.sample(known, len(known) // 4), PERSON, confirmed=True)
        for _ in range(rng.randint(1, 12)):
            start = rng.uniform(2**32, 2**33)
            schedule = rng.choice(
                [Schedule(cron="30 7 * * 1-5"), Schedule(start, 5400), Schedule(start)]
            )
            deliver = rng.choice(["chat", "wake_agent,local", "telegram:5"])
            job = Job(text(), schedule, text(3), deliver, rng.random() < 0.5, rng.choice([None, 3]))
            await Jobs(queue, Zones(store)).save(job)
        for _ in range(rng.randint(1, 6)):
            freezer = {"checks": [{"entity_id": "sensor.freezer", "above": rng.uniform(-20, 0)}]}
            options = {
                "for_s": rng.choice([0, 600]),
                "standing": rng.random() < 0.5,
                "note": text(5),
            }
            hours = rng.choice([{}, {"hours": {"start": "22:00", "end": "06:00"}}])
            rule = Rule.from_data(rng.choice([freezer, UNLOCK]) | options | hours)
            await Watches(queue).save(Watch(rule, confirmed=bool(rule.calls)))


async def brain_of(home):
    facts, jobs, watches = await rows(home)
    files = {
        name: split(file[0].decode()) if name.startswith("memories") else file[0]
        for name, file in everything(home).items()
        if file and file[0] and name.startswith(("SOUL", "skills", "memories"))
    }
    return (
        files,
        {replace(each, id=None) for each in facts},
        [(job.name, job.prompt, job.schedule, job.deliver, job.times) for job in jobs],
        [watch.rule for watch in watches],
    )


@pytest.mark.parametrize("seed", range(20))
async def test_brain_survives_a_move(home, tmp_path, seed):
    await live_in(home, random.Random(seed))
    new = tmp_path / "new"

    exported = brain.export("hestia", home, personal=True)
    brain.write_bundle(brain.sign(exported.bundle, KEY), tmp_path / "bundle")
    plan = install(brain.read_bundle(tmp_path / "bundle"), new, "hestia")

    assert await brain_of(new) == await brain_of(home)
    assert (plan.lossiness, plan.warnings) == ((), ())
    _, jobs, watches = await rows(new)
    assert all(job.paused and job.next_run_at is None for job in jobs)
    assert all(watch.paused and not watch.confirmed for watch in watches)
    back = brain.plan(brain.read_bundle(tmp_path / "bundle"), "hestia", home)
    assert {each.change for each in back.writes} == {"none"}


async def test_what_is_personal_stays_at_home_unless_asked(home):
    async with Store(home / "hestia.db") as store:
        queue = Queue(store)
        await Archive(store).add([Fact("A surprise party", owner="telegram:4242"), Fact("Bins")])
        await Jobs(queue, Zones(store)).save(
            Job("News", Schedule(cron="0 7 * * *"), "", "telegram:4242")
        )
        origin = Origin("telegram", chat="4242", user_id="4242")
        rule = Rule.from_data(UNLOCK | {"note": "surprise"})
        await Watches(queue).save(
            Watch(rule, origin=origin, destination=Destination("telegram", "4242"))
        )

        # The database is still open, as it is under `hestia serve`.
        exported = brain.export("hestia", home)

    content = b"".join(exported.bundle.files.values())
    assert (b"Bins" in content, b"News" in content) == (True, True)
    assert (b"surprise" in content, b"4242" in content) == (False, False)
    assert sum("--personal" in each.issue for each in exported.left_out) == 3


@pytest.mark.parametrize(
    ("owner", "stored"),
    [(None, ["brain:unclaimed"]), ("telegram:1", ["telegram:1"]), ("household", [])],
)
async def test_personal_fact_reaches_the_household_only_if_asked(home, owner, stored):
    install(make(facts=[fact("f", "Private", visibility="personal")]), home, "hestia", owner=owner)

    assert [each.owner for each in (await rows(home))[0]] == stored
    assert (home / "memories/MEMORY.md").exists() == (not stored)


async def test_what_hestia_cannot_use_is_a_loss(home):
    bundle = make(
        {
            "hestia/watches.json": {"watches": [UNLOCK | {"confirmed": True}, UNLOCK]},
            "skills/bare/SKILL.md": "No header",
        },
        servers=[server(url="http://127.0.0.1:9/", auth={"type": "oauth2"})],
        tasks=[
            task("bad-cron", cron="61 * * * *"),
            task("event", trigger={"type": "event", "event": "push"}),
            task(
                "fast",
                action={"kind": "p", "prompt": "x", "params": {"hestia": {"everySeconds": 1}}},
            ),
            task("good"),
            task("silent", prompt=""),
        ],
    )

    plan = install(bundle, home, "hestia")

    dropped = ["mcp:notes", "task:bad-cron", "task:event", "task:fast", "task:silent", "watch:1"]
    assert losses(plan) == [("skills", "transformed"), *((each, "dropped") for each in dropped)]
    assert "model: skills/bare/SKILL.md needs a name" in plan.lossiness[0].issue
    _, (job,), (watch,) = await rows(home)
    assert (job.name, job.paused, watch.paused, watch.confirmed) == ("good", True, True, False)
    assert "lock.unlock lock.front_door" in plan.watches[0]


def test_token_with_which_hestia_would_not_start_is_refused(home):
    bundle = make(
        channels=[{"id": "t", "kind": "telegram", "credentialRef": "bot"}],
        credentials=[credential("bot", "channel:t")],
    )

    with pytest.raises(brain.CredentialError, match="TELEGRAM_BOT_TOKEN"):
        install(bundle, home, "hestia", {"bot": "two words"})
    assert everything(home) == {}


async def test_hestia_prompts_with_the_brain_and_recalls_what_did_not_fit(home, model):
    filler = [fact(f"f{n}", f"Shelf {n} holds jars " * 5) for n in range(40)]
    overflow = fact("last", "The stopcock is under the stairs, behind the coats " * 3, importance=0)
    plan = install(whole(facts=[*filler, overflow], servers=[]), home, "hestia")
    model.always("Noted.")

    async with running(home, model.environ) as talk:
        await talk("A pipe has burst, so which way to the stopcock?")

    assert plan.lossiness == ()
    assert "stopcock" not in (home / "memories/MEMORY.md").read_text()
    for part in ("cottage's butler", "diet: vegetarian", "Descale the kettle", "behind the coats"):
        assert part in json.dumps(model.requests[0]["messages"])
