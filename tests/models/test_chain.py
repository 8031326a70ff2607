"""What happens when a model, a key or a server fails."""

from email.utils import formatdate

import pytest

from hestia.agent.events import Outcome
from tests.support.model import DONE, DROP, Pause, ScriptedModel, event

FIRST, SECOND, THIRD, FOURTH, FIFTH = CHAIN = [
    "nvidia/nemotron-3.5-super-vl-120b-a12b",
    "nvidia/nemotron-3-ultra-550b-a55b",
    "moonshotai/kimi-k3.1-pro",
    "minimaxai/minimax-m3.1-flash",
    "nvidia/nemotron-3.5-lightning-30b-a3b",
]
THROTTLED = {"status": 429, "title": "Too Many Requests"}
POOL = {"HERMES_LITE_NVIDIA_API_KEY": "", "HERMES_LITE_NVIDIA_API_KEYS": "key-a, key-b"}
ALONE = {"LITE_FALLBACK_CHAIN": FIRST}
IMPATIENT = {"model": {"endpoints": {"nim": {"first_token_timeout": 0.3, "idle_timeout": 0.3}}}}


@pytest.mark.parametrize("variable", ["HERMES_LITE_NVIDIA_API_KEY", "NVIDIA_API_KEY"])
async def test_a_key_alone_gives_the_five_models(nim, start, clock, variable):
    nim.of(FIFTH).say("Last.")
    async with start(**{"HERMES_LITE_NVIDIA_API_KEY": "", variable: "nvapi-k"}) as talk:
        assert (await talk("hi")).text == "Last."

    assert (nim.asked, set(nim.keys), clock.sleeps) == (CHAIN, {"nvapi-k"}, [])


async def test_the_cloud_model_goes_first(nim, start):
    nim.of(FIRST).say("Hello.")
    async with start(HERMES_LITE_CLOUD_MODEL="meta/llama") as talk:
        await talk("hi")

    assert nim.asked == ["meta/llama", FIRST]


async def test_a_mixed_chain_gives_each_key_to_its_own_endpoint(nim, local, start):
    with ScriptedModel() as main, ScriptedModel() as named, ScriptedModel() as bare:
        bare.say("Found.")
        async with start(
            {"model": {"endpoints": {"other": {"base_url": named.url, "api_key": "${OTHER}"}}}},
            **main.environ,
            OTHER="other-key",
            HERMES_LITE_LOCAL_URL=local.url,
            LITE_FALLBACK_CHAIN=f"other:a/b:free, {THIRD},local:q.gguf,qwen3:4b,{bare.url}#x/y",
        ) as talk:
            assert (await talk("hi")).text == "Found."
            assert "other-key" in talk.app.settings.secrets()

    assert [(each.asked, each.keys) for each in (main, named, nim, local, bare)] == [
        (["scripted"], [main.key]),
        (["a/b:free"], ["other-key"]),
        ([THIRD], ["nvapi-first-key"]),
        (["q.gguf", "qwen3:4b"], ["", ""]),
        (["x/y"], [""]),
    ]


async def test_offline_the_local_model_answers_after_one_try(local, start, closed, tmp_path):
    local.always("Here.")
    async with start(
        HERMES_LITE_CLOUD_URL=closed(),
        HERMES_LITE_LOCAL_URL=local.url,
        HERMES_LITE_LOCAL_MODEL="small.gguf",
    ) as talk:
        assert [(await talk("hi")).text for _ in range(2)] == ["Here."] * 2
        stats = (await talk("/stats")).text

    assert local.asked == ["small.gguf"] * 2
    assert stats.count("unreachable") == stats.count("1 unreachable") == 1


FAULTS = {
    "500": lambda script: script.fail(500),
    "400": lambda script: script.fail(400),
    "429": lambda script: script.respond(THROTTLED, status=429),
    "404": lambda script: script.respond({"detail": "Function not found"}, status=404),
    "410": lambda script: script.respond({"detail": "End of life"}, status=410),
    "hang": lambda script: script.raw(Pause()),
    "drop": lambda script: script.raw(DROP),
    "silence while reasoning": lambda script: script.raw(event({"reasoning": "Hm"}), Pause()),
    "drop while thinking": lambda script: script.say("<think>Hm", DROP),
    "drop in a call": lambda script: script.say('<tool_call>{"name": "read_', DROP),
    "made-up result": lambda script: script.say("<tool_response></tool_response>"),
    "error event": lambda script: script.raw(b'data: {"error": {"message": "Busy"}}\n\n'),
    "no choices": lambda script: script.respond({"choices": []}),
    "web page": lambda script: script.respond("<h1>Sign in</h1>"),
    "empty": lambda script: script.raw(event({"content": " "}, "stop"), DONE),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_only_one_turn_pays_for_a_fault_and_nobody_notices(nim, start, clock, fault):
    FAULTS[fault](nim.of(FIRST))
    nim.always("Fine.")
    async with start(IMPATIENT if fault.startswith(("hang", "silence")) else {}) as talk:
        replies = [await talk("hi"), await talk("hi")]

    assert [(each.text, each.outcome) for each in replies] == [("Fine.", Outcome.COMPLETED)] * 2
    assert (nim.asked, clock.sleeps) == ([FIRST, SECOND, SECOND], [])


async def test_the_skip_doubles_and_an_answer_resets_it(nim, start, clock):
    nim.always("Fine.")
    for script in (nim.of(FIRST).fail, nim.of(FIRST).fail, lambda: nim.of(FIRST).say("Back.")):
        script()
    nim.of(FIRST).fail()
    tried = []
    async with start() as talk:
        for pause_s in (0, 59, 2, 119, 2, 0, 61):
            clock.seconds += pause_s
            nim.requests.clear()
            await talk("hi", session=None)
            tried.append(FIRST in nim.asked)

    assert tried == [True, False, True, False, True, True, True]


@pytest.mark.parametrize("status", [404, 410])
async def test_a_retired_model_is_remembered_through_a_restart(nim, start, clock, status):
    nim.of(FIRST).always_fail(status, {"detail": "Gone in May"})
    nim.always("Fine.")
    for _ in range(2):
        async with start() as talk:
            await talk("hi")
            shown = (await talk("/model")).text
        clock.seconds += 7200

    assert nim.asked == [FIRST, SECOND, SECOND]
    assert f"1. {FIRST}: retired" in shown
    assert "Gone in May" in shown


async def test_a_clock_that_is_set_back_does_not_prolong_a_skip(nim, start, clock):
    nim.fail()
    nim.always("Fine.")
    for _ in range(2):
        async with start() as talk:
            await talk("hi")
        clock.seconds -= 86400

    assert nim.asked == [FIRST, SECOND, FIRST]


@pytest.mark.parametrize("status", [401, 404, 500])
async def test_an_only_model_is_tried_again_by_the_next_turn(nim, start, status):
    nim.fail(status)
    nim.say("Back.")
    async with start(**ALONE, HERMES_LITE_MAX_RETRIES="0") as talk:
        assert [(await talk("hi")).text for _ in range(2)] == ["", "Back."]


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(("retries", "waits"), [("", [1, 2, 4, 8]), ("2", [1, 2]), ("0", [])])
async def test_backoff_doubles_with_jitter(nim, start, clock, status, retries, waits):
    nim.always_fail(status)
    async with start(**ALONE, HERMES_LITE_MAX_RETRIES=retries) as talk:
        assert (await talk("hi")).outcome is Outcome.FAILED

    assert len(nim.requests) == len(waits) + 1
    assert all(w < slept <= w * 1.25 for w, slept in zip(waits, clock.sleeps, strict=True))


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_is_honoured(nim, start, clock, status, as_date):
    header = formatdate(clock.seconds + 7, usegmt=True) if as_date else "7"
    nim.respond({}, status=status, headers={"Retry-After": header})
    nim.say("Now.")
    async with start(**ALONE) as talk:
        assert (await talk("hi")).text == "Now."

    assert clock.sleeps == [7]


async def test_nobody_is_kept_waiting_for_a_long_retry_after(nim, start, clock):
    nim.respond(THROTTLED, status=429, headers={"Retry-After": "600"})
    async with start(**ALONE) as talk:
        replies = [await talk("hi"), await talk("hi")]

    assert all(each.error.endswith("a key returns in 10 min.") for each in replies)
    assert (len(nim.requests), clock.sleeps) == (1, [])


@pytest.mark.parametrize("status", [401, 403, 429])
async def test_keys_rotate_and_cool_down_for_a_minute(nim, start, clock, status):
    nim.of("key-a").fail(status)
    nim.always("Fine.")
    async with start(**POOL, **ALONE, HERMES_LITE_MAX_RETRIES="0") as talk:
        await talk("hi")
        clock.seconds += 59
        nim.of("key-b").fail(status)
        assert (await talk("hi")).error.endswith("a key returns in 1 s.")
        clock.seconds += 1
        assert (await talk("hi")).text == "Fine."

    assert nim.keys == ["key-a", "key-b", "key-b", "key-a"]


async def test_with_every_key_cooling_it_moves_on_and_says_when(nim, local, start, clock):
    nim.always_fail(429, THROTTLED)
    local.always("Here.")
    chain = {"LITE_FALLBACK_CHAIN": f"{FIRST},local:q", "HERMES_LITE_LOCAL_URL": local.url}
    async with start(**POOL, **chain) as talk:
        await talk("hi")
        clock.seconds += 15
        reply = await talk("hi")

    assert (nim.keys, reply.text, clock.sleeps) == (["key-a", "key-b"], "Here.", [])
    assert reply.notes == (
        "Every key for nim is cooling down, so local:q answered; one returns in 45 s.",
    )


async def test_with_every_key_cooling_and_no_stand_in_it_says_when(nim, start):
    nim.always_fail(429, THROTTLED)
    async with start(**POOL, **ALONE) as talk:
        assert (await talk("hi")).error == (
            f"No model can answer just now: {FIRST} answered 429 (Too Many Requests); "
            "a key returns in 60 s."
        )


async def test_a_wrong_key_is_tried_once_and_not_for_each_model(nim, start):
    nim.always_fail(401)
    async with start() as talk:
        assert (await talk("hi")).error.endswith("answered 401; check the model's key.")

    assert len(nim.requests) == 1


@pytest.mark.parametrize(
    ("environ", "free", "wait_s"),
    [({}, 40, 1.5), ({"HERMES_LITE_RPM": "3"}, 3, 20), ({"HERMES_LITE_RPM": "3", **POOL}, 6, 20)],
)
async def test_each_nim_key_has_a_bucket(nim, start, clock, environ, free, wait_s):
    nim.always("Fine.")
    async with start(**environ) as talk:
        for _ in range(free):
            await talk("hi", session=None)
        assert clock.sleeps == []
        assert (await talk("hi")).text == "Fine."

    assert clock.sleeps == [pytest.approx(wait_s)]


@pytest.mark.parametrize(("limits", "sleeps"), [({}, 0), ({"rpm": 40}, 5)])
async def test_other_endpoints_are_unlimited_unless_set(local, start, clock, limits, sleeps):
    local.always("Fine.")
    config = {"model": {"endpoints": {"x": {"base_url": local.url, **limits}}, "chain": "x:m"}}
    async with start(config) as talk:
        for _ in range(45):
            await talk("hi", session=None)

    assert len(clock.sleeps) == sleeps


async def test_two_hangs_send_the_turn_to_another_endpoint(nim, local, start):
    nim.always(Pause())
    local.say("Here.")
    async with start(IMPATIENT, HERMES_LITE_LOCAL_URL=local.url) as talk:
        assert (await talk("hi")).text == "Here."

    assert nim.asked == [FIRST, SECOND]


async def test_after_text_the_turn_is_partial_and_no_model_goes_on(nim, start):
    nim.say("It began ", DROP)
    nim.always("Something else.")
    async with start() as talk:
        reply = await talk("hi")

    assert (reply.outcome, reply.text, nim.asked) == (Outcome.PARTIAL, "It began ", [FIRST])


async def test_a_kept_connection_that_the_server_closed_is_no_failure(nim, start):
    nim.hang_up()
    nim.say("Fine.")
    async with start() as talk:
        assert (await talk("hi")).text == "Fine."

    assert nim.asked == [FIRST, FIRST]


async def test_a_queued_request_is_polled(nim, start):
    nim.respond({}, status=202, headers={"NVCF-REQID": "id/1"})
    nim.respond({}, status=202)
    nim.respond({"choices": [{"message": {"content": "At last."}, "finish_reason": "stop"}]})
    async with start() as talk:
        assert (await talk("hi")).text == "At last."

    assert (nim.asked, nim.polls) == ([FIRST], [("id/1", "Bearer nvapi-first-key")] * 2)


@pytest.mark.parametrize("status", [202, 404, 422, 500])
async def test_a_queued_request_that_comes_to_nothing_is_given_up(nim, start, status):
    nim.respond({"requestId": "7"}, status=202)
    nim.always_fail(status)
    nim.of(SECOND).say("Fine.")
    async with start() as talk:
        assert (await talk("hi")).text == "Fine."
        assert f"{FIRST}: failing" in (await talk("/model")).text

    assert len(nim.polls) == (60 if status == 202 else 1)


async def test_with_every_model_down_it_fails_at_once_and_the_reflex_works(
    hass, start, closed, clock
):
    cloud, at_home = closed(), closed()
    async with start(
        **hass.env, HERMES_LITE_CLOUD_URL=cloud, HERMES_LITE_LOCAL_URL=at_home
    ) as talk:
        reply = await talk("tell me a story")
        assert (await talk("turn on the desk lamp")).text == "Turned on the Desk Lamp."
        assert talk.app.checks["model"]()["status"] == "degraded"

    assert (reply.outcome, reply.text, clock.sleeps) == (Outcome.FAILED, "", [])
    assert reply.error == (
        f"No model can answer just now: {cloud} and {at_home} cannot be reached; "
        "check that their servers are running."
    )


async def test_keys_that_return_as_fast_as_they_fail_are_not_rotated_for_ever(
    nim, start, clock, monkeypatch
):
    def slowly():
        clock.seconds += 2
        return answer()

    answer = nim.next_answer
    monkeypatch.setattr(nim, "next_answer", slowly)
    for _ in range(20):
        nim.respond({}, status=429, headers={"Retry-After": "1"})
    nim.of("a/good").say("Yes.")
    environ = {"HERMES_LITE_NVIDIA_API_KEYS": "nvapi-second", "LITE_FALLBACK_CHAIN": "a/bad,a/good"}
    async with start(**environ) as talk:
        assert (await talk("hi")).text == "Yes."

    assert nim.asked == ["a/bad", "a/bad", "a/good"]
