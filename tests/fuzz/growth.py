"""Feed each parser long, repetitive input, and report what takes more than linear time."""

# ruff: noqa: T201

import sys
import time
from contextlib import suppress
from datetime import UTC
from itertools import product

from hestia.brain import javascript
from hestia.brain.contents import collisions
from hestia.brain.markup import strip_markup
from hestia.brain.scan import find_secret
from hestia.errors import HestiaError
from hestia.reflex.english.memory import read_memory
from hestia.reflex.english.reminders import read_wish
from hestia.reflex.english.restraint import restraint_in
from hestia.wake.when.moments import read_schedule
from tests.fuzz import parsers
from tests.fuzz.inputs import cut
from tests.fuzz.test_languages import READ as ABROAD
from tests.fuzz.test_sentences import READ
from tests.fuzz.test_wishes import watch_in

FACTOR = 8
MAX_GROWTH = 3 * FACTOR
"""Between linear and quadratic."""
NOTICEABLE_S = 1.0
"""The filter is quadratic up to the most that it holds back, which takes about half of this."""
MAX_SENTENCE_S = 0.25


def streams(parse, size):
    return lambda text: parse(cut(text.encode(), [size]))


def fragments(text):
    functions = ({"name": "read", "arguments": piece} for piece in cut(text, [4]))
    parsers.assembled({"tool_calls": [{"function": each}]} for each in functions)


CALLS = ["", "<tool_call>", "<function=read>", "[TOOL_CALLS]", "```json\n[", '{"name": "']
CALL_PARTS = [*"<[\n a", "<a>", "```\n", '\n{"id"', "\n```\n{", "{},", "<parameter=a", "</think>"]
CALL_PARTS += ["<arg_key>a</arg_key> ", "<tool_call></tool_call>", '\n{"id": 1}', "<think>", "&#1"]
SECRETS = [
    "a",
    "a.",
    "sk-",
    "xoxb-",
    "a://",
    "a://a:",
    "key: ",
    " ",
    "data:",
    "aB1",
    "${credentialRef:",
]
# A parser, the length of the longer input, how that begins, and what it then repeats.
LONG = {
    "events": (streams(parsers.events, 64), 400_000, ["", "data: "], ["a", "\r", "data: a\n"]),
    "wire": (streams(parsers.streamed, 64), 400_000, ["", "data: "], ["a", "\r", "data: a\n"]),
    "fragments": (fragments, 40_000, ['{"a": "', '{"a": ['], ["a", "1,"]),
    "filter": (lambda text: parsers.sifted([text]), 96_000, CALLS, CALL_PARTS),
    "filter, streamed": (
        lambda text: parsers.sifted(cut(text, [8])),
        96_000,
        CALLS,
        CALL_PARTS,
    ),
    "speech": (
        lambda text: parsers.spoken(cut(text, [8])),
        8000,
        ["", "[a]("],
        [*"[*- \n<(`👍", "[a](", "- ", "> "],
    ),
    "secrets": (find_secret, 80_000, ["", "sk-", "xoxb-", "key="], SECRETS),
    "markup": (strip_markup, 80_000, ["", "[["], [*"[# a|", " #a", "(#a", "[[a|"]),
    "json": (javascript.parse, 80_000, ["", "["], ["1", "1,", '{"1":']),
    "paths": (
        lambda text: list(collisions([text, text.upper()])),
        80_000,
        [""],
        ["a/", "\u0301\u0323"],
    ),
    "memory": (
        lambda text: list(read_memory(text)),
        10_000,
        ["remember ", "remember that ", "forget "],
        ["the ", "a", ", ", "!a", "is"],
    ),
}
# Sentences have a limit on their length, so their time has one too.
OPENINGS = ["", "turn on ", "is ", "remind me ", "add ", "cancel ", "tell me when ", "set a timer "]
REPEATS = [
    *(
        "lamp and ",
        "kitchen ",
        "the hall light, ",
        "please ",
        "can you ",
        "on ",
        "in the hall ",
        "1 ",
    ),
    *("timer to ", "monday ", "for ", "if ", "lights except ", "kitchn ", "' ", ", ", "at 1 "),
]
SENTENCES = {
    "commands": (READ, 300),
    "German": (lambda text: ABROAD(text.replace("turn on", "schalte"), language="de"), 300),
    "restraint": (lambda text: restraint_in(text, None), 1000),
    "reminders": (read_wish, 500),
    "watches": (watch_in, 300),
    "times": (lambda text: read_schedule(text, 0, UTC), 200),
}


def cpu_s(parse, opening, part, length):
    text = (opening + part * length)[: length - 1] + "§"
    start = time.process_time()
    with suppress(HestiaError, ValueError):
        parse(text)
    return time.process_time() - start


def findings():
    for name, (parse, length, openings, parts) in LONG.items():
        for shape in product(openings, parts):
            short, long = (cpu_s(parse, *shape, each) for each in (length // FACTOR, length))
            if long > NOTICEABLE_S and long > MAX_GROWTH * short:
                yield f"{name}: {shape!r} takes {short:.3f} s, and {long:.2f} s at {length:,}"
    for name, (parse, length) in SENTENCES.items():
        cpu_s(parse, "turn on ", "lamp ", length)  # Loads the vocabulary.
        for shape in product(OPENINGS, REPEATS):
            if (spent := cpu_s(parse, *shape, length)) > MAX_SENTENCE_S:
                yield f"{name}: {shape!r} takes {spent:.2f} s at {length} characters"


if __name__ == "__main__":
    slow = [print(finding, flush=True) for finding in findings()]
    print(f"growth: {len(slow)} inputs were slow")
    sys.exit(bool(slow))
