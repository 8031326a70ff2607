"""The places whose time can be asked for: the time zone database's, and the lexicon's."""

from functools import cache
from importlib.resources import files

from hestia.reflex.lexicon import Table, data
from hestia.reflex.words import bare_words

_HOURS = "one two three four five six seven eight nine ten eleven twelve".split(" ")  # noqa: SIM905


@cache
def places() -> Table[tuple[str, ...]]:
    """Return the time zones of each city, country and region."""
    countries: dict[str, tuple[str, ...]] = {}
    for code, _, zone, *_ in _rows("zone.tab"):
        countries[code] = (*countries.get(code, ()), zone)
    # Of two places with one name, the first counts.
    known = [
        *(
            (pattern, countries.get(key, (key,)))
            for key, patterns in data("everyday.places").items()
            for pattern in patterns
        ),
        *((_said(name), countries[key]) for key, name in _rows("iso3166.tab") if key in countries),
        *((_said(zone.split("/")[-1]), (zone,)) for each in countries.values() for zone in each),
        # The database's signs are the other way round.
        *(
            (
                f"(gmt|utc|g m t|u t c) {said} ({hours}|{_HOURS[hours - 1]})",
                (f"Etc/GMT{sign}{hours}",),
            )
            for said, sign in (("(plus|+)", "-"), ("minus", "+"))
            for hours in range(1, 13)
        ),
    ]
    return Table(known)


def _rows(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _said(name: str) -> str:
    return " ".join(bare_words(name.replace("_", " ").replace("&", "and")))
