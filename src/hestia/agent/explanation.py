"""What Hestia would make of a sentence with no model. Nothing is sent, and nothing is stored."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial

from hestia.agent.languages import is_held_back, languages_of, read_in
from hestia.agent.later import can_wait
from hestia.agent.remembering import Forget, Recall, Remember, read_memory
from hestia.agent.speaking import Speaking, to_actions
from hestia.agent.watch_sight import desk_of
from hestia.agent.watch_talk import asks_for_list, described, read_cancel, wanted_in
from hestia.errors import ConfigError, RefusedError
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.house import Area, House
from hestia.home.policy import ConfirmationNeededError
from hestia.origin import Origin
from hestia.reflex.later import read_later
from hestia.reflex.phrases import ENGLISH, base_language, phrases_for
from hestia.reflex.reading import Answer, Context, Declined, Plan, Question, Reading, Since, Why
from hestia.reflex.reflex import MAX_CHARS, Reflex
from hestia.reflex.reminders import Manage, Remind, Respond, SetAlarm, SetTimer, read_wish
from hestia.reflex.view import View
from hestia.reflex.watches import asks_to_be_told, may_be_a_watch
from hestia.reflex.words import read_sentence
from hestia.wake.errors import WakeError
from hestia.wake.phrases import Phrase
from hestia.wake.times import resolve
from hestia.wake.wording import say_duration, say_when

Explanation = dict[str, str | list[str]]

_AT_ONCE = "would run at once"
_ASKS = "would ask first"


async def explain_sentence(
    text: str, home: Home, speaking: Speaking, origin: Origin, room: str | None
) -> Explanation:
    """Return labelled lines about one sentence."""
    house, reflex = await home.ready(), Reflex(home.policy)
    reflex.me = speaking.people.entity_of
    area = _area(room, house) if room else None
    origin = replace(origin, area_id=area.id if area else None)
    view = View(
        read_sentence(text[:MAX_CHARS]),
        reflex.index(house),
        home.policy,
        area,
        Context(),
        origin,
        phrases_for(ENGLISH),
        me=reflex.me(origin),
    )
    try:
        return await _Explainer(text, view, reflex, home, speaking).explain()
    except RefusedError as err:
        return {"reading": "a watch", "policy": f"would refuse: {err}"}
    except WakeError as err:
        return {"reading": "something that cannot be set", "because": str(err)}


class _Explainer:
    """Asks the readers that a turn would, in the same order."""

    def __init__(
        self, text: str, view: View, reflex: Reflex, home: Home, speaking: Speaking
    ) -> None:
        self._text = text
        self._view = view
        self._reflex = reflex
        self._home = home
        self._speaking = speaking
        self._desk = desk_of(speaking, home)

    async def explain(self) -> Explanation:
        text, origin = self._text, self._view.origin
        english = base_language(origin.language) == ENGLISH
        # A sentence that is cut short must not be read as a watch.
        watchable = english and len(text) <= MAX_CHARS
        if watchable and (found := await self._about_watches()):
            return found
        if found := (english and await self._wish(again=False)) or _memory(text):
            return found
        languages = languages_of(text, origin, self._view.house, self._reflex)
        _, reading = read_in(languages, partial(self._read, text), origin)
        if not isinstance(reading, Declined):
            return await self._reading(reading)
        if english and (found := await self._wish(again=True) or await self._later()):
            return found
        if watchable and (found := await self._watch()):
            return found
        because, then = reading.reason, "It goes to the model, if there is one."
        if english and asks_to_be_told(self._view.sentence.words):
            because = "it does not read as a watch of anything that is exposed to Assist"
        if is_held_back(text, languages):
            then += " A change that the model proposes needs a yes."
        return {"reading": "not an everyday command", "because": because, "then": then}

    def _read(self, text: str, origin: Origin) -> Reading:
        view = self._view
        return self._reflex.read(text, view.house, view.room, view.context, origin)

    async def _reading(self, reading: Plan | Answer | Question | Why | Since) -> Explanation:
        match reading:
            case Answer():
                return {"reading": "something to answer", **_parts(reading), "reply": reading.text}
            case Question():
                return {"reading": "unclear", "asks": reading.text}
            case Since():
                return {"reading": "a question about the past", "about": list(reading.subjects)}
            case Why():
                return {"reading": "a question about a cause", "about": reading.entity_id}
        found: Explanation = {
            "reading": f"a request ({reading.basis})",
            **_parts(reading),
            "calls": _calls(reading.actions),
            "policy": await self._verdict(reading.actions, reading.basis, _AT_ONCE),
        }
        if reading.offer:
            found["offers"] = [f"{a.name} {', '.join(a.entity_ids)}" for a in reading.offer]
        return found

    async def _verdict(self, actions: Sequence[Action], basis: Basis, allowed: str) -> str:
        try:
            reviews = await self._home.review(actions, self._view.origin, basis)
        except ConfirmationNeededError:
            return _ASKS
        except RefusedError as err:
            return f"would refuse: {err}"
        return "only looks something up" if all(r.reads_only for r in reviews) else allowed

    async def _wish(self, *, again: bool) -> Explanation | None:
        """Explain a reminder or a timer. What may be about a device waits for `again`."""
        match read_wish(self._text):
            case Remind(note, when, whom):
                found: Explanation = {"reading": "a reminder", "for": whom}
                found |= {"note": note} if note else {"asks": "About what?"}
                return found | ({"due": await self._due(when)} if when else {"asks": "When?"})
            case SetTimer(name, length_s) if length_s is not None or again:
                found = {"reading": "a timer", **({"name": name} if name else {})}
                if not length_s:
                    return found | {"asks": "For how long?"}
                return found | {"lasts": say_duration(length_s)}
            case SetAlarm(None):
                return {"reading": "an alarm", "asks": "For what time?"}
            case SetAlarm(Phrase() as when, waking):
                due = await self._due(when, waking=waking, nearest=True)
                return {"reading": "an alarm", "due": due}
            case Manage() as wish if wish.sure or again:
                what = f"{wish.kind}s" if wish.kind else "whatever is scheduled"
                about: Explanation = {"about": wish.about} if wish.about else {}
                return {"reading": f"a request to {wish.verb} {what}", **about}
            case Respond() if again:
                return {"reading": "a reply to a reminder, if one has just arrived"}
        return None

    async def _later(self) -> Explanation | None:
        if (later := read_later(self._text)) is None:
            return None
        plan = self._read(later.command, self._view.origin)
        if isinstance(plan, Question):
            return await self._reading(plan)
        if not isinstance(plan, Plan) or not can_wait(plan, later):
            return None
        found: Explanation = {"reading": f"a request for {'later' if later.start else 'a while'}"}
        found |= _parts(plan) | {"calls": _calls(plan.actions)}
        if later.start and later.start.vague:
            found["asks"] = "At what time?"
        elif later.start:
            found["due"] = await self._due(later.start, nearest=True)
        if later.length_s:
            found["lasts"] = say_duration(later.length_s)
        elif later.until and not later.start:
            found["ends"] = await self._due(later.until, nearest=True)
        basis = Basis.DOUBTED if plan.basis is Basis.DOUBTED else Basis.PROPOSED
        allowed = "would be set" if later.start else _AT_ONCE
        return found | {"policy": await self._verdict(plan.actions, basis, allowed)}

    async def _due(self, when: Phrase, *, waking: bool = False, nearest: bool = False) -> str:
        now, zone = self._speaking.queue.clock(), await self._speaking.zone()
        schedule = resolve(when, now, zone, waking=waking, nearest=nearest)
        return say_when(schedule.after(now, zone) or schedule.start, schedule, now, zone)

    async def _about_watches(self) -> Explanation | None:
        if asks_for_list(self._view.sentence):
            return {"reading": "a request to list the watches"}
        if (cancel := read_cancel(self._view.sentence)) is None:
            return None
        fits = described(cancel.what, await self._desk.shown_to(self._view.origin))
        if not fits and not cancel.sure:
            return None
        return {"reading": "a request to cancel a watch", "fits": list(map(str, fits)) or "none"}

    async def _watch(self) -> Explanation | None:
        view = self._view
        wanted = may_be_a_watch(view.sentence.words) and await wanted_in(self._desk, view)
        if not wanted:
            return None
        if isinstance(wanted, Question):
            return await self._reading(wanted)
        draft = await self._desk.draft(wanted.rule, view.origin, wanted.basis)
        rule = draft.watch.rule
        return {
            "reading": f"a watch that {'stands' if rule.standing else 'fires once'}",
            "rule": draft.watch.summary,
            "reads": sorted(rule.watched),
            **({"calls": _calls(to_actions(rule.calls))} if rule.calls else {}),
            "policy": _ASKS if draft.asks else "would be set",
        }


def _memory(text: str) -> Explanation | None:
    match read_memory(text):
        case Remember(fact):
            return {"reading": "something to remember", "fact": fact}
        case Forget(words, every):
            return {
                "reading": f"a request to forget {'facts' if every else 'a fact'}",
                "about": words,
            }
        case Recall(subject, loose):
            found: Explanation = {
                "reading": "a question for memory",
                "about": subject or "anything",
            }
            return found | ({"then": "If no fact fits, it goes to the model."} if loose else {})
    return None


def _area(name: str, house: House) -> Area:
    for area in house.areas.values():
        if name.lower() in (text.lower() for text in (area.id, area.name, *area.aliases)):
            return area
    names = sorted(area.name for area in house.areas.values())
    raise ConfigError(f"There is no room {name!r}. Choose from: {', '.join(names[:30])}.")


def _calls(actions: Sequence[Action]) -> list[str]:
    return [
        " ".join((action.name, *action.entity_ids, *[json.dumps(action.data)] * bool(action.data)))
        for action in actions
    ]


def _parts(reading: Plan | Answer) -> Explanation:
    fields = asdict(reading.gist) if reading.gist else {}
    shown = [f"{name}: {_shown(value)}" for name, value in fields.items() if value]
    return {"parts": shown} if shown else {}


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(
            f"{each:g}" if isinstance(each, float) else str(each)
            for each in value.values()
            if each is not None
        )
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
