"""Music by name, in the right room, and how loud."""

import pytest

from tests.features.test_reminders import ADA, Kitchen

HOUSE = """
areas: [{name: Kitchen}, {name: Bedroom}, {name: Office}]
entities:
  - {id: assist_satellite.kitchen, area: Kitchen}
  - {id: media_player.tv, name: TV, area: Kitchen, device_class: tv, attributes: {library: [Blue]}}
  - id: media_player.kitchen_speaker
    area: Kitchen
    attributes: &able
      library: [Kind of Blue, Blue, Stand by Me, Yesterday, Radio 4]
      group_members: []
      shuffle: false
  - {id: media_player.bedroom_speaker, area: Bedroom, attributes: *able}
  - {id: media_player.office_speaker, area: Office}
  - {id: light.porch, name: Porch Light}
"""
HERE, BEDROOM = "media_player.kitchen_speaker", "media_player.bedroom_speaker"


@pytest.fixture
async def say(household):
    return Kitchen(await household(HOUSE))


async def test_a_title_is_played_on_this_rooms_speaker(say):
    for text, title in {
        "play Blue": "Blue",
        "I'd like to hear the album Blue by Joni Mitchell": "Blue",
        "play Stand by Me": "Stand by Me",
        "can we listen to Yesterday": "Yesterday",
        "tune in to Radio 4": "Radio 4",
        "put on my Kind of Blue playlist": "Kind of Blue",
    }.items():
        assert await say(text) == f"The Kitchen Speaker is playing {title}.", text
        await say("undo")
        assert say.talk.home.state(HERE) == "paused"


async def test_what_holds_a_time_or_no_title_plays_nothing_now(say):
    for text in (
        "play Blue tomorrow at 9",
        "play Blue later",
        "don't play Blue",
        "put on a coat",
        "put some Blue heating on",
    ):
        await say(text)

    assert say.calls("media_player.play_media") == []


async def test_a_player_that_cannot_says_so(say):
    assert "Office Speaker can't play things by name" in await say("play Blue in the office")
    assert await say("play Blue", "repeat this song") == "The Kitchen Speaker can't do that."
    assert "can't play together" in await say("play it in the office too")
    assert "has no queue" in await say("play Yesterday next")


async def test_music_that_does_not_start_is_not_said_to_play(say):
    say.talk.home.set(HERE, stuck=True)

    assert await say("play Blue") == "The Kitchen Speaker did not confirm the change."


async def test_music_stays_where_it_is_if_it_does_not_arrive(say):
    say.talk.home.set("media_player.office_speaker", stuck=True)

    assert "did not confirm" in await say("play Blue", "move it to the office")
    assert say.talk.home.state(HERE) == "playing"


async def test_rooms_join_and_leave(say):
    everywhere = await say("shuffle Blue everywhere")
    assert everywhere.endswith("are playing Blue, shuffled. The Office Speaker can't join in.")
    assert await say("not in the bedroom") == "Took the Bedroom Speaker out of the group."
    assert "Bedroom Speaker" in await say("play Yesterday in the kitchen and the bedroom")
    await say("not in the bedroom", "in the bedroom too", "ungroup the speakers")
    assert [say.talk.home.state(key) for key in (HERE, BEDROOM)] == ["playing", "idle"]


async def test_a_sleep_timer_is_replaced_extended_and_silent(say):
    assert await say("set a sleep timer for 20 minutes", origin=ADA) == "Nothing is playing."
    await say("play Blue", "sleep timer 10 minutes", "set a 20 minute sleep timer")
    await say("add 10 minutes to the sleep timer")
    await say.wait(29 * 60)
    assert say.talk.home.state(HERE) == "playing"

    await say.wait(120)
    assert (say.talk.home.state(HERE), say.heard, await say.wakes()) == ("paused", [], [])


async def test_music_waits_for_a_time_or_a_change_and_lasts_a_while(say):
    await say("play Blue in ten minutes for half an hour")
    await say("play Radio 4 in the bedroom when the porch light turns on")
    await say.wait(601)
    assert say.talk.home.state(HERE) == "playing"

    say.talk.home.set("light.porch", "on")
    await say.wait(1801)
    assert [say.talk.home.state(key) for key in (HERE, BEDROOM)] == ["paused", "playing"]


async def test_the_volume_is_asked_for_in_passing(say):
    await say("play Blue")
    for text, level in {"talk a bit louder": 0.35, "could you speak more softly": 0.25}.items():
        await say(text)
        assert say.talk.home.attributes(HERE)["volume_level"] == level
    for text in ("the volume is down", "don't speak louder"):
        await say(text)
    assert len(say.calls("media_player.volume_set")) == 2
