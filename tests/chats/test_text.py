import pytest

from hestia.channels.chats.text import MAX_PIECES, split, units


def within(limit):
    return lambda text: units(text) <= limit


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (" \n", []),
        ("Twenty letters fit..", ["Twenty letters fit.."]),
        ("One two three\n\nfour five six", ["One two three", "four five six"]),
        ("It is done. So is the rest", ["It is done.", "So is the rest"]),
        ("x" * 30, ["x" * 20, "x" * 10]),
        ("x" + "🔥" * 12, ["x" + "🔥" * 9, "🔥" * 3]),
        ("x" * 19 + "e\u0301x", ["x" * 19, "e\u0301x"]),
        ("x" * 17 + "👩\u200d🚒", ["x" * 17, "👩\u200d🚒"]),
        ("a\ud800\x1b\u202eb", ["ab"]),
    ],
)
def test_text_is_parted_at_the_best_place(text, pieces):
    assert split(text, within(20)) == pieces


def test_an_endless_answer_does_not_flood_the_chat():
    pieces = split("word " * 100_000, within(4096))

    assert pieces[MAX_PIECES:] == ["(The rest was too long to send.)"]
