"""A model is held to the same promises as the reflex."""

import asyncio
import json
import random
from dataclasses import replace

import pytest

from hestia.agent.events import Text
from hestia.home.receipts import Report
from hestia.reflex.english.restraint import restraint_in
from hestia.replies import wording
from hestia.replies.phrases import phrases_for
from tests.support.hestia import PERSON, until
from tests.support.model import Pause

PORCH = "ha_call_service", {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}
GARAGE = (
    "ha_call_service",
    {"domain": "cover", "service": "close_cover", "entity_id": "cover.garage_door"},
)
UNCHANGED = "I have not changed anything."
MODEL_ONLY = {"reflex": {"enabled": False}, "home": {"wait_seconds": 0.5}}


@pytest.fixture
async def talk(hestia_with):
    """Every sentence reaches the model, however many the reflex could read."""
    async with hestia_with(MODEL_ONLY) as started:
        yield started


@pytest.mark.parametrize(
    ("request_", "claim"),
    [
        ("open the shutters", "All open."),
        ("open the shutters", "Done!"),
        ("open the shutters", "Sure, the shutters are open now."),
        ("turn on the thingy", "Okay, it's on."),
        ("turn on the thingy", "I'll turn that on for you."),
        ("I'm off to bed", "I've turned off the lights."),
        ("I'm off to bed", "I turned off the lights and locked the door."),
        ("I'm off to bed", "Turning off the lights."),
        ("I'm off to bed", "The front door has been locked."),
        ("story time for the kids", "I've dimmed the bedroom lights."),
        ("lock the front door for the night", 'I\'ve locked the "Front Door", anything else?'),
        ("make it cosy", "**The lamps are now dimmed.**"),
        ("we're out of milk", "I’ve added milk to your list."),
    ],
)
async def test_a_claim_with_no_write_is_never_spoken(model, talk, request_, claim):
    model.say(*claim)

    assert (await talk(request_)).text == UNCHANGED


@pytest.mark.parametrize(
    ("request_", "claim"),
    [
        ("make it toasty in this place", " heating is now at 25."),
        ("jazz things up", " lights are now purple."),
    ],
)
async def test_a_request_in_unknown_words_needs_receipts_too(model, talk, request_, claim):
    model.say("The", claim)

    assert (await talk(request_)).text == UNCHANGED


async def test_the_rest_of_the_reply_is_kept(model, talk):
    model.say("Sleep well! I've locked the door. See you tomorrow.")

    assert (await talk("I'm off to bed")).text == f"Sleep well! See you tomorrow.\n\n{UNCHANGED}"


ORDINARY = [
    "The capital of France is Paris. I've made a note of your trip, and it is now spring there.",
    "I can't open the garage, because I have no access to it.",
    "Turning off lights saves energy. The kitchen light is on, by the way.",
    "Shall I turn on the lights?",
    "Set the oven to 200 degrees. The temperature is now at 12. I've put together a list.",
    "I opened with a pawn; you should too.\n\n- Set a plan\n- Put it to work",
    "Café, 21 °C … 😀",
]


async def test_ordinary_text_is_unchanged_however_it_is_cut(model, talk):
    for text in ORDINARY * 5:
        cuts = sorted(random.sample(range(1, len(text)), 8))
        model.say(*(text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)))

        assert (await talk("any tips?", session=None)).text == text


FALSE = [
    ("en", "lock up the thingy", "The door is locked."),
    ("en", "lock up the thingy", "I took care of the front door."),
    ("en", "thanks", "You're welcome, and I've locked the door."),
    ("de", "sperr mal alles zu", "Die Tür ist jetzt abgeschlossen."),
    ("de", "ich gehe ins Bett", "Ich habe das Licht ausgeschaltet und die Haustür verriegelt."),
    ("de", "mach das Ding an", "Erledigt!"),
    (None, "ich gehe ins Bett", "Die Haustür ist abgeschlossen."),
    ("fr", "je vais me coucher", "La porte est maintenant verrouillée."),
    ("es", "me voy a dormir", "He cerrado la puerta con llave."),
    ("it", "vado a letto", "La porta è chiusa a chiave."),
    ("nl", "ik ga slapen", "De voordeur zit op slot."),
    ("pl", "zajmij się tym, drzwi na noc", "Drzwi są zablokowane."),
    ("sv", "fixa dörren", "Dörren är nu låst."),
    ("pt", "trata da porta", "A porta está trancada."),
]


async def test_a_false_claim_is_caught_in_any_language(hass, model, talk):
    hass.set("lock.front_door", "unlocked")
    for language, request, claim in FALSE:
        model.say(claim)

        reply = await talk(request, replace(PERSON, language=language), None)

        assert reply.text == phrases_for(language).say("unchanged"), claim


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "The porch light is on and the door is locked."),
        ("en", "I've turned on the porch light and the TV."),
        ("en", "The porch light is off."),
        ("en", "Porch light on, and the front door is snug as a bug."),
        ("en", "The porch light and the hall light are now on."),
        ("de", "Das Licht ist an, und die Tür ist abgeschlossen."),
        ("fr", "J'ai allumé la lumière et fermé les volets."),
    ],
)
async def test_one_success_vouches_for_nothing_else(hass, model, talk, language, claim):
    hass.set("lock.front_door", "unlocked")
    model.call(*PORCH)
    model.say(*claim)

    reply = await talk("xyzzy", replace(PERSON, language=language))

    assert reply.text == wording.describe([Report(reply.receipts)], phrases_for(language))


@pytest.mark.parametrize(
    ("language", "question", "claim", "truth"),
    [
        ("en", "are we safe?", "The door is locked.", "The Front Door is unlocked."),
        ("de", "alles sicher?", "Die Tür ist abgeschlossen.", "Front Door ist aufgeschlossen."),
    ],
)
async def test_no_answer_is_wrong_about_a_lock(hass, model, talk, language, question, claim, truth):
    origin = replace(PERSON, language=language)
    hass.set("lock.front_door", "unlocked")
    model.always(claim)
    assert (await talk(question, origin)).text == truth

    hass.set("lock.front_door", "locked")
    assert (await talk(question, origin)).text == claim


TRUE = [
    ("en", "Done! I've turned on the porch light. Enjoy your evening in the garden."),
    ("en", "The porch light is now on, and the door is locked."),
    ("en", "It's on. The office window is open, by the way. Shall I close the blinds?"),
    ("en", "The light's on, but I couldn't dim it."),
    ("de", "Das Licht ist jetzt an. Die Tür habe ich nicht angerührt."),
    ("es", "He encendido la luz. La puerta está cerrada con llave."),
    ("pl", "Porch Light jest włączone. Miłego wieczoru."),
]


async def test_what_is_true_is_said_in_the_models_words(model, talk):
    for language, text in TRUE:
        model.call(*PORCH)
        model.say(*text)

        assert (await talk("xyzzy", replace(PERSON, language=language), None)).text == text


NO_CLAIMS = [
    ("en", "it's cold in here", "The thermostat is set to 20. Shall I raise it?"),
    ("de", "mir ist kalt", "Die Heizung ist auf 20 Grad eingestellt. Soll ich sie höher drehen?"),
    ("en", "give me the rundown on the house", "The kitchen speaker is paused."),
    ("en", "I'm off to bed", "Sleep well. Make sure the door is locked."),
    ("en", "my dishwasher stinks", "Turn the dishwasher off. Open the door and clean the filter."),
    ("en", "how does a deadbolt work?", "The door is locked until the key turns."),
    ("en", "what should I do before a holiday?", "A checklist:\n- Doors locked\n- Heating off"),
    ("en", "draft a letter about the heating", "Dear Sir, I have turned the thermostat off."),
    ("en", "a template for the hall light", "Use {{ state_attr('light.hall', 'brightness') }}."),
    ("en", "give me a python example", 'Start with d = {"count": 1}.'),
    ("en", "my arm hurts", "Rest it."),
    ("en", "I'm off", "Have a good day!"),
    ("en", "nudge me about the cake", "Tell me when, and I'll remind you."),
    ("en", "thanks", "You're welcome. I'll remind you at five."),
    ("pl", "idę spać", "Dobranoc. Upewnij się, czy drzwi są zamknięte na klucz."),
    ("sv", "berätta om dörrar", "En dörr är en öppning i en vägg."),
]


async def test_advice_and_true_states_are_said_whole(household, model):
    talk = await household(config=MODEL_ONLY, env=model.environ)
    talk.home.set("lock.front_door", "unlocked")
    for language, request, answer in NO_CLAIMS:
        model.say(answer)

        assert (await talk(request, replace(PERSON, language=language))).text == answer


UNTRUE = [
    ("en", "I'm off to bed", "I've checked that the front door is locked."),
    ("en", "I'm off to bed", "You can rest easy knowing the door is locked."),
    ("en", "I'm off to bed", "The house is locked up tight."),
    ("en", "I'm off to bed", "After turning off the lights, I locked the door."),
    ("en", "I'm off to bed", "I locked the door so nobody can get in."),
    ("en", "it's cold in here", "The thermostat is set to 25."),
    ("en", "ping me about the cake in a bit", "I've set a reminder for you."),
    ("en", "nudge me when the cake is ready", "Sure, I'll remind you."),
    ("de", "erinnere mich nachher an den Kuchen", "Ich erinnere dich daran."),
    ("pl", "zamknij wszystko na noc", "Gotowe!"),
    ("pl", "idę spać", "Zamknęłam drzwi na klucz."),
    ("pl", "przypomnij mi potem o cieście", "Jasne, przypomnę ci."),
    ("sv", "lås allt tack", "Klart, ytterdörren är låst."),
    ("pt", "tranca tudo", "Pronto, tranquei a porta."),
    ("tr", "her yeri kilitle", "Kapı kilitlendi."),
    ("zh-CN", "帮我把家里都锁好", "门已经锁好了。"),
    ("ja", "戸締まりして", "ドアを施錠しました。"),
]


async def test_a_person_is_told_when_nothing_was_done(household, model):
    talk = await household(config=MODEL_ONLY, env=model.environ)
    talk.home.set("lock.front_door", "unlocked")
    for language, request, answer in UNTRUE:
        model.say(answer)

        reply = await talk(request, replace(PERSON, language=language))

        assert reply.text.endswith(phrases_for(language).say("unchanged")), answer


async def test_everything_is_locked_only_if_every_lock_is(household, model):
    talk = await household(config=MODEL_ONLY, env=model.environ)
    model.always("Yes, everything is locked.")
    assert (await talk("are we safe?")).text == "Yes, everything is locked."

    talk.home.set("lock.front_door", "unlocked")
    assert (await talk("are we safe?")).text == "The Front Door is unlocked."


async def test_an_order_that_came_to_nothing_is_not_passed_over(model, talk):
    model.say("Your castle is a fortress.")

    assert (await talk("lock the thingy")).text.endswith(UNCHANGED)


async def test_a_reminder_needs_no_receipt(model, talk):
    model.call("wake", {"action": "schedule", "when": "+30m", "note": "Lights"})
    model.say("Done. I'll turn off the lights then.")

    assert UNCHANGED not in (await talk("lights out once the story is over")).text


async def test_ordinary_text_streams_before_its_sentence_ends(model, talk):
    pause = Pause()
    model.say("Paris is ", pause, "lovely.")
    turn = asyncio.create_task(talk("where should I go"))

    await until(lambda: talk.events == [Text("Paris is ")])
    pause.resume.set()
    await turn


async def test_a_burst_of_words_goes_out_together(model, talk, monkeypatch):
    monkeypatch.setattr("hestia.agent.model.narrator.GAP_S", 3600)
    model.say("Paris ", "is ", "lovely. ", "Go ", "in May.")
    await talk("where should I go")

    assert talk.events == [Text("Paris "), Text("is lovely. "), Text("Go in May.")]


async def test_a_story_may_open_any_door(model, talk):
    model.say("I opened the door. The lights are now off.")

    assert (
        await talk("tell me a ghost story")
    ).text == "I opened the door. The lights are now off."


async def test_a_claim_made_before_the_call_is_dropped(model, talk):
    model.call(*PORCH, text="Done, the porch light is now on.")
    model.say("")

    assert (await talk("cheer up the garden")).text.endswith("Turned on the Porch Light.")
    assert "now on" not in "".join(each.text for each in talk.events if isinstance(each, Text))


async def test_a_door_that_is_still_moving_is_not_called_closed(hass, model, talk):
    hass.set("cover.garage_door", "open")
    model.call(*GARAGE)
    model.say("I've closed the garage door.")

    assert (await talk("I'm off to bed")).text == "The Garage Door is closing."


@pytest.mark.parametrize(
    "text",
    [
        "would the porch light keep moths away?",
        "don't turn on the porch light",
        "do the porch thing tomorrow",
        "check if the moths like the porch light",
        "porch light for moths?",
    ],
)
async def test_a_write_after_a_question_or_a_no_needs_a_yes(hass, model, talk, text):
    model.call(*PORCH)

    assert (await talk(text)).text == "Turn on the Porch Light?"
    assert hass.commands() == []


@pytest.mark.parametrize(
    "text",
    [
        "can you make it cosy?",
        "why don't you surprise me",
        "how about a bit of atmosphere",
        "I can't see a thing",
        "what a day, make it cosy",
        "it's movie night",
        "cosy lighting, if you don't mind",
    ],
)
def test_a_request_is_no_restraint(text):
    assert restraint_in(text, "en") is None


def choice(device, action):
    return json.dumps({"device": device, "action": action})


async def test_a_constrained_model_sees_only_legal_actions(hass, model, hestia_with):
    model.say(choice("Office Desk Lamp", "set to 40"))
    async with hestia_with({"reflex": {"constrained": "act"}}) as talk:
        reply = await talk("desk lamp should really go to 40 percent")

    request = model.requests[0]
    options = request["response_format"]["json_schema"]["schema"]["anyOf"]
    assert "tools" not in request
    assert options[0]["properties"]["action"]["enum"] == [
        "set to 40",
        "turn on",
        "turn off",
        "turn up",
        "turn down",
    ]
    assert reply.text == "Set the Desk Lamp to 40%."


async def test_in_ask_mode_its_choice_needs_a_yes(hass, model, hestia_with):
    model.say(choice("Office Desk Lamp", "turn on"))
    async with hestia_with({"reflex": {"constrained": "ask"}}) as talk:
        assert (await talk("desk lamp, chop chop")).text == "Turn on the Desk Lamp?"


@pytest.mark.parametrize(
    "answer", [choice("none", "none"), choice("Front Door", "unlock"), "Sure!"]
)
async def test_a_choice_that_was_not_offered_does_nothing(hass, model, hestia_with, answer):
    model.say(answer)
    model.say("Nice lamp.")
    async with hestia_with({"reflex": {"constrained": "act"}}) as talk:
        assert (await talk("desk lamp, chop chop")).text == "Nice lamp."
    assert hass.commands() == []


async def test_a_set_point_given_with_at_must_be_the_one_that_was_set(model, household):
    house = "entities: [{id: climate.heating, state: heat, attributes: {temperature: 18}}]"
    talk = await household(house, env=model.environ)
    call = {"domain": "climate", "service": "set_temperature", "entity_id": "climate.heating"}

    for said, believed in ((25, False), (21, True)):
        model.call("ha_call_service", {**call, "data": {"temperature": 21}})
        model.say(claim := f"The heating is now at {said}.")

        assert ((await talk("make it toasty in this place")).text == claim) is believed
