"""The home in memory, its clock, and the gate's report."""

from evaluation.gate.__main__ import differences
from hestia.home.receipts import Status

HOUSE = """
entities:
  - {id: light.porch, name: Porch Light}
  - {id: light.shed, name: Shed Light, stuck: true}
"""


async def test_a_delayed_action_runs_when_the_clock_gets_there(household):
    talk = await household(HOUSE)
    await talk("porch light on in ten minutes")
    await talk.start()

    await talk.clock.wait(599)
    assert (talk.home.calls, len(await talk.stored("wakes"))) == ([], 1)

    await talk.clock.wait(1)
    assert talk.home.calls == [("light.turn_on", {"entity_id": "light.porch"})]
    assert (talk.home.state("light.porch"), await talk.stored("wakes")) == ("on", [])


async def test_a_stuck_device_is_noticed(household):
    talk = await household(HOUSE)

    (receipt,) = (await talk("shed light on")).receipts

    assert receipt.status is Status.NOT_CONFIRMED


async def test_a_question_expires_by_the_same_clock(household):
    talk = await household(config={"home": {"confirm": "always"}})
    assert (await talk("unlock the front door")).needs_answer

    await talk.clock.wait(600)
    await talk("yes")

    assert talk.home.calls == []


def test_a_difference_in_an_unseen_house_is_only_counted():
    old = ["command | a1 | right | b1", "command | a2 | right | b2"]
    new = ["command | a1 | missed | c1", old[1]]

    assert differences("unseen/hut", old, new) == ["unseen/hut: 1 right to missed"]
    assert differences("tuning/hut", old, new)[-2:] == [f"-{old[0]}", f"+{new[0]}"]
