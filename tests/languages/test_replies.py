"""What is said, kept and held back in another language than English."""

import pytest

from hestia.origin import HTTP, Origin
from hestia.reflex.english.restraint import restraint_in
from hestia.replies.phrases import phrases_for
from tests.languages.pairs import house, load


async def speaker(household, language, names=None):
    talk = await household(house(load(language)[0] if names is None else names))

    async def say(text, room=None):
        return (await talk(text, Origin(HTTP, chat="chat", language=language, area_id=room))).text

    return talk, say


async def test_a_watch_is_read_back_and_told_in_its_makers_language(household):
    talk, say = await speaker(household, "fr")

    reply = await say("Préviens-moi quand le lave-linge a fini")
    talk.home.set("binary_sensor.washer", "off")
    await talk.clock.wait(5)

    assert reply.startswith("Je vais te prévenir quand Lave-linge a fini.")
    assert "Lave-linge a fini." in str(talk.home.calls)


async def test_an_impossible_time_is_explained_in_the_language(household):
    talk, say = await speaker(household, "de")

    assert (
        await say("Erinnere mich heute um 8 Uhr morgens an Yoga") == "Diese Zeit ist schon vorbei."
    )
    assert await talk.stored("wakes") == []


async def test_a_note_keeps_its_signs_and_is_not_read_as_english(household):
    talk, say = await speaker(household, "it")

    await say("Ricordami tra 5 minuti di provare il codice *12#, no stop!")

    assert [wake["note"] for wake in await talk.stored("wakes")] == [
        "provare il codice *12#, no stop"
    ]


async def test_an_hour_is_a_time_of_day_for_an_alarm_and_a_length_for_a_timer(household):
    _, say = await speaker(household, "fr")

    assert "demain à 06:30" in await say("Mets-moi une alarme pour 6h30")
    await say("Lance un minuteur")
    assert "1 heure et 30 minutes" in await say("1h30")


async def test_a_house_named_in_english_is_addressed_in_german(household):
    talk, say = await speaker(household, "de", names={})

    await say("Schalte die Kaffeemaschine in der Küche ein")

    assert talk.home.calls == [("switch.turn_on", {"entity_id": "switch.coffee_machine"})]


async def test_a_number_in_a_name_may_be_a_word(household):
    talk, say = await speaker(household, "de", {"Desk Lamp": "Lampe 1", "Floor Lamp": "Lampe 2"})

    await say("Lampe zwei an")

    assert talk.home.calls == [("light.turn_on", {"entity_id": "light.floor_lamp"})]


async def test_a_misspelt_name_is_forgiven_in_a_language_with_no_glossary(household):
    talk, say = await speaker(household, "sv", {"Floor Lamp": "Golvlampa"})

    await say("tänd golvlapma")

    assert talk.home.calls == [("light.turn_on", {"entity_id": "light.floor_lamp"})]


async def test_a_cover_called_by_a_word_for_covers_is_the_one_that_moves(household):
    talk, say = await speaker(household, "pl", {"Bedroom Blinds": "Zasłona"})

    await say("ustaw pozycję Zasłona na 50%", "living_room")

    assert [data["entity_id"] for _, data in talk.home.calls] == ["cover.bedroom_blinds"]


async def test_the_word_that_pauses_a_timer_also_ends_its_ringing(household):
    talk, _ = await speaker(household, "es")
    [satellite] = [d for d in talk.app.home.last_house.devices.values() if "Kitchen" in d.name]
    origin = Origin(HTTP, chat="chat", language="es", device_id=satellite.id)
    await talk("Temporizador de 5 minutos", origin)

    await talk("Para el temporizador", origin)
    assert [wake["paused_s"] for wake in await talk.stored("wakes")] == [300]

    await talk("Reanuda el temporizador", origin)
    await talk.clock.wait(302)
    assert await talk.stored("wakes")
    await talk("Para el temporizador", origin)
    assert await talk.stored("wakes") == []


async def test_timers_are_cancelled_only_in_the_room_that_is_named(household):
    talk, say = await speaker(household, "de", names={})
    await say("Timer 5 Minuten", "kitchen")
    await say("Timer 9 Minuten", "office")

    await say("Stoppe alle Timer in der Kitchen", "office")

    assert [wake["length_s"] for wake in await talk.stored("wakes")] == [540]


@pytest.mark.parametrize(
    ("language", "later", "now"),
    [
        ("de", "Mach es um acht gemütlich", "Mach es gemütlich"),
        ("fr", "Mets une ambiance douce ce soir", "Mets une ambiance douce"),
        ("pl", "Zrób nastrój za dziesięć minut", "Zrób nastrój"),
        ("sv", "Gör det mysigt i morgon", "Gör det mysigt"),
    ],
)
def test_a_later_time_holds_a_model_back(language, later, now):
    assert restraint_in(later, language) == "another time"
    assert restraint_in(now, language) is None


def test_polish_has_three_plurals():
    said = [phrases_for("pl").part("times.minutes", count=n) for n in (1, 2, 5, 12, 22, 112)]

    assert said == ["1 minuta", "2 minuty", "5 minut", "12 minut", "22 minuty", "112 minut"]
