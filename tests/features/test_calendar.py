"""The calendar and lists, on the home in memory. It is Monday 4 March 2030, 17:10."""

import pytest

LISTS = """
entities:
  - {id: todo.shopping_list, attributes: {items: [Rice], completed: [Tea]}}
  - {id: todo.grocery_list, attributes: {items: [Flour, Peas]}}
  - {id: todo.jobs, attributes: {items: [Paint the shed]}}
"""
CONVERSATIONS = {
    "an event is added, moved and cancelled": [
        (
            "add lunch with Sam on Friday at 1 to the calendar",
            "Added Lunch with Sam to the Family calendar, on Friday 8 March at 13:00.",
        ),
        ("push it back an hour", "Lunch with Sam is now on Friday 8 March at 14:00."),
        ("move lunch to Thursday", "Lunch with Sam is now on Thursday 7 March at 14:00."),
        (
            "cancel it",
            "Removed Lunch with Sam on Thursday 7 March at 14:00 from the Family calendar.",
        ),
        ("undo", "Added Lunch with Sam to the Family calendar, on Thursday 7 March at 14:00."),
    ],
    "what is lacking is asked for": [
        ("add an event", "What is the event called?"),
        ("picnic", "For when?"),
        ("Saturday afternoon", "At what time?"),
        ("3", "Added Picnic to the Family calendar, on Saturday 9 March at 15:00."),
    ],
    "times are read as people mean them": [
        (
            "schedule dinner with Bob tomorrow at 7",
            "Added Dinner with Bob to the Family calendar, tomorrow at 19:00.",
        ),
        (
            "put film club in the diary from 9 to 11 pm on Friday",
            "Added Film club to the Family calendar, on Friday 8 March from 21:00 to 23:00.",
        ),
        (
            "add the fair to the calendar on april two at two pm",
            "Added Fair to the Family calendar, on Tuesday 2 April at 14:00.",
        ),
        ("move the dentist to 4", "Dentist is now on Wednesday 6 March at 16:00."),
    ],
    "an event that was not named takes a yes": [
        (
            "cancel my appointment on Wednesday",
            "Remove Dentist on Wednesday 6 March at 09:30 from the calendar?",
        ),
        ("no", "Okay, I did nothing."),
        ("clear my calendar", "For which day?"),
        ("tomorrow", "Remove Bin collection tomorrow, all day from the calendar?"),
    ],
    "questions": [
        ("what's next?", "Bin collection is tomorrow."),
        ("how many days until the dentist", "2 days. Dentist is on Wednesday 6 March at 09:30."),
        (
            "am I free on Wednesday between 9 and 11",
            "No. Dentist is on Wednesday 6 March at 09:30, until 10:30.",
        ),
        ("and on Thursday?", "Yes, there is nothing on the calendar on Thursday."),
        ("is the dentist tomorrow?", "No. Dentist is on Wednesday 6 March at 09:30."),
        ("any meetings tomorrow?", "No, there is nothing like that on the calendar tomorrow."),
        ("what's on today's list", "The Shopping List has 2 items: Milk and Bread."),
    ],
    "a list": [
        ("is rice on the list?", "No, that is not on the Shopping List."),
        ("add it to the list", "Added rice to the Shopping List."),
        ("add jam and tea", "Added jam and tea to the Shopping List."),
        ("undo", "Removed jam and tea from the Shopping List."),
        ("we're out of soap", "Add soap to the Shopping List?"),
        ("no", "Okay, I did nothing."),
        ("cross out rice", "Ticked off rice on the Shopping List."),
        ("untick rice", "Put rice back on the Shopping List."),
        ("empty the list", "Empty the Shopping List, and remove Milk, Bread and rice?"),
    ],
}


@pytest.mark.parametrize("name", CONVERSATIONS)
async def test_a_conversation(household, name):
    talk, turns = await household(), CONVERSATIONS[name]

    assert [(text, (await talk(text)).text) for text, _ in turns] == turns


async def test_other_talk_changes_nothing(household):
    talk = await household()

    for text in (
        "don't cancel the dentist",
        "cancel the dentist if it rains",
        "did I cancel the dentist?",
        "should I move the dentist to Friday?",
        "schedule the vacuum for 3pm",
        "book a taxi for tomorrow at 9",
        "cancel the pizza",
        "add a contact",
        "add milk?",
        "I have a haircut on Friday at 2",
        "I bought the milk",
        "delete the shopping list",
    ):
        await talk(text)
        assert [name for name, _ in talk.home.calls if ".get_" not in name] == [], text


@pytest.mark.parametrize(
    ("entity_id", "text"),
    [("calendar.family", "cancel the dentist"), ("todo.shopping_list", "take milk off the list")],
)
async def test_a_change_that_did_not_take_is_not_claimed(household, entity_id, text):
    talk = await household()
    talk.home.set(entity_id, stuck=True)

    assert (await talk(text)).text.endswith("did not confirm the change.")


async def test_a_calendar_that_is_only_read_says_so(household):
    school = {"id": "calendar.school", "features": []}
    talk = await household({"entities": [school]})

    assert (await talk("add the play to the calendar on Friday")).text == (
        "Home Assistant can't add events to the School calendar."
    )


async def test_which_list_is_meant(household):
    talk = await household(LISTS)

    assert (await talk("add jam to the grocery list")).text == "Added jam to the Grocery List."
    assert (await talk("add ham to the shopping list")).text == "Added ham to the Shopping List."
    assert (await talk("cross off peas")).text == "Ticked off Peas on the Grocery List."
    assert (await talk("which lists have I got")).text.startswith("There are 3 lists")
    # It was on that list before.
    assert (await talk("add tea to the list")).text == "Added tea to the Shopping List."
    assert (await talk("add glue to the packing list")).text.startswith("I can't find that list.")


async def test_one_undo_takes_back_a_list_and_a_light(household):
    talk = await household()
    await talk("turn on the porch light and take milk off the list")

    await talk("undo")

    assert (talk.home.state("light.porch"), talk.home.state("todo.shopping_list")) == ("off", "2")
