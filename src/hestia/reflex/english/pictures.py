"""Read "send me a picture when…" as an alert that carries one."""

import re

_PICTURE = re.compile(
    r"(?i)(?:(?P<added>,? (?:with|and (?:attach|include|send(?: me| us)?)))|send (?:me|us))"
    r" an? (?:picture|photo|snapshot|pic|image)(?: (?:of|from) (?P<place>[\w' -]+?))?"
    r"(?=,| (?:when|whenever|if|every|each|any ?time|once|as soon|please)\b|[.!?]*$)"
)


def without_picture(text: str) -> tuple[str, str] | None:
    """Return the plain alert, and the words for its camera, if a sentence asks for a picture."""
    if (found := _PICTURE.search(text)) is None:
        return None
    instead = "" if found["added"] else "tell me"
    return text[: found.start()] + instead + text[found.end() :], found["place"] or ""
