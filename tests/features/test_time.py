"""Times as people say them: the half of the day, parts of days, and times in other languages."""

import pytest
from home_assistant_intents import get_intents, get_languages

from hestia.origin import HTTP, Origin
from hestia.reflex.templates import grammar

MONDAY = "2030-03-04"
RAIN, SUN = {"condition": "rainy", "temperature": 6}, {"condition": "sunny", "temperature": 11}
HOUSE = {
    "areas": [{"name": "Hall"}],
    "entities": [
        {"id": "light.porch", "name": "Porch Light"},
        {"id": "binary_sensor.back_door", "attributes": {"device_class": "door"}},
        {"id": "assist_satellite.hall", "area": "Hall"},
        {"id": "todo.shopping_list", "attributes": {"items": []}},
        {
            "id": "weather.home",
            "attributes": {
                "supported_features": 3,
                "forecast": [SUN, RAIN, SUN, SUN, SUN, RAIN, SUN],
                "hourly": [SUN] * 25 + [RAIN] * 4 + [SUN] * 19,
            },
        },
        {
            "id": "calendar.family",
            "attributes": {
                "events": [
                    {"summary": "Half term", "in_days": -2, "days": 6},
                    {"summary": "Choir", "at": "19:30"},
                    {"summary": "Birthday", "in_days": 1},
                    {"summary": "Dentist", "in_days": 1, "at": "09:30"},
                    {"summary": "Swimming", "in_days": 1, "at": "15:00"},
                    {"summary": "Picnic", "in_days": 5},
                    {"summary": "Boiler", "in_days": 8},
                    {"summary": "Wedding", "in_days": 30},
                ]
            },
        },
    ],
}


@pytest.fixture
async def talk(household):
    return await household(HOUSE, at=f"{MONDAY} 17:10")


@pytest.mark.parametrize(
    ("at", "said", "due"),
    [
        ("17:10", "wake me up at 7", "tomorrow at 07:00"),
        ("17:10", "wake me at six", "tomorrow at 06:00"),
        ("17:10", "wake me at 7 pm", "today at 19:00"),
        ("14:00", "wake me at 3:30", "today at 15:30"),
        ("22:00", "set an alarm for quarter to seven", "tomorrow at 06:45"),
        ("10:00", "set an alarm for three", "today at 15:00"),
        ("17:10", "set an alarm for tomorrow at 6:30", "tomorrow at 06:30"),
        ("17:10", "remind me at six to start dinner", "today at 18:00"),
        ("17:10", "remind me tomorrow at 9 to ring the bank", "tomorrow at 09:00"),
        ("17:10", "remind me tomorrow at 3 to ring the bank", "tomorrow at 15:00"),
        ("17:10", "remind me at 7:30 tonight to ring mum", "today at 19:30"),
        ("17:10", "remind me today at 6:30 to ring mum", "today at 18:30"),
        ("17:10", "turn on the porch light at 7", "today at 19:00"),
    ],
)
async def test_the_one_sensible_half_of_the_day_is_taken(household, at, said, due):
    talk = await household(HOUSE, at=f"{MONDAY} {at}")

    assert due in (await talk(said)).text
    assert len(await talk.stored("wakes")) == 1


@pytest.mark.parametrize(
    ("said", "response", "due"),
    [
        ("set an alarm for quarter to seven", "in the morning", "tomorrow at 06:45"),
        ("set an alarm for quarter to seven", "evening", "today at 18:45"),
        ("set an alarm for quarter to seven", "tonight", "today at 18:45"),
        ("remind me tomorrow at 6:30 to take my pills", "a.m.", "tomorrow at 06:30"),
        ("remind me tomorrow at 6:30 to take my pills", "pm", "tomorrow at 18:30"),
        ("remind me tomorrow at 6:30 to take my pills", "tomorrow morning", "tomorrow at 06:30"),
        ("remind me tomorrow at 6:30 to take my pills", "7 pm", "tomorrow at 19:00"),
        ("remind me every day at six to take my pills", "the morning", "every day at 06:00"),
        ("turn on the porch light tomorrow at six", "in the evening", "tomorrow at 18:00"),
    ],
)
async def test_either_half_of_the_day_is_asked(talk, said, response, due):
    assert (await talk(said)).text == "In the morning or in the evening?"
    assert not await talk.stored("wakes")

    assert due in (await talk(response)).text
    assert len(await talk.stored("wakes")) == 1


@pytest.mark.parametrize(
    ("length", "minutes"),
    [
        ("three quarters of an hour", 45),
        ("three-quarters of an hour", 45),
        ("a quarter of an hour", 15),
        ("half of an hour", 30),
        ("a couple of minutes", 2),
        ("an hour and a quarter", 75),
        ("one and three quarters hours", 105),
        ("two and a half minutes", 2.5),
    ],
)
async def test_a_timer_takes_fractions(talk, length, minutes):
    await talk(f"set a timer for {length}")

    [timer] = await talk.stored("wakes")
    assert (timer["length_s"], timer.get("note") or "") == (minutes * 60, "")


@pytest.mark.parametrize(
    ("when", "answer"),
    [
        ("tomorrow", "Yes"),
        ("tomorrow afternoon", "No"),
        ("tomorrow morning", "No"),
        ("tomorrow at 3 pm", "No"),
        ("this evening", "No"),
        ("tonight", "Yes"),
        ("overnight", "Yes"),
        ("on Wednesday", "No"),
        ("this weekend", "Yes"),
    ],
)
async def test_rain_in_the_small_hours_is_no_rain_by_day(talk, when, answer):
    assert (await talk(f"will it rain {when}?")).text.startswith(answer)


async def test_an_event_that_is_under_way_ends_on_its_last_day(talk):
    assert "ends on Thursday 7 March" in (await talk("when does half term end?")).text


async def test_the_on_of_a_day_also_asks_what_is_on(talk):
    assert "Picnic" in (await talk("what's on Saturday?")).text


@pytest.mark.parametrize(
    ("when", "events"),
    [
        ("tonight", "Choir"),
        ("tomorrow morning", "Birthday Dentist"),
        ("tomorrow at 3:15", "Birthday Swimming"),
        ("over the next 3 days", "Choir Birthday Dentist Swimming"),
        ("this weekend", "Picnic"),
        ("next week", "Boiler"),
        ("on Tuesday next week", "Boiler"),
        ("on April 3rd", "Wedding"),
        ("on the third of April", "Wedding"),
        ("next month", "Wedding"),
    ],
)
async def test_the_calendar_is_read_for_the_time_that_was_named(talk, when, events):
    text = (await talk(f"what's on the calendar {when}?")).text

    listed = [each["summary"] for each in HOUSE["entities"][-1]["attributes"]["events"][1:]]
    assert [each for each in listed if each in text] == events.split()


@pytest.mark.parametrize(
    ("hours", "meant"),
    [
        ("between 10 pm and 6", "22:00 and 06:00"),
        ("from 9 am to 5", "09:00 and 17:00"),
        ("between 6:00 and 22:00", "06:00 and 22:00"),
        ("after half past ten", "22:30 and 06:00"),
        ("before seven", "00:00 and 07:00"),
    ],
)
async def test_a_watch_keeps_hours(talk, hours, meant):
    assert f"between {meant}" in (await talk(f"tell me if the back door opens {hours}")).text


@pytest.mark.parametrize(
    ("language", "sentence", "time"),
    [
        ("sv", "meddela {} att maten är klar", "i morgon klockan åtta"),
        ("sv", "meddela {} att vi åker klockan åtta", "på fredag"),
        ("da", "annoncer {} at maden er klar", "klokken otte"),
        ("pl", "rozgłoś {} że obiad gotowy", "o ósmej"),
        ("fi", "kuuluta {} että ruoka on valmista", "huomenna"),
        ("cs", "oznam {} že je večeře", "v osm"),
        ("uk", "оголоси {} що вечеря готова", "завтра о восьмій"),
        ("pt-BR", "anuncie {} que o jantar está pronto", "às oito"),
        ("zh-CN", "通知大家{}吃饭了", "明天八点"),
        ("de", "sag allen {} dass das Essen fertig ist", "um acht"),
        ("nl", "roep {} dat het eten klaar is om", "vrijdag"),
        ("de", "setze {} zwei Eier auf die Einkaufsliste", "am Freitag"),
        ("sv", "lägg till två ägg {} på inköpslistan", "i kväll"),
        ("ru", "добавь {} два яйца в список покупок", "завтра"),
    ],
)
async def test_a_time_in_another_language_is_never_dropped(talk, language, sentence, time):
    origin = Origin(HTTP, "chat", language=language)

    await talk(sentence.format(time), origin)
    assert not talk.home.calls

    await talk(" ".join(sentence.format("").split()), origin)
    assert {name for name, _ in talk.home.calls} & {"assist_satellite.announce", "todo.add_item"}


def test_every_language_that_takes_free_text_has_its_words_for_a_time():
    free = {"HassBroadcast", "HassListAddItem", "HassShoppingListAddItem", "HassMediaSearchAndPlay"}
    takes = {each[:2] for each in get_languages() if free & get_intents(each)["intents"].keys()}

    assert takes - {"en"} <= grammar.data("times.toml").keys()
