"""Find what an English text says about a time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from hestia.number_words import ONE_TO_NINE, SPELT, number
from hestia.wake.schedules import DAY_S
from hestia.wake.when import MONTHS, WEEKDAYS, Clock, When
from hestia.wake.when.durations import duration_at, read_duration


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_NTH = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {
    "thirtieth": 30,
    "twenty": 20,
    "thirty": 30,
}

# "Sat" and "sun" are days only beside a time.
_WEEKEND = (
    r"(?<!the\s)(?:sat|sun)(?=\s(?:(?:at\s)?[0-9]|morning|afternoon|evening|night))"
    r"|(?:(?<=on\s)|(?<=next\s|this\s))sat"
)
_WEEKDAY = _any_of(f"{WEEKDAYS} mon tues? weds? thu(?:rs?)? fri {_WEEKEND}")
_WEEKDAY_LIST = rf"{_WEEKDAY}s?(?:(?:,? and |, ?| ){_WEEKDAY}s?)*"
_THROUGH = r"(?: to | through | thru | ?- ?)"
_MONTH = rf"(?P<month>{_any_of(f'{MONTHS} jan feb mar apr jun jul aug sept? oct nov dec')})"
_ORDINAL = rf"[0-9]{{1,2}}(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?{_any_of(_ORDINALS)}|thirtieth"
_DAY = rf"(?P<day>{_ORDINAL}|(?:[0-9]{{1,2}}|{SPELT})(?![:.][0-9]| ?[ap]\.?m\b| o['’]? ?clock))"
_YEAR = rf"(?:,? (?P<year>20[0-9]{{2}}|two thousand (?:and )?{SPELT}))?"
_PART = r"(?P<part>morning|afternoon|evening|night)"
_COUNT = rf"(?:[0-9]{{1,2}}|{SPELT})"
_AT = r"(?:at|@) (?:about |around |exactly )?"
_HALF = r"(?: ?(?P<half>[ap])\.? ?m\b\.?)"
_OCLOCK = r"(?P<oclock> o['’]? ?clock| hundred(?= ?[ap]\.? ?m\b)| hundred hours)"


def _whole(text: str | None) -> int:
    return int(number(text)) if text else 0


def _index(names: str, word: str) -> int:
    return [name[:3] for name in names.split()].index(word[:3].lower())


def _clock(match: re.Match[str]) -> When:
    found = match.groupdict()
    hour, minute = _whole(found["hour"]), _whole(found.get("minute"))
    half = (found.get("half") or "").lower()
    settled = bool(half) or not 0 < hour <= 12 or found["hour"][0] == "0" or "typed" in found
    if half and 0 < hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif half and (hour > 12) != (half == "p"):
        hour = 99  # "19 am"
    if offset := (found.get("offset") or "").lower():
        minute = 30 if "half" in offset else 15 if "quarter" in offset else _whole(offset)
        if (found.get("side") or "").lower() == "to":
            hour, minute = (hour - 1) % 24 if settled else hour - 1 or 12, 60 - minute
    lone = not (half or offset or found.get("minute") or found.get("oclock"))
    bare = (lone and not 0 < hour <= 12) or bool(re.search(r" [12][0-9]{2}$", match[0]))
    second = _whole(found.get("second"))
    return When(clock=Clock(hour, minute, second, settled, bare, am=half == "a"))


def _date(match: re.Match[str]) -> When:
    year, month, day = (match.groupdict().get(name) for name in ("year", "month", "day"))
    words = re.split("[ -]", (day or "").lower())
    nth = sum(_NTH.get(word) or _whole(re.sub(r"(?<=[0-9])[a-z]+", "", word)) for word in words)
    named = None if not month else int(month) if month.isdigit() else _index(MONTHS, month) + 1
    return When(date=(_whole(year) if year else None, named, nth))


def _weekdays(match: re.Match[str], every: str | float | None = None) -> When:
    text = match[0].lower()
    days = [_index(WEEKDAYS, name) for name in re.findall(rf"\b(?:{_WEEKDAY}|sat|sun)", text)]
    if re.search(_THROUGH, text):
        days = [(days[0] + n) % 7 for n in range((days[1] - days[0]) % 7 + 1)]
    elif "weekend" in text:
        days = [5, 6]
    elif not days:
        days = [0, 1, 2, 3, 4]
    return When(weekdays=tuple(sorted(set(days))), every=every)


def _relative_day(match: re.Match[str]) -> When:
    word = match[0].lower()
    days = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1, "next week": 7}.get(word, 2)
    return When(days=days, part="night" if word == "tonight" else None)


def _every_unit(match: re.Match[str]) -> When:
    word = match[0].lower().replace("daily", "day").replace("annual", "year")
    other = "other" in word
    for unit, seconds in (("minute", 60), ("hour", 3600), ("week", 7 * DAY_S)):
        if unit in word:
            return When(every=float(seconds * (1 + other)))
    unit = next(unit for unit in ("day", "month", "year") if unit in word)
    return When(every=2.0 * DAY_S if other else unit)


def _next_days(match: re.Match[str]) -> When:
    count = {"few": 3, "couple of": 2}.get(match["count"].lower()) or _whole(match["count"])
    return When(stretch=count * (7 if match["unit"].lower() == "week" else 1))


_Meaning = Callable[[re.Match[str]], When]
_FORMS: tuple[tuple[str, _Meaning], ...] = (
    (rf"(?:every|each) {_PART}", lambda m: When(every="day", part=m["part"].lower())),
    (
        rf"(?:every |each |on |from )?{_WEEKDAY}s?{_THROUGH}{_WEEKDAY}s?",
        lambda m: _weekdays(m, "day"),
    ),
    (
        r"(?:on )?(?:week ?day|school) mornings",
        lambda _: When(weekdays=(0, 1, 2, 3, 4), part="morning", every="day"),
    ),
    (
        rf"(?:a week|(?P<count>{_COUNT}) weeks?(?= from)) (?:from )?(?P<day>today|tomorrow)",
        lambda m: When(delay_s=DAY_S * (7.0 * (_whole(m["count"]) or 1) + (len(m["day"]) > 5))),
    ),
    (rf"every other {_WEEKDAY}", lambda m: _weekdays(m, 14.0 * DAY_S)),
    (
        rf"(?:every|each) (?:{_WEEKDAY_LIST}|(?:week|work|school) ?day|weekend)"
        rf"|(?:on |at )?(?:(?:week|work|school) ?days|weekends"
        rf"|(?={_WEEKDAY}s\b)(?!tues\b|weds\b|thurs\b){_WEEKDAY_LIST})",
        lambda m: _weekdays(m, "day"),
    ),
    (
        r"(?:every|each|once an?) (?:(?:other |single )?(?:minute|hour|day|week)|month|year)"
        r"|everyday|hourly|daily|weekly|monthly|yearly|annually",
        _every_unit,
    ),
    (r"of (?:every|each) month", lambda _: When(every="month")),
    (
        rf"in (?P<count>an?|{_COUNT}) (?P<unit>month|year)s?",
        lambda m: When(months=_whole(m["count"]) * (12 if m["unit"].lower() == "year" else 1)),
    ),
    (r"(?:the )?day after tomorrow|today|tonight|tomorrow|yesterday|next week", _relative_day),
    (rf"this {_PART}", lambda m: When(days=0, part=m["part"].lower())),
    (rf"(?:in the |at ){_PART}", lambda m: When(part=m["part"].lower())),
    # Nobody calls tomorrow "next Tuesday".
    (rf"(?:on )?next {_WEEKDAY}", lambda m: replace(_weekdays(m), days=2)),
    (rf"(?:on )?(?:this |(?:this |the )?coming )?{_WEEKDAY}", _weekdays),
    (r"(?:on )?(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})-(?P<day>[0-9]{1,2})", _date),
    (rf"(?:on )?(?:the )?{_DAY}(?: of)? {_MONTH}{_YEAR}", _date),
    (rf"(?:on )?{_MONTH} (?:the )?{_DAY}{_YEAR}", _date),
    (rf"(?:on )?{_MONTH} (?P<day>{SPELT})(?![ -]{_any_of(_ORDINALS)}| ?[ap]\.?m\b| o)", _date),
    (rf"on the (?P<day>{_ORDINAL})", _date),
    (rf"(?:{_AT})?(?:12 |twelve )?(?:noon|midday)", lambda _: When(clock=Clock(12))),
    (rf"(?:{_AT})?(?:12 |twelve )?midnight", lambda _: When(clock=Clock(24))),
    (
        rf"(?:{_AT})?(?P<offset>half|(?:a )?quarter|5|10|20|25|five|ten|twenty(?:[ -]five)?"
        rf"|[1-5]?[0-9](?= minutes))(?: minutes)? (?P<side>past|after|to) "
        rf"(?P<hour>{_COUNT}){_HALF}?",
        _clock,
    ),
    (rf"{_AT}(?P<offset>half) (?P<hour>{_COUNT}){_HALF}?", _clock),
    (rf"{_AT}(?P<hour>[0-9]{{1,2}})[:.]?(?P<minute>[0-9]{{2}}){_HALF}?", _clock),
    (
        # "Twenty one" is one number.
        rf"{_AT}(?P<hour>{_COUNT})(?!(?<=ty)[ -]{ONE_TO_NINE}\b)"
        rf"[ -](?:oh )?(?P<minute>[0-9]{{2}}|{SPELT}){_HALF}?(?! {_any_of(MONTHS)})",
        _clock,
    ),
    (rf"{_AT}(?P<hour>{_COUNT}){_OCLOCK}?{_HALF}?", _clock),
    (
        rf"(?P<hour>{_COUNT})(?:[:. ](?:oh )?(?P<minute>[0-9]{{2}}|{SPELT}))?{_OCLOCK}?{_HALF}",
        _clock,
    ),
    (rf"(?P<hour>{_COUNT}){_OCLOCK}", _clock),
    (r"(?P<typed>)(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?", _clock),
)
_STRETCHES: tuple[tuple[str, _Meaning], ...] = (
    (
        r"(?:(?:for|over|at|during) )?(?:(?P<next>next)|this|the rest of the|the) "
        r"(?P<unit>weekend|week|month)",
        lambda m: When(stretch=f"{m['next'] or 'this'} {m['unit']}".lower()),
    ),
    (
        rf"(?:(?:in|over) )?(?:the )?next (?P<count>[0-9]{{1,3}}|{SPELT}|few|couple of) "
        r"(?P<unit>day|week)s",
        _next_days,
    ),
)
_FLAGS = re.IGNORECASE | re.ASCII
_END = r"(?![\w%°'’]|[:.][0-9])"
_GAP = r",? "


@cache  # Compiling them all takes longer than many commands run.
def _forms() -> list[tuple[re.Pattern[str], _Meaning]]:
    return [(re.compile(f"(?:{form}){_END}", _FLAGS), meaning) for form, meaning in _FORMS]


def _parts_at(text: str, start: int) -> Iterator[tuple[int, When]]:
    """Yield each way to read one part of a phrase at `start`."""
    lead = re.compile(r"(?:in|after)(?: about| another)? |\+ ?|(?P<every>every|each) |", _FLAGS)
    before = lead.match(text, start)
    if before and (found := duration_at(text, before.end())):
        end, seconds = found
        tail = re.compile(r"(?:['’]?s?['’]? time|(?P<from> from now| later))\b|", _FLAGS)
        after = tail.match(text, end)
        if before["every"]:
            yield end, When(every=seconds)
        elif after and (before[0] or after["from"]):
            yield after.end(), When(delay_s=seconds)
    for form, meaning in _forms():
        if match := form.match(text, start):
            yield match.end(), meaning(match)


def when_at(text: str, start: int = 0) -> tuple[int, When] | None:
    """Return the end and the meaning of the longest phrase at `start`. Spaces must be single."""
    found = None
    while True:
        parts = list(_parts_at(text, start))
        # Alone, "morning" is a greeting or a noun. After a day it is a time.
        if found and (match := re.compile(_PART + _END, _FLAGS).match(text, start)):
            parts.append((match.end(), When(part=match["part"].lower())))
        if not parts:
            return found
        end, part = max(parts, key=lambda each: each[0])
        if (whole := found[1] + part if found else part) is None:
            return found
        found = end, whole
        if (gap := re.compile(_GAP).match(text, end)) is None:
            return found
        start = gap.end()


def read_when(text: str) -> When | None:
    """Return the time in a text that is nothing else, as the answer to "When?" is."""
    if (seconds := read_duration(text)) is not None:
        return When(delay_s=seconds)
    if half := re.fullmatch(rf"(?:the )?(?:{_PART}|{_HALF})(?: one)?", text, _FLAGS):
        return When(part=(half["part"] or ("morning" if half["half"] in "aA" else "night")).lower())
    for said in (f"at {text}", text):
        if (found := when_at(said)) and found[0] == len(said):
            return found[1]
    return None


def read_loosely(text: str) -> When | None:
    """Do as `read_when` does for a time that is set: "for tomorrow", "seven for Monday"."""
    text = re.sub(r"(?i)^to | (?:sharp|on the dot)\b", "", text)
    text = re.sub(r"(?i)\b(weekday|weekend)$", r"\1s", text) if " " not in text else text
    whole: When | None = When()
    for part in filter(None, re.split(r"(?i)(?:^|,? )(?:for|by|(?:at )?around) ", text)):
        when = (
            read_when(part)
            or read_when(f"on {part}")
            or read_when(re.sub(r"(?i)(day|morrow) (?=\w)", r"\1 at ", part))
        )
        whole = whole + when if whole and when else None
    return whole if whole != When() else None


def stretch_in(text: str) -> tuple[int, int, When] | None:
    """Return the start, the end and the meaning of the first day, hour or week that is named."""
    found = [
        (start, end, when)
        for start, end, when in whens_in(text)
        if when.every is None and not (when.clock and when.clock.bare)
    ]
    for pattern, meaning in _STRETCHES:
        if match := re.search(rf"\b{pattern}\b", text, _FLAGS):
            found.append((*match.span(), meaning(match)))
    # "Tuesday next week" is one day.
    return min(found, key=lambda each: (each[0], -each[1]), default=None)


@lru_cache(maxsize=32)  # Most parsers ask, about the same sentence.
def whens_in(text: str) -> tuple[tuple[int, int, When], ...]:
    """Return the start, the end and the meaning of each phrase in a text."""
    end, phrases = 0, []
    for word in re.finditer(r"(?<![^ ])\S", text):
        if word.start() >= end and (found := when_at(text, word.start())):
            end = found[0]
            phrases.append((word.start(), *found))
    return tuple(phrases)
