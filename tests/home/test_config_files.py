"""An item goes into automations.yaml and out again, and every other byte stays."""

import io

import pytest
from ruamel.yaml import YAML

from hestia.home.config_files import own_id, with_item, without_item

BODY = {"alias": "Café: #1 on", "triggers": [{"trigger": "time", "at": "22:00:00"}]}
ITEM = {"id": own_id(BODY), **BODY}
OWNERS = """# Mine.
- id: '1'  # The first.
  alias: &name Porch
  actions:
    - action: notify.phone
      data: {message: !secret greeting, title: *name}
# - id: '2'
"""


@pytest.mark.parametrize(
    "text",
    [
        OWNERS,
        OWNERS.replace("\n", "\r\n"),
        f"\ufeff{OWNERS}",
        f"---\n{OWNERS}",
        "".join(f"  {line}\n" for line in OWNERS.splitlines()),
        "[]\n",
        "# Nothing yet.\n[]\n",
    ],
)
def test_adding_and_removing_leave_the_rest_as_it_was(text):
    added = with_item(text, ITEM)

    assert added.startswith(text.removesuffix("[]\n"))
    assert without_item(added, ITEM["id"]) == (text, ITEM)


@pytest.mark.parametrize("text", ["", "# A note", "[] # A note", OWNERS.rstrip()])
def test_an_empty_or_unended_file_takes_one(text):
    added = with_item(text, ITEM)

    assert YAML().load(added)[-1] == ITEM
    assert added.count("#") == text.count("#") + 1


@pytest.mark.parametrize("text", ["[{id: a}]\n", "a: b\n", "- id: 'a\n", "- id: a\n...\n"])
def test_any_other_layout_is_left_alone(text):
    assert with_item(text, ITEM) is None


def test_an_edit_or_a_comment_makes_it_the_owners_but_a_new_layout_does_not():
    added, dumped = with_item(OWNERS, ITEM), io.StringIO()
    YAML().dump([{"id": "1"}, ITEM, {"id": "3"}], dumped)

    assert without_item(added.replace("22:00", "23:00"), ITEM["id"]) is None
    assert without_item(added.replace("  triggers", "  # Why.\n  triggers"), ITEM["id"]) is None
    assert without_item(f"{added.rstrip()}  # Why.\n", ITEM["id"]) is None
    assert without_item(added, "1") is None
    assert without_item(dumped.getvalue(), ITEM["id"])[0] == "- id: '1'\n- id: '3'\n"
