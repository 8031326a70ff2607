"""Fill a request's plain sentences with what was said: the thing, the time and the amount."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hestia.home.colours import COLOURS
from hestia.reflex.guess.tokens import COLOUR, NUMBER, PLACE, WHEN, Token
from hestia.reflex.lexicon import table

_LEADS = ("", "at", "in", "on", "every")
_EXTREMES = {
    **dict.fromkeys(("full", "max", "maximum", "maximize", "loudest"), "to max"),
    **dict.fromkeys(("minimum", "minimize"), "to min"),
}


def sentences_for(
    request: Mapping[str, Any], tokens: Sequence[Token], noun: Sequence[Token]
) -> Iterator[str]:
    """Yield each of a request's sentences that has what it needs."""
    when = next((token.said for token in tokens if token.key == WHEN), "")
    slots = {
        "thing": _thing(request, tokens, noun),
        "when": when,
        "for_when": when if when.partition(" ")[0] in _LEADS else f"for {when}",
        "colour": _colour(tokens),
        "amount": _amount(tokens),
    }
    for template in request["says"]:
        if all(slots[name] or f"{{{name}}}" not in template for name in ("thing", "colour")):
            yield " ".join(template.format(**slots).split())
            if noun and not request.get("asks"):
                return  # A later sentence would leave out the thing that was named.


def _thing(request: Mapping[str, Any], tokens: Sequence[Token], noun: Sequence[Token]) -> str:
    keys, otherwise = {token.key for token in tokens}, request.get("otherwise", "")
    name = " ".join(dict.fromkeys(each.said for each in noun if each.key != PLACE))
    place = " ".join(each.said for each in noun if each.key == PLACE)
    thing = f"the {name}" if name and f"the {name}" not in otherwise else otherwise
    if request.get("all") and keys & {"all", "every", "house"}:
        thing = f"all {thing}"
    if place:
        return f"{thing} in the {place}" if thing else f"the {place}"
    here = request.get("all") and "all" in keys and keys & {"here", "room"}
    return f"{thing} in here" if here else str(thing)


def _colour(tokens: Sequence[Token]) -> str:
    at = next((token.at for token in tokens if token.key == COLOUR), None)
    if at is None:
        return ""
    shade = [token.said for token in tokens[max(at - 1, 0) : at + 1]]
    return " ".join(shade) if "".join(shade) in COLOURS else shade[-1]


def _amount(tokens: Sequence[Token]) -> str:
    words = [token.said for token in tokens]
    for token in tokens:
        if token.key == NUMBER or token.key in _EXTREMES:
            return _EXTREMES.get(token.key, f"to {token.said} percent")
        if (end := table("commands.sizes").skip(words, token.at)) > token.at:
            return " ".join(words[token.at : end])
    return ""
