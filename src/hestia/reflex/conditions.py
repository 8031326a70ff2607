"""Commands that depend on a present state: "if the window is open, turn off the heating"."""

from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.answers import answer
from hestia.reflex.commands import Commands
from hestia.reflex.courtesy import without_edges
from hestia.reflex.lexicon import table
from hestia.reflex.reading import Answer, Context, Declined, Plan, Reading
from hestia.reflex.view import View
from hestia.reflex.words import COMMA, Words

MAX_CUTS = 12


def read_conditional(words: Words, view: View) -> Reading | None:
    """Check the condition now. One about the future, such as "if it opens", is not understood."""
    for command, condition, wanted in _cuts(words):
        if not {"is", "are"} & set(condition) or _is_an_alarm(condition):
            continue
        if wanted and condition[:2] == ("they", "are") and len(condition) <= 4:
            those = Commands(view).read((*command, "that", *condition[1:]))
            if isinstance(those, Plan):
                return those
        if "it" in condition[:1] or "they" in condition[:1]:
            # "Turn off the lamp if it is on"
            plan = Commands(view).read(command)
            if not isinstance(plan, Plan):
                continue
            about = tuple(key for action in plan.actions for key in action.entity_ids)
            finding = answer(condition, _about(view, about), form="whether")
        else:
            finding = answer(condition, view, form="whether")
            about = (
                finding.reading.subjects if finding and isinstance(finding.reading, Answer) else ()
            )
            plan = Commands(_about(view, about)).read(command) if finding else None
        if finding is None or plan is None or isinstance(plan, Declined):
            continue
        if not isinstance(finding.reading, Answer) or finding.truth is wanted:
            return plan if finding.truth is wanted else finding.reading
        return Answer(view.phrases.say("unmet", fact=finding.fact or finding.reading.text), about)
    return None


def _is_an_alarm(condition: Words) -> bool:
    """Return whether a condition is a moment to watch for, as "the sensor is triggered" is."""
    events = table("watches.events")
    return events.whole(condition[events.ending(condition) :]) in ("triggered", "gone off")


def _about(view: View, subjects: tuple[str, ...]) -> View:
    return replace(view, context=Context(subjects))


def _cuts(words: Words) -> Iterator[tuple[Words, Words, bool]]:
    """Yield each possible command and condition, and the truth that lets the command run."""
    found = [n for n, word in enumerate(words) if word in ("if", "unless")]
    if len(found) != 1:
        return
    at = found[0]
    wanted = words[at] == "if"
    if at > 0 and words[:at] != ("only",):
        command = words[:at]
        while command and command[-1] in ("only", "but", COMMA):
            command = command[:-1]
        if command:
            yield command, without_edges(words[at + 1 :]), wanted
        return
    ends = range(at + 3, min(len(words) - 1, at + 3 + MAX_CUTS))
    for end in sorted(ends, key=lambda n: words[n] not in (COMMA, "then")):
        yield words[end:], words[at + 1 : end], wanted
