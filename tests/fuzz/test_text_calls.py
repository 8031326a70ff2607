"""Tool calls and reasoning that a model writes into its text."""

import json

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from hestia.models.reasoning_filter import ReasoningFilter
from tests.fuzz.inputs import CUTS, cut, json_values, jumbles
from tests.fuzz.parsers import OFFERED, sifted
from tests.models.test_reasoning_filter import CALL, WRITTEN

TOKENS = [
    *"<>{}[]\"'`:,\n a",
    *("\n\n", "```", "json", "tool_call", '{"name"', '"read"', '"other"', '"arguments"', "&#"),
    *("<think>x</think>", "<think>", "[THINK]", "<tool_response>", "</tool_response>", "\ud83d"),
    *("<tool_call>", "</tool_call>", "<function=", "</function>", "read>", "[TOOL_CALLS]"),
    *("<parameter=path>", "</parameter>", "<arg_key>a</arg_key>", "<arg_value>", CALL[:20], CALL),
]
ANSWERS = jumbles([*TOKENS, *WRITTEN.values()])
PROSE = jumbles(["Well", " ", ".", "\n", "1 < 2", "a[0]", "a {b}", "é🔥", "`x`"]).map(
    "So{}.".format
)
PATHS = st.text(max_size=8) | jumbles([*'{}[]<>"\\\n ', "12", "null", "<think>", "&amp;"])
JSON_FORMS = [
    "{}",
    "[{}]",
    '{{"type": "function", "function": {}}}',
    "```json\n{}\n```",
    "```\n{}\n```",
]
MARKED_FORMS = [
    "<tool_call>\n{}\n</tool_call>",
    "<TOOLCALL>[{}]</TOOLCALL>",
    "```tool_call\n{}\n```",
]
# What ends a form, inside a string of the call.
ENDINGS = st.sampled_from(["```", "a\n```sh\nls\n```\n", "</tool_call>", "</TOOLCALL>"])


@given(ANSWERS, CUTS, st.booleans())
def test_any_text_gives_the_same_however_it_is_cut(text, sizes, offers):
    options = {"offered": OFFERED if offers else {}}
    # What came before a stray end of a thought is taken back, unless it has been shown.
    text_filter = ReasoningFilter(**options)
    text_filter.feed(text)
    text_filter.close()
    assume(not text_filter.unopened_thought)

    assert sifted(cut(text, sizes), **options) == sifted([text], **options)


@given(
    PROSE,
    st.sampled_from(JSON_FORMS + MARKED_FORMS),
    st.fixed_dictionaries({"path": PATHS | ENDINGS}, optional={"more": json_values()}),
    st.sampled_from([None, 2]),
    CUTS,
)
@example("So.", "```json\n{}\n```", {"path": "```"}, None, [1])
@example("So.", "<tool_call>{}</tool_call>", {"path": "</tool_call>"}, None, [1])
def test_a_call_in_json_is_recovered_and_never_shown(prose, form, arguments, indent, sizes):
    call = form.format(json.dumps({"name": "read", "arguments": arguments}, indent=indent))

    shown, calls, _ = sifted(cut(f"{prose}\n{call}\n{prose}", sizes))

    assert shown == f"{prose}\n{prose}"
    assert calls == [("read", json.dumps(arguments))]


@given(PATHS, st.integers(), st.sampled_from(["Qwen", "GLM", "MiniMax", "DeepSeek"]), CUTS)
def test_a_call_in_markup_keeps_its_values_and_their_types(path, limit, form, sizes):
    before, _, after = WRITTEN[form].replace("5", str(limit)).partition("12")

    shown, calls, _ = sifted(cut(before + path + after, sizes))

    assert (shown, calls) == (
        "",
        [("read", json.dumps({"path": path.strip("\n"), "limit": limit}))],
    )


@given(st.sampled_from(list(WRITTEN.values())), st.integers(1, 200))
def test_a_call_that_is_cut_off_never_runs_with_fewer_arguments(written, lost):
    _, calls, _ = sifted([written[:-lost]])

    assert {arguments for _, arguments in calls} <= {"{", '{"path": "12", "limit": 5}'}


@given(PROSE, st.sampled_from(JSON_FORMS), st.text("adeR_ ", max_size=5), json_values(), CUTS)
def test_json_that_names_no_offered_tool_is_only_text(prose, form, name, arguments, sizes):
    text = f"{prose}\n{form.format(json.dumps({'name': name, 'arguments': arguments}))}\n{prose}"

    assert sifted(cut(text, sizes)) == (text, [], "")


@given(ANSWERS.filter(lambda text: "</think>" not in text), PROSE, st.booleans(), CUTS)
def test_nothing_in_a_thought_is_shown_or_called(thought, prose, opened, sizes):
    text = f"{'<think>' * opened}{thought}</think>{prose}"

    shown, calls, reasoning = sifted(cut(text, sizes), thinking=not opened)

    assert (shown, calls, reasoning.strip()) == (prose, [], thought.strip())


@pytest.mark.parametrize("size", [7, 10**6])
def test_a_call_of_many_slices_is_recovered(size):
    arguments = json.dumps({"path": "```\n" * 5000})
    text = f'A\n```json\n{{"name": "read", "arguments": {arguments}}}\n```\nB'

    assert sifted(cut(text, [size])) == ("A\nB", [("read", arguments)], "")


def test_a_thought_that_was_never_opened_stops_at_the_first_ending():
    assert sifted(["a[/THINK]b<think>c</think>"], thinking=True)[0] == "b"
