"""Routines are taught, read back, kept as plain text, and run step by step."""

import json
import re

import pytest
from click.testing import CliRunner

from hestia import brain
from hestia.cli import main
from hestia.features.routines.file import read_routines
from hestia.features.routines.service import RoutineError
from hestia.origin import HTTP, Origin
from tests.brain.bundles import install
from tests.support.hass import in_memory

HOUSE = """
areas: [{name: Lounge}, {name: Bedroom}, {name: Hall}]
entities:
  - {id: light.lounge, name: Lounge Ceiling, area: Lounge, state: on, attributes: {brightness: 255}}
  - {id: light.desk_lamp, area: Bedroom, attributes: {brightness: 255}}
  - {id: light.bedside_lamp, area: Bedroom}
  - {id: cover.lounge_blinds, area: Lounge, device_class: blind, state: open}
  - {id: cover.bedroom_blinds, area: Bedroom, device_class: blind, state: closed}
  - {id: cover.garage_door, device_class: garage}
  - {id: media_player.tv, name: TV, area: Lounge, device_class: tv}
  - {id: switch.freezer, state: "on"}
  - {id: lock.front_door, area: Hall}
  - {id: binary_sensor.hall_window, area: Hall, device_class: window}
  - {id: todo.shopping_list}
"""
MOVIE = "When I say movie time, dim the lounge to 20 and close the blinds."
READ_BACK = (
    "When you say “movie time”, I'll set the Lounge Ceiling to 20% and close the Lounge Blinds. "
    "Shall I keep that?"
)
ADA, SAM = (Origin(HTTP, name, user_id=name.lower(), user_name=name) for name in ("Ada", "Sam"))
BEDROOM = Origin(HTTP, "bedroom", area_id="bedroom")


@pytest.fixture
async def talk(household):
    return await household(HOUSE, config={"people": [{"name": "Kid", "sensitive": False}]})


async def teach(talk, sentence=MOVIE, *origin):
    assert (await talk(sentence, *origin)).needs_answer
    await talk("yes", *origin)


def steps(talk, name="movie time"):
    return list(talk.app.routines.find(name).steps)


def moved(talk):
    return [data["entity_id"] for _, data in talk.home.calls]


async def test_it_is_read_back_and_stored_only_on_a_yes(talk):
    for sentence in (
        MOVIE,
        "when i say movie time dim the lounge to 20 and close the blinds",
        "when i say movie time dim the lounge to 20 close the blinds",
        'Whenever we say "movie time" I want you to dim the lounge to 20, then close the blinds',
        "dim the lounge to 20 and close the blinds when I say movie time",
        "make a routine called movie time that dims the lounge to 20 and closes the blinds",
    ):
        assert (await talk(sentence)).text == READ_BACK
        await talk("no")
    assert talk.app.routines.all() == []

    await teach(talk)

    assert talk.home.calls == []
    assert (talk.folder / "routines.md").read_text() == (
        "## movie time\n- dim the lounge to 20\n- close the blinds @ Lounge\n"
    )


async def test_it_does_the_same_from_any_room_and_after_a_restart_and_can_be_undone(talk):
    await teach(talk)
    await talk.start()
    talk.home.set("cover.bedroom_blinds", "open")

    reply = await talk("Movie time!", BEDROOM)

    assert reply.text == "Set the Lounge Ceiling to 20%. Closed the Lounge Blinds."
    assert moved(talk) == ["light.lounge", "cover.lounge_blinds"]
    await talk("undo", BEDROOM)
    assert talk.home.state("cover.lounge_blinds") == "open"
    assert talk.home.attributes("light.lounge")["brightness"] == 255


async def test_brief_replies_are_brief_for_a_routine_too(household):
    talk = await household(HOUSE, config={"reflex": {"replies": "brief"}})
    await teach(talk)

    assert (await talk("movie time")).text == "Done."


async def test_only_a_request_runs_it(talk):
    await teach(talk)
    for sentence in ("movie time?", "don't run movie time", "is it movie time", '"movie time"'):
        await talk(sentence)
    assert "17:20" in (await talk("run movie time in ten minutes")).text
    assert talk.home.calls == []

    for sentence in ("it's movie time", "could you start the movie time routine please"):
        assert "Lounge Blinds" in (await talk(sentence)).text


async def test_it_is_described_changed_and_forgotten(talk):
    await teach(talk)
    assert (await talk("What does movie time do?")).text == (
        "“movie time” is: “dim the lounge to 20” and “close the blinds” in the Lounge."
    )
    await teach(talk, "add the TV to movie time")
    await teach(talk, "take the blinds out of movie time")
    await teach(talk, "rename movie time to film night")
    assert steps(talk, "film night") == ["dim the lounge to 20", "turn on the TV"]
    assert (await talk("what routines do we have?")).text == "I know 1 routine: “film night”."

    await talk("remember that film night is on Fridays")
    assert (await talk("forget film night")).text == "I've forgotten “film night”."
    assert talk.app.routines.all() == []
    await talk("undo")
    assert len(steps(talk, "film night")) == 2
    assert talk.home.calls == []


async def test_a_step_is_added_in_many_ways(talk):
    await teach(talk)
    for sentence in (
        "also turn on the TV when I say movie time",
        "when I say movie time, turn on the TV too",
        "make movie time turn on the TV as well",
        "movie time should also turn on the TV",
        "add turning on the TV to the movie time routine",
    ):
        assert "in the Lounge and turn on the TV." in (await talk(sentence)).text, sentence


async def test_like_sounding_sentences_teach_nothing(talk):
    await talk("turn on the desk lamp")
    for sentence in (
        "keep the lights as they are",
        "save this as well",
        "call it a day",
        "call mum",
    ):
        assert not re.search("scene|Home Assistant", (await talk(sentence)).text)


async def test_what_is_left_out_or_unclear_is_asked_while_teaching(talk):
    assert (await talk("make a new routine")).text == "What will you say to start it?"
    await talk("study")
    assert "Desk Lamp" in (await talk("turn on the lamp")).text
    await teach(talk, "the desk lamp")

    assert steps(talk, "study") == ["turn on the Desk Lamp"]


async def test_a_relative_step_is_not_read_back_as_a_value(talk):
    assert (
        "I'll “dim the lounge a bit”." in (await talk("when I say soft, dim the lounge a bit")).text
    )


async def test_a_step_may_be_any_request(talk):
    await teach(talk, "when I say tea, set a timer for 4 minutes and add tea and milk to the list")
    await talk("tea")

    assert [each["kind"] for each in await talk.stored("wakes")] == ["timer"]
    assert [data["item"] for _, data in talk.home.calls if "item" in data] == ["tea", "milk"]


async def test_a_door_asks_at_every_run_and_the_rest_goes_ahead(talk):
    await teach(talk, "when I say I'm home, unlock the front door and turn on the desk lamp")

    reply = await talk("I'm home")

    assert reply.text.endswith("Unlock the Front Door?")
    assert moved(talk) == ["light.desk_lamp"]
    await talk("yes")
    assert talk.home.state("lock.front_door") == "unlocked"


async def test_a_step_whose_device_has_gone_is_reported_and_no_other_stands_in(talk):
    await teach(
        talk, "when I say go, dim the lounge to 20, close the blinds, turn on the desk lamp"
    )
    await talk.stop()
    for gone in ("cover.lounge_blinds", "light.desk_lamp"):
        talk.home.devices[gone].exposed = False
    talk.home.set("cover.bedroom_blinds", "open")
    await talk.start()

    reply = await talk("go")

    assert "I couldn't do “close the blinds”" in reply.text
    assert "I couldn't do “turn on the desk lamp”" in reply.text
    assert moved(talk) == ["light.lounge"]


async def test_what_cannot_work_is_refused_when_it_is_taught(talk):
    await teach(talk)
    await teach(talk, "when I say cinema, turn on the TV and run movie time")
    for sentence, reason in {
        "when I say loop, turn on the TV and run loop": "would start itself",
        "add cinema to movie time": "would start itself",
        "when I say undo, turn on the TV": "has to keep its meaning",
        "when I say yes, turn on the TV": "has to keep its meaning",
        "when I say lock the front door, turn on the TV": "has to keep its meaning",
        "when I say fly, turn on the TV and launch the rocket": "“launch the rocket”",
        "rename cinema to movie time": "already",
    }.items():
        reply = await talk(sentence)
        assert reason in reply.text
        assert not reply.needs_answer
    assert talk.home.commands() == []


async def test_a_file_edited_by_hand_works_and_keeps_its_notes(talk):
    text = "My notes\n\n# Ping\nFor the café.\n1. turn on the TV\n* pong\n#Pong\n- ping\n"
    (talk.folder / "routines.md").write_text(text, "utf-16", newline="\r\n")

    assert (await talk("ping")).text.startswith("Turned on the TV. I couldn't do “ping”.")
    await teach(talk, "take pong out of ping")

    assert (talk.folder / "routines.md").read_text() == (
        "My notes\n\n## Ping\n- turn on the TV\nFor the café.\n#Pong\n- ping\n"
    )


async def test_another_persons_routine_runs_for_all_but_goes_only_after_a_question(talk):
    await teach(talk, MOVIE, ADA)
    kid = Origin(HTTP, "kid", user_name="Kid")

    assert "Closed" in (await talk("movie time", kid)).text
    assert "only the routines that you taught" in (await talk("forget movie time", kid)).text
    assert (await talk("forget movie time", SAM)).text == (
        "“movie time” was taught by Ada. Shall I forget “movie time”?"
    )
    assert not (await talk("forget movie time", ADA)).needs_answer


async def test_an_edit_does_not_overwrite_one_made_meanwhile(talk):
    await teach(talk)
    change = await talk.app.routines.draft(ADA, "movie time", ["turn on the TV"])
    await teach(talk, "add the desk lamp to movie time")

    with pytest.raises(RoutineError, match="meanwhile"):
        await change.run()


@pytest.mark.parametrize("said", ["Good night", "I'm off to bed, night night", "We're leaving now"])
async def test_with_no_routine_what_is_left_is_named_and_only_a_yes_changes_it(talk, said):
    talk.home.set("lock.front_door", "unlocked")
    talk.home.set("cover.garage_door", "open")
    talk.home.set("binary_sensor.hall_window", "on")

    reply = await talk(said)

    assert (
        "The Front Door is unlocked. The Hall Window and the Garage Door are still open. "
        "The Lounge Ceiling is still on."
    ) in reply.text
    assert talk.home.calls == []
    await talk("yes")
    assert moved(talk) == ["cover.garage_door", "light.lounge", "lock.front_door"]


async def test_a_lock_that_does_not_answer_is_not_called_fine(talk):
    talk.home.set("light.lounge", "off")
    assert "nothing left" in (await talk("good night")).text
    talk.home.set("lock.front_door", unavailable=True)
    assert "Front Door" in (await talk("good night")).text


async def test_the_households_own_routine_scene_or_script_answers_every_way_to_say_it(household):
    own = """
config:
  scene: [{name: Bedtime, entities: {light.lounge: "off"}}]
  script: {leave_home: {alias: Leave Home, sequence: []}}
expose: {scene.bedtime: true, script.leave_home: true}
"""
    talk = await household(HOUSE + own)
    await talk("good night")
    await talk("I'm leaving")
    await teach(talk, "when I say goodnight, turn on the desk lamp")
    await talk("I'm going to bed")

    assert moved(talk) == ["scene.bedtime", "script.leave_home", "light.desk_lamp"]


def test_the_command_adds_lists_runs_and_removes(hestia_home):
    with in_memory(HOUSE) as home:

        def hestia(*words):
            return CliRunner().invoke(main, ["routine", *words], env=home.env)

        assert hestia("list", "--json").output == "[]\n"
        assert hestia("add", "tv", "turn on the TV", "lock the front door").output.startswith(
            "tv\n"
        )
        assert "--replace" in hestia("add", "TV", "turn off the TV").output
        assert "Write the step again" in hestia("add", "x", "turn on the lamp").output
        assert json.loads(hestia("list", "--json").output) == [
            {"name": "tv", "steps": ["turn on the TV", "lock the front door"], "owner": None}
        ]
        assert hestia("run", "tv").output.startswith("Turned on the TV.")
        assert [hestia("remove", "tv").exit_code for _ in range(2)] == [0, 1]


def test_routines_travel_in_a_bundle_without_owners_and_replace_none(tmp_path):
    for name, text in {
        "old": "# Tea\n<!-- owner: slack:7 | Ada -->\n- kettle on\n# Bed\n- off\n# Undo\n- x\n",
        "new": "Ours.\n# Bed\n- lamp off\n",
    }.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.yaml").write_text("{}")
        (tmp_path / name / "routines.md").write_text(text)
    bundle = brain.export("hestia", tmp_path / "old").bundle

    assert "Ada" not in str(bundle.files)
    install(bundle, tmp_path / "new", "hestia", {}, allow_unsigned=True)

    text = (tmp_path / "new" / "routines.md").read_text()
    assert text == "Ours.\n# Bed\n- lamp off\n\n## Tea\n- kettle on\n"
    assert list(read_routines(text)) == ["bed", "tea"]


async def test_a_model_teaches_one_only_with_a_yes(household, model):
    talk = await household(HOUSE, env=model.environ)
    model.call("say_to_hestia", {"sentence": MOVIE})

    assert READ_BACK in (await talk("Rig up something cosy for films")).text
    assert talk.app.routines.all() == []
    await talk("yes")
    assert steps(talk) == ["dim the lounge to 20", "close the blinds @ Lounge"]


async def test_it_runs_for_a_speaker_of_another_language(talk):
    await teach(talk)
    await talk("Movie time", Origin(HTTP, "de", language="de"))

    assert moved(talk) == ["light.lounge", "cover.lounge_blinds"]
