"""The description of a house."""

import pytest

from hestia.demo import DemoError
from hestia.demo.house import load_house, merge_config


@pytest.mark.parametrize(
    ("description", "complaint"),
    [
        ("entities: [{id: light.a, area: Attic}]", "'A' refers to the unknown area 'Attic'"),
        ("areas: [{name: Attic, floor: Top}]", "unknown floor 'Top'"),
        ("devices: [{name: Hub, labels: [New]}]", "unknown label 'New'"),
        ("entities: [{id: light.a}, {id: light.a}]", "'light.a' is described twice"),
        ("entities: [{id: Light.A}]", "entities.0.id"),
        ("entities: [{id: light.a, stuk: true}]", "entities.0.stuk"),
        ("entities: [{id: light.a, state: true}]", "entities.0.state"),
        ("entities: [", "Cannot read the house"),
    ],
)
def test_a_mistake_is_named_in_one_line(description, complaint):
    with pytest.raises(DemoError, match=complaint) as caught:
        load_house(description)

    assert "\n" not in str(caught.value)


def test_the_example_in_the_docs_is_a_house(request):
    page = (request.config.rootpath / "docs/reference/demo.md").read_text()

    house = load_house(page.partition("```yaml")[2].partition("```")[0])

    assert [entity.name for entity in house.entities] == ["Hob", "Hatch"]


def test_on_and_off_need_no_quotes():
    assert load_house("entities: [{id: light.a, state: on}]").entities[0].state == "on"


def test_filler_adds_exactly_that_many_valid_entities():
    house = load_house()

    filled = load_house(house.with_filler(2001).model_dump())

    assert len(filled.entities) == len(house.entities) + 2001
    assert len(filled.areas) == len(house.areas) + 101


def test_more_configuration_keeps_what_was_there():
    base = {"scene": [1], "group": {"a": 1}, "logger": {"default": "info"}}
    more = {"scene": [2], "group": {"b": 2}, "logger": None, "history": None}

    assert merge_config(base, more) == {
        "scene": [1, 2],
        "group": {"a": 1, "b": 2},
        "logger": {"default": "info"},
        "history": None,
    }
