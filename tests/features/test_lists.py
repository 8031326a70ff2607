"""Lists, in a real Home Assistant, which finds an item by its text."""

import pytest

LIST = "todo.shopping_list"


@pytest.fixture
def items(hass):
    def items():
        found = hass.call("todo.get_items", LIST, response=True)[LIST]["items"]
        return [(each["summary"], each["status"] == "completed") for each in found]

    return items


@pytest.mark.parametrize(
    ("text", "reply", "left"),
    [
        ("cross milk off", "Ticked off Milk on the Shopping List.", [("Milk", True)] * 2),
        ("take milk off the list", "Removed Milk from the Shopping List.", [("Milk", True)]),
    ],
)
async def test_it_is_the_open_item_that_is_meant(hass, reflex, items, text, reply, left):
    hass.call("todo.update_item", LIST, item="Milk", status="completed")
    hass.call("todo.add_item", LIST, item="Milk")

    assert (await reflex(text)).text == reply
    assert [each for each in items() if each[0] == "Milk"] == left


async def test_crossing_off_is_checked_like_any_change(reflex):
    (receipt,) = (await reflex("cross bread off")).receipts

    assert receipt.status == "changed"


async def test_part_of_an_item_is_asked_about(hass, reflex, items):
    hass.call("todo.add_item", LIST, item="Peanut butter")

    assert (await reflex("remove butter from the list")).text == "Do you mean Peanut butter?"
    assert ("Peanut butter", False) in items()
    await reflex("yes")
    assert ("Peanut butter", False) not in items()


async def test_what_is_listed_is_not_added_again(reflex, items):
    reply = await reflex("add milk and rice to the shopping list")

    assert reply.text == "Added rice to the Shopping List. Milk is on the Shopping List already."
    assert items() == [("Milk", False), ("Bread", False), ("rice", False)]
