"""The speech cleaner."""

import random

import pytest

from custom_components.hermes_conversation.speech import SpeechCleaner

CLEANED = [
    ("<think>hm</think>**21 °C**", "21 °C"),
    ("<THINKING a=1>one\ntwo < three</thinking>\n\nHello", "Hello"),
    ("<think>a <tool_call>x</tool_call> b</think>Hi", "Hi"),
    ("<thinking>a <scratchpad>x</scratchpad> b</think>Hi", "Hi"),
    ('[The map](http://127.0.0.1/a "Title").', "The map."),
    ("\ud842\udfb7田 \ud83d\ude0a", "𠮷田"),
    ("这是*重要*的", "这是重要的"),
    ("Sure.<reasoning>never closed", "Sure."),
    ('On it. <tool_call>{"name": "x"}</tool_call>', "On it."),
    ("<think/>Hi</think> <b>there</b><br>you", "Hi there\nyou"),
    ("## Lights\n- *Hall*: __on__\n  * `Desk`: ~~off~~\n", "Lights\nHall: on\nDesk: off"),
    ("> Quoted\n\n---\n\n1. First", "Quoted\n1. First"),
    ("```yaml\nmode: eco\n```", "mode: eco"),
    ("| Room | Lamp |\n|---|:-:|\n| Hall | on |", "Room, Lamp\nHall, on"),
    ("See [the **map**](http://127.0.0.1/a_(b)) ![cat](c.png)!", "See the map cat!"),
    (r"light.desk\_lamp", "light.desk_lamp"),
    ("Done ✅. Good 👍🏽 night 🌙", "Done. Good night"),
    ("👨‍👩‍👧 Hi🇩🇪there 🏃‍♀️ ❤️ ⚠ ✔", "Hi there"),
    ("Next ➡️ step 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿", "Next step 1"),
    ("2 ➕ 2", "2 + 2"),
    ("Shall I? 😊", "Shall I?"),
    ("a\ud83d\x00b\r\nc", "ab\nc"),
    ("NO_REPLY", ""),
    (" \nNO_REPLY\t\r\n", ""),
    ("<think>Nothing to say.</think>\nNO_REPLY", ""),
    ("NO_REPLY" + " " * 56, ""),
    ("NO_REPLY" + " " * 57, "NO_REPLY"),
]
KEPT = [
    "It is < 5 degrees, and > 2.",
    "> 30 °C is hot",
    "21.5 °C, 45 %, 3 m², 12 µg/m³, €5, $3, £2, ½",
    "-5 °C ± 1 → 2 × 3 ÷ 4 ≤ 5 ↔ 6 ➡ 7, © ™",
    "2 * 3 = 6, 2*3, (1+2)*3, 2**8, ~5 min, |x|, #1",
    "P = U*I, 3*x",
    "Dial *1234# or *#06#",
    "light.desk_lamp [1] is a<b and <unknown>",
    "Ça va ? Très bien !",
    "می‌خواهم क्‍ष 客厅的灯已打开。",
    "NO",
    "NO_REPLY is a marker",
    "Say NO_REPLY",
    "no_reply",
]


def clean(*pieces):
    cleaner = SpeechCleaner()
    return "".join(map(cleaner.feed, pieces)) + cleaner.finish()


@pytest.mark.parametrize(("text", "said"), [*CLEANED, *zip(KEPT, KEPT, strict=True)], ids=ascii)
def test_what_is_said_however_the_text_is_cut(text, said):
    assert clean(text) == said
    assert clean(*text) == said
    assert {clean(text[:cut], text[cut:]) for cut in range(len(text))} == {said}


def test_any_mixture_of_markup_is_cleaned_the_same_however_it_is_cut():
    bits = [*"<>/[]()!*_`~|#-+\\ \n\t.,a1é👍↔\ufe0f\u200d", "think", "<think>", "</think>", "br"]
    bits += ["```", " | ", "](", "NO_REPLY", "-" * 300, " " * 300, "x" * 300]
    bits += ["<tool_call>", "</tool_call>", "[a](b", ' "', '")', "\ud842", "\udfb7"]
    chance = random.Random(0)
    for _ in range(1500):
        text = "".join(chance.choices(bits, k=chance.randint(1, 14)))
        cuts = sorted(chance.choices(range(len(text)), k=12))
        pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]

        assert clean(*pieces) == clean(text), pieces


@pytest.mark.parametrize("text", ["Hello", "It is < 5 degrees", "Let me check.", "客厅的灯"])
def test_plain_text_is_not_held_back(text):
    assert SpeechCleaner().feed(text) == text


def test_a_bracket_that_never_closes_holds_speech_back_for_a_bounded_time():
    assert SpeechCleaner().feed("[" + "word " * 200).startswith("[word word")


def test_half_a_marker_is_not_spoken_when_the_reply_breaks_off():
    cleaner = SpeechCleaner()

    assert cleaner.feed("NO_RE") + cleaner.finish(is_complete=False) == ""
