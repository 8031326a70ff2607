"""Tool calls and reasoning inside a model's text, however the text is cut."""

import json

import pytest

from hestia.models.reasoning_filter import ReasoningFilter

OFFERED = {"read": {"properties": {"path": {"type": "string"}, "limit": {"type": "integer"}}}}
ARGUMENTS = {"path": "12", "limit": 5}
GIVEN = json.dumps(ARGUMENTS)
CALL = json.dumps({"name": "read", "arguments": ARGUMENTS})
INVOKE = (
    '<{0}invoke name="read"><{0}parameter name="path"{1}>12</{0}parameter>'
    '<{0}parameter name="limit">5</{0}parameter></{0}invoke>'
)
WRITTEN = {
    "between blank lines": json.dumps(json.loads(CALL), indent=2),
    "on a line": CALL,
    "arguments first": json.dumps({"arguments": ARGUMENTS, "name": "read"}),
    "arguments as a string": json.dumps({"name": "read", "arguments": GIVEN}),
    "parameters": json.dumps({"name": "read", "parameters": ARGUMENTS}),
    "parameters first": json.dumps({"parameters": ARGUMENTS, "name": "read"}),
    "in a list": f"[{CALL}]",
    "as OpenAI sends it": f'{{"type": "function", "function": {CALL}}}',
    **{f"fence {kind}": f"```{kind}\n{CALL}\n```" for kind in ("tool_call", "json", "tool", "")},
    "tag": f"<tool_call>\n{CALL}\n</tool_call>",
    "tag in a fence": f"```\n<tool_call>{CALL}</tool_call>\n```",
    "fence in a tag": f"<tool_call>```json\n{CALL}\n```</tool_call>",
    "attribute": f"<function name=\"read\" arguments='{GIVEN}'/>",
    "element": f'<function="read">{GIVEN}</function>',
    "Qwen": "<tool_call>\n<function=read>\n<parameter=path>\n12\n</parameter>\n"
    "<parameter=limit>\n5\n</parameter>\n</function>\n</tool_call>",
    "GLM": "<tool_call>read<arg_key>path</arg_key><arg_value>12</arg_value>"
    "<arg_key>limit</arg_key><arg_value>5</arg_value></tool_call>",
    "MiniMax": f"<minimax:tool_call>{INVOKE.format('', '')}</minimax:tool_call>",
    "DeepSeek": "<｜DSML｜tool_calls>"
    + INVOKE.format("｜DSML｜", ' string="true"')
    + "</｜DSML｜tool_calls>",
    "Kimi": "<|tool_calls_section_begin|><|tool_call_begin|>functions.read:0"
    f"<|tool_call_argument_begin|>{GIVEN}<|tool_call_end|><|tool_calls_section_end|>",
}


def sift(text, size, offered=OFFERED, **options):
    text_filter = ReasoningFilter(offered, **options)
    shown = [text_filter.feed(text[n : n + size]) for n in range(0, len(text), size)]
    return "".join(shown) + text_filter.close(), [(c.name, c.arguments) for c in text_filter.calls]


@pytest.fixture(params=[1, 7, 10_000])
def size(request):
    return request.param


@pytest.mark.parametrize("form", WRITTEN)
def test_a_written_call_is_recovered_and_not_shown(form, size):
    call = [("read", GIVEN)]

    assert sift(WRITTEN[form], size) == ("", call)
    assert sift(f"Looking.\n\n{WRITTEN[form]}\n\nWait.", size) == ("Looking.\n\nWait.", call)
    assert sift(f"{WRITTEN[form]}\n{WRITTEN[form]}\n", size) == ("", call * 2)


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{CALL}",
        f"```json\n{CALL}",
        f"[TOOL_CALLS][{CALL}]",
        f"[TOOL_CALLS]read[ARGS]{GIVEN}",
        f"<think>Let me.</think>{CALL}",
        f"<tool_call>{CALL}</tool_call>\n<tool_response>Made up.</tool_response>",
    ],
)
def test_other_beginnings_and_ends(text, size):
    assert sift(text, size) == ("", [("read", GIVEN)])


def test_a_tag_within_a_line(size):
    assert sift(f"Sure. <tool_call>{CALL}</tool_call>", size) == ("Sure. ", [("read", GIVEN)])


@pytest.mark.parametrize(
    "text",
    [
        CALL[:-9],
        f"```json\n{CALL[:-9]}\n```",
        f"<tool_call>{CALL[:-9]}",
        "{'name': 'read', 'arguments': {}}",
        "<tool_call><function=read><parameter=path>12</parameter>",
        "<tool_call><function=read><parameter=path>1</tool_call>",
    ],
)
def test_a_broken_call_is_neither_shown_nor_made_whole(text, size):
    assert sift(text, size) == ("", [("read", "{")])


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"name": "Kitchen"}\n```\nThat is all.',
        '{"name": "read", "author": "Ada"}',
        '{"name": "unlock", "arguments": {}}',
        f"A call looks like {CALL}, you see.",
        f"```python\n{CALL}\nprint('<think>')\n```\nDone.",
        "It is < 5 degrees, and a <b>bold</b> [link](x)\n\n- [ ] one\n{not json\n",
        "Trailing <thi",
        "``",
    ],
)
def test_ordinary_text_is_left_alone(text, size):
    assert sift(text, size) == (text, [])


def test_ordinary_text_is_not_held_back():
    text_filter = ReasoningFilter(OFFERED)
    pieces = ["It is ", "< 5", " degrees [", "cold].\n", '{"a": ', "1}\n```py\nx", " = {"]

    assert [text_filter.feed(piece) for piece in pieces] == [
        "It is ",
        "< 5",
        " degrees ",
        "[cold].",
        '\n{"a": ',
        "1}\n```py\nx",
        " = {",
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"<think>\n{CALL}\n</think>\n\nYes.", "Yes."),
        ("<thinking>Hm</thinking>Yes.", "Yes."),
        ("<tool_response>\nYes.</tool_response>", "Yes."),
        ("Yes.<think>But then", "Yes."),
    ],
)
def test_reasoning_is_not_shown_and_calls_nothing(text, shown, size):
    assert sift(text, size) == (shown, [])


def test_a_thought_that_the_template_opened(size):
    assert sift("Hm.</think>\nYes.", size, thinking=True) == ("Yes.", [])
    assert sift("Yes.", size, thinking=True) == ("Yes.", [])
