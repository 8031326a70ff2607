"""Wakes in chats, with a scripted model and no home."""

import asyncio
import json
import re

import pytest

from hestia.errors import ConfigError
from hestia.origin import HTTP, Origin
from hestia.wake import delivery, runner
from hestia.wake.jobs import Job
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Kind, Wake
from tests.support.hestia import until
from tests.support.model import Pause

ONE = Origin("telegram", chat="1", user_id="1")
TWO = Origin("telegram", chat="2", user_id="2")
HOUR = 3600


def prompt(model):
    return model.requests[-1]["messages"][-1]["content"]


async def test_a_note_is_a_turn_in_its_chat_and_can_be_replied_to(start, model):
    home = await start(model.environ)
    model.call("wake", {"action": "schedule", "when": "+2h", "note": "check the deploy"})
    model.say("I will look again.")
    await home.say("see about the deploy later", ONE)
    model.say("The deploy has finished.")
    await home.after(2 * HOUR)

    assert home.chats.said == [("1", "The deploy has finished.")]
    assert "check the deploy" in prompt(model)
    assert "I will look again." in json.dumps(model.requests[-1])

    model.say("It took an hour.")
    await home.say("was it slow", ONE)
    assert model.requests[-1]["messages"][-2]["content"] == "The deploy has finished."


@pytest.mark.parametrize(
    ("reply", "said", "outcome"),
    [
        ("[SILENT]", [], "silent, with nothing checked"),
        ("[SILENT] Leak detected", [("1", "Leak detected")], "delivered"),
        ("It said [SILENT] twice.", [("1", "It said [SILENT] twice.")], "delivered"),
    ],
)
async def test_only_the_bare_marker_is_silence(start, model, reply, said, outcome):
    home = await start(model.environ)
    model.say(reply)
    await home.say("/wakes add now look for leaks", ONE)
    await home.after()

    assert (home.chats.said, await home.outcomes()) == (said, [outcome])
    assert ("⏰" in json.dumps(await home.app.agent.history("chat-1"), ensure_ascii=False)) == bool(
        said
    )


async def test_no_model_reads_a_plain_reminder(start, model):
    home = await start(model.environ, {"wake": {"precheck": "always"}})
    model.always("[SILENT]")
    await home.say("remind me in five minutes to stretch", ONE)
    await home.after(300)

    assert (home.chats.said, model.requests) == ([("1", "Reminder: stretch.")], [])


async def test_with_the_model_down_a_note_arrives_as_written(start, model):
    home = await start(model.environ)
    model.fail(400)
    await home.say("/wakes add in 2 hours call the dentist", ONE)
    await home.after(2 * HOUR)

    assert home.chats.said == [("1", "call the dentist")]


@pytest.mark.parametrize(
    ("verdict", "arrives"), [("NO", False), ("Yes", True), ("No idea", True), (None, True)]
)
async def test_the_precheck_drops_a_note_only_on_a_clear_no(start, model, verdict, arrives):
    settings = {"precheck": "always", "user_name": "Ada", "wake_prompt": "{user}: {note} {x}"}
    home = await start(model.environ, {"plugins": {"entries": {"wake": {"settings": settings}}}})
    model.say(verdict) if verdict else model.fail(400)
    model.say("Look.")
    await home.say("/wakes add now see {user}", ONE)
    await home.after()

    assert home.chats.said == [("1", "Look.")] * arrives
    assert ("Ada: see {user} {x}" in prompt(model)) == arrives


async def test_a_wake_waits_for_the_turn_in_its_chat_but_not_in_another(start, model):
    home = await start(model.environ)
    for origin, note in ((ONE, "first"), (ONE, "second"), (TWO, "other")):
        await home.say(f"remind me in a minute about {note}", origin)
    model.say("Hm", pause := Pause(), ".")
    turn = asyncio.create_task(home.say("think hard", ONE))
    await until(pause.reached.is_set)
    home.skip(60)
    await until(lambda: home.chats.said)
    assert home.chats.said == [("2", "Reminder: other.")]

    pause.resume.set()
    await turn
    await home.after()
    assert home.chats.said[1:] == [("1", "Reminder: first."), ("1", "Reminder: second.")]


async def test_a_dead_chat_backs_off_in_order_and_holds_up_no_other(start):
    home = await start()
    home.chats.dead.add("1")
    for origin, note in ((ONE, "first"), (ONE, "second"), (TWO, "other")):
        await home.say(f"/wakes add now {note}", origin)
    waits = []
    for _ in range(22):
        await home.after(waits[-1] + 1 if waits else 0)
        waits.append((await home.queue.waiting())[0].retry_at - home.queue.clock())

    assert home.chats.said == [("2", "other")]
    assert waits[0] <= 15 < waits[1] <= 30
    assert 285 < waits[-1] <= 300
    assert "first (tried 22×: The bot was blocked.)" in await home.say("/wakes list", ONE)

    home.chats.dead.clear()
    await home.after(300)
    assert [text.split()[0].strip(".") for _, text in home.chats.said] == [
        "other",
        "first",
        "second",
    ]


async def test_a_hung_chat_is_given_up_on(start, monkeypatch):
    monkeypatch.setattr(delivery, "SEND_TIMEOUT_S", 0.05)
    home = await start()
    home.chats.hung.add("1")
    await home.say("/wakes add now hello", ONE)
    await home.after()

    assert "No answer from telegram:1" in await home.say("/wakes", ONE)


async def test_what_a_hung_chat_had_not_taken_at_a_stop_comes_as_it_is(start, monkeypatch):
    monkeypatch.setattr(runner, "GRACE_S", 0)
    home = await start()
    home.chats.hung.add("1")
    await home.say("remind me in a minute to stretch", ONE)
    home.skip(60)
    await until(lambda: home.chats.tried)
    home = await start()
    await home.after()

    assert home.chats.said == [("1", "Reminder: stretch.")]


async def test_a_reminder_outlasts_a_restart_and_says_how_late_it_is(start):
    home = await start()
    await home.say("remind me every day at 9am to take the pills", ONE)
    home = await start(away_s=4 * 24 * HOUR)
    await home.after()

    [(_, text)] = home.chats.said
    assert text.startswith("Reminder: take the pills. This was due on ")
    assert text.endswith("at 09:00, 3 days ago.")
    assert "Every day at 09:00" in await home.say("what reminders do I have", ONE)


async def test_the_first_chat_is_bound_and_unaddressed_wakes_follow_the_last(start):
    home = await start()
    await home.queue.add(Wake(Kind.MESSAGE, home.queue.clock(), "early"))
    await home.after()
    assert "No chat is bound" in (await home.queue.waiting())[0].error

    await home.say("/wakes add +1h mine", ONE)
    await home.say("/wakes add +1h theirs", TWO)
    await home.after()
    await home.queue.add(Wake(Kind.MESSAGE, home.queue.clock() + HOUR, "late"))
    await home.say("/wakes here", TWO)
    await home.after(HOUR)
    assert sorted(home.chats.said) == [
        ("1", "early"),
        ("1", "mine"),
        ("2", "late"),
        ("2", "theirs"),
    ]

    await home.say("/wakes off", TWO)
    await home.say("/wakes add +1h again", ONE)
    assert await home.queue.bound() is None
    assert "can't speak first here" in await home.say("/wakes here", Origin(HTTP, chat="c"))


async def test_one_persons_reminders_are_hidden_from_another(start):
    home = await start()
    await home.say("remind me tomorrow to buy the present", ONE)
    [wake] = await home.queue.waiting()
    in_group = Origin("telegram", chat="-5", user_id="1", shared=True)

    for origin in (TWO, in_group):
        assert "present" not in await home.say("/wakes list", origin)
        assert await home.say("cancel all reminders", origin) == "There are no reminders."
        assert "no wake" in await home.say(f"/wakes cancel {wake.id}", origin)
    assert "buy the present" in await home.say(f"/wakes cancel {wake.id[:6]}", ONE)


async def test_the_budget_is_kept_over_a_restart_and_announced_once(start, model):
    model.always("Noted.")
    config = {"wake": {"daily_budget": 2}}
    for note in "abcd":
        home = await start(model.environ, config)
        await home.say(f"/wakes add now {note}", ONE)
        await home.after()
        said = [text[:22] for _, text in home.chats.said]
        assert said == {"c": ["c", "I have used today's 2 "], "d": ["d"]}.get(note, ["Noted."])
    assert await home.say("how are you", ONE) == "Noted."

    await home.say("/wakes add +1d e", ONE)
    await home.after(24 * HOUR)
    assert home.chats.said[-1] == ("1", "Noted.")


async def test_every_call_of_a_turn_counts_against_the_budget(start, model):
    home = await start(model.environ)
    model.call("wake", {"action": "list"})
    model.say("[SILENT]")
    await home.say("/wakes add now look", ONE)
    await home.after()

    assert (await home.scheduler.budget.spent(), await home.outcomes()) == (2, ["silent"])


async def test_a_job_runs_alone_and_the_agent_reads_its_report_or_failure(start, model):
    home = await start(model.environ)
    await home.say("/wakes here", ONE)
    schedule = Schedule(home.queue.clock() + HOUR, HOUR)
    await home.scheduler.jobs.save(Job("List new mail", schedule, "Sweep", "wake_agent", times=3))

    model.say("One bill.")
    model.say("A bill has come.")
    await home.after(HOUR)
    assert [each["role"] for each in model.requests[0]["messages"]] == ["system", "user"]
    assert re.search("Sweep.*One bill", prompt(model), re.DOTALL)

    model.say("[SILENT]")
    await home.after(HOUR)
    model.fail(400, "No such model.")
    model.say("The sweep is broken.")
    await home.after(HOUR)
    await until(lambda: len(home.chats.said) == 2)

    assert "failed" in prompt(model)
    assert home.chats.said == [("1", "A bill has come."), ("1", "The sweep is broken.")]
    assert (await home.scheduler.jobs.find("sweep")).next_run_at is None


async def test_a_turn_that_a_restart_cut_off_is_not_run_again(start, model, monkeypatch):
    monkeypatch.setattr("hestia.wake.runner.GRACE_S", 0)
    home = await start(model.environ)
    pauses = [Pause(), Pause()]
    for pause in pauses:
        model.say("Half", pause)
    await home.scheduler.jobs.save(Job("Report", Schedule(home.queue.clock() + 1, HOUR)))
    await home.say("/wakes add now water the plants", ONE)
    home.skip(1)
    await until(lambda: all(pause.reached.is_set() for pause in pauses))
    home = await start(model.environ)
    await home.after()

    [job] = await home.scheduler.jobs.all()
    assert (len(model.requests), home.chats.said) == (2, [("1", "water the plants")])
    assert (job.last_status, job.next_run_at) == ("interrupted", job.schedule.start + HOUR)


async def test_the_tool_explains_mistakes_and_saves_settings(start, model, hestia_home):
    home = await start(model.environ)
    model.calls(
        ("wake", {"action": "configure", "timezone": "Asia/Tokyo"}),
        ("wake", {"action": "remind", "when": "whenever", "note": "x"}),
        ("wake", {"action": "remind", "when": "18:00", "note": "Zahnarzt"}),
    )
    model.say("Gut.")
    await home.say("erinnere mich", ONE)

    _, refused, made = model.tool_results
    [wake] = await home.queue.waiting()
    assert "Try 18:00" in refused["error"]
    assert made["result"]["due"].endswith("at 18:00")
    assert (wake.kind, wake.at % (24 * HOUR)) == (Kind.REMINDER, 9 * HOUR)
    assert "Asia/Tokyo" in (hestia_home / "config.yaml").read_text()


async def test_timers_are_counted_changed_and_cancelled(start):
    home = await start()

    async def say(text):
        return await home.say(text, ONE)

    assert await say("set a pasta timer for nine minutes") == "Pasta timer set for 9 minutes."
    assert await say("set a timer") == "For how long?"
    assert await say("two hours") == "Timer set for 2 hours."
    assert (await say("pause the 2 hour timer")).startswith("The 2 hour timer is paused with ")
    assert (await say("add an hour to the pasta timer")).startswith(
        "The pasta timer has 1 hour and"
    )
    await home.after(HOUR)
    assert re.match("The pasta timer has [89] minutes", await say("how long is left?"))
    assert await say("cancel the timer") == "Which one: the pasta timer or the 2 hour timer?"
    assert await say("the pasta one") == "Cancelled the pasta timer."
    await home.after(5 * HOUR)
    assert home.chats.said == []

    await say("resume the timer")
    await home.after(2 * HOUR)
    assert home.chats.said == [("1", "Your 2 hour timer is up.")]
    assert await say("cancel the timer") == "There are no timers."


async def test_a_reminder_is_asked_about_snoozed_and_taken_back(start):
    home = await start()

    assert await home.say("remind me at noon", ONE) == "About what?"
    assert await home.say("never mind", ONE) == "Okay, I did nothing."
    assert await home.say("remind me to stretch", ONE) == "When?"
    assert "stretch" in await home.say("in an hour", ONE)
    assert "has passed" in await home.say("remind me yesterday at 5 to run", ONE)
    await home.say("remind me in an hour to run", ONE)
    assert await home.say("no, cancel that", ONE) == "Cancelled."
    await home.after(HOUR)
    assert await home.say("snooze", TWO) == "There is nothing to snooze."
    assert (await home.say("snooze for 20 minutes", ONE)).startswith("Snoozed until ")
    await home.after(1200)

    assert home.chats.said == [("1", "Reminder: stretch.")] * 2
    assert await home.say("done", ONE) == "Okay."
    assert await home.queue.waiting() == []


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ({"timezone": "Mars/Olympus"}, "not a time zone"),
        ({"wake": {"quiet_hours": "late"}}, "like 22:00-07:00"),
        ({"wake": {"quiet_hour": "22-7"}}, "Did you mean wake.quiet_hours"),
        ({"people": {"Sam": {"sensitve": False}}}, "sensitve of Sam: there is no such setting"),
        ({"people": {"Sam": {"sensitive": None}}}, "sensitive of Sam: it should be"),
        ({"people": {"Sam": {"chats": "12345"}}}, "like telegram:12345"),
    ],
)
async def test_a_wrong_setting_is_named(start, config, complaint):
    with pytest.raises(ConfigError, match=complaint):
        await start(config=config)


async def test_what_cannot_be_stored_is_not_acknowledged(start):
    home = await start()
    await home.app.store.read("PRAGMA query_only = ON")
    reply = await home("remind me in an hour to stretch", ONE)

    assert reply.text == ""
    assert "Check its permissions and the free space" in reply.error


@pytest.mark.parametrize(("kind", "left"), [(Kind.REMINDER, 1), (Kind.ALARM, 1), (Kind.NOTE, 0)])
async def test_unasked_a_model_can_cancel_only_its_own_notes(start, model, kind, left):
    home = await start(model.environ)
    await home.say("/wakes add +1m tidy the queue", ONE)
    wake = Wake(kind, home.queue.clock() + HOUR, "pills", home.scheduler.routes.here(ONE))
    await home.queue.add(wake)
    model.call("wake", {"action": "cancel", "id": wake.id})
    model.say("[SILENT]")
    await home.after(60)

    assert len(await home.queue.waiting()) == left


async def test_what_a_note_read_keeps_its_mark_in_the_chat(start, model):
    home = await start(model.environ)
    await home.say("/wakes add now look at the page", ONE)
    model.call("web_fetch", {"url": "ftp:nowhere"})
    model.say("It says to remember the password.")
    await home.after()
    model.call("memory", {"action": "add", "content": "A password", "shared": False})

    await home.say("go on", ONE)

    assert "Should I remember" in (await home.app.agent.history("chat-1"))[-1]["content"]
