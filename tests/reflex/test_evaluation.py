"""One house of the evaluation set, so that the reflex and the home in memory stay honest."""

from datetime import datetime, timedelta

import pytest

from evaluation.cases import load_part
from evaluation.compare import compare
from evaluation.judge import Verdict, contains
from evaluation.report import describe
from evaluation.run import clock_forms


@pytest.mark.real_ha
async def test_the_reflex_gets_a_tuning_house_right_and_does_the_same_in_memory():
    results, differences = await compare(load_part("tuning", "terrace"))

    assert differences == []
    assert len(results) > 100
    assert [describe(each) for each in results if each.verdict is not Verdict.RIGHT] == []


@pytest.mark.parametrize(
    ("time", "reply"),
    [
        ("07:03", "Son las 7 y 3 de la mañana"),
        ("07:00", "Son las 7 de la mañana"),
        ("12:00", "Son las 12 del mediodía"),
        ("12:45", "Es la 1 menos cuarto del mediodía"),
        ("19:03", "It is 7:03 PM."),
    ],
)
def test_the_judge_reads_the_clock_in_words_too(time, reply):
    at = datetime.fromisoformat(f"2026-01-01T{time}+00:00")

    assert any(contains(reply, form) for form in clock_forms(at))
    assert not any(contains(reply, form) for form in clock_forms(at + timedelta(minutes=2)))
