"""Times in English, for tests that have no view."""

from datetime import UTC, datetime

from hestia.replies.phrases import phrases_for
from hestia.replies.times import Times


def _times(now=0, zone=UTC):
    return Times(phrases_for("en"), datetime.fromtimestamp(now, zone))


say_duration = _times().duration
say_repeat = _times().repeat


def say_when(at, repeat, now, zone):
    return _times(now, zone).when(at, repeat)


def say_time(at, now, zone):
    return _times(now, zone).moment(at)
